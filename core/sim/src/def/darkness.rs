//! Finds guards who see as well in a dark level as in a lit one.

use std::collections::{BTreeMap, BTreeSet};

use lookout_schema::{Path, Problem};

use super::{Library, ScenarioDef};

/// One warning for the whole level. A guard who does not see at all has no part in it.
pub(super) fn ignored_darkness(def: &ScenarioDef, library: &Library) -> Option<Problem> {
    if def.level.ambient_light >= 1.0 {
        return None;
    }
    let mut tuned = BTreeMap::new();
    let (mut guards, mut presets, mut hides_from_some) = (Vec::new(), BTreeSet::new(), false);
    for guard in &def.guards {
        let mut ignores_light = false;
        for (_, tuning) in def.tunings(guard) {
            let preset = tuned.entry(tuning).or_insert_with_key(|tuning| library.tuned(tuning));
            let Some(preset) = preset.as_ref().filter(|preset| preset.def().sight.enabled) else { continue };
            if preset.reads_light() {
                hides_from_some = true;
            } else {
                ignores_light = true;
                presets.insert(preset.name().to_string());
            }
        }
        if ignores_light {
            guards.push(&guard.name);
        }
    }
    let whom = match guards[..] {
        [] => return None,
        _ if !hides_from_some => "here".to_owned(),
        [only] => format!("from `{only}`"),
        [first, ..] => format!("from `{first}` and {} more of the guards", guards.len() - 1),
    };
    let message = format!(
        "darkness hides nobody {whom}: the sight of `{}` ignores light; \
         wire a Light input into the sight graph, with gradual filling on",
        Vec::from_iter(presets).join("`, `")
    );
    Some(Problem::warning(Path::dotted("level.ambient_light"), message))
}
