//! Puts names to the runtime's ids.

use lookout_runtime::{self as runtime, Source};

use super::{Event, EventKind, Simulation};

impl Simulation {
    /// One of the runtime's events, with names for its ids.
    pub(crate) fn named(&self, event: &runtime::Event) -> Option<Event> {
        use runtime::EventKind as Raw;
        let name = |source: Source| self.name_of(source).cloned();
        let target = |id: Option<_>| name(Source::Target(id?));
        let kind = match event.kind.clone() {
            Raw::Awareness { source, from, to, place, cause, .. } => {
                EventKind::Awareness { target: name(source), from, to, place: place.into(), cause }
            }
            Raw::Meter { source, mark, rising, .. } => {
                EventKind::Meter { target: name(source), mark, rising }
            }
            Raw::Highest { from, to, .. } => EventKind::Highest { from, to },
            Raw::State { from, to, transition, cause, .. } => {
                EventKind::State { from, to, transition, cause }
            }
            Raw::Target { from, to, .. } => EventKind::Target { from: target(from), to: target(to) },
            Raw::Cue { cue, text, cause, .. } => EventKind::Cue { cue, text, cause },
            Raw::Heard { kind, source, place, .. } => {
                EventKind::Heard { kind, target: name(source), place: place.into() }
            }
            Raw::Danger { source, level, .. } => EventKind::Danger { target: name(source), level },
            Raw::RelaySent { relay, radius, .. } => EventKind::RelaySent { relay, radius },
            Raw::RelayReceived { relay, from, .. } => {
                EventKind::RelayReceived { relay, from: name(Source::Ally(from))? }
            }
            Raw::Search { centre, radius, .. } => EventKind::Search { centre: centre.into(), radius },
            Raw::SearchEnd => EventKind::SearchEnd,
            _ => return None,
        };
        Some(Event { tick: self.tick(), who: name(Source::Ally(event.guard))?, kind })
    }
}
