//! Finding whoever is in a hiding place, by checking it.

use crate::{
    Sense, Source,
    def::Behaviour,
    guard::data::{GuardMut, Percept, Progress, Strength},
    list::set_member,
};

/// A guard checks a hiding place if it made for a spot this near it, in metres,
const AIMED_WITHIN: f32 = 1.0;
/// and has stopped this near it.
const REACH: f32 = 2.0;

impl GuardMut<'_> {
    /// Detects a target that hides where the guard has just gone to look.
    #[inline]
    pub fn check_hiding_place(&mut self) {
        if self.shared.hidden.is_empty() {
            return;
        }
        let Some(goal) = self.mind.activity.goal.filter(|goal| goal.progress == Progress::Arrived) else {
            return;
        };
        let behaviour = &self.state().behaviour;
        let is_looking =
            matches!(behaviour, Behaviour::UsePlace { .. }) || !behaviour.traits().purpose.is_at_ease();
        if !is_looking || !self.body.active() {
            return;
        }
        let (guard, at) = (self.as_ref(), self.position());
        let found = guard.shared.hidden.iter().find_map(|&id| {
            let place = guard.shared.targets.get(id)?.hiding.as_ref()?.place;
            let is_checked = place.distance(goal.place) <= AIMED_WITHIN && place.distance(at) <= REACH;
            let is_news = guard.mind.record(Source::Target(id)).is_none_or(|record| !record.is_held());
            (is_checked && is_news && guard.sensable(id).is_some()).then_some((id, place))
        });
        let Some((id, place)) = found else { return };
        if let Some(hiding) = self.shared.targets.get_mut(id).and_then(|target| target.hiding.as_mut()) {
            set_member(&mut hiding.known_to, self.id, true);
        }
        let percept = self.percept(Source::Target(id), Sense::Sight, place, Strength::Confirm);
        self.perceive(Percept { held: true, ..percept });
    }
}
