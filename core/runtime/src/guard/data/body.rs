//! What the game has set on a guard.

use glam::{Vec2, Vec3};
use lookout_schema::Name;

use crate::{
    Error, Eye, GuardId, Pose, Preset, Sense, Space, TargetId,
    body::Locomotion,
    search::Squad,
    target::{Multipliers, Target},
};

#[derive(Clone, Debug)]
pub(crate) struct Body {
    pub name: Name,
    /// Spreads evaluations over ticks.
    pub phase: u64,
    pub pose: Placement,
    pub home: Placement,
    pub team: u32,
    pub squad: Option<Name>,
    pub pinned: bool,
    pub indoors: bool,
    pub sensing: bool,
    /// False once the game has taken its preset away.
    pub has_preset: bool,
    pub senses_off: Vec<Sense>,
    pub multipliers: Multipliers,
    pub hearing_range: f32,
    pub blocked: Vec<TargetId>,
    /// Filled only by a save from the first release, which then moves them to the variables.
    pub flags: Vec<Name>,
    /// Only if the game gave it a body.
    pub locomotion: Option<Box<Locomotion>>,
    /// Only if the game has set it.
    pub eye: Option<Box<LocalEye>>,
}

/// An eye in the runtime's own space.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct LocalEye {
    pub offset: Option<Vec3>,
    pub pitch: f32,
}

impl LocalEye {
    pub fn new(eye: Eye, space: Space) -> Result<Self, Error> {
        if !(-90.0..=90.0).contains(&eye.pitch) {
            return Err(Error::BadNumber);
        }
        Ok(Self { offset: eye.offset.map(|offset| space.offset_in(offset)).transpose()?, pitch: eye.pitch })
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Placement {
    pub position: Vec3,
    pub facing: Vec2,
}

impl Placement {
    /// A pose that looks straight up or down keeps the `previous` facing.
    pub fn new(pose: Pose, space: Space, previous: Vec2) -> Result<Self, Error> {
        Ok(Self {
            position: space.point_in(pose.position)?,
            facing: space.facing_in(pose.forward)?.unwrap_or(previous),
        })
    }

    #[inline]
    pub fn describe(self, space: Space) -> Pose {
        Pose {
            position: space.point_out(self.position),
            forward: space.direction_out(self.facing.extend(0.0)),
        }
    }
}

impl Body {
    /// From its feet to its eye.
    #[inline]
    pub fn eye_offset(&self, preset: &Preset) -> Vec3 {
        self.eye.as_ref().and_then(|eye| eye.offset).unwrap_or(Vec3::Z * preset.def().body.eye_height)
    }

    /// Whether it senses and passes things on.
    pub fn active(&self) -> bool {
        self.sensing && self.has_preset
    }

    pub fn uses(&self, sense: &Sense) -> bool {
        self.active() && !self.senses_off.contains(sense)
    }

    pub fn squad(&self, id: GuardId) -> Squad {
        self.squad.clone().map_or(Squad::Alone(id), Squad::Named)
    }

    /// Whether teams, tags and the game's filter let any sense tell of this target.
    #[inline]
    pub fn may_sense(&self, preset: &Preset, id: TargetId, target: &Target) -> bool {
        self.bar(preset, id, target).is_none()
    }

    #[inline]
    pub fn bar(&self, preset: &Preset, id: TargetId, target: &Target) -> Option<Bar> {
        let teams = &preset.def().teams;
        let tag_among = |tags: &[Name]| target.tags.iter().find(|tag| tags.contains(tag));
        let unwanted = match target.team {
            _ if target.thing => {
                tag_among(&preset.plan().noticed_tags).is_none().then_some(Bar::Uninteresting)
            }
            Some(team) if team == self.team => Some(Bar::TeamMate),
            Some(_) => (!teams.hostiles).then_some(Bar::Hostile),
            None => (!teams.neutrals).then_some(Bar::Neutral),
        };
        unwanted
            .or_else(|| tag_among(&teams.ignore_tags).cloned().map(Bar::Tag))
            .or_else(|| self.blocked.contains(&id).then_some(Bar::Filter))
    }
}

/// What stops every sense from telling a guard of a target.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Bar {
    /// The game has switched the guard's sensing off, or taken its preset away.
    SwitchedOff,
    /// They are on the same team.
    TeamMate,
    /// The target is hostile, and the preset does not sense hostiles.
    Hostile,
    /// The target has no team, and the preset does not sense neutrals.
    Neutral,
    /// It is a thing, and no condition asks for any of its tags.
    Uninteresting,
    /// It has this tag, which the preset ignores.
    Tag(Name),
    /// The game's own filter.
    Filter,
    /// It is a thing that has been marked as handled.
    Handled,
}
