//! A patrol that is disturbed.

use proptest::prelude::*;

use crate::fixture::{KINDS, Scene, preset, seeded};

proptest! {
    #![proptest_config(seeded(3))]

    #[test]
    fn it_goes_on_from_where_it_was_left_and_does_not_walk_its_last_leg_again(left in 30.0_f32..50.0, aside in 3.0_f32..6.0) {
        for kind in KINDS {
            let machine = preset(kind).def().machine.clone();
            let time = left / machine.states[machine.start().unwrap()].speed;
            let scene = Scene::empty(kind, time + 60.0).with("tick_rate: 30").walking();
            let scene = scene.guard("gate", (0.0, 0.0), "patrol: [(70.0, 0.0), (70.0, 300.0)]");
            let run = scene.at(time, &format!(r#"Noise(kind: "gunshot", at: ({left:?}, {aside:?}))"#)).run();
            prop_assert!(!run.states("gate").names().is_empty(), "{kind}");
            // A search round the noise may take it a few metres back.
            prop_assert!(run.closest("gate", (0.0, 0.0), time) > left - 9.0, "{kind}");
            prop_assert!(run.closest("gate", (70.0, 0.0), time) < 0.1, "{kind}");
        }
    }
}
