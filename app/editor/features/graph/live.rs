//! What the selected guard is doing at the playhead.

use std::sync::Arc;

use lookout_project::{Document, FileId, Kind, inlined_key};
use lookout_runtime::{
    GuardView, Inputs, Memory, Name, Source,
    def::{Input, Machine, PresetDef, Transition},
};
use lookout_sim::{Cursor, EventKind, GuardEvent, Recording, Simulation, Target};

use super::subject::{key_in, transitions};
use crate::editor::session::Session;

pub struct Live {
    moment: Arc<Simulation>,
    recording: Arc<Recording>,
    pub name: Name,
    selected_target: Option<Name>,
    /// For a part, the group of the guard's machine that it fills.
    group: Option<Name>,
}

impl Live {
    pub fn of(session: &Session, file: &FileId) -> Option<Self> {
        let mut live = Self {
            moment: session.moment()?,
            recording: session.recording()?,
            name: session.guard().cloned()?,
            selected_target: session.target().cloned(),
            group: None,
        };
        let preset = live.guard()?.preset()?.name();
        if file.kind() != Kind::Part {
            return (preset == file.name()).then_some(live);
        }
        let document = session.document();
        let groups = document.groups_filled_by(&document.find(Kind::Preset, preset).ok()?, file.name());
        live.group = Some(groups.iter().find(|group| live.is_in(group)).or(groups.first())?.clone());
        Some(live)
    }

    /// The machine that the guard runs, with its parts inlined.
    fn machine(&self) -> Option<&Machine> {
        Some(&self.guard()?.preset()?.def().machine)
    }

    /// What a key of the file on show is in that machine.
    fn running_key(&self, key: &str) -> Name {
        self.group.as_ref().map_or_else(|| key.into(), |group| inlined_key(group, key))
    }

    /// Whether the guard is in this state or group.
    pub fn is_in(&self, state: &str) -> bool {
        let running = self.machine().zip(self.guard());
        running.is_some_and(|(machine, guard)| machine.is_within(guard.state_key(), &self.running_key(state)))
    }

    /// The transition with this key as the guard runs it, if it is tried in the present state.
    pub fn tried(&self, key: &str) -> Option<&Transition> {
        let (machine, state) = (self.machine()?, self.guard()?.state_key());
        machine.transitions.get(&self.running_key(key)).filter(|transition| machine.tries(transition, state))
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

    /// The keys in `file` of the transition that led to the present state. An exit's wire counts too.
    pub fn last_transitions(&self, document: &Document, file: &FileId) -> Option<Vec<Name>> {
        let last = self.past().find_map(|(_, event)| match event {
            EventKind::Guard(GuardEvent::State { transition, .. }) => Some(transition.as_ref()),
            _ => None,
        })??;
        let preset = document.find(Kind::Preset, self.guard()?.preset()?.name()).ok()?;
        let written = document.written_at(&preset, &transitions().key(last));
        let own = written.iter().filter(|(source, _)| source.editable() == file.editable());
        Some(own.filter_map(|(_, path)| key_in(&transitions(), path).map(Name::from)).collect())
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
    pub fn inputs(&self, def: &PresetDef, graph: &Name, cursor: &mut Cursor) -> Option<Inputs> {
        let (guard, target) = (self.guard()?, self.target()?);
        if def.danger.graph.as_ref() == Some(graph) {
            return self.latest_shot(target, cursor);
        }
        if let Some((key, sense)) = def.senses.iter().find(|(_, it)| it.graph.as_ref() == Some(graph)) {
            return Some(guard.own_sense_gates(key, sense.targets.then(|| target.id()))?.inputs);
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

    /// A near miss is over within a step, so a Danger graph shows the target's latest shot.
    fn latest_shot(&self, target: &Target, cursor: &mut Cursor) -> Option<Inputs> {
        let mut past = self.recording.events_in(0..self.moment.tick() + 1).iter().rev();
        let (tick, from, to) = past.find_map(|event| match event.kind {
            EventKind::Shot { from, to } if event.who == *target.name() => Some((event.tick, from, to)),
            _ => None,
        })?;
        // A shot is judged before the guard moves in its tick.
        let then = cursor.seek(&self.recording, tick.saturating_sub(1));
        let guard = then.world().guard(then.guard(&self.name)?.id())?;
        let miss = guard.miss_distance(from.into(), to.into())?;
        Some(guard.inputs_in_view(target.id())?.with(Input::Distance, miss))
    }
}
