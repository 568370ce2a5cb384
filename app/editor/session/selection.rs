//! What is selected, and keeping that valid as the document changes.

use lookout_project::{FileId, Kind};
use lookout_schema::{Name, Node, Path, Step};
use lookout_sim::def::ScenarioDef;

use super::Session;

/// Parts of one file, with the guard and the target whose live values the panes show.
///
/// The canvas, the graphs and the inspector all read the same parts, so they cannot disagree. The parts always
/// exist, and if the first one belongs to a guard or a target, then that is the selected guard or target.
#[derive(Debug, Default)]
pub struct Selection {
    file: Option<FileId>,
    /// With none, the whole file is selected.
    parts: Vec<Path>,
    reveal: Option<Path>,
    guard: Option<Name>,
    target: Option<Name>,
}

impl Selection {
    /// The file that the inspector shows.
    pub fn file(&self) -> Option<&FileId> {
        self.file.as_ref()
    }

    pub fn parts_of(&self, file: &FileId) -> &[Path] {
        if self.file() == Some(file) { &self.parts } else { &[] }
    }

    /// A setting that the inspector has yet to open up and scroll to.
    pub fn reveal(&self) -> Option<&Path> {
        self.reveal.as_ref()
    }

    pub fn set_reveal(&mut self, setting: Option<Path>) {
        self.reveal = setting;
    }

    pub(super) fn forget_actors(&mut self) {
        (self.guard, self.target) = (None, None);
    }

    fn set(&mut self, file: FileId, parts: Vec<Path>) {
        (self.file, self.parts, self.reveal) = (Some(file), parts, None);
    }
}

/// Reading the selection.
impl Session {
    pub fn guard(&self) -> Option<&Name> {
        self.selection.guard.as_ref()
    }

    pub fn target(&self) -> Option<&Name> {
        self.selection.target.as_ref()
    }

    /// The selected parts of the open scenario.
    pub fn picked(&self) -> &[Path] {
        self.scenario().map_or(&[], |scenario| self.selection.parts_of(scenario))
    }

    /// The part of the selected file that the inspector shows. An empty path is all of it.
    pub(crate) fn inspected_part(&self) -> Path {
        let Some(file) = self.selection.file() else { return Path::default() };
        match &self.selection.parts[..] {
            // A goal has no settings of its own.
            [first, ..] if first.key_at(0) == Some("mission") => Path::dotted("mission"),
            [first, ..] if file.kind() == Kind::Scenario => {
                self.patrol_settings(file, first).unwrap_or_else(|| first.clone())
            }
            // A wire is a setting of the node that it leads to.
            [only] => Path(only.0.iter().take(3).cloned().collect()),
            _ => Path::default(),
        }
    }

    /// A patrol point has no settings of its own, so its stop or else its guard stands in for it.
    fn patrol_settings(&self, scenario: &FileId, part: &Path) -> Option<Path> {
        let (patrol, &Step::Index(point)) = part.split_last()? else { return None };
        let (guard, _) = patrol.split_last().filter(|_| patrol.key_at(2) == Some("patrol"))?;
        let (sheet, stops) = (self.sheet(scenario)?, guard.key("stops"));
        let is_here = |stop: &Node| stop.get("point").and_then(Node::number) == Some(point as f64);
        let stop = sheet.values.at(&stops)?.items().iter().position(is_here);
        Some(stop.map_or(guard, |stop| stops.index(stop)))
    }

    /// The name and the preset of each guard in the open scenario, as the document has them.
    pub(crate) fn cast(&self) -> Vec<(Name, Name)> {
        let sheet = self.scenario().and_then(|id| self.sheet(id));
        let guards = sheet.as_ref().and_then(|sheet| sheet.values.get("guards")).map_or(&[][..], Node::items);
        let text = |guard: &Node, field| guard.get(field).and_then(Node::text).map(Name::from);
        let mut cast: Vec<_> =
            guards.iter().filter_map(|guard| text(guard, "name").zip(text(guard, "preset"))).collect();
        // The guards of a linked map or a capture are in the run and not in the file.
        if let Some(recording) = self.recording()
            && let def = recording.stage().def()
            && (def.level.file.is_some() || self.shows_a_game())
        {
            let others = def.guards.iter().skip(cast.len());
            cast.extend(others.map(|guard| (guard.name.clone(), guard.preset.clone())));
        }
        cast
    }

    pub(crate) fn guards_preset(&self) -> Option<FileId> {
        let (_, preset) = self.cast().into_iter().find(|(guard, _)| Some(guard) == self.guard())?;
        self.document().find(Kind::Preset, &preset).ok()
    }

    /// What the graph panes show: the selected part, or else the [`preset`](Self::preset).
    pub(crate) fn graphed(&self) -> Option<FileId> {
        self.selection.file().filter(|id| id.kind() == Kind::Part).cloned().or_else(|| self.preset())
    }

    /// The selected preset, or else the selected guard's.
    pub(crate) fn preset(&self) -> Option<FileId> {
        self.selection.file().filter(|id| id.kind() == Kind::Preset).cloned().or_else(|| self.guards_preset())
    }

    /// The index of the selected target, or else of the first.
    pub(crate) fn chosen_target(&self, def: &ScenarioDef) -> Option<usize> {
        let selected = def.targets.iter().position(|target| Some(&target.name) == self.target());
        selected.or((!def.targets.is_empty()).then_some(0))
    }

    /// The name of the item of one of `lists` that the first picked part is, or belongs to.
    fn picked_actor(&self, lists: &[&str]) -> Option<Name> {
        let first =
            self.picked().first().filter(|first| lists.iter().any(|it| first.key_at(0) == Some(it)))?;
        let name = Path(first.0.get(..2)?.to_vec()).key("name");
        self.sheet(self.scenario()?)?.values.at(&name)?.text().map(Name::from)
    }
}

/// Changing the selection.
impl Session {
    /// Selects parts of a file, such as several states, or with none the whole file.
    pub(crate) fn select(&self, file: FileId, parts: Vec<Path>) {
        self.queue(|session| {
            session.selection.set(file, parts);
            session.turn_to_user_of_preset();
            session.revalidate();
        });
    }

    pub(crate) fn inspect(&self, file: FileId) {
        self.select(file, Vec::new());
    }

    pub(crate) fn inspect_part(&self, file: FileId, part: Path) {
        self.select(file, vec![part]);
    }

    /// Selects those parts of the open scenario that are not locked. With none, it lets go of those that were selected.
    pub(crate) fn pick(&self, mut parts: Vec<Path>) {
        self.queue(move |session| {
            session.refresh_objects();
            parts.retain(|part| !session.is_locked(part));
            match session.scenario() {
                Some(scenario) if !parts.is_empty() => session.select(scenario.clone(), parts),
                _ => session.unpick(),
            }
        });
    }

    /// Selects a guard and inspects its preset. To select the guard's own settings, `pick` it.
    pub(crate) fn select_guard(&self, name: &Name) {
        let name = name.clone();
        self.queue(|session| {
            session.set_guard(name);
            session.inspect_guards_preset();
        });
    }

    pub(crate) fn select_first_guard(&self) {
        self.queue(Self::turn_to_first_guard);
    }

    pub(crate) fn select_target(&self, name: Option<&Name>) {
        let name = name.cloned();
        self.queue(|session| {
            if session.picked_actor(&["targets", "lures"]).is_some_and(|picked| Some(picked) != name) {
                session.unpick();
            }
            session.selection.target = name;
        });
    }

    /// Turns to a guard. The inspector stays as it is, unless it shows another guard.
    pub(super) fn set_guard(&mut self, name: Name) {
        let was_another = self.picked_actor(&["guards"]).is_some_and(|picked| picked != name);
        self.selection.guard = Some(name);
        if was_another {
            self.unpick();
        }
    }

    /// After a guard the inspector goes back to the preset being tuned, and after anything else to the scenario.
    fn unpick(&mut self) {
        let Some(first) = self.picked().first() else { return };
        let was_guard = first.key_at(0) == Some("guards");
        self.selection.parts.clear();
        if was_guard {
            self.replace_missing_guard();
            self.inspect_guards_preset();
        }
    }

    fn inspect_guards_preset(&mut self) {
        if let Some(preset) = self.guards_preset() {
            self.selection.set(preset, Vec::new());
        }
    }

    fn turn_to_first_guard(&mut self) {
        self.selection.guard = self.cast().first().map(|(guard, _)| guard.clone());
        if let Some(file) = self.guards_preset().or_else(|| self.scenario().cloned()) {
            self.selection.set(file, Vec::new());
        }
    }

    /// The guards that run the selected file, if it is a preset.
    fn users_of_preset(&self) -> Vec<Name> {
        let preset = self.selection.file().filter(|file| file.kind() == Kind::Preset).map(FileId::name);
        let users = self.cast().into_iter().filter(|(_, it)| Some(it.as_str()) == preset);
        users.map(|(guard, _)| guard).collect()
    }

    /// Live values should come from a guard that runs the preset on show.
    fn turn_to_user_of_preset(&mut self) {
        let users = self.users_of_preset();
        if !users.is_empty() && users.iter().all(|user| Some(user) != self.guard()) {
            self.selection.guard = users.into_iter().next();
        }
    }

    fn replace_missing_guard(&mut self) {
        let cast = self.cast();
        // A linked map's guards are only known once there is a run, and a file that cannot be read has none.
        let is_known = self.recording().is_some() && !cast.is_empty();
        if is_known && cast.iter().all(|(guard, _)| Some(guard) != self.guard()) {
            let first = cast.into_iter().next().map(|(guard, _)| guard);
            self.selection.guard = self.users_of_preset().into_iter().next().or(first);
        }
    }

    /// Follows stock files to the project's own copies, drops what has gone, and follows a renamed actor.
    pub(super) fn revalidate(&mut self) {
        self.drop_deleted_layers();
        self.revalidate_showing();
        self.refresh_objects();
        self.selection.file = self.selection.file().and_then(|file| self.current_file(file));
        match self.selection.file().map(|file| self.sheet(file)) {
            Some(Some(sheet)) => self.selection.parts.retain(|part| sheet.values.at(part).is_some()),
            // The parts may be back once the file can be read again.
            Some(None) => {}
            None => self.turn_to_first_guard(),
        }
        match self.picked_actor(&["guards"]) {
            Some(guard) => self.selection.guard = Some(guard),
            None => self.replace_missing_guard(),
        }
        if let Some(target) = self.picked_actor(&["targets", "lures"]) {
            self.selection.target = Some(target);
        }
    }
}
