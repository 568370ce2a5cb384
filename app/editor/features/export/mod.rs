//! Exporting to a game's folders, and the dialog that lists them.

use std::path::PathBuf;

use eframe::egui::{Grid, Label, RichText, ScrollArea, TextEdit, Ui};
use egui_phosphor::regular as icon;
use lookout_project::{ExportFormat, ExportPlan, ExportTarget, Freshness};
use lookout_schema::Diagnostic;
use rfd::FileDialog;

use crate::{
    editor::{
        features::dialogs::path,
        session::{Dialog, Flow, Session},
        ui::{
            theme,
            widgets::{self, Choice, buttons, text_field},
        },
    },
    text::words::count,
};

pub struct ExportDialog {
    targets: Vec<ExportTarget>,
    /// The files of each target, as of the settings beside them.
    listed: (Vec<ExportTarget>, Vec<Listing>),
    leftovers: Vec<PathBuf>,
    overwrite: bool,
    no_picker: bool,
}

/// Each file's name, revision and standing.
type Listing = Result<Vec<(String, u64, Freshness)>, Vec<Diagnostic>>;

impl ExportDialog {
    pub fn open(session: &Session) {
        let mut targets = session.document().settings().exports;
        if targets.is_empty() {
            targets.push(ExportTarget::new(String::new()));
        }
        session.ask(Self {
            targets,
            listed: Default::default(),
            leftovers: Vec::new(),
            overwrite: false,
            no_picker: false,
        });
    }

    fn cleaned(&self) -> Vec<ExportTarget> {
        let mut targets = self.targets.clone();
        targets
            .iter_mut()
            .for_each(|target| target.folder = path::typed(&target.folder).to_string_lossy().into_owned());
        targets
    }

    fn list(&mut self, session: &Session) {
        let targets = self.cleaned();
        if self.listed.0 == targets {
            return;
        }
        let list = |target: &ExportTarget| {
            let folder = session.project.folder_of(target);
            let exports =
                session.document().exports_for(target)?.into_iter().filter(|_| !target.folder.is_empty());
            Ok(exports
                .map(|export| (export.file_name.clone(), export.revision, export.freshness(&folder)))
                .collect())
        };
        self.listed = (targets.clone(), targets.iter().map(list).collect());
        let named: Vec<_> = targets.into_iter().filter(|target| !target.folder.is_empty()).collect();
        self.leftovers = session.project.leftover_exports(&named);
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
        let (target, mut remove) = (&mut self.targets[index], false);
        ui.horizontal(|ui| {
            let width = ui.available_width() - 120.0;
            if index == 0 {
                text_field(ui, &mut target.folder, "Export folder", width);
            } else {
                widgets::named(
                    ui.add(TextEdit::singleline(&mut target.folder).desired_width(width).margin(4.0)),
                    "Another export folder",
                );
            }
            if ui.button("Browse…").clicked() {
                match path::native(session, "Export to", FileDialog::pick_folder) {
                    Ok(picked) => picked
                        .into_iter()
                        .for_each(|folder| target.folder = session.project.portable(&folder)),
                    Err(path::NoDialog) => self.no_picker = true,
                }
            }
            remove = widgets::icon_button(ui, icon::TRASH, "Stop exporting here").clicked();
        });
        ui.horizontal(|ui| {
            ui.checkbox(&mut target.on_save, "Export on every save");
            ui.add_space(2.0 * theme::GAP);
            ui.radio_value(&mut target.file_type, ExportFormat::Ron, "RON");
            ui.radio_value(&mut target.file_type, ExportFormat::Json, "JSON with a schema");
        });
        if let Some(listing) = self.listed.1.get(index) {
            show_listing(ui, listing, index);
        }
        remove
    }

    fn remember(&self, session: &Session) -> Vec<ExportTarget> {
        let mut settings = session.document().settings();
        settings.exports = self.cleaned();
        settings.exports.retain(|target| !target.folder.is_empty());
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

fn show_listing(ui: &mut Ui, listing: &Listing, index: usize) {
    let palette = theme::of(ui);
    let files = match listing {
        Ok(files) => files,
        Err(faults) => {
            return faults
                .iter()
                .take(4)
                .for_each(|fault| drop(ui.colored_label(palette.error, fault.to_string())));
        }
    };
    ScrollArea::vertical()
        .id_salt(index)
        .max_height(theme::LIST_HEIGHT)
        .min_scrolled_height(theme::LIST_HEIGHT)
        .auto_shrink([false, true])
        .show(ui, |ui| {
            Grid::new(("files", index)).spacing([18.0, 1.0]).show(ui, |ui| {
                for (name, revision, freshness) in files {
                    let (standing, colour) = match freshness {
                        Freshness::Current => ("up to date", palette.good),
                        Freshness::Stale => ("stale", palette.warning),
                        Freshness::Foreign => ("not written by Lookout", palette.error),
                        _ => ("new", palette.weak),
                    };
                    ui.label(name);
                    let revision = format!("{revision:016x}");
                    ui.label(RichText::new(revision).monospace().weak())
                        .on_hover_text("The revision, which a game can log");
                    ui.colored_label(colour, standing);
                    ui.end_row();
                }
            });
        });
}

impl Dialog for ExportDialog {
    fn title(&self) -> String {
        "Export to a game".to_owned()
    }

    fn width(&self) -> f32 {
        theme::DIALOG_WIDTH + 80.0
    }

    fn show(&mut self, ui: &mut Ui, session: &Session) -> Flow {
        ui.weak("Choose the folder that the game loads presets from. It can be running.");
        self.list(session);
        let removed = (0..self.targets.len())
            .filter(|&index| ui.push_id(index, |ui| self.target(ui, session, index)).inner)
            .last();
        removed.into_iter().for_each(|index| drop(self.targets.remove(index)));
        self.leftovers(ui, session);
        if ui.link(format!("{} Add another folder", icon::PLUS)).clicked() {
            self.targets.push(ExportTarget::new(String::new()));
        }
        if self.no_picker {
            ui.colored_label(theme::of(ui).warning, "This desktop has no folder picker, so type the path.");
        }
        let foreign = self
            .listed
            .1
            .iter()
            .flatten()
            .flatten()
            .any(|(_, _, freshness)| *freshness == Freshness::Foreign);
        if foreign {
            ui.checkbox(&mut self.overwrite, "Overwrite the files that Lookout did not write");
        }
        let ready = self.targets.iter().any(|target| !target.folder.trim().is_empty())
            && (!foreign || self.overwrite);
        match buttons(ui, "Export now", ready, &["Keep settings only", "Cancel"]) {
            None => return Flow::Stay,
            Some(Choice::Main) => {
                let targets = self.remember(session);
                let overwrite = foreign && self.overwrite;
                session.queue(move |session| _ = export_to(session, &targets, overwrite));
            }
            Some(Choice::Other(0)) => drop(self.remember(session)),
            Some(Choice::Other(_)) => {}
        }
        Flow::Close
    }
}

pub fn export(session: &Session) {
    let targets = session.document().settings().exports;
    let foreign = |target: &ExportTarget| {
        let exports = session.document().exports_for(target).unwrap_or_default();
        exports
            .iter()
            .any(|export| export.freshness(&session.project.folder_of(target)) == Freshness::Foreign)
    };
    if targets.is_empty() || targets.iter().any(foreign) {
        ExportDialog::open(session);
    } else {
        export_to(session, &targets, false);
    }
}

/// Returns whether it all went through without a word to read.
pub fn export_to(session: &Session, targets: &[ExportTarget], overwrite_foreign: bool) -> bool {
    let (mut notes, mut written) = (Vec::new(), 0);
    for target in targets {
        let plan = session.project.plan_exports(std::slice::from_ref(target)).unwrap_or_else(|faults| {
            notes.extend(faults);
            ExportPlan::default()
        });
        for (folder, export) in plan.iter() {
            let result = export.write(folder, overwrite_foreign);
            written += usize::from(result.is_ok());
            notes.extend(result.unwrap_or_else(|fault| vec![fault]));
        }
    }
    session.review_again();
    if written > 0 {
        let folders: Vec<_> = targets.iter().map(|target| target.folder.as_str()).collect();
        let mut status = format!("Exported {} to {}", count(written, "file"), folders.join(" and "));
        if let left @ 1.. = session.project.leftover_exports(&session.document().settings().exports).len() {
            status += &format!(". Export settings lists {} there", count(left, "old export"));
        }
        session.set_status(status);
    }
    if notes.is_empty() {
        return true;
    }
    let failed = notes.iter().any(Diagnostic::is_error);
    let title = match (failed, written) {
        (false, _) => "Exported, with warnings",
        (true, 0) => "Nothing was exported",
        (true, _) => "Not everything was exported",
    };
    session.tell(title, notes);
    false
}
