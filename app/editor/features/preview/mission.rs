//! A mission on the level: its goals, the finder's routes, and where and by whom it is made hard.

use eframe::egui::{Color32, Mesh, Rect, Stroke};
use egui_phosphor::regular as icon;
use glam::Vec2;
use lookout_runtime::Stance;
use lookout_sim::{
    def::{MissionDef, ScriptStep},
    mission::{Answer, Closeness, Difficulty, NoRoute, Pinch, Route},
};

use super::{
    Overlay, Scene,
    labels::{Label, Labels, Rank},
};
use crate::{editor::ui::theme, text::mission as text};

const GOAL_RADIUS: f32 = 9.0;
/// A shorter wait gets no label, in seconds.
const WORTH_A_LABEL: f32 = 1.5;

/// A player is shown only the goals.
fn shows_findings(scene: &Scene) -> bool {
    scene.shows(Overlay::Mission) && scene.session.playing().is_none()
}

/// What lies under the walls.
pub(super) fn floor(scene: &Scene) {
    let Some(Answer::Unbeatable(none)) = scene.session.mission.answer().filter(|_| shows_findings(scene))
    else {
        return;
    };
    let (canvas, mut mesh) = (&scene.canvas, Mesh::default());
    let (colour, size) =
        (canvas.palette.target.gamma_multiply(0.16), eframe::egui::Vec2::splat(canvas.span(none.grid)));
    for &at in none.reachable.iter().filter(|&&at| canvas.sees(at, none.grid)) {
        mesh.add_colored_rect(Rect::from_center_size(canvas.at(at), size), colour);
    }
    canvas.painter.add(mesh);
}

pub(super) fn draw(scene: &Scene, labels: &mut Labels) {
    let (search, Some(mission)) = (&scene.session.mission, &scene.moment.stage().def().mission) else {
        return;
    };
    if shows_findings(scene) {
        let difficulty = search.difficulty();
        if let Some(difficulty) = difficulty {
            measures(scene, difficulty, labels);
        }
        if let Some(shown) = search.shown() {
            let closeness = difficulty.and_then(|it| it.routes.get(search.chosen)).map(|it| &it.closeness);
            route(scene, shown, closeness, labels);
        }
        if let Some(Answer::Unbeatable(none)) = search.answer() {
            dead_end(scene, none, labels);
        }
        if let Some((window, Pinch::At { place, .. })) =
            search.window().and_then(|it| Some((it, it.pinch.as_ref()?)))
        {
            let words = format!("{} tightest: {}", icon::TIMER, text::width(window));
            flag(scene, labels, "tightest", *place, &words, scene.canvas.palette.warning);
        }
    }
    if scene.session.believer().is_none() {
        goals(scene, mission, labels);
    }
}

/// A ring on the floor, with words beside it.
fn flag(scene: &Scene, labels: &mut Labels, key: &str, at: Vec2, words: &str, colour: Color32) {
    let canvas = &scene.canvas;
    canvas.painter.circle_stroke(canvas.at(at), 7.0, Stroke::new(2.0, colour));
    let label = Label::plain(canvas, format!("mission {key}"), canvas.at(at), words, colour, Rank::Alert);
    labels.add(Label { outline: colour, ..label });
}

fn goals(scene: &Scene, mission: &MissionDef, labels: &mut Labels) {
    let (canvas, palette) = (&scene.canvas, scene.canvas.palette);
    let referee = scene.session.playing().and_then(|playing| playing.referee.as_ref());
    for (index, &goal) in mission.goals.iter().enumerate() {
        let colour = match referee.map(|referee| referee.reached.len()) {
            Some(next) if index != next => palette.weak,
            _ => palette.goal,
        };
        canvas.disc(goal, MissionDef::GOAL_RADIUS, colour.gamma_multiply(0.15));
        canvas.ring(goal, MissionDef::GOAL_RADIUS, 1.0, colour);
        canvas.painter.circle_filled(canvas.at(goal), GOAL_RADIUS, colour);
        canvas.text(goal, &(index + 1).to_string(), theme::BODY, palette.on_colour);
        labels.keep_clear(Rect::from_center_size(
            canvas.at(goal),
            eframe::egui::Vec2::splat(2.0 * GOAL_RADIUS),
        ));
    }
    // The next goal may be out of sight, so an arrow leads to it.
    let player = scene.session.playing().and_then(|playing| scene.moment.target(playing.take.target()));
    if let Some((goal, player)) = referee.and_then(|referee| referee.next_goal()).zip(player) {
        let step = (goal - player.position()).normalize_or_zero() * scene.marker_radius() / canvas.span(1.0);
        canvas.arrow(player.position() + 2.0 * step, player.position() + 4.0 * step, palette.goal);
    }
}

/// As a script is drawn: a run is thick, a walk thin and a sneak dotted. Its colour is its closeness to guards.
fn route(scene: &Scene, route: &Route, closeness: Option<&Closeness>, labels: &mut Labels) {
    let (canvas, palette) = (&scene.canvas, scene.canvas.palette);
    let walk = scene.moment.stage().def().bodies.walk_speed;
    let along = closeness.map_or(&[][..], |closeness| &closeness.along);
    for (index, [from, to]) in
        route.trail.array_windows().enumerate().filter(|(_, [from, to])| from.at != to.at)
    {
        let sample = along.get(along.partition_point(|(seconds, ..)| *seconds < from.seconds));
        let colour = palette.risk(sample.map_or(0.0, |(.., value)| Closeness::risk(*value)));
        match to.stance {
            Stance::Stand => canvas.line([from.at, to.at], if to.speed > walk { 3.2 } else { 1.6 }, colour),
            _ if index % 3 == 0 => _ = canvas.painter.circle_filled(canvas.at(to.at), 1.6, colour),
            _ => {}
        }
    }
    for (index, (at, seconds)) in route.waits().enumerate() {
        canvas.painter.circle(canvas.at(at), 3.5, palette.canvas, Stroke::new(1.5, palette.target));
        if seconds >= WORTH_A_LABEL {
            let words = format!("{} {}", icon::HOURGLASS, text::seconds(seconds));
            labels.add(Label::plain(
                canvas,
                format!("mission wait {index}"),
                canvas.at(at),
                &words,
                palette.target,
                Rank::Note,
            ));
        }
    }
    let mut at = route.trail.first().map_or([0.0; 2], |start| start.at.into());
    for step in &route.script {
        if let ScriptStep::Throw { to, .. } = step {
            canvas.dashed([at, *to], 1.0, palette.noise);
            canvas.text(*to, icon::BEER_BOTTLE, theme::BODY, palette.noise);
        } else if let ScriptStep::TakeDown(_) = step {
            canvas.text(at, icon::HAND_FIST, theme::TITLE, palette.shot);
        }
        at = step.destination().unwrap_or(at);
    }
}

fn dead_end(scene: &Scene, none: &NoRoute, labels: &mut Labels) {
    let guards = none.closure.guards();
    let colour = scene.canvas.palette.error;
    for guard in scene.guards.iter().filter(|guard| guards.contains(guard.body.name())) {
        scene.canvas.dashed([none.furthest, guard.body.position()], 1.0, colour);
    }
    let words = if guards.is_empty() {
        "no further".to_owned()
    } else {
        format!("closed by {}", text::listed(guards))
    };
    flag(scene, labels, "dead end", none.furthest, &format!("{} {words}", icon::PROHIBIT), colour);
}

/// The other routes, the choke points, and an arc round each guard for his share of the blame.
fn measures(scene: &Scene, difficulty: &Difficulty, labels: &mut Labels) {
    let (canvas, palette) = (&scene.canvas, scene.canvas.palette);
    let others =
        difficulty.routes.iter().enumerate().filter(|(index, _)| *index != scene.session.mission.chosen);
    for (_, rated) in others {
        let mut trail = Vec::from_iter(rated.route.trail.iter().map(|waypoint| waypoint.at));
        trail.dedup();
        canvas.jagged(trail, palette.target.gamma_multiply(0.35));
    }
    for (index, &at) in difficulty.choke_points.iter().enumerate() {
        canvas.dashed_ring(at, Difficulty::CHOKE_RADIUS, palette.relay);
        labels.add(Label::plain(
            canvas,
            format!("mission choke {index}"),
            canvas.at(at),
            "choke point",
            palette.relay,
            Rank::Aside,
        ));
    }
    for blame in difficulty.blame.iter().filter(|blame| blame.share > 0.0) {
        let Some(guard) = scene.guards.iter().find(|guard| *guard.body.name() == blame.guard) else {
            continue;
        };
        let (radius, steps) = ((scene.marker_radius() + 6.0) / canvas.span(1.0), (blame.share * 40.0).ceil());
        let turns = (0..=steps as u8).map(|step| 90.0 - 360.0 * blame.share * f32::from(step) / steps);
        canvas.line(
            turns.map(|turn| guard.body.position() + lookout_sim::heading(turn) * radius),
            3.0,
            palette.curious,
        );
    }
}
