//! Tagged places and named routes: what a game tells guards about where they can go.

use glam::Vec3;
use lookout_schema::Name;
use serde::{Deserialize, Serialize};

use crate::{Error, PlaceId, Space, TargetId, id::Arena};

/// Somewhere that guards can go to and use, such as an alarm.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PlaceDef {
    /// For events and debug text.
    pub name: Name,
    /// On the floor. A guard stops within 1 m of it.
    pub position: [f32; 3],
    /// What presets ask for it by.
    pub tags: Vec<Name>,
}

impl PlaceDef {
    /// A guard that checks spots looks into the places with this tag first.
    pub const HIDING: &str = "hiding";
    /// The tag of a lamp that is out.
    pub const UNLIT_LAMP: &str = "unlit lamp";
    /// The tag of a door that should be shut, and was left open.
    pub const OPEN_DOOR: &str = "open door";

    /// A place with no tags yet.
    pub fn new(name: impl Into<Name>, position: [f32; 3]) -> Self {
        Self { name: name.into(), position, tags: Vec::new() }
    }

    /// The same with one more tag.
    #[must_use]
    pub fn tagged(mut self, tag: impl Into<Name>) -> Self {
        self.tags.push(tag.into());
        self
    }
}

/// Points that any guard can be told to walk between.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct RouteDef {
    /// What presets ask for it by.
    pub name: Name,
    /// On the floor, in order.
    pub points: Vec<[f32; 3]>,
    /// Whether the last point leads on to the first. Otherwise a guard turns round at each end. True by default.
    pub looped: bool,
}

impl RouteDef {
    /// A loop.
    pub fn new(name: impl Into<Name>, points: Vec<[f32; 3]>) -> Self {
        Self { name: name.into(), points, looped: true }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Place {
    pub name: Name,
    pub position: Vec3,
    pub tags: Vec<Name>,
    /// What guards notice of it, if it is a disturbance.
    pub thing: Option<TargetId>,
}

impl Place {
    pub fn new(def: PlaceDef, space: Space) -> Result<Self, Error> {
        Ok(Self { name: def.name, position: space.point_in(def.position)?, tags: def.tags, thing: None })
    }

    pub fn describe(&self, space: Space) -> PlaceDef {
        PlaceDef {
            name: self.name.clone(),
            position: space.point_out(self.position),
            tags: self.tags.clone(),
        }
    }
}

impl Arena<PlaceId, Place> {
    pub fn tagged<'a>(&'a self, tag: &'a str) -> impl Iterator<Item = (PlaceId, &'a Place)> {
        self.iter().filter(move |(_, place)| place.tags.iter().any(|own| own == tag))
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Route {
    pub name: Name,
    pub points: Vec<Vec3>,
    pub looped: bool,
}

impl Route {
    pub fn new(def: RouteDef, space: Space) -> Result<Self, Error> {
        let points = def.points.into_iter().map(|point| space.point_in(point)).collect::<Result<_, _>>()?;
        Ok(Self { name: def.name, points, looped: def.looped })
    }

    /// The point that a guard is bound for after passing so many.
    pub fn point_after(&self, passed: usize) -> Option<Vec3> {
        self.points.get(index_after(passed, self.points.len(), self.looped)).copied()
    }
}

/// How many points are passed in going once round `count` of them, or else there and back. It is at least 1.
pub(crate) fn round_length(count: usize, looped: bool) -> usize {
    let length = if looped { count } else { (2 * count).saturating_sub(2) };
    length.max(1)
}

/// Which of `count` points comes after passing so many, going round them or else to and fro.
pub(crate) fn index_after(passed: usize, count: usize, looped: bool) -> usize {
    let count = count.max(1);
    let round = round_length(count, looped);
    let along = passed % round;
    if along < count { along } else { round - along }
}
