//! Facts, zones and disguises through saves, captures, reloads, tick rates and a game's own axes.

use std::time::Duration;

use lookout_runtime::{
    Awareness, Capture, Error, Event, GuardDef, GuardId, Host, Pose, Space, TargetCommand, TargetDef,
    TargetId, Up, World, ZoneDef, ZoneId,
};

use crate::fixture::{LEAVE, Scene, preset, variant};

struct Open;

impl Host for Open {
    fn line_is_clear(&mut self, _: [f32; 3], _: [f32; 3]) -> bool {
        true
    }
}

#[derive(Clone, Copy)]
struct Ids {
    guard: GuardId,
    visitor: TargetId,
    hall: ZoneId,
}

/// In centimetres with y up: a doorman, and 10 m ahead a disguised visitor in a zone whose floor is this high.
fn lobby(floor: f32) -> (World, Ids) {
    let mut world = World::in_space(1, Space::new(Up::Y, 100.0).unwrap());
    let pose = Pose { position: [0.0; 3], forward: [0.0, 0.0, -1.0] };
    let guard = world.add_guard(GuardDef::new("gate", &preset("doorman"), pose)).unwrap();
    let mut def = TargetDef::new("visitor", [0.0, 0.0, -1000.0]);
    def.facts.push(("disguised".into(), 1.0));
    let visitor = world.add_target(def).unwrap();
    let outline = vec![[-200.0, floor, -800.0], [200.0, floor, -800.0], [0.0, floor, -1300.0]];
    let hall = world.add_zone(ZoneDef::new("hall", outline)).unwrap();
    (world, Ids { guard, visitor, hall })
}

fn play(world: &mut World, tenths: u32) -> Vec<Event> {
    (0..tenths).flat_map(|_| world.step(Duration::from_millis(100), &mut Open).to_vec()).collect()
}

fn awareness(world: &World, ids: Ids) -> Awareness {
    world.guard(ids.guard).unwrap().awareness(ids.visitor)
}

#[test]
fn a_zone_on_the_storey_above_or_below_gives_no_facts() {
    for (floor, expected) in [(0.0, 1.0), (300.0, 0.0), (-300.0, 0.0)] {
        let (mut world, ids) = lobby(floor);
        world.set_zone_fact(ids.hall, "restricted", 1.0).unwrap();
        assert_eq!(world.target(ids.visitor).unwrap().fact("restricted"), expected);
        world.remove_zone(ids.hall).unwrap();
        assert_eq!(world.target(ids.visitor).unwrap().fact("restricted"), 0.0);
    }
}

#[test]
fn a_bad_zone_or_fact_is_refused_and_changes_nothing() {
    let (mut world, ids) = lobby(0.0);
    let before = world.save();
    assert_eq!(world.add_zone(ZoneDef::new("line", vec![[0.0; 3]; 2])), Err(Error::TooFewCorners));
    assert_eq!(world.set_zone_fact(ids.hall, "a", f32::NAN), Err(Error::BadNumber));
    assert_eq!(world.remove_zone(ZoneId::from(0)), Err(Error::NoSuchZone));
    let endless = TargetCommand::Fact("a".into(), f32::INFINITY);
    assert_eq!(world.command_target(ids.visitor, endless), Err(Error::BadNumber));
    assert_eq!(world.save(), before);
}

#[test]
fn a_blown_disguise_outlasts_a_save_and_a_reload_and_a_capture_replays_it() {
    let (mut world, ids) = lobby(0.0);
    world.start_tape(Duration::MAX);
    world.set_zone_fact(ids.hall, "restricted", 1.0).unwrap();
    play(&mut world, 15);
    world.set_zone_fact(ids.hall, "restricted", 0.0).unwrap();
    world.command(ids.guard, lookout_runtime::GuardCommand::ForgetAll).unwrap();
    world.command_target(ids.visitor, TargetCommand::Hidden(true)).unwrap();

    let mut restored = World::restore(&world.save(), &[], &[]).unwrap();
    let [after, again] = [&mut world, &mut restored].map(|world| {
        let mut events = play(world, 15);
        assert_eq!(awareness(world, ids), Awareness::Unknown);
        world.reload(&variant("doorman", "meter: (fill_rate: 2.0)"));
        world.command_target(ids.visitor, TargetCommand::Hidden(false)).unwrap();
        events.extend(play(world, 7));
        assert_eq!(awareness(world, ids), Awareness::Detected);
        events
    });
    assert_eq!(after, again);
    let capture = Capture::open(&world.capture().unwrap()).unwrap();
    assert_eq!(capture.frame(capture.steps() - 1).unwrap().world.save(), world.save());
}

#[test]
fn a_disguise_is_seen_through_at_the_same_time_at_any_tick_rate() {
    for rate in [30, 60, 144] {
        let scene = Scene::new("enforcer", 6.0).with(&format!("tick_rate: {rate}"));
        let walk = r#"facts: {"disguised": 1.0}, script: [Move(to: (5.0, 0.0), gait: Crouch)]"#;
        scene.target("thief", (10.0, 0.0), walk).run().awareness("gate").reaches("Detected", 3.11);
    }
}

#[test]
fn a_fact_that_changes_out_of_sight_changes_nothing_in_a_guard() {
    let events = |unseen: &str| {
        let script = format!(r#"SetFact(name: "armed"), Wait(2.0), {LEAVE}, {unseen}"#);
        let run = Scene::new("doorman", 15.0).walking().thief((10.0, 0.0), &script).run();
        let known = run.at(4.0).mind("gate").known_facts(run.0.latest().targets()[0].id()).to_vec();
        (run.0.events().to_vec(), known)
    };
    assert_eq!(events(""), events(r#"SetFact(name: "armed", to: 0.0), SetFact(name: "disguised"), Hide"#));
    assert_eq!(events("").1, [("armed".into(), 1.0)]);
}

#[test]
fn a_misspelt_fact_is_a_problem_that_names_its_place() {
    let stage = Scene::new("doorman", 1.0).thief((9.0, 0.0), r#"SetFact(name: "armd")"#).stage();
    let [problem] = &stage.library().warnings(stage.def())[..] else { panic!("one problem") };
    assert_eq!(problem.path.to_string(), "targets[0].script[0].name");
    assert!(problem.message.ends_with("the fact `armd`; did you mean `armed`?"), "{}", problem.message);
}
