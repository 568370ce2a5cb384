//! What a guard does once, on a change of state.

use lookout_schema::Name;

use crate::{
    Cause, EventKind, Sense, Source,
    def::{Action, lerp},
    guard::data::{Claim, Content, Cooldown, GuardMut, Record, Role, Strength},
    list::{entry, set_entry},
};

/// Where a handled thing leaves the meter for its place.
const FOUND_LIFT: f32 = 0.9;

impl<'a> GuardMut<'a> {
    pub fn act(&mut self, actions: &'a [Action], cause: &Cause) {
        for action in actions {
            match action {
                Action::Cue(key) => {
                    let Some(cue) = self.def().cues.get(key) else { continue };
                    let cooldown = Cooldown::Cue(key.clone());
                    // The world picks a squad's one voice at the end of the step, and starts the cooldown then.
                    let is_due = if cue.one_voice && self.body.squad.is_some() {
                        !self.mind.is_cooling_down(&cooldown, cue.cooldown)
                    } else {
                        self.mind.try_cooldown(cooldown, cue.cooldown)
                    };
                    if is_due {
                        self.emit(EventKind::Cue {
                            cue: key.clone(),
                            text: cue.text.clone(),
                            cause: cause.clone(),
                        });
                    }
                }
                Action::Relay(key) => {
                    let about = self.as_ref().focus().map(|record| record.source);
                    self.send(key, about, self.mind.hops);
                }
                Action::Raise { counter, by } => self.raise_variable(counter, *by),
                Action::Set { counter, to } => self.set_variable(counter, *to),
                Action::Start { countdown, seconds, up_to } => {
                    let least = self.preset.amount(seconds);
                    let drawn =
                        up_to.as_ref().map(|most| lerp(least, self.preset.amount(most), self.mind.random()));
                    self.set_variable(countdown, drawn.unwrap_or(least));
                }
                Action::Claim { role, holders } => self.claim(role, *holders),
                Action::Release(role) => self.mind.roles.retain(|(held, _)| held != role),
                Action::Handle { tag, for_squad } => self.handle(tag, *for_squad),
                Action::Forget => {
                    let now = self.mind.clock;
                    let stale = |record: &Record| {
                        record.role == Role::Threat && !record.is_held() && record.sensed.at < now
                    };
                    self.forget_where(stale, Some(Cause::Action));
                }
            }
        }
    }

    fn claim(&mut self, role: &Name, holders: u32) {
        if entry(&self.mind.roles, role) != Some(&Claim::Held) {
            let place = self.as_ref().focus().map(|record| record.place);
            let distance = place.map_or(f32::MAX, |place| place.distance(self.position()));
            set_entry(&mut self.mind.roles, role.clone(), Claim::Asked { holders, distance });
            self.shared.variables.has_claims = true;
        }
    }

    fn handle(&mut self, tag: &str, for_squad: bool) {
        let found =
            self.as_ref().noticed(tag).and_then(|record| Some((record.source.target()?, record.place)));
        let Some((thing, place)) = found else { return };
        self.mark_handled(thing);
        if for_squad {
            self.post(Content::Handled(thing));
        }
        // A noise at this very moment matters more than where the thing lies.
        if self.mind.records.iter().any(|record| record.is_by_ear() && record.sensed.at == self.mind.clock) {
            return;
        }
        let sense = Sense::Other(tag.into());
        self.perceive(self.percept(Source::Place, sense, place, Strength::Lift(FOUND_LIFT)));
    }
}
