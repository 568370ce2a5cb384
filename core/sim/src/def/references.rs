//! Keeps scripts and the timeline valid when what they name is renamed or removed.

use std::collections::BTreeSet;

use lookout_runtime::def::NameKind;
use lookout_schema::{Described, Node, Path, Place, Step, Value, names_for, walk};

use super::{Names, ObjectKind, ScenarioDef};

/// Brings `new`, an edit of the scenario `old`, into line with itself.
///
/// What named a renamed thing gets the new name, and a step or an action that named a removed thing goes.
/// It fails if a new name is taken, because the two things' references could never be told apart again.
pub fn mend_references(old: &Node, new: &mut Node) -> Result<(), String> {
    for kind in ObjectKind::all().filter(|kind| kind.names().is_some()) {
        let (before, after) = (names(old, &kind.list()), names(new, &kind.list()));
        for (index, name) in before.iter().enumerate() {
            let Some(gone) = name.as_ref().filter(|_| !after.contains(name)) else { continue };
            let renamed = after.get(index).filter(|_| before.len() == after.len()).and_then(Option::as_ref);
            let all = kind.namespace().flat_map(|kind| names_for(new, &kind.list()));
            match renamed {
                Some(name) if all.filter(|other| other == name).count() > 1 => {
                    return Err(format!("The name {name} is taken."));
                }
                _ => follow(new, kind, gone, renamed),
            }
        }
    }
    Ok(())
}

fn names(scenario: &Node, list: &Path) -> Vec<Option<String>> {
    let items = scenario.at(list).map_or(&[][..], Node::items);
    items.iter().map(|item| item.get("name")?.text().map(str::to_owned)).collect()
}

fn follow(scenario: &mut Node, kind: ObjectKind, gone: &str, renamed: Option<&String>) {
    let (mut mentions, referent) = (Vec::new(), Some(kind.list()));
    walk(&Place::root(scenario, ScenarioDef::shape()), &mut |place| {
        let names_any_actor = place.field.is_some_and(|field| field.name == "who") && !kind.is_in_level();
        // A check follows a new name, but outlives what it named, and then fails.
        let in_check = match NameKind::of(place) {
            Some(NameKind::Guard) => kind == ObjectKind::Guard,
            Some(NameKind::Target) => kind != ObjectKind::Guard && kind.names() == Some(Names::Shared),
            _ => false,
        };
        let names_it = names_any_actor || place.referent() == referent || in_check && renamed.is_some();
        if place.node.text() == Some(gone) && names_it {
            mentions.push(place.path.clone());
        }
    });
    if let Some(name) = renamed {
        for path in &mentions {
            if let Some(node) = scenario.at_mut(path) {
                node.value = Value::Text(name.clone());
            }
        }
        return;
    }
    // A mission outlives its target, and then says that it has none.
    let player = Path::dotted("mission.target");
    if let Some(node) = scenario.at_mut(&player).filter(|_| mentions.contains(&player)) {
        *node = None::<lookout_schema::Name>.to_node();
    }
    let holder = |path: &Path| {
        let depth = match [0, 2].map(|depth| path.key_at(depth)) {
            [Some("timeline"), _] => 1,
            [_, Some("takes")] => 5,
            _ => 3,
        };
        let Some(Step::Index(index)) = path.0.get(depth) else { return None };
        Some((Path(path.0[..depth].to_vec()), *index))
    };
    for (list, index) in BTreeSet::from_iter(mentions.iter().filter_map(holder)).into_iter().rev() {
        scenario.at_mut(&list).and_then(Node::items_mut).map(|items| items.remove(index));
    }
}
