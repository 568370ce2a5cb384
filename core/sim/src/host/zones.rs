//! Gives the runtime the level's zones.

use lookout_runtime::{self as runtime, World};
use lookout_schema::{Map, Name};

use super::{Simulation, Stage, ignore_if_gone};

/// The preview has one floor at each place, so a zone takes in every height that a ledge can have.
const HEIGHT: f32 = 1001.0;

pub(super) fn listed(facts: &Map<f32>) -> Vec<(Name, f32)> {
    facts.iter().map(|(name, value)| (name.clone(), *value)).collect()
}

pub(super) fn add_all(stage: &Stage, world: &mut World) {
    for (index, def) in stage.def().level.zones.iter().enumerate() {
        let name = def.name.clone().unwrap_or_else(|| format!("zone {}", index + 1).into());
        let mut zone = runtime::ZoneDef::new(name, def.points.iter().map(|&[x, y]| [x, y, 0.0]).collect());
        (zone.height, zone.facts) = (Some(HEIGHT), listed(&def.facts));
        (zone.hides_below, zone.seen_within) = (def.hides_below, Some(def.seen_within));
        (zone.footsteps, zone.masking) = (def.footsteps, def.masking);
        zone.trail.clone_from(&def.trail);
        ignore_if_gone(world.add_zone(zone).map(drop));
    }
}

impl Simulation {
    pub(super) fn set_zone_fact(&mut self, zone: &Name, fact: Name, value: f32) -> Option<()> {
        let id = self.world.zones().find(|it| it.name() == zone)?.id();
        self.world.set_zone_fact(id, fact, value).ok()
    }
}
