//! Puts the runtime's queries to the level's script, which has Godot's physics and navigation.

use godot::prelude::*;
use lookout_runtime::{Answer, Query};

use crate::runtime::{Kind, LookoutRuntime};

/// `addon/level/level.gd`.
pub struct Level {
    script: Gd<RefCounted>,
    /// Looked up once, because nearly every query is a line.
    line_is_clear: StringName,
}

fn point(point: [f32; 3]) -> Variant {
    Vector3::from_array(point).to_variant()
}

fn clear(reply: Variant) -> Answer {
    reply.try_to().map_or(Answer::Unknown, Answer::Clear)
}

fn amount(reply: Variant) -> Answer {
    reply.try_to_relaxed().map_or(Answer::Unknown, Answer::Amount)
}

fn length(reply: Variant, limit: f32) -> Answer {
    match amount(reply) {
        Answer::Amount(length) if length > limit || length.is_infinite() => Answer::Nowhere,
        answer => answer,
    }
}

fn place(reply: Variant) -> Answer {
    match reply.try_to::<Vector3>() {
        Ok(place) if place.is_finite() => Answer::Place(place.to_array()),
        Ok(_) => Answer::Nowhere,
        Err(_) => Answer::Unknown,
    }
}

impl Level {
    pub fn new(script: Gd<RefCounted>) -> Self {
        Self { script, line_is_clear: "line_is_clear".into() }
    }

    pub fn answer(&mut self, query: Query, runtime: &Gd<LookoutRuntime>) -> Answer {
        let script = &mut self.script;
        match query {
            Query::Line { from, to } => clear(script.call(&self.line_is_clear, &[point(from), point(to)])),
            Query::CloseLine { from, to, .. } => {
                clear(script.call("close_line_is_clear", &[point(from), point(to)]))
            }
            Query::Walls { from, to } => amount(script.call("walls_between", &[point(from), point(to)])),
            Query::SoundPath { from, to, limit } => {
                length(script.call("sound_path", &[point(from), point(to), limit.to_variant()]), limit)
            }
            Query::Walk { from, to, limit, .. } => {
                length(script.call("walk", &[point(from), point(to)]), limit)
            }
            Query::Floor { from, near, within } => {
                place(script.call("floor_near", &[point(from), point(near), within.to_variant()]))
            }
            Query::Light { at } => amount(script.call("light_at", &[point(at)])),
            Query::Visibility { guard, target } => {
                let guard = runtime.bind().nodes.get(Kind::Guard, guard);
                let target = runtime.bind().nodes.get(Kind::Target, target);
                target.map_or(Answer::Unknown, |mut it| {
                    amount(it.call("_visibility_to", &[guard.to_variant()]))
                })
            }
            // The runtime then tells the game that this kind has no answer.
            _ => Answer::Unknown,
        }
    }

    /// A `Vector2` in pixels, or a `Vector3`.
    pub fn in_game(&mut self, place: [f32; 3]) -> Variant {
        self.script.call("to_godot", &[point(place)])
    }

    pub fn is_clear_of_solids(&mut self, from: [f32; 3], to: [f32; 3]) -> bool {
        clear(self.script.call("close_line_is_clear", &[point(from), point(to)])) == Answer::Clear(true)
    }
}
