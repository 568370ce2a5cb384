//! Shared parts: groups of states and curve graphs in files of their own.

mod def;
mod extract;
mod inline;
mod renames;
mod sources;

use std::collections::BTreeMap;

pub use def::PartDef;
pub use inline::inlined_key;
use inline::{inline_parts, states};
use lookout_runtime::{
    Preset,
    def::{Behaviour, Condition, Name, NameKind, PresetDef, State, Transition},
};
use lookout_schema::{Described, Diagnostic, Path, Problem};

use crate::{Document, FileId, Kind, Resolved};

/// The most parts that one part can use, directly or through others.
const MOST_USED: usize = 64;

/// The place that the problem of an unwired exit names.
pub fn unwired_path(user: &str, exit: &str) -> Path {
    states().key(user).key("exits").key(exit)
}

/// Whether this is the problem of an unwired exit, which any newly added part has.
pub fn is_unwired_exit(problem: &Diagnostic) -> bool {
    problem.path.starts_with(&states()) && problem.path.key_at(3) == Some("exits")
}

impl Document {
    /// What the part with this name says, even if it has errors that an edit can mend.
    pub fn part(&self, name: &str) -> Option<PartDef> {
        PartDef::from_node(&self.preset(&self.find(Kind::Part, name).ok()?).sheet.as_ref()?.values)
    }

    /// The parts that a file's own text names, and then those that they name, each with the file that named it first.
    pub(crate) fn parts_reached(&self, id: &FileId) -> Vec<(FileId, FileId)> {
        let mut reached: Vec<(FileId, FileId)> = Vec::new();
        let (mut user, mut next) = (Some(id.clone()), 0);
        while let Some(file) = user.filter(|_| reached.len() <= MOST_USED) {
            let def = self.tree(&file).ok().map(|tree| NameKind::Part.names_at(tree, file.kind.shape()));
            for part in def.iter().flatten().filter_map(|name| self.find(Kind::Part, name).ok()) {
                if reached.iter().all(|(known, _)| *known != part) {
                    reached.push((part, file.clone()));
                }
            }
            user = reached.get(next).map(|(part, _)| part.clone());
            next += 1;
        }
        reached
    }

    /// Copies in the stock parts that `id` uses, so that a newer Lookout cannot retune it.
    #[must_use]
    pub fn with_own_parts(self, id: &FileId) -> Self {
        let stock = self.parts_reached(id).into_iter().filter(|(part, _)| part.stock);
        stock.fold(self.clone(), |document, (part, _)| {
            document.with_text(&part, self.text(&part).unwrap_or_default().to_owned())
        })
    }

    /// Compiles a preset with its parts inlined. The errors in their own files join `in_parts`.
    pub(crate) fn compile_with_parts(
        &self,
        id: &FileId,
        def: &PresetDef,
        problems: &mut Vec<Problem>,
        in_parts: &mut Vec<Diagnostic>,
    ) -> Option<Preset> {
        let whole = self.inlined(def.clone(), problems, in_parts)?;
        compile(id, def, whole, problems, |_| true)
    }

    /// A part, compiled as the least preset that could use it.
    pub(crate) fn resolve_part(&self, id: &FileId) -> Resolved<Preset> {
        let mut in_parts = Vec::new();
        let mut resolved = self.single(id, |part: PartDef, problems| {
            problems.extend(content_error(&part).or_else(|| self.circle_error(id)));
            if !problems.is_empty() {
                return None;
            }
            let def = part.as_preset();
            let whole = hosted(self.inlined(def.clone(), problems, &mut in_parts)?);
            compile(id, &def, whole, problems, is_about_an_entry)
        });
        resolved.diagnostics.extend(in_parts);
        resolved.finished()
    }

    fn inlined(
        &self,
        mut def: PresetDef,
        problems: &mut Vec<Problem>,
        in_parts: &mut Vec<Diagnostic>,
    ) -> Option<PresetDef> {
        let mut found = Vec::new();
        inline_parts(&mut def, &mut |name| self.usable_part(name, in_parts), &mut found);
        let is_whole = !found.iter().any(Problem::is_error);
        problems.extend(found);
        is_whole.then_some(def)
    }

    fn usable_part(&self, name: &Name, in_parts: &mut Vec<Diagnostic>) -> Result<PresetDef, String> {
        let resolved = self.preset(&self.find(Kind::Part, name)?);
        let broken = || format!("the part `{name}` has errors");
        resolved.to_result().map_err(|errors| {
            in_parts.extend(errors);
            broken()
        })?;
        let def = self.part(name).ok_or_else(broken)?.as_preset();
        self.inlined(def, &mut Vec::new(), in_parts).ok_or_else(broken)
    }

    fn circle_error(&self, id: &FileId) -> Option<Problem> {
        let users: BTreeMap<_, _> = self.parts_reached(id).into_iter().collect();
        if users.len() > MOST_USED {
            return Some(Problem::error(Path::default(), format!("this uses over {MOST_USED} other parts")));
        }
        let mut circle = vec![id, users.get(id)?];
        while let Some(user) = circle.last().filter(|last| **last != id).and_then(|last| users.get(*last)) {
            circle.push(user);
        }
        let names: Vec<_> = circle.iter().rev().map(|part| part.name()).collect();
        let path = self.uses_of(id, NameKind::Part, names[1]).into_iter().next().unwrap_or_default();
        Some(Problem::error(path, format!("the part `{id}` includes itself: `{}`", names.join("` uses `"))))
    }
}

/// `def` is what the file says, and `whole` is that with its parts inlined.
fn compile(
    id: &FileId,
    def: &PresetDef,
    whole: PresetDef,
    problems: &mut Vec<Problem>,
    is_warned_of: fn(&Problem) -> bool,
) -> Option<Preset> {
    let (preset, found) = match Preset::new(id.name(), whole) {
        Ok(preset) => (Some(preset.clone()), preset.warnings().into_iter().filter(is_warned_of).collect()),
        Err(errors) => (None, errors),
    };
    for problem in found {
        match sources::use_holding(def, &problem.path) {
            None => problems.push(problem),
            // A part's loose nodes and parameters are the same for every user, and its own file warns of them.
            Some(_) if !problem.is_error() && problem.path.key_at(0) != Some("machine") => {}
            Some(used) => {
                let message = format!("in the part `{}`, {}", used.part, problem.message);
                problems.push(Problem { path: used.path, message, ..problem });
            }
        }
    }
    preset
}

fn content_error(part: &PartDef) -> Option<Problem> {
    let is_exit = |key: &Name| part.exits().any(|exit| exit == key);
    let leaving = part.machine.transitions.iter().find(|(_, it)| it.from.as_ref().is_some_and(is_exit));
    let mut firsts = part.machine.states.iter().filter(|(_, it)| it.first.as_ref().is_some_and(is_exit));
    let (path, message) = if usize::from(!part.machine.states.is_empty()) + part.graphs.len() > 1 {
        (Path::dotted("graphs"), "a part holds either states or one curve graph".to_owned())
    } else if part.machine.start().is_some_and(is_exit) {
        (Path::dotted("machine.entry"), "the part cannot begin with an exit".to_owned())
    } else if let Some((key, _)) = firsts.next() {
        (states().key(key).key("first"), format!("the group `{key}` cannot begin with an exit"))
    } else {
        let (key, _) = leaving?;
        let message = format!("the transition `{key}` starts at an exit, where the guard has left the part");
        (inline::transitions().key(key).key("from"), message)
    };
    Some(Problem::error(path, message))
}

/// Puts a part's states in a group that can be left from anywhere, as any user's can.
fn hosted(mut def: PresetDef) -> PresetDef {
    let machine = &mut def.machine;
    let Some(first) = machine.start().cloned() else { return def };
    let [inside, outside] = ["inside", "outside"].map(|key| inlined_key("", key));
    for state in machine.states.values_mut() {
        state.parent.get_or_insert_with(|| inside.clone());
        if state.behaviour == Behaviour::Exit {
            state.behaviour = Behaviour::Hold;
        }
    }
    for transition in machine.transitions.values_mut() {
        transition.from.get_or_insert_with(|| inside.clone());
    }
    let mut group = State::new(Behaviour::Group);
    group.first = Some(first);
    machine.states.extend([(inside.clone(), group), (outside.clone(), State::new(Behaviour::Hold))]);
    for (from, to) in [(&inside, &outside), (&outside, &inside)] {
        let mut transition = Transition::new(to.clone());
        (transition.from, transition.when) = (Some(from.clone()), Condition::Flag(from.clone()));
        machine.transitions.insert(from.clone(), transition);
    }
    def
}

/// Whether a warning is about a whole state, transition, node, parameter or relay. The rest depend on the user.
fn is_about_an_entry(warning: &Problem) -> bool {
    matches!(
        (warning.path.key_at(0), warning.path.0.len()),
        (Some("machine" | "graphs"), 3) | (Some("parameters" | "relays"), 2)
    )
}
