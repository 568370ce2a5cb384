//! Every stock scenario shows what its description says, and its guards move like people.

use std::sync::{Arc, LazyLock};

use glam::Vec2;
use lookout_project::{Kind, Project};
use lookout_runtime::Movement;
use lookout_schema::Name;
use lookout_sim::{Event, EventKind, GuardEvent, LevelCache, Recording, Simulation, Stage, def::LevelDef};

/// The states that each guard goes through. Each line follows from the scenario's description.
const STORIES: &[(&str, &str, &str)] = &[
    ("spotted-in-the-open", "gate", "Patrol Investigate Combat Search Return Patrol"),
    ("noise-behind-a-wall", "steward", "Patrol Investigate Return Patrol"),
    ("breaking-sight", "lookout", "Patrol Investigate Combat Search Combat Search Return Patrol"),
    ("stays-unseen", "toll", "Patrol"),
    ("camp-alerted", "picket", "Patrol Investigate Combat"),
    ("camp-alerted", "cook", "Patrol Combat Search Combat"),
    ("camp-alerted", "horses", "Patrol"),
    ("sentry-variants", "sleepy", "Patrol Investigate Return Patrol"),
    ("sentry-variants", "hound", "Patrol Investigate Combat"),
    ("sentry-variants", "listener", "Patrol Combat"),
    ("sentry-variants", "boss", "Patrol Combat"),
    ("soldier-radio", "gate", "Normal Suspicious Radio Alert Evasion Caution Normal"),
    ("soldier-radio", "hangar", "Normal Alert Evasion Caution Normal"),
    ("soldier-cover", "point", "Normal Suspicious Investigate Normal"),
    ("soldier-cover", "left", "Normal Suspicious Cover Normal"),
    ("doorman-disguise", "door", "Patrol"),
    ("doorman-disguise", "hall", "Patrol Investigate Combat"),
    ("enforcer-and-grass", "enforcer", "Patrol Investigate Combat"),
    ("stalker-bottle", "stalker", "Calm Investigate Wary Calm"),
    ("stalker-smoke", "stalker", "Calm Stare Chase Search Wary Calm"),
    ("stalker-hard-layer", "stalker", "Calm Stare Chase"),
    ("trooper-alert", "mate", "Idle Combat"),
    ("trooper-alert", "radio", "Idle Combat Search Investigate Idle"),
    ("trooper-under-fire", "point", "Idle UnderFire Search Investigate Idle"),
    ("trooper-under-fire", "flank", "Idle AllyUnderFire Search Investigate Idle"),
    ("trooper-lure", "trooper", "Idle Suspicion Combat Search Investigate Idle"),
    ("heavy-trooper-persists", "heavy", "Idle Suspicion Combat Persist Search Investigate Idle"),
    ("heavy-trooper-persists", "light", "Idle Suspicion Combat Search Investigate Idle"),
    ("heavy-trooper-suppresses", "gunner", "Idle Suspicion Combat Persist Combat"),
    ("warden-alarm", "east", "Idle Alert Return Idle"),
    ("warden-hide-quickly", "warden", "Idle Alert Return Idle"),
    ("warden-lost-target", "north", "Idle Combat Search Return Idle"),
    ("night-watch-lamps", "watchman", "Patrol Stare Chase"),
    ("night-watch-bottles", "watchman", "Patrol Investigate Patrol Investigate Patrol Scoff Patrol"),
    ("night-watch-open-door", "watchman", "Patrol Investigate Patrol"),
    ("night-watch-body", "watchman", "Patrol Inspect Search Patrol"),
    ("night-watch-body", "sergeant", "Patrol Search Patrol"),
    ("night-watch-ledge", "below", "Patrol Search Patrol"),
    ("night-watch-ledge", "across", "Patrol Stare Chase Search Patrol"),
    ("civilian-tells-a-guard", "stallholder", "Calm Run for help Flee Return Calm"),
    ("civilian-raises-the-alarm", "clerk", "Calm Run for help Flee Return Calm"),
    ("tracker-in-the-snow", "huntsman", "Patrol Track Investigate Combat"),
    ("tracker-cold-trail", "huntsman", "Patrol Track Cast about Return Patrol"),
    ("hunter-house", "third", "Calm Investigate Chase Hunt Chase"),
    ("manor-heist", "watchman", "Patrol"),
    ("five-guards", "sentry", "Patrol Investigate Combat Search Return Patrol"),
    ("five-guards", "stalker", "Calm Stare Chase Search Wary Calm"),
    ("five-guards", "trooper", "Idle Suspicion Combat Search Investigate Idle"),
    ("five-guards", "warden", "Idle Combat Search Return Idle"),
    ("five-guards", "night-watch", "Patrol Stare Chase Search Patrol"),
];

/// One guard's run through one scenario.
struct Trace {
    scenario: String,
    guard: Name,
    stage: Arc<Stage>,
    /// One for each tick, until the guard is taken down.
    frames: Vec<Frame>,
    events: Vec<Event>,
}

struct Frame {
    at: Vec2,
    /// How far it moved in this tick.
    step: Vec2,
    facing: f32,
    /// How many degrees it turned in this tick.
    turn: f32,
    state: Name,
    going: bool,
    fighting: bool,
    nearest_guard: f32,
    shut_doors: Vec<[Vec2; 2]>,
}

static TRACES: LazyLock<Vec<Trace>> = LazyLock::new(|| {
    let project = Project::stock(lookout::stock());
    let document = project.document();
    let traces = document.available(Kind::Scenario).into_iter().flat_map(|id| {
        let staged = document.stage(&id, &[], &mut LevelCache::default());
        trace(id.name(), staged.to_result().expect("a valid scenario"))
    });
    traces.collect()
});

fn trace(scenario: &str, stage: &Arc<Stage>) -> Vec<Trace> {
    let mut recording = Recording::start(stage.clone());
    let mut traces = Vec::from_iter(stage.def().guards.iter().map(|guard| Trace {
        scenario: scenario.to_owned(),
        guard: guard.name.clone(),
        stage: stage.clone(),
        frames: Vec::new(),
        events: Vec::new(),
    }));
    while !recording.finished() {
        for trace in &mut traces {
            trace.frames.extend(frame(recording.latest(), &trace.guard, trace.frames.last()));
        }
        recording.extend(1);
    }
    for trace in &mut traces {
        trace.events.extend(recording.events().iter().filter(|event| event.who == trace.guard).cloned());
    }
    traces
}

fn frame(moment: &Simulation, name: &Name, before: Option<&Frame>) -> Option<Frame> {
    let guard = moment.guard(name)?;
    let mind = moment.world().guard(guard.id())?;
    let (at, facing, intent) = (guard.position(), guard.facing(), mind.intent());
    let others = moment.guards().iter().filter(|other| other.name() != name && !other.is_down());
    let doors = moment.stage().def().level.doors.iter().zip(&moment.fixtures().doors);
    Some(Frame {
        at,
        step: before.map_or(Vec2::ZERO, |before| at - before.at),
        facing,
        turn: before.map_or(0.0, |before| (facing - before.facing + 180.0).rem_euclid(360.0) - 180.0),
        state: mind.state().clone(),
        going: matches!(intent.movement, Movement::GoTo { .. }) || guard.path().next().is_some(),
        fighting: intent.fight.is_some(),
        nearest_guard: others.map(|other| other.position().distance(at)).fold(f32::INFINITY, f32::min),
        shut_doors: doors
            .filter(|(_, open)| !**open)
            .map(|(it, _)| [it.from, it.to].map(Vec2::from))
            .collect(),
    })
}

/// Fails with the first stretch of so many seconds, for each guard, in which `is_wrong` finds fault.
#[track_caller]
fn assert_never(seconds: f64, is_wrong: impl Fn(&Trace, &[Frame]) -> bool) {
    let faults = Vec::from_iter(TRACES.iter().filter_map(|trace| {
        let ticks = trace.stage.tick_at(seconds).max(1) as usize;
        let tick = trace.frames.windows(ticks).position(|stretch| is_wrong(trace, stretch))?;
        Some(format!("{} in {} from {:.2} s", trace.guard, trace.scenario, trace.stage.seconds(tick as u32)))
    }));
    assert!(faults.is_empty(), "{faults:#?}");
}

/// How often one item differs from the next.
fn changes<T: Copy>(items: impl Iterator<Item = T> + Clone, differ: impl Fn(T, T) -> bool) -> usize {
    items.clone().zip(items.skip(1)).filter(|&(a, b)| differ(a, b)).count()
}

/// Every line of wall and every edge of a ledge.
fn barriers(level: &LevelDef) -> impl Iterator<Item = [Vec2; 2]> {
    let walls = level.walls.iter().map(|wall| (&wall.points, wall.closed));
    walls.chain(level.ledges.iter().map(|ledge| (&ledge.points, true))).flat_map(|(points, closed)| {
        let next = points.iter().skip(1).chain(points.first().filter(|_| closed));
        points.iter().zip(next).map(|(&from, &to)| [from.into(), to.into()])
    })
}

fn distance_to([from, to]: [Vec2; 2], point: Vec2) -> f32 {
    let share = (point - from).dot(to - from) / from.distance_squared(to);
    point.distance(from.lerp(to, share.clamp(0.0, 1.0)))
}

#[test]
fn the_stock_project_has_no_errors_or_warnings() {
    let project = Project::stock(lookout::stock());
    let found = project.document().diagnostics_of(project.document().files());
    assert!(found.is_empty(), "{found:#?}");
}

#[test]
fn each_scenario_tells_the_story_of_its_description() {
    for trace in TRACES.iter() {
        assert!(!trace.stage.def().description.is_empty(), "{} has no description", trace.scenario);
        assert!(STORIES.iter().any(|story| story.0 == trace.scenario), "{} has no story", trace.scenario);
    }
    for &(scenario, guard, story) in STORIES {
        let trace = TRACES.iter().find(|it| it.scenario == scenario && it.guard == guard).expect(scenario);
        let mut states = Vec::from_iter(trace.frames.iter().map(|frame| frame.state.as_str()));
        states.dedup();
        assert_eq!(states.join(" "), story, "{guard} in {scenario}");
    }
}

#[test]
fn every_scenario_ends_with_its_guards_calm_or_fighting() {
    for Trace { scenario, guard, frames, .. } in TRACES.iter() {
        let (first, last) = (&frames[0], &frames[frames.len() - 1]);
        assert!(last.state == first.state || last.fighting, "{guard} ends {scenario} in {}", last.state);
    }
}

/// No stride is as long as these margins, so nobody can pass through between two ticks either.
#[test]
fn no_guard_touches_a_wall_or_walks_through_a_shut_door() {
    assert_never(0.0, |trace, stretch| {
        let Frame { at, step, shut_doors, .. } = &stretch[0];
        step.length() > 0.2
            || barriers(&trace.stage.def().level).any(|wall| distance_to(wall, *at) < 0.28)
            || shut_doors.iter().any(|&door| distance_to(door, *at) < 0.2)
    });
}

#[test]
fn no_two_guards_stand_on_one_spot() {
    assert_never(0.0, |_, stretch| stretch[0].nearest_guard < 0.3);
    assert_never(0.5, |_, stretch| stretch.iter().all(|frame| frame.nearest_guard < 0.55));
}

#[test]
fn no_guard_is_stuck_on_its_way() {
    assert_never(2.0, |_, stretch| stretch.iter().all(|it| it.going && it.at.distance(stretch[0].at) < 0.3));
}

#[test]
fn no_guard_walks_in_fits_and_starts() {
    assert_never(2.0, |_, stretch| {
        changes(stretch.iter(), |a, b| a.step == Vec2::ZERO && b.step != a.step) > 2
    });
}

#[test]
fn no_guard_doubles_back_twice_in_a_second() {
    assert_never(1.0, |_, stretch| {
        let steps = stretch.iter().map(|frame| frame.step).filter(|step| step.length() > 0.001);
        changes(steps, |a, b| a.dot(b) < 0.0) > 1
    });
}

#[test]
fn no_guard_shakes_its_head() {
    assert_never(1.0, |_, stretch| {
        let turns = stretch.iter().map(|frame| frame.turn).filter(|turn| turn.abs() > 2.0);
        changes(turns, |a, b| a * b < 0.0) > 2
    });
}

/// One full turn is how the stalker looks round, and half of another can point it at its next spot.
#[test]
fn no_guard_spins_on_the_spot() {
    assert_never(6.0, |_, stretch| {
        stretch.iter().all(|frame| frame.at.distance(stretch[0].at) < 2.0)
            && stretch.iter().map(|frame| frame.turn).sum::<f32>().abs() > 560.0
    });
}

#[test]
fn no_guard_flickers_between_states() {
    assert_never(0.5, |_, stretch| {
        let (first, last) = (&stretch[0].state, &stretch[stretch.len() - 1].state);
        first == last && stretch.iter().any(|frame| frame.state != *first)
    });
    assert_never(3.0, |_, stretch| changes(stretch.iter(), |a, b| a.state != b.state) > 3);
}

#[test]
fn no_guard_barks_more_than_three_times_in_eight_seconds() {
    for Trace { scenario, guard, stage, events, .. } in TRACES.iter() {
        let cues =
            events.iter().filter(|event| matches!(event.kind, EventKind::Guard(GuardEvent::Cue { .. })));
        for four in Vec::from_iter(cues.map(|cue| stage.seconds(cue.tick))).windows(4) {
            assert!(four[3] - four[0] > 8.0, "{guard} in {scenario} barks at {four:?}");
        }
    }
}
