//! The panes by name, so that anything can ask for one.

use lookout_schema::Path;
use serde::{Deserialize, Serialize};

use super::Workspace;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Pane {
    Project,
    Outliner,
    Preview,
    Compare,
    Machine,
    Curves,
    Overview,
    Inspector,
    Why,
    Card,
    Analysis,
    Timeline,
    Events,
    Variables,
    Problems,
    Checks,
    Mission,
    Playtests,
}

impl Pane {
    pub const ALL: [Self; 18] = [
        Self::Preview,
        Self::Inspector,
        Self::Project,
        Self::Outliner,
        Self::Mission,
        Self::Card,
        Self::Compare,
        Self::Machine,
        Self::Curves,
        Self::Overview,
        Self::Timeline,
        Self::Events,
        Self::Variables,
        Self::Why,
        Self::Problems,
        Self::Checks,
        Self::Analysis,
        Self::Playtests,
    ];

    /// The workspace to go to for it, when the open one does not have it.
    pub fn home(self) -> Workspace {
        match self {
            Self::Project | Self::Preview | Self::Inspector | Self::Card | Self::Compare => Workspace::Tune,
            Self::Machine | Self::Curves | Self::Overview => Workspace::Logic,
            Self::Outliner | Self::Mission => Workspace::Level,
            Self::Timeline
            | Self::Events
            | Self::Variables
            | Self::Why
            | Self::Problems
            | Self::Checks
            | Self::Playtests
            | Self::Analysis => Workspace::Review,
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Project => "Project",
            Self::Outliner => "Outliner",
            Self::Mission => "Mission",
            Self::Preview => "Preview",
            Self::Compare => "Compare",
            Self::Machine => "State machine",
            Self::Curves => "Curves",
            Self::Overview => "Overview",
            Self::Inspector => "Inspector",
            Self::Why => "Why",
            Self::Card => "Card",
            Self::Analysis => "Analysis",
            Self::Timeline => "Timeline",
            Self::Events => "Events",
            Self::Variables => "Variables",
            Self::Problems => "Problems",
            Self::Checks => "Checks",
            Self::Playtests => "Playtests",
        }
    }

    /// Whether it draws right up to its edges.
    pub fn is_canvas(self) -> bool {
        matches!(self, Self::Preview | Self::Machine | Self::Curves | Self::Overview | Self::Timeline)
    }
}

/// What a command or another pane asks of the dock.
#[derive(Clone, Copy, Debug)]
pub enum Request {
    /// Brings a pane to the front, in another workspace if need be.
    Show(Pane),
    /// Brings a pane to the front of its tabs in this workspace, unless that would cover the other.
    Raise {
        pane: Pane,
        unless_over: Pane,
    },
    Add {
        pane: Pane,
        beside: Pane,
    },
    Close(Pane),
    /// Fills the window with one pane, or goes back to the layout.
    ToggleMaximised(Pane),
    ResetLayout,
}

/// The pane that draws what is at `path` in a preset, and the path of the node or arrow there.
pub fn place_of(path: &Path) -> Option<(Pane, Path)> {
    let pane = match path.key_at(0)? {
        "machine" => Pane::Machine,
        "graphs" => Pane::Curves,
        _ => return None,
    };
    Some((pane, Path(path.0.iter().take(3).cloned().collect())))
}
