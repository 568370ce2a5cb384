//! Patrol points that a guard cannot walk to, and why there is no way to a place.

use glam::Vec2;
use lookout_schema::{MOST_PROBLEMS, Path, Problem};

use crate::{
    def::GuardDef,
    geometry::{BODY_RADIUS, Segment, sides},
    host::Stage,
    level::Fixtures,
};

/// This does not depend on the run, which may be over before a guard has walked its round.
pub(super) fn broken_patrols(stage: &Stage) -> Vec<Problem> {
    let def = stage.def();
    // One who stands where nobody can has been named already, and none of its points is to blame.
    let walkers = def.guards.iter().enumerate().filter(|(_, guard)| {
        !guard.pinned && !guard.patrol.is_empty() && no_floor(stage, guard.at.into()).is_none()
    });
    let mut navigation = None;
    let mut found = Vec::new();
    for (index, guard) in walkers {
        let navigation = navigation.get_or_insert_with(|| stage.eventual_guard_navigation());
        let mut from = Vec2::from(guard.at);
        for (number, &point) in guard.patrol.iter().enumerate() {
            let to = Vec2::from(point);
            if from == to || !navigation.route(from, to).partial {
                from = to;
                continue;
            }
            let message = format!(
                "`{}` cannot reach its patrol point {}: {}",
                guard.name,
                place(to),
                pinned_guard(stage, from, to).unwrap_or_else(|| obstacle(stage, from, to))
            );
            let path = Path::dotted("guards").index(index).key("patrol").index(number);
            found.push(Problem::warning(path, message));
            if found.len() > MOST_PROBLEMS {
                return found;
            }
        }
    }
    found
}

/// Names the pinned guard who bars a way that the level leaves open.
fn pinned_guard(stage: &Stage, from: Vec2, to: Vec2) -> Option<String> {
    let open = stage.eventual_navigation().route(from, to);
    if open.partial {
        return None;
    }
    // Of those on that way, he is the nearest to where the walk would end.
    let end = *stage.eventual_guard_navigation().route(from, to).points.last()?;
    let off_the_way = |guard: &GuardDef| {
        let at = Vec2::from(guard.at);
        let aside = sides(&open.points, false).map(|leg| leg.distance(at)).fold(f32::MAX, f32::min);
        (aside > 2.0 * BODY_RADIUS, at.distance(end).to_bits())
    };
    let guard = stage.def().guards.iter().filter(|guard| guard.pinned).min_by_key(|it| off_the_way(it))?;
    Some(format!("the pinned guard `{}` is in the way", guard.name))
}

pub(super) fn place(point: Vec2) -> String {
    let [x, y] = point.to_array().map(|metres| (metres * 100.0).round() / 100.0);
    format!("({x}, {y})")
}

/// Why one cannot walk from one place to the other.
pub(super) fn obstacle(stage: &Stage, from: Vec2, to: Vec2) -> String {
    if let Some(why) = no_floor(stage, to) {
        return format!("it is {why}");
    }
    if let Some(why) = no_floor(stage, from) {
        return format!("the way there starts {why}");
    }
    let (def, level) = (&stage.def().level, stage.level());
    let mut all_open = Fixtures::new(def);
    all_open.doors.fill(true);
    let way = level.navigation(&all_open).route(from, to);
    if !way.partial {
        let passed = sides(&way.points, false).flat_map(|leg| {
            def.doors
                .iter()
                .filter(move |door| door.locked && leg.gap(Segment::new(door.from, door.to)) < 0.01)
        });
        // Of several, one that never opens is the one to mend.
        let door = passed.min_by_key(|door| door.open || stage.def().opens(&door.name));
        return door.map_or("a locked door is in the way".to_owned(), |door| {
            format!("the locked door `{}` is in the way", door.name)
        });
    }
    let rise = level.floor_at(to) - level.floor_at(from);
    if rise == 0.0 {
        return "the walls leave no gap that is wide enough".to_owned();
    }
    let (metres, direction) = ((rise.abs() * 100.0).round() / 100.0, if rise > 0.0 { "up" } else { "down" });
    format!("it is {metres} m {direction}, and no way leads there")
}

/// Where a place is, if nobody can stand there.
pub(super) fn no_floor(stage: &Stage, point: Vec2) -> Option<&'static str> {
    let level = &stage.def().level;
    if level.walls.iter().any(|wall| wall.fills(point)) {
        Some("inside a solid block")
    } else if level.bounds.as_ref().is_some_and(|bounds| !bounds.rect().contains(point)) {
        Some("outside the level's bounds")
    } else {
        None
    }
}
