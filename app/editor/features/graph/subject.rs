//! The preset or the part that a graph pane shows, as of this frame.

use std::sync::Arc;

use eframe::egui::Id;
use lookout_project::{Document, FileId, Kind, Resolved, Sheet};
use lookout_runtime::{
    Preset,
    def::{LayerDef, PresetDef, Transition},
};
use lookout_schema::{Diagnostic, Map, Name, Node, Path, Place};

use super::live::Live;
use crate::editor::session::Session;

pub struct Subject {
    pub file: FileId,
    pub document: Document,
    pub sheet: Arc<Sheet>,
    pub def: PresetDef,
    pub resolved: Arc<Resolved<Preset>>,
    /// The selected guard at the playhead, if it runs this preset.
    pub live: Option<Live>,
    pub breakpoints: Vec<Path>,
    /// The preset under the layers that are in force, if there are any.
    pub layered: Option<Preset>,
}

/// Where a part of a variant comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Inherited,
    Overridden,
    Added,
}

impl Subject {
    pub fn of(session: &Session) -> Option<Self> {
        let (file, document) = (session.graphed()?, session.document().clone());
        let live = Live::of(session, &file);
        Some(Self {
            sheet: session.sheet(&file)?,
            def: session.def(&file)?,
            resolved: document.preset(&file),
            layered: layered(session, &file, live.as_ref()),
            live,
            breakpoints: session.breakpoints.of(&file).cloned().collect(),
            file,
            document,
        })
    }

    pub fn is_part(&self) -> bool {
        self.file.kind() == Kind::Part
    }

    /// The settings as the guard on show runs them.
    pub fn in_force(&self) -> &PresetDef {
        self.layered.as_ref().map_or(&self.def, Preset::def)
    }

    /// "hard and night".
    pub fn layer_names(&self) -> String {
        let layers = self.layered.iter().flat_map(Preset::layers);
        Vec::from_iter(layers.map(|layer| layer.name().as_str())).join(" and ")
    }

    pub fn place(&self, path: &Path) -> Option<Place<'_>> {
        Place::root(&self.sheet.values, self.sheet.shape).at(path)
    }

    /// What the parent preset has at `path`.
    pub fn inherited(&self, path: &Path) -> Option<&Node> {
        self.sheet.parent.as_ref()?.1.at(path)
    }

    /// There is none unless the preset is a variant.
    pub fn origin(&self, path: &Path) -> Option<Origin> {
        self.sheet.parent.as_ref()?;
        Some(match (self.inherited(path), self.document.overrides(&self.file, path)) {
            (None, _) => Origin::Added,
            (Some(_), true) => Origin::Overridden,
            (Some(_), false) => Origin::Inherited,
        })
    }

    /// The origin as a sentence.
    pub fn provenance(&self, path: &Path) -> Option<String> {
        let (parent, _) = self.sheet.parent.as_ref()?;
        Some(match self.origin(path)? {
            Origin::Inherited => format!("Inherited from {parent}."),
            Origin::Overridden => format!("Overrides {parent}. Right-click to revert."),
            Origin::Added => format!("Added here; {parent} does not have it."),
        })
    }

    pub fn problem(&self, path: &Path) -> Option<&Diagnostic> {
        let is_in_a_part = |problem: &Diagnostic| {
            self.document.file_of(problem).is_some_and(|file| file.kind() == Kind::Part && file != self.file)
        };
        self.resolved
            .diagnostics
            .iter()
            .find(|problem| problem.path.starts_with(path) && !is_in_a_part(problem))
    }

    /// `wish`, or else `wish` with a number, as a key that neither `entries` nor the parent's map at `map` has.
    pub fn free_key<T>(&self, map: &Path, entries: &Map<T>, wish: &str) -> Name {
        let free =
            |key: &String| !entries.contains_key(key.as_str()) && self.inherited(&map.key(key)).is_none();
        let stem = wish
            .rsplit_once(' ')
            .filter(|(_, end)| end.parse::<u32>().is_ok())
            .map_or(wish, |(stem, _)| stem);
        let numbered = (2..).map(|number| format!("{stem} {number}"));
        std::iter::once(wish.to_owned()).chain(numbered).find(free).unwrap_or_default().into()
    }
}

/// The preset under the live guard's layers, or with no such guard under those that the preview has on.
fn layered(session: &Session, file: &FileId, live: Option<&Live>) -> Option<Preset> {
    let document = session.document();
    let layers: Vec<_> = match live.and_then(|live| live.guard()?.preset()) {
        Some(running) => running.layers().to_vec(),
        None => {
            let files = session.run.layers.iter().filter_map(|name| document.find(Kind::Layer, name).ok());
            files.filter_map(|id| document.layer(&id).value).collect()
        }
    };
    // A layer changes the presets that use a part, and not the part itself.
    if layers.is_empty() || file.kind() == Kind::Part {
        return None;
    }
    // Compiling is too slow to do in every frame.
    type Known = (Document, FileId, Vec<LayerDef>);
    let wanted: Known = (document.clone(), file.clone(), layers.iter().map(|it| it.def().clone()).collect());
    let id = Id::new("layered preset");
    let kept = session.ctx.data(|data| data.get_temp::<(Known, Preset)>(id));
    if let Some((_, preset)) = kept.filter(|(known, _)| *known == wanted) {
        return Some(preset);
    }
    let preset = document.preset(file).value.as_ref()?.with_layers(&layers);
    session.ctx.data_mut(|data| data.insert_temp(id, (wanted, preset.clone())));
    Some(preset)
}

/// The key of the entry at `path`, if `map` holds it directly.
pub fn key_in<'a>(map: &Path, path: &'a Path) -> Option<&'a str> {
    (path.starts_with(map) && path.0.len() == map.0.len() + 1).then(|| path.key_at(map.0.len()))?
}

pub fn states() -> Path {
    Path::dotted("machine.states")
}

pub fn transitions() -> Path {
    Path::dotted("machine.transitions")
}

pub fn graphs() -> Path {
    Path::dotted("graphs")
}

pub fn relays() -> Path {
    Path::dotted("relays")
}

pub fn notes() -> Path {
    Path::dotted("notes")
}

/// The key that a transition gets when it is drawn.
pub fn usual_key(transition: &Transition) -> String {
    format!("{} to {}", transition.from.as_deref().unwrap_or("any"), transition.to)
}
