//! Events and their causes in plain words, for the editor and the command line alike.

use lookout_runtime::def::{Condition, PresetDef};
use lookout_runtime::{Awareness, Cause, Failure, GuardView, Name, Sense, Source, def::Scope};
use lookout_schema::{Described, Path, Step};
use lookout_sim::{Event, EventKind, GuardEvent, Recording, Simulation};

/// A number with at most two decimals and no trailing zeros.
pub fn number(value: f32) -> String {
    let text = format!("{value:.2}");
    match text.trim_end_matches('0').trim_end_matches('.') {
        "-0" => "0".to_owned(),
        text => text.to_owned(),
    }
}

/// "1 guard", "2 guards".
pub fn count(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// `sight.keep_range` reads "Sight: keep range".
pub fn setting(dotted: &str) -> String {
    capitalised(&dotted.replacen('.', ": ", 1).replace('.', ", ").replace('_', " "))
}

/// `level.walls[2]` reads "Wall 3".
pub fn part(path: &Path) -> String {
    match &path.0[..] {
        [.., Step::Key(list), Step::Index(index)] => {
            let item = match list.as_str() {
                "script" => "step",
                "timeline" => "action",
                _ => list.trim_end_matches('s'),
            };
            format!("{} {}", setting(item), index + 1)
        }
        _ => setting(&path.to_string()),
    }
}

/// "a bottle", "an alarm".
pub fn one(noun: &str) -> String {
    format!("{} {noun}", if noun.starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" })
}

pub fn capitalised(text: &str) -> String {
    let mut characters = text.chars();
    characters.next().map(|first| first.to_uppercase().chain(characters).collect()).unwrap_or_default()
}

/// A fault's message as a sentence for the window, where backticks would look like code.
pub fn message(text: &str) -> String {
    capitalised(&text.replace('`', "\""))
}

pub fn subject(target: &Option<Name>) -> &str {
    target.as_deref().unwrap_or("a place")
}

/// Whether an event is worth a line in a summary and a stop when stepping by event.
pub fn is_notable(event: &Event) -> bool {
    if let EventKind::Noise { kind, .. } = &event.kind {
        return kind != "walk" && kind != "run";
    }
    !matches!(
        event.kind,
        EventKind::Guard(GuardEvent::Meter { .. } | GuardEvent::Highest { .. } | GuardEvent::Heard { .. })
            | EventKind::Door { .. }
    )
}

/// What a guard does to a target as its awareness of it changes.
pub fn verb(from: Awareness, to: Awareness) -> &'static str {
    match (from, to) {
        (Awareness::Lost, Awareness::Detected) => "finds",
        (_, Awareness::Detected) => "spots",
        (_, Awareness::Suspicious) => "grows suspicious of",
        (_, Awareness::Lost) => "loses",
        _ => "forgets",
    }
}

/// The same, but a guard is said to spot only what it sensed for itself.
pub fn verb_for(from: Awareness, to: Awareness, cause: &Cause) -> &'static str {
    match (to, cause) {
        (Awareness::Detected, Cause::Told { .. }) => "is told of",
        (Awareness::Detected, Cause::Sensed { source: Source::Place, .. }) => "locates",
        (Awareness::Detected, Cause::Command | Cause::Sensed { sense: Sense::AlwaysAware, .. }) => "knows of",
        _ => verb(from, to),
    }
}

/// Who did what.
pub fn sentence(happened: &Event, recording: &Recording) -> String {
    format!("{} {}", happened.who, event(happened, recording))
}

/// What `event.who` did, to follow its name.
pub fn event(event: &Event, recording: &Recording) -> String {
    deed(event, recording.latest())
}

/// The same, from any moment of the run since the event.
pub fn deed(event: &Event, moment: &Simulation) -> String {
    match &event.kind {
        EventKind::Guard(change) => {
            let deed = guards_deed(change, &event.about, moment);
            match condition_met(change, &event.who, moment) {
                Some(condition) => format!("{deed}: it {condition}"),
                None => deed,
            }
        }
        EventKind::Noise { kind, range, .. } => {
            format!("makes {} noise that carries {} m", one(kind), number(*range))
        }
        EventKind::Shot { .. } => "shoots".to_owned(),
        EventKind::Hit { guard } => format!("hits {guard}"),
        EventKind::Throw { kind, .. } => format!("throws {}", one(kind)),
        EventKind::Door { open } => if *open { "opens" } else { "shuts" }.to_owned(),
        EventKind::TakenDown { by: Some(by) } => format!("is taken down by {by}"),
        EventKind::TakenDown { by: None } => "is taken down".to_owned(),
        EventKind::Lure { by } => format!("is set off by {by}"),
        EventKind::Blocked { goal, .. } => {
            format!("finds no way to ({}, {})", number(goal.x), number(goal.y))
        }
        EventKind::Timeline { index } => {
            let timed = moment.stage().def().timeline.get(*index);
            timed.map_or_else(String::new, |timed| format!("does: {}", action(&timed.action)))
        }
    }
}

#[deny(clippy::wildcard_enum_match_arm)]
fn guards_deed(event: &GuardEvent, about: &Option<Name>, moment: &Simulation) -> String {
    let because = |what: String, why: &Cause| match cause(why, moment) {
        Some(why) => format!("{what}: {why}"),
        None => what,
    };
    match event {
        GuardEvent::Awareness { from, to, cause, .. } => {
            because(format!("{} {}", verb_for(*from, *to, cause), subject(about)), cause)
        }
        GuardEvent::Meter { mark, rising, .. } => {
            let way = if *rising { "rise to" } else { "fall under" };
            format!("has its meter for {} {way} {mark}", subject(about))
        }
        GuardEvent::Highest { to, .. } => format!("is now {to:?} at most"),
        GuardEvent::State { from, to, cause, .. } => because(format!("goes from {from} to {to}"), cause),
        GuardEvent::Target { .. } => match about {
            Some(target) => format!("picks {target} as its target"),
            None => "has no target".to_owned(),
        },
        GuardEvent::Cue { cue, text, .. } if text.is_empty() => format!("gives the cue {cue}"),
        GuardEvent::Cue { text, .. } => format!("says \"{text}\""),
        GuardEvent::Heard { kind, .. } => format!("hears {} noise", one(kind)),
        GuardEvent::Danger { level, .. } => format!("feels a shot pass (Danger {})", number(*level)),
        GuardEvent::RelaySent { relay, radius, .. } => {
            format!("sends the relay \"{relay}\" {} m", number(*radius))
        }
        GuardEvent::RelayReceived { relay, .. } => {
            format!("gets the relay \"{relay}\" from {}", subject(about))
        }
        GuardEvent::Search { centre: [x, y, _], radius, .. } => {
            format!("searches {} m round ({}, {})", number(*radius), number(*x), number(*y))
        }
        GuardEvent::SearchEnd => "ends the search".to_owned(),
        GuardEvent::Using { name, seconds, .. } => {
            format!("starts to use {name}, for {} s", number(*seconds))
        }
        GuardEvent::Used { name, .. } => format!("has used {name}"),
        GuardEvent::Task { task, .. } => format!("asks the game to carry out \"{task}\""),
        _ => format!("{event:?}"),
    }
}

/// The sentence of the condition behind a change of state whose cause has no words of its own.
fn condition_met(event: &GuardEvent, who: &Name, moment: &Simulation) -> Option<String> {
    let GuardEvent::State { transition: Some(key), to, cause: Cause::Condition, .. } = event else {
        return None;
    };
    let machine = &moment.world().guard(moment.guard(who)?.id())?.preset()?.def().machine;
    let taken = machine.transitions.get(key).filter(|it| machine.label(&it.to) == to)?;
    // Parameters go by name, because a layer may have changed them since.
    (taken.when != Condition::Always).then(|| super::sentence::condition(&PresetDef::default(), &taken.when))
}

/// A timed action with the names that it is about, such as "Layer hard, off".
fn action(action: &lookout_sim::def::Action) -> String {
    let node = action.to_node();
    let values = node.items().iter().chain(node.entries().iter().map(|entry| &entry.node));
    let names: Vec<_> = values.filter_map(|value| value.text().or(value.tag())).collect();
    let switch = node.get("on").and_then(bool::from_node).map_or("", |on| if on { ", on" } else { ", off" });
    format!("{} {}", choice(action), names.join(", ")).trim_end().to_owned() + switch
}

/// The label of a choice's variant, such as "Open door".
pub fn choice<T: Described>(value: &T) -> String {
    T::shape().variant(&value.to_node()).map(|variant| variant.label()).unwrap_or_default()
}

#[deny(clippy::wildcard_enum_match_arm)]
fn failure(why: &Failure) -> String {
    match why {
        Failure::NoPlace(tag) => format!("no place in range is tagged \"{tag}\""),
        Failure::NoRoute(route) => format!("there is no route \"{route}\""),
        Failure::NoAlly => "there was nobody to go to".to_owned(),
        Failure::NoTrail => "the trail had faded, or it had found none".to_owned(),
        Failure::Unreachable => "it found no way there".to_owned(),
        Failure::Cornered => "it was cornered".to_owned(),
        Failure::Unnamed => "its state names no place, route or task".to_owned(),
        Failure::Reported => "the game reported that its task failed".to_owned(),
        _ => "its behaviour failed".to_owned(),
    }
}

/// What a guard is about while its errand goes on, such as "using bell".
pub fn errand(mind: GuardView, moment: &Simulation) -> Option<String> {
    let errand = mind.errand()?;
    let place = errand.place.and_then(|id| moment.world().place(id)).map(|place| place.name);
    let ally = errand.ally.and_then(|id| moment.name_of(Source::Ally(id))).cloned();
    Some(match (mind.task(), place, ally, errand.spent.is_some()) {
        (Some(task), ..) => format!("doing \"{task}\""),
        (_, Some(place), _, true) => format!("using {place}"),
        (_, _, Some(ally), true) => format!("with {ally}"),
        (_, Some(name), ..) | (_, _, Some(name), _) => format!("on the way to {name}"),
        (None, None, None, _) => {
            let [x, y, _] = errand.destination?;
            format!("on the way to ({x:.1}, {y:.1})")
        }
    })
}

fn whose(scope: Scope) -> &'static str {
    match scope {
        Scope::Squad => "the squad's",
        Scope::Team => "the team's",
        _ => "its",
    }
}

/// "50%".
pub fn percent(share: f32) -> String {
    format!("{}%", number(share * 100.0))
}

/// Why, unless there is nothing to add.
pub fn cause(cause: &Cause, moment: &Simulation) -> Option<String> {
    let name = |source| moment.name_of(source).map_or("something", Name::as_str);
    Some(match cause {
        Cause::Sensed { sense, source, metres, .. } => {
            let (who, metres) = (name(*source), format!("{metres:.1} m"));
            match sense {
                Sense::Sight => format!("saw {who} at {metres}"),
                Sense::Hearing => format!("heard {who} at {metres}"),
                Sense::Proximity | Sense::Close => format!("sensed {who} close by, at {metres}"),
                Sense::Hit => format!("was hit by {who} from {metres}"),
                Sense::Danger => format!("was shot at by {who} from {metres}"),
                Sense::AlwaysAware => format!("always knows of {who}"),
                Sense::Other(sense) if source.target().is_some() => {
                    format!("sensed {who} by {sense} at {metres}")
                }
                Sense::Other(kind) => format!("noticed {} at {metres}", one(kind)),
                _ => format!("was told of {who}"),
            }
        }
        Cause::Told { relay: Some(relay), by, metres, .. } => {
            format!("the relay \"{relay}\" from {}, {metres:.1} m away", name(Source::Ally(*by)))
        }
        Cause::Told { by, .. } => format!("shared by {}", name(Source::Ally(*by))),
        Cause::Unseen => "out of sight for long enough".to_owned(),
        Cause::Drained => "the meter drained".to_owned(),
        Cause::GraceOver => "the grace time ran out".to_owned(),
        Cause::Crowded => "its memory was full".to_owned(),
        Cause::Removed => "the target was removed".to_owned(),
        Cause::Command => "the game ordered it".to_owned(),
        Cause::Timer => "its time in the state ran out".to_owned(),
        Cause::Arrived => "it arrived".to_owned(),
        Cause::SearchFinished => "its search finished".to_owned(),
        Cause::Done => "it was done".to_owned(),
        Cause::Failed(why) => failure(why),
        Cause::Trace { kind, metres, .. } => format!("found {kind} at {metres:.1} m"),
        Cause::SquadSearching => "its squad is searching".to_owned(),
        Cause::Leash => "it is too far from home".to_owned(),
        Cause::Flag(flag) => format!("the flag \"{flag}\" is set"),
        Cause::Counter(counter) => format!("the counter \"{counter}\" was reached"),
        Cause::FlagCleared(flag) => format!("the flag \"{flag}\" is clear"),
        Cause::NoRelay(relay) => format!("silence, with no relay \"{relay}\" for long enough"),
        Cause::Quiet => "it has noticed nothing more for long enough".to_owned(),
        Cause::Variable { name, scope, value, .. } => {
            format!("{} {name} is {}", whose(*scope), number(*value))
        }
        Cause::RanOut { name, scope, .. } => format!("{} {name} ran out", whose(*scope)),
        Cause::Role { name, held: true, .. } => format!("it holds the role \"{name}\""),
        Cause::Role { name, .. } => format!("it does not hold the role \"{name}\""),
        Cause::StateGone => "its new preset lacks the old state".to_owned(),
        _ => return None,
    })
}
