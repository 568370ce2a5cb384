//! A tile lies where its editor draws it.

use glam::Vec2;
use lookout_sim::{Rect, def::LevelDef};
use proptest::prelude::*;
use serde_json::json;

use crate::{ldtk, support::*};

const LINK: &str = "file: \"a.tmx\"";

/// The box round all walls, in pixels of a 10-pixel tile, as left, top, right and bottom.
fn extent(level: &LevelDef) -> [f32; 4] {
    let Rect { min, max } =
        Rect::around(level.walls.iter().flat_map(|wall| &wall.points).map(|&it| Vec2::from(it)));
    [min.x, -max.y, max.x, -min.y].map(|it| (it * 100.0).round() / 10.0)
}

fn collider(x: u32, y: u32, width: u32, height: u32) -> String {
    format!("<objectgroup><object x='{x}' y='{y}' width='{width}' height='{height}'/></objectgroup>")
}

/// The tile painted in the second cell of the second row, whose bottom left corner is at (10, 20).
fn painted(tileset: &str, gid: u32) -> [f32; 4] {
    let tiles = layer("Walls", &format!("0,0,0,0,{gid},0"));
    extent(
        &Folder::with(&[("a.tmx", &tmx(&format!("<tileset firstgid='1' {tileset}</tileset>{tiles}")))])
            .level(LINK),
    )
}

fn placed(tileset: &str, object: &str) -> [f32; 4] {
    let body = format!(
        "<tileset firstgid='1' {tileset}</tileset><objectgroup name='Things'><object {object}/></objectgroup>"
    );
    extent(&Folder::with(&[("a.tmx", &tmx(&body))]).level(LINK))
}

#[test]
fn a_tile_is_drawn_at_its_own_size_or_at_the_cells() {
    let tile = format!("<tile id='0'>{}</tile>", collider(0, 0, 40, 20));
    let size = "tilewidth='40' tileheight='20'";
    assert_eq!(painted(&format!("{size}>{tile}"), 1), [10.0, 0.0, 50.0, 20.0]);
    assert_eq!(painted(&format!("{size} tilerendersize='grid'>{tile}"), 1), [10.0, 10.0, 20.0, 20.0]);
    let fitted = format!("{size} tilerendersize='grid' fillmode='preserve-aspect-fit'>");
    assert_eq!(painted(&format!("{fitted}{tile}"), 1), [10.0, 12.5, 20.0, 17.5]);
    assert_eq!(painted(&format!("{fitted}<tileoffset x='8' y='-4'/>{tile}"), 1), [12.0, 11.5, 22.0, 16.5]);
}

#[test]
fn a_tile_with_no_shapes_is_the_rectangle_that_it_is_drawn_in() {
    assert_eq!(painted("tilewidth='20' tileheight='20'>", 1), [10.0, 0.0, 30.0, 20.0]);
    assert_eq!(painted("tilewidth='20' tileheight='20' tilerendersize='grid'>", 1), [10.0, 10.0, 20.0, 20.0]);
    assert_eq!(
        painted("tilewidth='10' tileheight='10'><tileoffset x='5' y='0'/>", 1),
        [15.0, 10.0, 25.0, 20.0]
    );
    assert_eq!(painted("tilewidth='10' tileheight='20'>", 1 << 29 | 1), [10.0, 10.0, 30.0, 20.0]);
}

#[test]
fn a_tile_that_is_cut_from_a_larger_image_has_the_size_of_the_cut() {
    let tile = format!(
        "<tile id='0' x='30' y='50' width='10' height='20'><image width='90' height='90'/>{}</tile>",
        collider(0, 10, 10, 10)
    );
    assert_eq!(painted(&format!("tilewidth='90' tileheight='90'>{tile}"), 1), [10.0, 10.0, 20.0, 20.0]);
    let tile =
        json!({"id": 0, "imagewidth": 90, "imageheight": 90, "x": 30, "y": 50, "width": 10, "height": 20});
    let map = tmx(&format!("<tileset firstgid='1' source='set.tsj'/>{}", layer("Walls", "0,0,0,0,1,0")));
    let folder = Folder::with(&[("a.tmx", &map), ("set.tsj", &json!({"tiles": [tile]}).to_string())]);
    assert_eq!(extent(&folder.level(LINK)), [10.0, 0.0, 20.0, 20.0]);
}

#[test]
fn a_tile_that_is_placed_as_an_object_has_its_collision_shapes() {
    let set = |more: &str| {
        format!("tilewidth='10' tileheight='10' {more}><tile id='0'>{}</tile>", collider(0, 5, 5, 5))
    };
    assert_eq!(placed(&set(""), "gid='1' x='10' y='20'"), [10.0, 15.0, 15.0, 20.0]);
    assert_eq!(
        placed(&set(""), "gid='2147483649' x='10' y='20' width='0' height='0'"),
        [15.0, 15.0, 20.0, 20.0]
    );
    let wide = "gid='1' x='0' y='20' width='40' height='20'";
    assert_eq!(placed(&set(""), wide), [0.0, 10.0, 20.0, 20.0]);
    assert_eq!(placed(&set("fillmode='preserve-aspect-fit'"), wide), [10.0, 10.0, 20.0, 20.0]);
    assert_eq!(placed(&set("objectalignment='center'"), wide), [-20.0, 20.0, 0.0, 30.0]);
}

#[test]
fn a_capsule_has_round_ends_and_straight_sides() {
    let body = "<objectgroup name='Walls'><object width='30' height='10'><capsule/></object></objectgroup>";
    let level = Folder::with(&[("a.tmx", &tmx(body))]).level(LINK);
    assert!(is_solid(&level, 0.55, -0.02) && is_solid(&level, 0.05, -0.5) && !is_solid(&level, 0.1, -0.1));
}

#[test]
fn oblong_tiles_keep_their_shapes_on_request_and_otherwise_their_scale_with_a_warning() {
    let map = tmx("<objectgroup name='Walls'><object width='20' height='20'/></objectgroup>");
    let folder = Folder::with(&[("a.tmx", &map.replace("tilewidth='10'", "tilewidth='20'"))]);
    folder.assert_says(LINK, "a.scenario.ron:2:15: warning: the map's tiles are 20 by 10 pixels");
    assert_eq!(extent(&folder.level(LINK)), [0.0, 0.0, 10.0, 20.0]);
    for (proportions, bottom) in [("AsDrawn", 10.0), ("SquareTiles", 20.0)] {
        let link = format!("{LINK}, proportions: {proportions}");
        assert_eq!(
            (extent(&folder.level(&link)), folder.messages(&link)),
            ([0.0, 0.0, 10.0, bottom], vec![])
        );
    }
}

#[test]
fn what_is_not_read_is_warned_of() {
    let shaped = format!("<tile id='1'>{}</tile>", collider(0, 0, 5, 5));
    for (body, expected) in [
        ("<group name='Hills' parallaxx='0.5'/>".to_owned(), "the parallax of `Hills` is not read"),
        (
            "<objectgroup><object><text>Hello</text></object></objectgroup>".to_owned(),
            "a text object is skipped",
        ),
        (format!("<tileset><grid orientation='isometric'/>{shaped}</tileset>"), "isometric grid is not read"),
        (
            format!(
                "<tileset><tile id='0'><animation><frame tileid='1'/></animation></tile>{shaped}</tileset>"
            ),
            "animations are not read",
        ),
        (
            "<tileset><wangsets><wangset><wangcolor name='Wall'/></wangset></wangsets></tileset>".to_owned(),
            "terrains are not read",
        ),
        ("<tileset source='old.json'/>".to_owned(), "the JSON of Tiled 1.1 or older"),
    ] {
        let old = r#"{"tileproperties": {"0": {"solid": true}}}"#;
        let messages = Folder::with(&[("a.tmx", &tmx(&body)), ("old.json", old)]).messages(LINK);
        assert!(messages.iter().any(|it| it.contains("warning") && it.contains(expected)), "{messages:#?}");
    }
    let mut project = ldtk::with_an_enemy();
    project["defs"]["layers"][0]["parallaxFactorX"] = json!(0.5);
    project["levels"][0]["bgRelPath"] = json!("sky.png");
    let messages = ldtk::folder(&project).messages(ldtk::LINK).join("\n");
    assert!(
        messages.contains("parallax of `Collisions`") && messages.contains("background image"),
        "{messages}"
    );
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_tile_that_is_drawn_at_the_cells_size_keeps_its_shapes_share_of_the_cell(
        width in 1..8_u32, height in 1..8_u32, across: bool, down: bool, diagonally: bool,
    ) {
        // The shape is the top left half by fifth of the tile.
        let tile = format!("<tile id='0'>{}</tile>", collider(0, 0, 5 * width, 2 * height));
        let set = format!("tilewidth='{}' tileheight='{}' tilerendersize='grid'>{tile}", 10 * width, 10 * height);
        let (wide, high) = if diagonally { (2.0, 5.0) } else { (5.0, 2.0) };
        let (left, top) = (if across { 20.0 - wide } else { 10.0 }, if down { 20.0 - high } else { 10.0 });
        let gid = u32::from(across) << 31 | u32::from(down) << 30 | u32::from(diagonally) << 29 | 1;
        prop_assert_eq!(painted(&set, gid), [left, top, left + wide, top + high]);
    }

    #[test]
    fn a_tile_has_the_same_walls_painted_and_placed(
        size in (10..30_u32, 10..30_u32), corner in (0..5_u32, 0..5_u32), flips in 0..4_u32,
    ) {
        let tile = format!("<tile id='0'>{}</tile>", collider(corner.0, corner.1, 4, 3));
        let set = format!("tilewidth='{}' tileheight='{}'><tileoffset x='2' y='3'/>{tile}", size.0, size.1);
        let gid = flips << 30 | 1;
        let object = format!("gid='{gid}' x='10' y='20' width='{}' height='{}'", size.0, size.1);
        prop_assert_eq!(placed(&set, &object), painted(&set, gid));
    }

    #[test]
    fn an_ldtk_tile_of_another_size_shares_its_pivot_with_its_cell(size in 1..5_u32, pivot in (0..3_u8, 0..3_u8)) {
        let (size, pivot) = (5.0 * size as f32, Vec2::new(pivot.0.into(), pivot.1.into()) / 2.0);
        let mut tiles = ldtk::tiles("Walls", &[]);
        (tiles["__gridSize"], tiles["gridTiles"]) = (json!(10), json!([{"px": [20, 30], "t": 0}]));
        let definition = json!({"identifier": "Walls", "tilePivotX": pivot.x, "tilePivotY": pivot.y});
        let defs = json!({"layers": [definition], "tilesets": [{"uid": 4, "tileGridSize": size}]});
        let project = json!({"defaultGridSize": 10, "defs": defs, "levels": [ldtk::level("One", json!([tiles]))]});
        let corner = Vec2::new(20.0, 30.0) + pivot * 10.0 - pivot * size;
        let level = ldtk::folder(&project).level(ldtk::LINK);
        prop_assert_eq!(extent(&level), [corner.x, corner.y, corner.x + size, corner.y + size]);
    }
}
