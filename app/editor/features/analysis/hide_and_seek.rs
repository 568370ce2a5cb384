//! The controls and figures of hide and seek. Its places are marked on the preview.

use std::{collections::BTreeSet, sync::Arc};

use eframe::egui::{Button, ComboBox, ScrollArea, Sense, Ui, Vec2, vec2};
use lookout_schema::{Name, Unit, setting};
use lookout_sim::analysis::{HideAndSeek, HideRules, Round, squad_of};

use super::{controls, count, number, out_of_date, row, save_as, stance_chips};
use crate::{
    editor::{
        session::{Session, pane::Pane},
        ui::{
            level_view::{hiding_places, map_image},
            plot::{Axis, Chart, line},
            theme, widgets,
        },
    },
    text::hide_and_seek as said,
};

const LIST_WIDTH: f32 = 250.0;
const NEAREST: &str = "The nearest";

pub fn show(ui: &mut Ui, session: &Session) {
    ui.horizontal_top(|ui| {
        controls(ui, |ui| ask(ui, session));
        ui.vertical(|ui| answer(ui, session));
    });
}

fn ask(ui: &mut Ui, session: &Session) {
    let overlay = &session.hide_and_seek;
    ui.horizontal_wrapped(|ui| {
        if widgets::primary_button(ui, true, "Run the hunts").clicked() {
            session.play_hide_and_seek();
            // The places lie over the preview, which may be behind this pane.
            session.show_pane(Pane::Preview);
        }
        let save = ui.add_enabled(session.hide_and_seek().is_some(), Button::new("Save as PNG…"));
        if let Some(((subject, _), game)) = overlay.work.answer().filter(|_| save.clicked()) {
            let (subject, game) = (subject.clone(), Arc::clone(game));
            save_as(session, "Save the map", "png", move || {
                map_image::hide_and_seek_png(&game, &subject.stage().map_err(|why| why.to_string())?)
            });
        }
    });
    let mut rules = overlay.rules.clone();
    let limited = |[least, most]: [f32; 2], it: lookout_schema::Setting| it.legal(least.into(), most.into());
    row(ui, "Places", |ui| {
        count(ui, "Hiding places", &mut rules.places, [1, HideRules::MOST_PLACES]);
        ui.weak("up to");
        number(ui, "How far he runs", &mut rules.reach, &limited(HideRules::REACH, setting::metres(100.0)))
            .on_hover_text("The furthest that he runs, on foot");
        ui.weak("away");
    });
    row(ui, "He hides", |ui| stance_chips(ui, "Hiding", &mut rules.stance));
    row(ui, "For", |ui| {
        number(
            ui,
            "Time to find him",
            &mut rules.within,
            &limited(HideRules::WITHIN, setting::seconds(180.0)),
        )
    })
    .on_hover_text("He has got away if he is not found within this time of the alarm");
    squad_picker(ui, session, &mut rules.squad);
    if rules != overlay.rules {
        session.queue(move |session| session.hide_and_seek.rules = rules);
    }
}

fn squad_picker(ui: &mut Ui, session: &Session, chosen: &mut Option<Name>) {
    let Some(run) = session.recording() else { return };
    let squads = BTreeSet::from_iter(run.stage().def().guards.iter().map(squad_of));
    if squads.len() < 2 && chosen.is_none() {
        return;
    }
    row(ui, "Squad", |ui| {
        let shown = chosen.as_ref().map_or(NEAREST, Name::as_str).to_owned();
        let combo = ComboBox::from_id_salt("seekers").width(150.0).truncate().selected_text(shown);
        let list = |ui: &mut Ui| {
            ui.selectable_value(chosen, None, NEAREST);
            for squad in squads {
                ui.selectable_value(chosen, Some(squad.clone()), squad.as_str());
            }
        };
        widgets::named(combo.show_ui(ui, list).response, "Seekers")
            .on_hover_text("To whom he gives himself away. Others join in by their own senses and relays");
    });
}

fn answer(ui: &mut Ui, session: &Session) {
    let overlay = &session.hide_and_seek;
    ui.horizontal_wrapped(|ui| {
        if let Some((_, game)) = overlay.work.answer().filter(|_| !overlay.work.is_running()) {
            ui.strong(said::verdict(game));
            if session.hide_and_seek().is_none() {
                out_of_date(ui);
            } else if overlay.is_hidden && ui.button("Show on the level").clicked() {
                session.queue(|session| session.hide_and_seek.is_hidden = false);
            }
        }
        if overlay.work.progress(ui) {
            session.queue(|session| session.hide_and_seek.work.cancel());
        }
    });
    let Some((_, game)) = overlay.work.answer() else {
        let advice = "The intruder gives himself away where he stands, runs, and hides.\n\
            Run a hunt for each of many hiding places, to see how often and how soon he is found.";
        return widgets::empty_pane(ui, if overlay.work.is_running() { "Hunting…" } else { advice });
    };
    widgets::note(ui, &format!("{} {}", said::opening(game), said::details(game)));
    ui.horizontal_top(|ui| {
        let size = vec2(LIST_WIDTH.min(ui.available_width() / 2.0), ui.available_height());
        ui.allocate_ui(size, |ui| ui.vertical(|ui| list(ui, session, game)));
        ui.vertical(|ui| curve(ui, game));
    });
}

/// Where he gets away comes first, and then the longest hunts.
fn list(ui: &mut Ui, session: &Session, game: &HideAndSeek) {
    let mut rounds = Vec::from_iter(game.rounds.iter().enumerate());
    let length = |round: &Round| round.seconds().unwrap_or(f32::INFINITY);
    rounds.sort_by(|a, b| length(b.1).total_cmp(&length(a.1)));
    let (is_current, watched) = (session.hide_and_seek().is_some(), session.hide_and_seek.watched());
    let area = ScrollArea::vertical().id_salt("hunts").auto_shrink(false);
    area.show_rows(ui, ui.spacing().interact_size.y, rounds.len(), |ui, shown| {
        for &(index, round) in &rounds[shown] {
            ui.horizontal(|ui| {
                let (mark, _) =
                    ui.allocate_exact_size(Vec2::splat(2.0 * hiding_places::RADIUS), Sense::hover());
                let scale = hiding_places::scale(game);
                hiding_places::paint(ui.painter(), mark.center(), round.seconds(), scale, theme::of(ui));
                let name = said::round(index, round);
                let item =
                    ui.add_enabled(is_current, Button::selectable(watched == Some(index), &name).truncate());
                if widgets::named(item, &format!("Watch {name}")).clicked() {
                    session.watch_hunt(Some(index));
                    session.show_pane(Pane::Preview);
                }
            });
        }
    });
}

/// The share of the places in which he has been found, by time.
fn curve(ui: &mut Ui, game: &HideAndSeek) {
    let (palette, each) = (theme::of(ui), 100.0 / game.rounds.len() as f32);
    let steps = game.times().into_iter().enumerate();
    let steps =
        steps.flat_map(|(before, seconds)| [before, before + 1].map(|found| [seconds, found as f32 * each]));
    let points = [[0.0, 0.0]].into_iter().chain(steps).chain([[game.rules.within, game.percent_found()]]);
    let axes = [&Axis { unit: Unit::Seconds, ..Axis::plain("") }, &Axis::plain("")];
    // The top tick's label stands half above the plot.
    ui.add_space(theme::GAP);
    let view = [[0.0, 1.06 * game.rules.within], [-3.0, 105.0]];
    let chart = Chart { name: "Share found by time", axes, view, size: ui.available_size() };
    let (_, mapping) = chart.show(ui, vec![line(points, palette.accent)]);
    let key = "% found, since the alarm".to_owned();
    mapping.caption(ui.painter(), eframe::egui::Align2::LEFT_TOP, key, [palette.weak, palette.canvas]);
}
