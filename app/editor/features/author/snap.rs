//! Where a point lands.

use glam::Vec2;
use lookout_sim::{
    bearing,
    def::{FURTHEST, Point},
};

use super::plan::{PICK_RADIUS, Plan, Thing};

/// The grids to choose from, in metres. 0 is none.
pub const GRIDS: [f32; 5] = [0.0, 0.1, 0.25, 0.5, 1.0];
/// With a grid, angles go in steps of this many degrees.
const TURN: f32 = 5.0;

#[derive(Clone, Copy)]
pub struct Snap {
    pub grid: f32,
    /// Points to a metre.
    pub scale: f32,
}

/// To the centimetre and within the legal range, so that files stay readable and valid.
pub fn tidy(point: Vec2) -> Point {
    let limit = Vec2::splat(FURTHEST as f32);
    // Adding zero turns −0 into 0.
    ((point.clamp(-limit, limit) * 100.0).round() / 100.0 + 0.0).into()
}

impl Snap {
    pub fn to_grid(self, point: Vec2) -> Vec2 {
        tidy(if self.grid > 0.0 { (point / self.grid).round() * self.grid } else { point }).into()
    }

    /// A corner of the level close by, so that walls meet without a crack, or else the grid.
    pub fn to_corner(self, point: Vec2, plan: &Plan) -> Vec2 {
        let corners = plan.things.iter().filter(|it| it.figure.outline.len() > 1).flat_map(Thing::points);
        let on_grid = self.to_grid(point);
        let reach = (PICK_RADIUS / 2.0 / self.scale).max(on_grid.distance(point));
        let near = corners.filter(|at| self.grid > 0.0 && at.distance(point) < reach);
        near.min_by(|a, b| a.distance(point).total_cmp(&b.distance(point))).unwrap_or(on_grid)
    }

    pub fn length(self, metres: f32) -> f32 {
        self.to_grid(Vec2::X * metres).x.max(self.grid.max(0.1))
    }

    pub fn angle(self, degrees: f32) -> f32 {
        let step = if self.grid > 0.0 { TURN } else { 1.0 };
        (degrees / step).round() * step + 0.0
    }

    pub fn bearing(self, from: Vec2, to: Vec2) -> f32 {
        self.angle(bearing(to - from))
    }
}
