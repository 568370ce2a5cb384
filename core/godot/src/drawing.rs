//! What the debug view draws.

use godot::prelude::*;
use lookout_runtime::{Awareness, Ink};

use crate::runtime::LookoutRuntime;

/// Degrees between the rays that cut a cone.
const RAY_STEP: f32 = 2.5;

fn colour(ink: Ink) -> Color {
    let [red, green, blue] = ink.rgb();
    Color::from_rgba8(red, green, blue, u8::MAX)
}

#[godot_api(secondary)]
impl LookoutRuntime {
    /// A guard's cones, uncut: for each, its eye and then its rim at the same height.
    #[func]
    fn cones(&self, id: i64) -> Array<PackedVector3Array> {
        let mut fans = Array::new();
        let Some(guard) = self.guard(id) else { return fans };
        if guard.preset().is_none() {
            return fans;
        }
        let eye = Vector3::from_array(guard.eye());
        let forward = Vector3::from_array(guard.pose().forward);
        for cone in guard.cones(guard.highest() >= Awareness::Lost).filter(|cone| cone.range > 0.0) {
            let half = cone.half_angle.max(cone.far_half_angle);
            let parts = (half / RAY_STEP).ceil().max(1.0) as i16;
            let rim = (-parts..=parts).map(|part| {
                let angle = half * f32::from(part) / f32::from(parts);
                eye + forward.rotated(Vector3::UP, angle.to_radians()) * cone.reach(angle)
            });
            fans.push(&std::iter::once(eye).chain(rim).collect::<PackedVector3Array>());
        }
        fans
    }

    #[func]
    fn cone_colour(&self, id: i64) -> Color {
        colour(Ink::Cone(self.guard(id).map_or(Awareness::Unknown, |guard| guard.highest())))
    }

    /// Everything but the cones: the ends of lines, a colour for each line, and then the places, texts and
    /// colours of labels.
    #[func]
    fn marks(&self) -> VarArray {
        let drawing = self.world.draw(None, |_, _| true);
        let lines = || drawing.lines.iter().filter(|line| !matches!(line.ink, Ink::Cone(_)));
        let labels = || drawing.labels.iter();
        let ends: PackedVector3Array =
            lines().flat_map(|it| [it.from, it.to]).map(Vector3::from_array).collect();
        let inks: PackedColorArray = lines().map(|line| colour(line.ink)).collect();
        let places: PackedVector3Array = labels().map(|label| Vector3::from_array(label.at)).collect();
        let texts: PackedStringArray = labels().map(|label| GString::from(&label.text)).collect();
        let tints: PackedColorArray = labels().map(|label| colour(label.ink)).collect();
        let parts = [ends.to_variant(), inks.to_variant(), places.to_variant(), texts.to_variant()];
        parts.into_iter().chain([tints.to_variant()]).collect()
    }
}
