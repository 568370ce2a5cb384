use glam::Vec3;
use lookout_schema::Name;

use crate::{
    Error, FootstepsDef, GuardId, PlaceId, Sense, Space, Stance, TargetDef, TargetPose, ZoneId,
    body::Stepper,
    facts::Facts,
    list::{entry, set_entry},
    time::Time,
    zone::Zones,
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
    /// Those that the game set.
    pub own_facts: Facts,
    /// The same together with those of the zones that it is in.
    pub facts: Facts,
    /// The zone that hides it best.
    pub cover: Option<ZoneId>,
    pub hiding: Option<Hiding>,
    /// When it last attacked.
    pub attacked: Option<Time>,
    pub blown: Vec<BlownDisguise>,
    /// Only if it makes footsteps.
    pub stepper: Option<Box<Stepper>>,
    /// The place that it belongs to, if it is a disturbance's thing.
    pub disturbance: Option<PlaceId>,
}

/// A target's stay in a hiding place.
#[derive(Clone, Debug)]
pub(crate) struct Hiding {
    pub place: Vec3,
    /// Those who saw it go in, or have checked the place.
    pub known_to: Vec<GuardId>,
}

/// A disguise that a guard detected a target in.
#[derive(Clone, Debug)]
pub(crate) struct BlownDisguise {
    /// Another value of the same fact is another disguise.
    pub fact: (Name, f32),
    pub by: GuardId,
    /// The team of those who are told, if any are, and their squad unless the whole team is.
    pub told: Option<(u32, Option<Name>)>,
    pub at: Time,
}

/// A target that moves this many metres from its hiding place has left it.
const LEFT_HIDING: f32 = 0.3;

impl Target {
    pub fn new(def: TargetDef, space: Space) -> Result<Self, Error> {
        let TargetDef {
            name,
            pose,
            team,
            tags,
            thing,
            large,
            registered,
            answers_visibility,
            facts,
            footsteps,
        } = def;
        let facts = Facts::checked(facts)?;
        let (body, multipliers) = (TargetBody::new(pose, space)?, Multipliers::default());
        let mut target = Self {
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
            own_facts: facts.clone(),
            facts,
            cover: None,
            hiding: None,
            attacked: None,
            blown: Vec::new(),
            stepper: None,
            disturbance: None,
        };
        target.set_footsteps(footsteps, space)?;
        Ok(target)
    }

    pub fn set_footsteps(&mut self, def: Option<FootstepsDef>, space: Space) -> Result<(), Error> {
        let new = def.map(|def| Stepper::new(def, self.body.position, space)).transpose()?;
        match (&mut self.stepper, new) {
            // It keeps its stride.
            (Some(old), Some(new)) => (old.interval, old.run_above) = (new.interval, new.run_above),
            (stepper, new) => *stepper = new.map(Box::new),
        }
        Ok(())
    }

    /// Works out what follows from where it stands. Call it after any change to it or to the zones.
    pub fn locate(&mut self, zones: &Zones) {
        let TargetBody { position, height, .. } = self.body;
        self.hiding.take_if(|hiding| hiding.place.distance(position) > LEFT_HIDING);
        let given = || zones.at(position).flat_map(|(_, zone)| zone.facts.list());
        self.facts.update(|| self.own_facts.list().iter().chain(given()));
        let covers =
            zones.at(position).filter(|(_, zone)| zone.hides_below > 0.0 && height <= zone.hides_below);
        self.cover = covers.min_by(|a, b| a.1.seen_within.total_cmp(&b.1.seen_within)).map(|(id, _)| id);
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
