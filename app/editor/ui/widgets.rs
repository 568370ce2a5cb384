//! Small pieces that several panes share.

use eframe::egui::{
    self, Align, Button, Color32, DragValue, Key, Layout, Rect, Response, RichText, Ui, WidgetInfo,
    WidgetType, vec2,
};
use egui_phosphor::regular as icon;
use lookout_project::Kind;
use lookout_schema::Setting;

use super::{theme, typing};

/// Gives a widget the name by which screen readers and tests know it.
pub fn named(response: Response, name: &str) -> Response {
    response.ctx.accesskit_node_builder(response.id, |node| node.set_label(name));
    response
}

/// Names something that is only painted, such as a chart.
pub fn picture(response: Response, name: &str) -> Response {
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Image, true, name));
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

/// The one button that a dialog or a bar is for.
pub fn primary_button(ui: &mut Ui, enabled: bool, text: &str) -> Response {
    let palette = theme::of(ui);
    ui.add_enabled(enabled, Button::new(RichText::new(text).color(palette.on_colour)).fill(palette.accent))
}

pub fn search_field(ui: &mut Ui, text: &mut String, hint: &str, width: f32) -> Response {
    let field = egui::TextEdit::singleline(text).hint_text(format!("{} {hint}", icon::MAGNIFYING_GLASS));
    named(ui.add_sized([width, theme::ROW - 2.0], field), hint)
}

/// A list to choose from. It has a least height, because a popup would otherwise scroll after a dozen rows.
pub fn menu_list(ui: &Ui) -> egui::ScrollArea {
    let height = theme::menu_height(ui);
    egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height)
}

/// Small print under a result.
pub fn note(ui: &mut Ui, text: &str) {
    ui.add(egui::Label::new(RichText::new(text).small().weak()).wrap());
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
        Kind::Part => icon::PUZZLE_PIECE,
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

/// Reads what is typed only once it is finished: on the way to "0.5", "0" may be out of range.
fn when_finished<'a>(ui: &Ui, field: DragValue<'a>, suffix: &'a str) -> DragValue<'a> {
    let ctx = ui.ctx().clone();
    field.suffix(suffix).update_while_editing(false).clamp_existing_to_range(false).custom_parser(
        move |text| {
            let text = text.trim().trim_end_matches(suffix.trim()).trim().replace(',', ".").replace('−', "-");
            text.parse()
                .ok()
                .filter(|number: &f64| (*number as f32).is_finite() && !typing::was_cancelled(&ctx))
        },
    )
}

/// A length in a dialog. It takes typing as a setting does.
pub fn metres_field(ui: &mut Ui, field: DragValue, name: &str) -> Response {
    let response = ui.add(when_finished(ui, field, " m"));
    typing::follow(&response);
    named(response, name)
}

/// A number that drags or takes typing, with its unit and a bar over its usual range.
pub fn number_field(ui: &mut Ui, number: &mut f64, setting: &Setting, whole: bool, width: f32) -> Response {
    let span = setting.usual.map_or(number.abs().max(4.0), |(low, high)| high - low);
    let mut field = when_finished(ui, DragValue::new(number), setting.unit.suffix())
        .speed(if whole { 0.1 } else { span / 300.0 })
        .custom_formatter(|number, _| (number as f32).to_string());
    if whole {
        field = field.max_decimals(0);
    }
    if let Some((least, most)) = setting.legal.or(whole.then_some((0.0, f64::from(u32::MAX)))) {
        field = field.range(least..=most);
    }
    let response = ui.add_sized([width.max(24.0), theme::ROW - 2.0], field);
    typing::follow(&response);
    if let Some((low, high)) = setting.usual.filter(|_| !response.has_focus()) {
        let track = response.rect.shrink2(vec2(3.0, 0.0));
        let share = ((*number - low) / (high - low)).clamp(0.0, 1.0) as f32;
        let bar = Rect::from_min_size(track.left_bottom() - vec2(0.0, 2.0), vec2(track.width() * share, 2.0));
        ui.painter().rect_filled(bar, 1.0, theme::of(ui).accent.gamma_multiply(0.55));
    }
    response
}

/// A dialog's one text field. It takes the focus, and its text starts out selected.
pub fn text_field(ui: &mut Ui, text: &mut String, name: &str, width: f32) -> egui::Response {
    let mut output = egui::TextEdit::singleline(text).desired_width(width).margin(4.0).show(ui);
    let response = output.response.response.clone();
    if ui.memory(|memory| memory.focused().is_none()) {
        response.request_focus();
        output.state.cursor.set_char_range(Some(egui::text::CCursorRange::select_all(&output.galley)));
        output.state.clear_undoer();
        output.state.store(ui.ctx(), response.id);
    }
    named(response, name)
}

/// The answer to a dialog.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Choice {
    /// The main button, or Enter.
    Main,
    /// The other button at this index.
    Other(usize),
}

/// A dialog's last row.
pub fn buttons(ui: &mut Ui, main: &str, enabled: bool, others: &[&str]) -> Option<Choice> {
    ui.add_space(theme::GAP);
    let size = egui::vec2(ui.available_width(), theme::ROW + 4.0);
    let row = ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
        ui.spacing_mut().button_padding = egui::vec2(12.0, 4.0);
        let accepted = primary_button(ui, enabled, main).clicked();
        let other = others.iter().enumerate().filter(|(_, label)| ui.button(**label).clicked()).last();
        let entered = enabled && ui.input(|input| input.key_pressed(Key::Enter));
        other.map(|(index, _)| Choice::Other(index)).or((accepted || entered).then_some(Choice::Main))
    });
    row.inner
}

/// A hint that names keys, as this keyboard has them: what is Ctrl elsewhere is Cmd on a Mac.
pub fn key_hint(ui: &Ui, hint: &str) -> String {
    if ui.ctx().os().is_mac() { hint.replace("Ctrl", "Cmd") } else { hint.to_owned() }
}
