use crate::fixture::{Place, Scene, assert_close, polar, variant};

fn sentry(changes: &str, thief_at: Place) -> Scene {
    Scene::new("sentry", 5.0).changed(changes).thief(thief_at, "")
}

#[test]
fn plain_view_is_suspicious_at_a_fifth_of_the_meter_and_detected_after_1_11_seconds() {
    let run = sentry("", (10.0, 0.0)).run();
    run.awareness("gate").is(&[("Suspicious", 0.2 / 0.9), ("Detected", 1.11)]);
    run.states("gate").is(&[("Investigate", 0.2 / 0.9), ("Combat", 1.11)]);
}

#[test]
fn the_meter_rises_by_0_09_ten_times_a_second() {
    let mut meters = Vec::new();
    sentry("", (10.0, 0.0)).run().replay(|now| meters.extend(now.memory("gate").map(|it| it.meter)));
    meters.dedup();
    let rises: Vec<_> = meters.windows(2).map(|pair| pair[1] - pair[0]).take(10).collect();
    assert_eq!(rises.len(), 10);
    rises.into_iter().for_each(|rise| assert_close(rise, 0.09, 1e-4));
    assert_eq!(meters.last(), Some(&1.0));
}

#[test]
fn a_rate_of_0_3_takes_3_33_seconds_as_for_the_sleepy_sentry() {
    sentry("meter: (fill_rate: 0.3)", (10.0, 0.0)).run().awareness("gate").reaches("Detected", 3.33);
    Scene::new("sleepy-sentry", 5.0).thief((10.0, 0.0), "").run().awareness("gate").reaches("Detected", 3.33);
}

#[test]
fn sight_reaches_15_metres_and_90_degrees_to_each_side() {
    for (distance, angle, seen) in [
        (15.0, 0.0, true),
        (15.1, 0.0, false),
        (14.9, 89.0, true),
        (14.9, -89.0, true),
        (5.0, 91.0, false),
        (5.0, -91.0, false),
    ] {
        assert_eq!(sentry("", polar(distance, angle)).run().noticed(), seen, "{distance} m at {angle}°");
    }
}

#[test]
fn any_half_angle_up_to_180_degrees_works() {
    for (half_angle, angle, seen) in [
        (10.0, 9.0, true),
        (10.0, 11.0, false),
        (135.0, -134.0, true),
        (135.0, 136.0, false),
        (180.0, 180.0, true),
    ] {
        let run = sentry(&format!("sight: (half_angle: {half_angle:?})"), polar(8.0, angle)).run();
        assert_eq!(run.noticed(), seen, "{angle}° of {half_angle}°");
    }
}

#[test]
fn a_detected_or_lost_target_is_seen_out_to_18_metres() {
    let script = "Wait(2.0), Teleport(to: (17.9, 0.0)), Wait(2.0), Teleport(to: (18.1, 0.0)),
        Wait(2.0), Teleport(to: (17.9, 0.0))";
    let run = Scene::new("sentry", 8.0).thief((10.0, 0.0), script).run();
    run.awareness("gate").since(2.0).is(&[("Lost", 4.5), ("Detected", 6.0)]);
}

#[test]
fn a_suspicious_target_is_seen_only_to_the_plain_range() {
    let run = Scene::new("sentry", 3.0).thief((10.0, 0.0), "Wait(0.5), Teleport(to: (16.0, 0.0))").run();
    assert_eq!(run.awareness("gate").names(), ["Suspicious"]);
}

#[test]
fn a_keep_range_under_the_sight_range_is_raised_with_a_warning() {
    let changes = "sight: (range: 20.0)";
    assert_eq!(sentry(changes, (19.5, 0.0)).run().awareness("gate").names(), ["Suspicious", "Detected"]);
    let warnings = variant("sentry", changes).warnings();
    assert!(matches!(&warnings[..], [only] if only.message.contains("raised to 20 m")), "{warnings:?}");
}

#[test]
fn the_stock_curves_are_flat() {
    for place in [(1.0, 0.0), (14.9, 0.0), polar(14.0, 85.0)] {
        sentry("", place).run().awareness("gate").reaches("Detected", 1.11);
    }
}

const BENT_CURVES: &str = r#"graphs: {"sight": {
    "by distance": Curve(of: "distance", curve: Linear([(0.0, 1.0), (1.0, 0.0)])),
    "by angle": Curve(of: "angle", curve: Linear([(0.0, 1.0), (1.0, 0.0)])),
}}"#;

#[test]
fn curves_over_the_shares_of_range_and_half_angle_multiply_the_rate() {
    let run = sentry(BENT_CURVES, polar(7.5, 30.0)).run();
    run.awareness("gate").reaches("Detected", 1.0 / (0.9 * 0.5 * (2.0 / 3.0)));
}

#[test]
fn without_gradual_filling_it_takes_one_second_whatever_the_rate_distance_and_angle() {
    let changes = format!("meter: (gradual: false, fill_rate: 0.1), {BENT_CURVES}");
    sentry(&changes, polar(14.0, 80.0)).run().awareness("gate").reaches("Detected", 1.0);
}

/// It hides the middle of someone standing 10 m away, and leaves the head in view.
const CHEST_HIGH_WALL: &str = "walls: [(points: [(9.0, -2.0), (9.0, 2.0)], height: 1.4)]";

#[test]
fn a_first_sighting_needs_the_middle_unless_the_preset_says_any_part() {
    assert!(!sentry("", (10.0, 0.0)).level(CHEST_HIGH_WALL).run().noticed());
    assert!(sentry("sight: (first_sighting: Any)", (10.0, 0.0)).level(CHEST_HIGH_WALL).run().noticed());
}

#[test]
fn once_seen_the_head_is_enough_unless_the_preset_says_the_middle() {
    let scene = Scene::new("sentry", 4.0).level(CHEST_HIGH_WALL);
    let scene = scene.thief((10.0, 5.0), "Wait(2.0), Teleport(to: (10.0, 0.0))");
    assert!(!scene.run().awareness("gate").has("Lost"));
    scene.changed("sight: (later_sightings: Middle)").run().awareness("gate").reaches("Lost", 2.5);
}

#[test]
fn a_wall_blocks_sight_and_other_characters_do_not() {
    assert!(!sentry("", (10.0, 0.0)).wall_at(5.0).run().noticed());
    let crowded =
        sentry("", (10.0, 0.0)).guard("mate", (3.0, 0.0), "").target("ox", (6.0, 0.0), "large: true");
    crowded.run().awareness("gate").reaches("Detected", 1.11);
}
