//! Seeded houses in which an intruder gives himself away and hides, and squads that look for him.

use std::{error::Error, fmt::Write, sync::Arc};

use glam::{IVec2, Vec2};
use lookout_runtime::{
    Awareness, Preset, Source,
    def::{PresetDef, Purpose},
};
use lookout_schema::{Described, parse, read};
use lookout_sim::{LevelCache, Library, Simulation, Stage};

pub type Outcome<T> = Result<T, Box<dyn Error>>;

/// In metres.
const ROOM: f32 = 8.0;
const DOORWAY: f32 = 1.2;
/// In metres a second: the stock hunter's, which every squad is given.
const SEARCH_SPEED: f32 = 2.6;
const CHASE_SPEED: f32 = 4.2;
const RUN_SPEED: f32 = 5.0;
/// The chance of a doorway in a wall that needs none for every room to be reached.
const LOOPS: f32 = 0.25;

/// Who looks for the intruder.
#[derive(Clone, Copy, Debug)]
pub enum Squad {
    Stock(&'static str),
    /// Hunters with this thoroughness.
    Hunters(f32),
    /// Each goes on from the middle of a room to that of any next to it.
    RandomWalk,
    /// They walk straight to where he will hide.
    Cheats,
}

/// How the intruder gets to his corner.
#[derive(Clone, Copy, Debug)]
pub enum Getaway {
    /// He runs through the middle of each room, where a guard may catch sight of him.
    Runs,
    /// He is there after as long as that takes, and nobody has seen which way he went.
    Unseen,
    /// He never does, and is not in the house.
    Gone,
}

/// SplitMix64.
#[derive(Clone)]
struct Dice(u64);

impl Dice {
    /// From 0 up to 1.
    fn share(&mut self) -> f32 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        ((mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb) >> 40) as f32 / (1 << 24) as f32
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> Option<T> {
        choices.get((self.share() * choices.len() as f32) as usize).copied()
    }
}

pub struct House {
    seed: u64,
    size: IVec2,
    doorways: Vec<[IVec2; 2]>,
    /// The guards' room, the one where he gives himself away, and those that he runs through.
    rooms: Vec<IVec2>,
    corner: Vec2,
    dice: Dice,
}

fn middle(room: IVec2) -> Vec2 {
    (room.as_vec2() + 0.5) * ROOM
}

fn point(Vec2 { x, y }: Vec2) -> String {
    format!("({x:?}, {y:?})")
}

pub fn from_text<T: Described>(text: &str) -> Outcome<T> {
    let tree = parse(text, 0).map_err(|problem| problem.message)?;
    Ok(read(&tree).map_err(|problems| format!("{problems:?}"))?)
}

pub fn stock(name: &str) -> Outcome<Preset> {
    let file = format!("{}/../../presets/guards/{name}.preset.ron", env!("CARGO_MANIFEST_DIR"));
    Ok(Preset::from_bytes(&file, &std::fs::read(&file)?)?)
}

/// The same eyes, no ears and the same speeds for all.
fn levelled(name: &str, mut def: PresetDef) -> Outcome<Preset> {
    (def.sight.range, def.sight.keep_range, def.sight.half_angle) = (14.0, 14.0, 60.0);
    def.hearing.enabled = false;
    for state in def.machine.states.values_mut() {
        let purpose = state.behaviour.traits().purpose;
        if purpose == Purpose::Fight {
            state.speed = CHASE_SPEED;
        } else if purpose.is_searching() {
            state.speed = SEARCH_SPEED;
        }
    }
    Ok(Preset::new(name, def).map_err(|problems| format!("{problems:?}"))?)
}

impl Squad {
    fn preset(self, name: &str) -> Outcome<Preset> {
        let mut def = stock(if let Self::Stock(kind) = self { kind } else { "hunter" })?.def().clone();
        match self {
            Self::Stock(_) => {}
            Self::Hunters(thoroughness) => def.hunt.thoroughness = thoroughness,
            Self::RandomWalk | Self::Cheats => {
                let walk =
                    format!("(behaviour: WalkRoute(once: true), route: {name:?}, speed: {SEARCH_SPEED:?})");
                def.machine.states.insert("Hunt".into(), from_text(&walk)?);
                // A hunter goes for what it glimpses, so they do too.
                let way_out = def.machine.transitions.get_mut("gives up").ok_or("a hunter never gives up")?;
                (way_out.to, way_out.when) = ("Investigate".into(), from_text("Sensed(sense: Sight)")?);
                way_out.actions.clear();
            }
        }
        levelled(name, def)
    }
}

impl House {
    /// So many rooms across and deep.
    pub fn new(seed: u64, across: i32, deep: i32) -> Self {
        let size = IVec2::new(across, deep);
        let mut house = Self {
            seed,
            size,
            doorways: Vec::new(),
            rooms: Vec::new(),
            corner: Vec2::ZERO,
            dice: Dice(seed),
        };
        let (inner_walls, mut joined) = (house.inner_walls(), vec![IVec2::ZERO]);
        loop {
            let leads_out = |wall: &&[IVec2; 2]| joined.contains(&wall[0]) != joined.contains(&wall[1]);
            let Some(wall) = house.dice.pick(&Vec::from_iter(inner_walls.iter().filter(leads_out).copied()))
            else {
                break;
            };
            house.doorways.push(wall);
            joined.extend(wall);
        }
        for wall in inner_walls {
            if house.dice.share() < LOOPS && !house.doorways.contains(&wall) {
                house.doorways.push(wall);
            }
        }
        let length = if house.dice.share() < 0.5 { 5 } else { 6 };
        while house.rooms.len() < length {
            let onward = house.rooms.last().map_or(joined.clone(), |&room| house.next_to(room));
            let new = Vec::from_iter(onward.into_iter().filter(|room| !house.rooms.contains(room)));
            match house.dice.pick(&new) {
                Some(room) => house.rooms.push(room),
                None => house.rooms.clear(),
            }
        }
        let side = Vec2::new(house.dice.share() - 0.5, house.dice.share() - 0.5).signum();
        house.corner = middle(house.rooms[length - 1]) + side * (ROOM / 2.0 - 0.5);
        house
    }

    /// Each as the rooms on its two sides.
    fn inner_walls(&self) -> Vec<[IVec2; 2]> {
        let rooms = (0..self.size.x).flat_map(|x| (0..self.size.y).map(move |y| IVec2::new(x, y)));
        let walls = rooms.flat_map(|room| IVec2::AXES.map(|step| [room, room + step]));
        walls.filter(|[_, beyond]| beyond.cmplt(self.size).all()).collect()
    }

    fn next_to(&self, room: IVec2) -> Vec<IVec2> {
        self.doorways
            .iter()
            .filter(|wall| wall.contains(&room))
            .map(|[one, other]| *one + *other - room)
            .collect()
    }

    fn walls(&self, dice: &mut Dice) -> String {
        let Vec2 { x, y } = self.size.as_vec2() * ROOM;
        let mut lines = vec![[[0.0, 0.0], [x, 0.0], [x, y], [0.0, y], [0.0, 0.0]].map(Vec2::from).to_vec()];
        for wall @ [room, beyond] in self.inner_walls() {
            let (start, along) = (beyond.as_vec2() * ROOM, Vec2::ONE - (beyond - room).as_vec2());
            let gap = 0.5 + dice.share() * (ROOM - 1.0 - DOORWAY);
            let ends = if self.doorways.contains(&wall) {
                vec![0.0, gap, gap + DOORWAY, ROOM]
            } else {
                vec![0.0, ROOM]
            };
            lines.extend(ends.chunks(2).map(|ends| ends.iter().map(|&end| start + along * end).collect()));
        }
        let line = |points: Vec<Vec2>| Vec::from_iter(points.into_iter().map(point)).join(", ");
        Vec::from_iter(lines.into_iter().map(|points| format!("(points: [{}])", line(points)))).join(", ")
    }

    /// A minute in which he hits each guard from the next room, runs on, and crouches in his corner.
    pub fn stage(&self, squad: Squad, getaway: Getaway, guards: u8, tick_rate: u32) -> Outcome<Arc<Stage>> {
        let mut dice = self.dice.clone();
        let walls = self.walls(&mut dice);
        let (mut library, mut posts, mut routes, mut script) =
            (Library::default(), String::new(), String::new(), String::new());
        for index in 0..guards {
            let name = format!("guard {index}");
            let at =
                point(middle(self.rooms[0]) + Vec2::new(f32::from(index % 3) - 1.0, f32::from(index / 3)));
            write!(posts, r#"(name: {name:?}, preset: {name:?}, squad: "all", at: {at}),"#)?;
            write!(script, "Hit({name:?}),")?;
            let wander = |room: &IVec2| dice.pick(&self.next_to(*room));
            let route = match squad {
                Squad::RandomWalk => {
                    std::iter::successors(Some(self.rooms[1]), wander).take(30).map(middle).collect()
                }
                Squad::Stock(_) | Squad::Hunters(_) | Squad::Cheats => vec![self.corner; 2],
            };
            let route = Vec::from_iter(route.into_iter().map(point)).join(", ");
            write!(routes, "(name: {name:?}, points: [{route}]),")?;
            library.presets.insert(name.as_str().into(), squad.preset(&name)?);
        }
        let through = self.rooms[2..self.rooms.len() - 1].iter().map(|&room| middle(room));
        let run = through.chain([self.corner]).map(|place| format!("Move(to: {}, gait: Run),", point(place)));
        let (leave, seconds) =
            ("Teleport(to: (-50.0, -50.0)),", (self.rooms.len() - 2) as f32 * ROOM / RUN_SPEED);
        match getaway {
            Getaway::Runs => script.extend(run),
            Getaway::Unseen => {
                write!(script, "{leave} Wait({seconds:?}), Teleport(to: {}),", point(self.corner))?
            }
            Getaway::Gone => script.push_str(leave),
        }
        let text = format!(
            r#"Scenario(format: 2, duration: 60.0, seed: {}, tick_rate: {tick_rate}, guards: [{posts}],
                level: (indoors: true, walls: [{walls}], routes: [{routes}]),
                targets: [(name: "intruder", at: {}, script: [{script} Stance(Crouch)])])"#,
            self.seed,
            point(middle(self.rooms[1])),
        );
        let stage = Stage::new(from_text(&text)?, library, &mut LevelCache::default());
        Ok(stage.map_err(|problems| format!("{problems:?}"))?)
    }

    /// When one of three guards first has him in view and Detected in his corner, if that is within the minute.
    pub fn found_after(&self, squad: Squad, getaway: Getaway, tick_rate: u32) -> Outcome<Option<f64>> {
        let mut now = Simulation::new(self.stage(squad, getaway, 3, tick_rate)?);
        while !now.finished() {
            now.step();
            let intruder = &now.targets()[0];
            let mut memories = now.world().guards().filter_map(|it| it.memory(Source::Target(intruder.id())));
            if intruder.position().distance(self.corner) < 0.1
                && memories.any(|it| it.awareness == Awareness::Detected && it.in_contact)
            {
                return Ok(Some(now.seconds()));
            }
        }
        Ok(None)
    }
}
