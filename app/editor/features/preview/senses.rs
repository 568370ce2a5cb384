//! Cones and circles.

use eframe::egui::{Color32, Mesh, Rect};
use glam::Vec2;
use lookout_runtime::{Awareness, Sense, Stance, def::BodyPoints};
use lookout_sim::{Strip, heading};

use super::{Overlay, Scene, scene::ShownGuard};
use crate::editor::ui::level_view::Canvas;

/// How strong the cone of a guard who is not selected is.
const DIMMED: f32 = 0.6;
/// The cones of guards within these metres of each other mostly overlap. Together they are no stronger than
/// so many whole ones, or a chase would paint the room solid.
const SHARED_GROUND: f32 = 7.0;
const MOST_STACKED: f32 = 1.5;
/// While time runs, a cone may lag by so many points, selected and not. Paused, it is exact.
const SLACK: [f32; 2] = [1.0, 2.5];

pub(super) fn draw(scene: &Scene) {
    // Nobody can stand beyond the floor's edge, so a long cone need not flood the view there.
    let bounds = scene.moment.stage().def().level.bounds.as_ref();
    let floor = bounds.map(|it| Rect::from_two_pos(scene.canvas.at(it.min), scene.canvas.at(it.max)));
    let painter = scene.canvas.painter.with_clip_rect(floor.unwrap_or(Rect::EVERYTHING));
    let canvas = &Canvas::new(painter, scene.canvas.view, scene.canvas.palette);
    for guard in &scene.guards {
        let is_near =
            |other: &&ShownGuard| other.body.position().distance(guard.body.position()) < SHARED_GROUND;
        let overlapping = scene.guards.iter().filter(is_near).count() as f32;
        let strength = if guard.lit { 1.0 } else { DIMMED.min(MOST_STACKED / overlapping) };
        let colour = guard.badge.colour.gamma_multiply(strength);
        if scene.shows(Overlay::Cones) {
            cone(scene, canvas, guard, colour);
        }
        if scene.shows(Overlay::Circles) && scene.in_detail(guard) {
            circles(scene, guard, colour.gamma_multiply(0.7));
        }
    }
}

fn circles(scene: &Scene, guard: &ShownGuard, colour: Color32) {
    let (proximity, close) = (guard.mind.circle(&Sense::Proximity), guard.mind.circle(&Sense::Close));
    if proximity > 0.0 {
        scene.canvas.dashed_ring(guard.body.position(), proximity, colour);
    }
    if close > 0.0 {
        scene.canvas.ring(guard.body.position(), close, 1.0, colour);
    }
    for (key, sense) in guard.mind.preset().into_iter().flat_map(|preset| &preset.def().senses) {
        let range = guard.mind.circle(&Sense::Other(key.clone()));
        let degrees =
            (-24..=24_i8).map(|step| guard.body.facing() + sense.half_angle * f32::from(step) / 24.0);
        scene.canvas.line(degrees.map(|it| guard.body.position() + heading(it) * range), 1.0, colour);
    }
}

fn cone(scene: &Scene, canvas: &Canvas, guard: &ShownGuard, colour: Color32) {
    let (eye, mind) = (guard.body.position(), guard.mind);
    if !mind.cones(false).any(|cone| canvas.sees(eye, cone.range)) {
        return;
    }
    let is_running =
        scene.session.playback.playing || scene.session.playing().is_some_and(|take| !take.paused);
    let slack = is_running.then_some(SLACK[usize::from(!guard.lit)] / canvas.view.scale);
    let sight = scene.shapes.sight(guard.index, slack);
    let (area, eye) = (&sight.area, sight.eye);
    let range = mind.cones(false).map(|cone| cone.range).fold(f32::EPSILON, f32::max);
    let shade = |distance: f32| colour.gamma_multiply(0.24 - 0.14 * (distance / range).min(1.0));
    let all_round = mind.cones(false).any(|cone| cone.half_angle >= 180.0);
    for strip in &area.strips {
        draw_strip(canvas, eye, strip, all_round, shade, colour.gamma_multiply(0.55));
    }
    if !guard.lit {
        return;
    }
    low_cover(scene, canvas, guard, &area.rim);
    let is_whole = matches!(&area.strips[..], [only] if only.rungs.iter().map(|[_, far]| far).eq(&area.rim));
    if !is_whole {
        let apex = (!all_round).then_some(eye);
        let rim = canvas.simplified(&area.rim);
        canvas.jagged(apex.into_iter().chain(rim).chain(apex), colour.gamma_multiply(0.16));
    }
    let keep = mind.cones(true).next().filter(|keep| Some(*keep) != mind.cones(false).next());
    if let Some(keep) = keep.filter(|_| mind.highest() >= Awareness::Lost) {
        canvas.dashed(scene.moment.cone_outline(guard.body.id(), &keep), 1.0, colour.gamma_multiply(0.45));
    }
}

/// `shade` gives the fill at a distance from the eye. A view that goes all round has no sides at the eye.
fn draw_strip(
    canvas: &Canvas,
    eye: Vec2,
    strip: &Strip,
    all_round: bool,
    shade: impl Fn(f32) -> Color32,
    edge: Color32,
) {
    let [near, far] =
        [0, 1].map(|end| canvas.simplified(&Vec::from_iter(strip.rungs.iter().map(|it| it[end]))));
    let from_the_eye = near.iter().all(|point| *point == eye);
    if from_the_eye {
        canvas.fan(eye, &far, shade);
    } else {
        let mut mesh = Mesh::default();
        for point in strip.rungs.as_flattened() {
            mesh.colored_vertex(canvas.at(*point), shade(point.distance(eye)));
        }
        (2..mesh.vertices.len() as u32).for_each(|index| mesh.add_triangle(index - 2, index - 1, index));
        canvas.painter.add(mesh);
        canvas.jagged(near, edge);
    }
    canvas.jagged(far, edge);
    for (rung, is_edge) in [strip.rungs.first(), strip.rungs.last()].into_iter().flatten().zip(strip.sides) {
        if is_edge && !(all_round && from_the_eye) {
            canvas.jagged(*rung, edge);
        }
    }
}

/// Dims the part of a cone in which a crouching stranger is hidden by a low wall.
fn low_cover(scene: &Scene, canvas: &Canvas, guard: &ShownGuard, rim: &[Vec2]) {
    let (Some(preset), stage) = (guard.mind.preset(), scene.moment.stage()) else { return };
    let needed = if preset.def().sight.first_sighting == BodyPoints::Middle { 0.5 } else { 1.0 };
    let height = stage.def().bodies.height(Stance::Crouch) * needed;
    let eye = guard.body.position().extend(guard.body.z() + preset.def().body.eye_height);
    for [near, rest @ ..] in stage.level().cover_shadows(scene.moment.fixtures(), eye, rim, height) {
        canvas.fan(near, &rest, |_| canvas.palette.canvas.gamma_multiply(0.55));
    }
}
