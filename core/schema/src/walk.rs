//! Visits every value of a document together with its description.

use crate::{Field, Node, Path, Refers, Setting, Shape, Step};

/// A value in a document, with what describes it.
#[derive(Clone, Debug)]
pub struct Place<'a> {
    /// Its address in the document.
    pub path: Path,
    /// The value.
    pub node: &'a Node,
    /// What it may look like.
    pub shape: Shape,
    /// The innermost field that holds the value.
    pub field: Option<&'static Field>,
    /// How many steps of the path lead to the innermost map that holds the value.
    map_depth: usize,
}

impl<'a> Place<'a> {
    /// A whole document.
    pub fn root(node: &'a Node, shape: Shape) -> Self {
        Self { path: Path::default(), node, shape, field: None, map_depth: 0 }
    }

    /// The meaning of the innermost field that holds it.
    pub fn setting(&self) -> Setting {
        self.field.map(|field| field.setting).unwrap_or_default()
    }

    /// The value one step inside.
    pub fn child(&self, step: Step) -> Option<Self> {
        let node = self.node.child(&step)?;
        self.child_at(step, node)
    }

    fn child_at(&self, step: Step, node: &'a Node) -> Option<Self> {
        let (shape, field) = self.shape.child(self.node, &step)?;
        let map_depth = if matches!(self.shape, Shape::Map(_)) { self.path.0.len() } else { self.map_depth };
        Some(Self { path: self.path.then(step), node, shape, field: field.or(self.field), map_depth })
    }

    /// The value at a path from here.
    pub fn at(&self, path: &Path) -> Option<Self> {
        path.0.iter().try_fold(self.clone(), |place, step| place.child(step.clone()))
    }

    /// The values directly inside that the shape knows.
    pub fn children(&self) -> impl Iterator<Item = Self> {
        self.node.children().filter_map(|(step, node)| self.child_at(step, node))
    }

    /// The map or list whose names this value must be one of.
    pub fn referent(&self) -> Option<Path> {
        match self.refers()? {
            Refers::Key(path) => Some(Path::dotted(path)),
            Refers::Sibling => Some(Path(self.path.0[..self.map_depth].to_vec())),
            Refers::Outside(_) => None,
        }
    }

    /// What this value stands for when it is a name.
    pub fn refers(&self) -> Option<Refers> {
        match self.shape.required() {
            Shape::NumberOrKey(refers) => Some(refers),
            Shape::Text => self.setting().refers,
            _ => None,
        }
    }
}

/// Calls `visit` on `place` and on everything inside it, outermost first.
pub fn walk<'a>(place: &Place<'a>, visit: &mut impl FnMut(&Place<'a>)) {
    visit(place);
    for child in place.children() {
        walk(&child, visit);
    }
}

/// The keys of the map, or the `name`s in the list, at `path`.
pub fn names_for<'a>(document: &'a Node, path: &Path) -> Vec<&'a str> {
    let Some(container) = document.at(path) else { return Vec::new() };
    let keys = container.entries().iter().map(|entry| entry.key.as_str());
    keys.chain(container.items().iter().filter_map(|item| item.get("name")?.text())).collect()
}
