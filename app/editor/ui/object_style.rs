//! How each kind of placed object looks in the editor.

use eframe::egui::{Color32, Key};
use egui_phosphor::regular as icon;
use lookout_sim::def::ObjectKind;

use super::theme::Palette;

pub struct Style {
    /// On its tool, in lists and in the inspector.
    pub glyph: &'static str,
    /// Takes up its tool.
    pub key: Option<Key>,
    pub look: Look,
}

pub enum Look {
    /// The preview draws its footprint in this colour, with its glyph inside if there is room.
    Plain(fn(&Palette) -> Color32),
    /// The preview has code of its own for it.
    Custom,
}

pub fn style(kind: ObjectKind) -> Style {
    let (glyph, key, look) = match kind {
        ObjectKind::Guard => (icon::SHIELD, Some(Key::G), Look::Custom),
        ObjectKind::Target => (icon::PERSON_SIMPLE_WALK, Some(Key::T), Look::Custom),
        ObjectKind::Lure => (icon::SIREN, Some(Key::U), Look::Custom),
        ObjectKind::Place => (icon::MAP_PIN, None, Look::Plain(|palette| palette.relay)),
        ObjectKind::Route => (icon::SIGNPOST, None, Look::Custom),
        ObjectKind::Lamp => (icon::LIGHTBULB, Some(Key::L), Look::Custom),
        ObjectKind::Smoke => (icon::CLOUD, Some(Key::S), Look::Custom),
        ObjectKind::Label => (icon::TEXT_T, Some(Key::A), Look::Custom),
        ObjectKind::Door => (icon::DOOR, Some(Key::D), Look::Custom),
        ObjectKind::Window => (icon::GRID_FOUR, Some(Key::I), Look::Plain(|palette| palette.target)),
        ObjectKind::Wall => (icon::WALL, Some(Key::W), Look::Custom),
        ObjectKind::Ramp => (icon::TREND_UP, Some(Key::O), Look::Custom),
        ObjectKind::Ledge => (icon::CUBE, Some(Key::E), Look::Custom),
        ObjectKind::Zone => (icon::POLYGON, Some(Key::Z), Look::Custom),
    };
    Style { glyph, key, look }
}
