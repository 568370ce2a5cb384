//! Sight alone, as one would write it by hand: a cone test on all pairs, then a ray through a parry2d tree.

use glam::Vec2;
use lookout_sim::heading;
use parry2d::{
    math::Vector,
    partitioning::{Bvh, BvhBuildStrategy},
    query::{Ray, RayCast},
    shape::Segment,
};

use crate::workload::{HALF_ANGLE, RANGE, Workload};

const EYE: f32 = 1.7;
const MIDDLE: f32 = 0.9;
/// Lookout counts a thousandth of a metre or of a degree beyond the edge as inside.
const EDGE: f32 = 1e-3;

pub struct Peer {
    walls: Vec<(Segment, f32)>,
    tree: Bvh,
    /// Each guard and target, by index, that the latest step had in view.
    pub in_view: Vec<(usize, usize)>,
}

fn vector(point: Vec2) -> Vector {
    Vector::new(point.x, point.y)
}

impl Peer {
    pub fn new(load: &Workload) -> Self {
        let walls =
            load.walls.iter().map(|it| (Segment::new(vector(it.ends[0]), vector(it.ends[1])), it.height));
        let walls = Vec::from_iter(walls);
        let boxes = Vec::from_iter(walls.iter().map(|(wall, _)| wall.local_aabb()));
        Self { tree: Bvh::from_leaves(BvhBuildStrategy::Binned, &boxes), walls, in_view: Vec::new() }
    }

    pub fn step(&mut self, load: &Workload) {
        let (range, cosine) = (RANGE + EDGE, heading(HALF_ANGLE + EDGE).x);
        self.in_view.clear();
        for (guard_index, guard) in load.guards.iter().enumerate() {
            for (target_index, target) in load.targets.iter().enumerate() {
                let offset = target.at - guard.at;
                if offset.length_squared() <= range * range
                    && offset.dot(guard.facing) >= cosine * offset.length()
                    && self.is_clear(&Ray::new(vector(guard.at), vector(offset)))
                {
                    self.in_view.push((guard_index, target_index));
                }
            }
        }
    }

    fn is_clear(&self, ray: &Ray) -> bool {
        let hit = self.tree.cast_ray(ray, 1.0, |index, nearest| {
            let (wall, height) = &self.walls[index as usize];
            wall.cast_local_ray(ray, nearest, true).filter(|share| EYE + (MIDDLE - EYE) * share < *height)
        });
        hit.is_none()
    }
}
