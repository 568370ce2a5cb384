//! Copy, paste and duplicate. The clipboard holds a small scenario, so it works between windows too.

use glam::Vec2;
use lookout_schema::{Described, Node, Path, Value, parse, print};
use lookout_sim::{
    Rect,
    def::{ObjectKind, ScenarioDef, mend_references},
};

use super::{
    edits,
    plan::{Plan, slot},
    snap::Snap,
};
use crate::editor::session::Session;

/// How far a duplicate lands from its original, in metres.
const BESIDE: Vec2 = Vec2::new(1.0, -1.0);

/// Everything that can be copied.
fn items(scenario: &Node) -> Vec<Path> {
    let of =
        |list: Path| (0..scenario.at(&list).map_or(0, |it| it.items().len())).map(move |at| list.index(at));
    ObjectKind::all().map(ObjectKind::list).chain([Path::dotted("timeline")]).flat_map(of).collect()
}

/// A scenario of only the items at `paths`, unless there are none.
fn excerpt(plan: &Plan, paths: &[Path]) -> Option<Node> {
    let mut excerpt = ScenarioDef::new(plan.def.duration).to_node();
    for path in items(plan.values()).iter().filter(|path| paths.contains(path)) {
        edits::push(&mut excerpt, &slot(path)?.0, plan.values().at(path)?.clone());
    }
    (!items(&excerpt).is_empty()).then_some(excerpt)
}

pub fn copy(session: &Session, plan: &Plan) {
    let Some(excerpt) = excerpt(plan, session.picked()) else { return };
    let entries = ScenarioDef::shape().sparse(&excerpt).entries().to_vec();
    session.ctx.copy_text(print(&Value::Fields(Some("Scenario".to_owned()), entries).into()));
    session.set_status(format!(
        "Copied {}",
        plan.noun(
            &items(plan.values()).into_iter().filter(|it| session.picked().contains(it)).collect::<Vec<_>>()
        )
    ));
}

pub fn paste(session: &Session, plan: &Plan, text: &str, at: Vec2, snap: Snap) {
    let excerpt = parse(text, 0).ok().and_then(|tree| ScenarioDef::from_node(&tree)).map(|def| def.to_node());
    let Some(excerpt) = excerpt.filter(|excerpt| !items(excerpt).is_empty()) else {
        session.set_status("The clipboard holds no part of a scenario".to_owned());
        return;
    };
    let Rect { min, max } = Rect::around(places(&excerpt).into_iter().map(|(_, at)| at));
    add(session, plan, "Paste", excerpt, snap.to_grid(at - min.midpoint(max)));
}

pub fn duplicate(session: &Session, plan: &Plan) {
    if let Some(excerpt) = excerpt(plan, session.picked()) {
        add(session, plan, "Duplicate", excerpt, BESIDE);
    }
}

fn places(excerpt: &Node) -> Vec<(Path, Vec2)> {
    items(excerpt).iter().flat_map(|path| edits::places(excerpt, path)).collect()
}

fn add(session: &Session, plan: &Plan, label: &str, mut excerpt: Node, by: Vec2) {
    let (moved, named) = (places(&excerpt), plan.with_linked(session));
    edits::shift(&mut excerpt, &moved, by);
    for path in items(&excerpt).iter().map(|item| item.key("name")) {
        let Some(name) = excerpt.at(&path).and_then(Node::text) else { continue };
        if edits::free_name(&[&named], name) != name {
            let (name, old) = (edits::free_name(&[&named, &excerpt], name), excerpt.clone());
            edits::set(&mut excerpt, &path, &name);
            // A free name is never refused.
            let _ = mend_references(&old, &mut excerpt);
        }
    }
    edits::change(session, plan, label, |values| {
        let copy = |path: &Path| Some(edits::add(values, &slot(path)?.0, excerpt.at(path)?.clone()));
        items(&excerpt).iter().filter_map(copy).collect()
    });
}
