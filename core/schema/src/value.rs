use crate::{Path, Step};

/// Where a value stands in its text, in bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span {
    /// Which text, numbered by whoever parsed it. A merged tree has values from several.
    pub source: usize,
    /// The offset of its first byte.
    pub start: usize,
    /// The offset after its last byte.
    pub end: usize,
}

/// A value, and its place if it came from text. Equality ignores the place.
#[derive(Clone, Debug)]
pub struct Node {
    /// What it says.
    pub value: Value,
    /// Where it stands.
    pub span: Option<Span>,
}

/// A field or a map entry. Equality ignores the place.
#[derive(Clone, Debug)]
pub struct Entry {
    /// The field's name, or the map's key.
    pub key: String,
    /// Where the key stands.
    pub key_span: Option<Span>,
    /// Its value.
    pub node: Node,
}

/// Anything that a Lookout file can say. It keeps enum names, which general RON values drop.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// `None`
    None,
    /// `true`
    Bool(bool),
    /// `60`
    Whole(i128),
    /// `0.5`
    Number(f64),
    /// `"gate"`
    Text(String),
    /// `Crouch`
    Word(String),
    /// `[1.0, 2.0]`
    List(Vec<Node>),
    /// `{"skill": 5.0}`
    Map(Vec<Entry>),
    /// `(1.0, 2.0)` or `Wait(2.0)`
    Tuple(Option<String>, Vec<Node>),
    /// `(range: 5.0)` or `Move(to: (1.0, 2.0))`
    Fields(Option<String>, Vec<Entry>),
}

impl PartialEq for Node {
    fn eq(&self, other: &Self) -> bool {
        self.value == other.value
    }
}

impl PartialEq for Entry {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key && self.node == other.node
    }
}

impl From<Value> for Node {
    fn from(value: Value) -> Self {
        Self { value, span: None }
    }
}

impl Entry {
    /// An entry that has no place in a text.
    pub fn new(key: &str, node: Node) -> Self {
        Self { key: key.to_owned(), key_span: None, node }
    }
}

/// The word with which a variant drops an entry that it inherits.
const REMOVED: &str = "Removed";

impl Node {
    pub(crate) fn removed() -> Self {
        Value::Word(REMOVED.to_owned()).into()
    }

    /// Whether this is the mark with which a variant drops an entry.
    pub fn is_removed(&self) -> bool {
        matches!(&self.value, Value::Word(word) if word == REMOVED)
    }

    /// The number, whole or not.
    pub fn number(&self) -> Option<f64> {
        match self.value {
            Value::Number(number) => Some(number),
            Value::Whole(whole) => Some(whole as f64),
            _ => None,
        }
    }

    /// The text, if it is quoted text.
    pub fn text(&self) -> Option<&str> {
        match &self.value {
            Value::Text(text) => Some(text),
            _ => None,
        }
    }

    /// The name in front: `Wait` of `Wait(2.0)`.
    pub fn tag(&self) -> Option<&str> {
        match &self.value {
            Value::Word(name) | Value::Tuple(Some(name), _) | Value::Fields(Some(name), _) => Some(name),
            _ => None,
        }
    }

    /// Fields or map entries; empty for anything else.
    pub fn entries(&self) -> &[Entry] {
        match &self.value {
            Value::Map(entries) | Value::Fields(_, entries) => entries,
            _ => &[],
        }
    }

    /// Fields or map entries, to change.
    pub fn entries_mut(&mut self) -> Option<&mut Vec<Entry>> {
        match &mut self.value {
            Value::Map(entries) | Value::Fields(_, entries) => Some(entries),
            _ => None,
        }
    }

    /// List or tuple items; empty for anything else.
    pub fn items(&self) -> &[Node] {
        match &self.value {
            Value::List(items) | Value::Tuple(_, items) => items,
            _ => &[],
        }
    }

    /// List or tuple items, to change.
    pub fn items_mut(&mut self) -> Option<&mut Vec<Node>> {
        match &mut self.value {
            Value::List(items) | Value::Tuple(_, items) => Some(items),
            _ => None,
        }
    }

    /// The value of a field or a map entry.
    pub fn get(&self, key: &str) -> Option<&Node> {
        self.entries().iter().find(|entry| entry.key == key).map(|entry| &entry.node)
    }

    /// The same, to change.
    pub fn get_mut(&mut self, key: &str) -> Option<&mut Node> {
        self.entries_mut()?.iter_mut().find(|entry| entry.key == key).map(|entry| &mut entry.node)
    }

    /// Each entry or item, with the step that leads to it.
    pub(crate) fn children(&self) -> impl Iterator<Item = (Step, &Node)> {
        let entries = self.entries().iter().map(|entry| (Step::Key(entry.key.clone()), &entry.node));
        entries.chain(self.items().iter().enumerate().map(|(index, item)| (Step::Index(index), item)))
    }

    /// The value one step inside.
    pub fn child(&self, step: &Step) -> Option<&Node> {
        match step {
            Step::Key(key) => self.get(key),
            Step::Index(index) => self.items().get(*index),
        }
    }

    /// The value at a path from here.
    pub fn at(&self, path: &Path) -> Option<&Node> {
        path.0.iter().try_fold(self, Node::child)
    }

    /// The same, to change.
    pub fn at_mut(&mut self, path: &Path) -> Option<&mut Node> {
        path.0.iter().try_fold(self, |node, step| match step {
            Step::Key(key) => node.get_mut(key),
            Step::Index(index) => node.items_mut()?.get_mut(*index),
        })
    }

    /// The place of the value at `path`, or of the nearest container that the text does have.
    pub(crate) fn span_near(&self, path: &Path) -> Option<Span> {
        let mut node = self;
        let mut span = self.span;
        for step in &path.0 {
            let Some(child) = node.child(step) else { break };
            node = child;
            span = child.span.or(span);
        }
        span
    }
}
