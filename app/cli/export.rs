use std::{
    io::Write,
    path::{Path, PathBuf},
};

use lookout_project::{ExportFormat, ExportPlan, Freshness, Kind, Project};
use lookout_schema::{Diagnostic, FIRST_FORMAT, FORMAT, Problem};

use super::{Failure, Outcome, open, warn};
use crate::stock;

/// Write self-contained presets, layers and levels for a game to load
#[derive(clap::Args)]
#[command(group(clap::ArgGroup::new("what").multiple(true).requires("to")))]
pub(super) struct Export {
    /// Names or files of presets and layers. With none, it exports as this project's lookout.ron says
    #[arg(value_name = "PRESET", group = "what")]
    presets: Vec<PathBuf>,
    /// A scenario or a level file. Its posts, patrols, zones, places and lamps go, with the presets that it uses
    #[arg(long, value_name = "SCENARIO", group = "what")]
    level: Vec<PathBuf>,
    /// The folder to write to
    #[arg(long, value_name = "DIR", requires = "what")]
    to: Option<PathBuf>,
    /// Write JSON and its schema instead of RON
    #[arg(long, requires = "to")]
    json: bool,
    /// Refuse whatever needs a newer format than this. A game on release 1 loads format 1
    #[arg(long, value_name = "NUMBER", requires = "to")]
    #[arg(value_parser = clap::value_parser!(u32).range(i64::from(FIRST_FORMAT)..=i64::from(FORMAT)))]
    format: Option<u32>,
    /// Write nothing, and exit with 1 if an export is stale or missing
    #[arg(long)]
    check: bool,
    /// Overwrite even a file that Lookout did not write, unless it is a source
    #[arg(long, conflicts_with = "check")]
    force: bool,
}

fn shown(folder: &Path, export: &lookout_project::Export) -> String {
    folder.join(&export.file_name).display().to_string()
}

impl Export {
    pub fn run(self, out: &mut impl Write) -> Outcome {
        // Everything is made before anything is written, so that one bad preset exports none.
        let plan = match &self.to {
            Some(folder) => self.named(folder)?,
            None => remembered()?,
        };
        if self.check { check(&plan, out) } else { self.write(&plan, out) }
    }

    fn write(&self, plan: &ExportPlan, out: &mut impl Write) -> Outcome {
        let refusal =
            "Lookout did not write this file, so nothing was exported; pass --force to overwrite it";
        let foreign = plan.iter().filter(|(folder, export)| export.freshness(folder) == Freshness::Foreign);
        let foreign: Vec<_> =
            foreign.map(|(folder, export)| Diagnostic::about(&shown(folder, export), refusal)).collect();
        if !foreign.is_empty() && !self.force {
            return Err(foreign.into());
        }
        // A failure to print must not leave the game with half of an export.
        let mut printed = Ok(());
        for (folder, export) in plan.iter() {
            warn(&export.write(folder, self.force)?);
            printed =
                printed.and(writeln!(out, "{}, revision {:016x}", shown(folder, export), export.revision));
            if let Some(queries) = export.queries() {
                printed = printed.and(writeln!(out, "  queries for the game: {queries}"));
            }
        }
        Ok(printed?)
    }

    fn named(&self, folder: &Path) -> Result<ExportPlan, Failure> {
        let file_type = if self.json { ExportFormat::Json } else { ExportFormat::Ron };
        let (mut plan, mut too_new) = (ExportPlan::default(), Vec::new());
        let presets = self.presets.iter().map(|argument| (argument, [Kind::Preset, Kind::Layer]));
        let levels = self.level.iter().map(|argument| (argument, [Kind::Scenario, Kind::Level]));
        for (argument, kinds) in presets.chain(levels) {
            let (project, named) = open::named(argument, &kinds)?;
            let document = project.document();
            for id in document.with_what_it_needs(&named)? {
                let export = document.export(&id, file_type)?;
                if id == named {
                    warn(&document.examine(&id).diagnostics);
                }
                if let Some(format) = self.format {
                    too_new.extend(document.newer_than(&id, format, "--format asks for"));
                }
                plan.add(&project, folder, export)?;
            }
        }
        if too_new.is_empty() { Ok(plan) } else { Err(too_new.into()) }
    }
}

fn check(plan: &ExportPlan, out: &mut impl Write) -> Outcome {
    let faults =
        [(Freshness::Stale, "stale"), (Freshness::Missing, "missing"), (Freshness::Foreign, "not an export")];
    let mut outcome = Ok(());
    for (freshness, word) in faults {
        for (folder, export) in plan.iter().filter(|(folder, export)| export.freshness(folder) == freshness) {
            writeln!(out, "{} is {word}", shown(folder, export))?;
            outcome = Err(Failure::Check);
        }
    }
    outcome
}

fn remembered() -> Result<ExportPlan, Failure> {
    let project = Project::open(Path::new("."), stock())?;
    let document = project.document();
    if document.has(&document.settings_file()) {
        document.examine(&document.settings_file()).to_result()?;
    }
    let targets = document.settings().exports;
    if targets.is_empty() {
        return Err(Failure::usage(
            "name the presets and pass --to DIR, or set an export folder in the editor",
        ));
    }
    let leftover = |path: &PathBuf| {
        let message = "the project no longer exports this file, but a game would still load it";
        Problem::warning(Default::default(), message).in_file(&path.display().to_string(), "")
    };
    warn(&document.folder_diagnostics());
    warn(&Vec::from_iter(project.leftover_exports(&targets).iter().map(leftover)));
    Ok(project.plan_exports(&targets)?)
}
