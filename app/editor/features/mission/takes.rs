//! A target's named takes, each with how it plays in the scenario as it is now.

use std::sync::Arc;

use eframe::egui::{Align, Button, Layout, RichText, Ui, vec2};
use egui_phosphor::regular as icon;
use lookout_sim::{
    def::{ObjectKind, TargetDef},
    mission::Referee,
};

use super::pane::heading;
use crate::{
    editor::{
        session::{Session, mission::Question},
        ui::{background::Background, theme, widgets},
    },
    text::mission as text,
};

#[derive(Default)]
pub(super) struct Takes {
    /// One for each take of the mission's target.
    scores: Background<Question, Vec<Option<Referee>>>,
}

impl Takes {
    pub fn show(&mut self, ui: &mut Ui, session: &Session) -> Option<()> {
        let stage = Arc::clone(session.recording()?.stage());
        let def = stage.def();
        let index = def.player().or_else(|| session.chosen_target(def))?;
        let target = &def.targets[index];
        heading(
            ui,
            &format!("Takes of {}", target.name),
            "Each time that you play, what you did is kept under a name",
        );
        if target.takes.is_empty() {
            widgets::note(ui, "None yet. Each time that you play, the take is kept here.");
            return None;
        }
        let question = Question(Arc::clone(&stage));
        // A take in progress makes a new stage with every turn.
        if session.playing().is_none() {
            self.scores.follow(ui.ctx(), question.clone(), move |Question(stage), progress| {
                let takes = &stage.def().targets[index].takes;
                progress.each(takes, |take| Referee::of_script(stage, take.script.clone(), progress))
            });
        }
        let scores = self.scores.answer().filter(|(asked, _)| **asked == question).map(|(_, scores)| scores);
        for number in 0..target.takes.len() {
            let score = scores.and_then(|scores| scores.get(number)?.as_ref());
            let size = vec2(ui.available_width(), theme::ROW);
            ui.add_enabled_ui(session.playing().is_none(), |ui| {
                ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
                    row(ui, session, (index, target), number, score.map(|it| text::ending(def, it)));
                })
            });
        }
        Some(())
    }
}

fn row(
    ui: &mut Ui,
    session: &Session,
    (index, target): (usize, &TargetDef),
    number: usize,
    ending: Option<String>,
) {
    let take = &target.takes[number];
    let change = |label: &str, change: &dyn Fn(&mut TargetDef)| {
        session.end_gesture();
        session.edit(label, session.with_target(target, change));
    };
    ui.spacing_mut().item_spacing.x = 0.0;
    if widgets::icon_button(ui, icon::TRASH, &format!("Delete {}", take.name)).clicked() {
        change("Delete a take", &|own| own.takes.retain(|other| other != take));
    }
    if widgets::icon_button(ui, icon::PENCIL_SIMPLE, &format!("Rename {}", take.name)).clicked() {
        session.pick(vec![ObjectKind::Target.list().index(index).key("takes").index(number)]);
        session.raise_inspector();
    }
    let button = Button::selectable(take.script == target.script, take.name.as_str());
    let button = button.right_text(RichText::new(ending.unwrap_or_default()).small()).truncate();
    let size = vec2(ui.available_width(), theme::ROW);
    let button =
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(button.min_size(size))).inner;
    if widgets::named(button, &format!("Use {}", take.name))
        .on_hover_text("Make it the target's script")
        .clicked()
    {
        change("Use a take", &|own| own.switch_script(take.script.clone()));
    }
}
