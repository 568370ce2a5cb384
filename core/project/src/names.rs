//! When two names of files are the same, and which names every system can store.

use lookout_runtime::def::NameKind;
use lookout_schema::{Node, Place, Shape, Value, walk};
use unicode_normalization::{UnicodeNormalization, is_nfc};

/// Characters that some file system forbids, or that would lead out of the folder.
const FORBIDDEN: [char; 9] = ['/', '\\', ':', '*', '?', '"', '<', '>', '|'];
const DEVICES: [&str; 6] = ["CON", "PRN", "AUX", "NUL", "CONIN$", "CONOUT$"];

/// The one Unicode form in which names are compared. A Mac may store `é` as two characters, where a keyboard types one.
pub(crate) fn normalised(name: &str) -> String {
    name.nfc().collect()
}

/// What Windows and macOS see of a name: two that fold alike cannot share a folder there.
pub(crate) fn folded(name: &str) -> String {
    normalised(&name.to_lowercase())
}

/// Normalises each name of a preset, a part or a layer that a document mentions.
pub(crate) fn normalise_references(document: &mut Node, shape: Shape) {
    let mut changes = Vec::new();
    walk(&Place::root(document, shape), &mut |place| {
        if let (Some(NameKind::Preset | NameKind::Part | NameKind::Layer), Some(name)) =
            (NameKind::of(place), place.node.text())
            && !is_nfc(name)
        {
            changes.push((place.path.clone(), normalised(name)));
        }
    });
    for (path, name) in changes {
        if let Some(node) = document.at_mut(&path) {
            node.value = Value::Text(name);
        }
    }
}

pub(crate) fn has_forbidden_character(name: &str) -> bool {
    name.contains(FORBIDDEN) || name.contains(char::is_control)
}

/// Whether Windows takes a file of this name for a device, whatever follows its first dot.
pub(crate) fn is_reserved_on_windows(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or_default().trim_end().to_uppercase();
    let port = stem.strip_prefix("COM").or(stem.strip_prefix("LPT"));
    DEVICES.contains(&&*stem)
        || port.is_some_and(|rest| matches!(rest.parse(), Ok('0'..='9' | '¹' | '²' | '³')))
}
