//! Conditions and actions in plain English, from the sentences in their declarations.

use lookout_runtime::def::{Action, Amount, Condition, PresetDef, Quantity, Transition};
use lookout_schema::{Described, Node, Place, Shape, Step, Value};

use super::words;

/// A part of a declared sentence.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Piece {
    Words(&'static str),
    /// With `opposite`, the field is a condition that is said negated.
    Field {
        name: &'static str,
        opposite: bool,
    },
}

pub fn pieces(sentence: &'static str) -> impl Iterator<Item = Piece> {
    let piece = |(index, text): (usize, &'static str)| match index % 2 {
        0 => Piece::Words(text.trim()),
        _ => Piece::Field { name: text.trim_start_matches('!'), opposite: text.starts_with('!') },
    };
    sentence.split(['{', '}']).enumerate().map(piece).filter(|piece| *piece != Piece::Words(""))
}

/// The value that `{name}` stands for. Of a choice that only wraps a name, it is that name.
pub fn field<'a>(owner: &Place<'a>, name: &str) -> Option<Place<'a>> {
    let place = owner.children().find(|child| child.field.is_some_and(|field| field.name == name))?;
    let wrapped = place.child(Step::Index(0)).filter(|inner| inner.node.text().is_some());
    let is_whole = place.shape.is_choice::<Condition>() || place.shape.is_choice::<Quantity>();
    Some(wrapped.filter(|_| !is_whole).unwrap_or(place))
}

/// The one field that a detail is about.
pub fn field_of_detail<'a>(owner: &Place<'a>, detail: &'static str) -> Option<Place<'a>> {
    pieces(detail).find_map(|piece| match piece {
        Piece::Field { name, .. } => field(owner, name),
        Piece::Words(_) => None,
    })
}

pub fn is_default(place: &Place) -> bool {
    place.field.is_some_and(|field| field.default.as_ref() == Some(place.node))
}

/// A sentence with a gap for each value, for a list to pick from.
pub fn outline(sentence: &'static str) -> String {
    let word = |piece| match piece {
        Piece::Words(words) => words,
        Piece::Field { .. } => "…",
    };
    Vec::from_iter(pieces(sentence).map(word)).join(" ")
}

/// What follows "when the guard". A parameter is given by its value in `def`.
pub fn condition(def: &PresetDef, condition: &Condition) -> String {
    say(def, condition, true)
}

/// The same, with its chance if it has one.
pub fn transition(def: &PresetDef, transition: &Transition) -> String {
    let chance = match &transition.chance {
        Amount::Parameter(name) => def.parameters.get(name).copied().unwrap_or(1.0),
        Amount::Number(chance) => *chance,
    };
    let when = condition(def, &transition.when);
    if chance < 1.0 { format!("{when}, {} of the time", words::percent(chance)) } else { when }
}

/// What follows "the guard".
pub fn action(action: &Action) -> String {
    filled(action.traits(), &Place::root(&action.to_node(), Action::shape()), Some(&PresetDef::default()))
}

pub fn opposite(condition: &Condition) -> Condition {
    match condition {
        Condition::Not(inner) => (**inner).clone(),
        other => Condition::Not(Box::new(other.clone())),
    }
}

/// Every condition to pick from, by topic. One that begins with a choice, such as a sense, is there once for each.
pub fn listed_conditions() -> Vec<Condition> {
    let mut listed = every_condition();
    listed.retain(|condition| condition.traits().topic.is_some());
    listed.sort_by_key(|condition| condition.traits().topic);
    listed
}

fn every_condition() -> Vec<Condition> {
    let examples = |shape: Shape| match shape {
        Shape::Choice(variants) => variants.iter().map(|variant| variant.example()).collect(),
        _ => Vec::new(),
    };
    let mut nodes: Vec<Node> = Vec::new();
    for node in examples(Condition::shape()) {
        let first = Place::root(&node, Condition::shape()).children().next();
        match first.filter(|it| matches!(it.shape, Shape::Choice(_)) && !it.shape.is_choice::<Condition>()) {
            Some(first) => nodes.extend(examples(first.shape).into_iter().filter_map(|choice| {
                let mut node = node.clone();
                *node.at_mut(&first.path)? = choice;
                Some(node)
            })),
            None => nodes.push(node.clone()),
        }
    }
    nodes.iter().filter_map(Condition::from_node).collect()
}

/// Says that it holds, or with `holds` off that it does not.
fn say(def: &PresetDef, condition: &Condition, holds: bool) -> String {
    let list = |parts: &[Condition], all: bool| {
        if parts.is_empty() {
            return say(def, &Condition::Always, all);
        }
        let part = |part| if parts.len() > 1 { bracketed(def, part, holds) } else { say(def, part, holds) };
        Vec::from_iter(parts.iter().map(part)).join(if all { " and " } else { " or " })
    };
    match condition {
        Condition::All(parts) => list(parts, holds),
        Condition::Any(parts) => list(parts, !holds),
        Condition::Not(inner) => say(def, inner, !holds),
        single => {
            let (clause, node) = (single.traits(), single.to_node());
            let owner = Place::root(&node, Condition::shape());
            let is_set =
                |detail: &&'static str| field_of_detail(&owner, detail).is_some_and(|it| !is_default(&it));
            let main = if holds { clause.sentence } else { clause.negated };
            let sentences = std::iter::once(main).chain(clause.details.iter().copied().filter(is_set));
            Vec::from_iter(sentences.map(|sentence| filled(sentence, &owner, Some(def)))).join(" ")
        }
    }
}

/// In brackets if its words could be misread inside a longer sentence.
fn bracketed(def: &PresetDef, condition: &Condition, holds: bool) -> String {
    let mut clauses = 0;
    condition.walk(&mut |part| clauses += usize::from(!part.traits().sentence.is_empty()));
    let words = say(def, condition, holds);
    if clauses > 1 { format!("({words})") } else { words }
}

fn filled(sentence: &'static str, owner: &Place, def: Option<&PresetDef>) -> String {
    let word = |piece| match piece {
        Piece::Words(words) => Some(words.to_owned()),
        Piece::Field { name, opposite } => value(&field(owner, name)?, opposite, def),
    };
    Vec::from_iter(pieces(sentence).filter_map(word)).join(" ")
}

fn value(place: &Place, opposite: bool, def: Option<&PresetDef>) -> Option<String> {
    let number = |number: f32| format!("{}{}", words::number(number), place.setting().unit.suffix());
    Some(match (place.shape.required(), &place.node.value) {
        (shape, _) if shape.is_choice::<Condition>() => {
            say(def?, &Condition::from_node(place.node)?, !opposite)
        }
        (shape, _) if shape.is_choice::<Quantity>() => match Quantity::from_node(place.node)? {
            Quantity::Parameter(name) if def?.parameters.contains_key(&name) => {
                number(def?.parameters[&name])
            }
            Quantity::Input(input) => format!("the {}", words::choice(&input).to_lowercase()),
            _ => value(&place.child(Step::Index(0))?, opposite, def)?,
        },
        (Shape::NumberOrKey(_), Value::Text(parameter)) => def?
            .parameters
            .get(parameter.as_str())
            .map_or_else(|| format!("\"{parameter}\""), |it| number(*it)),
        (_, Value::Text(name)) => format!("\"{name}\""),
        (_, Value::Bool(on)) => if *on { "on" } else { "off" }.to_owned(),
        (Shape::Choice(_), _) => place.shape.variant(place.node)?.label(),
        _ => number(place.node.number()? as f32),
    })
}

#[cfg(test)]
mod tests {
    use lookout_runtime::Sense;

    use super::*;

    fn said(condition: &Condition) -> String {
        let mut def = PresetDef::default();
        def.parameters.insert("patience".into(), 7.5);
        super::condition(&def, condition)
    }

    #[test]
    fn a_condition_reads_as_plain_english_negated_or_not() {
        let now = || Amount::Number(0.0);
        let under_fire = Condition::Danger { at_least: now(), within: Amount::Number(3.0) };
        let both = Condition::All(vec![Condition::Unseen(Amount::Number(2.0)), opposite(&under_fire)]);
        assert_eq!(said(&both), "has had no contact for 2 s and is not under fire in the last 3 s");
        assert_eq!(
            said(&opposite(&both)),
            "has had contact in the last 2 s or is under fire in the last 3 s"
        );
        let sees = Condition::Sensed { sense: Sense::Sight, within: now() };
        let either = Condition::Any(vec![sees.clone(), Condition::Flag("alarm".into())]);
        assert_eq!(
            said(&Condition::All(vec![Condition::Arrived, opposite(&either)])),
            "has arrived and (sees nobody and lacks the flag \"alarm\")"
        );
        let waits =
            Condition::InState { seconds: Amount::Parameter("patience".into()), hold: Some(sees.into()) };
        assert_eq!(said(&waits), "has spent 7.5 s here in which it sees nobody");
        assert_eq!([said(&Condition::All(vec![])), said(&Condition::Any(vec![]))], ["at once", "never"]);
    }

    #[test]
    fn every_condition_can_be_picked_and_its_sentences_name_each_of_its_fields() {
        let Shape::Choice(variants) = Condition::shape() else { unreachable!() };
        for variant in variants.iter().filter(|variant| !["All", "Any", "Not"].contains(&variant.name)) {
            let is_listed = listed_conditions().iter().any(|it| it.to_node().tag() == Some(variant.name));
            assert!(is_listed, "{} needs a topic", variant.name);
        }
        let mut outlines = std::collections::BTreeSet::new();
        for condition in listed_conditions() {
            let (clause, node) = (condition.traits(), condition.to_node());
            let owner = Place::root(&node, Condition::shape());
            for sentence in [clause.sentence, clause.negated] {
                assert!(outlines.insert(outline(sentence)), "two conditions say `{sentence}`");
                let mut named = Vec::new();
                for piece in clause.details.iter().copied().chain([sentence]).flat_map(pieces) {
                    if let Piece::Field { name, .. } = piece {
                        assert!(field(&owner, name).is_some(), "{condition:?} has no field `{name}`");
                        named.push(name);
                    }
                }
                // A leading choice is made in the list, so the sentence need not name it.
                let is_picked = |(index, place): &(usize, Place)| *index == 0 && place.node.tag().is_some();
                for (_, place) in owner.children().enumerate().filter(|it| !is_picked(it)) {
                    let name = place.field.unwrap().name;
                    assert!(
                        named.contains(&name),
                        "`{sentence}` must name {{{name}}}, or have it as a detail"
                    );
                }
            }
            for detail in clause.details {
                let place = field_of_detail(&owner, detail);
                assert!(place.is_some_and(|it| is_default(&it)), "`{detail}` needs a field with a default");
            }
        }
    }

    #[test]
    fn every_action_names_only_fields_that_it_has() {
        let Shape::Choice(variants) = Action::shape() else { unreachable!() };
        for node in variants.iter().map(|variant| variant.example()) {
            for piece in pieces(Action::from_node(&node).unwrap().traits()) {
                if let Piece::Field { name, .. } = piece {
                    assert!(
                        field(&Place::root(&node, Action::shape()), name).is_some(),
                        "{node:?} has no `{name}`"
                    );
                }
            }
        }
        assert_eq!(action(&Action::Raise { counter: "alarms".into(), by: 2.0 }), "adds 2 to \"alarms\"");
    }
}
