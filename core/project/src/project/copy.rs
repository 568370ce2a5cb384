//! Writes a changed copy of a scenario, in or out of the project.

use std::path::Path;

use lookout_schema::{Described, Diagnostic};
use lookout_sim::def::ScenarioDef;

use super::{Project, check_report_path};
use crate::{FileId, Kind, disk, link::link_from};

impl Project {
    /// Writes the scenario `id` as `def` has it, with its comments, and with links that lead where they did.
    /// It returns a warning if the copy is out of reach of the project's own presets or layers.
    pub fn write_copy(
        &self,
        id: &FileId,
        def: &ScenarioDef,
        path: &Path,
    ) -> Result<Vec<Diagnostic>, Diagnostic> {
        let (document, shown) = (&self.document, path.display().to_string());
        let fault = |error| disk::io_fault(&shown, "write", &error);
        if !id.is_stock() && disk::is_same(&document.path_of(id), path) {
            return Err(Diagnostic::about(
                &shown,
                "this is the scenario itself; choose another name for its copy",
            ));
        }
        if Kind::of(&path.file_name().unwrap_or_default().to_string_lossy()) != Some(Kind::Scenario) {
            check_report_path(path, [self])?;
        }
        let folder = path.parent().filter(|it| !it.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let (folder, mut def) = (crate::resolved(folder), def.clone());
        let links =
            def.level.file.iter_mut().chain(def.level.picture.iter_mut().map(|picture| &mut picture.file));
        links.for_each(|link| *link = link_from(&folder, &document.linked_path(id, link)));

        let changed =
            document.with_values(id, &def.to_node()).map_err(|why| Diagnostic::about(&shown, why))?;
        let text = changed.text(&changed.own_copy(id)).unwrap_or_default();
        disk::write_atomically(path, text.as_bytes()).map_err(fault)?;

        let presets = def.preset_names().into_iter().map(|(name, _)| document.find(Kind::Preset, &name));
        let layers = def.layer_names().into_iter().map(|(name, _)| document.find(Kind::Layer, &name));
        let own = presets.chain(layers).flatten().find(|file| !file.is_stock());
        let stranded = own.filter(|_| self.root().is_none_or(|root| !folder.starts_with(root)));
        let warning =
            |file| disk::warning(&shown, format!("this copy is outside the project that has its `{file}`"));
        Ok(stranded.into_iter().map(warning).collect())
    }
}
