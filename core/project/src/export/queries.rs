//! The list, beside the exports, of the queries that each needs a game to answer.
//!
//! It is a file of its own, so that a preset's export keeps the bytes that it had in the first release.

use std::{collections::BTreeMap, fs, io, path::Path};

use lookout_runtime::QueryKind;

use super::{EXPORT_MARK, Export};
use crate::disk::write_atomically;

const FILE_NAME: &str = "lookout-queries.txt";

fn text(rows: &BTreeMap<&str, &str>) -> String {
    let mut text =
        format!("# {EXPORT_MARK} The queries that a game must answer, for each preset that needs\n");
    text += "# more than Line. One that is left unanswered makes its guards differ from the preview's.\n";
    for kind in QueryKind::ALL {
        if *kind == QueryKind::Line || rows.values().any(|row| row.split(", ").any(|it| it == kind.name())) {
            text += &format!("#   {}: {} Otherwise {}.\n", kind.name(), kind.question(), kind.assumption());
        }
    }
    rows.iter().fold(text, |text, (file, queries)| format!("{text}{file}: {queries}\n"))
}

impl Export {
    /// The queries that a game must answer for it, as in `Line, Light`. Only a preset has any.
    pub fn queries(&self) -> Option<String> {
        let names: Vec<_> = self.queries.iter().map(|kind| kind.name()).collect();
        (!names.is_empty()).then(|| names.join(", "))
    }

    /// Brings its row up to date, and drops those of files that have gone.
    pub(super) fn list_queries(&self, folder: &Path) -> io::Result<()> {
        let (path, own) = (folder.join(FILE_NAME), self.queries().unwrap_or_default());
        let old = fs::read_to_string(&path).unwrap_or_default();
        let rows =
            old.lines().filter(|line| !line.starts_with("# ")).filter_map(|line| line.rsplit_once(": "));
        let mut rows: BTreeMap<_, _> =
            rows.filter(|(file, _)| *file != self.file_name && folder.join(file).is_file()).collect();
        if self.queries.iter().any(|kind| *kind != QueryKind::Line) {
            rows.insert(&self.file_name, &own);
        }
        let new = text(&rows);
        if rows.is_empty() && old.is_empty() || new.lines().eq(old.lines()) {
            return Ok(());
        }
        write_atomically(&path, new.as_bytes())
    }
}
