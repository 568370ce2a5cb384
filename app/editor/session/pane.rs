//! The panes by name, so that anything can ask for one.

use lookout_schema::Path;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Pane {
    Project,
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
    Problems,
    Checks,
}

/// The default layout's groups of tabs.
pub const LEFT: &[Pane] = &[Pane::Project];
pub const CENTRE: &[Pane] = &[Pane::Preview, Pane::Compare];
pub const BELOW_CENTRE: &[Pane] = &[Pane::Machine, Pane::Curves, Pane::Overview, Pane::Analysis];
pub const RIGHT: &[Pane] = &[Pane::Inspector, Pane::Card, Pane::Why];
pub const BOTTOM: &[Pane] = &[Pane::Timeline, Pane::Events, Pane::Problems, Pane::Checks];

impl Pane {
    pub fn all() -> impl Iterator<Item = Self> {
        [LEFT, CENTRE, BELOW_CENTRE, RIGHT, BOTTOM].into_iter().flatten().copied()
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Project => "Project",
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
            Self::Problems => "Problems",
            Self::Checks => "Checks",
        }
    }

    /// Whether it draws right up to its edges.
    pub fn is_canvas(self) -> bool {
        !matches!(
            self,
            Self::Project
                | Self::Compare
                | Self::Inspector
                | Self::Card
                | Self::Analysis
                | Self::Why
                | Self::Events
                | Self::Problems
                | Self::Checks
        )
    }
}

/// What a command or another pane asks of the dock.
#[derive(Clone, Copy, Debug)]
pub enum Request {
    Show(Pane),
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
