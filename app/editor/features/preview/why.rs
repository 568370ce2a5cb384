//! What the Why pane talks about: the rays of a look, the latest noise, and a guard's belief.

use eframe::egui::{Rect, Shape, Stroke, StrokeKind};
use egui_phosphor::regular as icon;
use glam::Vec3;
use lookout_runtime::Awareness;
use lookout_sim::Sighting;

use super::{
    Overlay, Scene,
    actors::diamond,
    labels::{Label, Labels, Rank},
};
use crate::text::explain::{body_point, last_sensing, metres};

/// Seen from above, the rays to one target would lie on each other. They end this many points apart.
const RAY_SPREAD: f32 = 5.0;

pub(super) fn rays(scene: &Scene, labels: &mut Labels) {
    let Some(explanation) = scene.session.explained().filter(|_| scene.shows(Overlay::Rays)) else { return };
    let (canvas, palette) = (&scene.canvas, scene.canvas.palette);
    if let Some(look) = &explanation.sighting {
        sight_rays(scene, look, labels);
    }
    if let Some(noise) = &explanation.noise {
        let (at, colour) =
            (canvas.at(noise.place.truncate()), if noise.heard { palette.curious } else { palette.weak });
        canvas.painter.circle_stroke(at, 4.0, Stroke::new(1.5, colour));
        let text = format!("{} {}", icon::SPEAKER_HIGH, noise.label);
        labels.add(Label::plain(canvas, "why noise".into(), at, &text, colour, Rank::Aside));
    }
}

fn sight_rays(scene: &Scene, look: &Sighting, labels: &mut Labels) {
    let (canvas, palette) = (&scene.canvas, scene.canvas.palette);
    let (eye, target) = (canvas.at(look.guard.truncate()), canvas.at(look.target.truncate()));
    if look.gates.rays.is_empty() {
        canvas.dashed([look.guard.truncate(), look.target.truncate()], 1.0, palette.weak.gamma_multiply(0.5));
    }
    let aside = (target - eye).normalized().rot90() * RAY_SPREAD;
    for (ray, side) in look.gates.rays.iter().zip([0.0, 1.0, -1.0]) {
        let (end, colour) = (target + aside * side, palette.ray(ray));
        let stop = look.blocker(ray).map(|obstacle| eye.lerp(end, obstacle.along[0]));
        let solid_to = if ray.clear == Some(true) { end } else { stop.unwrap_or(eye) };
        canvas.painter.line_segment([eye, solid_to], Stroke::new(1.5, colour));
        canvas.dashed(
            [solid_to, end].map(|point| canvas.view.to_ground(point)),
            1.0,
            colour.gamma_multiply(0.6),
        );
        stop.into_iter().for_each(|stop| _ = canvas.painter.circle_filled(stop, 2.5, colour));
    }
    let seen: Vec<_> = look.gates.rays.iter().filter(|ray| ray.clear == Some(true)).collect();
    if let Some(first) = seen.first().filter(|_| seen.len() < look.gates.rays.len()) {
        let parts: Vec<_> = seen.iter().map(|ray| body_point(ray.point)).collect();
        let text = format!("{} only the {}", icon::EYE, parts.join(" and "));
        labels.add(Label::plain(canvas, "why rays".into(), target, &text, palette.ray(first), Rank::Note));
    }
}

/// Each source where the guard has it, and faintly where it really is.
pub(super) fn belief(scene: &Scene, labels: &mut Labels) {
    if scene.session.believer().is_none() {
        return;
    }
    let (canvas, palette) = (&scene.canvas, scene.canvas.palette);
    let rect = canvas.view.rect;
    canvas.painter.rect_stroke(rect, 0.0, Stroke::new(2.0, palette.hunting), StrokeKind::Inside);
    let faint = Stroke::new(1.0, palette.weak.gamma_multiply(0.8));
    for target in scene.moment.targets().iter().filter(|target| target.is_present()) {
        let outline = diamond(scene, canvas.at(target.position()));
        labels.keep_clear(Rect::from_points(&outline));
        canvas.painter.add(Shape::closed_line(outline, faint));
    }
    let Some(mind) = scene.guards.first().map(|guard| guard.mind) else { return };
    for (index, memory) in
        mind.memories().filter(|it| it.awareness != Awareness::Unknown || !it.threat).enumerate()
    {
        let (place, badge) = (Vec3::from(memory.last_known).truncate(), palette.awareness(memory.awareness));
        let name = scene.moment.name_of(memory.source);
        let mut text = format!("{} {}", badge.glyph, name.map_or("something", |name| name.as_str()));
        if !memory.in_contact {
            text += &format!(", {}", last_sensing(&memory));
            if let Some(truth) = name.and_then(|name| scene.moment.target(name)).map(|it| it.position()) {
                canvas.dashed([place, truth], 1.0, faint.color);
                text += &format!(", {} off", metres(place.distance(truth)));
            }
        }
        canvas.painter.add(Shape::convex_polygon(
            diamond(scene, canvas.at(place)),
            badge.colour,
            Stroke::NONE,
        ));
        labels.add(Label::plain(
            canvas,
            format!("belief {index}"),
            canvas.at(place),
            &text,
            badge.colour,
            Rank::Target,
        ));
    }
}
