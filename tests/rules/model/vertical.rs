use crate::fixture::{Game, Scene, variant};

fn sees(changes: &str, place: [f32; 3]) -> bool {
    let mut game = Game::new(&variant("sentry", changes), place);
    game.play(0.5);
    game.memory().is_some()
}

#[test]
fn the_half_angle_is_horizontal_and_sight_is_open_up_and_down_by_default() {
    let narrow = "sight: (half_angle: 10.0)";
    assert!(sees(narrow, [1.0, 0.0, 12.0]) && sees(narrow, [1.0, 0.0, -12.0]));
    assert!(!sees(narrow, [1.0, 0.2, 12.0]));
}

#[test]
fn distances_are_three_dimensional_between_feet() {
    assert_eq!([sees("", [12.0, 0.0, 8.9]), sees("", [12.0, 0.0, 9.1])], [true, false]);
}

#[test]
fn sight_has_its_own_upward_and_downward_limits() {
    // The target's middle is 0.8 m under the eye when both stand on one floor.
    let limits = "sight: (up: 45.0, down: 30.0)";
    assert_eq!([sees(limits, [5.0, 0.0, 5.7]), sees(limits, [5.0, 0.0, 5.9])], [true, false]);
    assert_eq!([sees(limits, [5.0, 0.0, -2.0]), sees(limits, [5.0, 0.0, -2.2])], [true, false]);
}

#[test]
fn the_night_watch_misses_a_target_on_a_ledge_that_the_sentry_sees() {
    let ledge = "ledges: [(points: [(4.0, -2.0), (8.0, -2.0), (8.0, 2.0), (4.0, 2.0)], height: 6.0)]";
    let noticed = |preset| Scene::new(preset, 4.0).level(ledge).thief((4.3, 0.0), "").run().noticed();
    assert_eq!([noticed("sentry"), noticed("night-watch")], [true, false]);
}
