use std::collections::{BTreeMap, BTreeSet};

use lookout_runtime::def::{NameKind, PresetDef};
use lookout_schema::{Described, Place, walk};

/// The names that a game must supply or handle, by what they are.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Needs(pub BTreeMap<&'static str, BTreeSet<String>>);

impl Needs {
    pub fn of(def: &PresetDef) -> Self {
        let mut needs = Self::default();
        let mut add = |kind, name: &str| needs.0.entry(kind).or_default().extend([name.to_owned()]);
        def.cues.keys().for_each(|cue| add("cue", cue));
        def.noises.kinds().for_each(|(kind, _)| add("noise", kind));
        walk(&Place::root(&def.to_node(), PresetDef::shape()), &mut |place| {
            let kind = NameKind::of(place).filter(|kind| kind.is_supplied_by_game());
            let is_own =
                |(kind, name): &(NameKind, &str)| *kind == NameKind::Sense && def.senses.contains_key(*name);
            if let Some((kind, name)) = kind.zip(place.node.text()).filter(|it| !is_own(it)) {
                add(kind.noun(), name);
            }
        });
        needs
    }

    pub(super) fn names(&self) -> impl Iterator<Item = (&'static str, &String)> {
        self.0.iter().flat_map(|(kind, names)| names.iter().map(|name| (*kind, name)))
    }
}
