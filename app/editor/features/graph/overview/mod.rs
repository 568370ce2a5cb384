//! The overview: how what is sensed flows through the meter, memory and the machine to the relays.

mod cards;
mod own_senses;
mod senses;

use eframe::egui::{Pos2, Ui, pos2};
use egui_phosphor::regular as icon;
use lookout_runtime::{
    Awareness, Sense,
    def::{Action, Amount, Condition, PresetDef, Relay, Trigger},
};
use lookout_schema::{Described, Path};
use lookout_sim::{EventKind, GuardEvent};

use self::senses::SenseNode;
use super::{
    Inspector,
    canvas::{Canvas, Card, Command, Diagram, Ink, Joint, Offer, Wire},
    curves::roles,
    flow::{self, Link},
    subject::{Subject, graphs, key_in, relays},
};
use crate::editor::{session::Session, ui::widgets};

/// The stages after the senses, in order.
const STAGES: [&str; 4] = ["meter", "memory", "targeting", "machine"];
/// The node that each way of sending a relay comes from, nearest to the relays first.
const SENDERS: [(Trigger, &str); 5] = [
    (Trigger::Action, "machine"),
    (Trigger::Regularly, "machine"),
    (Trigger::TargetChange, "targeting"),
    (Trigger::Detection, "memory"),
    (Trigger::Hit, "hit"),
];
/// For how many seconds a single event keeps its wire lit.
const LIT_SECONDS: f32 = 0.5;

#[derive(Default)]
pub struct OverviewPane {
    canvas: Canvas,
}

impl OverviewPane {
    pub fn show(&mut self, ui: &mut Ui, session: &Session, inspector: Inspector) {
        super::inspector_if_maximised(ui, session, inspector);
        let Some(subject) = super::subject_or_advice(ui, session) else { return };
        if subject.is_part() {
            return widgets::empty_pane(ui, "A part has no senses of its own. Pick a guard that uses it.");
        }
        let live = subject.live.as_ref().map(|live| format!("Live for {}. ", live.name)).unwrap_or_default();
        super::toolbar(ui, |ui| {
            ui.strong(subject.file.name());
            self.canvas.tools(
                ui,
                &subject,
                &format!("{live}Double-click a node to open the graph behind it."),
            );
        });
        self.canvas.show(ui, session, &subject, &mut Overview);
    }
}

struct Overview;

/// Whether the node at `path` is passing something on at the playhead.
fn is_flowing(subject: &Subject, path: &Path) -> bool {
    let Some((live, guard)) = subject.live.as_ref().and_then(|live| Some((live, live.guard()?))) else {
        return false;
    };
    let mut lately = live.past().take_while(|(age, _)| *age <= LIT_SECONDS).map(|(_, event)| event);
    let fired = |sense: &Sense| {
        guard.holds(&Condition::Sensed { sense: sense.clone(), within: Amount::Number(LIT_SECONDS) })
    };
    if let Some((key, _)) = own_senses::at(&subject.def, path) {
        return fired(&Sense::Other(key.clone()));
    }
    if let Some(node) = SenseNode::at(path) {
        return node.senses.iter().any(fired)
            || node.part == "allies"
                && lately.any(|event| matches!(event, EventKind::Guard(GuardEvent::RelayReceived { .. })));
    }
    match (path.key_at(0), path.key_at(1)) {
        (Some("meter"), _) => {
            guard.memories().any(|memory| memory.meter > 0.0 && memory.awareness != Awareness::Lost)
        }
        (Some("memory"), _) => guard.highest() >= Awareness::Suspicious,
        (Some("targeting"), _) => guard.target().is_some(),
        (_, Some(key)) => lately.any(
            |event| matches!(event, EventKind::Guard(GuardEvent::RelaySent { relay, .. }) if relay == key),
        ),
        _ => false,
    }
}

fn is_sense(subject: &Subject, card: &Card) -> bool {
    SenseNode::at(&card.key).is_some() || own_senses::at(&subject.def, &card.key).is_some()
}

fn links(subject: &Subject, cards: &[Card]) -> Vec<Link> {
    let link = |from: &str, to: Path| Link { from: Path::dotted(from), to, input: 0 };
    let senses = cards.iter().filter(|card| is_sense(subject, card)).map(|card| Link {
        from: card.key.clone(),
        to: Path::dotted(STAGES[0]),
        input: 0,
    });
    let stages = STAGES.iter().zip(&STAGES[1..]).map(|(from, to)| link(from, Path::dotted(to)));
    let relays = subject.def.relays.iter().filter_map(|(key, relay)| {
        SENDERS
            .iter()
            .find(|(trigger, _)| *trigger == relay.on)
            .map(|(_, from)| link(from, relays().key(key)))
    });
    senses.chain(stages).chain(relays).collect()
}

/// The curve graphs or the machine behind a node.
fn graphs_of(subject: &Subject, path: &Path) -> Vec<Path> {
    let is_its = |setting: Path| {
        setting.starts_with(path) || path.key_at(0) == Some("meter") && setting.key_at(0) == Some("score")
    };
    let used = roles::ALL.iter().filter(|role| is_its(role.path())).filter_map(|role| role.graph(subject));
    let own = own_senses::at(&subject.def, path).and_then(|(_, sense)| sense.graph.as_deref());
    used.chain(own)
        .map(|key| graphs().key(key))
        .chain((path.key_at(0) == Some("machine")).then(|| path.clone()))
        .collect()
}

impl Diagram for Overview {
    fn home(&self) -> Path {
        Path::default()
    }

    fn cards(&self, subject: &Subject, ink: &Ink) -> Vec<Card> {
        cards::all(subject, ink)
    }

    /// A column for each stage. Relays that the machine does not send lie lowest, so that their wires pass under it.
    fn arrange(&self, subject: &Subject, cards: &[Card], _: &Ink) -> Vec<Pos2> {
        let column = |card: &Card| match STAGES.iter().position(|stage| card.key == Path::dotted(stage)) {
            Some(stage) => stage + 1,
            None if is_sense(subject, card) => 0,
            None => STAGES.len() + 1,
        };
        let depth = |card: &Card| {
            let relay = key_in(&relays(), &card.key).and_then(|key| subject.def.relays.get(key));
            relay.and_then(|relay| SENDERS.iter().position(|(trigger, _)| *trigger == relay.on))
        };
        let place = |(index, card): (usize, &Card)| {
            let above = cards.iter().enumerate().filter(|(other, above)| {
                column(above) == column(card) && (depth(above), *other) < (depth(card), index)
            });
            // The gaps after the senses and before the relays are wider, since many wires meet there.
            let gaps = 20.0 * (f32::from(column(card) > 0) + f32::from(column(card) > STAGES.len()));
            pos2(
                column(card) as f32 * (card.width + 22.0) + gaps,
                above.map(|(_, above)| above.size().y + 8.0).sum(),
            )
        };
        cards.iter().enumerate().map(place).collect()
    }

    fn wires(&mut self, subject: &Subject, cards: &[Card], _: &Ink) -> Vec<Wire> {
        let links = links(subject, cards);
        let lit = |(wire, link): (Wire, &Link)| {
            let cause = if link.to.starts_with(&relays()) { &link.to } else { &link.from };
            let card = cards.iter().find(|card| card.key == *cause).filter(|_| is_flowing(subject, cause));
            let flow = card.and(subject.live.as_ref()).map(|live| live.seconds());
            Wire { colour: card.map(|card| card.badge.colour), flow, ..wire }
        };
        flow::wires(cards, &links).into_iter().zip(&links).map(lit).collect()
    }

    fn offers(&self, subject: &Subject, _: &Ink) -> Vec<Offer> {
        let key = subject.free_key(&relays(), &subject.def.relays, "relay");
        let mut relay = Relay::new(15.0);
        (relay.on, relay.payload) = (Trigger::Detection, lookout_runtime::def::Payload::Target);
        let relay = Offer::entry(
            "Messages",
            icon::BROADCAST,
            "Relay".to_owned(),
            "A message to nearby allies.",
            relays().key(&key),
            relay.to_node(),
        );
        let sense = |sense: &SenseNode| {
            if sense.is_on(&subject.sheet.values) {
                return None;
            }
            let (path, value) = sense.setting(true);
            let help = subject.place(&sense.path())?.field?.help.clone();
            Some(Offer {
                group: "Senses".to_owned(),
                help,
                ..Offer::new(sense.glyph, sense.title, Command::Add { card: sense.path(), path, value })
            })
        };
        senses::ALL.iter().filter_map(sense).chain([own_senses::offer(subject), relay]).collect()
    }

    fn connect(&self, _: &Subject, def: &mut PresetDef, joint: &Joint) -> Result<Option<Path>, String> {
        let Some(relay) = key_in(&relays(), &joint.to).and_then(|key| def.relays.get_mut(key)) else {
            return Err(
                "These wires are the same in every guard. Only what sends a relay can change.".to_owned()
            );
        };
        let sender = SENDERS.iter().find(|(_, from)| joint.from == Path::dotted(from));
        relay.on = sender.ok_or("A relay is sent by Memory, Targeting, the State machine or Being hit.")?.0;
        Ok(Some(joint.to.clone()))
    }

    fn remove(&self, def: &mut PresetDef, path: &Path) -> Result<Option<Path>, String> {
        if key_in(&relays(), path).is_some() || own_senses::at(def, path).is_some() {
            return Ok(Some(path.clone()));
        }
        *def = SenseNode::at(path)
            .and_then(|sense| sense.without(def))
            .ok_or("Every guard has that, so it cannot be deleted.")?;
        Ok(None)
    }

    fn actions(&self, subject: &Subject, path: &Path) -> Vec<Offer> {
        let open = |path: Path| {
            let label = path
                .key_at(1)
                .map_or("Open the state machine".to_owned(), |key| format!("Open the graph {key}"));
            Offer::new(icon::ARROW_SQUARE_OUT, label, Command::Visit(path))
        };
        let mut offers: Vec<_> = graphs_of(subject, path).into_iter().map(open).collect();
        offers.extend(own_senses::actions(subject, path));
        let Some((key, relay)) =
            key_in(&relays(), path).and_then(|key| subject.def.relays.get_key_value(key))
        else {
            return offers;
        };
        let label = if relay.enabled { "Switch off" } else { "Switch on" };
        let switch = Command::Set {
            label: format!("{label} {key}"),
            path: path.key("enabled"),
            value: (!relay.enabled).to_node(),
        };
        offers.push(Offer::new(icon::POWER, label, switch));
        let machine = &subject.def.machine;
        let sends = Action::Relay(key.clone());
        for (name, state) in machine
            .states
            .iter()
            .filter(|(_, state)| relay.on == Trigger::Action && !state.on_entry.contains(&sends))
        {
            let label = format!("Send on entering {}", machine.label(name));
            let value = [&state.on_entry[..], std::slice::from_ref(&sends)].concat().to_node();
            let path = super::subject::states().key(name).key("on_entry");
            offers.push(Offer::new(icon::BROADCAST, label.clone(), Command::Set { label, path, value }));
        }
        offers
    }

    fn open(&self, subject: &Subject, path: &Path) -> Option<Command> {
        let rename = key_in(&relays(), path).map(|_| Command::AskName(path.clone()));
        graphs_of(subject, path).into_iter().next().map(Command::Visit).or(rename)
    }
}
