use std::{io::Write, path::PathBuf};

use lookout_project::{FileId, Kind, Project};
use lookout_runtime::Stance;
use lookout_schema::Name;
use lookout_sim::analysis::{Feel, Measure, Owner, Progress, Solution, SweptSetting, solve, solve_outcome};
use serde_json::{Value, json};

use super::{Failure, Outcome, hide_and_seek::Rules, json::short, open, study};
use crate::{analysis::applied, text::measures};

/// Find the value of a setting that gives a wanted time or outcome. Exits with 1 if no value does
#[derive(clap::Args)]
pub(super) struct Solve {
    /// A preset's name or file, or with --outcome a scenario's
    #[arg(value_name = "PRESET_OR_SCENARIO")]
    subject: PathBuf,
    /// The setting to turn, such as meter.fill_rate. In a scenario it is named as for a sweep
    setting: String,
    /// The wanted time
    #[arg(long, required_unless_present = "outcome")]
    seconds: Option<f32>,
    /// What should take that long
    #[arg(long, value_enum, default_value = "spot")]
    to: Goal,
    /// How far ahead the target to spot stands
    #[arg(long, value_name = "METRES", default_value_t = 10.0)]
    distance: f32,
    /// The wanted outcome of a scenario, such as found=50
    #[arg(long, value_name = "OUTCOME=VALUE", value_parser = wanted_outcome)]
    #[arg(conflicts_with_all = ["seconds", "to", "distance"])]
    outcome: Option<(Measure, f32)>,
    /// stand, crouch or prone [default: stand to be spotted, crouch to hide]
    #[arg(long, value_parser = open::stance)]
    stance: Option<Stance>,
    /// Solve with a layer over the preset. Repeat it to stack layers
    #[arg(long, value_name = "NAME")]
    layer: Vec<Name>,
    /// Write the value into its file, if it gives what is wanted
    #[arg(long)]
    apply: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    hiding: Rules,
}

fn wanted_outcome(text: &str) -> Result<(Measure, f32), String> {
    let parts =
        text.split_once('=').and_then(|(key, value)| Some((key, value.trim_end_matches('%').parse().ok()?)));
    let (key, value) = parts.ok_or("write it like found=50")?;
    Ok((study::measure(key)?, value))
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Goal {
    Spot,
    GiveUp,
    CalmDown,
}

/// A solution, with how to say it.
struct Answer {
    swept: SweptSetting,
    found: Solution,
    sentence: String,
    /// The JSON fields that only this kind of question has.
    fields: Vec<(&'static str, Value)>,
}

impl Solve {
    pub fn run(self, out: &mut impl Write) -> Outcome {
        let (mut project, id, answer) = match self.outcome {
            Some(outcome) => self.for_outcome(outcome)?,
            None => self.for_time(self.seconds.unwrap_or_default())?,
        };
        let Answer { swept, found, sentence, fields } = answer;
        let (apply, mut saved) = (self.apply && found.reached, Vec::new());
        if apply {
            let edited =
                applied(project.document(), Some(&id), &swept, found.value).map_err(Failure::usage)?;
            let new = edited.files().filter(|id| !project.document().has(id));
            saved.extend(new.chain(edited.changed_since(project.document())).map(|id| edited.shown(id)));
            project.apply("Solve", edited);
            project.save()?;
        }
        if self.json {
            let mut line = json!({
                "preset": swept.owner.to_string(),
                "setting": swept.key,
                "value": short(found.value),
                "reached": found.reached,
                "present_value": swept.value.map(short),
                "applied": apply,
            });
            fields.into_iter().for_each(|(key, value)| line[key] = value);
            writeln!(out, "{line}")?;
        } else {
            writeln!(out, "{sentence}")?;
            if !saved.is_empty() {
                writeln!(out, "Saved in {}.", saved.join(" and "))?;
            }
        }
        if found.reached { Ok(()) } else { Err(Failure::Check) }
    }

    fn refuse_if_built_in(&self, id: &FileId) -> Outcome {
        if self.apply && id.editable() != *id {
            return Err(Failure::usage(format!(
                "`{id}` is built in, so there is no file to change; see `lookout new`"
            )));
        }
        Ok(())
    }

    fn for_time(&self, seconds: f32) -> Result<(Project, FileId, Answer), Failure> {
        let (project, id) = open::named(&self.subject, &[Kind::Preset])?;
        self.refuse_if_built_in(&id)?;
        let layers = open::loaded_layers(&project, &self.layer)?;
        let preset = project.document().preset(&id).to_result()?.clone();
        let swept = SweptSetting::named(&preset, &self.setting)?;
        let feel = match self.to {
            Goal::Spot => Feel::Spot { stance: self.stance.unwrap_or(Stance::Stand), metres: self.distance },
            Goal::GiveUp => Feel::GiveUp,
            Goal::CalmDown => Feel::CalmDown,
        };
        let found = solve(&preset, &layers, &swept, (feel, seconds), &Progress::default())?;
        let fields = vec![
            ("seconds", json!(found.gives.map(short))),
            ("present_seconds", json!(found.before.map(short))),
        ];
        let sentence = measures::solution(&swept, (feel, seconds), &found);
        Ok((project, id, Answer { swept, found, sentence, fields }))
    }

    fn for_outcome(&self, (measure, wanted): (Measure, f32)) -> Result<(Project, FileId, Answer), Failure> {
        let (project, id, stage) = open::staged(&self.subject, &self.layer)?;
        let swept = study::setting(&self.setting, project.document(), &stage)?;
        self.refuse_if_built_in(&match &swept.owner {
            Owner::Preset(name) => project.document().find(Kind::Preset, name).map_err(Failure::usage)?,
            Owner::Guard(_) | Owner::Scenario => id.clone(),
        })?;
        let study = study::study(measure, &self.hiding, self.stance);
        let found = solve_outcome(&stage, &swept, (&study, wanted), &Progress::default())?;
        let fields = vec![
            ("outcome", json!(measures::naming(measure).key)),
            ("gives", json!(found.gives.map(short))),
            ("present_gives", json!(found.before.map(short))),
        ];
        let sentence = measures::outcome_solution(&swept, (measure, wanted), &found);
        Ok((project, id, Answer { swept, found, sentence, fields }))
    }
}
