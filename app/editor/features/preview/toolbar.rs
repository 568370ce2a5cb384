use eframe::egui::{
    self, Align, Label, Layout, Margin, Popup, PopupCloseBehavior, RichText, ScrollArea, Ui,
    scroll_area::ScrollBarVisibility,
};
use egui_phosphor::regular as icon;
use lookout_project::Kind;
use lookout_schema::Node;

use super::overlay;
use crate::editor::{
    features::{author::Author, capture, play},
    session::Session,
    ui::{theme, widgets},
};

/// With more layers than this, they move into a menu.
const MOST_CHIPS: usize = 3;

/// Returns whether to frame the level.
pub fn show(ui: &mut Ui, session: &Session, author: &mut Author) -> bool {
    let scenario = session.scenario().cloned();
    let mut frame = false;
    egui::Frame::new().inner_margin(Margin::symmetric(theme::PANE_MARGIN, 4)).show(ui, |ui| {
        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                frame = widgets::icon_button(ui, icon::FRAME_CORNERS, "Frame the level").clicked();
                let button =
                    widgets::named(ui.button(format!("{} Overlays", icon::STACK_SIMPLE)), "Overlays");
                let menu = Popup::menu(&button).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
                menu.show(|ui| overlay::menu(ui, session));
                ui.separator();
                let Some(scenario) = &scenario else {
                    ui.with_layout(Layout::left_to_right(Align::Center), |ui| capture::title(ui, session));
                    return;
                };
                layers(ui, session);
                seed(ui, session);
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    let title = Label::new(RichText::new(scenario.name()).strong())
                        .truncate()
                        .sense(egui::Sense::click());
                    if ui.add(title).on_hover_text("Show the scenario's settings").clicked() {
                        session.inspect(scenario.clone());
                    }
                });
            });
        });
        let Some(scenario) = &scenario else { return capture::description(ui, session) };
        let sheet = session.sheet(scenario);
        let description =
            sheet.as_ref().and_then(|sheet| sheet.values.get("description")).and_then(Node::text);
        if let Some(description) = description.filter(|text| !text.is_empty()) {
            ui.label(RichText::new(description).small().weak());
        }
        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                play::button(ui, session);
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    let strip =
                        ScrollArea::horizontal().scroll_bar_visibility(ScrollBarVisibility::AlwaysHidden);
                    ui.add_enabled_ui(session.playing().is_none(), |ui| {
                        strip.show(ui, |ui| author.strip(ui))
                    });
                });
            });
        });
    });
    frame
}

fn seed(ui: &mut Ui, session: &Session) {
    let Some(seed) = session.run.seed else { return };
    let chip = widgets::named(
        ui.selectable_label(true, format!("Seed {seed} {}", icon::X)),
        &format!("Seed {seed}"),
    );
    if chip.on_hover_text("A check failed with this seed. Click to go back to the scenario's own").clicked() {
        session.queue(|session| session.run.seed = None);
    }
}

fn layers(ui: &mut Ui, session: &Session) {
    let layers = session.document().available(Kind::Layer);
    // The scenario and its timeline put layers on guards too.
    let moment = session.moment();
    let in_run = |name: &str| {
        let mut guards = moment.iter().flat_map(|moment| moment.guards());
        guards.any(|guard| guard.layers().iter().any(|layer| layer == name))
    };
    let active = layers.iter().filter(|layer| in_run(layer.name())).count();
    let chips = |ui: &mut Ui, backwards: bool| {
        let mut order: Vec<_> = layers.iter().collect();
        order.sort_by_key(|layer| layer.name().to_lowercase());
        if backwards {
            order.reverse();
        }
        for layer in order {
            let chosen = session.run.layers.iter().any(|name| name == layer.name());
            let (text, name, tip) = if !chosen && in_run(layer.name()) {
                (
                    RichText::new(format!("{} {layer}", icon::FILM_SLATE)).color(theme::of(ui).accent),
                    format!("Preview with {layer}, which the scenario has on"),
                    "The scenario has this layer on now. Click to put it over every guard from the start",
                )
            } else {
                (
                    RichText::new(layer.name()),
                    format!("Preview with {layer}"),
                    "Put this layer over every guard in the preview",
                )
            };
            if widgets::named(ui.selectable_label(chosen, text), &name).on_hover_text(tip).clicked() {
                session.toggle_layer(layer.name());
            }
        }
    };
    if layers.len() <= MOST_CHIPS {
        chips(ui, true);
        ui.weak("Layers");
    } else {
        let button = ui.button(format!("{} Layers ({active} on)", icon::STACK));
        Popup::menu(&button)
            .close_behavior(PopupCloseBehavior::CloseOnClickOutside)
            .show(|ui| chips(ui, false));
    }
}
