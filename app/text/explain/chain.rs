//! Follows the causes that events carry, from an effect back to what started it.

use lookout_runtime::{Awareness, Cause, Sense, Source};
use lookout_schema::{Name, Path};
use lookout_sim::{Event, EventKind, GuardEvent, SenseTracer, Simulation};
use serde::Serialize;

use super::{Case, Setting, sight};
use crate::text::{groups, words};

/// A guard that goes round its states for minutes has a longer chain than anyone reads.
const MOST_LINKS: usize = 8;

#[derive(Debug, Serialize)]
pub struct Chain {
    pub summary: String,
    /// The effect, then its cause, then the cause of that.
    pub links: Vec<Link>,
}

#[derive(Debug, Serialize)]
pub struct Link {
    #[serde(rename = "t")]
    pub seconds: f64,
    pub text: String,
    pub setting: Option<Setting>,
    #[serde(skip)]
    pub event: Event,
}

pub(super) fn chains(case: Case, target: Option<&Name>, tracer: &mut SenseTracer) -> Vec<Chain> {
    let past = case.recording.events_in(0..case.moment.tick() + 1);
    let latest = |wanted: &dyn Fn(&Event) -> bool| {
        past.iter().rposition(|event| event.who == *case.guard && wanted(event))
    };
    let state = latest(&|it| {
        matches!(it.kind, EventKind::Guard(GuardEvent::State { .. }) | EventKind::TakenDown { .. })
    });
    let state = trace(case, past, state);
    let awareness = latest(&|it| it.awareness().is_some() && target.is_some() && it.about.as_ref() == target);
    let awareness = trace(case, past, awareness.filter(|index| !state.contains(index)));
    let awareness: Vec<_> = awareness.into_iter().take_while(|index| !state.contains(index)).collect();

    let mut chain = |indices: &[usize]| {
        let events: Vec<&Event> = indices.iter().map(|index| &past[*index]).collect();
        let summary = summary(case, events.first()?, &events);
        Some(Chain { summary, links: events.iter().map(|event| link(case, event, tracer)).collect() })
    };
    let unchanged = || {
        let summary = case.mind().map_or("Not in the level now.".to_owned(), |mind| {
            format!("{} from the start: no transition has been taken.", mind.state())
        });
        Chain { summary, links: Vec::new() }
    };
    [chain(&state).or_else(|| Some(unchanged())), chain(&awareness)].into_iter().flatten().collect()
}

fn trace(case: Case, past: &[Event], effect: Option<usize>) -> Vec<usize> {
    let causes = std::iter::successors(effect, |&index| led_to(case, &past[index], &past[..index]));
    causes.take(MOST_LINKS).collect()
}

/// The index of the earlier event behind `effect`.
fn led_to(case: Case, effect: &Event, earlier: &[Event]) -> Option<usize> {
    use EventKind::{Guard, Hit, Noise, Shot};
    use GuardEvent::{Awareness as Aware, Heard, RelaySent, Search, State, Target};
    let latest = |who: Option<&Name>, wanted: &dyn Fn(&Event) -> bool| {
        earlier.iter().rposition(|event| who.is_none_or(|who| event.who == *who) && wanted(event))
    };
    let (own, name) = (Some(&effect.who), |source| case.recording.name_of(source));
    let before =
        |about: Option<&Name>| latest(own, &|it| it.awareness().is_some() && it.about.as_ref() == about);
    let cause = match &effect.kind {
        Guard(State { cause, .. } | Aware { cause, .. }) => cause,
        Guard(RelaySent { .. } | Search { .. }) => {
            let sent_on = latest(own, &|it| matches!(&it.kind, Guard(State { .. } | Aware { .. })));
            let picked = latest(own, &|it| matches!(&it.kind, Guard(Target { .. })));
            return sent_on.filter(|index| earlier[*index].tick == effect.tick).or(picked.max(sent_on));
        }
        Guard(Target { .. }) => return before(effect.about.as_ref()),
        _ => return None,
    };
    if *cause == Cause::Timer
        && let Some(entry) = groups::timer_start(case.recording, effect, earlier)
    {
        return Some(entry);
    }
    // A transition that waits on awareness carries the very cause of that awareness.
    let same = latest(own, &|it| matches!(&it.kind, Guard(Aware { cause: its, .. }) if its == cause));
    if let (Guard(State { .. }), Some(same), false) =
        (&effect.kind, same, matches!(cause, Cause::Condition | Cause::Unseen))
    {
        return Some(same);
    }
    match (cause, &effect.kind) {
        (Cause::Variable { name, .. } | Cause::RanOut { name, .. }, _) => {
            earlier.iter().rposition(|event| event.tick < effect.tick && changes(case, event, name))
        }
        (Cause::Told { relay: Some(key), by, .. }, _) => latest(
            name(Source::Ally(*by)),
            &|it| matches!(&it.kind, Guard(RelaySent { relay, .. }) if relay == key),
        ),
        (Cause::Told { by, .. }, _) => {
            latest(name(Source::Ally(*by)), &|it| matches!(&it.kind, Guard(Aware { .. })))
        }
        (Cause::Sensed { sense: Sense::Hearing, source, .. }, _) => {
            let heard = latest(own, &|it| matches!(&it.kind, Guard(Heard { .. })))?;
            let Guard(Heard { kind: heard, .. }) = &earlier[heard].kind else { return None };
            latest(name(*source), &|it| matches!(&it.kind, Noise { kind, .. } if kind == heard))
        }
        (Cause::Sensed { sense: Sense::Hit, source, .. }, _) => {
            latest(name(*source), &|it| matches!(&it.kind, Hit { guard } if *guard == effect.who))
        }
        (Cause::Sensed { sense: Sense::Danger, source, .. }, _) => {
            latest(name(*source), &|it| matches!(&it.kind, Shot { .. }))
        }
        (_, Guard(Aware { from: Awareness::Unknown, .. })) => None,
        (_, Guard(Aware { .. })) => before(effect.about.as_ref()),
        (Cause::Sensed { source, .. }, _) => {
            let not_forgotten = |index: &usize| {
                !matches!(earlier[*index].kind, Guard(Aware { to: Awareness::Forgotten, .. }))
            };
            before(name(*source)).filter(not_forgotten)
        }
        (Cause::Unseen, _) => latest(own, &|it| it.awareness().is_some() && it.about.is_some()),
        (Cause::SquadSearching, _) => {
            let squad = |guard: &Name| {
                case.recording
                    .stage()
                    .def()
                    .guards
                    .iter()
                    .find(|def| def.name == *guard)
                    .map(|def| &def.squad)
            };
            earlier.iter().rposition(|it| {
                matches!(it.kind, Guard(Search { .. })) && squad(&it.who) == squad(&effect.who)
            })
        }
        (
            Cause::Timer
            | Cause::Arrived
            | Cause::Done
            | Cause::Failed(_)
            | Cause::SearchFinished
            | Cause::Leash,
            _,
        ) => latest(own, &|it| matches!(&it.kind, Guard(State { .. }))),
        _ => None,
    }
}

/// Whether an event is a transition whose actions change this variable.
fn changes(case: Case, event: &Event, variable: &Name) -> bool {
    let EventKind::Guard(GuardEvent::State { transition: Some(key), .. }) = &event.kind else { return false };
    let stage = case.recording.stage();
    let guard = stage.def().guards.iter().find(|def| def.name == event.who);
    let preset = guard.and_then(|def| stage.library().presets.get(&def.preset));
    let transition = preset.and_then(|preset| preset.def().machine.transitions.get(key));
    transition
        .is_some_and(|it| lookout_runtime::def::NameKind::Counter.names_in(&it.actions).contains(variable))
}

/// "Combat at 4.2 s: the relay "alert" from gate, 14 m away, who saw player at 9 m at 4.1 s."
fn summary(case: Case, effect: &Event, chain: &[&Event]) -> String {
    let (mut text, when) = (String::new(), case.at(effect.tick));
    text += &match (&effect.kind, effect.awareness().zip(effect.about.as_ref())) {
        (EventKind::Guard(GuardEvent::State { to, .. }), _) => {
            let state = groups::state_at(case.recording, &effect.who, effect.tick);
            match state.and_then(|state| groups::around(case.recording.stage(), &effect.who, state)) {
                Some(groups) => format!("{to} {when} (in {groups})"),
                None => format!("{to} {when}"),
            }
        }
        (_, Some((to, target))) => format!("{to:?} ({target}) {when}"),
        (_, None) => format!("{} {when}", words::capitalised(&words::event(effect, case.recording))),
    };
    let why = |event: &Event| words::cause(event.cause()?, case.recording.latest());
    text.extend(why(effect).map(|why| format!(": {why}")));
    let (mut teller, mut told) = (&effect.who, matches!(effect.cause(), Some(Cause::Told { .. })));
    for event in chain {
        let Some((cause, why)) = event.cause().zip(why(event)).filter(|_| told && event.who != *teller)
        else {
            continue;
        };
        text += &match cause {
            Cause::Sensed { .. } => format!(", who {} {why}", case.at(event.tick)),
            Cause::Told { relay: Some(_), .. } => format!(", who {} got {why}", case.at(event.tick)),
            _ => break,
        };
        (teller, told) = (&event.who, matches!(cause, Cause::Told { .. }));
    }
    text + "."
}

fn link(case: Case, event: &Event, tracer: &mut SenseTracer) -> Link {
    let mut text = words::sentence(event, case.recording);
    text.extend(partly_seen(case, event, tracer).map(|parts| format!(", by {parts} alone")));
    let setting = setting(case, event).and_then(|path| case.setting_of(&event.who, path));
    Link { seconds: case.recording.stage().seconds(event.tick), text, setting, event: event.clone() }
}

/// The body points that gave a target away, if the rest of it was hidden.
fn partly_seen(case: Case, event: &Event, tracer: &mut SenseTracer) -> Option<String> {
    let (target, cause) = (event.detected()?, event.cause()?);
    matches!(cause, Cause::Sensed { sense: Sense::Sight | Sense::Close, .. }).then_some(())?;
    let rays = tracer.sighting_at(case.recording, event.tick, &event.who, target)?.gates.rays;
    let seen = rays.iter().filter(|ray| ray.clear == Some(true));
    rays.iter().any(|ray| ray.clear == Some(false)).then(|| sight::parts(seen))
}

/// The setting that most decides an event.
fn setting(case: Case, event: &Event) -> Option<Path> {
    let (to, cause) = match &event.kind {
        EventKind::Guard(GuardEvent::State { transition, .. }) => {
            return Some(Path::dotted("machine.transitions").key(transition.as_ref()?));
        }
        EventKind::Guard(GuardEvent::RelaySent { relay, .. }) => {
            return Some(Path::dotted("relays").key(relay).key("radius"));
        }
        EventKind::Guard(GuardEvent::Search { .. }) => return Some(Path::dotted("search.radii")),
        EventKind::Guard(GuardEvent::Target { .. }) => return Some(Path::dotted("targeting.minimum")),
        EventKind::Guard(GuardEvent::Awareness { to, cause, .. }) => (*to, cause),
        _ => return None,
    };
    let scored = is_scored(case.moment, &event.who);
    Some(Path::dotted(match cause {
        Cause::Sensed { sense, .. } => match sense {
            Sense::Sight | Sense::Hearing if scored && to == Awareness::Detected => "score.detected_above",
            Sense::Sight | Sense::Hearing if scored => "score.suspicious_from",
            Sense::Sight if to == Awareness::Detected => "meter.fill_rate",
            Sense::Sight => "sight.range",
            Sense::Hearing => "hearing.sharpness",
            Sense::Close => "close.range",
            Sense::Proximity => "proximity.range",
            Sense::Danger => "danger.range",
            Sense::Hit => "ceilings.hit",
            Sense::AlwaysAware => "memory.always_aware",
            _ => return None,
        },
        Cause::Told { relay: Some(_), .. } => "allies.listen",
        Cause::Told { .. } => "allies.share_records",
        Cause::Unseen => "memory.lose_after",
        Cause::Drained => "meter.drain_rate",
        Cause::GraceOver => "memory.grace",
        Cause::Crowded => "memory.capacity",
        _ => return None,
    }))
}

fn is_scored(moment: &Simulation, guard: &str) -> bool {
    let preset = moment.guard(guard).and_then(|guard| moment.world().guard(guard.id())?.preset());
    preset.is_some_and(|preset| preset.def().score.graph.is_some())
}
