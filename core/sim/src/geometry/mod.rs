//! Plane geometry that gives the same bits everywhere.

mod grid;

use glam::Vec2;
pub(crate) use grid::Grid;

/// A place on the ground: x and y in metres.
pub type Point = [f32; 2];

/// How near anyone's middle comes to a wall, in metres.
pub const BODY_RADIUS: f32 = 0.3;

/// The unit vector of a direction in degrees: 0° is +x and 90° is +y.
pub fn heading(degrees: f32) -> Vec2 {
    let (sin, cos) = libm::sincos(f64::from(degrees).to_radians());
    Vec2::new(cos as f32, sin as f32)
}

/// The direction of a vector in degrees, from −180 to 180.
pub fn bearing(vector: Vec2) -> f32 {
    libm::atan2(vector.y.into(), vector.x.into()).to_degrees() as f32
}

/// The same direction, from −180 to 180.
pub(crate) fn wrapped(degrees: f32) -> f32 {
    libm::remainderf(degrees, 360.0)
}

/// An upright rectangle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rect {
    /// The corner with the least x and y.
    pub min: Vec2,
    /// The corner with the greatest x and y.
    pub max: Vec2,
}

impl Rect {
    /// The smallest one that holds the points, or the origin if there are none.
    pub fn around(points: impl IntoIterator<Item = Vec2>) -> Self {
        let mut points = points.into_iter();
        let first = points.next().unwrap_or_default();
        let start = Self { min: first, max: first };
        points.fold(start, |rect, point| Self { min: rect.min.min(point), max: rect.max.max(point) })
    }

    /// Wider by `margin` on every side.
    #[must_use]
    pub fn grown(self, margin: f32) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// Whether the point is inside or on the edge.
    pub fn contains(self, point: Vec2) -> bool {
        point.cmpge(self.min).all() && point.cmple(self.max).all()
    }

    /// Whether it overlaps the box round a line.
    pub(crate) fn may_meet(self, line: Segment) -> bool {
        line.from.min(line.to).cmple(self.max).all() && line.from.max(line.to).cmpge(self.min).all()
    }

    pub(crate) fn nearest(self, point: Vec2) -> Vec2 {
        point.max(self.min).min(self.max)
    }

    /// Anticlockwise.
    pub(crate) fn corners(self) -> [Vec2; 4] {
        [self.min, Vec2::new(self.max.x, self.min.y), self.max, Vec2::new(self.min.x, self.max.y)]
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Segment {
    pub from: Vec2,
    pub to: Vec2,
}

impl Segment {
    pub fn new(from: impl Into<Vec2>, to: impl Into<Vec2>) -> Self {
        Self { from: from.into(), to: to.into() }
    }

    pub fn point(at: Vec2) -> Self {
        Self::new(at, at)
    }

    pub fn span(self) -> Vec2 {
        self.to - self.from
    }

    pub fn length(self) -> f32 {
        self.span().length()
    }

    pub fn at(self, share: f32) -> Vec2 {
        self.from + self.span() * share
    }

    /// The corners of a rectangle of this width along it, anticlockwise from the right of `from`.
    pub fn strip(self, width: f32) -> [Vec2; 4] {
        let left = self.span().perp().normalize_or_zero() * width / 2.0;
        [self.from - left, self.to - left, self.to + left, self.from + left]
    }

    /// Positive on the left. Double precision makes the sign dependable.
    pub fn side(self, point: Vec2) -> f64 {
        let from = self.from.as_dvec2();
        (self.to.as_dvec2() - from).perp_dot(point.as_dvec2() - from)
    }

    /// Whether a line from the point toward +x meets it. An odd number of a polygon's sides do for a point inside.
    pub fn crosses_ray_from(self, point: Vec2) -> bool {
        let (starts_above, ends_above) = (self.from.y > point.y, self.to.y > point.y);
        starts_above != ends_above && (self.side(point) > 0.0) == ends_above
    }

    /// How far along this line it passes through `wall`, from 0 to 1.
    ///
    /// Touching an end of the wall counts, so nothing slips through a joint. Starting or ending on
    /// the wall does not, so a camera can hang on one.
    #[inline]
    pub fn crossing(self, wall: Self) -> Option<f32> {
        if self.side(wall.from) * self.side(wall.to) > 0.0 {
            return None;
        }
        let (before, after) = (wall.side(self.from), wall.side(self.to));
        (before * after < 0.0).then(|| (before / (before - after)) as f32)
    }

    /// How far along it comes nearest to `point`, from 0 to 1.
    pub fn share_nearest(self, point: Vec2) -> f32 {
        let span = self.span();
        ((point - self.from).dot(span) / span.length_squared().max(f32::MIN_POSITIVE)).clamp(0.0, 1.0)
    }

    pub fn nearest(self, point: Vec2) -> Vec2 {
        self.at(self.share_nearest(point))
    }

    pub fn distance(self, point: Vec2) -> f32 {
        self.nearest(point).distance(point)
    }

    /// The least distance between the two.
    pub fn gap(self, other: Self) -> f32 {
        if self.crossing(other).is_some() {
            return 0.0;
        }
        let ends = self.distance(other.from).min(self.distance(other.to));
        ends.min(other.distance(self.from)).min(other.distance(self.to))
    }

    /// The shares at which it enters and leaves a circle, if any of it is inside.
    pub fn within(self, centre: Vec2, radius: f32) -> Option<[f32; 2]> {
        let (span, offset) = (self.span().as_dvec2(), (centre - self.from).as_dvec2());
        let (square, radius) = (span.length_squared(), f64::from(radius));
        if square == 0.0 {
            return (offset.length() < radius).then_some([0.0, 1.0]);
        }
        let middle = offset.dot(span) / square;
        let half = ((radius * radius - (offset - span * middle).length_squared()) / square).sqrt();
        let (enters, leaves) = (middle - half, middle + half);
        (half > 0.0 && enters < 1.0 && leaves > 0.0).then(|| [enters.max(0.0) as f32, leaves.min(1.0) as f32])
    }
}

/// The lines between neighbouring points, and from the last to the first if `closed`.
pub(crate) fn sides<P: Copy + Into<Vec2>>(points: &[P], closed: bool) -> impl Iterator<Item = Segment> {
    let next = points.iter().skip(1).chain(points.first().filter(|_| closed));
    points.iter().zip(next).map(|(&from, &to)| Segment::new(from, to))
}

/// The index of the side of an outline that comes nearest to `point`, and where it does.
pub fn nearest_side(outline: &[Point], closed: bool, point: Vec2) -> Option<(usize, Vec2)> {
    let nearest = sides(outline, closed).map(|side| side.nearest(point)).enumerate();
    nearest.min_by(|a, b| a.1.distance(point).total_cmp(&b.1.distance(point)))
}

/// Whether `point` is inside the polygon, by the even-odd rule.
pub fn encloses(polygon: &[Point], point: Vec2) -> bool {
    sides(polygon, true).filter(|side| side.crosses_ray_from(point)).count() % 2 == 1
}
