//! One setting that an analysis varies. That of a preset is changed as a layer would change it.

use std::{fmt, sync::Arc};

use lookout_runtime::{
    Layer, Preset,
    def::{Change, LayerDef, PresetDef},
};
use lookout_schema::{Described, Name, Node, Path, Place, Setting, Shape, Value, did_you_mean, walk};

use super::Stopped;
use crate::{
    def::{Library, ScenarioDef},
    host::Stage,
    run::varied,
};

/// Whose setting is varied.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Owner {
    /// A preset, and so every guard that has it.
    Preset(Name),
    /// One guard alone.
    Guard(Name),
    /// The scenario itself.
    Scenario,
}

impl Owner {
    /// What goes before a guard's name, to tell it from a preset's. No preset has a slash in its name.
    pub const GUARD: &str = "guard/";
    /// What the scenario goes by.
    pub const SCENARIO: &str = "scenario/";

    /// Reads what [`Display`](fmt::Display) writes.
    pub fn named(text: &str) -> Self {
        match text.strip_prefix(Self::GUARD) {
            Some(guard) => Self::Guard(guard.into()),
            None if text == Self::SCENARIO => Self::Scenario,
            None => Self::Preset(text.into()),
        }
    }
}

impl fmt::Display for Owner {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Preset(name) => write!(f, "{name}"),
            Self::Guard(name) => write!(f, "{}{name}", Self::GUARD),
            Self::Scenario => f.write_str(Self::SCENARIO),
        }
    }
}

/// A number or a switch that can be swept or solved for. A switch is 0 or 1.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SweptSetting {
    /// Whose it is.
    pub owner: Owner,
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
        (&self.owner, &self.key, &self.followers, self.value)
            == (&other.owner, &other.key, &other.followers, other.value)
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
        Self::among(Self::all(preset), &format!("`{}`", preset.name()), key)
    }

    /// The one of these settings with this dotted path. `whose` names their owner, for the refusal.
    pub fn among(swept_settings: Vec<Self>, whose: &str, key: &str) -> Result<Self, Stopped> {
        swept_settings.iter().find(|swept| swept.key == key).cloned().ok_or_else(|| {
            let hint = did_you_mean(key, swept_settings.iter().map(|swept| swept.key.as_str()));
            Stopped::Refused(format!("{whose} has no number or switch `{key}`{hint}"))
        })
    }

    /// As a command takes it: `sentry:sight.range`, `guard/gate:post.facing` or `ambient_light`.
    pub fn full_name(&self) -> String {
        match &self.owner {
            Owner::Preset(_) | Owner::Guard(_) => format!("{}:{}", self.owner, self.key),
            Owner::Scenario => self.key.to_string(),
        }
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
            owner: Owner::Preset(preset.name().clone()),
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
    fn reading(node: &Node) -> Option<f32> {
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

    /// Sets it for its owner and its followers. A scenario's layers still go on top.
    pub fn apply(&self, def: &mut ScenarioDef, library: &mut Library, value: f32) {
        if self.write(def, value) {
            return;
        }
        match &self.owner {
            Owner::Preset(owner) => {
                let presets = library.presets.iter_mut();
                for (_, preset) in presets.filter(|(name, _)| *name == owner || self.followers.contains(name))
                {
                    *preset = self.applied_to(preset, value);
                }
            }
            Owner::Guard(name) => {
                if let Some(guard) = def.guards.iter_mut().find(|guard| guard.name == *name)
                    && let Some(preset) = library.presets.get(&guard.preset)
                {
                    let own = self.applied_to(preset, value);
                    guard.preset = self.owner.to_string().into();
                    library.presets.insert(guard.preset.clone(), own);
                }
            }
            Owner::Scenario => {}
        }
    }
}

/// The stage with each of these settings at its value. One guard's own goes over his preset's.
pub(super) fn with_values<'a>(
    stage: &Stage,
    seed: u64,
    values: impl IntoIterator<Item = (&'a SweptSetting, f32)>,
) -> Result<Arc<Stage>, Stopped> {
    let mut values = Vec::from_iter(values);
    values.sort_by_key(|(swept, _)| matches!(swept.owner, Owner::Guard(_)));
    varied(stage, |def, library| {
        def.seed = seed;
        values.into_iter().for_each(|(swept, value)| swept.apply(def, library, value));
    })
}

/// A value cut to so many significant digits, so that it reads well in a label and in a file.
pub(super) fn significant(value: f32, digits: usize) -> f32 {
    format!("{value:.*e}", digits.saturating_sub(1)).parse().unwrap_or(value)
}
