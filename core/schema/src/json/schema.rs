//! A JSON Schema from a [`Shape`], with each setting's help, unit, limits and default.

use super::{NOTES, print_json};
use crate::{Entry, FORMAT, Field, FileType, Node, Setting, Shape, Unit, Value, Variant};

/// The schema (draft 2020-12) of the documents that [`parse_json`](super::parse_json) reads with `shape`.
///
/// It cannot say that a name must be a key elsewhere in the document. Loading checks that.
pub fn json_schema(title: &str, shape: Shape) -> String {
    schema_up_to(FORMAT, title, shape)
}

impl FileType {
    /// The [`json_schema`] of one format, which later additions leave as it is.
    pub fn json_schema(&self, format: u32) -> String {
        schema_up_to(format, self.tag(), self.shape())
    }
}

fn schema_up_to(format: u32, title: &str, shape: Shape) -> String {
    let mut choices = Choices { format, defined: Vec::new() };
    let mut schema =
        vec![text("$schema", "https://json-schema.org/draft/2020-12/schema"), text("title", title)];
    schema.extend(choices.describe(shape, "document", Setting::default()));
    let mut schema = object(schema);
    if let Some(properties) = schema.get_mut("properties").and_then(Node::entries_mut) {
        let note =
            || object(vec![text("description", "Says where the file came from. It holds no settings.")]);
        properties.splice(..0, NOTES.map(|key| Entry::new(key, note())));
    }
    if let Some(entries) = schema.entries_mut() {
        entries
            .push(Entry::new("$defs", object(choices.defined.into_iter().map(|(_, entry)| entry).collect())));
    }
    print_json(&schema)
}

fn object(entries: Vec<Entry>) -> Node {
    Value::Map(entries).into()
}

fn text(key: &str, text: &str) -> Entry {
    Entry::new(key, Value::Text(text.to_owned()).into())
}

fn list(key: &str, items: impl IntoIterator<Item = Node>) -> Entry {
    Entry::new(key, Value::List(items.into_iter().collect()).into())
}

fn number(kind: &str, legal: Option<(f64, f64)>) -> Vec<Entry> {
    let limits = legal.into_iter().flat_map(|(least, most)| [("minimum", least), ("maximum", most)]);
    let limits = limits.filter(|(_, limit)| limit.is_finite());
    let limits = limits.map(|(key, limit)| Entry::new(key, Value::Number(limit).into()));
    [text("type", kind)].into_iter().chain(limits).collect()
}

fn closed_object(properties: Vec<Entry>, required: Vec<&str>) -> Vec<Entry> {
    let required = (!required.is_empty())
        .then(|| list("required", required.into_iter().map(|key| Value::Text(key.to_owned()).into())));
    let closed = Entry::new("additionalProperties", Value::Bool(false).into());
    [text("type", "object"), closed, Entry::new("properties", object(properties))]
        .into_iter()
        .chain(required)
        .collect()
}

/// Each kind of choice is defined once and referred to, because a condition contains conditions.
struct Choices {
    /// Newer fields and variants are left out.
    format: u32,
    defined: Vec<(&'static [Variant], Entry)>,
}

impl Choices {
    /// `name` is that of the innermost field, which also names a choice that is first met there.
    fn describe(&mut self, shape: Shape, name: &str, setting: Setting) -> Vec<Entry> {
        let or = |first, kind| vec![list("anyOf", [object(first), object(vec![text("type", kind)])])];
        let mut inside =
            |key, inner: fn() -> Shape| Entry::new(key, object(self.describe(inner(), name, setting)));
        match shape {
            Shape::Bool => vec![text("type", "boolean")],
            Shape::Text => vec![text("type", "string")],
            Shape::Number => number("number", setting.legal),
            Shape::Whole => number("integer", setting.legal.or(Some((0.0, f64::INFINITY)))),
            Shape::NumberOrKey(_) => or(number("number", setting.legal), "string"),
            Shape::Point => {
                let two = |key| Entry::new(key, Value::Whole(2).into());
                vec![
                    text("type", "array"),
                    inside("items", || Shape::Number),
                    two("minItems"),
                    two("maxItems"),
                ]
            }
            Shape::List(item) => vec![text("type", "array"), inside("items", item)],
            Shape::Map(item) => vec![text("type", "object"), inside("additionalProperties", item)],
            Shape::Optional(inner) => or(self.describe(inner(), name, setting), "null"),
            Shape::Struct(fields) => self.fields(fields),
            Shape::Choice(variants) => {
                vec![text("$ref", &format!("#/$defs/{}", self.define(variants, name)))]
            }
        }
    }

    fn fields(&mut self, fields: &[Field]) -> Vec<Entry> {
        let fields: Vec<_> = fields.iter().filter(|field| field.since() <= self.format).collect();
        let properties = fields.iter().map(|field| Entry::new(field.name, self.field(field))).collect();
        closed_object(
            properties,
            fields.iter().filter(|field| field.default.is_none()).map(|field| field.name).collect(),
        )
    }

    fn field(&mut self, field: &Field) -> Node {
        let help = match field.setting.unit {
            Unit::Plain | Unit::Factor => field.help.clone(),
            unit => format!("{} Unit: {}", field.help, unit.suffix().trim()),
        };
        let shape = (field.shape)();
        let mut schema = Vec::from_iter((!help.is_empty()).then(|| text("description", help.trim())));
        schema.extend(self.describe(shape, field.name, field.setting));
        // A section's defaults stand on its own fields.
        let default = field.default.as_ref().filter(|_| !matches!(shape, Shape::Struct(_)));
        schema.extend(default.map(|default| Entry::new("default", shape.without_unused_additions(default))));
        object(schema)
    }

    /// Returns the choice's key among the definitions.
    fn define(&mut self, variants: &'static [Variant], name: &str) -> String {
        if let Some((_, known)) = self.defined.iter().find(|(known, _)| std::ptr::eq(*known, variants)) {
            return known.key.clone();
        }
        let index = self.defined.len();
        let taken = self.defined.iter().any(|(_, known)| known.key == name);
        let key = if taken { format!("{name}_{index}") } else { name.to_owned() };
        self.defined.push((variants, Entry::new(&key, Value::None.into())));
        let known: Vec<_> = variants.iter().filter(|variant| variant.since() <= self.format).collect();
        let forms: Vec<_> = known.into_iter().flat_map(|variant| self.forms(variant)).collect();
        self.defined[index].1.node = object(vec![list("anyOf", forms)]);
        key
    }

    /// Its bare name if it needs no values, and an object if it takes any.
    fn forms(&mut self, variant: &Variant) -> Vec<Node> {
        let bare = variant
            .fields
            .iter()
            .all(|field| field.default.is_some())
            .then(|| vec![text("const", variant.name)]);
        let values = match &variant.fields[..] {
            [] => None,
            [only] if variant.positional => Some(self.field(only)),
            fields => Some(object(self.fields(fields))),
        };
        let full =
            values.map(|values| closed_object(vec![Entry::new(variant.name, values)], vec![variant.name]));
        bare.into_iter()
            .chain(full)
            .map(|form| object([vec![text("description", &variant.help)], form].concat()))
            .collect()
    }
}
