//! The shapes of what an eye sees and a lamp lights, for drawing.

use glam::{Vec2, Vec3};

use super::{Face, Fixtures, Level};
use crate::geometry::{Segment, bearing, heading, wrapped};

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
    facing: f32,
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
        let fan = Fan { centre: eye.truncate(), facing, half_angle, range: reach(0.0) };
        let blocks = |face: &Face| eye.z < face.top && face.stands(fixtures);
        // Low walls do not cut the view, but their shadows need rays at their corners too.
        let mut corners = self.corners_in(fan, &|face: &Face| face.stands(fixtures));
        for smoke in self.clouds(fixtures) {
            let offset = Vec2::from(smoke.at) - fan.centre;
            if (smoke.radius..fan.range + smoke.radius).contains(&offset.length()) {
                let spread = libm::asinf(smoke.radius / offset.length()).to_degrees();
                corners.extend([bearing(offset) - spread, bearing(offset) + spread]);
            }
        }
        let rim = refined(&fan.angles(&corners), &reach).into_iter().map(|angle| {
            let ray = Segment::new(fan.centre, fan.centre + heading(facing + angle) * reach(angle.abs()));
            ray.at(self.smoke_met(fixtures, ray).fold(self.free_share(ray, &blocks), f32::min))
        });
        rim.collect()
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
        let fan = Fan { centre: lamp.at.into(), facing: 0.0, half_angle: 180.0, range: lamp.radius };
        let blocks = |face: &Face| face.shades(fixtures);
        let rim = fan.angles(&self.corners_in(fan, &blocks)).into_iter().map(|angle| {
            let ray = Segment::new(fan.centre, fan.centre + heading(angle) * fan.range);
            ray.at(self.free_share(ray, &blocks))
        });
        rim.collect()
    }

    fn free_share(&self, ray: Segment, blocks: &impl Fn(&Face) -> bool) -> f32 {
        self.structure.crossed(ray).filter(|(face, _)| blocks(face)).fold(1.0, |least, it| least.min(it.1))
    }

    /// The bearings at which a face ends or leaves the disc.
    fn corners_in(&self, fan: Fan, blocks: &impl Fn(&Face) -> bool) -> Vec<f32> {
        let near = self.structure.face_grid.near(Segment::point(fan.centre), fan.range);
        let ends = near.filter(|face| blocks(face)).filter_map(|face| {
            Some(face.line.within(fan.centre, fan.range)?.map(|share| face.line.at(share)))
        });
        ends.flatten().map(|end| bearing(end - fan.centre)).collect()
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
    /// The angles from `facing` at which to cast rays, in order.
    fn angles(self, corners: &[f32]) -> Vec<f32> {
        let steps = (2.0 * self.half_angle / RIM_STEP).ceil().max(1.0);
        let even = (0..=steps as u32).map(|step| self.half_angle * (2.0 * step as f32 / steps - 1.0));
        let grazing = corners.iter().flat_map(|corner| [corner - GRAZE, corner + GRAZE]);
        let grazing = grazing.map(|it| wrapped(it - self.facing)).filter(|it| it.abs() < self.half_angle);
        let mut angles: Vec<_> = even.chain(grazing).collect();
        angles.sort_by(f32::total_cmp);
        angles.dedup();
        angles
    }
}
