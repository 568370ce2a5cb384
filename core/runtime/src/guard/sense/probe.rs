//! Tries a guard's sight on someone who is not there.

use crate::{
    Answer, GuardView, Host, Query, Sense, TargetDef, TargetId, TargetPose,
    guard::data::GuardRef,
    queries::{Answers, QueryBatch},
    target::Target,
};

/// Asks where a guard would see a stranger, as often as a drawing needs. It changes nothing.
pub struct SightProbe<'a> {
    guard: GuardRef<'a>,
    stranger: TargetDef,
    batch: QueryBatch,
    given: Vec<Answer>,
    values: Vec<f32>,
}

impl<'a> GuardView<'a> {
    /// Its sight as it is now, to try on places.
    pub fn sight_probe(&self) -> SightProbe<'a> {
        SightProbe {
            guard: self.0,
            stranger: TargetDef::new("", [0.0; 3]),
            batch: QueryBatch { space: self.0.shared.space, asked: Vec::new() },
            given: Vec::new(),
            values: Vec::new(),
        }
    }
}

impl SightProbe<'_> {
    /// Whether a look would make anything of a silent stranger in this pose. `host` answers as in a step.
    pub fn sees(&mut self, pose: TargetPose, host: &mut (impl Host + ?Sized)) -> bool {
        let (guard, space) = (self.guard, self.batch.space);
        let Ok(mut stranger) = Target::new(TargetDef { pose, ..self.stranger.clone() }, space) else {
            return false;
        };
        stranger.locate(&guard.shared.zones);
        // No target has this id, so the guard has no record of it.
        let id = TargetId::from(0);
        self.batch.asked.clear();
        let Some(look) = guard.plan_look(&guard.look_setup(), id, &stranger, &mut self.batch) else {
            return false;
        };
        self.given.clear();
        let answer = |query: &Query| guard.shared.lighting.answer(*query, space, |query| query.ask(host));
        self.given.extend(self.batch.asked.iter().map(answer));
        let answers = Answers { space, given: &self.given };
        let [Some(shown), _] = look.shares(answers) else { return false };
        let value =
            guard.rate_or_score(&look, &stranger, &Sense::Sight, shown, look.lit(answers), &mut self.values);
        value.and_then(|value| guard.sighting_strength(value, 1.0)).is_some()
    }
}
