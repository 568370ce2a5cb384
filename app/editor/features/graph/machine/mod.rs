//! The state machine: states as cards, and transitions as labelled arrows.

mod arrange;
mod arrows;
mod builder;
mod details;
mod labels;
mod order;
mod router;
pub mod sentence;
#[cfg(test)]
mod tests;

pub use details::details;
use eframe::egui::{Pos2, Ui};
use egui_phosphor::regular as icon;
use lookout_runtime::def::{
    Action, Amount, Behaviour, Change, Condition, Machine, PresetDef, State, Transition,
};
use lookout_schema::{Described, Name, Path, Shape};

use super::{
    Inspector,
    canvas::{Canvas, Card, Command, Diagram, Field, Ink, Joint, Offer, Row, Wire},
    subject::{self, Subject, key_in, states, transitions},
};
use crate::{
    editor::{
        session::Session,
        ui::theme::{Badge, CARD_TEXT},
    },
    text::words,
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
        let hint = match (subject.def.machine.states.len(), &subject.live) {
            (0, _) => "With no states, the guard just patrols. Add one to begin.".to_owned(),
            (_, Some(live)) => {
                format!("Live for {}. Drag from a state's right edge to add a transition.", live.name)
            }
            (_, None) => {
                "No guard in this scenario runs it. Drag from a state's right edge to add a transition."
                    .to_owned()
            }
        };
        super::toolbar(ui, |ui| {
            ui.strong(subject.file.name());
            self.canvas.tools(ui, &hint);
        });
        self.canvas.show(ui, session, &subject, &mut self.diagram);
    }
}

#[derive(Default)]
struct MachineDiagram {
    router: router::Router,
}

fn state_card(subject: &Subject, key: &Name, state: &State, ink: &Ink) -> Card {
    let machine = &subject.def.machine;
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
    let extras: Vec<_> = modifiers
        .chain(state.keep_memory.then(|| (icon::BRAIN, "Forgets nothing".to_owned())))
        .chain(
            state
                .on_entry
                .iter()
                .map(|action| (action_glyph(action), format!("On entry: {}", sentence::action(action)))),
        )
        .collect();
    let mut glyphs: Vec<_> = extras.iter().map(|(glyph, _)| *glyph).collect();
    glyphs.dedup();
    let (label, behaviour, glyphs) = (machine.label(key), words::choice(&state.behaviour), glyphs.concat());
    let help = Behaviour::shape().variant(&state.behaviour.to_node()).map(|variant| variant.help.clone());
    let row = ink.width(&format!("{behaviour}  {glyphs}"), &CARD_TEXT).ceil() + 14.0;
    let width = Card::width_for(label, 0.0, ink).max(row).max(84.0);
    let guard = subject.live.as_ref().and_then(|live| live.guard());
    Card {
        tip: help
            .into_iter()
            .chain(extras.iter().map(|(glyph, words)| format!("{glyph} {words}")))
            .collect::<Vec<_>>()
            .join("\n"),
        rows: vec![Row::new(behaviour, Field::Text(glyphs))],
        outlet: true,
        lit: guard.is_some_and(|guard| guard.state_key() == key),
        ..Card::new(states().key(key), label.as_str(), ink.palette.state(machine, key), width)
    }
}

fn action_glyph(action: &Action) -> &'static str {
    match action {
        Action::Cue(_) => icon::CHAT_TEARDROP,
        Action::Relay(_) => icon::BROADCAST,
        _ => icon::LIGHTNING,
    }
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
        let arrows: Vec<_> = labels::bundles(subject, ink).iter().map(labels::Bundle::arrow).collect();
        arrange::positions(&cards.iter().map(Card::size).collect::<Vec<_>>(), &arrows)
    }

    fn wires(&mut self, subject: &Subject, cards: &[Card], ink: &Ink) -> Vec<Wire> {
        let bundles = labels::bundles(subject, ink);
        let rects: Vec<_> = cards.iter().map(Card::rect).collect();
        let arrows: Vec<_> = bundles.iter().map(labels::Bundle::arrow).collect();
        let dragging = ink.painter.ctx().input(|input| input.pointer.primary_down());
        let routes = self.router.routes(rects, arrows, subject.def.machine.states.len(), dragging);
        bundles.into_iter().zip(routes).map(|(bundle, route)| bundle.wire(route)).collect()
    }

    fn offers(&self, subject: &Subject, ink: &Ink) -> Vec<Offer> {
        let Shape::Choice(behaviours) = Behaviour::shape() else { return Vec::new() };
        let offer = |variant: &lookout_schema::Variant| {
            let state = State::new(Behaviour::from_node(&variant.example())?);
            let key = subject.free_key(&states(), &subject.def.machine.states, &variant.label());
            let mut alone = Machine::default();
            alone.states.insert(key.clone(), state.clone());
            Some(Offer::entry(
                "States, by behaviour",
                ink.palette.state(&alone, &key).glyph,
                variant.label(),
                &variant.help,
                states().key(&key),
                state.to_node(),
            ))
        };
        behaviours.iter().filter_map(offer).collect()
    }

    fn connect(&self, subject: &Subject, def: &mut PresetDef, joint: &Joint) -> Result<Option<Path>, String> {
        let to = key_in(&states(), &joint.to).ok_or("A transition must lead to a state.")?;
        let mut transition = Transition::new(to.into());
        transition.from = key_in(&states(), &joint.from).map(Name::from);
        transition.when = Condition::InState { seconds: Amount::Number(FIRST_WAIT), hold: None };
        let key =
            subject.free_key(&transitions(), &def.machine.transitions, &subject::usual_key(&transition));
        def.machine.transitions.insert(key.clone(), transition);
        Ok(Some(transitions().key(&key)))
    }

    fn remove(&self, _: &mut PresetDef, path: &Path) -> Result<Option<Path>, String> {
        match path.0.len() {
            3 => Ok(Some(path.clone())),
            _ => Err("That is part of every machine. Delete states and transitions instead.".to_owned()),
        }
    }

    fn actions(&self, subject: &Subject, path: &Path) -> Vec<Offer> {
        let machine = &subject.def.machine;
        let mut offers = Vec::new();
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
