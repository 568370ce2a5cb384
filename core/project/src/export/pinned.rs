//! What a game on an older release would not load.

use lookout_schema::{Addition, Diagnostic, FIRST_FORMAT, Problem, Severity};

use crate::{Document, ExportTarget, FileId, Kind};

impl Document {
    /// An error at each setting of a preset or a layer that needs a newer format than this.
    ///
    /// `limited` ends the message, as in "the folder is pinned to".
    pub fn newer_than(&self, id: &FileId, format: u32, limited: &str) -> Vec<Diagnostic> {
        if matches!(id.kind, Kind::Scenario | Kind::Level) && format == FIRST_FORMAT {
            let message = format!("the export of a level needs format 2, and {limited} format {format}");
            return vec![Diagnostic::about(&self.shown(id), message)];
        }
        let settings = match id.kind {
            Kind::Preset => self.preset(id).value.as_ref().map(|preset| preset.def().settings()),
            Kind::Layer => self.layer(id).value.map(|layer| layer.def().settings()),
            _ => None,
        };
        let mut newer = settings.map(|settings| id.kind.file_type().additions(&settings)).unwrap_or_default();
        newer.retain(|addition| addition.format > format);
        newer.dedup_by(|inner, outer| inner.path.starts_with(&outer.path));
        let error = |Addition { path, variant, format: needed, .. }| {
            let what = variant.map_or(format!("`{path}`"), |variant| format!("`{variant}` in `{path}`"));
            let message = format!("{what} of `{id}` needs format {needed}, and {limited} format {format}");
            self.locate(&self.author_of(id, &path), Problem::error(path, message))
        };
        newer.into_iter().map(error).collect()
    }

    /// The same for the format that a target is pinned to, if it is.
    pub fn too_new_for(&self, target: &ExportTarget, id: &FileId) -> Vec<Diagnostic> {
        let limited = format!("the export folder `{}` is pinned to", target.folder);
        target.pinned_format.map(|format| self.newer_than(id, format, &limited)).unwrap_or_default()
    }

    /// Warns of what pinned folders would not take, so that a designer hears of it before the next export.
    pub(crate) fn pinning_warnings(&self) -> Vec<Diagnostic> {
        let mut found = Vec::new();
        for target in self.settings().exports.iter().filter(|target| target.pinned_format.is_some()) {
            let files = self.exported_to(target).unwrap_or_default();
            found.extend(files.iter().flat_map(|id| self.too_new_for(target, id)));
        }
        found.iter_mut().for_each(|found| found.severity = Severity::Warning);
        found
    }
}
