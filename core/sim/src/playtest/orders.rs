//! What a game told the runtime, as timed actions and steps of scripts.

use std::collections::{BTreeMap, BTreeSet};

use lookout_runtime::{Eye, GuardCommand, GuardId, Noise, Report, Source, TargetCommand, TargetId};
use lookout_schema::Name;

use super::{
    milliseconds, seconds,
    survey::{Deed, Survey, ground},
    tidy_place,
};
use crate::def::{Action, ScriptStep, TimedAction};

/// A noise that is further than this from its maker, in metres, is made where it sounded.
const AT_HAND: f32 = 1.0;

pub(super) struct Orders<'a> {
    survey: &'a Survey<'a>,
    start: u32,
    /// Those that are in the scenario.
    guards: BTreeMap<GuardId, Name>,
    targets: BTreeMap<TargetId, Name>,
    actions: Vec<(u32, Action)>,
    /// The actions of the latest tick that had any, and of the one before it.
    recent: (u32, Vec<Action>, Vec<Action>),
    pub steps: BTreeMap<TargetId, BTreeMap<u32, Vec<ScriptStep>>>,
    pub left_out: BTreeSet<&'static str>,
}

/// A game that scales a sense by the light gives a new factor in every frame.
fn coarse(factor: f32) -> f32 {
    if factor < 0.1 { (factor * 100.0).round() / 100.0 } else { (factor * 20.0).round() / 20.0 }
}

impl<'a> Orders<'a> {
    pub fn new(
        survey: &'a Survey<'a>,
        start: u32,
        guards: BTreeMap<GuardId, Name>,
        targets: BTreeMap<TargetId, Name>,
    ) -> Self {
        let (actions, recent, steps, left_out) = Default::default();
        Self { survey, start, guards, targets, actions, recent, steps, left_out }
    }

    pub fn add(&mut self, tick: u32, deed: &Deed) {
        match deed {
            Deed::Report(report) => self.report(tick, report),
            Deed::Guard(guard, command) => self.guard(tick, *guard, command.clone()),
            Deed::Target(target, command) => self.target(tick, *target, command.clone()),
            Deed::Lamp(lamp, on) => {
                self.act(tick, Action::Lamp { lamp: lamp.clone(), on: *on });
                Some(())
            }
            Deed::Outline => self.leave_out("changes of the outline, such as doors that open"),
        };
    }

    /// Many games repeat a setting in every frame, so one that was given in the tick before is dropped.
    pub fn act(&mut self, tick: u32, action: Action) {
        let (latest, now, before) = &mut self.recent;
        if *latest != tick {
            *before = std::mem::take(now);
            before.retain(|_| *latest + 1 == tick);
            *latest = tick;
        }
        if !before.contains(&action) && !now.contains(&action) || matches!(action, Action::Noise { .. }) {
            self.actions.push((tick, action.clone()));
        }
        now.push(action);
    }

    pub fn timeline(&mut self) -> Vec<TimedAction> {
        self.actions.sort_by_key(|(tick, _)| *tick);
        let time =
            |tick| if tick == self.start { 0 } else { milliseconds(self.survey.seconds(self.start, tick)) };
        self.actions.iter().map(|(tick, it)| TimedAction::new(seconds(time(*tick)), it.clone())).collect()
    }

    fn step(&mut self, tick: u32, target: TargetId, step: ScriptStep) -> Option<()> {
        self.steps.entry(target).or_default().entry(tick).or_default().push(step);
        Some(())
    }

    fn leave_out(&mut self, what: &'static str) -> Option<()> {
        self.left_out.insert(what);
        None
    }

    fn report(&mut self, tick: u32, report: &Report) -> Option<()> {
        match report {
            Report::Noise(noise) => self.noise(tick, noise),
            Report::Shot { by: Some(by), to, .. } => {
                self.step(tick, *by, ScriptStep::Shoot { at: tidy_place(ground(*to)) })
            }
            Report::Shot { by: None, .. } => self.leave_out("shots that nobody fired"),
            Report::Hit { guard, by } => {
                self.step(tick, *by, ScriptStep::Hit(self.guards.get(guard)?.clone()))
            }
            Report::Trace(_) => self.leave_out("traces that the game laid"),
            _ => self.leave_out("what the game sensed for a guard"),
        }
    }

    fn noise(&mut self, tick: u32, noise: &Noise) -> Option<()> {
        let (kind, place, range) = (noise.kind.clone(), ground(noise.place), noise.range);
        if noise.strength != 1.0 {
            self.leave_out("the strength of noises");
        }
        let maker = self.survey.targets.iter().find(|it| Some(it.id) == noise.maker);
        let maker = maker.filter(|it| self.targets.contains_key(&it.id));
        let Some((maker, pose)) = maker.and_then(|it| Some((it.id, it.at(tick)?))) else {
            self.act(tick, Action::Noise { kind, at: tidy_place(place), range });
            return Some(());
        };
        let (feet, sound) = (ground(pose.position), ScriptStep::Noise { kind, range });
        if feet.distance(place) <= AT_HAND {
            return self.step(tick, maker, sound);
        }
        let [there, back] = [place, feet].map(|to| ScriptStep::Teleport { to: tidy_place(to) });
        [there, sound, back].into_iter().try_for_each(|step| self.step(tick, maker, step))
    }

    fn guard(&mut self, tick: u32, id: GuardId, command: GuardCommand) -> Option<()> {
        let name = self.guards.get(&id)?.clone();
        let (guard, target) = (Some(name.clone()), |id| self.targets.get(&id).cloned());
        let action = match command {
            GuardCommand::Team(team) => Action::SetTeam { who: name, team: Some(team) },
            GuardCommand::Flag(flag, on) => Action::Flag { flag, on, guard },
            GuardCommand::Variable(name, to) => Action::SetVariable { name, to, guard },
            GuardCommand::Preset(None) => Action::RemovePreset { guard },
            GuardCommand::Force(id, awareness) => Action::Force { target: target(id)?, awareness, guard },
            GuardCommand::Forget(Source::Target(id)) => Action::Forget { guard, target: Some(target(id)?) },
            GuardCommand::ForgetAll => Action::Forget { guard, target: None },
            GuardCommand::Sensing(on) => Action::Sensing { on, guard },
            GuardCommand::Sense(sense, on) => Action::Sense { sense, on, guard },
            GuardCommand::Multiplier(sense, by) => Action::Multiplier { sense, factor: coarse(by), guard },
            GuardCommand::HearingRange(by) => Action::HearingRange { factor: coarse(by), guard },
            GuardCommand::Block(id, on) => Action::Block { target: target(id)?, on, guard },
            GuardCommand::Broadcast(radius) => Action::Broadcast { guard: name, radius },
            GuardCommand::Preset(Some(_)) => return self.leave_out("swaps of a guard's preset"),
            GuardCommand::Eye(eye) if eye != Eye::default() => {
                return self.leave_out("eyes that the game moved");
            }
            GuardCommand::Squad(_) => return self.leave_out("changes of squad"),
            GuardCommand::Forget(_) => return self.leave_out("orders to forget a place"),
            // The rest report on the guard's body, which the scenario moves by itself.
            _ => return None,
        };
        self.act(tick, action);
        Some(())
    }

    fn target(&mut self, tick: u32, id: TargetId, command: TargetCommand) -> Option<()> {
        let target = self.targets.get(&id)?.clone();
        let action = match command {
            TargetCommand::Team(team) => Action::SetTeam { who: target, team },
            TargetCommand::Registered(on) => Action::Register { target, on },
            TargetCommand::Multiplier(sense, by) => {
                Action::TargetMultiplier { target, sense, factor: coarse(by) }
            }
            TargetCommand::Fact(name, to) => Action::TargetFact { target, name, to },
            TargetCommand::Hidden(true) => {
                let trace = self.steps.get(&id).and_then(|steps| steps.last_key_value());
                let is_hidden = trace.is_some_and(|(_, steps)| steps.last() == Some(&ScriptStep::Hide));
                let place = |tick| self.survey.targets.iter().find(|it| it.id == id)?.at(tick);
                let stayed = trace.is_some_and(|(since, _)| place(*since) == place(tick));
                return if is_hidden && stayed { None } else { self.step(tick, id, ScriptStep::Hide) };
            }
            TargetCommand::Tags(_) => return self.leave_out("changes of tags"),
            // Moving on leaves a hiding place, and a takedown is told by the body that it leaves.
            _ => return None,
        };
        self.act(tick, action);
        Some(())
    }
}
