//! What it would take to build the world again as it is now, for a tool that turns a run into a scenario.

use super::World;
use crate::{
    GuardCommand, GuardDef, GuardView, RouteDef, TargetCommand, TargetDef, TargetView, ZoneDef, ZoneId,
};

impl World {
    /// The seed that it was made with.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// Every named route.
    pub fn routes(&self) -> impl Iterator<Item = RouteDef> {
        self.shared.routes.iter().map(|route| {
            let points = route.points.iter().map(|&point| self.shared.space.point_out(point)).collect();
            RouteDef { looped: route.looped, ..RouteDef::new(route.name.clone(), points) }
        })
    }

    /// The zone with this id, unless it has been removed.
    pub fn zone(&self, id: ZoneId) -> Option<ZoneDef> {
        Some(self.shared.zones.get(id)?.describe(self.shared.space))
    }
}

impl GuardView<'_> {
    /// A guard like this one, standing at its home. The preset has the world's layers over it, and the
    /// patrol begins where this one has got to.
    #[doc(hidden)]
    pub fn def(&self) -> GuardDef {
        let (body, space) = (self.0.body, self.0.shared.space);
        let mut def = GuardDef::new(body.name.clone(), self.0.preset, self.home());
        def.body = body.locomotion.as_ref().map(|it| it.patrol.ahead(space));
        (def.team, def.squad) = (body.team, body.squad.clone());
        (def.pinned, def.indoors) = (body.pinned, body.indoors);
        def
    }

    /// The commands that would set a new guard's senses as this one's are.
    #[doc(hidden)]
    pub fn switches(&self) -> Vec<GuardCommand> {
        let body = self.0.body;
        let mut commands = Vec::new();
        commands.extend((!body.has_preset).then_some(GuardCommand::Preset(None)));
        commands.extend((!body.sensing).then_some(GuardCommand::Sensing(false)));
        commands.extend(body.senses_off.iter().map(|sense| GuardCommand::Sense(sense.clone(), false)));
        commands.extend(body.multipliers.0.iter().map(|(it, by)| GuardCommand::Multiplier(it.clone(), *by)));
        commands
            .extend((body.hearing_range != 1.0).then_some(GuardCommand::HearingRange(body.hearing_range)));
        commands.extend(body.blocked.iter().map(|&target| GuardCommand::Block(target, true)));
        commands
    }
}

impl TargetView<'_> {
    /// A target like this one. Its facts are those that the game set, without those of zones. It has no footsteps.
    #[doc(hidden)]
    pub fn def(&self) -> TargetDef {
        let (target, mut def) = (self.1, TargetDef::new(self.name().clone(), [0.0; 3]));
        (def.pose, def.team, def.tags) = (self.pose(), target.team, target.tags.clone());
        (def.thing, def.large, def.registered) = (target.thing, target.large, target.registered);
        (def.answers_visibility, def.facts) = (target.answers_visibility, target.own_facts.list().to_vec());
        def
    }

    /// The commands that would make a new target as hard to sense as this one.
    #[doc(hidden)]
    pub fn switches(&self) -> Vec<TargetCommand> {
        let scaled = self.1.multipliers.0.iter().map(|(it, by)| TargetCommand::Multiplier(it.clone(), *by));
        scaled.chain(self.is_hidden().then_some(TargetCommand::Hidden(true))).collect()
    }
}
