//! Pan and zoom, by mouse or trackpad.

use eframe::egui::{self, Pos2, Rect, Response, Ui};
use glam::Vec2;

use crate::editor::ui::widgets;

/// Points to a metre.
const ZOOM_LIMITS: (f32, f32) = (0.05, 400.0);
/// The room round a framed level, in points, and as a share of a small pane.
const MARGIN: (f32, f32) = (24.0, 0.04);
/// How far ahead of a walker the camera keeps in view, as a share of the view.
const LEAD: f32 = 0.58;
/// How far it sees on every side at least, likewise.
const AROUND: f32 = 0.25;
/// How much faster than the walker that point moves to where it should be.
const LEAD_SPEED: f32 = 3.0;
/// Framed any closer, guards and their labels would crowd the edges of a large pane.
const CLOSEST_FRAMING: f32 = 50.0;

/// Maps the ground, where y points up, to the screen.
#[derive(Clone, Copy, Debug)]
pub struct View {
    pub rect: Rect,
    pub centre: Vec2,
    /// Points to a metre.
    pub scale: f32,
}

impl View {
    pub fn to_screen(self, ground: Vec2) -> Pos2 {
        let offset = (ground - self.centre) * self.scale;
        self.rect.center() + egui::vec2(offset.x, -offset.y)
    }

    pub fn to_ground(self, screen: Pos2) -> Vec2 {
        let offset = (screen - self.rect.center()) / self.scale;
        self.centre + Vec2::new(offset.x, -offset.y)
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Camera {
    /// Keeps this box in view, whatever the pane's size.
    Framing(lookout_sim::Rect),
    Free {
        centre: Vec2,
        scale: f32,
    },
}

impl Default for Camera {
    fn default() -> Self {
        Self::Free { centre: Vec2::ZERO, scale: 20.0 }
    }
}

impl Camera {
    pub fn frame(&mut self, area: lookout_sim::Rect) {
        *self = Self::Framing(area);
    }

    pub fn view(&self, rect: Rect) -> View {
        match *self {
            Self::Free { centre, scale } => View { rect, centre, scale },
            Self::Framing(area) => {
                let (size, room) =
                    ((area.max - area.min).max(Vec2::splat(8.0)), rect.shrink(margin(rect)).size());
                let scale = (room.x / size.x).min(room.y / size.y).clamp(ZOOM_LIMITS.0, CLOSEST_FRAMING);
                View { rect, centre: (area.min + area.max) / 2.0, scale }
            }
        }
    }

    /// Pans just enough to keep a point clear of the edges.
    pub fn follow(&mut self, point: Vec2, rect: Rect) {
        let view = self.view(rect);
        let clear = view.to_ground(rect.shrink(margin(rect)).clamp(view.to_screen(point)));
        if point.distance(clear) * view.scale > 0.5 {
            *self = Self::Free { centre: view.centre + point - clear, scale: view.scale };
        }
    }

    /// A wheel or a pinch zooms about the pointer. Two fingers pan, and so does a drag if `drag_pans`.
    pub fn navigate(&mut self, ui: &Ui, response: &Response, drag_pans: bool) {
        let (scrolled, zoom) =
            if response.contains_pointer() { widgets::scroll_gesture(ui) } else { (egui::Vec2::ZERO, 1.0) };
        let pan = if drag_pans { scrolled + response.drag_delta() } else { scrolled };
        if pan == egui::Vec2::ZERO && zoom == 1.0 {
            return;
        }
        let mut view = self.view(response.rect);
        let pointer = ui.ctx().pointer_latest_pos().unwrap_or(response.rect.center());
        let anchor = view.to_ground(pointer - pan);
        view.scale = (view.scale * zoom).clamp(ZOOM_LIMITS.0, ZOOM_LIMITS.1);
        *self = Self::Free { centre: view.centre + anchor - view.to_ground(pointer), scale: view.scale };
    }
}

fn margin(rect: Rect) -> f32 {
    MARGIN.0.min(MARGIN.1 * rect.size().min_elem().max(0.0))
}

/// Keeps a walker in view, with more room before it than behind.
#[derive(Default)]
pub struct LookAhead {
    last: Option<Vec2>,
    /// From the walker to the point that is kept in view.
    lead: Vec2,
}

impl LookAhead {
    /// It does not look beyond `floor`, so a level that is all in view stays still.
    pub fn follow(&mut self, camera: &mut Camera, walker: Vec2, rect: Rect, floor: lookout_sim::Rect) {
        let (step, view) = (walker - self.last.replace(walker).unwrap_or(walker), camera.view(rect));
        let size = Vec2::new(rect.width(), rect.height()) / view.scale;
        // It eases by the distance walked, so the view rests while the walker does.
        self.lead =
            self.lead.move_towards(step.normalize_or_zero() * size * LEAD, LEAD_SPEED * step.length());
        // Open ground goes on beyond the floor, and the further out the walker is, the more of it matters.
        let floor = floor.grown(LEAD_SPEED * walker.distance(walker.clamp(floor.min, floor.max)));
        for offset in [self.lead, size * AROUND, -size * AROUND] {
            camera.follow((walker + offset).clamp(floor.min, floor.max), rect);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const PANE: Rect = Rect { min: Pos2::ZERO, max: egui::pos2(800.0, 600.0) };
    const FLOOR: lookout_sim::Rect = lookout_sim::Rect { min: Vec2::splat(-100.0), max: Vec2::splat(100.0) };

    /// Where a walker is on screen after each step of 40 m from the origin.
    fn walk(camera: &mut Camera, direction: Vec2) -> Vec<Pos2> {
        let mut ahead = LookAhead::default();
        let step = |tenths: u16| {
            let walker = direction * f32::from(tenths) / 10.0;
            ahead.follow(camera, walker, PANE, FLOOR);
            camera.view(PANE).to_screen(walker)
        };
        (0..400).map(step).collect()
    }

    #[test]
    fn a_walker_comes_to_see_more_ahead_than_behind_with_no_jump() {
        for direction in [Vec2::X, Vec2::NEG_X, Vec2::Y, Vec2::NEG_Y] {
            let places = walk(&mut Camera::default(), direction);
            let past_the_middle = (places[399] - PANE.center()).dot(egui::vec2(direction.x, -direction.y));
            assert!((-150.0..-30.0).contains(&past_the_middle), "{past_the_middle}");
            assert!(places.windows(2).all(|pair| pair[0].distance(pair[1]) < 10.0));
        }
    }

    #[test]
    fn a_level_that_is_all_in_view_does_not_move() {
        let mut camera = Camera::Framing(FLOOR);
        walk(&mut camera, Vec2::Y * 2.4);
        assert!(matches!(camera, Camera::Framing(_)));
    }
}
