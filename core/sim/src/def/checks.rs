use lookout_runtime::{
    Stance,
    def::{NameKind, Relation},
};
use lookout_schema::{Name, described};

use super::{Point, place};

// Names here are `outside`, not `key_of`: a missing one fails its check and leaves the scenario valid.
described! {
    /// Something that the scenario is meant to show.
    pub struct CheckDef {
        /// What must hold.
        expect: Expectation,
        /// It must hold for this many seeds, counting up from the scenario's own.
        seeds: u32 = 1 => number(1.0, 1000.0).usual(1.0, 50.0),
        /// If set, it must hold in about this share of its runs, and not in all of them.
        #[since(2)]
        chance: Option<f32> = None => share(),
        /// How far from that chance the share may be.
        #[since(2)]
        give_or_take: f32 = 0.15 => share(),
        /// It is held with this layer switched on, and not without it.
        #[since(2)]
        only_layer: Option<Name> = None => outside(NameKind::Layer).label("Only with layer"),
        /// It must also hold with each of these layers switched on, one at a time.
        layers: Vec<Name> = Vec::new() => outside(NameKind::Layer).label("Also with layers"),
        /// It must also hold with each of the project's layers, whichever those are by then.
        every_layer: bool = false => plain().label("With every layer"),
    }

    /// What a check asks of a run. Times count from the start of the run.
    pub enum Expectation {
        /// The target gets through its whole script, and no guard detects it.
        NeverDetected {
            /// Only this target.
            target: Option<Name> = None => outside(NameKind::Target),
            /// Only by this guard.
            guard: Option<Name> = None => outside(NameKind::Guard),
        },
        /// The target is first detected between two times.
        Detected {
            /// Only this target.
            target: Option<Name> = None => outside(NameKind::Target),
            /// Only by this guard.
            guard: Option<Name> = None => outside(NameKind::Guard),
            /// Any sooner is too soon.
            after: f32 = 0.0 => seconds(60.0).label("No sooner than"),
            /// Any later is too late.
            by: f32 => seconds(60.0).label("No later than"),
        },
        /// A guard enters a state between two times.
        Reaches {
            /// Only this guard.
            guard: Option<Name> = None => outside(NameKind::Guard),
            /// The state's name or key.
            state: Name => outside(NameKind::State),
            /// Entering it sooner does not count.
            after: f32 = 0.0 => seconds(60.0).label("No sooner than"),
            /// Any later is too late.
            by: f32 => seconds(60.0).label("No later than"),
        },
        /// No guard is ever in a state.
        NeverReaches {
            /// Only this guard.
            guard: Option<Name> = None => outside(NameKind::Guard),
            /// The state's name or key.
            state: Name => outside(NameKind::State),
        },
        /// Some guard is alerted, and from this time on all are back in their entry states and suspect nothing.
        AllCalm {
            /// Any later is too late.
            by: f32 => seconds(120.0).label("No later than"),
        },
        /// Over the whole run, only so many guards grow suspicious or leave their entry states.
        AtMostAlerted {
            /// One more is too many.
            guards: u32 => number(0.0, 10_000.0).usual(0.0, 4.0),
        },
        /// At no time would a guard see someone anywhere in a rectangle.
        AreaUnseen {
            /// One corner.
            from: Point => place().label("Corner"),
            /// The corner across from it.
            to: Point => place().label("Opposite corner"),
            /// How that someone holds themselves.
            stance: Stance = Stance::Stand,
            /// Only by this guard.
            guard: Option<Name> = None => outside(NameKind::Guard),
        },
        /// At one time, a variable has a value for every guard that has it.
        #[since(2)]
        Variable {
            /// Only for this guard.
            guard: Option<Name> = None => outside(NameKind::Guard),
            /// Which variable.
            name: Name => outside(NameKind::Counter),
            /// How it must stand to the value.
            is: Relation = Relation::Equal,
            /// The value.
            value: f32,
            /// When.
            time: f32 => seconds(120.0),
        },
        /// The mission has a route that no guard notices.
        #[since(2)]
        Beatable,
        /// The mission has no such route.
        #[since(2)]
        Unbeatable,
        /// No such route is quicker than a time.
        #[since(2)]
        NoQuickerThan {
            /// Any less is too quick.
            seconds: f32 => seconds(120.0),
        },
        /// The mission has a route that leaves at least so much room for being late.
        #[since(2)]
        WindowAtLeast {
            /// Any less is too tight.
            seconds: f32 => seconds(5.0).legal(0.0, 10.0),
        },
    }
}

impl Expectation {
    /// The guard that it is about, unless it is about all of them.
    pub fn guard(&self) -> Option<&Name> {
        match self {
            Self::NeverDetected { guard, .. }
            | Self::Detected { guard, .. }
            | Self::Reaches { guard, .. }
            | Self::NeverReaches { guard, .. }
            | Self::Variable { guard, .. }
            | Self::AreaUnseen { guard, .. } => guard.as_ref(),
            Self::AllCalm { .. }
            | Self::AtMostAlerted { .. }
            | Self::Beatable
            | Self::Unbeatable
            | Self::NoQuickerThan { .. }
            | Self::WindowAtLeast { .. } => None,
        }
    }

    /// Whether it is about every route through the mission, and not about the run as it is written.
    pub(crate) fn is_about_mission(&self) -> bool {
        matches!(
            self,
            Self::Beatable | Self::Unbeatable | Self::NoQuickerThan { .. } | Self::WindowAtLeast { .. }
        )
    }

    /// The target that it names.
    pub fn target(&self) -> Option<&Name> {
        match self {
            Self::NeverDetected { target, .. } | Self::Detected { target, .. } => target.as_ref(),
            _ => None,
        }
    }
}
