//! How a graph's output comes about: the last sum or product, spelt out.

use eframe::egui::{
    Align, Label, Layout, Rect, RichText, Sense, Ui, UiBuilder, WidgetInfo, WidgetType, vec2,
};
use lookout_runtime::{
    Name,
    def::{Graph, GraphNode, Wire},
};

use super::axis::rounded;
use crate::editor::ui::theme;

pub const HEIGHT: f32 = 32.0;
const SIGN_WIDTH: f32 = 11.0;
const WIDEST_TERM: f32 = 84.0;

/// A number in the formula, with the sign before it and the node that gives it.
struct Term<'a> {
    sign: &'static str,
    value: f32,
    name: &'a str,
}

fn terms<'a>(graph: &'a Graph, values: &[(&Name, f32)]) -> Vec<Term<'a>> {
    let term = |sign, wire: &'a Wire| match wire {
        Wire::Number(value) => Term { sign, value: *value, name: "" },
        Wire::Node(name) => Term {
            sign,
            value: values.iter().find(|(key, _)| *key == name).map_or(0.0, |found| found.1),
            name,
        },
    };
    let output = graph.iter().find_map(|(name, node)| match node {
        GraphNode::Output(wire) => Some((name, wire)),
        _ => None,
    });
    let Some((name, result)) = output else { return Vec::new() };
    let last = if let Wire::Node(key) = result { graph.get(key) } else { None };
    let operands = last.and_then(|node| match node {
        GraphNode::Multiply(_) => Some(("×", node.wires())),
        GraphNode::Add(_) => Some(("+", node.wires())),
        GraphNode::Subtract { .. } => Some(("−", node.wires())),
        GraphNode::Divide { .. } => Some(("÷", node.wires())),
        _ => None,
    });
    let (sign, wires) = operands.unwrap_or_default();
    let mut terms: Vec<_> = wires.into_iter().map(|wire| term(sign, wire)).collect();
    terms.push(Term { name, ..term("=", result) });
    terms[0].sign = "";
    terms
}

/// Each number over the name of its node. It keeps one height, so the plot does not jump.
pub fn show(ui: &mut Ui, graph: &Graph, values: &[(&Name, f32)]) {
    let (palette, terms) = (theme::of(ui), terms(graph, values));
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), HEIGHT), Sense::hover());
    let width = ((rect.width() + SIGN_WIDTH) / terms.len().max(1) as f32 - SIGN_WIDTH).min(WIDEST_TERM);
    let number = |term: &Term| rounded(term.value, if width < 44.0 { 2 } else { 3 }).to_string();
    let formula: String = terms.iter().map(|term| format!(" {} {}", term.sign, number(term))).collect();
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Other, true, formula.trim()));
    let mut left = rect.center().x - ((width + SIGN_WIDTH) * terms.len() as f32 - SIGN_WIDTH) / 2.0;
    for term in &terms {
        let sign_at = [left - SIGN_WIDTH / 2.0, rect.top()].into();
        ui.painter().text(sign_at, eframe::egui::Align2::CENTER_TOP, term.sign, theme::BODY, palette.weak);
        let area =
            Rect::from_x_y_ranges(left..=left + width, rect.y_range()).expand2(vec2(SIGN_WIDTH / 2.0, 0.0));
        let mut column =
            ui.new_child(UiBuilder::new().max_rect(area).layout(Layout::top_down(Align::Center)));
        column.spacing_mut().item_spacing.y = 0.0;
        let colour =
            if matches!(term.sign, "=") || terms.len() == 1 { palette.accent } else { palette.strong };
        column.add(Label::new(RichText::new(number(term)).color(colour)).truncate());
        // Where room is short, "by distance" and "by facing" would both be cut to their first word.
        let name = term.name.strip_prefix("by ").filter(|_| width < 64.0).unwrap_or(term.name);
        column.add(Label::new(RichText::new(name).small().weak()).truncate());
        left += width + SIGN_WIDTH;
    }
}
