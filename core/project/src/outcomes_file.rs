//! What a file of approved outcomes holds.

use lookout_runtime::{Awareness, def::NameKind};
use lookout_schema::{FIRST_FORMAT, Name, described};

described! {
    /// What happened in a scenario when someone last approved of it. Lookout writes this file.
    pub struct OutcomesDef {
        /// The version of the file format.
        format: u32 = FIRST_FORMAT => plain().hidden(),
        /// One without a layer, and one for each layer.
        runs: Vec<ApprovedRun> = Vec::new(),
    }

    /// One run, with the scenario's own seed.
    pub struct ApprovedRun {
        /// The layer that was switched on for every guard.
        layer: Option<Name> = None => outside(NameKind::Layer),
        /// What happened.
        outcomes: Vec<ApprovedOutcome> = Vec::new(),
    }

    /// A turn in a guard's story.
    pub enum ApprovedOutcome {
        /// It entered a state.
        State {
            /// When.
            time: f32 => seconds(120.0),
            /// Who.
            guard: Name => outside(NameKind::Guard),
            /// The state's name.
            to: Name => outside(NameKind::State),
        },
        /// Its awareness changed.
        Aware {
            /// When.
            time: f32 => seconds(120.0),
            /// Who.
            guard: Name => outside(NameKind::Guard),
            /// Of whom. Without a name, it is of a place.
            of: Option<Name> = None => outside(NameKind::Target),
            /// What it became.
            to: Awareness,
        },
    }
}
