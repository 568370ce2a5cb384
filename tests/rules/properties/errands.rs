//! Errands and traces through saves, captures, reloads, tick rates and a game's own axes.

use std::time::Duration;

use glam::Vec3;
use lookout_runtime::{
    Capture, Event, EventKind, GuardCommand, GuardDef, Movement, PlaceDef, Pose, Preset, Report, RouteDef,
    Space, TargetDef, TraceDef, Up, World,
};

use crate::fixture::{Field, Story};

/// It goes through every kind of errand in turn, and ends by fleeing from what it smells.
const ROUNDS: &str = r#"Preset(format: 2,
    sight: (enabled: false),
    senses: {"smell": (range: 5.0, needs_line: true, traces: ["scent"])},
    machine: (
        states: {
            "Ring": (behaviour: UsePlace(seconds: 1.0), place: "bell", speed: 4.0),
            "Round": (behaviour: WalkRoute(once: true, pause: 0.5), route: "yard", speed: 4.0),
            "Chat": (behaviour: GoToAlly(fighters_only: false), speed: 4.0),
            "Smoke": (behaviour: Custom, task: "smoke"),
            "Track": (behaviour: FollowTrail, speed: 4.0),
            "Run": (behaviour: Flee(distance: 9.0), speed: 4.0, keep_memory: true),
            "Rest": (behaviour: Hold),
        },
        transitions: {
            "1": (from: "Ring", to: "Round", when: All([Done, Not(Failed)])),
            "2": (from: "Round", to: "Chat", when: All([Done, Not(Failed)])),
            "3": (from: "Chat", to: "Smoke", when: All([Done, Not(Failed)])),
            "4": (from: "Smoke", to: "Track", when: All([Done, Not(Failed)])),
            "5": (from: "Track", to: "Run", when: All([Done, Not(Failed)])),
            "6": (from: "Run", to: "Rest", when: All([Done, Not(Failed)])),
        },
    ),
)"#;
const SECONDS: u32 = 20;

fn rounds(text: &str) -> Preset {
    Preset::from_ron("rounds.preset.ron", text).unwrap()
}

/// In centimetres, with y up.
fn at(x: f32, y: f32) -> [f32; 3] {
    [100.0 * x, 0.0, -100.0 * y]
}

fn yard() -> World {
    let mut world = World::in_space(3, Space::new(Up::Y, 100.0).unwrap());
    world.start_tape(Duration::MAX);
    let pose = |x, y| Pose { position: at(x, y), forward: [1.0, 0.0, 0.0] };
    world.add_guard(GuardDef::new("runner", &rounds(ROUNDS), pose(0.0, 0.0))).unwrap();
    let idle = Preset::from_ron("idle.preset.ron", "Preset(format: 1, sight: (enabled: false))").unwrap();
    world.add_guard(GuardDef::new("mate", &idle, pose(12.0, 6.0))).unwrap();
    world.add_place(PlaceDef::new("bell", at(5.0, 0.0)).tagged("bell")).unwrap();
    world.set_route(RouteDef::new("yard", vec![at(5.0, 3.0), at(8.0, 6.0)])).unwrap();
    let thief = world.add_target(TargetDef::new("thief", at(26.0, 6.0))).unwrap();
    for x in 13..24_u8 {
        world.report(Report::Trace(TraceDef::new("scent", at(x.into(), 6.0), Some(thief)))).unwrap();
    }
    world
}

/// A game that walks the runner in straight lines. `between` has the world between the halves of each step.
fn play(world: &mut World, rate: u32, mut between: impl FnMut(&mut World, u32)) -> Vec<(Event, Duration)> {
    let (runner, tick, mut events) =
        (world.guards().next().unwrap().id(), Duration::from_secs(1) / rate, Vec::new());
    for step in 0..SECONDS * rate {
        let mind = world.guard(runner).unwrap();
        let (intent, mut pose) = (mind.intent(), mind.pose());
        let is_over = mind.errand().and_then(|it| it.spent).is_some_and(|(spent, length)| spent >= length);
        if let Some(task) = mind.task().filter(|_| is_over).cloned() {
            world.command(runner, GuardCommand::TaskDone(task, true)).unwrap();
        }
        if let Movement::GoTo { place, within } = intent.movement {
            let moved =
                Vec3::from(pose.position).move_towards(place.into(), intent.speed * tick.as_secs_f32());
            pose.position = moved.into();
            world.command(runner, GuardCommand::Pose(pose)).unwrap();
            if moved.distance(place.into()) <= within {
                world.command(runner, GuardCommand::Arrived).unwrap();
            }
        }
        let answers: Vec<_> = world.begin_step(tick).iter().map(|query| query.ask(&mut Field)).collect();
        between(world, step);
        world.finish_step(&answers);
        events.extend(world.events().iter().map(|event| (event.clone(), world.now())));
    }
    events
}

fn states(events: &[(Event, Duration)]) -> Story {
    let state = |(event, time): &(Event, Duration)| match &event.kind {
        EventKind::State { to, .. } => Some((to.to_string(), time.as_secs_f32())),
        _ => None,
    };
    // Each of six errands can end an evaluation apart.
    Story::new(events.iter().filter_map(state), 0.3)
}

#[test]
fn errands_take_the_same_times_at_any_tick_rate() {
    let usual = states(&play(&mut yard(), 60, |_, _| {}));
    assert_eq!(usual.names(), ["Round", "Chat", "Smoke", "Track", "Run", "Rest"]);
    for rate in [30, 144] {
        states(&play(&mut yard(), rate, |_, _| {})).matches(&usual);
    }
}

#[test]
fn a_save_in_the_middle_of_any_step_of_an_errand_changes_nothing() {
    let restored =
        play(&mut yard(), 20, |world, _| *world = World::restore(&world.save(), &[], &[]).unwrap());
    assert_eq!(restored, play(&mut yard(), 20, |_, _| {}));
}

#[test]
fn errands_carry_on_through_reloads() {
    let tuned = rounds(&ROUNDS.replace("sight: (enabled: false)", "sight: (enabled: false, range: 3.0)"));
    let reloaded = play(&mut yard(), 60, |world, step| {
        if step % 25 == 0 {
            world.reload(&tuned);
        }
    });
    states(&reloaded).matches(&states(&play(&mut yard(), 60, |_, _| {})));
    let asked =
        |(event, _): &&(Event, _)| matches!(event.kind, EventKind::Task { .. } | EventKind::Using { .. });
    assert_eq!(reloaded.iter().filter(asked).count(), 2);
}

#[test]
fn a_capture_replays_errands() {
    let mut world = yard();
    play(&mut world, 20, |_, _| {});
    let capture = Capture::open(&world.capture().unwrap()).unwrap();
    assert_eq!(capture.diverges_at(), None);
    assert_eq!(capture.frame(capture.steps() - 1).unwrap().world.save(), world.save());
}
