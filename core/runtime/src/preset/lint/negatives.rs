//! Timeouts and other amounts that fall below zero by way of a parameter or a layer.
//!
//! A number written in place is held to its limits as the file is read. These two ways get round that.

use lookout_schema::{Described, Name, Node, Path, Place, Problem, Refers, Setting, Unit, Value, walk};

use crate::{
    Layer,
    def::{Change, PresetDef},
};

pub(super) fn warnings(def: &PresetDef) -> Vec<Problem> {
    let negative: Vec<_> = def.parameters.iter().filter(|(_, value)| **value < 0.0).collect();
    if negative.is_empty() {
        return Vec::new();
    }
    let tree = def.to_node();
    let warning = |(name, value): (&Name, &f32)| {
        let message = format!("the parameter `{name}` is {value}, but {}", misuse(&tree, name)?);
        Some(Problem::warning(Path::dotted("parameters").key(name), message))
    };
    negative.into_iter().filter_map(warning).collect()
}

/// The changes of `layer` that take an amount of the preset `name` below zero.
pub(super) fn under_layer(name: &Name, def: &PresetDef, layer: &Layer) -> Vec<Problem> {
    let can_be_negative = |change: &Change| match *change {
        Change::Multiply(number) | Change::Add(number) | Change::Set(number) => number < 0.0,
    };
    let changes: Vec<_> = layer.def().changes.iter().filter(|(_, change)| can_be_negative(change)).collect();
    if changes.is_empty() {
        return Vec::new();
    }
    let tree = def.to_node();
    let warning = |(key, change): (&Name, &Change)| {
        let place = Place::root(&tree, PresetDef::shape()).at(&Path::dotted(key))?;
        let old = match (&place.node.value, change) {
            (Value::None, Change::Set(_)) => 0.0,
            _ => f32::from_node(place.node)?,
        };
        let (new, setting) = (change.apply(old), place.setting());
        if new >= 0.0 {
            return None;
        }
        // What `Set` does is the same over any preset, and is then one problem.
        let over = if matches!(change, Change::Set(_)) { String::new() } else { format!("over `{name}`, ") };
        let unit = setting.unit.suffix();
        let message = match key.strip_prefix("parameters.") {
            Some(parameter) => {
                format!(
                    "{over}this makes the parameter `{parameter}` {new}, but {}",
                    misuse(&tree, parameter)?
                )
            }
            None => {
                let least = least(setting)?;
                format!(
                    "{over}this makes `{key}` {new}{unit}, which cannot be negative, so it is {least}{unit}"
                )
            }
        };
        Some(Problem::warning(Path::dotted("changes").key(key), message))
    };
    changes.into_iter().filter_map(warning).collect()
}

/// The lower limit of a setting that is never negative.
fn least(setting: Setting) -> Option<f64> {
    setting.legal.map(|(least, _)| least).filter(|least| *least >= 0.0)
}

/// Words for the first use of a parameter that a negative number makes no sense for.
fn misuse(preset: &Node, parameter: &str) -> Option<String> {
    let mut first = None;
    walk(&Place::root(preset, PresetDef::shape()), &mut |place| {
        let is_use =
            place.refers() == Some(Refers::Key("parameters")) && place.node.text() == Some(parameter);
        if first.is_none() && is_use && least(place.setting()).is_some() {
            first = Some((place.path.clone(), place.setting().unit));
        }
    });
    let (path, unit) = first?;
    let user = match path.key_at(2).filter(|_| path.starts_with(&Path::dotted("machine.transitions"))) {
        Some(transition) => format!("the transition `{transition}`"),
        None => format!("`{path}`"),
    };
    let role = if unit == Unit::Seconds {
        "a timeout"
    } else if unit == Unit::Metres {
        "a distance"
    } else {
        "an amount"
    };
    Some(format!("{user} uses it as {role}, which cannot be negative"))
}
