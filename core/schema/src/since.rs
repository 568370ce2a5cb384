//! Which format brought each field and variant.

use std::{
    collections::BTreeMap,
    ptr,
    sync::{PoisonError, RwLock},
};

use crate::{FIRST_FORMAT, Field, Node, Path, Shape, Variant};

/// The formats of newer fields and variants, by the address of their descriptions, which are statics.
///
/// [`Field`] and [`Variant`] cannot hold this themselves: programs build them with struct literals, which
/// another field would break.
static SINCE: RwLock<BTreeMap<usize, u32>> = RwLock::new(BTreeMap::new());

/// Notes the format of each description. Only for [`described!`](crate::described!), which never frees them.
pub fn register<T>(declared: Vec<(T, Option<u32>)>) -> Vec<T> {
    let (descriptions, formats): (Vec<_>, Vec<_>) = declared.into_iter().unzip();
    let newer = descriptions.iter().zip(formats).filter_map(|(it, format)| Some((address(it), format?)));
    SINCE.write().unwrap_or_else(PoisonError::into_inner).extend(newer);
    descriptions
}

fn address<T>(description: &T) -> usize {
    ptr::from_ref(description).addr()
}

fn since<T>(description: &T) -> u32 {
    let formats = SINCE.read().unwrap_or_else(PoisonError::into_inner);
    formats.get(&address(description)).copied().unwrap_or(FIRST_FORMAT)
}

impl Field {
    /// The format that brought it. Inside a newer field or variant, that one's format counts too.
    pub fn since(&self) -> u32 {
        since(self)
    }
}

impl Variant {
    /// The format that brought it.
    pub fn since(&self) -> u32 {
        since(self)
    }
}

/// A place where a document says something that the first format cannot.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Addition {
    /// The field, or the value that is a newer variant.
    pub path: Path,
    /// The variant's name, if it is the variant that is newer.
    pub variant: Option<&'static str>,
    /// The oldest format that has it.
    pub format: u32,
}

impl Addition {
    /// A newer field.
    pub fn new(path: Path, format: u32) -> Self {
        Self { path, variant: None, format }
    }
}

impl Shape {
    /// The newer fields and variants in `node`, outermost first.
    pub(crate) fn additions(self, node: &Node) -> Vec<Addition> {
        let mut found = Vec::new();
        self.find_additions(node, &mut Path::default(), &mut found);
        found
    }

    fn find_additions(self, node: &Node, path: &mut Path, found: &mut Vec<Addition>) {
        if let Some(variant) = self.variant(node).filter(|variant| variant.since() > FIRST_FORMAT) {
            found.push(Addition { path: path.clone(), variant: Some(variant.name), format: variant.since() });
        }
        for (step, child) in node.children() {
            let Some((shape, field)) = self.child(node, &step) else { continue };
            path.0.push(step);
            if let Some(format) = field.map(Field::since).filter(|format| *format > FIRST_FORMAT) {
                found.push(Addition::new(path.clone(), format));
            }
            shape.find_additions(child, path, found);
            path.0.pop();
        }
    }

    /// `node` without the newer fields that equal their defaults.
    pub(crate) fn without_unused_additions(self, node: &Node) -> Node {
        self.without_defaults(node, &|field| field.since() > FIRST_FORMAT)
    }
}
