//! The state machine: states as cards, and transitions as labelled arrows.

mod arrange;
mod arrows;
mod builder;
mod details;
mod detour;
mod groups;
mod labels;
mod order;
mod part_details;
mod picker;
mod router;
#[cfg(test)]
mod tests;

pub use details::details;
use eframe::egui::{Pos2, Rect, Ui};
use egui_phosphor::regular as icon;
use lookout_runtime::def::{Amount, Behaviour, Change, Condition, Machine, PresetDef, State, Transition};
use lookout_schema::{Described, Name, Path, Shape};

use super::{
    Inspector,
    canvas::{Canvas, Card, Choices, Command, Diagram, End, Field, Ink, Joint, Offer, Row, Wire, frames},
    grouping,
    subject::{self, Subject, key_in, states, transitions},
};
use crate::{
    editor::{
        session::Session,
        ui::{
            form::Names,
            theme::{self, Badge, CARD_TEXT},
            widgets,
        },
    },
    text::{sentence, words},
};

/// How long a new transition waits, so that it does nothing drastic before it is given a condition.
const FIRST_WAIT: f32 = 3.0;

#[derive(Default)]
pub struct MachinePane {
    canvas: Canvas,
    diagram: MachineDiagram,
}

impl MachinePane {
    pub fn show(&mut self, ui: &mut Ui, session: &Session, inspector: Inspector) {
        super::inspector_if_maximised(ui, session, inspector);
        let Some(subject) = super::subject_or_advice(ui, session) else { return };
        if !subject.def.graphs.is_empty() && subject.is_part() {
            return widgets::empty_pane(ui, "This part is a curve graph. It is in the Curves pane.");
        }
        let hint = match (subject.def.machine.states.len(), &subject.live) {
            (0, _) => "With no states, the guard just patrols. Right-click the canvas to add one.".to_owned(),
            (_, Some(live)) => {
                format!("Live for {}. Drag from a state's right edge to add a transition.", live.name)
            }
            (_, None) => {
                "No guard in this scenario runs it. Drag from a state's right edge to add a transition."
                    .to_owned()
            }
        };
        super::toolbar(ui, |ui| {
            self.canvas.breadcrumb(ui, session, &subject);
            self.canvas.tools(ui, &subject, &hint);
        });
        self.canvas.show(ui, session, &subject, &mut self.diagram);
    }
}

#[derive(Default)]
struct MachineDiagram {
    router: router::Router,
}

/// A state at a pace that suits it. At the default one, a walking intruder would outrun a chase.
fn new_state(behaviour: Behaviour) -> State {
    const RUN: f32 = 4.0;
    let mut state = State::new(behaviour);
    if matches!(behaviour, Behaviour::Chase { .. } | Behaviour::Flee { .. }) {
        state.speed = RUN;
    }
    state
}

fn title(machine: &Machine, key: &Name) -> String {
    let label = machine.label(key);
    let has_namesake = machine.states.keys().any(|other| other != key && machine.label(other) == label);
    crate::text::groups::state_title(key, label, has_namesake)
}

fn state_card(subject: &Subject, key: &Name, state: &State, ink: &Ink) -> Card {
    let machine = &subject.def.machine;
    let (written, state) = (state, subject.in_force().machine.states.get(key).unwrap_or(state));
    let changes =
        [("sight range", state.range), ("half-angle", state.half_angle), ("fill rate", state.fill_rate)];
    let modifiers = changes.into_iter().filter_map(|(name, change)| {
        let how = match change? {
            Change::Multiply(factor) => format!("× {}", words::number(factor)),
            Change::Add(amount) => format!("{amount:+}"),
            other => format!("= {}", words::number(other.apply(0.0))),
        };
        Some((icon::EYE, format!("Changes {name} {how}")))
    });
    let extras: Vec<_> =
        modifiers
            .chain(state.keep_memory.then(|| (icon::BRAIN, "Forgets nothing".to_owned())))
            .chain(state.on_entry.iter().map(|action| {
                (labels::action_glyph(action), format!("On entry: {}", sentence::action(action)))
            }))
            .chain(state.on_exit.iter().map(|action| {
                (labels::action_glyph(action), format!("On exit: {}", sentence::action(action)))
            }))
            .collect();
    let mut glyphs: Vec<_> = extras.iter().map(|(glyph, _)| *glyph).collect();
    glyphs.dedup();
    let named = state.named().map(|name| format!(": {name}")).unwrap_or_default();
    let (label, behaviour, glyphs) =
        (title(machine, key), words::choice(&state.behaviour) + &named, glyphs.concat());
    let help = Behaviour::shape().variant(&state.behaviour.to_node()).map(|variant| variant.help.clone());
    let row = ink.width(&format!("{behaviour}  {glyphs}"), &CARD_TEXT).ceil() + 14.0;
    let width = Card::width_for(&label, 0.0, ink).max(row).max(100.0);
    let mut card = Card {
        tip: help
            .into_iter()
            .chain(extras.iter().map(|(glyph, words)| format!("{glyph} {words}")))
            .collect::<Vec<_>>()
            .join("\n"),
        rows: vec![Row::new(behaviour, Field::Text(glyphs))],
        outlet: true,
        lit: subject.live.as_ref().is_some_and(|live| live.is_in(key)),
        ..Card::new(states().key(key), label, ink.palette.state(machine, key), width)
    };
    groups::adapt(&mut card, subject, key, written, ink);
    card
}

impl Diagram for MachineDiagram {
    fn home(&self) -> Path {
        Path::dotted("machine")
    }

    fn cards(&self, subject: &Subject, ink: &Ink) -> Vec<Card> {
        let badge = Badge { colour: ink.palette.relay, glyph: icon::ASTERISK };
        let any = Card {
            tip: format!(
                "Drag from here to add a transition that is tried in every state, before that state's own.\n\
                 Each is marked {}. Where there is no room, it is a short arrow beside its state.",
                icon::ASTERISK
            ),
            outlet: true,
            ..Card::new(transitions(), "Any state", badge, Card::width_for("Any state", 0.0, ink))
        };
        let states =
            subject.def.machine.states.iter().map(|(key, state)| state_card(subject, key, state, ink));
        states.chain([any]).collect()
    }

    fn arrange(&self, subject: &Subject, cards: &[Card], ink: &Ink) -> Vec<Pos2> {
        let arrows: Vec<_> =
            labels::bundles(subject, cards, ink).iter().map(|bundle| bundle.arrow(ink)).collect();
        let sizes: Vec<_> = cards.iter().map(Card::size).collect();
        let framed = |frame: &frames::Frame| arrange::Framed {
            members: (0..cards.len()).filter(|it| frame.members.contains(&cards[*it].key)).collect(),
            head: (frame.group.as_ref())
                .and_then(|(group, _)| cards.iter().position(|card| card.key == states().key(group))),
        };
        let frames: Vec<_> = frames::around(subject, cards, ink).iter().map(framed).collect();
        let outline = |rects: &[Rect]| {
            let placed = cards.iter().zip(rects).map(|(card, rect)| Card { at: rect.min, ..card.clone() });
            frames::around(subject, &Vec::from_iter(placed), ink)
        };
        arrange::positions(arrange::Plan {
            sizes: &sizes,
            arrows: &arrows,
            frames: &frames,
            outline: &outline,
        })
    }

    fn wires(&mut self, subject: &Subject, cards: &[Card], ink: &Ink) -> Vec<Wire> {
        let bundles = labels::bundles(subject, cards, ink);
        let titles = frames::around(subject, cards, ink).into_iter().map(|frame| frame.tab);
        let rects: Vec<_> = cards.iter().map(Card::rect).chain(titles).collect();
        let arrows: Vec<_> = bundles.iter().map(|bundle| bundle.arrow(ink)).collect();
        let dragging = ink.painter.ctx().input(|input| input.pointer.primary_down());
        let any = cards.iter().position(|card| card.key == transitions()).unwrap_or_default();
        let routes = self.router.routes(rects, arrows, any, dragging);
        bundles.into_iter().zip(routes).map(|(bundle, route)| bundle.wire(route)).collect()
    }

    fn offers(&self, subject: &Subject, _: &Ink) -> Vec<Offer> {
        let Shape::Choice(behaviours) = Behaviour::shape() else { return Vec::new() };
        let offer = |variant: &lookout_schema::Variant| {
            let state = new_state(Behaviour::from_node(&variant.example())?);
            // A group is made of states that are there already.
            if state.is_group() || state.behaviour == Behaviour::Exit && !subject.is_part() {
                return None;
            }
            let key = subject.free_key(&states(), &subject.def.machine.states, &variant.label());
            Some(Offer::entry(
                "States, by behaviour",
                theme::behaviour_glyph(state.behaviour),
                variant.label(),
                &variant.help,
                states().key(&key),
                state.to_node(),
            ))
        };
        behaviours.iter().filter_map(offer).chain(groups::part_offers(subject)).collect()
    }

    fn connect(&self, subject: &Subject, def: &mut PresetDef, joint: &Joint) -> Result<Option<Path>, String> {
        let to = key_in(&states(), &joint.to).ok_or("A transition must lead to a state.")?;
        if let Some((user, exit)) = joint.from.key_at(2).zip(joint.from.key_at(4)) {
            return Ok(Some(transitions().key(&grouping::wire_exit(
                subject,
                &mut def.machine,
                user,
                exit,
                to,
            ))));
        }
        let mut transition = Transition::new(to.into());
        transition.from = key_in(&states(), &joint.from).map(Name::from);
        transition.when = Condition::InState { seconds: Amount::Number(FIRST_WAIT), hold: None };
        let key =
            subject.free_key(&transitions(), &def.machine.transitions, &subject::usual_key(&transition));
        def.machine.transitions.insert(key.clone(), transition);
        Ok(Some(transitions().key(&key)))
    }

    fn redirect(&self, def: &mut PresetDef, arrow: &Path, end: End, card: &Path) -> Result<(), String> {
        let state = key_in(&states(), card).map(Name::from);
        let transition = key_in(&transitions(), arrow).and_then(|key| def.machine.transitions.get_mut(key));
        match (transition, end, state) {
            (Some(transition), End::Head, Some(state)) => (transition.to, transition.at) = (state, None),
            (Some(Transition { exit: Some(_), .. }), End::Tail, _) => {
                return Err("This arrow starts at an exit of the part.".to_owned());
            }
            (Some(transition), End::Tail, Some(state)) => {
                transition.from = Some(state);
                transition.except.clear();
            }
            (Some(transition), End::Tail, None) if *card == transitions() => transition.from = None,
            (None, End::Head, Some(state)) => {
                match arrow.key_at(2).and_then(|key| def.machine.states.get_mut(key)) {
                    Some(group) => group.first = Some(state),
                    None => def.machine.entry = Some(state),
                }
            }
            (None, End::Tail, _) => return Err("Drag the head of this arrow to start elsewhere.".to_owned()),
            (_, End::Head | End::Tail, None) => return Err("An arrow must end at a state.".to_owned()),
        }
        Ok(())
    }

    fn choices(&self, subject: &Subject, path: &Path) -> Option<Choices> {
        let transition = subject.def.machine.transitions.get(key_in(&transitions(), path)?);
        if transition.is_some_and(|transition| transition.exit.is_some()) {
            return None;
        }
        let set = |condition: Condition| Command::Set {
            label: "Change condition".to_owned(),
            path: path.key("when"),
            value: condition.to_node(),
        };
        let conditions = picker::items(&Names { document: &subject.document, root: &subject.sheet.values });
        let offers = conditions.into_iter().map(|item| item.map(set)).collect();
        Some(Choices { hint: picker::HINT, width: picker::WIDTH, offers })
    }

    fn remove(&self, _: &mut PresetDef, path: &Path) -> Result<Option<Path>, String> {
        match path.0.len() {
            3 => Ok(Some(path.clone())),
            _ => Err("That is part of every machine. Delete states and transitions instead.".to_owned()),
        }
    }

    fn open(&self, subject: &Subject, path: &Path) -> Option<Command> {
        let state = key_in(&states(), path).and_then(|key| subject.def.machine.states.get_key_value(key));
        state.and_then(|(key, state)| groups::open(key, state)).or(Some(Command::AskName(path.clone())))
    }

    fn actions(&self, subject: &Subject, path: &Path) -> Vec<Offer> {
        let machine = &subject.def.machine;
        let state = key_in(&states(), path).and_then(|key| machine.states.get_key_value(key));
        let mut offers = state.map(|(key, state)| groups::actions(subject, key, state)).unwrap_or_default();
        if let Some(state) = key_in(&states(), path)
            .filter(|state| subject.def.machine.start().is_none_or(|entry| entry != state))
        {
            let (path, value) = (Path::dotted("machine.entry"), state.to_owned().to_node());
            offers.push(Offer::new(
                icon::PLAY,
                "Start here",
                Command::Set { label: format!("Start in {state}"), path, value },
            ));
        }
        if key_in(&transitions(), path)
            .is_some_and(|key| machine.transitions.get(key).is_some_and(|it| it.exit.is_none()))
        {
            let choose = Command::AskChoice(path.clone());
            offers.push(Offer::new(icon::LIST_MAGNIFYING_GLASS, "Replace the condition…", choose));
        }
        for (glyph, label, step) in [(icon::ARROW_UP, "Try earlier", -1), (icon::ARROW_DOWN, "Try later", 1)]
        {
            let moved = key_in(&transitions(), path).and_then(|key| order::moved(machine, key, step));
            offers.extend(moved.map(|moved| {
                let set = Command::Set {
                    label: "Reorder transitions".to_owned(),
                    path: transitions(),
                    value: moved.to_node(),
                };
                Offer::new(glyph, label, set)
            }));
        }
        offers
    }
}
