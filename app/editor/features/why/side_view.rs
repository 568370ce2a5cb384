//! A look from the side: the guard's eye, what is in the way, and a ray to each body point.

use eframe::egui::{Align2, Pos2, Rect, Sense, Shape, Stroke, Ui, pos2, remap, vec2};
use glam::Vec3;
use lookout_sim::{Obstacle, ObstacleKind, Sighting};

use crate::{
    editor::ui::{theme, widgets},
    text::{
        explain::{body_point, metres},
        words,
    },
};

const HEIGHT: f32 = 112.0;
/// Metres of air over the tallest thing.
const HEADROOM: f32 = 0.3;

/// Heights are stretched to fill the picture, whatever the distance.
struct Section {
    plot: Rect,
    heights: [f32; 2],
}

impl Section {
    /// `along` runs from 0 at the guard to 1 at the target.
    fn at(&self, along: f32, height: f32) -> Pos2 {
        let [low, high] = self.heights;
        pos2(
            self.plot.lerp_inside([along, 0.0]).x,
            remap(height.min(high), low..=high, self.plot.bottom()..=self.plot.top()),
        )
    }
}

pub(super) fn show(ui: &mut Ui, look: &Sighting) {
    let (response, painter) = ui.allocate_painter(vec2(ui.available_width(), HEIGHT), Sense::hover());
    let (rect, palette) = (widgets::named(response, "Side view").rect, theme::of(ui));
    let (eye, head) = (look.gates.eye[2], look.target.z + look.height);
    let view = Section {
        plot: Rect::from_min_max(rect.min + vec2(20.0, 10.0), rect.max - vec2(58.0, 20.0)),
        heights: [look.guard.z.min(look.target.z), eye.max(head) + HEADROOM],
    };
    painter.rect_filled(rect, theme::RADIUS, palette.canvas);
    painter.hline(rect.x_range().shrink(6.0), view.plot.bottom(), Stroke::new(1.0, palette.line));
    let distance = metres(look.guard.truncate().distance(look.target.truncate()));
    let caption = |x: f32, text: String| {
        let text = painter.layout_no_wrap(text, theme::SMALL, palette.weak);
        (Align2::CENTER_TOP.anchor_size(pos2(x, view.plot.bottom() + 3.0), text.size()), text)
    };
    let mut captions = vec![caption(view.plot.right(), distance)];
    for obstacle in &look.section {
        let shape = Rect::from_two_pos(
            view.at(obstacle.along[0], obstacle.top),
            view.at(obstacle.along[1], view.heights[0]),
        );
        painter.rect_filled(shape.expand2(vec2(2.0, 0.0)), 1.0, colour(obstacle, palette));
        if obstacle.top.is_finite() {
            let next = caption(shape.center().x, format!("{} m high", words::number(obstacle.top)));
            if rect.contains_rect(next.0)
                && !captions.iter().any(|(taken, _)| taken.expand(3.0).intersects(next.0))
            {
                captions.push(next);
            }
        }
    }
    captions.into_iter().for_each(|(place, text)| painter.galley(place.min, text, palette.weak));

    painter.line_segment([view.at(0.0, look.guard.z), view.at(0.0, eye)], Stroke::new(3.0, palette.weak));
    painter.line_segment([view.at(1.0, look.target.z), view.at(1.0, head)], Stroke::new(3.0, palette.target));
    let mut named: Vec<Rect> = Vec::new();
    for ray in &look.gates.rays {
        let (from, to, colour) = (view.at(0.0, eye), view.at(1.0, Vec3::from(ray.to).z), palette.ray(ray));
        let stop = look.blocker(ray).map(|obstacle| from.lerp(to, obstacle.along[0]));
        let solid_to = if ray.clear == Some(true) { to } else { stop.unwrap_or(from) };
        painter.line_segment([from, solid_to], Stroke::new(1.5, colour));
        painter.extend(Shape::dashed_line(
            &[solid_to, to],
            Stroke::new(1.0, colour.gamma_multiply(0.6)),
            3.0,
            3.0,
        ));
        painter.circle_filled(to, 3.0, colour);
        let text = painter.layout_no_wrap(body_point(ray.point).to_owned(), theme::SMALL, colour);
        let place = Align2::LEFT_CENTER.anchor_size(to + vec2(8.0, 0.0), text.size());
        if !named.iter().any(|other| other.shrink(2.0).intersects(place)) {
            painter.galley(place.min, text, colour);
            named.push(place);
        }
    }
    painter.circle_filled(view.at(0.0, eye), 4.0, palette.text);
}

fn colour(obstacle: &Obstacle, palette: &theme::Palette) -> eframe::egui::Color32 {
    match obstacle.kind {
        ObstacleKind::Smoke => palette.smoke.gamma_multiply(0.3),
        ObstacleKind::Door(_) => palette.door,
        ObstacleKind::Ledge => palette.squad,
        _ if obstacle.top.is_finite() => palette.low_wall,
        _ => palette.wall,
    }
}
