use std::{io::Write, path::PathBuf};

use lookout_project::Kind;
use lookout_runtime::Stance;
use lookout_schema::Name;
use lookout_sim::analysis::{Feel, Progress, SweptSetting, solve};
use serde_json::json;

use super::{Failure, Outcome, json::short, open};
use crate::{analysis::applied, text::measures};

/// Find the value of a setting that gives a wanted time. Exits with 1 if no value does
#[derive(clap::Args)]
pub(super) struct Solve {
    /// A preset's name or file
    preset: PathBuf,
    /// The setting to turn, such as meter.fill_rate
    setting: String,
    /// The wanted time
    #[arg(long)]
    seconds: f32,
    /// What should take that long
    #[arg(long, value_enum, default_value = "spot")]
    to: Goal,
    /// How far ahead the target to spot stands
    #[arg(long, value_name = "METRES", default_value_t = 10.0)]
    distance: f32,
    /// stand, crouch or prone
    #[arg(long, default_value = "stand", value_parser = open::stance)]
    stance: Stance,
    /// Solve with a layer over the preset. Repeat it to stack layers
    #[arg(long, value_name = "NAME")]
    layer: Vec<Name>,
    /// Write the value into the preset's file, if it gives the wanted time
    #[arg(long)]
    apply: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Goal {
    Spot,
    GiveUp,
    CalmDown,
}

impl Solve {
    pub fn run(self, out: &mut impl Write) -> Outcome {
        let (mut project, id) = open::named(&self.preset, &[Kind::Preset])?;
        if self.apply && id.editable() != id {
            return Err(Failure::usage(format!(
                "`{id}` is built in, so there is no file to change; see `lookout new`"
            )));
        }
        let layers = open::loaded_layers(&project, &self.layer)?;
        let preset = project.document().preset(&id).to_result()?.clone();
        let swept = SweptSetting::named(&preset, &self.setting)?;
        let feel = match self.to {
            Goal::Spot => Feel::Spot { stance: self.stance, metres: self.distance },
            Goal::GiveUp => Feel::GiveUp,
            Goal::CalmDown => Feel::CalmDown,
        };
        let found = solve(&preset, &layers, &swept, (feel, self.seconds), &Progress::default())?;
        let apply = self.apply && found.reached;
        if apply {
            project.apply("Solve", applied(project.document(), &swept, found.value).map_err(Failure::usage)?);
            project.save()?;
        }
        if self.json {
            let line = json!({
                "preset": swept.preset,
                "setting": swept.key,
                "value": short(found.value),
                "seconds": found.seconds.map(short),
                "reached": found.reached,
                "present_value": swept.value.map(short),
                "present_seconds": found.before.map(short),
                "applied": apply,
            });
            writeln!(out, "{line}")?;
        } else {
            writeln!(out, "{}", measures::solution(&swept, (feel, self.seconds), &found))?;
            if apply {
                writeln!(out, "Saved in {}.", project.document().shown(&id))?;
            }
        }
        if found.reached { Ok(()) } else { Err(Failure::Check) }
    }
}
