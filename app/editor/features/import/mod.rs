//! Bringing in the designer's own level: a linked map, or a picture to trace.

mod link;
mod parts;
mod picture;
mod plan;
mod preview;
mod share;
mod starter;
mod tree;
pub mod underlay;

use std::path::Path;

use egui_phosphor::regular as icon;
use lookout_project::{Document, FileId, Kind, MapFormat, resolved};
use lookout_schema::Described;
use lookout_sim::def::{LevelDef, ScenarioDef};
use rfd::FileDialog;
pub use share::{COPY_IN, MOVE_OUT};
pub use tree::linked_maps;

use self::{link::LinkDialog, picture::PictureDialog};
use crate::editor::{
    features::dialogs::PathPrompt,
    session::{Session, command::Command},
};

const PICTURE_ENDINGS: [&str; 3] = ["png", "jpg", "jpeg"];

pub const LINK_LEVEL: Command =
    Command::new(icon::MAP_TRIFOLD, "Link a level…", "Use a map from Tiled, LDtk or Moving AI", |session| {
        let advice =
            "Type the path of a .tmx, .tmj, .ldtk, .map or .level.ron file, or drop a map on the window.";
        let pick = |dialog: FileDialog| {
            let endings = Vec::from_iter(MapFormat::ENDINGS.iter().map(|it| it.0).chain(["ron"]));
            dialog.add_filter("Levels", &endings).pick_file()
        };
        PathPrompt::ask(session, "Link a level", advice, pick, |session, path| link(session, &path));
    });

pub const USE_LEVEL: Command =
    Command::new(icon::LINK, "Use in the open scenario", "Link the open scenario to this level", |session| {
        if let Some(level) = session.selection.file() {
            link_level_file(session, &session.document().path_of(level));
        }
    })
    .when(|session| session.scenario().is_some());

pub const UNLINK_LEVEL: Command = Command::new(
    icon::LINK_BREAK,
    "Unlink the level",
    "Keep only what the open scenario draws itself",
    |session| {
        edit_level(session, "Unlink the level", |level, _, _| link::copy_link(&LevelDef::default(), level));
    },
)
.when(has_link);

pub const LAY_PICTURE: Command = Command::new(
    icon::IMAGE,
    "Lay a picture under the level…",
    "Scale a view from above, to trace its walls",
    |session| {
        let advice = "Type the path of a PNG or JPEG taken from straight above, or drop it on the window.";
        let pick = |dialog: FileDialog| dialog.add_filter("Pictures", &PICTURE_ENDINGS).pick_file();
        PathPrompt::ask(session, "Lay a picture", advice, pick, |session, path| {
            PictureDialog::open(session, resolved(&path));
        });
    },
)
.when(|session| session.scenario().is_some());

fn has_link(session: &Session) -> bool {
    session.scenario().is_some_and(|id| session.document().link_of(id).is_some())
}

/// Whether this is a map or a picture, which joins a project rather than opening as one.
pub fn takes(path: &Path) -> bool {
    !path.is_dir() && (MapFormat::of(path).is_some() || is_picture(path))
}

fn is_picture(path: &Path) -> bool {
    path.extension().is_some_and(|ending| PICTURE_ENDINGS.iter().any(|it| ending.eq_ignore_ascii_case(it)))
}

/// Asks how to bring in a map or a picture.
pub fn offer(session: &Session, path: &Path) {
    if is_picture(path) { PictureDialog::open(session, resolved(path)) } else { link(session, path) }
}

fn link(session: &Session, path: &Path) {
    if Kind::of(&path.to_string_lossy()) == Some(Kind::Level) {
        link_level_file(session, &resolved(path));
    } else {
        LinkDialog::open(session, resolved(path));
    }
}

/// A level of our own has nothing to choose.
fn link_level_file(session: &Session, path: &Path) {
    edit_level(session, &format!("Link {}", file_name(path)), |level, document, scenario| {
        link::copy_link(&LevelDef::default(), level);
        level.file = Some(document.link_text(scenario, path));
    });
}

fn edit_level(session: &Session, label: &str, change: impl FnOnce(&mut LevelDef, &Document, &FileId)) {
    let Some((id, mut def)) = open_scenario(session) else {
        return session.tell("That needs a scenario", vec!["Open a scenario that can be read, or make one."]);
    };
    change(&mut def.level, session.document(), &id);
    session.edit_values(label, &id, &def.to_node());
}

fn open_scenario(session: &Session) -> Option<(FileId, ScenarioDef)> {
    let id = session.scenario().cloned()?;
    session.def(&id).map(|def| (id, def))
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
