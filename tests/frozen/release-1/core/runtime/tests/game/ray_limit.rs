use std::time::Duration;

use lookout_runtime::*;

use crate::yard::{AHEAD, OpenField, TICK, sentry};

/// Twenty sentries who all face the player, and each need one ray a look.
fn firing_line(limit: Option<u32>) -> (World, TargetId) {
    let (mut world, preset) = (World::new(1), sentry("later_sightings: Any", "later_sightings: Middle"));
    for index in 0..20 {
        world.add_guard(GuardDef::new(format!("guard {index}"), &preset, AHEAD)).unwrap();
    }
    world.set_ray_limit(limit);
    let player = world.add_target(TargetDef::new("player", [10.0, 0.0, 0.0])).unwrap();
    (world, player)
}

/// Returns how many rays the step asked for.
fn step(world: &mut World) -> usize {
    let answers: Vec<_> = world.begin_step(TICK).iter().map(|query| query.ask(&mut OpenField)).collect();
    world.finish_step(&answers);
    answers.len()
}

#[test]
fn under_a_ray_limit_guards_take_turns_and_none_starves() {
    // Even a limit of 0 lets one guard look.
    for (limit, rays) in [(0, 1), (1, 1), (4, 4)] {
        let (mut world, player) = firing_line(Some(limit));
        let round = TICK * 20 / rays + Duration::from_millis(200);
        for _ in 0..60 {
            assert!(step(&mut world) <= rays as usize);
            assert!(world.guards().all(|guard| world.now() - guard.last_look() <= round));
        }
        assert!(world.guards().all(|guard| guard.awareness(player) == Awareness::Detected));
    }
}

#[test]
fn a_guard_that_had_to_wait_fills_its_meter_for_the_whole_wait() {
    let (mut world, player) = firing_line(Some(2));
    for _ in 0..20 {
        step(&mut world);
    }
    for guard in world.guards() {
        let meter = guard.memory(Source::Target(player)).unwrap().meter;
        assert!((meter - 0.9 * guard.last_look().as_secs_f32()).abs() < 1e-3);
    }
}

#[test]
fn a_ray_limit_and_whose_turn_it_is_survive_a_save_and_a_capture() {
    let (mut world, _) = firing_line(None);
    world.start_tape(Duration::MAX);
    world.set_ray_limit(Some(3));
    for _ in 0..5 {
        step(&mut world);
    }
    let looks = |world: &World| Vec::from_iter(world.guards().map(|guard| guard.last_look()));
    let mut replayed = Vec::new();
    Capture::open(&world.capture().unwrap()).unwrap().replay(|_, frame| replayed = looks(&frame.world));
    assert_eq!(replayed, looks(&world));

    let mut restored = World::restore(&world.save(), &[], &[]).unwrap();
    assert_eq!((step(&mut restored), step(&mut world)), (3, 3));
    assert_eq!(looks(&restored), looks(&world));
}
