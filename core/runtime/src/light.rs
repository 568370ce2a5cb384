//! How lamps and ambient light add up to a light level.

use std::ops::Range;

use glam::Vec3;
use lookout_schema::Name;
use serde::{Deserialize, Serialize};

use crate::{Answer, Error, LampId, PlaceId, Query, Space, id::Arena, space::amount};

/// A lamp and a point that are more metres than this apart in height may have a floor between them.
const HEADROOM: f32 = 1.85;

/// A light that fades evenly from its centre to its rim, measured on the level.
///
/// While it is out it is a [disturbance](crate::World::add_disturbance) tagged `unlit lamp`, and a guard that
/// uses it lights it again.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LampDef {
    /// For events and debug text.
    pub name: Name,
    /// The floor under it.
    pub position: [f32; 3],
    /// How far above that it hangs. By default just under 2 m, so that, as in the preview, only walls of 2 m
    /// or more cast shadows.
    pub height: Option<f32>,
    /// How far it shines.
    pub radius: f32,
    /// The light that it adds at its centre. 1 by default. Above 1, the fully lit pool grows.
    pub brightness: f32,
    /// Whether it is lit. True by default.
    pub on: bool,
}

impl LampDef {
    /// In metres.
    pub const USUAL_HEIGHT: f32 = 1.99;

    /// A lamp that is lit.
    pub fn new(name: impl Into<Name>, position: [f32; 3], radius: f32) -> Self {
        Self { name: name.into(), position, height: None, radius, brightness: 1.0, on: true }
    }

    /// The light that a lamp adds at a distance. There is none from its rim on.
    #[doc(hidden)]
    pub fn shine(brightness: f32, radius: f32, distance: f32) -> Option<f32> {
        (distance < radius).then(|| brightness * (1.0 - distance / radius))
    }

    /// The light level, from 0 to 1, given what each lamp that is not in shadow adds.
    #[doc(hidden)]
    pub fn light_level(ambient: f32, shines: impl IntoIterator<Item = f32>) -> f32 {
        let (mut light, mut shines) = (ambient, shines.into_iter());
        while light < 1.0
            && let Some(shine) = shines.next()
        {
            light += shine;
        }
        light.min(1.0)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Lamp {
    pub name: Name,
    pub position: Vec3,
    pub height: f32,
    pub radius: f32,
    pub brightness: f32,
    /// The disturbance that it is while it is out.
    pub unlit: Option<PlaceId>,
}

impl Lamp {
    /// It is lit, whatever `def` says.
    pub fn new(def: &LampDef, space: Space) -> Result<Self, Error> {
        Ok(Self {
            name: def.name.clone(),
            position: space.point_in(def.position)?,
            height: def.height.map_or(Ok(LampDef::USUAL_HEIGHT), |height| space.length_in(height))?,
            radius: space.length_in(def.radius)?,
            brightness: amount(def.brightness)?,
            unlit: None,
        })
    }

    pub fn describe(&self, space: Space) -> LampDef {
        LampDef {
            name: self.name.clone(),
            position: space.point_out(self.position),
            height: Some(space.length_out(self.height)),
            radius: space.length_out(self.radius),
            brightness: self.brightness,
            on: self.unlit.is_none(),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Lighting {
    /// Without it, the game is asked about light.
    pub ambient: Option<f32>,
    pub lamps: Arena<LampId, Lamp>,
}

impl Lighting {
    /// How many more queries the game gets than these, because each light level takes a ray from each lamp.
    pub fn extra_rays(&self, queries: &[Query], space: Space) -> usize {
        let points =
            queries.iter().filter_map(|it| if let Query::Light { at } = it { Some(*at) } else { None });
        points.map(|at| self.rays(at, space).count().saturating_sub(1)).sum()
    }

    /// For each lamp that reaches a point of the game's: the rays that must be clear, and the light that it then adds.
    ///
    /// One runs level at the greater height of the two, so that, as in the preview, neither low cover nor the edge
    /// of a ledge casts a shadow. If they may be on different storeys, another runs upright to the lower.
    pub fn rays(
        &self,
        at: [f32; 3],
        space: Space,
    ) -> impl Iterator<Item = (impl Iterator<Item = Query>, f32)> {
        let at = Vec3::from(space.in_metres(at));
        let matters = self.ambient.is_some_and(|ambient| ambient < 1.0);
        let lit = self.lamps.iter().filter(move |(_, lamp)| matters && lamp.unlit.is_none());
        lit.filter_map(move |(_, lamp)| {
            let distance = lamp.position.truncate().distance(at.truncate());
            let shine = LampDef::shine(lamp.brightness, lamp.radius, distance)?;
            let bulb = lamp.position + Vec3::Z * lamp.height;
            let (lower, top) = if bulb.z < at.z { (bulb, at.z) } else { (at, bulb.z) };
            let ray = |from, to| Query::CloseLine { from: space.point_out(from), to: space.point_out(to) };
            let upright = (top - lower.z > HEADROOM).then(|| ray(lower, lower.with_z(top)));
            Some((std::iter::once(ray(bulb.with_z(top), at.with_z(top))).chain(upright), shine))
        })
    }

    /// Puts a query to the game, or works it out from rays if it is about light that the world knows.
    pub fn answer(&self, query: Query, space: Space, mut ask: impl FnMut(Query) -> Answer) -> Answer {
        let (Query::Light { at }, Some(ambient)) = (query, self.ambient) else { return ask(query) };
        let shines = self
            .rays(at, space)
            .filter_map(|(mut rays, shine)| rays.all(|ray| shines_through(ask(ray))).then_some(shine));
        Answer::Amount(LampDef::light_level(ambient, shines))
    }
}

fn shines_through(answer: Answer) -> bool {
    answer != Answer::Clear(false)
}

/// The queries of an open step as the game gets them: those about light have given way to lamps' rays.
#[derive(Clone, Debug, Default)]
pub(crate) struct LampRays {
    /// Without it, the step's queries go to the game as they are.
    pub ambient: Option<f32>,
    /// The other queries in their order, and then the rays.
    pub queries: Vec<Query>,
    /// For each lamp that reaches a point: that point, the light that it brings, and its rays among the queries.
    pub shines: Vec<([f32; 3], f32, Range<usize>)>,
}

impl LampRays {
    pub fn ask(&mut self, asked: &[Query], lighting: &Lighting, space: Space) {
        self.ambient = lighting.ambient;
        if self.ambient.is_none() {
            return;
        }
        self.queries.extend(asked.iter().filter(|query| !matches!(query, Query::Light { .. })));
        for query in asked {
            let Query::Light { at } = *query else { continue };
            // Guards who look at the same target share its rays.
            if self.shines.iter().all(|(known, ..)| *known != at) {
                for (rays, shine) in lighting.rays(at, space) {
                    let first = self.queries.len();
                    self.queries.extend(rays);
                    self.shines.push((at, shine, first..self.queries.len()));
                }
            }
        }
    }

    /// Turns the game's answers into one for each query that was `asked`.
    pub fn answers<'a>(&'a self, asked: &'a [Query], given: &'a [Answer]) -> impl Iterator<Item = Answer> {
        let answer = |index: usize| given.get(index).copied().unwrap_or_default();
        let mut others = 0..;
        asked.iter().map(move |query| {
            let (Query::Light { at }, Some(ambient)) = (query, self.ambient) else {
                return others.next().map(answer).unwrap_or_default();
            };
            let is_clear = |rays: &Range<usize>| {
                given.iter().take(rays.end).skip(rays.start).all(|answer| shines_through(*answer))
            };
            let shines = self.shines.iter().filter(|(point, _, rays)| point == at && is_clear(rays));
            Answer::Amount(LampDef::light_level(ambient, shines.map(|(_, shine, _)| *shine)))
        })
    }

    pub fn clear(&mut self) {
        self.ambient = None;
        self.queries.clear();
        self.shines.clear();
    }
}
