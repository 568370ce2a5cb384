//! Asks for an outcome of the open scenario, and finds the value of a setting that gives it.

use eframe::egui::Ui;
use lookout_project::Document;
use lookout_schema::Setting;
use lookout_sim::analysis::{Measure, Progress, Solution, Stopped, Study, SweptSetting, solve_outcome};

use super::{number, out_of_date, owner::SettingPicker, row, solve::offer, study, study_note};
use crate::{
    analysis::{applied, swept_setting},
    editor::{
        session::{Session, Subject},
        ui::{background::Background, theme, widgets},
    },
    text::measures::{self, naming},
};

pub struct OutcomeSolver {
    /// What is wanted, and of which measure.
    wanted: Option<(Measure, f32)>,
    setting: SettingPicker,
    previewing: bool,
    work: Background<Question, (Solution, Document)>,
}

#[derive(Clone, PartialEq)]
struct Question {
    subject: Subject,
    swept: SweptSetting,
    study: Study,
    wanted: f32,
}

impl Default for OutcomeSolver {
    fn default() -> Self {
        let setting = SettingPicker::new("sight.range");
        Self { wanted: None, setting, previewing: false, work: Background::default() }
    }
}

impl Question {
    fn answer(&self, progress: &Progress) -> Result<(Solution, Document), Stopped> {
        let (Subject { document, scenario, .. }, stage) = (&self.subject, self.subject.stage()?);
        let swept = swept_setting(document, &stage, &self.swept.owner, &self.swept.key)?;
        let solution = solve_outcome(&stage, &swept, (&self.study, self.wanted), progress)?;
        let edited = applied(document, Some(scenario), &swept, solution.value);
        // The answer stands even where it cannot be applied, and Apply then says why.
        Ok((solution, edited.unwrap_or_else(|_| document.clone())))
    }
}

impl OutcomeSolver {
    pub fn ask(&mut self, ui: &mut Ui, session: &Session, measure: Measure) {
        self.work.poll();
        let shown = naming(measure);
        self.wanted.take_if(|(of, _)| *of != measure);
        let (_, wanted) = self.wanted.get_or_insert((measure, shown.usual / 2.0));
        row(ui, "To be", |ui| {
            let setting = Setting { unit: shown.unit, ..Setting::default() };
            number(ui, "Wanted outcome", wanted, &setting.legal(0.0, 1e6).usual(0.0, shown.usual.into()));
            ui.weak(shown.sign);
        });
        let (wanted, swept) = (*wanted, self.setting.show(ui, "Solved", session));
        let question = Subject::of(session).zip(swept);
        ui.horizontal_wrapped(|ui| {
            if widgets::primary_button(ui, question.is_some(), "Find the value").clicked()
                && let Some((subject, swept)) = question
            {
                let question = Question { subject, swept, study: study(session, measure), wanted };
                self.work.start(&session.ctx, question, Question::answer);
            }
            self.work.status(ui);
        });
        study_note(ui, session, measure);
    }

    pub fn answer(&mut self, ui: &mut Ui, session: &Session) {
        let Some((asked, answer)) = self.work.answer().filter(|_| !self.work.is_running()) else {
            let advice =
                "Say what should come of this scenario, pick the setting to turn, and find the value.";
            return widgets::empty_pane(ui, if self.work.is_running() { "Solving…" } else { advice });
        };
        let ((solution, document), palette) = (&**answer, theme::of(ui));
        let said = measures::outcome_solution(&asked.swept, (asked.study.measure, asked.wanted), solution);
        widgets::banner(ui, if solution.reached { palette.good } else { palette.warning }, |ui| {
            ui.label(said)
        });
        let is_current = Subject::of(session).as_ref() == Some(&asked.subject);
        offer(ui, session, (&asked.swept, solution), is_current.then_some(document), &mut self.previewing);
        if !is_current && session.document() != document {
            out_of_date(ui);
        }
    }
}
