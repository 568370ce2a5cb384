use lookout_project::{Document, Role};
use lookout_sim::def::LevelDef;
use proptest::{prelude::*, sample::Index};

use crate::{ldtk, support::*, tiled};

const JUNK: [&str; 14] = [
    "",
    "0",
    "-1",
    "1e308",
    "1e-300",
    "NaN",
    "4294967295",
    "99999999999999999999",
    "é",
    "\"",
    "<",
    "[]",
    "null",
    "\0",
];

fn files() -> [(&'static str, String); 5] {
    let objects = "<objectgroup name='Guards' offsetx='1'><object gid='1' x='3' y='4' width='5' height='6' rotation='7'/>
        <object x='1' y='2'><polygon points='0,0 9,9 9,0 0,9'/></object></objectgroup>";
    let body = format!(
        "<tileset firstgid='1' source='set.tsx'/>{}{objects}",
        tiled::packed("zlib", &[1, 2, 3, 0, 1, 9])
    );
    [
        ("a.tmx", tmx(&body)),
        ("set.tsx", tiled::TILESET.to_owned()),
        ("a.tmj", tiled::JSON_MAP.to_owned()),
        ("a.ldtk", ldtk::with_an_enemy().to_string()),
        ("a.map", grid_map("@.W .T.")),
    ]
}

/// Replaces a number, or else cuts in anywhere.
fn damaged(text: &str, place: Index, junk: &str, on_a_number: bool) -> Vec<u8> {
    let mut bytes = text.as_bytes().to_vec();
    let numbers: Vec<_> = (0..bytes.len()).filter(|&at| bytes[at].is_ascii_digit()).collect();
    let at = if on_a_number { *place.get(&numbers) } else { place.index(bytes.len()) };
    let length = bytes[at..].iter().take_while(|it| it.is_ascii_digit()).count().max(1);
    bytes.splice(at..at + length, junk.bytes());
    bytes
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn a_damaged_map_gives_finite_walls_or_an_error_that_names_a_file(
        victim in 0..5_usize,
        place: Index,
        junk in prop::sample::select(&JUNK[..]),
        on_a_number in prop::bool::weighted(0.7),
    ) {
        let (files, folder) = (files(), Folder::with(&[]));
        let (name, text) = &files[victim];
        files[..2].iter().for_each(|(name, text)| folder.write(name, text));
        folder.write(name, damaged(text, place, junk, on_a_number));
        match Document::default().map(&folder.path(&name.replace("set.tsx", "a.tmx")), None) {
            Err(fault) => prop_assert!(fault.is_error() && std::path::Path::new(&fault.file).is_file(), "{fault}"),
            Ok(map) => for role in [Role::Wall, Role::usual_guard(), Role::Patrol, Role::Door, Role::USUAL_LAMP, Role::Start] {
                let mut link = LevelDef::default();
                map.parts().iter().for_each(|part| Role::set(&mut link, &part.name, Some(role.clone())));
                let built = map.build(&link);
                let corners = built.level.walls.iter().flat_map(|wall| wall.rings().flatten());
                let doors = built.level.doors.iter().flat_map(|door| [&door.from, &door.to]);
                let lamps = built.level.lamps.iter().map(|lamp| &lamp.at);
                let guards = built.guards.iter().map(|guard| &guard.at);
                let mut places = corners.chain(doors).chain(lamps).chain(guards).flatten();
                prop_assert!(places.all(|it| it.is_finite()));
            },
        }
    }
}
