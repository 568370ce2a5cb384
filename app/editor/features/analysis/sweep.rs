//! Sets up a sweep of one or two settings.

use std::sync::Arc;

use eframe::egui::{Button, Ui};
use lookout_project::Document;
use lookout_sim::analysis::{Measure, Progress, Stopped, Study, Sweep, SweepAxis, SweptSetting};

use super::{
    apply, controls, count, measure_picker, number, out_of_date, owner::SettingPicker, picker::KnownSettings,
    row, save_as, study, study_note, sweep_plot,
};
use crate::{
    analysis::swept_setting,
    editor::{
        session::{Session, Subject},
        ui::{background::Background, widgets},
    },
    text::csv,
};

pub struct SweepView {
    settings: [Setting; 2],
    both: bool,
    seeds: u16,
    measure: Measure,
    work: Background<Question, Sweep>,
    /// The document after the last click on a point, which leaves the sweep as true as it was.
    applied: Option<Document>,
    /// For the present value of each axis.
    known: [KnownSettings; 2],
}

struct Setting {
    chosen: SettingPicker,
    ends: [f32; 2],
    steps: u16,
    /// As it was last shown.
    swept: Option<SweptSetting>,
}

#[derive(Clone, PartialEq)]
struct Question {
    subject: Subject,
    axes: Vec<(SweptSetting, [f32; 2], u16)>,
    seeds: u16,
    study: Study,
}

impl Default for SweepView {
    fn default() -> Self {
        let setting =
            |key| Setting { chosen: SettingPicker::new(key), ends: [0.0; 2], steps: 11, swept: None };
        Self {
            settings: ["meter.fill_rate", "sight.range"].map(setting),
            both: false,
            seeds: 1,
            measure: Measure::Detection,
            work: Background::default(),
            applied: None,
            known: Default::default(),
        }
    }
}

impl Question {
    fn answer(&self, progress: &Progress) -> Result<Sweep, Stopped> {
        let (document, stage) = (&self.subject.document, self.subject.stage()?);
        let axes = self.axes.iter().map(|(chosen, ends, steps)| {
            SweepAxis::new(swept_setting(document, &stage, &chosen.owner, &chosen.key)?, *ends, *steps)
        });
        Sweep::run(&stage, axes.collect::<Result<_, _>>()?, self.seeds, &self.study, progress)
    }
}

impl Setting {
    fn show(&mut self, ui: &mut Ui, which: &str, session: &Session) {
        let swept = self.chosen.show(ui, which, session);
        self.take(swept);
        let Some(SweptSetting { setting, .. }) = &self.swept else { return };
        row(ui, "From, to", |ui| {
            number(ui, &format!("{which} from"), &mut self.ends[0], setting);
            number(ui, &format!("{which} to"), &mut self.ends[1], setting);
            count(ui, &format!("{which} steps"), &mut self.steps, [2, 100]);
            ui.weak("steps");
        });
    }

    /// Another setting starts out with its usual range.
    fn take(&mut self, swept: Option<SweptSetting>) {
        if let Some(new) = swept.as_ref().filter(|new| {
            self.swept.as_ref().is_none_or(|old| {
                old.key != new.key || (old.owner != new.owner && old.setting.usual != new.setting.usual)
            })
        }) {
            self.ends = new.usual();
        }
        self.swept = swept;
    }
}

impl SweepView {
    /// Sweeps one setting over its usual range.
    pub fn begin(&mut self, session: &Session, subject: Subject, swept: &SweptSetting, measure: Measure) {
        let first = &mut self.settings[0];
        (first.chosen.owner, first.chosen.picker.key) = (Some(swept.owner.clone()), swept.key.clone());
        first.take(Some(swept.clone()));
        (self.both, self.measure) = (false, measure);
        self.run(session, subject);
    }

    fn chosen(&self) -> Option<Vec<(SweptSetting, [f32; 2], u16)>> {
        let settings = self.settings.iter().take(1 + usize::from(self.both));
        settings.map(|it| Some((it.swept.clone()?, it.ends, it.steps))).collect()
    }

    fn run(&mut self, session: &Session, subject: Subject) {
        if let Some(axes) = self.chosen() {
            self.applied = None;
            self.work.start(
                &session.ctx,
                Question { subject, axes, seeds: self.seeds, study: study(session, self.measure) },
                Question::answer,
            );
        }
    }

    pub fn show(&mut self, ui: &mut Ui, session: &Session, subject: Subject) {
        self.work.poll();
        ui.horizontal_top(|ui| {
            controls(ui, |ui| self.ask(ui, session, subject.clone()));
            ui.vertical(|ui| self.answer(ui, session, &subject));
        });
    }

    fn ask(&mut self, ui: &mut Ui, session: &Session, subject: Subject) {
        ui.horizontal_wrapped(|ui| {
            if widgets::primary_button(ui, self.chosen().is_some(), "Run the sweep").clicked() {
                self.run(session, subject);
            }
            let sweep = self.work.answer().map(|(_, sweep)| Arc::clone(sweep));
            let save = ui.add_enabled(sweep.is_some(), Button::new("Save as CSV…"));
            if let Some(sweep) = sweep.filter(|_| save.clicked()) {
                save_as(session, "Save the sweep", "csv", move || Ok(csv::sweep(&sweep).into_bytes()));
            }
        });
        self.settings[0].show(ui, "First", session);
        row(ui, "", |ui| ui.checkbox(&mut self.both, "And a second setting"));
        if self.both {
            self.settings[1].show(ui, "Second", session);
        }
        row(ui, "Seeds", |ui| count(ui, "Seeds", &mut self.seeds, [1, 100]));
        study_note(ui, session, self.measure);
    }

    fn answer(&mut self, ui: &mut Ui, session: &Session, subject: &Subject) {
        let has_measure = |sweep: &Sweep, measure| sweep.study.measures().any(|it| it == measure);
        let current =
            self.work.answer().filter(|(_, sweep)| has_measure(sweep, self.measure)).map(|(asked, _)| {
                let documents = [Some(&asked.subject.document), self.applied.as_ref()];
                asked.subject.layers == subject.layers && documents.contains(&Some(&subject.document))
            });
        ui.horizontal_wrapped(|ui| {
            measure_picker(ui, &mut self.measure);
            self.work.status(ui);
            match current.filter(|_| !self.work.is_running()) {
                Some(true) => widgets::note(ui, "Click a point to apply it. The present value is marked."),
                Some(false) => out_of_date(ui),
                None => {}
            }
        });
        let Some((_, sweep)) = self.work.answer().filter(|(_, sweep)| has_measure(sweep, self.measure))
        else {
            let advice = "Pick an outcome, a setting and a range, and run the sweep.";
            return widgets::empty_pane(ui, if self.work.is_running() { "Sweeping…" } else { advice });
        };
        let present = sweep.axes.iter().zip(&mut self.known).map(|(SweepAxis { swept, .. }, known)| {
            known.of(session, &swept.owner).iter().find(|now| now.key == swept.key)?.value
        });
        let present: Option<Vec<_>> = present.collect();
        if let Some(point) = sweep_plot::show(ui, sweep, self.measure, present.as_deref()) {
            let swept_settings = sweep.axes.iter().map(|axis| &axis.swept);
            let applied =
                apply(session, "Apply a point of a sweep", swept_settings.zip(point.values.iter().copied()));
            self.applied = applied.filter(|_| current == Some(true));
        }
    }
}
