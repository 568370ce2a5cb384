//! The guards of the pinned run, as ghosts beside those of this one.

use eframe::egui::{Shape, Stroke};

use super::{
    Overlay, Scene,
    actors::nose,
    labels::{Label, Labels, Rank},
    scene::ShownGuard,
};

/// A ghost nearer than this to its guard, in metres and in degrees, would only blur it.
const SAME_PLACE: f32 = 0.1;
const SAME_FACING: f32 = 2.0;

pub(super) fn draw(scene: &Scene, labels: &mut Labels) {
    let Some(baseline) = scene.session.baseline.as_ref().filter(|_| scene.shows(Overlay::Baseline)) else {
        return;
    };
    let (canvas, palette, then) = (&scene.canvas, scene.canvas.palette, &baseline.moment);
    for ghost in then.guards().iter().filter(|ghost| !scene.session.is_actor_hidden(ghost.name())) {
        let Some(mind) = then.world().guard(ghost.id()) else { continue };
        let now = scene.guards.iter().find(|guard| guard.body.name() == ghost.name());
        if now.is_some_and(|ShownGuard { body: guard, mind: its, .. }| {
            guard.position().distance(ghost.position()) < SAME_PLACE
                && (guard.facing() - ghost.facing()).abs() < SAME_FACING
                && its.state_key() == mind.state_key()
        }) {
            continue;
        }
        let badge = palette.state_of(then.stage(), ghost.name(), mind.state_key());
        let (at, stroke) = (canvas.at(ghost.position()), Stroke::new(1.5, badge.colour.gamma_multiply(0.75)));
        if let Some(guard) = now {
            canvas.dashed([ghost.position(), guard.body.position()], 1.0, palette.weak.gamma_multiply(0.5));
        }
        canvas.painter.add(Shape::closed_line(nose(scene, ghost), stroke));
        canvas.painter.circle(at, scene.marker_radius(), palette.canvas, stroke);
        labels.keep_off_actor(at);
        if now.is_some_and(|guard| !scene.in_detail(guard)) {
            continue;
        }
        let text = format!("{} {} was in {}", egui_phosphor::regular::PUSH_PIN, ghost.name(), mind.state());
        labels.add(Label::plain(
            canvas,
            format!("ghost {}", ghost.name()),
            at,
            &text,
            stroke.color,
            Rank::Aside,
        ));
    }
}
