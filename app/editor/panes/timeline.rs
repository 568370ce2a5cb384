//! A ruler to scrub, and a lane for each guard with its states, its meter and its events.

use eframe::egui::{Align2, Pos2, Rangef, Rect, ScrollArea, Sense, Shape, Stroke, Ui, pos2, vec2};
use lookout_sim::{EventKind, Lane, Recording};

use crate::editor::{Session, theme, widgets};

const NAMES_WIDTH: f32 = 120.0;
const RULER_HEIGHT: f32 = 22.0;
const LANE_HEIGHT: f32 = 30.0;

#[derive(Default)]
pub struct Timeline;

/// Maps ticks to the screen.
#[derive(Clone, Copy)]
struct Axis {
    across: Rangef,
    ticks: u32,
}

impl Axis {
    fn x(self, tick: u32) -> f32 {
        self.across.min + self.across.span() * tick as f32 / self.ticks.max(1) as f32
    }

    fn tick(self, x: f32) -> u32 {
        ((x - self.across.min) / self.across.span() * self.ticks as f32).round().max(0.0) as u32
    }
}

impl Timeline {
    pub fn show(&mut self, ui: &mut Ui, session: &mut Session) {
        let Some(recording) = session.recording() else {
            return widgets::empty_pane(ui, "Open a scenario to scrub through it.");
        };
        let (area, palette) = (ui.available_rect_before_wrap(), theme::of(ui));
        let axis = Axis {
            across: Rangef::new(area.left() + NAMES_WIDTH, area.right() - 16.0),
            ticks: recording.stage().ticks(),
        };
        ui.spacing_mut().item_spacing.y = 0.0;
        let (_, ruler) = ui.allocate_space(vec2(area.width(), RULER_HEIGHT));
        draw_ruler(ui, ruler, axis, &recording);
        ScrollArea::vertical().auto_shrink(false).show_rows(
            ui,
            LANE_HEIGHT,
            recording.lanes().len(),
            |ui, rows| {
                recording.lanes()[rows]
                    .iter()
                    .for_each(|lane| show_lane(ui, session, &recording, lane, axis));
            },
        );
        let scrubber = ui.interact(
            Rect::from_x_y_ranges(axis.across.expand(4.0), area.y_range()),
            ui.id().with("scrub"),
            Sense::click_and_drag(),
        );
        if let Some(pointer) = widgets::named(scrubber, "Timeline scrubber").interact_pointer_pos() {
            session.playback.go_to(axis.tick(pointer.x), &recording);
        }
        let x = axis.x(session.playback.tick(&recording));
        ui.painter().vline(x, area.y_range(), Stroke::new(1.5, palette.strong));
        let head = vec![pos2(x - 5.0, area.top()), pos2(x + 5.0, area.top()), pos2(x, area.top() + 7.0)];
        ui.painter().add(Shape::convex_polygon(head, palette.strong, Stroke::NONE));
    }
}

fn draw_ruler(ui: &Ui, rect: Rect, axis: Axis, recording: &Recording) {
    let (stage, palette) = (recording.stage(), theme::of(ui));
    let duration = stage.seconds(axis.ticks);
    let roomy = |step: &f64| step / duration * f64::from(axis.across.span()) >= 56.0;
    let step =
        [0.1, 0.25, 0.5, 1.0, 2.0, 5.0, 10.0, 30.0, 60.0, 300.0].into_iter().find(roomy).unwrap_or(3600.0);
    for seconds in (0..).map(|index| f64::from(index) * step).take_while(|seconds| *seconds < duration) {
        let x = axis.x(stage.tick_at(seconds));
        ui.painter().vline(x, rect.bottom() - 8.0..=ui.max_rect().bottom(), Stroke::new(1.0, palette.line));
        ui.painter().text(
            pos2(x + 4.0, rect.center().y),
            Align2::LEFT_CENTER,
            format!("{} s", seconds as f32),
            theme::SMALL,
            palette.weak,
        );
    }
}

fn show_lane(ui: &mut Ui, session: &mut Session, recording: &Recording, lane: &Lane, axis: Axis) {
    let palette = theme::of(ui);
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), LANE_HEIGHT), Sense::click());
    if ui.rect_contains_pointer(rect) {
        session.hover.set(&lane.guard);
    }
    if widgets::named(response, &format!("Lane of {}", lane.guard)).clicked() {
        session.select_guard(&lane.guard);
    }
    let selected = session.guard.as_ref() == Some(&lane.guard);
    if selected || session.hover.is(&lane.guard) {
        ui.painter().rect_filled(
            rect,
            0.0,
            palette.accent.gamma_multiply(if selected { 0.14 } else { 0.07 }),
        );
    }
    let names = ui.painter().with_clip_rect(rect.with_max_x(axis.across.min - 6.0));
    names.text(
        rect.left_center() + vec2(10.0, 0.0),
        Align2::LEFT_CENTER,
        &lane.guard,
        theme::BODY,
        palette.text,
    );

    let band = rect.y_range().shrink(3.0);
    for span in &lane.states {
        let badge = theme::of(ui).state_of(recording.stage(), &lane.guard, &span.key);
        let bar = Rect::from_x_y_ranges(
            axis.x(span.ticks.start)..=axis.x(span.ticks.end.min(axis.ticks)) - 1.0,
            band,
        );
        ui.painter().rect_filled(bar, 3.0, palette.panel.lerp_to_gamma(badge.colour, 0.32));
        ui.painter().rect_filled(bar.with_min_y(bar.bottom() - 2.0), 0.0, badge.colour);
        let fits = |text: String| {
            Some(ui.painter().layout_no_wrap(text, theme::SMALL, palette.strong))
                .filter(|text| text.size().x + 8.0 < bar.width())
        };
        if let Some(text) =
            fits(format!("{} {}", badge.glyph, span.label)).or_else(|| fits(badge.glyph.to_owned()))
        {
            ui.painter().galley(bar.left_center() + vec2(5.0, -text.size().y / 2.0), text, palette.strong);
        }
    }
    let meter: Vec<Pos2> = lane
        .samples
        .iter()
        .map(|sample| pos2(axis.x(sample.tick), band.max - 2.0 - sample.meter * (band.span() - 3.0)))
        .collect();
    ui.painter().line(meter, Stroke::new(1.0, palette.strong.gamma_multiply(0.55)));
    for event in recording.events().iter().filter(|event| event.who == lane.guard) {
        if let EventKind::Awareness { to, .. } = event.kind {
            ui.painter().circle(
                pos2(axis.x(event.tick), band.min),
                3.0,
                palette.awareness(to).colour,
                Stroke::new(1.0, palette.panel),
            );
        }
    }
}
