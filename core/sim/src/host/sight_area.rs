//! The floor on which a guard would see someone, for drawing.
//!
//! Walls cut the view exactly. What the preset makes of distance, angle and light is found by asking the
//! runtime at places along rays, so this knows nothing of the rule.

use glam::{Vec2, Vec3};
use lookout_runtime::{Cone, Host, SightProbe, Stance};

use super::{Guard, Simulation};
use crate::geometry::{Segment, bearing, heading, wrapped};

/// The degrees between rays and the metres between places on them, where lamps make sight patchy.
const FINE: (f32, f32) = (5.0, 0.75);
/// Elsewhere: the degrees between rays, and how many places each has.
const COARSE: (f32, f32) = (25.0, 6.0);
const MOST_PLACES: f32 = 48.0;
/// An edge is found to within this many metres along a ray.
const PRECISION: f32 = 0.025;
/// Between two rays whose edges differ by more than these metres goes another, down to these degrees.
const SIMILAR: f32 = 0.4;
const CLOSEST_RAYS: f32 = 2.0;
/// A point of the rim that is within these metres of the line between its neighbours is no corner.
const STRAIGHT: f32 = 0.002;

/// Where a guard would see a stranger who walks upright, in the light as it is.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct SightArea {
    /// The rim of all its cones as cut by walls, whatever the light, from its right to its left.
    pub rim: Vec<Vec2>,
    /// The parts of that in which it sees. A lit patch beyond a dark one is a strip of its own.
    pub strips: Vec<Strip>,
}

/// A part of a view, from right to left.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Strip {
    /// The near and the far end of each ray's stretch in it.
    pub rungs: Vec<[Vec2; 2]>,
    /// Whether its first rung and its last are edges of the area, rather than joints with another strip.
    pub sides: [bool; 2],
}

/// From so many metres from the eye to so many.
type Stretch = [f32; 2];

/// What is seen in one direction, with walls left aside.
struct Ray {
    angle: f32,
    /// How far it was tried.
    length: f32,
    /// One that goes on to `length` has no end.
    seen: Vec<Stretch>,
}

struct Survey<'a> {
    moment: &'a Simulation,
    guard: &'a Guard,
    probe: SightProbe<'a>,
    cones: &'a [Cone],
    /// Whether the light varies, and matters.
    patchy: bool,
    /// Each point of the rim as degrees from the facing and metres from the eye. It is empty unless `patchy`.
    polar: Vec<(f32, f32)>,
}

/// Has the level's light and none of its walls, which the rim stands for.
struct Unobstructed<'a>(&'a Simulation);

impl Host for Unobstructed<'_> {
    fn line_is_clear(&mut self, _: [f32; 3], _: [f32; 3]) -> bool {
        true
    }

    fn light(&mut self, at: [f32; 3]) -> f32 {
        self.0.light_at(Vec3::from(at).truncate())
    }
}

impl Simulation {
    /// It is empty for a guard that is down or cannot see.
    pub fn sight_area(&self, guard: &Guard) -> SightArea {
        let Some(mind) = self.world().guard(guard.id()) else { return SightArea::default() };
        let cones: Vec<_> = mind.cones(false).filter(|cone| cone.range > 0.0).collect();
        let widest = cones.iter().map(|cone| cone.half_angle).reduce(f32::max);
        let Some((preset, half_angle)) = mind.preset().zip(widest) else { return SightArea::default() };
        let eye = guard.feet() + Vec3::Z * (preset.def().body.eye_height - self.stage().ground());
        let (level, facing) = (self.stage().level(), guard.facing());
        let rim = level.view_outline(self.fixtures(), eye, facing, half_angle, |angle| reach(&cones, angle));
        let rim = thinned(&rim);

        let (def, furthest) = (&self.stage().def().level, furthest(eye.truncate(), &rim));
        let mut lit = def.lamps.iter().zip(&self.fixtures().lamps).filter(|(_, on)| **on);
        let patchy = preset.reads_light()
            && def.ambient_light < 1.0
            && lit.any(|(lamp, _)| guard.position().distance(lamp.at.into()) < lamp.radius + furthest);
        let as_polar = || polar(&rim, guard, half_angle);
        let polar = if patchy { as_polar() } else { Vec::new() };
        let probe = mind.sight_probe();
        let mut survey = Survey { moment: self, guard, probe, cones: &cones, patchy, polar };
        let rays = survey.rays(half_angle);
        let strips = if rays.iter().all(|ray| ray.seen == [[0.0, f32::INFINITY]]) {
            vec![Strip { rungs: rim.iter().map(|far| [eye.truncate(), *far]).collect(), sides: [true; 2] }]
        } else {
            let polar = if patchy { survey.polar } else { as_polar() };
            strips(eye.truncate(), &rim, &polar, &rays)
        };
        SightArea { rim, strips }
    }
}

fn furthest(eye: Vec2, rim: &[Vec2]) -> f32 {
    rim.iter().map(|far| far.distance_squared(eye)).fold(0.0, f32::max).sqrt()
}

/// Every corner behind a wall puts a point on that wall, so in a real level most of a rim can go.
fn thinned(rim: &[Vec2]) -> Vec<Vec2> {
    let mut kept = Vec::from_iter(rim.first().copied());
    for pair in rim.windows(2).skip(1) {
        let chord = Segment::new(kept[kept.len() - 1], pair[1]);
        if chord.length() > SIMILAR || chord.distance(pair[0]) > STRAIGHT {
            kept.push(pair[0]);
        }
    }
    kept.extend(rim.last().filter(|_| rim.len() > 1));
    kept
}

fn reach(cones: &[Cone], angle: f32) -> f32 {
    cones.iter().map(|cone| cone.reach(angle)).fold(0.0, f32::max)
}

fn polar(rim: &[Vec2], guard: &Guard, half_angle: f32) -> Vec<(f32, f32)> {
    let mut last = -half_angle;
    let point = |(index, far): (usize, &Vec2)| {
        let offset = *far - guard.position();
        let angle = wrapped(bearing(offset) - guard.facing());
        // Straight behind is both ends of an all-round view, and a ray of no length has no direction.
        if index + 1 == rim.len() {
            last = half_angle;
        } else if index > 0 && offset.length() > PRECISION && angle - last < 359.0 {
            last = angle.max(last);
        }
        (last, offset.length())
    };
    rim.iter().enumerate().map(point).collect()
}

impl Survey<'_> {
    /// From right to left, closer together wherever neighbours differ.
    fn rays(&mut self, half_angle: f32) -> Vec<Ray> {
        let apart = if self.patchy { FINE.0 } else { COARSE.0 };
        // An even number, so that one points straight ahead.
        let steps = 2.0 * (half_angle / apart).ceil().max(1.0);
        let angle = |step: u32| half_angle * (2.0 * step as f32 / steps - 1.0);
        let mut waiting: Vec<_> = (0..=steps as u32).rev().map(|step| self.ray(angle(step))).collect();
        let mut done = Vec::<Ray>::new();
        while let Some(next) = waiting.pop() {
            match done.last().filter(|last| next.angle - last.angle > CLOSEST_RAYS && !last.is_like(&next)) {
                Some(last) => {
                    let between = self.ray(last.angle.midpoint(next.angle));
                    waiting.extend([next, between]);
                }
                None => done.push(next),
            }
        }
        done
    }

    fn ray(&mut self, angle: f32) -> Ray {
        let mut length = reach(self.cones, angle);
        if self.patchy {
            // Light beyond the walls is of no interest.
            let [from, to] =
                [angle - FINE.0, angle + FINE.0].map(|end| self.polar.partition_point(|it| it.0 < end));
            length = length.min(self.polar[from..to].iter().map(|it| it.1).fold(0.0, f32::max));
        }
        let places = if self.patchy { (length / FINE.1).ceil().clamp(1.0, MOST_PLACES) } else { COARSE.1 };
        let direction = heading(self.guard.facing() + angle);
        // Underfoot there is no direction, and a graph may well give 0 at the very end of the range.
        let (first, last) = (PRECISION, (length - PRECISION).max(PRECISION));
        let (mut seen, mut before, mut was_seen) = (Vec::<Stretch>::new(), 0.0, false);
        for place in 0..=places as u32 {
            let metres = first + (last - first) * place as f32 / places;
            let is_seen = self.sees(direction * metres);
            if is_seen != was_seen {
                let edge = if place == 0 { 0.0 } else { self.edge(direction, [before, metres], was_seen) };
                match seen.last_mut().filter(|_| was_seen) {
                    Some([_, end]) => *end = edge,
                    None => seen.push([edge, f32::INFINITY]),
                }
            }
            (before, was_seen) = (metres, is_seen);
        }
        Ray { angle, length, seen }
    }

    /// Where sight changes between two places on a ray.
    fn edge(&mut self, direction: Vec2, [mut near, mut far]: Stretch, near_is_seen: bool) -> f32 {
        while far - near > 2.0 * PRECISION {
            let middle = near.midpoint(far);
            if self.sees(direction * middle) == near_is_seen { near = middle } else { far = middle }
        }
        near.midpoint(far)
    }

    fn sees(&mut self, offset: Vec2) -> bool {
        let (stage, at) = (self.moment.stage(), self.guard.position() + offset);
        let bodies = &stage.def().bodies;
        let pose = super::pose(
            stage.level().on_floor(at) + Vec3::Z * stage.ground(),
            Stance::Stand,
            bodies.walk_speed,
            bodies,
        );
        self.probe.sees(pose, &mut Unobstructed(self.moment))
    }
}

impl Ray {
    fn is_like(&self, other: &Self) -> bool {
        let close = |(one, other): (&f32, &f32)| one == other || (one - other).abs() <= SIMILAR;
        self.seen.len() == other.seen.len()
            && self.seen.as_flattened().iter().zip(other.seen.as_flattened()).all(close)
    }

    /// What is seen at an angle between this ray's and the next one's.
    fn toward(&self, next: &Self, angle: f32) -> Vec<Stretch> {
        let share = ((angle - self.angle) / (next.angle - self.angle).max(f32::EPSILON)).clamp(0.0, 1.0);
        let pairs = self.seen.iter().zip(&next.seen);
        if self.seen.len() != next.seen.len() || !pairs.clone().all(|(one, other)| overlap(*one, *other)) {
            return if share < 0.5 { self.seen.clone() } else { next.seen.clone() };
        }
        let between = |one: f32, other: f32| {
            if one == other {
                return one;
            }
            // A stretch with no end is known to go on as far as its ray was tried.
            let (one, other) = (one.min(self.length.max(other)), other.min(next.length.max(one)));
            one + (other - one) * share
        };
        pairs.map(|(one, other)| [between(one[0], other[0]), between(one[1], other[1])]).collect()
    }
}

fn overlap(one: Stretch, other: Stretch) -> bool {
    one[0] <= other[1] && other[0] <= one[1]
}

/// Cuts what the rays found to the rim, and joins each stretch to the one beside it.
fn strips(eye: Vec2, rim: &[Vec2], polar: &[(f32, f32)], rays: &[Ray]) -> Vec<Strip> {
    let (mut done, mut open) = (Vec::new(), Vec::<(Stretch, Strip)>::new());
    let mut last_direction = None;
    for (far, &(angle, length)) in rim.iter().zip(polar) {
        let after = rays.partition_point(|ray| ray.angle < angle).clamp(1, rays.len() - 1);
        let mut seen = rays[after - 1].toward(&rays[after], angle);
        seen.retain(|[from, _]| *from <= length);
        seen.iter_mut().for_each(|[_, to]| *to = to.min(length));

        let direction = (*far - eye).normalize_or_zero();
        let rung = |direction: Vec2, stretch: Stretch| stretch.map(|metres| eye + direction * metres);
        let earlier: Vec<_> = open.iter().map(|(stretch, _)| *stretch).collect();
        let touching = |all: &[Stretch], one: Stretch| all.iter().filter(|it| overlap(**it, one)).count();
        let mut next = Vec::new();
        for &stretch in &seen {
            let neighbours = touching(&earlier, stretch);
            let goes_on = |(old, _): &(Stretch, Strip)| {
                neighbours == 1 && overlap(*old, stretch) && touching(&seen, *old) == 1
            };
            let mut strip = match open.iter().position(goes_on) {
                Some(index) => open.swap_remove(index).1,
                // Where strips part or join, the new one starts on the last ray, so that no gap is left.
                None => {
                    let start = last_direction.filter(|_| neighbours > 0).map(|it| rung(it, stretch));
                    Strip { rungs: Vec::from_iter(start), sides: [neighbours == 0, true] }
                }
            };
            strip.rungs.push(rung(direction, stretch));
            next.push((stretch, strip));
        }
        for (stretch, mut strip) in std::mem::replace(&mut open, next) {
            strip.sides[1] = touching(&seen, stretch) == 0;
            done.push(strip);
        }
        last_direction = Some(direction);
    }
    done.extend(open.into_iter().map(|(_, strip)| strip));
    done.retain(|strip| strip.rungs.len() > 1);
    done
}
