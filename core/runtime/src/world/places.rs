//! The places, routes and traces of a level.

use lookout_schema::Name;

use super::{World, capture::Call};
use crate::{
    Error, PlaceDef, PlaceId, RouteDef,
    place::{Place, Route},
};

/// One trace that has not faded yet, to draw.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct TraceView<'a> {
    /// What it is.
    pub kind: &'a Name,
    /// Where it lies.
    pub place: [f32; 3],
    /// Where the next of its trail lies.
    pub next: Option<[f32; 3]>,
    /// The share of its lifetime that is left.
    pub freshness: f32,
}

impl World {
    /// Adds a place for guards to go to.
    pub fn add_place(&mut self, def: PlaceDef) -> Result<PlaceId, Error> {
        self.capture_call(|| Call::AddPlace(Box::new(def.clone())));
        Ok(self.shared.places.insert(Place::new(def, self.shared.space)?))
    }

    /// Moves a place or changes its tags. A guard on the way to it for a tag that it has lost picks another.
    pub fn set_place(&mut self, id: PlaceId, def: PlaceDef) -> Result<(), Error> {
        self.capture_call(|| Call::SetPlace(id, Box::new(def.clone())));
        let place = self.shared.places.get_mut(id).ok_or(Error::NoSuchPlace)?;
        *place = Place { thing: place.thing, ..Place::new(def, self.shared.space)? };
        let position = place.position;
        self.move_place(id, position);
        Ok(())
    }

    /// Removes a place. A guard on the way to it picks another.
    pub fn remove_place(&mut self, id: PlaceId) -> Result<(), Error> {
        self.capture_call(|| Call::RemovePlace(id));
        if self.drop_place(id) { Ok(()) } else { Err(Error::NoSuchPlace) }
    }

    /// The place with this id, unless it has been removed.
    pub fn place(&self, id: PlaceId) -> Option<PlaceDef> {
        Some(self.shared.places.get(id)?.describe(self.shared.space))
    }

    /// Every place.
    pub fn places(&self) -> impl Iterator<Item = (PlaceId, PlaceDef)> {
        self.shared.places.iter().map(|(id, place)| (id, place.describe(self.shared.space)))
    }

    /// Adds a route, in place of any with its name. One with no points is removed.
    pub fn set_route(&mut self, def: RouteDef) -> Result<(), Error> {
        self.capture_call(|| Call::SetRoute(Box::new(def.clone())));
        let route = Route::new(def, self.shared.space)?;
        self.shared.routes.retain(|old| old.name != route.name);
        if !route.points.is_empty() {
            self.shared.routes.push(route);
        }
        Ok(())
    }

    /// Every trace that has not faded, oldest first. [`Report::Trace`](crate::Report::Trace) leaves one.
    pub fn traces(&self) -> impl Iterator<Item = TraceView<'_>> {
        let (traces, space, now) = (&self.shared.traces, self.shared.space, self.shared.now);
        traces.live(now).map(move |trace| TraceView {
            kind: &trace.kind,
            place: space.point_out(trace.position),
            next: trace.next.and_then(|next| traces.get(next, now)).map(|it| space.point_out(it.position)),
            freshness: trace.fades.since(now) / trace.fades.since(trace.laid),
        })
    }
}
