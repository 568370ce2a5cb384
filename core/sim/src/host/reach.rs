//! Notes the steps of a script that lay hands on something out of reach.
//!
//! The step is still carried out. No player could do it, so it is reported as a problem of the scenario.

use glam::{Vec2, Vec3};

use super::{Simulation, targets::body_name};
use crate::{def::ScriptStep, geometry::Segment};

/// How far a target reaches from its middle, in metres: an arm and a lunge.
pub(crate) const REACH: f32 = 2.0;
/// A player this near a hiding place can get into it.
const AT_HIDING_PLACE: f32 = 1.0;
/// The height of the hands. Anything lower can be reached over.
const HANDS: f32 = 1.2;
/// A hand stops this short of a door, or the door itself would be in the way.
const SHORT: f32 = 0.05;

/// A step that was done from too far away, or through something solid.
#[derive(Clone, Debug)]
pub(crate) struct Overreach {
    /// The target's index in the scenario.
    pub target: usize,
    pub step: usize,
    pub tick: u32,
    pub metres: f32,
}

impl Simulation {
    /// Call it just before a target that stands at `feet` carries out a step.
    pub(super) fn note_reach(&mut self, target: usize, step: usize, feet: Vec3) {
        let places = self.handholds(&self.stage.def().targets[target].script[step], feet);
        if !places.iter().any(|place| self.is_in_reach(feet, *place))
            && let Some(metres) = places.iter().map(|place| feet.distance(*place)).reduce(f32::min)
        {
            self.overreaches.push(Overreach { target, step, tick: self.tick, metres });
        }
    }

    fn is_in_reach(&self, feet: Vec3, place: Vec3) -> bool {
        let (hands, short_of_it) = (Vec3::Z * HANDS, place.move_towards(feet, SHORT));
        feet.distance(place) <= REACH
            && self.stage.level().first_solid(&self.fixtures, feet + hands, short_of_it + hands).is_none()
    }

    /// Of some steps, the one whose object is nearest, if any is in reach.
    pub(super) fn nearest_in_reach(
        &self,
        feet: Vec3,
        steps: impl Iterator<Item = ScriptStep>,
    ) -> Option<ScriptStep> {
        let with_distance = |step: ScriptStep| {
            let places =
                self.handholds(&step, feet).into_iter().filter(|place| self.is_in_reach(feet, *place));
            Some((places.map(|place| feet.distance(place)).reduce(f32::min)?, step))
        };
        steps.filter_map(with_distance).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, step)| step)
    }

    /// Whether a guard who looks into a hiding place would find someone who hides here.
    pub(super) fn is_at_hiding_place(&self, feet: Vec3) -> bool {
        self.stage.def().level.hiding_places().any(|at| feet.truncate().distance(at) <= AT_HIDING_PLACE)
    }

    /// Every such step so far.
    pub(crate) fn overreaches(&self) -> &[Overreach] {
        &self.overreaches
    }

    /// The places of which a step must reach one. There are none if it touches nothing.
    fn handholds(&self, step: &ScriptStep, feet: Vec3) -> Vec<Vec3> {
        match step {
            ScriptStep::TakeDown(name) => {
                Vec::from_iter(self.guard(name).filter(|guard| !guard.is_down()).map(|guard| guard.feet()))
            }
            ScriptStep::Drag(name) => Vec::from_iter(self.target(&body_name(name)).map(|body| body.feet())),
            ScriptStep::OpenDoor(name) | ScriptStep::CloseDoor(name) => {
                let Some(door) = self.stage.def().level.doors.iter().find(|door| door.name == *name) else {
                    return Vec::new();
                };
                let line = Segment::new(door.from, door.to);
                // The nearest point may be the very end, which the wall beside it hides.
                let nearest = line.nearest(feet.truncate()).move_towards(line.at(0.5), SHORT);
                [nearest, line.at(0.5)].map(|point: Vec2| self.stage.level().on_floor(point)).to_vec()
            }
            ScriptStep::Lamp { lamp, .. } => {
                let lamps = self.stage.def().level.lamps.iter().filter(|it| it.name.as_ref() == Some(lamp));
                lamps.map(|lamp| self.stage.level().on_floor(lamp.at)).collect()
            }
            ScriptStep::Wait(_)
            | ScriptStep::SetFact { .. }
            | ScriptStep::Hide
            | ScriptStep::Stance(_)
            | ScriptStep::Move { .. }
            | ScriptStep::Straight { .. }
            | ScriptStep::Retrace { .. }
            | ScriptStep::Noise { .. }
            | ScriptStep::Throw { .. }
            | ScriptStep::Shoot { .. }
            | ScriptStep::Hit(_)
            | ScriptStep::Teleport { .. }
            | ScriptStep::Trail { .. }
            | ScriptStep::SetTeam(_)
            | ScriptStep::Drop => Vec::new(),
        }
    }
}
