//! Whether lines get in the way of things.

use eframe::egui::{Pos2, Rect};

fn side(from: Pos2, to: Pos2, point: Pos2) -> f32 {
    (to.x - from.x) * (point.y - from.y) - (to.y - from.y) * (point.x - from.x)
}

/// Whether two segments cross, other than at their ends.
pub fn cross([a, b]: [Pos2; 2], [c, d]: [Pos2; 2]) -> bool {
    side(a, b, c) * side(a, b, d) < 0.0 && side(c, d, a) * side(c, d, b) < 0.0
}

/// Whether a segment touches a rectangle.
pub fn cuts(from: Pos2, to: Pos2, rect: Rect) -> bool {
    if !Rect::from_two_pos(from, to).intersects(rect) {
        return false;
    }
    let sides =
        [rect.min, rect.right_top(), rect.max, rect.left_bottom()].map(|corner| side(from, to, corner));
    sides.iter().any(|side| *side >= 0.0) && sides.iter().any(|side| *side <= 0.0)
}
