//! A level made ready for questions about sight, light, sound and walking.

mod clearance;
mod navigation;
mod navmesh;
mod outline;
mod posts;
mod ray_batch;
mod section;
mod sight;
mod sound;
mod sound_field;

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex, OnceLock, PoisonError},
};

use glam::{Vec2, Vec3};
use navigation::Obstructions;
pub use navigation::{Navigation, Route};
use navmesh::Island;
use ray_batch::RayBatch;
pub use section::{Obstacle, ObstacleKind};
pub(crate) use sound_field::{SoundField, SoundLinks};

use crate::{
    def::{Heights, LevelDef, WallDef, raised_floors},
    geometry::{BODY_RADIUS, Grid, Rect, Segment, sides},
};

/// Walls at least this high cast shadows and stop sound. Lower ones are only cover.
const OVERHEAD: f32 = 2.0;

const MOST_MESHES_KEPT: usize = 16;

/// The parts of a level that change during a run, each in the order of its list in [`LevelDef`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Fixtures {
    /// Whether each door is open.
    pub doors: Vec<bool>,
    /// Whether each cloud of smoke is there.
    pub smoke: Vec<bool>,
    /// Whether each lamp is lit.
    pub lamps: Vec<bool>,
}

impl Fixtures {
    /// As they are when a run starts.
    pub fn new(level: &LevelDef) -> Self {
        Self {
            doors: level.doors.iter().map(|door| door.open).collect(),
            smoke: level.smoke.iter().map(|smoke| smoke.on && smoke.from.is_none()).collect(),
            lamps: level.lamps.iter().map(|lamp| lamp.on).collect(),
        }
    }

    fn is_open(&self, door: usize) -> bool {
        self.doors.get(door) == Some(&true)
    }
}

/// An upright face, from the ground to `top`.
#[derive(Clone, Copy, Debug)]
struct Face {
    line: Segment,
    top: f32,
    of: Part,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Part {
    Wall,
    Block,
    Ledge,
    Door(usize),
}

impl Face {
    fn stands(&self, fixtures: &Fixtures) -> bool {
        !matches!(self.of, Part::Door(door) if fixtures.is_open(door))
    }

    /// Whether it stops light and sound.
    fn is_screen(&self) -> bool {
        self.top >= OVERHEAD && self.of != Part::Ledge
    }
}

/// What never changes in a level, and is slow to build.
#[derive(Debug)]
struct Structure {
    faces: Vec<Face>,
    face_grid: Grid<Face>,
    ray_batch: RayBatch,
    heights: Heights,
    /// What nobody can walk through, apart from locked doors.
    barriers: Vec<Segment>,
    sound_corners: OnceLock<Vec<Vec2>>,
    /// The pieces into which high walls part the air.
    air_spaces: OnceLock<Vec<Island>>,
    /// The barriers and the locked doors, for every navigation to share.
    obstructions: OnceLock<Arc<Obstructions>>,
    /// By the doors that bar the way.
    meshes: Mutex<BTreeMap<Vec<usize>, Arc<Navigation>>>,
    /// The same with posts among its barriers, by the bits of their places.
    posted: Mutex<BTreeMap<Vec<[u32; 2]>, Arc<Structure>>>,
}

impl Structure {
    fn new(level: &LevelDef) -> Self {
        let mut faces = Vec::new();
        for wall in &level.walls {
            let top = wall.height.unwrap_or(f32::INFINITY);
            let of = if wall.closed { Part::Block } else { Part::Wall };
            faces.extend(wall.sides().map(|line| Face { line, top, of }));
        }
        for window in &level.windows {
            faces.push(Face { line: Segment::new(window.from, window.to), top: window.sill, of: Part::Wall });
        }
        for (outline, top) in raised_floors(level) {
            faces.extend(sides(&outline, true).map(|line| Face { line, top, of: Part::Ledge }));
        }
        faces.extend(level.doors.iter().enumerate().map(|(index, door)| Face {
            line: Segment::new(door.from, door.to),
            top: f32::INFINITY,
            of: Part::Door(index),
        }));
        faces.retain(|face| face.line.span().try_normalize().is_some());

        let heights = Heights::new(level);
        let barriers = heights.barriers(level).map(|(_, line)| line).collect();
        let face_grid = Grid::new(&faces, |face| (face.line, 0.0));
        let ray_batch = RayBatch::new(&face_grid);
        Self {
            faces,
            face_grid,
            ray_batch,
            heights,
            barriers,
            sound_corners: OnceLock::new(),
            air_spaces: OnceLock::new(),
            obstructions: OnceLock::new(),
            meshes: Mutex::default(),
            posted: Mutex::default(),
        }
    }

    /// The faces that a line passes through, with how far along it each is. One can come twice.
    fn crossed(&self, line: Segment) -> impl Iterator<Item = (&Face, f32)> {
        self.face_grid.near(line, 0.0).filter_map(move |face| Some((face, line.crossing(face.line)?)))
    }
}

/// A built level. Clones share everything.
#[derive(Clone, Debug)]
pub struct Level {
    def: Arc<LevelDef>,
    structure: Arc<Structure>,
}

impl Level {
    /// Builds a level whose values are legal. [`LevelCache`] saves doing so for every run.
    pub fn new(def: &LevelDef) -> Self {
        Self { def: Arc::new(def.clone()), structure: Arc::new(Structure::new(def)) }
    }

    /// The height of the floor at a point.
    pub fn floor_at(&self, point: Vec2) -> f32 {
        self.structure.heights.floor_at(point)
    }

    /// A point of the ground plan, at the height of the floor there.
    pub(crate) fn on_floor(&self, point: impl Into<Vec2>) -> Vec3 {
        let point = point.into();
        point.extend(self.floor_at(point))
    }

    /// The ways that can be walked while the doors are as given. Only a locked, closed door bars one.
    pub fn navigation(&self, fixtures: &Fixtures) -> Arc<Navigation> {
        let doors = self.def.doors.iter().enumerate();
        let barred: Vec<_> =
            doors.filter(|&(index, door)| door.locked && !fixtures.is_open(index)).map(|it| it.0).collect();
        let mut meshes = self.structure.meshes.lock().unwrap_or_else(PoisonError::into_inner);
        if meshes.len() >= MOST_MESHES_KEPT && !meshes.contains_key(&barred) {
            meshes.clear();
        }
        let mesh = meshes.entry(barred).or_insert_with_key(|barred| Arc::new(self.mesh(barred, BODY_RADIUS)));
        Arc::clone(mesh)
    }

    /// The ways for a body of another radius, from a few millimetres up, with no door barred. It is not kept.
    pub fn navigation_for(&self, radius: f32) -> Navigation {
        self.mesh(&[], radius)
    }

    fn mesh(&self, barred: &[usize], radius: f32) -> Navigation {
        let obstructions = self.structure.obstructions.get_or_init(|| {
            let walls = self.structure.barriers.iter().map(|&line| (line, None));
            let locked = self.def.doors.iter().enumerate().filter(|(_, door)| door.locked);
            let doors = locked.map(|(index, door)| (Segment::new(door.from, door.to), Some(index)));
            let doors = doors.filter(|(line, _)| line.span().try_normalize().is_some());
            Arc::new(Obstructions::new(walls.chain(doors).collect()))
        });
        Navigation::new(Arc::clone(obstructions), barred.to_vec(), self.bounds(), radius)
    }

    fn bounds(&self) -> Option<Rect> {
        self.def.bounds.as_ref().map(|it| it.rect())
    }
}

/// Keeps the last level built, so that a re-run with the same walls starts at once.
#[derive(Debug, Default)]
pub struct LevelCache(Option<Level>);

impl From<Level> for LevelCache {
    fn from(level: Level) -> Self {
        Self(Some(level))
    }
}

impl LevelCache {
    /// Whether these are the walls of the last level built, and so are known to be legal.
    pub(crate) fn has_walls(&self, walls: &[WallDef]) -> bool {
        self.0.as_ref().is_some_and(|last| last.def.walls == walls)
    }

    /// The built form of `def`, whose values must be legal.
    pub fn level(&mut self, def: &LevelDef) -> Level {
        let same_structure = |last: &&Level| {
            let last = &last.def;
            (
                &last.walls,
                &last.doors,
                &last.windows,
                &last.ledges,
                &last.ramps,
                &last.bounds,
                last.step_height,
            ) == (&def.walls, &def.doors, &def.windows, &def.ledges, &def.ramps, &def.bounds, def.step_height)
        };
        let level = match self.0.as_ref().filter(same_structure) {
            Some(last) => Level { def: Arc::new(def.clone()), structure: Arc::clone(&last.structure) },
            None => Level::new(def),
        };
        self.0.insert(level).clone()
    }
}
