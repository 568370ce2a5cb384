//! The lines of `run --json`. Scripts rely on these shapes: fields and kinds may be added, never changed.

use lookout_runtime::{Awareness, Name, Source};
use lookout_sim::{Event, EventKind, GuardEvent, Recording, Simulation};
use serde::Serialize;

use crate::text::words;

type Point = [f32; 2];

#[derive(Serialize)]
pub(super) struct Line<'a> {
    t: f64,
    who: &'a str,
    #[serde(flatten)]
    kind: Kind<'a>,
    /// For people to read. Its wording may change.
    #[serde(skip_serializing_if = "Option::is_none")]
    why: Option<String>,
}

#[derive(Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
enum Kind<'a> {
    Awareness {
        target: &'a Option<Name>,
        from: String,
        to: String,
        place: Point,
    },
    State {
        from: &'a Name,
        to: &'a Name,
    },
    Target {
        to: &'a Option<Name>,
    },
    Search {
        centre: Point,
        radius: f32,
    },
    SearchEnd,
    Using {
        name: &'a Name,
        tag: &'a Name,
        place: Point,
        seconds: f32,
    },
    Used {
        name: &'a Name,
        tag: &'a Name,
        place: Point,
    },
    Task {
        task: &'a Name,
    },
    Meter {
        target: &'a Option<Name>,
        mark: f32,
        rising: bool,
    },
    Highest {
        from: String,
        to: String,
    },
    Cue {
        cue: &'a Name,
        text: &'a Name,
    },
    Heard {
        kind: &'a Name,
        target: &'a Option<Name>,
        place: Point,
    },
    Danger {
        target: &'a Option<Name>,
        level: f32,
    },
    RelaySent {
        relay: &'a Name,
        radius: f32,
    },
    RelayReceived {
        relay: &'a Name,
        from: &'a Name,
    },
    Noise {
        kind: &'a Name,
        place: Point,
        range: f32,
    },
    Shot {
        from: Point,
        to: Point,
    },
    Hit {
        guard: &'a Name,
    },
    Throw {
        kind: &'a Name,
        to: Point,
    },
    Door {
        open: bool,
    },
    TakenDown {
        by: &'a Option<Name>,
    },
    Lure {
        by: &'a Name,
    },
    Blocked {
        step: usize,
        goal: Point,
    },
    Tick {
        at: Point,
        #[serde(flatten)]
        guard: Option<Mind<'a>>,
    },
}

#[derive(Serialize)]
struct Mind<'a> {
    facing: f32,
    state: &'a Name,
    target: Option<&'a Name>,
    memory: Vec<Record<'a>>,
}

#[derive(Serialize)]
struct Record<'a> {
    target: Option<&'a Name>,
    state: String,
    meter: f32,
    last_known: Point,
}

impl std::fmt::Display for Line<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&serde_json::to_string(self).map_err(|_| std::fmt::Error)?)
    }
}

fn named(awareness: Awareness) -> String {
    format!("{awareness:?}")
}

fn flat(point: &(impl Into<[f32; 3]> + Copy)) -> Point {
    let [x, y, _] = (*point).into();
    [x, y]
}

#[deny(clippy::wildcard_enum_match_arm)]
fn guard_event<'a>(event: &'a GuardEvent, target: &'a Option<Name>) -> Option<Kind<'a>> {
    Some(match event {
        GuardEvent::Awareness { from, to, place, .. } => {
            Kind::Awareness { target, from: named(*from), to: named(*to), place: flat(place) }
        }
        GuardEvent::State { from, to, .. } if from == to => return None,
        GuardEvent::State { from, to, .. } => Kind::State { from, to },
        GuardEvent::Target { .. } => Kind::Target { to: target },
        GuardEvent::Search { centre, radius, .. } => Kind::Search { centre: flat(centre), radius: *radius },
        GuardEvent::SearchEnd => Kind::SearchEnd,
        GuardEvent::Using { name, tag, place, seconds, .. } => {
            Kind::Using { name, tag, place: flat(place), seconds: *seconds }
        }
        GuardEvent::Used { name, tag, place, .. } => Kind::Used { name, tag, place: flat(place) },
        GuardEvent::Task { task, .. } => Kind::Task { task },
        GuardEvent::Meter { mark, rising, .. } => Kind::Meter { target, mark: *mark, rising: *rising },
        GuardEvent::Highest { from, to, .. } => Kind::Highest { from: named(*from), to: named(*to) },
        GuardEvent::Cue { cue, text, .. } => Kind::Cue { cue, text },
        GuardEvent::Heard { kind, place, .. } => Kind::Heard { kind, target, place: flat(place) },
        GuardEvent::Danger { level, .. } => Kind::Danger { target, level: *level },
        GuardEvent::RelaySent { relay, radius, .. } => Kind::RelaySent { relay, radius: *radius },
        GuardEvent::RelayReceived { relay, .. } => Kind::RelayReceived { relay, from: target.as_ref()? },
        _ => return None,
    })
}

pub(super) fn event<'a>(event: &'a Event, recording: &Recording) -> Option<Line<'a>> {
    let kind = match &event.kind {
        EventKind::Guard(change) => guard_event(change, &event.about)?,
        EventKind::Noise { kind, place, range } => Kind::Noise { kind, place: flat(place), range: *range },
        EventKind::Shot { from, to } => Kind::Shot { from: flat(from), to: flat(to) },
        EventKind::Hit { guard } => Kind::Hit { guard },
        EventKind::Throw { kind, to, .. } => Kind::Throw { kind, to: flat(to) },
        EventKind::Door { open } => Kind::Door { open: *open },
        EventKind::TakenDown { by } => Kind::TakenDown { by },
        EventKind::Lure { by } => Kind::Lure { by },
        EventKind::Blocked { step, goal, .. } => Kind::Blocked { step: *step, goal: flat(goal) },
        // What an action does has lines of its own.
        EventKind::Timeline { .. } => return None,
    };
    let why = event.cause().and_then(|cause| words::cause(cause, recording.latest()));
    Some(Line { t: recording.stage().seconds(event.tick), who: &event.who, kind, why })
}

/// One line for each actor that is in the level now.
pub(super) fn actors(moment: &Simulation) -> impl Iterator<Item = Line<'_>> {
    let tick = |who, at: glam::Vec2, guard| Line {
        t: moment.seconds(),
        who,
        kind: Kind::Tick { at: at.into(), guard },
        why: None,
    };
    let guards = moment.guards().iter().filter_map(move |guard| {
        let view = moment.world().guard(guard.id())?;
        let memory = view.memories().map(|memory| Record {
            target: moment.name_of(memory.source),
            state: named(memory.awareness),
            meter: memory.meter,
            last_known: flat(&memory.last_known),
        });
        let target = view.target().and_then(|id| moment.name_of(Source::Target(id)));
        let mind = Mind { facing: guard.facing(), state: view.state(), target, memory: memory.collect() };
        Some(tick(guard.name().as_str(), guard.position(), Some(mind)))
    });
    let targets = moment.targets().iter().filter(|target| target.is_present());
    guards.chain(targets.map(move |target| tick(target.name().as_str(), target.position(), None)))
}

/// The same digits as a 64-bit number: 0.1, not 0.10000000149.
pub(super) fn short(number: f32) -> f64 {
    number.to_string().parse().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use lookout_sim::{LevelCache, Library, Stage, def::ScenarioDef};
    use serde_json::json;

    use super::*;

    /// The names of the runtime's kinds of event, which serde lists when it is given a wrong one.
    fn kinds() -> Vec<String> {
        let refusal = serde_json::from_value::<GuardEvent>(json!("?")).expect_err("no such kind").to_string();
        refusal.split('`').skip(3).step_by(2).map(str::to_owned).collect()
    }

    #[test]
    fn every_kind_of_guard_event_has_a_line_and_a_sentence() {
        let place = [0, 0, 0];
        let samples = json!({
            "Awareness": { "source": "Place", "from": "Unknown", "to": "Lost", "place": place, "cause": "Timer" },
            "Meter": { "source": "Place", "mark": 1, "rising": true },
            "Highest": { "from": "Unknown", "to": "Lost" },
            "State": { "from": "Idle", "to": "Alert", "cause": "Timer" },
            "Target": {},
            "Cue": { "cue": "halt", "text": "", "cause": "Timer" },
            "Heard": { "kind": "bottle", "source": "Place", "place": place },
            "Danger": { "source": "Place", "level": 1 },
            "RelaySent": { "relay": "alarm", "radius": 1 },
            "RelayReceived": { "relay": "alarm", "from": 0 },
            "Search": { "centre": place, "radius": 1 },
            "SearchEnd": null,
            "Using": { "id": 0, "name": "bell", "tag": "alarm", "place": place, "seconds": 1 },
            "Used": { "id": 0, "name": "bell", "tag": "alarm", "place": place },
            "Task": { "task": "smoke" },
        });
        let stage = Stage::new(ScenarioDef::new(1.0), Library::default(), &mut LevelCache::default());
        let run = Recording::start(stage.expect("an empty scenario"));
        assert!(kinds().len() >= 12);
        for name in kinds() {
            let fields = samples.get(&name).unwrap_or_else(|| panic!("add a sample of {name} to this test"));
            let kind: GuardEvent = serde_json::from_value(json!({ &name: fields })).expect(&name);
            let (raw, kind) = (format!("{kind:?}"), EventKind::Guard(kind));
            let happened = Event { tick: 0, who: "gate".into(), about: Some("yard".into()), kind };
            assert!(event(&happened, &run).is_some(), "{name} needs a JSON line in `guard_event`");
            assert_ne!(words::event(&happened, &run), raw, "{name} needs words in `guards_deed`");
        }
    }
}
