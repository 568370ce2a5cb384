use glam::Vec2;
use lookout_runtime::Awareness::{self, Detected, Lost, Suspicious, Unknown};

use crate::runs::*;

/// How sure a guard is at 3 s of a target in plain view 10 m away, after one action at `time`.
fn awareness_after(time: f32, action: &str) -> Awareness {
    let mut run = start(&format!(
        r#"duration: 3,
        level: (smoke: [(name: "grenade", at: (5, 0), on: false)]),
        guards: [(name: "gate", preset: "watcher", at: (0, 0), pinned: true)],
        targets: [(name: "player", at: (10, 0))],
        timeline: [(time: {time}, action: {action})]"#
    ));
    let end = at(&mut run, 3.0);
    end.world().guard(end.guards()[0].id()).expect("a guard").awareness(end.targets()[0].id())
}

#[test]
fn timed_actions_reach_the_runtime() {
    for (time, action, expected) in [
        (0.0, r#"Flag(flag: "unused")"#, Detected),
        (2.0, r#"Smoke(smoke: "grenade")"#, Lost),
        (2.0, r#"Layer(layer: "blind", guard: "gate")"#, Lost),
        (2.0, "Sense(sense: Sight, on: false)", Lost),
        (2.0, r#"SetTeam(who: "player", team: 1)"#, Lost),
        (2.0, r#"Block(target: "player")"#, Lost),
        (2.0, "Sensing(on: false)", Unknown),
        (2.0, "RemovePreset()", Unknown),
        (2.0, r#"RemoveTarget("player")"#, Unknown),
        (2.5, "Forget()", Suspicious),
        (2.5, r#"Forget(target: "player")"#, Suspicious),
        (2.5, r#"Force(target: "player", awareness: Unknown)"#, Suspicious),
        (0.0, "Multiplier(sense: Sight, factor: 0.2)", Suspicious),
        (0.0, r#"TargetMultiplier(target: "player", factor: 0)"#, Unknown),
    ] {
        assert_eq!(awareness_after(time, action), expected, "{action}");
    }
}

#[test]
fn a_swapped_preset_keeps_its_layers_until_they_are_taken_away() {
    let mut run = start(
        r#"duration: 3, layers: ["blind"], guards: [(name: "gate", preset: "watcher", at: (0, 0))], timeline: [
            (time: 2, action: Layer(layer: "blind", on: false)),
            (time: 1, action: SwapPreset(preset: "dogged")),
        ]"#,
    );
    for (time, name, sees) in [(0.5, "watcher", false), (1.5, "dogged", false), (2.5, "dogged", true)] {
        let preset = at(&mut run, time).world().guards().next().unwrap().preset().unwrap();
        assert_eq!((preset.name().as_str(), preset.def().sight.enabled), (name, sees));
    }
}

#[test]
fn smoke_and_lamps_change_on_the_tick_of_their_time() {
    let mut run = start(
        r#"duration: 3, tick_rate: 10,
        level: (ambient_light: 0, lamps: [(name: "hall", at: (0, 0))], smoke: [(at: (0, 0), from: 0.3, until: 2.2)]),
        timeline: [(time: 1.1, action: Lamp(lamp: "hall", on: false))]"#,
    );
    for (time, smoke, light) in [
        (0.2, false, 1.0),
        (0.3, true, 1.0),
        (1.0, true, 1.0),
        (1.1, true, 0.0),
        (2.1, true, 0.0),
        (2.2, false, 0.0),
    ] {
        let now = at(&mut run, time);
        assert_eq!((now.fixtures().smoke[0], now.light_at(Vec2::ZERO)), (smoke, light), "at {time} s");
    }
}
