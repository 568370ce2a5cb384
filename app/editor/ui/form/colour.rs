//! Picking a state's colour.

use eframe::egui::{Button, Grid, Popup, RichText, Ui, vec2};
use egui_phosphor::regular as icon;
use lookout_runtime::def::Colour;
use lookout_schema::{Described, Shape};

use crate::{
    editor::ui::{theme, widgets},
    text::words,
};

const COLUMNS: usize = 7;
const AUTOMATIC: &str = "Automatic";

/// A button that opens the swatches. Returns the new setting, if one was picked.
pub(super) fn button(ui: &mut Ui, current: Option<Colour>, name: &str) -> Option<Option<Colour>> {
    let text = match current {
        Some(colour) => RichText::new(format!("{} {}", icon::PALETTE, words::choice(&colour)))
            .color(theme::of(ui).named(colour)),
        None => RichText::new(AUTOMATIC),
    };
    let button =
        widgets::named(ui.add_sized([ui.available_width(), theme::ROW - 2.0], Button::new(text)), name);
    Popup::menu(&button).show(|ui| swatches(ui, current))?.inner
}

/// Returns the new setting, if one was picked.
pub fn swatches(ui: &mut Ui, current: Option<Colour>) -> Option<Option<Colour>> {
    let (Shape::Choice(variants), palette) = (Colour::shape(), theme::of(ui)) else { return None };
    let mut picked = None;
    Grid::new("swatches").min_col_width(0.0).spacing(vec2(4.0, 4.0)).show(ui, |ui| {
        for (index, variant) in variants.iter().enumerate() {
            let Some(colour) = Colour::from_node(&variant.example()) else { continue };
            let tick = RichText::new(if current == Some(colour) { icon::CHECK } else { "" });
            let swatch = Button::new(tick.color(palette.on_colour)).fill(palette.named(colour));
            let swatch = ui.add_sized([theme::ROW + 4.0, theme::ROW - 2.0], swatch);
            if widgets::named(swatch, &variant.label()).on_hover_text(variant.label()).clicked() {
                picked = Some(Some(colour));
            }
            if index % COLUMNS == COLUMNS - 1 {
                ui.end_row();
            }
        }
    });
    let automatic = ui.selectable_label(current.is_none(), AUTOMATIC);
    picked.or(automatic.on_hover_text("A colour that goes with its behaviour").clicked().then_some(None))
}
