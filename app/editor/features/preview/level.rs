//! The place itself: floor, light, walls, doors and smoke.

use eframe::egui::{Align2, Shape, Stroke, vec2};
use egui_phosphor::regular as icon;
use glam::Vec2;

use super::{Labels, Overlay, Scene};
use crate::{
    editor::{
        features::import::underlay,
        ui::{
            level_view::{Canvas, Walls, round_length, walls},
            theme,
        },
    },
    text::words,
};

pub(super) fn floor(scene: &Scene) {
    let (canvas, level) = (&scene.canvas, &scene.moment.stage().def().level);
    grid(canvas);
    underlay::draw(canvas, scene.session, level);
    for ledge in &level.ledges {
        canvas.fill(&ledge.points, canvas.palette.ledge.gamma_multiply(0.6));
        canvas.painter.add(Shape::closed_line(
            canvas.points(ledge.points.iter().copied()),
            Stroke::new(2.0, canvas.palette.squad),
        ));
        let corner = lookout_sim::Rect::around(ledge.points.iter().map(|point| Vec2::from(*point)));
        let at = canvas.at(Vec2::new(corner.min.x, corner.max.y)) + vec2(4.0, 3.0);
        canvas.painter.text(
            at,
            Align2::LEFT_TOP,
            format!("+{} m", words::number(ledge.height)),
            theme::SMALL,
            canvas.palette.weak,
        );
    }
    super::objects::ramps(scene);
    if scene.shows(Overlay::Light) {
        light(scene);
    }
    if let Some(bounds) = &level.bounds {
        let ([left, bottom], [right, top]) = (bounds.min, bounds.max);
        canvas.dashed(
            [[left, bottom], [right, bottom], [right, top], [left, top], [left, bottom]],
            1.0,
            canvas.palette.line,
        );
    }
}

fn grid(canvas: &Canvas) {
    let (step, rect) = (round_length(canvas, 22.0), canvas.view.rect);
    let (low, high) =
        (canvas.view.to_ground(rect.left_bottom()) / step, canvas.view.to_ground(rect.right_top()) / step);
    let stroke = Stroke::new(1.0, canvas.palette.grid);
    for column in low.x.ceil() as i32..=high.x.floor() as i32 {
        canvas.painter.vline(canvas.at([column as f32 * step, 0.0]).x, rect.y_range(), stroke);
    }
    for row in low.y.ceil() as i32..=high.y.floor() as i32 {
        canvas.painter.hline(rect.x_range(), canvas.at([0.0, row as f32 * step]).y, stroke);
    }
}

fn light(scene: &Scene) {
    let (canvas, stage, fixtures) = (&scene.canvas, scene.moment.stage(), scene.moment.fixtures());
    let level = &stage.def().level;
    let darkness = 1.0 - level.ambient_light;
    canvas.painter.rect_filled(canvas.view.rect, 0.0, canvas.palette.shade.gamma_multiply(darkness * 0.5));
    for (index, (lamp, lit)) in level.lamps.iter().zip(&fixtures.lamps).enumerate() {
        if *lit && canvas.sees(lamp.at.into(), lamp.radius) {
            let glow = |distance: f32| {
                (lamp.brightness * (1.0 - distance / lamp.radius)).clamp(0.0, 1.3) * (0.1 + 0.3 * darkness)
            };
            let rim = stage.level().lamp_outline(fixtures, index);
            canvas.fan(lamp.at.into(), &rim, |distance| canvas.palette.lamp.gamma_multiply(glow(distance)));
        }
        canvas.text(
            lamp.at,
            icon::LIGHTBULB,
            theme::BODY,
            if *lit { canvas.palette.warning } else { canvas.palette.weak },
        );
    }
}

pub(super) fn structures(scene: &Scene, walls: &Walls) {
    let (canvas, level, fixtures) =
        (&scene.canvas, &scene.moment.stage().def().level, scene.moment.fixtures());
    let width = walls::line_width(canvas);
    walls.draw(canvas);
    for (door, open) in level.doors.iter().zip(&fixtures.doors) {
        let (hinge, shut) = (Vec2::from(door.from), Vec2::from(door.to));
        if *open {
            canvas.dashed([hinge, shut], 1.0, canvas.palette.door.gamma_multiply(0.5));
        }
        canvas.line(
            [hinge, if *open { hinge + (shut - hinge).perp() } else { shut }],
            width,
            canvas.palette.door,
        );
        if door.locked && !open {
            canvas.text((hinge + shut) / 2.0, icon::LOCK_SIMPLE, theme::SMALL, canvas.palette.strong);
        }
    }
    for (smoke, _) in level.smoke.iter().zip(&fixtures.smoke).filter(|(_, there)| **there) {
        for share in [1.0, 0.8, 0.55] {
            canvas.disc(smoke.at, smoke.radius * share, canvas.palette.smoke.gamma_multiply(0.16));
        }
        canvas.text(smoke.at, icon::CLOUD, theme::BODY, canvas.palette.smoke);
    }
}

/// Drawn after the walls, so that a solid building can carry its name.
pub(super) fn place_names(scene: &Scene, labels: &mut Labels) {
    let canvas = &scene.canvas;
    for label in &scene.moment.stage().def().level.labels {
        labels.keep_clear(canvas.text(
            label.at,
            &label.text.to_uppercase(),
            theme::SMALL,
            canvas.palette.weak,
        ));
    }
}
