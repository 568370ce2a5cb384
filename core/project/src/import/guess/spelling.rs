//! Writes the guess out as a link's lists of names, for a designer to start from.

use lookout_schema::Name;
use lookout_sim::def::LevelDef;

use super::Guess;
use crate::import::{
    Map, PartKind, Role,
    labels::{Label, layer_of},
    map::Group,
    selection::Selection,
};

type Roles = lookout_schema::Map<Role>;

fn link_with(roles: &Roles) -> LevelDef {
    let mut link = LevelDef::default();
    link.walls_from = Some(Vec::new());
    for (name, role) in roles {
        role.clone().add_to(&mut link, name.clone());
    }
    link
}

impl Map {
    /// The whole guess, with guards, doors and the rest, as a link that guesses nothing.
    pub fn suggested_link(&self) -> LevelDef {
        self.spell(Roles::default(), |group| group.guess.as_ref().map(|guess| guess.role.clone()))
    }

    /// A link that brings the same as this one, and guesses nothing.
    pub fn spelt_out(&self, link: &LevelDef) -> LevelDef {
        let selection = Selection::new(self, link);
        self.spell(Role::all(link), |group| selection.role(group))
    }

    /// Adds names to `roles` until each group has the role that is wanted for it.
    fn spell(&self, mut roles: Roles, wanted: impl Fn(&Group) -> Option<Role>) -> LevelDef {
        let wanted =
            Vec::from_iter(self.groups.iter().map(|it| wanted(it).filter(|role| *role != Role::LeftOut)));
        let groups = || self.groups.iter().zip(&wanted);
        for (group, role) in groups() {
            if let Some(guess) = group.guess.as_ref().filter(|guess| Some(&guess.role) == role.as_ref()) {
                roles.entry(self.widest_name(group, guess)).or_insert_with(|| guess.role.clone());
            }
        }
        // A name can cover more than it was chosen for, so some groups need one of their own.
        let selection = Selection::new(self, &link_with(&roles));
        let mut is_wanted = vec![false; self.parts().len()];
        for (group, _) in groups().filter(|(_, role)| role.is_some()) {
            group.labels.iter().for_each(|label| is_wanted[label.part] = true);
        }
        for (group, role) in groups().filter(|(group, role)| selection.role(group) != **role) {
            let guessed = group.guess.as_ref().map(|guess| &group.labels[guess.position]);
            let labels = || guessed.into_iter().chain(selection.deciding_label(group));
            let unshared = guessed.filter(|it| !is_wanted[it.part] && self.parts.answers_to_name(it));
            let name = match unshared {
                Some(label) => Some(self.parts.name(label).clone()),
                None => labels()
                    .find(|it| it.kind != PartKind::Layer)
                    .or(guessed)
                    .map(|it| self.narrowed(group, it)),
            };
            if let Some(name) = name {
                roles.insert(name, role.clone().unwrap_or(Role::LeftOut));
            }
        }
        link_with(&roles)
    }

    /// A layer's name also covers what is added to the layer later.
    fn widest_name(&self, group: &Group, guess: &Guess) -> Name {
        let deciding = &group.labels[guess.position];
        let hinted = group.labels[..guess.position].iter().rev().filter(|it| it.hint != super::Hint::None);
        let label = hinted.take_while(|it| it.hint == deciding.hint).last().unwrap_or(deciding);
        if self.parts.answers_to_name(label) {
            self.parts.name(label).clone()
        } else {
            self.narrowed(group, label)
        }
    }

    fn narrowed(&self, group: &Group, label: &Label) -> Name {
        match layer_of(&group.labels).filter(|_| label.kind != PartKind::Layer) {
            Some(layer) => self.parts.narrowed_name(layer, label),
            None => self.parts.name(label).clone(),
        }
    }
}
