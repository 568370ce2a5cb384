//! Tagged places, named routes, traces, and how far each guard has got with its errand.

use eframe::egui::Shape;
use glam::{Vec2, Vec3};
use lookout_sim::def::{ObjectKind, RouteDef};

use super::{
    Overlay, Scene,
    labels::{Label, Labels, Rank},
};
use crate::text::words;

/// Where a metre is shorter than this on screen, in points, places and routes go without their names.
const NAME_ROOM: f32 = 9.0;

pub(super) fn flat(point: [f32; 3]) -> Vec2 {
    Vec3::from(point).truncate()
}

/// What lies on the floor.
pub(super) fn ground(scene: &Scene) {
    let (canvas, palette) = (&scene.canvas, scene.canvas.palette);
    for (_, route) in scene.visible(ObjectKind::Route, &scene.moment.stage().def().level.routes) {
        draw_route(scene, route);
    }
    if scene.shows(Overlay::Traces) {
        for trace in scene.moment.world().traces().filter(|it| canvas.sees(flat(it.place), 1.0)) {
            let (at, colour) =
                (flat(trace.place), palette.target.gamma_multiply(0.2 + 0.6 * trace.freshness));
            canvas.painter.circle_filled(canvas.at(at), canvas.span(0.1).clamp(1.5, 4.0), colour);
            if let Some(next) = trace.next {
                canvas.line([at, at.lerp(flat(next), 0.45)], 1.0, colour);
            }
        }
    }
}

fn draw_route(scene: &Scene, route: &RouteDef) {
    let (canvas, points) = (&scene.canvas, &route.points);
    let colour = canvas.palette.squad.gamma_multiply(0.8);
    let closing = points.first().filter(|_| route.looped && points.len() > 2);
    for (&from, &to) in points.iter().zip(points.iter().skip(1).chain(closing)) {
        canvas.dashed(canvas.way(from.into(), to.into()), 1.5, colour);
    }
    canvas.painter.extend(points.iter().map(|point| Shape::circle_filled(canvas.at(*point), 3.0, colour)));
}

pub(super) fn labels(scene: &Scene, labels: &mut Labels) {
    let (canvas, palette, level) = (&scene.canvas, scene.canvas.palette, &scene.moment.stage().def().level);
    let mut name = |key: String, at: Vec2, text: &str, colour| {
        if canvas.span(1.0) > NAME_ROOM && canvas.sees(at, 0.0) {
            labels.add(Label::plain(canvas, key, canvas.at(at), text, colour, Rank::Aside));
        }
    };
    for (index, place) in scene.visible(ObjectKind::Place, &level.places) {
        let tags = if place.tags.is_empty() { "no tag".to_owned() } else { place.tags.join(", ") };
        name(format!("place {index}"), place.at.into(), &tags, palette.relay);
    }
    for (index, route) in scene.visible(ObjectKind::Route, &level.routes) {
        if let Some(&first) = route.points.first() {
            name(format!("route {index}"), first.into(), &route.name, palette.squad);
        }
    }
    for guard in scene.guards.iter().filter(|it| scene.in_detail(it) && scene.shows(Overlay::Labels)) {
        let Some(errand) = guard.mind.errand().filter(|errand| errand.end.is_none()) else { continue };
        if let Some((spent, length)) = errand.spent {
            let text = words::errand(guard.mind, scene.moment).unwrap_or_default();
            let key = format!("errand {}", guard.index);
            labels.add(Label {
                meter: Some((spent / length.max(f32::EPSILON), guard.badge.colour)),
                ..Label::plain(canvas, key, guard.at, &text, palette.text, Rank::Note)
            });
        } else if let Some(destination) = errand.destination {
            canvas.painter.circle_stroke(canvas.at(flat(destination)), 9.0, (1.5, guard.badge.colour));
        }
    }
}
