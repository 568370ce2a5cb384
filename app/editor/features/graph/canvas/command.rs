//! Everything that can be asked of a canvas, by menu, key or pointer.

use eframe::egui::{self, Id, Pos2};
use lookout_schema::{Node, Path};

use super::{Joint, Pin};

#[derive(Clone, Debug)]
pub enum Command {
    /// Puts `value` at `path`, which makes `card` appear.
    Add {
        card: Path,
        path: Path,
        value: Node,
    },
    Set {
        label: String,
        path: Path,
        value: Node,
    },
    Connect(Joint),
    /// Saves where the cards have been dragged to.
    Move,
    Arrange,
    /// With `fresh`, the thing was made a moment ago, so nothing outside can know its key yet.
    Rename {
        path: Path,
        name: String,
        fresh: bool,
    },
    /// Makes a variant inherit this again.
    Revert(Path),
    Delete,
    Copy,
    Cut,
    /// Pastes this text, or else the latest copy.
    Paste(Option<String>),
    Duplicate,
    Select(Path),
    SelectAll,
    FrameAll,
    ToggleBreakpoint(Path),
    /// A double-click.
    Open(Path),
    /// Goes to the pane that draws this.
    Visit(Path),
    AskName(Path),
    AskWhatToAdd {
        under: Pos2,
    },
    /// A choice from the Add menu, with where the menu was asked for and the wire that was dropped there.
    Chosen(Box<Command>, Option<Pos2>, Option<Pin>),
}

/// An entry of a menu.
pub struct Offer {
    pub group: &'static str,
    pub glyph: &'static str,
    pub label: String,
    pub help: String,
    pub command: Command,
}

impl Offer {
    pub fn new(glyph: &'static str, label: impl Into<String>, command: Command) -> Self {
        Self { group: "", glyph, label: label.into(), help: String::new(), command }
    }

    /// An entry of the Add menu that makes a new map entry.
    pub fn entry(
        group: &'static str,
        glyph: &'static str,
        label: String,
        help: &str,
        path: Path,
        value: Node,
    ) -> Self {
        Self {
            group,
            glyph,
            label,
            help: help.to_owned(),
            command: Command::Add { card: path.clone(), path, value },
        }
    }
}

/// Menus cannot read the system's clipboard, so the latest copy is kept here too.
pub(super) fn latest_copy(ctx: &egui::Context) -> Option<String> {
    ctx.data(|data| data.get_temp(Id::new("graph clipboard")))
}
