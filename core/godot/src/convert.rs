//! Godot's values as the runtime's, and back.

use std::time::Duration;

use godot::prelude::*;
use lookout_runtime::{Awareness, Name, Pose, Sense};

/// In the order of `LookoutGuard.Awareness`.
const AWARENESS: [Awareness; 5] =
    [Awareness::Unknown, Awareness::Forgotten, Awareness::Suspicious, Awareness::Lost, Awareness::Detected];

/// Scripts hold ids as integers, of which 0 is none.
pub fn to_id<I: From<u64>>(number: i64) -> I {
    number.cast_unsigned().into()
}

pub fn optional_id<I: From<u64>>(number: i64) -> Option<I> {
    (number != 0).then(|| to_id(number))
}

pub fn from_id(id: impl Into<u64>) -> i64 {
    id.into().cast_signed()
}

pub fn to_name(text: &GString) -> Name {
    text.to_string().into()
}

pub fn optional_name(text: &GString) -> Option<Name> {
    (!text.is_empty()).then(|| to_name(text))
}

pub fn to_names(texts: &PackedStringArray) -> Vec<Name> {
    texts.as_slice().iter().map(to_name).collect()
}

pub fn from_name(name: &Name) -> StringName {
    StringName::from(name.as_str())
}

pub fn to_points(points: &PackedVector3Array) -> Vec<[f32; 3]> {
    points.as_slice().iter().map(|point| point.to_array()).collect()
}

pub fn to_pose(feet: Vector3, forward: Vector3) -> Pose {
    Pose { position: feet.to_array(), forward: forward.to_array() }
}

pub fn to_duration(seconds: f64) -> Duration {
    Duration::try_from_secs_f64(seconds).unwrap_or_default()
}

pub fn to_awareness(index: u8) -> Awareness {
    AWARENESS.get(usize::from(index)).copied().unwrap_or(Awareness::Unknown)
}

pub fn from_awareness(awareness: Awareness) -> u8 {
    (0..).zip(AWARENESS).find(|(_, it)| *it == awareness).map_or(0, |(index, _)| index)
}

/// Any name that is not built in is a sense of the game's or the preset's own.
pub fn to_sense(name: &GString) -> Sense {
    match name.to_string().to_lowercase().as_str() {
        "sight" => Sense::Sight,
        "proximity" => Sense::Proximity,
        "close" => Sense::Close,
        "hearing" => Sense::Hearing,
        "hit" => Sense::Hit,
        "danger" => Sense::Danger,
        "ally" => Sense::Ally,
        "squad" => Sense::Squad,
        "alwaysaware" => Sense::AlwaysAware,
        _ => Sense::Other(to_name(name)),
    }
}
