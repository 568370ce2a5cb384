//! From text to things that run: inheritance, checking, and a scenario's library.

use std::{
    collections::BTreeSet,
    sync::{Arc, PoisonError},
};

use lookout_runtime::{
    Layer, Preset,
    def::{LayerDef, PresetDef},
};
use lookout_schema::{Described, Diagnostic, Name, Node, Path, Place, Problem, merge, read};
use lookout_sim::{
    LevelCache, Library, Stage,
    def::{LevelDef, ScenarioDef},
};

use crate::{
    Document, FileId, Kind, ProjectDef, Resolved, Sheet,
    entries::follow_removals,
    names::{folded, normalised},
    outcomes_file::OutcomesDef,
    resolved::capped,
};

/// The most presets in one line of inheritance.
const MOST_GENERATIONS: usize = 32;

/// A scenario with the presets and layers that it names.
#[derive(Clone, Debug)]
pub struct Setup {
    pub def: ScenarioDef,
    pub library: Library,
}

/// Reads `tree` as `D` and builds on it. `build` may add warnings or errors.
fn resolve<D: Described, T>(
    tree: &Node,
    build: impl FnOnce(D, &mut Vec<Problem>) -> Option<T>,
    mut problems: Vec<Problem>,
    locate: impl Fn(Problem) -> Diagnostic,
) -> Resolved<T> {
    let value = match read::<D>(tree) {
        Ok(def) => build(def, &mut problems),
        Err(found) => {
            problems.extend(found);
            None
        }
    };
    let sheet = sheet_of::<D>(tree);
    Resolved {
        value,
        sheet,
        diagnostics: capped(problems).map(|problem| locate(problem.within(tree))).collect(),
    }
    .finished()
}

fn sheet_of<D: Described>(tree: &Node) -> Option<Sheet> {
    D::from_node(tree).map(|def| Sheet { shape: D::shape(), values: def.to_node(), parent: None })
}

fn keep<T>(result: Result<T, Vec<Problem>>, problems: &mut Vec<Problem>) -> Option<T> {
    result.map_err(|found| problems.extend(found)).ok()
}

impl Document {
    pub fn tree(&self, id: &FileId) -> Result<&Node, Diagnostic> {
        let source =
            self.source(id).ok_or_else(|| Diagnostic::about(&self.shown(id), "there is no such file"))?;
        match &source.unreadable {
            Some(fault) => Err(fault.clone()),
            None => source.tree(id.kind).map_err(|problem| self.locate(id, problem)),
        }
    }

    pub(crate) fn single<D: Described, T>(
        &self,
        id: &FileId,
        build: impl FnOnce(D, &mut Vec<Problem>) -> Option<T>,
    ) -> Resolved<T> {
        match self.tree(id) {
            Ok(tree) => resolve(tree, build, Vec::new(), |problem| self.locate(id, problem)),
            Err(fault) => Resolved::failed(vec![fault]),
        }
    }

    /// The preset that this one extends, if it names one.
    pub fn parent(&self, id: &FileId) -> Result<Option<FileId>, Diagnostic> {
        let Some(name) = self.tree(id)?.get("extends").and_then(Node::text) else { return Ok(None) };
        // A preset that extends its own name, in whatever letter case, extends the stock one.
        let is_own_name = !id.stock && folded(name) == folded(id.name());
        let found = match self.find(Kind::Preset, name) {
            Ok(other) if name != id.name() => Ok(other),
            _ if is_own_name => self.find_stock(Kind::Preset, name),
            found => found,
        };
        found.map(Some).map_err(|message| self.locate(id, Problem::error(Path::dotted("extends"), message)))
    }

    /// The preset itself, then its parent, and so on.
    pub fn lineage(&self, id: &FileId) -> Result<Vec<FileId>, Diagnostic> {
        let mut line = vec![id.clone()];
        while let Some(parent) = self.parent(&line[line.len() - 1])? {
            let circle = line.contains(&parent);
            line.push(parent);
            let message = if circle {
                let names: Vec<_> = line.iter().map(FileId::name).collect();
                format!("these presets extend each other in a circle: `{}`", names.join("` extends `"))
            } else if line.len() > MOST_GENERATIONS {
                format!("this is past the limit of {MOST_GENERATIONS} presets that extend one another")
            } else {
                continue;
            };
            return Err(self.locate(id, Problem::error(Path::dotted("extends"), message)));
        }
        Ok(line)
    }

    /// The file that gives a preset its value at `path`: the preset itself, or the nearest parent that says it.
    pub(crate) fn author_of(&self, id: &FileId, path: &Path) -> FileId {
        let line = self.lineage(id).unwrap_or_default();
        line.into_iter().find(|file| self.overrides(file, path)).unwrap_or_else(|| id.clone())
    }

    /// A preset, compiled. For a part, it is the least preset that could use it, and the sheet is the part's.
    pub fn preset(&self, id: &FileId) -> Arc<Resolved<Preset>> {
        let cache = || self.presets.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = cache().get(id) {
            return Arc::clone(known);
        }
        let resolved = Arc::new(match id.kind {
            Kind::Part => self.resolve_part(id),
            _ => self.inherit(id).unwrap_or_else(|fault| Resolved::failed(vec![fault])),
        });
        cache().insert(id.clone(), Arc::clone(&resolved));
        resolved
    }

    fn inherit(&self, id: &FileId) -> Result<Resolved<Preset>, Diagnostic> {
        let line = self.lineage(id)?;
        let (mut merged, mut inherited, mut problems) = (None::<Node>, None, Vec::new());
        for (number, file) in line.iter().enumerate().rev() {
            // Parsed again under its own number, so that each merged value still knows its file.
            let own = Kind::Preset
                .parse(self.text(file).unwrap_or_default(), number)
                .map_err(|problem| self.locate(file, problem))?;
            inherited = merged.take();
            let merged = merged.insert(merge(inherited.as_ref(), &own, PresetDef::shape(), &mut problems));
            follow_removals(merged, &own);
        }
        let Some(merged) = merged else { return Ok(Resolved::failed(Vec::new())) };
        let mut in_parts = Vec::new();
        let build =
            |def, problems: &mut Vec<Problem>| self.compile_with_parts(id, &def, problems, &mut in_parts);
        let locate = |problem: Problem| {
            let is_inherited = problem.span.is_some_and(|span| span.source > 0);
            let Some(parent) = line.get(1).filter(|_| is_inherited) else { return self.locate(id, problem) };
            // A problem that the parent does not have is reported in the variant, even at an inherited value.
            let same = |found: &&Diagnostic| found.path == problem.path && found.message == problem.message;
            let parents = self.preset(parent).diagnostics.iter().find(same).cloned();
            parents.unwrap_or_else(|| self.locate(id, problem.at(None)))
        };
        let mut resolved = resolve::<PresetDef, _>(&merged, build, problems, locate);
        resolved.diagnostics.extend(in_parts);
        if let Some(sheet) = &mut resolved.sheet {
            let values = inherited.as_ref().and_then(PresetDef::from_node).map(|def| def.to_node());
            sheet.parent = line.get(1).cloned().zip(values);
        }
        Ok(resolved.finished())
    }

    /// Where a variant changes or removes an entry that its parent no longer has.
    pub fn orphans(&self, id: &FileId) -> Vec<Path> {
        let Ok(Some(parent)) = self.parent(id) else { return Vec::new() };
        let (own, parent) = (self.preset(id), self.preset(&parent));
        let (Ok(tree), Some(inherited)) = (self.tree(id), &parent.sheet) else { return Vec::new() };
        let is_orphan = |path: &Path| {
            let entry = Place::root(tree, PresetDef::shape()).at(path);
            // A whole new entry has every field that it needs.
            let is_partial = |entry: Place| {
                let mut needed =
                    entry.shape.fields(entry.node).iter().filter(|field| field.default.is_none());
                entry.node.is_removed()
                    || entry.shape.merges() && needed.any(|field| entry.node.get(field.name).is_none())
            };
            inherited.values.at(path).is_none() && entry.is_some_and(is_partial)
        };
        let mut paths: Vec<_> =
            own.diagnostics.iter().map(|found| found.path.clone()).filter(is_orphan).collect();
        paths.dedup();
        paths
    }

    pub fn layer(&self, id: &FileId) -> Resolved<Layer> {
        self.single(id, |def: LayerDef, problems| {
            for (index, name) in def.excludes.iter().enumerate() {
                let unknown = self.find(Kind::Layer, name).err();
                problems
                    .extend(unknown.map(|why| Problem::warning(Path::dotted("excludes").index(index), why)));
            }
            keep(Layer::new(id.name(), def), problems)
        })
    }

    /// Whether the layers with these names exclude each other.
    pub fn exclude_each_other(&self, one: &str, other: &str) -> bool {
        let [one, other] = [one, other].map(|name| self.layer(&self.find(Kind::Layer, name).ok()?).value);
        one.zip(other).is_some_and(|(one, other)| one.excludes(&other))
    }

    pub fn settings(&self) -> ProjectDef {
        self.single(&self.settings_file(), |def, _| Some(def)).value.unwrap_or_default()
    }

    /// A scenario, with `layers` on for every guard, after those of its own that they do not exclude.
    ///
    /// It fails if anything that it names does.
    pub fn scenario(&self, id: &FileId, layers: &[Name]) -> Resolved<Setup> {
        let layers: Vec<Name> = layers.iter().map(|name| normalised(name).into()).collect();
        let mut named = Vec::new();
        let tree = match self.tree(id) {
            Ok(tree) => tree,
            Err(fault) => return Resolved::failed(vec![fault]),
        };
        let imported = self.import_into(id, tree, &mut named);
        let build = |mut def: ScenarioDef, problems: &mut Vec<Problem>| {
            if let Some(imported) = &imported {
                def.level.add_scenery(&imported.level);
            }
            problems.extend(def.problems());
            def.layers.extend(
                layers.iter().filter(|layer| !def.layers.contains(layer)).cloned().collect::<Vec<_>>(),
            );
            let library = self.library(&def, problems, &mut named);
            library.switch_on(&mut def, &layers);
            problems.extend(library.exclusion_warnings(&def));
            problems.extend(library.warnings(&def));
            problems.extend(crate::relays::unanswered_in(&def, &library));
            named.extend(self.layer_warnings_in(&def, &library));
            Some(Setup { def, library })
        };
        let locate = |problem| self.locate(id, problem);
        let mut resolved = match &imported {
            None => resolve(tree, build, Vec::new(), locate),
            // What is edited and saved is the file's own part.
            Some(imported) => Resolved {
                sheet: sheet_of::<ScenarioDef>(tree),
                ..resolve(&imported.with_named(tree), build, imported.problems.clone(), locate)
            },
        };
        resolved.diagnostics.extend(named);
        resolved.finished()
    }

    fn level(&self, id: &FileId) -> Resolved<()> {
        let mut linked = Vec::new();
        let mut resolved = self.single(id, |def: LevelDef, problems| {
            problems.extend(def.problems(&Path::default()));
            problems.extend(self.import(id, &def, &mut linked).problems);
            Some(())
        });
        resolved.diagnostics.extend(linked);
        resolved
    }

    /// A scenario made ready to run.
    pub fn stage(&self, id: &FileId, layers: &[Name], cache: &mut LevelCache) -> Resolved<Arc<Stage>> {
        let Resolved { value, sheet, mut diagnostics } = self.scenario(id, layers);
        let mut problems = Vec::new();
        let value = value.and_then(|setup| keep(Stage::new(setup.def, setup.library, cache), &mut problems));
        diagnostics.extend(capped(problems).map(|problem| self.locate(id, problem)));
        Resolved { value, sheet, diagnostics }.finished()
    }

    fn library(
        &self,
        def: &ScenarioDef,
        problems: &mut Vec<Problem>,
        named: &mut Vec<Diagnostic>,
    ) -> Library {
        let mut known = BTreeSet::new();
        let mut find = |kind, (name, path): (Name, Path)| match self.find(kind, &name) {
            Ok(file) => known.insert(file.clone()).then_some((name, file)),
            Err(message) => {
                problems.push(Problem::error(path, message));
                None
            }
        };
        let mut library = Library::default();
        for (name, file) in def.preset_names().into_iter().filter_map(|name| find(Kind::Preset, name)) {
            let preset = self.preset(&file);
            named.extend(preset.diagnostics.iter().cloned());
            library.presets.extend(preset.value.clone().map(|preset| (name, preset)));
        }
        for (name, file) in def.layer_names().into_iter().filter_map(|name| find(Kind::Layer, name)) {
            let layer = self.layer(&file);
            named.extend(layer.diagnostics);
            library.layers.extend(layer.value.map(|layer| (name, layer)));
        }
        library
    }

    /// The settings and diagnostics of a file of any kind.
    pub fn examine(&self, id: &FileId) -> Resolved<()> {
        fn plain<T>(resolved: &Resolved<T>) -> Resolved<()> {
            Resolved {
                value: resolved.value.as_ref().map(drop),
                sheet: resolved.sheet.clone(),
                diagnostics: resolved.diagnostics.clone(),
            }
        }
        let mut resolved = match id.kind {
            Kind::Preset | Kind::Part => plain(&self.preset(id)),
            Kind::Layer => plain(&self.layer(id)),
            Kind::Scenario => plain(&self.scenario(id, &[])),
            Kind::Level => self.level(id),
            Kind::Outcomes => self.single(id, |_: OutcomesDef, problems| {
                if !self.own(Kind::Scenario).iter().any(|scenario| self.outcomes_of(scenario) == *id) {
                    let message =
                        format!("there is no scenario `{id}` beside this file; rename it or delete it");
                    problems.push(Problem::warning(Path::default(), message));
                }
                Some(())
            }),
            Kind::Project => self.single(id, |_: ProjectDef, problems| {
                let used = self.settings_file();
                if used != *id {
                    problems.push(Problem::error(
                        Path::default(),
                        format!("the project has a {} too; delete one", used.path),
                    ));
                }
                Some(())
            }),
        };
        resolved.diagnostics.extend(self.name_clash(id));
        resolved.finished()
    }

    /// Everything wrong with these files and with the project's folder, each thing once, errors first.
    pub fn diagnostics_of<'a>(&self, files: impl IntoIterator<Item = &'a FileId>) -> Vec<Diagnostic> {
        let found = files
            .into_iter()
            .flat_map(|id| {
                [self.examine(id).diagnostics, self.lone_relays(id), self.layer_warnings(id)].concat()
            })
            .chain(self.folder_diagnostics())
            .chain(self.pinning_warnings())
            .collect();
        let mut all = Resolved::<()>::failed(found).finished().diagnostics;
        all.sort_by_key(|found| found.severity);
        all
    }
}
