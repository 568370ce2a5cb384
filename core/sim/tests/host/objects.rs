use lookout_schema::{Described, Node, Path};
use lookout_sim::def::{Figure, Footprint, LevelDef, ObjectKind, ScenarioDef, mend_references};

use crate::{runs::scenario, support::from_text};

fn figure(kind: ObjectKind) -> Figure<'static> {
    match kind.footprint() {
        Footprint::Point => Figure::open(vec![[1.0, 2.0]]),
        Footprint::Arrow => Figure { facing: Some(45.0), ..Figure::open(vec![[1.0, 2.0]]) },
        Footprint::Circle => Figure { radius: Some(1.5), ..Figure::open(vec![[1.0, 2.0]]) },
        Footprint::Segment | Footprint::Opening | Footprint::Strip | Footprint::Line => {
            Figure::open(vec![[1.0, 2.0], [5.0, 2.0]])
        }
        Footprint::Polygon | Footprint::LineOrPolygon => {
            Figure::polygon(vec![[1.0, 2.0], [5.0, 2.0], [5.0, 6.0]])
        }
    }
}

/// A scenario with one object of a kind for each name.
fn with(kind: ObjectKind, names: &[&str]) -> Node {
    let mut values = ScenarioDef::new(1.0).to_node();
    let made = names
        .iter()
        .map(|name| kind.create(&figure(kind), &(*name).into()).unwrap_or_else(|| panic!("{kind:?}")));
    values.at_mut(&kind.list()).and_then(Node::items_mut).expect("its list").extend(made);
    values
}

#[test]
fn every_kind_is_made_from_its_figure_and_reads_back_as_that() {
    for kind in ObjectKind::all() {
        let def: ScenarioDef = lookout_schema::read(&with(kind, &["it"]))
            .unwrap_or_else(|problems| panic!("{kind:?}: {problems:?}"));
        let [object] = &Vec::from_iter(def.objects())[..] else { panic!("{kind:?} is not one object") };
        assert_eq!(ObjectKind::of(&object.path().key("field")), Some((kind, 0)));
        assert_eq!(object.name.is_some(), kind.names().is_some());
        assert_eq!(object.switch.is_some(), kind.switch().is_some());
        if kind.footprint() != Footprint::Strip {
            assert_eq!(object.figure, figure(kind));
        }
        assert_eq!(kind.create(&Figure::default(), &"it".into()), None);
    }
    assert_eq!([Path::default(), Path::dotted("level")].map(|path| ObjectKind::of(&path)), [None; 2]);
}

#[test]
fn every_kind_with_names_refuses_one_that_is_taken() {
    for kind in ObjectKind::all().filter(|kind| kind.names().is_some()) {
        let mut twice = with(kind, &["one", "one"]);
        let problems = ScenarioDef::from_node(&twice).expect("a scenario").problems();
        assert!(problems.iter().any(|it| it.path == kind.list().index(1).key("name")), "{kind:?}");
        assert!(mend_references(&with(kind, &["one", "two"]), &mut twice).is_err(), "{kind:?}");
    }
}

#[test]
fn a_lamp_may_share_its_name_with_a_guard_and_a_door_may_not() {
    let errors = |level: &str| {
        let def = scenario(&format!(
            r#"duration: 1, guards: [(name: "a", preset: "p", at: (0, 0))], level: ({level})"#
        ));
        def.problems().iter().filter(|it| it.is_error()).count()
    };
    assert_eq!(errors(r#"lamps: [(name: "a", at: (1, 1))]"#), 0);
    assert_eq!(errors(r#"doors: [(name: "a", from: (1, 1), to: (2, 1))]"#), 1);
}

#[test]
fn a_linked_level_brings_every_kind_of_scenery() {
    let linked: LevelDef = from_text(
        "(windows: [(from: (0, 0), to: (1, 0))], ramps: [(from: (0, 2), to: (4, 2))], step_height: 0.5)",
    );
    let mut level = LevelDef::default();
    level.add_scenery(&linked);
    assert_eq!(level, linked);
}
