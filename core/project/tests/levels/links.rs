use std::sync::Arc;

use lookout_project::{FileId, Kind, Project, Stock};
use lookout_schema::{Described, Path};

use crate::{support::*, tiled::TILESET};

fn picture(project: &Project, id: &FileId) -> String {
    let resolved = project.document().scenario(id, &[]);
    drawn(&resolved.to_result().expect("it resolves").def.level, 3, 1)
}

#[test]
fn inline_walls_come_first_and_only_they_are_edited_and_saved() {
    let folder = Folder::with(&[("maps/a.map", &grid_map(".@"))]);
    let link = r#"file: "maps\\a.map", metres_per_tile: 2.0, walls: [(points: [(0, 0), (1, 0)])]"#;
    let resolved = folder.link(link);
    let level = resolved.value.unwrap().def.level;
    assert_eq!(level.walls[0].points, [[0.0, 0.0], [1.0, 0.0]]);
    assert_eq!(drawn(&level, 4, 2), "..## ..##");
    assert_eq!(resolved.sheet.unwrap().values.at(&Path::dotted("level.walls")).unwrap().items().len(), 1);
}

#[test]
fn a_mistake_in_the_link_is_shown_in_the_scenario() {
    let folder = Folder::with(&[("a.map", &grid_map(&"@".repeat(20))), ("a.txt", "")]);
    for (link, expected) in [
        (r#"file: "b.map""#, "a.scenario.ron:2:15: cannot read `b.map`"),
        (r#"file: "a.txt""#, "a.txt:1:1: this is not a level"),
        (
            r#"file: "a.map", walls_from: ["Tres"]"#,
            "a.scenario.ron:2:37: the map has no layer, class, value, object or property `Tres`; did you mean `Trees`?",
        ),
        (
            r#"file: "a.map", metres_per_tile: 600"#,
            "a.scenario.ron:2:41: at this scale the map reaches 12000 m",
        ),
        (
            r#"file: "a.map", guards_from: [(name: "Trees", preset: "x")]"#,
            "a.scenario.ron:2:62: there is no preset named `x`",
        ),
    ] {
        assert!(folder.link(link).value.is_none());
        folder.assert_says(link, expected);
    }
}

#[test]
fn a_map_is_read_once_for_any_number_of_edits() {
    let folder = Folder::with(&[("a.map", &grid_map("@.."))]);
    let (mut project, id) = folder.open(r#"level: (file: "a.map")"#);
    let before = project.document().map(&folder.path("a.map"), None).unwrap();
    project
        .apply("Seed", project.document().with_value(&id, &Path::dotted("seed"), 3_u32.to_node()).unwrap());
    assert_eq!(project.refresh().maps, [] as [std::path::PathBuf; 0]);
    assert!(Arc::ptr_eq(&before, &project.document().map(&folder.path("a.map"), None).unwrap()));
}

#[test]
fn a_save_in_the_maps_editor_shows_after_a_refresh_and_undo_leaves_it() {
    let folder = Folder::with(&[("a.map", &grid_map("@.."))]);
    let (mut project, id) = folder.open(r#"level: (file: "a.map")"#);
    project
        .apply("Seed", project.document().with_value(&id, &Path::dotted("seed"), 3_u32.to_node()).unwrap());
    let snapshot = project.document().clone();
    folder.write("a.map", grid_map("..@"));
    assert_eq!(picture(&project, &id), "#..");
    assert_eq!(project.refresh().maps, [folder.path("a.map")]);
    assert_ne!(*project.document(), snapshot);
    project.undo();
    assert_eq!((picture(&project, &id).as_str(), project.undo_label()), ("..#", None));
}

#[test]
fn a_tileset_that_appears_later_is_watched_for_and_noticed() {
    let map =
        tmx(&format!("<tileset firstgid='1' source='../art/set.tsx'/>{}", layer("Things", "3,0,0,0,0,0")));
    let folder = Folder::with(&[("maps/a.tmx", &map), ("art/other", "")]);
    let (mut project, id) = folder.open(r#"level: (file: "maps/a.tmx")"#);
    assert_eq!(picture(&project, &id), "...");
    assert_eq!(project.document().linked_folders(), [folder.path("art"), folder.path("maps")].into());
    folder.write("art/set.tsx", TILESET);
    project.refresh();
    assert_eq!(picture(&project, &id), "#..");
}

#[test]
fn a_script_can_name_the_door_of_a_level_file_that_links_a_map() {
    let level = r#"Level(format: 1, indoors: true, file: "a.map", doors: [(name: "gate", from: (1, 0), to: (1, -1))])"#;
    let folder = Folder::with(&[("far/keep.level.ron", level), ("far/a.map", &grid_map("..@"))]);
    let script = r#"targets: [(name: "thief", at: (0.5, -0.5), script: [OpenDoor("gate")])]"#;
    let (project, id) = folder.open(&format!(r#"level: (file: "far/keep.level.ron"), {script}"#));
    let level = project.document().scenario(&id, &[]).to_result().unwrap().def.level.clone();
    assert_eq!((drawn(&level, 3, 1).as_str(), level.indoors, level.doors.len()), ("..#", true, 1));
}

#[test]
fn a_level_file_counts_with_its_unsaved_edits_and_its_faults_are_its_own() {
    let folder = Folder::with(&[("keep.level.ron", "Level(format: 1,\nwalls: [(points: [(0, 0)])])")]);
    let link = r#"file: "keep.level.ron""#;
    assert_eq!(
        folder.messages(link),
        ["keep.level.ron:2:18: a wall needs at least 2 points, and this one has 1"]
    );
    let (mut project, id) = folder.open(&format!("level: ({link})"));
    let mended = "Level(format: 1, walls: [(points: [(0, 0), (2, 0), (0, -2)], closed: true)])";
    let level = &project.document().own(Kind::Level)[0];
    project.apply("Mend", project.document().with_text(level, mended.replace('2', "1.5")));
    assert_eq!(picture(&project, &id), "#..");
}

#[test]
fn a_level_file_that_links_itself_is_refused() {
    let folder = Folder::with(&[("keep.level.ron", r#"Level(format: 1, file: "keep.level.ron")"#)]);
    folder.assert_says(r#"file: "keep.level.ron""#, "keep.level.ron:1:1: a level file cannot link another");
}

#[test]
fn a_project_that_is_saved_elsewhere_still_finds_its_map() {
    let folder = Folder::with(&[("a.map", &grid_map(".@."))]);
    let (mut project, id) = folder.open(r#"level: (file: "a.map")"#);
    project.save_as(&folder.path("copy")).unwrap();
    assert!(project.document().text(&id).unwrap().contains(r#""../a.map""#));
    assert_eq!(picture(&project, &id), ".#.");
}

#[test]
fn renaming_a_level_file_updates_the_scenarios_that_link_it() {
    let level = "Level(format: 1, walls: [(points: [(0, 0), (1, 0), (1, -1), (0, -1)], closed: true)])";
    let folder = Folder::with(&[("keep.level.ron", level)]);
    let (mut project, id) = folder.open(r#"level: (file: "./keep.level.ron")"#);
    let (renamed, _) =
        project.document().with_rename(&project.document().own(Kind::Level)[0], "fort").unwrap();
    project.apply("Rename", renamed);
    assert!(project.document().text(&id).unwrap().contains(r#""fort.level.ron""#));
    assert_eq!(picture(&project, &id), "#..");
}

#[test]
fn a_link_works_before_the_scenarios_folder_has_been_made() {
    let folder = Folder::with(&[("a.map", &grid_map(".@."))]);
    let text = r#"Scenario(format: 1, duration: 5.0, level: (file: "../a.map"))"#;
    let mut project = Project::open(&folder.path(""), Stock::new([("later/b.scenario.ron", text)])).unwrap();
    let stock = project.document().find(Kind::Scenario, "b").unwrap();
    project.apply("Copy", project.document().with_text(&stock, text.to_owned()));
    assert_eq!(picture(&project, &stock.editable()), ".#.");
}
