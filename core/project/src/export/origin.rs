//! Tells an export from a designer's own text.

use lookout_runtime::{Layer, Preset};

use crate::Kind;

pub(super) const EXPORT_MARK: &str = "Exported by Lookout.";

/// Who wrote a text. Of several files with one name, the first in this order is the designer's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Origin {
    Designer,
    /// An export whose settings have been changed since, as when a preset is begun from a copy of one.
    EditedExport,
    /// An export that still has the revision that it states.
    Export(u64),
}

impl Origin {
    /// Of a RON text.
    pub fn of(kind: Kind, text: &str) -> Self {
        if !is_export(text) {
            return Self::Designer;
        }
        let revision = match kind {
            Kind::Preset => Preset::from_ron("", text).map(|preset| preset.revision()),
            Kind::Layer => Layer::from_ron("", text).map(|layer| layer.revision()),
            _ => return Self::Designer,
        };
        let is_stated = |revision: &u64| header(text).any(|line| line.contains(&format!("{revision:016x}")));
        revision.ok().filter(is_stated).map_or(Self::EditedExport, Self::Export)
    }
}

/// The comment lines that a RON text begins with.
fn header(text: &str) -> impl Iterator<Item = &str> {
    text.lines().map(str::trim).filter(|line| !line.is_empty()).take_while(|line| line.starts_with("//"))
}

/// Whether Lookout wrote this text as an export, whatever was done to it later.
pub(crate) fn is_export(text: &str) -> bool {
    // A formatter may have moved the keys of a JSON one.
    let is_json = text.trim_start().starts_with('{');
    if is_json { text.contains(EXPORT_MARK) } else { header(text).any(|line| line.contains(EXPORT_MARK)) }
}

/// A RON text without the comment that marks an export.
pub(crate) fn unmarked(text: &str) -> String {
    let is_ours = |line: &&str| {
        line.starts_with("//")
            && [EXPORT_MARK, "revision: ", " for the game: "].iter().any(|it| line.contains(it))
    };
    if is_export(text) { text.split_inclusive('\n').skip_while(is_ours).collect() } else { text.to_owned() }
}
