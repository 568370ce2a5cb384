//! Changes to a scenario's values, which every tool shares.

use std::collections::BTreeSet;

use glam::Vec2;
use lookout_schema::{Described, Name, Node, Path, Place, Shape, Value, names_for, walk};
use lookout_sim::def::{
    Footprint, Gap, MissionDef, ObjectKind, PatrolStop, Point, ScenarioDef, WallDef, mend_references,
};

use super::{
    plan::{Plan, actor_of, index_in, slot},
    snap,
};
use crate::editor::session::Session;

/// Applies `change` to the scenario as one undo step, and picks the paths that it returns.
pub fn change(session: &Session, plan: &Plan, label: &str, change: impl FnOnce(&mut Node) -> Vec<Path>) {
    let mut values = plan.values().clone();
    let picked = change(&mut values);
    session.end_gesture();
    session.edit_values(label, &plan.file, &values);
    session.pick(picked);
}

pub fn get<D: Described>(values: &Node, path: &Path) -> Option<D> {
    D::from_node(values.at(path)?)
}

pub fn set(values: &mut Node, path: &Path, value: &impl Described) {
    if let Some(node) = values.at_mut(path) {
        *node = value.to_node();
    }
}

pub fn change_walls(values: &mut Node, change: impl FnOnce(&mut Vec<WallDef>)) {
    if let Some(mut walls) = get(values, &ObjectKind::Wall.list()) {
        change(&mut walls);
        set(values, &ObjectKind::Wall.list(), &walls);
    }
}

/// Gives one field of several objects the same value. They stay picked.
pub fn set_all(session: &Session, plan: &Plan, label: &str, fields: &[Path], value: &impl Described) {
    change(session, plan, label, |values| {
        fields.iter().for_each(|path| set(values, path, value));
        session.picked().to_vec()
    });
}

/// Adds an object at the end of its list, and returns its path. A door or a window cuts its gap.
pub fn add(values: &mut Node, list: &Path, item: Node) -> Path {
    let is_opening = |kind: ObjectKind| kind.footprint() == Footprint::Opening && kind.list() == *list;
    if let Some(gap) = Gap::of(&item).filter(|_| ObjectKind::all().any(is_opening)) {
        change_walls(values, |walls| gap.cut(walls));
    }
    push(values, list, item)
}

/// Adds an item at the end of a list, and returns its path.
pub fn push(values: &mut Node, list: &Path, item: Node) -> Path {
    insert(values, list, usize::MAX, item)
}

pub fn insert(values: &mut Node, list: &Path, index: usize, item: Node) -> Path {
    let Some(items) = values.at_mut(list).and_then(Node::items_mut) else { return list.clone() };
    let index = index.min(items.len());
    items.insert(index, item);
    renumber_stops(values, list, |point| Some(point + u32::from(point as usize >= index)));
    list.index(index)
}

/// Removes items, along with the steps and actions that name them.
pub fn remove(values: &mut Node, paths: &[Path]) {
    let old = values.clone();
    for path in BTreeSet::from_iter(paths).into_iter().rev() {
        let Some((list, index)) = slot(path) else {
            values.at_mut(path).into_iter().for_each(|optional| optional.value = Value::None);
            continue;
        };
        let items = values.at_mut(&list).and_then(Node::items_mut);
        items.filter(|items| index < items.len()).map(|items| items.remove(index));
        renumber_stops(values, &list, |point| {
            (point as usize != index).then(|| point - u32::from(point as usize > index))
        });
    }
    // A mission goes with its last goal.
    let goals = |values: &Node| values.at(&Path::dotted("mission.goals")).map(|goals| goals.items().len());
    if goals(values) == Some(0) && goals(&old) != Some(0) {
        set(values, &Path::dotted("mission"), &None::<MissionDef>);
    }
    // Only a rename can be refused.
    let _ = mend_references(&old, values);
}

/// Keeps each stop with its point, if `list` is a patrol.
fn renumber_stops(values: &mut Node, list: &Path, renumber: impl Fn(u32) -> Option<u32>) {
    let Some(guard) = actor_of(list).filter(|guard| guard.key("patrol") == *list) else { return };
    let mut stops: Vec<PatrolStop> = get(values, &guard.key("stops")).unwrap_or_default();
    stops.retain_mut(|stop| renumber(stop.point).map(|point| stop.point = point).is_some());
    set(values, &guard.key("stops"), &stops);
}

/// Every place on the ground that the value at `path` holds.
pub fn places(values: &Node, path: &Path) -> Vec<(Path, Vec2)> {
    let mut found = Vec::new();
    if let Some(place) = Place::root(values, ScenarioDef::shape()).at(path) {
        walk(&place, &mut |inner| {
            if matches!(inner.shape.required(), Shape::Point) {
                found.extend(Point::from_node(inner.node).map(|at| (inner.path.clone(), at.into())));
            }
        });
    }
    found
}

pub fn shift(values: &mut Node, places: &[(Path, Vec2)], by: Vec2) {
    places.iter().for_each(|(path, at)| set(values, path, &snap::tidy(*at + by)));
}

/// `wish`, or `wish-2` and so on if something in one of these scenarios has that name.
pub fn free_name(scenarios: &[&Node], wish: &str) -> Name {
    let names =
        scenarios.iter().flat_map(|values| ObjectKind::all().map(|kind| names_for(values, &kind.list())));
    let taken: BTreeSet<_> = names.flatten().collect();
    let stem = wish.rsplit_once('-').filter(|(_, end)| end.parse::<u32>().is_ok()).map_or(wish, |it| it.0);
    let mut names = std::iter::once(wish.to_owned()).chain((2..).map(|number| format!("{stem}-{number}")));
    names.find(|name| !taken.contains(name.as_str())).unwrap_or_default().into()
}

pub fn delete(session: &Session, plan: &Plan) {
    let picked = session.picked().to_vec();
    if !picked.is_empty() {
        change(session, plan, &format!("Delete {}", plan.noun(&picked)), |values| {
            remove(values, &picked);
            // A door leaves a doorway, but a window would leave a hole that nobody drew.
            let windows = picked.iter().filter(|path| index_in(ObjectKind::Window, path).is_some());
            let gaps = windows.filter_map(|path| Gap::of(plan.values().at(path)?));
            gaps.for_each(|gap| change_walls(values, |walls| gap.close(walls)));
            // Whoever lost a point of a route stays picked.
            let owners = picked.iter().filter_map(actor_of).filter(|actor| !picked.contains(actor));
            owners.take(1).filter(|_| picked.iter().all(|path| path.0.len() > 3)).collect()
        });
    }
}
