//! One guard's run at a glance: marks for its events, over its states and its meter.

use eframe::egui::{Align2, Pos2, Rangef, Rect, Sense, Shape, Stroke, Ui, pos2, vec2};
use lookout_sim::{Event, Lane, Recording};

use crate::{
    editor::{
        features::events,
        session::Session,
        ui::{
            level_view::GuardKinds,
            theme,
            time_axis::{Axis, row_name},
            widgets,
        },
    },
    text::{groups, words},
};

pub(super) const MARKS_HEIGHT: f32 = 13.0;
pub(super) const LANE_HEIGHT: f32 = MARKS_HEIGHT + 20.0;
const PINNED_HEIGHT: f32 = 6.0;
/// Events closer than this many points share one mark.
const MARK_WIDTH: f32 = 14.0;
const MOST_IN_A_TOOLTIP: usize = 8;

/// What all the lanes of one frame share.
pub(super) struct Lanes<'a> {
    session: &'a Session,
    recording: &'a Recording,
    axis: Axis,
    kinds: GuardKinds,
}

impl<'a> Lanes<'a> {
    pub fn new(session: &'a Session, recording: &'a Recording, axis: Axis) -> Self {
        Self { session, recording, axis, kinds: GuardKinds::of(recording.stage()) }
    }

    /// The lane of the guard at this index. Returns where it is, even out of view.
    pub fn show(&self, ui: &mut Ui, index: usize) -> Rect {
        let Self { session, recording, axis, .. } = *self;
        let height = LANE_HEIGHT + if session.baseline.is_some() { PINNED_HEIGHT } else { 0.0 };
        let ((_, rect), lane) =
            (ui.allocate_space(vec2(ui.available_width(), height)), &recording.lanes()[index]);
        if ui.is_rect_visible(rect) {
            self.header(ui, index, rect);
            let band = Rangef::new(rect.top() + MARKS_HEIGHT, rect.top() + LANE_HEIGHT - 2.0);
            let labels = states(ui, recording, lane, band, axis);
            meter(ui, lane, band, axis);
            axis.painter(ui).extend(labels);
            pinned_states(ui, session, recording, lane, rect.bottom(), axis);
            let is_own = |event: &&Event| event.who == lane.guard && words::is_notable(event);
            let own: Vec<_> = events_on(recording, axis).iter().filter(is_own).collect();
            marks(ui, session, recording, &own, rect.with_max_y(band.min + 1.0), axis, "Mark");
        }
        rect
    }

    fn header(&self, ui: &Ui, index: usize, rect: Rect) {
        let (session, palette, guard) = (self.session, theme::of(ui), &self.recording.lanes()[index].guard);
        if ui.rect_contains_pointer(rect) {
            session.hover(guard);
        }
        let name = rect.with_max_x(self.axis.across.min - 4.0);
        let response = ui.interact(name, ui.id().with(("lane", guard)), Sense::click());
        let preset = &self.recording.stage().def().guards[index].preset;
        if widgets::named(response, &format!("Lane of {guard}"))
            .on_hover_text(format!("{guard} ({preset})"))
            .clicked()
        {
            session.select_items(session.item_of_actor(guard));
        }
        let is_picked = session.item_of_actor(guard).is_some_and(|item| session.is_picked(item));
        let selected = is_picked || session.guard() == Some(guard);
        if selected || session.is_hovered(guard) {
            let tint = palette.accent.gamma_multiply(if selected { 0.14 } else { 0.07 });
            ui.painter().rect_filled(rect, 0.0, tint);
        }
        let kind = self.kinds.get(preset).filter(|_| self.kinds.iter().len() > 1);
        if let Some(kind) = kind {
            kind.paint_plain(ui.painter(), rect.left_center() + vec2(17.0, 0.0), palette);
        }
        let indent = if kind.is_some() { 19.0 } else { 0.0 };
        row_name(ui, rect.with_min_x(rect.left() + indent), self.axis, guard, palette.text);
    }
}

/// The events of the part of the run that is on screen.
pub(super) fn events_on(recording: &Recording, axis: Axis) -> &[Event] {
    recording.events_in(axis.tick(axis.across.min)..axis.tick(axis.across.max) + 1)
}

/// Returns the labels, which go over the meter's line so that it never strikes them through.
fn states(ui: &Ui, recording: &Recording, lane: &Lane, band: Rangef, axis: Axis) -> Vec<Shape> {
    let (palette, painter) = (theme::of(ui), axis.painter(ui));
    let (mut labels, mut drawn_to) = (Vec::new(), f32::NEG_INFINITY);
    for span in &lane.states {
        let [left, right] =
            [span.ticks.start, span.ticks.end.min(axis.ticks)].map(|tick| axis.across.clamp(axis.x(tick)));
        // States that flicker can be thousands to a point.
        if right <= left || right - drawn_to < 1.0 {
            continue;
        }
        drawn_to = right;
        let badge = palette.state_of(recording.stage(), &lane.guard, &span.key);
        let bar = Rect::from_x_y_ranges(left..=(right - 1.0).max(left + 1.0), band);
        let fill = palette.panel.lerp_to_gamma(badge.colour, 0.32);
        painter.rect_filled(bar, 3.0, fill);
        painter.rect_filled(bar.with_min_y(bar.bottom() - 2.0), 0.0, badge.colour);
        let fits = |text: String| {
            Some(painter.layout_no_wrap(text, theme::SMALL, palette.strong))
                .filter(|text| text.size().x + 8.0 < bar.width())
        };
        let whole = match groups::around(recording.stage(), &lane.guard, &span.key) {
            Some(groups) => format!("{} (in {groups})", span.label),
            None => span.label.to_string(),
        };
        if let Some(text) = fits(format!("{} {whole}", badge.glyph))
            .or_else(|| fits(format!("{} {}", badge.glyph, span.label)))
            .or_else(|| fits(badge.glyph.to_owned()))
        {
            let at = Rect::from_min_size(bar.left_center() + vec2(5.0, -text.size().y / 2.0), text.size());
            labels.push(Shape::rect_filled(at.expand2(vec2(1.0, -1.0)), 0.0, fill));
            labels.push(Shape::galley(at.min, text, palette.strong));
        }
        let [from, to] =
            [span.ticks.start, span.ticks.end].map(|it| recording.stage().seconds(it.min(axis.ticks)));
        ui.interact(bar, ui.id().with((&lane.guard, span.ticks.start)), Sense::hover())
            .on_hover_text_at_pointer(format!("{whole}: {from:.2} s to {to:.2} s ({:.2} s)", to - from));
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

/// A mark for each of `events`, along the strip. `noun` begins the marks' names.
pub(super) fn marks(
    ui: &Ui,
    session: &Session,
    recording: &Recording,
    events: &[&Event],
    strip: Rect,
    axis: Axis,
    noun: &str,
) {
    let mut rest = events;
    while let Some(first) = rest.first() {
        let x = axis.x(first.tick);
        let (group, later) = rest.split_at(rest.partition_point(|event| axis.x(event.tick) < x + MARK_WIDTH));
        rest = later;
        // The mark stands for the most important of them, and its menu offers each.
        let main = group.iter().min_by_key(|event| events::Topic::of(event)).unwrap_or(first);
        let rect = Rect::from_x_y_ranges(x - MARK_WIDTH / 2.0..=x + MARK_WIDTH / 2.0, strip.y_range());
        let response = ui.interact(rect, ui.id().with((noun, &first.who, first.tick)), Sense::click());
        let (palette, painter) = (theme::of(ui), axis.painter(ui));
        let badge = events::badge(main, recording, palette);
        let rim = Stroke::new(1.0, if response.hovered() { palette.strong } else { palette.panel });
        painter.circle(rect.center(), MARK_WIDTH / 2.0 - 0.5, badge.colour, rim);
        painter.text(rect.center(), Align2::CENTER_CENTER, badge.glyph, theme::SMALL, palette.on_colour);
        let response = widgets::named(response, &format!("{noun}: {}", words::sentence(main, recording)));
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
