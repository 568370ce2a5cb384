//! Asks for a file or a folder: through the desktop's own dialog, or typed where there is none.

use std::{
    path::PathBuf,
    time::{Duration, Instant},
};

use eframe::egui::{TextEdit, Ui};
use rfd::FileDialog;

use crate::editor::{
    session::{Dialog, Flow, Session},
    ui::{
        theme,
        widgets::{self, Choice, buttons, text_field},
    },
};

/// With no desktop portal, rfd answers as Cancel does, only sooner than a person could.
const TOO_QUICK: Duration = Duration::from_millis(400);

type Then = Box<dyn Fn(&Session, PathBuf)>;

pub struct PathPrompt {
    title: &'static str,
    advice: &'static str,
    text: String,
    then: Then,
}

impl PathPrompt {
    /// `pick` is one of rfd's, such as [`FileDialog::pick_folder`].
    pub fn ask(
        session: &Session,
        title: &'static str,
        advice: &'static str,
        pick: fn(FileDialog) -> Option<PathBuf>,
        then: impl Fn(&Session, PathBuf) + 'static,
    ) {
        match native(session, title, pick) {
            Ok(path) => path.into_iter().for_each(|path| then(session, path)),
            Err(NoDialog) => session.ask(Self { title, advice, text: String::new(), then: Box::new(then) }),
        }
    }
}

/// A folder's path to type, with a button for the desktop's picker.
#[derive(Default)]
pub struct FolderField {
    no_picker: bool,
}

impl FolderField {
    /// Fills the rest of a row. It gives a folder that has just been picked.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        session: &Session,
        text: &mut String,
        name: &str,
        takes_keyboard: bool,
    ) -> Option<PathBuf> {
        const BUTTON_WIDTH: f32 = 90.0;
        let width = ui.available_width() - BUTTON_WIDTH;
        if takes_keyboard {
            text_field(ui, text, name, width);
        } else {
            widgets::named(ui.add(TextEdit::singleline(text).desired_width(width).margin(4.0)), name);
        }
        if !ui.button("Browse…").clicked() {
            return None;
        }
        let picked = native(session, name, FileDialog::pick_folder);
        self.no_picker = picked.is_err();
        picked.ok().flatten()
    }

    /// Says why the button did nothing, if it did.
    pub fn note(&self, ui: &mut Ui) {
        if self.no_picker {
            ui.colored_label(theme::of(ui).warning, "This desktop has no folder picker, so type the path.");
        }
    }
}

/// This desktop has no file dialog.
pub struct NoDialog;

pub fn native(
    session: &Session,
    title: &str,
    pick: fn(FileDialog) -> Option<PathBuf>,
) -> Result<Option<PathBuf>, NoDialog> {
    let started = Instant::now();
    let dialog = session
        .project
        .root()
        .into_iter()
        .fold(FileDialog::new().set_title(title), FileDialog::set_directory);
    match session.window.native_dialogs.then(|| pick(dialog)).flatten() {
        None if started.elapsed() < TOO_QUICK => Err(NoDialog),
        path => Ok(path),
    }
}

/// A path as people paste it: perhaps in quotes, or from `~`.
pub fn typed(text: &str) -> PathBuf {
    let text = text.trim().trim_matches('"');
    match (text.strip_prefix("~/"), std::env::home_dir()) {
        (Some(rest), Some(home)) => home.join(rest),
        _ => text.into(),
    }
}

impl Dialog for PathPrompt {
    fn title(&self) -> String {
        self.title.to_owned()
    }

    fn show(&mut self, ui: &mut Ui, session: &Session) -> Flow {
        ui.weak(self.advice);
        text_field(ui, &mut self.text, "Path", f32::INFINITY);
        match buttons(ui, "OK", !self.text.trim().is_empty(), &["Cancel"]) {
            None => return Flow::Stay,
            Some(Choice::Main) => (self.then)(session, typed(&self.text)),
            Some(Choice::Other(_)) => {}
        }
        Flow::Close
    }
}
