//! Among many targets, a guard finds just those that it would by trying each.

use std::time::Duration;

use lookout_runtime::{GuardDef, Pose, Preset, Source, TargetDef, World};
use proptest::{prelude::*, test_runner::RngSeed};

use crate::yard::OpenField;

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 60,
        rng_seed: RngSeed::Fixed(8),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_guard_senses_every_target_in_its_cone_or_close_by_and_no_other(
        (range, half_angle, close) in (1f64..70.0, 1f64..180.0, 0f64..6.0),
        guards in prop::collection::vec((-40f32..40.0, -40f32..40.0, -180f64..180.0), 8),
        targets in prop::collection::vec((-45f32..45.0, -45f32..45.0), 1..64),
    ) {
        let text = format!(
            "Preset(format: 1, sight: (range: {range}, half_angle: {half_angle}), close: (range: {close}),
                meter: (interval: 0.0), memory: (capacity: 64))"
        );
        let (mut world, preset) = (World::new(1), Preset::from_ron("own.preset.ron", &text).unwrap());
        let ids = targets.iter().map(|&(x, y)| world.add_target(TargetDef::new("thief", [x, y, 0.0])).unwrap());
        let ids: Vec<_> = ids.collect();
        for &(x, y, facing) in &guards {
            let (sin, cos) = libm::sincos(facing.to_radians());
            let pose = Pose { position: [x, y, 0.0], forward: [cos as f32, sin as f32, 0.0] };
            world.add_guard(GuardDef::new("gate", &preset, pose)).unwrap();
        }
        world.step(Duration::from_millis(50), &mut OpenField);

        for (guard, (x, y, facing)) in world.guards().zip(&guards) {
            for (id, target) in ids.iter().zip(&targets) {
                let (east, north) = (f64::from(target.0 - x), f64::from(target.1 - y));
                let (distance, bearing) = (libm::hypot(east, north), libm::atan2(north, east).to_degrees());
                let angle = libm::remainder(bearing - facing, 360.0).abs();
                let margin = (range - distance).min(half_angle - angle).max(close - distance);
                let sensed = guard.memory(Source::Target(*id)).is_some();
                prop_assert!(margin.abs() < 0.002 || sensed == (margin > 0.0), "{distance} m, {angle}°");
            }
        }
    }
}
