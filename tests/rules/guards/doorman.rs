use crate::fixture::{LEAVE, Scene};

const DRAW: &str = r#"SetFact(name: "armed")"#;
const HOLSTER: &str = r#"SetFact(name: "armed", to: 0.0)"#;

fn visitor(scene: Scene, distance: f32, script: &str) -> Scene {
    scene.target("thief", (distance, 0.0), &format!(r#"facts: {{"disguised": 1.0}}, script: [{script}]"#))
}

fn at_the_door(script: &str) -> Scene {
    visitor(Scene::new("doorman", 6.0), 10.0, script)
}

#[test]
fn he_spots_anyone_undisguised_as_a_sentry_does() {
    Scene::new("doorman", 2.0).thief((10.0, 0.0), "").run().awareness("gate").reaches("Detected", 1.11);
}

#[test]
fn he_neither_sees_nor_hears_someone_disguised_who_walks_right_past() {
    assert!(!at_the_door("Move(to: (-1.0, 0.5))").run().noticed());
}

#[test]
fn a_weapon_a_run_or_an_attack_gives_the_disguised_away() {
    for script in [DRAW, "Shoot(at: (10.0, 50.0))"] {
        at_the_door(&format!("Wait(2.0), {script}")).run().awareness("gate").reaches("Detected", 3.11);
    }
    let runner =
        at_the_door("Wait(2.0), Move(to: (10.0, 9.0), gait: Run)").changed("hearing: (enabled: false)");
    runner.run().awareness("gate").reaches("Detected", 3.11);
    at_the_door(r#"Wait(2.0), Hit("gate")"#).run().awareness("gate").reaches("Detected", 2.0);
    let takedown = at_the_door(r#"Wait(2.0), TakeDown("mate")"#).guard("mate", (11.0, 0.0), "");
    takedown.run().awareness("gate").reaches("Detected", 3.11);
    at_the_door(r#"Wait(2.0), Noise(kind: "gunshot")"#).run().awareness("gate").reaches("Suspicious", 2.0);
}

#[test]
fn a_weapon_put_away_before_his_meter_fills_leaves_the_disguise_whole() {
    let run = at_the_door(&format!("{DRAW}, Wait(0.5), {HOLSTER}")).run();
    assert_eq!(run.awareness("gate").names(), ["Suspicious", "Forgotten"]);
}

#[test]
fn a_restricted_zone_gives_him_away_while_it_is_restricted() {
    let hall = r#"zones: [(name: "hall", points: [(8.0, -2.0), (12.0, -2.0), (12.0, 2.0), (8.0, 2.0)])]"#;
    let scene = at_the_door("").level(hall).at(2.0, r#"ZoneFact(zone: "hall", name: "restricted")"#);
    scene.run().awareness("gate").reaches("Detected", 3.11);
}

#[test]
fn a_blown_disguise_stays_blown_for_his_squad_alone_and_another_outfit_works() {
    let then_meets = |squad: &str, outfit: f32| {
        let script = format!(
            r#"{DRAW}, Wait(2.0), {LEAVE}, {HOLSTER}, SetFact(name: "disguised", to: {outfit:?}),
            Wait(20.0), Teleport(to: (10.0, 60.0))"#
        );
        let scene = Scene::empty("doorman", 25.0).guard("gate", (0.0, 0.0), r#"squad: "hall""#);
        let scene = scene.guard("mate", (0.0, 60.0), &format!("squad: {squad:?}"));
        visitor(scene, 10.0, &script).run().awareness("mate")
    };
    then_meets("hall", 1.0).reaches("Detected", 23.11);
    then_meets("yard", 1.0).is(&[]);
    then_meets("hall", 2.0).is(&[]);
}

#[test]
fn a_disguise_put_on_out_of_sight_shakes_him_off_and_one_put_on_in_view_does_not() {
    let dress = r#"SetFact(name: "disguised")"#;
    let names =
        |script: String| Scene::new("doorman", 12.0).thief((10.0, 0.0), &script).run().awareness("gate");
    let unseen = names(format!("Wait(2.0), {LEAVE}, {dress}, Wait(1.0), Teleport(to: (10.0, 0.0))"));
    assert_eq!(unseen.names(), ["Suspicious", "Detected", "Lost", "Forgotten"]);
    assert_eq!(names(format!("Wait(2.0), {dress}")).names(), ["Suspicious", "Detected"]);
}

#[test]
fn the_enforcer_sees_through_a_disguise_within_8_m() {
    let run = |distance| visitor(Scene::new("enforcer", 3.0), distance, "").run();
    run(7.9).awareness("gate").reaches("Detected", 1.11);
    assert!(!run(8.1).noticed());
}
