//! Doors, lamps and the player's start.

use lookout_project::{Document, Role};
use lookout_sim::def::DoorDef;
use proptest::prelude::*;

use crate::support::*;

const LINK: &str = "file: \"a.tmx\"";

/// A wall along the top row with a doorway in its middle, and these objects.
fn hall(objects: &str) -> Folder {
    let body = layer("Walls", "1,0,1,0,0,0") + &format!("<objectgroup name='Things'>{objects}</objectgroup>");
    Folder::with(&[("a.tmx", &tmx(&body))])
}

fn ends(door: &DoorDef) -> [[f32; 2]; 2] {
    [door.from, door.to].map(|end| end.map(|it| (it * 1000.0).round() / 1000.0))
}

#[test]
fn a_door_spans_its_doorway_however_it_is_drawn() {
    for object in [
        "x='10' width='10' height='10'>",
        "x='11' y='4' width='8' height='2'>",
        "x='10' y='6' width='2' height='10' rotation='-90'>",
        "x='13' y='5'><point/>",
        "x='10' y='5'><polyline points='0,0 10,0'/>",
    ] {
        let level = hall(&format!("<object type='Door' {object}</object>"))
            .level(&format!(r#"{LINK}, doors_from: ["Door"]"#));
        assert_eq!(ends(&level.doors[0]), [[1.0, -0.5], [2.0, -0.5]], "{object}");
    }
}

#[test]
fn a_door_has_its_objects_name_and_ticks_and_scripts_can_use_it() {
    let locked = properties(&[("locked", "true"), ("open", "false")]);
    let folder =
        hall(&format!("<object name='vault' type='Door' x='10' width='10' height='10'>{locked}</object>"));
    let script = r#"targets: [(name: "thief", at: (1.5, -1.2), script: [OpenDoor("vault")])]"#;
    let (project, id) = folder.open(&format!(r#"level: ({LINK}, doors_from: ["Door"]), {script}"#));
    let door = project.document().scenario(&id, &[]).to_result().unwrap().def.level.doors[0].clone();
    assert_eq!((door.name.as_str(), door.locked, door.open), ("vault", true, false));
}

#[test]
fn a_tile_object_is_one_door_whatever_collision_shapes_it_has() {
    let shape = "<objectgroup><object name='leaf' width='10' height='2'/></objectgroup>";
    let tileset = format!("<tileset firstgid='1'><tile id='0' type='Door'>{shape}</tile></tileset>");
    let map = tmx(&(tileset + "<objectgroup name='Things'><object gid='1' y='10'/></objectgroup>"));
    let level = Folder::with(&[("a.tmx", &map)]).level(&format!(r#"{LINK}, doors_from: ["Door"]"#));
    assert_eq!((level.doors.len(), level.walls.len()), (1, 0));
}

#[test]
fn a_door_that_a_wall_runs_through_is_warned_of() {
    let messages = hall("<object type='Door' width='10' height='10'/>")
        .messages(&format!(r#"{LINK}, doors_from: ["Door"]"#));
    assert!(messages[0].contains("a wall runs through the door `Door` at (0.5, -0.5)"), "{messages:#?}");
}

#[test]
fn a_lamp_shines_as_far_as_the_link_says_or_as_it_is_drawn() {
    let folder = hall(
        "<object type='Lamp' x='5' y='15'><point/></object>
         <object type='Lamp' name='fire' x='-10' y='-10' width='40' height='40'><ellipse/></object>",
    );
    let lamps = folder
        .level(&format!(r#"{LINK}, metres_per_tile: 2.0, lamps_from: [(name: "Lamp", radius: 9.0)]"#))
        .lamps;
    let found = Vec::from_iter(lamps.iter().map(|it| (it.name.as_deref(), it.at, it.radius)));
    assert_eq!(found, [(Some("Lamp"), [1.0, -3.0], 9.0), (Some("fire"), [2.0, -2.0], 4.0)]);
}

#[test]
fn a_start_brings_the_player_unless_the_scenario_has_its_own() {
    let folder = hall(
        "<object name='Spawn' x='5' y='15'><point/></object><object name='Spawn' x='25' y='15'><point/></object>",
    );
    let link = format!(r#"{LINK}, starts_from: ["Spawn"]"#);
    let targets = |own: &str| {
        let (project, id) = folder.open(&format!("level: ({link}), targets: [{own}]"));
        let targets = project.document().scenario(&id, &[]).to_result().unwrap().def.targets.clone();
        Vec::from_iter(targets.iter().map(|it| format!("{} {}", it.name, it.at[0])))
    };
    assert_eq!(targets(""), ["player 0.5", "player 2 2.5"]);
    assert_eq!(targets(r#"(name: "player", at: (1.5, -1.5))"#), ["player 1.5", "player 2 2.5"]);
}

#[test]
fn a_level_file_passes_on_its_maps_doors_lamps_and_start() {
    let folder = hall(
        "<object type='Door' x='10' width='10' height='10'/><object type='Lamp' y='15'/><object type='Start' x='5' y='15'/>",
    );
    let roles = r#"doors_from: ["Door"], lamps_from: [(name: "Lamp")], starts_from: ["Start"]"#;
    folder.write("hall.level.ron", format!("Level(format: 1, {LINK}, {roles}, lamps: [(at: (1, -1))])"));
    let scenario = folder.scenario(r#"file: "hall.level.ron""#);
    assert_eq!([scenario.level.doors.len(), scenario.level.lamps.len(), scenario.targets.len()], [1, 2, 1]);
}

#[test]
fn roles_are_suggested_by_name_and_never_taken_unasked() {
    let names =
        ["IronDoor", "Wall torch", "PlayerStart", "Enemy spawn", "Guard route", "Door key", "Zombie spawn"];
    let folder = hall(&names.map(|name| format!("<object type='{name}' x='15' y='15'/>")).concat());
    let roles = Role::all(&Document::default().map(&folder.path("a.tmx"), None).unwrap().suggested_link());
    let expected = [Role::Door, Role::USUAL_LAMP, Role::Start, Role::usual_guard(), Role::Patrol].map(Some);
    assert_eq!(names.map(|name| roles.get(name).cloned())[..], [&expected[..], &[None, None]].concat());
    let scenario = folder.scenario(LINK);
    assert_eq!(
        [
            scenario.level.doors.len(),
            scenario.level.lamps.len(),
            scenario.targets.len(),
            scenario.guards.len()
        ],
        [0; 4]
    );
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn painted_doors_lie_across_their_doorways(width in 1..4_usize, depth in 1..4_usize, from in 1..4_usize, upright: bool) {
        let layer = |name: &str, is_door: bool| {
            let cell = |index: usize| {
                let (along, across) = if upright { (index / 8, index % 8) } else { (index % 8, index / 8) };
                let is_painted = (2..2 + depth).contains(&across) && (from..from + width).contains(&along) == is_door;
                if is_painted { "1" } else { "0" }
            };
            layer(name, &Vec::from_iter((0..64).map(cell)).join(","))
        };
        let map = tmx(&(layer("Walls", false) + &layer("Doors", true))).replace("width='3' height='2'", "width='8' height='8'");
        let level = Folder::with(&[("a.tmx", &map)]).level(&format!(r#"{LINK}, doors_from: ["Doors"]"#));
        let middle = 2.0 + depth as f32 / 2.0;
        let mut expected = [from, from + width].map(|it| if upright { [middle, -(it as f32)] } else { [it as f32, -middle] });
        if level.doors[0].from != expected[0] {
            expected.reverse();
        }
        prop_assert_eq!((level.doors.len(), ends(&level.doors[0])), (1, expected));
    }
}
