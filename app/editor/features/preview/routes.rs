//! Patrols as they are walked, where each walker is heading, and who is in a squad with whom.

use eframe::egui::Shape;
use glam::Vec2;
use lookout_sim::def::{GuardDef, ObjectKind, PatrolStyle};

use super::{Overlay, Scene, scene::ShownGuard};

pub(super) fn draw(scene: &Scene) {
    let (canvas, palette) = (&scene.canvas, scene.canvas.palette);
    if scene.shows(Overlay::Routes) {
        for (index, def) in scene.visible(ObjectKind::Guard, &scene.moment.stage().def().guards) {
            patrol(scene, def, scene.guards.iter().any(|guard| guard.lit && guard.index == index));
        }
        for guard in scene.guards.iter().filter(|guard| guard.selected) {
            let ahead = std::iter::once(guard.body.position()).chain(guard.body.path());
            canvas.line(ahead, 1.0, palette.weak.gamma_multiply(0.6));
        }
        let targets = scene.moment.targets().iter().filter(|target| target.is_present());
        for target in targets.filter(|target| !scene.session.is_actor_hidden(target.name())) {
            let ahead = std::iter::once(target.position()).chain(scene.moment.target_path(target.name()));
            canvas.dashed(ahead, 1.0, palette.target.gamma_multiply(0.6));
        }
    }
    if scene.shows(Overlay::Squads) {
        squads(scene);
    }
}

fn patrol(scene: &Scene, def: &GuardDef, lit: bool) {
    let (canvas, points) = (&scene.canvas, &def.patrol);
    if def.pinned || points.is_empty() {
        return;
    }
    let colour = canvas.palette.weak.gamma_multiply(if lit { 0.9 } else { 0.45 });
    let closing = points.first().filter(|_| def.patrol_style == PatrolStyle::Loop && points.len() > 2);
    let mut from = Vec2::from(def.at);
    for &to in points.iter().chain(closing) {
        let way = canvas.way(from, to.into());
        from = way.last().copied().unwrap_or(from);
        canvas.dashed(way, 1.0, colour);
    }
    canvas.painter.extend(points.iter().map(|point| Shape::circle_filled(canvas.at(*point), 2.5, colour)));
}

fn squads(scene: &Scene) {
    let is_shown = |guard: &&ShownGuard| {
        let squad = guard.mind.squad();
        squad.is_some() && scene.guards.iter().any(|it| scene.in_detail(it) && it.mind.squad() == squad)
    };
    let guards: Vec<_> = scene.guards.iter().filter(is_shown).collect();
    for (index, guard) in guards.iter().enumerate() {
        // Each links to the nearest member before it, which joins a squad with few lines.
        let earlier = guards[..index].iter().filter(|other| other.mind.squad() == guard.mind.squad());
        if let Some(other) =
            earlier.min_by(|a, b| a.at.distance(guard.at).total_cmp(&b.at.distance(guard.at)))
        {
            let ends = [guard.body.position(), other.body.position()];
            scene.canvas.line(ends, 2.0, scene.canvas.palette.squad.gamma_multiply(0.22));
        }
    }
}
