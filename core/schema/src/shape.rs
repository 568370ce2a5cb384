//! What a value may look like, and what it means to a designer.

use crate::{Entry, Node, Step, Value};

/// The form of a value. Inner shapes are functions because a condition contains conditions.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Shape {
    /// `true` or `false`.
    Bool,
    /// Any finite number.
    Number,
    /// A whole number from 0 up.
    Whole,
    /// Text, or a name.
    Text,
    /// Two numbers.
    Point,
    /// A number, or a name that stands for one.
    NumberOrKey(Refers),
    /// This, or `None`.
    Optional(fn() -> Shape),
    /// Any number of these, in order.
    List(fn() -> Shape),
    /// Any number of these, each with a key.
    Map(fn() -> Shape),
    /// These fields.
    Struct(&'static [Field]),
    /// One of these variants.
    Choice(&'static [Variant]),
}

/// One field of a struct or a variant.
#[derive(Debug)]
pub struct Field {
    /// As files spell it.
    pub name: &'static str,
    /// Its doc comment.
    pub help: String,
    /// Its unit, its limits and what it refers to.
    pub setting: Setting,
    /// What its value may look like.
    pub shape: fn() -> Shape,
    /// `None` for a field that a file must give.
    pub default: Option<Node>,
}

/// One choice of an enum.
#[derive(Debug)]
pub struct Variant {
    /// As files spell it.
    pub name: &'static str,
    /// Its doc comment.
    pub help: String,
    /// Whether its one field is written without a name, as in `Wait(2.0)`.
    pub positional: bool,
    /// Its values.
    pub fields: Vec<Field>,
}

/// What a number measures.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Unit {
    /// A count, a share or a score.
    #[default]
    Plain,
    /// A length.
    Metres,
    /// A time.
    Seconds,
    /// An angle.
    Degrees,
    /// A rate.
    PerSecond,
    /// A speed.
    MetresPerSecond,
    /// A multiplier.
    Factor,
}

/// What a name stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refers {
    /// An entry of the map, or a named item of the list, at this dotted path. It must exist.
    Key(&'static str),
    /// Another entry of the map that holds this one. It must exist.
    Sibling,
    /// Something of this kind outside the document, such as a flag that the game sets.
    Outside(&'static str),
}

/// The meaning of a field. For a list, a map or an optional value it applies to what is inside.
#[derive(Clone, Copy, Debug, Default)]
pub struct Setting {
    /// Shown in place of the name.
    pub label: Option<&'static str>,
    /// What its numbers measure.
    pub unit: Unit,
    /// A file with a number outside this range is refused.
    pub legal: Option<(f64, f64)>,
    /// The range that a slider covers.
    pub usual: Option<(f64, f64)>,
    /// What its names stand for.
    pub refers: Option<Refers>,
    /// Not shown in the inspector.
    pub hidden: bool,
}

/// The words with which [`described!`](crate::described!) declarations give a field its meaning.
pub mod setting {
    use super::{Refers, Setting, Unit};

    /// No unit and no limits.
    pub fn plain() -> Setting {
        Setting::default()
    }

    fn measure(unit: Unit, legal: (f64, f64), usual: (f64, f64)) -> Setting {
        Setting { unit, legal: Some(legal), usual: Some(usual), ..plain() }
    }

    /// A number in this range.
    pub fn number(least: f64, most: f64) -> Setting {
        measure(Unit::Plain, (least, most), (least, most))
    }

    /// A number from 0 to 1.
    pub fn share() -> Setting {
        number(0.0, 1.0)
    }

    /// A length of up to 1 km.
    pub fn metres(usual_most: f64) -> Setting {
        measure(Unit::Metres, (0.0, 1000.0), (0.0, usual_most))
    }

    /// A time of up to a day.
    pub fn seconds(usual_most: f64) -> Setting {
        measure(Unit::Seconds, (0.0, 86_400.0), (0.0, usual_most))
    }

    /// An angle in this range.
    pub fn degrees(least: f64, most: f64) -> Setting {
        measure(Unit::Degrees, (least, most), (least, most))
    }

    /// A rate of up to 1,000 a second.
    pub fn per_second(usual_most: f64) -> Setting {
        measure(Unit::PerSecond, (0.0, 1000.0), (0.0, usual_most))
    }

    /// A speed of up to 100 m/s.
    pub fn speed() -> Setting {
        measure(Unit::MetresPerSecond, (0.0, 100.0), (0.0, 8.0))
    }

    /// A multiplier of up to 1,000.
    pub fn factor(usual_most: f64) -> Setting {
        measure(Unit::Factor, (0.0, 1000.0), (0.0, usual_most))
    }

    /// See [`Refers::Key`].
    pub fn key_of(path: &'static str) -> Setting {
        Setting { refers: Some(Refers::Key(path)), ..plain() }
    }

    /// See [`Refers::Sibling`].
    pub fn sibling() -> Setting {
        Setting { refers: Some(Refers::Sibling), ..plain() }
    }

    /// Takes the word for the kind of thing, or a value of the caller's own list of kinds.
    pub fn outside(kind: impl Into<&'static str>) -> Setting {
        Setting { refers: Some(Refers::Outside(kind.into())), ..plain() }
    }
}

impl Setting {
    /// With this label.
    #[must_use]
    pub fn label(self, label: &'static str) -> Self {
        Self { label: Some(label), ..self }
    }

    /// With these limits, which also narrow the usual range.
    #[must_use]
    pub fn legal(self, least: f64, most: f64) -> Self {
        let usual = self.usual.map(|(low, high)| (low.max(least), high.min(most)));
        Self { legal: Some((least, most)), usual, ..self }
    }

    /// With this range for a slider.
    #[must_use]
    pub fn usual(self, least: f64, most: f64) -> Self {
        Self { usual: Some((least, most)), ..self }
    }

    /// Kept out of the inspector.
    #[must_use]
    pub fn hidden(self) -> Self {
        Self { hidden: true, ..self }
    }

    /// The nearest legal value.
    pub fn clamp(&self, number: f64) -> f64 {
        self.legal.map_or(number, |(least, most)| number.clamp(least, most))
    }
}

impl Unit {
    /// What follows a number in this unit.
    pub fn suffix(self) -> &'static str {
        match self {
            Self::Plain => "",
            Self::Metres => " m",
            Self::Seconds => " s",
            Self::Degrees => "°",
            Self::PerSecond => " /s",
            Self::MetresPerSecond => " m/s",
            Self::Factor => " ×",
        }
    }
}

/// `half_angle` and `HalfAngle` both read "Half angle".
fn words(identifier: &str) -> String {
    let mut out = String::new();
    for (index, character) in identifier.char_indices() {
        match character {
            first if index == 0 => out.push(first.to_ascii_uppercase()),
            '_' => out.push(' '),
            upper if upper.is_ascii_uppercase() => out.extend([' ', upper.to_ascii_lowercase()]),
            other => out.push(other),
        }
    }
    out
}

impl Field {
    /// Its name for people.
    pub fn label(&self) -> String {
        self.setting.label.map_or_else(|| words(self.name), str::to_owned)
    }

    fn example(&self) -> Node {
        self.default.clone().unwrap_or_else(|| (self.shape)().example(&self.setting))
    }
}

fn example_fields(fields: &[Field]) -> Vec<Entry> {
    fields.iter().map(|field| Entry::new(field.name, field.example())).collect()
}

impl Variant {
    /// Its name for people.
    pub fn label(&self) -> String {
        words(self.name)
    }

    /// This variant with its defaults.
    pub fn example(&self) -> Node {
        let name = self.name.to_owned();
        match &self.fields[..] {
            [] => Value::Word(name),
            [only] if self.positional => Value::Tuple(Some(name), vec![only.example()]),
            fields => Value::Fields(Some(name), example_fields(fields)),
        }
        .into()
    }
}

impl Shape {
    /// The shape of the value when it is there.
    #[must_use]
    pub fn required(self) -> Self {
        match self {
            Self::Optional(inner) => inner(),
            other => other,
        }
    }

    /// A value to start from, for something newly added.
    pub fn example(self, setting: &Setting) -> Node {
        let number = setting.usual.map_or(0.0, |(low, high)| ((low + high) / 2.0).round().clamp(low, high));
        match self {
            Self::Bool => Value::Bool(false),
            Self::Number | Self::NumberOrKey(_) => Value::Number(number),
            Self::Whole => Value::Whole(number as i128),
            Self::Text => Value::Text(String::new()),
            Self::Point => Value::Tuple(None, vec![Value::Number(0.0).into(); 2]),
            Self::Optional(_) => Value::None,
            Self::List(_) => Value::List(Vec::new()),
            Self::Map(_) => Value::Map(Vec::new()),
            Self::Struct(fields) => Value::Fields(None, example_fields(fields)),
            Self::Choice(variants) => variants.first().map_or(Value::None, |first| first.example().value),
        }
        .into()
    }

    /// The variant that `node` is, if this shape is a choice.
    pub fn variant(self, node: &Node) -> Option<&'static Variant> {
        let Self::Choice(variants) = self.required() else { return None };
        variants.iter().find(|variant| Some(variant.name) == node.tag())
    }

    /// The fields that `node` may have.
    pub fn fields(self, node: &Node) -> &'static [Field] {
        match self.required() {
            Self::Struct(fields) => fields,
            _ => self.variant(node).map_or(&[], |variant| &variant.fields),
        }
    }

    /// The shape one step inside `node`, and the field if the step is into one.
    pub fn child(self, node: &Node, step: &Step) -> Option<(Self, Option<&'static Field>)> {
        let field = match (self.required(), step) {
            (Self::List(item), Step::Index(_)) | (Self::Map(item), Step::Key(_)) => {
                return Some((item(), None));
            }
            (Self::Point, Step::Index(_)) => return Some((Self::Number, None)),
            (_, Step::Key(key)) => self.fields(node).iter().find(|field| field.name == key),
            (_, Step::Index(index)) => self.fields(node).get(*index),
        }?;
        Some(((field.shape)(), Some(field)))
    }

    /// Whether a variant's value merges with its parent's by key, rather than replacing it.
    pub fn merges(self) -> bool {
        matches!(self, Self::Struct(_) | Self::Map(_))
    }

    /// `node` without the fields that equal their defaults.
    pub fn sparse(self, node: &Node) -> Node {
        self.without_defaults(node, &|_| true)
    }

    pub(crate) fn without_defaults(self, node: &Node, may_go: &impl Fn(&Field) -> bool) -> Node {
        let inner = |step: Step, child: &Node| match self.child(node, &step) {
            Some((_, Some(field)))
                if matches!(step, Step::Key(_)) && may_go(field) && field.default.as_ref() == Some(child) =>
            {
                None
            }
            Some((shape, _)) => Some(shape.without_defaults(child, may_go)),
            None => Some(child.clone()),
        };
        let entries: Vec<_> = (node.entries().iter())
            .filter_map(|entry| {
                Some(Entry::new(&entry.key, inner(Step::Key(entry.key.clone()), &entry.node)?))
            })
            .collect();
        let items =
            node.items().iter().enumerate().filter_map(|(index, item)| inner(Step::Index(index), item));
        match &node.value {
            Value::Fields(Some(name), _) if entries.is_empty() => Value::Word(name.clone()),
            Value::Fields(name, _) => Value::Fields(name.clone(), entries),
            Value::Map(_) => Value::Map(entries),
            Value::List(_) => Value::List(items.collect()),
            Value::Tuple(name, _) => Value::Tuple(name.clone(), items.collect()),
            other => other.clone(),
        }
        .into()
    }
}
