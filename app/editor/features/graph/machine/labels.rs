//! What each arrow says. Transitions with the same ends share one arrow, and their labels stack.

use eframe::egui::{Color32, Rect, Vec2, vec2};
use egui_phosphor::regular as icon;
use lookout_runtime::{
    GuardView, Timer,
    def::{Condition, Name, Transition},
};
use lookout_schema::Path;

use super::{
    arrows::{Arrow, Route, Source},
    order, sentence,
};
use crate::{
    editor::features::graph::{
        canvas::{Ink, Tag, Wire},
        subject::{Subject, transitions},
    },
    text::words,
};

/// How wide a label's words may run: from a state, and from any state, where there is usually more room.
const WIDTHS: (f32, f32) = (112.0, 160.0);
const STACK_GAP: f32 = 2.0;

pub struct Bundle {
    from: Source,
    to: usize,
    tags: Vec<Tag>,
}

impl Bundle {
    pub fn arrow(&self) -> Arrow {
        let stack = |size: Vec2, tag: &Tag| {
            vec2(size.x.max(tag.rect.width()), size.y + tag.rect.height() + STACK_GAP)
        };
        Arrow { from: self.from, to: self.to, label: self.tags.iter().fold(vec2(0.0, -STACK_GAP), stack) }
    }

    pub fn wire(mut self, route: &Route) -> Wire {
        let mut corner = route.label.min;
        for tag in &mut self.tags {
            tag.rect = Rect::from_min_size(corner, vec2(route.label.width(), tag.rect.height()));
            corner.y = tag.rect.bottom() + STACK_GAP;
        }
        Wire {
            key: self.tags.first().map(|tag| tag.key.clone()),
            points: route.points.clone(),
            arrow: true,
            colour: self.tags.iter().find_map(|tag| tag.lit),
            flow: None,
            tags: self.tags,
        }
    }
}

pub fn bundles(subject: &Subject, ink: &Ink) -> Vec<Bundle> {
    let machine = &subject.def.machine;
    let mut bundles: Vec<Bundle> = Vec::new();
    for (key, transition) in machine.ordered() {
        let index = |state: &Name| machine.states.get_index_of(state);
        let from = transition.from.as_ref().map_or(Some(Source::Any), |from| index(from).map(Source::State));
        let (Some(from), Some(to)) = (from, index(&transition.to)) else { continue };
        let tag = tag(subject, key, transition, ink);
        match bundles.iter_mut().find(|bundle| (bundle.from, bundle.to) == (from, to)) {
            Some(bundle) => bundle.tags.push(tag),
            None => bundles.push(Bundle { from, to, tags: vec![tag] }),
        }
    }
    if let Some(to) = machine.start().and_then(|entry| machine.states.get_index_of(entry)) {
        let mut tag = Tag::new(
            Path::dotted("machine.entry"),
            (icon::PLAY.to_owned(), ink.palette.good),
            "Start",
            WIDTHS.0,
            ink,
        );
        tag.tip = "A guard starts in this state. Right-click another state to start there.".to_owned();
        bundles.push(Bundle { from: Source::Start, to, tags: vec![tag] });
    }
    bundles
}

fn tag(subject: &Subject, key: &Name, transition: &Transition, ink: &Ink) -> Tag {
    let (machine, palette) = (&subject.def.machine, ink.palette);
    let rivals = order::rivals(machine, transition.from.as_ref());
    let place = rivals.iter().position(|rival| *rival == key).filter(|_| rivals.len() > 1);
    let number = place.map(|place| (place + 1).to_string()).unwrap_or_default();
    let (lead, width): ((String, Color32), _) = match &transition.from {
        Some(from) => ((number, palette.state(machine, from).colour), WIDTHS.0),
        None => ((format!("{}{number}", icon::ASTERISK), palette.relay), WIDTHS.1),
    };
    let when = sentence::condition(&subject.def, &transition.when);
    let mut tag =
        Tag::new(transitions().key(key), lead, transition.label.as_deref().unwrap_or(&when), width, ink);
    tag.name = format!("{}: {when}", ends(subject, transition));

    let mut tip = Vec::new();
    if transition.from.is_none() && !transition.except.is_empty() {
        let except: Vec<_> = transition.except.iter().map(|state| machine.label(state).as_str()).collect();
        tip.push(format!("Not in {}.", except.join(", ")));
    }
    tip.extend(place.map(|place| format!("Number {} of {} to be tried.", place + 1, rivals.len())));
    tip.extend(transition.actions.iter().map(|action| format!("It {}.", sentence::action(action))));
    if let Some((live, guard)) = subject.live.as_ref().and_then(|live| Some((live, live.guard()?))) {
        tag.lit =
            (live.last_transition() == Some(key)).then(|| palette.state(machine, &transition.to).colour);
        if transition.leaves(guard.state_key()) {
            let (holds, timer) = (guard.holds(&transition.when), slowest_timer(guard, &transition.when));
            (tag.holds, tag.progress) = (Some(holds), timer.map(share));
            tip.push(format!("It {} now.", if holds { "holds" } else { "does not hold" }));
            tip.extend(timer.map(|timer| format!("Its timer is at {}.", timer_words(timer))));
        }
    }
    tag.tip = tip.join("\n");
    tag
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
