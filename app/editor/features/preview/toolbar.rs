use eframe::egui::{self, Align, Label, Layout, Margin, Popup, PopupCloseBehavior, RichText, Ui, Vec2, vec2};
use egui_phosphor::regular as icon;
use lookout_project::{FileId, Kind};

use super::{eye, overlay};
use crate::editor::{
    features::{author::Author, capture, mission, play},
    session::{Session, Workspace},
    ui::{theme, widgets},
};

/// With more layers than this, they move into a menu.
const MOST_CHIPS: usize = 3;
/// They do so too with fewer points than this left in the row.
const CHIP_ROOM: f32 = 260.0;
/// In a pane lower or narrower than this, the level gets the room that the tools would take.
const SMALL_PANE: Vec2 = vec2(440.0, 240.0);
/// In a narrower one, buttons are only glyphs.
const ROOM_FOR_WORDS: f32 = 620.0;

/// Whether the preview is the small one beside a workspace's main pane.
pub fn is_aside(session: &Session) -> bool {
    matches!(session.workspace(), Workspace::Logic | Workspace::Review) && !session.window.maximised
}

/// Returns whether to frame the level.
pub fn show(ui: &mut Ui, session: &Session, author: &mut Author) -> bool {
    let is_small =
        is_aside(session) || ui.available_width() < SMALL_PANE.x || ui.available_height() < SMALL_PANE.y;
    let is_narrow = is_small || ui.available_width() < ROOM_FOR_WORDS;
    let shown = egui::Frame::new().inner_margin(Margin::symmetric(theme::PANE_MARGIN, 4)).show(ui, |ui| {
        let frame = ui
            .horizontal(|ui| {
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| title_row(ui, session, is_narrow))
                    .inner
            })
            .inner;
        match session.scenario() {
            None => capture::description(ui, session),
            Some(_) if is_small => {}
            Some(scenario) => {
                if let Some(description) = description(session, scenario) {
                    ui.label(RichText::new(description).small().weak());
                }
                tool_row(ui, session, author);
            }
        }
        frame
    });
    if !is_small && session.scenario().is_some() {
        mission::bar(ui, session);
    }
    shown.inner
}

fn description(session: &Session, scenario: &FileId) -> Option<String> {
    let sheet = session.sheet(scenario)?;
    sheet.values.get("description")?.text().filter(|text| !text.is_empty()).map(str::to_owned)
}

/// Returns whether to frame the level.
fn title_row(ui: &mut Ui, session: &Session, is_narrow: bool) -> bool {
    if is_narrow {
        ui.spacing_mut().item_spacing.x = 2.0;
    }
    let frame = widgets::icon_button(ui, icon::FRAME_CORNERS, "Frame the level").clicked();
    let button = match is_narrow {
        true => widgets::icon_button(ui, icon::STACK_SIMPLE, "Overlays"),
        false => widgets::named(ui.button(format!("{} Overlays", icon::STACK_SIMPLE)), "Overlays"),
    };
    let menu = Popup::menu(&button).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    menu.show(|ui| overlay::menu(ui, session));
    let Some(scenario) = session.scenario() else {
        eye::in_toolbar(ui, session);
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| capture::title(ui, session));
        return frame;
    };
    play::button(ui, session, is_narrow);
    ui.separator();
    layers(ui, session, is_narrow);
    seed(ui, session);
    eye::in_toolbar(ui, session);
    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
        let title =
            Label::new(RichText::new(scenario.name()).strong()).truncate().sense(egui::Sense::click());
        if ui.add(title).on_hover_text("Show the scenario's settings").clicked() {
            session.inspect(scenario.clone());
        }
    });
    frame
}

fn tool_row(ui: &mut Ui, session: &Session, author: &mut Author) {
    ui.add_enabled_ui(session.playing().is_none(), |ui| ui.horizontal_wrapped(|ui| author.strip(ui)));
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

fn layers(ui: &mut Ui, session: &Session, is_narrow: bool) {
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
    if layers.len() <= MOST_CHIPS && ui.available_width() > CHIP_ROOM {
        chips(ui, true);
        if !is_narrow {
            ui.weak("Layers");
        }
    } else {
        let name = format!("Layers ({active} on)");
        let text = if is_narrow { active.to_string() } else { name.clone() };
        let button = widgets::named(ui.button(format!("{} {text}", icon::STACK)), &name).on_hover_text(name);
        Popup::menu(&button)
            .close_behavior(PopupCloseBehavior::CloseOnClickOutside)
            .show(|ui| chips(ui, false));
    }
}
