//! What a game tells the world between steps. All of it is plain data.

use lookout_schema::Name;
use serde::{Deserialize, Serialize};

use crate::{
    Awareness, BodyDef, Eye, FootstepsDef, GuardId, Pose, Preset, Sense, Source, TargetId, TargetPose,
    TraceDef,
};

/// A change to one guard.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub enum GuardCommand {
    /// Where it is now.
    Pose(Pose),
    /// It has reached the place in its [`Intent`](crate::Intent).
    Arrived,
    /// It cannot reach the place in its [`Intent`](crate::Intent).
    Unreachable,
    /// Where it goes home to, and what its leash is measured from. For a guard with a body, this moves its
    /// post. Without one, move it along with a guard on patrol, so that it goes back to where it left its route.
    Home(Pose),
    /// Moves it to another team.
    Team(u32),
    /// Moves it to another squad, or leaves it alone in its own.
    Squad(Option<Name>),
    /// Whether its searches use the indoor radii.
    Indoors(bool),
    /// Sets or clears a flag, which is a variable that is 1 or 0.
    Flag(Name, bool),
    /// Swaps its preset, keeping its memory and state. With none, it stops sensing and forgets all.
    Preset(Option<Preset>),
    /// Sets its awareness of a target. Unknown or Forgotten makes it forget.
    Force(TargetId, Awareness),
    /// Drops one record, with no event.
    Forget(Source),
    /// Drops every record, with no events.
    ForgetAll,
    /// Switches all sensing. Switching it off forgets everything.
    Sensing(bool),
    /// Switches one built-in sense. With [`Sense::Ally`] off it ignores relays, but not broadcasts.
    Sense(Sense, bool),
    /// Scales one sense: the rate for sight, the lift for hearing. 0 mutes it. Hits and proximity ignore this.
    Multiplier(Sense, f32),
    /// Scales how far noises carry to it.
    HearingRange(f32),
    /// The game's own filter: while `true`, no sense tells this guard of that target.
    Block(TargetId, bool),
    /// Hands every target that it has Detected to team-mates within this radius, listening or not.
    Broadcast(f32),
    /// The game has finished the guard's [`task`](crate::GuardView::task) of this name, or with `false` has failed to.
    TaskDone(Name, bool),
    /// Sets one of its variables or facts, or starts a countdown. A shared one changes in the next step.
    Variable(Name, f32),
    /// Gives it a body or another patrol, which it begins at the first point, or takes its body away.
    /// The patrol that it already has changes nothing.
    Body(Option<BodyDef>),
    /// Where its eye is and how it is tilted, until the next of these.
    Eye(Eye),
}

/// A change to one target.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub enum TargetCommand {
    /// Where it is now.
    Pose(TargetPose),
    /// Moves it to a team, or makes it neutral.
    Team(Option<u32>),
    /// Replaces its tags.
    Tags(Vec<Name>),
    /// Whether it is registered for combat.
    Registered(bool),
    /// Scales one sense for every guard, as shadow or a cloak does. Hits and proximity ignore this.
    Multiplier(Sense, f32),
    /// Sets one of its facts. They are all 0 at first.
    Fact(Name, f32),
    /// It enters a hiding place where it stands, or leaves it. Moving away leaves it too.
    Hidden(bool),
    /// It attacked someone with neither a shot nor a hit, as in a takedown. That spoils a disguise as they do.
    Attacked,
    /// Has it make footsteps, or with `None` leaves them to the game.
    Footsteps(Option<FootstepsDef>),
}

/// Something that happened. It is sensed in the next step, and never dropped between evaluations.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Report {
    /// A sound. The runtime makes none but the [footsteps](FootstepsDef) that it is asked for.
    Noise(Noise),
    /// A shot's path, for the Danger sense. It makes no sound and hits nobody.
    Shot {
        /// Who fired, if guards may learn that.
        by: Option<TargetId>,
        /// Where the path starts.
        from: [f32; 3],
        /// Where it ends.
        to: [f32; 3],
    },
    /// A target hurt a guard.
    Hit {
        /// The victim.
        guard: GuardId,
        /// The attacker.
        by: TargetId,
    },
    /// Something that the game sensed for a guard. Teams, multipliers, ceilings and memory still apply.
    Stimulus {
        /// Who sensed it.
        guard: GuardId,
        /// Whom it is about. With none, the guard learns only the place.
        target: Option<TargetId>,
        /// A built-in sense, or one of the game's own.
        sense: Sense,
        /// Where it was.
        place: [f32; 3],
        /// What it does to the meter.
        effect: Effect,
    },
    /// A footprint, a drop of blood or a scent, for the senses that pick up its kind.
    Trace(TraceDef),
}

/// A sound at a place.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Noise {
    /// Looked up in each guard's table of noises.
    pub kind: Name,
    /// Where it sounded.
    pub place: [f32; 3],
    /// Who made it. With none, as for a thrown thing, guards learn only the place.
    pub maker: Option<TargetId>,
    /// How far it carries, in place of the table's range.
    pub range: Option<f32>,
    /// For conditions to read. 1 by default.
    pub strength: f32,
}

impl Noise {
    /// A noise that carries as far as its kind does.
    pub fn new(kind: impl Into<Name>, place: [f32; 3], maker: Option<TargetId>) -> Self {
        Self { kind: kind.into(), place, maker, range: None, strength: 1.0 }
    }
}

/// What a stimulus from the game does to the meter.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Effect {
    /// Fills it as this many seconds of plain view would.
    Fill(f32),
    /// Lifts it to this level, as a noise does.
    Lift(f32),
    /// Detects the source at once, as a hit does.
    Confirm,
}
