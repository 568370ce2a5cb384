//! What an analysis is asked about.

use std::sync::Arc;

use lookout_project::{Document, FileId};
use lookout_schema::Name;
use lookout_sim::{LevelCache, Stage, analysis::Stopped};

use super::Session;
use crate::analysis::refusal;

/// The open scenario as the preview runs it.
#[derive(Clone, PartialEq)]
pub struct Subject {
    pub document: Document,
    pub scenario: FileId,
    pub layers: Vec<Name>,
}

impl Subject {
    pub fn of(session: &Session) -> Option<Self> {
        let (document, layers) = (session.document().clone(), session.run.layers.clone());
        Some(Self { document, scenario: session.scenario().cloned()?, layers })
    }

    pub fn stage(&self) -> Result<Arc<Stage>, Stopped> {
        let staged = self.document.stage(&self.scenario, &self.layers, &mut LevelCache::default());
        staged.to_result().cloned().map_err(refusal)
    }
}
