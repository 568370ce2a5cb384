//! Sight alone, as one would write it by hand: a grid of targets, a cone test, and the same rays as Lookout gets.

use glam::Vec2;
use lookout_runtime::Host;
use lookout_sim::heading;

use crate::{game::Walls, workload::Workload};

const EYE: f32 = 1.7;
const MIDDLE: f32 = 0.9;
/// Lookout counts a thousandth of a metre or of a degree beyond the edge as inside.
const EDGE: f32 = 1e-3;
/// The same size of cell as Lookout's grid, and the same number of targets that it tries one by one.
const CELL: f32 = 8.0;
const FEW: usize = 16;

#[derive(Clone, Copy)]
pub struct Cone {
    range: f32,
    cosine: f32,
}

impl Cone {
    pub fn new(range: f32, half_angle: f32) -> Self {
        Self { range: range + EDGE, cosine: heading(half_angle + EDGE).x }
    }
}

pub struct Peer {
    cones: Vec<Cone>,
    across: usize,
    /// Where each cell begins in `targets`, and then where the last one ends.
    starts: Vec<usize>,
    targets: Vec<(Vec2, usize)>,
    /// Each guard and target, by index, that the latest step had in view.
    pub in_view: Vec<(usize, usize)>,
}

impl Peer {
    pub fn new(load: &Workload, cones: Vec<Cone>) -> Self {
        let across = if load.targets.len() <= FEW { 1 } else { (load.side / CELL) as usize + 1 };
        let targets = vec![(Vec2::ZERO, 0); load.targets.len()];
        Self { cones, across, starts: vec![0; across * across + 1], targets, in_view: Vec::new() }
    }

    fn cell(&self, metres: f32) -> usize {
        ((metres / CELL) as usize).min(self.across - 1)
    }

    fn sort_targets(&mut self, load: &Workload) {
        self.starts.fill(0);
        for target in &load.targets {
            let cell = self.cell(target.at.y) * self.across + self.cell(target.at.x);
            self.starts[cell] += 1;
        }
        for cell in 1..self.starts.len() {
            self.starts[cell] += self.starts[cell - 1];
        }
        for (index, target) in load.targets.iter().enumerate() {
            let cell = self.cell(target.at.y) * self.across + self.cell(target.at.x);
            self.starts[cell] -= 1;
            self.targets[self.starts[cell]] = (target.at, index);
        }
    }

    /// Has the guards with these indices look.
    pub fn step(&mut self, load: &Workload, walls: &mut Walls, guards: impl Iterator<Item = usize>) {
        self.sort_targets(load);
        let mut in_view = std::mem::take(&mut self.in_view);
        in_view.clear();
        for index in guards {
            let (guard, Cone { range, cosine }) = (load.guards[index], self.cones[index]);
            let mut look_at = |targets: &[(Vec2, usize)]| {
                for &(at, target) in targets {
                    let offset = at - guard.at;
                    if offset.length_squared() <= range * range
                        && offset.dot(guard.facing) >= cosine * offset.length()
                        && walls.line_is_clear(guard.at.extend(EYE).into(), at.extend(MIDDLE).into())
                    {
                        in_view.push((index, target));
                    }
                }
            };
            if self.across == 1 {
                look_at(&self.targets);
                continue;
            }
            let (west, east) = (self.cell(guard.at.x - range), self.cell(guard.at.x + range));
            for row in self.cell(guard.at.y - range)..=self.cell(guard.at.y + range) {
                let starts = &self.starts[row * self.across..];
                look_at(&self.targets[starts[west]..starts[east + 1]]);
            }
        }
        self.in_view = in_view;
    }
}
