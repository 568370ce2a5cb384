//! How much one document may hold, in RON and in JSON alike.

/// The syntax tree takes about a kilobyte a value, so they are counted before it is built.
pub(crate) const MOST_VALUES: usize = 200_000;
/// ron2 hangs at its own depth limit, so this one is lower.
pub(crate) const DEEPEST: usize = 48;
/// Far above any real number of nodes or states, and low enough that looking keys up by a scan stays quick.
pub(crate) const MOST_ENTRIES: usize = 2000;
/// After this many problems in one file, more would help nobody.
pub const MOST_PROBLEMS: usize = 100;

pub(crate) fn too_many_values() -> String {
    format!("this is past the limit of {MOST_VALUES} values in one file")
}

pub(crate) fn too_deep() -> String {
    format!("brackets are nested too deeply; the limit is {DEEPEST}")
}

pub(crate) fn too_many_entries() -> String {
    format!("this is past the limit of {MOST_ENTRIES} named entries in one place")
}
