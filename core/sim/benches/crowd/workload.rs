//! A square of random walls, guards and walking targets, the same on every run.

use std::time::Duration;

use glam::Vec2;
use lookout_sim::heading;

pub const RANGE: f32 = 15.0;
pub const HALF_ANGLE: f32 = 60.0;
pub const TICK: Duration = Duration::from_nanos(1_000_000_000 / 60);
/// In metres a second.
const WALK: f32 = 2.0;

#[derive(Clone)]
pub struct Wall {
    pub ends: [Vec2; 2],
    pub height: f32,
}

#[derive(Clone, Copy)]
pub struct Actor {
    pub at: Vec2,
    pub facing: Vec2,
}

impl Actor {
    /// It passes through walls, and turns back at the edge of the square.
    pub fn wander(&mut self, metres: f32, side: f32) {
        self.at += self.facing * metres;
        self.facing = Vec2::select(self.at.cmplt(Vec2::ZERO), self.facing.abs(), self.facing);
        self.facing = Vec2::select(self.at.cmpgt(Vec2::splat(side)), -self.facing.abs(), self.facing);
    }
}

#[derive(Clone)]
pub struct Workload {
    pub side: f32,
    pub walls: Vec<Wall>,
    pub guards: Vec<Actor>,
    pub targets: Vec<Actor>,
}

impl Workload {
    /// A thousand guards get 200 m by 200 m and 2,000 walls, and more get the same density.
    pub fn new(guards: usize, targets: usize) -> Self {
        Self::in_square(guards, targets, 200.0 * (guards as f32 / 1000.0).sqrt())
    }

    /// With a wall for every 20 square metres.
    pub fn in_square(guards: usize, targets: usize, side: f32) -> Self {
        let mut state = 1_u64;
        let mut random = move || {
            state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
            (state >> 40) as f32 / (1 << 24) as f32
        };
        let actor = |random: &mut dyn FnMut() -> f32| Actor {
            at: Vec2::new(random(), random()) * side,
            facing: heading(360.0 * random()),
        };
        let wall = |index| {
            let Actor { at, facing } = actor(&mut random);
            let height = if index % 4 == 0 { 1.0 } else { 3.0 };
            Wall { ends: [at, at + facing * (2.0 + 4.0 * random())], height }
        };
        let walls = (0..(side * side / 20.0).round() as usize).map(wall).collect();
        let [guards, targets] =
            [guards, targets].map(|count| (0..count).map(|_| actor(&mut random)).collect());
        Self { side, walls, guards, targets }
    }

    /// One tick.
    pub fn walk(&mut self) {
        for target in &mut self.targets {
            target.wander(WALK * TICK.as_secs_f32(), self.side);
        }
    }
}
