//! Parts of the floor that give facts, hide, or change what is heard.

use glam::{Vec2, Vec3};
use lookout_schema::Name;
use serde::{Deserialize, Serialize};

use crate::{Error, Gait, Space, ZoneId, facts::Facts, id::Arena, space::amount};

/// Feet this many metres under a zone's lowest corner are still in it, on uneven ground.
const BELOW: f32 = 0.5;
/// In metres, as are the next. It keeps a zone out of the storey above.
const USUAL_HEIGHT: f32 = 2.0;
const USUAL_SEEN_WITHIN: f32 = 2.0;

/// A zone to add. Lengths are in the game's units.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ZoneDef {
    /// For explanations.
    pub name: Name,
    /// Three or more corners on its floor, in order.
    pub outline: Vec<[f32; 3]>,
    /// How far it reaches above its highest corner. 2 m by default.
    pub height: Option<f32>,
    /// A target has these while its feet are inside. Where several give one fact, the greatest value counts.
    pub facts: Vec<(Name, f32)>,
    /// A target inside that is no taller than this is not seen, as in tall grass.
    pub hides_below: f32,
    /// A guard this near sees it all the same. 2 m by default.
    pub seen_within: Option<f32>,
    /// Scales how far `walk` and `run` noises carry from inside it. 1 by default.
    pub footsteps: f32,
    /// A noise that carries no further than this is drowned out, if it or the listener is inside.
    pub masking: f32,
    /// A target that moves inside leaves traces of this kind, as in snow.
    pub trail: Option<Name>,
}

impl ZoneDef {
    /// A zone that does nothing yet.
    pub fn new(name: impl Into<Name>, outline: Vec<[f32; 3]>) -> Self {
        Self {
            name: name.into(),
            outline,
            height: None,
            facts: Vec::new(),
            hides_below: 0.0,
            seen_within: None,
            footsteps: 1.0,
            masking: 0.0,
            trail: None,
        }
    }
}

/// A zone in the runtime's own space.
#[derive(Clone, Debug)]
pub(crate) struct Zone {
    pub name: Name,
    pub outline: Vec<Vec2>,
    /// Opposite corners of the box round it.
    pub bounds: [Vec3; 2],
    pub facts: Facts,
    pub hides_below: f32,
    pub seen_within: f32,
    pub footsteps: f32,
    pub masking: f32,
    pub trail: Option<Name>,
}

impl Zone {
    pub fn new(def: ZoneDef, space: Space) -> Result<Self, Error> {
        let corners: Vec<_> = def.outline.iter().map(|&at| space.point_in(at)).collect::<Result<_, _>>()?;
        let [first, _, _, ..] = corners[..] else { return Err(Error::TooFewCorners) };
        let length = |given: Option<f32>, usual| given.map_or(Ok(usual), |length| space.length_in(length));
        let [low, high] = [Vec3::min, Vec3::max].map(|pick| corners.iter().copied().fold(first, pick));
        Ok(Self {
            outline: corners.iter().map(|corner| corner.truncate()).collect(),
            bounds: [low - Vec3::Z * BELOW, high + Vec3::Z * length(def.height, USUAL_HEIGHT)?],
            facts: Facts::checked(def.facts)?,
            hides_below: space.length_in(def.hides_below)?,
            seen_within: length(def.seen_within, USUAL_SEEN_WITHIN)?,
            footsteps: amount(def.footsteps)?,
            masking: space.length_in(def.masking)?,
            trail: def.trail,
            name: def.name,
        })
    }

    /// Its corners all come out at the height of the lowest.
    pub fn describe(&self, space: Space) -> ZoneDef {
        let [floor, top] = [self.bounds[0].z + BELOW, self.bounds[1].z];
        ZoneDef {
            name: self.name.clone(),
            outline: self.outline.iter().map(|corner| space.point_out(corner.extend(floor))).collect(),
            height: Some(space.length_out(top - floor)),
            facts: self.facts.list().to_vec(),
            hides_below: space.length_out(self.hides_below),
            seen_within: Some(space.length_out(self.seen_within)),
            footsteps: self.footsteps,
            masking: space.length_out(self.masking),
            trail: self.trail.clone(),
        }
    }

    /// By the even-odd rule.
    pub fn contains(&self, point: Vec3) -> bool {
        let [low, high] = self.bounds;
        let sides = self.outline.iter().zip(self.outline.iter().cycle().skip(1));
        let is_crossed = |(from, to): &(&Vec2, &Vec2)| {
            let is_left = (**to - **from).perp_dot(point.truncate() - **from) > 0.0;
            (from.y > point.y) != (to.y > point.y) && is_left == (to.y > point.y)
        };
        point.cmpge(low).all() && point.cmple(high).all() && sides.filter(is_crossed).count() % 2 == 1
    }
}

pub(crate) type Zones = Arena<ZoneId, Zone>;

impl Zones {
    pub fn at(&self, point: Vec3) -> impl Iterator<Item = (ZoneId, &Zone)> {
        self.iter().filter(move |(_, zone)| zone.contains(point))
    }

    /// What the ground at a place multiplies the range of a noise by.
    pub fn ground_factor(&self, kind: &str, place: Vec3) -> f32 {
        if self.slots.is_empty() || Gait::ALL.iter().all(|gait| gait.noise() != kind) {
            return 1.0;
        }
        self.at(place).map(|(_, zone)| zone.footsteps).product()
    }

    /// The zone that drowns out a noise of this range between two places.
    pub fn masking(&self, range: f32, places: [Vec3; 2]) -> Option<&Zone> {
        let mut loud =
            self.iter().map(|(_, zone)| zone).filter(|zone| zone.masking > 0.0 && range <= zone.masking);
        loud.find(|zone| places.iter().any(|place| zone.contains(*place)))
    }
}
