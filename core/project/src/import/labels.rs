//! The labels of a tile or an object: its name, its class and its properties.

use super::{
    PartKind,
    guess::{self, Hint},
    parts::{LONGEST_NAME, PartId, Parts},
};

/// One of the names that a thing goes by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Label {
    pub part: PartId,
    pub kind: PartKind,
    /// What the name suggests of this thing.
    pub hint: Hint,
}

/// From the widest to the narrowest.
pub(super) type Labels = Vec<Label>;

/// The innermost layer.
pub(super) fn layer_of(labels: &[Label]) -> Option<&Label> {
    labels.iter().rfind(|label| label.kind == PartKind::Layer)
}

/// Whether a thing is painted on a grid or freely placed. A name can suggest another role for each.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Placement {
    Cell,
    Object,
}

/// What a tile or an object says of itself, with all that it inherits.
#[derive(Default)]
pub(super) struct Description<'a> {
    pub name: Option<&'a str>,
    pub class: Option<&'a str>,
    /// Names and values. A list has one entry for each item.
    pub properties: Vec<(&'a str, &'a str)>,
}

impl Parts {
    pub fn labels_of(&mut self, thing: &Description, placement: Placement) -> Result<Labels, String> {
        let (mut labels, mut unticked) = (Labels::new(), Labels::new());
        for &(name, value) in &thing.properties {
            let hint = guess::of_property(name, value, placement);
            let list =
                if hint == Hint::Passable && guess::is_unticked(value) { &mut unticked } else { &mut labels };
            list.extend(self.property_labels(name, value, hint)?);
        }
        let is_ticked_solid = labels.iter().any(|label| label.hint.is_solid());

        let mut label = |name: Option<&str>, kind| {
            name.map(|name| self.label(name, kind, guess::of_thing(name, placement))).transpose()
        };
        let (name, class) = (label(thing.name, PartKind::Object)?, label(thing.class, PartKind::Class)?);
        // A name such as "guard 2" says what a thing is, as its class does better. Any other singles it out.
        let order =
            if name.is_some_and(|name| name.hint != Hint::None) { [name, class] } else { [class, name] };
        labels.extend(order.into_iter().flatten());

        // `solid: false` outweighs a class, but not `collides: true` beside it.
        let at = if is_ticked_solid { 0 } else { labels.len() };
        labels.splice(at..at, unticked);
        Ok(labels)
    }

    /// The labels of a layer that pass to a thing in it: all but the properties that it sets itself.
    pub fn inherited(&self, outer: &[Label], thing: &Description) -> Labels {
        let is_overridden = |label: &Label| {
            let sets = |(name, _): &(&str, &str)| {
                let rest = self.name(label).strip_prefix(name);
                rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('='))
            };
            label.kind == PartKind::Property && thing.properties.iter().any(sets)
        };
        outer.iter().filter(|label| !is_overridden(label)).copied().collect()
    }

    /// A property goes by its name unless it is unticked or empty, and by `name=value` unless it is just ticked.
    pub fn property_labels(&mut self, name: &str, value: &str, hint: Hint) -> Result<Labels, String> {
        self.spend(1)?;
        if name.len() + value.len() >= LONGEST_NAME {
            let bare = (name.len() <= LONGEST_NAME).then(|| self.label(name, PartKind::Property, hint));
            return bare.into_iter().collect();
        }
        let mut labels = Labels::new();
        if !value.is_empty() && !guess::is_unticked(value) {
            let hint = if guess::is_ticked(value) { hint } else { Hint::None };
            labels.push(self.label(name, PartKind::Property, hint)?);
        }
        if !value.is_empty() && value != "true" {
            labels.push(self.label(&format!("{name}={value}"), PartKind::Property, hint)?);
        }
        Ok(labels)
    }
}
