use std::{io::Write, path::PathBuf};

use lookout_project::{Project, Start};
use lookout_schema::Name;

use super::{Failure, Outcome};
use crate::stock;

/// Start a project, with its own copies of the stock guards and scenarios
#[derive(clap::Args)]
pub(super) struct New {
    /// The project's folder. It is made if need be
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Copy only these guards, such as sentry,warden, with the layers and the scenarios that use no others
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    guards: Vec<Name>,
    /// Copy nothing
    #[arg(long, conflicts_with = "guards")]
    empty: bool,
}

impl New {
    pub fn run(self, out: &mut impl Write) -> Outcome {
        let start = match self.guards[..] {
            _ if self.empty => Start::Empty,
            [] => Start::Everything,
            _ => Start::Guards(self.guards),
        };
        Project::starting_with(stock(), &start).map_err(Failure::usage)?.save_as(&self.folder)?;
        writeln!(out, "Made a project. Open it with: lookout {:?}", self.folder.display().to_string())?;
        Ok(())
    }
}
