//! The game's side of places, routes and tasks: it lists them, and makes what guards use take effect.

use glam::Vec2;
use lookout_runtime::{
    GuardCommand, PlaceDef, World,
    def::{Condition, LayoutDef},
};

use super::{GuardEvent, ROUNDING_SECONDS, Simulation, Stage, TargetKind, ignore_if_gone};

/// A lamp that is out, or a door that was left open. Each is a place for as long as it stays so.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Disturbed {
    Lamp(usize),
    Door(usize),
}

/// The level's zones, places and routes.
pub(super) fn add_all(layout: &LayoutDef, world: &mut World) {
    let space = world.space();
    for zone in &layout.zones {
        ignore_if_gone(world.add_zone(zone.in_space(space)).map(drop));
    }
    for place in &layout.places {
        ignore_if_gone(world.add_place(place.in_space(space)).map(drop));
    }
    for route in &layout.routes {
        ignore_if_gone(world.set_route(route.in_space(space)));
    }
}

impl Simulation {
    /// Carries out what guards finished using in the step before.
    pub(super) fn apply_uses(&mut self, stage: &Stage) {
        let used = self.world.events().iter().filter_map(|event| {
            let GuardEvent::Used { id, .. } = event.kind else { return None };
            self.disturbed.iter().find(|(_, place)| *place == id).map(|(fixture, _)| *fixture)
        });
        for fixture in used.collect::<Vec<_>>() {
            match fixture {
                Disturbed::Lamp(lamp) => self.fixtures.lamps[lamp] = true,
                Disturbed::Door(door) => self.set_door(stage, &stage.def().level.doors[door].name, false),
            }
        }
    }

    pub(super) fn list_lamps(&mut self, stage: &Stage) {
        for lamp in 0..self.fixtures.lamps.len() {
            self.list(stage, Disturbed::Lamp(lamp), !self.fixtures.lamps[lamp]);
        }
    }

    pub(super) fn list_door(&mut self, stage: &Stage, index: usize) {
        let was_shut = !stage.def().level.doors[index].open;
        self.list(stage, Disturbed::Door(index), was_shut && self.doors.is_left_open(index));
    }

    fn list(&mut self, stage: &Stage, fixture: Disturbed, is_disturbed: bool) {
        match (self.disturbed.iter().position(|(listed, _)| *listed == fixture), is_disturbed) {
            (None, true) => self.disturb(stage, fixture),
            (Some(index), false) => {
                let (_, place) = self.disturbed.remove(index);
                self.hide_thing_of(place);
                ignore_if_gone(self.world.remove_place(place));
            }
            (None, false) | (Some(_), true) => {}
        }
    }

    fn disturb(&mut self, stage: &Stage, fixture: Disturbed) {
        let (name, at, tag, kind) = match fixture {
            Disturbed::Lamp(index) => {
                let lamp = stage.lamp(index);
                (lamp.name, Vec2::from(lamp.at), PlaceDef::UNLIT_LAMP, TargetKind::Lamp)
            }
            Disturbed::Door(index) => {
                let door = &stage.def().level.doors[index];
                let middle = Vec2::from(door.from).midpoint(door.to.into());
                (door.name.clone(), middle, PlaceDef::OPEN_DOOR, TargetKind::Door)
            }
        };
        let def = PlaceDef::new(name, stage.level().on_floor(at).into()).tagged(tag);
        let Ok(place) = self.world.add_disturbance(def) else { return };
        self.disturbed.push((fixture, place));
        // Any other run would only show a target that nobody can sense.
        if kind == TargetKind::Door || self.anyone_notices(tag) {
            self.show_thing_of(place, kind);
        }
    }

    fn anyone_notices(&self, tag: &str) -> bool {
        let mut notices = false;
        let presets = self.world.guards().filter_map(|guard| guard.preset());
        for transition in presets.flat_map(|preset| preset.def().machine.transitions.values()) {
            transition.when.walk(&mut |it| notices |= matches!(it, Condition::Notices(own) if own == tag));
        }
        notices
    }

    /// Stands in for the game's own behaviours: each takes the time that its state gives, and succeeds.
    pub(super) fn finish_tasks(&mut self, seconds: f32) {
        for index in 0..self.guards.len() {
            let id = self.guards[index].id();
            let due = self.world.guard(id).and_then(|mind| {
                let (task, (spent, length)) = (mind.task()?, mind.errand()?.spent?);
                (f64::from(length - spent - seconds) <= ROUNDING_SECONDS).then(|| task.clone())
            });
            if let Some(task) = due {
                ignore_if_gone(self.world.command(id, GuardCommand::TaskDone(task, true)));
            }
        }
    }
}
