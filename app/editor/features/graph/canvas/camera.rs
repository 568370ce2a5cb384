//! Which part of a graph is on screen.

use eframe::egui::{Pos2, Rangef, Rect, Vec2, emath::TSTransform};

pub const ZOOM: Rangef = Rangef { min: 0.2, max: 2.5 };
/// Fitting never enlarges a graph beyond this.
const LARGEST_FIT: f32 = 1.4;
const MARGIN: f32 = 7.0;

pub struct Camera {
    centre: Pos2,
    pub zoom: f32,
    pub screen: Rect,
    /// The size of the pane when the graph was last fitted to it.
    fitted_for: Option<Vec2>,
    /// Once the designer has panned or zoomed, the view stays where it was put.
    was_moved: bool,
    /// Something to bring into view.
    pub reveal: Option<Rect>,
}

impl Default for Camera {
    fn default() -> Self {
        Self {
            centre: Pos2::ZERO,
            zoom: 1.0,
            screen: Rect::ZERO,
            fitted_for: None,
            was_moved: false,
            reveal: None,
        }
    }
}

impl Camera {
    pub fn to_screen(&self) -> TSTransform {
        TSTransform::new((self.screen.center() - self.centre * self.zoom).round(), self.zoom)
    }

    pub fn to_graph(&self, screen: Pos2) -> Pos2 {
        self.to_screen().inverse() * screen
    }

    pub fn visible(&self) -> Rect {
        self.to_screen().inverse() * self.screen
    }

    pub fn fit_all(&mut self) {
        (self.fitted_for, self.was_moved) = (None, false);
    }

    /// Whether the graph has yet to be fitted to a pane of this size.
    pub fn needs_fitting(&self) -> bool {
        !self.was_moved && self.fitted_for != Some(self.screen.size())
    }

    pub fn keep_in_view(&mut self, bounds: Rect) {
        if let Some(wanted) =
            self.reveal.take().filter(|wanted| self.was_moved && !self.visible().contains_rect(*wanted))
        {
            self.centre = wanted.center();
        }
        if !bounds.is_finite()
            || !self.needs_fitting() && (self.was_moved || self.visible().contains_rect(bounds))
        {
            return;
        }
        let room = self.screen.shrink(MARGIN).size();
        // A graph of a node or two keeps its natural size, which leaves room to build on it.
        let largest = if bounds.width() > 600.0 { LARGEST_FIT } else { 1.0 };
        // Labels change size with the zoom, so zooming in on a graph that has grown could go back and forth.
        let largest = if self.needs_fitting() { largest } else { self.zoom };
        // Whole steps keep the number of font sizes down.
        self.zoom = (((room / bounds.size()).min_elem() * 50.0).floor() / 50.0).clamp(ZOOM.min, largest);
        self.centre = bounds.center();
        self.fitted_for = Some(self.screen.size());
    }

    /// Pans by points on the screen, and zooms about `pointer`.
    pub fn pan_and_zoom(&mut self, pan: Vec2, zoom: f32, pointer: Pos2) {
        let anchor = self.centre + (pointer - pan - self.screen.center()) / self.zoom;
        self.zoom = ZOOM.clamp(self.zoom * zoom);
        self.centre = anchor - (pointer - self.screen.center()) / self.zoom;
        self.was_moved = true;
    }
}
