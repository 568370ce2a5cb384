//! What a new project starts with.

use std::collections::BTreeSet;

use lookout_schema::Name;

use super::Project;
use crate::{Document, FileId, Kind, Stock};

/// Which of the stock files a new project has its own copies of.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Start {
    /// Every guard, layer and scenario.
    Everything,
    /// These guards with what they are built on, the layers, and the scenarios that use no other guard.
    Guards(Vec<Name>),
    /// Only a `lookout.ron`.
    Empty,
}

impl Project {
    /// A project in no folder yet, for [`save_as`](Self::save_as). The error names a guard that the stock lacks.
    pub fn starting_with(stock: Stock, start: &Start) -> Result<Self, String> {
        let mut project = Self::stock(stock);
        let kept = match start {
            Start::Everything => return Ok(project),
            Start::Guards(names) => project.document.files_for_guards(names)?,
            Start::Empty => BTreeSet::new(),
        };
        project.stored.retain(|id, _| id.kind == Kind::Project || kept.contains(id));
        project.document = project.as_stored();
        Ok(project)
    }
}

impl Document {
    fn files_for_guards(&self, names: &[Name]) -> Result<BTreeSet<FileId>, String> {
        let chosen = names.iter().map(|name| self.find(Kind::Preset, name));
        let mut kept = chosen.collect::<Result<BTreeSet<_>, _>>()?;
        self.add_what_they_use(&mut kept);
        let others = self.own(Kind::Preset).into_iter().filter(|preset| !kept.contains(preset));
        let needing_others: BTreeSet<_> = others.flat_map(|preset| self.users(&preset)).collect();
        kept.extend(self.own(Kind::Scenario).into_iter().filter(|id| !needing_others.contains(id)));
        kept.extend(self.own(Kind::Layer));
        self.add_what_they_use(&mut kept);
        Ok(kept)
    }

    fn add_what_they_use(&self, files: &mut BTreeSet<FileId>) {
        let unlisted = self.files().filter(|id| !files.contains(id));
        let used: Vec<_> =
            unlisted.filter(|id| self.affected_by(id).iter().any(|it| files.contains(it))).cloned().collect();
        files.extend(used);
    }
}
