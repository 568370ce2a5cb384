//! The frame that every plot shares: axes with round ticks, and a view that fits the data.

use eframe::egui::{self, Align2, Color32, Painter, Pos2, Rect, Stroke, Ui, Vec2};
use egui_plot::{AxisHints, GridInput, GridMark, Line, Plot, PlotBounds, PlotPoint, PlotTransform};
use lookout_schema::Unit;

use super::axis::{Axis, rounded};
use crate::editor::ui::{theme, widgets};

const LEAST_HEIGHT: f32 = 70.0;
/// The least room for a tick's label along each axis.
const TICK_ROOM: [f32; 2] = [46.0, 24.0];

pub struct Chart<'a> {
    /// For screen readers. Unique within a pane.
    pub name: &'a str,
    pub axes: [&'a Axis; 2],
    pub view: [[f32; 2]; 2],
    pub size: Vec2,
}

/// Between the screen and the values on the axes.
#[derive(Clone, Copy)]
pub struct Mapping(PlotTransform);

impl Chart<'_> {
    pub fn show(&self, ui: &mut Ui, lines: Vec<Line<'static>>) -> (egui::Response, Mapping) {
        let palette = theme::of(ui);
        let size = self.size.max(Vec2::splat(LEAST_HEIGHT));
        let hints = |hints: AxisHints<'static>, axis: &Axis| {
            let axis = axis.clone();
            let hints = hints.formatter(move |mark, _| axis.text(mark.value as f32)).label_spacing(1.0..=2.0);
            vec![hints.tick_label_font(theme::SMALL).tick_label_color(palette.weak)]
        };
        let spacer = |side: usize| {
            let (axis, room) = (self.axes[side].clone(), size[side] * 0.85 / TICK_ROOM[side]);
            move |input| ticks(&axis, &input, room)
        };
        let [x, y] = self.view.map(|span| span.map(f64::from));
        let shown = Plot::new(self.name)
            .width(size.x)
            .height(size.y)
            .custom_x_axes(hints(AxisHints::new_x(), self.axes[0]))
            .custom_y_axes(hints(AxisHints::new_y().min_thickness(30.0), self.axes[1]))
            .x_grid_spacer(spacer(0))
            .y_grid_spacer(spacer(1))
            .grid_spacing(1.0..=2.0)
            .grid_color(palette.grid)
            .allow_drag(false)
            .allow_zoom(false)
            .allow_scroll(false)
            .allow_boxed_zoom(false)
            .allow_axis_zoom_drag(false)
            .allow_double_click_reset(false)
            .show_x(false)
            .show_y(false)
            .show(ui, move |plot| {
                plot.set_plot_bounds(PlotBounds::from_min_max([x[0], y[0]], [x[1], y[1]]));
                lines.into_iter().for_each(|line| plot.line(line.allow_hover(false)));
            });
        (widgets::named(shown.response, self.name), Mapping(shown.transform))
    }
}

impl Mapping {
    pub fn frame(&self) -> Rect {
        *self.0.frame()
    }

    pub fn screen(&self, [x, y]: [f32; 2]) -> Pos2 {
        self.0.position_from_point(&PlotPoint::new(x, y))
    }

    pub fn area(&self, [across, up]: [[f32; 2]; 2]) -> Rect {
        Rect::from_two_pos(self.screen([across[0], up[0]]), self.screen([across[1], up[1]]))
    }

    /// The roundest values within a couple of pixels of `pos`.
    pub fn aimed_at(&self, pos: Pos2) -> [f32; 2] {
        let [low, high] = [-2.0, 2.0].map(|off| self.0.value_from_position(pos + Vec2::new(off, -off)));
        let best = egui::emath::smart_aim::best_in_range_f64;
        [best(low.x, high.x) as f32, best(low.y, high.y) as f32]
    }

    /// Marks what the selected guard has at the playhead.
    pub fn live_dot(&self, ui: &Ui, at: [f32; 2]) {
        let (palette, frame) = (theme::of(ui), self.frame());
        let pos = frame.clamp(self.screen(at));
        ui.painter().vline(pos.x, pos.y..=frame.bottom(), (1.0, palette.target.gamma_multiply(0.5)));
        ui.painter().circle(pos, 4.0, palette.target, Stroke::new(1.5, palette.canvas));
    }

    /// Words in a corner, on a backing that keeps them readable over a line.
    pub fn caption(&self, painter: &Painter, corner: Align2, text: String, colours: [Color32; 2]) {
        let galley = painter.layout_no_wrap(text, theme::SMALL, colours[0]);
        let rect = corner.align_size_within_rect(galley.size(), self.frame().shrink2([5.0, 2.0].into()));
        painter.rect_filled(rect.expand2([2.0, 0.0].into()), 2.0, colours[1].gamma_multiply(0.8));
        painter.galley(rect.min, galley, colours[0]);
    }
}

pub fn line(points: impl IntoIterator<Item = [f32; 2]>, colour: Color32) -> Line<'static> {
    let points: Vec<_> = points.into_iter().map(|point| point.map(f64::from)).collect();
    Line::new("", points).color(colour).width(2.0)
}

/// `span`, wider by a share of itself at each end.
pub fn padded([low, high]: [f32; 2], share: f32) -> [f32; 2] {
    let pad = high * share - low * share;
    [(low - pad).max(f32::MIN), (high + pad).min(f32::MAX)]
}

/// At most about `room` round values.
fn ticks(axis: &Axis, input: &GridInput, room: f32) -> Vec<GridMark> {
    const MOST: usize = 40;
    let (low, high) = input.bounds;
    let least = (high - low) / f64::from(room.max(2.0));
    let decimal = (-3..38).flat_map(|power| [1.0, 2.0, 5.0].map(|lead| lead * f64::powi(10.0, power)));
    let turns =
        [5.0, 15.0, 30.0, 45.0, 90.0].into_iter().filter(|_| axis.unit == Unit::Degrees && least > 2.0);
    let step =
        if axis.is_named() { 1.0 } else { turns.chain(decimal).find(|step| *step >= least).unwrap_or(least) };
    let values = (0..MOST).map(|index| ((low / step).ceil() + index as f64) * step);
    let inside = values.take_while(|value| *value <= high);
    inside.map(|value| GridMark { value: rounded(value as f32, 3).into(), step_size: step }).collect()
}
