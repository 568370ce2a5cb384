//! What each key and each command does to a canvas.

use eframe::egui::{self, Event, Id, Key, Pos2, Ui, vec2};
use lookout_schema::{Described, Node, Path};

use super::{
    Canvas, Card, Command, GroupCommand, Ink, Pin, command::latest_copy, edits::Edits, frames, menus::Menu,
    places,
};
use crate::editor::{
    features::graph::{
        clipboard,
        subject::{key_in, transitions},
    },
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
                    (Key::F, false) => Some(Command::ZoomToFit),
                    (Key::D, true) => Some(Command::Duplicate),
                    (Key::G, true) if modifiers.shift => Some(Command::Group(GroupCommand::Make)),
                    (Key::G, true) => Some(Command::Frame),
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

    pub(super) fn run(&mut self, ui: &Ui, edits: &mut Edits, command: Command) -> Result<(), String> {
        let subject = edits.subject;
        match command {
            Command::Chosen(command, at, pin) => return self.run_chosen(ui, edits, *command, at, pin),
            Command::Add { .. } | Command::Paste(_) => {
                return self.run_chosen(ui, edits, command, None, None);
            }
            Command::Set { label, path, value } => edits.set(&label, vec![(path, value)])?,
            Command::SetEach { label, values } => edits.set(label, values)?,
            Command::Redirect { arrows, end, card } => {
                self.selection = edits.redirect(&arrows, end, &card)?
            }
            Command::Frame => self.frame(edits)?,
            Command::Group(command) => self.run_for_groups(edits, command)?,
            Command::AskFrameTitle(members) => {
                let title = members.first().and_then(|member| frames::title_of(subject, member));
                self.ask_frame_title(edits, title.unwrap_or_default(), members);
            }
            Command::Connect(joint) => {
                if let Some(made) = edits.connect(&joint)? {
                    self.note_new_wire(edits, &made);
                    self.selection = vec![made];
                    // What was made still needs its settings.
                    if !edits.session.window.maximised {
                        edits.session.show_pane(Pane::Inspector);
                    }
                }
            }
            Command::Move { may_change_frame } => {
                let ink = Ink::new(ui, self.camera.zoom);
                let entered = if may_change_frame {
                    self.frames_entered(subject, edits.cards, &ink)
                } else {
                    Vec::new()
                };
                let joins =
                    |(card, title): (Path, String)| frames::assignments(subject, &[card], Some(&title));
                let positions = edits.cards.iter().map(|card| card.at).collect();
                let regrouped =
                    if may_change_frame { self.regrouped(subject, edits.cards, &ink)? } else { None };
                let regrouped = regrouped.map(|machine| (Path::dotted("machine"), machine.to_node()));
                let also = regrouped.into_iter().chain(entered.into_iter().flat_map(joins)).collect();
                edits.place("Move nodes", positions, also)?;
            }
            Command::Arrange => {
                edits.place(
                    "Lay out",
                    places::arranged(subject, edits.diagram, edits.cards, &Ink::new(ui, 1.0)),
                    Vec::new(),
                )?;
                self.camera.fit_all();
            }
            Command::Rename { path, name, fresh } => {
                self.selection = vec![edits.rename(&path, &name, fresh)?]
            }
            Command::Revert(path) => edits.revert(&path)?,
            Command::Delete => {
                edits.delete(&self.selection)?;
                self.selection.clear();
            }
            Command::Copy | Command::Cut => {
                let text = self.copy(edits)?;
                ui.ctx().data_mut(|data| data.insert_temp(Id::new("graph clipboard"), text.clone()));
                ui.ctx().copy_text(text);
                if matches!(command, Command::Cut) {
                    return self.run(ui, edits, Command::Delete);
                }
            }
            Command::Duplicate => {
                let corner =
                    self.selected_cards(edits).map(|card| card.at).reduce(Pos2::min).unwrap_or_default();
                let machine = &subject.def.machine;
                let group =
                    self.selected_states(machine).first().and_then(|key| machine.states[key].parent.clone());
                self.selection =
                    edits.paste("Duplicate", &self.copy(edits)?, corner + vec2(30.0, 50.0), group)?;
            }
            Command::Select(path) if ui.input(|input| input.modifiers.command) => {
                if self.selection.extract_if(.., |selected| *selected == path).count() == 0 {
                    self.selection.push(path);
                }
            }
            Command::Select(path) => {
                self.selection = vec![path];
                self.share_selection(edits.session, &subject.file);
            }
            Command::SelectOnly(paths) => self.selection = paths,
            Command::SelectAll => self.selection = edits.cards.iter().map(|card| card.key.clone()).collect(),
            Command::ZoomToFit => self.camera.fit_all(),
            Command::ToggleBreakpoint(path) => edits.session.toggle_breakpoint(&subject.file, &path),
            Command::Open(path) if path.key_at(0) == Some("notes") => self.ask_name(edits, path)?,
            Command::Open(path) => {
                return edits
                    .diagram
                    .open(subject, &path)
                    .map_or(Ok(()), |command| self.run(ui, edits, command));
            }
            Command::Visit(path) => {
                if let Some((pane, _)) = place_of(&path) {
                    edits.session.show_pane(pane);
                }
                edits.session.inspect_part(subject.file.clone(), path);
            }
            Command::AskName(path) => self.ask_name(edits, path)?,
            Command::AskChoice(path) => {
                if edits.diagram.choices(subject, &path).is_some() {
                    let pointer = ui.ctx().pointer_latest_pos().unwrap_or(self.camera.screen.center());
                    self.selection = vec![path.clone()];
                    self.menu = Some(Menu::choice(pointer + vec2(12.0, 12.0), path));
                }
            }
            Command::AskWhatToAdd { under } => self.menu = Some(Menu::add(under, None, None)),
        }
        Ok(())
    }

    /// Runs a command that puts something on the canvas: at `at`, or else somewhere free.
    fn run_chosen(
        &mut self,
        ui: &Ui,
        edits: &mut Edits,
        command: Command,
        at: Option<Pos2>,
        pin: Option<Pin>,
    ) -> Result<(), String> {
        let pointer =
            ui.ctx().pointer_latest_pos().filter(|_| self.is_hovered(ui)).map(|at| self.camera.to_graph(at));
        let free = places::free_spot(self.camera.visible().center(), &self.gesture.taken);
        match command {
            Command::Add { card, path, mut value } => {
                if let Some(parent) = value.get_mut("parent") {
                    *parent = self.group_for_new(edits, at, &Ink::new(ui, self.camera.zoom)).to_node();
                }
                // A use of a part is named after it.
                let is_named = value.get("part").and_then(Node::text).is_some();
                let at = at
                    .filter(|at| !self.gesture.taken.iter().any(|taken| taken.contains(*at)))
                    .unwrap_or(free);
                if let Some(wire) = edits.add(&card, &path, value, at, pin)? {
                    self.note_new_wire(edits, &wire);
                }
                if matches!(card.key_at(0), Some("machine" | "relays" | "senses" | "notes")) && !is_named {
                    let name = card.key_at(card.0.len() - 1).filter(|_| card.key_at(0) != Some("notes"));
                    // Under the title, so that the card's socket stays in reach.
                    let under = self.camera.to_screen() * (at + vec2(0.0, 24.0));
                    let under = self.camera.screen.shrink(30.0).clamp(under);
                    self.menu = Some(Menu::name(under, card.clone(), name.unwrap_or_default(), true));
                }
                self.selection = vec![card];
            }
            Command::Paste(text) => {
                let text = text.or_else(|| latest_copy(ui.ctx())).unwrap_or_default();
                let group = self.group_for_new(edits, at.or(pointer), &Ink::new(ui, self.camera.zoom));
                self.selection = edits.paste("Paste", &text, at.or(pointer).unwrap_or(free), group)?;
            }
            other => return self.run(ui, edits, other),
        }
        Ok(())
    }

    fn note_new_wire(&mut self, edits: &Edits, wire: &Path) {
        self.unfinished = key_in(&transitions(), wire).map(|_| edits.subject.def.machine.transitions.len());
    }

    fn frame(&mut self, edits: &mut Edits) -> Result<(), String> {
        let subject = edits.subject;
        let is_free =
            |title: &String| edits.cards.iter().all(|it| frames::title_of(subject, &it.key) != Some(title));
        let title = (1..).map(|number| format!("Frame {number}")).find(is_free).unwrap_or_default();
        let values = frames::assignments(subject, &self.selection, Some(&title));
        if values.is_empty() {
            return Err("Select the states to put in a frame.".to_owned());
        }
        edits.place("Put in a frame", edits.cards.iter().map(|card| card.at).collect(), values)?;
        self.ask_frame_title(edits, &title, self.selection.clone());
        Ok(())
    }

    fn ask_frame_title(&mut self, edits: &Edits, title: &str, members: Vec<Path>) {
        let corners = edits.cards.iter().filter(|card| members.contains(&card.key)).map(|card| card.at);
        let corner = self.camera.to_screen() * corners.reduce(Pos2::min).unwrap_or_default();
        let at = self.camera.screen.shrink(4.0).clamp(corner - vec2(20.0, 44.0));
        self.menu = Some(Menu::frame_title(at, members, title));
    }

    pub(super) fn selected_cards<'a>(&'a self, edits: &'a Edits) -> impl Iterator<Item = &'a Card> {
        edits.cards.iter().filter(|card| self.selection.contains(&card.key))
    }

    fn copy(&self, edits: &Edits) -> Result<String, String> {
        let copy = clipboard::copy(&edits.pinned(), &self.selection);
        copy.ok_or_else(|| "Select states, transitions, relays, notes or curve nodes to copy.".to_owned())
    }

    fn ask_name(&mut self, edits: &Edits, path: Path) -> Result<(), String> {
        let name = edits.name_of(&path).ok_or("That has no name to change.")?;
        let card = edits.cards.iter().find(|card| card.key == path);
        let at =
            card.map(|card| self.camera.to_screen() * card.at).or(edits.session.ctx.pointer_latest_pos());
        self.menu = Some(Menu::name(at.unwrap_or(self.camera.screen.center()), path, &name, false));
        Ok(())
    }
}
