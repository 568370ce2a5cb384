//! The scenario's settings, in order of their effect.

use std::sync::Arc;

use eframe::egui::{Button, CollapsingHeader, Label, RichText, ScrollArea, Sense, Ui, vec2};
use lookout_sim::analysis::{Effect, Measure, Owner, Study, SweptSetting, rank};

use super::{
    controls, measure_picker, out_of_date,
    owner::{owner_picker, owners},
    row, save_as, study, study_note,
};
use crate::{
    analysis::swept_settings,
    editor::{
        session::{Session, Subject},
        ui::{background::Background, theme, widgets},
    },
    text::{csv, measures},
};

const BAR_WIDTH: f32 = 70.0;

pub struct RankView {
    measure: Measure,
    /// Whose settings, if not every preset's.
    owner: Option<Owner>,
    work: Background<Question, Vec<Effect>>,
}

#[derive(Clone, PartialEq)]
struct Question {
    subject: Subject,
    owner: Option<Owner>,
    study: Study,
}

impl Default for RankView {
    fn default() -> Self {
        Self { measure: Measure::Detection, owner: None, work: Background::default() }
    }
}

impl RankView {
    /// Returns a setting that was clicked, to sweep it.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        session: &Session,
        subject: Subject,
    ) -> Option<(SweptSetting, Measure)> {
        self.work.poll();
        let mut effects = self
            .work
            .answer()
            .filter(|(asked, _)| asked.study.measures().any(|it| it == self.measure))
            .map(|(_, effects)| Vec::clone(effects));
        effects.iter_mut().for_each(|effects| Effect::sort(effects, self.measure));
        let shown = ui.horizontal_top(|ui| {
            controls(ui, |ui| self.ask(ui, session, subject, effects.as_deref()));
            let shown = ui.vertical(|ui| {
                let Some(effects) = &effects else {
                    let advice =
                        "Rank the settings to see which matter in this scenario, and which do nothing.";
                    widgets::empty_pane(ui, if self.work.is_running() { "Ranking…" } else { advice });
                    return None;
                };
                ScrollArea::vertical().auto_shrink(false).show(ui, |ui| list(ui, effects, self.measure)).inner
            });
            shown.inner
        });
        Some((shown.inner?, self.measure))
    }

    fn ask(&mut self, ui: &mut Ui, session: &Session, subject: Subject, effects: Option<&[Effect]>) {
        row(ui, "Effect on", |ui| measure_picker(ui, &mut self.measure));
        row(ui, "Of", |ui| {
            owner_picker(ui, "Ranked owner", &mut self.owner, &owners(session), Some("Every preset"))
        });
        widgets::note(
            ui,
            "Each setting in turn is halved and doubled, and the scenario is run again. Click one to sweep it.",
        );
        study_note(ui, session, self.measure);
        if self.work.answer().is_some_and(|(asked, _)| asked.subject != subject) {
            out_of_date(ui);
        }
        ui.horizontal_wrapped(|ui| {
            if widgets::primary_button(ui, true, "Rank the settings").clicked() {
                let question =
                    Question { subject, owner: self.owner.clone(), study: study(session, self.measure) };
                self.work.start(&session.ctx, question, |Question { subject, owner, study }, progress| {
                    let stage = subject.stage()?;
                    rank(&stage, &swept_settings(&subject.document, &stage, owner.as_ref())?, study, progress)
                });
            }
            if ui.add_enabled(effects.is_some(), Button::new("Save as CSV…")).clicked()
                && let Some((effects, (asked, _))) = effects.zip(self.work.answer())
            {
                let csv = Arc::new(csv::ranking(effects, &asked.study));
                save_as(session, "Save the ranking", "csv", move || Ok(csv.as_bytes().to_vec()));
            }
        });
        ui.horizontal_wrapped(|ui| self.work.status(ui));
    }
}

fn list(ui: &mut Ui, effects: &[Effect], measure: Measure) -> Option<SweptSetting> {
    let several = effects.iter().any(|effect| effect.swept.owner != effects[0].swept.owner);
    let name = |Effect { swept, .. }: &Effect| match measures::label(swept) {
        setting if several => format!("{setting} ({})", measures::whose(swept)),
        setting => setting,
    };
    let (moving, rest) = effects.split_at(effects.partition_point(|effect| effect.size(measure) > 0.0));
    let (label, now) =
        (measures::naming(measure).label, measures::amount(measure, effects.first()?.before.get(measure)));
    ui.strong(format!(
        "{label} is now: {now}. {}",
        if moving.is_empty() { "Nothing moves it." } else { "It moves by:" }
    ));
    let mut clicked = None;
    for effect in moving {
        ui.horizontal(|ui| {
            let (mut bar, _) = ui.allocate_exact_size(vec2(BAR_WIDTH, 10.0), Sense::hover());
            bar.set_width((BAR_WIDTH * effect.size(measure) / moving[0].size(measure)).max(2.0));
            ui.painter().rect_filled(bar, 2.0, theme::of(ui).accent);
            ui.add_sized(
                [52.0, theme::ROW - 4.0],
                Label::new(measures::amount(measure, Some(effect.size(measure)))),
            );
            if ui.link(name(effect)).clicked() {
                clicked = Some(effect.swept.clone());
            }
            ui.add(Label::new(RichText::new(measures::trials(effect, measure)).weak()).truncate());
        });
    }
    for (changes_run, heading) in
        [(true, "Change the run in other ways"), (false, "No effect on this scenario")]
    {
        let names: Vec<_> = rest.iter().filter(|it| it.changes_run == changes_run).map(name).collect();
        CollapsingHeader::new(format!("{heading} ({})", names.len()))
            .id_salt(heading)
            .show(ui, |ui| names.iter().for_each(|name| _ = ui.weak(name)));
    }
    clicked
}
