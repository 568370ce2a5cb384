//! What is shown when a played mission ends: the take beside the best route.

use eframe::egui::{Grid, RichText, Ui};
use lookout_sim::mission::{Answer, Ending};

use super::{PLAY, WATCH};
use crate::{
    editor::{
        session::{Dialog, Flow, Session, mission::Played, pane::Pane},
        ui::{
            theme,
            widgets::{Choice, buttons},
        },
    },
    text::{mission as text, words},
};

/// Opens the summary of a take that has just ended.
pub fn update(session: &mut Session) {
    if let Some(played) = session.mission.played.take() {
        session.ask(played);
    }
}

impl Dialog for Played {
    fn title(&self) -> String {
        match &self.referee.ending {
            Some((Ending::Won, _)) if self.referee.suspicious.is_empty() => {
                "You won, and nobody suspected".to_owned()
            }
            Some((Ending::Won, _)) => "You won".to_owned(),
            Some((Ending::Caught(event), _)) => format!("Caught by {}", event.who),
            _ => "Out of time".to_owned(),
        }
    }

    fn show(&mut self, ui: &mut Ui, session: &Session) -> Flow {
        let capture =
            if let Some((Ending::Caught(event), _)) = &self.referee.ending { Some(event) } else { None };
        if let Some((event, run)) = capture.zip(session.recording()) {
            ui.label(format!(
                "At {:.1} s, {}.",
                run.stage().seconds(event.tick),
                words::sentence(event, &run)
            ));
        }
        self.table(ui, session);
        ui.weak(format!("It is kept as \"{}\", in the Mission pane.", self.take));
        let others = ["Play again", "Watch the best route", "See why"];
        let others = Vec::from_iter(others.into_iter().enumerate().filter(|(index, _)| match index {
            1 => session.mission.answer().and_then(Answer::route).is_some(),
            2 => capture.is_some(),
            _ => true,
        }));
        let Some(choice) = buttons(ui, "Done", true, &Vec::from_iter(others.iter().map(|it| it.1))) else {
            return Flow::Stay;
        };
        match (if let Choice::Other(index) = choice { Some(others[index].0) } else { None }, capture) {
            (Some(0), _) => session.queue(|session| (PLAY.run)(session)),
            (Some(1), _) => session.queue(|session| {
                session.mission.chosen = 0;
                (WATCH.run)(session);
            }),
            (Some(_), Some(event)) => {
                session.go_to_event(event);
                session.show_pane(Pane::Why);
            }
            _ => {}
        }
        Flow::Close
    }
}

impl Played {
    fn table(&self, ui: &mut Ui, session: &Session) -> Option<()> {
        let (search, referee) = (&session.mission, &self.referee);
        let (mission, best) =
            (search.stage()?.def().mission.as_ref()?, search.answer().and_then(Answer::route));
        let time = |seconds: Option<f32>| {
            seconds.map_or("–".to_owned(), |it| format!("{:.1} s", it - mission.start))
        };
        Grid::new("summary").num_columns(3).spacing([4.0 * theme::GAP, 2.0]).show(ui, |ui| {
            ["", "You", "Best route"]
                .into_iter()
                .for_each(|title| drop(ui.label(RichText::new(title).strong())));
            ui.end_row();
            for goal in 0..mission.goals.len() {
                ui.weak(format!("Goal {}", goal + 1));
                ui.label(time(referee.reached.get(goal).map(|&seconds| seconds as f32)));
                ui.label(time(best.and_then(|route| route.goals.get(goal).copied())));
                ui.end_row();
            }
            ui.weak("Grew suspicious");
            ui.label(if referee.suspicious.is_empty() {
                "nobody".to_owned()
            } else {
                text::listed(&referee.suspicious)
            });
            ui.label(match search.answer() {
                Some(Answer::Beatable(_)) => "nobody",
                Some(Answer::Unbeatable(_)) => "there is no unnoticed route",
                None => "not found yet",
            });
            ui.end_row();
        });
        Some(())
    }
}
