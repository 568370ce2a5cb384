//! Says everything that keeps a tree from fitting its shape.

use std::collections::{BTreeMap, BTreeSet};

use crate::{
    Described, Field, MOST_PROBLEMS, Node, Path, Place, Problem, Shape, Step, Unit, Value, Variant,
    described::whole, did_you_mean, names_for, walk,
};

/// The typed value, or every error in types, ranges, field names and references.
pub fn read<T: Described>(document: &Node) -> Result<T, Vec<Problem>> {
    let (mut problems, mut names) = (Vec::new(), BTreeMap::new());
    walk(&Place::root(document, T::shape()), &mut |place| {
        if problems.len() < MOST_PROBLEMS {
            Checker { document, place, problems: &mut problems, names: &mut names }.check();
        }
    });
    match T::from_node(document) {
        Some(value) if problems.is_empty() => Ok(value),
        None if problems.is_empty() => Err(vec![Problem::error(Path::default(), "a number is too large")]),
        _ => Err(problems),
    }
}

pub(crate) fn found(node: &Node) -> String {
    match (&node.value, node.tag()) {
        (_, Some(tag)) => format!("`{tag}`"),
        (Value::Bool(flag), _) => format!("`{flag}`"),
        (Value::Whole(whole), _) => whole.to_string(),
        (Value::Number(number), _) => format!("{number:?}"),
        (Value::Text(text), _) => format!("the text {text:?}"),
        (Value::List(_), _) => "a list".to_owned(),
        (Value::Map(_), _) => "named entries in `{ }`".to_owned(),
        (Value::Tuple(_, items), _) => format!("{} values in `( )`", items.len()),
        (Value::Fields(..), _) => "fields in `( )`".to_owned(),
        _ => "`None`".to_owned(),
    }
}

struct Checker<'a, 'd> {
    document: &'d Node,
    /// The names in each map or list that has been referred to.
    names: &'a mut BTreeMap<Path, BTreeSet<&'d str>>,
    place: &'a Place<'a>,
    problems: &'a mut Vec<Problem>,
}

impl Checker<'_, '_> {
    fn fault(&mut self, message: String) {
        self.problems.push(Problem::error(self.place.path.clone(), message).at(self.place.node.span));
    }

    fn expected(&mut self, what: &str) {
        self.fault(format!("`{}` must be {what}, not {}", self.place.path, found(self.place.node)));
    }

    fn check(&mut self) {
        let node = self.place.node;
        if matches!((self.place.shape, &node.value), (Shape::Optional(_), Value::None)) {
            return;
        }
        match (self.place.shape.required(), &node.value) {
            (Shape::Bool, Value::Bool(_)) | (Shape::List(_), Value::List(_)) => {}
            (Shape::Point, Value::Tuple(None, items) | Value::List(items)) if items.len() == 2 => {}
            (Shape::Number | Shape::NumberOrKey(_), Value::Number(_) | Value::Whole(_)) => self.range(),
            (Shape::Whole, _) if whole(node).is_some_and(|count| count >= 0) => self.range(),
            (Shape::Text | Shape::NumberOrKey(_), Value::Text(name)) => self.reference(name),
            (Shape::Map(_), Value::Map(_)) => {}
            (Shape::Struct(fields), Value::Fields(..)) => self.fields(fields),
            (Shape::Choice(variants), _) => self.choice(variants),
            (Shape::Bool, _) => self.expected("`true` or `false`"),
            (Shape::Number, _) => self.expected("a number"),
            (Shape::NumberOrKey(_), _) => self.expected("a number or a name in quotes"),
            (Shape::Whole, _) => self.expected("a whole number from 0 up"),
            (Shape::Text, _) => self.expected("text in double quotes"),
            (Shape::Point, _) => self.expected("two numbers, such as `(3.0, 4.5)`"),
            (Shape::List(_), _) => self.expected("a list in `[ ]`"),
            (Shape::Map(_), _) => self.expected("named entries, such as `{\"name\": ...}`"),
            (Shape::Struct(_) | Shape::Optional(_), _) => self.expected("fields, such as `(name: value)`"),
        }
    }

    fn range(&mut self) {
        let setting = self.place.setting();
        let (Some(number), Some((least, most))) = (self.place.node.number(), setting.legal) else { return };
        if (least..=most).contains(&number) {
            return;
        }
        let centimetres = setting.unit == Unit::Metres && number > most && number / 100.0 <= most;
        let hint = if centimetres {
            format!("; if that is centimetres, write {:?}", number / 100.0)
        } else {
            String::new()
        };
        let (path, unit) = (&self.place.path, setting.unit.suffix());
        self.fault(format!("`{path}` must be from {least} to {most}{unit}, not {number}{hint}"));
    }

    fn reference(&mut self, name: &str) {
        let Some(referent) = self.place.referent() else { return };
        let document = self.document;
        let names = || names_for(document, &referent);
        if !self.names.entry(referent.clone()).or_insert_with(|| BTreeSet::from_iter(names())).contains(name)
        {
            self.fault(format!("there is no `{name}` in `{referent}`{}", did_you_mean(name, names())));
        }
    }

    fn fields(&mut self, fields: &[Field]) {
        let Place { node, path, .. } = self.place;
        let known = |key: &str| fields.iter().any(|field| field.name == key);
        let unknown: Vec<_> = node.entries().iter().filter(|entry| !known(&entry.key)).collect();
        for entry in unknown.iter().take(MOST_PROBLEMS) {
            let hint = did_you_mean(&entry.key, fields.iter().map(|field| field.name));
            let message = format!("unknown field `{}`{hint}", entry.key);
            self.problems.push(Problem::error(path.key(&entry.key), message).at(entry.key_span));
        }
        // A misspelt field is usually the missing one, and one message is enough.
        let missing = fields.iter().filter(|field| field.default.is_none() && node.get(field.name).is_none());
        for field in missing.filter(|_| unknown.is_empty()) {
            self.fault(match path.0.last() {
                None => format!("`{}` is missing", field.name),
                Some(Step::Key(_)) if self.document.get("extends").is_some() && node.tag().is_none() => format!(
                    "`{path}` lacks `{}`; if it changes an entry of the parent preset, that entry is gone",
                    field.name
                ),
                Some(_) => format!("`{path}` lacks `{}`", field.name),
            });
        }
    }

    fn choice(&mut self, variants: &[Variant]) {
        let node = self.place.node;
        let names = variants.iter().map(|variant| variant.name);
        let Some(variant) = self.place.shape.variant(node) else {
            return match (node.tag(), node.text()) {
                (Some(tag), _) => self.fault(format!("unknown choice `{tag}`{}", did_you_mean(tag, names))),
                (_, Some(text)) => {
                    self.fault(format!("write this choice without quotes{}", did_you_mean(text, names)))
                }
                _ => self.expected(&format!("one of `{}`", names.collect::<Vec<_>>().join("`, `"))),
            };
        };
        let name = variant.name;
        match (&node.value, &variant.fields[..]) {
            (Value::Tuple(_, items), _) if variant.positional && items.len() == 1 => {}
            (_, [only]) if variant.positional => self.fault(format!("write this as `{name}({})`", only.name)),
            (Value::Tuple(..), []) => self.fault(format!("`{name}` takes no values")),
            (Value::Tuple(..), [first, ..]) => {
                self.fault(format!("name the values: `{name}({}: ...)`", first.name))
            }
            (_, fields) => self.fields(fields),
        }
    }
}
