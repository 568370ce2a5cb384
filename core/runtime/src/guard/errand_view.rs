//! Read-only questions about a guard's errand, and about the senses that a designer gave it.

use lookout_schema::Name;

use super::{Aim, GuardView, Subject};
use crate::{Cause, GuardId, Inputs, PlaceId, Sense, Source, TargetId, def::Behaviour};

/// How far a guard has got with a behaviour that can end well or badly.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ErrandView<'a> {
    /// The place that it is going to or using.
    pub place: Option<PlaceId>,
    /// The ally that it is going to or talking to.
    pub ally: Option<GuardId>,
    /// Where it is bound.
    pub destination: Option<[f32; 3]>,
    /// The seconds that it has spent there or on the game's task, and the seconds that its preset gives for that.
    pub spent: Option<(f32, f32)>,
    /// [`Cause::Done`] or [`Cause::Failed`], once it has ended.
    pub end: Option<&'a Cause>,
}

/// What one of a designer's senses makes of a target, or of the nearest trace.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct OwnSenseGates {
    /// The kind of trace, unless it is about a target.
    pub trace: Option<Name>,
    /// Whether the game has the sense switched on.
    pub on: bool,
    /// In metres.
    pub distance: f32,
    /// Whether that is within its range.
    pub in_range: bool,
    /// In degrees off the facing.
    pub angle: f32,
    /// Whether that is within its half-angle.
    pub in_angle: bool,
    /// Whether the guard has followed the trace already, and so overlooks it.
    pub followed: bool,
    /// What the sense's graph is given.
    pub inputs: Inputs,
    /// Whether the latest evaluation picked it up.
    pub sensed: bool,
}

impl<'a> GuardView<'a> {
    /// The behaviour that the game should be carrying out for it. End that with
    /// [`TaskDone`](crate::GuardCommand::TaskDone), and drop it if this changes first.
    #[inline]
    pub fn task(&self) -> Option<&'a Name> {
        let errand = self.0.mind.activity.errand.as_deref().filter(|_| self.0.body.has_preset)?;
        errand.name.as_ref().filter(|_| errand.aim == Some(Aim::Task) && errand.end.is_none())
    }

    /// Its progress, while it flees, goes to a place or an ally, follows a trail or a route, or has a task.
    pub fn errand(&self) -> Option<ErrandView<'a>> {
        let (activity, shared) = (&self.0.mind.activity, self.0.shared);
        let errand = activity.errand.as_deref().filter(|_| self.0.body.has_preset)?;
        let behaviour = self.0.plan().def.behaviour;
        let spent = if let Behaviour::Custom { stand_in } = behaviour {
            Some((errand.began, stand_in))
        } else if let Behaviour::UsePlace { seconds, .. } | Behaviour::GoToAlly { seconds, .. } = behaviour {
            errand.reached.map(|since| (since, seconds))
        } else {
            None
        };
        Some(ErrandView {
            place: if let Some(Aim::Place(id)) = errand.aim { Some(id) } else { None },
            ally: if let Some(Aim::Ally(id)) = errand.aim { Some(id) } else { None },
            destination: activity.goal.map(|goal| shared.space.point_out(goal.place)),
            spent: spent.map(|(since, length)| (shared.now.since(since).min(length), length)),
            end: errand.end.as_ref(),
        })
    }

    /// What the preset's sense with this key makes of a target, or with none of the trace that matters most to it.
    pub fn own_sense_gates(&self, key: &Name, target: Option<TargetId>) -> Option<OwnSenseGates> {
        let (guard, sense) = (self.0, Sense::Other(key.clone()));
        let def = guard.def().senses.get(key)?;
        let (subject, place, trace, sensed) = match target {
            Some(id) => {
                let last = guard.mind.record(Source::Target(id)).and_then(|record| record.last(&sense));
                let place = guard.shared.targets.get(id).filter(|_| def.targets)?.body.position;
                (Subject::Target(id), place, None, last.is_some_and(|at| at >= guard.mind.evaluated))
            }
            None => {
                let clue = guard.clue().map(|(_, trace)| trace).filter(|it| def.traces.contains(&it.kind));
                let nearest =
                    || guard.traces_for(def).min_by_key(|it| guard.bearing(it.position).distance.to_bits());
                let trace = clue.or_else(nearest)?;
                (Subject::Trace(trace.serial), trace.position, Some(trace), clue.is_some())
            }
        };
        let bearing = guard.bearing(place);
        Some(OwnSenseGates {
            trace: trace.map(|trace| trace.kind.clone()),
            on: guard.body.uses(&sense) && guard.multiplier(&sense, target) > 0.0,
            distance: bearing.distance,
            in_range: def.in_range(bearing),
            angle: bearing.angle(),
            in_angle: def.in_angle(bearing),
            followed: trace.is_some_and(|trace| guard.has_followed(trace)),
            inputs: self.with_counters(guard.own_inputs(def, subject, place)?),
            sensed,
        })
    }
}
