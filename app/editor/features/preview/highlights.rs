//! What other panes point at: the area of the check in the inspector, and the object under the pointer.

use eframe::egui::{Shape, Stroke};
use lookout_sim::def::Expectation;

use super::Scene;
use crate::editor::features::checks;

pub(super) fn draw(scene: &Scene) {
    checked_area(scene);
    hovered_object(scene);
}

fn checked_area(scene: &Scene) {
    let check = checks::inspected(scene.session).and_then(|it| scene.moment.stage().def().checks.get(it));
    let Some(&Expectation::AreaUnseen { from, to, .. }) = check.map(|check| &check.expect) else { return };
    let (canvas, corners) = (&scene.canvas, [from, [to[0], from[1]], to, [from[0], to[1]]]);
    canvas.fill(&corners, canvas.palette.accent.gamma_multiply(0.2));
    canvas.line(corners.into_iter().chain([from]), 1.5, canvas.palette.accent);
}

/// An actor is left out, because its marker lights up wherever it has got to.
fn hovered_object(scene: &Scene) {
    let item = scene.session.hovered_item().filter(|item| item.actor().is_none());
    let Some(figure) = item.and_then(|item| item.figure.as_ref()) else { return };
    let canvas = &scene.canvas;
    let (points, stroke) =
        (canvas.points(figure.outline.iter().copied()), Stroke::new(3.0, canvas.palette.accent));
    canvas.painter.add(match points[..] {
        [only] => Shape::circle_stroke(only, 11.0, stroke),
        _ if figure.closed => Shape::closed_line(points, stroke),
        _ => Shape::line(points, stroke),
    });
}
