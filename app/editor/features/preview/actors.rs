//! Guards and targets, and what each guard has in mind.

use eframe::egui::{Pos2, Rect, Shape, Stroke, TextFormat, Vec2 as Points, text::LayoutJob, vec2};
use egui_phosphor::regular as icon;
use glam::{Vec2, Vec3};
use lookout_runtime::{Awareness, GuardView, Name, Source, Stance};
use lookout_sim::{BODY_RADIUS, EventKind, Guard, GuardEvent, Target, TargetKind, def::PatrolStyle, heading};

use super::{
    Overlay, Scene,
    labels::{Label, Labels},
};
use crate::editor::ui::theme;

/// How many seconds a cue's words stay up.
const SPEECH: f64 = 2.2;

fn flat(point: [f32; 3]) -> Vec2 {
    Vec3::from(point).truncate()
}

pub(super) fn routes(scene: &Scene) {
    let (canvas, palette) = (&scene.canvas, scene.canvas.palette);
    if scene.shows(Overlay::Routes) {
        for def in scene.moment.stage().def().guards.iter().filter(|def| def.patrol.len() > 1) {
            let colour = palette.weak.gamma_multiply(if scene.session.guard() == Some(&def.name) {
                0.7
            } else {
                0.35
            });
            let closing =
                def.patrol.first().filter(|_| def.patrol_style == PatrolStyle::Loop && def.patrol.len() > 2);
            canvas.dashed(def.patrol.iter().chain(closing).copied(), 1.0, colour);
            canvas
                .painter
                .extend(def.patrol.iter().map(|point| Shape::circle_filled(canvas.at(*point), 2.5, colour)));
        }
        for guard in scene.moment.guards().iter().filter(|guard| scene.is_selected(guard) && !guard.is_down())
        {
            canvas.line(
                std::iter::once(guard.position()).chain(guard.path()),
                1.0,
                palette.weak.gamma_multiply(0.6),
            );
        }
        for target in scene.moment.targets().iter().filter(|target| target.is_present()) {
            let ahead = std::iter::once(target.position()).chain(scene.moment.target_path(target.name()));
            canvas.dashed(ahead, 1.0, palette.target.gamma_multiply(0.45));
        }
    }
    if scene.shows(Overlay::Squads) {
        let guards: Vec<_> = scene.guards().filter(|(_, mind)| mind.squad().is_some()).collect();
        for (index, (guard, mind)) in guards.iter().enumerate() {
            // Each links to the nearest member before it, which joins a squad with few lines.
            let earlier = guards[..index]
                .iter()
                .filter(|(_, other)| other.squad() == mind.squad())
                .map(|(other, _)| other.position());
            let nearest =
                earlier.min_by(|a, b| a.distance(guard.position()).total_cmp(&b.distance(guard.position())));
            nearest.into_iter().for_each(|other| {
                canvas.line([guard.position(), other], 2.5, palette.squad.gamma_multiply(0.25))
            });
        }
    }
}

pub(super) fn draw(scene: &Scene, labels: &mut Labels) {
    for (guard, mind) in scene.guards() {
        beliefs(scene, guard, mind, labels);
    }
    let truth = scene.session.believer().is_none();
    for target in scene.moment.targets().iter().filter(|target| truth && target.is_present()) {
        draw_target(scene, target, labels);
    }
    for (guard, mind) in scene.guards().filter(|(guard, _)| scene.canvas.sees(guard.position(), 0.0)) {
        draw_guard(scene, guard, mind, labels);
    }
    cues(scene, labels);
}

pub(super) fn marker_radius(scene: &Scene) -> f32 {
    scene.canvas.span(BODY_RADIUS).max(6.5)
}

/// The triangle that shows which way a guard faces.
pub(super) fn nose(scene: &Scene, guard: &Guard) -> Vec<Pos2> {
    let (at, ahead) = (scene.canvas.at(guard.position()), heading(guard.facing()) * marker_radius(scene));
    let ahead = vec2(ahead.x, -ahead.y);
    vec![at + ahead * 1.9, at - ahead.rot90() * 0.85, at + ahead.rot90() * 0.85]
}

/// The shape of a target.
pub(super) fn diamond(scene: &Scene, at: Pos2) -> Vec<Pos2> {
    let reach = 1.25 * marker_radius(scene);
    [Points::UP, Points::RIGHT, Points::DOWN, Points::LEFT].map(|corner| at + corner * reach).to_vec()
}

/// The ring round a selected or hovered actor. Labels keep off all actors.
fn mark(scene: &Scene, name: &Name, at: Pos2, selected: bool, labels: &mut Labels) {
    let radius = marker_radius(scene);
    if selected || scene.session.is_hovered(name) {
        let colour = scene.canvas.palette.accent.gamma_multiply(if selected { 1.0 } else { 0.6 });
        scene.canvas.painter.circle_stroke(at, radius + 3.5, Stroke::new(2.0, colour));
    }
    labels.keep_clear(Rect::from_center_size(at, Points::splat(2.0 * radius.min(9.0))));
}

fn draw_guard(scene: &Scene, guard: &Guard, mind: GuardView, labels: &mut Labels) {
    let (canvas, palette) = (&scene.canvas, scene.canvas.palette);
    let (at, radius, selected) =
        (canvas.at(guard.position()), marker_radius(scene), scene.is_selected(guard));
    let badge = palette.state_of(scene.moment.stage(), guard.name(), mind.state_key());
    mark(scene, guard.name(), at, selected, labels);
    canvas.painter.add(Shape::convex_polygon(nose(scene, guard), badge.colour, Stroke::NONE));
    canvas.painter.circle_filled(at, radius, badge.colour);

    if scene.shows(Overlay::Labels) {
        let mut text = LayoutJob::default();
        text.append(guard.name(), 0.0, TextFormat::simple(theme::SMALL, palette.text));
        text.append(
            &format!("{} {}", badge.glyph, mind.state()),
            6.0,
            TextFormat::simple(theme::SMALL, badge.colour),
        );
        let meter =
            mind.most_aware().map(|memory| (memory.progress, palette.awareness(memory.awareness).colour));
        let (key, text) = (format!("guard {}", guard.name()), canvas.painter.layout_job(text));
        let outline = if selected { palette.accent } else { palette.line };
        labels.add(Label {
            key,
            owner: at,
            text,
            fill: palette.panel.gamma_multiply(0.92),
            outline,
            meter,
            rank: u8::from(!selected),
        });
    }
    if scene.shows(Overlay::DebugLines) {
        labels.add(Label::plain(
            canvas,
            format!("debug {}", guard.name()),
            at,
            &mind.debug_line(),
            palette.weak,
            6,
        ));
    } else if selected {
        let corner = canvas.view.rect.left_bottom() + vec2(10.0, -8.0);
        labels.keep_clear(canvas.painter.text(
            corner,
            eframe::egui::Align2::LEFT_BOTTOM,
            mind.debug_line(),
            theme::SMALL,
            palette.weak,
        ));
    }
}

fn draw_target(scene: &Scene, target: &Target, labels: &mut Labels) {
    let (canvas, palette) = (&scene.canvas, scene.canvas.palette);
    let at = canvas.at(target.position());
    let (glyph, colour) = match target.kind() {
        TargetKind::Intruder => ("", palette.target),
        TargetKind::Lure => (icon::SIREN, palette.relay),
        TargetKind::Body => (icon::SKULL, palette.text),
        TargetKind::Thing => (icon::CUBE, palette.text),
        // An open door shows itself.
        _ => return,
    };
    mark(scene, target.name(), at, scene.session.target() == Some(target.name()), labels);
    if glyph.is_empty() {
        let fill =
            if target.stance() == Stance::Stand { colour } else { palette.canvas.lerp_to_gamma(colour, 0.3) };
        canvas.painter.add(Shape::convex_polygon(diamond(scene, at), fill, Stroke::new(1.5, colour)));
    } else {
        canvas.text(target.position(), glyph, theme::TITLE, colour);
    }
    if let Some(lure) = scene.moment.stage().def().lures.iter().find(|lure| lure.name == *target.name()) {
        let edge = |step: u8| lure.facing + lure.trigger_angle * (f32::from(step) / 16.0 - 0.5);
        let rim: Vec<_> =
            (0..=16).map(|step| target.position() + heading(edge(step)) * lure.trigger_range).collect();
        canvas.fan(target.position(), &rim, |_| colour.gamma_multiply(0.15));
    }
    let stance = match target.stance() {
        _ if target.kind() != TargetKind::Intruder => "",
        Stance::Crouch => ", crouching",
        Stance::Prone => ", prone",
        _ => "",
    };
    labels.add(Label::plain(
        canvas,
        format!("target {}", target.name()),
        at,
        &format!("{}{stance}", target.name()),
        colour,
        2,
    ));
}

/// Ghosts at last known places, the line to its target, and for the selected guard each candidate's score.
fn beliefs(scene: &Scene, guard: &Guard, mind: GuardView, labels: &mut Labels) {
    let (canvas, palette, selected) = (&scene.canvas, scene.canvas.palette, scene.is_selected(guard));
    let strength = if selected || scene.session.is_hovered(guard.name()) { 1.0 } else { 0.45 };
    for memory in mind.memories() {
        let place = flat(memory.last_known);
        let colour = palette.awareness(memory.awareness).colour.gamma_multiply(strength);
        let is_target = mind.target().map(Source::Target) == Some(memory.source);
        // The line would cover the rays to a target that is in view.
        let has_rays = scene.shows(Overlay::Rays)
            && memory.in_contact
            && scene.session.explained().is_some_and(|it| {
                it.guard == *guard.name() && it.target.as_ref() == scene.moment.name_of(memory.source)
            });
        if is_target && scene.shows(Overlay::Targets) && !has_rays {
            canvas.line([guard.position(), place], 1.5, colour.gamma_multiply(0.75));
        }
        if !memory.in_contact
            && memory.threat
            && memory.awareness != Awareness::Unknown
            && scene.shows(Overlay::Ghosts)
        {
            if selected && !is_target {
                canvas.dashed([guard.position(), place], 1.0, colour.gamma_multiply(0.5));
            }
            canvas.painter.circle(
                canvas.at(place),
                10.0,
                palette.canvas.gamma_multiply(0.7 * strength),
                Stroke::new(1.0, colour),
            );
            labels.keep_clear(canvas.text(place, icon::GHOST, theme::BODY, colour));
        }
    }
    let ranks = mind.preset().is_some_and(|preset| preset.def().targeting.graph.is_some());
    for (id, score) in mind.scores().filter(|_| selected && ranks && scene.shows(Overlay::Targets)) {
        let Some(memory) = mind.memory(Source::Target(id)) else { continue };
        let colour = if mind.target() == Some(id) { palette.fighting } else { palette.weak };
        labels.add(Label::plain(
            canvas,
            format!("score {id:?}"),
            canvas.at(flat(memory.last_known)),
            &format!("score {score:.3}"),
            colour,
            3,
        ));
    }
}

fn cues(scene: &Scene, labels: &mut Labels) {
    let (canvas, palette) = (&scene.canvas, scene.canvas.palette);
    let recent: Vec<_> = scene.recent(SPEECH).filter(|_| scene.shows(Overlay::Cues)).collect();
    for (guard, _) in scene.guards() {
        let said = recent.iter().rev().find_map(|(event, _)| match &event.kind {
            EventKind::Guard(GuardEvent::Cue { cue, text, .. }) if event.who == *guard.name() => {
                Some(if text.is_empty() { cue } else { text })
            }
            _ => None,
        });
        if let Some(words) = said {
            let (key, words) = (format!("cue {}", guard.name()), format!("{} {words}", icon::CHAT));
            labels.add(Label {
                fill: palette.text,
                ..Label::plain(canvas, key, canvas.at(guard.position()), &words, palette.canvas, 4)
            });
        }
    }
}
