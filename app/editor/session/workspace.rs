//! The workspaces: one layout of panes for each kind of work.

use egui_phosphor::regular as icon;
use serde::{Deserialize, Serialize};

use super::Session;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Workspace {
    #[default]
    Tune,
    Logic,
    Level,
    Review,
}

impl Workspace {
    pub const ALL: [Self; 4] = [Self::Tune, Self::Logic, Self::Level, Self::Review];

    pub fn title(self) -> &'static str {
        match self {
            Self::Tune => "Tune",
            Self::Logic => "Logic",
            Self::Level => "Level",
            Self::Review => "Review",
        }
    }

    pub const fn glyph(self) -> &'static str {
        match self {
            Self::Tune => icon::SLIDERS_HORIZONTAL,
            Self::Logic => icon::FLOW_ARROW,
            Self::Level => icon::MAP_TRIFOLD,
            Self::Review => icon::MAGNIFYING_GLASS,
        }
    }
}

impl Session {
    pub fn workspace(&self) -> Workspace {
        self.preferences.workspace
    }

    pub(crate) fn open_workspace(&self, workspace: Workspace) {
        self.open_one_of(&[workspace]);
    }

    /// Stays in the present workspace if it is one of those that suit, and else goes to the first.
    pub(crate) fn open_one_of(&self, suitable: &[Workspace]) {
        let suitable = suitable.to_vec();
        self.queue(move |session| {
            if let Some(first) = suitable.first().filter(|_| !suitable.contains(&session.workspace())) {
                session.preferences.workspace = *first;
            }
        });
    }
}
