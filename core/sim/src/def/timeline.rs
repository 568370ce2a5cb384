use lookout_runtime::{Awareness, Sense, def::NameKind};
use lookout_schema::{Name, described};

use super::{Point, place, team};

described! {
    /// Something that happens at a set time.
    pub struct TimedAction {
        /// When it happens.
        time: f32 => seconds(120.0),
        /// What happens.
        action: Action,
    }

    /// What the level or the game does. Where a guard may be left out, it applies to every guard.
    pub enum Action {
        /// A noise that nobody made, such as an alarm.
        Noise {
            /// The kind decides how far it carries.
            kind: Name => outside(NameKind::Noise),
            /// Where it sounds.
            at: Point => place(),
            /// How far it carries, in place of the kind's range.
            range: Option<f32> = None => metres(60.0),
        },
        /// Opens a door and leaves it open.
        OpenDoor(door: Name => key_of("level.doors")),
        /// Shuts a door.
        CloseDoor(door: Name => key_of("level.doors")),
        /// Lights a lamp or puts it out.
        Lamp {
            /// Which lamp.
            lamp: Name => key_of("level.lamps"),
            /// Whether it shines from now on.
            on: bool = true,
        },
        /// Raises a cloud of smoke or clears it.
        Smoke {
            /// Which cloud.
            smoke: Name => key_of("level.smoke"),
            /// Whether it is there from now on.
            on: bool = true,
        },
        /// Adds a layer, such as a difficulty or the weather, or takes it away.
        Layer {
            /// Which layer.
            layer: Name => outside(NameKind::Layer),
            /// Whether it applies from now on.
            on: bool = true,
            /// Only this guard.
            guard: Option<Name> = None => key_of("guards"),
        },
        /// Sets or clears a flag that a state machine can ask for.
        Flag {
            /// Which flag.
            flag: Name => outside(NameKind::Flag),
            /// Whether it is set from now on.
            on: bool = true,
            /// Only this guard.
            guard: Option<Name> = None => key_of("guards"),
        },
        /// Sets how sure a guard is of a target, whatever it senses.
        Force {
            /// Of whom.
            target: Name => key_of("targets"),
            /// The new state. Unknown or Forgotten makes it forget.
            awareness: Awareness = Awareness::Detected,
            /// Only this guard.
            guard: Option<Name> = None => key_of("guards"),
        },
        /// Wipes a guard's memory, with no events.
        Forget {
            /// Only this guard.
            guard: Option<Name> = None => key_of("guards"),
            /// Only its memory of this target.
            target: Option<Name> = None => key_of("targets"),
        },
        /// Switches all of a guard's senses. Switched off, it also forgets everything.
        Sensing {
            /// Whether it senses from now on.
            on: bool = true,
            /// Only this guard.
            guard: Option<Name> = None => key_of("guards"),
        },
        /// Switches one sense, as when a guard is blinded.
        Sense {
            /// Which sense.
            sense: Sense,
            /// Whether it works from now on.
            on: bool = true,
            /// Only this guard.
            guard: Option<Name> = None => key_of("guards"),
        },
        /// Scales one sense of a guard: the fill rate for sight, the lift for hearing.
        Multiplier {
            /// Which sense. Hits and proximity ignore multipliers.
            sense: Sense,
            /// 1 is normal, and 0 mutes the sense.
            factor: f32 = 1.0 => factor(3.0),
            /// Only this guard.
            guard: Option<Name> = None => key_of("guards"),
        },
        /// Scales how well every guard senses one target, as shadow or a cloak does.
        TargetMultiplier {
            /// Whom it covers.
            target: Name => key_of("targets"),
            /// Which sense. Hits and proximity ignore multipliers.
            sense: Sense = Sense::Sight,
            /// 1 is normal, and 0 hides the target from that sense.
            factor: f32 = 1.0 => factor(3.0),
        },
        /// Scales how far noises carry to a guard.
        HearingRange {
            /// 1 is normal.
            factor: f32 = 1.0 => factor(3.0),
            /// Only this guard.
            guard: Option<Name> = None => key_of("guards"),
        },
        /// Hides a target from all of a guard's senses, as a game's own filter would.
        Block {
            /// Whom it hides.
            target: Name => key_of("targets"),
            /// Whether it is hidden from now on.
            on: bool = true,
            /// Only this guard.
            guard: Option<Name> = None => key_of("guards"),
        },
        /// Registers a target for combat, which matters to guards that are always aware.
        Register {
            /// Whom.
            target: Name => key_of("targets"),
            /// Whether it is registered from now on.
            on: bool = true,
        },
        /// Gives a guard another preset. It keeps its memory.
        SwapPreset {
            /// The new preset.
            preset: Name => outside(NameKind::Preset),
            /// Only this guard.
            guard: Option<Name> = None => key_of("guards"),
        },
        /// Takes a guard's preset away, so that it stops sensing.
        RemovePreset {
            /// Only this guard.
            guard: Option<Name> = None => key_of("guards"),
        },
        /// A guard tells its team of every target that it has detected.
        Broadcast {
            /// Who calls out.
            guard: Name => key_of("guards"),
            /// How far the call carries.
            radius: f32 = 15.0 => metres(60.0),
        },
        /// Moves a guard, a target or a lure to another team.
        SetTeam {
            /// Its name.
            who: Name,
            /// The new team. Without one, a target becomes neutral.
            team: Option<u32> = None => team(),
        },
        /// Sets one of a target's facts.
        #[since(2)]
        TargetFact {
            /// Whose.
            target: Name => key_of("targets"),
            /// Which fact.
            name: Name => outside(NameKind::Fact),
            /// Its new value. 0 takes it away.
            to: f32 = 1.0,
        },
        /// Sets one of a zone's facts, as when a room is closed to visitors.
        #[since(2)]
        ZoneFact {
            /// Which zone.
            zone: Name => key_of("level.zones"),
            /// Which fact.
            name: Name => outside(NameKind::Fact),
            /// Its new value. 0 takes it away.
            to: f32 = 1.0,
        },
        /// Takes a target out of the level.
        RemoveTarget(target: Name => key_of("targets")),
        /// Removes a guard and leaves a thing tagged `body`.
        TakeDown(guard: Name => key_of("guards")),
        /// Sets a variable or a fact of a guard, or starts a countdown.
        #[since(2)]
        SetVariable {
            /// Which one.
            name: Name => outside(NameKind::Counter),
            /// Its new value.
            to: f32 = 1.0,
            /// Only this guard, and whoever shares the variable with it.
            guard: Option<Name> = None => key_of("guards"),
        },
    }
}
