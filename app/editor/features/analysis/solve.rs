//! Asks for a time, and finds the value of a setting that gives it.

use eframe::egui::{Button, ComboBox, Stroke, Ui};
use lookout_project::Document;
use lookout_runtime::Stance;
use lookout_schema::{Name, setting};
use lookout_sim::analysis::{Card, Feel, Progress, Solution, Stopped, SweptSetting, solve};

use super::{
    apply, controls, load_layers, load_preset, note, number,
    picker::Picker,
    row,
    spotting::{self, Series},
    stance_chips,
};
use crate::{
    analysis::applied,
    editor::{
        session::Session,
        ui::{background::Background, theme, widgets},
    },
    text::measures,
};

const GOALS: [&str; 3] = ["Spot a target", "Give up the hunt", "Calm down"];

pub struct SolveView {
    /// An index of [`GOALS`].
    goal: usize,
    stance: Stance,
    metres: f32,
    seconds: f32,
    picker: Picker,
    previewing: bool,
    work: Background<Question, Answer>,
}

#[derive(Clone, PartialEq)]
struct Question {
    document: Document,
    layers: Vec<Name>,
    swept: SweptSetting,
    goal: (Feel, f32),
}

struct Answer {
    solution: Solution,
    /// With the present value, and with the solution.
    cards: [Card; 2],
    document: Document,
}

impl Default for SolveView {
    fn default() -> Self {
        Self {
            goal: 0,
            stance: Stance::Crouch,
            metres: 10.0,
            seconds: 2.0,
            picker: Picker::new("meter.fill_rate"),
            previewing: false,
            work: Background::default(),
        }
    }
}

impl Question {
    fn answer(&self, progress: &Progress) -> Result<Answer, Stopped> {
        let Self { document, swept, .. } = self;
        let (preset, layers) = (load_preset(document, &swept.preset)?, load_layers(document, &self.layers)?);
        let solution = solve(&preset, &layers, swept, self.goal, progress)?;
        let card = |preset: &lookout_runtime::Preset| Card::of(&preset.with_layers(&layers), progress);
        Ok(Answer {
            solution,
            cards: [card(&preset)?, card(&swept.applied_to(&preset, solution.value))?],
            document: applied(document, swept, solution.value).map_err(Stopped::Refused)?,
        })
    }
}

impl SolveView {
    pub fn show(&mut self, ui: &mut Ui, session: &Session) {
        let Some(preset) = session.preset() else {
            return widgets::empty_pane(ui, "Pick a guard in the preview or in the project.");
        };
        ui.horizontal_top(|ui| {
            let mut question = None;
            controls(ui, |ui| question = self.ask(ui, session, preset.name().into()));
            if let Some(question) = question {
                self.work.follow(&session.ctx, question.clone(), Question::answer);
                ui.vertical(|ui| self.answer(ui, session, &question));
            }
        });
    }

    fn ask(&mut self, ui: &mut Ui, session: &Session, preset: Name) -> Option<Question> {
        row(ui, "Make", |ui| ui.strong(preset.as_str())).on_hover_text("Pick another guard in the project");
        row(ui, "", |ui| {
            let combo = ComboBox::from_id_salt("goal").width(150.0);
            widgets::named(combo.show_index(ui, &mut self.goal, GOALS.len(), |index| GOALS[index]), "Goal");
        });
        if self.goal == 0 {
            row(ui, "that is", |ui| stance_chips(ui, "Solve", &mut self.stance));
            row(ui, "at", |ui| {
                number(ui, "Distance", &mut self.metres, &setting::metres(40.0).legal(0.0, 10_000.0))
            });
        }
        row(ui, "in", |ui| {
            number(ui, "Wanted time", &mut self.seconds, &setting::seconds(10.0).legal(0.0, 300.0))
        });
        let swept = row(ui, "by turning", |ui| {
            self.picker.show(ui, "Setting to solve for", session.document(), &preset)
        });
        ui.horizontal_wrapped(|ui| self.work.status(ui));
        let feel = [Feel::Spot { stance: self.stance, metres: self.metres }, Feel::GiveUp, Feel::CalmDown]
            [self.goal];
        let (document, layers) = (session.document().clone(), session.run.layers.clone());
        Some(Question { document, layers, swept: swept?, goal: (feel, self.seconds) })
    }

    fn answer(&mut self, ui: &mut Ui, session: &Session, question: &Question) {
        let Some((asked, answer)) = self.work.answer() else {
            return widgets::empty_pane(ui, if self.work.is_running() { "Solving…" } else { "" });
        };
        let (Answer { solution, cards, document }, palette) = (&**answer, theme::of(ui));
        let colour = if solution.reached { palette.good } else { palette.warning };
        widgets::banner(ui, colour, |ui| ui.label(measures::solution(&asked.swept, asked.goal, solution)));
        let is_new = asked == question && solution.has_effect && asked.swept.value != Some(solution.value);
        ui.horizontal(|ui| {
            let label = format!("Apply {}", measures::value(&asked.swept, Some(solution.value)));
            if widgets::named(widgets::primary_button(ui, is_new, &label), "Apply the value").clicked() {
                self.previewing = false;
                apply(session, "Solve for a time", [(&asked.swept, solution.value)]);
            }
            let toggle =
                Button::selectable(self.previewing, "Try it in the preview").frame_when_inactive(true);
            self.previewing ^= ui.add_enabled(is_new || self.previewing, toggle).clicked();
            if self.previewing && asked.document == question.document {
                session.try_out(document);
                note(ui, "The preview runs this value. Nothing is changed yet.");
            }
        });
        let (Feel::Spot { stance, metres }, wanted) = asked.goal else { return };
        let series = cards.iter().zip([("Now", palette.weak, true), ("Solved", palette.accent, false)]);
        let series = series.filter_map(|(card, (name, colour, dashed))| {
            let curve = card.spotting.iter().find(|curve| curve.stance == stance)?;
            Some(Series { name: name.to_owned(), curve, colour, dashed })
        });
        // The top tick's label stands half above the plot.
        ui.add_space(theme::GAP);
        let (mark, size) = ([metres, wanted], ui.available_size());
        let mapping =
            spotting::plot(ui, "Solved and present times", &Vec::from_iter(series), Some(mark), size);
        ui.painter().circle_stroke(mapping.screen(mark), 5.0, Stroke::new(2.0, colour));
        let key = "Dashed: now. Solid: solved. Ring: wanted.".to_owned();
        mapping.caption(ui.painter(), eframe::egui::Align2::LEFT_TOP, key, [palette.weak, palette.canvas]);
    }
}
