//! The controls of the map that lies over the preview.

use std::sync::Arc;

use eframe::egui::{Button, Ui};
use lookout_schema::setting;

use super::{controls, number, row, save_as, stance_chips};
use crate::editor::{
    session::{
        Session,
        level_map::{MapOverlay, Options, Shown, Standing},
        pane::Pane,
    },
    ui::{
        level_view::{
            heat_map::Painted,
            map_image::{self, MapKind},
        },
        widgets,
    },
};

pub fn show(ui: &mut Ui, session: &Session) {
    let (overlay, mut save) = (&session.level_map, false);
    let (mut kind, mut options) = (overlay.kind, overlay.options);
    ui.horizontal_top(|ui| {
        controls(ui, |ui| {
            let Options { stance, cell, within } = &mut options;
            row(ui, "Map", |ui| {
                ui.selectable_value(&mut kind, None, "Off");
                ui.selectable_value(&mut kind, Some(MapKind::Detection), "Detection");
                ui.selectable_value(&mut kind, Some(MapKind::Watched), "Watched");
            });
            row(ui, "Target", |ui| stance_chips(ui, "Map", stance));
            row(ui, "Cell", |ui| number(ui, "Cell size", cell, &setting::metres(2.0).legal(0.1, 50.0)));
            if kind == Some(MapKind::Detection) {
                row(ui, "Safe after", |ui| {
                    number(ui, "Safe after", within, &setting::seconds(30.0).legal(0.1, 600.0))
                })
                .on_hover_text("A place where nobody is detected within this time counts as safe");
            }
            ui.horizontal_wrapped(|ui| {
                let is_current = overlay.shown().is_some_and(|it| it.standing == Standing::Current);
                save = ui.add_enabled(is_current, Button::new("Save as PNG…")).clicked();
                if kind == Some(MapKind::Watched) && overlay.watched.progress(ui) {
                    session.queue(|session| session.level_map.watched.cancel());
                } else if overlay.work.progress(ui) {
                    session.queue(|session| session.level_map.work.cancel());
                }
            });
        });
        ui.vertical(|ui| summary(ui, overlay));
    });
    if (kind, options) != (overlay.kind, overlay.options) {
        session.queue(move |session| (session.level_map.kind, session.level_map.options) = (kind, options));
    }
    // The map lies over the preview, which may be behind this pane.
    if kind.is_some() && kind != overlay.kind {
        session.show_pane(Pane::Preview);
    }
    if let Some((asked, painted)) = overlay.work.answer().filter(|_| save) {
        let (moment, stance, painted) =
            (Arc::clone(&asked.moment), asked.options.stance, Arc::clone(painted));
        save_as(session, "Save the map", "png", move || {
            map_image::png(&painted.map, painted.scale, stance, &moment)
        });
    }
}

fn summary(ui: &mut Ui, overlay: &MapOverlay) {
    let Some(shown) = overlay.shown() else {
        let advice = "Detection lays the seconds until a target is spotted over the preview.\n\
            Watched shows how much of a patrol each place is in view for, and so the safe spots.";
        return widgets::empty_pane(
            ui,
            if overlay.work.is_running() || overlay.watched.is_running() { "Mapping…" } else { advice },
        );
    };
    let Shown { asked, painted, .. } = shown;
    let Painted { map, scale, .. } = &**painted;
    ui.strong(shown.title());
    ui.label(crate::text::measures::safe_share(map, asked.moment.stage()));
    if let Some((least, most)) = map.values().reduce(f32::min).zip(map.values().reduce(f32::max)) {
        let (least, most) = (scale.text(least), scale.text(most));
        let range = if least == most { least } else { format!("from {least} to {most}") };
        ui.label(format!("Elsewhere it is {range}."));
    }
    let how = match asked.kind {
        MapKind::Detection => format!(
            "The guards are held as they are at {:.2} s, with no memories, and a target stands still in each cell. \
            Move the playhead to map another moment.",
            asked.moment.seconds()
        ),
        MapKind::Watched => "The guards patrol for the whole scenario with nobody to notice. \
            A place is watched while some guard would sense a target there."
            .to_owned(),
    };
    widgets::note(ui, &how);
}
