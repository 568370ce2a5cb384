//! The gates of the senses that wait for something to happen: hearing and Danger.

use lookout_runtime::Sense;
use lookout_schema::Name;
use lookout_sim::{Cursor, Event, EventKind, GuardEvent, Hearing, ObstacleKind, SenseTracer};

use super::{Case, Gate, NoiseMark, Verdict, filters, metres, tenths};
use crate::text::words;

fn latest<'a>(case: Case<'a>, wanted: impl Fn(&Event) -> bool) -> Option<&'a Event> {
    case.recording.events_in(0..case.moment.tick() + 1).iter().rfind(|event| wanted(event))
}

/// The target's latest noise, or the level's.
pub(super) fn latest_noise(
    case: Case,
    target: Option<&Name>,
    tracer: &mut SenseTracer,
) -> (Verdict, Option<NoiseMark>) {
    let is_other_target = |who: &Name| Some(who) != target && case.moment.target(who).is_some();
    let noise =
        latest(case, |event| matches!(event.kind, EventKind::Noise { .. }) && !is_other_target(&event.who));
    let heard = noise.and_then(|noise| Some((noise, tracer.hearing(case.recording, noise, case.guard)?)));
    let Some((Event { tick, kind: EventKind::Noise { kind, place, .. }, .. }, hearing)) = heard else {
        let silence = case.gate(false, "there has been no noise to hear", "");
        return (Verdict::new("Hearing", false, vec![silence]), None);
    };
    let mut gates = gates(case, kind, &hearing);
    if hearing.gates.noticed {
        gates.extend(reaction(case, kind, *tick));
    }
    let sensed = gates.iter().all(|gate| gate.open);
    let verdict = Verdict::new("Hearing", sensed, gates).about(&format!("the {kind} noise"), case, *tick);
    let label = format!("{kind} {}: {}", case.at(*tick), if sensed { "heard" } else { "not heard" });
    (verdict, Some(NoiseMark { place: *place, heard: sensed, label }))
}

fn gates(case: Case, kind: &str, Hearing { gates, section, .. }: &Hearing) -> Vec<Gate> {
    if let Some(bar) = &gates.bar {
        return vec![filters::gate(case, bar)];
    } else if !gates.listens {
        return vec![case.gate(false, "its hearing is off", "hearing.enabled")];
    } else if let Some(key) = &gates.excused_by {
        return vec![filters::disguise(case, key, "it ignored this, because they were then")];
    } else if let Some(zone) = &gates.masked_by {
        return vec![case.gate(false, format!("the noise of {zone} drowns it out"), "")];
    } else if gates.reach <= 0.0 {
        return vec![case.gate(
            false,
            format!("{} noise carries no distance for it", words::one(kind)),
            "noises",
        )];
    }
    let (distance, reach) = (gates.distance, gates.reach);
    let text = if gates.in_earshot { "in earshot" } else { "out of earshot" };
    let text = format!("{text} ({} of {})", tenths(distance), metres(reach));
    let setting = if gates.capped { "hearing.range".to_owned() } else { format!("noises.{kind}") };
    let mut list = vec![case.gate(gates.in_earshot, text, &setting).against(distance, reach, metres)];
    if gates.ground != 1.0 {
        list.push(case.gate(
            true,
            format!("the ground makes it carry {} times as far", words::number(gates.ground)),
            "",
        ));
    }

    let doors = section.iter().filter(|obstacle| matches!(obstacle.kind, ObstacleKind::Door(_))).count();
    let way = |text: String| case.gate(gates.arrives, text, "hearing.mode");
    list.extend(match (gates.muffled, gates.way) {
        (Some((0.0, _)), _) => Some(way("no wall muffles it".to_owned())),
        (Some((walls, left)), _) => {
            let text =
                format!("through {} it carries {}", words::count(walls as usize, "wall"), metres(left));
            Some(way(text).against(distance, left, metres))
        }
        (_, Some(length)) if length <= distance + 0.01 => Some(way("nothing is in its way".to_owned())),
        (_, Some(length)) => {
            let route = if doors > 0 { "past the closed door" } else { "round walls and closed doors" };
            Some(match length.is_finite() {
                true => {
                    way(format!("the way {route} counts {}", metres(length))).against(length, reach, metres)
                }
                false => way(format!("every way {route} counts more than {}", metres(reach))),
            })
        }
        _ if section.iter().all(|obstacle| obstacle.kind == ObstacleKind::Smoke) => None,
        _ => Some(way("it hears through walls".to_owned())),
    });
    list.extend(
        (!gates.noticed)
            .then(|| case.gate(false, "it scores too low to be noticed", "score.suspicious_from")),
    );
    list
}

/// What came between the noise's arrival and the guard's reaction, if anything did.
fn reaction(case: Case, kind: &Name, sounded: u32) -> Option<Gate> {
    let (stage, delay) = (case.recording.stage(), case.mind()?.preset()?.def().hearing.delay);
    let due = stage.tick_at(stage.seconds(sounded) + f64::from(delay)) + 1;
    let reacts = |event: &Event| {
        event.who == *case.guard
            && matches!(&event.kind, EventKind::Guard(GuardEvent::Heard { kind: heard, .. }) if heard == kind)
    };
    // A noise is addressed as it sounds, and the guard moves later in the same tick.
    if due <= case.recording.ticks() && !case.recording.events_in(sounded..due + 1).iter().any(reacts) {
        return Some(case.gate(false, "it was not listening or not yet in earshot as the noise began", ""));
    }
    (delay > 0.0)
        .then(|| case.gate(true, format!("it reacts {} s later", words::number(delay)), "hearing.delay"))
}

pub(super) fn latest_shot(case: Case, target: &Name, cursor: &mut Cursor) -> Option<Verdict> {
    let shot = latest(case, |event| matches!(event.kind, EventKind::Shot { .. }) && event.who == *target)?;
    let EventKind::Shot { from, to } = shot.kind else { return None };
    // A shot is judged before the guard moves in its tick.
    let mind = Case { moment: cursor.seek(case.recording, shot.tick.saturating_sub(1)), ..case }.mind()?;
    let (miss, range) = (mind.miss_distance(from.into(), to.into())?, mind.circle(&Sense::Danger));
    let level =
        case.recording.events_in(shot.tick..shot.tick + 1).iter().find_map(|event| match event.kind {
            EventKind::Guard(GuardEvent::Danger { level, .. }) if event.who == *case.guard => Some(level),
            _ => None,
        });
    let gates = if range > 0.0 {
        let text = format!("it misses by {} (of {})", metres(miss), metres(range));
        let counts = format!("it counts as Danger {}", words::number(level.unwrap_or(0.0)));
        vec![
            case.gate(level.is_some() || miss < range, text, "danger.range").against(miss, range, metres),
            case.gate(level.is_some(), counts, "danger.graph"),
        ]
    } else {
        vec![case.gate(false, "it does not feel near misses", "danger.range")]
    };
    Some(Verdict::new("Danger", level.is_some(), gates).about("the shot", case, shot.tick))
}
