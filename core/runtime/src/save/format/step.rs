//! A saved step, which may be half done, and whatever is on its way to guards.

use std::ops::Range;

use glam::{Vec2, Vec3};
use lookout_schema::Name;

use super::{
    body::SavedLampRays,
    errand::SavedOwnLook,
    hunt::SavedHuntRay,
    search::SavedCellKey,
    stored::{SavedTime, Stored, stored_enum, stored_struct},
};
use crate::{
    Effect, GuardId, Query, Sense, Source, Space, Stance, TargetId, def,
    guard::{Asked, Content, Delivery, HeardNoise, LocalNoise, Look, Message, Stimulus, Strength},
    queries::QueryBatch,
    search::CellRay,
    space::Bearing,
    target::TargetBody,
    world::Step,
};

stored_struct! {
    pub(super) SavedStep for Step without(answers, lit_answers, footsteps, extra_rays, grid) {
        "open" => open: bool,
        "questions" => batch: SavedQueryBatch,
        #[serde(default)]
        "lamp_rays" => lamp_rays: SavedLampRays,
        "incoming" => incoming: Vec<SavedDelivery>,
        "deliveries" => deliveries: Vec<SavedDelivery>,
        "evaluations" => evaluations: Vec<(GuardId, SavedTime, Range<usize>)>,
        "looks" => looks: Vec<SavedLook>,
        #[serde(default)]
        "own_looks" => own_looks: Vec<SavedOwnLook>,
        "glances" => cell_rays: Vec<SavedCellRay>,
        "checking_spots" => checking_spots: Vec<GuardId>,
        #[serde(default)]
        "ray_limit" => query_limit: Option<u32>,
        #[serde(default)]
        "turn" => turn: u32,
        #[serde(default)]
        "hunt_rays" => hunt_rays: Vec<SavedHuntRay>,
        #[serde(default)]
        "first_in_line" => first_in_line: usize,
    }

    SavedQueryBatch for QueryBatch {
        "space" => space: Space,
        "asked" => asked: Vec<Query>,
    }

    SavedLook for Look {
        "target" => target: TargetId,
        "figure" => body: SavedTargetBody,
        "bearing" => bearing: SavedBearing,
        "kept" => kept: bool,
        "in_cone" => in_cone: bool,
        "close" => close: bool,
        "near" => near: bool,
        "always_aware" => always_aware: bool,
        "asked" => asked: SavedAsked,
        "ticket" => query: u32,
    }

    pub(super) SavedTargetBody for TargetBody {
        "position" => position: Vec3,
        "stance" => stance: Stance,
        "height" => height: f32,
        "speed" => speed: f32,
    }

    SavedBearing for Bearing {
        "distance" => distance: f32,
        "level" => level: Vec2,
    }

    SavedAsked for Asked {
        "visibility" => visibility: bool,
        "lines" => lines: u8,
        "in_tilt" => in_tilt: u8,
        "light" => light: bool,
        #[serde(default)]
        "close_lines" => close_lines: bool,
    }

    SavedCellRay for CellRay {
        "search" => search: u32,
        "cell" => cell: SavedCellKey,
        "ticket" => query: u32,
    }

    SavedDelivery for Delivery {
        "to" => to: GuardId,
        "news" => stimulus: SavedStimulus,
        "due" => due: SavedTime,
        "tickets" => queries: [Option<u32>; 2],
    }

    SavedLocalNoise for LocalNoise {
        "kind" => kind: Name,
        "place" => place: Vec3,
        "maker" => maker: Option<TargetId>,
        "range" => range: Option<f32>,
        "strength" => strength: f32,
    }

    SavedHeardNoise for HeardNoise {
        "sound" => sound: SavedLocalNoise,
        "loudness" => loudness: f32,
        "distance" => distance: f32,
        "clear_line" => clear_line: bool,
    }

    pub(super) SavedMessage for Message {
        "from" => from: GuardId,
        "origin" => origin: Vec3,
        "eye" => eye: Vec3,
        "word" => content: SavedContent,
    }
}

stored_enum! {
    SavedStimulus for Stimulus {
        "Sound" => Noise(noise: SavedLocalNoise, loudness: f32),
        "Heard" => Heard(heard: SavedHeardNoise),
        "Shot" => Shot {
            "by" => by: Option<TargetId>,
            "from" => from: Vec3,
            "miss" => miss: f32,
        },
        "Hit" => Hit {
            "by" => by: TargetId,
            "from" => from: Vec3,
        },
        "Stimulus" => Custom {
            "target" => target: Option<TargetId>,
            "sense" => sense: Sense,
            "place" => place: Vec3,
            "effect" => effect: Effect,
        },
        "Message" => Message(message: SavedMessage),
    }

    SavedContent for Content {
        "Relay" => Relay {
            "key" => key: Name,
            #[serde(with = "crate::save::as_ron")]
            "relay" => relay: def::Relay,
            "about" => about: Option<(Source, Vec3)>,
            "hops" => hops: u32,
            "broadcast" => broadcast: bool,
        },
        "Share" => Share {
            "source" => source: Source,
            "place" => place: Vec3,
            "strength" => strength: SavedStrength,
        },
        "Handled" => Handled(thing: TargetId),
    }

    SavedStrength for Strength {
        "Fill" => Fill(gain: f32),
        "Lift" => Lift(level: f32),
        "Confirm" => Confirm,
    }
}
