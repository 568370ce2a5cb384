//! The tree of what is in a level.

use eframe::egui::{Event, Key, Modifiers, Pos2};
use egui_kittest::kittest::{NodeT, Queryable};
use lookout::Workspace;
use lookout_schema::Path;

use crate::{
    driver::{CTRL, Driver},
    program::folder,
    workbench::bench::Bench,
};

const LEVEL: &str = r#"doors: [(name: "gate", from: (0, 8), to: (2, 8))], lamps: [(name: "porch", at: (12, 6))],
    walls: [(points: [(-16, -10), (-8, -10)]), (points: [(8, -10), (16, -10)])]"#;
const CAST: &str = r#"guards: [
        (name: "ash", preset: "sentry", squad: "yard", at: (-12, 4)),
        (name: "birch", preset: "hound", at: (-12, -4)),
        (name: "cedar", preset: "sentry", squad: "hall", at: (4, -4)),
        (name: "elm", preset: "warden", squad: "yard", at: (4, 2)),
    ],
    targets: [(name: "thief", at: (-18, 10))]"#;

/// In Tune, so that the canvas and the timeline show beside it.
fn bench() -> Bench {
    let mut bench = Bench::new(LEVEL, CAST);
    bench.click("Outliner");
    bench
}

/// Its lines from the top down.
fn lines(editor: &Driver) -> Vec<String> {
    let rows = editor.harness.query_all_by_label_contains("Outline ");
    let mut rows = Vec::from_iter(rows.map(|row| (row.rect().top(), row.accesskit_node().label().unwrap())));
    rows.sort_by(|a, b| a.0.total_cmp(&b.0));
    rows.into_iter().map(|(_, label)| label["Outline ".len()..].to_owned()).collect()
}

fn picked(editor: &Driver) -> Vec<String> {
    editor.session().picked().iter().map(Path::to_string).collect()
}

fn point(editor: &mut Driver, at: Pos2) {
    editor.harness.event(Event::PointerMoved(at));
    editor.harness.run_steps(3);
}

fn click_with(bench: &mut Bench, modifiers: Modifiers, name: &str) {
    bench.harness.get_by_label(name).click_modifiers(modifiers);
    bench.settle();
}

#[test]
fn the_outliner_lists_guards_by_squad_and_then_the_rest_by_kind() {
    let mut bench = bench();
    let guards = "all guards, squad hall, cedar, squad yard, ash, elm, guards in no squad, birch";
    let rest = "all targets, thief, all lamps, porch, all doors, gate, all walls, wall 1, wall 2";
    assert_eq!(lines(&bench).join(", "), format!("{guards}, {rest}"));
    bench.click("Fold all guards");
    assert_eq!(lines(&bench).join(", "), format!("all guards, {rest}"));
    bench.click_at([4.0, 2.0]);
    assert!(lines(&bench).contains(&"elm".to_owned()), "what is picked on the canvas is unfolded");
}

#[test]
fn the_outliner_is_searched_by_name_kind_preset_and_squad() {
    let mut bench = bench();
    bench.click("Fold all guards");
    for (search, found) in [
        ("POR", "all lamps, porch"),
        ("door", "all doors, gate"),
        ("hound", "all guards, birch"),
        ("yard sentry", "all guards, squad yard, ash"),
        ("nobody", ""),
    ] {
        bench.click("Search the level");
        bench.enter(search);
        assert_eq!(lines(&bench).join(", "), found);
    }
}

#[test]
fn the_outliner_selects_one_thing_several_a_range_or_a_whole_squad() {
    let mut bench = bench();
    bench.click("Outline cedar");
    assert_eq!(picked(&bench), ["guards[2]"]);
    assert_eq!(bench.session().guard().unwrap(), "cedar");
    click_with(&mut bench, Modifiers::SHIFT, "Outline elm");
    assert_eq!(picked(&bench), ["guards[2]", "guards[0]", "guards[3]"]);
    click_with(&mut bench, CTRL, "Outline ash");
    click_with(&mut bench, CTRL, "Outline porch");
    assert_eq!(picked(&bench), ["guards[2]", "guards[3]", "level.lamps[0]"]);

    bench.click("Lane of cedar");
    assert_eq!(picked(&bench), ["guards[2]"], "the timeline selects the same way");

    bench.click("Outline squad yard");
    bench.key(Key::Delete);
    assert_eq!(Vec::from_iter(bench.def().guards.iter().map(|it| it.name.to_string())), ["birch", "cedar"]);
}

#[test]
fn the_outliner_shares_its_hover_with_the_canvas() {
    let mut bench = bench();
    let (elm, porch) = (Path::dotted("guards").index(3), Path::dotted("level.lamps").index(0));
    let row = bench.harness.get_by_label("Outline porch").rect().center();
    point(&mut bench, row);
    assert!(bench.session().is_part_hovered(&porch) && !bench.session().is_part_hovered(&elm));
    let guard = bench.at([4.0, 2.0]);
    point(&mut bench, guard);
    assert!(bench.session().is_part_hovered(&elm) && !bench.session().is_part_hovered(&porch));
    bench.point_at([12.0, 6.0]);
    assert!(bench.session().is_part_hovered(&porch));
}

#[test]
fn what_the_outliner_locks_or_hides_cannot_be_picked_moved_or_deleted_on_the_canvas() {
    for (on, off) in [("Lock", "Unlock"), ("Hide", "Unhide")] {
        let mut bench = bench();
        bench.click("Outline elm");
        bench.click(&format!("{on} squad yard"));
        assert!(picked(&bench).is_empty());
        bench.click_at([4.0, 2.0]);
        bench.key(Key::Delete);
        assert!(picked(&bench).is_empty() && !bench.session().has_unsaved());
        bench.press(CTRL, Key::A);
        let guards = Vec::from_iter(picked(&bench).into_iter().filter(|path| path.starts_with("guards")));
        assert_eq!(guards, ["guards[1]", "guards[2]"]);
        bench.key(Key::Escape);
        bench.click(&format!("{off} elm"));
        bench.drag_ground([4.0, 2.0], [6.0, 2.0]);
        assert_eq!(bench.def().guards[3].at, [6.0, 2.0]);
        // A drag that begins on something which cannot be picked pans instead.
        bench.drag_ground([-12.0, 4.0], [-10.0, 4.0]);
        assert_eq!(bench.def().guards[0].at, [-12.0, 4.0]);
    }
}

#[test]
fn what_the_outliner_hides_stays_hidden_when_an_earlier_thing_is_deleted() {
    let mut bench = bench();
    let wall = |index| Path::dotted("level.walls").index(index);
    let run = bench.session().recording().unwrap();
    bench.click("Hide wall 2");
    assert!(bench.session().is_hidden(&wall(1)) && !bench.session().is_hidden(&wall(0)));
    assert!(
        !bench.session().has_unsaved() && std::sync::Arc::ptr_eq(&run, &bench.session().recording().unwrap())
    );
    bench.click_at([-12.0, -10.0]);
    bench.key(Key::Delete);
    assert!(bench.def().level.walls.len() == 1 && bench.session().is_hidden(&wall(0)));
    bench.click("Show all (1 hidden)");
    assert!(!bench.session().is_hidden(&wall(0)));
}

#[test]
fn the_outliner_forgets_that_a_deleted_thing_was_hidden() {
    let mut bench = bench();
    bench.click("Hide thief");
    bench.click("Outline thief");
    bench.key(Key::Delete);
    assert!(bench.def().targets.is_empty());
    bench.press(CTRL, Key::Z);
    assert!(bench.shows("Hide thief") && !bench.shows("Unhide thief"));
}

#[test]
fn the_palette_finds_what_the_outliner_lists_and_goes_to_it() {
    let mut bench = bench();
    bench.click("Review workspace");
    bench.command("porch");
    assert_eq!(
        (bench.session().workspace(), picked(&bench)),
        (Workspace::Level, vec!["level.lamps[0]".into()])
    );
}

#[test]
fn the_outliner_lists_a_linked_level_with_its_walls_as_one_line() {
    let scenario = r#"Scenario(format: 1, duration: 2.0, level: (file: "keep.level.ron",
        walls: [(points: [(0, 0), (0, 2)])]))"#;
    let level = format!("Level(format: 1, {LEVEL})");
    let folder = folder(&[("raid.scenario.ron", scenario), ("keep.level.ron", &level)]);
    let mut editor = Driver::open(&folder.path().join("raid.scenario.ron"));
    editor.click("Level workspace");
    assert_eq!(
        lines(&editor).join(", "),
        "all lamps, porch, all doors, gate, all walls, wall 1, 2 linked walls"
    );
    editor.click("Hide 2 linked walls");
    let hidden = [0, 1, 2].map(|index| editor.session().is_hidden(&Path::dotted("level.walls").index(index)));
    assert_eq!(hidden, [false, true, true]);
    editor.click("Outline gate");
    assert!(picked(&editor).is_empty() && editor.shows("Edit gate in the linked level"));
}
