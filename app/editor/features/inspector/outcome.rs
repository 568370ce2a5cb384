//! Who spots whom first in the run, and what the selected guard does: the numbers that tuning is mostly about.

use std::collections::BTreeSet;

use eframe::egui::{RichText, Ui};
use egui_phosphor::regular as icon;
use lookout_project::FileId;
use lookout_sim::{Event, Recording};

use crate::editor::{
    session::Session,
    ui::{theme, widgets},
};

pub(super) fn show(ui: &mut Ui, session: &Session, file: &FileId) {
    let (Some(recording), Some(guard)) = (session.recording(), session.guard()) else { return };
    let lineage = session.guards_preset().and_then(|preset| session.document().lineage(&preset).ok());
    if session.scenario() != Some(file) && lineage.is_none_or(|line| !line.contains(file)) {
        return;
    }
    // A wall or a lamp has no outcome.
    if session.picked().first().is_some_and(|part| !matches!(part.key_at(0), Some("guards" | "targets"))) {
        return;
    }
    let detections = || recording.events().iter().filter(|event| event.detected().is_some());
    let (palette, guards) = (theme::of(ui), recording.lanes().len());
    let Some(first) = detections().next() else {
        let words = match (guards > 1, recording.finished() && session.live().is_none()) {
            (true, true) => format!("None of the {guards} guards spots anyone"),
            (true, false) => format!("None of the {guards} guards has spotted anyone so far"),
            (false, true) => format!("{guard} never spots anyone"),
            (false, false) => format!("{guard} has spotted nobody so far"),
        };
        widgets::banner(ui, palette.calm, |ui| {
            ui.spacing_mut().interact_size.y = 0.0;
            ui.label(format!("{} {words}", icon::EYE_CLOSED));
            // As high as the other banner, so that the rows below stay under the pointer.
            if guards > 1 {
                ui.end_row();
                ui.small(format!("0 of {guards} guards detect someone."));
            }
        });
        return;
    };
    widgets::banner(ui, palette.fighting, |ui| {
        ui.spacing_mut().interact_size.y = 0.0;
        ui.label(icon::EYE);
        if ui
            .link(RichText::new(sentence(first, &recording)).color(palette.strong))
            .on_hover_text("Go to that moment and that guard")
            .clicked()
        {
            session.go_to_event(first);
        }
        if guards == 1 {
            return;
        }
        ui.end_row();
        let sure = BTreeSet::from_iter(detections().map(|event| &event.who)).len();
        let verb = if sure == 1 { "detects" } else { "detect" };
        ui.small(format!("{sure} of {guards} guards {verb} someone."));
        match detections().find(|event| event.who == *guard) {
            Some(own) if own.who == first.who => {}
            Some(own) => {
                ui.end_row();
                if ui
                    .link(RichText::new(sentence(own, &recording)).small())
                    .on_hover_text("Go to that moment")
                    .clicked()
                {
                    session.seek(own.tick);
                }
            }
            None => drop(ui.small(format!("{guard} is not one of them."))),
        }
    });
}

fn sentence(detection: &Event, recording: &Recording) -> String {
    let verb = if detection.is_hearsay() { "is told of" } else { "spots" };
    let (target, seconds) =
        (detection.about.as_deref().unwrap_or_default(), recording.stage().seconds(detection.tick));
    format!("{} {verb} {target} at {seconds:.2} s", detection.who)
}
