//! One guard's run at a glance: marks for its events, over its states and its meter.

use eframe::egui::{Align2, Pos2, Rangef, Rect, Sense, Shape, Stroke, Ui, pos2, vec2};
use lookout_sim::{Event, Lane, Recording};

use crate::{
    editor::{
        features::events,
        session::Session,
        ui::{
            theme,
            time_axis::{Axis, row_name},
            widgets,
        },
    },
    text::words,
};

const MARKS_HEIGHT: f32 = 13.0;
const LANE_HEIGHT: f32 = MARKS_HEIGHT + 20.0;
const PINNED_HEIGHT: f32 = 6.0;
/// Events closer than this many points share one mark.
const MARK_WIDTH: f32 = 14.0;
const MOST_IN_A_TOOLTIP: usize = 8;

pub(super) fn show(ui: &mut Ui, session: &Session, recording: &Recording, axis: Axis) {
    let height = LANE_HEIGHT + if session.baseline.is_some() { PINNED_HEIGHT } else { 0.0 };
    for lane in recording.lanes() {
        let (_, rect) = ui.allocate_space(vec2(ui.available_width(), height));
        if ui.is_rect_visible(rect) {
            header(ui, session, lane, rect, axis);
            let band = Rangef::new(rect.top() + MARKS_HEIGHT, rect.top() + LANE_HEIGHT - 2.0);
            let labels = states(ui, recording, lane, band, axis);
            meter(ui, lane, band, axis);
            axis.painter(ui).extend(labels);
            pinned_states(ui, session, recording, lane, rect.bottom(), axis);
            marks(ui, session, recording, lane, Rangef::new(rect.top(), band.min + 1.0), axis);
        }
    }
}

fn header(ui: &Ui, session: &Session, lane: &Lane, rect: Rect, axis: Axis) {
    let palette = theme::of(ui);
    if ui.rect_contains_pointer(rect) {
        session.hover(&lane.guard);
    }
    let name = rect.with_max_x(axis.across.min - 4.0);
    let response = ui.interact(name, ui.id().with(("lane", &lane.guard)), Sense::click());
    if widgets::named(response, &format!("Lane of {}", lane.guard)).clicked() {
        session.select_guard(&lane.guard);
    }
    let selected = session.guard() == Some(&lane.guard);
    if selected || session.is_hovered(&lane.guard) {
        let tint = palette.accent.gamma_multiply(if selected { 0.14 } else { 0.07 });
        ui.painter().rect_filled(rect, 0.0, tint);
    }
    row_name(ui, rect, axis, &lane.guard, palette.text);
}

/// Returns the labels, which go over the meter's line so that it never strikes them through.
fn states(ui: &Ui, recording: &Recording, lane: &Lane, band: Rangef, axis: Axis) -> Vec<Shape> {
    let (palette, painter) = (theme::of(ui), axis.painter(ui));
    let mut labels = Vec::new();
    for span in &lane.states {
        let [left, right] =
            [span.ticks.start, span.ticks.end.min(axis.ticks)].map(|tick| axis.across.clamp(axis.x(tick)));
        if right <= left {
            continue;
        }
        let badge = palette.state_of(recording.stage(), &lane.guard, &span.key);
        let bar = Rect::from_x_y_ranges(left..=(right - 1.0).max(left + 1.0), band);
        let fill = palette.panel.lerp_to_gamma(badge.colour, 0.32);
        painter.rect_filled(bar, 3.0, fill);
        painter.rect_filled(bar.with_min_y(bar.bottom() - 2.0), 0.0, badge.colour);
        let fits = |text: String| {
            Some(painter.layout_no_wrap(text, theme::SMALL, palette.strong))
                .filter(|text| text.size().x + 8.0 < bar.width())
        };
        if let Some(text) =
            fits(format!("{} {}", badge.glyph, span.label)).or_else(|| fits(badge.glyph.to_owned()))
        {
            let at = Rect::from_min_size(bar.left_center() + vec2(5.0, -text.size().y / 2.0), text.size());
            labels.push(Shape::rect_filled(at.expand2(vec2(1.0, -1.0)), 0.0, fill));
            labels.push(Shape::galley(at.min, text, palette.strong));
        }
        let [from, to] =
            [span.ticks.start, span.ticks.end].map(|it| recording.stage().seconds(it.min(axis.ticks)));
        ui.interact(bar, ui.id().with((&lane.guard, span.ticks.start)), Sense::hover())
            .on_hover_text_at_pointer(format!(
                "{}: {from:.2} s to {to:.2} s ({:.2} s)",
                span.label,
                to - from
            ));
    }
    labels
}

/// The guard's states in the baseline, as a thin strip under those of this run.
fn pinned_states(ui: &Ui, session: &Session, recording: &Recording, lane: &Lane, bottom: f32, axis: Axis) {
    let Some(pinned) = session.baseline.as_ref().map(|baseline| &baseline.recording) else { return };
    let x = |tick| axis.across.clamp(axis.x(recording.stage().tick_at(pinned.stage().seconds(tick))));
    for span in pinned.lanes().iter().filter(|old| old.guard == lane.guard).flat_map(|old| &old.states) {
        let bar = Rect::from_x_y_ranges(
            x(span.ticks.start)..=x(span.ticks.end) - 1.0,
            bottom - PINNED_HEIGHT - 1.0..=bottom - 3.0,
        );
        if bar.is_positive() {
            let colour = theme::of(ui).state_of(pinned.stage(), &lane.guard, &span.key).colour;
            ui.painter().rect_filled(bar, 1.0, colour.gamma_multiply(0.6));
            ui.interact(bar, ui.id().with(("pinned", &lane.guard, span.ticks.start)), Sense::hover())
                .on_hover_text_at_pointer(format!("In the baseline: {}", span.label));
        }
    }
}

fn meter(ui: &Ui, lane: &Lane, band: Rangef, axis: Axis) {
    let before = |x: f32| lane.samples.partition_point(|sample| axis.x(sample.tick) < x);
    let shown =
        before(axis.across.min).saturating_sub(1)..(before(axis.across.max) + 1).min(lane.samples.len());
    let points: Vec<Pos2> = lane.samples[shown]
        .iter()
        .map(|sample| pos2(axis.x(sample.tick), band.max - 2.0 - sample.meter * (band.span() - 3.0)))
        .collect();
    let painter = ui.painter().with_clip_rect(Rect::from_x_y_ranges(axis.across, band.expand(1.0)));
    painter.line(points, Stroke::new(1.0, theme::of(ui).strong.gamma_multiply(0.55)));
}

fn marks(ui: &Ui, session: &Session, recording: &Recording, lane: &Lane, strip: Rangef, axis: Axis) {
    let shown = recording.events_in(axis.tick(axis.across.min)..axis.tick(axis.across.max) + 1);
    let own: Vec<&Event> =
        shown.iter().filter(|event| event.who == lane.guard && words::is_notable(event)).collect();
    let mut rest = &own[..];
    while let Some(first) = rest.first() {
        let x = axis.x(first.tick);
        let (group, later) = rest.split_at(rest.partition_point(|event| axis.x(event.tick) < x + MARK_WIDTH));
        rest = later;
        // The mark stands for the weightiest of them, and its menu offers each.
        let main = group.iter().min_by_key(|event| events::Topic::of(event)).unwrap_or(first);
        let rect = Rect::from_x_y_ranges(x - MARK_WIDTH / 2.0..=x + MARK_WIDTH / 2.0, strip);
        let response = ui.interact(rect, ui.id().with(("mark", &lane.guard, first.tick)), Sense::click());
        let (palette, painter) = (theme::of(ui), axis.painter(ui));
        let badge = events::badge(main, recording, palette);
        let rim = Stroke::new(1.0, if response.hovered() { palette.strong } else { palette.panel });
        painter.circle(rect.center(), MARK_WIDTH / 2.0 - 0.5, badge.colour, rim);
        painter.text(rect.center(), Align2::CENTER_CENTER, badge.glyph, theme::SMALL, palette.on_colour);
        let response = widgets::named(response, &format!("Mark: {}", words::sentence(main, recording)));
        let response = response.on_hover_ui(|ui| {
            for event in group.iter().take(MOST_IN_A_TOOLTIP) {
                let seconds = recording.stage().seconds(event.tick);
                ui.label(format!("{seconds:.2} s  {}", words::sentence(event, recording)));
            }
            if group.len() > MOST_IN_A_TOOLTIP {
                ui.weak(format!("and {} more: zoom in to see them", group.len() - MOST_IN_A_TOOLTIP));
            }
        });
        events::respond(&response, session, recording, main, group);
    }
}
