use std::sync::Arc;

use lookout_schema::{Described, Name, Node, Path, Place, Problem, Shape, Step, Value, did_you_mean};

use super::{LoadError, Serial, Syntax, load};
use crate::{
    def::{Change, LayerDef, PresetDef},
    hash::stable_hash,
};

/// A named list of changes that goes over any preset. Cloning it is cheap.
#[derive(Clone, Debug)]
pub struct Layer {
    name: Name,
    def: Arc<LayerDef>,
    loaded: Serial,
}

impl Layer {
    /// Loads a layer. `file` names it in errors, and `hard.layer.ron` gives the name `hard`.
    pub fn from_ron(file: &str, text: &str) -> Result<Self, LoadError> {
        Syntax::Ron.load(file, text, LayerDef::FILE_TYPE, |name, def| Self::new(name, def))
    }

    /// Loads a layer from JSON, and names it as [`from_ron`](Self::from_ron) does.
    pub fn from_json(file: &str, text: &str) -> Result<Self, LoadError> {
        Syntax::Json.load(file, text, LayerDef::FILE_TYPE, |name, def| Self::new(name, def))
    }

    /// Loads a file's bytes: as JSON if its name ends in `.json`, and otherwise as RON.
    pub fn from_bytes(file: &str, bytes: &[u8]) -> Result<Self, LoadError> {
        load::bytes(file, bytes, LayerDef::FILE_TYPE, |name, def| Self::new(name, def))
    }

    /// Checks that every change names a number or a switch that presets can have.
    pub fn new(name: impl Into<Name>, mut def: LayerDef) -> Result<Self, Vec<Problem>> {
        def.format = LayerDef::FILE_TYPE.format_needed(&def.settings());
        let fault =
            |key: &Name| Some(Problem::error(Path::dotted("changes").key(key), check_setting(key).err()?));
        let problems: Vec<_> = def.changes.keys().filter_map(fault).collect();
        if !problems.is_empty() {
            return Err(problems);
        }
        Ok(Self { name: name.into(), def: Arc::new(def), loaded: Serial::next() })
    }

    pub(crate) fn loaded(&self) -> Serial {
        self.loaded
    }

    /// The layer's name.
    pub fn name(&self) -> &Name {
        &self.name
    }

    /// Its changes.
    pub fn def(&self) -> &LayerDef {
        &self.def
    }

    /// Whether either of the two says that they are not meant to apply together. A world stacks them all the same.
    pub fn excludes(&self, other: &Self) -> bool {
        self.name != other.name
            && (self.def.excludes.contains(&other.name) || other.def.excludes.contains(&self.name))
    }

    /// A hash of its changes, the same in the editor and in a game.
    pub fn revision(&self) -> u64 {
        stable_hash(lookout_schema::print(&self.def.settings()).as_bytes())
    }

    pub(super) fn apply(&self, preset: &mut Node) {
        for (key, change) in &self.def.changes {
            let path = Path::dotted(key);
            let changed =
                Place::root(preset, PresetDef::shape()).at(&path).and_then(|place| changed(&place, *change));
            if let (Some(changed), Some(node)) = (changed, preset.at_mut(&path)) {
                *node = changed;
            }
        }
    }
}

fn changed(place: &Place, change: Change) -> Option<Node> {
    let old = match (&place.node.value, change) {
        (Value::Bool(on), _) => f32::from(*on),
        (Value::None, Change::Set(_)) => 0.0,
        _ => f32::from_node(place.node)?,
    };
    let new = Some(place.setting().clamp(change.apply(old).into()) as f32).filter(|new| new.is_finite())?;
    Some(match place.shape.required() {
        Shape::Bool => (new != 0.0).to_node(),
        Shape::Whole => (new.round() as u32).to_node(),
        _ => new.to_node(),
    })
}

fn check_setting(key: &str) -> Result<(), String> {
    let (mut shape, blank) = (PresetDef::shape(), Node::from(Value::None));
    for part in key.split('.') {
        let Some((inner, _)) = shape.child(&blank, &Step::Key(part.to_owned())) else {
            let hint = did_you_mean(part, shape.fields(&blank).iter().map(|field| field.name));
            return Err(format!("a preset has no setting `{part}` in `{key}`{hint}"));
        };
        shape = inner;
    }
    match shape.required() {
        Shape::Number | Shape::Whole | Shape::Bool if key != "format" => Ok(()),
        _ => Err(format!("a layer changes numbers and switches, and `{key}` is neither")),
    }
}
