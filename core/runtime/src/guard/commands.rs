//! Carries out the game's commands to one guard.

use super::{
    Contact, Guard, GuardMut, LocalEye, Observation, Placement, Progress, Record, Role, Sensing, Shared,
    memory::lifted,
};
use crate::{
    Awareness, Cause, Error, GuardCommand, GuardId, Intent, Sense, Source, TargetId, list::set_member,
    space::amount,
};

/// A forced awareness is knowledge without sensing.
const FORCED: Sense = Sense::AlwaysAware;

impl Guard {
    /// The world installs a new preset itself, because its layers go over it.
    pub fn apply(&mut self, id: GuardId, command: GuardCommand, shared: &mut Shared) -> Result<(), Error> {
        let (body, space) = (&mut self.body, shared.space);
        match command {
            GuardCommand::Pose(pose) => body.set_pose(Placement::new(pose, space, body.pose.facing)?),
            GuardCommand::Home(pose) => body.set_home(Placement::new(pose, space, body.home.facing)?),
            GuardCommand::Body(def) => body.set_body(def.as_ref(), space)?,
            GuardCommand::Eye(eye) => {
                let eye = LocalEye::new(eye, space)?;
                **body.eye.get_or_insert_default() = eye;
            }
            GuardCommand::Team(team) => body.team = team,
            GuardCommand::Indoors(indoors) => body.indoors = indoors,
            GuardCommand::Sense(sense, on) => set_member(&mut body.senses_off, sense, !on),
            GuardCommand::Multiplier(sense, factor) => body.multipliers.set(sense, amount(factor)?),
            GuardCommand::HearingRange(factor) => body.hearing_range = amount(factor)?,
            GuardCommand::Block(target, blocked) => set_member(&mut body.blocked, target, blocked),
            GuardCommand::Squad(squad) => {
                if body.squad != squad {
                    self.mind.roles.clear();
                    self.mind.check_ins.clear();
                }
                body.squad = squad;
                self.as_mut(id, shared).leave_search();
            }
            GuardCommand::Flag(name, set) => self.woken(id, shared).set_variable(&name, set.into()),
            GuardCommand::Variable(_, value) if !value.is_finite() => return Err(Error::BadNumber),
            GuardCommand::Variable(name, value) => self.woken(id, shared).set_variable(&name, value),
            GuardCommand::Sensing(on) => {
                body.sensing = on;
                self.woken(id, shared).drop_records(|_| !on);
            }
            GuardCommand::Preset(preset) => {
                body.has_preset = preset.is_some();
                if preset.is_none() {
                    let mut guard = self.woken(id, shared);
                    guard.drop_records(|_| true);
                    guard.leave_search();
                    guard.mind.intent = Intent::STILL;
                }
            }
            GuardCommand::Arrived => self.woken(id, shared).stop(Progress::Arrived),
            GuardCommand::Unreachable => self.woken(id, shared).stop(Progress::Unreachable),
            GuardCommand::TaskDone(task, succeeded) => self.as_mut(id, shared).end_task(&task, succeeded),
            GuardCommand::Force(target, awareness) => {
                shared.targets.get(target).ok_or(Error::NoSuchTarget)?;
                self.woken(id, shared).force(target, awareness)?;
            }
            GuardCommand::Forget(source) => {
                self.woken(id, shared).drop_records(|record| record.source == source)
            }
            GuardCommand::ForgetAll => self.woken(id, shared).drop_records(|_| true),
            GuardCommand::Broadcast(radius) => {
                let radius = space.length_in(radius)?;
                self.woken(id, shared).broadcast(radius);
            }
        }
        Ok(())
    }

    fn woken<'a>(&'a mut self, id: GuardId, shared: &'a mut Shared) -> GuardMut<'a> {
        let mut guard = self.as_mut(id, shared);
        guard.wake();
        guard
    }

    /// Lets go of a target or an ally that has left the world.
    pub fn drop_source(&mut self, id: GuardId, source: Source, shared: &mut Shared) {
        if let Some(target) = source.target() {
            set_member(&mut self.body.blocked, target, false);
            set_member(&mut self.mind.handled, target, false);
            self.mind.intent.fight.take_if(|fought| *fought == target);
        }
        let fighting = self.mind.target.map(Source::Target) == Some(source);
        if fighting || self.mind.record(source).is_some() {
            let mut guard = self.woken(id, shared);
            guard.forget_where(|record| record.source == source, Some(Cause::Removed));
            // Otherwise a condition could still find that it was just sensed.
            let is_about_it =
                |cause: &Cause| matches!(cause, Cause::Sensed { source: own, .. } if *own == source);
            guard.mind.recent.retain(|recent| !is_about_it(&recent.cause));
            if fighting {
                guard.set_target(None);
            }
        }
    }
}

impl GuardMut<'_> {
    fn drop_records(&mut self, doomed: impl Fn(&Record) -> bool) {
        self.forget_where(doomed, None);
        self.mind.highest = self.mind.awareness();
        if self.mind.records.is_empty() {
            self.mind.recent.clear();
        }
    }

    fn force(&mut self, id: TargetId, to: Awareness) -> Result<(), Error> {
        let target = self.shared.targets.get(id).ok_or(Error::NoSuchTarget)?;
        let (source, place, now) = (Source::Target(id), target.body.position, self.mind.clock);
        let role = if target.thing { Role::Thing } else { Role::Threat };
        if to <= Awareness::Forgotten {
            self.forget_where(|record| record.source == source, Some(Cause::Command));
            return Ok(());
        }
        let opened = self.mind.index_of(source).or_else(|| {
            let record = Record::new(source, role, place, FORCED, now);
            if self.body.active() { self.add_record(record, Awareness::Detected) } else { None }
        });
        let Some(index) = opened else { return Ok(()) };
        let def = self.def();
        let meter = if to == Awareness::Suspicious { lifted(def.hearing.lift, def) } else { 1.0 };
        let record = &mut self.mind.records[index];
        (record.place, record.sensed.at, record.fades_from, record.hops) = (place, now, now, 0);
        record.contact = Contact::Broken(now);
        record.confirmed = (to >= Awareness::Lost).then_some((Sensing { at: now, sense: FORCED }, place));
        record.note(&FORCED, now);
        record.attention = record.attention.min(meter);
        self.set_meter(index, meter);
        self.set_awareness(index, to, Cause::Command);
        if (to, role) == (Awareness::Detected, Role::Threat) {
            self.mind.remember(Observation::Confirmed(FORCED), Cause::Command);
        }
        Ok(())
    }
}
