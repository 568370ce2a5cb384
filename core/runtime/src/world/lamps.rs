//! Ambient light and lamps.

use super::{World, capture::Call};
use crate::{Answer, Error, LampDef, LampId, PlaceDef, Query, light::Lamp};

impl World {
    /// Sets the light where no lamp shines, from 0 to 1, and has the world work out light by itself.
    ///
    /// It then asks no [`Query::Light`], but a [`Query::CloseLine`] from each lamp that reaches a target.
    /// With `None`, as at first, the game is asked about light and lamps add none.
    pub fn set_ambient_light(&mut self, light: Option<f32>) -> Result<(), Error> {
        self.capture_call(|| Call::SetAmbientLight(light));
        if light.is_some_and(|light| !(0.0..=1.0).contains(&light)) {
            return Err(Error::BadNumber);
        }
        self.shared.lighting.ambient = light;
        Ok(())
    }

    /// The light where no lamp shines, if it has been set.
    pub fn ambient_light(&self) -> Option<f32> {
        self.shared.lighting.ambient
    }

    /// Adds a lamp. It shines once there is an [ambient light](Self::set_ambient_light).
    pub fn add_lamp(&mut self, def: LampDef) -> Result<LampId, Error> {
        self.capture_call(|| Call::AddLamp(Box::new(def.clone())));
        let id = self.shared.lighting.lamps.insert(Lamp::new(&def, self.shared.space)?);
        self.put_lamp(id, &def).map(|()| id)
    }

    /// Moves, changes or switches a lamp.
    pub fn set_lamp(&mut self, id: LampId, def: LampDef) -> Result<(), Error> {
        self.capture_call(|| Call::SetLamp(id, Box::new(def.clone())));
        self.put_lamp(id, &def)
    }

    fn put_lamp(&mut self, id: LampId, def: &LampDef) -> Result<(), Error> {
        let was_unlit = self.shared.lighting.lamps.get(id).ok_or(Error::NoSuchLamp)?.unlit;
        let mut lamp = Lamp::new(def, self.shared.space)?;
        match (was_unlit, def.on) {
            (None, true) => {}
            (Some(place), true) => _ = self.drop_place(place),
            (None, false) => {
                let place = PlaceDef::new(def.name.clone(), def.position).tagged(PlaceDef::UNLIT_LAMP);
                lamp.unlit = Some(self.disturb(place)?);
            }
            (Some(place), false) => {
                lamp.unlit = Some(place);
                self.move_place(place, lamp.position);
            }
        }
        *self.shared.lighting.lamps.get_mut(id).ok_or(Error::NoSuchLamp)? = lamp;
        Ok(())
    }

    /// Removes a lamp.
    pub fn remove_lamp(&mut self, id: LampId) -> Result<(), Error> {
        self.capture_call(|| Call::RemoveLamp(id));
        if let Some(place) = self.shared.lighting.lamps.remove(id).ok_or(Error::NoSuchLamp)?.unlit {
            self.drop_place(place);
        }
        Ok(())
    }

    /// The lamp with this id, unless it has been removed. A guard may have lit it again.
    pub fn lamp(&self, id: LampId) -> Option<LampDef> {
        Some(self.shared.lighting.lamps.get(id)?.describe(self.shared.space))
    }

    /// Every lamp.
    pub fn lamps(&self) -> impl Iterator<Item = (LampId, LampDef)> {
        self.shared.lighting.lamps.iter().map(|(id, lamp)| (id, lamp.describe(self.shared.space)))
    }

    /// Every ray that [`light_at`](Self::light_at) may ask about, for a game that casts them in a batch.
    pub fn light_rays(&self, at: [f32; 3]) -> Vec<([f32; 3], [f32; 3])> {
        let rays = self.shared.lighting.rays(at, self.shared.space).flat_map(|(rays, _)| rays);
        let ends = |ray: Query| if let Query::CloseLine { from, to } = ray { Some((from, to)) } else { None };
        rays.filter_map(ends).collect()
    }

    /// How lit a target's middle is to the guards, for a light gem. There is none without an ambient light.
    pub fn light_at(
        &self,
        at: [f32; 3],
        mut is_clear: impl FnMut([f32; 3], [f32; 3]) -> bool,
    ) -> Option<f32> {
        let cast = |ray| {
            let Query::CloseLine { from, to } = ray else { return Answer::Unknown };
            Answer::Clear(is_clear(from, to))
        };
        let answer = self.shared.lighting.answer(Query::Light { at }, self.shared.space, cast);
        if let Answer::Amount(light) = answer { Some(light) } else { None }
    }
}
