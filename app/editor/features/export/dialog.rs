//! The dialog that lists a project's export folders.

use std::path::{Path, PathBuf};

use eframe::egui::{ComboBox, Label, RichText, ScrollArea, Ui};
use egui_phosphor::regular as icon;
use lookout_project::{ExportFormat, ExportTarget};
use lookout_schema::{FIRST_FORMAT, FORMAT};

use super::{contents::Contents, export_to};
use crate::editor::{
    features::dialogs::path::{self, FolderField},
    session::{Dialog, Flow, Session},
    ui::{
        theme,
        widgets::{self, Choice, buttons},
    },
};

#[derive(Default)]
pub struct ExportDialog {
    targets: Vec<ExportTarget>,
    /// One for each target. They are made again only when a target changes.
    contents: Vec<Contents>,
    leftovers: Vec<PathBuf>,
    overwrite: bool,
    field: FolderField,
}

impl ExportDialog {
    pub fn open(session: &Session) {
        let mut targets = session.document().settings().exports;
        if targets.is_empty() {
            targets.push(ExportTarget::new(String::new()));
        }
        session.ask(Self { targets, ..Self::default() });
    }

    fn cleaned(&self) -> Vec<ExportTarget> {
        let mut targets = self.targets.clone();
        for target in &mut targets {
            target.folder = path::typed(&target.folder).to_string_lossy().into_owned();
        }
        targets
    }

    fn refresh(&mut self, session: &Session) {
        let mut targets = self.cleaned();
        if self.contents.iter().map(|contents| &contents.target).eq(&targets) {
            return;
        }
        self.contents = targets.iter().map(|target| Contents::of(&session.project, target)).collect();
        targets.retain(|target| !target.folder.is_empty());
        self.leftovers = session.project.leftover_exports(&targets);
    }

    fn leftovers(&mut self, ui: &mut Ui, session: &Session) {
        const MOST_SHOWN: usize = 4;
        for path in self.leftovers.clone().iter().take(MOST_SHOWN) {
            let name = path.file_name().unwrap_or_default().display();
            ui.horizontal(|ui| {
                if widgets::icon_button(ui, icon::TRASH, &format!("Delete {name}")).clicked() {
                    match std::fs::remove_file(path) {
                        Ok(()) => self.leftovers.retain(|other| other != path),
                        Err(error) => {
                            session.tell("It was not deleted", vec![format!("{}: {error}", path.display())])
                        }
                    }
                }
                let text = format!("{name} is no longer exported, but the game can still load it.");
                ui.add(Label::new(RichText::new(text).color(theme::of(ui).warning)).truncate());
            });
        }
        if self.leftovers.len() > MOST_SHOWN {
            ui.weak(format!("And {} more.", self.leftovers.len() - MOST_SHOWN));
        }
    }

    /// Returns whether to remove the target.
    fn target(&mut self, ui: &mut Ui, session: &Session, index: usize) -> bool {
        let list_height = theme::LIST_HEIGHT / self.targets.len().min(2) as f32;
        let (target, mut remove) = (&mut self.targets[index], false);
        ui.horizontal(|ui| {
            remove = widgets::icon_button(ui, icon::TRASH, "Stop exporting here").clicked();
            let name = if index == 0 { "Export folder" } else { "Another export folder" };
            if let Some(picked) = self.field.show(ui, session, &mut target.folder, name, index == 0) {
                target.folder = session.project.portable(&picked);
            }
        });
        ui.horizontal(|ui| {
            ui.checkbox(&mut target.on_save, "Export on every save");
            ui.add_space(theme::GAP);
            ui.radio_value(&mut target.file_type, ExportFormat::Ron, "RON");
            ui.radio_value(&mut target.file_type, ExportFormat::Json, "JSON with a schema");
            ui.add_space(theme::GAP);
            pinned_format(ui, &mut target.pinned_format);
        });
        self.contents[index].show(ui, session.document(), target, list_height);
        remove
    }

    fn remember(&self, session: &Session) -> Vec<ExportTarget> {
        let mut settings = session.document().settings();
        settings.exports = self.cleaned();
        settings.exports.retain(|target| !target.folder.is_empty());
        for target in settings.exports.iter_mut().filter(|target| Path::new(&target.folder).is_absolute()) {
            target.folder = session.project.portable(Path::new(&target.folder));
        }
        if settings != session.document().settings() {
            session.edit("Change the export settings", session.document().with_settings(&settings));
            let file = session.document().settings_file();
            session.queue(move |session| {
                if let Err(fault) = session.project.save_file(&file) {
                    session.tell("The export settings were not saved", vec![fault]);
                }
            });
        }
        settings.exports
    }
}

fn pinned_format(ui: &mut Ui, pinned: &mut Option<u32>) {
    let label =
        |format: Option<u32>| format.map_or("Any format".to_owned(), |it| format!("Up to format {it}"));
    let menu = ComboBox::from_id_salt("pinned format").selected_text(label(*pinned)).show_ui(ui, |ui| {
        for format in std::iter::once(None).chain((FIRST_FORMAT..=FORMAT).map(Some)) {
            ui.selectable_value(pinned, format, label(format));
        }
    });
    widgets::named(menu.response, "Format that the game loads").on_hover_text(
        "The newest format that the game's runtime loads. One built on release 1 loads format 1",
    );
}

impl Dialog for ExportDialog {
    fn title(&self) -> String {
        "Export to a game".to_owned()
    }

    fn width(&self) -> f32 {
        theme::WIDE_DIALOG_WIDTH
    }

    fn show(&mut self, ui: &mut Ui, session: &Session) -> Flow {
        /// The share of the window that the folders may fill, so that the buttons stay in reach.
        const MOST_HEIGHT: f32 = 0.6;
        ui.weak(
            "Choose the folder that the game loads presets from, and what goes there. It can be running.",
        );
        self.refresh(session);
        let (height, mut removed) = (ui.ctx().content_rect().height() * MOST_HEIGHT, None);
        ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
            for index in 0..self.targets.len() {
                if ui.push_id(index, |ui| self.target(ui, session, index)).inner {
                    removed = Some(index);
                }
                ui.separator();
            }
            self.leftovers(ui, session);
        });
        if let Some(index) = removed {
            self.targets.remove(index);
        }
        if ui.link(format!("{} Add another folder", icon::PLUS)).clicked() {
            self.targets.push(ExportTarget::new(String::new()));
        }
        self.field.note(ui);
        self.refresh(session);
        let foreign = self.contents.iter().any(Contents::has_foreign_files);
        if foreign {
            ui.checkbox(&mut self.overwrite, "Overwrite the files that Lookout did not write");
        }
        let can_keep = !self.contents.iter().any(|contents| contents.holds_sources);
        let ready =
            can_keep && self.contents.iter().any(Contents::can_export) && (!foreign || self.overwrite);
        let others: &[_] = if can_keep { &["Keep settings only", "Cancel"] } else { &["Cancel"] };
        match buttons(ui, "Export now", ready, others) {
            None => return Flow::Stay,
            Some(Choice::Main) => {
                let targets = self.remember(session);
                let overwrite = foreign && self.overwrite;
                session.queue(move |session| _ = export_to(session, &targets, overwrite));
            }
            Some(Choice::Other(0)) if can_keep => drop(self.remember(session)),
            Some(Choice::Other(_)) => {}
        }
        Flow::Close
    }
}
