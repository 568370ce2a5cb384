use glam::Vec3;
use lookout_schema::Name;

use crate::{
    Error, Sense, Space, Stance, TargetDef, TargetPose,
    list::{entry, set_entry},
    time::Time,
};

/// Live multipliers per sense. One that is not listed is 1.
#[derive(Clone, Debug, Default)]
pub(crate) struct Multipliers(pub Vec<(Sense, f32)>);

impl Multipliers {
    pub fn get(&self, sense: &Sense) -> f32 {
        entry(&self.0, sense).copied().unwrap_or(1.0)
    }

    pub fn set(&mut self, sense: Sense, factor: f32) {
        if !matches!(sense, Sense::Hit | Sense::Proximity) {
            set_entry(&mut self.0, sense, factor);
        }
    }
}

/// A target's pose in the runtime's own space.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TargetBody {
    pub position: Vec3,
    pub stance: Stance,
    pub height: f32,
    pub speed: f32,
}

impl TargetBody {
    pub fn new(pose: TargetPose, space: Space) -> Result<Self, Error> {
        Ok(Self {
            position: space.point_in(pose.position)?,
            stance: pose.stance,
            height: pose.height.map_or(Ok(pose.stance.height()), |height| space.length_in(height))?,
            speed: space.length_in(pose.speed)?,
        })
    }

    /// Its middle, top or bottom. The bottom is just off the floor, which would block a ray.
    pub fn body_point(&self, index: usize) -> Vec3 {
        self.position + Vec3::Z * (self.height * [0.5, 1.0, 0.1][index])
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Target {
    pub name: Name,
    pub body: TargetBody,
    pub team: Option<u32>,
    pub tags: Vec<Name>,
    pub thing: bool,
    pub large: bool,
    pub registered: bool,
    pub answers_visibility: bool,
    pub multipliers: Multipliers,
    /// Its latest noise: when, the kind, and any range given outright.
    pub noise: Option<(Time, Name, Option<f32>)>,
}

impl Target {
    pub fn new(def: TargetDef, space: Space) -> Result<Self, Error> {
        let TargetDef { name, pose, team, tags, thing, large, registered, answers_visibility } = def;
        let (body, multipliers) = (TargetBody::new(pose, space)?, Multipliers::default());
        Ok(Self {
            name,
            body,
            team,
            tags,
            thing,
            large,
            registered,
            answers_visibility,
            multipliers,
            noise: None,
        })
    }
}

/// A part of a target that a guard looks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BodyPoint {
    /// Half-way up.
    Middle,
    /// The top of the head.
    Top,
    /// Just off the floor.
    Bottom,
}

impl BodyPoint {
    /// In the order that they are tried.
    pub(crate) const ALL: [Self; 3] = [Self::Middle, Self::Top, Self::Bottom];
}
