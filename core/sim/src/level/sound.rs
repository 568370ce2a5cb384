//! How noise gets from one place to another.

use glam::Vec2;

use super::{Face, Fixtures, Level, OVERHEAD, Part, Structure, navmesh::Island};
use crate::{
    def::WallDef,
    geometry::{Rect, Segment},
};

/// How far from a corner sound bends round it.
const STAND_OFF: f32 = 0.01;
/// Crossings nearer to each other than this are one joint.
const SAME_PLACE: f32 = 0.001;
/// A search that has tried this many corners first asks whether there is a way at all.
const LONG_SEARCH: usize = 32;

impl Level {
    /// How many high walls and closed doors a straight line passes through. A block counts once.
    pub fn walls_between(&self, fixtures: &Fixtures, from: Vec2, to: Vec2) -> u32 {
        if self.door_cost(fixtures, Segment::new(from, to)) == Some(0.0) {
            return 0;
        }
        let line = Segment::new(self.in_the_open(from), self.in_the_open(to));
        let crossed = self.structure.crossed(line).filter(|(face, _)| face.shades(fixtures));
        let mut crossed: Vec<_> = crossed.map(|(face, share)| (share * line.length(), face.of)).collect();
        crossed.sort_by(|a, b| a.0.total_cmp(&b.0));
        crossed.dedup_by(|a, b| a.0 - b.0 < SAME_PLACE);
        let block_faces = crossed.iter().filter(|(_, part)| *part == Part::Block).count();
        (crossed.len() - block_faces / 2) as u32
    }

    /// The length of the shortest way round high walls and within the level's bounds, with the cost of each closed door on it.
    /// `None` if that is more than `limit`.
    pub fn sound_distance(&self, fixtures: &Fixtures, from: Vec2, to: Vec2, limit: f32) -> Option<f32> {
        let straight = from.distance(to);
        if straight > limit {
            return None;
        }
        if self.door_cost(fixtures, Segment::new(from, to)) == Some(0.0) {
            return Some(straight);
        }
        let (start, end) = (self.in_the_open(from), self.in_the_open(to));
        let depth = from.distance(start) + to.distance(end);
        Some(depth + self.shortest_sound_path(fixtures, start, end, limit - depth)?)
    }

    /// The point itself, or if it is inside a high block the nearest one outside. Sound starts from there.
    pub(super) fn in_the_open(&self, point: Vec2) -> Vec2 {
        let high = |wall: &&WallDef| wall.closed && wall.height.is_none_or(|height| height >= OVERHEAD);
        let blocks = || self.def.walls.iter().filter(high);
        let is_solid = |point: Vec2| blocks().any(|block| block.fills(point));
        if !is_solid(point) {
            return point;
        }
        let beside = |side: Segment| {
            let step = side.span().perp().normalize_or_zero() * STAND_OFF;
            [side.nearest(point) + step, side.nearest(point) - step]
        };
        let mut places: Vec<_> = blocks().flat_map(WallDef::sides).flat_map(beside).collect();
        places.sort_by(|a, b| a.distance_squared(point).total_cmp(&b.distance_squared(point)));
        places.into_iter().find(|&place| self.is_in_bounds(place) && !is_solid(place)).unwrap_or(point)
    }

    fn is_in_bounds(&self, point: Vec2) -> bool {
        self.bounds().is_none_or(|bounds| bounds.contains(point))
    }

    /// The only places where a shortest way bends.
    pub(super) fn sound_corners(&self) -> impl Iterator<Item = Vec2> {
        let corners = self.structure.sound_corners.get_or_init(|| self.structure.find_sound_corners());
        corners.iter().copied().filter(|&corner| self.is_in_bounds(corner))
    }

    fn shortest_sound_path(&self, fixtures: &Fixtures, from: Vec2, to: Vec2, limit: f32) -> Option<f32> {
        let useful =
            self.sound_corners().filter(|corner| from.distance(*corner) + corner.distance(to) <= limit);
        // A* in which every open place is a neighbour, and lines are tested only if they would help.
        let mut open: Vec<_> = useful.chain([to]).map(|place| (place, f32::INFINITY)).collect();
        let (mut here, mut travelled) = (from, 0.0);
        let at_first = open.len();
        loop {
            if at_first - open.len() == LONG_SEARCH && self.are_sealed_apart(from, to) {
                return None;
            }
            for (place, best) in &mut open {
                let bare = travelled + here.distance(*place);
                if bare < *best
                    && bare + place.distance(to) <= limit
                    && let Some(door_cost) = self.door_cost(fixtures, Segment::new(here, *place))
                {
                    *best = best.min(bare + door_cost);
                }
            }
            let estimates = open.iter().map(|(place, best)| best + place.distance(to)).enumerate();
            let (next, _) = estimates
                .filter(|it| it.1 <= limit && it.1.is_finite())
                .min_by(|a, b| a.1.total_cmp(&b.1))?;
            (here, travelled) = open.swap_remove(next);
            if here == to {
                return Some(travelled);
            }
        }
    }

    /// Whether high walls part two places wholly, so that no way joins them however long.
    fn are_sealed_apart(&self, one: Vec2, other: Vec2) -> bool {
        let spaces = self.structure.air_spaces.get_or_init(|| {
            let walls = Vec::from_iter(self.structure.sound_walls().map(|face| face.line));
            let all_round = || Rect::around(walls.iter().flat_map(|it| [it.from, it.to])).grown(1.0);
            Island::all(self.bounds().unwrap_or_else(all_round), &walls, STAND_OFF / 4.0)
        });
        // Ground beyond all the walls is part of the outermost space.
        let area = Rect::around(spaces.iter().flat_map(|it| [it.area.min, it.area.max])).grown(-STAND_OFF);
        let within = |point| if self.def.bounds.is_none() { area.nearest(point) } else { point };
        let space = |point| spaces.iter().position(|space| space.encloses(within(point)));
        space(one).zip(space(other)).is_some_and(|(one, other)| one != other)
    }

    /// What the closed doors on a line cost, or `None` if a wall is in the way.
    pub(super) fn door_cost(&self, fixtures: &Fixtures, line: Segment) -> Option<f32> {
        let mut doors = Vec::new();
        for (face, _) in self.structure.crossed(line).filter(|(face, _)| face.shades(fixtures)) {
            match face.of {
                Part::Door(door) if doors.contains(&door) => {}
                Part::Door(door) => doors.push(door),
                _ => return None,
            }
        }
        Some(doors.iter().map(|&door| self.def.doors[door].sound_cost).sum())
    }
}

impl Structure {
    fn sound_walls(&self) -> impl Iterator<Item = &Face> {
        self.faces.iter().filter(|face| face.is_screen() && !matches!(face.of, Part::Door(_)))
    }

    /// Points just off the corners that stick out, which are the only places where a shortest way bends.
    fn find_sound_corners(&self) -> Vec<Vec2> {
        let mut ends: Vec<(Vec2, Vec2)> = self
            .sound_walls()
            .flat_map(|face| {
                let along = face.line.span().normalize();
                [(face.line.from, along), (face.line.to, -along)]
            })
            .collect();
        ends.sort_by(|a, b| a.0.x.total_cmp(&b.0.x).then(a.0.y.total_cmp(&b.0.y)));

        let mut corners = Vec::new();
        for joint in ends.chunk_by(|a, b| a.0 == b.0) {
            match *joint {
                [(at, one), (_, other)] if one.dot(other) <= 0.0 => {
                    corners.extend((one + other).try_normalize().map(|inward| at - inward * STAND_OFF));
                }
                _ => corners.extend(joint.iter().flat_map(|&(at, along)| {
                    [along.perp(), -along.perp()].map(|side| at + (side - along) * STAND_OFF)
                })),
            }
        }
        // A point on a wall would be heard from both of its sides.
        corners.retain(|&corner| {
            let mut near = self.face_grid.near(Segment::point(corner), STAND_OFF);
            !near.any(|face| face.is_screen() && face.line.distance(corner) < STAND_OFF / 4.0)
        });
        corners
    }
}
