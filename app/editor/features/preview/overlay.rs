//! What can be drawn over the level, each with a switch and a line of legend.

use eframe::egui::{Color32, Grid, RichText, Ui};
use egui_phosphor::regular as icon;

use crate::editor::{
    session::{Preferences, Session},
    ui::theme::{self, Palette},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overlay {
    Cones,
    Circles,
    Ghosts,
    Routes,
    Mission,
    Noises,
    Shots,
    Relays,
    Squads,
    Targets,
    Searches,
    Hunts,
    Traces,
    Light,
    Cues,
    Eye,
    Labels,
    Rays,
    Baseline,
    DebugLines,
}

/// An overlay's name, its glyph and colour on the canvas, and what it means.
struct Legend(Overlay, &'static str, &'static str, fn(&Palette) -> Color32, &'static str);

const LEGENDS: &[Legend] = &[
    Legend(
        Overlay::Cones,
        "Sight cones",
        icon::TRIANGLE,
        |colours| colours.calm,
        "Where he sees someone standing, in this light. Dimmed: low cover hides a croucher. Dashed: the keep range",
    ),
    Legend(
        Overlay::Circles,
        "Close senses",
        icon::CIRCLE_DASHED,
        |colours| colours.calm,
        "Dashed: proximity. Solid: the close sense, and senses of your own",
    ),
    Legend(
        Overlay::Ghosts,
        "Last known places",
        icon::GHOST,
        |colours| colours.hunting,
        "Where a guard believes a source to be",
    ),
    Legend(
        Overlay::Routes,
        "Routes",
        icon::PATH,
        |colours| colours.weak,
        "Patrols as they are walked, and where each walker is heading. A red cross cannot be reached",
    ),
    Legend(
        Overlay::Mission,
        "Mission",
        icon::FLAG_PENNANT,
        |colours| colours.goal,
        "The finder's route: thick at a run, dotted when low, redder near guards. An arc is a guard's share of the blame",
    ),
    Legend(
        Overlay::Noises,
        "Noises",
        icon::SPEAKER_HIGH,
        |colours| colours.noise,
        "A ring as far as the noise carries, before walls and ears count",
    ),
    Legend(
        Overlay::Shots,
        "Shots",
        icon::CROSSHAIR,
        |colours| colours.shot,
        "The path, and the band in which a guard feels Danger",
    ),
    Legend(
        Overlay::Relays,
        "Relays",
        icon::BROADCAST,
        |colours| colours.relay,
        "A pulse as far as it reaches, and a line to each guard that got it",
    ),
    Legend(Overlay::Squads, "Squad links", icon::LINK, |colours| colours.squad, "Guards of one squad"),
    Legend(
        Overlay::Targets,
        "Targets and scores",
        icon::TARGET,
        |colours| colours.fighting,
        "A line to each guard's target; the selected guard's score for each candidate",
    ),
    Legend(
        Overlay::Searches,
        "Searches",
        icon::GRID_FOUR,
        |colours| colours.error,
        "Red squares are still to search, green dots are searched; arrows show who goes where",
    ),
    Legend(
        Overlay::Hunts,
        "Hunts",
        icon::DETECTIVE,
        |colours| colours.belief,
        "The glow is where the squad believes its target could be, and green dots are cleared; lines show who goes where",
    ),
    Legend(
        Overlay::Traces,
        "Traces",
        icon::FOOTPRINTS,
        |colours| colours.target,
        "Footprints and the like. Each points to the next, and pales as it fades",
    ),
    Legend(Overlay::Light, "Light", icon::LAMP, |colours| colours.lamp, "Lamps, and the dark between them"),
    Legend(Overlay::Cues, "Cues", icon::CHAT, |colours| colours.strong, "What guards say"),
    Legend(
        Overlay::Eye,
        "Player's eye",
        icon::EYE,
        |colours| colours.target,
        "Opens as the player is seen, and shows waves when heard",
    ),
    Legend(
        Overlay::Labels,
        "State and meter",
        icon::TAG,
        |colours| colours.text,
        "Beside each guard. In a crowd, only the state's glyph",
    ),
    Legend(
        Overlay::Rays,
        "Rays",
        icon::LINE_SEGMENT,
        |colours| colours.good,
        "While Why is open: green reaches a body point, red is blocked",
    ),
    Legend(
        Overlay::Baseline,
        "Baseline",
        icon::PUSH_PIN,
        |colours| colours.warning,
        "Hollow: where each guard was in the pinned run",
    ),
    Legend(
        Overlay::DebugLines,
        "Debug lines",
        icon::BUG,
        |colours| colours.weak,
        "What every guard is most aware of. The selected guard's always shows",
    ),
];

impl Overlay {
    /// Whether it belongs in the level as one guard believes it to be.
    pub fn is_belief(self) -> bool {
        use Overlay::*;
        matches!(self, Cones | Circles | Targets | Searches | Hunts | Light | Cues | Labels | DebugLines)
    }

    /// The preferences list each overlay that was switched from its default.
    pub fn is_on(self, preferences: &Preferences) -> bool {
        preferences.switched_overlays.contains(&format!("{self:?}")) == (self == Self::DebugLines)
    }
}

pub fn menu(ui: &mut Ui, session: &Session) {
    let palette = theme::of(ui);
    Grid::new("overlays").min_col_width(0.0).spacing([8.0, 2.0]).show(ui, |ui| {
        for Legend(overlay, name, glyph, colour, meaning) in LEGENDS {
            ui.label(RichText::new(*glyph).color(colour(palette)));
            let key = format!("{overlay:?}");
            if ui.checkbox(&mut overlay.is_on(&session.preferences), *name).changed() {
                session.queue(|session| {
                    let switched = &mut session.preferences.switched_overlays;
                    if !switched.remove(&key) {
                        switched.insert(key);
                    }
                });
            }
            ui.add(eframe::egui::Label::new(RichText::new(*meaning).small().weak()).extend());
            ui.end_row();
        }
    });
}
