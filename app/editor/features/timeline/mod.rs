//! A ruler to scrub, a summary of all guards, and a lane for each with its states, its meter and its events.

mod comparison;
mod lanes;
mod plots;
mod ruler;
mod squads;
mod summary;

use std::sync::{Arc, Weak};

use eframe::egui::{
    CursorIcon, PointerButton, Rangef, Rect, Response, ScrollArea, Sense, Ui, UiBuilder, Vec2,
    scroll_area::ScrollSource, vec2,
};
use egui_phosphor::regular as icon;
use lookout_sim::Recording;

use self::squads::{Folds, Squads};
use crate::editor::{
    features::author::Tracks,
    features::playback,
    session::{Session, command},
    ui::{
        theme,
        time_axis::{Axis, Window},
        widgets,
    },
};

const NAMES_WIDTH: f32 = 136.0;
const RULER_HEIGHT: f32 = 24.0;
const PAN_BAR_HEIGHT: f32 = 9.0;
/// How much one press of a zoom button zooms.
const ZOOM_STEP: f32 = 2.0;
/// How many points of scrolling double the zoom.
const SCROLL_TO_DOUBLE: f32 = 120.0;

#[derive(Default)]
pub struct Timeline {
    window: Window,
    /// The run that the window was chosen for.
    showing: u64,
    /// Where the playhead was in the last frame.
    followed: u32,
    /// Where the drag began that is marking a loop.
    loop_anchor: Option<u32>,
    tracks: Tracks,
    folds: Folds,
    /// Worked out once for each recording.
    squads: Option<(Weak<Recording>, Squads)>,
    /// The seconds of a live game that there were in the last frame.
    span: Option<[f64; 2]>,
}

impl Timeline {
    pub fn show(&mut self, ui: &mut Ui, session: &Session) {
        let Some(recording) = session.recording() else {
            return widgets::empty_pane(ui, "Open a scenario to scrub through it.");
        };
        if self.showing != session.run.generation {
            *self = Self { showing: session.run.generation, ..Self::default() };
        }
        let (ticks, now) = (recording.stage().ticks(), session.playback.tick(&recording));
        let span = session.live().map(|_| [0, ticks].map(|tick| recording.stage().seconds(tick)));
        if let Some((old, new)) = std::mem::replace(&mut self.span, span).zip(span) {
            self.window.keep(old, new, session.playback.following);
        }
        if std::mem::replace(&mut self.followed, now) != now {
            self.window.follow(now, ticks);
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        let area = comparison::summary(ui, session, &recording);
        let axis = self.window.axis(Rangef::new(area.left() + NAMES_WIDTH, area.right() - 16.0), ticks);
        let track = Rect::from_x_y_ranges(axis.across.expand(4.0), area.y_range());

        // Made before the rows, so that anything in a row that takes a drag wins over scrubbing.
        let scrubber = ui.interact(track, ui.id().with("scrub"), Sense::click_and_drag());
        let scrubber = widgets::named(scrubber, "Timeline scrubber");
        self.scrub(ui, &scrubber, session, axis);

        let (_, top) = ui.allocate_space(vec2(area.width(), RULER_HEIGHT));
        self.navigate(ui, &scrubber, top, axis);
        self.buttons(ui, top.with_max_x(track.left()), session, &recording, axis);
        ruler::draw(ui, top, area.bottom(), axis, &recording);
        let pan_bar = if self.window.is_whole() { 0.0 } else { PAN_BAR_HEIGHT };
        self.squads.take_if(|(known, _)| known.as_ptr() != Arc::as_ptr(&recording));
        let (_, squads) =
            self.squads.get_or_insert_with(|| (Arc::downgrade(&recording), Squads::of(&recording)));
        if recording.lanes().len() > 1 {
            squads.everyone.lane(ui, session, &recording, axis);
        }
        ScrollArea::vertical()
            .auto_shrink(false)
            .min_scrolled_height(0.0)
            .max_height((area.bottom() - ui.cursor().top() - pan_bar).max(0.0))
            .scroll_source(ScrollSource::SCROLL_BAR | ScrollSource::MOUSE_WHEEL)
            .show(ui, |ui| {
                plots::show(ui, session, &recording, axis);
                self.folds.show(ui, session, &recording, squads, axis);
                self.tracks.show(ui, session, &recording, axis);
            });
        ruler::show_loop(ui, top, area, axis, session, &recording);
        comparison::mark_parting(ui, area, axis, session, &recording);
        ruler::draw_playhead(ui, area, axis, session.playback.tick(&recording));
        if !self.window.is_whole() {
            self.pan_bar(ui, Rect::from_x_y_ranges(axis.across, area.bottom() - pan_bar..=area.bottom()));
        }
    }

    /// A drag moves the playhead, or with Shift marks a loop.
    fn scrub(&mut self, ui: &Ui, scrubber: &Response, session: &Session, axis: Axis) {
        let (held, pressed, shift) = ui.input(|input| {
            (input.pointer.primary_down(), input.pointer.primary_pressed(), input.modifiers.shift)
        });
        let Some(pointer) = scrubber.interact_pointer_pos().filter(|_| held || scrubber.clicked()) else {
            return;
        };
        let tick = axis.tick(axis.across.clamp(pointer.x));
        if pressed {
            self.loop_anchor = shift.then_some(tick);
        }
        match self.loop_anchor {
            Some(anchor) => session.steer(move |playback, run| playback.set_loop(anchor, tick, run)),
            None => {
                session.seek(tick);
                self.followed = tick;
            }
        }
    }

    fn navigate(&mut self, ui: &Ui, scrubber: &Response, ruler: Rect, axis: Axis) {
        let before = self.window;
        let mut pan = if scrubber.dragged_by(PointerButton::Middle) { scrubber.drag_delta().x } else { 0.0 };
        if let Some(pointer) =
            ui.ctx().pointer_hover_pos().filter(|_| ui.rect_contains_pointer(scrubber.rect))
        {
            let (pinch, scroll) = ui.input(|input| (input.zoom_delta(), input.smooth_scroll_delta()));
            // Over the lanes, a plain wheel scrolls them.
            let wheel = if ruler.contains(pointer) { (scroll.y / SCROLL_TO_DOUBLE).exp2() } else { 1.0 };
            self.window.zoom(pinch * wheel, axis.exact_tick(pointer.x), axis.ticks);
            pan += scroll.x;
        }
        self.window.pan(-pan / axis.across.span().max(1.0) * self.window.width);
        if self.window != before {
            ui.ctx().request_repaint();
        }
    }

    fn buttons(&mut self, ui: &mut Ui, rect: Rect, session: &Session, recording: &Recording, axis: Axis) {
        let ui = &mut ui.new_child(UiBuilder::new().max_rect(rect.shrink2(vec2(6.0, 2.0))));
        ui.spacing_mut().item_spacing = Vec2::ZERO;
        ui.spacing_mut().button_padding.x = 4.0;
        ui.horizontal(|ui| {
            let now = session.playback.tick(recording);
            let about = if axis.shows(now) { now as f32 } else { axis.shown.center() };
            if widgets::icon_button(ui, icon::MAGNIFYING_GLASS_PLUS, "Zoom in on the timeline").clicked() {
                self.window.zoom(ZOOM_STEP, about, axis.ticks);
            }
            if widgets::icon_button(ui, icon::MAGNIFYING_GLASS_MINUS, "Zoom out of the timeline").clicked() {
                self.window.zoom(1.0 / ZOOM_STEP, about, axis.ticks);
            }
            if widgets::icon_button(ui, icon::ARROWS_HORIZONTAL, "Show the whole run").clicked() {
                self.window = Window::default();
            }
            let looping = session.playback.looped.is_some();
            command::toggle(ui, session, &playback::LOOP, looping);
            let pinned = session.baseline.is_some();
            command::toggle(ui, session, &playback::PIN, pinned);
        });
    }

    fn pan_bar(&mut self, ui: &Ui, rect: Rect) {
        let response = ui.interact(rect, ui.id().with("pan"), Sense::drag());
        let response = widgets::named(response, "Pan the timeline").on_hover_cursor(CursorIcon::Grab);
        self.window.pan(response.drag_delta().x / rect.width().max(1.0));
        let (left, palette) = (rect.left() + self.window.start * rect.width(), theme::of(ui));
        let thumb = left..=left + (self.window.width * rect.width()).max(8.0);
        let lit = response.hovered() || response.dragged();
        ui.painter().rect_filled(rect, 0.0, palette.panel);
        ui.painter().rect_filled(rect.shrink2(vec2(0.0, 2.0)), 2.0, palette.field);
        ui.painter().rect_filled(
            Rect::from_x_y_ranges(thumb, rect.y_range().shrink(2.0)),
            2.0,
            if lit { palette.accent } else { palette.weak },
        );
    }
}
