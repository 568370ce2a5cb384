//! Rows of controls for any described value. It knows no setting by name: the description decides everything.

mod controls;
mod names;
mod on_demand;
mod row;

pub use controls::{Control, help, summary};
use eframe::egui::{TextEdit, Ui};
use lookout_project::{Document, FileId, Sheet};
use lookout_runtime::def::{Change, Curve};
use lookout_schema::{Described, Entry, Node, Path, Place, Refers, Shape, Step, Value};
pub use names::Names;
pub use on_demand::with_value;

use self::row::{Row, RowAction};
use super::{plot, theme, widgets};
use crate::text::words;

/// A list longer than this is edited on the canvas, not row by row.
const MOST_ROWS: usize = 200;

/// Which rows to show.
#[derive(Default)]
pub struct Filter {
    pub search: String,
    pub changed_only: bool,
    /// Values that something else shows.
    pub hidden: Vec<Path>,
}

/// Shows the part of a file at `part`, and returns what the designer did: an undo label and the new document.
pub fn show(
    ui: &mut Ui,
    document: &Document,
    file: &FileId,
    sheet: &Sheet,
    part: &Path,
    filter: &Filter,
    reveal: Option<&Path>,
) -> Option<(String, Result<Document, String>)> {
    let place = Place::root(&sheet.values, sheet.shape).at(part)?;
    let names = Names { document, root: &sheet.values };
    let search = filter.search.trim().to_lowercase();
    let mut form = Form {
        document,
        file,
        sheet,
        names,
        search,
        changed_only: filter.changed_only,
        hidden: &filter.hidden,
        reveal,
        edit: None,
    };
    let shown = ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        if matches!(place.shape.required(), Shape::Struct(_) | Shape::Map(_)) {
            form.contents(ui, &place, 0, false);
        } else {
            form.value(ui, &place, 0, false, None);
        }
    });
    if shown.response.rect.height() < 1.0 {
        ui.weak(if form.search.is_empty() {
            "Nothing here has been changed."
        } else {
            "No setting has that name."
        });
    }
    let (label, edit) = form.edit?;
    let edited = match edit {
        Edit::Set(path, node) => with_value(document, file, sheet, &path, node),
        Edit::Rename(path, key) => document.with_entry_renamed(file, &path, &key),
        Edit::Remove(path) => document.without_entries(file, &[path]),
        Edit::Inherit(path) => document.with_inherited(file, &path),
    };
    Some((label, edited))
}

/// Whether a variant has its own value at `path` in place of its parent's, even an equal one.
pub fn is_overridden(document: &Document, file: &FileId, sheet: &Sheet, path: &Path) -> bool {
    let Some(inherited) = sheet.parent.as_ref().and_then(|(_, values)| values.at(path)) else { return false };
    let root = Place::root(&sheet.values, sheet.shape);
    let merges = |depth| root.at(&Path(path.0[..depth].to_vec())).is_some_and(|above| above.shape.merges());
    sheet.values.at(path) != Some(inherited)
        || document.overrides(file, path) && (0..path.0.len()).all(merges)
}

enum Edit {
    Set(Path, Node),
    Inherit(Path),
    Rename(Path, String),
    /// Takes out an entry that others may name, and mends them.
    Remove(Path),
}

struct Form<'a> {
    document: &'a Document,
    file: &'a FileId,
    sheet: &'a Sheet,
    names: Names<'a>,
    search: String,
    changed_only: bool,
    hidden: &'a [Path],
    reveal: Option<&'a Path>,
    edit: Option<(String, Edit)>,
}

/// What a row is called.
pub fn label(place: &Place, container: Option<&Place>) -> String {
    let own_field = container
        .is_none_or(|container| !matches!(container.shape.required(), Shape::List(_) | Shape::Map(_)));
    let given = |key| place.node.get(key).and_then(Node::text).map(str::to_owned);
    match (place.field.filter(|_| own_field), place.path.0.last()) {
        (Some(field), _) => field.label(),
        (None, Some(Step::Key(key))) if place.shape.is_choice::<Change>() => words::setting(key),
        (None, Some(Step::Key(key))) => given("label").unwrap_or_else(|| key.clone()),
        (None, Some(Step::Index(index))) => given("name").unwrap_or_else(|| format!("{}", index + 1)),
        (None, None) => String::new(),
    }
}

fn is_group(place: &Place) -> bool {
    matches!(place.shape.required(), Shape::Struct(_) | Shape::Map(_) | Shape::List(_))
}

/// The values inside that have rows of their own.
pub fn members<'a>(place: &Place<'a>) -> impl Iterator<Item = Place<'a>> {
    let has_rows = !matches!(place.shape.required(), Shape::Point) && !place.shape.is_choice::<Curve>();
    place.children().filter(move |child| has_rows && !child.setting().hidden)
}

impl Form<'_> {
    fn set(&mut self, verb: &str, name: &str, path: &Path, node: Node) {
        self.edit = Some((format!("{verb} {}", name.to_lowercase()), Edit::Set(path.clone(), node)));
    }

    /// What a reset would give, and where that comes from, if the value differs from it or overrides it.
    fn reset(&self, place: &Place) -> Option<(Edit, String)> {
        if let Some((parent, inherited)) =
            self.sheet.parent.as_ref().and_then(|(id, values)| Some((id, values.at(&place.path)?)))
        {
            if !is_overridden(self.document, self.file, self.sheet, &place.path) {
                return None;
            }
            return Some((
                Edit::Inherit(place.path.clone()),
                format!(
                    "Overrides {parent}. Click to inherit {} again.",
                    controls::summary(place, inherited)
                ),
            ));
        }
        let own_field =
            place.field.filter(|field| place.path.0.last() == Some(&Step::Key(field.name.to_owned())));
        let default =
            own_field?.default.as_ref().filter(|default| *default != place.node && !is_group(place))?;
        // Words, wires and curves have defaults only as placeholders, which nobody wants back.
        let is_made = matches!(place.shape, Shape::Text)
            || place.refers() == Some(Refers::Sibling)
            || place.shape.is_choice::<Curve>();
        (!is_made).then(|| {
            (
                Edit::Set(place.path.clone(), default.clone()),
                format!("Click to reset to {}.", controls::summary(place, default)),
            )
        })
    }

    fn is_changed(&self, place: &Place) -> bool {
        let added = self.sheet.parent.as_ref().is_some_and(|(_, values)| values.at(&place.path).is_none());
        added
            || self.reset(place).is_some()
            || members(place).take(MOST_ROWS).any(|member| self.is_changed(&member))
    }

    fn is_named(&self, place: &Place, container: Option<&Place>) -> bool {
        let name = label(place, container).to_lowercase();
        let context = place.path.to_string().replace('_', " ").to_lowercase();
        let words = || self.search.split_whitespace();
        words().any(|word| name.contains(word))
            && words().all(|word| name.contains(word) || context.contains(word))
    }

    fn holds_match(&self, place: &Place) -> bool {
        members(place)
            .take(MOST_ROWS)
            .any(|member| self.is_named(&member, Some(place)) || self.holds_match(&member))
    }

    /// `found` is whether a row above matched the search.
    fn contents(&mut self, ui: &mut Ui, place: &Place, depth: usize, found: bool) {
        for member in members(place).take(MOST_ROWS).filter(|member| !self.hidden.contains(&member.path)) {
            self.value(ui, &member, depth, found, Some(place));
        }
        if let more @ 1.. = place.node.items().len().saturating_sub(MOST_ROWS) {
            ui.weak(format!("and {more} more"));
        }
    }

    fn value(&mut self, ui: &mut Ui, place: &Place, depth: usize, found: bool, container: Option<&Place>) {
        let searching = !self.search.is_empty();
        let found = found || searching && self.is_named(place, container);
        if searching && !found && !self.holds_match(place) || self.changed_only && !self.is_changed(place) {
            return;
        }
        if place.path == Path::dotted("description") {
            return self.description(ui, place);
        }
        // The heading names an item that is shown by itself, and its first row picks what it is.
        let is_item =
            place.field.is_none_or(|field| place.path.0.last() != Some(&Step::Key(field.name.to_owned())));
        let name = if container.is_none() && is_item && matches!(place.shape, Shape::Choice(_)) {
            "Kind".to_owned()
        } else {
            label(place, container)
        };
        let in_collection = container
            .filter(|container| matches!(container.shape.required(), Shape::List(_) | Shape::Map(_)));
        let revealed = self.reveal.is_some_and(|path| path.starts_with(&place.path));
        let reset = self.reset(place);
        let row = Row {
            id: ui.id().with((self.file.kind(), &place.path)),
            name: &name,
            help: controls::help(place, in_collection.is_none()),
            depth,
            changed: reset.is_some() || is_group(place) && self.is_changed(place),
            reset_tip: reset.as_ref().map(|(_, tip)| tip.as_str()),
            removable: in_collection.is_some(),
            renamable: place.path.0.len() == 2
                && matches!(place.path.key_at(0), Some("relays" | "cues" | "parameters")),
            movable: in_collection.is_some() && matches!(place.path.0.last(), Some(Step::Index(1..))),
            fold: (is_group(place) && place.node.value != Value::None).then_some(row::Fold {
                default_open: self.opens_by_default(place, depth),
                force_open: revealed || searching || self.changed_only,
                remember: revealed,
            }),
            scroll_to: revealed
                && !members(place)
                    .any(|member| self.reveal.is_some_and(|path| path.starts_with(&member.path))),
        };
        let mut changed = None;
        let (action, open) =
            row.show(ui, |ui| changed = Control { place, names: &self.names, name: &name }.show(ui));
        if let Some((verb, node)) = changed {
            ui.data_mut(|data| data.insert_temp(row.id, true));
            self.set(verb, &name, &place.path, node);
        }
        match (action, reset, in_collection) {
            (Some(RowAction::Reset), Some((edit, _)), _) => {
                self.edit = Some((format!("Reset {}", name.to_lowercase()), edit))
            }
            (Some(RowAction::Remove), _, Some(container))
                if matches!(container.shape, Shape::Map(_))
                    && matches!(
                        place.path.key_at(0),
                        Some("machine" | "graphs" | "relays" | "cues" | "parameters")
                    ) =>
            {
                self.edit =
                    Some((format!("Remove {}", name.to_lowercase()), Edit::Remove(place.path.clone())))
            }
            (Some(RowAction::Remove), _, Some(container)) => {
                self.set("Remove", &name, &container.path, rearranged(container, place, true))
            }
            (Some(RowAction::Rename(key)), ..) => {
                self.edit = Some((format!("Rename {name}"), Edit::Rename(place.path.clone(), key)))
            }
            (Some(RowAction::MoveUp), _, Some(container)) => {
                self.set("Move", &name, &container.path, rearranged(container, place, false))
            }
            _ => {}
        }
        if place.shape.is_choice::<Curve>() {
            let edit = plot::inline(ui, self.sheet, &place.path);
            let edit =
                edit.map(|(label, curve)| (label.to_owned(), Edit::Set(place.path.clone(), curve.to_node())));
            self.edit = self.edit.take().or(edit);
        } else if open {
            // A choice that holds just a list shows the list's items straight away.
            match members(place).next().filter(|only| controls::is_inline(place, only)) {
                Some(only) => self.contents(ui, &only, depth + 1, found),
                None => self.contents(ui, place, depth + 1, found),
            }
        }
    }

    /// A file's description is a paragraph, so it gets the whole width.
    fn description(&mut self, ui: &mut Ui, place: &Place) {
        let mut text = place.node.text().unwrap_or_default().to_owned();
        let field = TextEdit::multiline(&mut text)
            .hint_text("Describe it…")
            .font(theme::SMALL)
            .text_color(theme::of(ui).weak);
        let field =
            ui.add(field.desired_rows(1).desired_width(f32::INFINITY).background_color(theme::of(ui).panel));
        if widgets::named(field, "Description").changed() {
            self.set("Change", "Description", &place.path, Value::Text(text).into());
        }
    }

    /// The first few sections hold what is tuned most.
    fn opens_by_default(&self, place: &Place, depth: usize) -> bool {
        let first_sections = self
            .sheet
            .values
            .entries()
            .iter()
            .filter(|entry| matches!(entry.node.value, Value::Fields(..)))
            .take(3);
        let among_first = place.path.0.len() == 1
            && first_sections.into_iter().any(|entry| place.path.key_at(0) == Some(&entry.key));
        let small = place.node.entries().len().max(place.node.items().len()) <= 8;
        let plain = members(place).all(|member| !is_group(&member));
        among_first
            || small && plain && !place.shape.merges()
            || depth == 0 && self.sheet.values.entries().len() <= 3
    }
}

/// `container` with `member` removed, or else moved up one.
fn rearranged(container: &Place, member: &Place, remove: bool) -> Node {
    let mut node = container.node.clone();
    match member.path.0.last() {
        Some(Step::Key(key)) => node
            .entries_mut()
            .into_iter()
            .for_each(|entries| entries.retain(|entry: &Entry| entry.key != *key)),
        Some(Step::Index(index)) => node.items_mut().into_iter().for_each(|items| match remove {
            true => drop(items.remove(*index)),
            false => items.swap(*index, index.saturating_sub(1)),
        }),
        None => {}
    }
    node
}
