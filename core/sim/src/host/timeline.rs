//! What happens at set times.

use lookout_runtime::{GuardCommand, Source, TargetCommand};
use lookout_schema::Name;

use super::{Event, EventKind, Guard, Simulation, Stage, ignore_if_gone, stage::Scheduled};
use crate::def::{Action, Tuning};

impl Simulation {
    pub(super) fn run_timeline(&mut self, stage: &Stage) {
        while let Some(&(_, next)) = stage.schedule.get(self.scheduled).filter(|it| self.is_due(it.0.into()))
        {
            self.scheduled += 1;
            match next {
                Scheduled::Smoke(index, on) => self.fixtures.smoke[index] = on,
                Scheduled::Action(index) => {
                    self.emit(&Event::LEVEL.into(), EventKind::Timeline { index });
                    self.act(stage, &stage.def().timeline[index].action);
                }
            }
        }
    }

    /// `None` if the action is about a target that is gone.
    fn act(&mut self, stage: &Stage, action: &Action) -> Option<()> {
        let level = &stage.def().level;
        match action.clone() {
            Action::Noise { kind, at, range } => {
                self.sound(&Event::LEVEL.into(), &kind, stage.level().on_floor(at), None, range);
            }
            Action::OpenDoor(door) => self.set_door(stage, &door, true),
            Action::CloseDoor(door) => self.set_door(stage, &door, false),
            Action::Lamp { lamp, on } => self.switch_lamp(stage, &lamp, on),
            Action::Smoke { smoke, on } => {
                self.fixtures.smoke[level.smoke.iter().position(|it| it.name.as_ref() == Some(&smoke))?] = on;
            }
            Action::Layer { layer, on, guard } => self.retune(stage, guard, |guard| {
                guard.layers.retain(|it| *it != layer);
                guard.layers.extend(on.then(|| layer.clone()));
            }),
            Action::SwapPreset { preset, guard } => {
                self.retune(stage, guard, |it| it.preset = Some(preset.clone()))
            }
            Action::RemovePreset { guard } => self.retune(stage, guard, |it| it.preset = None),
            Action::Flag { flag, on, guard } => self.order(guard, GuardCommand::Flag(flag, on)),
            Action::SetVariable { name, to, guard } => self.order(guard, GuardCommand::Variable(name, to)),
            Action::Force { target, awareness, guard } => {
                self.order(guard, GuardCommand::Force(self.target(&target)?.id(), awareness));
            }
            Action::Forget { guard, target: None } => self.order(guard, GuardCommand::ForgetAll),
            Action::Forget { guard, target: Some(target) } => {
                self.order(guard, GuardCommand::Forget(Source::Target(self.target(&target)?.id())));
            }
            Action::Block { target, on, guard } => {
                self.order(guard, GuardCommand::Block(self.target(&target)?.id(), on))
            }
            Action::Sensing { on, guard } => self.order(guard, GuardCommand::Sensing(on)),
            Action::Sense { sense, on, guard } => self.order(guard, GuardCommand::Sense(sense, on)),
            Action::Multiplier { sense, factor, guard } => {
                self.order(guard, GuardCommand::Multiplier(sense, factor))
            }
            Action::HearingRange { factor, guard } => self.order(guard, GuardCommand::HearingRange(factor)),
            Action::Broadcast { guard, radius } => self.order(Some(guard), GuardCommand::Broadcast(radius)),
            Action::TargetMultiplier { target, sense, factor } => {
                self.command_target(&target, TargetCommand::Multiplier(sense, factor));
            }
            Action::Register { target, on } => self.command_target(&target, TargetCommand::Registered(on)),
            Action::SetTeam { who, team } if self.guard(&who).is_some() => {
                self.order(Some(who), GuardCommand::Team(team?))
            }
            Action::SetTeam { who, team } => self.command_target(&who, TargetCommand::Team(team)),
            Action::TargetFact { target, name, to } => {
                self.command_target(&target, TargetCommand::Fact(name, to))
            }
            Action::ZoneFact { zone, name, to } => self.set_zone_fact(&zone, name, to)?,
            Action::RemoveTarget(target) => self.remove_target(&target),
            Action::TakeDown(guard) => self.take_down(stage, &guard, None),
        }
        Some(())
    }

    /// The index of the guard with this name, or of every guard in order of name.
    fn chosen(&self, name: Option<Name>) -> Vec<usize> {
        let is_meant = |&index: &usize| name.as_ref().is_none_or(|name| name == self.guards[index].name());
        let mut chosen: Vec<_> = (0..self.guards.len()).filter(is_meant).collect();
        chosen.sort_by_key(|&index| self.guards[index].name());
        chosen
    }

    fn order(&mut self, guard: Option<Name>, command: GuardCommand) {
        for index in self.chosen(guard) {
            ignore_if_gone(self.world.command(self.guards[index].id(), command.clone()));
        }
    }

    fn retune(&mut self, stage: &Stage, guard: Option<Name>, change: impl Fn(&mut Guard)) {
        for index in self.chosen(guard) {
            let guard = &mut self.guards[index];
            change(guard);
            let preset = guard
                .preset
                .clone()
                .and_then(|preset| stage.preset(&Tuning { preset, layers: guard.layers.clone() }));
            ignore_if_gone(self.world.command(guard.id(), GuardCommand::Preset(preset)));
        }
    }
}
