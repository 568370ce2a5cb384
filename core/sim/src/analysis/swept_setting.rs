//! One setting of a preset, changed as a layer would change it.

use lookout_runtime::{
    Layer, Preset,
    def::{Change, LayerDef, PresetDef},
};
use lookout_schema::{Described, Name, Node, Path, Place, Setting, Shape, Value, did_you_mean, walk};

use super::Stopped;
use crate::def::Library;

/// A number or a switch that can be swept or solved for. A switch is 0 or 1.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SweptSetting {
    /// The preset that it belongs to.
    pub preset: Name,
    /// Its dotted path, such as `sight.range`.
    pub key: Name,
    /// The variants that inherit the value, and so change with it.
    pub followers: Vec<Name>,
    /// Its present value, unless it is optional and not set.
    pub value: Option<f32>,
    /// Its unit and limits.
    pub setting: Setting,
    /// Whether it takes whole numbers only.
    pub whole: bool,
    /// Whether it is only on or off.
    pub switch: bool,
}

impl PartialEq for SweptSetting {
    fn eq(&self, other: &Self) -> bool {
        (&self.preset, &self.key, &self.followers, self.value)
            == (&other.preset, &other.key, &other.followers, other.value)
    }
}

pub(super) fn setting_layer(key: &Name, value: f32) -> Option<Layer> {
    let mut def = LayerDef::default();
    def.changes.insert(key.clone(), Change::Set(value));
    Layer::new("sweep", def).ok()
}

impl SweptSetting {
    /// Every setting of a preset that a layer can change, in the order of the inspector.
    pub fn all(preset: &Preset) -> Vec<Self> {
        let (tree, mut swept_settings) = (preset.def().to_node(), Vec::new());
        walk(&Place::root(&tree, PresetDef::shape()), &mut |place| {
            swept_settings.extend(Self::at(preset, place))
        });
        swept_settings
    }

    /// The setting with this dotted path.
    pub fn named(preset: &Preset, key: &str) -> Result<Self, Stopped> {
        let swept_settings = Self::all(preset);
        swept_settings.iter().find(|swept| swept.key == key).cloned().ok_or_else(|| {
            let hint = did_you_mean(key, swept_settings.iter().map(|swept| swept.key.as_str()));
            Stopped::Refused(format!("`{}` has no number or switch `{key}`{hint}", preset.name()))
        })
    }

    fn at(preset: &Preset, place: &Place) -> Option<Self> {
        let (shape, key) = (place.shape.required(), Name::from(place.path.to_string()));
        if !matches!(shape, Shape::Number | Shape::Whole | Shape::Bool) || Path::dotted(&key) != place.path {
            return None;
        }
        setting_layer(&key, 0.0)?;
        let switch = matches!(shape, Shape::Bool);
        let mut setting = place.setting();
        // An entry of a map has the description of the whole map.
        setting.label.take_if(|_| place.field.is_none_or(|field| !key.ends_with(field.name)));
        Some(Self {
            preset: preset.name().clone(),
            key,
            followers: Vec::new(),
            value: Self::reading(place.node),
            setting: if switch { setting.legal(0.0, 1.0).usual(0.0, 1.0) } else { setting },
            whole: !matches!(shape, Shape::Number),
            switch,
        })
    }

    /// The values worth trying: its usual ones, widened to take in the present one.
    pub fn usual(&self) -> [f32; 2] {
        let value = self.value.unwrap_or(1.0);
        let about = if value == 0.0 { (0.0, 1.0) } else { (0.0, f64::from(value) * 2.0) };
        let (one, other) = self.setting.usual.unwrap_or(about);
        let ends = [one as f32, other as f32, self.value.unwrap_or(one as f32)];
        [f32::min, f32::max].map(|pick| self.nearest(ends.into_iter().fold(ends[0], pick)))
    }

    /// The nearest value that it can take.
    pub fn nearest(&self, value: f32) -> f32 {
        let legal = self.setting.clamp(value.into()) as f32;
        if self.whole { legal.round() } else { legal }
    }

    /// `preset` with the setting at `value`.
    pub fn applied_to(&self, preset: &Preset, value: f32) -> Preset {
        preset.with_layers(setting_layer(&self.key, self.nearest(value)).as_slice())
    }

    /// The value that a file says, unless it is not set.
    pub fn reading(node: &Node) -> Option<f32> {
        if let Value::Bool(on) = node.value { Some(on.into()) } else { f32::from_node(node) }
    }

    /// What a file says for the setting at `value`.
    pub fn node(&self, value: f32) -> Node {
        match self.nearest(value) {
            value if self.switch => (value != 0.0).to_node(),
            value if self.whole => (value as u32).to_node(),
            value => value.to_node(),
        }
    }

    /// Sets it for its preset and its followers. A scenario's layers still go on top.
    pub fn apply(&self, library: &mut Library, value: f32) {
        for (name, preset) in &mut library.presets {
            if *name == self.preset || self.followers.contains(name) {
                *preset = self.applied_to(preset, value);
            }
        }
    }
}

/// A value cut to so many significant digits, so that it reads well in a label and in a file.
pub(super) fn significant(value: f32, digits: usize) -> f32 {
    format!("{value:.*e}", digits.saturating_sub(1)).parse().unwrap_or(value)
}
