//! Noises, doors, bodies and lures.

use glam::Vec3;
use lookout_runtime::{Noise, Report, TargetId, def::Noises};
use lookout_schema::Name;

use super::{EventKind, Guard, Simulation, Stage, ignore_if_gone, script};
use crate::{
    def::LureDef,
    geometry::{Segment, bearing, wrapped},
};

/// How high above the floor a lure watches its trigger zone.
const TRIGGER_HEIGHT: f32 = 0.5;

impl Simulation {
    pub(super) fn sound(
        &mut self,
        who: &Name,
        kind: &Name,
        place: Vec3,
        maker: Option<TargetId>,
        range: Option<f32>,
    ) {
        self.announce_noise(who, kind, place, range);
        let mut noise = Noise::new(kind.clone(), place.into(), maker);
        noise.range = range;
        self.noises.push(noise.clone());
        ignore_if_gone(self.world.report(Report::Noise(noise)));
    }

    pub(super) fn announce_noise(&mut self, who: &Name, kind: &Name, place: Vec3, range: Option<f32>) {
        let listed = self.world.guards().filter_map(|guard| guard.preset()?.def().noises.range(kind));
        let shown = range.or_else(|| listed.reduce(f32::max)).or_else(|| Noises::default().range(kind));
        let range = shown.unwrap_or(0.0) * self.world.ground_factor(kind, place.into());
        self.emit(who, EventKind::Noise { kind: kind.clone(), place, range });
    }

    pub(super) fn take_down(&mut self, stage: &Stage, name: &Name, by: Option<&Name>) {
        let Some(guard) = self.guards.iter_mut().find(|guard| guard.name() == name && !guard.down) else {
            return;
        };
        guard.down = true;
        guard.walker.stop();
        let feet = guard.feet();
        ignore_if_gone(self.world.remove_guard(guard.id()));
        let def = stage.def().guards.iter().find(|def| def.name == *name);
        self.add_body(name, feet, def.map_or(&[], |def| &def.tags));
        self.emit(name, EventKind::TakenDown { by: by.cloned() });
        if def.is_some_and(|def| def.pinned) {
            self.update_guard_navigation(stage);
            self.guards.iter_mut().for_each(|guard| guard.walker.stop());
        }
    }

    fn update_guard_navigation(&mut self, stage: &Stage) {
        let level = stage.level_for_guards(|name| self.guard(name).is_some_and(|guard| !guard.down));
        self.guard_navigation = level.navigation(&self.fixtures);
    }

    pub(super) fn switch_lamp(&mut self, stage: &Stage, name: &Name, on: bool) {
        if let Some(index) = stage.def().level.lamps.iter().position(|it| it.name.as_ref() == Some(name)) {
            self.fixtures.lamps[index] = on;
        }
    }

    /// Opens or shuts a door for good.
    pub(super) fn set_door(&mut self, stage: &Stage, name: &Name, open: bool) {
        let doors = &stage.def().level.doors;
        let Some(index) = doors.iter().position(|door| door.name == *name) else { return };
        self.doors.leave(index, open);
        self.show_door(stage, index);
        self.list_door(stage, index);
    }

    pub(super) fn swing_doors(&mut self, stage: &Stage, seconds: f32) {
        for door in 0..self.fixtures.doors.len() {
            let guards =
                self.guards.iter().filter(|guard| !guard.down).map(|guard| guard.walker.door_user(seconds));
            self.doors.swing(door, guards.chain(script::door_users(&self.scripts, &self.targets, seconds)));
            self.show_door(stage, door);
        }
    }

    /// Brings sight, sound and walking into line with a door that may have moved.
    fn show_door(&mut self, stage: &Stage, index: usize) {
        let (door, open) = (&stage.def().level.doors[index], self.doors.is_open(index));
        if std::mem::replace(&mut self.fixtures.doors[index], open) == open {
            return;
        }
        self.emit(&door.name, EventKind::Door { open });
        if door.locked {
            self.update_guard_navigation(stage);
            self.navigation = stage.level().navigation(&self.fixtures);
            let line = Segment::new(door.from, door.to);
            for guard in &mut self.guards {
                if guard.walker.track().is_none_or(|track| track.could_change_with(line)) {
                    guard.walker.stop();
                }
            }
            self.scripts.iter_mut().for_each(|script| script.reconsider(line));
        }
    }

    pub(super) fn trigger_lures(&mut self, stage: &Stage) {
        let scenario = stage.def();
        let lures = scenario.lures.iter().zip(self.targets.iter().skip(scenario.targets.len()));
        let mut triggered: Vec<_> = lures
            .filter(|(_, lure)| lure.is_present())
            .filter_map(|(def, lure)| {
                let inside = self.guards.iter().filter(|guard| self.sets_off(guard, def, lure.feet()));
                Some((def, lure.feet(), inside.map(Guard::name).min()?.clone()))
            })
            .collect();
        triggered.sort_by_key(|(def, ..)| &def.name);
        for (lure, feet, by) in triggered {
            self.emit(&lure.name, EventKind::Lure { by });
            self.remove_target(&lure.name);
            if let Some(kind) = &lure.noise {
                self.sound(&lure.name, kind, feet, None, None);
            }
        }
    }

    fn sets_off(&self, guard: &Guard, lure: &LureDef, feet: Vec3) -> bool {
        let (offset, up) = (guard.feet() - feet, Vec3::Z * TRIGGER_HEIGHT);
        !guard.down
            && offset.length() <= lure.trigger_range
            && wrapped(bearing(offset.truncate()) - lure.facing).abs() <= lure.trigger_angle / 2.0
            && self.stage.level().first_solid(&self.fixtures, feet + up, guard.feet() + up).is_none()
    }
}
