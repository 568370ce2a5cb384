//! What is not as it should be, for guards to notice and to put right: a door left open, a lamp that is out.

use glam::Vec3;

use super::{World, capture::Call};
use crate::{Error, EventKind, PlaceDef, PlaceId, Source, TargetDef, place::Place, target::Target};

impl World {
    /// Adds a place, and with it a thing that has the same name and tags. A guard can notice the thing, and
    /// put it right by using the place. For a door that was left open, tag it [`PlaceDef::OPEN_DOOR`], and
    /// shut the door at the [`Used`](EventKind::Used) event.
    ///
    /// Both go in the step after that event, or with [`remove_place`](Self::remove_place).
    pub fn add_disturbance(&mut self, def: PlaceDef) -> Result<PlaceId, Error> {
        self.capture_call(|| Call::AddDisturbance(Box::new(def.clone())));
        self.disturb(def)
    }

    pub(super) fn disturb(&mut self, def: PlaceDef) -> Result<PlaceId, Error> {
        let is_lamp = def.tags.iter().any(|tag| tag == PlaceDef::UNLIT_LAMP);
        let name = if is_lamp { format!("unlit {}", def.name).into() } else { def.name.clone() };
        let thing = TargetDef { thing: true, tags: def.tags.clone(), ..TargetDef::new(name, def.position) };
        let mut thing = Target::new(thing, self.shared.space)?;
        let id = self.shared.places.insert(Place::new(def, self.shared.space)?);
        thing.disturbance = Some(id);
        thing.locate(&self.shared.zones);
        let thing = self.shared.targets.insert(thing);
        self.shared.places.get_mut(id).ok_or(Error::NoSuchPlace)?.thing = Some(thing);
        Ok(id)
    }

    /// Moves a place, and its thing if it has one.
    pub(super) fn move_place(&mut self, id: PlaceId, position: Vec3) {
        let Some(place) = self.shared.places.get_mut(id) else { return };
        place.position = position;
        if let Some(thing) = place.thing.and_then(|thing| self.shared.targets.get_mut(thing)) {
            thing.body.position = position;
            thing.tags.clone_from(&place.tags);
            thing.locate(&self.shared.zones);
        }
    }

    /// Removes a place and its thing, and lights the lamp that it stands for. Says whether there was one.
    pub(super) fn drop_place(&mut self, id: PlaceId) -> bool {
        let Some(place) = self.shared.places.remove(id) else { return false };
        if let Some(thing) = place.thing {
            for (_, lamp) in self.shared.lighting.lamps.iter_mut() {
                lamp.unlit.take_if(|unlit| *unlit == id);
            }
            self.shared.targets.remove(thing);
            self.drop_source(Source::Target(thing));
        }
        true
    }

    /// Ends the disturbances that guards finished using in the step before.
    pub(super) fn put_right(&mut self) {
        for index in 0..self.events.len() {
            if let EventKind::Used { id, .. } = self.events[index].kind
                && self.shared.places.get(id).is_some_and(|place| place.thing.is_some())
            {
                self.drop_place(id);
            }
        }
    }
}
