//! A mission's verdict, its routes and its difficulty, in words.

use glam::Vec2;
use lookout_schema::Name;
use lookout_sim::{
    analysis::Watchers,
    def::{LevelDef, ScenarioDef, ScriptStep},
    encloses,
    mission::{
        Answer, Blame, Closeness, Closure, Difficulty, Ending, NoRoute, Pinch, Referee, Route, RouteKind,
        Window,
    },
};

use super::words::{self, count, number};

/// A door or a place gives its name to what is this near, and a label to what is within the second, in metres.
const NAMED_WITHIN: [f32; 2] = [3.0, 6.0];

/// "84 s", or "4.2 s" for a short time.
pub fn seconds(seconds: f32) -> String {
    let rounded = if seconds < 20.0 { (seconds * 10.0).round() / 10.0 } else { seconds.round() };
    format!("{} s", number(rounded))
}

/// "32%".
pub fn share(share: f32) -> String {
    words::percent((share * 100.0).round() / 100.0)
}

/// "a", "a and b", "a, b and c".
pub fn listed<'a>(names: impl IntoIterator<Item = &'a Name>) -> String {
    match Vec::from_iter(names.into_iter().map(Name::as_str)).split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        names => names.map_or("", |(only, _)| only).to_owned(),
    }
}

/// "at the east door", "near Vault", "in the long grass", or else by its coordinates.
pub fn place(level: &LevelDef, at: Vec2) -> String {
    let nearest = |named: Vec<(&str, Vec2)>, within: f32| {
        let near = named.into_iter().filter(|(_, other)| other.distance(at) <= within);
        near.min_by(|a, b| a.1.distance(at).total_cmp(&b.1.distance(at))).map(|(name, _)| name.to_owned())
    };
    let doors = level.doors.iter().map(|it| (it.name.as_str(), Vec2::from(it.from).midpoint(it.to.into())));
    let things = doors.chain(level.places.iter().map(|it| (it.name.as_str(), it.at.into()))).collect();
    let labels = level.labels.iter().map(|it| (it.text.as_str(), it.at.into())).collect();
    let zone = level.zones.iter().filter(|it| encloses(&it.points, at)).find_map(|it| it.name.as_ref());
    let [x, y] = at.to_array().map(|metres| number((metres * 10.0).round() / 10.0));
    (nearest(things, NAMED_WITHIN[0]).map(|name| format!("at the {}", name.trim_start_matches("the "))))
        .or(nearest(labels, NAMED_WITHIN[1]).map(|text| format!("near {text}")))
        .or(zone.map(|name| format!("in the {}", name.trim_start_matches("the "))))
        .unwrap_or(format!("at ({x}, {y})"))
}

/// "Beatable unseen in 84 s; tightest moment 0.6 s, at the east door". The window may still be to come.
pub fn verdict(level: &LevelDef, glimpses: bool, answer: &Answer, window: Option<&Window>) -> String {
    match answer {
        Answer::Beatable(route) => {
            let how = if glimpses { "unsuspected" } else { "unseen" };
            let tightest = window.map(|it| format!("; {}", self::window(level, it))).unwrap_or_default();
            format!("Beatable {how} in {}{}{tightest}", seconds(route.seconds), acts(route))
        }
        Answer::Unbeatable(none) => format!("No route: {}; {}", closure(level, none), searched(none)),
    }
}

/// " with 1 throw and 1 takedown", or nothing.
fn acts(route: &Route) -> String {
    let throws = route.acts().filter(|step| matches!(step, ScriptStep::Throw { .. })).count();
    let counts = [(throws, "throw"), (route.acts().count() - throws, "takedown")];
    let used =
        Vec::from_iter(counts.into_iter().filter(|it| it.0 > 0).map(|(number, noun)| count(number, noun)));
    if used.is_empty() { String::new() } else { format!(" with {}", used.join(" and ")) }
}

/// "0.6 s", "under 0.1 s" or "10 s or more".
pub fn width(window: &Window) -> String {
    match window.pinch {
        None => format!("{} or more", seconds(window.seconds)),
        Some(_) if window.seconds == 0.0 => "under 0.1 s".to_owned(),
        Some(_) => seconds(window.seconds),
    }
}

/// "tightest moment 0.6 s, at the east door".
pub fn window(level: &LevelDef, window: &Window) -> String {
    match &window.pinch {
        None => "one way needs no timing".to_owned(),
        Some(Pinch::At { place: at, .. }) => {
            format!("tightest moment {}, {}", width(window), place(level, *at))
        }
        Some(Pinch::Clock) => {
            format!("tightest moment {}, limited by the scenario's duration", width(window))
        }
        Some(_) => format!("tightest moment {}", width(window)),
    }
}

/// "gate and yard close the way to goal 2, at the east door".
pub fn closure(level: &LevelDef, none: &NoRoute) -> String {
    let (goal, there) = (none.goals_reached + 1, place(level, none.furthest));
    match &none.closure {
        Closure::Guards(guards) => {
            let closes = if guards.len() == 1 { "closes" } else { "close" };
            format!("{} {closes} the way to goal {goal}, {there}", listed(guards))
        }
        Closure::AtTheStart(guard) => format!("{guard} notices the target where it starts"),
        Closure::Door(door) => format!("the locked door {door} bars the way to goal {goal}"),
        Closure::Time(needed) => {
            format!(
                "time runs out before goal {goal}, {there}, and with no guards it takes {}",
                seconds(*needed)
            )
        }
        Closure::Replays(Some(guard)) => {
            format!("every way that was tried is noticed when it is replayed, the last by {guard} {there}")
        }
        _ => format!("no way that was tried reaches goal {goal} when it is replayed"),
    }
}

/// "tried at 0.5 m over 180 s".
pub fn searched(none: &NoRoute) -> String {
    format!("tried at {} m over {} s", number(none.grid), number(none.horizon))
}

/// What the route at this index of a difficulty's list is called.
pub fn route_name(difficulty: &Difficulty, index: usize) -> String {
    match difficulty.routes[index].kind {
        RouteKind::Quickest => "Quickest".to_owned(),
        RouteKind::Forgiving => "Most forgiving".to_owned(),
        RouteKind::Bypass => "Round the guards".to_owned(),
        RouteKind::Alternative => {
            let earlier = difficulty.routes[..index].iter().filter(|it| it.kind == RouteKind::Alternative);
            format!("Other way {}", earlier.count() + 1)
        }
    }
}

/// The warning for a route that skips the encounter, if there is one.
pub fn bypass(difficulty: &Difficulty) -> Option<String> {
    let seconds = seconds(difficulty.bypass()?.route.seconds);
    Some(format!("one route skips the encounter: in {seconds}, on ground that no guard ever watches"))
}

/// "2.1 m from gate, at the east door".
pub fn nearest(level: &LevelDef, closeness: &Closeness) -> String {
    match &closeness.nearest {
        Some((guard, metres, at)) => format!("{metres:.1} m from {guard}, {}", place(level, *at)),
        None => "never near a guard on foot".to_owned(),
    }
}

/// What a guard does to the mission: "about 12 s quicker without him, and a wider window".
pub fn blame(blame: &Blame) -> String {
    match (blame.saves, blame.narrows_window) {
        _ if blame.closes_the_way => "beatable without him".to_owned(),
        _ if !blame.makes_a_difference() => "makes no difference".to_owned(),
        (None, _) => "still no route without him".to_owned(),
        (Some(0.0), true) => "a wider window without him".to_owned(),
        (Some(0.0), false) => "others watch the same way".to_owned(),
        (Some(saves), true) => format!("about {} quicker and a wider window without him", seconds(saves)),
        (Some(saves), false) => format!("about {} quicker without him", seconds(saves)),
    }
}

/// One step of a route: "run to (4, 8.5)".
pub fn step(step: &ScriptStep) -> String {
    let point = |[x, y]: [f32; 2]| format!("({}, {})", number(x), number(y));
    match step {
        ScriptStep::Move { to, gait: lookout_sim::def::Gait::Crouch } => format!("sneak to {}", point(*to)),
        ScriptStep::Move { to, gait } => format!("{} to {}", words::choice(gait).to_lowercase(), point(*to)),
        ScriptStep::Wait(seconds) => format!("wait {} s", number(*seconds)),
        ScriptStep::Stance(lookout_runtime::Stance::Prone) => "lie down".to_owned(),
        ScriptStep::Stance(stance) => words::choice(stance).to_lowercase(),
        ScriptStep::Throw { kind, to } => format!("throw {} to {}", words::one(kind), point(*to)),
        ScriptStep::TakeDown(guard) => format!("take {guard} down"),
        other => words::choice(other).to_lowercase(),
    }
}

/// "won in 43 s", "caught by gate" or "1 of 3 goals".
pub fn ending(def: &ScenarioDef, referee: &Referee) -> String {
    let (start, goals) =
        def.mission.as_ref().map_or((0.0, 0), |mission| (mission.start, mission.goals.len()));
    match &referee.ending {
        Some((Ending::Won, at)) => format!("won in {}", seconds(*at as f32 - start)),
        Some((Ending::Caught(event), _)) => format!("caught by {}", event.who),
        _ => format!("{} of {}", referee.reached.len(), count(goals, "goal")),
    }
}

/// "longest safe gap 6.2 s; watched by gate (40%) and yard (5%)".
pub fn watchers(watchers: &Watchers) -> String {
    if watchers.guards.is_empty() {
        return "nobody watches it".to_owned();
    }
    let named = watchers
        .guards
        .iter()
        .map(|(guard, time)| Name::from(format!("{guard} ({})", share(time.max(0.01)))));
    let gap = match watchers.longest_gap {
        0.0 => "never safe".to_owned(),
        gap => format!("longest safe gap {}", seconds(gap)),
    };
    format!("{gap}; watched by {}", listed(&Vec::from_iter(named)))
}
