//! What can be dragged besides cards: the ends of an arrow, and a frame by its title.

use eframe::egui::{CursorIcon, Pos2, Rect, Sense, Stroke, StrokeKind, Ui, Vec2};
use lookout_schema::Path;

use super::{Canvas, Card, Command, End, Ink, Wire, frames::Frame, menus::Menu};
use crate::editor::{
    features::graph::subject::{Subject, states},
    ui::theme,
};

/// In points on screen.
const HANDLE: f32 = 18.0;
const SOCKET: f32 = 7.0;

impl Canvas {
    pub(super) fn show_frames(&mut self, ui: &Ui, ink: &Ink, frames: &[Frame]) {
        for frame in frames {
            let tab = ui.interact(
                frame.tab,
                ui.id().with(("frame", &frame.title, &frame.group)),
                Sense::click_and_drag(),
            );
            self.name(&tab, &format!("{} frame", frame.title));
            let (pointer, origin) =
                ui.input(|input| (input.pointer.latest_pos(), input.pointer.press_origin()));
            let group = frame.group.as_ref().map(|(key, _)| states().key(key));
            if tab.clicked() || tab.drag_started() {
                self.request(Command::SelectOnly(group.clone().map_or(frame.members.clone(), |it| vec![it])));
            }
            if let Some(group) = group.as_ref().filter(|_| tab.double_clicked() || tab.secondary_clicked()) {
                self.use_item(&tab, group);
            } else if tab.double_clicked() {
                self.request(Command::AskFrameTitle(frame.members.clone()));
            } else if tab.secondary_clicked() {
                self.menu = pointer.map(|at| Menu::frame(at, frame.members.clone()));
            } else if tab.drag_stopped() && !self.gesture.cancelled {
                self.request(Command::Move { may_change_frame: false });
            } else if let Some((pointer, origin)) = pointer.zip(origin).filter(|_| tab.dragged()) {
                self.gesture.carried = Some((frame.members.clone(), (pointer - origin) / self.camera.zoom));
                ui.ctx().request_repaint();
            }
            frame.paint(ink, tab.hovered() || frame.members.iter().all(|it| self.selection.contains(it)));
            let verb = if group.is_some() { "go in" } else { "rename" };
            tab.on_hover_cursor(CursorIcon::Grab).on_hover_text(format!(
                "Drag to move these states, or double-click to {verb}. Drop a state inside to add it."
            ));
        }
    }

    /// An arrow's head can always be dragged to another card, and so can its tail while it is selected.
    pub(super) fn show_arrow_ends(&mut self, ui: &Ui, ink: &Ink, wire: &Wire, cards: &[Card]) {
        let (Some(&tail), Some(&head), Some(first)) =
            (wire.points.first(), wire.points.last(), wire.tags.first())
        else {
            return;
        };
        let all: Vec<_> = wire.tags.iter().map(|tag| tag.key.clone()).collect();
        let selected: Vec<_> = all.iter().filter(|key| self.selection.contains(key)).cloned().collect();
        let (zoom, is_selected) = (self.camera.zoom, !selected.is_empty());
        let moved = if is_selected { selected } else { all };
        let pointer = ui.ctx().pointer_latest_pos().map(|at| self.camera.to_graph(at));
        for (end, at, other) in [(End::Head, head, tail), (End::Tail, tail, head)] {
            let id = ui.id().with((&first.key, end == End::Head));
            let is_held = ui.ctx().is_being_dragged(id) || ui.ctx().drag_stopped_id() == Some(id);
            let is_at_socket =
                |pointer: Pos2| cards.iter().any(|card| card.is_outlet_near(pointer, SOCKET / zoom));
            // A card's socket lies under the handles, and must stay in reach.
            let is_idle = !ui.input(|input| input.pointer.primary_down() && !input.pointer.primary_pressed());
            if !is_held && (end == End::Tail && !is_selected || is_idle && pointer.is_some_and(is_at_socket))
            {
                continue;
            }
            let centre = at + wire.direction_from(end) * ink.at_least(5.0, 5.0);
            let handle =
                ui.interact(Rect::from_center_size(centre, Vec2::splat(HANDLE / zoom)), id, Sense::drag());
            let noun = if end == End::Head { "Head" } else { "Tail" };
            self.name(&handle, &format!("{noun} of {}", first.name.split(": ").next().unwrap_or_default()));
            let stroke = Stroke::new(1.5 / zoom, ink.palette.accent);
            if is_selected || handle.hovered() {
                ink.painter.circle_stroke(centre, 7.0 / zoom, stroke);
            }
            let target =
                pointer.and_then(|at| cards.iter().rfind(|card| card.rect().expand(4.0 / zoom).contains(at)));
            if let Some(pointer) = pointer.filter(|_| handle.dragged() && !self.gesture.cancelled) {
                let points = if end == End::Head { vec![other, pointer] } else { vec![pointer, other] };
                Wire { points, arrow: true, ..Wire::default() }.paint(ink, true, false);
                if let Some(card) = target {
                    ink.painter.rect_stroke(
                        card.rect().expand(4.0),
                        theme::RADIUS,
                        stroke,
                        StrokeKind::Outside,
                    );
                }
            }
            if let Some(card) = target.filter(|_| handle.drag_stopped() && !self.gesture.cancelled) {
                self.request(Command::Redirect { arrows: moved.clone(), end, card: card.key.clone() });
            }
            handle.on_hover_cursor(CursorIcon::Grab).on_hover_text("Drag to another state");
        }
    }

    /// The frame that each dragged card has been dropped into, if that is not its own.
    pub(super) fn frames_entered(&self, subject: &Subject, cards: &[Card], ink: &Ink) -> Vec<(Path, String)> {
        let (dragged, still): (Vec<_>, Vec<_>) =
            cards.iter().partition(|card| self.selection.contains(&card.key));
        let mut frames = super::frames::around(subject, still, ink);
        frames.retain(|frame| frame.group.is_none());
        let entered = |card: &Card| {
            let own = super::frames::title_of(subject, &card.key);
            let under: Vec<_> =
                frames.iter().filter(|frame| frame.rect.contains(card.rect().center())).collect();
            let new =
                under.first().filter(|_| under.iter().all(|frame| Some(frame.title.as_str()) != own))?;
            Some((card.key.clone(), new.title.clone()))
        };
        dragged.into_iter().filter_map(entered).collect()
    }
}
