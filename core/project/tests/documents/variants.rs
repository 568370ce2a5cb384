//! What a variant overrides, and what it keeps inheriting.

use lookout_project::{Document, Project};
use lookout_runtime::def::{Condition, Curve, GraphNode, PresetDef, Transition};
use lookout_schema::{Described, Path};

use crate::support::{preset, stock};

/// The stock project with `child`, an empty variant of the sentry.
fn family() -> Document {
    let document = Project::stock(stock()).document().clone();
    document.with_variant(&preset(&document, "sentry"), "child").unwrap().0
}

fn def(document: &Document, name: &str) -> PresetDef {
    document.preset(&preset(document, name)).to_result().unwrap().def().clone()
}

fn edit(document: &Document, name: &str, change: impl FnOnce(&mut PresetDef)) -> Document {
    let id = preset(document, name);
    let mut def = PresetDef::from_node(&document.examine(&id).sheet.unwrap().values).unwrap();
    change(&mut def);
    document.with_values(&id, &def.to_node()).unwrap()
}

fn curve<'a>(def: &'a mut PresetDef, node: &str) -> &'a mut Curve {
    let GraphNode::Curve { curve, .. } = &mut def.graphs["sight"][node] else {
        panic!("`{node}` is a curve")
    };
    curve
}

fn falling_to(end: f32) -> Curve {
    Curve::Linear(vec![[0.0, 1.0], [1.0, end]])
}

#[test]
fn a_change_to_the_parent_flows_down_except_where_it_is_overridden() {
    let document = edit(&family(), "child", |def| def.sight.range = 9.0);
    let document = edit(&document, "sentry", |def| (def.sight.range, def.sight.half_angle) = (12.0, 40.0));
    let sight = def(&document, "child").sight;
    assert_eq!((sight.range, sight.half_angle), (9.0, 40.0));

    let reverted =
        document.with_inherited(&preset(&document, "child"), &Path::dotted("sight.range")).unwrap();
    assert_eq!(def(&reverted, "child").sight.range, 12.0);
}

#[test]
fn overriding_one_curve_keeps_inheriting_the_others() {
    let document = edit(&family(), "child", |def| *curve(def, "by distance") = falling_to(0.2));
    let document = edit(&document, "sentry", |def| {
        (*curve(def, "by distance"), *curve(def, "by angle")) = (falling_to(0.7), falling_to(0.5));
    });
    let mut child = def(&document, "child");
    assert_eq!(*curve(&mut child, "by distance"), falling_to(0.2));
    assert_eq!(*curve(&mut child, "by angle"), falling_to(0.5));
}

#[test]
fn a_reverted_curve_follows_its_parent_again() {
    let document = edit(&family(), "child", |def| *curve(def, "by distance") = falling_to(0.2));
    let child = preset(&document, "child");
    let document = document.with_inherited(&child, &Path::dotted("graphs.sight.by distance.curve")).unwrap();
    assert!(!document.text(&child).unwrap().contains("graphs"));
    let document = edit(&document, "sentry", |def| *curve(def, "by distance") = falling_to(0.7));
    assert_eq!(*curve(&mut def(&document, "child"), "by distance"), falling_to(0.7));
}

#[test]
fn reverting_a_curve_keeps_a_wire_that_the_variant_moved() {
    let rewired = |end| GraphNode::Curve {
        of: lookout_runtime::def::Wire::Node("angle".into()),
        curve: falling_to(end),
    };
    let document = edit(&family(), "child", |def| def.graphs["sight"]["by distance"] = rewired(0.2));
    let path = Path::dotted("graphs.sight.by distance.curve");
    let document = document.with_inherited(&preset(&document, "child"), &path).unwrap();
    assert_eq!(def(&document, "child").graphs["sight"]["by distance"], rewired(1.0));
}

#[test]
fn overriding_one_value_of_a_state_keeps_inheriting_the_rest_of_the_machine() {
    let document = edit(&family(), "child", |def| def.machine.states["Combat"].speed = 7.0);
    let document = edit(&document, "sentry", |def| {
        def.machine.states["Combat"].keep_memory = true;
        def.machine.states["Search"].speed = 0.5;
    });
    let states = def(&document, "child").machine.states;
    assert_eq!(
        (states["Combat"].speed, states["Combat"].keep_memory, states["Search"].speed),
        (7.0, true, 0.5)
    );
}

#[test]
fn an_added_transition_keeps_its_place_among_those_that_are_inherited_later() {
    let add = |def: &mut PresetDef, key: &str, before: Option<&str>| {
        let mut transition = Transition::new("Return".into());
        (transition.when, transition.before) = (Condition::Flag(key.into()), before.map(Into::into));
        def.machine.transitions.insert(key.into(), transition);
    };
    let document = edit(&family(), "child", |def| add(def, "recalled", Some("lost")));
    let document = edit(&document, "sentry", |def| add(def, "dismissed", None));
    let machine = def(&document, "child").machine;
    let order: Vec<_> = machine.ordered().into_iter().map(|(key, _)| key.as_str()).collect();
    assert_eq!(
        order,
        ["fight", "recalled", "lost", "lost without target", "suspicious", "forgot", "dismissed", "home"]
    );
}

#[test]
fn an_override_whose_parent_entry_is_gone_is_reported_and_can_be_dropped() {
    let document = edit(&family(), "child", |def| {
        def.relays["hand over"].cooldown = 9.0;
        def.machine.transitions.shift_remove("home");
    });
    let document = edit(&document, "sentry", |def| {
        def.relays.clear();
        def.machine.transitions.shift_remove("home");
    });
    let child = preset(&document, "child");
    let mut orphans = document.orphans(&child);
    orphans.sort();
    assert_eq!(orphans, ["machine.transitions.home", "relays.hand over"].map(Path::dotted));
    assert!(
        document.diagnostics_of([&child]).iter().any(|found| found.message.contains("that entry is gone"))
    );

    let mended =
        orphans.iter().fold(document, |document, path| document.without_override(&child, path).unwrap());
    assert_eq!(def(&mended, "child"), def(&mended, "sentry"));
    assert_eq!(mended.orphans(&child), []);
}
