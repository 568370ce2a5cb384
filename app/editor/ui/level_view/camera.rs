//! Pan and zoom, by mouse or trackpad.

use eframe::egui::{self, Pos2, Rect, Response, Ui};
use glam::Vec2;

use crate::editor::ui::widgets;

/// Points to a metre.
const ZOOM_LIMITS: (f32, f32) = (0.05, 400.0);
const MARGIN: f32 = 24.0;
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
                let (size, room) = ((area.max - area.min).max(Vec2::splat(8.0)), rect.shrink(MARGIN).size());
                let scale = (room.x / size.x).min(room.y / size.y).clamp(ZOOM_LIMITS.0, CLOSEST_FRAMING);
                View { rect, centre: (area.min + area.max) / 2.0, scale }
            }
        }
    }

    /// Pans just enough to keep a point clear of the edges.
    pub fn follow(&mut self, point: Vec2, view: View) {
        let clear = view.to_ground(view.rect.shrink(2.0 * MARGIN).clamp(view.to_screen(point)));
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
