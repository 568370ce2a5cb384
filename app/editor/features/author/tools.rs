//! The tools, with their keys and hints. Every kind of object has one without being listed here.

use eframe::egui::Key;
use egui_phosphor::regular as icon;
use lookout_sim::def::{Footprint, ObjectKind};

use crate::{editor::ui::object_style::style, text::words};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tool {
    #[default]
    Select,
    BoxSelect,
    Ruler,
    /// Places an object at its defaults.
    Place(ObjectKind),
    Block,
    Cover,
    Kerb,
    Steps,
    Route,
    Goal,
    Noise,
    Throw,
    Shot,
}

pub struct About {
    pub name: String,
    pub glyph: &'static str,
    pub key: Option<Key>,
    pub hint: &'static str,
}

impl Tool {
    /// As they stand in the strip.
    pub fn groups() -> [Vec<Self>; 4] {
        use ObjectKind::{Door, Ledge, Ramp, Wall, Window};
        let mut level = vec![
            Self::Place(Wall),
            Self::Block,
            Self::Cover,
            Self::Kerb,
            Self::Place(Door),
            Self::Place(Window),
            Self::Place(Ledge),
            Self::Place(Ramp),
            Self::Steps,
        ];
        let mut actors = Vec::new();
        for kind in ObjectKind::all() {
            let group = if kind.is_in_level() { &mut level } else { &mut actors };
            if !group.contains(&Self::Place(kind)) {
                group.push(Self::Place(kind));
            }
        }
        actors.extend([Self::Route, Self::Goal]);
        [
            vec![Self::Select, Self::BoxSelect, Self::Ruler],
            level,
            actors,
            vec![Self::Noise, Self::Throw, Self::Shot],
        ]
    }

    pub fn about(self) -> About {
        const CLIMB: &str = "Drag from the lower floor onto a ledge. It takes its heights from them.";
        let (name, glyph, key, hint) = match self {
            Self::Place(kind) => {
                let (name, style) = (words::capitalised(kind.noun()), style(kind));
                let hint = if kind == ObjectKind::Ramp { CLIMB } else { hint(kind.footprint()) };
                return About { name, glyph: style.glyph, key: style.key, hint };
            }
            Self::Select => {
                ("Select", icon::CURSOR, Key::V, "Click to pick, drag to move. Shift adds, or drags a box.")
            }
            Self::BoxSelect => {
                ("Box select", icon::SELECTION, Key::Q, "Drag a box round what you want to pick.")
            }
            Self::Ruler => ("Ruler", icon::RULER, Key::M, "Drag to measure."),
            Self::Block => ("Block", icon::SQUARE, Key::B, hint(Footprint::Polygon)),
            Self::Cover => ("Low cover", icon::BARRICADE, Key::C, hint(Footprint::Polygon)),
            Self::Kerb => ("Kerb", icon::MINUS, Key::K, "Drag a line or a box, low enough to walk over."),
            Self::Steps => ("Steps", icon::STAIRS, Key::Y, CLIMB),
            Self::Route => {
                ("Route", icon::PATH, Key::R, "Click a guard or a target, then each point of its route.")
            }
            Self::Goal => (
                "Goal",
                icon::FLAG_PENNANT,
                Key::J,
                "Click each place that the mission must reach, in order.",
            ),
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
        About { name: name.to_owned(), glyph, key: Some(key), hint }
    }

    /// The kind of object that it makes.
    pub fn kind(self) -> Option<ObjectKind> {
        match self {
            Self::Place(kind) => Some(kind),
            Self::Block | Self::Cover | Self::Kerb => Some(ObjectKind::Wall),
            Self::Steps => Some(ObjectKind::Ramp),
            Self::Select
            | Self::BoxSelect
            | Self::Ruler
            | Self::Route
            | Self::Goal
            | Self::Noise
            | Self::Throw
            | Self::Shot => None,
        }
    }

    pub fn footprint(self) -> Option<Footprint> {
        if self == Self::Block { Some(Footprint::Polygon) } else { self.kind().map(ObjectKind::footprint) }
    }

    /// Whether it picks things, and makes none.
    pub fn selects(self) -> bool {
        matches!(self, Self::Select | Self::BoxSelect)
    }

    /// Whether clicks add corners, one after another.
    pub fn takes_corners(self) -> bool {
        self == Self::Ruler || self.footprint().is_some_and(|footprint| !footprint.is_marker())
    }

    /// Whether a drag makes a box, and a ring of corners is filled. A ring of plain wall is a room, and is not.
    pub fn drags_box(self) -> bool {
        matches!(self, Self::Cover | Self::Kerb) || self.footprint() == Some(Footprint::Polygon)
    }
}

fn hint(footprint: Footprint) -> &'static str {
    match footprint {
        Footprint::Point => "Click to place it.",
        Footprint::Arrow => "Click to place it, or drag to turn it as well.",
        Footprint::Circle => "Click to place it, or drag from its centre to its rim.",
        Footprint::Segment | Footprint::Strip => "Drag from one end to the other.",
        Footprint::Opening => "Drag from one end to the other. Along a wall, it cuts its own gap.",
        Footprint::Line | Footprint::LineOrPolygon => "Drag a line, or click each corner and press Enter.",
        Footprint::Polygon => "Drag a box, or click each corner and press Enter.",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_two_tools_share_a_key_and_none_takes_frame_or_play() {
        let mut taken = vec![Key::F, Key::P];
        for About { name, key, .. } in Tool::groups().concat().into_iter().map(Tool::about) {
            assert!(key.is_none_or(|key| !taken.contains(&key)), "the key of {name} is taken");
            taken.extend(key);
        }
    }
}
