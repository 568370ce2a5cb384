//! Variables, countdowns and roles that are misspelt or used as what they are not.

use std::collections::BTreeSet;

use lookout_schema::{Described, MOST_PROBLEMS, Name, Path, Place, Problem, if_misspelt, walk};

use crate::def::{Action, Condition, PresetDef};

pub(super) fn warnings(def: &PresetDef) -> Vec<Problem> {
    let claimed = def.machine.actions().filter_map(|action| {
        if let Action::Claim { role, .. } = action { Some(role.as_str()) } else { None }
    });
    let names = Names { def, claimed: claimed.collect() };
    let mut found = Vec::new();
    walk(&Place::root(&def.to_node(), PresetDef::shape()), &mut |place| {
        let fault = if place.shape.required().is_choice::<Action>() {
            Action::from_node(place.node).and_then(|action| names.in_action(&action))
        } else if place.shape.required().is_choice::<Condition>() {
            Condition::from_node(place.node).and_then(|condition| names.in_condition(&condition))
        } else {
            None
        };
        found.extend(fault.map(|message| Problem::warning(place.path.clone(), message)));
    });
    for (name, _) in def.variables.iter().filter(|(_, it)| it.hold.is_some() && !it.countdown) {
        let message = format!("`{name}` is not a countdown, so holding it does nothing");
        found.push(Problem::warning(Path::dotted("variables").key(name).key("hold"), message));
    }
    found.truncate(MOST_PROBLEMS);
    found
}

struct Names<'a> {
    def: &'a PresetDef,
    claimed: BTreeSet<&'a str>,
}

impl Names<'_> {
    fn in_action(&self, action: &Action) -> Option<String> {
        if let Action::Start { countdown, .. } = action {
            self.countdown(countdown)
        } else if let Action::Set { counter, .. } | Action::Raise { counter, .. } = action {
            // Any name makes a counter, so only a near miss is suspect.
            let hint = self.hint(counter);
            let is_suspect = !self.def.variables.contains_key(counter) && !hint.is_empty();
            is_suspect.then(|| format!("there is no variable `{counter}`{hint}"))
        } else if let Action::Release(role) = action {
            self.role(role)
        } else {
            None
        }
    }

    fn in_condition(&self, condition: &Condition) -> Option<String> {
        if let Condition::RanOut(countdown) = condition {
            self.countdown(countdown)
        } else if let Condition::Holds(role) | Condition::Refused(role) = condition {
            self.role(role)
        } else {
            None
        }
    }

    fn hint(&self, name: &Name) -> String {
        if_misspelt(name, self.def.variables.keys().map(Name::as_str))
    }

    fn countdown(&self, name: &Name) -> Option<String> {
        match self.def.variables.get(name) {
            Some(variable) if variable.countdown => None,
            Some(_) => Some(format!("the variable `{name}` is not a countdown, so it never runs down")),
            None => Some(format!("there is no countdown `{name}` among the variables{}", self.hint(name))),
        }
    }

    fn role(&self, name: &Name) -> Option<String> {
        let hint = || if_misspelt(name, self.claimed.iter().copied());
        (!self.claimed.contains(name.as_str()))
            .then(|| format!("no action claims the role `{name}`{}", hint()))
    }
}
