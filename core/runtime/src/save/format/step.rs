//! A saved step, which may be half done, and whatever is on its way to guards.

use std::ops::Range;

use glam::{Vec2, Vec3};
use lookout_schema::Name;

use super::stored::{SavedTime, Stored, stored_enum, stored_struct};
use crate::{
    Effect, GuardId, Query, Sense, Source, Space, Stance, TargetId, def,
    guard::{Asked, Delivery, Heard, Look, Message, News, Sound, Strength, Word},
    questions::Questions,
    search::Glance,
    space::Bearing,
    target::Figure,
    world::Step,
};

stored_struct! {
    pub(super) SavedStep for Step without(answers, nearby) {
        "open" => open: bool,
        "questions" => questions: SavedQuestions,
        "incoming" => incoming: Vec<SavedDelivery>,
        "deliveries" => deliveries: Vec<SavedDelivery>,
        "evaluations" => evaluations: Vec<(GuardId, SavedTime, Range<usize>)>,
        "looks" => looks: Vec<SavedLook>,
        "glances" => glances: Vec<SavedGlance>,
        "checking_spots" => checking_spots: Vec<GuardId>,
        #[serde(default)]
        "ray_limit" => ray_limit: Option<u32>,
        #[serde(default)]
        "first_in_line" => first_in_line: usize,
    }

    SavedQuestions for Questions {
        "space" => space: Space,
        "asked" => asked: Vec<Query>,
    }

    SavedLook for Look {
        "target" => target: TargetId,
        "figure" => figure: SavedFigure,
        "bearing" => bearing: SavedBearing,
        "kept" => kept: bool,
        "in_cone" => in_cone: bool,
        "close" => close: bool,
        "near" => near: bool,
        "always_aware" => always_aware: bool,
        "asked" => asked: SavedAsked,
        "ticket" => ticket: u32,
    }

    pub(super) SavedFigure for Figure {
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
    }

    SavedGlance for Glance {
        "search" => search: u32,
        "cell" => cell: [i32; 2],
        "ticket" => ticket: u32,
    }

    SavedDelivery for Delivery {
        "to" => to: GuardId,
        "news" => news: SavedNews,
        "due" => due: SavedTime,
        "tickets" => tickets: [Option<u32>; 2],
    }

    SavedSound for Sound {
        "kind" => kind: Name,
        "place" => place: Vec3,
        "maker" => maker: Option<TargetId>,
        "range" => range: Option<f32>,
        "strength" => strength: f32,
    }

    SavedHeard for Heard {
        "sound" => sound: SavedSound,
        "loudness" => loudness: f32,
        "distance" => distance: f32,
        "clear_line" => clear_line: bool,
    }

    pub(super) SavedMessage for Message {
        "from" => from: GuardId,
        "origin" => origin: Vec3,
        "eye" => eye: Vec3,
        "word" => word: SavedWord,
    }
}

stored_enum! {
    SavedNews for News {
        "Sound" => Sound(noise: SavedSound, loudness: f32),
        "Heard" => Heard(heard: SavedHeard),
        "Shot" => Shot {
            "by" => by: Option<TargetId>,
            "from" => from: Vec3,
            "miss" => miss: f32,
        },
        "Hit" => Hit {
            "by" => by: TargetId,
            "from" => from: Vec3,
        },
        "Stimulus" => Stimulus {
            "target" => target: Option<TargetId>,
            "sense" => sense: Sense,
            "place" => place: Vec3,
            "effect" => effect: Effect,
        },
        "Message" => Message(message: SavedMessage),
    }

    SavedWord for Word {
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
