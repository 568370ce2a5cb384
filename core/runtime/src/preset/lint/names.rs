//! Names that lead nowhere, which are mostly misspelt.

use std::collections::BTreeSet;

use lookout_schema::{Described, MOST_PROBLEMS, Path, Place, Problem, Refers, if_misspelt, walk};

use crate::def::{NameKind, PresetDef};

pub(super) fn warnings(def: &PresetDef) -> Vec<Problem> {
    let tree = def.to_node();
    let (mut parameters, mut read, mut noises) = (BTreeSet::new(), vec![], vec![]);
    walk(&Place::root(&tree, PresetDef::shape()), &mut |place| {
        let Some(name) = place.node.text().map(str::to_owned) else { return };
        if place.refers() == Some(Refers::Key("parameters")) {
            parameters.insert(name);
        } else if NameKind::of(place) == Some(NameKind::Counter) {
            read.push((name, place.path.clone()));
        } else if NameKind::of(place) == Some(NameKind::Noise) {
            noises.push((name, place.path.clone()));
        }
    });
    let actions = def.machine.actions();
    let mut set: BTreeSet<_> =
        actions.flat_map(|it| NameKind::Counter.names_in(it)).map(|it| it.to_string()).collect();
    set.extend(def.variables.keys().map(|name| name.to_string()));
    let unread = def.parameters.keys().filter(|key| !parameters.contains(key.as_str())).map(|key| {
        let message = format!("nothing reads the parameter `{key}`{}", if_misspelt(key, &parameters));
        Problem::warning(Path::dotted("parameters").key(key), message)
    });
    let unset = read.into_iter().filter(|(name, _)| !set.contains(name)).map(|(name, path)| {
        Problem::warning(path, format!("no action sets the counter `{name}`{}", if_misspelt(&name, &set)))
    });
    // A game can make any kind of noise by giving its range, so only a near miss is suspect.
    let unknown = noises.into_iter().filter(|(kind, _)| def.noises.range(kind).is_none()).take(MOST_PROBLEMS);
    let misspelt = unknown.filter_map(|(kind, path)| {
        let hint = if_misspelt(&kind, def.noises.kinds().map(|(known, _)| known));
        (!hint.is_empty()).then(|| Problem::warning(path, format!("there is no noise `{kind}`{hint}")))
    });
    unread.chain(unset).chain(misspelt).take(MOST_PROBLEMS).collect()
}
