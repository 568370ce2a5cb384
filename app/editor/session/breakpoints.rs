//! States and transitions at which playback pauses, and a live game too. They are not saved.

use std::{collections::BTreeSet, ops::Range};

use lookout_project::{Document, FileId, Kind};
use lookout_runtime::link::Breakpoint;
use lookout_schema::{Name, Path};
use lookout_sim::{Event, EventKind, GuardEvent, Recording};

use super::Session;

/// Each is a preset or a part, and the path of a state or a transition in it.
#[derive(Debug, Default)]
pub struct Breakpoints(BTreeSet<(FileId, Path)>);

impl Session {
    pub(crate) fn toggle_breakpoint(&self, file: &FileId, path: &Path) {
        let (file, path) = (file.editable(), path.clone());
        self.queue(move |session| session.breakpoints.toggle(file, path));
    }
}

impl Breakpoints {
    pub fn of(&self, file: &FileId) -> impl Iterator<Item = &Path> {
        let file = file.editable();
        self.0.iter().filter(move |(own, _)| *own == file).map(|(_, path)| path)
    }

    fn toggle(&mut self, file: FileId, path: Path) {
        let can_pause = path.key_at(0) == Some("machine") && path.0.len() == 3;
        let breakpoint = (file, path);
        if can_pause && !self.0.remove(&breakpoint) {
            self.0.insert(breakpoint);
        }
    }

    /// Whether there is one at a path of a compiled preset, in whichever file that is written.
    fn is_at(&self, document: &Document, preset: &FileId, path: &Path) -> bool {
        document
            .written_at(preset, path)
            .into_iter()
            .any(|(file, path)| self.0.contains(&(file.editable(), path)))
    }

    /// Those that a game with these presets can hit.
    pub(super) fn for_game<'a>(
        &self,
        document: &Document,
        presets: impl Iterator<Item = &'a Name>,
    ) -> Vec<Breakpoint> {
        let mut found = Vec::new();
        for name in presets.filter(|_| !self.0.is_empty()) {
            let Ok(file) = document.find(Kind::Preset, name) else { continue };
            let resolved = document.preset(&file);
            let Some(machine) = resolved.value.as_ref().map(|preset| &preset.def().machine) else { continue };
            let is_set = |list: &str, key: &Name| self.is_at(document, &file, &Path::dotted(list).key(key));
            let states = machine.states.keys().filter(|key| is_set("machine.states", key));
            found.extend(states.map(|key| Breakpoint::state(name.clone(), key.clone())));
            let transitions = machine.transitions.keys().filter(|key| is_set("machine.transitions", key));
            found.extend(transitions.map(|key| Breakpoint::transition(name.clone(), key.clone())));
        }
        found
    }

    /// The first change of state in `ticks` that hits one: by its transition, or by what it enters.
    pub(super) fn first_hit<'a>(
        &self,
        document: &Document,
        recording: &'a Recording,
        ticks: Range<u32>,
    ) -> Option<&'a Event> {
        let stage = recording.stage();
        let hits = |event: &Event| {
            let EventKind::Guard(GuardEvent::State { transition: Some(transition), .. }) = &event.kind else {
                return None;
            };
            let name = &stage.def().guards.iter().find(|guard| guard.name == event.who)?.preset;
            let preset = document.find(Kind::Preset, name).ok()?;
            let entered = recording.entered_by(event, &stage.library().presets.get(name)?.def().machine);
            let paths = entered.into_iter().map(|key| Path::dotted("machine.states").key(key));
            let mut paths = paths.chain([Path::dotted("machine.transitions").key(transition)]);
            Some(paths.any(|path| self.is_at(document, &preset, &path)))
        };
        let events = if self.0.is_empty() || ticks.is_empty() { &[] } else { recording.events_in(ticks) };
        events.iter().find(|event| hits(event) == Some(true))
    }
}
