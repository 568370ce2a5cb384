//! Finds what a preset is allowed to say but probably does not mean.

mod errands;
mod graphs;
mod logic;
mod machine;
mod names;
mod negatives;
mod settings;
mod sweeps;
mod variables;

use lookout_schema::Problem;

use super::{Layer, Preset};

pub(super) fn warnings(preset: &Preset) -> Vec<Problem> {
    let def = preset.def();
    [
        settings::warnings(preset),
        graphs::warnings(def),
        machine::warnings(preset),
        names::warnings(def),
        errands::warnings(def),
        negatives::warnings(def),
        sweeps::warnings(def),
        variables::warnings(def),
    ]
    .concat()
}

pub(super) fn layer_warnings(preset: &Preset, layer: &Layer) -> Vec<Problem> {
    [negatives::under_layer(preset.name(), preset.def(), layer), sweeps::under_layer(preset, layer)].concat()
}
