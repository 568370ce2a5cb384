//! Showing a game's capture in place of a scenario.

use std::{path::Path, sync::Arc};

use lookout_project::FileId;

use lookout_sim::Recording;

use super::{Session, Showing};

pub struct OpenCapture {
    pub name: String,
    /// The scenario to go back to.
    behind: Option<FileId>,
}

impl Session {
    pub(crate) fn capture(&self) -> Option<&OpenCapture> {
        let Showing::Capture(capture) = &self.showing else { return None };
        Some(capture)
    }

    pub(crate) fn show_capture(&self, path: &Path, recording: Recording) {
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let (behind, recording) = (self.last_scenario(), Arc::new(recording));
        let shown = Arc::clone(&recording);
        self.queue(|session| {
            session.show(Showing::Capture(OpenCapture { name, behind }));
            session.show_run(shown, 0);
        });
        self.select_first_guard();
        // A capture is mostly written just after the player was spotted, so it opens on the last detection.

        if let Some(event) = recording.events().iter().rfind(|event| event.detected().is_some()) {
            self.go_to_event(event);
        }
    }

    /// Goes back from a capture or a live game.
    pub(crate) fn close_game(&self) {
        self.queue(|session| session.show_scenario(session.last_scenario()));
        self.select_first_guard();
    }

    /// The scenario on show, or the one behind the game.
    pub(super) fn last_scenario(&self) -> Option<FileId> {
        let behind = self.capture().map(|capture| &capture.behind).or(self.live().map(|live| &live.behind));
        behind.map_or(self.scenario(), Option::as_ref).cloned()
    }
}
