use glam::Vec2;
use lookout_sim::{Fixtures, Level};
use proptest::prelude::*;

use crate::support::*;

const LINK: &str = "file: \"a.map\"";

fn folder(rows: &str) -> Folder {
    Folder::with(&[("a.map", &grid_map(rows))])
}

#[test]
fn each_letter_is_its_terrain_and_the_map_is_not_mirrored() {
    assert_eq!(drawn(&folder("@OT. GSW.").level(LINK), 4, 2), "###. ..~.");
}

#[test]
fn neighbouring_cells_make_one_outline_and_a_room_is_a_hole_in_it() {
    let level = folder("@@TT @..T @@@@").level(LINK);
    let rings: Vec<_> = level.walls.iter().map(|wall| Vec::from_iter(wall.rings().map(Vec::len))).collect();
    assert_eq!(rings, [[4, 4]]);
}

#[test]
fn a_room_inside_a_solid_mass_is_floor_with_walls_round_it() {
    let folder = folder("@@@@@ @...@ @@@@@");
    let (project, id) = folder.open(&format!("level: ({LINK}), targets: [(name: \"a\", at: (1.5, -1.5))]"));
    let resolved = project.document().scenario(&id, &[]);
    assert_eq!(resolved.diagnostics, []);
    let def = resolved.value.unwrap().def.level;
    let (level, fixtures) = (Level::new(&def), Fixtures::new(&def));
    let (from, to) = (Vec2::new(1.5, -1.5), Vec2::new(3.5, -1.5));
    assert_eq!(level.navigation(&fixtures).route(from, to).points, [from, to]);
    let stopped = level.first_solid(&fixtures, from.extend(1.0), Vec2::new(9.5, -1.5).extend(1.0));
    assert_eq!(stopped.map(|it| it.x), Some(4.0));
}

#[test]
fn water_stops_feet_and_not_eyes_and_nobody_walks_round_the_edge_of_the_map() {
    let def = folder(".W. .W.").level(LINK);
    let (level, fixtures) = (Level::new(&def), Fixtures::new(&def));
    let (from, to) = (Vec2::new(0.5, -0.5), Vec2::new(2.5, -0.5));
    assert!(level.is_clear(&fixtures, from.extend(0.1), to.extend(0.1)));
    assert!(level.navigation(&fixtures).route(from, to).partial);
}

#[test]
fn a_thin_body_takes_the_straight_lines_between_corners() {
    let level = Level::new(&folder("..... ..@.. ..@..").level(LINK));
    let route = level.navigation_for(0.003).route(Vec2::new(0.5, -2.5), Vec2::new(4.5, -2.5));
    let optimum = 1.0 + 2.0 * 4.5_f32.sqrt();
    assert!((route.length() - optimum).abs() < 0.02, "{route:?}");
}

#[test]
fn a_fault_is_named_at_its_line_and_column() {
    let head = "type octile\nheight 2\nwidth 3\nmap\n";
    for (text, expected) in [
        (format!("{head}...\n.x.\n"), "a.map:6:2: 'x' is no terrain"),
        (format!("{head}...\n..\n"), "a.map:6:1: this row has 2 cells, and the width is 3"),
        (format!("{head}...\n"), "a.map:6:1: the map ends after 1 of its 2 rows"),
        (format!("{head}...\n...\n...\n"), "a.map:7:1: the height is 2"),
        ("height 90000\nwidth 90000\nmap\n".to_owned(), "a.map:3:1: 90000 by 90000 is over"),
        ("// Game: Quake\n".to_owned(), "a.map:1:1: a Moving AI map begins with"),
    ] {
        Folder::with(&[("a.map", &text)]).assert_says(LINK, expected);
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn merged_outlines_fill_exactly_the_cells_that_were_walls(rows in prop::collection::vec("[.@@W]{9}", 9)) {
        let rows = rows.join(" ");
        prop_assert_eq!(drawn(&folder(&rows).level(LINK), 9, 9), rows.replace('@', "#").replace('W', "~"));
    }
}
