//! The one line over the level that says whether its mission can be beaten.

use eframe::egui::{Align, Button, Color32, Frame, Label, Layout, Margin, RichText, Sense, Ui, vec2};
use egui_phosphor::regular as icon;
use lookout_sim::{Stage, analysis::Stopped, mission::Answer};

use super::{EDIT, PLAY, WATCH};
use crate::{
    editor::{
        features::play,
        session::{
            Playing, Session, Workspace,
            command::{Command, run_by},
            pane::Pane,
        },
        ui::{theme, widgets},
    },
    text::{mission as text, words},
};

/// In a narrower pane, its buttons are only glyphs.
const ROOM_FOR_WORDS: f32 = 820.0;

/// What the line says.
pub(super) struct Status {
    pub glyph: &'static str,
    pub colour: Color32,
    pub words: String,
    /// Whether the words are about the scenario as it is now.
    pub is_current: bool,
}

/// The Level workspace always has it, so that placing the first goal does not move the level.
pub fn show(ui: &mut Ui, session: &Session) {
    if session.mission.stage().is_none() && session.workspace() != Workspace::Level {
        return;
    }
    let (palette, status) = (theme::of(ui), status(ui, session));
    let frame = Frame::new().fill(palette.panel.lerp_to_gamma(status.colour, 0.14));
    frame.inner_margin(Margin::symmetric(theme::PANE_MARGIN, 2)).show(ui, |ui| {
        let size = vec2(ui.available_width(), theme::ROW);
        ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
            ui.set_min_size(size);
            if session.mission.stage().is_some() && session.playing().is_none() {
                buttons(ui, session, size.x >= ROOM_FOR_WORDS);
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.label(RichText::new(status.glyph).color(status.colour));
                let colour = if status.is_current { palette.strong } else { palette.weak };
                let line =
                    Label::new(RichText::new(&status.words).color(colour)).truncate().sense(Sense::click());
                if ui.add(line).on_hover_text("Show the Mission pane").clicked() {
                    session.show_pane(Pane::Mission);
                }
            });
        });
    });
}

fn buttons(ui: &mut Ui, session: &Session, has_room: bool) {
    let button = |ui: &mut Ui, command: &Command, word: &str| {
        let text = if has_room { format!("{} {word}", command.glyph) } else { command.glyph.to_owned() };
        run_by(ui, session, command, Button::new(text));
    };
    if session.mission.watched.is_some() {
        if widgets::icon_button(ui, icon::X, "Stop watching the route").clicked() {
            session.queue(|session| (session.mission.watched, session.playback.playing) = (None, false));
        }
        let take_over =
            ui.add_enabled((play::TAKE_OVER.enabled)(session), Button::new("Take over from here"));
        if take_over.on_hover_text(play::TAKE_OVER.tooltip(ui.ctx())).clicked() {
            (play::TAKE_OVER.run)(session);
        }
        return button(ui, &EDIT, "Edit");
    }
    button(ui, &PLAY, "Play");
    button(ui, &EDIT, "Edit");
    button(ui, &WATCH, "Watch");
    let search = &session.mission;
    if search.verdict.is_running() && search.verdict.progress(ui) {
        session.queue(|session| session.mission.verdict.cancel());
    } else if search.window.is_running() && search.window.progress(ui) {
        session.queue(|session| session.mission.window.cancel());
    } else if [search.verdict.stopped(), search.window.stopped()].contains(&Some(&Stopped::Cancelled))
        && ui.button("Search again").clicked()
    {
        session.queue(|session| session.mission.retry());
    }
}

fn status(ui: &Ui, session: &Session) -> Status {
    let palette = theme::of(ui);
    let plain = |glyph, words| Status { glyph, colour: palette.accent, words, is_current: true };
    if let Some(words) = session.playing().and_then(|playing| score(session, playing)) {
        return plain(icon::FLAG_CHECKERED, words);
    }
    match &session.mission.watched {
        Some(watched) => {
            plain(icon::PLAY_CIRCLE, format!("Watching: {}. The scenario is unchanged", watched.name))
        }
        None => verdict(ui, session),
    }
}

/// "Goal 2 of 3 · 12.4 s · the best route takes 43 s".
fn score(session: &Session, playing: &Playing) -> Option<String> {
    let (referee, now) = (playing.referee.as_ref()?, playing.take.recording().latest());
    let mission = now.stage().def().mission.as_ref()?;
    let best = session.mission.answer().and_then(Answer::route);
    let best = best.map(|route| format!(" · the best route takes {}", text::seconds(route.seconds)));
    Some(format!(
        "Goal {} of {} · {:.1} s{}",
        referee.reached.len() + 1,
        mission.goals.len(),
        (now.seconds() - f64::from(mission.start)).max(0.0),
        best.unwrap_or_default()
    ))
}

pub(super) fn verdict(ui: &Ui, session: &Session) -> Status {
    let (palette, search) = (theme::of(ui), &session.mission);
    let quiet = |glyph, words: &str| Status {
        glyph,
        colour: palette.weak,
        words: words.to_owned(),
        is_current: false,
    };
    let Some(stage) = search.stage() else {
        return quiet(
            icon::FLAG_PENNANT,
            "No mission yet. Place a goal (J) to learn whether this level can be beaten.",
        );
    };
    match (search.answer(), search.verdict.stopped().filter(|_| !search.verdict.is_running())) {
        (Some(answer), _) => {
            let is_beatable = answer.route().is_some();
            Status {
                glyph: if is_beatable { icon::CHECK_CIRCLE } else { icon::X_CIRCLE },
                colour: if is_beatable { palette.good } else { palette.error },
                words: sentence(session, stage, answer),
                // The last run that worked is not the scenario as it is.
                is_current: session.run.errors.is_empty(),
            }
        }
        (None, Some(Stopped::Cancelled)) => quiet(icon::PAUSE_CIRCLE, "The search was cancelled."),
        (None, Some(why)) => {
            let words = words::message(&why.to_string());
            Status { glyph: icon::WARNING, colour: palette.warning, words, is_current: true }
        }
        (None, None) => quiet(icon::CIRCLE_DASHED, "Searching for a route…"),
    }
}

fn sentence(session: &Session, stage: &Stage, answer: &Answer) -> String {
    let def = stage.def();
    let glimpses = def.mission.as_ref().is_some_and(|mission| mission.glimpses);
    let verdict = text::verdict(&def.level, glimpses, answer, session.mission.window());
    match &def.layers[..] {
        [] => verdict,
        layers => {
            let (first, rest) = verdict.split_at(1);
            format!("On {}, {}{rest}", text::listed(layers), first.to_lowercase())
        }
    }
}
