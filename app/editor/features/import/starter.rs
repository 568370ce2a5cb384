//! The first cast of a scenario on a linked map, so that there is something to play at once.

use glam::Vec2;
use lookout_project::Imported;
use lookout_sim::{
    BODY_RADIUS, Fixtures, Level, bearing,
    def::{Gait, GuardDef, LevelDef, ScenarioDef, ScriptStep, TargetDef},
};

/// How many places along each side of the map are tried.
const TRIES: u32 = 48;
/// How far from the guard the intruder would best start, in metres.
const APPROACH: f32 = 16.0;
/// How many of the best starts are tested for a way to the guard.
const MOST_ROUTES: usize = 16;

/// An intruder who walks up to the map's first guard, or to one in the middle of its floor.
/// He sets out from the map's start, if it has one.
pub fn add_cast(scenario: &mut ScenarioDef, imported: &Imported) {
    let level = &imported.level;
    let Some(bounds) = &level.bounds else { return };
    let (min, max) = (Vec2::from(bounds.min), Vec2::from(bounds.max));
    let share = |index: u32| (index as f32 + 0.5) / TRIES as f32;
    let places =
        (0..TRIES * TRIES).map(|it| min + (max - min) * Vec2::new(share(it % TRIES), share(it / TRIES)));
    let mut places: Vec<_> = places.map(|place| (place * 2.0).round() / 2.0).collect();

    places.sort_by(|a, b| a.distance(min.midpoint(max)).total_cmp(&b.distance(min.midpoint(max))));
    let posts = Vec::from_iter(imported.guards.iter().take(MOST_ROUTES).map(|guard| Vec2::from(guard.at)));
    let wish =
        posts.first().copied().or_else(|| places.iter().copied().find(|&place| is_roomy(level, place)));
    let Some(mut post) = wish else { return };
    let ways = Level::new(level).navigation(&Fixtures::new(level));
    let linked_start = imported.targets.first().map(|target| Vec2::from(target.at));
    if let Some(start) = linked_start {
        // From there, some of the map may be walled off or locked.
        let reachable = posts.iter().copied().find(|&post| !ways.route(start, post).partial);
        post = reachable.or_else(|| ways.route(start, post).points.pop()).unwrap_or(post);
    }
    let miss = |place: &Vec2| (place.distance(post) - APPROACH).abs();
    places.sort_by(|a, b| miss(a).total_cmp(&miss(b)));
    let wishes = places.into_iter().filter(|&place| is_roomy(level, place)).take(MOST_ROUTES);
    // A route ends as near to its goal as one can get, so there is a way back from its end.
    let starts = wishes.filter_map(|place| ways.route(post, place).points.pop());
    let start = linked_start.or_else(|| starts.min_by(|a, b| miss(a).total_cmp(&miss(b)))).unwrap_or(post);

    if posts.is_empty() {
        let mut guard = GuardDef::new("guard".into(), "sentry".into(), post.into());
        guard.facing = bearing(start - post).round();
        scenario.guards.push(guard);
    }
    let mut player = TargetDef::new("player".into(), start.into());
    player.script.push(ScriptStep::Move { to: post.into(), gait: Gait::Walk });
    if imported.guards.iter().all(|guard| guard.name != player.name) {
        scenario.targets.push(player);
    }
}

/// Whether a body at this place is on the floor and clear of every block.
fn is_roomy(level: &LevelDef, place: Vec2) -> bool {
    let inside = |at: Vec2| {
        level.bounds.iter().all(|it| at.cmpgt(it.min.into()).all() && at.cmplt(it.max.into()).all())
    };
    let corners =
        [(1.0, 1.0), (1.0, -1.0), (-1.0, 1.0), (-1.0, -1.0)].map(|it| place + Vec2::from(it) * BODY_RADIUS);
    corners.into_iter().all(|at| inside(at) && !level.walls.iter().any(|wall| wall.fills(at)))
}
