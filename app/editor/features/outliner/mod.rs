//! Everything in the level as a tree, to find, select, hide and lock.

mod row;
mod tree;

use eframe::egui::{Button, Frame, Panel, Rect, Response, ScrollArea, Ui, vec2};
use egui_phosphor::regular as icon;
use lookout_schema::{Name, Path};

use self::tree::{Folds, Line};
use crate::editor::{
    features::author,
    session::{Item, Mark, Session, Showing},
    ui::{level_view::GuardKinds, theme, widgets},
};

#[derive(Default)]
pub struct Outliner {
    search: String,
    folds: Folds,
    /// The item last clicked, from which Shift and a click select a range.
    anchor: Option<Path>,
    /// The selection in the last frame, to notice when another pane changes it.
    followed: (Option<Path>, Option<Name>),
}

impl Outliner {
    pub fn show(&mut self, ui: &mut Ui, session: &Session) {
        if matches!(session.showing(), Showing::Nothing) {
            return widgets::empty_pane(ui, "Open a scenario to list what is in it.");
        }
        if session.items().is_empty() {
            return widgets::empty_pane(
                ui,
                "Place guards, targets and walls with the tools over the preview.",
            );
        }
        author::offer_delete(ui, session, ui.max_rect());
        self.toolbar(ui, session);
        let newly_selected = self.newly_selected(ui, session);
        let lines = tree::lines(session.items(), &self.search, &self.folds);
        if lines.is_empty() {
            return widgets::empty_pane(ui, "Nothing has that name, preset or squad.");
        }
        let kinds = session.recording().map(|run| GuardKinds::of(run.stage()));
        ui.spacing_mut().item_spacing.y = 0.0;
        ScrollArea::vertical().auto_shrink(false).show_rows(ui, theme::ROW, lines.len(), |ui, visible| {
            if let Some(index) = newly_selected.and_then(|item| position(&lines, &item.path())) {
                let top = ui.cursor().min + vec2(0.0, (index as f32 - visible.start as f32) * theme::ROW);
                ui.scroll_to_rect(Rect::from_min_size(top, vec2(1.0, theme::ROW)), None);
            }
            for index in visible {
                let row = row::show(ui, session, &lines[index], kinds.as_ref());
                match &lines[index].heading {
                    Some((group, _)) if row.fold_clicked => {
                        self.folds.toggle(group);
                        ui.ctx().request_repaint();
                    }
                    _ => self.respond(&row.response, session, &lines, index),
                }
            }
        });
    }

    fn toolbar(&mut self, ui: &mut Ui, session: &Session) {
        widgets::search_field(ui, &mut self.search, "Search the level", ui.available_width());
        ui.add_space(2.0);
        // What is hidden inside a folded group would otherwise be forgotten.
        let hidden = || session.items().iter().filter(|item| session.has_mark(item, Mark::Hidden));
        let count: usize = hidden().map(Item::count).sum();
        if count > 0 {
            let frame = Frame::new().outer_margin(vec2(0.0, 2.0));
            let bottom = Panel::bottom(ui.id().with("hidden")).frame(frame);
            bottom.show_separator_line(false).resizable(false).show(ui, |ui| {
                let button = Button::new(format!("{} Show all ({count} hidden)", icon::EYE));
                if ui.add_sized([ui.available_width(), theme::ROW], button).clicked() {
                    session.set_mark(hidden(), Mark::Hidden, false);
                }
            });
        }
    }

    /// The item that another pane has just selected, with its groups unfolded.
    fn newly_selected<'a>(&mut self, ui: &Ui, session: &'a Session) -> Option<&'a Item> {
        let now = (session.picked().first().cloned(), session.guard().cloned());
        let before = std::mem::replace(&mut self.followed, now.clone());
        let item = match now {
            _ if now == before || ui.ui_contains_pointer() => return None,
            (Some(path), _) => session.item_at(&path)?,
            (None, guard) if guard != before.1 => session.item_of_actor(&guard?)?,
            (None, _) => return None,
        };
        self.folds.reveal(item, session.items());
        Some(item)
    }

    fn respond(&mut self, response: &Response, session: &Session, lines: &[Line], index: usize) {
        let line = &lines[index];
        let items = || line.items.iter().copied();
        if line.heading.is_none() && response.contains_pointer() {
            session.hover_part(&line.items[0].path());
        }
        if response.clicked() {
            self.click(response, session, lines, index);
        }
        if response.double_clicked() {
            session.locate(items());
        }
        response.context_menu(|ui| {
            if ui.add(Button::new("Frame in the preview").shortcut_text("Double-click")).clicked() {
                session.locate(items());
            }
            let kind = line.items[0].kind;
            let others = || session.items().iter().filter(|item| item.kind == kind && !line.holds(item));
            if others().next().is_some() && ui.button(format!("Hide the other {}", kind.plural())).clicked() {
                session.set_mark(others(), Mark::Hidden, true);
                session.set_mark(items(), Mark::Hidden, false);
            }
        });
    }

    /// Ctrl adds to the selection or takes from it, and Shift selects a range. A heading stands for all under it.
    fn click(&mut self, response: &Response, session: &Session, lines: &[Line], index: usize) {
        let (modifiers, clicked) = (response.ctx.input(|input| input.modifiers), &lines[index].items);
        if let Some(anchor) =
            self.anchor.as_ref().and_then(|path| position(lines, path)).filter(|_| modifiers.shift)
        {
            let range = &lines[anchor.min(index)..=anchor.max(index)];
            return session
                .select_items(range.iter().filter(|it| it.heading.is_none()).map(|it| it.items[0]));
        }
        self.anchor = Some(clicked[0].path());
        if !modifiers.command {
            return session.select_items(clicked.iter().copied());
        }
        let is_picked = |item: &Item| session.picked().contains(&item.path());
        let adds = !clicked.iter().all(|item| is_picked(item));

        let chosen = |item: &&Item| if lines[index].holds(item) { adds } else { is_picked(item) };
        session.select_items(session.items().iter().filter(chosen));
    }
}

/// The line of the item at `path`.
fn position(lines: &[Line], path: &Path) -> Option<usize> {
    lines.iter().position(|line| line.heading.is_none() && line.items[0].path() == *path)
}
