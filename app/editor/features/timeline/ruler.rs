//! The times along the top, the loop range and the playhead.

use eframe::egui::{Align2, CursorIcon, Rect, Sense, Shape, Stroke, Ui, pos2};
use lookout_sim::Recording;

use crate::editor::{
    session::Session,
    ui::{theme, time_axis::Axis, widgets},
};

/// The least room between two times, in points.
const SPACING: f64 = 56.0;
const STEPS: [f64; 12] = [0.02, 0.05, 0.1, 0.25, 0.5, 1.0, 2.0, 5.0, 10.0, 30.0, 60.0, 300.0];

pub(super) fn draw(ui: &Ui, rect: Rect, bottom: f32, axis: Axis, recording: &Recording) {
    let (stage, palette, painter) = (recording.stage(), theme::of(ui), axis.painter(ui));
    let [first, last] = [axis.across.min, axis.across.max].map(|x| stage.seconds(axis.tick(x)));
    let least = (last - first) * SPACING / f64::from(axis.across.span().max(1.0));
    let step = STEPS.into_iter().find(|step| *step >= least).unwrap_or((least / 600.0).ceil() * 600.0);
    for index in (first / step).ceil() as u64..(last / step).ceil() as u64 {
        let seconds = index as f64 * step;
        let x = axis.x(stage.tick_at(seconds));
        painter.vline(x, rect.bottom() - 8.0..=bottom, Stroke::new(1.0, palette.line));
        let text = painter.layout_no_wrap(format!("{} s", seconds as f32), theme::SMALL, palette.weak);
        let place = Align2::LEFT_CENTER.anchor_size(pos2(x + 4.0, rect.center().y), text.size());
        if place.right() <= painter.clip_rect().right() {
            painter.galley(place.min, text, palette.weak);
        }
    }
}

/// Dims what lies outside the loop, and lets its two ends be dragged.
pub(super) fn show_loop(ui: &Ui, ruler: Rect, area: Rect, axis: Axis, session: &Session, run: &Recording) {
    let Some(looped) = session.playback.looped.clone() else { return };
    let (palette, painter) = (theme::of(ui), axis.painter(ui));
    let [start, end] = [looped.start, looped.end].map(|seconds| run.stage().tick_at(seconds));
    for outside in [area.left()..=axis.x(start), axis.x(end)..=area.right()] {
        let below = ruler.bottom()..=area.bottom();
        painter.rect_filled(Rect::from_x_y_ranges(outside, below), 0.0, palette.panel.gamma_multiply(0.55));
    }
    let band = Rect::from_x_y_ranges(axis.x(start)..=axis.x(end), ruler.y_range());
    painter.rect_filled(band, 0.0, palette.accent.gamma_multiply(0.18));
    for (name, tick, other) in [("Loop start", start, end), ("Loop end", end, start)] {
        let grip = Rect::from_x_y_ranges(axis.x(tick) - 4.0..=axis.x(tick) + 4.0, ruler.y_range());
        if !axis.shows(tick) {
            continue;
        }
        painter.rect_filled(grip.shrink(2.0), 2.0, palette.accent);
        let response = widgets::named(ui.interact(grip, ui.id().with(name), Sense::click_and_drag()), name);
        if let Some(pointer) = response.on_hover_cursor(CursorIcon::ResizeHorizontal).interact_pointer_pos() {
            let to = axis.tick(axis.across.clamp(pointer.x));
            let to = if tick < other { to.min(other - 1) } else { to.max(other + 1) };
            session.steer(move |playback, run| playback.set_loop(to, other, run));
        }
    }
}

pub(super) fn draw_playhead(ui: &Ui, area: Rect, axis: Axis, tick: u32) {
    let (x, colour, painter) = (axis.x(tick), theme::of(ui).strong, axis.painter(ui));
    painter.vline(x, area.y_range(), Stroke::new(1.5, colour));
    let head = vec![pos2(x - 5.0, area.top()), pos2(x + 5.0, area.top()), pos2(x, area.top() + 7.0)];
    painter.add(Shape::convex_polygon(head, colour, Stroke::NONE));
}
