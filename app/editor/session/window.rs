//! What a pane can ask of the window: a dialog, a line in the status bar, or another pane.

use super::{
    Dialog, Session,
    dialog::Message,
    pane::{Pane, Request},
};

#[derive(Default)]
pub struct Window {
    /// The latest thing done, for the status bar.
    pub status: String,
    /// The last one is on top.
    pub dialogs: Vec<Box<dyn Dialog>>,
    pub dock_requests: Vec<Request>,
    /// Whether one pane fills the window.
    pub maximised: bool,
    /// Off in tests, where nobody could answer one.
    pub native_dialogs: bool,
    pub quitting: bool,
}

impl Session {
    pub(crate) fn set_status(&self, text: impl Into<String>) {
        let text = text.into();
        self.queue(|session| session.window.status = text);
    }

    pub(crate) fn ask(&self, dialog: impl Dialog + 'static) {
        self.queue(|session| session.window.dialogs.push(Box::new(dialog)));
    }

    pub(crate) fn tell(&self, title: &str, lines: Vec<impl ToString>) {
        self.ask(Message { title: title.to_owned(), lines: lines.iter().map(ToString::to_string).collect() });
    }

    pub(crate) fn show_pane(&self, pane: Pane) {
        self.ask_dock(Request::Show(pane));
    }

    pub(crate) fn ask_dock(&self, request: Request) {
        self.queue(move |session| session.window.dock_requests.push(request));
    }

    /// Whether a pane may act on keys. A dialog or a take has them otherwise.
    pub(crate) fn panes_have_keys(&self) -> bool {
        self.window.dialogs.is_empty() && self.playing().is_none()
    }
}
