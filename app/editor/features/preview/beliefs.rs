//! What each guard has in mind: last known places, its target, and its scores.

use eframe::egui::Stroke;
use egui_phosphor::regular as icon;
use glam::Vec3;
use lookout_runtime::{Awareness, Source};

use super::{
    Overlay, Scene,
    labels::{Label, Labels, Rank},
    scene::ShownGuard,
};
use crate::editor::ui::theme;

pub(super) fn draw(scene: &Scene, labels: &mut Labels) {
    for guard in &scene.guards {
        memories(scene, guard, labels);
        if guard.selected && scene.shows(Overlay::Targets) {
            scores(scene, guard, labels);
        }
    }
}

fn memories(scene: &Scene, guard: &ShownGuard, labels: &mut Labels) {
    let (canvas, palette, body) = (&scene.canvas, scene.canvas.palette, guard.body);
    let strength = if guard.lit { 1.0 } else { 0.45 };
    for memory in guard.mind.memories() {
        let place = Vec3::from(memory.last_known).truncate();
        let colour = palette.awareness(memory.awareness).colour.gamma_multiply(strength);
        let is_target = guard.mind.target().map(Source::Target) == Some(memory.source);
        // The line would cover the rays to a target that is in view.
        let has_rays = scene.shows(Overlay::Rays)
            && memory.in_contact
            && scene.session.explained().is_some_and(|it| {
                it.guard == *body.name() && it.target.as_ref() == scene.moment.name_of(memory.source)
            });
        if is_target
            && scene.shows(Overlay::Targets)
            && !has_rays
            && (memory.in_contact || scene.in_detail(guard))
        {
            canvas.line([body.position(), place], 1.5, colour.gamma_multiply(0.75));
        }
        let is_ghost = !memory.in_contact && memory.threat && memory.awareness != Awareness::Unknown;
        if !is_ghost || !scene.shows(Overlay::Ghosts) {
            continue;
        }
        if !scene.in_detail(guard) {
            canvas.painter.circle_stroke(canvas.at(place), 3.0, Stroke::new(1.5, colour));
            continue;
        }
        if guard.selected && !is_target {
            canvas.dashed([body.position(), place], 1.0, colour.gamma_multiply(0.5));
        }
        let plate = palette.canvas.gamma_multiply(0.7 * strength);
        canvas.painter.circle(canvas.at(place), 10.0, plate, Stroke::new(1.0, colour));
        labels.keep_clear(canvas.text(place, icon::GHOST, theme::BODY, colour));
    }
}

fn scores(scene: &Scene, guard: &ShownGuard, labels: &mut Labels) {
    let (canvas, palette, mind) = (&scene.canvas, scene.canvas.palette, guard.mind);
    if mind.preset().is_none_or(|preset| preset.def().targeting.graph.is_none()) {
        return;
    }
    for (id, score) in mind.scores() {
        let Some(memory) = mind.memory(Source::Target(id)) else { continue };
        let colour = if mind.target() == Some(id) { palette.fighting } else { palette.weak };
        let (at, text) = (canvas.at(Vec3::from(memory.last_known).truncate()), format!("score {score:.3}"));
        labels.add(Label::plain(canvas, format!("score {id:?}"), at, &text, colour, Rank::Note));
    }
}
