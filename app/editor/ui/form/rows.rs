//! Walks a value, gives each member a row, and turns what is done there into an edit.

use eframe::egui::{TextEdit, Ui, UiBuilder};
use lookout_project::Kind;
use lookout_runtime::def::{Condition, Curve};
use lookout_schema::{Described, Node, Path, Place, Shape, Step, Value};

use super::{
    Control, Edit, Form, controls, is_collection, is_field, is_group, label, members, on_demand,
    row::{Fold, Row, RowAction},
    summary, with_values_at, without_leftovers,
};
use crate::{
    editor::ui::{plot, theme, widgets},
    text::words,
};

/// A list longer than this is edited on the canvas, not row by row.
const MOST_ROWS: usize = 200;

pub fn show(ui: &mut Ui, form: Form, place: &Place, others: &[Path]) -> Option<Edit> {
    let search = form.filter.search.trim().to_lowercase();
    let mut rows = Rows { form, top: &place.path, others, search, edit: None };
    let shown = ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        if matches!(place.shape.required(), Shape::Struct(_) | Shape::Map(_)) {
            rows.problem(ui, place, false);
            rows.contents(ui, place, 0, false);
        } else {
            rows.value(ui, place, 0, false, None);
        }
    });
    if shown.response.rect.height() < 1.0 {
        ui.weak(match (rows.search.is_empty(), form.filter.changed_only) {
            (false, _) => "No setting has that name.",
            (true, true) => "Nothing here has been changed.",
            (true, false) if others.is_empty() => "There is nothing to set here.",
            (true, false) => "They have no setting in common.",
        });
    }
    rows.edit
}

struct Rows<'a> {
    form: Form<'a>,
    /// The part whose values are shown.
    top: &'a Path,
    /// Parts that are edited along with it.
    others: &'a [Path],
    search: String,
    edit: Option<Edit>,
}

impl<'a> Rows<'a> {
    /// The same setting in each of the other parts. There are none if one of them lacks it.
    fn counterparts(&self, place: &Place) -> Option<Vec<Place<'a>>> {
        let inside = place.path.0.get(self.top.0.len()..).unwrap_or_default();
        // Names and places tell things apart, so they are not for sharing.
        let is_own = matches!(place.shape.required(), Shape::Point)
            || is_field(place) && matches!(place.field?.name, "name" | "label");
        let counterpart = |other: &Path| {
            let found = self.form.place(&Path([&other.0[..], inside].concat()))?;
            let is_alike = std::mem::discriminant(&found.shape) == std::mem::discriminant(&place.shape);
            (is_alike && !is_own).then_some(found)
        };
        self.others.iter().map(counterpart).collect()
    }

    fn set(&mut self, verb: &str, name: &str, values: Vec<(Path, Node)>) {
        let Form { document, file, sheet, .. } = self.form;
        self.edit =
            Some((format!("{verb} {}", name.to_lowercase()), with_values_at(document, file, sheet, values)));
    }

    fn has_changes(&self, place: &Place) -> bool {
        let added =
            self.form.sheet.parent.as_ref().is_some_and(|(_, values)| values.at(&place.path).is_none());
        added || self.form.is_changed(place) || members(place).take(MOST_ROWS).any(|it| self.has_changes(&it))
    }

    fn matches_search(&self, place: &Place, container: Option<&Place>) -> bool {
        let name = label(place, container).to_lowercase();
        let context = place.path.to_string().replace('_', " ").to_lowercase();
        let words = || self.search.split_whitespace();
        words().any(|word| name.contains(word))
            && words().all(|word| name.contains(word) || context.contains(word))
    }

    fn holds_match(&self, place: &Place) -> bool {
        members(place)
            .take(MOST_ROWS)
            .any(|member| self.matches_search(&member, Some(place)) || self.holds_match(&member))
    }

    /// `found` is whether a row above matched the search.
    fn contents(&mut self, ui: &mut Ui, place: &Place, depth: usize, found: bool) {
        let hidden = &self.form.filter.hidden;
        for member in members(place).take(MOST_ROWS).filter(|member| !hidden.contains(&member.path)) {
            self.value(ui, &member, depth, found, Some(place));
        }
        if let more @ 1.. = place.node.items().len().saturating_sub(MOST_ROWS) {
            ui.weak(format!("and {more} more"));
        }
    }

    fn value(&mut self, ui: &mut Ui, place: &Place, depth: usize, found: bool, container: Option<&Place>) {
        let searching = !self.search.is_empty();
        let found = found || searching && self.matches_search(place, container);
        if searching && !found && !self.holds_match(place)
            || self.form.filter.changed_only && !self.has_changes(place)
        {
            return;
        }
        if place.path == Path::dotted("description") {
            return self.description(ui, place);
        }
        let Some(counterparts) = self.counterparts(place) else { return };
        let all: Vec<_> = [place].into_iter().chain(&counterparts).collect();
        let is_mixed = counterparts.iter().any(|other| differs(place, other));
        let is_open = self.row(ui, &all, depth, container, is_mixed);
        self.problem(ui, place, !is_open || members(place).next().is_none());
        if place.shape.is_choice::<Curve>() {
            if let Some((label, curve)) = plot::inline(ui, self.form.sheet, &place.path) {
                let Form { document, file, sheet, .. } = self.form;
                let edited = with_values_at(document, file, sheet, each(&all, &curve.to_node()));
                self.edit = Some((label.to_owned(), edited));
            }
        } else if is_open && !is_mixed {
            // A choice that holds just a list shows the list's items straight away.
            match members(place).next().filter(|only| controls::is_inline(place, only)) {
                Some(only) => self.contents(ui, &only, depth + 1, found),
                None => self.contents(ui, place, depth + 1, found),
            }
            self.named_entry(ui, place, depth + 1);
        }
    }

    /// Says the first thing that is wrong at `place`, or inside it if nothing in there has a row.
    fn problem(&self, ui: &mut Ui, place: &Place, or_inside: bool) {
        let is_here = |path: &Path| *path == place.path || or_inside && path.starts_with(&place.path);
        let Some(problem) = self.form.problems.iter().find(|problem| is_here(&problem.path)) else { return };
        let colour = if problem.is_error() { theme::of(ui).error } else { theme::of(ui).warning };
        // A child with an id of its own, so that a problem that comes or goes takes no field's focus.
        let mut strip = ui.new_child(UiBuilder::new().id(ui.id().with(("problem", &place.path))));
        widgets::banner(&mut strip, colour, |ui| ui.small(words::message(&problem.message)));
        ui.add_space(strip.min_rect().height());
    }

    /// One row for the same setting of all the parts. Returns whether the rows under it show.
    fn row(
        &mut self,
        ui: &mut Ui,
        all: &[&Place],
        depth: usize,
        container: Option<&Place>,
        is_mixed: bool,
    ) -> bool {
        let (form, place) = (self.form, all[0]);
        // The heading names an item that is shown by itself, and its first row picks what it is.
        let name = match container {
            None if !is_field(place) && matches!(place.shape, Shape::Choice(_)) => "Kind".to_owned(),
            _ => label(place, container),
        };
        let collection = container.filter(|container| is_collection(container));
        let is_revealed = |place: &Place| form.reveal.is_some_and(|path| path.starts_with(&place.path));
        // As a heading, an empty list would seem to hold the fields that follow it.
        let is_bare = is_collection(place) && place.path.0.len() > 1 && place.children().next().is_none();
        let row = Row {
            id: ui.id().with((form.file.kind(), &place.path)),
            name: &name,
            help: controls::help(place, collection.is_none()),
            depth,
            changed: all.iter().any(|it| form.is_changed(it) || is_group(it) && self.has_changes(it)),
            mixed: is_mixed.then(|| mixed_values(all)),
            resets: form.reset_menu(all),
            // An entry that is shown under one of its users may have others.
            removable: collection.is_some() && place.path.starts_with(self.top),
            renamable: on_demand::is_renamed_in_place(&place.path),
            movable: collection.is_some() && matches!(place.path.0.last(), Some(Step::Index(1..))),
            fold: (is_group(place) && !is_bare && place.node.value != Value::None).then_some(Fold {
                default_open: self.opens_by_default(place, depth),
                force_open: is_revealed(place) || !self.search.is_empty() || form.filter.changed_only,
                remember: is_revealed(place),
            }),
            scroll_to: is_revealed(place) && !members(place).any(|member| is_revealed(&member)),
        };
        let mut changed = None;
        let (action, is_open) =
            row.show(ui, |ui| changed = Control { place, names: &form.names(), name: &name }.show(ui));
        if let Some((verb, node)) = changed {
            ui.data_mut(|data| data.insert_temp(row.id, true));
            let values = match (&node.value, node.items().last()) {
                // Lists that differ each gain the new item, and keep their own.
                (Value::List(_), Some(new)) if is_mixed => {
                    all.iter().map(|list| appended(list, new)).collect()
                }
                _ => each(all, &node),
            };
            self.set(verb, &name, values);
        }
        if let Some(action) = action {
            self.act(action, &name, all);
        }
        is_open
    }

    fn act(&mut self, action: RowAction, name: &str, all: &[&Place]) {
        let (form, place) = (self.form, all[0]);
        let Form { document, file, sheet, .. } = form;
        let rearranged = |remove| all.iter().filter_map(|member| rearranged(form, member, remove)).collect();
        match action {
            RowAction::Reset(source) => self.edit = Some(form.reset(all, source, name)),
            RowAction::Share => self.set("Share", name, each(all, place.node)),
            RowAction::Remove if on_demand::can_be_named(&place.path) => {
                let paths: Vec<_> = all.iter().map(|place| place.path.clone()).collect();
                let edited = document.without_entries(file, &paths);
                let edited = edited.and_then(|edited| without_leftovers(edited, file, sheet));
                self.edit = Some((format!("Remove {}", name.to_lowercase()), edited));
            }
            RowAction::Remove => self.set("Remove", name, rearranged(true)),
            RowAction::MoveUp => self.set("Move", name, rearranged(false)),
            RowAction::Rename(key) => {
                self.edit =
                    Some((format!("Rename {name}"), document.with_entry_renamed(file, &place.path, &key)));
            }
        }
    }

    /// Under the name of a cue or a relay, its own settings, so that it is written where it is used.
    fn named_entry(&mut self, ui: &mut Ui, user: &Place, depth: usize) -> Option<()> {
        let map = self
            .form
            .place(&user.referent().filter(|_| !self.top.0.is_empty() && self.others.is_empty())?)?;
        let entry = map.child(Step::Key(user.node.text()?.to_owned()))?;
        if on_demand::is_renamed_in_place(&entry.path) && is_group(&entry) {
            ui.push_id(&user.path, |ui| self.value(ui, &entry, depth, true, Some(&map)));
        }
        Some(())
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
            self.set("Change", "Description", vec![(place.path.clone(), text.to_node())]);
        }
    }

    /// The first few sections hold what is tuned most.
    fn opens_by_default(&self, place: &Place, depth: usize) -> bool {
        let sections = self.form.sheet.values.entries();
        let mut first_sections =
            sections.iter().filter(|it| matches!(it.node.value, Value::Fields(..))).take(3);
        let among_first =
            place.path.0.len() == 1 && first_sections.any(|entry| place.path.key_at(0) == Some(&entry.key));
        let size = place.node.entries().len().max(place.node.items().len());
        let plain = members(place).all(|member| !is_group(&member));
        let is_named_entry = !place.path.starts_with(self.top);
        among_first
            || size <= 8 && plain && !place.shape.merges()
            || size <= 3 && is_named_entry
            || depth == 0 && (sections.len() <= 3 || self.form.file.kind() == Kind::Layer)
    }
}

fn each(places: &[&Place], value: &Node) -> Vec<(Path, Node)> {
    places.iter().map(|place| (place.path.clone(), value.clone())).collect()
}

fn appended(list: &Place, item: &Node) -> (Path, Node) {
    (list.path.clone(), Value::List([list.node.items(), std::slice::from_ref(item)].concat()).into())
}

/// Whether they differ in what this row shows. Fields have rows of their own.
fn differs(one: &Place, other: &Place) -> bool {
    match (&one.node.value, &other.node.value) {
        (Value::Fields(own, _), Value::Fields(theirs, _)) if !one.shape.is_choice::<Condition>() => {
            own != theirs
        }
        _ => one.node != other.node,
    }
}

fn mixed_values(all: &[&Place]) -> String {
    let mut values = Vec::new();
    for value in all.iter().map(|place| summary(place, place.node)) {
        if !values.contains(&value) {
            values.push(value);
        }
    }
    values.join(", ")
}

/// The list or map that holds `member`, with it removed or else moved up one.
fn rearranged(form: Form, member: &Place, remove: bool) -> Option<(Path, Node)> {
    let (path, step) = member.path.split_last()?;
    let mut node = form.sheet.values.at(&path)?.clone();
    match step {
        Step::Key(key) => node.entries_mut()?.retain(|entry| entry.key != *key),
        Step::Index(index) if remove => drop(node.items_mut()?.remove(*index)),
        Step::Index(index) => node.items_mut()?.swap(*index, index.saturating_sub(1)),
    }
    Some((path, node))
}
