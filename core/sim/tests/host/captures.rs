//! A game's capture, shown as a recording.

use std::time::Duration;

use glam::Vec2;
use lookout_runtime::{
    Awareness, BodyPoint, Capture, GuardDef, Host, Noise, Pose, Report, Space, TargetDef, Up, World,
};
use lookout_sim::{Cursor, EventKind, GuardEvent, Recording, SenseTracer};

use crate::{runs::*, support::assert_near};

/// In centimetres with y up: whatever is under 130 cm is hidden.
struct Crate;

impl Host for Crate {
    fn line_is_clear(&mut self, _: [f32; 3], to: [f32; 3]) -> bool {
        to[1] > 130.0
    }
}

/// Two guards of one name, uneven frames, and a capture that starts after ten seconds.
fn playtest() -> Recording {
    let preset = lookout_runtime::Preset::from_ron("own", "Preset(format: 1, sight: (first_sighting: Any))");
    let preset = preset.expect("a valid preset");
    let mut world = World::in_space(1, Space::new(Up::Y, 100.0).expect("a valid space"));
    let guard =
        |x| GuardDef::new("gate", &preset, Pose { position: [x, 0.0, 0.0], forward: [0.0, 0.0, -1.0] });
    world.add_guard(guard(0.0)).expect("a valid guard");
    world.step(Duration::from_secs(10), &mut Crate);
    world.start_tape(Duration::from_secs(60));
    world.step(Duration::ZERO, &mut Crate);
    let player = world.add_target(TargetDef::new("player", [0.0, 0.0, -1000.0])).expect("a valid target");
    for frame in 0..150 {
        if frame == 100 {
            world.add_guard(guard(5000.0)).expect("a valid guard");
            let noise = Noise::new("bottle", [0.0, 0.0, -600.0], Some(player));
            world.report(Report::Noise(noise)).expect("a valid noise");
        }
        world.step(Duration::from_millis([10, 30][frame % 2]), &mut Crate);
    }
    let capture = Capture::open(&world.capture().expect("a capture")).expect("a valid capture");
    Recording::of_capture(capture).expect("some steps")
}

#[test]
fn a_capture_plays_in_metres_and_in_seconds_from_its_start() {
    let run = playtest();
    assert_eq!((run.ticks(), run.latest().seconds(), run.stage().tick_at(0.045)), (150, 3.0, 2));
    assert_eq!(place(run.latest(), "player"), Vec2::new(0.0, 10.0));
    assert_near(run.latest().guards()[0].facing(), 90.0, 1e-3);
    let spotted = picked(&run, |kind| match kind {
        EventKind::Guard(GuardEvent::Awareness { to: Awareness::Detected, place: [x, y, _], .. }) => {
            Some(Vec2::new(*x, *y))
        }
        _ => None,
    });
    assert_eq!(spotted[0].1, Vec2::new(0.0, 10.0));
    assert_near(spotted[0].0 as f32, 1.11, 0.13);
}

#[test]
fn a_guard_that_joins_late_has_a_lane_and_a_name_of_its_own() {
    let run = playtest();
    let lanes: Vec<_> = run.lanes().iter().map(|it| (it.guard.as_str(), it.states[0].ticks.start)).collect();
    assert_eq!(lanes, [("gate", 0), ("gate #2", 101)]);
}

#[test]
fn a_capture_is_explained_with_the_games_own_answers() {
    let (run, mut tracer) = (playtest(), SenseTracer::default());
    let look = tracer.sighting(&run, Cursor::default().seek(&run, 77), "gate", "player").expect("a look");
    let rays: Vec<_> = look.gates.rays.iter().map(|ray| (ray.point, ray.clear)).collect();
    assert_eq!(
        rays,
        [(BodyPoint::Middle, Some(false)), (BodyPoint::Top, Some(true)), (BodyPoint::Bottom, Some(false))]
    );
    assert_near(look.gates.rays[1].to[2], 1.8, 1e-4);

    let noise = run.events().iter().find(|it| matches!(it.kind, EventKind::Noise { .. })).expect("a noise");
    let gates = tracer.hearing(&run, noise, "gate").expect("its gates").gates;
    assert_eq!((gates.distance, gates.reach, gates.noticed), (6.0, 8.0, true));
}

#[test]
fn an_event_in_a_capture_has_the_time_that_it_had_in_the_game() {
    let preset = lookout_runtime::Preset::from_ron("own", "Preset(format: 1, sight: (first_sighting: Any))");
    let mut world = World::in_space(1, Space::new(Up::Y, 100.0).expect("a valid space"));
    let pose = Pose { position: [0.0; 3], forward: [1.0, 0.0, 0.0] };
    world.add_guard(GuardDef::new("gate", &preset.expect("a valid preset"), pose)).expect("a valid guard");
    world.add_target(TargetDef::new("player", [900.0, 0.0, 0.0])).expect("a valid target");
    world.start_tape(Duration::MAX);
    let mut times = Vec::new();
    for _ in 0..8 {
        let events = world.step(Duration::from_millis(250), &mut Crate).len();
        times.extend(vec![world.now().as_secs_f64(); events]);
    }
    let capture = Capture::open(&world.capture().expect("a capture")).expect("a valid capture");
    let run = Recording::of_capture(capture).expect("some steps");
    assert!(times.len() > 3);
    assert_eq!(Vec::from_iter(run.events().iter().map(|event| run.stage().seconds(event.tick))), times);
    assert_eq!((run.latest().seconds(), run.stage().tick_at(0.5)), (2.0, 1));
}
