//! serde_json checks the syntax and cuts the text into raw values, whose addresses give their places.

use std::{
    cell::Cell,
    collections::{BTreeMap, BTreeSet},
    fmt,
};

use serde::{
    Deserialize, Deserializer,
    de::{MapAccess, Visitor},
};
use serde_json::value::RawValue;

use super::NOTES;
use crate::{
    Entry, Field, Node, Path, Problem, Shape, Span, Value, Variant,
    limits::{DEEPEST, MOST_ENTRIES, MOST_VALUES, too_deep, too_many_entries, too_many_values},
};

/// Parses one document. JSON cannot tell a choice from text, or fields from a map, so `shape` does.
///
/// What does not fit the shape is kept, for [`read`](crate::read) to report with its place.
pub fn parse_json(text: &str, shape: Shape) -> Result<Node, Problem> {
    let reader = Reader { text, values: Cell::new(0) };
    if text.trim().is_empty() {
        return Err(fault(0, "the file is empty"));
    }
    let mut document = reader.node(reader.decode(text)?, Some(shape), 0)?;
    restore_order(&mut document);
    if let Some(entries) = document.entries_mut() {
        entries.retain(|entry| !NOTES.contains(&entry.key.as_str()));
    }
    Ok(document)
}

/// JSON gives keys no order, and many tools sort them.
fn restore_order(document: &mut Node) {
    let Some(orders) = document.at(&Path::dotted("lookout.order")).cloned() else { return };
    for order in orders.entries() {
        let ranks: BTreeMap<_, _> = order.node.items().iter().filter_map(Node::text).zip(0..).collect();
        if let Some(entries) = document.at_mut(&Path::dotted(&order.key)).and_then(Node::entries_mut) {
            entries.sort_by_key(|entry| ranks.get(&*entry.key).copied().unwrap_or(usize::MAX));
        }
    }
}

/// A clearer message than serde_json gives, for common mistakes.
fn cause_at(text: &str, at: usize) -> Option<&'static str> {
    let (before, rest) = text.split_at(at);
    let begins = |starts: [&str; 2]| starts.iter().any(|start| rest.starts_with(start));
    if begins(["NaN", "Infinity"]) {
        Some("this is not a finite number")
    } else if begins(["//", "/*"]) {
        Some("JSON has no comments")
    } else {
        (begins(["}", "]"]) && before.trim_end().ends_with(','))
            .then_some("JSON allows no comma before this bracket")
    }
}

fn fault(at: usize, message: impl Into<String>) -> Problem {
    Problem::error(Path::default(), message).at(Some(Span { source: 0, start: at, end: at }))
}

/// An object's keys and values in the order of the text, with any repeats.
struct Members<'a>(Vec<(&'a RawValue, &'a RawValue)>);

impl<'a> Deserialize<'a> for Members<'a> {
    fn deserialize<D: Deserializer<'a>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_map(Self(Vec::new()))
    }
}

impl<'a> Visitor<'a> for Members<'a> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<M: MapAccess<'a>>(mut self, mut map: M) -> Result<Self, M::Error> {
        while let Some(member) = map.next_entry()? {
            self.0.push(member);
        }
        Ok(self)
    }
}

fn field_shape(fields: &[Field], key: &str) -> Option<Shape> {
    fields.iter().find(|field| field.name == key).map(|field| (field.shape)())
}

struct Reader<'a> {
    text: &'a str,
    values: Cell<usize>,
}

impl<'a> Reader<'a> {
    /// `part` is a slice of the text.
    fn offset(&self, part: &str) -> usize {
        part.as_ptr().addr() - self.text.as_ptr().addr()
    }

    fn span(&self, raw: &RawValue) -> Option<Span> {
        let start = self.offset(raw.get());
        Some(Span { source: 0, start, end: start + raw.get().len() })
    }

    fn decode<T: Deserialize<'a>>(&self, part: &'a str) -> Result<T, Problem> {
        serde_json::from_str(part).map_err(|error| {
            if error.is_eof() {
                return fault(self.text.len(), "the file ends before its brackets close");
            }
            let line: usize =
                part.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
            let at =
                self.text.floor_char_boundary(self.offset(part) + line + error.column().saturating_sub(1));
            let message = error.to_string();
            let said = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
            fault(at, cause_at(self.text, at).unwrap_or(said))
        })
    }

    fn node(&self, raw: &'a RawValue, shape: Option<Shape>, depth: usize) -> Result<Node, Problem> {
        let (part, shape) = (raw.get(), shape.map(Shape::required));
        if depth > DEEPEST {
            return Err(fault(self.offset(part), too_deep()));
        }
        if self.values.replace(self.values.get() + 1) > MOST_VALUES {
            return Err(fault(self.offset(part), too_many_values()));
        }
        let value = match (part.chars().next(), shape) {
            (Some('{'), Some(Shape::Choice(variants))) => self.choice(part, variants, depth)?,
            (Some('{'), Some(Shape::Map(item))) => Value::Map(self.entries(part, |_| Some(item()), depth)?),
            (Some('{'), Some(Shape::Struct(fields))) => {
                Value::Fields(None, self.entries(part, |key| field_shape(fields, key), depth)?)
            }
            (Some('{'), _) => Value::Map(self.entries(part, |_| None, depth)?),
            (Some('['), Some(Shape::Point)) => Value::Tuple(None, self.items(part, None, depth)?),
            (Some('['), Some(Shape::List(item))) => Value::List(self.items(part, Some(item()), depth)?),
            (Some('['), _) => Value::List(self.items(part, None, depth)?),
            (Some('"'), Some(Shape::Choice(_))) => Value::Word(self.decode(part)?),
            (Some('"'), _) => Value::Text(self.decode(part)?),
            (Some('n'), _) => Value::None,
            (Some('t' | 'f'), _) => Value::Bool(self.decode(part)?),
            _ => crate::literal::number(part).map_err(|message| fault(self.offset(part), message))?,
        };
        Ok(Node { value, span: self.span(raw) })
    }

    fn items(&self, part: &'a str, shape: Option<Shape>, depth: usize) -> Result<Vec<Node>, Problem> {
        let items: Vec<&RawValue> = self.decode(part)?;
        items.into_iter().map(|item| self.node(item, shape, depth + 1)).collect()
    }

    fn entries(
        &self,
        part: &'a str,
        shape_of: impl Fn(&str) -> Option<Shape>,
        depth: usize,
    ) -> Result<Vec<Entry>, Problem> {
        let mut seen = BTreeSet::new();
        let entry = |(raw_key, value): (&'a RawValue, &'a RawValue)| {
            let key: String = self.decode(raw_key.get())?;
            if seen.len() == MOST_ENTRIES {
                return Err(fault(self.offset(raw_key.get()), too_many_entries()));
            }
            if !seen.insert(key.clone()) {
                return Err(fault(self.offset(raw_key.get()), format!("`{key}` is given twice")));
            }
            Ok(Entry {
                node: self.node(value, shape_of(&key), depth + 1)?,
                key_span: self.span(raw_key),
                key,
            })
        };
        self.decode::<Members>(part)?.0.into_iter().map(entry).collect()
    }

    fn choice(&self, part: &'a str, variants: &[Variant], depth: usize) -> Result<Value, Problem> {
        let [(key, inner)] = self.decode::<Members>(part)?.0[..] else {
            return Err(fault(
                self.offset(part),
                "a choice is its name, or an object with its name as the one key",
            ));
        };
        let name: String = self.decode(key.get())?;
        let Some(variant) = variants.iter().find(|variant| variant.name == name) else {
            return Ok(Value::Word(name));
        };
        Ok(match &variant.fields[..] {
            [only] if variant.positional => {
                Value::Tuple(Some(name), vec![self.node(inner, Some((only.shape)()), depth + 1)?])
            }
            fields if inner.get().starts_with('{') => Value::Fields(
                Some(name),
                self.entries(inner.get(), |key| field_shape(fields, key), depth + 1)?,
            ),
            _ => {
                return Err(fault(
                    self.offset(inner.get()),
                    format!("`{name}` takes an object of named values"),
                ));
            }
        })
    }
}
