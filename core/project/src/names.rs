//! When two names are the same, and which names every system can store.

use std::{cmp::Reverse, collections::BTreeSet};

use lookout_schema::{Described, Node, Problem, Span, Value, parse, print};
use unicode_normalization::{UnicodeNormalization, is_nfc};

/// Characters that some file system forbids, or that would lead out of the folder.
const FORBIDDEN: [char; 9] = ['/', '\\', ':', '*', '?', '"', '<', '>', '|'];
const DEVICES: [&str; 6] = ["CON", "PRN", "AUX", "NUL", "CONIN$", "CONOUT$"];
/// The fields whose text is prose or a path, and stays as it was typed.
const NOT_NAMES: [&str; 4] = ["description", "text", "file", "folder"];

/// The one Unicode form in which names are compared. A Mac may store `é` as two characters, where a keyboard types one.
pub fn normalised(name: &str) -> String {
    name.nfc().collect()
}

/// What Windows and macOS see of a name: two that fold alike cannot share a folder there.
pub(crate) fn folded(name: &str) -> String {
    normalised(&name.to_lowercase())
}

/// Normalises every name in a document. Two keys of a map that are then one are an error.
pub(crate) fn normalise_names(node: &mut Node) -> Result<(), Problem> {
    match &mut node.value {
        Value::None | Value::Bool(_) | Value::Whole(_) | Value::Number(_) | Value::Word(_) => {}
        Value::Text(name) => *name = normalised(name),
        Value::List(items) | Value::Tuple(_, items) => items.iter_mut().try_for_each(normalise_names)?,
        Value::Fields(_, fields) => {
            for field in fields.iter_mut().filter(|field| !NOT_NAMES.contains(&field.key.as_str())) {
                normalise_names(&mut field.node)?;
            }
        }
        Value::Map(entries) => {
            let mut seen = BTreeSet::new();
            for entry in entries {
                entry.key = normalised(&entry.key);
                if !seen.insert(entry.key.clone()) {
                    let message = format!("`{}` is given twice, in two Unicode forms", entry.key);
                    return Err(Problem::error(Default::default(), message).at(entry.key_span));
                }
                normalise_names(&mut entry.node)?;
            }
        }
    }
    Ok(())
}

/// A file's text with its keys normalised, so that an edit finds them.
pub(crate) fn with_normal_keys(mut text: String) -> String {
    fn odd_keys(node: &Node, found: &mut Vec<(Span, String)>) {
        let odd = node.entries().iter().filter(|entry| !is_nfc(&entry.key));
        found.extend(odd.filter_map(|entry| Some((entry.key_span?, normalised(&entry.key)))));
        let children = node.entries().iter().map(|entry| &entry.node).chain(node.items());
        children.for_each(|child| odd_keys(child, found));
    }
    let mut keys = Vec::new();
    if may_need_normalising(&text)
        && let Ok(tree) = parse(&text, 0)
    {
        odd_keys(&tree, &mut keys);
    }
    keys.sort_by_key(|(span, _)| Reverse(span.start));
    for (span, key) in keys {
        text.replace_range(span.start..span.end, print(&key.to_node()).trim_end());
    }
    text
}

/// An escape can hide any character.
pub(crate) fn may_need_normalising(text: &str) -> bool {
    !text.is_ascii() || text.contains('\\')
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
