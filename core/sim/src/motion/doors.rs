use glam::Vec2;

use super::Track;
use crate::{
    def::DoorDef,
    geometry::{BODY_RADIUS, Segment},
};

/// How far before a door a walker opens it, and how far after it shuts it.
const REACH: f32 = 0.6;
/// A route that comes this near a door goes through it.
const TOUCH: f32 = 0.001;

/// Someone who may want a door opened.
pub(crate) struct DoorUser<'a> {
    pub at: Vec2,
    /// Its way, while it is walking.
    pub track: Option<&'a Track>,
    /// The most that it walks in a tick.
    pub stride: f32,
}

/// Why each door is open.
#[derive(Clone, Debug)]
pub(crate) struct Doors(Vec<Door>);

#[derive(Clone, Debug)]
struct Door {
    line: Segment,
    locked: bool,
    left_open: bool,
    /// Someone is passing through.
    held: bool,
}

impl Doors {
    pub fn new(doors: &[DoorDef]) -> Self {
        let door = |def: &DoorDef| Door {
            line: Segment::new(def.from, def.to),
            locked: def.locked,
            left_open: def.open,
            held: false,
        };
        Self(doors.iter().map(door).collect())
    }

    pub fn is_open(&self, door: usize) -> bool {
        self.0.get(door).is_some_and(|door| door.left_open || door.held)
    }

    pub fn is_left_open(&self, door: usize) -> bool {
        self.0.get(door).is_some_and(|door| door.left_open)
    }

    pub fn leave(&mut self, door: usize, open: bool) {
        if let Some(door) = self.0.get_mut(door) {
            (door.left_open, door.held) = (open, false);
        }
    }

    /// Whether a line keeps out of every closed door.
    pub fn allow(&self, line: Segment) -> bool {
        self.0.iter().all(|door| door.left_open || door.held || line.crossing(door.line).is_none())
    }

    /// Opens a door for whoever is about to pass, and lets it shut once they are through.
    pub fn swing<'a>(&mut self, door: usize, mut door_users: impl Iterator<Item = DoorUser<'a>>) {
        let Some(door) = self.0.get_mut(door).filter(|door| !door.locked && !door.left_open) else { return };
        door.held = door_users.any(|DoorUser { at, track, stride }| {
            let (distance, reach) = (door.line.distance(at), stride + REACH);
            let leads_through = |track: &Track| track.stretch(0.0, reach).any(|it| it.gap(door.line) < TOUCH);
            let in_the_way = distance < if track.is_some() { REACH } else { BODY_RADIUS };
            (door.held && in_the_way) || (distance < reach + 4.0 * REACH && track.is_some_and(leads_through))
        });
    }
}
