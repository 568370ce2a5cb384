//! What pops up over a canvas: the searchable Add menu, the right-click menu and the name field.

use eframe::egui::{self, Button, Key, Popup, PopupCloseBehavior, PopupKind, Pos2, RichText, ScrollArea, Ui};
use egui_phosphor::regular as icon;
use lookout_runtime::def::Note;
use lookout_schema::{Described, Path};

use super::{Canvas, Command, Diagram, Ink, Offer, Pin, command::latest_copy};
use crate::editor::{
    features::graph::subject::{self, Origin, Subject},
    ui::{
        typing,
        widgets::{self, text_field},
    },
};

const WIDTH: f32 = 220.0;

pub struct Menu {
    at: Pos2,
    kind: Kind,
}

enum Kind {
    /// `spot` is where in the graph the new node goes, and `pin` is a wire to join it to.
    Add {
        spot: Option<Pos2>,
        pin: Option<Pin>,
        search: String,
        cursor: usize,
    },
    About(Path),
    Name {
        path: Path,
        text: String,
        fresh: bool,
    },
}

impl Menu {
    pub fn add(at: Pos2, spot: Option<Pos2>, pin: Option<Pin>) -> Self {
        Self { at, kind: Kind::Add { spot, pin, search: String::new(), cursor: 0 } }
    }

    pub fn about(at: Pos2, path: Path) -> Self {
        Self { at, kind: Kind::About(path) }
    }

    pub fn name(at: Pos2, path: Path, text: &str, fresh: bool) -> Self {
        Self { at, kind: Kind::Name { path, text: text.to_owned(), fresh } }
    }
}

impl Canvas {
    pub(super) fn show_menu(&mut self, ui: &Ui, subject: &Subject, diagram: &dyn Diagram) {
        let Some(Menu { at, kind }) = &mut self.menu else { return };
        let mut open = true;
        let id = ui.id().with(("menu", std::mem::discriminant(kind)));
        let popup = Popup::new(id, ui.ctx().clone(), *at, ui.layer_id())
            .kind(PopupKind::Menu)
            .style(egui::containers::menu::menu_style)
            .layout(egui::Layout::top_down_justified(egui::Align::Min))
            .close_behavior(PopupCloseBehavior::CloseOnClickOutside)
            .open_bool(&mut open);
        let shown = popup.show(|ui| {
            ui.set_width(WIDTH);
            match kind {
                Kind::Add { spot, pin, search, cursor } => {
                    let chosen = search_offers(ui, all_offers(ui, subject, diagram), search, cursor)?;
                    Some(Command::Chosen(Box::new(chosen), *spot, pin.clone()))
                }
                Kind::About(path) => item_menu(ui, subject, diagram, path),
                Kind::Name { path, text, fresh } => {
                    typing::follow(&text_field(ui, text, "Node name", WIDTH));
                    let entered = ui
                        .input(|input| input.key_pressed(Key::Enter) || input.key_pressed(Key::Tab))
                        || typing::is_ending(ui.ctx());
                    entered.then(|| Command::Rename { path: path.clone(), name: text.clone(), fresh: *fresh })
                }
            }
        });
        let command = shown.and_then(|shown| shown.inner);
        if command.is_some() || !open {
            self.menu = None;
            ui.memory_mut(egui::Memory::stop_text_input);
        }
        self.queue.extend(command);
    }
}

fn all_offers(ui: &Ui, subject: &Subject, diagram: &dyn Diagram) -> Vec<Offer> {
    let (mut offers, home) = (diagram.offers(subject, &Ink::new(ui, 1.0)), diagram.home());
    let mut note = Note::default();
    note.on = home.to_string();
    let path = subject::notes().key(&subject.free_key(&subject::notes(), &subject.def.notes, "note"));
    offers.push(Offer::entry(
        "Other",
        icon::NOTE,
        "Note".to_owned(),
        "A remark for whoever reads this graph.",
        path,
        note.to_node(),
    ));
    if latest_copy(ui.ctx()).is_some() {
        offers.push(Offer { group: "Other", ..Offer::new(icon::CLIPBOARD, "Paste", Command::Paste(None)) });
    }
    let maps = match home.key_at(0) {
        Some("machine") => vec![subject::states(), subject::transitions()],
        Some(_) => vec![home],
        None => vec![subject::relays()],
    };
    for map in maps {
        let inherited = subject.inherited(&map).map_or(&[][..], |map| map.entries());
        // A transition that went with its state comes back with it.
        let is_removed = |path: Path| {
            subject.sheet.values.at(&path).is_none() && subject.document.overrides(&subject.file, &path)
        };
        for entry in inherited.iter().filter(|entry| is_removed(map.key(&entry.key))) {
            let restore = Command::Revert(map.key(&entry.key));
            let offer = Offer::new(icon::ARROW_COUNTER_CLOCKWISE, format!("Restore {}", entry.key), restore);
            offers.push(Offer { group: "Removed from the parent", ..offer });
        }
    }
    offers
}

fn search_offers(
    ui: &mut Ui,
    mut offers: Vec<Offer>,
    search: &mut String,
    cursor: &mut usize,
) -> Option<Command> {
    let [up, down, enter] = [Key::ArrowUp, Key::ArrowDown, Key::Enter]
        .map(|key| ui.input_mut(|input| input.consume_key(egui::Modifiers::NONE, key)));
    let field = widgets::search_field(ui, search, "Search nodes", WIDTH);
    field.request_focus();
    let wanted = search.trim().to_lowercase();
    let rank = |offer: &Offer| {
        let label = offer.label.to_lowercase();
        let rest = format!("{} {}", offer.group, offer.help).to_lowercase();
        [label == wanted, label.starts_with(&wanted), label.contains(&wanted), rest.contains(&wanted)]
            .iter()
            .position(|hit| *hit)
    };
    offers.retain(|offer| rank(offer).is_some());
    offers.sort_by_key(rank);
    *cursor = if field.changed() { 0 } else { (*cursor + usize::from(down)).saturating_sub(usize::from(up)) };
    *cursor = (*cursor).min(offers.len().saturating_sub(1));
    if offers.is_empty() {
        ui.weak("Nothing has that name.");
    }
    let (mut chosen, mut group) = (offers.get(*cursor).filter(|_| enter), "");
    ScrollArea::vertical().max_height(280.0).min_scrolled_height(280.0).show(ui, |ui| {
        for (index, offer) in offers.iter().enumerate() {
            if wanted.is_empty() && std::mem::replace(&mut group, offer.group) != offer.group {
                ui.label(RichText::new(offer.group).small().weak());
            }
            let button = entry(ui, offer, "", index == *cursor);
            if index == *cursor && (up || down) {
                button.scroll_to_me(None);
            }
            chosen = chosen.or(button.clicked().then_some(offer));
        }
    });
    chosen.map(|offer| offer.command.clone())
}

fn entry(ui: &mut Ui, offer: &Offer, keys: &str, selected: bool) -> egui::Response {
    let button =
        Button::new(format!("{} {}", offer.glyph, offer.label)).shortcut_text(keys).selected(selected);
    let response = widgets::named(ui.add(button), &offer.label);
    if offer.help.is_empty() { response } else { response.on_hover_text(&offer.help) }
}

fn item_menu(ui: &mut Ui, subject: &Subject, diagram: &dyn Diagram, path: &Path) -> Option<Command> {
    let mut offers: Vec<_> = diagram.actions(subject, path).into_iter().map(|offer| (offer, "")).collect();
    if path.key_at(0) == Some("machine") && path.0.len() == 3 {
        let label =
            if subject.breakpoints.contains(path) { "Remove breakpoint" } else { "Pause playback here" };
        offers.push((Offer::new(icon::PAUSE, label, Command::ToggleBreakpoint(path.clone())), "F9"));
    }
    let is_whole = path.0.len() <= 3 && *path != subject::transitions();
    if let (Some(Origin::Overridden), Some((parent, _)), true) =
        (subject.origin(path), &subject.sheet.parent, is_whole)
    {
        offers.push((
            Offer::new(
                icon::ARROW_COUNTER_CLOCKWISE,
                format!("Revert to {parent}"),
                Command::Revert(path.clone()),
            ),
            "",
        ));
    }
    if matches!(
        (path.key_at(0), path.0.len()),
        (Some("relays" | "notes"), 2) | (Some("machine" | "graphs"), 3)
    ) {
        offers.extend([
            (Offer::new(icon::TEXT_AA, "Rename", Command::AskName(path.clone())), "Enter"),
            (Offer::new(icon::COPY_SIMPLE, "Duplicate", Command::Duplicate), "Ctrl+D"),
            (Offer::new(icon::COPY, "Copy", Command::Copy), "Ctrl+C"),
            (Offer::new(icon::SCISSORS, "Cut", Command::Cut), "Ctrl+X"),
        ]);
    }
    offers.push((Offer::new(icon::TRASH, "Delete", Command::Delete), "Delete"));
    offers
        .into_iter()
        .filter(|(offer, keys)| entry(ui, offer, keys, false).clicked())
        .last()
        .map(|(offer, _)| offer.command)
}
