//! Makes a cue or a parameter where it is first named, so that nobody has to go and declare it.

use lookout_project::{Document, FileId, Sheet};
use lookout_schema::{Entry, Node, Path, Place, Refers, Shape, Step, Value, walk};

/// The map that holds what `place` names, and the word for one, if it can be made on demand.
pub(super) fn home_of(place: &Place) -> Option<(&'static str, &'static str)> {
    let homes = [("cues", "cue"), ("parameters", "parameter")];
    homes.into_iter().find(|(map, _)| place.refers() == Some(Refers::Key(map)))
}

/// Sets one value, and adds what it names and the preset lacks. A parameter starts at the number that it replaces.
pub fn with_value(
    document: &Document,
    file: &FileId,
    sheet: &Sheet,
    path: &Path,
    node: Node,
) -> Result<Document, String> {
    let mut values = sheet.values.clone();
    values.at_mut(path).into_iter().for_each(|old| *old = node.clone());
    let mut missing = Vec::new();
    if let Some(changed) = Place::root(&values, sheet.shape).at(path) {
        walk(&changed, &mut |place| {
            let (Some((map, noun)), Some(name)) = (home_of(place), place.node.text()) else { return };
            if values.get(map).is_some_and(|entries| entries.get(name).is_none()) {
                missing.push((place.path.clone(), map, if name.is_empty() { noun } else { name }.to_owned()));
            }
        });
    }
    if missing.is_empty() {
        return document.with_value(file, path, node);
    }
    for (user, map, name) in missing {
        let Some((Shape::Map(item), _)) = sheet.shape.child(&values, &Step::Key(map.to_owned())) else {
            continue;
        };
        let number = sheet.values.at(&user).filter(|old| old.number().is_some()).cloned();
        let entry = Entry::new(&name, number.unwrap_or_else(|| item().example(&Default::default())));
        if let Some(entries) =
            values.get_mut(map).filter(|it| it.get(&name).is_none()).and_then(Node::entries_mut)
        {
            entries.push(entry);
        }
        values.at_mut(&user).into_iter().for_each(|user| user.value = Value::Text(name.clone()));
    }
    document.with_values(file, &values)
}
