//! What the selected guard is doing at the playhead.

use std::sync::Arc;

use lookout_project::FileId;
use lookout_runtime::{
    GuardView, Inputs, Memory, Name, Source,
    def::{Input, PresetDef},
};
use lookout_sim::{EventKind, Recording, Simulation, Target};

use crate::editor::Session;

pub struct Live {
    moment: Arc<Simulation>,
    recording: Arc<Recording>,
    pub name: Name,
    selected_target: Option<Name>,
}

impl Live {
    pub fn of(session: &Session, preset: &FileId) -> Option<Self> {
        let live = Self {
            moment: session.moment()?,
            recording: session.recording()?,
            name: session.guard.clone()?,
            selected_target: session.target.clone(),
        };
        (live.guard()?.preset()?.name() == preset.name()).then_some(live)
    }

    pub fn guard(&self) -> Option<GuardView<'_>> {
        self.moment.world().guard(self.moment.guard(&self.name)?.id())
    }

    pub fn seconds(&self) -> f32 {
        self.moment.seconds() as f32
    }

    /// What the guard has done up to now, the latest first, with its age in seconds.
    pub fn past(&self) -> impl Iterator<Item = (f32, &EventKind)> {
        let events = self.recording.events_in(0..self.moment.tick() + 1).iter().rev();
        let age = |tick| self.seconds() - self.recording.stage().seconds(tick) as f32;
        events.filter(|event| event.who == self.name).map(move |event| (age(event.tick), &event.kind))
    }

    /// The key of the transition that led to the present state.
    pub fn last_transition(&self) -> Option<&Name> {
        self.past().find_map(|(_, event)| match event {
            EventKind::State { transition, .. } => Some(transition.as_ref()),
            _ => None,
        })?
    }

    /// The selected target, or else the one that the guard minds most, or else the first.
    pub fn target(&self) -> Option<&Target> {
        let present = || self.moment.targets().iter().filter(|target| target.is_present());
        let minded = self.guard()?.most_aware().and_then(|memory| memory.source.target());
        (present().find(|target| Some(target.name()) == self.selected_target.as_ref()))
            .or_else(|| present().find(|target| Some(target.id()) == minded))
            .or_else(|| present().next())
    }

    /// Whom the guard has picked to fight.
    pub fn picked(&self) -> Option<&Name> {
        self.moment.name_of(Source::Target(self.guard()?.target()?))
    }

    pub fn memory(&self) -> Option<Memory> {
        self.guard()?.memory(Source::Target(self.target()?.id()))
    }

    /// What the graph with this key is given about the target.
    pub fn inputs(&self, def: &PresetDef, graph: &Name) -> Option<Inputs> {
        let (guard, target) = (self.guard()?, self.target()?);
        // A near miss is over within a step, so there is no present value to show.
        if def.danger.graph.as_ref() == Some(graph) {
            return None;
        }
        let remembered = guard.inputs(Source::Target(target.id()));
        let looks = [&def.sight.graph, &def.score.graph].iter().any(|role| role.as_ref() == Some(graph));
        match remembered {
            Some(inputs) if !looks => Some(inputs),
            _ => Some(
                guard
                    .inputs_in_view(target.id())?
                    .with(Input::Light, self.moment.light_at(target.position())),
            ),
        }
    }
}
