//! Small values that cross the boundary in both directions.

use lookout_runtime::{Awareness, Name, Pose, Sense, Source, Stance, TargetId, TargetPose};

use crate::boundary::{Failure, bad_argument};

/// A guard in one world. 0 is nobody, and so is the id of one that has been removed.
pub type LookoutGuard = u64;
/// A target in one world. 0 is nothing, and so is the id of one that has been removed.
pub type LookoutTarget = u64;
/// A place in one world. It is never 0.
pub type LookoutPlace = u64;
/// A lamp in one world. It is never 0.
pub type LookoutLamp = u64;

/// A point or a direction, in the game's own axes and units.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct LookoutVec3 {
    pub x: f32,
    pub y: f32,
    pub z: f32,
}

impl LookoutVec3 {
    /// For a direction or an offset that may be left out.
    pub fn unless_zero(self) -> Option<[f32; 3]> {
        (self != Self::default()).then(|| self.into())
    }
}

impl From<LookoutVec3> for [f32; 3] {
    fn from(LookoutVec3 { x, y, z }: LookoutVec3) -> Self {
        [x, y, z]
    }
}

impl From<[f32; 3]> for LookoutVec3 {
    fn from([x, y, z]: [f32; 3]) -> Self {
        Self { x, y, z }
    }
}

/// Where a guard stands and looks.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct LookoutPose {
    /// Its feet.
    pub position: LookoutVec3,
    /// Only the level part counts, and its length does not matter.
    pub forward: LookoutVec3,
}

impl From<LookoutPose> for Pose {
    fn from(pose: LookoutPose) -> Self {
        Self { position: pose.position.into(), forward: pose.forward.into() }
    }
}

impl From<Pose> for LookoutPose {
    fn from(pose: Pose) -> Self {
        Self { position: pose.position.into(), forward: pose.forward.into() }
    }
}

/// How a target holds itself.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum LookoutStance {
    Stand = 0,
    Crouch = 1,
    Prone = 2,
}

/// Where a target is. With all but the position 0, it is a person standing still.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct LookoutTargetPose {
    /// Its feet.
    pub position: LookoutVec3,
    /// A `LookoutStance`.
    pub stance: u32,
    /// From its feet to its top, or 0 for a person's height in that stance.
    pub height: f32,
    /// In units a second.
    pub speed: f32,
}

impl LookoutTargetPose {
    pub fn read(self) -> Result<TargetPose, Failure> {
        use LookoutStance as C;
        let stances = [(C::Stand, Stance::Stand), (C::Crouch, Stance::Crouch), (C::Prone, Stance::Prone)];
        let mut pose = TargetPose::at(self.position.into());
        pose.stance = choose(self.stance, "stance", stances.map(|(code, stance)| (code as u32, stance)))?;
        (pose.height, pose.speed) = ((self.height != 0.0).then_some(self.height), self.speed);
        Ok(pose)
    }
}

/// How sure a guard is of one source, in order of confidence.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum LookoutAwareness {
    #[default]
    Unknown = 0,
    /// Announced once as a record goes.
    Forgotten = 1,
    Suspicious = 2,
    Lost = 3,
    Detected = 4,
}

const AWARENESS: [(LookoutAwareness, Awareness); 5] = [
    (LookoutAwareness::Unknown, Awareness::Unknown),
    (LookoutAwareness::Forgotten, Awareness::Forgotten),
    (LookoutAwareness::Suspicious, Awareness::Suspicious),
    (LookoutAwareness::Lost, Awareness::Lost),
    (LookoutAwareness::Detected, Awareness::Detected),
];

impl From<Awareness> for LookoutAwareness {
    fn from(awareness: Awareness) -> Self {
        AWARENESS.iter().find(|(_, listed)| *listed == awareness).map_or(Self::Unknown, |(code, _)| *code)
    }
}

pub fn awareness(number: u32) -> Result<Awareness, Failure> {
    choose(number, "awareness", AWARENESS.map(|(code, awareness)| (code as u32, awareness)))
}

/// The value that stands beside `number`.
pub fn choose<T>(number: u32, name: &str, choices: impl IntoIterator<Item = (u32, T)>) -> Result<T, Failure> {
    let found = choices.into_iter().find(|(code, _)| *code == number);
    found.map(|(_, value)| value).ok_or_else(|| bad_argument(format!("`{name}` cannot be {number}")))
}

pub(crate) const SENSES: [(&str, Sense); 9] = [
    ("Sight", Sense::Sight),
    ("Proximity", Sense::Proximity),
    ("Close", Sense::Close),
    ("Hearing", Sense::Hearing),
    ("Hit", Sense::Hit),
    ("Danger", Sense::Danger),
    ("Ally", Sense::Ally),
    ("Squad", Sense::Squad),
    ("AlwaysAware", Sense::AlwaysAware),
];

/// Any name but those of the built-in senses is one of the game's own.
pub fn sense(name: &str) -> Sense {
    let built_in = SENSES.into_iter().find(|(listed, _)| listed.eq_ignore_ascii_case(name));
    built_in.map_or_else(|| Sense::Other(name.into()), |(_, sense)| sense)
}

pub fn sense_name(sense: &Sense) -> Name {
    if let Sense::Other(name) = sense {
        return name.clone();
    }
    SENSES.iter().find(|(_, listed)| listed == sense).map_or("", |(name, _)| name).into()
}

pub fn target_in(id: LookoutTarget) -> Option<TargetId> {
    (id != 0).then(|| id.into())
}

pub fn target_out(id: Option<TargetId>) -> LookoutTarget {
    id.map_or(0, u64::from)
}

/// The target and the ally that a record is about. Both are 0 for a place.
pub fn source_out(source: Source) -> (LookoutTarget, LookoutGuard) {
    (target_out(source.target()), if let Source::Ally(ally) = source { ally.into() } else { 0 })
}
