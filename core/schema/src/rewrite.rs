//! Turns a change of value into the smallest change of text.

use std::collections::BTreeMap;

use crate::{
    Entry, Node, Path, Problem, Shape, Step, Value, parse,
    splice::{self, Edit},
};

/// Edits `text`, which resolves to `old`, so that it resolves to `new`. Comments and layout stay.
///
/// `old` and `new` have every field spelt out. `inherited` is what the text is merged over.
pub fn rewrite(
    text: &str,
    shape: Shape,
    inherited: Option<&Node>,
    old: &Node,
    new: &Node,
) -> Result<String, Problem> {
    let own = parse(text, 0)?;
    let mut edits = Vec::new();
    Change { path: Path::default(), shape, inherited, old, new }.plan(&own, &mut edits);
    edits.iter().try_fold(text.to_owned(), |text, edit| apply(&text, edit))
}

/// Takes the entry at `path` out of `text`, along with the containers that this leaves empty.
pub fn remove(text: &str, path: &Path) -> Result<String, Problem> {
    let text = apply(text, &Edit::Remove(path.clone()))?;
    let Some((parent, Step::Key(_))) = path.split_last() else { return Ok(text) };
    let document = parse(&text, 0)?;
    let bare = |node: &Node| {
        let source = node.span.map_or("", |span| &text[span.start..span.end]);
        source.chars().all(|character| character.is_whitespace() || "(){}".contains(character))
    };
    let in_struct_or_map = matches!(parent.0.last(), Some(Step::Key(_)));
    if in_struct_or_map && document.at(&parent).is_some_and(bare) { remove(&text, &parent) } else { Ok(text) }
}

fn apply(text: &str, edit: &Edit) -> Result<String, Problem> {
    splice::apply(text, &parse(text, 0)?, edit).ok_or_else(|| {
        let (Edit::Replace(path, _) | Edit::Insert(path, ..) | Edit::Remove(path)) = edit;
        Problem::error(path.clone(), format!("the file has no `{path}` to change"))
    })
}

struct Change<'a> {
    path: Path,
    shape: Shape,
    inherited: Option<&'a Node>,
    old: &'a Node,
    new: &'a Node,
}

impl<'a> Change<'a> {
    fn shape_of(&self, step: &Step) -> Shape {
        self.shape.child(self.new, step).map_or(Shape::Text, |(shape, _)| shape)
    }

    fn inherited_at(&self, step: &Step) -> Option<&'a Node> {
        self.inherited.filter(|_| self.shape.merges())?.child(step)
    }

    fn inner(&self, step: Step, old: &'a Node, new: &'a Node) -> Self {
        let (shape, inherited) = (self.shape_of(&step), self.inherited_at(&step));
        Self { path: self.path.then(step), shape, inherited, old, new }
    }

    /// What to write for an entry that the text does not give yet. `None` if it is unchanged.
    fn fresh(&self, entry: &'a Entry) -> Option<Node> {
        let step = Step::Key(entry.key.clone());
        match self.old.get(&entry.key) {
            Some(old) if *old == entry.node => None,
            Some(old) => Some(self.inner(step, old, &entry.node).overrides()),
            // It replaces a `Removed` mark, so every field is written or the parent's would be inherited.
            None if self.inherited_at(&step).is_some() => Some(entry.node.clone()),
            None => Some(self.shape_of(&step).sparse(&entry.node)),
        }
    }

    fn dropped(&self) -> impl Iterator<Item = &'a Entry> {
        self.old.entries().iter().filter(|entry| self.new.get(&entry.key).is_none())
    }

    /// Only what differs, where the shape merges; otherwise the whole new value.
    fn overrides(&self) -> Node {
        if !self.shape.merges() {
            return self.shape.sparse(self.new);
        }
        let changed =
            self.new.entries().iter().filter_map(|entry| Some(Entry::new(&entry.key, self.fresh(entry)?)));
        let entries =
            changed.chain(self.dropped().map(|entry| Entry::new(&entry.key, Node::removed()))).collect();
        if matches!(self.shape, Shape::Map(_)) { Value::Map(entries) } else { Value::Fields(None, entries) }
            .into()
    }

    fn plan(&self, own: &Node, edits: &mut Vec<Edit>) {
        if self.old == self.new {
            return;
        }
        let same_kind = self.old.tag() == self.new.tag();
        match (&own.value, &self.new.value) {
            (Value::Fields(..), Value::Fields(..)) | (Value::Map(_), Value::Map(_)) if same_kind => {
                self.plan_entries(own, edits);
            }
            (Value::List(_), Value::List(_)) | (Value::Tuple(..), Value::Tuple(..)) if same_kind => {
                self.plan_items(own, edits);
            }
            _ => edits.push(Edit::Replace(self.path.clone(), self.shape.sparse(self.new))),
        }
    }

    fn plan_entries(&self, own: &Node, edits: &mut Vec<Edit>) {
        // A new entry goes where it is in `new`: two that were both appended would conflict in version control.
        let ranks: BTreeMap<_, _> = self.new.entries().iter().map(|entry| &*entry.key).zip(0..).collect();
        let rank = |key: &str| ranks.get(key).copied().unwrap_or(usize::MAX);
        let mut written: Vec<_> = own.entries().iter().map(|entry| rank(&entry.key)).collect();
        let mut set = |key: &str, node: Node| {
            let (path, rank) = (self.path.key(key), rank(key));
            if own.get(key).is_some() {
                return edits.push(Edit::Replace(path, node));
            }
            let index = written.iter().rposition(|&other| other <= rank).map_or(0, |earlier| earlier + 1);
            written.insert(index, rank);
            edits.push(Edit::Insert(path, node, index));
        };
        let (inherited, only_here): (Vec<_>, Vec<_>) =
            self.dropped().partition(|entry| self.inherited_at(&Step::Key(entry.key.clone())).is_some());
        for entry in inherited {
            set(&entry.key, Node::removed());
        }
        let mut deeper = Vec::new();
        for entry in self.new.entries() {
            match (own.get(&entry.key), self.old.get(&entry.key)) {
                (Some(own), Some(old)) => {
                    self.inner(Step::Key(entry.key.clone()), old, &entry.node).plan(own, &mut deeper)
                }
                _ => {
                    if let Some(node) = self.fresh(entry) {
                        set(&entry.key, node);
                    }
                }
            }
        }
        edits.extend(deeper);
        edits.extend(only_here.iter().map(|entry| Edit::Remove(self.path.key(&entry.key))));
    }

    fn plan_items(&self, own: &Node, edits: &mut Vec<Edit>) {
        let (old, new) = (self.old.items(), self.new.items());
        let same_tail = old.iter().rev().zip(new.iter().rev()).take_while(|(old, new)| old == new).count();
        let (old, new) = (&old[..old.len() - same_tail], &new[..new.len() - same_tail]);
        for (index, ((old, new), own)) in old.iter().zip(new).zip(own.items()).enumerate() {
            self.inner(Step::Index(index), old, new).plan(own, edits);
        }
        edits.extend((new.len()..old.len()).rev().map(|index| Edit::Remove(self.path.index(index))));
        for (index, item) in new.iter().enumerate().skip(old.len()) {
            let item = self.shape_of(&Step::Index(index)).sparse(item);
            edits.push(Edit::Insert(self.path.index(index), item, index));
        }
    }
}
