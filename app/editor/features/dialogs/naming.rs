//! Asks for the name of a new, copied or renamed file.

use eframe::egui::Ui;
use lookout_project::{Document, FileId, Kind};
use lookout_runtime::def::{LayerDef, PresetDef};
use lookout_sim::def::{GuardDef, ScenarioDef, ScriptStep, TargetDef};

use crate::editor::{
    session::{Dialog, Flow, Session},
    ui::{
        theme,
        widgets::{Choice, buttons, text_field},
    },
};

/// The preset that a new guard starts as a copy of.
const STARTER: &str = "sentry";

pub struct Naming {
    task: Task,
    name: String,
}

enum Task {
    NewPreset { blank: bool },
    NewScenario { preset: String },
    NewLayer,
    Variant(FileId),
    Duplicate(FileId),
    Rename(FileId),
}

impl Naming {
    fn ask(session: &Session, task: Task, wish: &str) {
        let name = session.document().free_name(task.kind(), wish);
        session.ask(Self { task, name });
    }

    pub fn new_file(session: &Session, kind: Kind) {
        let preset = session.preset().map_or(STARTER.to_owned(), |preset| preset.name().to_owned());
        match kind {
            Kind::Preset => Self::ask(session, Task::NewPreset { blank: false }, "my-guard"),
            Kind::Layer => Self::ask(session, Task::NewLayer, "my-layer"),
            _ => Self::ask(session, Task::NewScenario { preset }, "my-scenario"),
        }
    }

    pub fn variant(session: &Session, parent: &FileId) {
        Self::ask(session, Task::Variant(parent.clone()), &format!("{parent}-variant"));
    }

    pub fn duplicate(session: &Session, file: &FileId) {
        Self::ask(session, Task::Duplicate(file.clone()), &format!("{file}-copy"));
    }

    pub fn rename(session: &Session, file: &FileId) {
        session.ask(Self { task: Task::Rename(file.clone()), name: file.name().to_owned() });
    }
}

impl Task {
    fn kind(&self) -> Kind {
        match self {
            Self::NewPreset { .. } => Kind::Preset,
            Self::NewScenario { .. } => Kind::Scenario,
            Self::NewLayer => Kind::Layer,
            Self::Variant(file) | Self::Duplicate(file) | Self::Rename(file) => file.kind(),
        }
    }

    fn apply(&self, document: &Document, name: &str) -> Result<(Document, FileId), String> {
        match self {
            Self::NewPreset { blank: true } => document.with_new(Kind::Preset, name, &PresetDef::default()),
            Self::NewPreset { blank: false } => {
                document.with_copy(&document.find_stock(Kind::Preset, STARTER)?, name)
            }
            Self::NewScenario { preset } => {
                document.with_new(Kind::Scenario, name, &starter_scenario(preset))
            }
            Self::NewLayer => document.with_new(Kind::Layer, name, &LayerDef::default()),
            Self::Variant(parent) => document.with_variant(parent, name),
            Self::Duplicate(file) => document.with_copy(file, name),
            Self::Rename(file) => document.with_rename(file, name),
        }
    }
}

/// One guard, and an intruder who walks up to it.
fn starter_scenario(preset: &str) -> ScenarioDef {
    let mut scenario = ScenarioDef::new(30.0);
    scenario.guards.push(GuardDef::new("guard".into(), preset.into(), [0.0, 0.0]));
    let mut player = TargetDef::new("player".into(), [20.0, 4.0]);
    player.script.push(ScriptStep::Move { to: [8.0, 0.0], gait: lookout_sim::def::Gait::Walk });
    scenario.targets.push(player);
    scenario
}

impl Dialog for Naming {
    fn title(&self) -> String {
        match &self.task {
            Task::NewPreset { .. } => "New guard preset".to_owned(),
            Task::NewScenario { .. } => "New scenario".to_owned(),
            Task::NewLayer => "New layer".to_owned(),
            Task::Variant(parent) => format!("New variant of {parent}"),
            Task::Duplicate(file) => format!("Duplicate {file}"),
            Task::Rename(file) => format!("Rename {file}"),
        }
    }

    fn show(&mut self, ui: &mut Ui, session: &Session) -> Flow {
        text_field(ui, &mut self.name, "Name", f32::INFINITY);
        match &mut self.task {
            Task::NewPreset { blank } => {
                ui.radio_value(blank, false, "Start with a guard that patrols, notices and calms down");
                ui.radio_value(blank, true, "Start blank");
            }
            Task::NewScenario { preset } => {
                drop(ui.weak(format!("It starts with one {preset} and an intruder.")))
            }
            Task::Variant(parent) => {
                drop(ui.weak(format!("It follows {parent} in everything that you do not change.")))
            }
            Task::Rename(_) => drop(ui.weak("Files that refer to it are updated.")),
            _ => {}
        }
        let name = self.name.trim();
        let result = self.task.apply(session.document(), name);
        if let Err(why) = &result {
            ui.colored_label(theme::of(ui).error, why);
        }
        let verb = if matches!(self.task, Task::Rename(_)) { "Rename" } else { "Create" };
        match (buttons(ui, verb, result.is_ok(), &["Cancel"]), result) {
            (None, _) => return Flow::Stay,
            (Some(Choice::Main), Ok((document, file))) => {
                session.edit(&format!("{verb} {name}"), Ok(document));
                if file.kind() == Kind::Scenario {
                    session.open_file(&file);
                }
                session.inspect(file);
            }
            _ => {}
        }
        Flow::Close
    }
}
