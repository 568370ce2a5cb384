//! Which part of the run is on screen, and where each tick of it is.

use eframe::egui::{
    Color32, Painter, Rangef, Rect, Ui,
    text::{LayoutJob, TextWrapping},
    vec2,
};

use super::theme;

/// The closest zoom still shows this many ticks.
const FEWEST_TICKS: f32 = 12.0;
/// A mark at either end of the axis may be drawn this many points past it.
const OVERHANG: f32 = 6.0;

/// Maps ticks to the screen and back. The names of the rows stand to the left of it.
#[derive(Clone, Copy)]
pub struct Axis {
    /// Where on screen the visible ticks are.
    pub across: Rangef,
    pub shown: Rangef,
    /// The last tick of the run.
    pub ticks: u32,
}

impl Axis {
    /// Lies outside `across` for a tick that is out of view.
    pub fn x(self, tick: u32) -> f32 {
        self.across.min + (tick as f32 - self.shown.min) * self.tick_width()
    }

    /// The nearest tick of the run.
    pub fn tick(self, x: f32) -> u32 {
        (self.exact_tick(x).round() as u32).min(self.ticks)
    }

    pub fn shows(self, tick: u32) -> bool {
        self.across.expand(0.5).contains(self.x(tick))
    }

    /// A painter that is clipped to the axis, so that it cannot draw over the rows' names.
    pub fn painter(self, ui: &Ui) -> Painter {
        let track = Rect::from_x_y_ranges(self.across.expand(OVERHANG), Rangef::EVERYTHING);
        ui.painter().with_clip_rect(track)
    }

    pub fn tick_width(self) -> f32 {
        self.across.span().max(1.0) / self.shown.span()
    }

    pub fn exact_tick(self, x: f32) -> f32 {
        self.shown.min + (x - self.across.min) / self.tick_width()
    }
}

/// The visible part as shares of the whole run, so that it survives a change of tick rate.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Window {
    pub start: f32,
    pub width: f32,
}

impl Default for Window {
    fn default() -> Self {
        Self { start: 0.0, width: 1.0 }
    }
}

impl Window {
    pub fn axis(self, across: Rangef, ticks: u32) -> Axis {
        let whole = ticks.max(1) as f32;
        Axis { across, shown: Rangef::new(self.start * whole, (self.start + self.width) * whole), ticks }
    }

    pub fn is_whole(self) -> bool {
        self.width >= 1.0
    }

    /// Moves by a share of the whole run.
    pub fn pan(&mut self, by: f32) {
        self.start = (self.start + by).clamp(0.0, 1.0 - self.width);
    }

    /// Keeps the tick `about` where it is on screen.
    pub fn zoom(&mut self, factor: f32, about: f32, ticks: u32) {
        let whole = ticks.max(1) as f32;
        let width = (self.width / factor).clamp((FEWEST_TICKS / whole).min(1.0), 1.0);
        let shift = (about / whole - self.start) * (1.0 - width / self.width);
        self.width = width;
        self.pan(shift);
    }

    /// Keeps a zoomed view on the same seconds as the run's ends move, or else as long and at its end.
    pub fn keep(&mut self, [old_start, old_end]: [f64; 2], [start, end]: [f64; 2], at_the_end: bool) {
        if self.is_whole() || end <= start || old_end <= old_start || [old_start, old_end] == [start, end] {
            return;
        }
        let from = old_start + f64::from(self.start) * (old_end - old_start);
        self.width = ((f64::from(self.width) * (old_end - old_start) / (end - start)) as f32).min(1.0);
        self.start = if at_the_end { 1.0 } else { ((from - start) / (end - start)) as f32 };
        self.pan(0.0);
    }

    /// Scrolls by a page if a tick is out of view.
    pub fn follow(&mut self, tick: u32, ticks: u32) {
        let share = tick as f32 / ticks.max(1) as f32;
        if !(self.start..=self.start + self.width).contains(&share) {
            self.pan(share - self.start - 0.1 * self.width);
        }
    }
}

/// Writes a row's name to the left of the axis, cut short if need be.
pub fn row_name(ui: &Ui, row: Rect, axis: Axis, name: &str, colour: Color32) {
    let mut text = LayoutJob::simple_singleline(name.to_owned(), theme::BODY, colour);
    text.wrap = TextWrapping::truncate_at_width(axis.across.min - row.left() - 18.0);
    let text = ui.painter().layout_job(text);
    ui.painter().galley(row.left_center() + vec2(10.0, -text.size().y / 2.0), text, colour);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn zooming_keeps_the_tick_under_the_pointer_in_place() {
        let (across, mut window) = (Rangef::new(100.0, 1100.0), Window::default());
        window.zoom(4.0, 450.0, 1800);
        let axis = window.axis(across, 1800);
        assert!((axis.x(450) - 350.0).abs() < 0.01);
        assert_eq!((axis.tick(100.0), axis.tick(1100.0)), (338, 788));
    }
}
