//! A transition's cause is the part of its condition that came true last.

use lookout_runtime::{Cause, Sense};
use proptest::prelude::*;

use crate::fixture::{Scene, seeded};

fn waiting_for(condition: &str) -> Scene {
    let preset = format!(
        r#"Preset(format: 1, meter: (drain_rate: 0.0), machine: (
            states: {{"Before": (behaviour: Hold), "After": (behaviour: Hold)}},
            transitions: {{"go": (from: "Before", to: "After", when: {condition})}},
        ))"#
    );
    Scene::new("own", 8.0).file("own.preset.ron", &preset)
}

fn cause(scene: Scene) -> Cause {
    scene.run().cause_of_entering("gate", "After")
}

const BOTTLE: &str = r#"Noise(kind: "bottle", at: (-3.0, 0.0))"#;
const RAISE: &str = r#"Flag(flag: "alarm", on: true)"#;

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn it_is_the_last_of_all_in_whatever_order_they_are_listed(
        times in Just([1.0_f32, 3.0, 5.0]).prop_shuffle(), order in Just([0, 1, 2]).prop_shuffle(), nested: bool
    ) {
        let [timer, flag, noise] = times;
        let parts = [format!("InState(seconds: {timer:?})"), r#"Flag("alarm")"#.into(), "AtLeast(Suspicious)".into()];
        let [a, b, c] = order.map(|index: usize| &parts[index]);
        let condition = if nested {
            format!("All([Any([HasTarget, {a}]), Not(Any([Not({b}), Not({c})]))])")
        } else {
            format!("All([{a}, {b}, {c}])")
        };
        let found = cause(waiting_for(&condition).at(flag, RAISE).at(noise, BOTTLE));
        let is_right = match found {
            Cause::Timer => timer == 5.0,
            Cause::Flag(_) => flag == 5.0,
            Cause::Sensed { sense: Sense::Hearing, .. } => noise == 5.0,
            _ => false,
        };
        prop_assert!(is_right, "{found:?}");
    }
}

#[test]
fn it_can_be_that_something_stopped() {
    let quiet = waiting_for("All([AtLeast(Suspicious), Not(Heard(within: 2.0))])").at(1.0, BOTTLE);
    assert_eq!(cause(quiet), Cause::Quiet);
    let cleared = waiting_for(r#"All([InState(seconds: 2.0), Not(Flag("alarm"))])"#).at(1.0, RAISE);
    assert_eq!(cause(cleared.at(4.0, &RAISE.replace("true", "false"))), Cause::FlagCleared("alarm".into()));
}

#[test]
fn a_meter_that_an_ally_filled_is_put_down_to_that_ally() {
    let scene = waiting_for("Meter(0.9)").guard_of("camp-sentry", "mate", (-3.0, 0.0), "facing: 180.0");
    assert!(matches!(cause(scene.thief((-12.0, 0.0), "")), Cause::Told { hops: 1, .. }));
}
