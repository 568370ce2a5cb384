//! The defaults are the sentry's numbers, and must not leak into the other guards.

use proptest::prelude::*;

use crate::fixture::{KINDS, Scene, preset, seeded};

#[test]
fn no_other_guard_has_the_sentrys_hearing_cap_hold_or_grace_time() {
    for kind in KINDS.into_iter().skip(1).chain(["heavy-trooper"]) {
        let def = preset(kind).def().clone();
        assert_eq!((def.hearing.range, def.proximity.range), (None, 0.0), "{kind}");
        assert!(def.memory.grace >= 30.0, "{kind}");
    }
}

#[test]
fn each_keeps_a_detected_target_in_sight_only_out_to_its_own_range() {
    for (kind, range) in KINDS.into_iter().zip([18.0, 14.0, 50.0, 40.0, 24.0]) {
        assert_eq!(preset(kind).def().sight.keep_range, range, "{kind}");
    }
}

proptest! {
    #![proptest_config(seeded(8))]

    #[test]
    fn a_stalker_loses_a_target_beyond_14_metres(distance in 11.0_f32..18.0) {
        let script = format!("Wait(2.0), Teleport(to: ({distance:?}, 0.0))");
        let run = Scene::new("stalker", 4.0).thief((5.0, 0.0), &script).run();
        prop_assert_eq!(run.awareness("gate").has("Lost"), distance > 14.0);
    }
}
