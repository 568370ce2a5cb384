//! Draws one line of the outliner, with its switches to hide and to lock.

use eframe::egui::{
    Align2, Color32, FontId, Rect, Response, Sense, TextWrapMode, Ui, WidgetInfo, WidgetText, WidgetType,
    pos2, vec2,
};
use egui_phosphor::regular as icon;
use lookout_sim::def::ObjectKind;

use super::tree::{Group, Line};
use crate::editor::{
    session::{Item, Mark, Session},
    ui::{
        level_view::GuardKinds,
        object_style,
        theme::{self, Badge},
    },
};

const INDENT: f32 = 14.0;
/// The width of a caret, a glyph or a switch.
const CELL: f32 = 19.0;
/// A note with less room than this is left out.
const LEAST_NOTE: f32 = 36.0;

pub struct Row {
    pub response: Response,
    pub fold_clicked: bool,
}

/// The part of a row that is still free. Cells are cut from either end.
struct Strip(Rect);

impl Strip {
    fn left(&mut self, width: f32) -> Rect {
        let (cell, rest) = self.0.split_left_right_at_x(self.0.left() + width);
        self.0 = rest;
        cell
    }

    fn right(&mut self, width: f32) -> Rect {
        let (rest, cell) = self.0.split_left_right_at_x(self.0.right() - width);
        self.0 = rest;
        cell
    }

    fn text(&mut self, ui: &Ui, text: &str, font: FontId, colour: Color32) {
        let room = self.0.width().max(0.0);
        let galley = WidgetText::from(text).into_galley(ui, Some(TextWrapMode::Truncate), room, font);
        let at = self.left(galley.size().x + theme::GAP).left_center() - vec2(0.0, galley.size().y / 2.0);
        ui.painter().galley_with_override_text_color(pos2(at.x, at.y.round()), galley, colour);
    }
}

fn glyph(ui: &Ui, cell: Rect, glyph: &str, colour: Color32) {
    ui.painter().text(cell.center(), Align2::CENTER_CENTER, glyph, theme::BODY, colour);
}

/// The name by which a screen reader knows the line.
fn name(line: &Line) -> String {
    match &line.heading {
        Some((Group::Squad(Some(squad)), _)) => format!("squad {squad}"),
        Some((Group::Squad(None), _)) => "guards in no squad".to_owned(),
        Some((Group::Kind(kind), _)) => format!("all {}", kind.plural()),
        None => line.items[0].label.clone(),
    }
}

pub fn show(ui: &mut Ui, session: &Session, line: &Line, kinds: Option<&GuardKinds>) -> Row {
    let (palette, item, name) = (theme::of(ui), line.items[0], name(line));
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), theme::ROW));
    let id = ui.id().with((&name, item.path()));
    let response = ui.interact(rect, id, Sense::click());
    let is_single = line.heading.is_none();
    let is_picked = is_single && session.is_picked(item);
    let label = || format!("Outline {name}");
    response.widget_info(|| WidgetInfo::selected(WidgetType::Button, true, is_picked, label()));

    let is_pointed_at = ui.rect_contains_pointer(rect);
    if is_picked {
        ui.painter().rect_filled(rect, theme::RADIUS, ui.visuals().selection.bg_fill);
    } else if is_pointed_at || is_single && session.is_part_hovered(&item.path()) {
        ui.painter().rect_filled(rect, theme::RADIUS, palette.field);
    }
    // The guard whose values the other panes show stays marked while its preset is being tuned.
    if is_single && item.actor().is_some_and(|name| session.guard() == Some(name)) {
        ui.painter().rect_filled(
            rect.with_max_x(rect.left() + 2.0).shrink2(vec2(0.0, 3.0)),
            1.0,
            palette.accent,
        );
    }

    let mut strip = Strip(rect);
    for mark in [Mark::Hidden, Mark::Locked] {
        switch(ui, session, strip.right(CELL), line, mark, is_pointed_at);
    }
    let is_hidden = line.items.iter().all(|item| session.has_mark(item, Mark::Hidden));
    let fade = |colour: Color32| if is_hidden { colour.gamma_multiply(0.45) } else { colour };
    strip.left(line.depth as f32 * INDENT);
    let mut fold_clicked = false;
    let note = if let Some((group, is_open)) = &line.heading {
        let caret = ui.interact(strip.left(CELL), id.with("fold"), Sense::CLICK);
        let verb = if *is_open { "Fold" } else { "Unfold" };
        caret.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, format!("{verb} {name}")));
        glyph(ui, caret.rect, if *is_open { icon::CARET_DOWN } else { icon::CARET_RIGHT }, palette.weak);
        fold_clicked = caret.clicked();
        let colour = if line.depth == 0 { palette.strong } else { palette.text };
        strip.text(ui, &group.title(), theme::BODY, fade(colour));
        Some(line.items.iter().map(|item| item.count()).sum::<usize>().to_string())
    } else {
        let (cell, state) = (strip.left(CELL), state(ui, session, item));
        let colour = fade(state.map_or(palette.weak, |state| state.colour));
        match kinds.zip(item.preset.as_ref()).and_then(|(kinds, preset)| kinds.get(preset)) {
            Some(mark) => mark.paint(ui.painter(), cell.center(), 6.5, 90.0, colour, palette.panel),
            None => glyph(ui, cell, object_style::style(item.kind).glyph, colour),
        }
        if let Some(state) = state {
            glyph(ui, strip.right(CELL), state.glyph, colour);
        }
        strip.left(2.0);
        if !item.is_own && session.scenario().is_some() {
            glyph(ui, strip.right(CELL), icon::LINK, fade(palette.weak));
        }
        strip.text(ui, &item.label, theme::BODY, fade(if is_picked { palette.strong } else { palette.text }));
        item.preset.as_ref().map(ToString::to_string)
    };
    if let Some(note) = note.filter(|note| strip.0.width() >= LEAST_NOTE || note.len() < 3) {
        strip.text(ui, &note, theme::SMALL, fade(palette.weak));
    }
    Row { response, fold_clicked }
}

/// A guard wears its state at the playhead, as it does in the preview and on the timeline.
fn state(ui: &Ui, session: &Session, item: &Item) -> Option<Badge> {
    let (moment, name) = (session.moment()?, item.name.as_ref().filter(|_| item.kind == ObjectKind::Guard)?);
    let guard = moment.world().guard(moment.guard(name)?.id())?;
    Some(theme::of(ui).state_of(moment.stage(), name, guard.state_key()))
}

/// It shows while it is on, or while the pointer is over its row.
fn switch(ui: &Ui, session: &Session, cell: Rect, line: &Line, mark: Mark, is_pointed_at: bool) {
    let is_on = line.items.iter().all(|item| session.has_mark(item, mark));
    let (sign, verb, tip) = match (mark, is_on) {
        (Mark::Hidden, false) => (icon::EYE, "Hide", "Hide in the preview. The run does not change"),
        (Mark::Hidden, true) => (icon::EYE_SLASH, "Unhide", "Show in the preview again"),
        (Mark::Locked, false) => {
            (icon::LOCK_SIMPLE_OPEN, "Lock", "Lock, so that it cannot be picked or moved")
        }
        (Mark::Locked, true) => (icon::LOCK_SIMPLE, "Unlock", "Unlock"),
    };
    let (palette, name) = (theme::of(ui), name(line));
    let button = ui.interact(cell, ui.id().with((&name, line.items[0].path(), mark as u8)), Sense::CLICK);
    button.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, format!("{verb} {name}")));
    if is_on || is_pointed_at {
        let rest = if is_on { palette.text } else { palette.weak };
        glyph(ui, cell, sign, if button.hovered() { palette.strong } else { rest });
    }
    if button.on_hover_text(tip).clicked() {
        session.set_mark(line.items.iter().copied(), mark, !is_on);
    }
}
