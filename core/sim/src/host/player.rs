//! What a key does for someone who plays a target, given what is within their reach.

use lookout_schema::Name;

use super::Simulation;
use crate::def::ScriptStep;

/// What a player asks for, whatever it turns out to act on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Interaction {
    /// Takes down the nearest guard.
    TakeDown,
    /// Picks up the nearest body, or lets go of it.
    Drag,
    /// Works the nearest door or lamp, or gets into a hiding place.
    Use,
    /// Switches the fact at this index of [`Simulation::switchable_facts`].
    Fact(usize),
}

impl Simulation {
    /// The step that an interaction comes to for a target as it stands now. There is none with nothing in reach.
    pub fn step_for(&self, target: &str, interaction: Interaction) -> Option<ScriptStep> {
        let (player, level) = (self.target(target)?, &self.stage.def().level);
        let guards =
            |down| self.guards.iter().filter(move |it| it.is_down() == down).map(|it| it.name().clone());
        match interaction {
            Interaction::TakeDown => {
                self.nearest_in_reach(player.feet(), guards(false).map(ScriptStep::TakeDown))
            }
            Interaction::Drag if self.script(target)?.dragging.is_some() => Some(ScriptStep::Drop),
            Interaction::Drag => self.nearest_in_reach(player.feet(), guards(true).map(ScriptStep::Drag)),
            Interaction::Use if self.is_at_hiding_place(player.feet()) => Some(ScriptStep::Hide),
            Interaction::Use => {
                let doors = level.doors.iter().zip(&self.fixtures.doors).map(|(door, open)| {
                    let work = if *open { ScriptStep::CloseDoor } else { ScriptStep::OpenDoor };
                    work(door.name.clone())
                });
                let lamps = level.lamps.iter().zip(&self.fixtures.lamps);
                let lamps =
                    lamps.filter_map(|(it, on)| Some(ScriptStep::Lamp { lamp: it.name.clone()?, on: !on }));
                self.nearest_in_reach(player.feet(), doors.chain(lamps))
            }
            Interaction::Fact(index) => {
                let name = self.switchable_facts().into_iter().nth(index)?;
                let has_it = self.world.target(player.id())?.fact(&name) > 0.0;
                Some(ScriptStep::SetFact { name, to: f32::from(!has_it) })
            }
        }
    }

    /// The facts that the guards read, apart from those that zones give, in order of name.
    pub fn switchable_facts(&self) -> Vec<Name> {
        let zones = &self.stage.def().level.zones;
        let is_own = |fact: &&Name| zones.iter().all(|zone| !zone.facts.contains_key(*fact));
        self.stage.facts().iter().filter(is_own).cloned().collect()
    }
}
