//! What a guard does once, on a change of state.

use crate::{
    Cause, EventKind, Sense, Source,
    def::Action,
    guard::data::{Content, Cooldown, GuardMut, Record, Role, Strength},
};

/// Where a handled thing leaves the meter for its place.
const FOUND_LIFT: f32 = 0.9;

impl<'a> GuardMut<'a> {
    pub fn act(&mut self, actions: &'a [Action], cause: &Cause) {
        for action in actions {
            match action {
                Action::Cue(key) => {
                    let Some(cue) = self.def().cues.get(key) else { continue };
                    if self.mind.try_cooldown(Cooldown::Cue(key.clone()), cue.cooldown) {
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
                Action::Raise { counter, by } => {
                    self.mind.set_counter(counter, self.mind.counter(counter) + by)
                }
                Action::Set { counter, to } => self.mind.set_counter(counter, *to),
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
