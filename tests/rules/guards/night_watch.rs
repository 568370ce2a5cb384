use glam::Vec3;
use lookout_sim::{EventKind, GuardEvent};

use crate::fixture::{LEAVE, Place, Run, Scene, assert_close, polar};

fn watch(thief_at: Place, script: &str) -> Scene {
    Scene::new("night-watch", 8.0).thief(thief_at, script)
}

fn detection_time(scene: Scene) -> Option<f32> {
    scene.run().awareness("gate").times("Detected").first().copied()
}

fn heard_places(run: &Run) -> Vec<Vec3> {
    let heard = run.events("gate", |event| match event {
        EventKind::Guard(GuardEvent::Heard { place, .. }) => Some(glam::Vec3::from(*place)),
        _ => None,
    });
    heard.into_iter().map(|(place, _)| place).collect()
}

#[test]
fn darkness_shortens_sight_and_slows_the_meter() {
    let lit = |light: f32, distance: f32| {
        detection_time(watch((distance, 0.0), "").level(&format!("ambient_light: {light:?}")))
    };
    assert!(lit(0.3, 5.0).unwrap() > 2.0 * lit(1.0, 5.0).unwrap());
    assert!(lit(1.0, 15.0).is_some());
    assert!(!watch((15.0, 0.0), "").level("ambient_light: 0.3").run().noticed());
}

#[test]
fn a_lamp_shows_a_target_unless_a_wall_shadows_it() {
    let night =
        watch((10.0, 0.0), "").level("ambient_light: 0.0, lamps: [(at: (10.0, 2.0), brightness: 1.5)]");
    assert!(night.run().noticed());
    assert!(!night.level("walls: [(points: [(9.0, 1.0), (11.0, 1.0)])]").run().noticed());
}

#[test]
fn an_extra_zone_has_its_own_range_angle_and_rate_and_the_strongest_counts() {
    let zones = r#"sight: (half_angle: 30.0, zones: {
        "side": (range: 6.0, half_angle: 100.0, rate: 0.5),
        "focus": (range: 4.0, half_angle: 10.0, rate: 2.0),
    })"#;
    let at = |place| Scene::new("sentry", 4.0).changed(zones).thief(place, "").run();
    at(polar(5.9, 99.0)).awareness("gate").reaches("Detected", 2.22);
    at(polar(5.0, 20.0)).awareness("gate").reaches("Detected", 1.11);
    at(polar(3.0, 0.0)).awareness("gate").reaches("Detected", 0.56);
    assert!(!at(polar(6.1, 60.0)).noticed() && !at(polar(4.0, 101.0)).noticed());
}

#[test]
fn its_cone_narrows_with_distance_and_the_corner_of_its_eye_reaches_round() {
    let seen = |distance, angle| watch(polar(distance, angle), "").run().noticed();
    assert_eq!(
        [seen(10.0, 39.0), seen(10.0, 41.0), seen(18.0, 27.0), seen(18.0, 29.0)],
        [true, false, true, false]
    );
    assert_eq!([seen(5.0, 95.0), seen(7.0, 95.0)], [true, false]);
}

#[test]
fn sound_goes_through_walls_or_is_muffled_by_each() {
    let heard = |mode: &str, distance: f32| {
        let walls =
            "walls: [(points: [(-1.0, -60.0), (-1.0, 60.0)]), (points: [(-6.0, -60.0), (-6.0, 60.0)])]";
        let scene = watch((-distance, 0.0), r#"Noise(kind: "gunshot")"#).level(walls);
        scene.changed(&format!("hearing: (mode: {mode})")).run().noticed()
    };
    assert!(heard("ThroughWalls", 31.0));
    assert_eq!([heard("Muffled", 7.9), heard("Muffled", 8.1)], [true, false]);
    assert_eq!([heard("Muffled(per_wall: 0.1)", 3.1), heard("Muffled(per_wall: 0.1)", 3.3)], [true, false]);
}

#[test]
fn sound_takes_the_shortest_way_round_a_wall() {
    // Round the end of the wall it is twice the root of 9 and the square of its half-length.
    let heard = |half: f32| {
        let wall = format!("walls: [(points: [(-3.0, -{half:?}), (-3.0, {half:?})])]");
        watch((-6.0, 0.0), r#"Noise(kind: "run")"#).level(&wall).run().noticed()
    };
    assert_eq!([heard(4.0), heard(5.0)], [true, false]);
}

#[test]
fn an_11_metre_noise_through_a_3_metre_door_is_heard_at_6_metres_and_at_9_only_once_it_is_open() {
    let heard = |distance: f32, open: bool| {
        let walls = "walls: [(points: [(-3.0, -60.0), (-3.0, -0.6)]), (points: [(-3.0, 0.6), (-3.0, 60.0)])]";
        let door = format!(r#"doors: [(name: "door", from: (-3.0, -0.6), to: (-3.0, 0.6), open: {open})]"#);
        watch((-distance, 0.0), r#"Noise(kind: "run")"#).level(walls).level(&door).run().noticed()
    };
    assert_eq!([heard(6.0, false), heard(9.0, false), heard(9.0, true)], [true, false, true]);
}

#[test]
fn it_reacts_after_a_delay_and_mishears_the_place_by_a_seeded_error_that_grows_with_distance() {
    let shots = |distance: f32, seed: u32| {
        let script = r#"Wait(1.0), Noise(kind: "gunshot"), "#.repeat(7);
        watch((-distance, 0.0), &script).with(&format!("seed: {seed}")).run()
    };
    shots(5.0, 0).heard("gate").reaches("gunshot", 1.4);
    let worst = |distance: f32| {
        let places = heard_places(&shots(distance, 0));
        places.iter().map(|place| place.distance(Vec3::X * -distance)).fold(0.0, f32::max)
    };
    assert!((0.1..=0.75).contains(&worst(5.0)));
    assert_close(worst(30.0), 6.0 * worst(5.0), 1e-3);
    assert_eq!(heard_places(&shots(5.0, 1)), heard_places(&shots(5.0, 1)));
    assert_ne!(heard_places(&shots(5.0, 1)), heard_places(&shots(5.0, 2)));
}

#[test]
fn the_other_guards_hear_at_once_and_exactly() {
    for preset in ["sentry", "stalker", "trooper", "warden"] {
        let run = Scene::new(preset, 2.0).thief((-9.0, 0.0), r#"Wait(1.0), Noise(kind: "gunshot")"#).run();
        assert_eq!((run.heard("gate").time("gunshot"), heard_places(&run)), (1.0, vec![Vec3::X * -9.0]));
    }
}

#[test]
fn high_alarm_drains_more_slowly_than_low() {
    let drained_in_a_second = |lift: f32| {
        let changes = format!(r#"hearing: (lift: {lift:?}), machine: (transitions: {{"noise": Removed}})"#);
        let run = watch((-6.0, 0.0), r#"Noise(kind: "run")"#).changed(&changes).run();
        run.at(0.6).memory("gate").unwrap().meter - run.at(1.6).memory("gate").unwrap().meter
    };
    assert_close(drained_in_a_second(0.2), 0.15, 0.005);
    assert!(drained_in_a_second(0.95) < 0.04);
}

#[test]
fn only_two_search_while_the_rest_stand_watch() {
    let scene = Scene::new("night-watch", 12.0).walking().one_squad();
    let scene = [("b", 2.0), ("c", 4.0), ("d", 6.0)]
        .into_iter()
        .fold(scene, |scene, (name, back)| scene.guard(name, (-back, 0.0), "facing: 180.0"));
    let run = scene.thief((10.0, 0.0), &format!("Wait(1.2), {LEAVE}")).run();
    let (early, late) = (run.at(2.0), run.at(4.0));
    assert!(["b", "c", "d"].iter().all(|guard| late.mind(guard).state() == "Search"));
    let walked = |guard: &&str| early.position(guard).distance(late.position(guard)) > 1.0;
    assert_eq!(["b", "c", "d"].into_iter().filter(walked).count(), 2);
}

#[test]
fn it_believes_two_bottles_and_no_more() {
    let script = "Throw(to: (0.0, 5.0)), Wait(8.0), ".repeat(5);
    let states = Scene::new("night-watch", 40.0).thief((-60.0, 0.0), &script).run().states("gate");
    let reactions: Vec<_> = states.names().into_iter().filter(|state| *state != "Patrol").collect();
    assert_eq!(reactions, ["Investigate", "Investigate", "Scoff", "Scoff", "Scoff"]);
}

fn murder(preset: &str) -> Scene {
    Scene::new(preset, 90.0).walking().guard("victim", (6.0, 0.0), "").at(1.0, r#"TakeDown("victim")"#)
}

#[test]
fn a_body_is_seen_like_a_target_found_once_and_never_fought() {
    let run = murder("night-watch").run();
    assert_eq!(
        run.awareness_of("gate", Some("victim's body")).names(),
        ["Suspicious", "Detected", "Forgotten"]
    );
    assert_eq!(run.states("gate").names(), ["Inspect", "Search", "Patrol"]);
    assert_eq!(run.cues("gate").times("body").len(), 1);
    run.choices("gate").is(&[]);
}

#[test]
fn a_body_is_found_once_by_a_squad_and_once_by_each_guard_outside_one() {
    let finders = |scene: Scene| {
        let run = scene.guard("mate", (-8.0, 2.0), "").run();
        ["gate", "mate"].map(|guard| run.cues(guard).times("body").len())
    };
    assert_eq!(finders(murder("night-watch").one_squad()), [1, 0]);
    assert_eq!(finders(murder("night-watch")), [1, 1]);
}

#[test]
fn a_guard_whose_machine_asks_for_no_tag_overlooks_a_body() {
    let run = murder("sentry").run();
    assert_eq!(run.end().mind("gate").memories().count(), 0);
    run.states("gate").is(&[]);
}

#[test]
fn a_door_left_open_is_looked_into_once() {
    let door = r#"doors: [(name: "pantry", from: (6.0, -0.6), to: (6.0, 0.6))]"#;
    let run = Scene::new("night-watch", 40.0).walking().level(door).at(2.0, r#"OpenDoor("pantry")"#).run();
    assert_eq!(run.states("gate").names(), ["Investigate", "Patrol"]);
    assert!(run.cues("gate").time("open door") > 2.0);
}

#[test]
fn a_noise_that_is_slow_to_sink_in_never_undoes_a_later_sighting() {
    let script = format!(r#"Wait(2.0), Noise(kind: "run"), Teleport(to: (6.0, 4.0)), Wait(0.3), {LEAVE}"#);
    let run = watch((6.0, -3.0), &script).run();
    assert!(run.heard("gate").time("run") > 2.3);
    assert_eq!(run.at(3.5).memory("gate").unwrap().last_known, [6.0, 4.0, 0.0]);
}
