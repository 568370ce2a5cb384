//! The markers of guards and targets, and their labels.

use eframe::egui::{Align2, Pos2, Rect, Shape, Stroke, TextFormat, Vec2 as Points, text::LayoutJob, vec2};
use egui_phosphor::regular as icon;
use lookout_runtime::{Awareness, Stance};
use lookout_sim::{EventKind, Guard, GuardEvent, Target, TargetKind, def::ObjectKind, heading};

use super::{
    Overlay, Scene,
    labels::{Label, Labels, Rank},
    scene::ShownGuard,
};
use crate::editor::ui::{level_view::KindMark, theme};

/// How many seconds a cue's words stay up.
const SPEECH: f64 = 2.2;
/// A guard with this many others within so many points is in a crowd, and has a glyph for a label.
const CROWD: (usize, f32) = (3, 80.0);
/// The crowd must thin by this many points more before the words come back, so that they do not blink.
const THINNED: f32 = 16.0;
/// Guards closer than this many points stand in a huddle.
const HUDDLE: f32 = 36.0;
/// The area of a guard's label, in square points.
const LABEL_AREA: f32 = 2000.0;
/// The share of the level on screen that labels may cover: for calm guards to have words, and for any to.
const MOST_COVERED: [f32; 2] = [0.07, 0.2];

pub(super) fn draw(scene: &Scene, labels: &mut Labels) {
    let canvas = &scene.canvas;
    let floor = Rect::from_two_pos(canvas.at(scene.shapes.floor.min), canvas.at(scene.shapes.floor.max));
    let mut guards: Vec<_> =
        scene.guards.iter().filter(|guard| canvas.sees(guard.body.position(), 0.0)).collect();
    let covered = guards.len() as f32 * LABEL_AREA / floor.intersect(canvas.view.rect).area().max(1.0);
    guards.sort_by_key(|guard| guard.lit);
    for guard in &guards {
        draw_guard(scene, guard, labels);
    }
    mark_problems(scene, &guards);
    // Over the guards, who gather round them.
    let targets =
        scene.moment.targets().iter().filter(|it| it.is_present() && scene.session.believer().is_none());
    for target in targets.filter(|target| !scene.session.is_actor_hidden(target.name())) {
        draw_target(scene, target, labels);
    }
    let cues: Vec<_> =
        scene.recent(SPEECH).filter(|_| scene.shows(Overlay::Cues)).map(|(event, _)| event).collect();
    let mut labelled = Vec::<&ShownGuard>::new();
    for guard in guards.iter().rev() {
        let key = format!("guard {}", guard.body.name());
        let near = CROWD.1 + if labels.was_glyph(&key) { THINNED } else { 0.0 };
        let in_a_crowd = guards.iter().filter(|other| other.at.distance(guard.at) < near).count() > CROWD.0;
        let is_calm = guard.mind.highest() == Awareness::Unknown;
        let singled_out = guard.selected || scene.session.is_hovered(guard.body.name());
        let has_room = singled_out || !in_a_crowd && covered <= MOST_COVERED[usize::from(!is_calm)];
        // In a huddle one glyph speaks for all who are in that state, or the glyphs would pass for more guards.
        let speaks_for_it = |other: &&ShownGuard| {
            other.at.distance(guard.at) < HUDDLE && other.mind.state() == guard.mind.state()
        };
        if scene.shows(Overlay::Labels) && (has_room || !labelled.iter().any(speaks_for_it)) {
            labelled.push(guard);
            let rank = if singled_out {
                Rank::Selected
            } else if is_calm {
                Rank::Calm
            } else {
                Rank::Alert
            };
            labels.add(state_label(scene, guard, key, rank).only_if(has_room));
        }
        let said = cues.iter().rev().find_map(|event| {
            let EventKind::Guard(GuardEvent::Cue { cue, text, .. }) = &event.kind else { return None };
            (event.who == *guard.body.name()).then_some(if text.is_empty() { cue } else { text })
        });
        if let Some(words) = said {
            labels.add(cue_label(scene, guard, words).only_if(has_room));
        }
        if scene.shows(Overlay::DebugLines) {
            let (key, line) = (format!("debug {}", guard.body.name()), guard.mind.debug_line());
            labels.add(Label::plain(canvas, key, guard.at, &line, canvas.palette.weak, Rank::Aside));
        }
    }
}

/// The triangle that shows which way a guard faces.
pub(super) fn nose(scene: &Scene, guard: &Guard) -> Vec<Pos2> {
    let (at, ahead) = (scene.canvas.at(guard.position()), heading(guard.facing()) * scene.marker_radius());
    let ahead = vec2(ahead.x, -ahead.y);
    vec![at + ahead * 1.95, at + ahead * 0.5 - ahead.rot90() * 0.72, at + ahead * 0.5 + ahead.rot90() * 0.72]
}

/// The shape of a target.
pub(super) fn diamond(scene: &Scene, at: Pos2) -> Vec<Pos2> {
    let reach = 1.1 * scene.marker_radius();
    [Points::UP, Points::RIGHT, Points::DOWN, Points::LEFT].map(|corner| at + corner * reach).to_vec()
}

/// The ring round a selected or hovered actor.
fn ring(scene: &Scene, at: Pos2, selected: bool) {
    let colour = scene.canvas.palette.accent.gamma_multiply(if selected { 1.0 } else { 0.6 });
    scene.canvas.painter.circle_stroke(at, scene.marker_radius() * 1.25 + 2.5, Stroke::new(2.0, colour));
}

fn draw_guard(scene: &Scene, guard: &ShownGuard, labels: &mut Labels) {
    let (painter, palette, radius) = (&scene.canvas.painter, scene.canvas.palette, scene.marker_radius());
    let (plain, facing) = (KindMark::default(), guard.body.facing());
    let kind = guard.mind.preset().and_then(|preset| scene.shapes.kinds.get(preset.name())).unwrap_or(&plain);
    if guard.lit {
        ring(scene, guard.at, guard.selected);
    }
    // A rim in the floor's colour parts it from its cone and from its neighbours.
    painter.add(Shape::convex_polygon(
        kind.outline(guard.at, radius + 1.2, facing),
        palette.canvas,
        Stroke::NONE,
    ));
    painter.add(Shape::convex_polygon(nose(scene, guard.body), guard.badge.colour, Stroke::NONE));
    kind.paint(painter, guard.at, radius, facing, guard.badge.colour, palette.on_colour);
    labels.keep_off_actor(guard.at);
}

/// A sign on each guard that Problems names, such as one who was placed in a wall.
fn mark_problems(scene: &Scene, guards: &[&ShownGuard]) {
    let (session, painter, palette) = (scene.session, &scene.canvas.painter, scene.canvas.palette);
    let Some(file) = session.scenario().map(|id| session.document().shown(id)) else { return };
    for problem in session.problems().iter().filter(|problem| problem.file == file) {
        let Some((ObjectKind::Guard, index)) = ObjectKind::of(&problem.path) else { continue };
        let Some(guard) = guards.iter().find(|guard| guard.index == index) else { continue };
        let at = guard.at + Points::splat(scene.marker_radius());
        let colour = if problem.is_error() { palette.error } else { palette.warning };
        painter.circle(at, 6.0, colour, Stroke::new(1.0, palette.canvas));
        painter.text(at, Align2::CENTER_CENTER, icon::EXCLAMATION_MARK, theme::CARD_SIGN, palette.on_colour);
    }
}

fn state_label(scene: &Scene, guard: &ShownGuard, key: String, rank: Rank) -> Label {
    let (canvas, palette, badge) = (&scene.canvas, scene.canvas.palette, guard.badge);
    let mut text = LayoutJob::default();
    text.append(guard.body.name(), 0.0, TextFormat::simple(theme::SMALL, palette.text));
    text.append(
        &format!("{} {}", badge.glyph, guard.mind.state()),
        6.0,
        TextFormat::simple(theme::SMALL, badge.colour),
    );
    Label {
        key,
        owner: guard.at,
        text: Some(canvas.painter.layout_job(text)),
        glyph: Some(badge),
        fill: palette.panel.gamma_multiply(0.94),
        outline: if guard.selected { palette.accent } else { palette.line },
        meter: guard
            .mind
            .most_aware()
            .map(|memory| (memory.progress, palette.awareness(memory.awareness).colour)),
        rank,
    }
}

fn cue_label(scene: &Scene, guard: &ShownGuard, words: &str) -> Label {
    let (canvas, palette) = (&scene.canvas, scene.canvas.palette);
    let (key, words) = (format!("cue {}", guard.body.name()), format!("{} {words}", icon::CHAT));
    Label {
        fill: palette.text,
        glyph: Some(theme::Badge { colour: palette.canvas, glyph: icon::CHAT }),
        ..Label::plain(canvas, key, guard.at, &words, palette.canvas, Rank::Note)
    }
}

fn draw_target(scene: &Scene, target: &Target, labels: &mut Labels) {
    let (canvas, palette, name) = (&scene.canvas, scene.canvas.palette, target.name());
    let at = canvas.at(target.position());
    let (glyph, colour) = match target.kind() {
        TargetKind::Intruder => ("", palette.target),
        TargetKind::Lure => (icon::SIREN, palette.relay),
        TargetKind::Body => (icon::SKULL, palette.text),
        TargetKind::Thing => (icon::CUBE, palette.text),
        // An open door shows itself.
        _ => return,
    };
    let selected = scene.session.target() == Some(name);
    if selected || scene.session.is_hovered(name) {
        ring(scene, at, selected);
    }
    labels.keep_off_actor(at);
    if glyph.is_empty() {
        let fill =
            if target.stance() == Stance::Stand { colour } else { palette.canvas.lerp_to_gamma(colour, 0.3) };
        canvas.painter.add(Shape::closed_line(diamond(scene, at), Stroke::new(4.0, palette.canvas)));
        canvas.painter.add(Shape::convex_polygon(diamond(scene, at), fill, Stroke::new(1.5, colour)));
    } else {
        canvas.text(target.position(), glyph, theme::TITLE, colour);
    }
    if let Some(lure) = scene.moment.stage().def().lures.iter().find(|lure| lure.name == *name) {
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
    let mut notes = stance.to_owned();
    if let Some(view) = scene.moment.world().target(target.id()) {
        notes.extend(view.is_hidden().then_some(", hidden"));
        notes.extend(
            view.facts().iter().filter(|(_, value)| *value > 0.0).map(|(fact, _)| format!(", {fact}")),
        );
    }
    // The player knows who they are, but not which facts a key or a zone has given them.
    let is_played = scene.session.playing().is_some_and(|playing| playing.take.target() == name);
    let text = if is_played {
        notes[stance.len()..].trim_start_matches(", ").to_owned()
    } else {
        format!("{name}{notes}")
    };
    if !text.is_empty() {
        labels.add(Label::plain(canvas, format!("target {name}"), at, &text, colour, Rank::Target));
    }
}
