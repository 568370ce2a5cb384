//! The things in the level on show, and which of them the designer has hidden or locked.

use std::{
    collections::{BTreeMap, BTreeSet},
    ops::Range,
    sync::Arc,
};

use glam::Vec2;
use lookout_project::Sheet;
use lookout_schema::{Described, Name, Node, Path};
use lookout_sim::{
    Rect, Stage,
    def::{Figure, Object, ObjectKind, ScenarioDef},
};

use super::{Session, Workspace};
use crate::text::words;

/// One thing as lists show it. A linked map's nameless things, such as its walls, are one item for each kind.
pub struct Item {
    pub kind: ObjectKind,
    /// Its places in its kind's list, where the scenario's own come before the linked ones.
    indices: Range<usize>,
    pub name: Option<Name>,
    pub label: String,
    /// A guard's.
    pub preset: Option<Name>,
    pub squad: Option<Name>,
    /// Whether the scenario's file has it. Otherwise it comes from a linked level or a capture.
    pub is_own: bool,
    /// There is none if the item stands for several things.
    pub figure: Option<Figure<'static>>,
    key: Key,
}

/// Tells a thing apart without its index, which changes when an earlier one is deleted.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Key {
    Named(ObjectKind, Name),
    /// By the bits of its corners.
    Placed(ObjectKind, Vec<[u32; 2]>),
    Linked(ObjectKind),
}

/// Neither changes a file or the run.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mark {
    /// It is not drawn, and cannot be picked on the canvas.
    Hidden,
    /// It cannot be picked, and so not moved, edited or deleted.
    Locked,
}

#[derive(Default)]
pub(super) struct Objects {
    /// In order of kind and index.
    items: Vec<Item>,
    listed_from: (Option<Arc<Sheet>>, Option<Arc<Stage>>),
    /// The name of the scenario that they are of, which is empty for a capture.
    scenario: String,
    /// By the scenario's name. They last until the project is closed.
    marks: BTreeMap<String, BTreeSet<(Mark, Key)>>,
    located: Option<Located>,
}

/// The area that a preview was last asked to frame.
#[derive(Clone, Copy)]
struct Located {
    /// Goes up with each request.
    number: u64,
    area: Rect,
    /// The workspace and the run's generation that it was for. The other previews keep their views.
    meant_for: (Workspace, u64),
}

impl Item {
    fn new(object: Object, def: &ScenarioDef, is_own: bool) -> Self {
        let Object { kind, index, name, figure, .. } = object;
        let guard = def.guards.get(index).filter(|_| kind == ObjectKind::Guard);
        let text = def.level.labels.get(index).filter(|_| kind == ObjectKind::Label);
        let label = name.map(Name::to_string).or(text.map(|label| label.text.clone()));
        Self {
            kind,
            indices: index..index + 1,
            name: name.cloned(),
            label: label.unwrap_or_else(|| format!("{} {}", kind.noun(), index + 1)),
            preset: guard.map(|guard| guard.preset.clone()),
            squad: guard.and_then(|guard| guard.squad.clone()),
            is_own,
            key: match name {
                Some(name) => Key::Named(kind, name.clone()),
                None => Key::Placed(kind, figure.outline.iter().map(|at| at.map(f32::to_bits)).collect()),
            },
            figure: Some(figure.into_owned()),
        }
    }

    fn linked(kind: ObjectKind, indices: Range<usize>) -> Self {
        Self {
            kind,
            label: words::count(indices.len(), &format!("linked {}", kind.noun())),
            indices,
            name: None,
            preset: None,
            squad: None,
            is_own: false,
            figure: None,
            key: Key::Linked(kind),
        }
    }

    /// Its place in the scenario, with the linked level added.
    pub fn path(&self) -> Path {
        self.kind.list().index(self.indices.start)
    }

    /// How many things it stands for.
    pub fn count(&self) -> usize {
        self.indices.len()
    }

    /// The name by which the run knows it, if it is a guard, a target or a lure.
    pub fn actor(&self) -> Option<&Name> {
        self.name.as_ref().filter(|_| !self.kind.is_in_level())
    }
}

fn list(own: Option<&Node>, run: Option<&ScenarioDef>) -> Vec<Item> {
    let (own, mut items) = (own.and_then(ScenarioDef::from_node), Vec::new());
    for kind in ObjectKind::all() {
        let before = items.len();
        if let Some(def) = &own {
            items.extend(def.objects_of(kind).into_iter().map(|object| Item::new(object, def, true)));
        }
        let Some(def) = run else { continue };
        let (objects, first) = (def.objects_of(kind), items.len() - before);
        let is_named = kind.names().is_some() || kind == ObjectKind::Label;
        if is_named {
            items.extend(objects.into_iter().skip(first).map(|object| Item::new(object, def, false)));
        } else if objects.len() > first {
            items.push(Item::linked(kind, first..objects.len()));
        }
    }
    items
}

impl Session {
    pub(crate) fn items(&self) -> &[Item] {
        &self.objects.items
    }

    /// The item that a path in the scenario leads to or into.
    pub(crate) fn item_at(&self, path: &Path) -> Option<&Item> {
        let ((kind, index), items) = (ObjectKind::of(path)?, self.items());
        let item = items.get(items.partition_point(|it| (it.kind, it.indices.end) <= (kind, index)))?;
        (item.kind == kind && item.indices.contains(&index)).then_some(item)
    }

    pub(crate) fn item_of_actor(&self, name: &Name) -> Option<&Item> {
        self.items().iter().find(|item| item.actor() == Some(name))
    }

    /// Whether it, or a part of it such as a patrol point, is picked.
    pub(crate) fn is_picked(&self, item: &Item) -> bool {
        let path = item.path();
        self.picked().iter().any(|picked| picked.starts_with(&path))
    }

    pub(crate) fn has_mark(&self, item: &Item, mark: Mark) -> bool {
        let marks = self.objects.marks.get(&self.objects.scenario);
        marks.is_some_and(|marks| !marks.is_empty() && marks.contains(&(mark, item.key.clone())))
    }

    /// Whether the thing that `path` leads to or into is hidden. The path may be one of the run's linked things.
    pub fn is_hidden(&self, path: &Path) -> bool {
        self.item_at(path).is_some_and(|item| self.has_mark(item, Mark::Hidden))
    }

    pub(crate) fn is_actor_hidden(&self, name: &Name) -> bool {
        self.item_of_actor(name).is_some_and(|item| self.has_mark(item, Mark::Hidden))
    }

    pub(crate) fn is_locked(&self, path: &Path) -> bool {
        self.item_at(path).is_some_and(|item| self.has_mark(item, Mark::Locked))
    }

    /// Whether the canvas may pick it, by a click, a box or Ctrl+A.
    pub(crate) fn is_pickable(&self, path: &Path) -> bool {
        !self.is_hidden(path) && !self.is_locked(path)
    }

    pub(crate) fn set_mark<'a>(&self, items: impl IntoIterator<Item = &'a Item>, mark: Mark, on: bool) {
        let items = Vec::from_iter(items);
        let is_marked = |path: &&Path| items.iter().any(|item| path.starts_with(&item.path()));
        if on && self.picked().iter().any(|path| is_marked(&path)) {
            self.pick(self.picked().iter().filter(|path| !is_marked(path)).cloned().collect());
        }
        let (name, keys) =
            (self.objects.scenario.clone(), Vec::from_iter(items.iter().map(|it| it.key.clone())));
        self.queue(move |session| {
            let marks = session.objects.marks.entry(name).or_default();
            for key in keys {
                _ = if on { marks.insert((mark, key)) } else { marks.remove(&(mark, key)) };
            }
        });
    }

    /// Selects things by what can be done with them: one that cannot be edited can still be followed.
    pub(crate) fn select_items<'a>(&self, items: impl IntoIterator<Item = &'a Item>) {
        let (editable, others): (Vec<_>, Vec<_>) =
            items.into_iter().partition(|item| item.is_own && !self.has_mark(item, Mark::Locked));
        self.pick(editable.iter().map(|item| item.path()).collect());
        let Some(item) = others.first().filter(|_| editable.is_empty()) else { return };
        match item.actor() {
            Some(guard) if item.kind == ObjectKind::Guard => self.select_guard(guard),
            Some(target) => self.select_target(Some(target)),
            None => {}
        }
        if item.is_own {
            self.set_status(format!("Unlock {} to edit it", item.label));
        } else if self.scenario().is_some() {
            self.set_status(format!("Edit {} in the linked level", item.label));
        }
    }

    /// Has the preview frame things, where they are at the playhead.
    pub(crate) fn locate<'a>(&self, items: impl IntoIterator<Item = &'a Item>) {
        let (moment, mut points) = (self.moment(), Vec::new());
        for item in items {
            let now = moment.as_ref().zip(item.actor()).and_then(|(moment, name)| {
                moment.guard(name).map(|it| it.position()).or(moment.target(name).map(|it| it.position()))
            });
            match (now, &item.figure) {
                (Some(at), _) => points.push(at),
                (None, Some(figure)) => points.extend(figure.outline.iter().copied().map(Vec2::from)),
                (None, None) => {}
            }
        }
        if !points.is_empty() {
            self.queue(|session| {
                let number = session.objects.located.map_or(0, |last| last.number + 1);
                let meant_for = (session.workspace(), session.run.generation);
                session.objects.located = Some(Located { number, area: Rect::around(points), meant_for });
            });
        }
    }

    /// The area that the preview should frame, with a number that goes up each time that one is asked for.
    pub(crate) fn located(&self) -> Option<(u64, Rect)> {
        let Located { number, area, meant_for } = self.objects.located?;
        (meant_for == (self.workspace(), self.run.generation)).then_some((number, area))
    }

    /// Lists the things again if the scenario or its run has changed.
    pub(super) fn refresh_objects(&mut self) {
        let sources = |sheet: &Option<Arc<Sheet>>, stage: &Option<Arc<Stage>>| {
            (sheet.as_ref().map(Arc::as_ptr), stage.as_ref().map(|stage| std::ptr::from_ref(stage.def())))
        };
        let sheet = self.scenario().and_then(|scenario| self.sheet(scenario));
        let has_more = |stage: &Arc<Stage>| stage.def().level.file.is_some() || self.shows_a_game();
        let stage = self.recording().map(|run| Arc::clone(run.stage())).filter(has_more);
        if sources(&sheet, &stage) == sources(&self.objects.listed_from.0, &self.objects.listed_from.1) {
            return;
        }
        let items = list(sheet.as_ref().map(|sheet| &sheet.values), stage.as_ref().map(|stage| stage.def()));
        let scenario = self.scenario().map_or("", |scenario| scenario.name()).to_owned();
        let objects = &mut self.objects;
        if objects.scenario == scenario && sheet.is_some() {
            objects.unmark_all_but(&items);
        }
        (objects.items, objects.listed_from, objects.scenario) = (items, (sheet, stage), scenario);
    }
}

impl Objects {
    /// Forgets the marks of deleted things, or a new guard who took a hidden one's name would be invisible.
    fn unmark_all_but(&mut self, remaining: &[Item]) {
        let Some(marks) = self.marks.get_mut(&self.scenario) else { return };
        let was_own = |key: &Key| self.items.iter().any(|item| item.is_own && item.key == *key);
        marks.retain(|(_, key)| !was_own(key) || remaining.iter().any(|item| item.key == *key));
    }
}
