//! The game's loop: its guards, its doors, and what its designer has timed.

use std::{collections::BTreeMap, fs, time::Duration};

use glam::{Vec2, Vec3};
use lookout_runtime::*;
use lookout_sim::def::{Action, ScenarioDef};

use super::{
    engine::{Engine, METRE, Path},
    player::Player,
};

/// A door swings open for whoever comes this near.
const DOOR_REACH: f32 = 0.6 * METRE;

pub struct Change {
    pub guard: Name,
    pub state: Name,
    pub seconds: f32,
}

pub struct Played {
    pub changes: Vec<Change>,
    /// When a guard first searched.
    pub first_search: f32,
}

struct Character {
    id: GuardId,
    feet: Vec3,
    goal: Option<Vec3>,
    path: Path,
}

pub struct Game<'a> {
    pub scenario: &'a ScenarioDef,
    pub layout: Layout,
    pub world: World,
    pub engine: Engine,
    watcher: PresetWatcher,
    characters: Vec<Character>,
    /// By index: those that stand open, each with its disturbance unless it began so.
    open_doors: BTreeMap<usize, Option<PlaceId>>,
}

impl<'a> Game<'a> {
    pub fn new(scenario: &'a ScenarioDef, exports: &std::path::Path, level: &str) -> Self {
        let space = Space::new(Up::Y, METRE).unwrap().with_handedness(Handedness::Left);
        let (mut world, watcher) =
            (World::in_space(scenario.seed, space), PresetWatcher::new(exports).unwrap());
        let file = format!("{level}.layout.ron");
        let layout = Layout::from_bytes(&file, &fs::read(exports.join(&file)).unwrap()).unwrap();
        let loaded = world.load_layout(&layout, &watcher.presets(), &watcher.layers()).unwrap();
        let (cast, absent): (Vec<_>, Vec<_>) = loaded.guards.into_iter().partition(|&id| {
            scenario.guards.iter().any(|guard| guard.name == *world.guard(id).unwrap().name())
        });
        for id in absent {
            world.remove_guard(id).unwrap();
        }
        let character = |id| {
            let feet = world.guard(id).unwrap().pose().position.into();
            Character { id, feet, goal: None, path: Path::default() }
        };
        let characters = cast.into_iter().map(character).collect();
        let doors = scenario.level.doors.iter().enumerate();
        let open_doors = doors.filter(|(_, door)| door.open).map(|(index, _)| (index, None)).collect();
        Self {
            scenario,
            layout,
            world,
            engine: Engine::new(&scenario.level),
            watcher,
            characters,
            open_doors,
        }
    }

    pub fn play(mut self) -> Played {
        let scenario = self.scenario;
        let frame = Duration::from_secs(1) / scenario.tick_rate;
        let mut players: Vec<_> = scenario.targets.iter().map(|def| Player::new(def, &mut self)).collect();
        for lure in &scenario.lures {
            self.world.add_target(TargetDef::new(lure.name.clone(), self.engine.at(lure.at).into())).unwrap();
        }
        let mut played = Played { changes: Vec::new(), first_search: f32::INFINITY };
        for tick in 1..=(scenario.duration * scenario.tick_rate as f32).round() as u32 {
            let [before, seconds] = [tick - 1, tick].map(|tick| tick as f32 / scenario.tick_rate as f32);
            self.run_timeline(|time| (tick == 1 || time > before) && time <= seconds);
            for player in &mut players {
                player.play(&mut self, frame.as_secs_f32());
            }
            self.move_guards(frame);
            self.swing_doors(&players);
            self.spring_lures();
            for event in self.world.step(frame, &mut self.engine).to_vec() {
                let guard = self.world.guard(event.guard).unwrap();
                match event.kind {
                    EventKind::State { to, .. } => {
                        if is_searching(guard) {
                            played.first_search = played.first_search.min(seconds);
                        }
                        played.changes.push(Change { guard: guard.name().clone(), state: to, seconds });
                    }
                    EventKind::Used { id, .. } => self.open_doors.retain(|_, place| *place != Some(id)),
                    _ => {}
                }
            }
        }
        assert_eq!(self.world.take_notices(), [], "in {}", self.layout.name());
        played
    }

    fn move_guards(&mut self, frame: Duration) {
        for Character { id, feet, goal, path } in &mut self.characters {
            let Some(guard) = self.world.guard(*id) else { continue };
            let wanted = guard.destination().map(|to| Vec3::from(to.place));
            if std::mem::replace(goal, wanted) != wanted {
                let away = wanted.filter(|to| to != feet);
                *path = away.map(|to| self.engine.path(*feet, to)).unwrap_or_default();
            }
            let ahead = path.ahead(*feet, Steering::LOOK_AHEAD * METRE).0;
            let steering = self.world.steer(*id, frame, Some((ahead - *feet).into())).unwrap();
            path.walk(feet, steering.speed * frame.as_secs_f32());
            *feet = self.engine.drop_to_floor(*feet);
            let status = match (path.is_over(), path.partial) {
                (false, _) => PathStatus::Walking,
                (true, false) => PathStatus::Arrived,
                (true, true) => PathStatus::Unreachable,
            };
            self.world.walked(*id, (*feet).into(), status).unwrap();
        }
    }

    fn swing_doors(&mut self, players: &[Player]) {
        let guards = self.characters.iter().map(|it| (it.feet, &it.path));
        let walkers: Vec<_> = guards.chain(players.iter().map(|it| (it.feet, &it.path))).collect();
        for (index, door) in self.scenario.level.doors.iter().enumerate() {
            let [hinge, latch] = [door.from, door.to].map(|end| self.engine.at(end));
            let passes = |(feet, path): &(Vec3, &Path)| {
                let along = (*feet - hinge).dot(latch - hinge) / hinge.distance_squared(latch);
                path.next_corner().is_some()
                    && feet.distance(hinge.lerp(latch, along.clamp(0.0, 1.0))) < DOOR_REACH
            };
            self.engine.fixtures.doors[index] =
                self.open_doors.contains_key(&index) || !door.locked && walkers.iter().any(passes);
        }
    }

    pub fn work_door(&mut self, name: &Name, open: bool) {
        let mut doors = self.scenario.level.doors.iter().enumerate();
        let (index, door) = doors.find(|(_, door)| door.name == *name).unwrap();
        if let Some(Some(place)) = self.open_doors.remove(&index) {
            self.world.remove_place(place).unwrap();
        }
        if open {
            let middle = self.engine.at(Vec2::from(door.from).midpoint(door.to.into()));
            let place = PlaceDef::new(name.clone(), middle.into()).tagged(PlaceDef::OPEN_DOOR);
            self.open_doors.insert(index, (!door.open).then(|| self.world.add_disturbance(place).unwrap()));
        }
        self.engine.fixtures.doors[index] = open;
        for guard in self.characters.iter_mut().filter(|_| door.locked) {
            (guard.goal, guard.path) = (None, Path::default());
        }
    }

    pub fn switch_lamp(&mut self, name: &Name, on: bool) {
        let (id, mut lamp) = self.world.lamps().find(|(_, lamp)| lamp.name == *name).unwrap();
        lamp.on = on;
        self.world.set_lamp(id, lamp).unwrap();
    }

    pub fn guard(&self, name: &Name) -> GuardView<'_> {
        self.world.guards().find(|guard| guard.name() == name).unwrap()
    }

    pub fn target(&self, name: &str) -> Option<TargetId> {
        self.world.targets().find(|target| target.name() == name).map(|target| target.id())
    }

    fn spring_lures(&mut self) {
        for lure in &self.scenario.lures {
            let (at, facing) = (self.engine.at(lure.at), lookout_sim::heading(lure.facing));
            let widest = lookout_sim::heading(lure.trigger_angle / 2.0).x;
            let is_on_it = |guard: &Character| {
                let offset = (guard.feet - at) / METRE;
                offset.length() <= lure.trigger_range
                    && Vec2::new(offset.x, offset.z).dot(facing) >= widest * offset.length()
            };
            if let Some(id) = self.target(&lure.name).filter(|_| self.characters.iter().any(is_on_it)) {
                self.world.remove_target(id).unwrap();
            }
        }
    }

    fn run_timeline(&mut self, is_now: impl Fn(f32) -> bool) {
        let level = &self.scenario.level;
        for (smoke, is_up) in level.smoke.iter().zip(&mut self.engine.fixtures.smoke) {
            *is_up = (*is_up || smoke.from.is_some_and(&is_now)) && !smoke.until.is_some_and(&is_now);
        }
        for timed in self.scenario.timeline.iter().filter(|timed| is_now(timed.time)) {
            match timed.action.clone() {
                Action::Noise { kind, at, range } => {
                    let mut noise = Noise::new(kind, self.engine.at(at).into(), None);
                    noise.range = range.map(|metres| metres * METRE);
                    self.world.report(Report::Noise(noise)).unwrap();
                }
                Action::Smoke { smoke, on } => {
                    let index = level.smoke.iter().position(|it| it.name.as_ref() == Some(&smoke)).unwrap();
                    self.engine.fixtures.smoke[index] = on;
                }
                Action::Lamp { lamp, on } => self.switch_lamp(&lamp, on),
                Action::OpenDoor(door) => self.work_door(&door, true),
                Action::CloseDoor(door) => self.work_door(&door, false),
                Action::Layer { layer, on: true, guard: None } => {
                    self.world.set_layers(&[self.watcher.layer(&layer).unwrap().clone()]);
                }
                Action::Flag { flag, on, guard: None } => {
                    for guard in &self.characters {
                        self.world.command(guard.id, GuardCommand::Flag(flag.clone(), on)).unwrap();
                    }
                }
                Action::Register { target, on } => {
                    let id = self.target(&target).unwrap();
                    self.world.command_target(id, TargetCommand::Registered(on)).unwrap();
                }
                other => panic!("a stock scenario now has {other:?}, which this game must learn"),
            }
        }
    }
}

fn is_searching(guard: GuardView) -> bool {
    let state = guard.preset().and_then(|preset| preset.def().machine.states.get(guard.state_key()));
    state.is_some_and(|state| state.behaviour.traits().purpose == def::Purpose::Search)
}
