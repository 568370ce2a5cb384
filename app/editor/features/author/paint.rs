//! How outlines, routes, handles and sketches look.

use eframe::egui::{Align2, Color32, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2 as Points, vec2};
use egui_phosphor::regular as icon;
use glam::Vec2;
use lookout_sim::{
    Simulation,
    def::{Gait, GuardDef, ObjectKind, Point, ScriptStep, TargetDef},
    heading,
};

use super::{
    handles::{Handle, Motion, loops},
    plan::{Kind, Thing},
};
use crate::{
    editor::ui::{
        level_view::{Canvas, along},
        theme,
    },
    text::words,
};

/// Words on a small plate, kept inside the canvas.
pub fn tag(canvas: &Canvas, at: Pos2, align: Align2, text: &str, colour: Color32) {
    let text = canvas.painter.layout_no_wrap(text.to_owned(), theme::SMALL, colour);
    let (plate, view) = (align.anchor_size(at, text.size() + vec2(8.0, 2.0)), canvas.view.rect);
    if view.contains(at) {
        let plate = plate
            .translate((view.max - plate.max).min(Points::ZERO) + (view.min - plate.min).max(Points::ZERO));
        canvas.painter.rect_filled(plate, theme::RADIUS, canvas.palette.panel.gamma_multiply(0.9));
        canvas.painter.galley(plate.min + vec2(4.0, 1.0), text, colour);
    }
}

pub fn outline(canvas: &Canvas, thing: &Thing, colour: Color32) {
    let (points, stroke) = (canvas.points(thing.points()), Stroke::new(2.0, colour));
    canvas.painter.add(match points[..] {
        [only] => Shape::circle_stroke(only, if thing.kind.is_owned() { 7.0 } else { 11.0 }, stroke),
        _ if thing.figure.closed => Shape::closed_line(points, stroke),
        _ => Shape::line(points, stroke),
    });
}

/// What the run does not show just now, so that it can be found and picked.
pub fn unseen(canvas: &Canvas, thing: &Thing, moment: Option<&Simulation>, picked: bool) {
    let Some(at) = thing.points().next() else { return };
    let colour = if picked { canvas.palette.accent } else { canvas.palette.weak.gamma_multiply(0.6) };
    if thing.kind == Kind::Noise || thing.kind == Kind::Object(ObjectKind::Smoke) {
        let glyph = if thing.kind == Kind::Noise { icon::SPEAKER_HIGH } else { icon::CLOUD };
        canvas.text(at, glyph, theme::BODY, colour);
    }
    let Some((now, name)) = moment.filter(|moment| moment.tick() > 0).zip(thing.actor()) else { return };
    let place = now.guard(name).map(|it| it.position()).or_else(|| Some(now.target(name)?.position()));
    if place.is_some_and(|place| canvas.span(place.distance(at)) > 12.0) {
        canvas.text(at, icon::FLAG, theme::BODY, colour);
        if picked {
            let below = canvas.at(at) + vec2(0.0, 13.0);
            tag(canvas, below, Align2::CENTER_TOP, &format!("{name} starts here"), colour);
        }
    }
}

fn dot(canvas: &Canvas, at: Point, colour: Color32) {
    canvas.painter.circle(canvas.at(at), 4.0, colour, Stroke::new(1.0, canvas.palette.canvas));
}

fn wait(canvas: &Canvas, at: Point, seconds: f32, colour: Color32) {
    let text = format!("{} {} s", icon::HOURGLASS, words::number(seconds));
    tag(canvas, canvas.at(at) + vec2(9.0, 7.0), Align2::LEFT_TOP, &text, colour);
}

pub fn patrol(canvas: &Canvas, guard: &GuardDef) {
    let (points, colour) = (&guard.patrol, canvas.palette.accent);
    let next = points.iter().skip(1).chain(points.first().filter(|_| loops(guard)));
    let mut from = Vec2::from(*points.first().unwrap_or(&guard.at));
    for &to in next {
        let mut way = canvas.way(from, to.into());
        from = way.last().copied().unwrap_or(from);
        canvas.line(way.iter().copied(), 1.5, colour.gamma_multiply(0.7));
        for _ in 0..if loops(guard) { 1 } else { 2 } {
            if let Some([tail, tip]) = along(&way, 0.3) {
                canvas.arrow(tail, tip, colour);
            }
            way.reverse();
        }
    }
    points.iter().for_each(|&at| dot(canvas, at, colour));
    for stop in &guard.stops {
        points.get(stop.point as usize).into_iter().for_each(|&at| wait(canvas, at, stop.wait, colour));
    }
}

/// A sneak is dashed, a walk is thin and a run is thick.
pub fn route(canvas: &Canvas, target: &TargetDef) {
    let (mut at, palette) = (target.at, canvas.palette);
    for step in &target.script {
        let aim = |to: Point, glyph, colour: Color32| {
            canvas.dashed([at, to], 1.0, colour.gamma_multiply(0.6));
            canvas.text(to, glyph, theme::BODY, colour);
        };
        match (step, step.destination()) {
            (ScriptStep::Throw { to, .. }, _) => aim(*to, icon::BEER_BOTTLE, palette.noise),
            (ScriptStep::Shoot { at: to }, _) => aim(*to, icon::CROSSHAIR, palette.shot),
            (ScriptStep::Wait(seconds), _) if *seconds >= 1.0 => wait(canvas, at, *seconds, palette.target),
            (ScriptStep::Retrace { to, .. }, _) => {
                canvas.line([at, *to], 1.2, palette.target);
                at = *to;
            }
            (_, Some(to)) => {
                let is_move = matches!(step, ScriptStep::Move { .. });
                let way = if is_move { canvas.way(at.into(), to.into()) } else { vec![at.into(), to.into()] };
                let end = way.last().map_or(to, |&end| end.into());
                match step.gait() {
                    None => aim(to, "", palette.weak),
                    Some(Gait::Crouch) => canvas.dashed(way, 1.5, palette.target),
                    Some(gait) => canvas.line(way, if gait == Gait::Run { 3.0 } else { 1.2 }, palette.target),
                }
                dot(canvas, to, palette.target);
                at = end;
            }
            _ => {}
        }
    }
}

pub fn handle(canvas: &Canvas, handle: &Handle, lit: bool) {
    let (palette, painter, at) = (canvas.palette, &canvas.painter, canvas.at(handle.at));
    let (faint, stroke) = (palette.accent.gamma_multiply(0.6), Stroke::new(1.5, palette.accent));
    let fill = if lit { palette.accent } else { palette.canvas };
    let mut colour = palette.accent;
    match &handle.motion {
        Motion::Corner => {
            painter.rect(
                Rect::from_center_size(at, Points::splat(8.0)),
                1.0,
                fill,
                stroke,
                StrokeKind::Middle,
            );
            return;
        }
        Motion::NewCorner { .. } => {
            painter.circle_filled(at, 5.5, fill);
            canvas.text(
                handle.at,
                icon::PLUS,
                theme::SMALL,
                if lit { palette.on_colour } else { palette.accent },
            );
            return;
        }
        Motion::Turn { centre } => {
            return canvas.arrow(
                centre.lerp(handle.at, 0.4),
                centre.lerp(handle.at, 1.15),
                if lit { palette.strong } else { colour },
            );
        }
        Motion::Radius { centre, caption: None } => {
            canvas.dashed_ring(*centre, centre.distance(handle.at), faint)
        }
        Motion::Radius { centre, caption: Some(caption) } => {
            colour = palette.relay;
            canvas.dashed_ring(*centre, centre.distance(handle.at), colour.gamma_multiply(0.5));
            tag(canvas, at + vec2(8.0, 0.0), Align2::LEFT_CENTER, caption, colour);
        }
        Motion::Range { centre, facing, half_angle } => {
            let turns = (-24..=24).map(|step| facing + half_angle * step as f32 / 24.0);
            let rim = turns.map(|turn| *centre + heading(turn) * centre.distance(handle.at));
            canvas.dashed([*centre].into_iter().chain(rim).chain([*centre]), 1.0, faint);
        }
        Motion::TurnGroup(group) => {
            let frame =
                Rect::from_two_pos(canvas.at(group.area().min), canvas.at(group.area().max)).expand(14.0);
            painter.rect_stroke(frame, theme::RADIUS, Stroke::new(1.0, faint), StrokeKind::Middle);
            painter.line_segment([frame.center_top(), at], Stroke::new(1.0, faint));
            painter.circle(at, 9.0, fill, stroke);
            canvas.text(
                handle.at,
                icon::ARROW_CLOCKWISE,
                theme::SMALL,
                if lit { palette.on_colour } else { colour },
            );
            return;
        }
        Motion::HalfAngle { .. } | Motion::Width { .. } => {}
    }
    painter.circle(at, 4.5, if lit { colour } else { palette.canvas }, Stroke::new(1.5, colour));
}

/// An outline in the making, with the length of its last side or the size of its box.
pub fn sketch(canvas: &Canvas, points: &[Point], is_box: bool) {
    let colour = canvas.palette.accent;
    canvas.line(points.iter().copied(), 2.0, colour);
    points.iter().for_each(|&at| dot(canvas, at, colour));
    let (from, to) = match points {
        [from, _, to, ..] if is_box => (Vec2::from(*from), Vec2::from(*to)),
        [.., from, to] if from != to => (Vec2::from(*from), Vec2::from(*to)),
        _ => return,
    };
    let size = to - from;
    let text = match is_box {
        true => format!("{} × {} m", words::number(size.x), words::number(size.y)),
        false => format!("{:.2} m, {:.0}°", size.length(), lookout_sim::bearing(size)),
    };
    tag(
        canvas,
        canvas.at(from.midpoint(to)) - vec2(0.0, 6.0),
        Align2::CENTER_BOTTOM,
        &text,
        canvas.palette.strong,
    );
}
