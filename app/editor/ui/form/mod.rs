//! Rows of controls for any described value. The value's description decides what each row is.

mod colour;
mod controls;
mod name_controls;
mod names;
mod on_demand;
mod reset;
mod row;
mod rows;

pub use colour::swatches;
pub use controls::{Control, help, summary};
use eframe::egui::Ui;
use lookout_project::{Document, FileId, Sheet};
use lookout_runtime::def::{Behaviour, Change, Curve, NameKind};
use lookout_schema::{Described, Diagnostic, Node, Path, Place, Shape, Step, Value};
pub use names::Names;
pub use on_demand::{with_values_at, without_leftovers};
pub use reset::{is_overridden, saved_sheet};

use crate::text::words;

/// Which rows to show.
#[derive(Default)]
pub struct Filter {
    pub search: String,
    pub changed_only: bool,
    /// Values that something else shows.
    pub hidden: Vec<Path>,
}

/// One file's settings, ready to be shown.
#[derive(Clone, Copy)]
pub struct Form<'a> {
    pub document: &'a Document,
    pub file: &'a FileId,
    pub sheet: &'a Sheet,
    /// The settings as last saved, if they have been edited since.
    pub saved: Option<&'a Sheet>,
    pub filter: &'a Filter,
    /// A setting to open up and scroll to.
    pub reveal: Option<&'a Path>,
    /// What is wrong in the file. Each is shown under the row that it is about.
    pub problems: &'a [&'a Diagnostic],
}

/// An undo label, and the edited document or why there is none.
pub type Edit = (String, Result<Document, String>);

impl<'a> Form<'a> {
    /// Shows one part of the file, or the settings that several parts have in common. An edit goes to them all.
    pub fn show(self, ui: &mut Ui, parts: &[Path]) -> Option<Edit> {
        let (first, others) = parts.split_first()?;
        rows::show(ui, self, &self.place(first)?, others)
    }

    pub fn names(self) -> Names<'a> {
        Names { document: self.document, root: &self.sheet.values }
    }

    fn place(self, path: &Path) -> Option<Place<'a>> {
        Place::root(&self.sheet.values, self.sheet.shape).at(path)
    }
}

/// What a row is called.
pub fn label(place: &Place, container: Option<&Place>) -> String {
    let own_field = container.is_none_or(|container| !is_collection(container));
    let given = |key| place.node.get(key).and_then(Node::text).map(str::to_owned);
    match (place.field.filter(|_| own_field), place.path.0.last()) {
        (Some(field), _) => field.label(),
        (None, Some(Step::Key(key))) if place.shape.is_choice::<Change>() => words::setting(key),
        (None, Some(Step::Key(key))) => given("label").unwrap_or_else(|| key.clone()),
        (None, Some(Step::Index(index))) => given("name").unwrap_or_else(|| format!("{}", index + 1)),
        (None, None) => String::new(),
    }
}

/// The values inside that have rows of their own.
pub fn members<'a>(place: &Place<'a>) -> impl Iterator<Item = Place<'a>> {
    let has_rows = !matches!(place.shape.required(), Shape::Point) && !place.shape.is_choice::<Curve>();
    let state = place.node;
    place.children().filter(move |child| has_rows && !child.setting().hidden && !is_idle(state, child))
}

/// Whether it is a state's empty place, route or task, which its behaviour does not need.
fn is_idle(state: &Node, field: &Place) -> bool {
    let is_name = matches!(NameKind::of(field), Some(NameKind::Place | NameKind::Route | NameKind::Task));
    let unneeded = |behaviour: Behaviour| behaviour.name_field() != field.field.map(|field| field.name);
    is_name
        && field.node.value == Value::None
        && state.get("behaviour").and_then(Behaviour::from_node).is_some_and(unneeded)
}

fn is_collection(place: &Place) -> bool {
    matches!(place.shape.required(), Shape::Map(_) | Shape::List(_))
}

fn is_group(place: &Place) -> bool {
    is_collection(place) || matches!(place.shape.required(), Shape::Struct(_))
}

/// Whether it is a field itself, and not an item inside one.
fn is_field(place: &Place) -> bool {
    place.field.is_some_and(|field| matches!(place.path.0.last(), Some(Step::Key(key)) if key == field.name))
}
