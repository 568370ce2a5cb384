//! What is selected, and keeping that valid as the document changes.

use lookout_project::{FileId, Kind};
use lookout_schema::{Diagnostic, Name, Node, Path, Step};

use super::{
    Session,
    pane::{Pane, Request, place_of},
};

/// The scenario that opens first, if the project has it.
const FIRST_SCENARIO: &str = "spotted-in-the-open";

/// What the inspector shows.
#[derive(Clone, Debug, PartialEq)]
pub struct Inspected {
    pub file: FileId,
    /// The part of the file to show. An empty path is all of it.
    pub part: Path,
    /// A setting to open up and scroll to.
    pub reveal: Option<Path>,
}

/// The actor under the pointer, which every pane lights up.
#[derive(Debug, Default)]
pub struct Hover {
    shown: Option<Name>,
    next: Option<Name>,
}

impl Hover {
    pub fn set(&mut self, name: &Name) {
        self.next = Some(name.clone());
    }

    pub fn is(&self, name: &Name) -> bool {
        self.shown.as_ref() == Some(name)
    }

    pub(super) fn next_frame(&mut self) {
        self.shown = self.next.take();
    }

    pub(super) fn changed(&self) -> bool {
        self.shown != self.next
    }
}

impl Session {
    pub(super) fn choose_first_view(&mut self) {
        self.preferences.remember(self.project.root());
        let opened = self.project.opened().cloned();
        let document = self.document();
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

    /// The name and the preset of each guard in the open scenario, as the document has them.
    pub(crate) fn cast(&mut self) -> Vec<(Name, Name)> {
        let sheet = self.scenario.clone().and_then(|id| self.sheet(&id));
        let guards = sheet.as_ref().and_then(|sheet| sheet.values.get("guards")).map_or(&[][..], Node::items);
        let text = |guard: &Node, field| guard.get(field).and_then(Node::text).map(Name::from);
        let mut cast: Vec<_> =
            guards.iter().filter_map(|guard| text(guard, "name").zip(text(guard, "preset"))).collect();
        // Those of a linked map or a capture are in the run and not in the file.
        if let Some(def) = self
            .recording
            .as_ref()
            .map(|run| run.stage().def())
            .filter(|def| def.level.file.is_some() || self.capture.is_some())
        {
            cast.extend(
                def.guards.iter().skip(cast.len()).map(|guard| (guard.name.clone(), guard.preset.clone())),
            );
        }
        cast
    }

    pub(crate) fn select_first_guard(&mut self) {
        match (self.cast().first(), self.scenario.clone()) {
            (Some((guard, _)), _) => self.select_guard(guard),
            (None, Some(scenario)) => self.inspect(scenario),
            (None, None) => {}
        }
    }

    /// Turns to another guard if the selected one has gone, by choice one with the inspected preset.
    pub(crate) fn replace_deleted_guard(&mut self) {
        let (cast, inspected) = (self.cast(), self.inspected.as_ref().map(|it| it.file.name()));
        if cast.iter().all(|(guard, _)| Some(guard) != self.guard.as_ref()) {
            let alike = cast.iter().find(|(_, preset)| Some(preset.as_str()) == inspected);
            self.guard = alike.or(cast.first()).map(|(guard, _)| guard.clone());
        }
    }

    fn follow_renamed_guard(&mut self) -> Option<()> {
        let inspected = self.inspected.as_ref().filter(|it| Some(&it.file) == self.scenario.as_ref())?;
        let (Some("guards"), Some(&Step::Index(index))) = (inspected.part.key_at(0), inspected.part.0.get(1))
        else {
            return None;
        };
        let cast = self.cast();
        if cast.iter().all(|(guard, _)| Some(guard) != self.guard.as_ref()) {
            self.guard = Some(cast.get(index)?.0.clone());
        }
        Some(())
    }

    /// Selects a guard, and inspects its preset.
    pub(crate) fn select_guard(&mut self, name: &Name) {
        self.guard = Some(name.clone());
        if let Some(preset) = self.guards_preset() {
            self.inspect(preset);
        }
    }

    pub(crate) fn guards_preset(&mut self) -> Option<FileId> {
        let (_, preset) = self.cast().into_iter().find(|(guard, _)| Some(guard) == self.guard.as_ref())?;
        self.document().find(Kind::Preset, &preset).ok()
    }

    /// The preset that the graph panes show: the inspected one, or else the selected guard's.
    pub(crate) fn preset(&mut self) -> Option<FileId> {
        let inspected = self.inspected.as_ref().map(|inspected| &inspected.file);
        inspected.filter(|id| id.kind() == Kind::Preset).cloned().or_else(|| self.guards_preset())
    }

    /// Previews a scenario, or inspects any other file.
    pub(crate) fn open_file(&mut self, file: &FileId) {
        if file.kind() == Kind::Scenario {
            self.show_scenario(Some(file.clone()));
            self.select_first_guard();
        } else {
            self.inspect(file.clone());
        }
    }

    pub(crate) fn inspect(&mut self, file: FileId) {
        self.inspect_part(file, Path::default());
    }

    pub(crate) fn inspect_part(&mut self, file: FileId, part: Path) {
        // Live values should come from a guard that runs the preset on show.
        let mut users = self.cast();
        users.retain(|(_, preset)| file.kind() == Kind::Preset && preset == file.name());
        if !users.iter().any(|(guard, _)| Some(guard) == self.guard.as_ref()) {
            self.guard = users.first().map(|(guard, _)| guard.clone()).or(self.guard.take());
        }
        self.inspected = Some(Inspected { file, part, reveal: None });
    }

    /// Inspects the item with this name in one of the scenario's lists, such as `targets`.
    pub(crate) fn inspect_actor(&mut self, list: &str, name: &str) -> Option<()> {
        let scenario = self.scenario.clone()?;
        let sheet = self.sheet(&scenario)?;
        let index = sheet
            .values
            .get(list)?
            .items()
            .iter()
            .position(|item| item.get("name").and_then(Node::text) == Some(name))?;
        self.inspect_part(scenario, Path::dotted(list).index(index));
        Some(())
    }

    /// Brings one setting into view in the inspector.
    pub(crate) fn reveal(&mut self, file: FileId, path: Path) {
        if file.kind() == Kind::Scenario {
            self.show_scenario(Some(file.clone()));
        }
        self.inspect(file);
        self.inspected.iter_mut().for_each(|inspected| inspected.reveal = Some(path.clone()));
        self.dock_requests.push(Request::Show(Pane::Inspector));
    }

    pub(crate) fn go_to_problem(&mut self, problem: &Diagnostic) {
        let Some(file) = self.document().file_of(problem) else { return };
        let node = place_of(&problem.path).filter(|_| file.kind() == Kind::Preset);
        self.reveal(file, problem.path.clone());
        if let (Some((pane, part)), Some(inspected)) = (node, &mut self.inspected) {
            inspected.part = part;
            self.dock_requests.push(Request::Show(pane));
        }
    }

    /// Follows a stock file to the project's own copy, and drops what has gone.
    pub(super) fn keep_selection_valid(&mut self) {
        let document = self.document().clone();
        let current = |id: &FileId| {
            Some(id.editable())
                .filter(|own| document.has(own))
                .or_else(|| document.find(id.kind(), id.name()).ok())
        };
        self.layers.retain(|layer| document.find(Kind::Layer, layer).is_ok());
        match self.scenario.as_ref().and_then(current) {
            Some(scenario) => self.scenario = Some(scenario),
            None if self.capture.is_some() => {}
            None => self.show_scenario(document.own(Kind::Scenario).first().cloned()),
        }
        self.inspected = self
            .inspected
            .take()
            .and_then(|inspected| Some(Inspected { file: current(&inspected.file)?, ..inspected }));
        if self.inspected.is_none() {
            self.select_first_guard();
        }
        self.follow_renamed_guard();
    }
}
