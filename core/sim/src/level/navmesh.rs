//! The floor on which a body's middle can be, in its connected pieces.
//!
//! polyanya's own agent radius lets paths cross thin walls and is not the same on every platform.
//! So walls are thickened here, in whole numbers, and polyanya gets meshes for a body of no size.

use std::sync::OnceLock;

use glam::Vec2;
use i_overlay::{
    core::{
        fill_rule::FillRule,
        overlay::{Overlay, ShapeType},
        overlay_rule::OverlayRule,
    },
    i_float::int::point::IntPoint,
};
use polyanya::{Mesh, Triangulation};

use crate::geometry::{Rect, Segment, sides};

const UNITS_A_METRE: f32 = 1024.0;
/// Half the side of an octagon round a circle of radius 1.
const HALF_SIDE: f32 = std::f32::consts::SQRT_2 - 1.0;
/// How far off a mesh a point may be and still count as on it. From further out, polyanya can find no path.
const TOLERANCE: f32 = 0.00001;
/// How far inside the floor a snapped point is put.
pub(super) const INSET: f32 = 0.004;

#[derive(Debug)]
pub(super) struct Island {
    /// The outline, then the holes. The floor is on the left of each.
    rings: Vec<Vec<Vec2>>,
    pub area: Rect,
    /// Built on first use, because nobody ever walks inside a solid block.
    mesh: OnceLock<Mesh>,
}

impl Island {
    /// What is left of `floor` once everything within a body's radius of a wall is cut away.
    pub fn all(floor: Rect, walls: &[Segment], radius: f32) -> Vec<Self> {
        if !floor.min.cmplt(floor.max).all() {
            return Vec::new();
        }
        let whole = |point: Vec2| {
            let units = (point * UNITS_A_METRE).round();
            IntPoint::new(units.x as i32, units.y as i32)
        };
        let mut overlay = Overlay::new(4 + 8 * walls.len());
        overlay.add_contour(&floor.corners().map(whole), ShapeType::Subject);
        for &wall in walls {
            overlay.add_contour(&octagon(wall, radius).map(whole), ShapeType::Clip);
        }
        let metres = |point: &IntPoint| Vec2::new(point.x as f32, point.y as f32) / UNITS_A_METRE;
        let islands =
            overlay.overlay(OverlayRule::Difference, FillRule::NonZero).into_iter().filter_map(|shape| {
                let rings: Vec<Vec<_>> = shape.iter().map(|ring| ring.iter().map(metres).collect()).collect();
                let area = Rect::around(rings.first()?.iter().copied());
                Some(Self { rings, area, mesh: OnceLock::new() })
            });
        islands.collect()
    }

    pub fn border(&self) -> impl Iterator<Item = Segment> {
        self.rings.iter().flat_map(|ring| sides(ring, true))
    }

    /// Like [`holds`](Self::holds), but slower for each point, and with no mesh to build first.
    pub fn encloses(&self, point: Vec2) -> bool {
        self.area.contains(point)
            && self.border().filter(|side| side.crosses_ray_from(point)).count() % 2 == 1
    }

    pub fn holds(&self, point: Vec2) -> bool {
        self.area.contains(point) && self.mesh().point_in_mesh(point)
    }

    /// The point just inside any of these borders that is nearest to `point`.
    pub fn nearest_inside(&self, borders: impl Iterator<Item = Segment>, point: Vec2) -> Option<Vec2> {
        let nearest = borders.min_by(|a, b| a.distance(point).total_cmp(&b.distance(point)))?;
        Some(self.just_inside(nearest, point))
    }

    /// The point just inside a stretch of border that is nearest to `point`.
    pub fn just_inside(&self, border: Segment, point: Vec2) -> Vec2 {
        let end = (INSET / border.length()).min(0.5);
        let edge = border.at(border.share_nearest(point).clamp(end, 1.0 - end));
        let inside = edge + border.span().perp().normalize_or_zero() * INSET;
        // A sliver of floor can be narrower than the inset.
        if self.holds(inside) { inside } else { edge }
    }

    /// The corners of the shortest way, ending with `to`.
    pub fn path(&self, from: Vec2, to: Vec2) -> Option<Vec<Vec2>> {
        self.mesh().path(from, to).map(|found| found.path)
    }

    fn mesh(&self) -> &Mesh {
        self.mesh.get_or_init(|| {
            let mut triangulation = Triangulation::from_outer_edges(&self.rings[0]);
            triangulation.add_obstacles(self.rings[1..].iter().cloned());
            let mut mesh = triangulation.as_navmesh();
            mesh.search_delta = TOLERANCE;
            mesh.merge_polygons();
            mesh.bake();
            mesh
        })
    }
}

/// A wall grown by a body's radius, anticlockwise.
fn octagon(wall: Segment, radius: f32) -> [Vec2; 8] {
    let along = wall.span().normalize() * radius;
    let left = along.perp();
    let cap = [
        along * HALF_SIDE - left,
        along - left * HALF_SIDE,
        along + left * HALF_SIDE,
        along * HALF_SIDE + left,
    ];
    std::array::from_fn(|index| if index < 4 { wall.to + cap[index] } else { wall.from - cap[index - 4] })
}

/// The side of a wall's octagon that a place lies furthest outside: the direction to it, and the distance.
pub(super) fn nearest_face(wall: Segment, radius: f32, at: Vec2) -> (Vec2, f32) {
    let along = wall.span().normalize_or(Vec2::X);
    let slant = (along + along.perp()) * std::f32::consts::FRAC_1_SQRT_2;
    let faces = [along, slant, along.perp(), slant.perp()].into_iter().flat_map(|toward| [toward, -toward]);
    let room = |toward: Vec2| (toward, (wall.from - at).dot(toward).min((wall.to - at).dot(toward)) - radius);
    faces.map(room).max_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default()
}
