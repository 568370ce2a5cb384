use crate::fixture::{LEAVE, Scene};

const AHEAD: &str = "points: [(1.0, -5.0), (14.0, -5.0), (14.0, 5.0), (1.0, 5.0)]";
const BEHIND: &str = "points: [(-30.0, -5.0), (-1.0, -5.0), (-1.0, 5.0), (-30.0, 5.0)]";

fn in_grass(distance: f32, stance: &str) -> Scene {
    let scene = Scene::new("sentry", 3.0).level(&format!("zones: [({AHEAD}, hides_below: 1.2)]"));
    scene.target("thief", (distance, 0.0), &format!("stance: {stance}"))
}

#[test]
fn tall_grass_hides_whoever_is_lower_than_it_until_a_guard_is_within_2_m() {
    assert!(!in_grass(2.1, "Crouch").run().noticed());
    for (distance, stance) in [(10.0, "Stand"), (1.9, "Crouch"), (14.5, "Crouch")] {
        in_grass(distance, stance).run().awareness("gate").reaches("Detected", 1.11);
    }
}

/// Whether a noise behind the guard is heard, with a zone under it or under the guard.
fn heard(kind: &str, range: f32, distance: f32, zone: &str) -> bool {
    let scene = Scene::new("sentry", 1.0).level(&format!("zones: [({zone})]"));
    scene.thief((-distance, 0.0), &format!("Noise(kind: {kind:?}, range: {range:?})")).run().noticed()
}

#[test]
fn the_ground_scales_footsteps_and_no_other_noise() {
    let [gravel, carpet] = [2.0, 0.5].map(|factor| format!("{BEHIND}, footsteps: {factor:?}"));
    assert_eq!([7.9, 8.1].map(|distance| heard("walk", 4.0, distance, &gravel)), [true, false]);
    assert_eq!([2.9, 3.1].map(|distance| heard("run", 6.0, distance, &carpet)), [true, false]);
    assert_eq!([3.9, 4.1].map(|distance| heard("bottle", 4.0, distance, &gravel)), [true, false]);
}

#[test]
fn a_noisy_machine_drowns_out_quieter_noises_made_or_heard_beside_it() {
    let round_the_guard = "points: [(-1.0, -1.0), (1.0, -1.0), (0.0, 1.0)]";
    for (outline, expected) in
        [(BEHIND, [false, true]), (round_the_guard, [false, true]), (AHEAD, [true, true])]
    {
        let zone = format!("{outline}, masking: 10.0");
        assert_eq!([10.0, 10.5].map(|range| heard("bottle", range, 5.0, &zone)), expected, "{outline}");
    }
}

#[test]
fn a_graph_reads_a_targets_own_facts_and_those_of_its_zone() {
    let graph = r#"graphs: {"sight": {"exposed": Fact("exposed"), "both": Multiply(["by angle", "exposed"]), "distance": Removed, "by distance": Removed}}"#;
    let run = |own: &str, zone: &str| {
        let scene =
            Scene::new("sentry", 5.0).changed(graph).level(&format!("zones: [({AHEAD}, facts: {{{zone}}})]"));
        scene.target("thief", (10.0, 0.0), &format!("facts: {{{own}}}")).run()
    };
    assert!(!run("", "").noticed());
    run(r#""exposed": 0.5"#, "").awareness("gate").reaches("Detected", 2.22);
    run(r#""exposed": 0.25"#, r#""exposed": 0.5"#).awareness("gate").reaches("Detected", 2.22);
    run(r#""exposed": 1.0"#, r#""exposed": 0.5"#).awareness("gate").reaches("Detected", 1.11);
}

#[test]
fn a_guard_knows_a_fact_as_it_was_when_he_last_sensed_the_target() {
    let machine = r#"machine: (states: {"Cower": (behaviour: Patrol)}, transitions: {
        "fight": Removed, "lost": Removed, "suspicious": Removed, "forgot": Removed,
        "armed": (from: "Patrol", to: "Cower", when: Fact("armed")),
        "safe": (from: "Cower", to: "Patrol", when: Not(Fact("armed"))),
    })"#;
    let (draw, holster) = (r#"SetFact(name: "armed")"#, r#"SetFact(name: "armed", to: 0.0)"#);
    let back = "Teleport(to: (10.0, 0.0))";
    let script = format!(
        "Wait(2.0), {LEAVE}, {draw}, Wait(1.0), {back}, Wait(1.0), {LEAVE}, {holster}, Wait(2.0), {back}"
    );
    let run = Scene::new("sentry", 8.0).changed(machine).thief((10.0, 0.0), &script).run();
    run.states("gate").is(&[("Cower", 3.0), ("Patrol", 6.0)]);
}

#[test]
fn a_hiding_place_hides_from_all_but_a_guard_who_saw_the_target_go_in() {
    let run = |script: &str| Scene::new("sentry", 6.0).thief((10.0, 0.0), script).run();
    assert!(!run("Hide").noticed());
    run("Wait(0.5), Hide").awareness("gate").is(&[("Suspicious", 0.22), ("Detected", 1.11)]);
    run("Hide, Wait(2.0), Teleport(to: (9.0, 0.0))").awareness("gate").reaches("Detected", 3.11);
}

#[test]
fn a_guard_finds_whoever_hides_where_he_goes_to_look() {
    let finds = |bottle: &str| {
        let script = format!("Hide, Throw(to: {bottle})");
        Scene::new("sentry", 8.0).walking().thief((5.0, 0.0), &script).run().awareness("gate").has("Detected")
    };
    assert_eq!(["(5.0, 0.0)", "(5.0, 1.5)"].map(finds), [true, false]);
}

#[test]
fn a_searching_guard_looks_into_the_places_tagged_hiding() {
    let finds = |tag: &str| {
        let level = format!("places: [(name: \"locker\", at: (7.0, 2.0), tags: [{tag:?}])]");
        let scene = Scene::new("stalker", 20.0).walking().level(&level);
        let scene = scene.target("decoy", (6.0, 0.0), "script: [Wait(2.0), Teleport(to: (-90.0, 0.0))]");
        scene.thief((7.0, 2.0), "Hide").run().awareness_of("gate", Some("thief")).has("Detected")
    };
    assert_eq!(["hiding", "alarm"].map(finds), [true, false]);
}

#[test]
fn whoever_crosses_snow_leaves_footprints_only_there() {
    let scene = Scene::new("sentry", 6.0).level(&format!("zones: [({BEHIND}, trail: \"footprints\")]"));
    let prints = |y: f32| {
        let scene = scene.clone().thief((-10.0, y), &format!("Move(to: (-20.0, {y:?}))"));
        scene.run().end().0.world().traces().count()
    };
    assert!(prints(0.0) > 3);
    assert_eq!(prints(8.0), 0);
}
