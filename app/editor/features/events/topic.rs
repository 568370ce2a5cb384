//! The kinds of event that the list filters by, and how each event looks.

use egui_phosphor::regular as icon;
use lookout_sim::{Event, EventKind, GuardEvent, Recording};

use crate::editor::ui::theme::{Badge, Palette};

/// The weightiest comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Topic {
    Awareness,
    States,
    Relays,
    Searches,
    Targets,
    Noises,
    Cues,
    Level,
}

impl Topic {
    pub(super) const ALL: [(Self, &str); 8] = [
        (Self::Awareness, "Awareness"),
        (Self::States, "States"),
        (Self::Relays, "Relays"),
        (Self::Searches, "Searches"),
        (Self::Targets, "Choice of target"),
        (Self::Noises, "Noises and shots"),
        (Self::Cues, "Cues"),
        (Self::Level, "The level"),
    ];

    pub fn of(event: &Event) -> Self {
        match &event.kind {
            EventKind::Guard(change) => Self::of_guard(change),
            EventKind::TakenDown { .. } => Self::States,
            EventKind::Noise { .. }
            | EventKind::Shot { .. }
            | EventKind::Hit { .. }
            | EventKind::Throw { .. } => Self::Noises,
            EventKind::Door { .. }
            | EventKind::Lure { .. }
            | EventKind::Blocked { .. }
            | EventKind::Timeline { .. } => Self::Level,
        }
    }

    #[deny(clippy::wildcard_enum_match_arm)]
    fn of_guard(event: &GuardEvent) -> Self {
        match event {
            GuardEvent::Awareness { .. } | GuardEvent::Meter { .. } | GuardEvent::Highest { .. } => {
                Self::Awareness
            }
            GuardEvent::State { .. }
            | GuardEvent::Using { .. }
            | GuardEvent::Used { .. }
            | GuardEvent::Task { .. } => Self::States,
            GuardEvent::RelaySent { .. } | GuardEvent::RelayReceived { .. } => Self::Relays,
            GuardEvent::Search { .. } | GuardEvent::SearchEnd => Self::Searches,
            GuardEvent::Target { .. } => Self::Targets,
            GuardEvent::Heard { .. } | GuardEvent::Danger { .. } => Self::Noises,
            GuardEvent::Cue { .. } => Self::Cues,
            _ => Self::States,
        }
    }
}

pub fn badge(event: &Event, recording: &Recording, palette: &Palette) -> Badge {
    let (colour, glyph) = match (&event.kind, Topic::of(event)) {
        (EventKind::Guard(GuardEvent::Awareness { to, .. }), _) => return palette.awareness(*to),
        (EventKind::Guard(GuardEvent::State { to, .. }), _) => {
            let lanes = recording.lanes().iter().filter(|lane| lane.guard == event.who);
            match lanes.flat_map(|lane| &lane.states).find(|span| span.label == *to) {
                Some(span) => return palette.state_of(recording.stage(), &event.who, &span.key),
                None => (palette.weak, icon::ARROW_RIGHT),
            }
        }
        (EventKind::TakenDown { .. }, _) => (palette.text, icon::SKULL),
        (EventKind::Guard(GuardEvent::Danger { .. }) | EventKind::Shot { .. } | EventKind::Hit { .. }, _) => {
            (palette.shot, icon::CROSSHAIR)
        }
        (_, Topic::Awareness) => (palette.weak, icon::GAUGE),
        (_, Topic::Relays) => (palette.relay, icon::BROADCAST),
        (_, Topic::Searches) => (palette.hunting, icon::GRID_FOUR),
        (_, Topic::Targets) => (palette.fighting, icon::TARGET),
        (_, Topic::Noises) => (palette.noise, icon::SPEAKER_HIGH),
        (_, Topic::Cues) => (palette.text, icon::CHAT),
        (_, Topic::States) => (palette.weak, icon::ARROW_RIGHT),
        (_, Topic::Level) => (palette.weak, icon::FILM_SLATE),
    };
    Badge { colour, glyph }
}
