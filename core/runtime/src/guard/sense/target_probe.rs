//! Tries every sense of one guard on a target that is moved about at will.

use glam::Vec4;
use lookout_schema::Name;

use super::{LocalNoise, Subject};
use crate::{
    Answer, GuardId, GuardView, Host, Preset, Sense, TargetId, TargetPose,
    guard::data::{Body, GuardMut, GuardRef, Mind, Shared, Strength},
    queries::{Answers, QueryBatch},
    target::{Hiding, TargetBody},
};

/// A copy of one guard at one moment, for the editor's maps and its route finder. Lengths are metres.
///
/// It runs the rules of a step up to where they would change the guard's memory.
#[doc(hidden)]
#[derive(Clone, Debug)]
pub struct TargetProbe {
    id: GuardId,
    body: Body,
    preset: Preset,
    mind: Mind,
    shared: Shared,
    target: TargetId,
    batch: QueryBatch,
    given: Vec<Answer>,
}

impl GuardView<'_> {
    /// There is none if no sense of the guard's could tell it of the target.
    #[doc(hidden)]
    pub fn target_probe(&self, target: TargetId) -> Option<TargetProbe> {
        let guard = self.0;
        if !guard.body.active() || guard.sensable(target).is_none() {
            return None;
        }
        let mut shared = guard.shared.clone();
        shared.traces.kept.clear();
        Some(TargetProbe {
            id: guard.id,
            body: guard.body.clone(),
            preset: guard.preset.clone(),
            mind: guard.mind.clone(),
            batch: QueryBatch { space: shared.space, asked: Vec::new() },
            shared,
            target,
            given: Vec::new(),
        })
    }
}

impl TargetProbe {
    fn guard(&self) -> GuardRef<'_> {
        GuardRef {
            id: self.id,
            body: &self.body,
            preset: &self.preset,
            mind: &self.mind,
            shared: &self.shared,
        }
    }

    fn parts(&mut self) -> (GuardMut<'_>, &mut QueryBatch, &mut Vec<Answer>) {
        let Self { id, body, preset, mind, shared, batch, given, .. } = self;
        batch.asked.clear();
        (GuardMut { id: *id, body, preset, mind, shared }, batch, given)
    }

    /// The guard's preset, with its layers.
    pub fn preset(&self) -> &Preset {
        &self.preset
    }

    /// Where its lines of sight start.
    pub fn eye(&self) -> [f32; 3] {
        self.shared.space.point_out(self.guard().eye())
    }

    /// How far its cones reach.
    pub fn sight_range(&self) -> f32 {
        self.guard().cones(false).map(|cone| cone.range).fold(0.0, f32::max)
    }

    /// How far the senses reach that need no cone, hearing apart.
    pub fn all_round_range(&self) -> f32 {
        let (guard, def) = (self.guard(), self.preset.def());
        if def.memory.always_aware {
            return f32::INFINITY;
        }
        let own = def.senses.keys().map(|name| Sense::Other(name.clone()));
        own.chain([Sense::Close, Sense::Proximity]).map(|sense| guard.circle(&sense)).fold(0.0, f32::max)
    }

    /// The furthest that it hears a kind of noise, on the loudest ground.
    pub fn earshot(&self, kind: &str) -> f32 {
        let (guard, def) = (self.guard(), self.preset.def());
        if !guard.listens(Some(self.target)) {
            return 0.0;
        }
        let ground: f32 = self.shared.zones.iter().map(|(_, zone)| zone.footsteps.max(1.0)).product();
        let range = def.noises.range(kind);
        range.map_or(0.0, |it| guard.earshot(it * ground * def.hearing.sharpness * self.body.hearing_range))
    }

    /// A quick test that every place in its cones passes.
    pub fn faces(&self, place: [f32; 3]) -> bool {
        let guard = self.guard();
        self.shared.space.point_in(place).is_ok_and(|place| {
            let [x, y, _] = (place - guard.position()).to_array().map(Vec4::splat);
            guard.plan().bounds.holds(self.body.pose.facing, x, y).any()
        })
    }

    /// Moves the target. If `hidden`, it got into a hiding place there with nobody watching.
    pub fn place(&mut self, pose: TargetPose, hidden: bool) {
        let Shared { targets, zones, space, .. } = &mut self.shared;
        if let (Some(target), Ok(body)) = (targets.get_mut(self.target), TargetBody::new(pose, *space)) {
            target.body = body;
            target.hiding = hidden.then(|| Hiding { place: body.position, known_to: Vec::new() });
            target.locate(zones);
        }
    }

    /// How many times a second looking would take the guard from unaware to Suspicious.
    /// It is 0 if the target is not sensed, and infinite if one look is enough.
    pub fn suspicion_rate(&mut self, host: &mut impl Host) -> f32 {
        let threshold = self.preset.def().meter.suspicious_at;
        let fill = self.fill_by_sight(host).max(self.fill_by_own_senses(host));
        if fill > 0.0 { fill / threshold } else { 0.0 }
    }

    fn fill_by_sight(&mut self, host: &mut impl Host) -> f32 {
        let id = self.target;
        let (mut guard, batch, given) = self.parts();
        let looker = guard.as_ref();
        let look = looker.sensable(id).and_then(|it| looker.plan_look(&looker.look_setup(), id, it, batch));
        let Some(look) = look else { return 0.0 };
        let answers = answered(batch, given, host);
        let fill = |strength| match strength {
            Strength::Fill(gain) => gain,
            Strength::Lift(_) | Strength::Confirm => f32::INFINITY,
        };
        let strengths = guard.senses(&look, look.shares(answers), look.lit(answers), 1.0);
        strengths.into_iter().flatten().map(fill).fold(0.0, f32::max)
    }

    fn fill_by_own_senses(&mut self, host: &mut impl Host) -> f32 {
        let target = self.target;
        let rate = self.own_rate(host, |subject| matches!(subject, Subject::Target(id) if id == target));
        rate * self.guard().full_rate()
    }

    /// The highest rate of the preset's own senses for some subjects.
    fn own_rate(&mut self, host: &mut impl Host, counts: impl Fn(Subject) -> bool) -> f32 {
        if self.preset.def().senses.is_empty() {
            return 0.0;
        }
        let (mut guard, batch, given) = self.parts();
        let mut looks = Vec::new();
        guard.as_ref().plan_own_looks(batch, &mut looks);
        let answers = answered(batch, given, host);
        looks.retain(|it| counts(it.subject) && it.line.is_none_or(|line| answers.clear(line) == Some(true)));
        looks.iter().filter_map(|look| guard.own_rate(look)).fold(0.0, f32::max)
    }

    /// Whether it would take notice of a noise that the target made where it is.
    pub fn hears(&mut self, kind: &Name, host: &mut impl Host) -> bool {
        let maker = Some(self.target);
        let Some(place) = self.shared.targets.get(self.target).map(|it| it.body.position) else {
            return false;
        };
        let sound = LocalNoise { kind: kind.clone(), place, maker, range: None, strength: 1.0 };
        let (mut guard, batch, given) = self.parts();
        let Some(loudness) = guard.as_ref().in_earshot(&sound) else { return false };
        let queries = guard.as_ref().ask_about(&sound, loudness, batch);
        let heard = guard.as_ref().hear(&sound, loudness, queries, answered(batch, given, host));
        heard.is_some_and(|heard| guard.noise_strength(&heard).is_some())
    }

    /// Whether it would pick up a fresh trace that the ground kept of the target where it is.
    pub fn finds_trail(&mut self, host: &mut impl Host) -> bool {
        let Shared { targets, zones, traces, now, .. } = &mut self.shared;
        let Some(place) = targets.get(self.target).map(|it| it.body.position) else { return false };
        for kind in zones.at(place).filter_map(|(_, zone)| zone.trail.as_ref()) {
            traces.lay(kind, Some(self.target), place, crate::TraceDef::USUAL_LIFETIME, *now);
        }
        let found = !traces.kept.is_empty()
            && self.own_rate(host, |subject| matches!(subject, Subject::Trace(_))) > 0.0;
        self.shared.traces.kept.clear();
        found
    }
}

fn answered<'a>(batch: &QueryBatch, given: &'a mut Vec<Answer>, host: &mut impl Host) -> Answers<'a> {
    given.clear();
    given.extend(batch.asked.iter().map(|query| query.ask(host)));
    Answers { space: batch.space, given }
}
