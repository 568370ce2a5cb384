use lookout_runtime::{
    Awareness::{self, Detected, Forgotten, Lost, Suspicious, Unknown},
    Report,
};

use crate::fixture::{Game, LEAVE, Scene, assert_close, assert_place, variant};

/// The thief stands in view for two seconds, and then does this.
fn spotted_then(script: &str) -> Scene {
    Scene::new("sentry", 10.0).thief((10.0, 0.0), &format!("Wait(2.0), {script}"))
}

#[test]
fn states_are_ordered_by_confidence() {
    assert!([Unknown, Forgotten, Suspicious, Lost, Detected].is_sorted_by(Awareness::lt));
}

#[test]
fn out_of_sight_is_lost_after_half_a_second_and_forgotten_once_five_seconds_later() {
    let run = spotted_then(LEAVE).run();
    run.awareness("gate").since(2.0).is(&[("Lost", 2.5), ("Forgotten", 7.5)]);
    let end = run.end();
    assert_eq!(end.memory("gate"), None);
    assert_eq!(end.mind("gate").awareness(end.0.targets()[0].id()), Unknown);
}

#[test]
fn a_variant_sets_the_grace_time() {
    let run = spotted_then(LEAVE).changed("memory: (grace: 2.0)").run();
    run.awareness("gate").reaches("Forgotten", 4.5);
}

#[test]
fn a_break_shorter_than_half_a_second_changes_nothing() {
    let run =
        spotted_then(&format!("{LEAVE}, Wait(0.48), Teleport(to: (10.0, 0.0)), Wait(0.23), ").repeat(10))
            .run();
    run.awareness("gate").since(2.0).is(&[]);
    run.states("gate").since(2.0).is(&[]);
}

#[test]
fn a_lost_target_seen_again_is_detected_at_once() {
    let run = spotted_then(&format!("{LEAVE}, Wait(4.0), Teleport(to: (12.0, 3.0))")).run();
    run.awareness("gate").since(2.0).is(&[("Lost", 2.5), ("Detected", 6.0)]);
}

#[test]
fn the_meter_stands_still_while_lost() {
    assert_eq!(spotted_then(LEAVE).run().at(7.0).memory("gate").unwrap().meter, 1.0);
}

#[test]
fn an_unfed_meter_drains_an_eighth_a_second_and_stays_suspicious_to_the_end() {
    let run = Scene::new("sentry", 10.0).thief((10.0, 0.0), &format!("Wait(0.8), {LEAVE}")).run();
    let meter = |time| run.at(time).memory("gate").unwrap().meter;
    assert_close(meter(2.0) - meter(6.0), 0.5, 1e-3);
    assert!(meter(5.8) < 0.2);
    assert_eq!(run.awareness("gate").names(), ["Suspicious", "Forgotten"]);
    run.awareness("gate").reaches("Forgotten", 2.0 + meter(2.0) * 8.0);
}

#[test]
fn a_glimpse_is_a_record_that_reads_unknown_and_drains_with_no_event() {
    let script = format!("Wait(1.0), Teleport(to: (10.0, 0.0)), Wait(0.15), {LEAVE}");
    let run = Scene::new("sentry", 4.0).thief((-10.0, 0.0), &script).run();
    assert_eq!(run.at(1.3).memory("gate").map(|it| it.awareness), Some(Unknown));
    assert_eq!(run.end().memory("gate"), None);
    assert_eq!(run.0.events(), []);
}

#[test]
fn the_last_known_place_follows_while_seen_and_stays_where_it_was_last_seen() {
    let scene = spotted_then(&format!("Move(to: (10.0, 4.0)), Wait(0.2), {LEAVE}"));
    let run = scene.run();
    assert_place(run.at(3.0).memory("gate").unwrap().last_known, (10.0, 2.0), 0.25);
    assert_place(run.at(8.0).memory("gate").unwrap().last_known, (10.0, 4.0), 0.0);
    let unfollowed = scene.changed("memory: (follow: false)").run();
    assert_place(unfollowed.at(4.0).memory("gate").unwrap().last_known, (10.0, 0.0), 0.0);
}

#[test]
fn the_guard_faces_the_last_known_place_unless_it_is_set_to_cheat() {
    let still =
        r#"machine: (states: {"Investigate": (speed: 0.0), "Combat": (speed: 0.0), "Search": (speed: 0.0)})"#;
    let scene =
        Scene::new("sentry", 2.8).walking().thief((7.0, 7.0), "Wait(2.0), Teleport(to: (0.0, -40.0))");
    assert_close(scene.clone().changed(still).run().end().facing("gate"), 45.0, 1.0);
    let cheat = scene.changed(&format!("memory: (face_last_known: false), {still}"));
    assert_close(cheat.run().end().facing("gate"), -90.0, 1.0);
}

#[test]
fn it_walks_to_the_last_known_place_then_goes_home_once_it_has_forgotten() {
    let run = Scene::new("sentry", 22.0).walking().thief((12.0, 0.0), &format!("Wait(1.5), {LEAVE}")).run();
    assert_eq!(run.states("gate").names(), ["Investigate", "Combat", "Search", "Return", "Patrol"]);
    run.states("gate").reaches("Search", 2.0);
    run.states("gate").reaches("Return", 7.0);
    assert_place(run.at(6.9).position("gate"), (12.0, 0.0), 0.5);
    assert_place(run.end().position("gate"), (0.0, 0.0), 0.2);
}

#[test]
fn it_walks_to_a_noise() {
    let run = Scene::new("sentry", 3.5).walking().thief((-40.0, 0.0), "Throw(to: (0.0, 5.0))").run();
    assert_place(run.end().position("gate"), (0.0, 5.0), 0.6);
}

#[test]
fn a_stranger_can_walk_up_behind() {
    assert!(!Scene::new("sentry", 5.0).thief((-0.8, 0.0), "").run().noticed());
}

#[test]
fn within_2_2_metres_a_remembered_target_fills_the_meter_from_behind_and_through_walls() {
    let heard_at = |x: f32| Scene::new("sentry", 5.0).wall_at(-1.0).thief((x, 0.0), r#"Noise(kind: "walk")"#);
    heard_at(-2.15).run().awareness("gate").is(&[("Suspicious", 0.0), ("Detected", 0.55 / 0.9)]);
    assert!(!heard_at(-2.25).run().awareness("gate").has("Detected"));
    assert!(!heard_at(-1.5).changed("proximity: (range: 0.0)").run().awareness("gate").has("Detected"));
}

#[test]
fn even_a_glimpse_counts_as_remembered_for_proximity() {
    let run = Scene::new("sentry", 3.0).thief((10.0, 0.0), "Wait(0.15), Teleport(to: (-2.0, 0.0))").run();
    run.awareness("gate").reaches("Detected", 1.11);
}

#[test]
fn a_lost_target_that_comes_close_is_detected_within_a_second_and_held() {
    let story =
        spotted_then(&format!("{LEAVE}, Wait(2.0), Teleport(to: (-2.0, 0.0))")).run().awareness("gate");
    let story = story.since(4.0);
    assert_eq!(story.names(), ["Detected"]);
    assert!(story.time("Detected") <= 5.0);
}

#[test]
fn sight_tracks_for_5_seconds_noise_and_danger_for_4_and_a_hit_until_the_record_goes() {
    let patient = variant("sentry", "memory: (grace: 20.0), meter: (drain_rate: 0.01), danger: (range: 4.0)");
    let behind = [-6.0, 0.0, 0.0];
    let seen = |game: &mut Game| {
        game.move_thief([6.0, 0.0, 0.0]);
        game.play(2.0);
        game.move_thief(behind);
    };
    let heard = |game: &mut Game| game.noise("run", |_| ());
    let shot_at = |game: &mut Game| {
        let shot = Report::Shot { by: Some(game.thief), from: [-6.0, 0.0, 1.0], to: [6.0, 1.0, 1.0] };
        game.world.report(shot).unwrap();
    };
    let hit = |game: &mut Game| game.world.report(Report::Hit { guard: game.gate, by: game.thief }).unwrap();
    let after = |stimulus: &dyn Fn(&mut Game), seconds: f32| {
        let mut game = Game::new(&patient, behind);
        stimulus(&mut game);
        game.play(seconds);
        game.memory().map(|it| it.tracked)
    };
    assert_eq!([after(&seen, 4.85), after(&seen, 5.15)], [Some(true), Some(false)]);
    assert_eq!([after(&heard, 3.85), after(&heard, 4.15)], [Some(true), Some(false)]);
    assert_eq!([after(&shot_at, 3.85), after(&shot_at, 4.15)], [Some(true), Some(false)]);
    assert_eq!([after(&hit, 20.3), after(&hit, 20.7)], [Some(true), None]);
}

#[test]
fn a_full_memory_gives_way_to_what_matters_more() {
    let mut game = Game::new(&variant("sentry", "memory: (capacity: 1)"), [-6.0, 0.0, 0.0]);
    game.noise("run", |noise| noise.maker = None);
    game.play(0.5);
    game.world.report(Report::Hit { guard: game.gate, by: game.thief }).unwrap();
    game.noise("run", |noise| noise.maker = None);
    game.play(0.1);
    assert_eq!(game.mind().memories().map(|it| it.awareness).collect::<Vec<_>>(), [Detected]);
}

#[test]
fn a_memory_full_of_targets_in_view_makes_room_for_a_hit_or_for_someone_much_nearer() {
    let detected_at = |script: &str| {
        let scene = Scene::new("sentry", 6.0).changed("memory: (capacity: 2)");
        let scene = scene.target("left", (10.0, 1.0), "").target("right", (10.0, -2.0), "");
        let run = scene.thief((-30.0, 0.0), &format!("Wait(3.0), {script}")).run();
        assert_eq!(run.end().choice("gate"), Some("left"));
        run.awareness("gate").times("Detected")
    };
    assert_close(detected_at(r#"Hit("gate")"#)[0], 3.0, 0.02);
    assert_close(detected_at("Teleport(to: (4.0, 0.0))")[0], 4.11, 0.12);
    assert!(detected_at("Teleport(to: (8.0, 0.0))").is_empty());
}
