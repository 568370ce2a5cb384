//! One budget covers every kind of query.

use glam::Vec3;
use lookout_runtime::*;

use crate::yard::{OpenField, TICK, stock};

const HUNTER: &str = include_str!("../../../../presets/guards/hunter.preset.ron");

/// A hundred guards in squads of ten, whom a player has just shot at and hit before he vanished.
fn alarm(preset: &Preset, limit: Option<u32>) -> World {
    let mut world = World::new(1);
    let player = world.add_target(TargetDef::new("player", [5.0, 0.0, 0.0])).unwrap();
    world.set_query_limit(limit);
    for index in 0..100_u8 {
        let position = [-f32::from(index % 10), f32::from(index / 10) - 4.5, 0.0];
        let mut def =
            GuardDef::new(format!("guard {index}"), preset, Pose { position, forward: [1.0, 0.0, 0.0] });
        def.squad = Some(format!("squad {}", index / 10).into());
        let guard = world.add_guard(def).unwrap();
        world.report(Report::Hit { guard, by: player }).unwrap();
    }
    world.report(Report::Noise(Noise::new("gunshot", [5.0, 0.0, 0.0], Some(player)))).unwrap();
    world.command_target(player, TargetCommand::Pose(TargetPose::at([900.0, 0.0, 0.0]))).unwrap();
    world
}

/// Returns the most queries in any step, and how many guards heard the shot. Guards get where they go at once.
fn play(world: &mut World, ticks: u32) -> (usize, usize) {
    let (mut most, mut heard) = (0, 0);
    for _ in 0..ticks {
        let answers: Vec<_> = world.begin_step(TICK).iter().map(|query| query.ask(&mut OpenField)).collect();
        most = most.max(answers.len());
        heard += world
            .finish_step(&answers)
            .iter()
            .filter(|it| matches!(it.kind, EventKind::Heard { .. }))
            .count();
        let walking = world.guards().filter(|guard| matches!(guard.intent().movement, Movement::GoTo { .. }));
        for id in Vec::from_iter(walking.map(|guard| guard.id())) {
            world.command(id, GuardCommand::Arrived).unwrap();
        }
    }
    (most, heard)
}

fn is_searching(world: &World) -> bool {
    let searched = |search: SearchView| search.cells().any(|cell| cell.searched);
    let cleared = |hunt: HuntView| hunt.cells().any(|cell| cell.since_cleared.is_some());
    world.searches().filter(|it| searched(*it)).count() + world.hunts().filter(|it| cleared(*it)).count()
        == 10
        || world.guards().all(|guard| guard.spots().any(|spot| Vec3::from(spot).length() < 11.0))
}

#[test]
fn an_alarm_among_100_guards_of_any_kind_stays_within_the_limit_and_nothing_is_lost() {
    for preset in stock().into_iter().skip(1).chain([Preset::from_ron("hunter", HUNTER).unwrap()]) {
        let (mut world, name) = (alarm(&preset, Some(90)), preset.name());
        let (mut heard, mut ticks) = (0, 0);
        while !is_searching(&world) {
            let step = play(&mut world, 1);
            (heard, ticks) = (heard + step.1, ticks + 1);
            assert!(step.0 <= 90 && ticks < 300, "{name}: {} queries in step {ticks}", step.0);
        }
        let unlimited = play(&mut alarm(&preset, None), ticks.min(110));
        assert!(unlimited.0 > 200 && heard == unlimited.1 && heard > 0, "{name}: {heard}, {unlimited:?}");
    }
}
