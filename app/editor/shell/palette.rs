//! Finds any command, pane, file or thing in the level by typing part of its name.

use std::path::PathBuf;

use eframe::egui::{Button, Key, Modifiers, Ui};
use egui_phosphor::regular as icon;
use lookout_project::{FileId, Kind};

use crate::editor::{
    features::saving::{self, Next},
    session::{Dialog, Flow, Item, Session, Workspace, command::Command, pane::Pane},
    ui::{
        object_style, theme,
        widgets::{self, text_field},
    },
};

const MOST_SHOWN: usize = 12;

#[derive(Default)]
pub struct Palette {
    commands: Vec<&'static Command>,
    query: String,
    chosen: usize,
}

impl Palette {
    pub fn of(commands: impl Iterator<Item = &'static Command>) -> Self {
        Self { commands: commands.collect(), ..Self::default() }
    }
}

enum Entry<'a> {
    Command(&'static Command),
    Pane(Pane),
    File(FileId),
    Thing(&'a Item),
    Recent(PathBuf),
}

impl Entry<'_> {
    /// Its glyph, its name and the note on its right.
    fn words(&self, session: &Session) -> (&'static str, String, String) {
        match self {
            Self::Command(command) => {
                (command.glyph, command.full_label(session), command.keys(&session.ctx))
            }
            Self::Pane(pane) => (icon::SQUARES_FOUR, format!("Show {}", pane.title()), "pane".to_owned()),
            Self::File(file) => (widgets::kind_glyph(file.kind()), file.to_string(), file.kind().noun()),
            Self::Thing(item) => {
                let about = [Some(item.preset.as_deref().unwrap_or(item.kind.noun())), item.squad.as_deref()];
                (
                    object_style::style(item.kind).glyph,
                    item.label.clone(),
                    Vec::from_iter(about.into_iter().flatten()).join(" · "),
                )
            }
            Self::Recent(path) => (
                icon::CLOCK_COUNTER_CLOCKWISE,
                format!("Open {}", path.display()),
                "recent project".to_owned(),
            ),
        }
    }

    fn run(&self, session: &Session) {
        match self {
            Self::Command(command) => (command.run)(session),
            Self::Pane(pane) => session.show_pane(*pane),
            Self::File(file) => session.go_to_file(file),
            Self::Thing(item) => {
                session.open_one_of(&[Workspace::Level, Workspace::Tune]);
                session.show_pane(Pane::Preview);
                session.select_items([*item]);
                session.locate([*item]);
            }
            Self::Recent(path) => saving::after_saving(session, Next::Open(path.clone())),
        }
    }
}

impl Dialog for Palette {
    fn title(&self) -> String {
        "Go to or do".to_owned()
    }

    fn show(&mut self, ui: &mut Ui, session: &Session) -> Flow {
        let pressed = |ui: &Ui, key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        let (down, up, enter) =
            (pressed(ui, Key::ArrowDown), pressed(ui, Key::ArrowUp), pressed(ui, Key::Enter));
        if text_field(ui, &mut self.query, "Command, file or thing", f32::INFINITY).changed() {
            self.chosen = 0;
        }
        let query = self.query.to_lowercase();
        let commands =
            self.commands.iter().copied().filter(|command| (command.enabled)(session)).map(Entry::Command);
        let files = [Kind::Preset, Kind::Part, Kind::Scenario, Kind::Layer, Kind::Level]
            .into_iter()
            .flat_map(|kind| session.document().available(kind));
        let items = commands.chain(Pane::ALL.into_iter().map(Entry::Pane)).chain(files.map(Entry::File));
        let items = items.chain(session.items().iter().map(Entry::Thing));
        let recent = session.preferences.recent_projects.iter();
        let recent = recent.filter(|path| Some(path.as_path()) != session.project.root());
        let items = items.chain(recent.cloned().map(Entry::Recent));
        let mut found: Vec<_> = items.map(|item| (item.words(session), item)).collect();
        found.retain(|((_, name, _), _)| {
            query.split_whitespace().all(|word| name.to_lowercase().contains(word))
        });
        found.sort_by_key(|((_, name, _), _)| {
            (name.to_lowercase() != query, !name.to_lowercase().starts_with(&query))
        });
        found.truncate(MOST_SHOWN);
        self.chosen = (self.chosen + usize::from(down))
            .saturating_sub(usize::from(up))
            .min(found.len().saturating_sub(1));

        ui.spacing_mut().item_spacing.y = 1.0;
        // A steady height keeps the field from moving as one types.
        ui.set_min_height((MOST_SHOWN + 1) as f32 * (theme::ROW + 1.0) + 2.0 * theme::ROW);
        if found.is_empty() {
            ui.weak("Nothing has that name.");
        }
        for (index, ((glyph, name, note), item)) in found.iter().enumerate() {
            let row =
                Button::selectable(index == self.chosen, format!("{glyph}  {name}")).shortcut_text(note);
            let row = ui.add(row.truncate().min_size([ui.available_width(), theme::ROW].into()));
            if widgets::named(row, name).clicked() || enter && index == self.chosen {
                item.run(session);
                return Flow::Close;
            }
        }
        Flow::Stay
    }
}
