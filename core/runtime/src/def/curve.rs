use lookout_schema::described;

described! {
    /// A response curve. Beyond its ends it stays level.
    pub enum Curve {
        /// Straight lines between points.
        Linear(points: Vec<[f32; 2]>),
        /// Each point's value holds until the next point.
        Step(points: Vec<[f32; 2]>),
        /// A smooth line through points that never overshoots them.
        Smooth(points: Vec<[f32; 2]>),
        /// Starts slowly and ends steeply, or the other way round. An exponent of 1 is a straight line.
        Power {
            /// Where it starts.
            from: [f32; 2] = [0.0, 0.0],
            /// Where it ends.
            to: [f32; 2] = [1.0, 1.0],
            /// Above 1 it starts slowly; below 1 it starts steeply.
            exponent: f32 = 2.0 => number(0.05, 20.0).usual(0.2, 5.0),
        },
        /// An S: level at both ends and steep between.
        Logistic {
            /// Where it starts.
            from: [f32; 2] = [0.0, 0.0],
            /// Where it ends.
            to: [f32; 2] = [1.0, 1.0],
            /// How sharp the bend is.
            steepness: f32 = 10.0 => number(0.5, 60.0),
            /// Where it is steepest, as a share of the way.
            middle: f32 = 0.5 => share(),
        },
        /// Steep at both ends and level between.
        Logit {
            /// Where it starts.
            from: [f32; 2] = [0.0, 0.0],
            /// Where it ends.
            to: [f32; 2] = [1.0, 1.0],
            /// How sharp the ends are.
            steepness: f32 = 8.0 => number(0.5, 20.0),
        },
        /// A hump.
        Bell {
            /// The left end, and the value far from the peak.
            from: [f32; 2] = [0.0, 0.0],
            /// The right end, and the value at the peak.
            to: [f32; 2] = [1.0, 1.0],
            /// Where it peaks, as a share of the way.
            middle: f32 = 0.5 => share(),
            /// How wide the hump is, as a share of the way.
            width: f32 = 0.15 => number(0.01, 1.0),
        },
    }
}

impl Curve {
    /// The points, if the curve is drawn through some.
    pub fn points(&self) -> Option<&[[f32; 2]]> {
        match self {
            Self::Linear(points) | Self::Step(points) | Self::Smooth(points) => Some(points),
            _ => None,
        }
    }

    /// The curve's value at `x`.
    pub fn at(&self, x: f32) -> f32 {
        let shaped = |from: [f32; 2], to: [f32; 2], shape: &dyn Fn(f32) -> f32| {
            lerp(from[1], to[1], shape(share_of(x, [from[0], to[0]])))
        };
        match *self {
            Self::Linear(ref points) => {
                through(points, x, |index, t| lerp(points[index][1], points[index + 1][1], t))
            }
            Self::Step(ref points) => through(points, x, |index, _| points[index][1]),
            Self::Smooth(ref points) => through(points, x, |index, t| monotone_cubic(points, index, t)),
            Self::Power { from, to, exponent } => shaped(from, to, &|t| libm::powf(t, exponent)),
            Self::Logistic { from, to, steepness, middle } => shaped(from, to, &|t| {
                let s = |t: f32| sigmoid(steepness * (t - middle));
                share_of(s(t), [s(0.0), s(1.0)])
            }),
            Self::Logit { from, to, steepness } => shaped(from, to, &|t| {
                let p = lerp(sigmoid(-steepness / 2.0), sigmoid(steepness / 2.0), t);
                (0.5 + libm::logf(p / (1.0 - p)) / steepness).clamp(0.0, 1.0)
            }),
            Self::Bell { from, to, middle, width } => shaped(from, to, &|t| {
                let off = (t - middle) / width;
                libm::expf(-0.5 * off * off)
            }),
        }
    }
}

pub(crate) fn lerp(from: f32, to: f32, t: f32) -> f32 {
    from * (1.0 - t) + to * t
}

/// How far along `span` the value lies, from 0 to 1.
pub(crate) fn share_of(value: f32, [start, end]: [f32; 2]) -> f32 {
    if start == end { f32::from(value >= end) } else { ((value - start) / (end - start)).clamp(0.0, 1.0) }
}

fn sigmoid(x: f32) -> f32 {
    1.0 / (1.0 + libm::expf(-x))
}

/// Finds the segment that holds `x`, and asks `between` for the value at a share along it.
fn through(points: &[[f32; 2]], x: f32, between: impl Fn(usize, f32) -> f32) -> f32 {
    match points.partition_point(|point| point[0] <= x) {
        0 => points.first().map_or(0.0, |first| first[1]),
        next if next == points.len() => points[next - 1][1],
        next => between(next - 1, share_of(x, [points[next - 1][0], points[next][0]])),
    }
}

/// A Hermite segment whose tangents are harmonic means of the slopes, which cannot overshoot.
fn monotone_cubic(points: &[[f32; 2]], index: usize, t: f32) -> f32 {
    let slope = |start: Option<usize>| match start.and_then(|start| points.get(start..start + 2)) {
        Some([[x0, y0], [x1, y1]]) if x1 > x0 => (y1 - y0) / (x1 - x0),
        _ => 0.0,
    };
    let tangent = |at: usize| {
        let (before, after) = (slope(at.checked_sub(1)), slope(Some(at)));
        if before * after > 0.0 { 2.0 * before * after / (before + after) } else { 0.0 }
    };
    let ([x0, y0], [x1, y1]) = (points[index], points[index + 1]);
    let bend = (x1 - x0) * t * (1.0 - t) * ((1.0 - t) * tangent(index) - t * tangent(index + 1));
    lerp(y0, y1, t * t * (3.0 - 2.0 * t)) + bend
}
