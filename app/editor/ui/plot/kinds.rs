//! Choosing the kind of a curve, and the numbers that bend a shape.

use eframe::egui::{ComboBox, Sense, Ui, vec2};
use lookout_runtime::def::Curve;
use lookout_schema::{Described, Shape, Variant};

use super::{
    axis::{rounded, spread},
    handles, thumbnail,
};
use crate::{
    editor::ui::{
        theme,
        widgets::{self, number_field},
    },
    text::words,
};

/// How many points stand in for a shape when it becomes a drawn curve.
const TRACED_POINTS: usize = 7;

/// A menu of the kinds, each with a picture of what this curve would become.
pub fn picker(ui: &mut Ui, curve: &Curve, width: f32) -> Option<Curve> {
    let Shape::Choice(kinds) = Curve::shape() else { return None };
    let current = words::choice(curve);
    let entry = |ui: &mut Ui, kind: &Variant| {
        let (picture, _) = ui.allocate_exact_size(vec2(40.0, theme::ROW), Sense::hover());
        let new = converted(curve, kind)?;
        thumbnail(ui.painter(), picture, &new, None, theme::of(ui));
        let label = ui.selectable_label(kind.label() == current, kind.label()).on_hover_text(&kind.help);
        (label.clicked() && kind.label() != current).then_some(new)
    };
    let combo = ComboBox::from_id_salt("kind of curve")
        .width(width)
        .selected_text(&current)
        .show_ui(ui, |ui| kinds.iter().filter_map(|kind| ui.horizontal(|ui| entry(ui, kind)).inner).last());
    widgets::named(combo.response, "Kind of curve");
    combo.inner.flatten()
}

/// Converts a curve to another kind, keeping its range of inputs and outputs.
fn converted(curve: &Curve, kind: &Variant) -> Option<Curve> {
    if words::choice(curve) == kind.label() {
        return Some(curve.clone());
    }
    let on_curve = |x: f32| [rounded(x, 4), rounded(curve.at(x), 3)];
    let traced = || spread(handles::reach(curve), TRACED_POINTS).map(on_curve).collect();
    let mut new = kind.example();
    if let Some(points) = new.items_mut() {
        *points = vec![curve.points().map_or_else(traced, <[_]>::to_vec).to_node()];
        return Curve::from_node(&new);
    }
    let ([from, mut to], held) = (handles::reach(curve).map(on_curve), handles::of(curve));
    // With equal ends a shape would be flat, so its far end takes the curve's most distant value.
    if matches!(curve, Curve::Bell { .. }) || to[1] == from[1] {
        let off = |y: &f32| (y - from[1]).abs();
        let furthest = held.iter().map(|[_, y]| *y).max_by(|a, b| off(a).total_cmp(&off(b)));
        to[1] = furthest.filter(|y| *y != from[1]).unwrap_or(if from[1] == 0.0 { 1.0 } else { 0.0 });
    }
    *new.get_mut("from")? = from.to_node();
    *new.get_mut("to")? = to.to_node();
    Curve::from_node(&new)
}

/// A field for each of a shape's numbers, sharing `width`.
pub fn parameters(ui: &mut Ui, curve: &Curve, width: f32) -> Option<Curve> {
    const LABEL: f32 = 56.0;
    let mut node = curve.to_node();
    let fields = Curve::shape().fields(&node).iter().filter(|field| matches!((field.shape)(), Shape::Number));
    let width = (width / fields.clone().count().max(1) as f32 - LABEL).clamp(36.0, 64.0);
    let mut changed = false;
    for field in fields {
        let value = node.get_mut(field.name)?;
        let mut number = value.number()?;
        ui.small(field.label()).on_hover_text(&field.help);
        if widgets::named(number_field(ui, &mut number, &field.setting, false, width), &field.label())
            .changed()
        {
            (*value, changed) = ((number as f32).to_node(), true);
        }
    }
    changed.then(|| Curve::from_node(&node)).flatten()
}
