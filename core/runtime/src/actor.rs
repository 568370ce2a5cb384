//! How a game describes its guards and targets.

use lookout_schema::Name;
use serde::{Deserialize, Serialize};

use crate::{BodyDef, FootstepsDef, Preset, Stance};

/// Where a guard stands and looks.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pose {
    /// Its feet.
    pub position: [f32; 3],
    /// The way it faces. Only the level part counts, and its length does not matter.
    pub forward: [f32; 3],
}

/// Where a guard's eye is, and how it is tilted: for a head that moves, or a camera on a mast.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Eye {
    /// From its feet to its eye, along the world's axes. Without one, its preset's eye height counts.
    /// Rays start there. Ranges and angles to the side are still measured from its feet.
    pub offset: Option<[f32; 3]>,
    /// Degrees above level, from −90 to 90. Its preset's upward and downward limits are measured from this.
    pub pitch: f32,
}

impl Eye {
    /// An eye at this offset from the feet, with this pitch.
    pub fn new(offset: Option<[f32; 3]>, pitch: f32) -> Self {
        Self { offset, pitch }
    }
}

/// A guard to add.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct GuardDef {
    /// A stable key. It decides the guard's random stream and when it thinks, so spawn order does not.
    pub name: Name,
    /// What kind of guard it is.
    pub preset: Preset,
    /// Where it starts, which is also its home.
    pub pose: Pose,
    /// 1 by default.
    pub team: u32,
    /// Without one, it is alone in its own.
    pub squad: Option<Name>,
    /// Whether it cannot move, like a camera. It then stands watch in a search.
    pub pinned: bool,
    /// Whether its searches use the indoor radii.
    pub indoors: bool,
    /// With one, it patrols, turns and arrives as in the preview. Without, the game carries out its intent.
    #[serde(default)]
    pub body: Option<BodyDef>,
}

impl GuardDef {
    /// A guard on team 1, outdoors and in no squad.
    pub fn new(name: impl Into<Name>, preset: &Preset, pose: Pose) -> Self {
        Self {
            name: name.into(),
            preset: preset.clone(),
            pose,
            team: 1,
            squad: None,
            pinned: false,
            indoors: false,
            body: None,
        }
    }
}

/// Where a target is and how it holds itself.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TargetPose {
    /// Its feet.
    pub position: [f32; 3],
    /// Standing by default.
    pub stance: Stance,
    /// From its feet to its top. By default, a person's height in that stance.
    pub height: Option<f32>,
    /// In units a second, for curve graphs that care.
    pub speed: f32,
}

impl TargetPose {
    /// Standing still.
    pub fn at(position: [f32; 3]) -> Self {
        Self { position, stance: Stance::Stand, height: None, speed: 0.0 }
    }
}

/// Something for guards to notice: a player, a lure, a body.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TargetDef {
    /// For debug text.
    pub name: Name,
    /// Where it starts.
    pub pose: TargetPose,
    /// Without one, it is neutral.
    pub team: Option<u32>,
    /// For ignore lists, and for things.
    pub tags: Vec<Name>,
    /// A thing is never fought, and is seen only by guards whose state machine asks for one of its tags.
    pub thing: bool,
    /// An input of ranking graphs.
    pub large: bool,
    /// Whether it starts out registered for combat. Any guard that detects it registers it too.
    pub registered: bool,
    /// Whether the game is asked how visible it is, in place of sight lines.
    pub answers_visibility: bool,
    /// Named numbers, such as `disguised` or `armed`, that a guard learns when it senses it.
    #[serde(default)]
    pub facts: Vec<(Name, f32)>,
    /// With these, it makes footsteps as in the preview. Without, the game reports them.
    #[serde(default)]
    pub footsteps: Option<FootstepsDef>,
}

impl TargetDef {
    /// The tag of a guard who was taken down.
    pub const BODY: &str = "body";

    /// What is left of the guard with this name: a thing that lies there, tagged `body`.
    pub fn body(guard: &str, position: [f32; 3]) -> Self {
        let mut body = Self::new(format!("{guard}'s body"), position);
        (body.thing, body.tags, body.pose.stance) = (true, vec![Self::BODY.into()], Stance::Prone);
        body
    }

    /// A neutral target, standing at `position`.
    pub fn new(name: impl Into<Name>, position: [f32; 3]) -> Self {
        Self {
            name: name.into(),
            pose: TargetPose::at(position),
            team: None,
            tags: Vec::new(),
            thing: false,
            large: false,
            registered: false,
            answers_visibility: false,
            facts: Vec::new(),
            footsteps: None,
        }
    }
}
