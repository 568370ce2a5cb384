//! Cones and circles.

use eframe::egui::{Color32, Rect};
use glam::Vec2;
use lookout_runtime::{Awareness, GuardView, Sense, Stance, def::BodyPoints};
use lookout_sim::Guard;

use super::{Overlay, Scene};
use crate::editor::ui::level_view::Canvas;

pub(super) fn draw(scene: &Scene) {
    for (guard, mind) in scene.guards() {
        let lit = scene.is_selected(guard) || scene.session.is_hovered(guard.name());
        let colour =
            scene.canvas.palette.state_of(scene.moment.stage(), guard.name(), mind.state_key()).colour;
        let colour = colour.gamma_multiply(if lit { 1.0 } else { 0.5 });
        if scene.shows(Overlay::Cones) {
            cones(scene, guard, mind, colour, lit);
        }
        if scene.shows(Overlay::Circles) {
            let (proximity, close) = (mind.circle(&Sense::Proximity), mind.circle(&Sense::Close));
            if proximity > 0.0 {
                scene.canvas.dashed_ring(guard.position(), proximity, colour.gamma_multiply(0.7));
            }
            if close > 0.0 {
                scene.canvas.ring(guard.position(), close, 1.0, colour.gamma_multiply(0.7));
            }
        }
    }
}

fn cones(scene: &Scene, guard: &Guard, mind: GuardView, colour: Color32, lit: bool) {
    let (level, eye) = (&scene.moment.stage().def().level, guard.position());
    // Nobody can stand beyond the floor's edge, so a long cone need not flood the view there.
    let floor = level
        .bounds
        .as_ref()
        .map(|bounds| Rect::from_two_pos(scene.canvas.at(bounds.min), scene.canvas.at(bounds.max)));
    let painter = scene.canvas.painter.with_clip_rect(floor.unwrap_or(Rect::EVERYTHING));
    let canvas = &Canvas::new(painter, scene.canvas.view, scene.canvas.palette);
    for cone in mind.cones(false).filter(|cone| canvas.sees(eye, cone.range)) {
        let rim = scene.moment.cone_outline(guard.id(), &cone);
        let corners = canvas.simplified(&rim);
        let shade = |distance: f32| colour.gamma_multiply(0.2 - 0.14 * (distance / cone.range).min(1.0));
        canvas.fan(eye, &corners, shade);
        if lit {
            low_cover(scene, canvas, guard, mind, &rim);
        }
        let apex = (cone.half_angle < 180.0).then_some(eye);
        canvas.jagged(apex.into_iter().chain(corners).chain(apex), colour.gamma_multiply(0.5));
    }
    let keep = mind.cones(true).next().filter(|keep| Some(*keep) != mind.cones(false).next());
    if let Some(keep) = keep.filter(|_| lit && mind.highest() >= Awareness::Lost) {
        canvas.dashed(scene.moment.cone_outline(guard.id(), &keep), 1.0, colour.gamma_multiply(0.45));
    }
}

/// Dims the part of a cone in which a crouching stranger is hidden by a low wall.
fn low_cover(scene: &Scene, canvas: &Canvas, guard: &Guard, mind: GuardView, rim: &[Vec2]) {
    let (Some(preset), stage) = (mind.preset(), scene.moment.stage()) else { return };
    let needed = if preset.def().sight.first_sighting == BodyPoints::Middle { 0.5 } else { 1.0 };
    let height = stage.def().bodies.height(Stance::Crouch) * needed;
    let eye = guard.position().extend(guard.z() + preset.def().body.eye_height);
    for [near, rest @ ..] in stage.level().cover_shadows(scene.moment.fixtures(), eye, rim, height) {
        canvas.fan(near, &rest, |_| canvas.palette.canvas.gamma_multiply(0.55));
    }
}
