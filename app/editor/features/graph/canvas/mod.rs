//! The canvas that all three graphs share: selection, dragging, wiring, menus and the view.

mod camera;
mod card;
mod command;
mod dispatch;
mod edits;
mod folding;
pub mod frames;
mod groups;
mod handles;
mod ink;
mod menus;
mod places;
mod scene;
mod wire;

pub use card::{Card, Field, Row};
pub use command::{Choices, Command, Offer};
use eframe::egui::{Label, Pos2, RichText, Ui};
use egui_phosphor::regular as icon;
pub use groups::GroupCommand;
pub use ink::Ink;
use lookout_project::FileId;
use lookout_runtime::def::PresetDef;
use lookout_schema::Path;
pub use places::Places;
pub use wire::{Caption, Tag, Wire};

use self::{camera::Camera, folding::Navigation, menus::Menu, scene::Gesture};
use super::subject::{Subject, key_in, states, transitions};
use crate::editor::{
    session::Session,
    ui::{theme, widgets},
};

/// One kind of graph: what it draws for a preset, and what gestures on it mean.
pub trait Diagram {
    /// The part of the preset that it draws.
    fn home(&self) -> Path;

    fn cards(&self, subject: &Subject, ink: &Ink) -> Vec<Card>;

    /// A position for each card.
    fn arrange(&self, subject: &Subject, cards: &[Card], ink: &Ink) -> Vec<Pos2>;

    fn wires(&mut self, subject: &Subject, cards: &[Card], ink: &Ink) -> Vec<Wire>;

    /// What the Add menu lists.
    fn offers(&self, subject: &Subject, ink: &Ink) -> Vec<Offer>;

    /// Wires one card to another, and returns what to select. The error says why it cannot be done.
    fn connect(&self, subject: &Subject, def: &mut PresetDef, joint: &Joint) -> Result<Option<Path>, String>;

    /// Moves one end of an arrow to a card.
    fn redirect(&self, _def: &mut PresetDef, _arrow: &Path, _end: End, _card: &Path) -> Result<(), String> {
        Err("These wires are not moved by their ends.".to_owned())
    }

    /// What a wire could be changed to. A newly drawn one opens this list.
    fn choices(&self, _subject: &Subject, _path: &Path) -> Option<Choices> {
        None
    }

    /// Takes something out by changing `def`, or returns the entry for the project to remove.
    fn remove(&self, def: &mut PresetDef, path: &Path) -> Result<Option<Path>, String>;

    /// More entries for the right-click menu of a card or an arrow.
    fn actions(&self, _subject: &Subject, _path: &Path) -> Vec<Offer> {
        Vec::new()
    }

    /// What a double-click does.
    fn open(&self, _subject: &Subject, path: &Path) -> Option<Command> {
        Some(Command::AskName(path.clone()))
    }
}

/// One end of an arrow.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum End {
    Tail,
    Head,
}

/// A wire that the designer has drawn.
#[derive(Clone, Debug)]
pub struct Joint {
    pub from: Path,
    pub to: Path,
    /// There is none if the wire was dropped on the card as a whole.
    pub input: Option<usize>,
}

/// The end from which a wire is being drawn.
#[derive(Clone, Debug)]
pub enum Pin {
    Output(Path),
    Input(Path, usize),
}

impl Pin {
    fn joined(self, other: Path, input: Option<usize>) -> Joint {
        match self {
            Self::Output(from) => Joint { from, to: other, input },
            Self::Input(to, input) => Joint { from: other, to, input: Some(input) },
        }
    }
}

#[derive(Default)]
pub struct Canvas {
    /// The file and the graph on show.
    showing: Option<(FileId, Path)>,
    navigation: Navigation,
    camera: Camera,
    places: Places,
    selection: Vec<Path>,
    /// The session's selection in this preset, as last seen. It may hold parts that another canvas draws.
    shared: Vec<Path>,
    gesture: Gesture,
    menu: Option<Menu>,
    queue: Vec<Command>,
    /// The index of a new transition whose condition is yet to be asked for. Its key changes with a new state's name.
    unfinished: Option<usize>,
    /// Why the latest gesture was refused.
    refusal: Option<String>,
}

impl Canvas {
    pub fn request(&mut self, command: Command) {
        self.queue.push(command);
    }

    /// The one selected thing, if there is just one.
    pub fn selected(&self) -> Option<&Path> {
        self.selection.first().filter(|_| self.selection.len() == 1)
    }

    /// The buttons that every graph's toolbar has, then a refusal or else `hint`.
    pub fn tools(&mut self, ui: &mut Ui, subject: &Subject, hint: &str) {
        let add = widgets::named(ui.button(format!("{} Add", icon::PLUS)), "Add node");
        let under = add.rect.left_bottom();
        if add.on_hover_text("Add a node or a note (A, or right-click the canvas)").clicked() {
            self.request(Command::AskWhatToAdd { under });
        }
        if widgets::icon_button(ui, icon::TREE_STRUCTURE, "Lay out automatically").clicked() {
            self.request(Command::Arrange);
        }
        if widgets::icon_button(ui, icon::FRAME_CORNERS, "Zoom to fit (F)").clicked() {
            self.request(Command::ZoomToFit);
        }
        if self.selection.iter().any(|path| frames::can_be_framed(subject, path))
            && widgets::icon_button(ui, icon::SELECTION, &widgets::key_hint(ui, "Put in a frame (Ctrl+G)"))
                .clicked()
        {
            self.request(Command::Frame);
        }
        if self.selection.iter().any(|path| key_in(&states(), path).is_some())
            && widgets::icon_button(
                ui,
                icon::SQUARES_FOUR,
                &widgets::key_hint(ui, "Make a group (Ctrl+Shift+G)"),
            )
            .clicked()
        {
            self.request(Command::Group(GroupCommand::Make));
        }
        let text = match &self.refusal {
            Some(why) => RichText::new(format!("{} {why}", icon::PROHIBIT)).color(theme::of(ui).error),
            None => RichText::new(hint).small().weak(),
        };
        ui.add(Label::new(text).truncate());
    }

    pub fn show(&mut self, ui: &mut Ui, session: &Session, subject: &Subject, diagram: &mut dyn Diagram) {
        let home = diagram.home();
        self.reset_if_new(&subject.file, &home);
        let ink = Ink::new(ui, 1.0);
        let mut cards = diagram.cards(subject, &ink);
        cards.extend(card::notes(subject, &home, &ink));
        self.places.assign(subject, diagram, &mut cards, &ink);
        self.follow_selection(session, subject, &cards, &home);
        let (mut cards, hidden) = self.navigation.folding(&subject.file).split(&subject.def.machine, cards);
        self.selection.retain(|path| hidden.iter().all(|card| card.key != *path));

        let (selected, had_menu) = (self.selection.clone(), self.menu.is_some());
        // The click that ends a new state's naming would close the list at once.
        let is_clicking = ui.input(|input| input.pointer.any_down() || input.pointer.any_released());
        if let Some(index) = self.unfinished.take_if(|_| self.menu.is_none() && !is_clicking) {
            let key = subject.def.machine.transitions.get_index(index);
            self.queue.extend(key.map(|(key, _)| Command::AskChoice(transitions().key(key))));
        }
        // Keys are read before the scene is shown, or the Enter that ends typing on a card would also rename it.
        if self.menu.is_some() {
            self.show_menu(ui, subject, diagram);
        } else if session.panes_have_keys() {
            self.read_keys(ui);
        }
        self.show_scene(ui, subject, diagram, &mut cards);
        if self.menu.is_some() != had_menu {
            ui.ctx().request_repaint();
        }
        for command in std::mem::take(&mut self.queue) {
            let mut edits = edits::Edits { session, subject, diagram, cards: &cards, hidden: &hidden };
            if let Err(why) = self.run(ui, &mut edits, command) {
                self.refusal = Some(why);
            }
            ui.ctx().request_repaint();
        }
        if self.selection != selected {
            self.share_selection(session, &subject.file);
        }
    }

    fn reset_if_new(&mut self, file: &FileId, home: &Path) {
        let showing = Some((file.editable(), home.clone()));
        if self.showing != showing {
            let (queue, navigation) = (std::mem::take(&mut self.queue), std::mem::take(&mut self.navigation));
            *self = Self { showing, navigation, queue, ..Self::default() };
        }
    }

    /// Selects what a problem, a link or another pane has selected in the session.
    fn follow_selection(&mut self, session: &Session, subject: &Subject, cards: &[Card], home: &Path) {
        self.selection.retain(|path| subject.sheet.values.at(path).is_some());
        let parts = session.selection.parts_of(&subject.file);
        if parts != self.shared {
            let is_here = |part: &&Path| {
                self.selection.contains(part)
                    || cards.iter().any(|card| card.key == **part)
                    || part.0.len() == 3 && !home.0.is_empty() && part.starts_with(home)
            };
            self.selection = parts.iter().filter(is_here).cloned().collect();
            self.camera.reveal = cards.iter().find(|card| self.selection.contains(&card.key)).map(Card::rect);
            self.shared = parts.to_vec();
            for key in self.selection.iter().filter_map(|path| key_in(&states(), path)) {
                self.navigation.folding(&subject.file).reveal(&subject.def.machine, key);
            }
        }
    }

    fn share_selection(&mut self, session: &Session, file: &FileId) {
        self.shared.clone_from(&self.selection);
        session.select(file.clone(), self.selection.clone());
    }
}
