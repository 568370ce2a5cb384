//! Moving and turning whatever is picked, as one piece.

use glam::Vec2;
use lookout_schema::{Described, Node, Path};
use lookout_sim::{
    Rect,
    def::{Footprint, Gap, Point, WallDef, carry_gaps},
    heading,
};

use super::{
    edits,
    plan::{Kind, PICK_RADIUS, Plan, Thing, actor_of},
    snap::{Snap, tidy},
};

/// The places and directions of some things, as they were when a gesture began.
#[derive(Clone)]
pub struct Group {
    places: Vec<(Path, Vec2)>,
    facings: Vec<(Path, f32)>,
    /// For a lone door or window: its path, and the walls with its gap filled in.
    opening: Option<(Path, Vec<WallDef>)>,
}

impl Group {
    pub fn to_move(plan: &Plan, picked: &[Path]) -> Self {
        let places: Vec<_> = picked.iter().flat_map(|path| moved_with(plan, path)).collect();
        let things = picked.iter().filter_map(|path| plan.thing(path));
        let own = things.filter_map(|thing| Some((thing.path.key("facing"), thing.figure.facing?)));
        let at_stops = places.iter().filter_map(|(path, _)| facing_at_stop(plan, path));
        let facings = own.chain(at_stops).collect();
        Self { places, facings, opening: lone_opening(plan, picked) }
    }

    /// There is none if turning would do nothing. The bounds and a check's area always stay upright.
    pub fn to_turn(plan: &Plan, picked: &[Path]) -> Option<Self> {
        let can_turn = |thing: &&Thing| !matches!(thing.kind, Kind::Bounds | Kind::Area);
        let things = plan.things.iter().filter(can_turn).filter(|thing| picked.contains(&thing.path));
        let group = Self::to_move(plan, &Vec::from_iter(things.map(|thing| thing.path.clone())));
        (group.places.len() > 1 || !group.facings.is_empty()).then_some(group)
    }

    /// The box round it.
    pub fn area(&self) -> Rect {
        Rect::around(self.places.iter().map(|(_, at)| *at))
    }

    pub fn centre(&self) -> Vec2 {
        let Rect { min, max } = self.area();
        min.midpoint(max)
    }

    /// The plan's values with the group moved. A door or a window drops into a wall that it comes near.
    pub fn moved(&self, plan: &Plan, by: Vec2, snap: Snap) -> Node {
        let mut values = plan.values().clone();
        edits::shift(&mut values, &self.places, by);
        if let Some((path, walls)) = &self.opening
            && let Some(gap) = values.at(path).and_then(Gap::of)
            && let Some(Gap(ends)) = seated(gap, walls, snap)
        {
            edits::set(&mut values, &path.key("from"), &ends[0]);
            edits::set(&mut values, &path.key("to"), &ends[1]);
        }
        carry_gaps(plan.values(), &mut values);
        values
    }

    /// The plan's values with the group turned anticlockwise about its centre.
    pub fn turned(&self, plan: &Plan, degrees: f32) -> Node {
        let (mut values, centre) = (plan.values().clone(), self.centre());
        for (path, at) in &self.places {
            edits::set(&mut values, path, &tidy(centre + heading(degrees).rotate(*at - centre)));
        }
        for (path, facing) in &self.facings {
            let within_half_turn = 180.0 - (180.0 - facing - degrees).rem_euclid(360.0);
            edits::set(&mut values, path, &((within_half_turn * 100.0).round() / 100.0));
        }
        carry_gaps(plan.values(), &mut values);
        values
    }
}

/// The gap laid along a wall that is near it on screen, unless snapping is off.
pub fn seated(gap: Gap, walls: &[WallDef], snap: Snap) -> Option<Gap> {
    if snap.grid == 0.0 {
        return None;
    }
    let Gap(ends) = gap.seated(walls, (PICK_RADIUS / snap.scale).max(snap.grid * 0.75))?;
    Some(Gap(ends.map(|end| tidy(end.into()))))
}

fn lone_opening(plan: &Plan, picked: &[Path]) -> Option<(Path, Vec<WallDef>)> {
    let [path] = picked else { return None };
    plan.thing(path).filter(|thing| thing.kind.footprint() == Some(Footprint::Opening))?;
    let mut walls = plan.def.level.walls.clone();
    Gap::of(plan.values().at(path)?)?.close(&mut walls);
    Some((path.clone(), walls))
}

/// Where a guard looks while it waits at the patrol point at `point`, if it says so.
fn facing_at_stop(plan: &Plan, point: &Path) -> Option<(Path, f32)> {
    let (guard, path) = (plan.guard(point)?, actor_of(point)?);
    let index =
        guard.stops.iter().position(|stop| path.key("patrol").index(stop.point as usize) == *point)?;
    Some((path.key("stops").index(index).key("facing"), guard.stops[index].facing?))
}

/// A guard or a target moves without its route, except for a patrol point that is on its post.
fn moved_with(plan: &Plan, path: &Path) -> Vec<(Path, Vec2)> {
    let mut places = edits::places(plan.values(), path);
    if actor_of(path).as_ref() == Some(path) {
        let start = plan.values().at(&path.key("at")).and_then(Point::from_node);
        places.retain(|(_, at)| Some(Point::from(*at)) == start);
    }
    places
}
