//! Holds one finished run against one expectation.

use lookout_runtime::{Awareness, Preset, def::Machine};
use lookout_schema::Name;

use super::{Failure, Reason, area, mission::MissionJudge, variables};
use crate::{
    def::{Action, Expectation},
    host::{Event, EventKind, Guard, GuardEvent, ROUNDING_SECONDS, Target, TargetKind},
    run::{Lane, Progress, Recording, StateSpan},
};

/// How many guards were alerted in a run.
pub(crate) fn alerted(run: &Recording) -> usize {
    Case { run, guard: None, target: None }.alerted().len()
}

/// The first time that any guard detects any intruder.
pub(crate) fn first_detection(run: &Recording) -> Option<&Event> {
    Case { run, guard: None, target: None }.detection()
}

/// Whether a finished run meets an expectation.
pub fn judge(expect: &Expectation, run: &Recording) -> Result<(), Box<Failure>> {
    judge_with(expect, run, &mut MissionJudge::new(run.stage(), &Progress::default()))
}

pub(super) fn judge_with(
    expect: &Expectation,
    run: &Recording,
    mission: &mut MissionJudge,
) -> Result<(), Box<Failure>> {
    let case = Case { run, guard: expect.guard(), target: expect.target() };
    let failure = case.nothing_to_judge(expect).or_else(|| match expect {
        Expectation::NeverDetected { .. } => {
            case.detection().map(|event| case.blame(Reason::Happened, event)).or_else(|| case.unfinished())
        }
        Expectation::Detected { after, by, .. } => case.on_time(case.detection(), *after, *by),
        Expectation::Reaches { state, after, by, .. } => case.reaches(state, *after, *by),
        Expectation::NeverReaches { state, .. } => case.never_reaches(state),
        Expectation::AllCalm { by } => case.calm_by(*by),
        Expectation::AtMostAlerted { guards } => {
            let alerted = case.alerted();
            alerted.get(*guards as usize).map(|event| case.blame(Reason::TooMany(alerted.len()), event))
        }
        Expectation::AreaUnseen { from, to, stance, .. } => {
            area::seen(run, [*from, *to], *stance, case.guard)
        }
        Expectation::Variable { name, is, value, time, .. } => {
            variables::differs(run, case.guard, name, (*is, *value), *time)
        }
        Expectation::Beatable
        | Expectation::Unbeatable
        | Expectation::NoQuickerThan { .. }
        | Expectation::WindowAtLeast { .. } => mission.failure(expect),
    });
    failure.map_or(Ok(()), |failure| Err(Box::new(failure)))
}

/// A run, narrowed to the guard and the target that a check names.
struct Case<'a> {
    run: &'a Recording,
    guard: Option<&'a Name>,
    target: Option<&'a Name>,
}

impl<'a> Case<'a> {
    fn seconds(&self, tick: u32) -> f64 {
        self.run.stage().seconds(tick)
    }

    fn lanes(&self) -> impl Iterator<Item = &'a Lane> {
        self.run.lanes().iter().filter(|lane| self.guard.is_none_or(|name| *name == lane.guard))
    }

    fn targets(&self) -> impl Iterator<Item = &'a Target> {
        let meant =
            |it: &&Target| self.target.map_or(it.kind() == TargetKind::Intruder, |name| name == it.name());
        self.run.latest().targets().iter().filter(meant)
    }

    /// The machines that a guard has in the course of the run.
    fn machines(&self, lane: &'a Lane) -> impl Iterator<Item = &'a Machine> {
        let stage = self.run.stage();
        let own = stage.def().guards.iter().filter(|def| def.name == lane.guard).map(|def| &def.preset);
        let swapped = stage.def().timeline.iter().filter_map(|timed| match &timed.action {
            Action::SwapPreset { preset, guard } if guard.iter().all(|name| *name == lane.guard) => {
                Some(preset)
            }
            _ => None,
        });
        own.chain(swapped)
            .filter_map(|name| stage.library().presets.get(name))
            .map(Preset::def)
            .map(|it| &it.machine)
    }

    /// Why the check would otherwise hold, or fail, without having tested anything.
    fn nothing_to_judge(&self, expect: &Expectation) -> Option<Failure> {
        let end = self.run.latest();
        if self.lanes().next().is_none() && !expect.is_about_mission() {
            return Some(absent("guard", self.guard, end.guards().iter().map(Guard::name)));
        }
        match expect {
            Expectation::NeverDetected { .. } | Expectation::Detected { .. }
                if self.targets().next().is_none() =>
            {
                Some(absent("target", self.target, end.targets().iter().map(Target::name)))
            }
            Expectation::Reaches { state, .. } | Expectation::NeverReaches { state, .. }
                if !self.state_names().any(|name| name == state) =>
            {
                Some(Failure::missing("state", state, self.state_names()))
            }
            Expectation::Detected { after, by, .. } | Expectation::Reaches { after, by, .. }
                if after > by =>
            {
                Some(Failure::new(Reason::Backwards))
            }
            _ => (self.run.ticks() == 0).then(|| Failure::new(Reason::NoTime)),
        }
    }

    fn state_names(&self) -> impl Iterator<Item = &'a Name> {
        let machines = self.lanes().flat_map(|lane| self.machines(lane));
        machines.flat_map(|machine| machine.states.keys().flat_map(|key| [machine.label(key), key]))
    }

    fn blame(&self, reason: Reason, event: &Event) -> Failure {
        let failure = Failure::new(reason).at(self.seconds(event.tick), Some(&event.who));
        Failure { event: Some(event.clone()), ..failure }
    }

    /// The first time that a guard detected the target.
    fn detection(&self) -> Option<&'a Event> {
        self.run.events().iter().find(|event| {
            event.detected().is_some_and(|name| self.targets().any(|it| it.name() == name))
                && self.guard.is_none_or(|guard| *guard == event.who)
        })
    }

    fn unfinished(&self) -> Option<Failure> {
        let scripts = self.run.stage().def().targets.iter().enumerate();
        scripts.filter(|(_, def)| self.target.is_none_or(|name| *name == def.name)).find_map(
            |(index, def)| {
                let blocked = self.run.events().iter().find_map(|event| match event.kind {
                    EventKind::Blocked { step, .. } if event.who == def.name => Some((step, event.tick)),
                    _ => None,
                });
                let done = self.run.step_ends(index).len();
                let (step, tick) =
                    blocked.or((done < def.script.len()).then_some((done, self.run.ticks())))?;
                let reason =
                    Reason::Unfinished { target: def.name.clone(), step, blocked: blocked.is_some() };
                Some(Failure::new(reason).at(self.seconds(tick), None))
            },
        )
    }

    fn on_time(&self, event: Option<&Event>, after: f32, by: f32) -> Option<Failure> {
        let Some(event) = event else {
            let deadline = self.seconds(self.run.stage().tick_at(by.into()));
            return Some(Failure::new(Reason::Never).at(deadline, self.guard));
        };
        match self.seconds(event.tick) {
            seconds if is_before(seconds, after) => Some(self.blame(Reason::TooSoon, event)),
            seconds if is_after(seconds, by) => Some(self.blame(Reason::TooLate, event)),
            _ => None,
        }
    }

    /// Each time that a guard entered a state, even if it left again within the tick.
    fn entries(&self, state: &Name) -> Vec<&'a Event> {
        let is_meant = |lane, label: &Name| {
            label == state
                || self.machines(lane).any(|it| it.states.contains_key(state) && it.label(state) == label)
        };
        let enters = |event: &&Event| {
            let EventKind::Guard(GuardEvent::State { to, .. }) = &event.kind else { return false };
            let enters_group = |machine| {
                self.run.entered_by(event, machine).into_iter().any(|key| is_group_named(machine, key, state))
            };
            let mut own = self.lanes().filter(|lane| lane.guard == event.who);
            own.any(|lane| is_meant(lane, to) || self.machines(lane).any(enters_group))
        };
        self.run.events().iter().filter(enters).collect()
    }

    fn reaches(&self, state: &Name, after: f32, by: f32) -> Option<Failure> {
        let entries = self.entries(state);
        let counted = entries.iter().find(|event| !is_before(self.seconds(event.tick), after));
        self.on_time(counted.or(entries.last()).copied(), after, by)
    }

    fn never_reaches(&self, state: &Name) -> Option<Failure> {
        let from_start = self.lanes().find_map(|lane| {
            let first = lane.states.first()?;
            let holds_it =
                |it: &Machine| it.nesting(&first.key).into_iter().any(|key| is_group_named(it, key, state));
            if first.label != *state && first.key != *state && !self.machines(lane).any(holds_it) {
                return None;
            }
            Some(Failure::new(Reason::StartsIn(first.label.clone())).at(0.0, Some(&lane.guard)))
        });
        from_start.or_else(|| Some(self.blame(Reason::Happened, self.entries(state).first()?)))
    }

    /// The event with which a stay began. The first stay has none.
    fn entry(&self, lane: &Lane, span: &StateSpan) -> Option<&'a Event> {
        let events = self.run.events_in(span.ticks.start..span.ticks.start + 1);
        events.iter().rfind(|event| {
            event.who == lane.guard && matches!(event.kind, EventKind::Guard(GuardEvent::State { .. }))
        })
    }

    /// For each guard that was alerted, the event that did it, the earliest first.
    fn alerted(&self) -> Vec<&'a Event> {
        let mut first = Vec::<&Event>::new();
        for event in self.run.events() {
            let stirs = if let EventKind::Guard(GuardEvent::State { to, .. }) = &event.kind {
                self.lanes().any(|lane| lane.guard == event.who && !self.is_entry_state(lane, to))
            } else {
                event.awareness().is_some_and(|to| to >= Awareness::Suspicious)
            };
            if stirs && first.iter().all(|earlier| earlier.who != event.who) {
                first.push(event);
            }
        }
        first
    }

    fn is_entry_state(&self, lane: &'a Lane, label: &Name) -> bool {
        self.machines(lane)
            .any(|machine| machine.start().is_none_or(|key| machine.label(machine.innermost(key)) == label))
    }

    /// The last tick in which a guard was not calm.
    fn last_alert(&self, lane: &'a Lane) -> Option<u32> {
        let state = lane.states.iter().rfind(|span| !self.is_entry_state(lane, &span.label));
        let sample = lane.samples.iter().rfind(|sample| sample.awareness >= Awareness::Suspicious);
        state.map(|span| span.ticks.end - 1).max(sample.map(|sample| sample.tick))
    }

    fn calm_by(&self, by: f32) -> Option<Failure> {
        let alert = self.lanes().filter_map(|lane| Some((self.last_alert(lane)?, lane)));
        let Some((last, lane)) = alert.max_by_key(|(last, _)| *last) else {
            return Some(Failure::new(Reason::NobodyAlerted));
        };
        let until = (last < self.run.ticks()).then(|| self.seconds(last + 1));
        if until.is_some_and(|until| !is_after(until, by)) {
            return None;
        }
        // It may be calm at the deadline itself, and be stirred again later.
        let deadline = self.run.stage().tick_at(by.into()).min(last);
        let stirred =
            |span: &&StateSpan| span.ticks.end > deadline && !self.is_entry_state(lane, &span.label);
        let span = lane.states.iter().find(stirred);
        let tick = span.map_or(last, |span| span.ticks.start.max(deadline));
        let span = span.or(lane.states.last())?;
        let failure = Failure::new(Reason::StillAlert { state: span.label.clone(), until });
        Some(Failure {
            event: self.entry(lane, span).cloned(),
            ..failure.at(self.seconds(tick), Some(&lane.guard))
        })
    }
}

fn absent<'a>(kind: &'static str, name: Option<&Name>, known: impl Iterator<Item = &'a Name>) -> Failure {
    name.map_or(Failure::new(Reason::NoneAtAll(kind)), |name| Failure::missing(kind, name, known))
}

fn is_before(seconds: f64, limit: f32) -> bool {
    seconds < f64::from(limit) - ROUNDING_SECONDS
}

fn is_after(seconds: f64, limit: f32) -> bool {
    seconds > f64::from(limit) + ROUNDING_SECONDS
}

fn is_group_named(machine: &Machine, key: &Name, name: &Name) -> bool {
    machine.states[key].is_group() && (key == name || machine.label(key) == name)
}
