//! A guard together with what it may touch while it thinks.

use glam::Vec3;

use super::{Body, Guard, Message, Mind};
use crate::{
    Event, EventKind, GuardId, Inputs, Preset, Sense, Space, TargetId,
    def::{Behaviour, PresetDef, State},
    id::Arena,
    preset::{CurveGraph, StatePlan},
    search::Searches,
    target::Target,
    time::Time,
};

/// The part of the world that all guards share.
#[derive(Clone, Debug, Default)]
pub(crate) struct Shared {
    pub space: Space,
    pub now: Time,
    pub targets: Arena<TargetId, Target>,
    pub searches: Searches,
    /// Sent this step, to land in the next.
    pub outbox: Vec<Message>,
    pub events: Vec<Event>,
    /// Working space for curve graphs.
    pub values: Vec<f32>,
}

/// A guard to read.
#[derive(Clone, Copy)]
pub(crate) struct Moment<'a> {
    pub id: GuardId,
    pub body: &'a Body,
    pub preset: &'a Preset,
    pub mind: &'a Mind,
    pub shared: &'a Shared,
}

/// A guard to change.
pub(crate) struct Turn<'a> {
    pub id: GuardId,
    pub body: &'a Body,
    pub preset: &'a Preset,
    pub mind: &'a mut Mind,
    pub shared: &'a mut Shared,
}

impl Guard {
    pub fn moment<'a>(&'a self, id: GuardId, shared: &'a Shared) -> Moment<'a> {
        Moment { id, body: &self.body, preset: &self.preset, mind: &self.mind, shared }
    }

    pub fn turn<'a>(&'a mut self, id: GuardId, shared: &'a mut Shared) -> Turn<'a> {
        Turn { id, body: &self.body, preset: &self.preset, mind: &mut self.mind, shared }
    }
}

impl<'a> Moment<'a> {
    pub fn def(&self) -> &'a PresetDef {
        self.preset.def()
    }

    pub fn plan(&self) -> &'a StatePlan {
        &self.preset.plan().states[self.mind.state]
    }

    pub fn position(&self) -> Vec3 {
        self.body.stand.position
    }

    pub fn eye(&self) -> Vec3 {
        self.position() + Vec3::Z * self.def().body.eye_height
    }

    /// The target, if it exists and this guard is allowed to sense it.
    #[inline]
    pub fn sensible(&self, id: TargetId) -> Option<&'a Target> {
        let target = self.shared.targets.get(id)?;
        (self.body.may_sense(self.preset, id, target) && !self.mind.handled.contains(&id)).then_some(target)
    }

    /// The guard's and the target's multipliers together.
    pub fn multiplier(&self, sense: &Sense, target: Option<TargetId>) -> f32 {
        let target = target.and_then(|id| self.shared.targets.get(id));
        self.body.multipliers.get(sense) * target.map_or(1.0, |target| target.multipliers.get(sense))
    }
}

impl<'a> Turn<'a> {
    pub fn moment(&self) -> Moment<'_> {
        Moment { id: self.id, body: self.body, preset: self.preset, mind: self.mind, shared: self.shared }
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
        self.body.stand.position
    }

    pub fn emit(&mut self, kind: EventKind) {
        self.shared.events.push(Event::new(self.id, kind));
    }

    pub fn run(&mut self, graph: &CurveGraph, inputs: &Inputs) -> f32 {
        graph.run(graph.reading(inputs), &self.mind.counters, &mut self.shared.values)
    }

    /// Brings its clock up to the world's, for something that happens between evaluations.
    pub fn wake(&mut self) {
        self.mind.clock = self.shared.now;
        self.mind.woken = true;
        self.mind.idle = false;
    }

    /// Everything that follows sensing.
    #[inline]
    pub fn think(&mut self) {
        self.mind.woken = false;
        if self.mind.idle {
            self.starts_ranking();
        } else if self.body.has_preset {
            self.think_through();
        }
    }

    fn think_through(&mut self) {
        self.pick_target();
        let rests = |turn: &Self| turn.mind.started && turn.mind.is_blank() && turn.plan().rests;
        if !rests(self) {
            self.run_machine();
        }
        self.announce_highest();
        self.behave();
        for recent in self.mind.recent.iter_mut().filter(|recent| !recent.what.continuous()) {
            recent.fresh = false;
        }
        self.mind.idle = rests(self)
            && self.def().targeting.filter
            && matches!(self.state().behaviour, Behaviour::Hold | Behaviour::Patrol)
            && !self.mind.recent.iter().any(|recent| recent.fresh);
    }
}
