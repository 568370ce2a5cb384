//! Changes to the level's zones during a run.

use lookout_schema::Name;

use super::Simulation;

impl Simulation {
    pub(super) fn set_zone_fact(&mut self, zone: &Name, fact: Name, value: f32) -> Option<()> {
        let id = self.world.zones().find(|it| it.name() == zone)?.id();
        self.world.set_zone_fact(id, fact, value).ok()
    }
}
