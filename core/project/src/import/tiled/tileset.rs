//! What each tile is: its class, its size and its collision shapes.

use std::{collections::BTreeMap, rc::Rc};

use glam::{DAffine2, DVec2};
use lookout_schema::Diagnostic;

use super::{
    element::Element,
    shape::{Form, Shape},
};
use crate::import::{Role, guess, source::Text};

const FLIPPED_ACROSS: u32 = 1 << 31;
const FLIPPED_DOWN: u32 = 1 << 30;
const FLIPPED_DIAGONALLY: u32 = 1 << 29;
/// A fourth flag belongs to hexagonal maps, and can be left over from one.
const NUMBER: u32 = (1 << 28) - 1;

#[derive(Debug, Default)]
pub(super) struct Tileset {
    size: DVec2,
    offset: DVec2,
    /// The point of a tile object that is its origin, as shares of its size.
    anchor: DVec2,
    tiles: BTreeMap<u32, Tile>,
}

#[derive(Debug, Default)]
struct Tile {
    /// Its class, and ticked properties such as `collides`.
    names: Vec<String>,
    size: DVec2,
    shapes: Vec<Shape>,
}

impl Tileset {
    /// Stands in for a file that is not there.
    pub fn missing() -> Self {
        Self { anchor: DVec2::Y, ..Self::default() }
    }

    pub fn read(set: &Element, file: &Text) -> Result<Self, Diagnostic> {
        let fail = |at: &Element, message| file.error(at.at, message);
        let size = set.pair("tilewidth", "tileheight").map_err(|it| fail(set, it))?;
        let offset = set.child("tileoffset").map_or(Ok(DVec2::ZERO), |offset| offset.pair("x", "y"));
        let mut tiles = BTreeMap::new();
        for tile in set.all("tile") {
            let number = tile.whole("id").map_err(|it| fail(tile, it))?.unwrap_or(0);
            tiles.insert(number, Tile::read(tile).map_err(|it| fail(tile, it))?);
        }
        let anchor = match set.get("objectalignment") {
            Some("topleft") => (0.0, 0.0),
            Some("top") => (0.5, 0.0),
            Some("topright") => (1.0, 0.0),
            Some("left") => (0.0, 0.5),
            Some("center") => (0.5, 0.5),
            Some("right") => (1.0, 0.5),
            Some("bottom") => (0.5, 1.0),
            Some("bottomright") => (1.0, 1.0),
            _ => (0.0, 1.0),
        };
        Ok(Self { size, offset: offset.map_err(|it| fail(set, it))?, anchor: anchor.into(), tiles })
    }
}

impl Tile {
    fn read(tile: &Element) -> Result<Self, String> {
        let flags = tile.flags().filter(|flag| guess::of_cells(flag) == Some(Role::Wall));
        let size = match tile.child("image") {
            Some(image) => image.pair("width", "height")?,
            None => tile.pair("imagewidth", "imageheight")?,
        };
        let objects = tile.all("objectgroup").flat_map(|group| group.all("object"));
        let mut shapes = objects.map(Shape::of).collect::<Result<Vec<_>, _>>()?;
        shapes.retain(|shape| !matches!(shape.form, Form::Point | Form::Text));
        Ok(Self { names: flags.chain(tile.class()).map(str::to_owned).collect(), size, shapes })
    }
}

/// The tilesets of a map or a template, by their first tile's number.
#[derive(Debug, Default)]
pub(super) struct Tilesets(pub BTreeMap<u32, Rc<Tileset>>);

/// A tile as it is placed, flips and all.
#[derive(Default)]
pub(super) struct Placed {
    pub names: Vec<String>,
    /// From the top left corner, in pixels.
    pub shapes: Vec<Shape>,
    pub size: DVec2,
    pub offset: DVec2,
    pub anchor: DVec2,
}

pub(super) fn is_empty(gid: u32) -> bool {
    gid & NUMBER == 0
}

impl Tilesets {
    /// A tile that no tileset describes is a plain one of the `usual` size.
    pub fn place(&self, gid: u32, usual: DVec2) -> Placed {
        let Some((first, set)) = self.0.range(..=gid & NUMBER).next_back() else {
            return Placed { size: usual, anchor: DVec2::Y, ..Placed::default() };
        };
        let plain = Tile::default();
        let tile = set.tiles.get(&((gid & NUMBER) - first)).unwrap_or(&plain);
        let mut size =
            [tile.size, set.size].into_iter().find(|size| size.min_element() > 0.0).unwrap_or(usual);
        let mut flip = DAffine2::IDENTITY;
        if gid & FLIPPED_DIAGONALLY != 0 {
            (flip, size) = (DAffine2::from_cols(DVec2::Y, DVec2::X, DVec2::ZERO), DVec2::new(size.y, size.x));
        }
        for (flag, axis) in [(FLIPPED_ACROSS, DVec2::X), (FLIPPED_DOWN, DVec2::Y)] {
            if gid & flag != 0 {
                flip =
                    DAffine2::from_translation(axis * size) * DAffine2::from_scale(1.0 - 2.0 * axis) * flip;
            }
        }
        let shapes = tile.shapes.iter().map(|shape| shape.moved(flip)).collect();
        Placed { names: tile.names.clone(), shapes, size, offset: set.offset, anchor: set.anchor }
    }
}
