//! States and transitions at which playback pauses. They are not saved.

use std::{collections::BTreeSet, ops::Range};

use lookout_schema::{Name, Path};
use lookout_sim::{Event, EventKind, GuardEvent, Recording};

use super::Session;

/// Each is a preset's name and the path of a state or a transition in it.
#[derive(Debug, Default)]
pub struct Breakpoints(BTreeSet<(Name, Path)>);

impl Session {
    pub(crate) fn toggle_breakpoint(&self, preset: &str, path: &Path) {
        let (preset, path) = (preset.to_owned(), path.clone());
        self.queue(move |session| session.breakpoints.toggle(&preset, &path));
    }
}

impl Breakpoints {
    pub fn of<'a>(&'a self, preset: &'a str) -> impl Iterator<Item = &'a Path> {
        self.0.iter().filter(move |(name, _)| name == preset).map(|(_, path)| path)
    }

    fn toggle(&mut self, preset: &str, path: &Path) {
        let breakpoint = (Name::from(preset), path.clone());
        if path.key_at(0) == Some("machine") && path.0.len() == 3 && !self.0.remove(&breakpoint) {
            self.0.insert(breakpoint);
        }
    }

    /// The first change of state in `ticks` that hits one.
    pub(super) fn first_hit<'a>(&self, recording: &'a Recording, ticks: Range<u32>) -> Option<&'a Event> {
        let stage = recording.stage();
        let hits = |event: &Event| {
            let EventKind::Guard(GuardEvent::State { transition: Some(transition), .. }) = &event.kind else {
                return None;
            };
            let name = &stage.def().guards.iter().find(|guard| guard.name == event.who)?.preset;
            let state = &stage.library().presets.get(name)?.def().machine.transitions.get(transition)?.to;
            let paths = [
                Path::dotted("machine.transitions").key(transition),
                Path::dotted("machine.states").key(state),
            ];
            Some(self.of(name).any(|path| paths.contains(path)))
        };
        let events = if self.0.is_empty() || ticks.is_empty() { &[] } else { recording.events_in(ticks) };
        events.iter().find(|event| hits(event) == Some(true))
    }
}
