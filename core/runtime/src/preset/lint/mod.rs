//! Finds what a preset is allowed to say but probably does not mean.

mod graphs;
mod logic;
mod machine;
mod settings;

use lookout_schema::Problem;

use super::Preset;

pub(super) fn warnings(preset: &Preset) -> Vec<Problem> {
    [settings::warnings(preset), graphs::warnings(preset.def()), machine::warnings(preset)].concat()
}
