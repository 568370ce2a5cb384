//! States and transitions at which playback pauses. They are not saved.

use std::{collections::BTreeSet, ops::Range};

use lookout_project::{Document, FileId, Kind};
use lookout_schema::Path;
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
            let paths = paths.chain([Path::dotted("machine.transitions").key(transition)]);
            let mut written = paths.flat_map(|path| document.written_at(&preset, &path));
            Some(written.any(|(file, path)| self.0.contains(&(file.editable(), path))))
        };
        let events = if self.0.is_empty() || ticks.is_empty() { &[] } else { recording.events_in(ticks) };
        events.iter().find(|event| hits(event) == Some(true))
    }
}
