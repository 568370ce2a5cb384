//! Finds what a preset is allowed to say but probably does not mean.

mod graphs;
mod logic;
mod machine;
mod names;
mod settings;

use lookout_schema::Problem;

use super::Preset;

pub(super) fn warnings(preset: &Preset) -> Vec<Problem> {
    let def = preset.def();
    [settings::warnings(preset), graphs::warnings(def), machine::warnings(preset), names::warnings(def)]
        .concat()
}
