//! Sets up a sweep of one or two settings.

use std::sync::Arc;

use eframe::egui::{Button, ComboBox, Context, Ui};
use lookout_project::{Document, Kind};
use lookout_schema::Name;
use lookout_sim::analysis::{Measure, Progress, Stopped, Sweep, SweepAxis, SweptSetting};

use super::{
    Subject, apply, controls, count, measure_picker, note, number, out_of_date, picker::Picker, row, save_as,
    sweep_plot,
};
use crate::{
    analysis::{presets_of, swept_setting},
    editor::{
        session::Session,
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
}

struct Setting {
    preset: Option<Name>,
    picker: Picker,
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
}

impl Default for SweepView {
    fn default() -> Self {
        let setting =
            |key| Setting { preset: None, picker: Picker::new(key), ends: [0.0; 2], steps: 11, swept: None };
        Self {
            settings: ["meter.fill_rate", "sight.range"].map(setting),
            both: false,
            seeds: 1,
            measure: Measure::Detection,
            work: Background::default(),
            applied: None,
        }
    }
}

impl Question {
    fn answer(&self, progress: &Progress) -> Result<Sweep, Stopped> {
        let (document, stage) = (&self.subject.document, self.subject.stage()?);
        let axes = self.axes.iter().map(|(chosen, ends, steps)| {
            let id = document.find(Kind::Preset, &chosen.preset).map_err(Stopped::Refused)?;
            SweepAxis::new(swept_setting(document, &stage, &id, &chosen.key)?, *ends, *steps)
        });
        Sweep::run(&stage, axes.collect::<Result<_, _>>()?, self.seeds, progress)
    }
}

impl Setting {
    fn show(&mut self, ui: &mut Ui, which: &str, document: &Document, presets: &[Name]) {
        self.preset.take_if(|preset| !presets.contains(preset));
        let Some(first) = presets.first() else { return };
        let preset = self.preset.get_or_insert_with(|| first.clone());
        if presets.len() > 1 {
            row(ui, "Guard", |ui| {
                let combo =
                    ComboBox::from_id_salt(which).width(150.0).truncate().selected_text(preset.as_str());
                let list = |ui: &mut Ui| {
                    presets.iter().for_each(|it| _ = ui.selectable_value(preset, it.clone(), it.as_str()))
                };
                widgets::named(combo.show_ui(ui, list).response, &format!("{which} guard"));
            });
        }
        let swept = row(ui, "Vary", |ui| self.picker.show(ui, &format!("{which} setting"), document, preset));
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
        if let Some(new) =
            swept.as_ref().filter(|new| self.swept.as_ref().is_none_or(|old| old.key != new.key))
        {
            self.ends = new.usual();
        }
        self.swept = swept;
    }
}

impl SweepView {
    /// Sweeps one setting over its usual range.
    pub fn begin(&mut self, ctx: &Context, subject: Subject, swept: &SweptSetting, measure: Measure) {
        let first = &mut self.settings[0];
        (first.preset, first.picker.key) = (Some(swept.preset.clone()), swept.key.clone());
        first.take(Some(swept.clone()));
        (self.both, self.measure) = (false, measure);
        self.run(ctx, subject);
    }

    fn chosen(&self) -> Option<Vec<(SweptSetting, [f32; 2], u16)>> {
        let settings = self.settings.iter().take(1 + usize::from(self.both));
        settings.map(|it| Some((it.swept.clone()?, it.ends, it.steps))).collect()
    }

    fn run(&mut self, ctx: &Context, subject: Subject) {
        if let Some(axes) = self.chosen() {
            self.applied = None;
            self.work.start(ctx, Question { subject, axes, seeds: self.seeds }, Question::answer);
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
                self.run(&session.ctx, subject.clone());
            }
            let sweep = self.work.answer().map(|(_, sweep)| Arc::clone(sweep));
            let save = ui.add_enabled(sweep.is_some(), Button::new("Save as CSV…"));
            if let Some(sweep) = sweep.filter(|_| save.clicked()) {
                save_as(session, "Save the sweep", "csv", move || Ok(csv::sweep(&sweep).into_bytes()));
            }
        });
        let presets = session.recording().map(|run| presets_of(&subject.document, run.stage()));
        let presets: Vec<Name> = presets.iter().flatten().map(|id| id.name().into()).collect();
        self.settings[0].show(ui, "First", &subject.document, &presets);
        row(ui, "", |ui| ui.checkbox(&mut self.both, "And a second setting"));
        if self.both {
            self.settings[1].show(ui, "Second", &subject.document, &presets);
        }
        row(ui, "Seeds", |ui| count(ui, "Seeds", &mut self.seeds, [1, 100]));
    }

    fn answer(&mut self, ui: &mut Ui, session: &Session, subject: &Subject) {
        let current = self.work.answer().map(|(asked, _)| {
            let documents = [Some(&asked.subject.document), self.applied.as_ref()];
            asked.subject.layers == subject.layers && documents.contains(&Some(&subject.document))
        });
        ui.horizontal_wrapped(|ui| {
            measure_picker(ui, &mut self.measure);
            self.work.status(ui);
            match current.filter(|_| !self.work.is_running()) {
                Some(true) => note(ui, "Click a point to apply it. The present value is marked."),
                Some(false) => out_of_date(ui),
                None => {}
            }
        });
        let Some((_, sweep)) = self.work.answer() else {
            let advice = "Pick a setting and a range, and run the sweep.";
            return widgets::empty_pane(ui, if self.work.is_running() { "Sweeping…" } else { advice });
        };
        let present = sweep.axes.iter().map(|SweepAxis { swept, .. }| {
            let sheet = session.sheet(&subject.document.find(Kind::Preset, &swept.preset).ok()?)?;
            SweptSetting::reading(sheet.values.at(&lookout_schema::Path::dotted(&swept.key))?)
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
