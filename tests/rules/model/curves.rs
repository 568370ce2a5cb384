use lookout_runtime::def::Curve;
use lookout_schema::{parse, read};
use proptest::prelude::*;

use crate::fixture::{assert_close, seeded};

fn curve(text: &str) -> Curve {
    read(&parse(text, 0).unwrap()).unwrap()
}

#[track_caller]
fn assert_passes_through(text: &str, points: &[(f32, f32)]) {
    points.iter().for_each(|&(x, y)| assert_close(curve(text).at(x), y, 1e-3));
}

#[test]
fn a_curve_through_points_meets_them_and_stays_level_beyond_its_ends() {
    for kind in ["Linear", "Step", "Smooth"] {
        let text = format!("{kind}([(1.0, 4.0), (3.0, 8.0), (4.0, 2.0)])");
        assert_passes_through(&text, &[(-9.0, 4.0), (1.0, 4.0), (3.0, 8.0), (4.0, 2.0), (99.0, 2.0)]);
    }
}

#[test]
fn between_points_a_line_is_straight_and_a_step_holds() {
    assert_passes_through("Linear([(1.0, 4.0), (3.0, 8.0)])", &[(1.5, 5.0), (2.0, 6.0)]);
    assert_passes_through("Step([(1.0, 4.0), (3.0, 8.0)])", &[(2.99, 4.0)]);
    assert_passes_through("Linear([(0.0, 0.0), (1.0, 1.0), (1.0, 5.0)])", &[(0.5, 0.5), (1.0, 5.0)]);
}

#[test]
fn a_power_curve_raises_the_share_of_the_way_to_its_exponent() {
    let text = "Power(from: (10.0, 1.0), to: (20.0, 9.0), exponent: 3.0)";
    assert_passes_through(text, &[(0.0, 1.0), (15.0, 2.0), (20.0, 9.0), (30.0, 9.0)]);
}

#[test]
fn a_logistic_is_steep_in_the_middle_and_a_logit_at_the_ends() {
    for text in ["Logistic", "Logit"] {
        assert_passes_through(text, &[(0.0, 0.0), (0.5, 0.5), (1.0, 1.0)]);
    }
    assert!(curve("Logistic").at(0.2) < 0.1 && curve("Logit").at(0.2) > 0.3);
}

#[test]
fn a_bell_peaks_at_its_middle_and_is_one_deviation_down_at_its_width() {
    let text = "Bell(middle: 0.3, width: 0.1)";
    assert_passes_through(text, &[(0.3, 1.0), (0.2, 0.6065), (0.4, 0.6065), (1.0, 0.0)]);
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_smooth_curve_never_overshoots_or_turns_back_between_two_points(
        steps in prop::collection::vec((0.01_f32..10.0, -50.0_f32..50.0), 2..8),
    ) {
        let points: Vec<_> = steps.iter().scan(0.0, |x, &(gap, y)| { *x += gap; Some([*x, y]) }).collect();
        let smooth = Curve::Smooth(points.clone());
        for pair in points.windows(2) {
            let ([x0, y0], [x1, y1]) = (pair[0], pair[1]);
            let values = (0..=20).map(|step| smooth.at(x0 + (x1 - x0) * step as f32 / 20.0));
            let values = [y0].into_iter().chain(values).chain([y1]);
            let rising: Vec<_> = values.map(|y| y * (y1 - y0).signum()).collect();
            prop_assert!(rising.is_sorted_by(|a, b| *a <= b + 1e-3), "{rising:?}");
        }
    }
}
