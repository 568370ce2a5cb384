//! Finds guards who go round and round a few states and stay in none.

use std::{collections::BTreeMap, ops::Range};

use lookout_runtime::{Cause, def::PresetDef};
use lookout_schema::Name;

use crate::{
    def::Tuning,
    host::{Event, EventKind, GuardEvent, Stage},
    run::Recording,
};

/// A guard who stays in a state for longer than this many seconds has settled there.
const BRIEF: f64 = 1.02;
/// A stay of up to this many looks ended at the first chance.
const LOOKS: f64 = 1.5;
/// One transition must be taken so often, with the guard never settling between.
const LEAST_LAPS: usize = 5;

/// One spell in which a guard kept changing between the same states.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Flicker {
    /// Who.
    pub guard: Name,
    /// The preset that it had.
    pub preset: Name,
    /// The labels of the states, in the order that it left them.
    pub states: Vec<Name>,
    /// The keys of the transitions that it kept taking, in the same order.
    pub transitions: Vec<Name>,
    /// How many times it took one of them.
    pub changes: usize,
    /// From the first of those times to the last.
    pub seconds: Range<f64>,
    /// When it had taken each of them once.
    pub first_lap: f64,
}

impl Flicker {
    /// Every one of a run, in order of time.
    pub(in crate::run) fn all(recording: &Recording) -> Vec<Self> {
        let mut finder = FlickerFinder::new(recording.stage());
        recording.events().iter().for_each(|event| finder.note(event));
        finder.finish()
    }
}

/// Reads a run's events in order, and keeps only a tally for each guard.
pub(super) struct FlickerFinder<'a> {
    stage: &'a Stage,
    guards: BTreeMap<Name, Watched>,
    found: Vec<Flicker>,
}

struct Watched {
    tunings: Vec<(f32, Tuning)>,
    /// When it entered its present state.
    entered: f64,
    /// The transitions that it has taken since it last settled.
    spell: Vec<Tally>,
}

struct Tally {
    transition: Name,
    preset: Name,
    from: Name,
    count: usize,
    seconds: Range<f64>,
    /// Whether it has always waited for a timer that took some time.
    timed: bool,
}

impl<'a> FlickerFinder<'a> {
    pub fn new(stage: &'a Stage) -> Self {
        let def = stage.def();
        let watched = |guard| Watched { tunings: def.tunings(guard), entered: 0.0, spell: Vec::new() };
        let guards = def.guards.iter().map(|guard| (guard.name.clone(), watched(guard))).collect();
        Self { stage, guards, found: Vec::new() }
    }

    pub fn note(&mut self, event: &Event) {
        let EventKind::Guard(GuardEvent::State { from, to, transition: Some(transition), cause, .. }) =
            &event.kind
        else {
            return;
        };
        // A state that enters itself again only restarts its timers.
        let Some(guard) = self.guards.get_mut(&event.who).filter(|_| from != to) else { return };
        let now = self.stage.seconds(event.tick);
        let Some((_, tuning)) = guard.tunings.iter().rfind(|(since, _)| f64::from(*since) <= now) else {
            return;
        };
        let preset = self.stage.preset(tuning);
        let interval =
            preset.map_or_else(|| PresetDef::default().meter.interval, |it| it.def().meter.interval);
        let at_once = LOOKS * f64::from(interval).max(self.stage.seconds(1));
        let stay = now - std::mem::replace(&mut guard.entered, now);
        if stay > BRIEF.max(at_once) {
            self.found.extend(flicker(&event.who, std::mem::take(&mut guard.spell)));
        }
        let timed = *cause == Cause::Timer && stay > at_once;
        match guard.spell.iter_mut().find(|tally| (&tally.transition, &tally.from) == (transition, from)) {
            Some(tally) => {
                tally.count += 1;
                tally.seconds.end = now;
                tally.timed &= timed;
            }
            None => guard.spell.push(Tally {
                transition: transition.clone(),
                preset: tuning.preset.clone(),
                from: from.clone(),
                count: 1,
                seconds: now..now,
                timed,
            }),
        }
    }

    pub fn finish(mut self) -> Vec<Flicker> {
        self.found.extend(self.guards.into_iter().filter_map(|(name, guard)| flicker(&name, guard.spell)));
        self.found.sort_by(|a, b| a.seconds.start.total_cmp(&b.seconds.start));
        self.found
    }
}

fn flicker(guard: &Name, mut spell: Vec<Tally>) -> Option<Flicker> {
    // What was taken once led into it or out of it.
    spell.retain(|tally| tally.count > 1);
    // States that take turns by their timers, like a blinking camera, are meant to.
    if spell.iter().all(|tally| tally.count < LEAST_LAPS) || spell.iter().all(|tally| tally.timed) {
        return None;
    }
    let distinct = |name: fn(&Tally) -> &Name| {
        let mut names = Vec::new();
        for name in spell.iter().map(name) {
            if !names.contains(name) {
                names.push(name.clone());
            }
        }
        names
    };
    let (first, last) = (spell.first()?, spell.last()?);
    Some(Flicker {
        guard: guard.clone(),
        preset: first.preset.clone(),
        states: distinct(|tally| &tally.from),
        transitions: distinct(|tally| &tally.transition),
        changes: spell.iter().map(|tally| tally.count).sum(),
        seconds: first.seconds.start..spell.iter().map(|tally| tally.seconds.end).fold(0.0, f64::max),
        first_lap: last.seconds.start,
    })
}
