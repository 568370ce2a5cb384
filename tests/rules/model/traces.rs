//! Traces, and the senses that a designer adds.

use lookout_runtime::{Awareness, GuardCommand, Report, Sense, Source, TraceDef};

use crate::fixture::{Game, Scene, variant};

const FAR: [f32; 3] = [-90.0, 0.0, 0.0];

fn with_sense(sense: &str, more: &str) -> String {
    format!(r#"sight: (enabled: false), proximity: (range: 0.0), senses: {{"smell": ({sense})}}, {more}"#)
}

fn leave(game: &mut Game, kind: &str, x: f32, lifetime: f32) {
    let mut trace = TraceDef::new(kind, [x, 0.0, 0.0], Some(game.thief));
    trace.lifetime = lifetime;
    game.world.report(Report::Trace(trace)).unwrap();
}

#[test]
fn traces_are_70_cm_apart_link_over_up_to_4_metres_and_fade() {
    let mut game = Game::new(&variant("sentry", ""), FAR);
    for x in [20.0, 20.6, 20.8, 24.7, 28.8] {
        leave(&mut game, "blood", x, 2.0);
    }
    leave(&mut game, "scent", 29.0, 4.0);
    let links = |game: &Game| {
        Vec::from_iter(game.world.traces().map(|it| (it.place[0], it.next.map(|next| next[0]))))
    };
    game.play(1.99);
    assert_eq!(
        links(&game),
        [(20.0, Some(20.8)), (20.8, Some(24.7)), (24.7, None), (28.8, None), (29.0, None)]
    );
    game.play(0.01);
    assert_eq!(links(&game), [(29.0, None)]);
    assert_eq!(game.world.traces().next().unwrap().freshness, 0.5);
}

#[test]
fn a_world_keeps_the_newest_2048_traces() {
    let mut game = Game::new(&variant("sentry", ""), FAR);
    for x in 0..3000_u16 {
        leave(&mut game, "blood", x.into(), 60.0);
    }
    assert_eq!(game.world.traces().count(), 2048);
    assert_eq!(game.world.traces().next().unwrap().place[0], 952.0);
}

#[test]
fn an_own_sense_fills_the_meter_within_its_range_and_stops_at_its_ceiling() {
    let detects = r#"ceilings: (other: {"smell": Detected})"#;
    let run = |more, x| {
        Scene::new("sentry", 3.0).changed(&with_sense("range: 5.0", more)).thief((x, 0.0), "").run()
    };
    run("", -4.9).awareness("gate").is(&[("Suspicious", 0.22)]);
    run(detects, -4.9).awareness("gate").is(&[("Suspicious", 0.22), ("Detected", 1.11)]);
    assert!(!run(detects, -5.1).noticed());
}

#[test]
fn an_own_senses_graph_scales_it_by_shares_of_its_own_range() {
    let graph = r#"ceilings: (other: {"smell": Detected}), graphs: {"nose": {"d": Input(DistanceShare),
        "c": Curve(of: "d", curve: Linear([(0.0, 1.0), (1.0, 0.0)])), "out": Output("c")}}"#;
    let scene = Scene::new("sentry", 3.0).changed(&with_sense(r#"range: 8.0, graph: "nose""#, graph));
    scene.thief((4.0, 0.0), "").run().awareness("gate").reaches("Detected", 2.22);
}

#[test]
fn an_own_sense_can_need_a_facing_and_a_clear_line() {
    let noticed = |sense, x| {
        Scene::new("sentry", 1.0)
            .changed(&with_sense(sense, ""))
            .wall_at(2.0)
            .thief((x, 0.0), "")
            .run()
            .noticed()
    };
    assert!(noticed("", 3.0) && !noticed("needs_line: true", 3.0) && noticed("needs_line: true", -3.0));
    assert!(!noticed("half_angle: 90.0", -3.0) && noticed("half_angle: 90.0", 3.0));
    assert!(!noticed("targets: false", 1.0));
}

#[test]
fn a_trace_of_a_listed_kind_makes_a_guard_suspicious_of_the_place_and_not_of_its_maker() {
    let mut game = Game::new(&variant("sentry", &with_sense(r#"traces: ["blood"]"#, "")), FAR);
    leave(&mut game, "footprints", 1.0, 60.0);
    leave(&mut game, "blood", 6.1, 60.0);
    game.play(0.5);
    assert_eq!(game.mind().highest(), Awareness::Unknown);

    game.order(GuardCommand::Sense(Sense::Other("smell".into()), false));
    leave(&mut game, "blood", 5.0, 60.0);
    game.play(0.5);
    assert_eq!(game.mind().highest(), Awareness::Unknown);

    game.order(GuardCommand::Sense(Sense::Other("smell".into()), true));
    game.play(0.1);
    let place = game.mind().memory(Source::Place).unwrap();
    assert_eq!(
        (place.awareness, place.meter, place.last_known),
        (Awareness::Suspicious, 0.45, [5.0, 0.0, 0.0])
    );
    assert_eq!(game.memory(), None);
}

#[test]
fn a_misspelt_kind_of_trace_is_a_problem() {
    let finds = r#"machine: (transitions: {"found": (from: "Patrol", to: "Search", when: FindsTrace(kind: "blod"))})"#;
    let warnings =
        variant("sentry", &format!(r#"senses: {{"smell": (traces: ["blood"])}}, {finds}"#)).warnings();
    assert_eq!(warnings[0].message, "no sense picks up `blod`; did you mean `blood`?");
}
