//! Presets and layers side by side, edited in place.

mod cells;
mod grid;
mod table;

use eframe::egui::{Popup, PopupCloseBehavior, ScrollArea, Ui};
use egui_phosphor::regular as icon;
use lookout_project::{Document, FileId, Kind};

use self::table::Table;
use crate::{
    editor::{session::Session, ui::widgets},
    text::words,
};

/// How many presets and how many layers the table starts with.
const FIRST_COLUMNS: usize = 2;

#[derive(Default)]
pub struct Compare {
    /// `None` until the pane is first shown.
    files: Option<Vec<FileId>>,
    search: String,
    differences_only: bool,
    table: Option<(Document, Vec<FileId>, Table)>,
}

impl Compare {
    pub fn show(&mut self, ui: &mut Ui, session: &Session) {
        let document = session.document().clone();
        // By name, which follows a stock file to the project's own copy and drops what has gone.
        let current =
            self.files.iter().flatten().filter_map(|file| document.find(file.kind(), file.name()).ok());
        let mut files: Vec<_> = current.collect();
        if files.is_empty() && self.files.as_ref().is_none_or(|old| !old.is_empty()) {
            files = first_columns(session);
        }
        let known = self.table.take().filter(|(known, columns, _)| *known == document && *columns == files);
        let known = known.unwrap_or_else(|| (document.clone(), files.clone(), Table::new(session, &files)));
        let (_, shown, table) = &known;

        ui.horizontal(|ui| {
            column_menu(ui, &document, &mut files);
            widgets::search_field(
                ui,
                &mut self.search,
                "Search the table",
                (ui.available_width() - 230.0).clamp(80.0, 220.0),
            );
            ui.toggle_value(&mut self.differences_only, "Differences only");
            ui.weak(words::count(table.rows.iter().filter(|row| row.differs).count(), "difference"));
        });
        if shown.is_empty() {
            widgets::empty_pane(ui, "Pick presets and layers under Columns to see them side by side.");
        } else {
            let search = self.search.to_lowercase();
            let wanted = table.rows.iter().filter(|row| row.differs || !self.differences_only);
            let rows: Vec<_> = wanted.filter(|row| search.is_empty() || row.matches(&search)).collect();
            let closed = grid::show(ui, session, table, &rows);
            files.retain(|file| Some(file) != closed.as_ref());
        }
        if files != *shown {
            ui.ctx().request_repaint();
        }
        (self.files, self.table) = (Some(files), Some(known));
    }
}

/// The preset on show beside its parent or a variant, and the first layers.
fn first_columns(session: &Session) -> Vec<FileId> {
    let (preset, document) = (session.preset(), session.document());
    let parent = |file: &FileId| document.parent(file).ok().flatten();
    let presets = document.available(Kind::Preset);
    let variants = presets.iter().filter(|file| preset.is_some() && parent(file) == preset);
    let kin = [preset.as_ref().and_then(parent), preset.clone()].into_iter().flatten();
    let mut files: Vec<FileId> = Vec::new();
    for file in kin.chain(variants.chain(&presets).cloned()) {
        if files.len() < FIRST_COLUMNS && files.iter().all(|other| other.name() != file.name()) {
            files.push(file);
        }
    }
    files.extend(document.available(Kind::Layer).into_iter().take(FIRST_COLUMNS));
    files
}

fn column_menu(ui: &mut Ui, document: &Document, files: &mut Vec<FileId>) {
    let button = widgets::named(ui.button(format!("{} Columns", icon::COLUMNS)), "Columns");
    let list = |ui: &mut Ui| {
        for file in [Kind::Preset, Kind::Layer].into_iter().flat_map(|kind| document.available(kind)) {
            let mut on = files.contains(&file);
            let tick = ui.checkbox(&mut on, format!("{} {}", widgets::kind_glyph(file.kind()), file.name()));
            if widgets::named(tick, &format!("Compare {}", file.name())).changed() {
                files.retain(|other| *other != file);
                files.extend(on.then_some(file));
            }
        }
    };
    let popup = Popup::menu(&button).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    popup.show(|ui| ScrollArea::vertical().max_height(420.0).show(ui, list));
    files.sort_by_key(|file| file.kind() == Kind::Layer);
}
