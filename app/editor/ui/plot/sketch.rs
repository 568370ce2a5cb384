//! A curve on its axes, with handles to drag and fields to type in. It knows no document.

use eframe::egui::{
    self, Align2, CursorIcon, Key, Modifiers, Rect, Sense, Stroke, Ui, Vec2, WidgetInfo, WidgetType, vec2,
};
use egui_phosphor::regular as icon;
use egui_plot::LineStyle;
use lookout_runtime::def::Curve;

use super::{
    axis::{Axis, rounded, span_of},
    chart::{self, Chart, Mapping},
    handles,
};
use crate::editor::ui::{theme, typing, widgets};

const SAMPLES: usize = 160;
const GRIP: f32 = 16.0;
/// The heights of the captions above the curve, and of the axis below it.
const CAPTION: f32 = 24.0;
const AXIS: f32 = 20.0;

/// The name of the undo step, and the new curve.
pub type Edit = (&'static str, Curve);

/// What to draw.
pub struct Subject<'a> {
    pub curve: &'a Curve,
    pub across: Axis,
    /// The parent preset's name and its curve, where that differs.
    pub ghost: Option<(&'a str, &'a Curve)>,
    /// The curve's input now, as stored.
    pub live: Option<f32>,
}

#[derive(Clone, Default)]
pub struct Sketch {
    selected: usize,
    /// The view as a drag began. Refitting it under the pointer would make the point run away.
    held: Option<(Mapping, [[f32; 2]; 2])>,
}

impl Subject<'_> {
    fn shown(&self, [x, y]: [f32; 2]) -> [f32; 2] {
        [x * self.across.scale, y]
    }

    fn stored(&self, shown_x: f32) -> f32 {
        rounded(shown_x / self.across.scale, 5)
    }

    /// Where the pointer puts a point. No input goes under the start of its span.
    fn aimed_at(&self, mapping: &Mapping, pos: egui::Pos2) -> [f32; 2] {
        let [x, y] = mapping.aimed_at(pos);
        let x = self.across.span.map_or(x, |[least, _]| x.max(least));
        [self.stored(self.across.nearest(x)), y]
    }

    /// A view that fits the input's span, outputs from 0 to 1, and every handle of both curves.
    fn fitted(&self, height: f32) -> [[f32; 2]; 2] {
        let curves = [self.curve].into_iter().chain(self.ghost.map(|(_, ghost)| ghost));
        let held: Vec<_> = curves.flat_map(handles::of).map(|point| self.shown(point)).collect();
        let across = span_of(held.iter().map(|[x, _]| *x).chain(self.across.extent()));
        let up = span_of(held.iter().map(|[_, y]| *y).chain([0.0, 1.0]));
        let headroom = (1.14 * CAPTION / (height - AXIS - CAPTION).max(CAPTION)).max(0.14);
        [chart::padded(across, 0.05), [chart::padded(up, 0.14)[0], chart::padded(up, headroom)[1]]]
    }
}

impl Sketch {
    /// Takes the whole width, and `height` for the plot and the fields under it.
    pub fn show(&mut self, ui: &mut Ui, subject: &Subject, height: f32) -> Option<Edit> {
        self.selected = self.selected.min(handles::of(subject.curve).len().saturating_sub(1));
        let drawn = self.plot(ui, subject, height - theme::ROW - ui.spacing().item_spacing.y);
        let typed = ui.horizontal(|ui| self.fields(ui, subject)).inner;
        drawn.or(typed)
    }

    fn view(&self, subject: &Subject, height: f32) -> [[f32; 2]; 2] {
        let Some((_, held)) = self.held else { return subject.fitted(height) };
        let dragged = handles::of(subject.curve).get(self.selected).map(|point| subject.shown(*point));
        [0, 1].map(|side| span_of(held[side].into_iter().chain(dragged.map(|point| point[side]))))
    }

    fn plot(&mut self, ui: &mut Ui, subject: &Subject, height: f32) -> Option<Edit> {
        let (palette, view) = (theme::of(ui), self.view(subject, height));
        let line = |curve, colour| {
            let traced = handles::trace(curve, view[0].map(|x| x / subject.across.scale), SAMPLES);
            chart::line(traced.into_iter().map(|point| subject.shown(point)), colour)
        };
        let ghost = subject
            .ghost
            .map(|(_, ghost)| line(ghost, palette.weak).width(1.5).style(LineStyle::dashed_dense()));
        let own = line(subject.curve, palette.accent).fill(0.0).fill_alpha(0.1);
        let size = vec2(ui.available_width(), height);
        let chart = Chart { name: "Curve plot", axes: [&subject.across, &Axis::plain("value")], view, size };
        let (plot, mapping) = chart.show(ui, ghost.into_iter().chain([own]).collect());
        if let Some((parent, _)) = subject.ghost {
            mapping.caption(
                ui.painter(),
                Align2::LEFT_TOP,
                format!("- - {parent}"),
                [palette.weak, palette.canvas],
            );
        }
        let held = self.held.take().unwrap_or((mapping, view));
        let grips = handles::of(subject.curve).into_iter().enumerate();
        let gripped = grips
            .filter_map(|(index, point)| {
                let grip = self.grip(ui, &plot, subject, index, mapping.screen(subject.shown(point)));
                self.react(&grip, subject, index, held)
            })
            .last();
        if let Some(x) = subject.live {
            let [x, y] = subject.shown([x, subject.curve.at(x)]);
            let words = format!("now {} gives {}", subject.across.text(rounded(x, 2)), rounded(y, 2));
            mapping.caption(ui.painter(), Align2::RIGHT_TOP, words, [palette.target, palette.canvas]);
            mapping.live_dot(ui, [x, y]);
        }
        gripped.or_else(|| self.add_or_delete(ui, &plot, subject, &mapping))
    }

    fn grip(
        &self,
        ui: &Ui,
        plot: &egui::Response,
        subject: &Subject,
        index: usize,
        pos: egui::Pos2,
    ) -> egui::Response {
        let (palette, area) = (theme::of(ui), Rect::from_center_size(pos, Vec2::splat(GRIP)));
        let grip = ui.interact(area, plot.id.with(index), Sense::click_and_drag());
        grip.widget_info(|| {
            WidgetInfo::labeled(WidgetType::Other, true, handles::name(subject.curve, index))
        });
        let radius = if grip.hovered() || grip.dragged() { 6.0 } else { 4.5 };
        let fill = if index == self.selected { palette.strong } else { palette.canvas };
        ui.painter().circle(pos, radius, fill, Stroke::new(2.0, palette.accent));
        grip.on_hover_cursor(CursorIcon::Grab)
    }

    fn react(
        &mut self,
        grip: &egui::Response,
        subject: &Subject,
        index: usize,
        held: (Mapping, [[f32; 2]; 2]),
    ) -> Option<Edit> {
        if grip.is_pointer_button_down_on() || grip.clicked() || grip.gained_focus() {
            self.selected = index;
        }
        if grip.secondary_clicked() {
            return deleted(subject, index);
        }
        let pos = grip.interact_pointer_pos().filter(|_| grip.dragged_by(egui::PointerButton::Primary))?;
        self.held = Some(held);
        let moved = handles::moved(subject.curve, index, subject.aimed_at(&held.0, pos));
        (moved != *subject.curve).then_some(("Move a curve's point", moved))
    }

    fn add_or_delete(
        &mut self,
        ui: &Ui,
        plot: &egui::Response,
        subject: &Subject,
        mapping: &Mapping,
    ) -> Option<Edit> {
        let pressed = |key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        if ui.rect_contains_pointer(plot.rect)
            && !ui.ctx().text_edit_focused()
            && (pressed(Key::Delete) || pressed(Key::Backspace))
        {
            return deleted(subject, self.selected);
        }
        let pos =
            plot.interact_pointer_pos().filter(|_| plot.clicked() && !typing::clicked_to_end(ui.ctx()))?;
        let (curve, index) = handles::added(subject.curve, subject.aimed_at(mapping, pos))?;
        self.selected = index;
        Some(("Add a point to a curve", curve))
    }

    fn fields(&self, ui: &mut Ui, subject: &Subject) -> Option<Edit> {
        let Subject { curve, across, .. } = subject;
        let [x, y] = *handles::of(curve).get(self.selected)?;
        let name = handles::name(curve, self.selected);
        ui.spacing_mut().item_spacing.x = 4.0;
        let width = ((ui.available_width() - 150.0) / 2.0).clamp(40.0, 90.0);
        ui.add_sized(
            [64.0, theme::ROW - 2.0],
            egui::Label::new(egui::RichText::new(&across.title).small()).truncate(),
        );
        let new_x = across.field(ui, "Point input", x * across.scale, width).map(|x| subject.stored(x));
        ui.small("gives");
        let new_y = Axis::plain("value").field(ui, "Point value", y, width);
        let without = deleted(subject, self.selected);
        let delete =
            |ui: &mut Ui| widgets::icon_button(ui, icon::TRASH, &format!("Delete {}", name.to_lowercase()));
        if curve.points().is_some() && ui.add_enabled_ui(without.is_some(), delete).inner.clicked() {
            return without;
        }
        new_x.or(new_y)?;
        Some((
            "Move a curve's point",
            handles::moved(curve, self.selected, [new_x.unwrap_or(x), new_y.unwrap_or(y)]),
        ))
    }
}

fn deleted(subject: &Subject, index: usize) -> Option<Edit> {
    Some(("Delete a curve's point", handles::removed(subject.curve, index)?))
}
