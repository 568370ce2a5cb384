//! What goes to one export folder: a tick box for each preset, layer and level, and how its export stands.

use eframe::egui::{Checkbox, Color32, Grid, RichText, ScrollArea, Ui};
use lookout_project::{Document, Export, ExportTarget, FileId, Freshness, Kind, Project};
use lookout_schema::Name;

use crate::editor::ui::{theme, widgets};

const MOST_FAULTS_SHOWN: usize = 4;

/// One target's files, as of the settings that it was made for.
pub struct Contents {
    pub target: ExportTarget,
    rows: Vec<Row>,
    /// Why nothing can be exported here.
    faults: Vec<String>,
    /// Whether the folder cannot be an export folder at all.
    pub holds_sources: bool,
    has_foreign_files: bool,
}

struct Row {
    kind: Kind,
    name: Name,
    is_stock: bool,
    /// Only a ticked row has one.
    export: Option<(Option<u64>, Status)>,
    /// Those that the game must answer, for a ticked preset.
    queries: Option<String>,
}

#[derive(Clone, Copy, PartialEq)]
enum Status {
    NoFolderYet,
    InFolder(Freshness),
    TooNew,
    Broken,
}

impl Contents {
    pub fn of(project: &Project, target: &ExportTarget) -> Self {
        let has_folder = !target.folder.is_empty();
        let holds_sources = has_folder && project.would_hide_sources(target);
        let plan = has_folder.then(|| project.plan_exports(std::slice::from_ref(target)));
        let mut planned = plan.iter().flatten().flat_map(|plan| plan.iter());
        let has_foreign_files =
            planned.any(|(folder, export)| export.freshness(folder) == Freshness::Foreign);
        let faults = match &plan {
            _ if holds_sources => {
                vec!["This folder holds the project's own presets or layers. Choose another.".to_owned()]
            }
            Some(Err(faults)) => faults.iter().map(|fault| fault.message.replace('`', "\"")).collect(),
            Some(Ok(_)) | None => Vec::new(),
        };
        let mut rows = Vec::from_iter(
            [Kind::Preset, Kind::Layer, Kind::Scenario]
                .into_iter()
                .flat_map(|kind| rows(project, target, kind)),
        );
        rows.sort_by_key(|row| row.is_stock);
        Self { target: target.clone(), rows, faults, holds_sources, has_foreign_files }
    }

    pub fn can_export(&self) -> bool {
        !self.target.folder.is_empty() && self.faults.is_empty()
    }

    pub fn has_foreign_files(&self) -> bool {
        self.can_export() && self.has_foreign_files
    }

    /// A click on a tick box changes `target`.
    pub fn show(&self, ui: &mut Ui, document: &Document, target: &mut ExportTarget, height: f32) {
        let list = ScrollArea::vertical().max_height(height).min_scrolled_height(height);
        list.auto_shrink([false, true]).show(ui, |ui| {
            Grid::new("files").spacing([3.0 * theme::GAP, 1.0]).show(ui, |ui| {
                for row in &self.rows {
                    row.show(ui, document, target);
                    ui.end_row();
                }
            });
        });
        ui.weak(match (target.chosen(Kind::Preset), target.chosen(Kind::Layer)) {
            (None, None) => "New presets and layers will go here too.",
            (None, Some(_)) => "New presets will go here too, and new layers once you tick them.",
            (Some(_), None) => "New layers will go here too, and new presets once you tick them.",
            (Some(_), Some(_)) => "New presets and layers go here only once you tick them.",
        });
        ui.weak(
            "A ticked scenario exports its level's posts, patrols, zones, places and lamps, and its presets.",
        );
        for fault in self.faults.iter().take(MOST_FAULTS_SHOWN) {
            ui.colored_label(theme::of(ui).error, fault);
        }
        if self.faults.len() > MOST_FAULTS_SHOWN {
            ui.weak(format!("And {} more.", self.faults.len() - MOST_FAULTS_SHOWN));
        }
    }
}

/// One for each file, and for any name in the settings that no file has.
fn rows(project: &Project, target: &ExportTarget, kind: Kind) -> Vec<Row> {
    let document = project.document();
    let (available, ticked) = (document.available(kind), document.ticked_for(target, kind));
    let standing = |id: &FileId, export: Option<&Export>| {
        let Some(export) = export else { return (None, Status::Broken) };
        let status = if !document.too_new_for(target, id).is_empty() {
            Status::TooNew
        } else if target.folder.is_empty() {
            Status::NoFolderYet
        } else {
            Status::InFolder(export.freshness(&project.folder_of(target)))
        };
        (Some(export.revision), status)
    };
    let known = available.iter().map(|id| {
        let name = Name::from(id.name());
        let is_ticked = ticked.contains(&name);
        let export = if is_ticked { document.export(id, target.file_type).ok() } else { None };
        let queries = export.as_ref().and_then(Export::queries);
        let export = is_ticked.then(|| standing(id, export.as_ref()));
        Row { kind, is_stock: id.is_stock(), export, queries, name }
    });
    let gone = ticked.iter().filter(|name| available.iter().all(|id| **name != id.name()));
    known
        .chain(gone.map(|name| Row {
            kind,
            name: name.clone(),
            is_stock: false,
            export: Some((None, Status::Broken)),
            queries: None,
        }))
        .collect()
}

impl Row {
    fn show(&self, ui: &mut Ui, document: &Document, target: &mut ExportTarget) {
        let mut ticked = self.export.is_some();
        let toggled = document.with_tick(target, self.kind, &self.name, !ticked);
        let stock = if self.is_stock { " (stock)" } else { "" };
        let text = format!("{} {}{stock}", widgets::kind_glyph(self.kind), self.name);
        let tick_box = ui.add_enabled(toggled.is_some(), Checkbox::new(&mut ticked, text));
        let tick_box = widgets::named(tick_box, &format!("Export the {} {}", self.kind.noun(), self.name));
        if tick_box.on_disabled_hover_text("A folder takes at least one preset").clicked()
            && let Some(toggled) = toggled
        {
            *target = toggled;
        }
        let Some((revision, status)) = self.export else { return };
        let revision = revision.map(|revision| format!("{revision:016x}")).unwrap_or_default();
        ui.label(RichText::new(revision).monospace().weak())
            .on_hover_text("The revision, which a game can log");
        let (text, colour) = status.shown(ui);
        ui.colored_label(colour, text);
        if let Some(queries) = &self.queries {
            ui.weak(format!("{} what it asks", egui_phosphor::regular::INFO))
                .on_hover_text(format!("To match the preview, the game must answer: {queries}"));
        }
    }
}

impl Status {
    fn shown(self, ui: &Ui) -> (&'static str, Color32) {
        let palette = theme::of(ui);
        match self {
            Self::NoFolderYet => ("", palette.weak),
            Self::InFolder(Freshness::Current) => ("up to date", palette.good),
            Self::InFolder(Freshness::Stale) => ("stale", palette.warning),
            Self::InFolder(Freshness::Missing) => ("new", palette.weak),
            Self::InFolder(Freshness::Foreign) => ("not written by Lookout", palette.error),
            Self::TooNew => ("too new for this game", palette.error),
            Self::Broken => ("cannot be exported", palette.error),
        }
    }
}
