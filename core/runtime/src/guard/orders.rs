//! Carries out the game's commands to one guard.

use super::{
    Contact, Guard, Record, Role, Shared, Stand, Turn, activity::Progress, memory::lifted, mind::Happening,
    record::Sensing,
};
use crate::{
    Awareness, Cause, Error, GuardCommand, GuardId, Intent, Sense, Source, TargetId, list::set_member,
    space::amount,
};

/// A forced awareness is knowledge without sensing.
const FORCED: Sense = Sense::AlwaysAware;

impl Guard {
    /// A new preset is the world's to give, because its layers go over it.
    pub fn obey(&mut self, id: GuardId, command: GuardCommand, shared: &mut Shared) -> Result<(), Error> {
        let (body, space) = (&mut self.body, shared.space);
        match command {
            GuardCommand::Pose(pose) => body.stand = Stand::new(pose, space, body.stand.facing)?,
            GuardCommand::Home(pose) => body.home = Stand::new(pose, space, body.home.facing)?,
            GuardCommand::Team(team) => body.team = team,
            GuardCommand::Indoors(indoors) => body.indoors = indoors,
            GuardCommand::Sense(sense, on) => set_member(&mut body.senses_off, sense, !on),
            GuardCommand::Multiplier(sense, factor) => body.multipliers.set(sense, amount(factor)?),
            GuardCommand::HearingRange(factor) => body.hearing_range = amount(factor)?,
            GuardCommand::Block(target, blocked) => set_member(&mut body.blocked, target, blocked),
            GuardCommand::Squad(squad) => {
                body.squad = squad;
                self.turn(id, shared).leave_search();
            }
            GuardCommand::Flag(name, set) => {
                set_member(&mut body.flags, name, set);
                self.awake(id, shared);
            }
            GuardCommand::Sensing(on) => {
                body.sensing = on;
                self.awake(id, shared).drop_records(|_| !on);
            }
            GuardCommand::Preset(preset) => {
                body.has_preset = preset.is_some();
                if preset.is_none() {
                    let mut turn = self.awake(id, shared);
                    turn.drop_records(|_| true);
                    turn.leave_search();
                    turn.mind.intent = Intent::STILL;
                }
            }
            GuardCommand::Arrived => self.awake(id, shared).stop(Progress::Arrived),
            GuardCommand::Unreachable => self.awake(id, shared).stop(Progress::Unreachable),
            GuardCommand::Force(target, awareness) => {
                shared.targets.get(target).ok_or(Error::NoSuchTarget)?;
                self.awake(id, shared).force(target, awareness)?;
            }
            GuardCommand::Forget(source) => {
                self.awake(id, shared).drop_records(|record| record.source == source)
            }
            GuardCommand::ForgetAll => self.awake(id, shared).drop_records(|_| true),
            GuardCommand::Broadcast(radius) => {
                let radius = space.length_in(radius)?;
                self.awake(id, shared).broadcast(radius);
            }
        }
        Ok(())
    }

    fn awake<'a>(&'a mut self, id: GuardId, shared: &'a mut Shared) -> Turn<'a> {
        let mut turn = self.turn(id, shared);
        turn.wake();
        turn
    }

    /// Lets go of a target or an ally that has left the world.
    pub fn let_go(&mut self, id: GuardId, source: Source, shared: &mut Shared) {
        if let Some(target) = source.target() {
            set_member(&mut self.body.blocked, target, false);
            set_member(&mut self.mind.handled, target, false);
            self.mind.intent.fight.take_if(|fought| *fought == target);
        }
        let fighting = self.mind.target.map(Source::Target) == Some(source);
        if fighting || self.mind.record(source).is_some() {
            let mut turn = self.awake(id, shared);
            turn.forget_where(|record| record.source == source, Some(Cause::Removed));
            // Or a condition would still find it just seen.
            let is_about_it =
                |cause: &Cause| matches!(cause, Cause::Sensed { source: own, .. } if *own == source);
            turn.mind.recent.retain(|recent| !is_about_it(&recent.cause));
            if fighting {
                turn.set_target(None);
            }
        }
    }
}

impl Turn<'_> {
    fn drop_records(&mut self, doomed: impl Fn(&Record) -> bool) {
        self.forget_where(doomed, None);
        self.mind.highest = self.mind.awareness();
        if self.mind.records.is_empty() {
            self.mind.recent.clear();
        }
    }

    fn force(&mut self, id: TargetId, to: Awareness) -> Result<(), Error> {
        let target = self.shared.targets.get(id).ok_or(Error::NoSuchTarget)?;
        let (source, place, now) = (Source::Target(id), target.figure.position, self.mind.clock);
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
            self.mind.remember(Happening::Confirmed(FORCED), Cause::Command);
        }
        Ok(())
    }
}
