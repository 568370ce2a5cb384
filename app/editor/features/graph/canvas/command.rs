//! Everything that can be asked of a canvas, by menu, key or pointer.

use eframe::egui::{self, Id, Pos2};
use lookout_schema::{Node, Path};

use super::{End, GroupCommand, Joint, Pin};
use crate::editor::ui::search_list::Item;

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
    SetEach {
        label: &'static str,
        values: Vec<(Path, Node)>,
    },
    Connect(Joint),
    /// Moves one end of each arrow to a card.
    Redirect {
        arrows: Vec<Path>,
        end: End,
        card: Path,
    },
    /// Saves where the cards have been dragged to.
    Move {
        may_change_frame: bool,
    },
    /// Puts the selected cards in a new frame.
    Frame,
    Group(GroupCommand),
    AskFrameTitle(Vec<Path>),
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
    SelectOnly(Vec<Path>),
    SelectAll,
    ZoomToFit,
    ToggleBreakpoint(Path),
    /// A double-click.
    Open(Path),
    /// Goes to the pane that draws this.
    Visit(Path),
    AskName(Path),
    /// Opens the list of [`Diagram::choices`](super::Diagram::choices).
    AskChoice(Path),
    AskWhatToAdd {
        under: Pos2,
    },
    /// A choice from the Add menu, with where the menu was asked for and the wire that was dropped there.
    Chosen(Box<Command>, Option<Pos2>, Option<Pin>),
}

/// An entry of a menu.
pub type Offer = Item<Command>;

/// A list to pick from, with the hint in its search field.
pub struct Choices {
    pub hint: &'static str,
    pub width: f32,
    pub offers: Vec<Offer>,
}

impl Offer {
    pub fn new(glyph: &'static str, label: impl Into<String>, command: Command) -> Self {
        Self {
            group: String::new(),
            glyph,
            label: label.into(),
            help: String::new(),
            value: command,
            opposite: None,
        }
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
        let add = Command::Add { card: path.clone(), path, value };
        Self { group: group.to_owned(), help: help.to_owned(), ..Self::new(glyph, label, add) }
    }
}

/// Menus cannot read the system's clipboard, so the latest copy is kept here too.
pub(super) fn latest_copy(ctx: &egui::Context) -> Option<String> {
    ctx.data(|data| data.get_temp(Id::new("graph clipboard")))
}
