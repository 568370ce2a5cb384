//! Going somewhere: to a file, a setting, a problem or an event.

use lookout_project::{FileId, Kind, PartDef};
use lookout_schema::{Diagnostic, Path};
use lookout_sim::Event;

use super::{
    Session, Workspace,
    pane::{Pane, Request, place_of},
};

/// The scenario that opens first, if the project has it.
const FIRST_SCENARIO: &str = "spotted-in-the-open";

/// The workspaces in which a kind of file is edited, the best first.
fn workspaces_for(kind: Kind) -> &'static [Workspace] {
    if kind == Kind::Preset {
        &[Workspace::Tune, Workspace::Logic]
    } else if kind == Kind::Scenario || kind == Kind::Level {
        &[Workspace::Level, Workspace::Tune]
    } else {
        &[Workspace::Tune]
    }
}

impl Session {
    pub(super) fn choose_first_view(&mut self) {
        self.preferences.remember(self.project.root());
        let opened = self.project.opened().cloned();
        let document = self.document();
        // With a built-in scenario on show, an empty project would look just like the stock one.
        if document.own(Kind::Scenario).is_empty()
            && document.own(Kind::Preset).is_empty()
            && opened.is_none()
        {
            return self.open_one_of(&[Workspace::Tune, Workspace::Level]);
        }
        let uses_it =
            opened.iter().flat_map(|id| document.affected_by(id)).find(|id| id.kind() == Kind::Scenario);
        let scenarios = document.own(Kind::Scenario);
        let named = |name: &str| scenarios.iter().find(|id| id.name() == name);
        let last = self.project.root().and_then(|root| named(self.preferences.last_scenarios.get(root)?));
        let usual = last.or(named(FIRST_SCENARIO)).or(scenarios.first()).cloned();
        let scenario = opened.clone().filter(|id| id.kind() == Kind::Scenario).or(uses_it).or(usual);
        self.show_scenario(scenario.or_else(|| self.document().find(Kind::Scenario, FIRST_SCENARIO).ok()));
        self.select_first_guard();
        if let Some(id) = opened.filter(|id| id.kind() != Kind::Scenario) {
            self.inspect(id);
        }
    }

    /// Opens a file, and goes to a workspace in which it can be worked on.
    pub(crate) fn go_to_file(&self, file: &FileId) {
        self.open_file(file);
        if file.kind() != Kind::Scenario {
            self.open_one_of(workspaces_for(file.kind()));
        }
    }

    /// Uncovers the inspector, so that a file that was just picked or made is seen.
    pub(crate) fn raise_inspector(&self) {
        self.ask_dock(Request::Raise { pane: Pane::Inspector, unless_over: Pane::Project });
    }

    /// Previews a scenario, or inspects any other file.
    pub(crate) fn open_file(&self, file: &FileId) {
        if file.kind() == Kind::Scenario {
            self.preview(file.clone());
            self.select_first_guard();
        } else {
            self.inspect(file.clone());
        }
        if let Some(part) = self.def::<PartDef>(file).filter(|_| file.kind() == Kind::Part) {
            self.show_pane(if part.is_group() { Pane::Machine } else { Pane::Curves });
        }
    }

    fn preview(&self, scenario: FileId) {
        self.queue(|session| session.show_scenario(Some(scenario)));
    }

    /// Brings one setting into view in the inspector.
    pub(crate) fn reveal(&self, file: FileId, setting: Path) {
        self.reveal_in(file, Vec::new(), setting);
    }

    fn reveal_in(&self, file: FileId, parts: Vec<Path>, setting: Path) {
        if file.kind() == Kind::Scenario {
            self.preview(file.clone());
        }
        self.select(file, parts);
        self.queue(|session| session.selection.set_reveal(Some(setting)));
        self.show_pane(Pane::Inspector);
    }

    pub(crate) fn go_to_problem(&self, problem: &Diagnostic) {
        let Some(file) = self.document().file_of(problem) else { return };
        match place_of(&problem.path) {
            Some((pane, node)) if matches!(file.kind(), Kind::Preset | Kind::Part) => {
                self.show_pane(pane);
                self.reveal_in(file, vec![node], problem.path.clone());
            }
            _ => {
                self.open_one_of(workspaces_for(file.kind()));
                self.reveal(file, problem.path.clone());
            }
        }
    }

    /// Goes to an event, and selects the guard and the target that it concerns.
    pub(crate) fn go_to_event(&self, event: &Event) {
        self.seek(event.tick);
        let who = event.who.clone();
        self.queue(move |session| {
            let is_guard = session.recording().is_some_and(|run| run.latest().guard(&who).is_some());
            if is_guard && session.guard() != Some(&who) {
                session.select_guard(&who);
            }
        });
        if event.awareness().is_some() && event.about.is_some() {
            self.select_target(event.about.as_ref());
        }
    }
}
