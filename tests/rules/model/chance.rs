//! Transitions that are taken by chance, and times that are drawn.

use std::time::Duration;

use lookout_runtime::{GuardCommand, GuardDef, GuardId, Pose, Preset, World};

use crate::fixture::Field;

/// A thousand guards, each with a random stream of its own, who go from `A` to `B` by this transition.
fn crowd(transition: &str) -> (World, Vec<GuardId>) {
    let text = format!(
        r#"Preset(format: 1, variables: {{"fuse": (countdown: true)}}, machine: (
            states: {{
                "A": (behaviour: Hold, on_entry: [Start(countdown: "fuse", seconds: 2.0, up_to: 4.0)]),
                "B": (behaviour: Hold),
            }},
            transitions: {{"go": (from: "A", to: "B", {transition})}},
        ))"#
    );
    let (preset, mut world) = (Preset::from_ron("own", &text).unwrap(), World::new(5));
    let pose = Pose { position: [0.0; 3], forward: [1.0, 0.0, 0.0] };
    let add = |index| world.add_guard(GuardDef::new(format!("guard {index}"), &preset, pose)).unwrap();
    let guards = (0..1000).map(add).collect();
    (world, guards)
}

/// Lets a second pass, and says who is then in `B`.
fn after_a_second(world: &mut World, rate: u32) -> Vec<GuardId> {
    for _ in 0..rate {
        world.step(Duration::from_secs(1) / rate, &mut Field);
    }
    world.guards().filter(|guard| guard.state() == "B").map(|guard| guard.id()).collect()
}

#[track_caller]
fn assert_about(count: usize, expected: usize) {
    // Over three standard deviations of a thousand draws.
    assert!(count.abs_diff(expected) <= 50, "{count} is not about {expected}");
}

#[test]
fn a_chance_is_drawn_once_for_each_time_that_the_condition_becomes_true_at_any_tick_rate() {
    let [slow, fast] = [10, 50].map(|rate| {
        let (mut world, guards) = crowd(r#"when: Flag("now"), chance: 0.3"#);
        [true, true, false, true].map(|on| {
            for guard in &guards {
                world.command(*guard, GuardCommand::Flag("now".into(), on)).unwrap();
            }
            after_a_second(&mut world, rate)
        })
    });
    assert_eq!(slow, fast);
    assert_about(slow[0].len(), 300);
    assert_eq!(slow[1], slow[0]);
    assert_about(slow[3].len(), 300 + 210);
}

#[test]
fn a_time_can_be_a_range() {
    for when in ["InStateBetween(least: 2.0, most: 4.0)", r#"RanOut("fuse")"#] {
        let (mut world, _) = crowd(&format!("when: {when}"));
        let counts = [(); 5].map(|()| after_a_second(&mut world, 20).len());
        assert_eq!((counts[1], counts[4]), (0, 1000), "{when}");
        assert_about(counts[2], 490);
    }
}
