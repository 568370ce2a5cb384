//! The components. An entity's `GlobalTransform` gives its feet and the way that it faces.

use std::collections::BTreeMap;

use bevy_asset::Handle;
use bevy_ecs::component::Component;
use bevy_transform::components::Transform;
use lookout_runtime::{FootstepsDef, Intent, Name, Stance};

use crate::{LayerAsset, PresetAsset};

/// Makes an entity a guard, from when its preset has loaded until this is removed.
///
/// `name`, `pinned` and `facts` are read once. Changes to the rest count from the next step.
#[derive(Component, Clone, Debug)]
#[require(Transform, GuardIntent)]
#[non_exhaustive]
pub struct Guard {
    /// A stable key. It decides the guard's random stream, and finds it again in a restored save.
    pub name: Name,
    /// What kind of guard it is. Through a swap or a reload it keeps its memory and state.
    pub preset: Handle<PresetAsset>,
    /// Layers for this guard only, under those of the world.
    pub layers: Vec<Handle<LayerAsset>>,
    /// Its first values of variables, such as `enforcer`.
    pub facts: BTreeMap<Name, f32>,
    /// 1 by default.
    pub team: u32,
    /// Without one, it is alone in its own.
    pub squad: Option<Name>,
    /// Whether it cannot move, like a camera.
    pub pinned: bool,
    /// Whether its searches use the indoor radii.
    pub indoors: bool,
}

impl Guard {
    /// A guard on team 1, outdoors and in no squad.
    pub fn new(name: impl Into<Name>, preset: Handle<PresetAsset>) -> Self {
        Self {
            name: name.into(),
            preset,
            layers: Vec::new(),
            facts: BTreeMap::new(),
            team: 1,
            squad: None,
            pinned: false,
            indoors: false,
        }
    }
}

/// What a guard wants its body to do, once it has taken a step. Without a [`Body`](crate::Body), the game carries it out.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub struct GuardIntent(pub Option<Intent>);

/// Makes an entity something for guards to notice.
///
/// `name`, `thing`, `large` and `answers_visibility` are read once. Changes to the rest count from the next step.
#[derive(Component, Clone, Debug)]
#[require(Transform)]
#[non_exhaustive]
pub struct Target {
    /// For debug text, and to find it again in a restored save.
    pub name: Name,
    /// Standing by default.
    pub stance: Stance,
    /// From its feet to its top. By default, a person's height in that stance.
    pub height: Option<f32>,
    /// In units a second, for curve graphs that care.
    pub speed: f32,
    /// Without one, it is neutral.
    pub team: Option<u32>,
    /// For ignore lists, and for things.
    pub tags: Vec<Name>,
    /// Named numbers, such as `disguised` or `armed`. To take one away, set it to 0.
    pub facts: BTreeMap<Name, f32>,
    /// A thing is never fought, and is seen only by guards whose state machine asks for one of its tags.
    pub thing: bool,
    /// An input of ranking graphs.
    pub large: bool,
    /// Whether the game is asked how visible it is, in place of sight lines.
    pub answers_visibility: bool,
}

impl Target {
    /// A neutral target, standing still.
    pub fn new(name: impl Into<Name>) -> Self {
        Self {
            name: name.into(),
            stance: Stance::Stand,
            height: None,
            speed: 0.0,
            team: None,
            tags: Vec::new(),
            facts: BTreeMap::new(),
            thing: false,
            large: false,
            answers_visibility: false,
        }
    }
}

/// Has a [`Target`] make footsteps as in the preview, from its stance and its speed.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Footsteps(pub FootstepsDef);

/// Makes an entity somewhere that guards can go to and use. Changes count from the next step.
#[derive(Component, Clone, Debug)]
#[require(Transform)]
#[non_exhaustive]
pub struct Place {
    /// For events, and to find it again in a restored save.
    pub name: Name,
    /// What presets ask for it by.
    pub tags: Vec<Name>,
}

impl Place {
    /// A place with one tag.
    pub fn new(name: impl Into<Name>, tag: impl Into<Name>) -> Self {
        Self { name: name.into(), tags: vec![tag.into()] }
    }
}
