//! Goals that nobody could reach, even with no guards about.

use glam::Vec2;
use lookout_schema::{MOST_PROBLEMS, Path, Problem};

use super::routes::{no_floor, obstacle, place};
use crate::{def::MissionDef, host::Stage};

/// A goal this near the line of a wall is in it, in metres.
const IN_THE_WALL: f32 = 0.05;

pub(crate) fn unreachable_goals(stage: &Stage) -> Vec<Problem> {
    let def = stage.def();
    let (Some(mission), Some(player)) = (&def.mission, def.player()) else { return Vec::new() };
    let (name, mut from) = (&def.targets[player].name, Vec2::from(def.targets[player].at));
    if let Some(why) = no_floor(stage, from) {
        return vec![Problem::warning(Path::dotted("mission"), format!("the mission starts {why}"))];
    }
    // A route does not unlock what the target's own script does.
    let stage = &stage.with_script(player, Vec::new());
    let (navigation, mut found) = (stage.eventual_navigation(), Vec::new());
    for (index, goal) in mission.goals.iter().map(|&goal| Vec2::from(goal)).enumerate() {
        let mut walls = def.level.solid_walls();
        let in_a_wall =
            walls.any(|it| it.fills(goal) || it.sides().any(|side| side.distance(goal) < IN_THE_WALL));
        let way = navigation.route(from, goal);
        let end = way.points.last().copied().unwrap_or(from);
        let fault = if in_a_wall {
            "is in a wall".to_owned()
        } else if let Some(why) = no_floor(stage, goal) {
            format!("is {why}")
        } else if way.partial || end.distance(goal) > MissionDef::GOAL_RADIUS {
            format!("is cut off, so `{name}` cannot reach it: {}", obstacle(stage, from, goal))
        } else {
            from = end;
            continue;
        };
        let message = format!("goal {} of the mission, at {}, {fault}", index + 1, place(goal));
        found.push(Problem::warning(Path::dotted("mission.goals").index(index), message));
        if found.len() > MOST_PROBLEMS {
            break;
        }
    }
    found
}
