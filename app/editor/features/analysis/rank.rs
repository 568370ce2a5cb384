//! The scenario's settings, in order of their effect.

use std::sync::Arc;

use eframe::egui::{Button, CollapsingHeader, Label, RichText, ScrollArea, Sense, Ui, vec2};
use lookout_sim::analysis::{Effect, Measure, SweptSetting, rank};

use super::{Subject, controls, measure_picker, note, out_of_date, row, save_as};
use crate::{
    analysis::{presets_of, swept_settings},
    editor::{
        session::Session,
        ui::{background::Background, theme, widgets},
    },
    text::{csv, measures},
};

const BAR_WIDTH: f32 = 70.0;

pub struct RankView {
    measure: Measure,
    work: Background<Subject, Vec<Effect>>,
}

impl Default for RankView {
    fn default() -> Self {
        Self { measure: Measure::Detection, work: Background::default() }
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
        let mut effects = self.work.answer().map(|(_, effects)| Vec::clone(effects));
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
        note(
            ui,
            "Each setting in turn is halved and doubled, and the scenario is run again. Click one to sweep it.",
        );
        if self.work.answer().is_some_and(|(asked, _)| *asked != subject) {
            out_of_date(ui);
        }
        ui.horizontal_wrapped(|ui| {
            if widgets::primary_button(ui, true, "Rank the settings").clicked() {
                self.work.start(&session.ctx, subject, |subject, progress| {
                    let (document, stage) = (&subject.document, subject.stage()?);
                    let presets = presets_of(document, &stage);
                    rank(
                        &stage,
                        &Vec::from_iter(presets.iter().flat_map(|id| swept_settings(document, &stage, id))),
                        progress,
                    )
                });
            }
            if ui.add_enabled(effects.is_some(), Button::new("Save as CSV…")).clicked() {
                let csv = Arc::new(csv::ranking(effects.unwrap_or_default()));
                save_as(session, "Save the ranking", "csv", move || Ok(csv.as_bytes().to_vec()));
            }
        });
        ui.horizontal_wrapped(|ui| self.work.status(ui));
    }
}

fn list(ui: &mut Ui, effects: &[Effect], measure: Measure) -> Option<SweptSetting> {
    let several = effects.iter().any(|effect| effect.swept.preset != effects[0].swept.preset);
    let name = |Effect { swept, .. }: &Effect| match measures::label(swept) {
        setting if several => format!("{setting} ({})", swept.preset),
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
