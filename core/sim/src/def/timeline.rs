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
            kind: Name => outside("noise"),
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
            layer: Name => outside("layer"),
            /// Whether it applies from now on.
            on: bool = true,
            /// Only this guard.
            guard: Option<Name> = None => key_of("guards"),
        },
        /// Sets or clears a flag that a state machine can ask for.
        Flag {
            /// Which flag.
            flag: Name => outside("flag"),
            /// Whether it is set from now on.
            on: bool = true,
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
        /// Gives a guard another preset. It keeps its memory.
        SwapPreset {
            /// The new preset.
            preset: Name => outside("preset"),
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
        /// Takes a target out of the level.
        RemoveTarget(target: Name => key_of("targets")),
        /// Removes a guard and leaves a thing tagged `body`.
        TakeDown(guard: Name => key_of("guards")),
    }
}
