//! Asks for the name of a new, copied or renamed file.

use eframe::egui::Ui;
use lookout_project::{Document, FileId, Kind, PartDef};
use lookout_runtime::def::{
    Behaviour, Condition, Graph, GraphNode, LayerDef, PresetDef, State, Transition, Wire,
};
use lookout_schema::Path;
use lookout_sim::def::{GuardDef, ScenarioDef, ScriptStep, TargetDef};

use crate::editor::{
    session::{Dialog, Flow, Session, pane::Pane},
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
    NewPreset {
        blank: bool,
    },
    NewScenario {
        preset: String,
    },
    NewLayer,
    NewPart {
        is_graph: bool,
    },
    /// Of the group or the curve graph at this path.
    PartFrom(FileId, Path),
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
            Kind::Part => Self::ask(session, Task::NewPart { is_graph: false }, "my-part"),
            Kind::Layer => Self::ask(session, Task::NewLayer, "my-layer"),
            _ => Self::ask(session, Task::NewScenario { preset }, "my-scenario"),
        }
    }

    pub fn variant(session: &Session, parent: &FileId) {
        Self::ask(session, Task::Variant(parent.clone()), &format!("{parent}-variant"));
    }

    pub fn part_from(session: &Session, file: &FileId, path: &Path) {
        let label =
            session.sheet(file).and_then(|it| Some(it.values.at(&path.key("label"))?.text()?.to_owned()));
        let name = label.as_deref().or(path.key_at(path.0.len() - 1)).unwrap_or_default();
        Self::ask(
            session,
            Task::PartFrom(file.clone(), path.clone()),
            &name.to_lowercase().replace(' ', "-"),
        );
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
            Self::NewPart { .. } | Self::PartFrom(..) => Kind::Part,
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
            Self::NewPart { is_graph } => document.with_new(Kind::Part, name, &starter_part(*is_graph)),
            Self::PartFrom(file, path) => document.with_part_made(file, path, name),
            Self::Variant(parent) => document.with_variant(parent, name),
            Self::Duplicate(file) => document.with_copy(file, name),
            Self::Rename(file) => document.with_rename(file, name),
        }
    }
}

/// A graph with only its output, or one state that leads to one exit.
fn starter_part(is_graph: bool) -> PartDef {
    let mut part = PartDef::default();
    if is_graph {
        part.graphs.insert(
            "graph".into(),
            Graph::from_iter([("result".into(), GraphNode::Output(Wire::Number(1.0)))]),
        );
    } else {
        let mut done = Transition::new("done".into());
        (done.from, done.when) = (Some("Look".into()), Condition::Arrived);
        let states = [("Look", Behaviour::Investigate { stop_at: 0.5 }), ("done", Behaviour::Exit)];
        part.machine.states.extend(states.map(|(key, behaviour)| (key.into(), State::new(behaviour))));
        part.machine.transitions.insert("Look to done".into(), done);
    }
    part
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
            Task::NewPart { .. } => "New shared part".to_owned(),
            Task::PartFrom(..) => "Turn into a shared part".to_owned(),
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
            Task::NewPart { is_graph } => {
                ui.radio_value(is_graph, false, "A group of states");
                ui.radio_value(is_graph, true, "A curve graph");
            }
            Task::PartFrom(..) => drop(ui.weak("It moves to a file of its own, which any guard can use.")),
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
                if let Task::PartFrom(user, path) = &self.task {
                    session.inspect_part(user.editable(), path.clone());
                    return Flow::Close;
                }
                if let Task::NewPart { is_graph } = self.task {
                    session.show_pane(if is_graph { Pane::Curves } else { Pane::Machine });
                }
                // A blank guard does nothing until it has states.
                if matches!(self.task, Task::NewPreset { blank: true }) {
                    session.show_pane(Pane::Machine);
                }
                if file.kind() == Kind::Scenario {
                    session.open_file(&file);
                }
                session.inspect(file);
                session.raise_inspector();
            }
            _ => {}
        }
        Flow::Close
    }
}
