//! Showing a game's capture in place of a scenario.

use std::{path::Path, sync::Arc};

use lookout_project::FileId;
use lookout_runtime::Awareness;
use lookout_sim::{EventKind, GuardEvent, Recording};

use super::{
    Session,
    pane::{Pane, Request},
};

/// While one is open there is no scenario, so nothing in the preview can be edited.
pub struct OpenCapture {
    pub name: String,
    /// The scenario to go back to.
    behind: Option<FileId>,
}

impl Session {
    pub(crate) fn show_capture(&mut self, path: &Path, recording: Recording) {
        let behind = self.capture.take().map_or(self.scenario.clone(), |capture| capture.behind);
        self.scenario = None;
        self.clear_run();
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        self.capture = Some(OpenCapture { name, behind });
        let recording = Arc::new(recording);
        self.recording = Some(Arc::clone(&recording));
        self.select_first_guard();
        // Someone wrote it because they were seen, most likely just before.
        let spots = |kind: &EventKind| {
            matches!(kind, EventKind::Guard(GuardEvent::Awareness { to: Awareness::Detected, .. }))
        };
        if let Some(event) = recording.events().iter().rfind(|event| spots(&event.kind)) {
            self.go_to_event(event, &recording);
        }
        self.dock_requests.extend([Pane::Preview, Pane::Timeline, Pane::Why].map(Request::Show));
    }

    pub(crate) fn close_capture(&mut self) {
        let behind = self.capture.as_ref().and_then(|capture| capture.behind.clone());
        self.show_scenario(behind);
        self.select_first_guard();
    }
}
