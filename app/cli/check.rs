use std::{io::Write, path::PathBuf};

use lookout_project::{FileId, Project, files_under};
use lookout_schema::Diagnostic;

use super::{Outcome, warn};
use crate::{stock, words::count};

/// Validate files or folders
#[derive(clap::Args)]
pub(super) struct Check {
    /// Files, or folders to look through
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
}

/// The files to check, each with the project that it belongs to.
#[derive(Default)]
struct Work {
    projects: Vec<(Project, Vec<FileId>)>,
    found: Vec<Diagnostic>,
}

impl Work {
    fn add(&mut self, file: &std::path::Path) {
        // Opening a project reads all of it, so each is opened once.
        if let Some((id, files)) =
            self.projects.iter_mut().find_map(|(project, files)| Some((project.file_at(file)?, files)))
        {
            files.extend((!files.contains(&id)).then_some(id));
            return;
        }
        match Project::open(file, stock()) {
            Ok(project) => {
                let files = project.opened().cloned().into_iter().collect();
                self.projects.push((project, files));
            }
            Err(fault) => self.found.push(fault),
        }
    }
}

impl Check {
    pub fn run(self, out: &mut impl Write) -> Outcome {
        let mut work = Work::default();
        for path in &self.paths {
            let files = if path.is_dir() { files_under(path) } else { vec![path.clone()] };
            if files.is_empty() {
                work.found
                    .push(Diagnostic::about(&path.display().to_string(), "this folder has no Lookout files"));
            }
            files.iter().for_each(|file| work.add(file));
        }
        let Work { projects, mut found } = work;
        for (project, files) in &projects {
            found.extend(project.document().diagnostics_of(files));
        }
        warn(&found);
        let (errors, warnings): (Vec<_>, Vec<_>) = found.into_iter().partition(Diagnostic::is_error);
        if !errors.is_empty() {
            return Err(errors.into());
        }
        let files = projects.iter().map(|(_, files)| files.len()).sum();
        writeln!(out, "{} checked, {}", count(files, "file"), count(warnings.len(), "warning"))?;
        Ok(())
    }
}
