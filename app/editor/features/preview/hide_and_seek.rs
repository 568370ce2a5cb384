//! The places of hide and seek on the level, and their legend in a strip under it.

use eframe::egui::{
    Align, CursorIcon, Id, Label, Layout, Rect, RichText, Sense, Ui, UiBuilder, Vec2, WidgetInfo, WidgetType,
    vec2,
};
use egui_phosphor::regular as icon;
use lookout_sim::analysis::Round;

use crate::{
    editor::{
        session::Session,
        ui::{
            level_view::{
                Canvas, heat_map,
                hiding_places::{self, RADIUS},
            },
            theme, widgets,
        },
    },
    text::hide_and_seek as said,
};

const LEGEND_HEIGHT: f32 = 32.0;
const WIDEST_SCALE: f32 = 160.0;

pub fn legend_height(session: &Session) -> f32 {
    if session.hiding_places().is_some() { LEGEND_HEIGHT } else { 0.0 }
}

/// Where each place is on screen, by its index. While one hunt is watched, the rest would be in the way.
fn shown(session: &Session, canvas: &Canvas) -> Vec<(usize, Rect)> {
    let rounds = session.hiding_places().into_iter().flat_map(|game| game.rounds.iter().enumerate());
    let rounds = rounds.filter(|(index, _)| session.hide_and_seek.watched().is_none_or(|it| it == *index));
    let room =
        |round: &Round| Rect::from_center_size(canvas.at(round.place.at), Vec2::splat(2.0 * RADIUS + 2.0));
    let rooms = rounds.map(|(index, round)| (index, room(round)));
    rooms.filter(|(_, room)| canvas.painter.clip_rect().contains(room.center())).collect()
}

/// What labels must keep clear of.
pub fn areas(session: &Session, canvas: &Canvas) -> impl Iterator<Item = Rect> + use<> {
    shown(session, canvas).into_iter().map(|(_, room)| room)
}

/// Each takes the click that would otherwise go to the level.
pub fn places(ui: &Ui, session: &Session, canvas: &Canvas) {
    let Some(game) = session.hiding_places() else { return };
    let (scale, palette) = (hiding_places::scale(game), theme::of(ui));
    for (index, room) in shown(session, canvas) {
        let (round, painter) = (&game.rounds[index], &canvas.painter);
        let (name, is_watched) = (said::round(index, round), session.hide_and_seek.watched().is_some());
        let mark = ui.interact(room, Id::new(("hiding place", index)), Sense::CLICK);
        mark.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, &name));
        if mark.hovered() || is_watched {
            painter.circle_stroke(room.center(), 2.0 * RADIUS, (2.0, palette.accent));
        }
        // The intruder himself comes to stand on the one that is watched.
        if !is_watched {
            hiding_places::paint(painter, room.center(), round.seconds(), scale, palette);
        }
        let mark = mark.on_hover_cursor(CursorIcon::PointingHand);
        if mark.on_hover_text(format!("{name}. Click to watch.")).clicked() {
            session.watch_hunt(Some(index));
        }
    }
}

pub fn legend(ui: &mut Ui, rect: Rect, session: &Session) {
    let Some(game) = session.hiding_places() else { return };
    let (scale, watched) = (hiding_places::scale(game), session.hide_and_seek.watched());
    let inside = UiBuilder::new().max_rect(rect.shrink2(vec2(theme::PANE_MARGIN.into(), 0.0)));
    let ui = &mut ui.new_child(inside.layout(Layout::right_to_left(Align::Center)));
    if widgets::icon_button(ui, icon::X, "Hide the hiding places").clicked() {
        session.queue(|session| session.hide_and_seek.is_hidden = true);
    }
    let lines = match watched.and_then(|index| Some(said::round(index, game.rounds.get(index)?))) {
        Some(round) => {
            if ui.button("Back to the scenario").clicked() {
                session.watch_hunt(None);
            }
            [round, "The preview plays this hunt. Nothing is changed.".to_owned()]
        }
        None => {
            heat_map::legend(ui, scale, WIDEST_SCALE.min(rect.width() / 5.0));
            for (key, found) in [("found after", Some(0.0)), ("gets away", None)] {
                ui.small(key);
                let (swatch, _) = ui.allocate_exact_size(Vec2::splat(2.0 * RADIUS), Sense::hover());
                hiding_places::paint(ui.painter(), swatch.center(), found, scale, theme::of(ui));
            }
            [
                format!("Found in {:.0}% of places", game.percent_found()),
                "Click a place to watch that hunt.".to_owned(),
            ]
        }
    };
    ui.with_layout(Layout::top_down(Align::Min), |ui| {
        let [title, hint] = lines.map(|line| RichText::new(line).small());
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.add_space(2.0);
        ui.add(Label::new(title).truncate());
        ui.add(Label::new(hint.weak()).truncate());
    });
}
