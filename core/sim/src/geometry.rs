//! Plane geometry that gives the same bits everywhere.

use glam::Vec2;

use crate::def::Point;

/// Whether `point` is inside the polygon, by the even-odd rule.
pub(crate) fn encloses(polygon: &[Point], point: Vec2) -> bool {
    let next = polygon.iter().cycle().skip(1);
    let crossings = polygon.iter().zip(next).filter(|&(&[ax, ay], &[bx, by])| {
        (ay > point.y) != (by > point.y) && point.x < ax + (point.y - ay) / (by - ay) * (bx - ax)
    });
    crossings.count() % 2 == 1
}
