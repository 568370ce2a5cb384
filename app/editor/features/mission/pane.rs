//! The Mission pane: the verdict, what a route may do, the routes, who is to blame, and the takes.

use eframe::egui::{Align, Button, Grid, Label, Layout, Rect, RichText, ScrollArea, Sense, Ui, pos2, vec2};
use egui_phosphor::regular as icon;
use lookout_schema::{Described, Path};
use lookout_sim::{
    def::{MissionDef, ObjectKind, ScenarioDef},
    mission::{Answer, Blame, Closeness, Closure, Difficulty, Pinch, Rated},
};

use super::{bar, takes::Takes};
use crate::{
    editor::{
        features::checks,
        session::Session,
        ui::{theme, widgets},
    },
    text::{mission as text, words},
};

const CLOSENESS_HEIGHT: f32 = 34.0;
const BLAME_BAR: f32 = 3.0;

#[derive(Default)]
pub struct MissionPane {
    takes: Takes,
}

pub(super) fn heading(ui: &mut Ui, title: &str, help: &str) {
    ui.add_space(theme::GAP);
    ui.strong(title).on_hover_text(help);
}

impl MissionPane {
    pub fn show(&mut self, ui: &mut Ui, session: &Session) {
        if session.scenario().is_none() {
            return widgets::empty_pane(ui, "Open a scenario to give it a mission.");
        }
        session.ask_for_difficulty();
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            let status = bar::verdict(ui, session);
            widgets::banner(ui, status.colour, |ui| ui.label(&status.words));
            if session.mission.stage().is_some() {
                options(ui, session);
                findings(ui, session);
            }
            self.takes.show(ui, session);
        });
    }
}

/// The settings that change the answer most. The rest are in the inspector.
fn options(ui: &mut Ui, session: &Session) -> Option<()> {
    let (file, path) = (session.scenario()?, Path::dotted("mission"));
    let old = MissionDef::from_node(session.sheet(file)?.values.at(&path)?)?;
    let mut mission = old.clone();
    ui.horizontal_wrapped(|ui| {
        ui.checkbox(&mut mission.prone, "Crawling").on_hover_text("A route may lie down and crawl");
        ui.checkbox(&mut mission.glimpses, "Glimpses")
            .on_hover_text("A route may be glimpsed, as long as no guard grows Suspicious");
        if widgets::icon_button(ui, icon::SLIDERS_HORIZONTAL, "All the mission's settings").clicked() {
            session.inspect_part(file.clone(), path.clone());
            session.raise_inspector();
        }
    });
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 1.0;
        ui.spacing_mut().button_padding.x = 4.0;
        for (noun, count) in [("throw", &mut mission.throws), ("takedown", &mut mission.takedowns)] {
            ui.weak(format!("{}s ", words::capitalised(noun)));
            for choice in 0..=2 {
                let name = format!("Allow {}", words::count(choice as usize, noun));
                widgets::named(ui.selectable_value(count, choice, choice.to_string()), &name)
                    .on_hover_text(name);
            }
            ui.add_space(theme::GAP);
        }
    });
    if mission != old {
        session.end_gesture();
        session.edit("Change the mission", session.document().with_value(file, &path, mission.to_node()));
    }
    Some(())
}

fn findings(ui: &mut Ui, session: &Session) -> Option<()> {
    let search = &session.mission;
    let (def, answer) = (search.stage()?.def(), search.answer()?);
    if let Answer::Unbeatable(none) = answer {
        let advice = match none.closure {
            Closure::AtTheStart(_) => "Move the start out of his sight, turn him, or add cover.",
            Closure::Time(_) => "Raise the scenario's duration.",
            Closure::Door(_) => "Unlock the door, or open it in the timeline.",
            _ => {
                "The tint and the ring are as far as the search gets. Its attempt is drawn until a real run is noticed. \
                Move a guard who closes the way, turn him, give him a patrol, or add cover."
            }
        };
        widgets::note(ui, advice);
    }
    if let Some(Pinch::At { guards, .. }) = search.window().and_then(|window| window.pinch.as_ref())
        && !guards.is_empty()
    {
        widgets::note(
            ui,
            &format!(
                "A player who is any later at the tightest moment is noticed by {}.",
                text::listed(guards)
            ),
        );
    }
    let menu =
        ui.menu_button(format!("{} Keep it so", icon::LIST_CHECKS), |ui| checks::mission_menu(ui, session));
    widgets::named(menu.response, "Add a mission check")
        .on_hover_text("Add a check that holds the mission to this");
    let Some(difficulty) = search.difficulty() else {
        ui.horizontal_wrapped(|ui| {
            if search.is_running() {
                ui.weak("Measuring the difficulty…");
            } else if ui.button("Measure the difficulty").clicked() {
                session.queue(|session| session.mission.retry());
            }
            if search.difficulty.progress(ui) {
                session.queue(|session| session.mission.difficulty.cancel());
            }
        });
        return None;
    };
    if let Some(warning) = text::bypass(difficulty) {
        widgets::banner(ui, theme::of(ui).warning, |ui| {
            ui.label(format!("{}.", words::capitalised(&warning)))
        });
    }
    if let Some(chosen) = difficulty.routes.get(search.chosen) {
        routes(ui, session, difficulty);
        widgets::note(ui, "The share of start times, and of players with sloppy timing, that get through.");
        details(ui, session, def, chosen);
        choke_points(ui, def, difficulty);
    }
    if !difficulty.blame.is_empty() {
        heading(
            ui,
            "Blame",
            "Each guard's share of the time that the guards cost, alone and among the others",
        );
        widgets::note(
            ui,
            match answer {
                Answer::Beatable(_) => "Each guard's share of the time that the guards cost.",
                Answer::Unbeatable(_) => {
                    "Each guard's share of the cost, also beyond where the way is first closed."
                }
            },
        );
    }
    for it in &difficulty.blame {
        // A caption keeps close to its guard.
        ui.scope(|ui| {
            (ui.spacing_mut().item_spacing.y, ui.spacing_mut().interact_size.y) = (1.0, 0.0);
            blame(ui, session, def, it);
        });
        ui.add_space(theme::GAP / 2.0);
    }
    Some(())
}

fn routes(ui: &mut Ui, session: &Session, difficulty: &Difficulty) {
    const COLUMNS: [(&str, &str); 3] = [
        ("Time", "From the start to the last goal"),
        ("Starts", "The share of start times at which the route works just as it is"),
        ("Sloppy", "The share of players who get through when their timing slips by up to half a second"),
    ];
    ui.add_space(theme::GAP);
    Grid::new("routes").num_columns(4).min_col_width(0.0).spacing([1.5 * theme::GAP, 0.0]).show(ui, |ui| {
        ui.strong("Routes");
        COLUMNS.into_iter().for_each(|(title, help)| {
            drop(ui.label(RichText::new(title).small().weak()).on_hover_text(help))
        });
        ui.end_row();
        for (index, rated) in difficulty.routes.iter().enumerate() {
            let button =
                Button::selectable(index == session.mission.chosen, text::route_name(difficulty, index));
            if ui.add(button).on_hover_text("Draw this route on the level, to watch or edit").clicked() {
                session.queue(move |session| {
                    session.mission.chosen = index;
                    if session.mission.watched.take().is_some() {
                        (super::WATCH.run)(session);
                    }
                });
            }
            ui.label(text::seconds(rated.route.seconds));
            ui.label(text::share(rated.start_times));
            ui.label(text::share(rated.with_slips));
            ui.end_row();
        }
    });
}

fn details(ui: &mut Ui, session: &Session, def: &ScenarioDef, rated: &Rated) {
    heading(
        ui,
        "Closeness to guards",
        "The sum over the guards of 1 / distance³ on foot, from the route's start to its end",
    );
    if let Some(seconds) = closeness(ui, &rated.closeness) {
        (super::WATCH.run)(session);
        session.queue(move |session| {
            (session.playback.seconds, session.playback.playing) = (seconds.into(), false)
        });
    }
    widgets::note(
        ui,
        &match (&rated.closeness, text::nearest(&def.level, &rated.closeness)) {
            (Closeness { nearest: None, .. }, never) => format!("{}.", words::capitalised(&never)),
            (Closeness { total, .. }, nearest) => format!("{total:.2} in all. Nearest: {nearest}."),
        },
    );
}

/// A bar for each half second. Returns the time of one that was clicked.
fn closeness(ui: &mut Ui, closeness: &Closeness) -> Option<f32> {
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), CLOSENESS_HEIGHT), Sense::click());
    ui.painter().rect_filled(rect, theme::RADIUS, theme::of(ui).canvas);
    let width = rect.width() / closeness.along.len().max(1) as f32;
    for (index, &(_, _, value)) in closeness.along.iter().enumerate() {
        let (left, risk) = (rect.left() + index as f32 * width, Closeness::risk(value));
        let bar = Rect::from_min_max(
            pos2(left, rect.bottom() - 1.0 - risk * (rect.height() - 1.0)),
            pos2(left + width, rect.bottom()),
        );
        ui.painter().rect_filled(bar, 0.0, theme::of(ui).risk(risk));
    }
    let response = widgets::picture(response, "Closeness to guards along the route")
        .on_hover_text("Click to go to that moment");
    let pointer = response.interact_pointer_pos().filter(|_| response.clicked())?;
    closeness.along.get(((pointer.x - rect.left()) / width) as usize).map(|(seconds, ..)| *seconds)
}

fn choke_points(ui: &mut Ui, def: &ScenarioDef, difficulty: &Difficulty) {
    heading(
        ui,
        "Choke points",
        "Places that every unnoticed route passes within 2 m of. A guard there is felt most",
    );
    if difficulty.choke_points.is_empty() {
        widgets::note(ui, "None, away from the start and the goals.");
    }
    for &at in &difficulty.choke_points {
        ui.add(
            Label::new(format!(
                "{} {}",
                icon::HOURGLASS_SIMPLE,
                words::capitalised(&text::place(&def.level, at))
            ))
            .truncate(),
        );
    }
}

fn blame(ui: &mut Ui, session: &Session, def: &ScenarioDef, blame: &Blame) {
    let (palette, size) = (theme::of(ui), vec2(ui.available_width(), theme::ROW - 4.0));
    let name = RichText::new(blame.guard.as_str()).color(if blame.makes_a_difference() {
        palette.text
    } else {
        palette.weak
    });
    let row =
        Button::selectable(session.guard() == Some(&blame.guard), name).right_text(text::share(blame.share));
    let row = ui
        .with_layout(Layout::top_down_justified(Align::Min), |ui| ui.add(row.truncate().min_size(size)))
        .inner;
    let track = row.rect.shrink2(vec2(theme::GAP, 0.0)).with_min_y(row.rect.bottom() - BLAME_BAR);
    ui.painter().rect_filled(
        track.with_max_x(track.left() + track.width() * blame.share),
        1.0,
        palette.curious,
    );
    let row = widgets::named(row, &format!("Blame of {}", blame.guard));
    if row.hovered() {
        session.hover(&blame.guard);
    }
    if let Some(index) =
        def.guards.iter().position(|guard| guard.name == blame.guard).filter(|_| row.clicked())
    {
        session.select_items(session.item_at(&ObjectKind::Guard.list().index(index)));
    }
    ui.horizontal_top(|ui| {
        ui.add_space(theme::GAP + 1.0);
        widgets::note(ui, &text::blame(blame));
    });
}
