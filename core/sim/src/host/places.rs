//! The game's side of places, routes and tasks: it lists them, and makes what guards use take effect.

use glam::Vec2;
use lookout_runtime::{self as runtime, GuardCommand, def::Condition};
use lookout_schema::Name;

use super::{GuardEvent, ROUNDING_SECONDS, Simulation, Stage, TargetKind, ignore_if_gone};
use crate::def::PlaceDef;

/// A lamp that is out, or a door that was left open. Each is a place for as long as it stays so.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Disturbed {
    Lamp(usize),
    Door(usize),
}

impl Simulation {
    pub(super) fn add_places(&mut self, stage: &Stage) {
        let on_floor = |at| <[f32; 3]>::from(stage.level().on_floor(at));
        for def in &stage.def().level.places {
            let mut place = runtime::PlaceDef::new(def.name.clone(), on_floor(def.at));
            place.tags.clone_from(&def.tags);
            ignore_if_gone(self.world.add_place(place).map(drop));
        }
        for def in &stage.def().level.routes {
            let points = def.points.iter().copied().map(on_floor).collect();
            let mut route = runtime::RouteDef::new(def.name.clone(), points);
            route.looped = def.looped;
            ignore_if_gone(self.world.set_route(route));
        }
    }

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

    pub(super) fn list_disturbed(&mut self, stage: &Stage) {
        let level = &stage.def().level;
        for lamp in 0..level.lamps.len() {
            self.list(stage, Disturbed::Lamp(lamp), !self.fixtures.lamps[lamp]);
        }
        for (index, door) in level.doors.iter().enumerate() {
            self.list(stage, Disturbed::Door(index), !door.open && self.doors.is_left_open(index));
        }
    }

    fn list(&mut self, stage: &Stage, fixture: Disturbed, is_disturbed: bool) {
        let listed = self.disturbed.iter().position(|(listed, _)| *listed == fixture);
        if listed.is_some() == is_disturbed {
            return;
        }
        let level = &stage.def().level;
        let (name, at, tag) = match fixture {
            Disturbed::Lamp(index) => {
                let lamp = &level.lamps[index];
                let name = lamp.name.clone().unwrap_or_else(|| format!("lamp {}", index + 1).into());
                (name, Vec2::from(lamp.at), PlaceDef::UNLIT_LAMP)
            }
            Disturbed::Door(index) => {
                let door = &level.doors[index];
                (door.name.clone(), Vec2::from(door.from).midpoint(door.to.into()), PlaceDef::OPEN_DOOR)
            }
        };
        let (feet, thing) = (stage.level().on_floor(at), Name::from(format!("unlit {name}")));
        if let Some(index) = listed {
            ignore_if_gone(self.world.remove_place(self.disturbed.remove(index).1));
            return self.remove_target(&thing);
        }
        let added = self.world.add_place(runtime::PlaceDef::new(name, feet.into()).tagged(tag));
        self.disturbed.extend(added.map(|id| (fixture, id)));
        // Any other run would only gain a target that nobody can sense.
        if matches!(fixture, Disturbed::Lamp(_)) && self.anyone_notices(tag) {
            self.add_thing(&thing, TargetKind::Lamp, feet, &[]);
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
