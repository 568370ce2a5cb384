//! Fleeing, places, allies, named routes and the game's own behaviours.

use lookout_runtime::{Cause, EventKind as Change, Failure, GuardCommand, Movement, PlaceDef};
use lookout_sim::{EventKind, GuardEvent};

use crate::fixture::{Game, Run, Scene, assert_close, assert_place, variant};

/// A machine that starts with this state at 2 m/s, and then rests in `Done` or `Failed`.
fn machine(state: &str) -> String {
    format!(
        r#"machine: (entry: "Errand",
            states: {{"Errand": (speed: 2.0, keep_memory: true, {state}), "Done": (behaviour: Hold), "Failed": (behaviour: Hold)}},
            transitions: {{
                "failed": (from: "Errand", to: "Failed", when: Failed),
                "done": (from: "Errand", to: "Done", when: Done),
            }})"#
    )
}

fn scene(state: &str, seconds: f32) -> Scene {
    let preset = format!("Preset(format: 1, {})", machine(state));
    Scene::new("runner", seconds).file("runner.preset.ron", &preset).walking()
}

/// The same machine for a game that never moves anybody.
fn game(state: &str) -> Game {
    let text = format!("Preset(format: 1, {})", machine(state));
    Game::new(&lookout_runtime::Preset::from_ron("runner.preset.ron", &text).unwrap(), [-90.0, 0.0, 0.0])
}

/// Why and when `gate` left its first state.
fn ending(run: &Run) -> (Cause, f32) {
    let endings = run.events("gate", |event| match event {
        EventKind::Guard(GuardEvent::State { cause, .. }) => Some(cause.clone()),
        _ => None,
    });
    endings.first().expect("the errand never ended").clone()
}

fn uses(run: &Run) -> crate::fixture::Story {
    run.story("gate", |event| match event {
        EventKind::Guard(GuardEvent::Using { name, .. }) => Some(format!("using {name}")),
        EventKind::Guard(GuardEvent::Used { name, .. }) => Some(format!("used {name}")),
        _ => None,
    })
}

const RING: &str = r#"behaviour: UsePlace(seconds: 3.0), place: "bell""#;
const CELL: &str = "walls: [(points: [(3.0, -2.0), (7.0, -2.0), (7.0, 2.0), (3.0, 2.0), (3.0, -2.0)])]";

#[test]
fn a_guard_walks_to_the_nearest_place_with_the_tag_and_uses_it_for_its_seconds() {
    let places = r#"places: [(name: "far", at: (12.0, 0.0), tags: ["bell"]), (name: "bench", at: (2.0, 1.0), tags: ["seat"]),
        (name: "near", at: (8.6, 0.0), tags: ["seat", "bell"])]"#;
    for rate in [20, 60, 144] {
        let run = scene(RING, 10.0).level(places).with(&format!("tick_rate: {rate}")).run();
        // It stops 0.6 m short, so it has 8 m to go.
        uses(&run).is(&[("using near", 4.05), ("used near", 7.1)]);
        assert_eq!(ending(&run).0, Cause::Done);
    }
}

#[test]
fn a_missing_place_route_or_name_ends_the_behaviour_at_once() {
    let beyond = r#"places: [(name: "far", at: (12.0, 0.0), tags: ["gong"])]"#;
    for (state, failure) in [
        (RING, Failure::NoPlace("bell".into())),
        (r#"behaviour: UsePlace(range: 11.0), place: "gong""#, Failure::NoPlace("gong".into())),
        (r#"behaviour: WalkRoute, route: "yard""#, Failure::NoRoute("yard".into())),
        ("behaviour: GoToAlly", Failure::NoAlly),
        ("behaviour: FollowTrail", Failure::NoTrail),
        ("behaviour: UsePlace", Failure::Unnamed),
        ("behaviour: Custom", Failure::Unnamed),
    ] {
        let (cause, time) = ending(&scene(state, 1.0).level(beyond).run());
        assert_eq!(cause, Cause::Failed(failure));
        assert!(time < 0.05, "{state} ends at {time}");
    }
}

#[test]
fn a_place_that_cannot_be_reached_gives_way_to_the_next_and_the_last_ends_the_behaviour() {
    let shut = r#"(name: "shut in", at: (5.0, 0.0), tags: ["bell"])"#;
    let alone = scene(RING, 10.0).level(CELL).level(&format!("places: [{shut}]")).run();
    assert_eq!(ending(&alone).0, Cause::Failed(Failure::Unreachable));
    assert!(uses(&alone).names().is_empty());

    let both = format!(r#"places: [{shut}, (name: "free", at: (-8.0, 0.0), tags: ["bell"])]"#);
    assert_eq!(uses(&scene(RING, 20.0).level(CELL).level(&both).run()).names(), ["using free", "used free"]);
}

#[test]
fn a_place_on_a_wall_is_used_from_beside_it() {
    let places = r#"walls: [(points: [(4.0, -2.0), (8.0, -2.0), (8.0, 2.0), (4.0, 2.0)], closed: true)],
        places: [(name: "switch", at: (4.5, 0.0), tags: ["bell"])]"#;
    assert_eq!(ending(&scene(RING, 10.0).level(places).run()).0, Cause::Done);
}

#[test]
fn a_guard_that_the_game_never_moves_gives_up_after_5_seconds() {
    let mut game = game(RING);
    game.world.add_place(PlaceDef::new("bell", [9.0, 0.0, 0.0]).tagged("bell")).unwrap();
    game.play(4.9);
    assert!(matches!(game.mind().intent().movement, Movement::GoTo { place: [9.0, 0.0, 0.0], .. }));
    game.play(0.3);
    assert_eq!(game.mind().state(), "Failed");
}

#[test]
fn a_guard_picks_again_when_its_place_loses_the_tag_or_goes() {
    let mut game = game(RING);
    let mut add = |x| game.world.add_place(PlaceDef::new("bell", [x, 0.0, 0.0]).tagged("bell")).unwrap();
    let [first, second] = [3.0, 6.0].map(&mut add);
    game.play(0.2);
    game.world.set_place(first, PlaceDef::new("cracked", [3.0, 0.0, 0.0])).unwrap();
    game.play(0.2);
    assert_eq!(game.mind().errand().unwrap().place, Some(second));
    game.world.remove_place(second).unwrap();
    game.play(0.2);
    assert_eq!(game.mind().state(), "Failed");
}

#[test]
fn a_guard_goes_to_the_nearest_team_mate_who_fights_unless_a_tagged_place_is_nearer() {
    let crowd = |state: &str| {
        scene(state, 12.0)
            .file("clerk.preset.ron", "Preset(format: 1)")
            .guard_of("clerk", "clerk", (0.0, 4.0), "")
            .guard_of("sentry", "enemy", (0.0, -5.0), "team: 2")
            .guard_of("sentry", "friend", (9.5, 0.0), "")
            .level(r#"places: [(name: "bell", at: (-7.0, 0.0), tags: ["bell"])]"#)
            .run()
    };
    let to_friend = crowd("behaviour: GoToAlly(seconds: 1.0)");
    assert_place(to_friend.end().position("gate"), (8.0, 0.0), 0.1);
    to_friend.states("gate").is(&[("Done", 5.1)]);
    assert_place(crowd("behaviour: GoToAlly(fighters_only: false)").end().position("gate"), (0.0, 2.5), 0.1);
    assert_place(crowd(r#"behaviour: GoToAlly, place: "bell""#).end().position("gate"), (-6.4, 0.0), 0.1);
}

fn fleeing(seconds: f32) -> Scene {
    let preset = machine("behaviour: Flee(distance: 20.0)").replace(r#"entry: "Errand""#, r#"entry: "Calm""#);
    let preset = preset.replace("states: {", r#"states: {"Calm": (behaviour: Hold), "#).replace(
        "transitions: {",
        r#"transitions: {"scared": (from: "Calm", to: "Errand", when: Exactly(Detected)),"#,
    );
    let preset = format!("Preset(format: 1, {preset})");
    Scene::new("runner", seconds).file("runner.preset.ron", &preset).walking().thief((4.0, 0.0), "")
}

#[test]
fn a_guard_flees_straight_away_until_it_is_20_metres_off() {
    let run = fleeing(15.0).run();
    assert_eq!(run.states("gate").names(), ["Errand", "Done"]);
    assert_place(run.end().position("gate"), (-16.0, 0.0), 0.3);
}

#[test]
fn a_fleeing_guard_runs_along_a_wall_and_gives_up_in_a_corner() {
    let along = fleeing(40.0).level("bounds: (min: (-3.0, -60.0), max: (60.0, 60.0))").run();
    assert_eq!(along.states("gate").names(), ["Errand", "Done"]);
    assert_close(along.end().position("gate").distance([4.0, 0.0, 0.0].into()), 20.0, 0.4);

    let cornered = fleeing(60.0).level("bounds: (min: (-3.0, -3.0), max: (6.0, 3.0))").run();
    assert_eq!(cornered.states("gate").names(), ["Errand", "Failed"]);
}

const YARD: &str = "name: \"yard\", points: [(10.0, 0.0), (2.0, 0.0), (2.0, 6.0)]";

/// The points of [`YARD`] in the order that `gate` comes by them.
fn visits(run: &Run) -> Vec<usize> {
    let mut visits = Vec::new();
    run.replay(|now| {
        let near = |point: &[f32; 3]| now.position("gate").distance((*point).into()) < 0.35;
        visits.extend([[10.0, 0.0, 0.0], [2.0, 0.0, 0.0], [2.0, 6.0, 0.0]].iter().position(near));
    });
    visits.dedup();
    visits
}

#[test]
fn a_named_route_is_walked_from_its_nearest_point_in_a_loop_or_to_and_fro() {
    let walk = r#"behaviour: WalkRoute, route: "yard""#;
    let looped = scene(walk, 20.0).level(&format!("routes: [({YARD})]")).run();
    assert_eq!(visits(&looped)[..5], [1, 2, 0, 1, 2]);
    let to_and_fro = scene(walk, 20.0).level(&format!("routes: [({YARD}, looped: false)]")).run();
    assert_eq!(visits(&to_and_fro)[..5], [1, 2, 1, 0, 1]);
}

#[test]
fn a_route_that_is_walked_once_ends_at_its_last_point_after_each_pause() {
    let walk = |pause: f32| {
        let state = format!(r#"behaviour: WalkRoute(once: true, pause: {pause:?}), route: "line""#);
        scene(&state, 15.0).level(r#"routes: [(name: "line", points: [(4.0, 0.0), (8.3, 0.0)])]"#).run()
    };
    walk(0.0).states("gate").is(&[("Done", 4.05)]);
    assert_close(ending(&walk(2.0)).1, 8.3, 0.3);
}

#[test]
fn a_route_with_no_point_in_reach_ends_the_behaviour() {
    let inside = r#"routes: [(name: "yard", points: [(4.5, 0.0), (5.5, 1.0)])]"#;
    let run = scene(r#"behaviour: WalkRoute, route: "yard""#, 20.0).level(CELL).level(inside).run();
    assert_eq!(ending(&run).0, Cause::Failed(Failure::Unreachable));
}

const SMOKE: &str = r#"behaviour: Custom(stand_in: 2.5), task: "smoke""#;

#[test]
fn the_game_is_asked_once_for_its_own_behaviour_and_only_its_report_ends_it() {
    for (succeeded, state) in [(true, "Done"), (false, "Failed")] {
        let mut game = game(SMOKE);
        game.play(0.01);
        assert!(
            matches!(game.world.events(), [it] if matches!(&it.kind, Change::Task { task, .. } if task == "smoke"))
        );
        game.order(GuardCommand::TaskDone("drink".into(), true));
        game.play(30.0);
        assert_eq!(game.mind().task().unwrap(), "smoke");
        game.order(GuardCommand::TaskDone("smoke".into(), succeeded));
        game.play(0.01);
        assert_eq!((game.mind().state().as_str(), game.mind().task()), (state, None));
    }
}

#[test]
fn the_preview_stands_in_for_the_games_behaviour() {
    scene(SMOKE, 4.0).run().states("gate").is(&[("Done", 2.5)]);
}

#[test]
fn a_reload_that_names_another_task_starts_that_one() {
    let mut game = game(SMOKE);
    game.play(1.0);
    let text = format!("Preset(format: 1, {})", machine(&SMOKE.replace("smoke", "drink")));
    game.world.reload(&lookout_runtime::Preset::from_ron("runner.preset.ron", &text).unwrap());
    game.play(0.01);
    assert_eq!(game.mind().task().unwrap(), "drink");
}

/// A sentry who sets right whatever has this tag.
fn tidying(tag: &str) -> String {
    format!(
        r#"machine: (states: {{"Tidy": (behaviour: UsePlace, place: {tag:?})}}, transitions: {{
            "untidy": (from: "Patrol", to: "Tidy", when: Notices({tag:?})),
            "tidied": (from: "Tidy", to: "Return", when: Done),
            "forgot": (except: ["Patrol", "Tidy"]),
        }})"#
    )
}

#[test]
fn a_guard_relights_a_lamp_that_it_sees_is_out_and_goes_back_to_its_post() {
    let lamps = r#"lamps: [(name: "porch", at: (6.0, 0.0)), (name: "behind", at: (-9.0, 0.0), on: false)]"#;
    let scene = Scene::new("sentry", 9.0).changed(&tidying("unlit lamp")).walking().level(lamps);
    let run = scene.at(1.0, r#"Lamp(lamp: "porch", on: false)"#).run();
    assert_eq!(run.states("gate").names(), ["Tidy", "Return"]);
    assert_eq!(run.at(5.0).0.fixtures().lamps, [false, false]);
    assert_eq!(run.end().0.fixtures().lamps, [true, false]);
}

#[test]
fn a_guard_shuts_a_door_that_was_left_open() {
    let door = r#"doors: [(name: "back", from: (6.0, -0.5), to: (6.0, 0.5))]"#;
    let scene = Scene::new("sentry", 16.0).changed(&tidying("open door")).walking().level(door);
    let run = scene.at(1.0, r#"OpenDoor("back")"#).run();
    assert_eq!(run.states("gate").names(), ["Tidy", "Return", "Patrol"]);
    assert_eq!(run.end().0.fixtures().doors, [false]);
}

#[test]
fn a_misspelt_place_or_route_is_a_problem_that_names_the_state() {
    let level = format!(r#"places: [(name: "it", at: (3.0, 0.0), tags: ["alarm"])], routes: [({YARD})]"#);
    for (state, expected) in [
        (
            r#"behaviour: UsePlace, place: "alram""#,
            "a place tagged `alram`, and the level has none; did you mean `alarm`?",
        ),
        (
            r#"behaviour: GoToAlly, place: "alram""#,
            "a place tagged `alram`, and the level has none; did you mean `alarm`?",
        ),
        (
            r#"behaviour: WalkRoute, route: "yards""#,
            "the route `yards`, and the level has none; did you mean `yard`?",
        ),
    ] {
        let stage = scene(state, 1.0).level(&level).stage();
        let warnings = stage.library().warnings(stage.def());
        let [only] = &warnings[..] else { panic!("{warnings:?}") };
        assert!(
            only.message.starts_with("the state `Errand` of `runner`") && only.message.ends_with(expected),
            "{only:?}"
        );
    }
    let unnamed = variant("sentry", r#"machine: (states: {"Search": (behaviour: WalkRoute)})"#).warnings();
    assert_eq!(unnamed[0].message, "the state `Search` names no route, so its behaviour fails at once");
}
