//! Adding, changing and reading zones.

use lookout_schema::Name;

use super::{World, capture::Call};
use crate::{Error, TraceDef, ZoneDef, ZoneId, notice::Word, zone::Zone};

/// One zone, to ask about.
#[derive(Clone, Copy)]
pub struct ZoneView<'a>(ZoneId, &'a Zone);

impl World {
    /// Adds a zone. It counts at once, also for targets that already stand in it.
    pub fn add_zone(&mut self, def: ZoneDef) -> Result<ZoneId, Error> {
        self.capture_call(|| Call::AddZone(Box::new(def.clone())));
        self.notices.note_facts(&def.facts);
        let id = self.shared.zones.insert(Zone::new(def, self.shared.space)?);
        self.locate_targets();
        Ok(id)
    }

    /// Removes a zone.
    pub fn remove_zone(&mut self, id: ZoneId) -> Result<(), Error> {
        self.capture_call(|| Call::RemoveZone(id));
        self.shared.zones.remove(id).ok_or(Error::NoSuchZone)?;
        self.locate_targets();
        Ok(())
    }

    /// Sets one of a zone's facts, as when a room is closed to visitors.
    pub fn set_zone_fact(&mut self, id: ZoneId, name: impl Into<Name>, value: f32) -> Result<(), Error> {
        let name = name.into();
        self.capture_call(|| Call::SetZoneFact(id, name.clone(), value));
        let zone = self.shared.zones.get_mut(id).ok_or(Error::NoSuchZone)?;
        self.notices.note(Word::Fact, &name);
        zone.facts = zone.facts.with(name, value)?;
        self.locate_targets();
        Ok(())
    }

    /// Every zone.
    pub fn zones(&self) -> impl Iterator<Item = ZoneView<'_>> {
        self.shared.zones.iter().map(|(id, zone)| ZoneView(id, zone))
    }

    /// What the zones at a place multiply the range of a kind of noise by. Only footsteps are changed.
    pub fn ground_factor(&self, kind: &str, place: [f32; 3]) -> f32 {
        self.shared.space.point_in(place).map_or(1.0, |place| self.shared.zones.ground_factor(kind, place))
    }

    /// Targets leave traces in the zones that keep them.
    pub(super) fn lay_trails(&mut self) {
        let shared = &mut self.shared;
        for (_, zone) in shared.zones.iter() {
            let Some(kind) = &zone.trail else { continue };
            for (id, target) in shared.targets.iter() {
                let place = target.body.position;
                if !target.thing && zone.contains(place) {
                    shared.traces.lay(kind, Some(id), place, TraceDef::USUAL_LIFETIME, shared.now);
                }
            }
        }
    }

    fn locate_targets(&mut self) {
        for (_, target) in self.shared.targets.iter_mut() {
            target.locate(&self.shared.zones);
        }
    }
}

impl<'a> ZoneView<'a> {
    /// Its id.
    pub fn id(&self) -> ZoneId {
        self.0
    }

    /// The name that it was added with.
    pub fn name(&self) -> &'a Name {
        &self.1.name
    }

    /// Its facts, in order of name.
    pub fn facts(&self) -> &'a [(Name, f32)] {
        self.1.facts.list()
    }
}
