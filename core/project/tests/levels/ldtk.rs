use serde_json::{Value, json};

use crate::support::*;

pub const LINK: &str = "file: \"a.ldtk\"";

pub fn grid(name: &str, values: &[u32]) -> Value {
    json!({"__identifier": name, "__type": "IntGrid", "__cWid": 3, "__cHei": values.len() / 3, "__gridSize": 8, "intGridCsv": values})
}

/// A row of tiles with these ids, from the tileset whose uid is 4.
pub fn tiles(name: &str, ids: &[u32]) -> Value {
    let tiles =
        Vec::from_iter(ids.iter().enumerate().map(|(column, id)| json!({"px": [8 * column, 0], "t": id})));
    json!({"__identifier": name, "__type": "Tiles", "__cWid": 6, "__cHei": 4, "__gridSize": 8, "__tilesetDefUid": 4, "gridTiles": tiles})
}

pub fn level(name: &str, layers: Value) -> Value {
    json!({"identifier": name, "worldX": -1, "worldY": -1, "pxWid": 48, "pxHei": 32, "layerInstances": layers})
}

pub fn project(levels: Value) -> Value {
    let values = [(7, "stone"), (1, "ladder"), (3, "water")]
        .map(|(value, name)| json!({"value": value, "identifier": name}));
    json!({"defaultGridSize": 8, "defs": {"layers": [{"identifier": "Collisions", "intGridValues": values}]}, "levels": levels})
}

pub fn folder(project: &Value) -> Folder {
    Folder::with(&[("a.ldtk", &format!("{project:#}"))])
}

pub fn with_an_enemy() -> Value {
    let patrol = json!({"__identifier": "patrol", "__value": [{"cx": 4, "cy": 1}]});
    let enemy = json!({"__identifier": "Enemy", "__pivot": [0.5, 1], "px": [12, 16], "width": 8, "height": 8, "fieldInstances": [patrol]});
    let people = json!({"__identifier": "People", "__type": "Entities", "__cWid": 6, "__cHei": 4, "__gridSize": 8, "entityInstances": [enemy]});
    project(json!([level("One", json!([people, grid("Collisions", &[7, 1, 3])]))]))
}

#[test]
fn values_are_known_by_number_and_not_all_of_them_are_walls() {
    let folder = folder(&with_an_enemy());
    assert_eq!(drawn(&folder.level(LINK), 3, 1), "#.~");
    assert_eq!(drawn(&folder.level(&format!("{LINK}, walls_from: [\"ladder\"]")), 3, 1), ".#.");
    assert_eq!(drawn(&folder.level(&format!("{LINK}, walls_from: [\"Collisions\"]")), 3, 1), "###");
}

#[test]
fn where_no_name_helps_the_first_value_is_the_wall() {
    let folder = folder(&project(json!([level("One", json!([grid("IntGrid", &[2, 1, 0])]))])));
    assert_eq!(drawn(&folder.level(LINK), 3, 1), ".#.");
}

#[test]
fn each_layer_has_its_own_grid_size_and_offset() {
    let mut coarse = grid("Collisions", &[7, 0, 0]);
    (coarse["__gridSize"], coarse["__pxTotalOffsetX"]) = (json!(16), json!(8));
    let folder = folder(&project(json!([level("One", json!([coarse]))])));
    assert_eq!(drawn(&folder.level(LINK), 4, 3), ".##. .##. ....");
}

#[test]
fn an_entity_stands_in_the_middle_of_its_box_and_its_points_are_cells() {
    let link = format!("{LINK}, guards_from: [(name: \"Enemy\", preset: \"sentry\")]");
    let guard = &folder(&with_an_enemy()).scenario(&link).guards[0];
    assert_eq!((guard.at, &guard.patrol[..]), ([1.5, -1.5], &[[1.5, -1.5], [4.5, -1.5]][..]));
}

#[test]
fn a_level_can_be_in_any_world_or_in_a_file_of_its_own() {
    let mut apart = level("Two", Value::Null);
    apart["externalRelPath"] = json!("a/Two.ldtkl");
    let mut project = project(json!([]));
    let first = level("One", json!([grid("Collisions", &[7, 0, 0])]));
    project["worlds"] =
        json!([{"identifier": "Up", "levels": [first]}, {"identifier": "Down", "levels": [apart]}]);
    let folder = folder(&project);
    let second = format!("{LINK}, level_name: \"Down/Two\"");
    folder.assert_says(&second, "a/Two.ldtkl:1:1: cannot read this file");
    folder.write("a/Two.ldtkl", level("Two", json!([grid("Collisions", &[0, 0, 7])])).to_string());
    assert_eq!(drawn(&folder.level(LINK), 3, 1), "#..");
    assert_eq!(drawn(&folder.level(&second), 3, 1), "..#");
    let messages = folder.messages(&format!("{LINK}, level_name: \"Down/Tow\""));
    assert!(messages[0].ends_with("no level `Down/Tow`; did you mean `Down/Two`?"), "{messages:?}");
}

#[test]
fn a_whole_number_may_have_a_point() {
    let mut layer = grid("Collisions", &[]);
    (layer["__cWid"], layer["__cHei"], layer["intGridCsv"]) =
        (json!(3.0), json!(1.0), json!([7.0, 0.0, 3.0]));
    assert_eq!(drawn(&folder(&project(json!([level("One", json!([layer]))]))).level(LINK), 3, 1), "#.~");
}

#[test]
fn an_empty_or_half_merged_file_says_which_it_is() {
    Folder::with(&[("a.ldtk", "\n")]).assert_says(LINK, "a.ldtk:1:1: the file is empty");
    let folder = Folder::with(&[("a.ldtk", "{\n<<<<<<< ours\n=======\n>>>>>>> theirs\n}")]);
    folder.assert_says(LINK, "a.ldtk:2:1: this is an unresolved merge conflict");
}

#[test]
fn a_project_that_is_saved_as_json_is_not_taken_for_a_tiled_map() {
    let folder =
        Folder::with(&[("a.json", &with_an_enemy().to_string()), ("b.json", crate::tiled::JSON_MAP)]);
    assert_eq!(drawn(&folder.level("file: \"a.json\""), 3, 1), "#.~");
    assert_eq!(drawn(&folder.level("file: \"b.json\""), 3, 1), "..#");
}
