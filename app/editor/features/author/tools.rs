//! The tools, with their keys and hints.

use eframe::egui::Key;
use egui_phosphor::regular as icon;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tool {
    #[default]
    Select,
    Ruler,
    Wall,
    Block,
    Cover,
    Ledge,
    Door,
    Smoke,
    Lamp,
    Label,
    Guard,
    Target,
    Lure,
    Route,
    Noise,
    Throw,
    Shot,
}

pub struct About {
    pub name: &'static str,
    pub glyph: &'static str,
    pub key: Key,
    pub hint: &'static str,
}

impl Tool {
    /// As they stand in the strip.
    pub const GROUPS: [&[Self]; 4] = [
        &[Self::Select, Self::Ruler],
        &[
            Self::Wall,
            Self::Block,
            Self::Cover,
            Self::Ledge,
            Self::Door,
            Self::Smoke,
            Self::Lamp,
            Self::Label,
        ],
        &[Self::Guard, Self::Target, Self::Lure, Self::Route],
        &[Self::Noise, Self::Throw, Self::Shot],
    ];

    pub fn about(self) -> About {
        const SHAPE: &str = "Drag a box, or click each corner and press Enter.";
        const ROUND: &str = "Click to place it, or drag from its centre to its rim.";
        const TURNED: &str = "Click to place it, or drag to turn it as well.";
        let (name, glyph, key, hint) = match self {
            Self::Select => {
                ("Select", icon::CURSOR, Key::V, "Click to pick, drag to move. Shift adds, or drags a box.")
            }
            Self::Ruler => ("Ruler", icon::RULER, Key::M, "Drag to measure."),
            Self::Wall => ("Wall", icon::WALL, Key::W, "Drag a wall, or click each corner and press Enter."),
            Self::Block => ("Block", icon::SQUARE, Key::B, SHAPE),
            Self::Cover => ("Low cover", icon::BARRICADE, Key::C, SHAPE),
            Self::Ledge => ("Ledge", icon::STAIRS, Key::E, SHAPE),
            Self::Door => {
                ("Door", icon::DOOR, Key::D, "Drag from the hinge. Along a wall, it cuts its own gap.")
            }
            Self::Smoke => ("Smoke", icon::CLOUD, Key::S, ROUND),
            Self::Lamp => ("Lamp", icon::LIGHTBULB, Key::L, ROUND),
            Self::Label => ("Label", icon::TEXT_T, Key::A, "Click to name a place."),
            Self::Guard => ("Guard", icon::SHIELD, Key::G, TURNED),
            Self::Target => ("Target", icon::PERSON_SIMPLE_WALK, Key::T, "Click to place an intruder."),
            Self::Lure => ("Lure", icon::SIREN, Key::U, TURNED),
            Self::Route => {
                ("Route", icon::PATH, Key::R, "Click a guard or a target, then each point of its route.")
            }
            Self::Noise => {
                ("Noise", icon::SPEAKER_HIGH, Key::N, "Click where a noise sounds, at the playhead.")
            }
            Self::Throw => {
                ("Throw", icon::BEER_BOTTLE, Key::H, "Click where the target throws, at the playhead.")
            }
            Self::Shot => {
                ("Shot", icon::CROSSHAIR, Key::X, "Click where the target shoots, at the playhead.")
            }
        };
        About { name, glyph, key, hint }
    }

    /// Whether clicks add corners, one after another.
    pub fn takes_corners(self) -> bool {
        matches!(self, Self::Wall | Self::Block | Self::Cover | Self::Ledge | Self::Door | Self::Ruler)
    }

    /// Whether a drag makes a box.
    pub fn drags_box(self) -> bool {
        matches!(self, Self::Block | Self::Cover | Self::Ledge)
    }
}
