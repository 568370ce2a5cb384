use std::{
    io::Write,
    path::{Path, PathBuf},
};

use lookout_project::{ExportFormat, Freshness, Kind, Project};
use lookout_schema::{Diagnostic, Problem};

use super::{Failure, Outcome, open, warn};
use crate::stock;

/// Write self-contained presets and layers for a game to load
#[derive(clap::Args)]
pub(super) struct Export {
    /// Names or files of presets and layers. With none, it exports as this project's lookout.ron says
    #[arg(value_name = "PRESET", requires = "to")]
    presets: Vec<PathBuf>,
    /// The folder to write to
    #[arg(long, value_name = "DIR", requires = "presets")]
    to: Option<PathBuf>,
    /// Write JSON and its schema instead of RON
    #[arg(long, requires = "to")]
    json: bool,
    /// Write nothing, and exit with 1 if an export is stale or missing
    #[arg(long)]
    check: bool,
    /// Overwrite even a file that Lookout did not write
    #[arg(long, conflicts_with = "check")]
    force: bool,
}

type Plan = Vec<(PathBuf, lookout_project::Export)>;

impl Export {
    pub fn run(self, out: &mut impl Write) -> Outcome {
        // Everything is made before anything is written, so that one bad preset exports none.
        let plan = match &self.to {
            Some(folder) => self.named(folder)?,
            None => remembered()?,
        };
        let at = |folder: &Path, export: &lookout_project::Export| {
            folder.join(&export.file_name).display().to_string()
        };
        let with = |freshness: Freshness| {
            plan.iter().filter(move |(folder, export)| export.freshness(folder) == freshness)
        };
        if self.check {
            let faults = [
                (Freshness::Stale, "stale"),
                (Freshness::Missing, "missing"),
                (Freshness::Foreign, "not an export"),
            ];
            let mut outcome = Ok(());
            for (freshness, word) in faults {
                for (folder, export) in with(freshness) {
                    writeln!(out, "{} is {word}", at(folder, export))?;
                    outcome = Err(Failure::Check);
                }
            }
            return outcome;
        }
        let refusal =
            "Lookout did not write this file, so nothing was exported; pass --force to overwrite it";
        let foreign: Vec<_> = with(Freshness::Foreign)
            .map(|(folder, export)| Diagnostic::about(&at(folder, export), refusal))
            .collect();
        if !foreign.is_empty() && !self.force {
            return Err(foreign.into());
        }
        for (folder, export) in &plan {
            warn(&export.write(folder, self.force)?);
            writeln!(out, "{}, revision {:016x}", at(folder, export), export.revision)?;
        }
        Ok(())
    }

    fn named(&self, folder: &Path) -> Result<Plan, Failure> {
        let format = if self.json { ExportFormat::Json } else { ExportFormat::Ron };
        let mut plan = Plan::new();
        for argument in &self.presets {
            let (project, id) = open::named(argument, &[Kind::Preset, Kind::Layer])?;
            let export = project.document().export(&id, format)?;
            warn(&project.document().examine(&id).diagnostics);
            if plan.iter().any(|(_, other)| other.file_name == export.file_name && other.text != export.text)
            {
                return Err(Failure::usage(format!(
                    "two different files would both be exported as {}",
                    export.file_name
                )));
            }
            plan.push((folder.to_owned(), export));
        }
        Ok(plan)
    }
}

fn remembered() -> Result<Plan, Failure> {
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
    warn(&Vec::from_iter(project.leftover_exports(&targets).iter().map(leftover)));
    let mut plan = Plan::new();
    for target in &targets {
        let folder = project.folder_of(target);
        plan.extend(document.exports_for(target)?.into_iter().map(|export| (folder.clone(), export)));
    }
    Ok(plan)
}
