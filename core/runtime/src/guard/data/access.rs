//! Borrows one guard together with the part of the world that it may touch.

use glam::Vec3;

use super::{Ally, Body, Message, Mind};
use crate::{
    Event, EventKind, GuardId, Inputs, PlaceId, Preset, Sense, Space, TargetId,
    def::{PresetDef, State},
    id::Arena,
    light::Lighting,
    place::{Place, Route},
    preset::{CurveGraph, StatePlan},
    search::Searches,
    target::Target,
    time::Time,
    trace::Traces,
    variables::Variables,
    zone::Zones,
};

/// The part of the world that all guards share.
#[derive(Clone, Debug, Default)]
pub(crate) struct Shared {
    pub space: Space,
    pub now: Time,
    pub targets: Arena<TargetId, Target>,
    pub zones: Zones,
    pub lighting: Lighting,
    pub searches: Searches,
    pub places: Arena<PlaceId, Place>,
    pub routes: Vec<Route>,
    pub traces: Traces,
    /// Every active guard. It is listed only in a step in which a guard that may go to one thinks.
    pub allies: Vec<Ally>,
    /// The targets in hiding places, listed once a step so that no guard goes through all of them.
    pub hidden: Vec<TargetId>,
    pub variables: Variables,
    /// Sent this step, to land in the next.
    pub outbox: Vec<Message>,
    pub events: Vec<Event>,
    /// Working space for curve graphs.
    pub values: Vec<f32>,
}

/// A guard to read.
#[derive(Clone, Copy)]
pub(crate) struct GuardRef<'a> {
    pub id: GuardId,
    pub body: &'a Body,
    pub preset: &'a Preset,
    pub mind: &'a Mind,
    pub shared: &'a Shared,
}

/// A guard to change.
pub(crate) struct GuardMut<'a> {
    pub id: GuardId,
    pub body: &'a Body,
    pub preset: &'a Preset,
    pub mind: &'a mut Mind,
    pub shared: &'a mut Shared,
}

impl<'a> GuardRef<'a> {
    pub fn def(&self) -> &'a PresetDef {
        self.preset.def()
    }

    pub fn plan(&self) -> &'a StatePlan {
        &self.preset.plan().states[self.mind.state]
    }

    pub fn position(&self) -> Vec3 {
        self.body.pose.position
    }

    pub fn eye(&self) -> Vec3 {
        self.position() + self.body.eye_offset(self.preset)
    }

    /// The target, if it exists and this guard is allowed to sense it.
    #[inline]
    pub fn sensable(&self, id: TargetId) -> Option<&'a Target> {
        let target = self.shared.targets.get(id)?;
        (self.body.may_sense(self.preset, id, target) && !self.mind.handled.contains(&id)).then_some(target)
    }

    /// The guard's and the target's multipliers together.
    pub fn multiplier(&self, sense: &Sense, target: Option<TargetId>) -> f32 {
        let target = target.and_then(|id| self.shared.targets.get(id));
        self.body.multipliers.get(sense) * target.map_or(1.0, |target| target.multipliers.get(sense))
    }
}

impl<'a> GuardMut<'a> {
    pub fn as_ref(&self) -> GuardRef<'_> {
        GuardRef { id: self.id, body: self.body, preset: self.preset, mind: self.mind, shared: self.shared }
    }

    pub fn def(&self) -> &'a PresetDef {
        self.preset.def()
    }

    pub fn plan(&self) -> &'a StatePlan {
        &self.preset.plan().states[self.mind.state]
    }

    pub fn state(&self) -> &'a State {
        &self.plan().def
    }

    pub fn position(&self) -> Vec3 {
        self.body.pose.position
    }

    pub fn emit(&mut self, kind: EventKind) {
        self.shared.events.push(Event::new(self.id, kind));
    }

    pub fn run(&mut self, graph: &CurveGraph, inputs: &Inputs) -> f32 {
        graph.run(graph.reading(inputs), inputs.facts(), &self.mind.counters, &mut self.shared.values)
    }

    /// Brings its clock up to the world's, for something that happens between evaluations.
    pub fn wake(&mut self) {
        self.mind.clock = self.shared.now;
        self.mind.woken = true;
        self.mind.idle = false;
    }
}
