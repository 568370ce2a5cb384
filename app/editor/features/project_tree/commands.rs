//! The commands that make, copy, rename and delete files.

use eframe::egui::Key;
use egui_phosphor::regular as icon;
use lookout_project::{FileId, Kind};

use crate::editor::{
    features::dialogs::{self, Naming},
    session::{
        Session,
        command::{CTRL, Command},
    },
};

pub const NEW_PRESET: Command =
    Command::new(icon::SHIELD_PLUS, "New guard preset…", "Make a new kind of guard", |session| {
        Naming::new_file(session, Kind::Preset)
    })
    .key(CTRL, Key::N);
pub const NEW_SCENARIO: Command =
    Command::new(icon::FILM_SLATE, "New scenario…", "Make a scenario to try guards in", |session| {
        Naming::new_file(session, Kind::Scenario)
    });
pub const NEW_PART: Command = Command::new(
    icon::PUZZLE_PIECE,
    "New shared part…",
    "Make states or a curve graph for several guards",
    |session| Naming::new_file(session, Kind::Part),
);
pub const NEW_LAYER: Command =
    Command::new(icon::STACK, "New layer…", "Make a list of changes, such as a difficulty", |session| {
        Naming::new_file(session, Kind::Layer)
    });
pub const NEW_VARIANT: Command =
    Command::new(icon::GIT_BRANCH, "New variant…", "Make a preset that inherits from this one", |session| {
        with_inspected(session, Naming::variant)
    })
    .when(|session| session.selection.file().is_some_and(|file| file.kind() == Kind::Preset));
pub const DUPLICATE: Command = Command::new(
    icon::COPY_SIMPLE,
    "Duplicate file…",
    "Copy the inspected file under a new name",
    |session| with_inspected(session, Naming::duplicate),
)
.when(|session| session.selection.file().is_some_and(|file| file.kind() != Kind::Project));
pub const RENAME: Command = Command::new(
    icon::PENCIL_SIMPLE,
    "Rename file…",
    "Rename the inspected file, and update what refers to it",
    |session| with_inspected(session, Naming::rename),
)
.when(has_own_file);
pub const DELETE: Command =
    Command::new(icon::TRASH, "Delete file…", "Delete the inspected file", |session| {
        with_inspected(session, dialogs::Deletion::open)
    })
    .when(has_own_file);

fn has_own_file(session: &Session) -> bool {
    session.selection.file().is_some_and(|file| !file.is_stock() && file.kind() != Kind::Project)
}

fn with_inspected(session: &Session, act: fn(&Session, &FileId)) {
    if let Some(file) = session.selection.file() {
        act(session, file);
    }
}
