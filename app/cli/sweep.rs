use std::{io::Write, path::PathBuf};

use lookout_project::Document;
use lookout_runtime::Stance;
use lookout_schema::Name;
use lookout_sim::{
    Stage,
    analysis::{self, Effect, Measure, Progress, Study, SweepAxis, Tally},
};
use serde_json::{Map, Value, json};

use super::{
    Failure, Outcome,
    hide_and_seek::Rules,
    json::short,
    open,
    study::{self, measure},
};
use crate::{
    analysis::swept_settings,
    text::{
        csv,
        measures::{self, naming},
    },
};

/// Run a scenario over a range of one or two settings, or rank every setting by its effect
#[derive(clap::Args)]
pub(super) struct Sweep {
    /// A scenario's file, or its name in this project or the stock one
    scenario: PathBuf,
    /// Such as sight.range=5..30, hound:memory.grace for one preset's usual range, guard/gate:post.facing for one guard, ambient_light or start_time
    #[arg(value_name = "[OWNER:]SETTING[=FROM..TO]", num_args = 1..=2, required_unless_present = "rank")]
    settings: Vec<String>,
    /// How many values each setting takes
    #[arg(long, default_value_t = 11, value_parser = clap::value_parser!(u16).range(2..))]
    steps: u16,
    /// How many seeds to run each value on
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..))]
    seeds: u16,
    /// Also measure this outcome, such as found, and those that come of the same work
    #[arg(long, value_parser = measure, default_value = "detection", hide_default_value = true)]
    outcome: Measure,
    /// Halve and double every setting in turn, and list them by their effect on this outcome
    #[arg(long, value_name = "OUTCOME", num_args = 0..=1, default_missing_value = "detection")]
    #[arg(value_parser = measure, conflicts_with_all = ["settings", "steps", "seeds", "outcome"])]
    rank: Option<Measure>,
    /// Rank only the settings of one preset, of guard/NAME or of scenario/
    #[arg(long, value_name = "OWNER", requires = "rank", conflicts_with = "settings")]
    of: Option<String>,
    /// Put a layer over every guard. Repeat it to stack layers
    #[arg(long, value_name = "NAME")]
    layer: Vec<Name>,
    /// Also save every run as a table
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Print one JSON object a run, or with --rank one a setting
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    hiding: Rules,
    /// How he hides: stand, crouch or prone [default: crouch]
    #[arg(long, value_parser = open::stance)]
    stance: Option<Stance>,
}

/// `fields` and every measure of the study.
fn with_measures<const N: usize>(fields: [(&str, Value); N], tally: &Tally, study: &Study) -> Value {
    let measures =
        study.measures().map(|measure| (naming(measure).key, json!(tally.get(measure).map(short))));
    Map::from_iter(fields.into_iter().chain(measures).map(|(key, value)| (key.to_owned(), value))).into()
}

impl Sweep {
    pub fn run(self, out: &mut impl Write) -> Outcome {
        let (project, _, stage) = open::staged(&self.scenario, &self.layer)?;
        let (document, progress) = (project.document(), &Progress::default());
        let study = &study::study(self.rank.unwrap_or(self.outcome), &self.hiding, self.stance);
        if self.rank.is_some() {
            let owner = self.of.as_ref().map(|text| study::owner(text, document, &stage)).transpose()?;
            let swept_settings = swept_settings(document, &stage, owner.as_ref())?;
            let mut effects = analysis::rank(&stage, &swept_settings, study, progress)?;
            Effect::sort(&mut effects, study.measure);
            self.csv
                .iter()
                .try_for_each(|path| project.write_report(path, csv::ranking(&effects, study).as_bytes()))?;
            return Ok(self.print_ranking(&effects, study, out)?);
        }
        let axes = self.settings.iter().map(|text| self.axis(text, document, &stage));
        let sweep =
            analysis::Sweep::run(&stage, axes.collect::<Result<_, _>>()?, self.seeds, study, progress)?;
        self.csv.iter().try_for_each(|path| project.write_report(path, csv::sweep(&sweep).as_bytes()))?;
        Ok(self.print(&sweep, out)?)
    }

    fn axis(&self, text: &str, document: &Document, stage: &Stage) -> Result<SweepAxis, Failure> {
        let (name, range) = text.rsplit_once('=').filter(|it| !it.1.contains(':')).unzip();
        let swept = study::setting(name.unwrap_or(text), document, stage)?;
        let ends = |range: &str| {
            let (from, to) = range.split_once("..")?;
            Some([from.trim().parse().ok()?, to.trim().parse().ok()?])
        };
        let ends = range.map_or(Some(swept.usual()), ends);
        let ends = ends.ok_or_else(|| Failure::usage(format!("write the range in `{text}` like 5..30")))?;
        Ok(SweepAxis::new(swept, ends, self.steps)?)
    }

    fn print(&self, sweep: &analysis::Sweep, out: &mut impl Write) -> std::io::Result<()> {
        let names = || sweep.axes.iter().map(|axis| axis.swept.full_name());
        if self.json {
            for point in &sweep.points {
                let values = Map::from_iter(names().zip(point.values.iter().map(|it| json!(short(*it)))));
                for (seed, tally) in sweep.seeds.iter().zip(&point.tallies) {
                    writeln!(
                        out,
                        "{}",
                        with_measures(
                            [("settings", json!(values)), ("seed", json!(seed))],
                            tally,
                            &sweep.study
                        )
                    )?;
                }
            }
            return Ok(());
        }
        let mut rows =
            vec![Vec::from_iter(names().chain(sweep.study.measures().map(|it| naming(it).label.to_owned())))];
        rows.extend(sweep.points.iter().map(|point| {
            let values = sweep
                .axes
                .iter()
                .zip(&point.values)
                .map(|(axis, it)| measures::value(&axis.swept, Some(*it)));
            values
                .chain(sweep.study.measures().map(|measure| measures::summary(&point.tallies, measure)))
                .collect()
        }));
        print_columns(&rows, out)
    }

    fn print_ranking(&self, effects: &[Effect], study: &Study, out: &mut impl Write) -> std::io::Result<()> {
        let measure = study.measure;
        if self.json {
            for effect in effects {
                let trials = effect
                    .trials
                    .iter()
                    .map(|(it, run)| with_measures([("value", json!(short(*it)))], run, study));
                let line = json!({
                    "preset": effect.swept.owner.to_string(),
                    "setting": effect.swept.key,
                    "value": effect.swept.value.map(short),
                    "effect": short(effect.size(measure)),
                    "changes_run": effect.changes_run,
                    "trials": Vec::from_iter(trials),
                });
                writeln!(out, "{line}")?;
            }
            return Ok(());
        }
        let name = |effect: &Effect| effect.swept.full_name();
        let (moving, rest) = effects.split_at(effects.partition_point(|effect| effect.size(measure) > 0.0));
        let now = measures::amount(measure, effects.first().and_then(|effect| effect.before.get(measure)));
        writeln!(out, "{}, now {now}, moves by:", naming(measure).label)?;
        let row = |it| {
            vec![name(it), measures::amount(measure, Some(it.size(measure))), measures::trials(it, measure)]
        };
        print_columns(&Vec::from_iter(moving.iter().map(row)), out)?;
        for (changes_run, heading) in
            [(true, "Change the run in other ways"), (false, "No effect on this scenario")]
        {
            let names: Vec<_> = rest.iter().filter(|it| it.changes_run == changes_run).map(name).collect();
            if !names.is_empty() {
                writeln!(out, "\n{heading}:\n{}", names.join(", "))?;
            }
        }
        Ok(())
    }
}

fn print_columns(rows: &[Vec<String>], out: &mut impl Write) -> std::io::Result<()> {
    let width =
        |column| rows.iter().filter_map(|row| row.get(column)).map(|it: &String| it.chars().count()).max();
    let widths: Vec<_> = (0..).map_while(width).collect();
    for row in rows {
        let cells: String = row.iter().zip(&widths).map(|(cell, width)| format!("{cell:width$}  ")).collect();
        writeln!(out, "{}", cells.trim_end())?;
    }
    Ok(())
}
