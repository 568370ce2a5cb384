//! Footprints, blood and scent: marks that fade, each linked to the next that its maker left.

use std::collections::VecDeque;

use glam::Vec3;
use lookout_schema::Name;
use serde::{Deserialize, Serialize};

use crate::{TargetId, time::Time};

/// A trace to leave. A game can report one every frame: see [`SPACING`](Self::SPACING).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TraceDef {
    /// What senses ask for it by.
    pub kind: Name,
    /// On the floor.
    pub place: [f32; 3],
    /// Keeps trails that cross apart. No guard learns who it was.
    pub maker: Option<TargetId>,
    /// Seconds until it has faded.
    pub lifetime: f32,
}

impl TraceDef {
    /// The lifetime of a new one, in seconds.
    pub const USUAL_LIFETIME: f32 = 60.0;
    /// A trace within these metres of its maker's last of the same kind is not kept.
    pub const SPACING: f32 = 0.7;
    /// One further than these metres from that starts a new trail.
    pub const LONGEST_LINK: f32 = 4.0;
    /// The most that a world keeps. The oldest gives way to a new one.
    pub const MOST: usize = 2048;

    /// A trace with the usual lifetime.
    pub fn new(kind: impl Into<Name>, place: [f32; 3], maker: Option<TargetId>) -> Self {
        Self { kind: kind.into(), place, maker, lifetime: Self::USUAL_LIFETIME }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Trace {
    /// Counts up in order of laying.
    pub serial: u64,
    /// The serial of its trail's first trace.
    pub trail: u64,
    pub next: Option<u64>,
    pub kind: Name,
    pub maker: Option<TargetId>,
    pub position: Vec3,
    pub laid: Time,
    pub fades: Time,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Traces {
    /// Oldest first. Some may have faded.
    pub kept: VecDeque<Trace>,
    pub laid: u64,
}

impl Traces {
    pub fn lay(&mut self, kind: &Name, maker: Option<TargetId>, position: Vec3, lifetime: f32, now: Time) {
        let serial = self.laid;
        let last = self.kept.iter_mut().rev().find(|last| last.maker == maker && last.kind == *kind);
        let mut trail = serial;
        if let Some(last) = last.filter(|last| now < last.fades) {
            let gap = last.position.distance(position);
            if gap < TraceDef::SPACING {
                return;
            }
            if gap <= TraceDef::LONGEST_LINK {
                (trail, last.next) = (last.trail, Some(serial));
            }
        }
        if self.kept.len() >= TraceDef::MOST {
            self.kept.retain(|trace| now < trace.fades);
        }
        if self.kept.len() >= TraceDef::MOST {
            self.kept.pop_front();
        }
        self.laid = serial.wrapping_add(1);
        let (kind, fades) = (kind.clone(), now.plus(lifetime));
        self.kept.push_back(Trace { serial, trail, next: None, kind, maker, position, laid: now, fades });
    }

    pub fn drop_faded(&mut self, now: Time) {
        while self.kept.front().is_some_and(|oldest| oldest.fades <= now) {
            self.kept.pop_front();
        }
    }

    pub fn live(&self, now: Time) -> impl Iterator<Item = &Trace> {
        self.kept.iter().filter(move |trace| now < trace.fades)
    }

    /// The trace with this serial, unless it has faded.
    pub fn get(&self, serial: u64, now: Time) -> Option<&Trace> {
        let index = self.kept.binary_search_by_key(&serial, |trace| trace.serial).ok()?;
        self.kept.get(index).filter(|trace| now < trace.fades)
    }

    /// Whether traces read from a save are in order and link only onward, so that following them ends.
    pub fn is_valid(&self) -> bool {
        self.kept.iter().is_sorted_by(|a, b| a.serial < b.serial)
            && self.kept.iter().all(|it| it.serial < self.laid && it.next.is_none_or(|next| next > it.serial))
    }
}
