//! Moves a scenario's level into a file that other scenarios can link, and copies a linked one back to draw on.

use eframe::egui::Ui;
use egui_phosphor::regular as icon;
use lookout_project::{Document, FileId, Kind};
use lookout_schema::{Described, FIRST_FORMAT, parse};
use lookout_sim::def::{LevelDef, ScenarioDef};

use super::{link::copy_link, open_scenario};
use crate::{
    editor::{
        session::{Dialog, Flow, Session, command::Command},
        ui::{
            theme,
            widgets::{Choice, buttons, text_field},
        },
    },
    text::words::count,
};

pub const MOVE_OUT: Command = Command::new(
    icon::SHARE_NETWORK,
    "Move the level to its own file…",
    "Let other scenarios use the open scenario's level",
    |session| {
        if let Some((scenario, def)) = open_scenario(session) {
            let name = session.document().free_name(Kind::Level, scenario.name());
            session.ask(MoveOut { scenario, def, name });
        }
    },
)
// One level file cannot link another.
.when(|session| {
    let is_level_file = |path: std::path::PathBuf| Kind::of(&path.to_string_lossy()) == Some(Kind::Level);
    session.scenario().is_some_and(|id| !session.document().link_of(id).is_some_and(is_level_file))
});

pub const COPY_IN: Command = Command::new(
    icon::DOWNLOAD_SIMPLE,
    "Copy the linked level into the scenario",
    "Make its walls the open scenario's own, so that you can reshape them",
    |session| {
        if let Some((scenario, def)) = open_scenario(session) {
            session.edit("Copy the linked level", copied_in(session.document(), &scenario, def));
        }
    },
)
.when(super::has_link);

fn copied_in(document: &Document, scenario: &FileId, mut def: ScenarioDef) -> Result<Document, String> {
    let resolved = document.scenario(scenario, &[]);
    let whole = &resolved.value.as_ref().ok_or("Mend the scenario's errors first.")?.def;
    (def.level, def.guards, def.targets) = (whole.level.clone(), whole.guards.clone(), whole.targets.clone());
    copy_link(&LevelDef::default(), &mut def.level);
    rehome(document, &mut def.level, scenario, scenario);
    document.with_values(scenario, &def.to_node())
}

/// Rewrites the paths in a level that `from` held, so that they lead to the same files from `to`.
fn rehome(document: &Document, level: &mut LevelDef, from: &FileId, to: &FileId) {
    for path in level.file.iter_mut().chain(level.picture.iter_mut().map(|picture| &mut picture.file)) {
        *path = document.link_text(to, &document.linked_path(from, path));
    }
}

/// A scenario's text without its level, and that level as a file's text, so that its comments move with it.
fn split(text: &str) -> Option<(String, String)> {
    let tree = parse(text, 0).ok()?;
    let span = tree.get("level").filter(|level| level.get("format").is_none())?.span?;
    let fields = text.get(span.start..span.end)?.strip_prefix('(')?.replace("\n    ", "\n");
    let line_end = if text.contains("\r\n") { "\r\n" } else { "\n" };
    Some((
        format!("{}(){}", text.get(..span.start)?, text.get(span.end..)?),
        format!("Level({line_end}    format: {FIRST_FORMAT},{fields}{line_end}"),
    ))
}

struct MoveOut {
    scenario: FileId,
    def: ScenarioDef,
    name: String,
}

impl MoveOut {
    /// The project's level that has the typed name already.
    fn replaced(&self, document: &Document) -> Option<FileId> {
        document.own(Kind::Level).into_iter().find(|id| id.name() == self.name.trim())
    }

    fn apply(&self, document: &Document) -> Result<Document, String> {
        let replaced = self.replaced(document);
        let (mut document, file) = match replaced.clone() {
            Some(file) => (document.clone(), file),
            None => document.with_new(Kind::Level, self.name.trim(), &LevelDef::default())?,
        };
        if let Some((scenario, level)) = document.text(&self.scenario).and_then(split) {
            document = document.with_text(&self.scenario, scenario);
            if replaced.is_none() {
                document = document.with_text(&file, level);
            }
        }
        let mut def = self.def.clone();
        let mut level = std::mem::take(&mut def.level);
        rehome(&document, &mut level, &self.scenario, &file);
        def.level.file = Some(document.link_text(&self.scenario, &document.path_of(&file)));
        let scenario = self.scenario.editable();
        let scenario = if document.has(&scenario) { &scenario } else { &self.scenario };
        document.with_values(&file, &level.to_node())?.with_values(scenario, &def.to_node())
    }
}

impl Dialog for MoveOut {
    fn title(&self) -> String {
        format!("Move the level of {} to its own file", self.scenario)
    }

    fn show(&mut self, ui: &mut Ui, session: &Session) -> Flow {
        text_field(ui, &mut self.name, "Name", f32::INFINITY);
        ui.weak(
            "The level and all its objects move; guards and targets stay. \
             To use it in another scenario, right-click it under Levels.",
        );
        let (document, palette) = (session.document(), theme::of(ui));
        let replaced = self.replaced(document);
        let fault = document.check_name(Kind::Level, self.name.trim()).err().filter(|_| replaced.is_none());
        if let Some(file) = &replaced {
            let users = count(document.users(file).len(), "other scenario");
            ui.colored_label(palette.warning, format!("This replaces the level {file}, used by {users}."));
        }
        if let Some(why) = &fault {
            ui.colored_label(palette.error, why);
        }
        let verb = if replaced.is_some() { "Replace" } else { "Move" };
        match buttons(ui, verb, fault.is_none(), &["Cancel"]) {
            None => return Flow::Stay,
            Some(Choice::Main) => {
                session.edit(&format!("Move the level to {}", self.name.trim()), self.apply(document));
                session.pick(Vec::new());
            }
            Some(Choice::Other(_)) => {}
        }
        Flow::Close
    }
}
