//! Fits a door, which is a line, to an object or a patch of cells in a doorway.

use std::sync::Arc;

use glam::DVec2;
use lookout_schema::{Path, Problem};
use lookout_sim::def::DoorDef;

use super::{
    faces::Faces,
    marks::{Found, Placed, corners},
    walls::Walls,
};
use crate::import::{Map, PartKind, map::Mark};

/// How far a door is lengthened at each end to meet a wall, in tiles.
const STRETCH: f64 = 0.3;
/// How far to each side of a point the walls are looked for.
const POINT_REACH: f64 = 2.5;
/// How near a line must pass to the end of a thin wall to meet it.
const TOUCH: f64 = 0.02;

/// One way that a door could lie.
struct Span {
    ends: [DVec2; 2],
    /// How many of them meet a wall.
    jambs: usize,
}

impl Placed<'_> {
    pub fn add_doors(&mut self, map: &Map, doors: &[Found<()>], walls: &[Arc<Walls>]) {
        if doors.is_empty() {
            return;
        }
        let faces = Faces::new(walls.iter().map(Arc::as_ref));
        let mut walled_up = Vec::new();
        for Found { mark, group, .. } in doors {
            let [from, to] = fit(mark, &faces);
            let name = self.name(&mark.name, "door");
            let middle = from.midpoint(to);
            if faces.near(middle, TOUCH).next().is_some() || walls.iter().any(|it| it.fills(middle)) {
                walled_up.push(format!("`{name}` at {}", self.scale.describe(middle)));
            }
            let is_ticked = |property: &str| {
                let mut labels = map.groups[*group].labels.iter().filter(|it| it.kind == PartKind::Property);
                labels.any(|label| map.parts.name(label).eq_ignore_ascii_case(property))
            };
            let mut door = DoorDef::new(name, self.scale.point(from), self.scale.point(to));
            (door.open, door.locked) = (is_ticked("open"), is_ticked("locked"));
            self.imported.level.doors.push(door);
        }
        if let [first, others @ ..] = &walled_up[..] {
            let more = if others.is_empty() {
                String::new()
            } else {
                format!(", nor through {} more", others.len())
            };
            let message = format!("a wall runs through the door {first}, so nobody can go through it{more}");
            self.imported.problems.push(Problem::warning(Path::dotted("doors_from"), message));
        }
    }
}

/// A line is the door as it stands. Anything else lies the way in which it meets the most walls.
fn fit(mark: &Mark, faces: &Faces) -> [DVec2; 2] {
    let [min, max] = corners(&mark.outline);
    let (middle, halves) = match mark.outline[..] {
        [first, .., last]
            if mark.outline.len() == 2 || !mark.route.is_empty() && !mark.loops && first != last =>
        {
            return [first, last];
        }
        [a, b, c, _] if (b - a).dot(c - b).abs() < TOUCH => (a.midpoint(c), [(b - a) / 2.0, (c - b) / 2.0]),
        _ => (min.midpoint(max), [DVec2::X, DVec2::Y].map(|axis| axis * (max - min) / 2.0)),
    };
    let is_point = halves.iter().any(|half| half.length() < TOUCH / 10.0);
    let [first, second] = if is_point {
        [DVec2::X, DVec2::Y].map(|axis| span(middle, axis / 2.0, POINT_REACH, faces))
    } else {
        halves.map(|half| span(middle, half, half.length() + STRETCH, faces))
    };
    // Between equals, a shape lies along its length, and a point takes the narrower way.
    let merit = |it: &Span| (it.jambs, it.ends[0].distance(it.ends[1]) * if is_point { -1.0 } else { 1.0 });
    if merit(&second) > merit(&first) { second.ends } else { first.ends }
}

/// Each end goes to the wall within `reach` of the middle, or else to `half` from it.
fn span(middle: DVec2, half: DVec2, reach: f64, faces: &Faces) -> Span {
    let jamb = |way: DVec2| {
        let far = middle + way * reach;
        let distances = faces.near(middle, reach).flat_map(|face| {
            let ends = [face.from, face.to].map(|end| end - middle).into_iter();
            let ahead = ends.filter(move |end| way.perp_dot(*end).abs() < TOUCH).map(move |end| way.dot(end));
            ahead.chain(face.crossing(middle, far).map(|share| share * reach))
        });
        distances.filter(|distance| (TOUCH..=reach).contains(distance)).min_by(f64::total_cmp)
    };
    let sides = [-half, half].map(|side| (side, jamb(side.normalize())));
    Span {
        ends: sides.map(|(side, jamb)| middle + jamb.map_or(side, |distance| side.normalize() * distance)),
        jambs: sides.iter().filter(|(_, jamb)| jamb.is_some()).count(),
    }
}
