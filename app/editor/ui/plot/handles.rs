//! A curve's drag handles, and what moving them does. No edit makes a curve invalid.

use lookout_runtime::def::Curve;

use super::axis::{rounded, span_of, spread};

/// A curve's points, a shape's two ends, or a bell's ends and then its peak.
pub fn of(curve: &Curve) -> Vec<[f32; 2]> {
    match *curve {
        Curve::Bell { from, to, middle, .. } => {
            vec![from, [to[0], from[1]], [from[0] + (to[0] - from[0]) * middle, to[1]]]
        }
        Curve::Power { from, to, .. } | Curve::Logistic { from, to, .. } | Curve::Logit { from, to, .. } => {
            vec![from, to]
        }
        _ => curve.points().unwrap_or_default().to_vec(),
    }
}

pub fn name(curve: &Curve, index: usize) -> String {
    match (curve.points(), index) {
        (Some(_), _) => format!("Point {}", index + 1),
        (None, 0) => "Start".to_owned(),
        (None, 1) => "End".to_owned(),
        (None, _) => "Peak".to_owned(),
    }
}

fn points_mut(curve: &mut Curve) -> Option<&mut Vec<[f32; 2]>> {
    match curve {
        Curve::Linear(points) | Curve::Step(points) | Curve::Smooth(points) => Some(points),
        _ => None,
    }
}

/// A handle stops at its neighbours, so the points stay in order.
pub fn moved(curve: &Curve, index: usize, [x, y]: [f32; 2]) -> Curve {
    let mut curve = curve.clone();
    match (&mut curve, index) {
        (Curve::Linear(points) | Curve::Step(points) | Curve::Smooth(points), _) => {
            let before = index.checked_sub(1).and_then(|before| points.get(before));
            let x = before.map_or(x, |before| x.max(before[0]));
            let x = points.get(index + 1).map_or(x, |after| x.min(after[0]));
            points.get_mut(index).into_iter().for_each(|point| *point = [x, y]);
        }
        (Curve::Bell { from, to, .. }, 1) => (to[0], from[1]) = (x.max(from[0]), y),
        (Curve::Bell { from, to, middle, .. }, 2) => {
            if to[0] != from[0] {
                *middle = rounded(((x - from[0]) / (to[0] - from[0])).clamp(0.0, 1.0), 4);
            }
            to[1] = y;
        }
        (
            Curve::Power { from, to, .. }
            | Curve::Logistic { from, to, .. }
            | Curve::Logit { from, to, .. }
            | Curve::Bell { from, to, .. },
            _,
        ) => match index {
            0 => *from = [x.min(to[0]), y],
            _ => *to = [x.max(from[0]), y],
        },
        _ => {}
    }
    curve
}

/// The curve with one more point, and that point's index. A shape cannot take more points.
pub fn added(curve: &Curve, point: [f32; 2]) -> Option<(Curve, usize)> {
    let mut curve = curve.clone();
    let points = points_mut(&mut curve)?;
    let index = points.partition_point(|other| other[0] <= point[0]);
    points.insert(index, point);
    Some((curve, index))
}

/// Removes a point. A shape's handles and a curve's only point cannot be removed.
pub fn removed(curve: &Curve, index: usize) -> Option<Curve> {
    let mut curve = curve.clone();
    points_mut(&mut curve).filter(|points| points.len() > index.max(1))?.remove(index);
    Some(curve)
}

/// From the leftmost handle to the rightmost.
pub fn reach(curve: &Curve) -> [f32; 2] {
    span_of(of(curve).into_iter().map(|[x, _]| x))
}

/// A line along the curve over `span`, with its corners and steps kept sharp.
pub fn trace(curve: &Curve, span: [f32; 2], samples: usize) -> Vec<[f32; 2]> {
    let corners = of(curve).into_iter().flat_map(|[x, _]| [x.next_down(), x]);
    let mut along: Vec<_> =
        spread(span, samples).chain(corners.filter(|x| (span[0]..=span[1]).contains(x))).collect();
    along.sort_by(f32::total_cmp);
    let mut line: Vec<_> = along.into_iter().map(|x| [x, curve.at(x)]).collect();
    // Points that all but coincide make a stroke's joins spike.
    let close = |a: f32, b: f32, whole: f32| (a - b).abs() <= whole * 1e-4;
    line.dedup_by(|a, b| close(a[0], b[0], span[1] - span[0]) && close(a[1], b[1], 1.0));
    line
}
