use std::{io::Write, path::PathBuf};

use lookout_project::Project;

use super::Outcome;
use crate::stock;

/// Start a project, with its own copies of the stock guards and scenarios
#[derive(clap::Args)]
pub(super) struct New {
    /// The project's folder. It is made if need be
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

impl New {
    pub fn run(self, out: &mut impl Write) -> Outcome {
        Project::stock(stock()).save_as(&self.folder)?;
        writeln!(out, "Made a project. Open it with: lookout {:?}", self.folder.display().to_string())?;
        Ok(())
    }
}
