//! What each key and each command does to a canvas.

use eframe::egui::{self, Event, Id, Key, Pos2, Ui, vec2};
use lookout_schema::Path;

use super::{Canvas, Card, Command, Ink, Pin, command::latest_copy, edits::Board, menus::Menu, places};
use crate::editor::{
    features::graph::clipboard,
    session::pane::{Pane, place_of},
};

impl Canvas {
    /// As in the preview, keys go to the canvas under the pointer.
    pub(super) fn read_keys(&mut self, ui: &Ui) {
        let is_free = !ui.ctx().egui_wants_keyboard_input() && !egui::Popup::is_any_open(ui.ctx());
        let Some(pointer) = ui.ctx().pointer_latest_pos().filter(|_| is_free && self.is_hovered(ui)) else {
            return;
        };
        for event in ui.input(|input| input.events.clone()) {
            let command = match event {
                Event::Paste(text) => Some(Command::Paste(Some(text))),
                Event::Copy => Some(Command::Copy),
                Event::Cut => Some(Command::Cut),
                Event::Key { key, pressed: true, modifiers, .. } => match (key, modifiers.command) {
                    (Key::Delete | Key::Backspace, _) => Some(Command::Delete),
                    (Key::Enter, false) => self.selected().cloned().map(Command::AskName),
                    (Key::F9, _) => self.selected().cloned().map(Command::ToggleBreakpoint),
                    (Key::F, false) => Some(Command::FrameAll),
                    (Key::D, true) => Some(Command::Duplicate),
                    (Key::A, true) => Some(Command::SelectAll),
                    (Key::A, false) => {
                        self.menu = Some(Menu::add(pointer, Some(self.camera.to_graph(pointer)), None));
                        None
                    }
                    _ => None,
                },
                _ => None,
            };
            self.queue.extend(command);
        }
    }

    pub(super) fn run(&mut self, ui: &Ui, board: &mut Board, command: Command) -> Result<(), String> {
        let subject = board.subject;
        match command {
            Command::Chosen(command, at, pin) => return self.run_chosen(ui, board, *command, at, pin),
            Command::Add { .. } | Command::Paste(_) => {
                return self.run_chosen(ui, board, command, None, None);
            }
            Command::Set { label, path, value } => {
                board.commit(&label, subject.document.with_value(&subject.file, &path, value))?;
            }
            Command::Connect(joint) => {
                if let Some(made) = board.connect(&joint)? {
                    self.selection = vec![made];
                    // What was made still needs its settings.
                    if !board.session.window.maximised {
                        board.session.show_pane(Pane::Inspector);
                    }
                }
            }
            Command::Move => board.place("Move nodes", board.cards.iter().map(|card| card.at).collect())?,
            Command::Arrange => {
                board.place(
                    "Lay out",
                    places::arranged(subject, board.diagram, board.cards, &Ink::new(ui, 1.0)),
                )?;
                self.camera.frame_all();
            }
            Command::Rename { path, name, fresh } => {
                self.selection = vec![board.rename(&path, &name, fresh)?]
            }
            Command::Revert(path) => board.revert(&path)?,
            Command::Delete => {
                board.delete(&self.selection)?;
                self.selection.clear();
            }
            Command::Copy | Command::Cut => {
                let text = self.copy(board)?;
                ui.ctx().data_mut(|data| data.insert_temp(Id::new("graph clipboard"), text.clone()));
                ui.ctx().copy_text(text);
                if matches!(command, Command::Cut) {
                    return self.run(ui, board, Command::Delete);
                }
            }
            Command::Duplicate => {
                let corner =
                    self.selected_cards(board).map(|card| card.at).reduce(Pos2::min).unwrap_or_default();
                self.selection = board.paste("Duplicate", &self.copy(board)?, corner + vec2(30.0, 50.0))?;
            }
            Command::Select(path) if ui.input(|input| input.modifiers.command) => {
                if self.selection.extract_if(.., |selected| *selected == path).count() == 0 {
                    self.selection.push(path);
                }
            }
            Command::Select(path) => {
                self.selection = vec![path];
                self.share_selection(board.session, &subject.file);
            }
            Command::SelectAll => self.selection = board.cards.iter().map(|card| card.key.clone()).collect(),
            Command::FrameAll => self.camera.frame_all(),
            Command::ToggleBreakpoint(path) => board.session.toggle_breakpoint(subject.file.name(), &path),
            Command::Open(path) if path.key_at(0) == Some("notes") => self.ask_name(board, path)?,
            Command::Open(path) => {
                return board
                    .diagram
                    .open(subject, &path)
                    .map_or(Ok(()), |command| self.run(ui, board, command));
            }
            Command::Visit(path) => {
                if let Some((pane, _)) = place_of(&path) {
                    board.session.show_pane(pane);
                }
                board.session.inspect_part(subject.file.clone(), path);
            }
            Command::AskName(path) => self.ask_name(board, path)?,
            Command::AskWhatToAdd { under } => self.menu = Some(Menu::add(under, None, None)),
        }
        Ok(())
    }

    /// Runs a command that puts something on the canvas: at `at`, or else somewhere free.
    fn run_chosen(
        &mut self,
        ui: &Ui,
        board: &mut Board,
        command: Command,
        at: Option<Pos2>,
        pin: Option<Pin>,
    ) -> Result<(), String> {
        let pointer =
            ui.ctx().pointer_latest_pos().filter(|_| self.is_hovered(ui)).map(|at| self.camera.to_graph(at));
        let free = places::free_spot(self.camera.visible().center(), &self.gesture.taken);
        match command {
            Command::Add { card, path, value } => {
                let at = at
                    .filter(|at| !self.gesture.taken.iter().any(|taken| taken.contains(*at)))
                    .unwrap_or(free);
                board.add(&card, &path, value, at, pin)?;
                if matches!(card.key_at(0), Some("machine" | "relays" | "notes")) {
                    let name = card.key_at(card.0.len() - 1).filter(|_| card.key_at(0) != Some("notes"));
                    let under = self.camera.screen.shrink(30.0).clamp(self.camera.to_screen() * at);
                    self.menu = Some(Menu::name(under, card.clone(), name.unwrap_or_default(), true));
                }
                self.selection = vec![card];
            }
            Command::Paste(text) => {
                let text = text.or_else(|| latest_copy(ui.ctx())).unwrap_or_default();
                self.selection = board.paste("Paste", &text, at.or(pointer).unwrap_or(free))?;
            }
            other => return self.run(ui, board, other),
        }
        Ok(())
    }

    fn selected_cards<'a>(&'a self, board: &'a Board) -> impl Iterator<Item = &'a Card> {
        board.cards.iter().filter(|card| self.selection.contains(&card.key))
    }

    fn copy(&self, board: &Board) -> Result<String, String> {
        let copy = clipboard::copy(&board.pinned(), &self.selection);
        copy.ok_or_else(|| "Select states, transitions, relays, notes or curve nodes to copy.".to_owned())
    }

    fn ask_name(&mut self, board: &Board, path: Path) -> Result<(), String> {
        let name = board.name_of(&path).ok_or("That has no name to change.")?;
        let card = board.cards.iter().find(|card| card.key == path);
        let at =
            card.map(|card| self.camera.to_screen() * card.at).or(board.session.ctx.pointer_latest_pos());
        self.menu = Some(Menu::name(at.unwrap_or(self.camera.screen.center()), path, &name, false));
        Ok(())
    }
}
