//! A row for each variable that is plotted over the run.

use eframe::egui::{Align2, Rect, Sense, Stroke, Ui, pos2, vec2};
use lookout_sim::Recording;

use crate::{
    editor::{
        session::Session,
        ui::{
            theme,
            time_axis::{Axis, row_name},
            widgets,
        },
    },
    text::words,
};

const HEIGHT: f32 = 38.0;

pub(super) fn show(ui: &mut Ui, session: &Session, recording: &Recording, axis: Axis) {
    for (guard, name) in &session.plotted {
        let lane = recording.lanes().iter().find(|lane| lane.guard == *guard);
        let Some((lane, changes)) = lane.and_then(|lane| Some((lane, lane.variables.get(name)?))) else {
            continue;
        };
        let ((_, rect), palette) = (ui.allocate_space(vec2(ui.available_width(), HEIGHT)), theme::of(ui));
        row_name(ui, rect, axis, name, palette.accent);
        let band = Rect::from_x_y_ranges(axis.across, rect.y_range().shrink(3.0));
        let last_tick = lane.states.last().map_or(0, |span| span.ticks.end.min(axis.ticks));
        plot(ui, band, axis, changes, last_tick);

        let response = ui.interact(band, ui.id().with(("plot", guard, name)), Sense::hover());
        let response = widgets::named(response, &format!("Plot of {name}"));
        let pointed = response.hover_pos().map(|pointer| axis.tick(pointer.x));
        if let Some((_, value)) = pointed.and_then(|tick| changes.iter().rfind(|(since, _)| *since <= tick)) {
            response.on_hover_text_at_pointer(format!("{name} is {} for {guard}", words::number(*value)));
        }
    }
}

/// Each value holds until the next.
fn plot(ui: &Ui, band: Rect, axis: Axis, changes: &[(u32, f32)], last_tick: u32) {
    let (palette, painter) = (theme::of(ui), axis.painter(ui));
    let values = || changes.iter().map(|(_, value)| *value);
    let (least, most) = (values().fold(0.0, f32::min), values().fold(0.0, f32::max));
    let y = |value: f32| {
        band.bottom() - 2.0 - (value - least) / (most - least).max(f32::EPSILON) * (band.height() - 4.0)
    };
    let ends = changes.iter().skip(1).map(|(tick, _)| *tick).chain([last_tick]);
    let steps = changes
        .iter()
        .zip(ends)
        .filter(|((start, _), end)| axis.x(*end) >= band.left() && axis.x(*start) <= band.right());
    let points =
        steps.flat_map(|((start, value), end)| [*start, end].map(|tick| pos2(axis.x(tick), y(*value))));
    painter.rect_filled(band, 3.0, palette.field.gamma_multiply(0.6));
    painter.line(points.collect(), Stroke::new(1.5, palette.accent));
    let scale = format!("{} to {}", words::number(least), words::number(most));
    painter.text(band.right_top() + vec2(-4.0, 1.0), Align2::RIGHT_TOP, scale, theme::SMALL, palette.weak);
}
