//! Small pieces that several panes share.

use eframe::egui::{self, Button, Color32, Response, RichText, Ui, WidgetInfo, WidgetType};
use egui_phosphor::regular as icon;
use lookout_project::Kind;

use super::{Session, commands::Command, theme};

/// Gives a widget the name by which screen readers and tests know it.
pub fn named(response: Response, name: &str) -> Response {
    response.ctx.accesskit_node_builder(response.id, |node| node.set_label(name));
    response
}

/// A button that shows only a glyph. Its name is also its tooltip.
pub fn icon_button(ui: &mut Ui, glyph: &str, name: &str) -> Response {
    let response = ui.add(
        Button::new(glyph).frame_when_inactive(false).small().min_size(egui::Vec2::splat(theme::ROW - 2.0)),
    );
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, ui.is_enabled(), name));
    response.on_hover_text(name)
}

/// A command's glyph, lit while what it switches is on.
pub fn command_toggle(ui: &mut Ui, session: &mut Session, command: &Command, on: bool) {
    let button = Button::selectable(on, command.glyph).small().min_size(egui::Vec2::splat(theme::ROW - 2.0));
    let response = named(ui.add_enabled((command.enabled)(session), button), command.label);
    if response.on_hover_text(command.tooltip(ui.ctx())).clicked() {
        (command.run)(session);
    }
}

/// The one button that a dialog or a bar is for.
pub fn primary_button(ui: &mut Ui, enabled: bool, text: &str) -> Response {
    let palette = theme::of(ui);
    ui.add_enabled(enabled, Button::new(RichText::new(text).color(palette.on_colour)).fill(palette.accent))
}

pub fn search_field(ui: &mut Ui, text: &mut String, hint: &str, width: f32) -> Response {
    let field = egui::TextEdit::singleline(text).hint_text(format!("{} {hint}", icon::MAGNIFYING_GLASS));
    named(ui.add_sized([width, theme::ROW - 2.0], field), hint)
}

/// What an empty pane shows: what to do next.
pub fn empty_pane(ui: &mut Ui, advice: &str) {
    const WIDEST: f32 = 520.0;
    let width = (ui.available_width() - 4.0 * theme::GAP).min(WIDEST);
    let mut text = egui::text::LayoutJob::simple(advice.to_owned(), theme::BODY, theme::of(ui).weak, width);
    text.halign = egui::Align::Center;
    // Laid out here, because the layout below would stretch its spaces.
    let text = ui.painter().layout_job(text);
    ui.centered_and_justified(|ui| ui.label(text));
}

/// A tinted strip across a pane.
pub fn banner<R>(ui: &mut Ui, colour: Color32, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let fill = theme::of(ui).panel.lerp_to_gamma(colour, 0.18);
    let frame = egui::Frame::new().fill(fill).corner_radius(theme::RADIUS).inner_margin(theme::GAP);
    let shown = frame.show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.horizontal_wrapped(contents).inner
    });
    shown.inner
}

pub fn kind_glyph(kind: Kind) -> &'static str {
    match kind {
        Kind::Preset => icon::SHIELD,
        Kind::Layer => icon::STACK,
        Kind::Scenario => icon::FILM_SLATE,
        Kind::Project => icon::GEAR,
        _ => icon::MAP_TRIFOLD,
    }
}

/// This frame's pan and zoom for a canvas. A wheel or a pinch zooms, and two fingers pan.
pub fn scroll_gesture(ui: &Ui) -> (egui::Vec2, f32) {
    /// How much one notch of a wheel zooms.
    const NOTCH: f32 = 0.2;
    ui.input(|input| {
        let (mut pan, mut zoom) = (egui::Vec2::ZERO, input.zoom_delta());
        for event in &input.events {
            match event {
                egui::Event::MouseWheel { modifiers, .. } if modifiers.command => {}
                egui::Event::MouseWheel { unit: egui::MouseWheelUnit::Point, delta, .. } => pan += *delta,
                egui::Event::MouseWheel { delta, .. } => zoom *= 1.0 + NOTCH * delta.y.clamp(-3.0, 3.0),
                _ => {}
            }
        }
        (pan, zoom)
    })
}
