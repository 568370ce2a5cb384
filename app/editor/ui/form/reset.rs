//! What a changed value can go back to: its default, its parent's value, or the one that was saved.

use std::{collections::BTreeSet, sync::Arc};

use eframe::egui::{Context, Id, Popup, Ui};
use egui_phosphor::regular as icon;
use lookout_project::{Document, FileId, Project, Sheet};
use lookout_runtime::def::{Condition, Curve};
use lookout_schema::{Node, Path, Place, Refers, Shape, Step};

use super::{Edit, Form, is_field, is_group, summary, with_values_at};
use crate::editor::ui::widgets;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    Parent,
    Default,
    Saved,
}

/// With one value to go back to, a click does it. With more, it opens a menu.
pub(super) fn button(ui: &mut Ui, name: &str, menu: &[(Source, String)]) -> Option<Source> {
    let button = widgets::icon_button(ui, icon::ARROW_COUNTER_CLOCKWISE, &format!("Reset {name}"));
    if let [(source, words)] = menu {
        return button.on_hover_text(words).clicked().then_some(*source);
    }
    let picked = |ui: &mut Ui| menu.iter().filter(|(_, words)| ui.button(words).clicked()).last();
    Popup::menu(&button).show(picked)?.inner.map(|(source, _)| *source)
}

impl<'a> Form<'a> {
    /// For a value that has no row. There is no button if it has nothing to go back to.
    pub fn reset_button(self, ui: &mut Ui, path: &Path, name: &str) -> Option<Edit> {
        let place = self.place(path)?;
        let menu = Some(self.reset_menu(&[&place])).filter(|menu| !menu.is_empty())?;
        Some(self.reset(&[&place], button(ui, name, &menu)?, name))
    }

    /// What any of these values can go back to, and the words for that.
    pub(super) fn reset_menu(self, places: &[&Place]) -> Vec<(Source, String)> {
        let entry = |source: Source| {
            let value = |place: &&Place| Some(summary(place, self.reset_value(place, source)?));
            let values: BTreeSet<_> = places.iter().filter_map(value).collect();
            let value = if values.len() > 1 { "each its own" } else { values.first()? };
            let words = match (source, &self.sheet.parent) {
                (Source::Parent, Some((parent, _))) => format!("Inherit from {parent}: {value}"),
                (Source::Saved, _) => format!("Back to the saved value: {value}"),
                (Source::Parent | Source::Default, _) => format!("Back to the default: {value}"),
            };
            Some((source, words))
        };
        [Source::Saved, Source::Parent, Source::Default].into_iter().filter_map(entry).collect()
    }

    pub(super) fn reset(self, places: &[&Place], source: Source, name: &str) -> Edit {
        let Self { document, file, sheet, .. } = self;
        let value = |place: &&Place| Some((place.path.clone(), self.reset_value(place, source)?.clone()));
        let values: Vec<_> = places.iter().filter_map(value).collect();
        let edited = match source {
            Source::Parent => values.iter().try_fold(document.clone(), |document, (path, _)| {
                document.with_inherited(&document.own_copy(file), path)
            }),
            Source::Default | Source::Saved => with_values_at(document, file, sheet, values),
        };
        (format!("Reset {}", name.to_lowercase()), edited)
    }

    /// What the value at `place` would go back to. There is none if that would change nothing, or too much.
    fn reset_value(self, place: &Place, source: Source) -> Option<&'a Node> {
        let inherited = self.inherited(&place.path);
        match source {
            Source::Parent => {
                inherited.filter(|_| is_overridden(self.document, self.file, self.sheet, &place.path))
            }
            Source::Default => {
                changed_default(place).filter(|_| inherited.is_none() && !says_what_it_is(place))
            }
            Source::Saved => {
                let saved = self.saved_value(place).filter(|saved| *saved != place.node)?;
                let is_offered = |other| self.reset_value(place, other) == Some(saved);
                (!is_offered(Source::Parent) && !is_offered(Source::Default)).then_some(saved)
            }
        }
    }

    /// Whether the value itself differs from its parent's or its default.
    pub(super) fn is_changed(self, place: &Place) -> bool {
        if self.inherited(&place.path).is_some() {
            return is_overridden(self.document, self.file, self.sheet, &place.path);
        }
        // These have a default only as a placeholder.
        let is_always_made = matches!(place.shape, Shape::Text)
            || place.refers() == Some(Refers::Sibling)
            || place.shape.is_choice::<Curve>();
        !is_always_made && changed_default(place).is_some()
    }

    fn inherited(self, path: &Path) -> Option<&'a Node> {
        self.sheet.parent.as_ref()?.1.at(path)
    }

    /// There is none if the path led to some other thing when the file was saved.
    fn saved_value(self, place: &Place) -> Option<&'a Node> {
        if !is_field(place) || is_group(place) {
            return None;
        }
        let (mut then, mut now) = (&self.saved?.values, &self.sheet.values);
        for step in &place.path.0 {
            let is_as_long = then.items().len() == now.items().len();
            if then.tag() != now.tag() {
                return None;
            }
            now = now.child(step)?;
            then = match (step, now.get("name").and_then(Node::text)) {
                (Step::Index(_), Some(name)) => {
                    then.items().iter().find(|item| item.get("name").and_then(Node::text) == Some(name))?
                }
                (Step::Index(_), None) if !is_as_long => return None,
                _ => then.child(step)?,
            };
        }
        Some(then)
    }
}

fn changed_default(place: &Place) -> Option<&'static Node> {
    let default = place.field.filter(|_| is_field(place) && !is_group(place))?.default.as_ref()?;
    (default != place.node).then_some(default)
}

/// Whether its default would turn the thing into another: a transition from one state into one from any, an action
/// on one guard into one on all, a block into a line, a camera into a walker.
fn says_what_it_is(place: &Place) -> bool {
    let is_of_listed_thing = place.path.0.iter().any(|step| matches!(step, Step::Index(_)));
    match place.shape.required() {
        Shape::Text => true,
        Shape::Bool => is_of_listed_thing,
        Shape::NumberOrKey(refers) => refers == Refers::Sibling,
        shape => shape.is_choice::<Condition>() || shape.is_choice::<Curve>(),
    }
}

/// Whether a variant has its own value at `path` in place of its parent's, even an equal one.
pub fn is_overridden(document: &Document, file: &FileId, sheet: &Sheet, path: &Path) -> bool {
    let Some(inherited) = sheet.parent.as_ref().and_then(|(_, values)| values.at(path)) else { return false };
    let root = Place::root(&sheet.values, sheet.shape);
    let merges = |depth| root.at(&Path(path.0[..depth].to_vec())).is_some_and(|above| above.shape.merges());
    sheet.values.at(path) != Some(inherited)
        || document.overrides(file, path) && (0..path.0.len()).all(merges)
}

/// A file's settings as last saved, if it has been edited since. They are worked out once for each save.
pub fn saved_sheet(ctx: &Context, project: &Project, file: &FileId) -> Option<Arc<Sheet>> {
    if !project.is_unsaved(file) {
        return None;
    }
    let (saved, id) = (project.as_stored(), Id::new("saved sheet"));
    let known = ctx.data(|data| data.get_temp::<(Document, FileId, Option<Arc<Sheet>>)>(id));
    if let Some((.., sheet)) = known.filter(|(document, known, _)| *document == saved && known == file) {
        return sheet;
    }
    // Until its first save, a copy of a stock file goes back to the stock one.
    let original = saved.find(file.kind(), file.name()).ok();
    let sheet = original.and_then(|original| saved.examine(&original).sheet).map(Arc::new);
    ctx.data_mut(|data| data.insert_temp(id, (saved, file.clone(), sheet.clone())));
    sheet
}
