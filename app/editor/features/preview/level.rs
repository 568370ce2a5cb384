//! The place itself: floor, light, walls, doors and smoke.

use eframe::egui::{Align2, Rect, Shape, Stroke, vec2};
use egui_phosphor::regular as icon;
use glam::Vec2;
use lookout_sim::def::ObjectKind;

use super::{Labels, Overlay, Scene};
use crate::{
    editor::{
        features::import::underlay,
        ui::{
            level_view::{Canvas, round_length, walls},
            theme,
        },
    },
    text::words,
};

pub(super) fn floor(scene: &Scene) {
    let (canvas, level) = (&scene.canvas, &scene.moment.stage().def().level);
    grid(canvas);
    underlay::draw(canvas, scene.session, level);
    for (_, ledge) in scene.visible(ObjectKind::Ledge, &level.ledges) {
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
    super::objects::kerbs(scene);
    super::zones::draw(scene);
    if scene.shows(Overlay::Light) {
        light(scene);
    }
    if let Some(bounds) = &level.bounds {
        let (floor, all) =
            (Rect::from_two_pos(canvas.at(bounds.min), canvas.at(bounds.max)), canvas.view.rect);
        let sides = [
            all.with_max_x(floor.left()),
            all.with_min_x(floor.right()),
            all.with_max_y(floor.top()),
            all.with_min_y(floor.bottom()),
        ];
        let beyond = sides.into_iter().filter(Rect::is_positive);
        canvas.painter.extend(beyond.map(|side| Shape::rect_filled(side, 0.0, canvas.palette.beyond)));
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
    canvas.painter.rect_filled(canvas.view.rect, 0.0, canvas.palette.shade.gamma_multiply(darkness));
    for (index, lamp) in scene.visible(ObjectKind::Lamp, &level.lamps) {
        let lit = &fixtures.lamps[index];
        if *lit && canvas.sees(lamp.at.into(), lamp.radius) {
            let glow = |distance: f32| {
                (lamp.brightness * (1.0 - distance / lamp.radius)).clamp(0.0, 1.3) * (0.1 + 0.3 * darkness)
            };
            canvas.fan(lamp.at.into(), scene.shapes.pool(index), |distance| {
                canvas.palette.lamp.gamma_multiply(glow(distance))
            });
        }
        canvas.text(
            lamp.at,
            icon::LIGHTBULB,
            theme::BODY,
            if *lit { canvas.palette.warning } else { canvas.palette.weak },
        );
    }
}

pub(super) fn structures(scene: &Scene) {
    let (canvas, level, fixtures) =
        (&scene.canvas, &scene.moment.stage().def().level, scene.moment.fixtures());
    let width = walls::line_width(canvas);
    scene.shapes.walls.draw_except(canvas, |index| {
        scene.is_hidden(ObjectKind::Wall, index) || level.is_kerb(&level.walls[index])
    });
    for (index, door) in scene.visible(ObjectKind::Door, &level.doors) {
        let open = &fixtures.doors[index];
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
    for (_, smoke) in
        scene.visible(ObjectKind::Smoke, &level.smoke).filter(|(index, _)| fixtures.smoke[*index])
    {
        for share in [1.0, 0.8, 0.55] {
            canvas.disc(smoke.at, smoke.radius * share, canvas.palette.smoke.gamma_multiply(0.16));
        }
        canvas.text(smoke.at, icon::CLOUD, theme::BODY, canvas.palette.smoke);
    }
}

/// Drawn after the walls, so that a solid building can carry its name. Of two that would overlap, the first shows.
pub(super) fn place_names(scene: &Scene, labels: &mut Labels) {
    let (canvas, level) = (&scene.canvas, &scene.moment.stage().def().level);
    let mut placed = Vec::<Rect>::new();
    for (_, label) in
        scene.visible(ObjectKind::Label, &level.labels).filter(|(_, it)| canvas.sees(it.at.into(), 0.0))
    {
        let text =
            canvas.painter.layout_no_wrap(label.text.to_uppercase(), theme::SMALL, canvas.palette.weak);
        let plate = Rect::from_center_size(canvas.at(label.at), text.size() + vec2(6.0, 0.0));
        if placed.iter().all(|other| !other.intersects(plate)) {
            canvas.painter.rect_filled(plate, theme::RADIUS, canvas.palette.canvas.gamma_multiply(0.7));
            canvas.painter.galley(plate.min + vec2(3.0, 0.0), text, canvas.palette.weak);
            labels.keep_clear(plate);
            placed.push(plate);
        }
    }
}
