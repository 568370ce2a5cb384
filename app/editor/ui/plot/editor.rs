//! Ties a sketch to one curve of a preset.

use eframe::egui::{Align, Label, Layout, RichText, Ui, vec2};
use egui_phosphor::regular as icon;
use lookout_project::{Document, FileId, Sheet};
use lookout_runtime::{
    Inputs,
    def::{Curve, GraphNode, PresetDef, Wire},
};
use lookout_schema::{Described, Path};

use super::{
    axis::Axis,
    kinds,
    sketch::{Edit, Sketch, Subject},
};
use crate::editor::ui::{theme, widgets};

const INLINE_HEIGHT: f32 = 150.0;
const PICKER_WIDTH: f32 = 80.0;

/// Edits one curve node, and fills the room that it is given.
#[derive(Default)]
pub struct CurveEditor {
    sketch: Sketch,
    shown: Path,
}

/// A curve node as a preset has it.
struct Found {
    of: Wire,
    curve: Curve,
    across: Axis,
    inherited: Option<(FileId, Curve)>,
}

fn node_path(graph: &str, node: &str) -> Path {
    Path::dotted("graphs").key(graph).key(node)
}

impl Found {
    fn new(sheet: &Sheet, graph: &str, node: &str) -> Option<Self> {
        let def = PresetDef::from_node(&sheet.values)?;
        let GraphNode::Curve { of, curve } = def.graphs.get(graph)?.get(node)?.clone() else { return None };
        let inherited = sheet.parent.as_ref().and_then(|(parent, values)| {
            Some((parent.clone(), Curve::from_node(values.at(&node_path(graph, node).key("curve"))?)?))
        });
        let inherited = inherited.filter(|(_, inherited)| *inherited != curve);
        Some(Self { across: Axis::of_wire(&def, graph, &of), of, curve, inherited })
    }

    fn subject(&self, live: Option<f32>) -> Subject<'_> {
        let ghost = self.inherited.as_ref().map(|(parent, curve)| (parent.name(), curve));
        Subject { curve: &self.curve, across: self.across.clone(), ghost, live }
    }

    fn parameters(&self, ui: &mut Ui, width: f32) -> Option<Edit> {
        kinds::parameters(ui, &self.curve, width).map(|curve| ("Reshape a curve", curve))
    }

    /// Returns the edit, and whether revert was clicked.
    fn toolbar(&self, ui: &mut Ui) -> (Option<Edit>, bool) {
        ui.spacing_mut().item_spacing.x = 4.0;
        let picked =
            kinds::picker(ui, &self.curve, PICKER_WIDTH).map(|curve| ("Change the kind of curve", curve));
        let reshaped = self.parameters(ui, ui.available_width() - theme::ROW);
        if self.curve.points().is_some() {
            let hint = Label::new(RichText::new("Click adds a point, right-click deletes").small().weak());
            ui.allocate_ui(ui.available_size() - vec2(theme::ROW + theme::GAP, 0.0), |ui| {
                ui.add(hint.truncate())
            });
        }
        let revert = self.inherited.as_ref().is_some_and(|(parent, _)| {
            let name = format!("Revert to the curve of {}", parent.name());
            let button = |ui: &mut Ui| widgets::icon_button(ui, icon::ARROW_COUNTER_CLOCKWISE, &name);
            ui.with_layout(Layout::right_to_left(Align::Center), button).inner.clicked()
        });
        (picked.or(reshaped), revert)
    }
}

impl CurveEditor {
    /// `live` is what the selected guard's graphs are given at the playhead. Returns an undo label and the edit.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        document: &Document,
        (preset, sheet): (&FileId, &Sheet),
        graph: &str,
        node: &str,
        live: Option<&Inputs>,
    ) -> Option<(&'static str, Result<Document, String>)> {
        let Some(found) = Found::new(sheet, graph, node) else {
            widgets::empty_pane(ui, "Select a curve node to shape it.");
            return None;
        };
        let path = node_path(graph, node);
        if self.shown != path {
            *self = Self { shown: path.clone(), ..Self::default() };
        }

        let live = live.and_then(|inputs| {
            let Wire::Node(source) = &found.of else { return None };
            let resolved = document.preset(preset);
            let values = resolved.value.as_ref()?.graph(graph)?.values(inputs);
            values.into_iter().find(|(key, _)| *key == source).map(|(_, value)| value)
        });
        let (chosen, revert) = ui.horizontal(|ui| found.toolbar(ui)).inner;
        let drawn = self.sketch.show(ui, &found.subject(live), ui.available_height());
        if revert {
            return Some(("Revert a curve", document.with_inherited(preset, &path.key("curve"))));
        }
        let (label, curve) = chosen.or(drawn)?;
        Some((label, document.with_value(preset, &path.key("curve"), curve.to_node())))
    }
}

/// A small editor for the curve at `path`, to stand among the inspector's rows.
pub fn inline(ui: &mut Ui, sheet: &Sheet, path: &Path) -> Option<Edit> {
    let found = Found::new(sheet, path.key_at(1)?, path.key_at(2)?)?;
    let shown = ui.push_id(path, |ui| {
        let is_shape = found.curve.points().is_none();
        let reshaped = is_shape.then(|| ui.horizontal(|ui| found.parameters(ui, ui.available_width())).inner);
        let mut sketch: Sketch = ui.data(|data| data.get_temp(ui.id())).unwrap_or_default();
        let drawn = sketch.show(ui, &found.subject(None), INLINE_HEIGHT);
        ui.data_mut(|data| data.insert_temp(ui.id(), sketch));
        reshaped.flatten().or(drawn)
    });
    shown.inner
}
