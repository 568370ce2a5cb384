//! Read-only questions about one guard.

use lookout_schema::Name;

use super::{Claim, GuardRef, Record, Role};
use crate::{
    Awareness, Cone, GuardId, Inputs, Intent, Pose, Preset, Sense, Source, TargetId, Withheld,
    def::{Condition, Input, Scope},
    list::entry,
};

/// One guard, to ask about.
#[derive(Clone, Copy)]
pub struct GuardView<'a>(pub(crate) GuardRef<'a>);

/// What a guard remembers of one source.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Memory {
    /// What it is about.
    pub source: Source,
    /// How sure the guard is.
    pub awareness: Awareness,
    /// From 0 to 1. It stands still while the source is Lost.
    pub meter: f32,
    /// For a bar: the meter while Suspicious, full while Detected, and the share of grace left while Lost.
    pub progress: f32,
    /// Where it was last sensed.
    pub last_known: [f32; 3],
    /// Seconds since then.
    pub age: f32,
    /// How it was last sensed.
    pub sense: Sense,
    /// Seconds since it was last seen, if it has been.
    pub since_seen: Option<f32>,
    /// Whether the guard has it in view, or as good as, right now.
    pub in_contact: bool,
    /// Whether some sense still counts as a way of tracking it.
    pub tracked: bool,
    /// Whether it is a target or a place, rather than a thing or an ally.
    pub threat: bool,
}

/// How far along a timer condition is.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Timer {
    /// Seconds so far, up to the length.
    pub elapsed: f32,
    /// Seconds needed.
    pub length: f32,
}

/// A relay that was due, and that the guard did not send.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct WithheldRelay {
    /// The relay's key.
    pub relay: Name,
    /// Why not.
    pub reason: Withheld,
    /// Seconds since then.
    pub age: f32,
}

/// One of a guard's variables, as the guard sees it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct VariableValue {
    /// Its name.
    pub name: Name,
    /// Whose it is.
    pub scope: Scope,
    /// Whether the value is seconds that are running down.
    pub countdown: bool,
    /// Its value.
    pub value: f32,
}

/// A transition whose condition came true, and that was not taken because it lost its draw.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct LostDraw {
    /// The transition's key.
    pub transition: Name,
    /// From 0 to 1.
    pub chance: f32,
    /// Seconds since then.
    pub age: f32,
}

impl<'a> GuardView<'a> {
    /// Its id.
    pub fn id(&self) -> GuardId {
        self.0.id
    }

    /// Its stable key.
    pub fn name(&self) -> &'a Name {
        &self.0.body.name
    }

    /// Where the game last put it. `forward` is level and one unit long.
    #[inline]
    pub fn pose(&self) -> Pose {
        self.0.body.pose.describe(self.0.shared.space)
    }

    /// Where its rays start.
    pub fn eye(&self) -> [f32; 3] {
        self.0.shared.space.point_out(self.0.eye())
    }

    /// Its team.
    pub fn team(&self) -> u32 {
        self.0.body.team
    }

    /// Its squad, unless it is alone.
    pub fn squad(&self) -> Option<&'a Name> {
        self.0.body.squad.as_ref()
    }

    /// Its preset, with the world's layers applied.
    pub fn preset(&self) -> Option<&'a Preset> {
        self.0.body.has_preset.then_some(self.0.preset)
    }

    /// What it wants its body to do.
    pub fn intent(&self) -> Intent {
        self.0.mind.intent
    }

    /// The label of its machine state.
    #[inline]
    pub fn state(&self) -> &'a Name {
        &self.0.plan().label
    }

    /// The key of its machine state, which stays the same when the state is renamed.
    #[inline]
    pub fn state_key(&self) -> &'a Name {
        &self.0.plan().key
    }

    /// Whom it has picked to fight.
    pub fn target(&self) -> Option<TargetId> {
        self.0.mind.target
    }

    /// How sure it is of one target.
    pub fn awareness(&self, target: TargetId) -> Awareness {
        self.0.mind.record(Source::Target(target)).map_or(Awareness::Unknown, |record| record.awareness)
    }

    /// Its highest awareness over all targets and places.
    pub fn highest(&self) -> Awareness {
        self.0.mind.awareness()
    }

    /// Its record of one source.
    pub fn memory(&self, source: Source) -> Option<Memory> {
        self.0.mind.record(source).map(|record| self.describe(record))
    }

    /// All its records, oldest first.
    pub fn memories(self) -> impl Iterator<Item = Memory> + use<'a> {
        self.0.mind.records.iter().map(move |record| self.describe(record))
    }

    /// Every target that it is at least this sure of.
    pub fn targets_at_least(self, least: Awareness) -> impl Iterator<Item = TargetId> + use<'a> {
        let sure = self.0.mind.with_role(Role::Threat).filter(move |record| record.awareness >= least);
        sure.filter_map(|record| record.source.target())
    }

    /// The target or place that it is most aware of: by state, then by meter.
    pub fn most_aware(&self) -> Option<Memory> {
        self.0.mind.top(Role::Threat).map(|record| self.describe(record))
    }

    /// The value of one of its variables, counters or flags, or 0. For a countdown, the seconds that are left.
    pub fn counter(&self, name: &str) -> f32 {
        self.0.mind.counter(name)
    }

    /// Those that its preset declares, and any other that has been set, in no particular order.
    pub fn variables(self) -> impl Iterator<Item = VariableValue> + use<'a> {
        let counters = &self.0.mind.counters;
        // Before its first step, a guard has no copy of those that are declared.
        let unset = self.0.def().variables.iter().filter(move |(name, _)| entry(counters, *name).is_none());
        let values = counters.iter().map(|(name, value)| (name, value));
        values.chain(unset.map(|(name, variable)| (name, &variable.start))).map(move |(name, value)| {
            let declared = self.0.def().variables.get(name);
            let (scope, countdown) = declared.map_or((Scope::Guard, false), |it| (it.scope, it.countdown));
            VariableValue { name: name.clone(), scope, countdown, value: *value }
        })
    }

    /// The roles that it holds.
    pub fn roles(self) -> impl Iterator<Item = &'a Name> + use<'a> {
        self.0.mind.roles.iter().filter(|(_, claim)| *claim == Claim::Held).map(|(role, _)| role)
    }

    /// The latest draw that it lost.
    pub fn lost_draw(&self) -> Option<LostDraw> {
        let (transition, at, chance) = self.0.mind.last_lost_draw.clone()?;
        Some(LostDraw { transition, chance, age: self.0.shared.now.since(at) })
    }

    /// Its cones of sight, the main one first. With `confirmed`, as they are for a Detected or Lost target.
    pub fn cones(&self, confirmed: bool) -> impl Iterator<Item = Cone> + use<'a> {
        self.0.cones(confirmed)
    }

    /// The range in metres of its proximity, close or Danger sense or of one of the preset's own, or 0 while that is off.
    pub fn circle(&self, sense: &Sense) -> f32 {
        self.0.circle(sense)
    }

    /// Each target that it may fight, with the score that ranking would give it now.
    pub fn scores(self) -> impl Iterator<Item = (TargetId, f32)> + use<'a> {
        let graph = self.0.preset.graph_for(&self.0.def().targeting.graph);
        self.0.candidates().map(move |(id, place)| (id, self.0.score(graph, id, place, &mut Vec::new())))
    }

    /// What its curve graphs would be given for a source that it remembers.
    pub fn inputs(&self, source: Source) -> Option<Inputs> {
        Some(self.with_counters(self.0.inputs_at(source, self.0.mind.record(source)?.place)))
    }

    /// What they would be given if it saw a target where that stands now. The light is the game's to add.
    pub fn inputs_in_view(&self, target: TargetId) -> Option<Inputs> {
        let crate::target::Target { body, facts, .. } = self.0.shared.targets.get(target)?;
        let inputs = self
            .0
            .inputs_at(Source::Target(target), body.position)
            .with(Input::InView, 1.0)
            .with_facts(facts);
        Some(self.with_counters(inputs.with(Input::Stance, body.stance as u8).with(Input::Speed, body.speed)))
    }

    pub(super) fn with_counters(&self, inputs: Inputs) -> Inputs {
        self.0
            .mind
            .counters
            .iter()
            .fold(inputs, |inputs, (name, count)| inputs.with_counter(name.clone(), *count))
    }

    /// Whether a condition holds for it now.
    pub fn holds(&self, condition: &Condition) -> bool {
        self.0.holds(condition)
    }

    /// The progress of a condition that is a timer.
    pub fn timer(&self, condition: &Condition) -> Option<Timer> {
        let (since, length) = self.0.timer(condition)?;
        Some(Timer { elapsed: since.map_or(0.0, |since| self.0.shared.now.since(since)).min(length), length })
    }

    /// The hiding places that it has yet to check, the next one first.
    pub fn spots(self) -> impl Iterator<Item = [f32; 3]> + use<'a> {
        self.0.mind.activity.spots.ahead().map(move |spot| self.0.shared.space.point_out(spot))
    }

    /// Each relay that it held back the last time that it was due, the latest last.
    pub fn withheld_relays(self) -> impl Iterator<Item = WithheldRelay> + use<'a> {
        self.0.mind.withheld.iter().map(move |(relay, (at, reason))| WithheldRelay {
            relay: relay.clone(),
            reason: *reason,
            age: self.0.shared.now.since(*at),
        })
    }

    /// One line of text about what it is most aware of.
    pub fn debug_line(&self) -> String {
        let Some(memory) = self.most_aware() else { return format!("{}: aware of nothing", self.name()) };
        let target = memory.source.target().and_then(|id| self.0.shared.targets.get(id));
        let seen = memory.since_seen.map_or("never seen".to_owned(), |age| format!("seen {age:.1} s ago"));
        let about = target.map_or("a place", |target| &target.name);
        format!("{}: {about} {:?}, meter {:.2}, {seen}", self.name(), memory.awareness, memory.meter)
    }

    pub(crate) fn progress(&self, record: &Record) -> f32 {
        let grace = self.0.def().memory.grace;
        match record.awareness {
            Awareness::Lost if grace > 0.0 => {
                (1.0 - self.0.mind.clock.since(record.fades_from) / grace).max(0.0)
            }
            Awareness::Lost => 0.0,
            _ => record.meter,
        }
    }

    /// A target's facts as they were when the guard last sensed it itself, in order of name.
    pub fn known_facts(&self, target: TargetId) -> &[(Name, f32)] {
        self.0.mind.record(Source::Target(target)).map_or(&[], |record| record.facts.list())
    }

    fn describe(&self, record: &Record) -> Memory {
        let now = self.0.shared.now;
        Memory {
            source: record.source,
            awareness: record.awareness,
            meter: record.meter,
            progress: self.progress(record),
            last_known: self.0.shared.space.point_out(record.place),
            age: now.since(record.sensed.at),
            sense: record.sensed.sense.clone(),
            since_seen: record.last(&Sense::Sight).map(|at| now.since(at)),
            in_contact: record.is_held(),
            tracked: record.is_tracked(&self.0.def().evidence, self.0.mind.evaluated),
            threat: record.role == Role::Threat,
        }
    }
}
