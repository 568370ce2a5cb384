//! Whatever a game passes, the world answers with a result and never a panic.

use std::time::Duration;

use lookout_runtime::*;
use proptest::{
    prelude::*,
    sample::select,
    test_runner::{Config, RngSeed, TestRunner},
};

use crate::yard::*;

#[derive(Clone, Debug)]
enum Call {
    AddGuard(usize, Pose),
    AddTarget(TargetPose, [bool; 3]),
    RemoveGuard(GuardId),
    RemoveTarget(TargetId),
    Guard(GuardId, GuardCommand),
    Target(TargetId, TargetCommand),
    Report(Report),
    Layer(f32),
    Walk(GuardId, Pose, PathStatus),
    Lamp(LampId, [f32; 3], f32, bool),
    Ambient(Option<f32>),
    Begin(Duration),
    Finish(Vec<Answer>),
    /// Some ordinary ticks, so that guards get into every state.
    Play(u32),
}

fn number() -> impl Strategy<Value = f32> {
    let odd = vec![
        f32::NAN,
        f32::INFINITY,
        f32::NEG_INFINITY,
        f32::MAX,
        f32::MIN_POSITIVE,
        0.0,
        -0.0,
        -1.0,
        9.9e8,
        -9.9e8,
    ];
    prop_oneof![5 => 0.0_f32..9.0, 1 => select(odd)]
}

fn point() -> impl Strategy<Value = [f32; 3]> {
    (number(), number(), prop_oneof![Just(0.0), number()]).prop_map(Into::into)
}

/// Live, stale and invented ids.
fn id<I: From<u64> + std::fmt::Debug>() -> impl Strategy<Value = I> {
    prop_oneof![6 => (0_u64..10).prop_map(|index| 1 << 32 | index), 3 => Just(1 << 32), 1 => any::<u64>()]
        .prop_map(I::from)
}

fn sense() -> impl Strategy<Value = Sense> {
    select(vec![
        Sense::Sight,
        Sense::Hearing,
        Sense::Hit,
        Sense::Danger,
        Sense::Ally,
        Sense::Other("".into()),
    ])
}

fn pose() -> impl Strategy<Value = Pose> {
    (point(), point()).prop_map(|(position, forward)| Pose { position, forward })
}

fn figure() -> impl Strategy<Value = TargetPose> {
    (point(), prop::option::of(number()), number()).prop_map(|(position, height, speed)| {
        let mut pose = TargetPose::at(position);
        (pose.height, pose.speed) = (height, speed);
        pose
    })
}

fn guard_command(presets: &[Preset]) -> impl Strategy<Value = GuardCommand> + use<> {
    use GuardCommand as C;
    let awareness =
        select(vec![Awareness::Unknown, Awareness::Suspicious, Awareness::Lost, Awareness::Detected]);
    let plain = vec![
        C::Arrived,
        C::Unreachable,
        C::ForgetAll,
        C::Forget(Source::Place),
        C::Team(2),
        C::Indoors(true),
        C::Squad(None),
        C::Squad(Some("warden".into())),
        C::Sensing(false),
        C::Sensing(true),
    ];
    prop_oneof![
        select(plain),
        pose().prop_map(C::Pose),
        pose().prop_map(C::Home),
        prop::collection::vec((pose(), number()), 0..3).prop_map(|stops| {
            let stop = |(pose, wait): (Pose, f32)| {
                let mut stop = PatrolPoint::at(pose.position);
                (stop.wait, stop.forward) = (wait, Some(pose.forward));
                stop
            };
            C::Body(Some(BodyDef::patrolling(stops.into_iter().map(stop).collect())))
        }),
        (point(), number()).prop_map(|(offset, pitch)| C::Eye(Eye::new(Some(offset), pitch))),
        prop::option::of(select(presets.to_vec())).prop_map(C::Preset),
        (id(), awareness).prop_map(|(target, awareness)| C::Force(target, awareness)),
        (id(), any::<bool>()).prop_map(|(target, blocked)| C::Block(target, blocked)),
        (sense(), any::<bool>()).prop_map(|(sense, on)| C::Sense(sense, on)),
        (sense(), number()).prop_map(|(sense, factor)| C::Multiplier(sense, factor)),
        number().prop_map(C::HearingRange),
        number().prop_map(C::Broadcast),
    ]
}

fn report() -> impl Strategy<Value = Report> {
    let maybe = || prop::option::of(id());
    let effect =
        prop_oneof![number().prop_map(Effect::Fill), number().prop_map(Effect::Lift), Just(Effect::Confirm)];
    prop_oneof![
        (point(), maybe(), prop::option::of(number()), number()).prop_map(
            |(place, maker, range, strength)| {
                let mut noise = Noise::new("gunshot", place, maker);
                (noise.range, noise.strength) = (range, strength);
                Report::Noise(noise)
            }
        ),
        (maybe(), point(), point()).prop_map(|(by, from, to)| Report::Shot { by, from, to }),
        (id(), id()).prop_map(|(guard, by)| Report::Hit { guard, by }),
        (id(), maybe(), sense(), point(), effect).prop_map(|(guard, target, sense, place, effect)| {
            Report::Stimulus { guard, target, sense, place, effect }
        }),
    ]
}

fn call(presets: &[Preset]) -> impl Strategy<Value = Call> + use<> {
    let answer = prop_oneof![
        select(vec![Answer::Unknown, Answer::Nowhere, Answer::Clear(true), Answer::Clear(false)]),
        number().prop_map(Answer::Amount),
        point().prop_map(Answer::Place),
    ];
    let target_command = prop_oneof![
        figure().prop_map(TargetCommand::Pose),
        number().prop_map(|interval| {
            let mut footsteps = FootstepsDef::default();
            footsteps.interval = interval;
            TargetCommand::Footsteps(Some(footsteps))
        }),
        prop::option::of(0_u32..3).prop_map(TargetCommand::Team),
        (sense(), number()).prop_map(|(sense, factor)| TargetCommand::Multiplier(sense, factor)),
    ];
    let steps = vec![Duration::ZERO, Duration::from_nanos(1), TICK * 2, TICK * 72_000];
    prop_oneof![
        4 => (0..presets.len(), pose()).prop_map(|(preset, pose)| Call::AddGuard(preset, pose)),
        8 => (figure(), any::<[bool; 3]>()).prop_map(|(pose, traits)| Call::AddTarget(pose, traits)),
        2 => id().prop_map(Call::RemoveGuard),
        2 => id().prop_map(Call::RemoveTarget),
        40 => (id(), guard_command(presets)).prop_map(|(id, command)| Call::Guard(id, command)),
        16 => (id(), target_command).prop_map(|(id, command)| Call::Target(id, command)),
        16 => (id(), pose(), select(vec![PathStatus::Walking, PathStatus::Arrived, PathStatus::Unreachable]))
            .prop_map(|(id, pose, status)| Call::Walk(id, pose, status)),
        4 => (id(), point(), number(), any::<bool>()).prop_map(|(id, at, radius, on)| Call::Lamp(id, at, radius, on)),
        2 => prop::option::of(number()).prop_map(|light| Call::Ambient(light.map(|it| it / 9.0))),
        24 => report().prop_map(Call::Report),
        1 => select(vec![0.0, 1e9, -1.0]).prop_map(Call::Layer),
        16 => prop_oneof![20 => select(steps), 1 => Just(Duration::MAX)].prop_map(Call::Begin),
        16 => prop::collection::vec(answer, 0..40).prop_map(Call::Finish),
        12 => (1_u32..12).prop_map(Call::Play),
    ]
}

fn make(world: &mut World, call: Call, presets: &[Preset]) -> Result<(), Error> {
    match call {
        Call::AddGuard(preset, pose) => _ = world.add_guard(GuardDef::new("", &presets[preset], pose))?,
        Call::AddTarget(pose, traits) => {
            let mut def = TargetDef::new("", pose.position);
            (def.pose, [def.thing, def.registered, def.answers_visibility]) = (pose, traits);
            world.add_target(def)?;
        }
        Call::RemoveGuard(id) => world.remove_guard(id)?,
        Call::RemoveTarget(id) => world.remove_target(id)?,
        Call::Guard(id, command) => world.command(id, command)?,
        Call::Target(id, command) => world.command_target(id, command)?,
        Call::Report(report) => world.report(report)?,
        Call::Layer(factor) => {
            let settings =
                ["sight.range", "meter.interval", "memory.capacity", "search.cell_size", "hearing.lift"];
            world.set_layers(&[layer(
                "odd",
                &settings.map(|key| format!("{key:?}: Multiply({factor:?})")).join(","),
            )]);
        }
        Call::Walk(id, pose, status) => {
            assert!(world.steer(id, TICK, Some(pose.forward))?.forward.iter().all(|it| it.is_finite()));
            world.walked(id, pose.position, status)?;
        }
        Call::Lamp(id, at, radius, on) => {
            let mut lamp = LampDef::new("", at, radius);
            lamp.on = on;
            world.set_lamp(id, lamp.clone()).or_else(|_| world.add_lamp(lamp).map(drop))?;
        }
        Call::Ambient(light) => world.set_ambient_light(light)?,
        Call::Begin(elapsed) => _ = world.begin_step(elapsed),
        Call::Finish(answers) => _ = world.finish_step(&answers),
        Call::Play(ticks) => (0..ticks).for_each(|_| _ = world.step(TICK * 4, &mut OpenField)),
    }
    Ok(())
}

/// What a game would go on to use must still be fit to use.
fn check_views(world: &World) {
    let finite = |point: [f32; 3]| point.iter().all(|number| number.is_finite());
    for guard in world.guards() {
        let intent = guard.intent();
        assert!(intent.speed.is_finite() && intent.face.is_none_or(finite), "{intent:?}");
        assert!(!matches!(intent.movement, Movement::GoTo { place, .. } if !finite(place)), "{intent:?}");
        assert!(intent.fight.is_none_or(|target| world.target(target).is_some()), "{intent:?}");
        for memory in guard.memories() {
            assert!((0.0..=1.0).contains(&memory.meter) && finite(memory.last_known), "{memory:?}");
        }
    }
    for target in world.targets() {
        assert!((0.0..=1.0).contains(&world.indicator(target.id()).opening));
    }
}

#[test]
fn nothing_that_a_game_passes_breaks_the_world_its_save_or_its_tape() {
    let (presets, start) = (stock(), yard(Space::default()));
    let cases = std::env::var("PROPTEST_CASES").map_or(24, |cases| cases.parse().unwrap());
    let config = Config {
        cases,
        rng_seed: RngSeed::Fixed(6),
        failure_persistence: None,
        max_shrink_iters: 200,
        ..Config::default()
    };
    let run = |calls: Vec<Call>| {
        let mut world = start.clone();
        world.start_tape(Duration::MAX);
        for call in calls {
            _ = make(&mut world, call, &presets);
            check_views(&world);
        }
        world.step(TICK, &mut OpenField);
        world.draw(None, |_, _| true);
        World::restore(&world.save(), &[], &[]).unwrap();
        let capture = Capture::open(&world.capture().unwrap()).unwrap();
        prop_assert!(capture.frame(capture.steps() - 1).unwrap().world.save() == world.save());
        Ok(())
    };
    TestRunner::new(config).run(&prop::collection::vec(call(&presets), 50..250), run).unwrap();
}

#[test]
fn a_refused_call_says_why_and_changes_nothing() {
    let (mut world, gate, player) = duel(&stock()[0]);
    let gone = world.add_target(TargetDef::new("gone", [0.0; 3])).unwrap();
    world.remove_target(gone).unwrap();
    wait(&mut world, 5);
    let before = world.save();
    let nowhere = [f32::NAN, 0.0, 0.0];
    assert_eq!(
        world.command(gate, GuardCommand::Pose(Pose { forward: nowhere, ..AHEAD })),
        Err(Error::BadNumber)
    );
    assert_eq!(world.command(gate, GuardCommand::Broadcast(-1.0)), Err(Error::BadNumber));
    assert_eq!(world.command(gate, GuardCommand::Force(gone, Awareness::Lost)), Err(Error::NoSuchTarget));
    assert_eq!(world.command(0.into(), GuardCommand::Arrived), Err(Error::NoSuchGuard));
    assert_eq!(world.report(Report::Noise(Noise::new("run", nowhere, Some(player)))), Err(Error::BadNumber));
    assert_eq!(world.add_target(TargetDef::new("far", [f32::INFINITY; 3])), Err(Error::BadNumber));
    assert!(world.save() == before);
}

#[test]
fn no_intent_names_a_target_that_was_forgotten_and_removed_between_steps() {
    let (mut world, gate, player) = duel(&stock()[0]);
    wait(&mut world, 30);
    assert_eq!(world.guard(gate).unwrap().intent().fight, Some(player));
    world.command(gate, GuardCommand::ForgetAll).unwrap();
    world.remove_target(player).unwrap();
    assert_eq!(world.guard(gate).unwrap().intent().fight, None);
}
