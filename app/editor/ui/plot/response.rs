//! What a whole graph gives: a line against one input, or a heat map over two.

use eframe::egui::{self, ComboBox, Grid, Popup, PopupCloseBehavior, Stroke, Ui, vec2};
use egui_phosphor::regular as icon;
use lookout_project::{Document, FileId};
use lookout_runtime::{CurveGraph, Inputs};

use super::{
    axis::{Axis, rounded, span_of, spread},
    chart::{self, Chart, Mapping},
    factors,
    heat::{self, Heat},
    variables::{self, Source, Variable},
};
use crate::editor::ui::{theme, widgets};

const SAMPLES: usize = 241;
const PLOT_NAME: &str = "Response plot";

/// Plots a graph's output, and fills the room that it is given.
#[derive(Default)]
pub struct Response {
    graph: String,
    /// What the designer has put along the bottom and up the side.
    chosen: Option<(Source, Option<Source>)>,
    /// Values that the designer has set. The others follow the selected guard.
    pinned: Vec<(Source, f32)>,
    heat: Option<(PlotKey, Heat)>,
    line: Option<(PlotKey, Vec<[f32; 2]>)>,
}

/// Everything that a plot's samples depend on.
type PlotKey = (Document, FileId, Source, Option<Source>, Inputs);

/// One frame's view of a graph.
struct Scene<'a> {
    graph: &'a CurveGraph,
    across: &'a Variable,
    up: Option<&'a Variable>,
    /// Each variable, with its value at the marker.
    marker: &'a [(&'a Variable, f32)],
}

impl Scene<'_> {
    fn value(&self, of: &Variable) -> f32 {
        self.marker.iter().find(|(variable, _)| *variable == of).map_or(0.0, |(_, value)| *value)
    }

    fn others(&self) -> impl Iterator<Item = &(&Variable, f32)> {
        self.marker.iter().filter(|(variable, _)| *variable != self.across && Some(*variable) != self.up)
    }
}

fn inputs<'a>(values: impl IntoIterator<Item = &'a (&'a Variable, f32)>) -> Inputs {
    values.into_iter().fold(Inputs::default(), |inputs, (variable, value)| variable.set(inputs, *value))
}

impl Response {
    /// `live` is what the selected guard's graphs are given at the playhead.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        document: &Document,
        preset: &FileId,
        graph: &str,
        live: Option<&Inputs>,
    ) {
        if self.graph != graph {
            *self = Self { graph: graph.to_owned(), ..Self::default() };
        }
        let resolved = document.preset(preset);
        let Some((def, compiled)) = resolved.value.as_ref().and_then(|it| Some((it.def(), it.graph(graph)?)))
        else {
            return widgets::empty_pane(ui, "The plot comes back once this preset's errors are mended.");
        };
        let variables = variables::of(def, graph, compiled);
        let Some((across, up)) = self.axes(&variables) else {
            let always = crate::text::words::number(compiled.evaluate(&Inputs::default()));
            return widgets::empty_pane(
                ui,
                &format!("Always {always}. Wire an input to the output to see a plot."),
            );
        };
        let now = compiled.values(live.unwrap_or(&Inputs::default()));
        let at_marker = |variable: &Variable| {
            let pinned = self.pinned.iter().find(|(source, _)| *source == variable.source);
            pinned.map_or_else(|| variable.read(&now), |(_, value)| *value)
        };
        let marker: Vec<_> = variables.iter().map(|variable| (variable, at_marker(variable))).collect();
        let scene = Scene { graph: compiled, across, up, marker: &marker };

        ui.horizontal(|ui| self.toolbar(ui, &scene, live.is_some()));
        let size = ui.available_size() - vec2(0.0, factors::HEIGHT + ui.spacing().item_spacing.y);
        let axes = (across.source.clone(), up.map(|up| up.source.clone()));
        let key = (document.clone(), preset.clone(), axes.0, axes.1, inputs(scene.others()));
        let (plot, mapping) = match up {
            Some(up) => self.heat_map(ui, &scene, up, size, key),
            None => self.line_plot(ui, &scene, size, key),
        };
        if let Some(live) = live {
            mapping.live_dot(
                ui,
                [across.read(&now), up.map_or_else(|| compiled.evaluate(live), |up| up.read(&now))],
            );
        }
        self.marker(ui, &scene, &plot, &mapping);
        if let Some(level) = self.heat.as_ref().and_then(|(_, heat)| heat.level()).filter(|_| up.is_some()) {
            let text =
                format!("{} everywhere.\nClick a curve node to bend it.", crate::text::words::number(level));
            let palette = theme::of(ui);
            mapping.caption(ui.painter(), egui::Align2::CENTER_CENTER, text, [palette.text, palette.canvas]);
        }
        if let Some(nodes) = def.graphs.get(graph) {
            factors::show(ui, nodes, &compiled.values(&inputs(&marker)));
        }
    }

    fn axes<'a>(&self, variables: &'a [Variable]) -> Option<(&'a Variable, Option<&'a Variable>)> {
        let find = |source: &Source| variables.iter().find(|variable| variable.source == *source);
        let chosen =
            self.chosen.as_ref().and_then(|(across, up)| Some((find(across)?, up.as_ref().and_then(find))));
        chosen.or_else(|| Some((variables.first()?, variables.get(1).filter(|up| !up.axis.is_named()))))
    }

    fn pin(&mut self, ui: &Ui, variable: &Variable, value: f32) {
        self.pinned.retain(|(source, _)| *source != variable.source);
        self.pinned.push((variable.source.clone(), value));
        ui.ctx().request_repaint();
    }

    fn field(&mut self, ui: &mut Ui, scene: &Scene, variable: &Variable, width: f32) {
        let name = format!("{} at the marker", variable.axis.title);
        let (value, typed) = (scene.value(variable), self.pinned.iter().any(|it| it.0 == variable.source));
        // A live value would outgrow its field, and push the others about.
        let shown = if typed { value } else { rounded(value, if value.abs() < 10.0 { 2 } else { 1 }) };
        if let Some(value) = variable.axis.field(ui, &name, shown, width) {
            self.pin(ui, variable, value);
        }
    }

    fn toolbar(&mut self, ui: &mut Ui, scene: &Scene, is_live: bool) {
        ui.spacing_mut().item_spacing.x = 3.0;
        ui.spacing_mut().button_padding.x = 3.0;
        let room = ((ui.available_width() - 2.0 * theme::ROW - 15.0) / 2.0).min(190.0);
        let (menu, field) = (room * 0.63, room * 0.37);
        let source = |variable: &Variable| variable.source.clone();
        let all = || scene.marker.iter().map(|(variable, _)| Some(*variable));
        if let Some(Some(across)) = axis_menu(ui, "Input along the bottom", Some(scene.across), all(), menu) {
            // Picking the other axis's input swaps the two.
            let up = scene.up.map(|up| if up == across { scene.across } else { up });
            self.chosen = Some((source(across), up.map(source)));
        }
        self.field(ui, scene, scene.across, field);
        if scene.marker.len() > 1 {
            let choices = [None].into_iter().chain(all().filter(|up| *up != Some(scene.across)));
            let width = if scene.up.is_some() { menu } else { room };
            if let Some(up) = axis_menu(ui, "Input up the side", scene.up, choices, width) {
                self.chosen = Some((source(scene.across), up.map(source)));
            }
        }
        if let Some(up) = scene.up {
            self.field(ui, scene, up, field);
        }
        if scene.others().next().is_some() {
            // Not a menu: a list opened inside one would close it.
            let button = widgets::icon_button(ui, icon::SLIDERS_HORIZONTAL, "Set the other inputs");
            Popup::from_toggle_button_response(&button)
                .close_behavior(PopupCloseBehavior::CloseOnClickOutside)
                .show(|ui| self.others(ui, scene));
        }
        if is_live
            && !self.pinned.is_empty()
            && widgets::icon_button(ui, icon::CROSSHAIR, "Follow the selected guard").clicked()
        {
            self.pinned.clear();
        }
    }

    fn others(&mut self, ui: &mut Ui, scene: &Scene) {
        Grid::new("other inputs").show(ui, |ui| {
            for &(variable, value) in scene.others() {
                ui.label(&variable.axis.title);
                ui.horizontal(|ui| {
                    for (name, choice) in variable.axis.names.iter().zip((0_u8..).map(f32::from)) {
                        let button = ui.selectable_label(value == choice, *name);
                        if widgets::named(button, &format!("{}: {name}", variable.axis.title)).clicked() {
                            self.pin(ui, variable, choice);
                        }
                    }
                    if !variable.axis.is_named() {
                        self.field(ui, scene, variable, 90.0);
                    }
                });
                ui.end_row();
            }
        });
    }

    fn heat_map(
        &mut self,
        ui: &mut Ui,
        scene: &Scene,
        up: &Variable,
        size: egui::Vec2,
        key: PlotKey,
    ) -> (egui::Response, Mapping) {
        let (across, others) = (scene.across, inputs(scene.others()));
        let view = [across.axis.extent(), up.axis.extent()];
        let output = |x, y| scene.graph.evaluate(&up.set(across.set(others.clone(), x), y));
        let known = self.heat.take().filter(|(known, _)| *known == key);
        let (_, heat) = self.heat.insert(known.unwrap_or_else(|| (key, Heat::sample(view, output))));
        // The margin keeps the labels of the two axes apart where they meet.
        let (size, padded) =
            (size - vec2(heat::LEGEND_WIDTH, 0.0), view.map(|span| chart::padded(span, 0.035)));
        let (plot, mapping) = Chart { name: PLOT_NAME, axes: [&across.axis, &up.axis], view: padded, size }
            .show(ui, Vec::new());
        // A constant output gets no heat map, which would be all one colour.
        if heat.level().is_none() {
            heat.paint(ui.painter(), mapping.area(view));
            heat.legend(ui, mapping.frame());
        }
        (plot, mapping)
    }

    fn line_plot(
        &mut self,
        ui: &mut Ui,
        scene: &Scene,
        size: egui::Vec2,
        key: PlotKey,
    ) -> (egui::Response, Mapping) {
        let (across, others) = (scene.across, inputs(scene.others()));
        let output = |x| [x, scene.graph.evaluate(&across.set(others.clone(), x))];
        let known = self.line.take().filter(|(known, _)| *known == key);
        let sample = || (key, spread(across.axis.extent(), SAMPLES).map(output).collect());
        let (_, points) = self.line.insert(known.unwrap_or_else(sample));
        let up = span_of(points.iter().map(|[_, y]| *y).chain([0.0]));
        let view = [chart::padded(across.axis.extent(), 0.04), chart::padded(up, 0.1)];
        let line = chart::line(points.iter().copied(), theme::of(ui).accent).fill(0.0).fill_alpha(0.1);
        Chart { name: PLOT_NAME, axes: [&across.axis, &Axis::plain("output")], view, size }
            .show(ui, vec![line])
    }

    fn marker(&mut self, ui: &Ui, scene: &Scene, plot: &egui::Response, mapping: &Mapping) {
        let (palette, frame) = (theme::of(ui), mapping.frame());
        if let Some(pos) = plot.interact_pointer_pos() {
            let aimed = mapping.aimed_at(pos);
            for (variable, value) in [scene.across].into_iter().chain(scene.up).zip(aimed) {
                let [low, high] = variable.axis.extent();
                self.pin(ui, variable, variable.axis.nearest(value.max(low).min(high)));
            }
        }
        let up = scene.up.map_or_else(|| scene.graph.evaluate(&inputs(scene.marker)), |up| scene.value(up));
        let pos = frame.clamp(mapping.screen([scene.value(scene.across), up]));
        let guide = Stroke::new(1.0, palette.strong.gamma_multiply(0.35));
        ui.painter().vline(pos.x, frame.y_range(), guide);
        ui.painter().hline(frame.x_range(), pos.y, guide);
        // A light ring in a dark one shows on every colour of the scale.
        ui.painter().circle_stroke(pos, 5.0, Stroke::new(4.0, palette.canvas));
        ui.painter().circle_stroke(pos, 6.0, Stroke::new(2.0, palette.strong));
    }
}

/// Returns the choice that was clicked.
fn axis_menu<'a>(
    ui: &mut Ui,
    name: &str,
    current: Option<&Variable>,
    choices: impl Iterator<Item = Option<&'a Variable>>,
    width: f32,
) -> Option<Option<&'a Variable>> {
    let title = |variable: Option<&Variable>| {
        variable.map_or("No second input".to_owned(), |it| it.axis.title.clone())
    };
    let combo = ComboBox::from_id_salt(name).width(width).truncate().selected_text(title(current));
    let list =
        |ui: &mut Ui| choices.filter(|it| ui.selectable_label(*it == current, title(*it)).clicked()).last();
    let combo = ui.allocate_ui(vec2(width, theme::ROW - 2.0), |ui| combo.show_ui(ui, list)).inner;
    widgets::named(combo.response, name).on_hover_text(name);
    combo.inner.flatten()
}
