//! What a link that names no walls gets.

use lookout_project::{Document, Role};
use proptest::{prelude::*, sample::select};
use serde_json::{Value, json};

use crate::{ldtk, support::*};

const LINK: &str = "file: \"a.tmx\"";

fn row(folder: &Folder) -> String {
    drawn(&folder.level(LINK), 3, 1)
}

/// Its first tile is ticked as `collides`, its second has a collision shape, and its third is plain.
fn tileset() -> String {
    let shape = "<objectgroup><object width='10' height='10'/></objectgroup>";
    format!(
        "<tileset firstgid='1'><tile id='0'>{}</tile><tile id='1'>{shape}</tile></tileset>",
        properties(&[("collides", "true")])
    )
}

/// A level of one IntGrid layer, from rows of digits joined by spaces.
fn grid_level(name: &str, layer: &str, rows: &str) -> Value {
    let values = Vec::from_iter(rows.chars().filter_map(|it| it.to_digit(10)));
    let (mut grid, height) = (ldtk::grid(layer, &values), rows.split(' ').count());
    (grid["__cWid"], grid["__cHei"]) = (json!(values.len() / height), json!(height));
    let mut level = ldtk::level(name, json!([grid]));
    (level["pxWid"], level["pxHei"]) = (json!(8 * values.len() / height), json!(8 * height));
    level
}

#[test]
fn a_layers_name_says_whether_anything_in_it_blocks() {
    for (names, expected) in [
        ("World,Below Player,Player level,Above ground,Floor,Guard tower,Lamps", "##."),
        ("Walls,Non-walkable,unwalkable,Roof collision,Blocks player", "###"),
        ("Ground Collision,floor_colliders,Walls and Doors,FloorAndWalls,Walls with shadows", "###"),
        ("water_blocking", "#~~"),
        (
            "water_nonblocking,NonBlocking,no collision,Walls non-solid,nocollide,Walkable water,collision_off",
            "...",
        ),
        ("Above Player,Overhead,Roofs,Walls above,Foreground,Top layer,Enemies,Triggers", "..."),
    ] {
        for name in names.split(',') {
            let folder = Folder::with(&[("a.tmx", &tmx(&(tileset() + &layer(name, "1,2,3,0,0,0"))))]);
            assert_eq!(row(&folder), expected, "{name}");
        }
    }
}

#[test]
fn an_overhead_group_covers_its_layers_unless_they_are_called_walls() {
    let layers = layer("Leaves", "1,0,0,0,0,0") + &layer("Walls", "0,3,0,0,0,0");
    assert_eq!(
        row(&Folder::with(&[("a.tmx", &tmx(&format!("{}<group name='Roof'>{layers}</group>", tileset())))])),
        ".#."
    );
}

#[test]
fn creatures_and_markers_are_no_walls_and_the_guess_says_so() {
    for name in [
        "player",
        "PlayerStart",
        "zombie",
        "enemy_spawn_2",
        "WallSpawner",
        "Exit",
        "lava monster",
        "door",
        "WallTurret",
        "collision_event",
    ] {
        for attribute in ["name", "class"] {
            let folder = boxes("Obstacles", &["", &format!("{attribute}='{name}'"), "name='fountain'"]);
            assert_eq!(row(&folder), "#.#", "{name}");
            folder.assert_says(
                LINK,
                &format!("a.scenario.ron:2:15: warning: the guess makes no walls of `{name}`"),
            );
        }
    }
    assert_eq!(
        row(&boxes("Things", &["name='EnemyWall'", "name='wall by the exit'", "name='guard fence'"])),
        "##-"
    );
}

#[test]
fn where_objects_are_called_wall_those_with_other_names_are_not_walls() {
    assert_eq!(row(&boxes("Obstacles", &["name='wall'", "name='mummy'", "name='oak tree'"])), "#.#");
}

#[test]
fn a_creature_is_no_wall_for_having_a_hitbox() {
    let sprite = |more: &str, x: u32| format!("<object gid='2' x='{x}' y='10' {more}/>");
    let things =
        format!("<objectgroup name='Things'>{}{}</objectgroup>", sprite("", 0), sprite("type='Slime'", 10));
    let enemies = "<objectgroup name='Enemies'><object gid='1' x='20' y='10'/></objectgroup>";
    assert_eq!(row(&Folder::with(&[("a.tmx", &tmx(&format!("{}{things}{enemies}", tileset())))])), "#..");
}

#[test]
fn an_unticked_property_opens_an_object_of_a_wall_layer() {
    let [open, other] = ["solid", "blocks_light"].map(|name| properties(&[(name, "false")]));
    let map = tmx(&box_layer("Walls", &[("", ""), ("type='Wall'", &open), ("", &other)]));
    assert_eq!(row(&Folder::with(&[("a.tmx", &map)])), "#.#");
}

#[test]
fn walls_that_leave_no_floor_are_warned_of() {
    Folder::with(&[("a.tmx", &tmx(&layer("Walls", "1,2,1,1,2,1")))])
        .assert_says(LINK, "a.scenario.ron:2:15: warning: the walls fill the map and leave no floor");
    let overlapping = layer("Walls", "1,1,1,0,0,0") + &layer("Crates", "1,1,1,0,0,0");
    let outside = "<objectgroup name='Walls'><object x='20' width='90' height='90'/></objectgroup>";
    for body in [&overlapping, outside] {
        assert_eq!(Folder::with(&[("a.tmx", &tmx(body))]).messages(LINK), [""; 0]);
    }
}

#[test]
fn a_value_is_like_its_group_and_a_group_can_be_named() {
    let values = [(1, "carpet", 0), (2, "stone", 8), (3, "brick", 8), (4, "ladder", 8)]
        .map(|(value, name, group)| json!({"value": value, "identifier": name, "groupUid": group}));
    let groups = json!([{"uid": 8, "identifier": "Walls"}]);
    let mut project = ldtk::project(json!([grid_level("One", "Terrain", "12340")]));
    project["defs"]["layers"] =
        json!([{"identifier": "Terrain", "intGridValues": values, "intGridValuesGroups": groups}]);
    let folder = ldtk::folder(&project);
    assert_eq!(drawn(&folder.level(ldtk::LINK), 5, 1), ".##..");
    assert_eq!(drawn(&folder.level(&format!(r#"{}, walls_from: ["Walls"]"#, ldtk::LINK)), 5, 1), ".###.");
}

#[test]
fn two_kinds_of_wall_round_empty_floor_are_both_walls() {
    let folder = ldtk::folder(&ldtk::project(json!([grid_level("One", "Walls", "1122 1002 1222")])));
    assert_eq!(
        (drawn(&folder.level(ldtk::LINK), 4, 3).as_str(), folder.messages(ldtk::LINK)),
        ("#### #..# ####", vec![])
    );
}

#[test]
fn the_guess_is_the_same_for_every_level_in_the_file_or_beside_it() {
    let levels = [grid_level("One", "Terrain", "120"), grid_level("Two", "Terrain", "220")];
    let apart = ["One", "Two"].map(|name| {
        let mut level = ldtk::level(name, Value::Null);
        level["externalRelPath"] = json!(format!("{name}.ldtkl"));
        level
    });
    for listed in [&levels, &apart] {
        let mut project = ldtk::project(json!(listed));
        project["defs"]["layers"] =
            json!([{"identifier": "Terrain", "intGridValues": [{"value": 1}, {"value": 2}]}]);
        let folder = ldtk::folder(&project);
        folder.write("One.ldtkl", levels[0].to_string());
        folder.write("Two.ldtkl", levels[1].to_string());
        assert_eq!(drawn(&folder.level(ldtk::LINK), 3, 1), "#..");
        assert_eq!(drawn(&folder.level(&format!(r#"{}, level_name: "Two""#, ldtk::LINK)), 3, 1), "...");
    }
}

const OBJECTS: [&str; 6] =
    ["", "name='wall'", "name='mummy'", "type='Slime'", "name='crate' type='Pillar'", "type='Door'"];

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn a_value_that_fills_the_rooms_is_the_floor(
        inside in (5..12_usize, 5..12_usize),
        (wall, floor) in select(&[(1, 2), (2, 1), (1, 5), (7, 3)][..]),
        margin in 0..2_usize,
        layer in select(&["Walls", "Collisions", "IntGrid"][..]),
    ) {
        let (width, height) = (inside.0 + 2 + 2 * margin, inside.1 + 2 + 2 * margin);
        let picture = |glyphs: [String; 3]| {
            let cell = |x: usize, y: usize| {
                let depth = x.min(y).min(width - 1 - x).min(height - 1 - y);
                glyphs[(depth + 1).saturating_sub(margin).min(2)].clone()
            };
            Vec::from_iter((0..height).map(|y| String::from_iter((0..width).map(|x| cell(x, y))))).join(" ")
        };
        let rows = picture([0, wall, floor].map(|it| it.to_string()));
        let mut project = ldtk::project(json!([grid_level("One", layer, &rows)]));
        project["defs"] = json!({});
        let level = ldtk::folder(&project).level(ldtk::LINK);
        prop_assert_eq!(drawn(&level, width, height), picture([".", "#", "."].map(str::to_owned)));
    }

    #[test]
    fn the_guess_written_out_as_names_gives_the_same_walls(
        painted in prop::collection::vec((select(&["World", "Walls", "Above", "Water", "collides"][..]), "[0-3](,[0-3]){5}"), 0..4),
        placed in prop::collection::vec(
            (select(&["Things", "Obstacles", "Enemies", "Crates"][..]), prop::array::uniform3(select(&OBJECTS[..]))),
            0..3,
        ),
    ) {
        let layers = painted.iter().map(|(name, csv)| layer(name, csv));
        let objects = placed.iter().map(|(name, objects)| box_layer(name, &objects.map(|it| (it, ""))));
        let folder = Folder::with(&[("a.tmx", &tmx(&(tileset() + &String::from_iter(layers.chain(objects)))))]);
        let map = Document::default().map(&folder.path("a.tmx"), None).unwrap();
        let guessed = drawn(&map.build(&Default::default()).level, 3, 2);
        for link in [map.suggested_link(), map.spelt_out(&Default::default())] {
            prop_assert_eq!(&drawn(&map.build(&link).level, 3, 2), &guessed, "{:?}", Role::all(&link));
        }
    }
}
