//! Asks for a time, and finds the value of a setting that gives it.

use eframe::egui::{Button, ComboBox, Stroke, Ui};
use lookout_project::Document;
use lookout_runtime::Stance;
use lookout_schema::{Name, setting};
use lookout_sim::analysis::{Card, Feel, Measure, Owner, Progress, Solution, Stopped, SweptSetting, solve};

use super::{
    apply, controls, load_layers, load_preset, number,
    picker::Picker,
    row,
    solve_outcome::OutcomeSolver,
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
    /// An index of [`GOALS`], and after those of [`Measure::ALL`].
    goal: usize,
    outcomes: OutcomeSolver,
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
    preset: Name,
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
            outcomes: OutcomeSolver::default(),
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
        let (preset, layers) = (load_preset(document, &self.preset)?, load_layers(document, &self.layers)?);
        let solution = solve(&preset, &layers, swept, self.goal, progress)?;
        let card = |preset: &lookout_runtime::Preset| Card::of(&preset.with_layers(&layers), progress);
        Ok(Answer {
            solution,
            cards: [card(&preset)?, card(&swept.applied_to(&preset, solution.value))?],
            document: applied(document, None, swept, solution.value).map_err(Stopped::Refused)?,
        })
    }
}

impl SolveView {
    pub fn show(&mut self, ui: &mut Ui, session: &Session) {
        ui.horizontal_top(|ui| {
            let mut question = None;
            controls(ui, |ui| {
                row(ui, "Goal", |ui| self.goal_picker(ui));
                match (self.measure(), session.preset()) {
                    (Some(measure), _) => self.outcomes.ask(ui, session, measure),
                    (None, Some(preset)) => question = self.ask(ui, session, preset.name().into()),
                    (None, None) => {}
                }
            });
            ui.vertical(|ui| match (question, self.measure()) {
                (Some(question), _) => {
                    self.work.follow(&session.ctx, question.clone(), Question::answer);
                    self.answer(ui, session, &question);
                }
                (None, Some(_)) if session.scenario().is_some() => self.outcomes.answer(ui, session),
                (None, Some(_)) => widgets::empty_pane(ui, "Pick a scenario in the project."),
                (None, None) if session.preset().is_some() => {}
                (None, None) => widgets::empty_pane(ui, "Pick a guard in the preview or in the project."),
            });
        });
    }

    /// The outcome of the scenario that is the goal, if it is not a time on the guard's card.
    fn measure(&self) -> Option<Measure> {
        Measure::ALL.get(self.goal.checked_sub(GOALS.len())?).copied()
    }

    fn goal_picker(&mut self, ui: &mut Ui) {
        let outcomes = Measure::ALL.map(|measure| measures::naming(measure).label);
        let names = [&GOALS[..], &outcomes[..]].concat();
        let combo = ComboBox::from_id_salt("goal").width(150.0).height(theme::menu_height(ui));
        let combo = combo.selected_text(names[self.goal]).show_ui(ui, |ui| {
            for (index, name) in names.iter().enumerate() {
                if index == 0 || index == GOALS.len() {
                    ui.weak(if index == 0 { "A guard alone" } else { "In this scenario" });
                }
                ui.selectable_value(&mut self.goal, index, *name);
            }
        });
        widgets::named(combo.response, "Goal");
    }

    fn ask(&mut self, ui: &mut Ui, session: &Session, preset: Name) -> Option<Question> {
        row(ui, "Guard", |ui| ui.strong(preset.as_str())).on_hover_text("Pick another guard in the project");
        if self.goal == 0 {
            row(ui, "Target", |ui| stance_chips(ui, "Solve", &mut self.stance));
            row(ui, "at", |ui| {
                number(ui, "Distance", &mut self.metres, &setting::metres(40.0).legal(0.0, 10_000.0))
            });
        }
        row(ui, "in", |ui| {
            number(ui, "Wanted time", &mut self.seconds, &setting::seconds(10.0).legal(0.0, 300.0))
        });
        let swept = row(ui, "by turning", |ui| {
            self.picker.show(ui, "Setting to solve for", session, &Owner::Preset(preset.clone()))
        });
        ui.horizontal_wrapped(|ui| self.work.status(ui));
        let feel = [Feel::Spot { stance: self.stance, metres: self.metres }, Feel::GiveUp, Feel::CalmDown]
            [self.goal];
        let (document, layers) = (session.document().clone(), session.run.layers.clone());
        Some(Question { document, preset, layers, swept: swept?, goal: (feel, self.seconds) })
    }

    fn answer(&mut self, ui: &mut Ui, session: &Session, question: &Question) {
        let Some((asked, answer)) = self.work.answer() else {
            return widgets::empty_pane(ui, if self.work.is_running() { "Solving…" } else { "" });
        };
        let (Answer { solution, cards, document }, palette) = (&**answer, theme::of(ui));
        let colour = if solution.reached { palette.good } else { palette.warning };
        widgets::banner(ui, colour, |ui| ui.label(measures::solution(&asked.swept, asked.goal, solution)));
        offer(
            ui,
            session,
            (&asked.swept, solution),
            (asked == question).then_some(document),
            &mut self.previewing,
        );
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

/// The buttons that apply a solution and try it out. `edited` is the document with it, while it answers the question.
pub(super) fn offer(
    ui: &mut Ui,
    session: &Session,
    (swept, solution): (&SweptSetting, &Solution),
    edited: Option<&Document>,
    previewing: &mut bool,
) {
    let is_new = edited.is_some() && solution.has_effect && swept.value != Some(solution.value);
    let edited = edited.filter(|edited| *edited != session.document());
    ui.horizontal(|ui| {
        let label = format!("Apply {}", measures::value(swept, Some(solution.value)));
        if widgets::named(widgets::primary_button(ui, is_new, &label), "Apply the value").clicked() {
            *previewing = false;
            apply(session, "Apply a solution", [(swept, solution.value)]);
        }
        let toggle = Button::selectable(*previewing, "Try it in the preview").frame_when_inactive(true);
        *previewing ^= ui.add_enabled((is_new && edited.is_some()) || *previewing, toggle).clicked();
        if let Some(document) = edited.filter(|_| *previewing) {
            session.try_out(document);
            widgets::note(ui, "The preview runs this value. Nothing is changed yet.");
        }
    });
}
