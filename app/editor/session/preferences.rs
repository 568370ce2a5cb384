use std::{
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize};

use super::Workspace;

const MOST_RECENT: usize = 8;

/// What is remembered for one designer, across projects.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    pub workspace: Workspace,
    pub recent_projects: Vec<PathBuf>,
    /// The scenario that each recent project last had open.
    pub last_scenarios: BTreeMap<PathBuf, String>,
    /// The overlays that were switched from their defaults, by name.
    pub switched_overlays: BTreeSet<String>,
}

impl Preferences {
    pub fn remember(&mut self, project: Option<&Path>) {
        let Some(project) = project else { return };
        self.recent_projects.retain(|other| other != project);
        self.recent_projects.insert(0, project.to_owned());
        self.recent_projects.truncate(MOST_RECENT);
        self.last_scenarios.retain(|project, _| self.recent_projects.contains(project));
    }
}
