//! The overview's cards, each with its main settings and what it holds at the playhead.

use egui_phosphor::regular as icon;
use lookout_runtime::{
    Awareness,
    def::{Name, Relay},
};
use lookout_schema::Path;

use super::senses::{self, SenseNode};
use crate::{
    editor::{
        features::graph::{
            canvas::{Card, Field, Ink, Row},
            curves::roles::{self, Role},
            subject::{Subject, relays},
        },
        ui::theme::Badge,
    },
    text::words,
};

const WIDTH: f32 = 130.0;

pub fn all(subject: &Subject, ink: &Ink) -> Vec<Card> {
    let senses = senses::ALL.iter().filter(|sense| sense.is_on(&subject.sheet.values));
    let relays = subject.def.relays.iter().map(|(key, relay)| relay_card(subject, key, relay, ink));
    senses
        .map(|sense| sense_card(subject, sense, ink))
        .chain(super::own_senses::cards(subject, ink))
        .chain(mind(subject, ink))
        .chain(relays)
        .collect()
}

pub fn card(
    subject: &Subject,
    path: Path,
    title: &str,
    badge: Badge,
    numbers: &[(&str, &str)],
    roles: &[&Role],
) -> Card {
    let numbers = numbers.iter().map(|(label, field)| Row::new(*label, Field::Number(path.key(field))));
    let graphs: Vec<_> = roles.iter().filter_map(|role| role.graph(subject)).collect();
    let help = subject
        .place(&path)
        .and_then(|place| place.field)
        .map(|field| field.help.as_str())
        .unwrap_or_default();
    let rows = graphs
        .iter()
        .map(|graph| Row::new(format!("{} Graph", icon::BEZIER_CURVE), Field::Text((*graph).to_owned())));
    Card {
        tip: graphs.first().map_or(help.to_owned(), |graph| {
            format!("{help}\nDouble-click to open the curve graph {graph}.")
        }),
        rows: numbers.chain(rows).collect(),
        inlet: true,
        outlet: true,
        ..Card::new(path.clone(), title, badge, WIDTH)
    }
}

fn sense_card(subject: &Subject, sense: &SenseNode, ink: &Ink) -> Card {
    let badge = Badge { colour: ink.palette.target, glyph: sense.glyph };
    let card = card(subject, sense.path(), sense.title, badge, sense.numbers, sense.role.as_slice());
    Card { inlet: false, lit: super::is_flowing(subject, &card.key), ..card }
}

fn mind(subject: &Subject, ink: &Ink) -> [Card; 4] {
    let (palette, live, machine) = (ink.palette, subject.live.as_ref(), &subject.def.machine);
    let (guard, record) = (live.and_then(|live| live.guard()), live.and_then(|live| live.memory()));
    let stage =
        |part, title, colour, glyph, numbers: &[_], roles: &[_], (now, share, fill): (String, f32, _)| {
            let mut card = card(subject, Path::dotted(part), title, Badge { colour, glyph }, numbers, roles);
            let now = if guard.is_some() { now } else { "not running".to_owned() };
            card.rows.push(Row::new(now, Field::Bar(share, fill)));
            card
        };
    let awareness = record.as_ref().map_or(Awareness::Unknown, |record| record.awareness);
    let (level, progress) = record.map_or((0.0, 0.0), |record| (record.meter, record.progress));
    let mood = palette.awareness(awareness).colour;
    let about = live.and_then(|live| live.target()).map_or("nobody", |target| target.name());

    let numbers =
        [("Fill rate", "fill_rate"), ("Suspects at", "suspicious_at"), ("Drain rate", "drain_rate")];
    let now = (format!("{about} {level:.2}"), level, mood);
    let meter =
        stage("meter", "Meter", palette.curious, icon::GAUGE, &numbers, &[&roles::SCORE, &roles::DRAIN], now);

    let numbers = [("Lose after", "lose_after"), ("Grace time", "grace")];
    let memory = stage(
        "memory",
        "Memory",
        palette.hunting,
        icon::BRAIN,
        &numbers,
        &[],
        (words::choice(&awareness), progress, mood),
    );

    let picked = live.and_then(|live| live.picked());
    let now = (
        picked.map_or("no target".to_owned(), Name::to_string),
        f32::from(picked.is_some()),
        palette.fighting,
    );
    let mut targeting = stage(
        "targeting",
        "Targeting",
        palette.fighting,
        icon::CROSSHAIR,
        &[],
        &[&roles::RANKING, &roles::RECONSIDER],
        now,
    );
    targeting
        .rows
        .insert(0, Row::new("At least", Field::Text(words::choice(&subject.def.targeting.minimum))));

    let now = guard.map_or((String::new(), 0.0, palette.calm), |guard| {
        (guard.state().to_string(), 1.0, palette.state(machine, guard.state_key()).colour)
    });
    let mut states = stage("machine", "State machine", palette.calm, icon::FLOW_ARROW, &[], &[], now);
    let counts =
        [words::count(machine.states.len(), "state"), words::count(machine.transitions.len(), "transition")];
    states.rows.splice(..0, counts.map(|count| Row::new(count, Field::None)));
    states.tip += "\nDouble-click to open it.";
    [meter, memory, targeting, states]
}

fn relay_card(subject: &Subject, key: &Name, relay: &Relay, ink: &Ink) -> Card {
    let badge = Badge { colour: ink.palette.relay, glyph: icon::BROADCAST };
    let mut card = card(subject, relays().key(key), key, badge, &[("Radius", "radius")], &[]);
    card.rows.push(Row::new("Tells", Field::Text(words::choice(&relay.payload))));
    Card {
        outlet: false,
        faded: !relay.enabled,
        reading: (!relay.enabled).then(|| "off".to_owned()),
        lit: super::is_flowing(subject, &card.key),
        tip: "A message to nearby allies. Wire it from what should send it.".to_owned(),
        ..card
    }
}
