//! Where tables, pictures and test reports may be written.

use std::path::Path;

use lookout_schema::Diagnostic;

use super::Project;
use crate::{Kind, disk, export::is_named_as_export};

/// Refuses a path that Lookout or a game would try to load, or that holds something which these projects read.
pub fn check_report_path<'a>(
    path: &Path,
    projects: impl IntoIterator<Item = &'a Project>,
) -> Result<(), Diagnostic> {
    let is_loaded = |path: &Path| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        Kind::of(&name).is_some() || is_named_as_export(&name)
    };
    let why = if is_loaded(path) || is_loaded(&disk::resolved(path)) {
        "this is named like a Lookout file"
    } else if path.exists() && projects.into_iter().any(|project| project.reads(path)) {
        "the project reads this file"
    } else {
        return Ok(());
    };
    Err(Diagnostic::about(
        &path.display().to_string(),
        format!("{why}, so it was not written; choose another name"),
    ))
}

impl Project {
    /// Writes a table or a picture, but never over a source, a linked map or a level's picture.
    pub fn write_report(&self, path: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
        check_report_path(path, [self])?;
        disk::write_atomically(path, bytes)
            .map_err(|error| disk::io_fault(&path.display().to_string(), "write", &error))
    }

    fn reads(&self, path: &Path) -> bool {
        let document = &self.document;
        let mut pictures = Vec::new();
        // Resolving a scenario reads its map, and the map's tilesets.
        for id in document.own(Kind::Scenario) {
            let picture = document.scenario(&id, &[]).value.and_then(|setup| setup.def.level.picture);
            pictures.extend(picture.map(|picture| document.linked_path(&id, &picture.file)));
            pictures.extend(document.picture_of(&id));
        }
        document.own(Kind::Level).iter().for_each(|id| drop(document.examine(id)));
        self.has_source_at(path)
            || pictures.iter().chain(&document.shelf.files()).any(|file| disk::is_same(file, path))
    }
}
