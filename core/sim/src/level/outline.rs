//! The shapes of what an eye sees and a lamp lights, for drawing.

use glam::{Vec2, Vec3};

use super::{Face, Fixtures, Level};
use crate::geometry::{Segment, heading, wrapped};

/// The degrees between rays along a smooth rim.
const RIM_STEP: f32 = 2.0;
/// The metres between rays along the side of a cone that narrows.
const TAPER_STEP: f32 = 0.1;
const MOST_TAPER_STEPS: f32 = 100.0;
/// The degrees by which a ray passes each side of a corner.
const GRAZE: f32 = 0.01;

/// A slice of a disc.
#[derive(Clone, Copy)]
struct Fan {
    centre: Vec2,
    ahead: Vec2,
    half_angle: f32,
    range: f32,
}

impl Level {
    /// The rim of what is seen at the height of `eye`, from the right edge of the view to the left.
    /// Each two neighbouring points make a triangle with the eye.
    ///
    /// `reach` gives the range at an angle from `facing`, and is greatest straight ahead.
    pub fn view_outline(
        &self,
        fixtures: &Fixtures,
        eye: Vec3,
        facing: f32,
        half_angle: f32,
        reach: impl Fn(f32) -> f32,
    ) -> Vec<Vec2> {
        let fan = Fan { centre: eye.truncate(), ahead: heading(facing), half_angle, range: reach(0.0) };
        // Low walls do not cut the view, but their shadows need rays at their corners too.
        let mut faces = self.faces_in(fan, |face| face.stands(fixtures));
        let mut corners: Vec<_> = faces.iter().flat_map(|(_, ends)| *ends).collect();
        for smoke in self.clouds(fixtures) {
            let distance = fan.centre.distance(smoke.at.into());
            if (smoke.radius..fan.range + smoke.radius).contains(&distance) {
                let (middle, spread) =
                    (fan.angle_of(smoke.at.into()), libm::asinf(smoke.radius / distance).to_degrees());
                corners.extend([middle - spread, middle + spread].map(wrapped));
            }
        }
        faces.retain(|(face, _)| eye.z < face.top);
        let in_smoke = |ray| self.smoke_met(fixtures, ray).fold(1.0, f32::min);
        let angles = fan.angles(&corners);
        let angles = if reach(half_angle) < fan.range { refined(&angles, &reach) } else { angles };
        fan.rim(&angles, reach, &faces, in_smoke)
    }

    /// The patches of a view in which low walls hide a point at `height` from `eye`. `rim` is that view's outline.
    pub fn cover_shadows(&self, fixtures: &Fixtures, eye: Vec3, rim: &[Vec2], height: f32) -> Vec<[Vec2; 4]> {
        let centre = eye.truncate();
        // The stretch of one ray that lies behind the first low wall which it crosses.
        let hidden = |end: Vec2| {
            let ray = Segment::new(centre, end);
            let low = self
                .structure
                .crossed(ray)
                .filter(|(face, _)| face.stands(fixtures) && height < face.top && face.top <= eye.z);
            let shadows =
                low.map(|(face, share)| (share, share * (eye.z - height) / (eye.z - face.top).max(1e-3)));
            let mut shadows: Vec<_> = shadows.collect();
            shadows.sort_by(|a, b| a.0.total_cmp(&b.0));
            let (start, first) = *shadows.first()?;
            let end =
                shadows.iter().fold(first, |end, (from, to)| if *from <= end { end.max(*to) } else { end });
            Some([ray.at(start), ray.at(end.min(1.0))])
        };
        let stretches: Vec<_> = rim.iter().map(|end| hidden(*end)).collect();
        let patch = |pair: &[Option<[Vec2; 2]>]| Some([pair[0]?[0], pair[0]?[1], pair[1]?[1], pair[1]?[0]]);
        stretches.windows(2).filter_map(patch).collect()
    }

    /// The rim of the pool of light from the lamp at this index, as a fan about the lamp.
    pub fn lamp_outline(&self, fixtures: &Fixtures, lamp: usize) -> Vec<Vec2> {
        let Some(lamp) = self.def.lamps.get(lamp) else { return Vec::new() };
        let fan = Fan { centre: lamp.at.into(), ahead: Vec2::X, half_angle: 180.0, range: lamp.radius };
        let faces = self.faces_in(fan, |face| face.shades(fixtures));
        let corners: Vec<_> = faces.iter().flat_map(|(_, ends)| *ends).collect();
        fan.rim(&fan.angles(&corners), |_| fan.range, &faces, |_| 1.0)
    }

    /// Each face in the fan's disc, once, with the angles at which it ends or leaves the disc.
    fn faces_in(&self, fan: Fan, wanted: impl Fn(&Face) -> bool) -> Vec<(&Face, [f32; 2])> {
        let near = self.structure.face_grid.near(Segment::point(fan.centre), fan.range);
        let inside = |face: &Face| face.line.within(fan.centre, fan.range);
        let is_behind = |point: Vec2| fan.half_angle <= 90.0 && fan.ahead.dot(point - fan.centre) < -0.01;
        let mut faces = Vec::new();
        near.for_each(|face| {
            if wanted(face) && !(is_behind(face.line.from) && is_behind(face.line.to)) {
                faces.extend(inside(face).map(|shares| (face, shares)));
            }
        });
        let key = |(face, _): &(&Face, _)| {
            let Segment { from, to } = face.line;
            [from.x, from.y, to.x, to.y, face.top].map(f32::to_bits)
        };
        faces.sort_unstable_by_key(key);
        faces.dedup_by_key(|face| key(face));
        faces.iter_mut().for_each(|(face, ends)| *ends = ends.map(|share| fan.angle_of(face.line.at(share))));
        faces
    }
}

/// More rays wherever the reach changes, or the rim would cut the corner of a cone that narrows.
fn refined(angles: &[f32], reach: &impl Fn(f32) -> f32) -> Vec<f32> {
    let between = angles.iter().zip(angles.iter().skip(1)).flat_map(|(&from, &to)| {
        let change = (reach(to.abs()) - reach(from.abs())).abs();
        let steps = (change / TAPER_STEP).ceil().clamp(1.0, MOST_TAPER_STEPS);
        (0..steps as u32).map(move |step| from + (to - from) * step as f32 / steps)
    });
    between.chain(angles.last().copied()).collect()
}

impl Fan {
    /// Degrees to the left of straight ahead, from −180 to 180.
    fn angle_of(self, point: Vec2) -> f32 {
        let offset = point - self.centre;
        libm::atan2f(self.ahead.perp_dot(offset), self.ahead.dot(offset)).to_degrees()
    }

    /// The angles at which to cast rays, in order.
    fn angles(self, corners: &[f32]) -> Vec<f32> {
        let steps = (2.0 * self.half_angle / RIM_STEP).ceil().max(1.0);
        let even = (0..=steps as u32).map(|step| self.half_angle * (2.0 * step as f32 / steps - 1.0));
        let grazing = corners.iter().flat_map(|corner| [corner - GRAZE, corner + GRAZE]);
        let mut angles: Vec<_> = even.chain(grazing.filter(|it| it.abs() < self.half_angle)).collect();
        angles.sort_unstable_by(f32::total_cmp);
        angles.dedup();
        angles
    }

    /// Where the ray at each angle ends. Each face is tried only against the rays between its ends.
    fn rim(
        self,
        angles: &[f32],
        reach: impl Fn(f32) -> f32,
        faces: &[(&Face, [f32; 2])],
        free_share: impl Fn(Segment) -> f32,
    ) -> Vec<Vec2> {
        let ray = |angle: &f32| {
            let (sin, cos) = libm::sincosf(angle.to_radians());
            let end = self.centre + self.ahead.rotate(Vec2::new(cos, sin)) * reach(angle.abs());
            let ray = Segment::new(self.centre, end);
            (ray, free_share(ray))
        };
        let mut rays: Vec<_> = angles.iter().map(ray).collect();
        for (face, [one, other]) in faces {
            let (low, high) = (one.min(*other) - GRAZE / 2.0, one.max(*other) + GRAZE / 2.0);
            // One that passes behind the centre, or nearly through it, may be met on either side.
            let between = match high - low < 179.0 && low > -180.0 && high < 180.0 {
                true => angles.partition_point(|it| *it < low)..angles.partition_point(|it| *it <= high),
                false => 0..angles.len(),
            };
            for (ray, share) in &mut rays[between] {
                *share = ray.crossing(face.line).map_or(*share, |met| met.min(*share));
            }
        }
        rays.into_iter().map(|(ray, share)| ray.at(share)).collect()
    }
}
