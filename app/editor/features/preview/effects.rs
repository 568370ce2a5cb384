//! Things that happen at one moment and then fade: noises, throws, shots and relays.

use eframe::egui::{Shape, Stroke};
use egui_phosphor::regular as icon;
use glam::Vec2;
use lookout_runtime::Sense;
use lookout_sim::{EventKind, GuardEvent};

use super::{Overlay, Scene, scene::ShownGuard};
use crate::editor::ui::theme;

/// How many seconds each stays on screen.
const LINGER: f64 = 1.2;

/// How far a pulse has spread at an age, both from 0 to 1. It starts quickly and slows.
fn spread(age: f32) -> f32 {
    let left = 1.0 - (age * 2.5).min(1.0);
    1.0 - left * left
}

pub(super) fn draw(scene: &Scene) {
    let (canvas, palette) = (&scene.canvas, scene.canvas.palette);
    let guard_at = |name: &str| scene.moment.guard(name).map(|guard| guard.position());
    let pulse = |centre: Vec2, radius: f32, age: f32, colour: eframe::egui::Color32| {
        // The full reach shows from the first tick, so that a paused preview tells it too.
        canvas.ring(centre, radius, 1.0, colour.gamma_multiply(0.55));
        canvas.painter.circle(
            canvas.at(centre),
            canvas.span(radius * spread(age)),
            colour.gamma_multiply(0.025),
            Stroke::new(1.5, colour),
        );
    };
    for (event, age) in scene.recent(LINGER) {
        let fade = 1.0 - age * age;
        match &event.kind {
            EventKind::Noise { kind, place, range } if scene.shows(Overlay::Noises) => {
                if kind == "walk" || kind == "run" {
                    let fade = (1.0 - age * 2.2).max(0.0);
                    canvas.ring(place.truncate(), *range, 1.0, palette.noise.gamma_multiply(0.3 * fade));
                } else {
                    pulse(place.truncate(), *range, age, palette.noise.gamma_multiply(0.8 * fade));
                    canvas.text(
                        place.truncate(),
                        icon::SPEAKER_HIGH,
                        theme::BODY,
                        palette.noise.gamma_multiply(fade),
                    );
                }
            }
            EventKind::Throw { from, to, .. } if scene.shows(Overlay::Noises) => {
                canvas.dashed(
                    [from.truncate(), to.truncate()],
                    1.0,
                    palette.noise.gamma_multiply(0.6 * fade),
                );
            }
            EventKind::Shot { from, to } if scene.shows(Overlay::Shots) => {
                shot(scene, from.truncate(), to.truncate(), fade)
            }
            EventKind::Hit { guard } if scene.shows(Overlay::Shots) => {
                guard_at(guard)
                    .into_iter()
                    .for_each(|at| pulse(at, 1.2, age, palette.shot.gamma_multiply(fade)));
            }
            EventKind::Lure { .. } => {
                let lure = scene.moment.target(&event.who).map(|lure| lure.position());
                lure.into_iter().for_each(|at| pulse(at, 2.0, age, palette.shot.gamma_multiply(fade)));
            }
            EventKind::Guard(GuardEvent::RelaySent { radius, .. }) if scene.shows(Overlay::Relays) => {
                if let Some(at) = guard_at(&event.who) {
                    pulse(at, *radius, age, palette.relay.gamma_multiply(0.7 * fade));
                }
            }
            EventKind::Guard(GuardEvent::RelayReceived { .. }) if scene.shows(Overlay::Relays) => {
                let takes_part = |guard: &ShownGuard| {
                    [Some(&event.who), event.about.as_ref()].contains(&Some(guard.body.name()))
                };
                let fade = fade
                    * if scene.guards.iter().any(|it| scene.in_detail(it) && takes_part(it)) {
                        1.0
                    } else {
                        0.3
                    };
                if let Some((from, to)) = event.about.as_deref().and_then(guard_at).zip(guard_at(&event.who))
                {
                    let short = (to - from).normalize_or_zero() * (10.0 / canvas.view.scale);
                    canvas.arrow(from, to - short, palette.relay.gamma_multiply(fade));
                }
            }
            // Their overlay is off.
            EventKind::Noise { .. }
            | EventKind::Throw { .. }
            | EventKind::Shot { .. }
            | EventKind::Hit { .. } => {}
            // These show in the actors and the level themselves.
            EventKind::Guard(_)
            | EventKind::Door { .. }
            | EventKind::TakenDown { .. }
            | EventKind::Blocked { .. }
            | EventKind::Timeline { .. } => {}
        }
    }
}

fn shot(scene: &Scene, from: Vec2, to: Vec2, fade: f32) {
    let (canvas, colour) = (&scene.canvas, scene.canvas.palette.shot.gamma_multiply(fade));
    let warning = scene.guards.iter().map(|guard| guard.mind.circle(&Sense::Danger)).fold(0.0, f32::max);
    let along = lookout_sim::bearing(to - from);
    for width in [warning, warning / 2.0].into_iter().filter(|width| *width > 0.0) {
        let cap = |end: Vec2, start: f32| {
            (0..=12).map(move |step| end + lookout_sim::heading(start - 15.0 * step as f32) * width)
        };
        let band = canvas.points(cap(to, along + 90.0).chain(cap(from, along - 90.0)));
        canvas.painter.add(Shape::convex_polygon(band, colour.gamma_multiply(0.07), Stroke::NONE));
    }
    canvas.line([from, to], 2.0, colour);
}
