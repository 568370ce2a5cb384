//! A level map on the floor, and its legend in a strip under the level.

use eframe::egui::{Align, Label, Layout, Rect, Response, RichText, Ui, UiBuilder, vec2};
use egui_phosphor::regular as icon;

use super::Scene;
use crate::editor::{
    session::{
        Session,
        level_map::{Shown, Standing},
    },
    ui::{
        level_view::{View, heat_map},
        theme, widgets,
    },
};

const OPACITY: f32 = 0.7;
const OUT_OF_DATE_OPACITY: f32 = 0.3;
const LEGEND_HEIGHT: f32 = 32.0;
const WIDEST_SCALE: f32 = 220.0;

/// Returns whether there is one.
pub fn draw(scene: &Scene) -> bool {
    let Some(Shown { painted, standing, .. }) = scene.session.level_map.shown() else { return false };
    let (canvas, area) = (&scene.canvas, painted.map.grid.area());
    let opacity = if standing == Standing::OutOfDate { OUT_OF_DATE_OPACITY } else { OPACITY };
    painted.paint(&canvas.painter, Rect::from_two_pos(canvas.at(area.min), canvas.at(area.max)), opacity);
    true
}

pub fn legend_height(session: &Session) -> f32 {
    if session.level_map.shown().is_some() { LEGEND_HEIGHT } else { 0.0 }
}

/// It also reads out the cell under the pointer.
pub fn legend(ui: &mut Ui, rect: Rect, level: &Response, view: View, session: &Session) {
    let Some(shown) = session.level_map.shown() else { return };
    let painted = shown.painted;
    let (scale, palette) = (painted.scale, theme::of(ui));
    let (pointer, watched) = (level.hover_pos().map(|at| view.to_ground(at)), &session.level_map.watched);
    let watchers = watched.answer().filter(|_| !watched.is_running()).and_then(|(_, map)| map.at(pointer?));
    let watchers = watchers.map(|it| format!("; {}", crate::text::mission::watchers(it))).unwrap_or_default();
    let reading = match pointer.and_then(|at| painted.map.at(at)) {
        Some(spot) => RichText::new(format!("Here: {}{watchers}", scale.reading(spot))).color(palette.strong),
        None => RichText::new(format!("No colour: {}", scale.safe())).weak(),
    };
    let inside = UiBuilder::new().max_rect(rect.shrink2(vec2(theme::PANE_MARGIN.into(), 0.0)));
    let ui = &mut ui.new_child(inside.layout(Layout::right_to_left(Align::Center)));
    if widgets::icon_button(ui, icon::X, "Hide the map").clicked() {
        session.queue(|session| session.level_map.kind = None);
    }
    heat_map::legend(ui, scale, WIDEST_SCALE.min(rect.width() / 3.0));
    ui.with_layout(Layout::top_down(Align::Min), |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.add_space(2.0);
        ui.add(Label::new(RichText::new(shown.title()).small()).truncate());
        ui.add(Label::new(reading.small()).truncate());
    });
}
