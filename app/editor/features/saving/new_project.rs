//! Asks where a new project goes, and what it starts with.

use eframe::egui::{Grid, Label, RichText, Ui};
use lookout_project::{Kind, Project, Start};
use lookout_schema::Name;

use super::{Next, after_saving};
use crate::{
    editor::{
        features::dialogs::path::{self, FolderField},
        session::{Dialog, Flow, Session},
        ui::{
            theme,
            widgets::{self, Choice, buttons},
        },
    },
    stock,
};

pub struct NewProject {
    folder: String,
    field: FolderField,
    contents: Contents,
    guards: Vec<StockGuard>,
}

#[derive(Clone, Copy, PartialEq)]
enum Contents {
    Everything,
    ChosenGuards,
    Nothing,
}

struct StockGuard {
    name: Name,
    description: String,
    ticked: bool,
}

impl NewProject {
    pub fn ask(session: &Session) {
        let project = Project::stock(stock());
        let guard = |id| {
            let preset = project.document().preset(&id).value.clone()?;
            Some(StockGuard {
                name: preset.name().clone(),
                description: preset.def().description.clone(),
                ticked: false,
            })
        };
        session.ask(Self {
            folder: String::new(),
            field: FolderField::default(),
            contents: Contents::Everything,
            guards: project.document().own(Kind::Preset).into_iter().filter_map(guard).collect(),
        });
    }

    /// `None` while no guard is ticked.
    fn start(&self) -> Option<Start> {
        let ticked: Vec<_> = self.guards.iter().filter(|it| it.ticked).map(|it| it.name.clone()).collect();
        match self.contents {
            Contents::Everything => Some(Start::Everything),
            Contents::ChosenGuards => (!ticked.is_empty()).then_some(Start::Guards(ticked)),
            Contents::Nothing => Some(Start::Empty),
        }
    }

    fn guard_list(&mut self, ui: &mut Ui) {
        widgets::menu_list(ui).auto_shrink([false, true]).show(ui, |ui| {
            Grid::new("stock guards").num_columns(2).spacing([2.0 * theme::GAP, 1.0]).show(ui, |ui| {
                for guard in &mut self.guards {
                    ui.checkbox(&mut guard.ticked, guard.name.as_str());
                    ui.add(Label::new(RichText::new(&guard.description).weak()).truncate());
                    ui.end_row();
                }
            });
        });
        ui.weak("Their parents, the layers and the scenarios that use no other guard come too.");
    }
}

impl Dialog for NewProject {
    fn title(&self) -> String {
        "Start a project".to_owned()
    }

    fn width(&self) -> f32 {
        theme::WIDE_DIALOG_WIDTH
    }

    fn show(&mut self, ui: &mut Ui, session: &Session) -> Flow {
        ui.weak("Choose a folder for it, which is made if need be, and what it starts with.");
        ui.horizontal(|ui| {
            if let Some(picked) = self.field.show(ui, session, &mut self.folder, "Project folder", true) {
                self.folder = picked.display().to_string();
            }
        });
        self.field.note(ui);
        ui.horizontal(|ui| {
            ui.radio_value(&mut self.contents, Contents::Everything, "All the stock guards and scenarios");
            ui.radio_value(&mut self.contents, Contents::ChosenGuards, "Chosen guards");
            ui.radio_value(&mut self.contents, Contents::Nothing, "Empty");
        });
        if self.contents == Contents::ChosenGuards {
            self.guard_list(ui);
        }
        let start = self.start().filter(|_| !self.folder.trim().is_empty());
        match (buttons(ui, "Create", start.is_some(), &["Cancel"]), start) {
            (None, _) => return Flow::Stay,
            (Some(Choice::Main), Some(start)) => {
                after_saving(session, Next::Start(path::typed(&self.folder), start));
            }
            (Some(_), _) => {}
        }
        Flow::Close
    }
}
