//! The gaps in walls that doors and windows stand in.

use glam::Vec2;
use lookout_schema::{Described, Node};

use super::{Footprint, ObjectKind, Point, WallDef};
use crate::geometry::{Segment, sides};

/// An end that is this near a wall is in it, in metres.
const IN_WALL: f32 = 0.2;
/// A wall that ends this near an end of a gap borders it.
const TOUCHING: f32 = 0.02;

/// The two ends of a door or a window.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gap(pub [Point; 2]);

impl Gap {
    /// That of an opening as a file has it.
    pub fn of(opening: &Node) -> Option<Self> {
        Some(Self([Point::from_node(opening.get("from")?)?, Point::from_node(opening.get("to")?)?]))
    }

    fn line(self) -> Segment {
        Segment::new(self.0[0], self.0[1])
    }

    /// Cuts it out of the first line of wall that has both ends on one of its sides.
    pub fn cut(self, walls: &mut Vec<WallDef>) {
        let mut cuts = walls.iter().enumerate().filter_map(|(index, wall)| Some((index, self.pieces(wall)?)));
        if let Some((index, pieces)) = cuts.next() {
            walls.splice(index..=index, pieces);
        }
    }

    fn pieces(self, wall: &WallDef) -> Option<Vec<WallDef>> {
        let holds = |side: &Segment| self.0.iter().all(|&end| side.distance(end.into()) < IN_WALL);
        let (index, side) = open_sides(wall).enumerate().find(|(_, side)| holds(side))?;
        let mut ends = self.0.map(|end| (side.share_nearest(end.into()), end));
        ends.sort_by(|a, b| a.0.total_cmp(&b.0));
        let [(start, near), (end, far)] = ends;
        if start == end {
            return None;
        }
        // A gap that reaches a corner takes the corner's place.
        let before = &wall.points[..index + usize::from(start > 0.0)];
        let after = &wall.points[index + 1 + usize::from(end == 1.0)..];
        let pieces = [[before, &[near]].concat(), [&[far], after].concat()].into_iter();
        Some(pieces.filter(|it| it.len() > 1).map(|points| WallDef { points, ..wall.clone() }).collect())
    }

    /// Fills it in, joining the walls that border it.
    pub fn close(self, walls: &mut Vec<WallDef>) {
        let [a, b] = self.0;
        match [leading_to(walls, a, b), leading_to(walls, b, a)] {
            [Some((one, points)), Some((other, _))] if one == other => walls[one].points = ring(points),
            [Some((one, before)), Some((other, after))] if walls[one].height == walls[other].height => {
                // The earlier wall keeps its place and its direction.
                let (kept, gone) = (one.min(other), one.max(other));
                let (mut points, rest) = if kept == one { (before, after) } else { (after, before) };
                let (joint, turned) = (points.len() - 1, points != walls[kept].points);
                points.extend(rest.into_iter().rev());
                drop_if_straight(&mut points, joint + 1);
                drop_if_straight(&mut points, joint);
                if turned {
                    points.reverse();
                }
                walls[kept].points = points;
                walls.remove(gone);
            }
            [one, other] => {
                for ((index, mut points), end) in [one.zip(Some(b)), other.zip(Some(a))].into_iter().flatten()
                {
                    let joint = points.len() - 1;
                    points.push(end);
                    if drop_if_straight(&mut points, joint) {
                        walls[index].points = points;
                        return;
                    }
                }
            }
        }
    }

    /// The same width laid along the nearest wall that has room for it, if one is within `reach` of its middle.
    pub fn seated(self, walls: &[WallDef], reach: f32) -> Option<Self> {
        let (line, middle) = (self.line(), self.line().at(0.5));
        let roomy = walls.iter().flat_map(open_sides).filter(|side| side.length() >= line.length());
        let near = roomy.filter(|side| side.distance(middle) <= reach);
        let side = near.min_by(|a, b| a.distance(middle).total_cmp(&b.distance(middle)))?;
        let half = (line.length() / side.length() / 2.0).min(0.5);
        let centre = side.share_nearest(middle).max(half).min(1.0 - half);
        let half = half.copysign(side.span().dot(line.span()));
        Some(Self([centre - half, centre + half].map(|share| side.at(share).into())))
    }
}

/// A block has no side that a gap could go through.
fn open_sides(wall: &WallDef) -> impl Iterator<Item = Segment> {
    sides(if wall.closed { &[][..] } else { &wall.points[..] }, false)
}

/// The line of wall that ends at `end`, with its points in the order that leads there.
/// Of several, it is the one that points most nearly at `across`.
fn leading_to(walls: &[WallDef], end: Point, across: Point) -> Option<(usize, Vec<Point>)> {
    let touches = |point: &Point| Vec2::from(*point).distance(end.into()) < TOUCHING;
    let mut found = Vec::new();
    for (index, wall) in walls.iter().enumerate().filter(|(_, wall)| !wall.closed) {
        match (wall.points.first().is_some_and(touches), wall.points.last().is_some_and(touches)) {
            (false, true) => found.push((index, wall.points.clone())),
            (true, false) => found.push((index, wall.points.iter().rev().copied().collect())),
            _ => {}
        }
    }
    let aim = |points: &[Point]| {
        let last = Segment::new(points[points.len() - 2], end).span().normalize_or_zero();
        last.dot(Segment::new(end, across).span())
    };
    found.into_iter().max_by(|a, b| aim(&a.1).total_cmp(&aim(&b.1)))
}

/// Removes a corner at which the line goes straight on, and says whether it did.
fn drop_if_straight(points: &mut Vec<Point>, index: usize) -> bool {
    let Some(&[before, corner, after]) = points.get(index.saturating_sub(1)..index + 2) else { return false };
    let straight = Segment::new(before, after).distance(corner.into()) < IN_WALL;
    if straight {
        points.remove(index);
    }
    straight
}

/// A room's wall, whose two ends bordered the gap, made whole.
fn ring(mut points: Vec<Point>) -> Vec<Point> {
    // Starting elsewhere puts both old ends in the middle, where they can go.
    points.rotate_left(1);
    points.push(points[0]);
    for index in [points.len() - 2, points.len() - 3] {
        drop_if_straight(&mut points, index);
    }
    points
}

/// In `new`, an edit of the scenario `old`, moves the gap of each door and window that moved.
/// An edit that also changed the walls is left as it is.
pub fn carry_gaps(old: &Node, new: &mut Node) {
    let mut moved = Vec::new();
    for kind in ObjectKind::all().filter(|kind| kind.footprint() == Footprint::Opening) {
        let [before, after] = [old, &*new].map(|it| it.at(&kind.list()).map_or(&[][..], Node::items));
        if before.len() == after.len() {
            let gaps = before.iter().zip(after).filter_map(|(old, new)| Gap::of(old).zip(Gap::of(new)));
            moved.extend(gaps.filter(|(old, new)| old != new));
        }
    }
    let list = ObjectKind::Wall.list();
    let Some(node) = new.at_mut(&list).filter(|it| !moved.is_empty() && old.at(&list) == Some(&**it)) else {
        return;
    };
    let Some(mut walls) = Vec::<WallDef>::from_node(node) else { return };
    moved.iter().for_each(|(old, _)| old.close(&mut walls));
    moved.iter().for_each(|(_, new)| new.cut(&mut walls));
    *node = walls.to_node();
}
