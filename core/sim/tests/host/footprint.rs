//! What the runtime costs a game in memory.

use std::time::Duration;

use lookout_runtime::{
    BodyDef, FootstepsDef, GuardCommand, GuardDef, Host, LampDef, PathStatus, PatrolPoint, Pose, Preset,
    TargetCommand, TargetDef, TargetId, TargetPose, World,
};

use crate::heap::{allocations, weighed};

const TICK: Duration = Duration::from_millis(20);

struct OpenField;

impl Host for OpenField {
    fn line_is_clear(&mut self, _: [f32; 3], _: [f32; 3]) -> bool {
        true
    }
}

/// So many guards of a stock kind, who all face four targets.
fn stand_off(kind: &str, guards: u16) -> (World, Vec<TargetId>) {
    let file = format!("{}/../../presets/guards/{kind}.preset.ron", env!("CARGO_MANIFEST_DIR"));
    let preset = Preset::from_bytes(&file, &std::fs::read(&file).expect("a stock file")).expect("a preset");
    let mut world = World::new(1);
    for index in 0..guards {
        let position = [0.0, f32::from(index) / f32::from(guards), 0.0];
        let def =
            GuardDef::new(format!("guard {index}"), &preset, Pose { position, forward: [1.0, 0.0, 0.0] });
        world.add_guard(def).expect("a legal pose");
    }
    let add = |y| world.add_target(TargetDef::new("thief", [6.0, y, 0.0])).expect("a legal pose");
    let targets = [-1.0, 0.0, 1.0, 2.0].map(add).to_vec();
    (world, targets)
}

/// Moves the targets along the x axis, and lets the seconds pass.
fn wait_at(x: f32, seconds: u32, world: &mut World, targets: &[TargetId]) {
    for (&id, y) in targets.iter().zip([-1.0, 0.0, 1.0, 2.0]) {
        world.command_target(id, TargetCommand::Pose(TargetPose::at([x, y, 0.0]))).expect("a legal pose");
    }
    for _ in 0..seconds * 50 {
        world.step(TICK, &mut OpenField);
    }
}

fn records(world: &World) -> usize {
    world.guards().map(|guard| guard.memories().count()).sum()
}

#[test]
fn a_steady_step_allocates_nothing_whether_guards_are_calm_or_fighting() {
    for kind in ["sentry", "stalker", "trooper", "warden", "night-watch"] {
        let (mut world, targets) = stand_off(kind, 5);
        for (x, remembered) in [(500.0, 0), (6.0, 5 * 4)] {
            wait_at(x, 10, &mut world, &targets);
            assert_eq!(allocations(|| wait_at(x, 5, &mut world, &targets)), 0, "{kind}, targets at {x} m");
            assert_eq!(records(&world), remembered, "{kind}");
        }
    }
}

#[test]
fn a_steady_step_allocates_nothing_with_bodies_footsteps_and_lamps() -> Result<(), lookout_runtime::Error> {
    let (mut world, targets) = stand_off("night-watch", 5);
    let guards: Vec<_> = world.guards().map(|guard| guard.id()).collect();
    for &id in &guards {
        let patrol = [[0.0; 3], [1.0, 0.0, 0.0]].map(PatrolPoint::at).to_vec();
        world.command(id, GuardCommand::Body(Some(BodyDef::patrolling(patrol))))?;
    }
    world.set_ambient_light(Some(0.1))?;
    world.add_lamp(LampDef::new("lamp", [6.0, 0.0, 0.0], 60.0))?;
    let mut far_off = TargetPose::at([500.0, 0.0, 0.0]);
    far_off.speed = 2.0;
    world.command_target(targets[0], TargetCommand::Pose(far_off))?;
    world.command_target(targets[0], TargetCommand::Footsteps(Some(FootstepsDef::default())))?;
    let mut footsteps = 0;
    let mut ten_seconds = || {
        for _ in 0..500 {
            for &id in &guards {
                world.steer(id, TICK, Some([1.0, 0.0, 0.0])).expect("a body");
                world.walked(id, [0.0; 3], PathStatus::Walking).expect("a body");
            }
            world.step(TICK, &mut OpenField);
            footsteps += world.footsteps().len();
            world.take_notices();
        }
    };
    ten_seconds();
    assert_eq!(allocations(ten_seconds), 0);
    assert_eq!((footsteps, records(&world)), (51, 5 * 3));
    Ok(())
}

#[test]
fn sentries_spot_lose_and_forget_targets_a_second_time_without_allocating() {
    let (mut world, targets) = stand_off("sentry", 5);
    let mut encounter = || {
        for (x, remembered) in [(6.0, 5 * 4), (500.0, 0)] {
            wait_at(x, 8, &mut world, &targets);
            assert_eq!(records(&world), remembered);
        }
    };
    assert!(allocations(&mut encounter) > 0);
    assert_eq!(allocations(&mut encounter), 0);
}

#[test]
fn a_guard_with_four_records_takes_under_4_kb_with_its_share_of_the_steps_lists() {
    // The first preset that a program reads also builds the settings' descriptions, whichever test that falls to.
    stand_off("sentry", 0);
    let (world, bytes) = weighed(|| {
        let (mut world, targets) = stand_off("sentry", 1000);
        wait_at(6.0, 2, &mut world, &targets);
        world
    });
    assert_eq!(records(&world), 4 * 1000);
    println!("{} bytes a guard", bytes / 1000);
    assert!(bytes / 1000 < 4000);
}
