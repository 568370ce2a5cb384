//! What pops up over a canvas: the searchable lists, the right-click menus and the name fields.

use eframe::egui::{self, Button, Key, Popup, PopupCloseBehavior, PopupKind, Pos2, Ui};
use egui_phosphor::regular as icon;
use lookout_runtime::def::{Colour, Note};
use lookout_schema::{Described, Path};

use super::{Canvas, Command, Diagram, Ink, Offer, Pin, command::latest_copy, frames};
use crate::editor::{
    features::graph::subject::{self, Origin, Subject},
    ui::{
        form, search_list, theme, typing,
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
    },
    About(Path),
    Choice(Path),
    /// The menu of the frame round these cards.
    Frame(Vec<Path>),
    FrameTitle {
        members: Vec<Path>,
        text: String,
    },
    Name {
        path: Path,
        text: String,
        fresh: bool,
    },
}

impl Menu {
    pub fn add(at: Pos2, spot: Option<Pos2>, pin: Option<Pin>) -> Self {
        Self { at, kind: Kind::Add { spot, pin } }
    }

    pub fn about(at: Pos2, path: Path) -> Self {
        Self { at, kind: Kind::About(path) }
    }

    pub fn choice(at: Pos2, path: Path) -> Self {
        Self { at, kind: Kind::Choice(path) }
    }

    pub fn frame(at: Pos2, members: Vec<Path>) -> Self {
        Self { at, kind: Kind::Frame(members) }
    }

    pub fn frame_title(at: Pos2, members: Vec<Path>, text: &str) -> Self {
        Self { at, kind: Kind::FrameTitle { members, text: text.to_owned() } }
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
                Kind::Add { spot, pin } => {
                    let chosen = search_list::show(ui, "Search nodes", all_offers(ui, subject, diagram))?;
                    Some(Command::Chosen(Box::new(chosen), *spot, pin.clone()))
                }
                Kind::Choice(path) => {
                    let choices = diagram.choices(subject, path)?;
                    ui.set_width(choices.width);
                    search_list::show(ui, choices.hint, choices.offers)
                }
                Kind::About(path) => item_menu(ui, subject, diagram, path, &self.selection),
                Kind::Frame(members) => {
                    let values = frames::assignments(subject, members, None);
                    let rename = Offer::new(icon::TEXT_AA, "Rename", Command::AskFrameTitle(members.clone()));
                    let remove = Command::SetEach { label: "Remove frame", values };
                    pick(ui, vec![(rename, ""), (Offer::new(icon::TRASH, "Remove the frame", remove), "")])
                }
                Kind::FrameTitle { members, text } => is_entered(ui, text, "Frame title").then(|| {
                    let title = Some(text.trim()).filter(|title| !title.is_empty());
                    Command::SetEach {
                        label: "Rename frame",
                        values: frames::assignments(subject, members, title),
                    }
                }),
                Kind::Name { path, text, fresh } => is_entered(ui, text, "Node name")
                    .then(|| Command::Rename { path: path.clone(), name: text.clone(), fresh: *fresh }),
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
        offers.push(Offer {
            group: "Other".to_owned(),
            ..Offer::new(icon::CLIPBOARD, "Paste", Command::Paste(None))
        });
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
            offers.push(Offer { group: "Removed from the parent".to_owned(), ..offer });
        }
    }
    offers
}

/// Shows a text field, and returns whether its typing has ended.
fn is_entered(ui: &mut Ui, text: &mut String, name: &str) -> bool {
    let row = ui.horizontal(|ui| {
        typing::follow(&text_field(ui, text, name, WIDTH - 2.0 * theme::ROW));
        widgets::icon_button(ui, icon::CHECK, "Done")
    });
    row.inner.clicked()
        || ui.input(|input| input.key_pressed(Key::Enter) || input.key_pressed(Key::Tab))
        || typing::is_ending(ui.ctx())
}

/// Shows each entry with its shortcut, and returns the command of the one that was clicked.
fn pick(ui: &mut Ui, entries: Vec<(Offer, &str)>) -> Option<Command> {
    let is_clicked = |(offer, keys): &(Offer, &str)| {
        let button = Button::new(format!("{} {}", offer.glyph, offer.label))
            .shortcut_text(widgets::key_hint(ui, keys));
        widgets::named(ui.add(button), &offer.label).clicked()
    };
    entries.into_iter().filter(is_clicked).last().map(|(offer, _)| offer.value)
}

/// Swatches for all of the selection that has a colour to set.
fn colours(ui: &mut Ui, subject: &Subject, selection: &[Path]) -> Option<Command> {
    let settings: Vec<_> = selection.iter().filter_map(|path| subject.place(&path.key("colour"))).collect();
    let current = Colour::from_node(settings.first()?.node);
    ui.separator();
    let picked = form::swatches(ui, current)?.to_node();
    let values = settings.into_iter().map(|place| (place.path, picked.clone())).collect();
    Some(Command::SetEach { label: "Change colour", values })
}

fn item_menu(
    ui: &mut Ui,
    subject: &Subject,
    diagram: &dyn Diagram,
    path: &Path,
    selection: &[Path],
) -> Option<Command> {
    let mut offers: Vec<_> = diagram.actions(subject, path).into_iter().map(|offer| (offer, "")).collect();
    if path.key_at(0) == Some("machine") && path.0.len() == 3 {
        let label =
            if subject.breakpoints.contains(path) { "Remove breakpoint" } else { "Pause playback here" };
        offers.push((Offer::new(icon::PAUSE, label, Command::ToggleBreakpoint(path.clone())), "F9"));
    }
    if frames::can_be_framed(subject, path) {
        offers.push((Offer::new(icon::SELECTION, "Put in a frame", Command::Frame), "Ctrl+G"));
    }
    if let Some(title) = frames::title_of(subject, path) {
        let values = frames::assignments(subject, selection, None);
        let leave = Command::SetEach { label: "Take out of frame", values };
        offers.push((Offer::new(icon::SELECTION_SLASH, format!("Take out of {title}"), leave), ""));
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
        (Some("relays" | "senses" | "notes"), 2) | (Some("machine" | "graphs"), 3)
    ) {
        offers.extend([
            (Offer::new(icon::TEXT_AA, "Rename", Command::AskName(path.clone())), "Enter"),
            (Offer::new(icon::COPY_SIMPLE, "Duplicate", Command::Duplicate), "Ctrl+D"),
            (Offer::new(icon::COPY, "Copy", Command::Copy), "Ctrl+C"),
            (Offer::new(icon::SCISSORS, "Cut", Command::Cut), "Ctrl+X"),
        ]);
    }
    offers.push((Offer::new(icon::TRASH, "Delete", Command::Delete), "Delete"));
    pick(ui, offers).or(colours(ui, subject, selection))
}
