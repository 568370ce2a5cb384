//! The project's files, with each variant under its parent.

pub mod commands;

use eframe::egui::{Align, AtomExt, Button, Layout, Popup, Response, RichText, ScrollArea, Ui, vec2};
use egui_phosphor::regular as icon;
use lookout_project::{FileId, Kind};

use crate::{
    editor::{
        features::import,
        session::{
            Session,
            command::{Command, menu_item},
        },
        ui::{theme, widgets},
    },
    text::words,
};

/// Each group's heading, its files, and the commands that add one. Scenarios are the longest list, so they come last.
const GROUPS: &[(&str, Kind, &[Command])] = &[
    ("Guards", Kind::Preset, &[commands::NEW_PRESET]),
    ("Parts", Kind::Part, &[commands::NEW_PART]),
    ("Layers", Kind::Layer, &[commands::NEW_LAYER]),
    ("Levels", Kind::Level, &[import::LINK_LEVEL, import::MOVE_OUT, import::LAY_PICTURE]),
    ("Scenarios", Kind::Scenario, &[commands::NEW_SCENARIO]),
];

#[derive(Default)]
pub struct ProjectTree {
    search: String,
    folded: Vec<Kind>,
    /// Whether the built-in scenarios are listed beside a project's own.
    shows_examples: bool,
    /// The open scenario, as of the last frame.
    followed: Option<FileId>,
}

impl ProjectTree {
    pub fn show(&mut self, ui: &mut Ui, session: &Session) {
        widgets::search_field(ui, &mut self.search, "Search files", ui.available_width());
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            for (heading, kind, add) in GROUPS {
                ui.add_space(4.0);
                if self.heading(ui, session, heading, *kind, add) {
                    self.group(ui, session, *kind);
                }
            }
        });
    }

    /// Returns whether the group is open.
    fn heading(
        &mut self,
        ui: &mut Ui,
        session: &Session,
        heading: &str,
        kind: Kind,
        add: &[Command],
    ) -> bool {
        let open = !self.folded.contains(&kind);
        ui.horizontal(|ui| {
            let caret = if open { icon::CARET_DOWN } else { icon::CARET_RIGHT };
            let fold = Button::new(RichText::new(format!("{caret} {heading}")).strong()).frame(false);
            if widgets::named(ui.add(fold), &format!("{heading} group")).clicked() {
                self.folded.retain(|folded| *folded != kind);
                self.folded.extend(open.then_some(kind));
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| match add {
                [only] => {
                    if widgets::icon_button(ui, icon::PLUS, only.label.trim_end_matches('…')).clicked() {
                        (only.run)(session);
                    }
                }
                _ => {
                    let button = widgets::icon_button(ui, icon::PLUS, &format!("Add to {heading}"));
                    Popup::menu(&button).show(|ui| add.iter().for_each(|it| menu_item(ui, session, it)));
                }
            });
        });
        open || !self.search.is_empty()
    }

    fn group(&mut self, ui: &mut Ui, session: &Session, kind: Kind) {
        let document = session.document().clone();
        // A file sorts by its line of ancestors, which puts it straight after its parent.
        let line = |id: &FileId| document.lineage(id).unwrap_or_else(|_| vec![id.clone()]);
        let key = |file: &FileId| (file.is_stock(), file.name().to_lowercase());
        let mut files: Vec<_> = document
            .available(kind)
            .into_iter()
            .map(|id| (line(&id).iter().rev().map(key).collect::<Vec<_>>(), id))
            .collect();
        files.sort();
        let search = self.search.trim().to_lowercase();
        // The built-in scenarios would bury a project's own.
        let is_example = |id: &FileId| id.is_stock() && session.scenario() != Some(id);
        let examples = files.iter().filter(|(_, id)| is_example(id)).count();
        let can_fold = kind == Kind::Scenario && search.is_empty();
        files.retain(|(_, id)| !can_fold || self.shows_examples || !is_example(id));
        for (ancestry, id) in files.iter().filter(|(_, id)| id.name().to_lowercase().contains(&search)) {
            let row = row(ui, session, id, if search.is_empty() { ancestry.len() - 1 } else { 0 });
            // The palette and the checks open scenarios too. At the start, the top of the list matters more.
            if session.scenario() == Some(id)
                && self.followed.replace(id.clone()).is_some_and(|last| last != *id)
            {
                row.scroll_to_me(None);
            }
        }
        if can_fold && examples > 0 {
            let text = if self.shows_examples {
                "Hide the built-in ones".to_owned()
            } else {
                format!("Show {examples} built in")
            };
            let text = RichText::new(format!("{} {text}", icon::PACKAGE)).weak();
            self.shows_examples ^= ui.add(Button::selectable(false, text).truncate()).clicked();
        }
        if kind == Kind::Level {
            import::linked_maps(ui, session, &search);
        }
    }
}

fn row(ui: &mut Ui, session: &Session, id: &FileId, depth: usize) -> Response {
    let palette = theme::of(ui);
    let inspected = session.selection.file() == Some(id);
    let previewed = session.scenario() == Some(id);
    let shown = session.document().shown(id);
    let problem = session.review.problems.iter().find(|problem| problem.file == shown);
    let (mark, mark_colour) = match problem {
        Some(problem) if problem.is_error() => (icon::X_CIRCLE, palette.error),
        Some(_) => (icon::WARNING, palette.warning),
        None if session.project.is_unsaved(id) => (icon::PENCIL_SIMPLE, palette.warning),
        None if id.is_stock() => (icon::PACKAGE, palette.weak),
        None => ("", palette.weak),
    };
    let glyph = match (previewed, depth) {
        (true, _) => icon::PLAY,
        (_, 0) => widgets::kind_glyph(id.kind()),
        _ => icon::ARROW_ELBOW_DOWN_RIGHT,
    };
    let colour = if previewed {
        palette.accent
    } else if id.is_stock() {
        palette.weak
    } else {
        palette.text
    };
    let lead = RichText::new(format!("{}{glyph}", "   ".repeat(depth))).color(if previewed {
        colour
    } else {
        palette.weak
    });
    let button =
        Button::selectable(inspected, (lead, RichText::new(id.name()).color(colour).atom_shrink(true)))
            .right_text(RichText::new(mark).color(mark_colour));
    let tip = problem.map_or_else(
        || if id.is_stock() { format!("{id} (built in)") } else { id.path().to_owned() },
        |problem| words::message(&problem.message),
    );
    let response = ui.add(button.truncate().min_size(vec2(ui.available_width(), theme::ROW - 1.0)));
    let response = widgets::named(response, &format!("{} {id}", id.kind().noun())).on_hover_text(tip);
    if response.clicked() {
        // A second click on the open scenario shows its own settings.
        if previewed {
            session.inspect(id.clone())
        } else {
            session.open_file(id)
        }
        if previewed || id.kind() != Kind::Scenario {
            session.raise_inspector();
        }
    }
    if response.secondary_clicked() {
        session.inspect(id.clone());
    }
    response.context_menu(|ui| {
        let variant = (id.kind() == Kind::Preset).then_some(commands::NEW_VARIANT);
        let variant = variant.or((id.kind() == Kind::Level).then_some(import::USE_LEVEL));
        for command in variant.into_iter().chain([commands::DUPLICATE, commands::RENAME, commands::DELETE]) {
            menu_item(ui, session, &command);
        }
    });
    response
}
