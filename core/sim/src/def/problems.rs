//! What can be wrong with a scenario whose every value is legal by itself.

use std::collections::BTreeSet;

use glam::Vec2;
use lookout_schema::{MOST_PROBLEMS, Name, Path, Problem, did_you_mean};

use super::{
    Action, LevelDef, Object, ObjectKind, Point, ScenarioDef, ScriptStep, Slope, WallDef, items,
    too_many_crossings,
};

const MOST_TICKS: f64 = 2_000_000.0;
const MOST_ACTORS: usize = 10_000;
const MOST_CORNERS: usize = 250_000;
const MOST_FIXTURES: usize = 2_000;
/// In metres up for each metre along.
const STEEPEST: f32 = 2.0;

impl ScenarioDef {
    /// Errors and warnings that take more than one value to see.
    pub fn problems(&self) -> Vec<Problem> {
        let mut found = Vec::new();
        self.check_sizes(&mut found);
        if found.is_empty() {
            self.check_names(&mut found);
            found.extend(self.level.problems(&Path::dotted("level")));
            self.check_places(&mut found);
            self.check_plans(&mut found);
            self.check_timeline(&mut found);
            self.check_takes(&mut found);
            self.check_teams(&mut found);
            found.extend(self.mission_problems());
            if !self.level.lamps.is_empty() && self.level.ambient_light >= 1.0 {
                let message = "the lamps change nothing until the level's ambient light is below 1";
                found.push(Problem::warning(Path::dotted("level.ambient_light"), message));
            }
        }
        found
    }

    fn check_sizes(&self, found: &mut Vec<Problem>) {
        let ticks = f64::from(self.duration) * f64::from(self.tick_rate);
        if ticks > MOST_TICKS {
            let message = format!(
                "this run would take {ticks:.0} ticks and the most is {MOST_TICKS}; \
                 shorten `duration` or lower `tick_rate`"
            );
            found.push(Problem::error(Path::dotted("duration"), message));
        }
        let level = &self.level;
        for (path, what, count, most) in [
            ("guards", "guards", self.guards.len(), MOST_ACTORS),
            ("targets", "targets", self.targets.len(), MOST_ACTORS),
            ("lures", "lures", self.lures.len(), MOST_ACTORS),
            (
                "level.walls",
                "corners",
                level.walls.iter().flat_map(WallDef::rings).map(Vec::len).sum(),
                MOST_CORNERS,
            ),
            ("level.ledges", "corners", level.ledges.iter().map(|it| it.points.len()).sum(), MOST_CORNERS),
            ("level.doors", "doors", level.doors.len(), MOST_FIXTURES),
            ("level.windows", "windows", level.windows.len(), MOST_FIXTURES),
            ("level.ramps", "ramps", level.ramps.len(), MOST_FIXTURES),
            ("level.zones", "zones", level.zones.len(), MOST_FIXTURES),
            ("level.lamps", "lamps", level.lamps.len(), MOST_FIXTURES),
            ("level.places", "places", level.places.len(), MOST_FIXTURES),
            ("level.routes", "routes", level.routes.len(), MOST_FIXTURES),
            ("level.smoke", "clouds", level.smoke.len(), MOST_FIXTURES),
        ] {
            if count > most {
                let message = format!("`{path}` has {count} {what}, and the most is {most}");
                found.push(Problem::error(Path::dotted(path), message));
            }
        }
        if found.is_empty() {
            let walls = level.walls.iter().flat_map(|wall| wall.rings().map(|ring| (ring, wall.closed)));
            let crossings =
                too_many_crossings(walls.chain(level.ledges.iter().map(|ledge| (&ledge.points, true))));
            found.extend(crossings.map(|why| Problem::error(Path::dotted("level.walls"), why)));
        }
    }

    /// Guards, targets and lures: each name, with where it stands and its place in the file.
    fn actors(&self) -> impl Iterator<Item = (&Name, Point, Path)> {
        let actors = ObjectKind::all().filter(|kind| !kind.is_in_level()).flat_map(|it| self.objects_of(it));
        actors.filter_map(|actor| Some((actor.name?, *actor.figure.outline.first()?, actor.path())))
    }

    fn check_names(&self, found: &mut Vec<Problem>) {
        // Each namespace is checked once, for the first kind in it.
        for kind in ObjectKind::all().filter(|kind| kind.namespace().next() == Some(*kind)) {
            let objects = kind.namespace().flat_map(|kind| self.objects_of(kind));
            unique(objects.map(|object| (object.name, object.path())), found);
        }
    }

    fn check_places(&self, found: &mut Vec<Problem>) {
        for (name, at, path) in self.actors() {
            let point = Vec2::from(at);
            let bounds = self.level.bounds.as_ref();
            let fault = if self.level.solid_walls().any(|wall| wall.fills(point)) {
                match self.level.file {
                    Some(_) => "inside a solid block",
                    None => "inside a solid block; for a room, repeat its first point and leave `closed` off",
                }
            } else if bounds
                .is_some_and(|it| point.cmplt(it.min.into()).any() || point.cmpgt(it.max.into()).any())
            {
                "outside the level's bounds"
            } else {
                continue;
            };
            found.push(Problem::warning(path.key("at"), format!("`{name}` stands {fault}")));
        }
    }

    /// A team that changes during the run is a disguise, and so is meant.
    fn check_teams(&self, found: &mut Vec<Problem>) {
        let movers: BTreeSet<_> = (self.actions())
            .filter_map(|(action, _)| if let Action::SetTeam { who, .. } = action { Some(who) } else { None })
            .collect();
        for (target, path) in self.targets.iter().zip(items("targets")) {
            let changes = movers.contains(&target.name)
                || target.script.iter().any(|step| matches!(step, ScriptStep::SetTeam(_)));
            let Some(team) = target.team.filter(|_| !changes) else { continue };
            if let Some(guard) =
                self.guards.iter().find(|guard| guard.team == team && !movers.contains(&guard.name))
            {
                let message = format!(
                    "`{}` is on team {team} with the guard `{}`, which will never notice it",
                    target.name, guard.name
                );
                found.push(Problem::warning(path.key("team"), message));
            }
        }
    }

    fn check_plans(&self, found: &mut Vec<Problem>) {
        for (guard, path) in self.guards.iter().zip(items("guards")) {
            let points = guard.patrol.len();
            if guard.pinned && points > 0 {
                let message = format!("`{}` is pinned, so it never walks its patrol", guard.name);
                found.push(Problem::warning(path.key("patrol"), message));
            }
            for (index, stop) in guard.stops.iter().enumerate().filter(|(_, it)| it.point as usize >= points)
            {
                let message = format!(
                    "there is no patrol point {}: the patrol has {points}, counted from 0",
                    stop.point
                );
                found.push(Problem::error(path.key("stops").index(index).key("point"), message));
            }
        }
        let scripted = (self.targets.iter().flat_map(|target| &target.script))
            .filter_map(|step| if let ScriptStep::TakeDown(name) = step { Some(name) } else { None });
        let timed = (self.timeline.iter())
            .filter_map(|it| if let Action::TakeDown(name) = &it.action { Some(name) } else { None });
        let fallen: BTreeSet<_> = scripted.chain(timed).collect();
        for (target, path) in self.targets.iter().zip(items("targets")) {
            for (index, step) in target.script.iter().enumerate() {
                let ScriptStep::Drag(guard) = step else { continue };
                if !fallen.contains(guard) {
                    let message = format!("nothing takes `{guard}` down, so there is no body to drag");
                    found.push(Problem::warning(path.key("script").index(index), message));
                }
            }
        }
    }

    fn check_timeline(&self, found: &mut Vec<Problem>) {
        let names: BTreeSet<_> = self.actors().map(|(name, ..)| name.as_str()).collect();
        let mut hints = 0..MOST_PROBLEMS;
        for (timed, path) in self.timeline.iter().zip(items("timeline")) {
            if timed.time > self.duration {
                let message = format!("this never happens: the scenario ends at {} s", self.duration);
                found.push(Problem::warning(path.key("time"), message));
            }
            let Action::SetTeam { who, team } = &timed.action else { continue };
            if !names.contains(who.as_str()) {
                let hint = hints.next().map(|_| did_you_mean(who, &names)).unwrap_or_default();
                let message = format!("nobody is called `{who}`{hint}");
                found.push(Problem::error(path.key("action").key("who"), message));
            } else if team.is_none() && self.guards.iter().any(|guard| guard.name == *who) {
                found.push(Problem::error(path.key("action"), "a guard is always on a team; give `team`"));
            }
        }
    }
}

impl LevelDef {
    /// Errors and warnings that take more than one value to see, for a level that stands at `path`.
    pub fn problems(&self, path: &Path) -> Vec<Problem> {
        let mut found = Vec::new();
        let items = |list| (0..).map(move |index| path.key(list).index(index));
        for object in ObjectKind::all().flat_map(|kind| self.objects_of(kind)) {
            found.extend(misshapen(&object, path));
        }
        for (ramp, path) in self.ramps.iter().zip(items("ramps")).filter(|(it, _)| it.from != it.to) {
            let Slope { bottom, top, run, .. } = self.slope(ramp);
            if top == bottom {
                let message = format!("this ramp is level, with both ends at {top} m; end it on a ledge");
                found.push(Problem::warning(path, message));
            } else if top - bottom > STEEPEST * run {
                let message = format!(
                    "this ramp climbs {} m in {run:.2} m, which is steeper than any stairs; make it longer",
                    top - bottom
                );
                found.push(Problem::warning(path, message));
            }
        }
        for (smoke, path) in self.smoke.iter().zip(items("smoke")) {
            if smoke.until.is_some_and(|until| until <= smoke.from.unwrap_or(0.0)) {
                found.push(Problem::warning(path.key("until"), "this smoke clears before it appears"));
            }
        }
        if self.file.is_none() && self.walls_from.as_ref().is_some_and(|names| !names.is_empty()) {
            found.push(Problem::warning(
                path.key("walls_from"),
                "this names walls of a map, but no `file` links one",
            ));
        }
        if self.bounds.as_ref().is_some_and(|it| !Vec2::from(it.min).cmplt(it.max.into()).all()) {
            let message = "`max` must be greater than `min` in both x and y";
            found.push(Problem::error(path.key("bounds").key("max"), message));
        }
        found
    }
}

/// The error of an object with too few corners or no length, in the level at `level`.
fn misshapen(object: &Object, level: &Path) -> Option<Problem> {
    let (kind, figure) = (object.kind, &object.figure);
    let path = |field| level.key(kind.key()).index(object.index).key(field);
    let (least, count) = (figure.fewest_corners(), figure.outline.len());
    if kind.footprint().has_corner_list() && count < least {
        let noun = if kind == ObjectKind::Wall && figure.closed { "solid block" } else { kind.noun() };
        let message = format!("a {noun} needs at least {least} points, and this one has {count}");
        return Some(Problem::error(path("points"), message));
    }
    let has_no_length = kind.footprint().has_two_ends() && figure.outline[0] == figure.outline[1];
    has_no_length
        .then(|| Problem::error(path("to"), format!("a {}'s `from` and `to` must differ", kind.noun())))
}

fn unique<'a>(named: impl Iterator<Item = (Option<&'a Name>, Path)>, found: &mut Vec<Problem>) {
    let mut seen = BTreeSet::new();
    for (name, path) in named {
        let message = match name {
            Some(name) if name.trim().is_empty() => "a name cannot be empty".to_owned(),
            Some(name) if !seen.insert(name) => format!("the name `{name}` is used twice"),
            _ => continue,
        };
        found.push(Problem::error(path.key("name"), message));
    }
}
