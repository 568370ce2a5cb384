use std::{io::Write, path::PathBuf};

use lookout_project::{Kind, normalised};
use lookout_runtime::{
    Inputs, Preset,
    def::{GraphNode, Input, NameKind},
};
use lookout_schema::{Described, Name, Shape, did_you_mean};

use super::{Failure, Outcome, open};

/// Print the output of one of a preset's curve graphs
#[derive(clap::Args)]
pub(super) struct Eval {
    /// A preset's name or file
    preset: PathBuf,
    /// The graph's key
    graph: String,
    /// Such as distance=30 or stance=crouch. The target is valid, tracked, lit and in view unless you say otherwise
    #[arg(value_name = "INPUT=VALUE")]
    inputs: Vec<String>,
    /// Put a layer over the preset. Repeat it to stack layers
    #[arg(long, value_name = "NAME")]
    layer: Vec<Name>,
}

impl Eval {
    pub fn run(self, out: &mut impl Write) -> Outcome {
        let (project, id) = open::named(&self.preset, &[Kind::Preset])?;
        let document = project.document();
        let preset =
            document.preset(&id).to_result()?.with_layers(&open::loaded_layers(&project, &self.layer)?);
        let graph = preset.graph(&normalised(&self.graph)).ok_or_else(|| {
            let hint = did_you_mean(&self.graph, preset.def().graphs.keys().map(Name::as_str));
            Failure::usage(format!("`{id}` has no graph named `{}`{hint}", self.graph))
        })?;
        let inputs =
            self.inputs.iter().try_fold(Inputs::default(), |inputs, pair| with_pair(inputs, pair, &preset));
        // Six decimals hide the rounding of 32-bit sums: 0.64, not 0.64000005.
        let text = format!("{:.6}", graph.evaluate(&inputs.map_err(Failure::usage)?));
        writeln!(out, "{}", text.parse::<f64>().unwrap_or_default() + 0.0)?;
        Ok(())
    }
}

/// Each input with its name on the command line, such as `distance_share`.
fn inputs() -> Vec<(String, Input)> {
    let Shape::Choice(variants) = Input::shape() else { return Vec::new() };
    let named = |variant: &lookout_schema::Variant| {
        Some((variant.label().to_lowercase().replace(' ', "_"), Input::from_node(&variant.example())?))
    };
    variants.iter().filter_map(named).collect()
}

fn with_pair(given: Inputs, pair: &str, preset: &Preset) -> Result<Inputs, String> {
    let (name, text) = pair.split_once('=').ok_or_else(|| format!("write `{pair}` as INPUT=VALUE"))?;
    let stance = open::stance(text).ok();
    let value = (text.trim().parse().ok().filter(|number: &f32| number.is_finite()))
        .or(text.parse::<bool>().ok().map(f32::from))
        .or(stance.filter(|_| name == "stance").map(|stance| f32::from(stance as u8)))
        .ok_or_else(|| format!("the value of `{name}` must be a number such as 2.5, not `{text}`"))?;
    let inputs = inputs();
    if let Some((_, input)) = inputs.iter().find(|(known, _)| known == name) {
        // An angle is off the facing to either side, so -45 and 315 are both 45.
        let value =
            if *input == Input::Angle { ((value + 180.0).rem_euclid(360.0) - 180.0).abs() } else { value };
        return Ok(given.with(*input, value));
    }
    let facts = NameKind::Fact.names_in(&preset.def().graphs);
    if facts.iter().any(|fact| fact == name) {
        return Ok(given.with_fact(name.into(), value));
    }
    let nodes = preset.def().graphs.values().flat_map(|graph| graph.values());
    let counters: Vec<_> = nodes
        .filter_map(|node| if let GraphNode::Counter(name) = node { Some(name.as_str()) } else { None })
        .collect();
    if counters.contains(&name) {
        return Ok(given.with_counter(name.into(), value));
    }
    Err(format!(
        "there is no input named `{name}`{}",
        did_you_mean(
            name,
            inputs
                .iter()
                .map(|(known, _)| known.as_str())
                .chain(counters)
                .chain(facts.iter().map(|it| it.as_str()))
        )
    ))
}
