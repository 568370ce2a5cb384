//! What each arrow says. Transitions with the same ends share one arrow, and their labels stack.

use std::collections::BTreeMap;

use eframe::egui::{Rect, Vec2, vec2};
use egui_phosphor::regular as icon;
use lookout_runtime::{
    GuardView, Timer,
    def::{Action, Condition, Machine, Name, Transition},
};
use lookout_schema::Path;

use super::{
    arrows::{Arrow, Route, Source},
    order, picker,
};
use crate::{
    editor::features::graph::{
        canvas::{Caption, Card, Ink, Tag, Wire},
        subject::{Subject, key_in, states, transitions},
    },
    text::{sentence, words},
};

/// How wide a label's words may run before they wrap.
const WIDTH: f32 = 132.0;
const GAP: f32 = 2.0;
/// With more exceptions than this, a label names the states where the transition does apply, if those are fewer.
const FEW_EXCEPTIONS: usize = 2;

/// The transitions that share one arrow.
pub struct Bundle {
    from: Source,
    to: usize,
    tags: Vec<Tag>,
    /// The cards that it concerns.
    cards: Vec<Path>,
}

impl Bundle {
    /// Where words could not be read, it asks only for room for its glyphs.
    pub fn arrow(&self, ink: &Ink) -> Arrow {
        let stack =
            |size: Vec2, tag: &Tag| vec2(size.x.max(tag.rect.width()), size.y + tag.rect.height() + GAP);
        let side = Tag::glyph_size(ink);
        let glyphs = vec2((side + GAP) * self.tags.len() as f32 - GAP, side);
        let words = ink.is_legible().then(|| self.tags.iter().fold(vec2(0.0, -GAP), stack));
        Arrow { from: self.from, to: self.to, words, glyphs }
    }

    pub fn wire(mut self, route: &Route) -> Wire {
        let mut corner = route.label.min;
        for tag in &mut self.tags {
            tag.is_glyph = !route.has_words;
            if route.has_words {
                tag.rect = Rect::from_min_size(corner, vec2(route.label.width(), tag.rect.height()));
                corner.y = tag.rect.bottom() + GAP;
            } else {
                tag.rect = Rect::from_min_size(corner, Vec2::splat(route.label.height()));
                corner.x = tag.rect.right() + GAP;
            }
        }
        Wire {
            key: self.tags.first().map(|tag| tag.key.clone()),
            points: route.points.clone(),
            arrow: true,
            colour: self.tags.iter().find_map(|tag| tag.lit),
            flow: None,
            tags: self.tags,
            cards: self.cards,
        }
    }
}

/// The arrows between these cards. A state without a card counts as the innermost group that has one.
pub fn bundles(subject: &Subject, cards: &[Card], ink: &Ink) -> Vec<Bundle> {
    let machine = &subject.def.machine;
    let drawn =
        cards.iter().enumerate().filter_map(|(index, card)| Some((key_in(&states(), &card.key)?, index)));
    let drawn: BTreeMap<_, _> = drawn.collect();
    let index =
        |state: &Name| machine.nesting(state).iter().rev().find_map(|key| drawn.get(key.as_str()).copied());
    let last = subject.live.as_ref().and_then(|live| live.last_transitions(&subject.document, &subject.file));
    let (ordered, mut bundles) = (machine.ordered(), Vec::<Bundle>::new());
    let mut add = |from, to, tag, concerned: Vec<Path>| match bundles
        .iter_mut()
        .find(|it| (it.from, it.to) == (from, to))
    {
        Some(bundle) => {
            bundle.tags.push(tag);
            bundle.cards.extend(concerned);
        }
        None => bundles.push(Bundle { from, to, tags: vec![tag], cards: concerned }),
    };
    for &(key, transition) in &ordered {
        let from = transition.from.as_ref().map_or(Some(Source::Any), |from| index(from).map(Source::State));
        let (Some(from), Some(to)) = (from, index(&transition.to)) else { continue };
        let source = if let Source::State(from) = from { Some(&cards[from]) } else { None };
        let mut ends = transition.from.iter().chain([&transition.to]);
        let is_folded_away = from == Source::State(to) && ends.any(|end| !drawn.contains_key(end.as_str()));
        if is_folded_away || cards[to].faded && source.is_none_or(|source| source.faded) {
            continue;
        }
        let mut tag = tag(subject, key, transition, order::place(&ordered, key), ink);
        let was_last = last.iter().flatten().any(|last| last == key);
        tag.lit = was_last.then(|| ink.palette.state(machine, machine.innermost(&transition.to)).colour);
        let mut concerned = vec![cards[to].key.clone(), source.map_or_else(transitions, |it| it.key.clone())];
        let around = transition.from.iter().chain([&transition.to]).flat_map(|end| machine.nesting(end));
        concerned.extend(around.map(|group| states().key(group)));
        if transition.exit.is_none() && is_from_several(machine, transition) {
            concerned
                .extend(drawn.keys().filter(|it| machine.tries(transition, it)).map(|it| states().key(it)));
        }
        add(from, to, tag, concerned);
    }
    let firsts = machine.states.iter().filter_map(|(key, group)| {
        let first = group.first.as_ref().filter(|first| drawn.contains_key(first.as_str()))?;
        let tip = format!("A guard who enters {} begins in this state.", machine.label(key));
        Some((states().key(key).key("first"), first, "First", tip))
    });
    let start = machine
        .start()
        .map(|it| (Path::dotted("machine.entry"), it, "Start", "A guard starts in this state.".to_owned()));
    for (path, state, text, tip) in start.into_iter().chain(firsts) {
        let Some(to) = index(state).filter(|to| !cards[*to].faded) else { continue };
        let (glyph, colour) = (icon::PLAY, ink.palette.good);
        let caption =
            Caption { lead: glyph.to_owned(), glyph, colour, text: text.to_owned(), notes: Vec::new() };
        let mut tag = Tag::new(path, caption, WIDTH, ink);
        tag.tip = format!("{tip} Drag the arrow's head to another.");
        add(Source::Start, to, tag, vec![cards[to].key.clone()]);
    }
    bundles
}

/// Whether it starts at any state or at a group, and so can have exceptions.
pub fn is_from_several(machine: &Machine, transition: &Transition) -> bool {
    transition.from.as_ref().is_none_or(|from| machine.states.get(from).is_some_and(|it| it.first.is_some()))
}

/// `place` is its number among those that leave the same place, and how many those are.
fn tag(subject: &Subject, key: &Name, transition: &Transition, place: (usize, usize), ink: &Ink) -> Tag {
    let (machine, palette) = (&subject.def.machine, ink.palette);
    let number = if place.1 > 1 { format!("{}.", place.0) } else { String::new() };
    let (lead, colour) = match &transition.from {
        Some(from) if transition.exit.is_some() => {
            (icon::SIGN_OUT.to_owned(), palette.state(machine, from).colour)
        }
        Some(from) => (number, palette.state(machine, from).colour),
        None => (format!("{}{number}", icon::ASTERISK), palette.relay),
    };
    let (when, as_set) = when(subject, transition);
    let mut notes =
        Vec::from_iter(as_set.as_ref().map(|_| (icon::STACK, format!("under {}", subject.layer_names()))));
    notes.extend(exceptions(machine, transition).map(|words| (icon::PROHIBIT, words)));
    notes.extend(transition.at.as_ref().map(|at| (icon::SIGN_IN, format!("at {at}"))));
    notes.extend(transition.actions.iter().map(|action| (action_glyph(action), sentence::action(action))));

    let mut tip =
        Vec::from_iter(notes.iter().map(|(glyph, words)| format!("{glyph} {}", words::capitalised(words))));
    tip.extend(as_set.map(|words| format!("With no layer: {words}.")));
    tip.extend(
        (place.1 > 1 && transition.exit.is_none())
            .then(|| format!("Number {} of {} to be tried.", place.0, place.1)),
    );
    let text = transition.label.as_deref().or(transition.exit.as_deref()).unwrap_or(&when).to_owned();
    let caption = Caption { lead, glyph: picker::glyph(&transition.when), colour, text, notes };
    let mut tag = Tag::new(transitions().key(key), caption, WIDTH, ink);
    tag.name = format!("{}: {when}", ends(subject, transition));
    if let Some((guard, tried)) = subject.live.as_ref().and_then(|live| live.guard().zip(live.tried(key))) {
        let (holds, timer) = (guard.holds(&tried.when), slowest_timer(guard, &tried.when));
        (tag.holds, tag.progress) = (Some(holds), timer.map(share));
        tip.push(format!("It {} now.", if holds { "holds" } else { "does not hold" }));
        tip.extend(timer.map(|timer| format!("Its timer is at {}.", timer_words(timer))));
    }
    tag.tip = tip.join("\n");
    tag
}

/// Its condition with the values in force, and with the preset's own if a layer makes those differ.
pub fn when(subject: &Subject, transition: &Transition) -> (String, Option<String>) {
    if let Some(exit) = &transition.exit {
        return (format!("leaves by the exit {exit}"), None);
    }
    let in_force = sentence::transition(subject.in_force(), transition);
    let as_set = subject.layered.as_ref().map(|_| sentence::transition(&subject.def, transition));
    let as_set = as_set.filter(|as_set| *as_set != in_force);
    (in_force, as_set)
}

fn exceptions(machine: &Machine, transition: &Transition) -> Option<String> {
    if !is_from_several(machine, transition) || transition.except.is_empty() {
        return None;
    }
    let list =
        |states: &[&Name]| Vec::from_iter(states.iter().map(|it| machine.label(it).as_str())).join(", ");
    let except: Vec<_> = transition.except.iter().collect();
    let only: Vec<_> = machine
        .states
        .iter()
        .filter(|(key, state)| state.first.is_none() && machine.tries(transition, key))
        .map(|(key, _)| key)
        .collect();
    Some(match except.len() > FEW_EXCEPTIONS && (1..except.len()).contains(&only.len()) {
        true => format!("only in {}", list(&only)),
        false => format!("not in {}", list(&except)),
    })
}

pub fn action_glyph(action: &Action) -> &'static str {
    match action {
        Action::Cue(_) => icon::CHAT_TEARDROP,
        Action::Relay(_) => icon::BROADCAST,
        _ => icon::LIGHTNING,
    }
}

/// "Patrol to Combat".
pub fn ends(subject: &Subject, transition: &Transition) -> String {
    let machine = &subject.def.machine;
    let from = transition.from.as_ref().map_or("Any state", |from| machine.label(from));
    format!("{from} to {}", machine.label(&transition.to))
}

pub fn timer_words(timer: Timer) -> String {
    format!("{:.1} of {} s", timer.elapsed, words::number(timer.length))
}

fn share(timer: Timer) -> f32 {
    if timer.length > 0.0 { timer.elapsed / timer.length } else { 1.0 }
}

fn slowest_timer(guard: GuardView, condition: &Condition) -> Option<Timer> {
    let mut timers = Vec::new();
    condition.walk(&mut |part| timers.extend(guard.timer(part)));
    timers.into_iter().min_by(|a, b| share(*a).total_cmp(&share(*b)))
}
