//! Names that lead nowhere, which are mostly misspelt.

use std::collections::BTreeSet;

use lookout_schema::{Described, MOST_PROBLEMS, Path, Place, Problem, Refers, if_misspelt, walk};

use crate::def::PresetDef;

pub(super) fn warnings(def: &PresetDef) -> Vec<Problem> {
    let tree = def.to_node();
    let (mut parameters, mut set, mut read, mut noises) = (BTreeSet::new(), BTreeSet::new(), vec![], vec![]);
    walk(&Place::root(&tree, PresetDef::shape()), &mut |place| {
        let Some(name) = place.node.text().map(str::to_owned) else { return };
        match (place.refers(), place.field.map(|field| field.name)) {
            (Some(Refers::Key("parameters")), _) => drop(parameters.insert(name)),
            (Some(Refers::Outside("counter")), Some("counter")) => drop(set.insert(name)),
            (Some(Refers::Outside("counter")), _) => read.push((name, place.path.clone())),
            (Some(Refers::Outside("noise")), _) => noises.push((name, place.path.clone())),
            _ => {}
        }
    });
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
