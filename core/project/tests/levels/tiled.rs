use std::io::Write;

use base64::{Engine, prelude::BASE64_STANDARD};
use flate2::{Compression, write};
use lookout_sim::def::{LevelDef, PatrolStyle};

use crate::support::*;

const LINK: &str = "file: \"a.tmx\"";

/// Its first tile has a collision shape along the left of its top edge.
pub const TILESET: &str = "<tileset tilewidth='10' tileheight='10'>
    <tile id='0'><objectgroup><object x='0' y='0' width='5' height='2'/></objectgroup></tile>
    <tile id='1' type='Crate'/>
    <tile id='2'><properties><property name='collides' type='bool' value='true'/></properties></tile></tileset>";

pub const JSON_MAP: &str = r#"{"type": "map", "orientation": "orthogonal", "infinite": true, "width": 3, "height": 2,
"tilewidth": 10, "tileheight": 10, "tilesets": [{"firstgid": 1, "source": "set.tsx"}], "layers": [
  {"type": "group", "name": "All", "offsetx": 10, "layers": [
    {"type": "tilelayer", "name": "Things", "chunks": [{"x": -2, "y": 0, "width": 2, "height": 1, "data": [0, 3]}]}]},
  {"type": "objectgroup", "name": "Walls", "objects": [
    {"x": 10, "y": 10, "polygon": [{"x": 0, "y": 0}, {"x": 12, "y": 0}, {"x": 0, "y": 12}]},
    {"x": 20, "y": 0, "width": 10, "height": 10, "ellipse": true}]}]}"#;

fn folder(body: &str) -> Folder {
    Folder::with(&[("a.tmx", &tmx(body)), ("set.tsx", TILESET)])
}

fn objects(objects: &str) -> LevelDef {
    let body =
        format!("<tileset firstgid='1' source='set.tsx'/><objectgroup name='Walls'>{objects}</objectgroup>");
    folder(&body).level(LINK)
}

pub fn packed(compression: &str, tiles: &[u32]) -> String {
    let bytes: Vec<_> = tiles.iter().flat_map(|tile| tile.to_le_bytes()).collect();
    let mut out = Vec::new();
    let written = match compression {
        "zlib" => write::ZlibEncoder::new(&mut out, Compression::fast()).write_all(&bytes),
        "gzip" => write::GzEncoder::new(&mut out, Compression::fast()).write_all(&bytes),
        "zstd" => out.write_all(&ruzstd::encoding::compress_to_vec(
            &bytes[..],
            ruzstd::encoding::CompressionLevel::Fastest,
        )),
        _ => out.write_all(&bytes),
    };
    written.expect("memory takes it");
    let data = format!(
        "<data encoding='base64' compression='{compression}'>\n {}\n</data>",
        BASE64_STANDARD.encode(out)
    );
    format!("<layer name='Walls' width='3' height='2'>{data}</layer>")
}

#[test]
fn every_way_of_storing_tiles_gives_the_same_walls() {
    let tags = "<tile gid='9'/><tile/><tile/><tile/><tile gid='9'/><tile gid='9'/>";
    let mut bodies = Vec::from(["", "zlib", "gzip", "zstd"].map(|it| packed(it, &[9, 0, 0, 0, 9, 9])));
    bodies.push(layer("Walls", "9,0,0,\n0,9,9"));
    bodies.push(format!("<layer name='Walls' width='3' height='2'><data>{tags}</data></layer>"));
    for body in bodies {
        assert_eq!(drawn(&folder(&body).level(LINK), 3, 2), "#.. .##", "{body}");
    }
}

#[test]
fn flags_on_an_empty_cell_leave_it_empty() {
    let body = layer("Walls", &format!("{},{},0,0,0,0", 0xf000_0000_u32, 0xf000_0009_u32));
    assert_eq!(drawn(&folder(&body).level(LINK), 3, 2), ".#. ...");
}

#[test]
fn a_collision_shape_is_flipped_diagonally_first() {
    // Where the shape's middle, at (2.5, 1) pixels, must end up.
    for (flags, x, y) in
        [(0, 0.25, 0.1), (8, 0.75, 0.1), (4, 0.25, 0.9), (2, 0.1, 0.25), (10, 0.9, 0.25), (6, 0.1, 0.75)]
    {
        let tiles = layer("Anything", &format!("{},0,0,0,0,0", flags << 28 | 1_u32));
        let level = folder(&format!("<tileset firstgid='1' source='set.tsx'/>{tiles}")).level(LINK);
        let middle = level.walls[0].points.iter().map(|&it| glam::Vec2::from(it)).sum::<glam::Vec2>() / 4.0;
        assert!(middle.distance([x, -y].into()) < 0.002, "flags {flags}: {middle}");
    }
}

#[test]
fn an_object_turns_clockwise_about_its_origin() {
    assert_eq!(
        drawn(&objects("<object x='10' y='0' width='20' height='10' rotation='90'/>"), 3, 2),
        "#.. #.."
    );
}

#[test]
fn the_origin_of_a_tile_object_is_its_bottom_left_corner() {
    assert_eq!(drawn(&objects("<object gid='9' x='10' y='20' width='20' height='10'/>"), 3, 2), "... .##");
    let turned = "<object gid='9' x='10' y='0' width='20' height='10' rotation='90'/>";
    assert_eq!(drawn(&objects(turned), 3, 2), ".#. .#.");
}

#[test]
fn a_line_is_a_thin_wall_whose_points_are_relative() {
    let level = objects("<object x='10' y='5'><polyline points='0,0 10,10'/></object>");
    assert_eq!((&level.walls[0].points[..], level.walls[0].closed), (&[[1.0, -0.5], [2.0, -1.5]][..], false));
}

#[test]
fn an_ellipse_leaves_its_corners_free() {
    let level = objects("<object x='0' y='0' width='30' height='20'><ellipse/></object>");
    assert!(is_solid(&level, 0.2, -1.0) && !is_solid(&level, 0.2, -0.2));
}

#[test]
fn a_name_matches_a_layer_at_any_depth_and_offsets_add_up() {
    let inner = "<objectgroup name='Stuff' offsety='10'><object width='10' height='10'/></objectgroup>";
    let folder =
        folder(&format!("<group name='A' offsetx='10'><group name='B' offsetx='10'>{inner}</group></group>"));
    for name in ["Stuff", "A"] {
        assert_eq!(drawn(&folder.level(&format!("{LINK}, walls_from: [\"{name}\"]")), 3, 2), "... ..#");
    }
}

#[test]
fn the_guess_goes_by_names_and_properties_and_a_list_replaces_it() {
    let layers = [("Floor", "9,9,9,9,9,3"), ("OuterWalls", "9,0,0,0,0,0"), ("Wall shadows", "0,9,0,0,0,0")];
    let body = layers.map(|(name, csv)| layer(name, csv)).concat() + &layer("Props", "0,0,0,2,0,0");
    let folder = folder(&format!("<tileset firstgid='1' source='set.tsx'/>{body}"));
    assert_eq!(drawn(&folder.level(LINK), 3, 2), "#.. -.#");
    assert_eq!(drawn(&folder.level(&format!("{LINK}, walls_from: [\"Wall shadows\"]")), 3, 2), ".#. ...");
}

#[test]
fn a_class_outranks_its_layer_whether_it_is_written_class_or_type() {
    let folder = folder(
        "<objectgroup name='Walls'><object width='10' height='10'/><object x='10' width='10' height='10' type='Desk'/>
         <object x='20' width='10' height='10' class='Desk'/></objectgroup>",
    );
    let level = folder
        .level(&format!("{LINK}, walls_from: [\"Walls\"], cover_from: [(name: \"Desk\", height: 0.8)]"));
    assert_eq!((drawn(&level, 3, 1).as_str(), level.walls[0].height), ("#--", Some(0.8)));
}

#[test]
fn a_json_map_can_name_an_xml_tileset_and_an_infinite_one_ends_with_its_chunks() {
    let level = Folder::with(&[("a.tmj", JSON_MAP), ("set.tsx", TILESET)]).level("file: \"a.tmj\"");
    assert_eq!(drawn(&level, 3, 2), "#.# .#.");
    assert_eq!(level.bounds.map(|it| it.min[0]), Some(-1.0));
    assert!(!is_solid(&Folder::with(&[("a.tmj", JSON_MAP)]).level("file: \"a.tmj\""), 2.05, -0.05));
}

#[test]
fn an_instance_takes_from_its_template_what_it_does_not_override() {
    let template = r#"{"type": "template", "tileset": {"firstgid": 5, "source": "..\\set.tsj"},
        "object": {"gid": 5, "width": 10, "height": 10}}"#;
    let tileset = r#"{"tilewidth": 10, "tileheight": 10, "tiles": [{"id": 0, "type": "Pillar"}]}"#;
    let map = tmx("<objectgroup name='Things'><object template='parts/it.tj' x='0' y='10'/>
        <object template='parts/it.tj' x='10' y='20' width='20'/></objectgroup>");
    let folder = Folder::with(&[("a.tmx", &map), ("parts/it.tj", template), ("set.tsj", tileset)]);
    assert_eq!(drawn(&folder.level(LINK), 3, 2), "#.. .##");
}

#[test]
fn a_guard_walks_its_own_line_or_else_the_nearest_patrol() {
    let folder = folder(
        "<objectgroup name='People'><object name='gate' x='5' y='5'><polyline points='0,0 0,10'/></object>
         <object x='15' y='5' rotation='90'><point/></object><object x='25' y='5'><point/></object></objectgroup>
         <objectgroup name='Ways'><object x='25' y='6'><polygon points='0,0 0,10 -5,10'/></object></objectgroup>",
    );
    assert_eq!(folder.scenario(LINK).guards, []);
    let link =
        format!("{LINK}, guards_from: [(name: \"People\", preset: \"sentry\")], patrols_from: [\"Ways\"]");
    let guards = folder.scenario(&link).guards;
    let found: Vec<_> =
        guards.iter().map(|it| (it.name.as_str(), it.at, it.facing, it.patrol.len())).collect();
    assert_eq!(
        found,
        [
            ("gate", [0.5, -0.5], -90.0, 2),
            ("guard", [1.5, -0.5], -90.0, 0),
            ("guard 2", [2.5, -0.5], -90.0, 3)
        ]
    );
    assert_eq!(
        [guards[0].patrol_style, guards[2].patrol_style],
        [PatrolStyle::BackAndForth, PatrolStyle::Loop]
    );
}

#[test]
fn what_is_skipped_is_a_warning_at_its_line() {
    let folder = folder(&format!(
        "<tileset firstgid='1' source='gone.tsx'/>\n<imagelayer name='Sky'/>{}",
        layer("Walls", "1,0,0,0,0,0")
    ));
    assert_eq!(drawn(&folder.level(LINK), 3, 1), "#..");
    folder.assert_says(LINK, "a.tmx:2:1: warning: `gone.tsx` is skipped");
    folder.assert_says(LINK, "a.tmx:3:1: warning: `Sky` is skipped");
}

#[test]
fn a_map_with_no_walls_says_so() {
    folder(&layer("Sand", "1,1,1,1,1,1"))
        .assert_says(LINK, "a.scenario.ron:2:15: warning: this map has no walls");
}

#[test]
fn a_fault_is_named_at_its_line() {
    let huge = "<layer name='Big' width='90000' height='90000'><data encoding='csv'>1</data></layer>";
    for (text, expected) in [
        (tmx("").replace("orthogonal", "isometric"), "a.tmx:1:1: isometric maps are not supported"),
        (tmx("").replace("orthogonal", "hexagonal"), "a.tmx:1:1: hexagonal maps are not supported"),
        (tmx(&layer("Walls", "1,2")), "a.tmx:2:42: in `Walls`: it has 2 tiles for 6 cells"),
        (
            tmx(&packed("zlib", &vec![0; 1 << 20])),
            "a.tmx:2:42: in `Walls`: it has more tiles than its 6 cells",
        ),
        (tmx(huge), "a.tmx:2:48: in `Big`: the map is too large"),
        (
            tmx("<objectgroup name='A'>\n<object x='NaN'/></objectgroup>"),
            "a.tmx:3:1: in `A`: `x` must be a number",
        ),
        (tmx("<group>"), "a.tmx:3:1: this file is damaged"),
        (tmx(&"<group>".repeat(9000)), "a.tmx:2:442: tags are nested too deeply; the limit is 64"),
        (TILESET.to_owned(), "a.tmx:1:1: this is not a Tiled map"),
        (JSON_MAP.replace("[0, 3]", "[0]"), "a.tmx:4:56: in `Things`: it has 1 tiles for 2 cells"),
        (JSON_MAP.replace("[0, 3]", "[0 3]"), "a.tmx:4:110: this file is damaged"),
    ] {
        Folder::with(&[("a.tmx", &text)]).assert_says(LINK, expected);
    }
}
