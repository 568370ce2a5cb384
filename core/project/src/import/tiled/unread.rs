//! Finds what a Tiled file has that could bear on its walls, and is not read.

use std::collections::BTreeSet;

use super::element::Element;
use crate::import::{
    Map,
    guess::{self, Hint},
    labels::Placement,
    source::Text,
};

/// Warns of each such thing in this element, however deep.
pub(super) fn warn(element: &Element, file: &Text, map: &mut Map) {
    for note in notes(element) {
        map.skip(|| file.warning(element.at, note));
    }
    element.children.iter().for_each(|child| warn(child, file, map));
}

fn notes(element: &Element) -> Vec<String> {
    let name = element.get("name").unwrap_or("Unnamed layer");
    let mut notes = Vec::new();
    let mut note_if = |is_so: bool, note: &dyn Fn() -> String| notes.extend(is_so.then(note));
    match element.tag.as_str() {
        "imagelayer" => note_if(true, &|| format!("`{name}` is skipped: it is an image layer")),
        "object" => note_if(element.child("text").is_some(), &|| "a text object is skipped".to_owned()),
        "layer" | "objectgroup" | "group" => {
            let scrolls = ["parallaxx", "parallaxy"].iter().any(|key| element.number(key, 1.0) != Ok(1.0));
            note_if(scrolls, &|| {
                format!("the parallax of `{name}` is not read, so it lies where it would without any")
            });
        }
        // XML's names, and JSON's.
        "wangcolor" | "terrain" | "colors" | "terrains" => {
            let is_wall = guess::of_thing(name, Placement::Cell) == Hint::Wall;
            note_if(is_wall, &|| {
                format!("terrains are not read, so `{name}` makes no walls; give its tiles a class")
            });
        }
        "tileset" => {
            let has_shapes =
                |tile: &&Element| tile.all("objectgroup").any(|group| group.child("object").is_some());
            let shaped =
                BTreeSet::from_iter(element.all("tile").filter(has_shapes).filter_map(|tile| tile.get("id")));
            let is_isometric =
                element.child("grid").is_some_and(|it| it.get("orientation") == Some("isometric"));
            note_if(is_isometric && !shaped.is_empty(), &|| {
                "this tileset's isometric grid is not read, so its collision shapes are misplaced".to_owned()
            });
            let mut plain = element.all("tile").filter(|tile| !has_shapes(tile));
            let borrows = plain.any(|tile| frames(tile).any(|frame| shaped.contains(frame)));
            note_if(borrows, &|| {
                "animations are not read, so a tile lacks the collision shapes that only its frames have"
                    .to_owned()
            });
        }
        _ => {}
    }
    let is_old_json = ["propertytypes", "tileproperties"].iter().any(|tag| element.child(tag).is_some())
        || element.tag == "tile" && element.attributes.is_empty() && !element.children.is_empty();
    note_if(is_old_json, &|| {
        "properties and tiles in the JSON of Tiled 1.1 or older are not read; save the file again in Tiled"
            .to_owned()
    });
    notes
}

/// The ids of the tiles in an animation.
fn frames(tile: &Element) -> impl Iterator<Item = &str> {
    let frames = tile.all("animation").flat_map(|it| std::iter::once(it).chain(&it.children));
    frames.filter_map(|frame| frame.get("tileid"))
}
