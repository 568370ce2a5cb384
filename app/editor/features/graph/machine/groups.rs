//! What sets a group, a shared part and an exit apart from other states: their cards and their menus.

use egui_phosphor::regular as icon;
use lookout_project::{Kind, unwired_path};
use lookout_runtime::def::{Behaviour, Name, State};
use lookout_schema::Described;

use crate::{
    editor::{
        features::graph::{
            canvas::{Card, Command, Field, GroupCommand, Ink, Offer, Row},
            grouping,
            subject::{Subject, states},
        },
        ui::theme::CARD_TEXT,
    },
    text::words,
};

/// Turns a state's usual card into that of a group, a part or an exit, if it is one.
pub fn adapt(card: &mut Card, subject: &Subject, key: &Name, state: &State, ink: &Ink) {
    let machine = &subject.def.machine;
    let inside = machine
        .states
        .iter()
        .filter(|(it, state)| state.first.is_none() && *it != key && machine.is_within(it, key));
    let (summary, help) = match (&state.part, state.behaviour) {
        (Some(part), _) => {
            card.badge.glyph = icon::PUZZLE_PIECE;
            // It has the colour of the state that it begins in.
            let inner = subject.document.part(part).map(|part| part.machine).unwrap_or_default();
            if let Some(first) = inner.start().filter(|_| state.colour.is_none()) {
                card.badge.colour = ink.palette.state(&inner, inner.innermost(first)).colour;
            }
            for exit in grouping::exits(&subject.document, state) {
                let wire = grouping::wire_of(machine, key, &exit).map(|wire| &machine.transitions[wire]);
                let leads = wire.map_or("not wired", |wire| machine.label(&wire.to));
                let room = ink.width(&format!("{} {exit}  {leads}", icon::SIGN_OUT), &CARD_TEXT) + 20.0;
                card.width = card.width.max(room.min(220.0).ceil());
                let row = Row::new(format!("{} {exit}", icon::SIGN_OUT), Field::Text(leads.to_owned()));
                card.rows.push(Row { outlet: Some(unwired_path(key, &exit)), ..row });
            }
            (
                format!("Part {part}"),
                "Drag from an exit's dot to say where it leads. Double-click to open the part.",
            )
        }
        (None, Behaviour::Group) => (
            format!("Group of {}", words::count(inside.count(), "state")),
            "A transition from here leaves any state inside. Double-click to go in.",
        ),
        (None, Behaviour::Exit) => {
            card.outlet = false;
            return;
        }
        (None, _) => return,
    };
    if let Some(Row { text, field, .. }) = card.rows.first_mut() {
        let glyphs = if let Field::Text(glyphs) = field { glyphs.as_str() } else { "" };
        let room = ink.width(&format!("{summary}  {glyphs}"), &CARD_TEXT) + 14.0;
        (card.width, *text) = (card.width.max(room.min(220.0).ceil()), summary);
    }
    card.tip = format!("{}\n{help}", card.tip);
}

/// The Add menu's entry for each part that has states.
pub fn part_offers(subject: &Subject) -> Vec<Offer> {
    let files = subject.document.available(Kind::Part);
    let offer = |name: &str| {
        let part = subject.document.part(name).filter(|part| !part.machine.states.is_empty())?;
        let mut state = State::new(Behaviour::Group);
        state.part = Some(name.into());
        let wish = words::capitalised(&name.replace(['-', '_'], " "));
        let path = states().key(&subject.free_key(&states(), &subject.def.machine.states, &wish));
        let label = name.to_owned();
        Some(Offer::entry(
            "Shared parts",
            icon::PUZZLE_PIECE,
            label,
            &part.description,
            path,
            state.to_node(),
        ))
    };
    files.iter().filter(|file| **file != subject.file).filter_map(|file| offer(file.name())).collect()
}

/// What a double-click on a state does, if it is a group.
pub fn open(key: &Name, state: &State) -> Option<Command> {
    let command = match &state.part {
        Some(part) => GroupCommand::OpenPart(part.clone()),
        None => GroupCommand::Enter(Some(key.clone())),
    };
    state.is_group().then_some(Command::Group(command))
}

/// The entries about groups in a state's right-click menu.
pub fn actions(subject: &Subject, key: &Name, state: &State) -> Vec<Offer> {
    let machine = &subject.def.machine;
    let offer = |glyph, label: &str, command| Offer::new(glyph, label, Command::Group(command));
    let mut offers = match (&state.part, state.is_group()) {
        (Some(part), _) => {
            vec![offer(icon::PUZZLE_PIECE, "Open the part", GroupCommand::OpenPart(part.clone()))]
        }
        (None, true) => vec![
            offer(icon::SIGN_IN, "Go into the group", GroupCommand::Enter(Some(key.clone()))),
            offer(icon::ARROWS_IN_SIMPLE, "Fold or unfold", GroupCommand::ToggleFold(key.clone())),
            offer(icon::PUZZLE_PIECE, "Turn into a shared part…", GroupCommand::MakePart(states().key(key))),
            offer(icon::SELECTION_SLASH, "Ungroup", GroupCommand::Ungroup(key.clone())),
        ],
        (None, false) => Vec::new(),
    };
    offers.push(offer(icon::SQUARES_FOUR, "Make a group", GroupCommand::Make));
    if let Some((parent, group)) = state.parent.as_ref().and_then(|it| machine.states.get_key_value(it)) {
        let name = machine.label(parent);
        if group.first.as_ref() != Some(key) {
            let (label, path) = (format!("Begin {name} here"), states().key(parent).key("first"));
            offers.push(Offer::new(
                icon::PLAY,
                &label,
                Command::Set { label: label.clone(), path, value: key.to_node() },
            ));
        }
        offers.push(offer(icon::SIGN_OUT, &format!("Take out of {name}"), GroupCommand::TakeOut));
    }
    offers
}

/// The fields that mean nothing for this kind of state, or that something else shows.
pub fn hidden_fields(subject: &Subject, state: &State) -> Vec<&'static str> {
    let mut hidden = vec!["arguments"];
    hidden.extend::<&[&str]>(match (&state.part, state.behaviour) {
        (Some(_), Behaviour::Group) => &["behaviour", "speed", "focus", "first"],
        (None, Behaviour::Group) if state.first.is_some() => &["behaviour", "speed", "focus", "part"],
        (None, Behaviour::Exit) => &[
            "speed",
            "focus",
            "range",
            "half_angle",
            "fill_rate",
            "keep_memory",
            "target",
            "on_entry",
            "on_exit",
            "first",
            "part",
        ],
        (None, _) if !state.is_group() && state.first.is_none() => &["first", "part"],
        _ => &[],
    });
    hidden.extend((!subject.def.machine.states.values().any(|it| it.first.is_some())).then_some("parent"));
    hidden
}
