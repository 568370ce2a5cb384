//! Ramps, and every kind of object that is drawn from its footprint alone.

use eframe::egui::{Color32, Shape, Stroke};
use glam::Vec2;
use lookout_sim::{
    Rect,
    def::{Figure, ObjectKind, Point},
    heading,
};

use super::Scene;
use crate::editor::ui::{
    level_view::{Canvas, walls},
    object_style::{Look, style},
    theme,
};

/// A line or an area that is smaller than this on screen has no room for a glyph, in points.
const GLYPH_ROOM: f32 = 60.0;
const ARROW: f32 = 22.0;

pub(super) fn plain(scene: &Scene) {
    let canvas = &scene.canvas;
    for kind in ObjectKind::all() {
        let style = style(kind);
        let Look::Plain(colour) = style.look else { continue };
        for object in scene
            .moment
            .stage()
            .def()
            .objects_of(kind)
            .into_iter()
            .filter(|it| !scene.is_hidden(kind, it.index))
        {
            let colour =
                if object.switch == Some(false) { canvas.palette.weak } else { colour(canvas.palette) };
            figure(canvas, &object.figure, style.glyph, colour);
        }
    }
}

fn figure(canvas: &Canvas, figure: &Figure, glyph: &str, colour: Color32) {
    let Figure { outline, closed, radius, facing } = figure;
    let Rect { min, max } = Rect::around(outline.iter().map(|&at| at.into()));
    let (centre, size, tint) = (min.midpoint(max), min.distance(max), colour.gamma_multiply(0.15));
    if !canvas.sees(centre, radius.unwrap_or(size / 2.0)) {
        return;
    }
    if let Some(radius) = *radius {
        canvas.disc(centre, radius, tint);
        canvas.ring(centre, radius, 1.0, colour);
    }
    if let Some(facing) = *facing {
        let ahead = heading(facing) * ARROW / canvas.view.scale;
        canvas.arrow(centre + ahead * 0.4, centre + ahead, colour);
    }
    if *closed {
        canvas.fill(outline, tint);
        canvas
            .painter
            .add(Shape::closed_line(canvas.points(outline.iter().copied()), Stroke::new(1.0, colour)));
    } else if outline.len() > 1 {
        return canvas.line(outline.iter().copied(), walls::line_width(canvas).clamp(2.0, 3.0), colour);
    }
    if outline.len() == 1 || canvas.span(size) > GLYPH_ROOM {
        canvas.text(centre, glyph, theme::BODY, colour);
    }
}

/// Each grows as solid as a ledge towards its top, and an arrow points up it.
pub(super) fn ramps(scene: &Scene) {
    let (canvas, level) = (&scene.canvas, &scene.moment.stage().def().level);
    let (fill, edge) = (canvas.palette.ledge, canvas.palette.squad);
    for (ramp, object) in level.ramps.iter().zip(level.objects_of(ObjectKind::Ramp)) {
        if scene.is_hidden(ObjectKind::Ramp, object.index) {
            continue;
        }
        let slope = level.slope(ramp);
        for (corners, height) in slope.treads() {
            let climbed = (height - slope.bottom) / (slope.top - slope.bottom).max(f32::EPSILON);
            canvas.fill(&corners.map(Point::from), fill.gamma_multiply(0.2 + 0.5 * climbed));
            if ramp.steps {
                canvas.line([corners[0], corners[3]], 1.0, edge.gamma_multiply(0.5));
            }
        }
        let outline = canvas.points(object.figure.outline.iter().copied());
        canvas.painter.add(Shape::closed_line(outline, Stroke::new(1.0, edge)));
        if slope.top > slope.bottom {
            let along = |share| Vec2::lerp(slope.foot, slope.head, share);
            canvas.arrow(along(0.25), along(0.75), edge);
        }
    }
}

/// Dashed, because they are walked over.
pub(super) fn kerbs(scene: &Scene) {
    let (canvas, level) = (&scene.canvas, &scene.moment.stage().def().level);
    for (_, wall) in scene.visible(ObjectKind::Wall, &level.walls).filter(|(_, wall)| level.is_kerb(wall)) {
        for ring in wall.rings() {
            let back = if wall.closed { ring.first() } else { None };
            canvas.dashed(ring.iter().chain(back).copied(), 1.5, canvas.palette.low_wall);
        }
    }
}
