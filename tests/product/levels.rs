//! Linking a map and laying a picture, in the editor.

use std::{fs, path::Path};

use eframe::egui::{Key, Modifiers, vec2};
use egui_kittest::kittest::Queryable;
use lookout_project::Kind;
use lookout_sim::def::ScenarioDef;

use crate::driver::{CTRL, Driver, new_project};

/// A corridor of six cells, with a wall at `wall` and a table in the third.
fn keep(wall: usize) -> String {
    let cells = |column| Vec::from_iter((0..6).map(|it| if it == column { "1" } else { "0" })).join(",");
    let layer = |name, column| {
        format!(
            "<layer name='{name}' width='6' height='1'><data encoding='csv'>{}</data></layer>",
            cells(column)
        )
    };
    format!(
        "<map width='6' height='1' tilewidth='8' tileheight='8'>{}{}<imagelayer name='Sky'/>
         <objectgroup name='People'><object name='porter' type='Guard' x='28' y='4'><point/></object></objectgroup></map>",
        layer("Walls", wall),
        layer("Tables", 2),
    )
}

fn offer(editor: &mut Driver, command: &str, path: &Path) {
    editor.command(command);
    editor.enter(&path.display().to_string());
}

fn running(editor: &Driver) -> ScenarioDef {
    editor.session().recording().expect("a run").stage().def().clone()
}

fn is_wall(editor: &Driver, x: f32, y: f32) -> bool {
    running(editor).level.walls.iter().any(|wall| wall.height.is_none() && wall.fills([x, y].into()))
}

#[test]
fn a_map_becomes_a_scenario_with_the_roles_and_the_scale_that_were_chosen() {
    let folder = new_project();
    fs::write(folder.path().join("keep.tmx"), keep(0)).unwrap();
    let mut editor = Driver::open(folder.path());
    offer(&mut editor, "Link a level", &folder.path().join("keep.tmx"));
    assert!(editor.shows("\"Sky\" is skipped"));
    editor.click("Role of Tables");
    editor.click("Low cover");
    editor.set_number("Metres per tile", "2");
    editor.click("Make a scenario");

    let def = running(&editor);
    let heights: Vec<_> = def.level.walls.iter().map(|wall| wall.height).collect();
    assert_eq!((heights, is_wall(&editor, 1.5, -1.5)), (vec![Some(1.1), None], true));
    assert_eq!((def.guards[0].name.as_str(), def.guards[0].at), ("porter", [7.0, -1.0]));
    let text = editor.text(Kind::Scenario, "keep");
    assert!(
        text.contains("\"../keep.tmx\"") && !text.contains("points") && !text.contains("porter"),
        "{text}"
    );

    editor.click("Search files");
    editor.type_text("keep");
    editor.click("linked keep.tmx");
    editor.click("Copy guards into the scenario");
    editor.click("Update keep");
    assert!(editor.text(Kind::Scenario, "keep").contains("porter"));
    assert_eq!((running(&editor).guards, running(&editor).level.walls), (def.guards, def.level.walls));
    editor.press(CTRL, Key::Z);
    editor.press(CTRL, Key::Z);
    assert!(!editor.session().has_unsaved());
}

#[test]
fn a_new_scenario_on_a_map_has_only_the_maps_own_people_if_no_cast_is_asked_for() {
    let folder = new_project();
    fs::write(
        folder.path().join("yard.map"),
        "type octile\nheight 3\nwidth 9\nmap\n.........\n....@....\n.........\n",
    )
    .unwrap();
    for (asks, people) in [(true, (1, 1)), (false, (0, 0))] {
        let mut editor = Driver::open(folder.path());
        offer(&mut editor, "Link a level", &folder.path().join("yard.map"));
        if !asks {
            editor.click("Start a new scenario with one guard and a player");
        }
        editor.click("Make a scenario");
        let def = running(&editor);
        assert_eq!((def.guards.len(), def.targets.len()), people);
    }
}

#[test]
fn a_scale_that_is_typed_key_by_key_is_taken_as_typed() {
    let folder = new_project();
    fs::write(folder.path().join("keep.tmx"), keep(0)).unwrap();
    for (typed, scale) in [("0.5", 0.5), ("0,25 m", 0.25)] {
        let mut editor = Driver::open(folder.path());
        offer(&mut editor, "Link a level", &folder.path().join("keep.tmx"));
        editor.click("Metres per tile");
        editor.press(CTRL, Key::A);
        for key in typed.chars() {
            editor.type_text(&key.to_string());
        }
        editor.click("Make a scenario");
        editor.settle();
        // The porter stands in the middle of the fourth cell.
        assert_eq!(running(&editor).guards[0].at, [3.5 * scale, -0.5 * scale], "{typed}");
    }
}

#[test]
fn doors_lamps_a_start_and_one_layers_tiles_are_chosen_in_the_dialog() {
    let layer = |name, cells| {
        format!("<layer name='{name}' width='5' height='1'><data encoding='csv'>{cells}</data></layer>")
    };
    let map = format!(
        "<map width='5' height='3' tilewidth='16' tileheight='8'><tileset><tile id='0' type='Brick'/></tileset>{}{}
         <objectgroup name='Things'><object type='Door' x='16' width='16' height='8'/>
         <object name='brazier' x='8' y='20'/><object name='PlayerStart' x='72' y='20'/></objectgroup></map>",
        layer("Cellar", "1,0,1,0,0"),
        layer("Attic", "0,0,0,0,1"),
    );
    let folder = new_project();
    fs::write(folder.path().join("inn.tmx"), map).unwrap();
    let mut editor = Driver::open(folder.path());
    offer(&mut editor, "Link a level", &folder.path().join("inn.tmx"));
    for label in ["Choose Brick layer by layer", "Role of Cellar/Brick", "Walls", "Role of brazier", "Lamps"]
    {
        editor.click(label);
    }
    editor.set_number("Metres per tile", "2");
    assert!(editor.shows("2 walls · 1 door · 1 lamp · 1 start"));
    editor.click("Make a scenario");

    let def = running(&editor);
    assert_eq!([1.0, 5.0, 9.0].map(|x| is_wall(&editor, x, -0.5)), [true, true, false]);
    assert_eq!((def.level.doors[0].from, def.level.doors[0].to), ([2.0, -0.5], [4.0, -0.5]));
    assert_eq!((def.level.lamps[0].at, def.targets[0].at, def.targets.len()), ([1.0, -2.5], [9.0, -2.5], 1));
    let text = editor.text(Kind::Scenario, "inn");
    assert!(text.contains("format: 2") && text.contains("\"Cellar/Brick\""), "{text}");

    editor.command("Copy the linked level");
    let text = editor.text(Kind::Scenario, "inn");
    assert!(!text.contains("inn.tmx") && !text.contains("Cellar/Brick"), "{text}");
    assert_eq!((running(&editor).level.doors, running(&editor).targets), (def.level.doors, def.targets));
}

#[test]
fn a_take_of_the_player_whom_a_map_brings_is_kept() {
    let project = new_project();
    fs::write(project.path().join("keep.tmx"), keep(0)).unwrap();
    let scenario =
        r#"Scenario(format: 1, duration: 9.0, level: (file: "../keep.tmx", starts_from: ["porter"]))"#;
    fs::write(project.path().join("scenarios/hall.scenario.ron"), scenario).unwrap();
    let mut editor = Driver::open(project.path());
    editor.command("hall");
    for key in [Key::P, Key::C, Key::Escape] {
        editor.harness.key_press(key);
        editor.harness.run_steps(5);
    }
    editor.settle();
    let text = editor.text(Kind::Scenario, "hall");
    assert!(text.contains("\"player\"") && text.contains("(3.5, -0.5)"), "{text}");
}

#[test]
fn a_map_outside_the_project_reloads_when_it_is_saved() {
    let (elsewhere, mut editor) = (tempfile::tempdir().unwrap(), Driver::stock());
    let path = elsewhere.path().join("keep.tmx");
    fs::write(&path, keep(0)).unwrap();
    offer(&mut editor, "Open file", &path);
    editor.click("Make a scenario");
    assert!(is_wall(&editor, 0.5, -0.5));
    fs::write(&path, keep(1)).unwrap();
    editor.wait_until("the reload", |editor| is_wall(editor, 1.5, -0.5));
    assert!(!is_wall(&editor, 0.5, -0.5));
}

#[test]
fn a_map_that_cannot_be_read_says_why_and_changes_nothing() {
    let (folder, mut editor) = (tempfile::tempdir().unwrap(), Driver::stock());
    let path = folder.path().join("hills.tmx");
    fs::write(&path, "<map orientation='isometric'/>").unwrap();
    offer(&mut editor, "Link a level", &path);
    assert!(editor.shows("isometric maps are not supported") && !editor.session().has_unsaved());
}

#[test]
fn a_picture_is_scaled_by_two_points_and_their_distance() {
    let (folder, mut editor) = (tempfile::tempdir().unwrap(), Driver::stock());
    let path = folder.path().join("yard.png");
    image::GrayImage::new(80, 10).save(&path).unwrap();
    offer(&mut editor, "Lay a picture", &path);
    // The clicks are a quarter of the framed picture apart.
    let view = editor.harness.get_all_by_label("Picture").last().unwrap().rect();
    let margin = (0.04 * view.height()).min(24.0);
    for point in [view.center(), view.center() + vec2((view.width() - 2.0 * margin) / 4.0, 0.0)] {
        editor.pointer(point, true);
        editor.pointer(point, false);
    }
    editor.settle();
    editor.type_text("6");
    editor.press(Modifiers::NONE, Key::Enter);
    editor.press(Modifiers::NONE, Key::Enter);
    let picture = running(&editor).level.picture.unwrap();
    assert_eq!((picture.width, picture.at), (24.0, [-12.0, 1.5]));
}

#[test]
fn a_level_moves_to_its_own_file_and_back_and_the_run_stays_the_same() {
    let mut editor = Driver::stock();
    editor.command("trooper-under-fire");
    let events = |editor: &Driver| {
        assert!(!editor.shows("last run that worked"));
        format!("{:?}", editor.session().recording().unwrap().events())
    };
    let (before, told) = (running(&editor), events(&editor));
    let scenario = |editor: &Driver| editor.text(Kind::Scenario, "trooper-under-fire");

    editor.command("Move the level to its own file");
    editor.enter("farm");
    assert!(editor.text(Kind::Level, "farm").contains("farm door") && !scenario(&editor).contains("walls"));
    assert!(editor.text(Kind::Level, "farm").contains("// The fuel depot."));
    assert_eq!(events(&editor), told);

    let folder = tempfile::tempdir().unwrap();
    offer(&mut editor, "Save a copy", folder.path());
    let mut editor = Driver::open(folder.path());
    editor.command("trooper-under-fire");
    assert_eq!(events(&editor), told);

    editor.command("Copy the linked level");
    assert!(!scenario(&editor).contains("farm.level.ron"));
    assert_eq!(running(&editor), before);

    editor.command("Move the level to its own file");
    editor.press(CTRL, Key::A);
    editor.type_text("farm");
    editor.click("Replace");
    assert_eq!((editor.session().document().own(Kind::Level).len(), events(&editor)), (1, told));
}

#[test]
fn a_linked_map_moves_with_the_level_and_is_still_found() {
    let project = new_project();
    let map = project.path().join("keep.tmx");
    fs::write(&map, keep(1)).unwrap();
    let scenario = r#"Scenario(format: 1, duration: 1.0, level: (file: "../keep.tmx"))"#;
    fs::write(project.path().join("scenarios/hall.scenario.ron"), scenario).unwrap();
    let mut editor = Driver::open(project.path());
    editor.command("hall");
    editor.command("Move the level to its own file");
    editor.click("Move");
    assert!(editor.text(Kind::Level, "hall").contains("keep.tmx"));
    assert!(is_wall(&editor, 1.5, -0.5) && !editor.shows("last run that worked"));
}
