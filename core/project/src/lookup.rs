//! Which file a name means. A stock file never runs in place of one that the designer may have meant.

use lookout_schema::{Diagnostic, did_you_mean};

use crate::{
    Document, FileId, Kind,
    file::PROJECT_FILE,
    names::{folded, normalised},
    survey::Unused,
};

impl Document {
    fn sources(&self, kind: Kind) -> impl Iterator<Item = &FileId> {
        self.files().filter(move |id| id.kind == kind && self.is_source(id))
    }

    /// Looks a name up in the project, then among the stock files. The error says why there is no answer.
    pub fn find(&self, kind: Kind, name: &str) -> Result<FileId, String> {
        let name = &normalised(name);
        let mut own = self.sources(kind).filter(|id| id.name() == name);
        match (own.next(), own.next()) {
            (Some(only), None) => Ok(only.clone()),
            (Some(first), Some(second)) => {
                Err(format!("two {}s are named `{name}`: {} and {}", kind.noun(), first.path, second.path))
            }
            (None, _) => self.find_outside_sources(kind, name),
        }
    }

    fn find_outside_sources(&self, kind: Kind, name: &str) -> Result<FileId, String> {
        let (noun, wanted) = (kind.noun(), folded(name));
        let is_meant = |id: &FileId| id.kind == kind && folded(id.name()) == wanted;
        let missing = |why: String| Err(format!("there is no {noun} named `{name}` in the project; {why}"));
        if let Some(near) = self.sources(kind).find(|id| is_meant(id)) {
            return missing(format!(
                "did you mean `{near}`? Letter case counts, so write that or rename {}",
                near.path
            ));
        }
        if let Some(blind) = self.survey.skipped.iter().find(|found| found.is_error()) {
            let Diagnostic { file, message, .. } = blind;
            return Err(format!("the {noun} `{name}` may be in {file} ({message})"));
        }
        match (self.survey.unused.iter().find(|(id, _)| is_meant(id)), self.find_stock(kind, name)) {
            (Some((id, Unused::InExportFolder)), _) => {
                missing(format!("move {} out of the export folder", id.path))
            }
            (Some((id, _)), Err(_)) => missing(format!(
                "{} is an export, and becomes a source only if you delete its first line",
                id.path
            )),
            (_, stock) => stock,
        }
    }

    /// Looks a name up among the stock files alone.
    pub fn find_stock(&self, kind: Kind, name: &str) -> Result<FileId, String> {
        self.stock.0.keys().find(|id| id.kind == kind && id.name() == name).cloned().ok_or_else(|| {
            let names = self.available(kind);
            let others = names.iter().map(FileId::name).filter(|other| *other != name);
            format!("there is no {} named `{name}`{}", kind.noun(), did_you_mean(name, others))
        })
    }

    /// The error of a preset, a part or a layer whose name another has too.
    pub(crate) fn name_clash(&self, id: &FileId) -> Option<Diagnostic> {
        let is_named = matches!(id.kind, Kind::Preset | Kind::Part | Kind::Layer)
            && !id.stock
            && self.has(id)
            && self.is_source(id);
        let clash = is_named.then(|| self.find(id.kind, id.name()).err())??;
        Some(Diagnostic::about(&self.shown(id), clash))
    }

    /// The project's `lookout.ron`, which it need not have yet.
    pub fn settings_file(&self) -> FileId {
        let own = self.files().filter(|id| id.path.eq_ignore_ascii_case(PROJECT_FILE)).last();
        own.cloned().unwrap_or_else(|| FileId::own(PROJECT_FILE, Kind::Project))
    }

    /// The file of a scenario's approved outcomes, in whatever letter case, or else where it would be written.
    pub fn outcomes_of(&self, scenario: &FileId) -> FileId {
        let usual = scenario.outcomes();
        if self.has(&usual) {
            return usual;
        }
        let is_anothers = |id: &FileId| self.sources(Kind::Scenario).any(|other| other.outcomes() == *id);
        let wanted = folded(usual.path());
        let respelt = self.sources(Kind::Outcomes).find(|id| folded(id.path()) == wanted && !is_anothers(id));
        respelt.cloned().unwrap_or(usual)
    }
}
