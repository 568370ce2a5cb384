//! The guards of the pinned run, as ghosts beside those of this one.

use eframe::egui::{Shape, Stroke};

use super::{
    Overlay, Scene,
    actors::{marker_radius, nose},
    labels::{Label, Labels},
};

/// A ghost nearer than this to its guard, in metres and in degrees, would only blur it.
const SAME_PLACE: f32 = 0.1;
const SAME_FACING: f32 = 2.0;

pub(super) fn draw(scene: &Scene, labels: &mut Labels) {
    let Some(baseline) = scene.session.baseline.as_ref().filter(|_| scene.shows(Overlay::Baseline)) else {
        return;
    };
    let (canvas, palette, then) = (&scene.canvas, scene.canvas.palette, &baseline.moment);
    for ghost in then.guards() {
        let Some(mind) = then.world().guard(ghost.id()) else { continue };
        let now = scene.guards().find(|(guard, _)| guard.name() == ghost.name());
        if now.is_some_and(|(guard, its)| {
            guard.position().distance(ghost.position()) < SAME_PLACE
                && (guard.facing() - ghost.facing()).abs() < SAME_FACING
                && its.state_key() == mind.state_key()
        }) {
            continue;
        }
        let badge = palette.state_of(then.stage(), ghost.name(), mind.state_key());
        let (at, stroke) = (canvas.at(ghost.position()), Stroke::new(1.5, badge.colour.gamma_multiply(0.75)));
        if let Some((guard, _)) = now {
            canvas.dashed([ghost.position(), guard.position()], 1.0, palette.weak.gamma_multiply(0.5));
        }
        canvas.painter.add(Shape::closed_line(nose(scene, ghost), stroke));
        canvas.painter.circle(at, marker_radius(scene), palette.canvas, stroke);
        let text = format!("{} {} was in {}", egui_phosphor::regular::PUSH_PIN, ghost.name(), mind.state());
        labels.add(Label::plain(canvas, format!("ghost {}", ghost.name()), at, &text, stroke.color, 5));
    }
}
