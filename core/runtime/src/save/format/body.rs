//! Saved bodies, eyes, footsteps and lamps.

use std::ops::Range;

use glam::{Vec2, Vec3};
use lookout_schema::Name;

use super::stored::{SavedArena, Stored, stored_struct};
use crate::{
    Cadence, PlaceId, Query,
    body::{Locomotion, Patrol, Stepper, Stop},
    guard::LocalEye,
    light::{Lamp, LampRays, Lighting},
};

stored_struct! {
    pub(super) SavedLocomotion for Locomotion without(known_direction) {
        "patrol" => patrol: SavedPatrol,
        "post" => post: Vec3,
        "post_direction" => post_direction: Vec2,
        "facing" => facing: f32,
        "patrolling" => patrolling: bool,
        "frame" => frame: f32,
    }

    SavedPatrol for Patrol {
        "stops" => stops: Vec<SavedStop>,
        "looped" => looped: bool,
        "passed" => passed: usize,
        "waited" => waited: f32,
        "left_at" => left_at: Option<Vec2>,
    }

    SavedStop for Stop {
        "position" => position: Vec3,
        "wait" => wait: f32,
        "direction" => direction: Option<Vec2>,
    }

    pub(super) SavedEye for LocalEye {
        "offset" => offset: Option<Vec3>,
        "pitch" => pitch: f32,
    }

    pub(super) SavedStepper for Stepper {
        "interval" => interval: f32,
        "run_above" => run_above: f32,
        "cadence" => cadence: Cadence,
        "was_at" => was_at: Vec3,
        "glided" => glided: f32,
        "noises" => noises: [Name; 2],
    }

    pub(super) SavedLighting for Lighting {
        "ambient" => ambient: Option<f32>,
        "lamps" => lamps: SavedArena<SavedLamp>,
    }

    SavedLamp for Lamp {
        "name" => name: Name,
        "position" => position: Vec3,
        "height" => height: f32,
        "radius" => radius: f32,
        "brightness" => brightness: f32,
        "unlit" => unlit: Option<PlaceId>,
    }

    pub(super) SavedLampRays for LampRays {
        "ambient" => ambient: Option<f32>,
        "queries" => queries: Vec<Query>,
        "shines" => shines: Vec<([f32; 3], f32, Range<usize>)>,
    }
}

impl Default for SavedLighting {
    fn default() -> Self {
        Self::store(&Lighting::default())
    }
}

impl Default for SavedLampRays {
    fn default() -> Self {
        Self::store(&LampRays::default())
    }
}
