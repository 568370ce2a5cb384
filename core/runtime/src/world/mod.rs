//! The game's handle on its guards and targets.

mod bodies;
mod capture;
mod definitions;
mod disturbances;
mod draw;
mod hunts;
mod lamps;
mod latest;
mod layout;
#[cfg(feature = "link")]
mod link;
mod notices;
mod outline;
mod places;
mod reload;
mod reports;
mod roles;
mod save;
mod step;
mod view;
mod voices;
mod zones;

use std::time::Duration;

pub(crate) use capture::Call;
use capture::CaptureBuffer;
#[cfg(feature = "link")]
pub(crate) use capture::Window;
pub use capture::{Capture, CaptureCursor, Frame, SightLine};
pub use draw::{Drawing, Ink, Label, Line};
pub use hunts::{BeliefCell, HuntGoal, HuntView};
pub use layout::{LayoutError, LoadedLayout};
pub use places::TraceView;
pub(crate) use step::Step;
pub use view::{Cell, Indicator, SearchView, TargetView};
pub use zones::ZoneView;

use crate::{
    Error, Event, GuardCommand, GuardDef, GuardId, Outline, Source, Space, TargetCommand, TargetDef,
    TargetId,
    guard::{Guard, Shared},
    id::Arena,
    notice::{Notices, Word},
    space::amount,
    target::{Hiding, Target, TargetBody},
};

/// Every guard and target of one level. Cloning it gives a snapshot to rewind to.
///
/// The same calls in the same order give the same bits on every run and platform.
#[derive(Clone, Debug, Default)]
pub struct World {
    seed: u64,
    guards: Arena<GuardId, Guard>,
    shared: Shared,
    layering: reload::Layering,
    latest: latest::Latest,
    notices: Notices,
    step: Step,
    /// What the latest step returned.
    events: Vec<Event>,
    outline: Outline,
    capture: Option<CaptureBuffer>,
    #[cfg(feature = "link")]
    link: link::LinkSlot,
}

impl World {
    /// An empty world in metres, with z up.
    pub fn new(seed: u64) -> Self {
        Self { seed, ..Self::default() }
    }

    /// An empty world in the game's own axes and units.
    pub fn in_space(seed: u64, space: Space) -> Self {
        let mut world = Self::new(seed);
        world.shared.space = space;
        world
    }

    /// The game's axes and units.
    pub fn space(&self) -> Space {
        self.shared.space
    }

    /// The sum of all steps so far.
    pub fn now(&self) -> Duration {
        self.shared.now.duration()
    }

    /// Adds a guard. It has its first intent after the next step.
    pub fn add_guard(&mut self, mut def: GuardDef) -> Result<GuardId, Error> {
        def.preset = self.latest.preset(&def.preset);
        self.capture_call(|| Call::AddGuard(Box::new(def.clone())));
        let preset = self.layering.layered(&def.preset);
        Ok(self.guards.insert(Guard::new(def, preset, self.shared.space, self.seed, self.shared.now)?))
    }

    /// Removes a guard, as when it dies. What it sent in its last step never lands.
    pub fn remove_guard(&mut self, id: GuardId) -> Result<(), Error> {
        self.capture_call(|| Call::RemoveGuard(id));
        let mut guard = self.guards.remove(id).ok_or(Error::NoSuchGuard)?;
        guard.as_mut(id, &mut self.shared).leave_search();
        self.shared.variables.remove_own(id);
        self.drop_source(Source::Ally(id));
        Ok(())
    }

    /// Adds a target or a thing.
    pub fn add_target(&mut self, def: TargetDef) -> Result<TargetId, Error> {
        self.capture_call(|| Call::AddTarget(Box::new(def.clone())));
        let mut target = Target::new(def, self.shared.space)?;
        self.notices.note_facts(target.facts.list());
        target.locate(&self.shared.zones);
        Ok(self.shared.targets.insert(target))
    }

    /// Removes a target. Every guard forgets it.
    pub fn remove_target(&mut self, id: TargetId) -> Result<(), Error> {
        self.capture_call(|| Call::RemoveTarget(id));
        self.shared.targets.remove(id).ok_or(Error::NoSuchTarget)?;
        self.drop_source(Source::Target(id));
        Ok(())
    }

    fn drop_source(&mut self, source: Source) {
        self.shared.searches.call_off_hunts_for(source);
        for (id, guard) in self.guards.iter_mut() {
            guard.drop_source(id, source, &mut self.shared);
        }
    }

    /// Changes a guard at once. Any events come with the next step's.
    pub fn command(&mut self, id: GuardId, mut command: GuardCommand) -> Result<(), Error> {
        if let GuardCommand::Preset(Some(preset)) = &mut command {
            *preset = self.latest.preset(preset);
        }
        self.capture_call(|| Call::Guard(id, command.clone()));
        let guard = self.guards.get_mut(id).ok_or(Error::NoSuchGuard)?;
        if let GuardCommand::Preset(Some(preset)) = &command {
            self.layering.give(id, guard, preset.clone(), &mut self.shared);
        }
        if let GuardCommand::Flag(name, _) | GuardCommand::Variable(name, _) = &command {
            self.notices.note(Word::Flag, name);
        }
        guard.apply(id, command, &mut self.shared)
    }

    /// Changes a target at once.
    pub fn command_target(&mut self, id: TargetId, command: TargetCommand) -> Result<(), Error> {
        self.capture_call(|| Call::Target(id, command.clone()));
        let target = self.shared.targets.get_mut(id).ok_or(Error::NoSuchTarget)?;
        match command {
            TargetCommand::Pose(pose) => target.body = TargetBody::new(pose, self.shared.space)?,
            TargetCommand::Team(team) => target.team = team,
            TargetCommand::Tags(tags) => target.tags = tags,
            TargetCommand::Registered(registered) => target.registered = registered,
            TargetCommand::Multiplier(sense, factor) => target.multipliers.set(sense, amount(factor)?),
            TargetCommand::Fact(name, value) => {
                self.notices.note(Word::Fact, &name);
                target.own_facts = target.own_facts.with(name, value)?;
            }
            TargetCommand::Footsteps(def) => target.set_footsteps(def, self.shared.space)?,
            TargetCommand::Hidden(false) => target.hiding = None,
            TargetCommand::Hidden(true) => {
                let watching = self.guards.iter().filter(|(_, guard)| {
                    guard.mind.record(Source::Target(id)).is_some_and(|record| record.is_held())
                });
                let known_to = watching.map(|(guard, _)| guard).collect();
                target.hiding = Some(Hiding { place: target.body.position, known_to });
            }
            TargetCommand::Attacked => target.attacked = Some(self.shared.now),
        }
        target.locate(&self.shared.zones);
        Ok(())
    }
}
