//! What each tile is, and how Tiled draws it.

use std::{collections::BTreeMap, rc::Rc};

use glam::{DAffine2, DMat2, DVec2};
use lookout_schema::Diagnostic;

use super::{
    element::Element,
    properties::Properties,
    shape::{Form, Shape},
};
use crate::import::source::Text;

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
    /// Whether a painted tile is drawn at the size of the map's cells, and not at its own.
    fills_cell: bool,
    /// Whether a tile that is drawn at another size keeps its proportions.
    keeps_aspect: bool,
    tiles: BTreeMap<u32, Tile>,
    /// Stands for the tiles that say nothing of themselves.
    plain: Tile,
}

#[derive(Debug, Default)]
pub(super) struct Tile {
    pub properties: Properties,
    size: DVec2,
    pub colliders: Vec<Collider>,
}

/// A shape from Tiled's collision editor, from the tile's top left corner.
#[derive(Debug)]
pub(super) struct Collider {
    pub shape: Shape,
    pub name: Option<String>,
    pub properties: Properties,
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
        Ok(Self {
            size,
            offset: offset.map_err(|it| fail(set, it))?,
            anchor: anchor.into(),
            fills_cell: set.get("tilerendersize") == Some("grid"),
            keeps_aspect: set.get("fillmode") == Some("preserve-aspect-fit"),
            tiles,
            plain: Tile::default(),
        })
    }
}

impl Tile {
    fn read(tile: &Element) -> Result<Self, String> {
        let image = match tile.child("image") {
            Some(image) => image.pair("width", "height")?,
            None => tile.pair("imagewidth", "imageheight")?,
        };
        // A tile can be a part of its image. Its shapes start from that part's corner.
        let size = DVec2::new(tile.number("width", image.x)?, tile.number("height", image.y)?);
        let mut colliders = Vec::new();
        for object in tile.all("objectgroup").flat_map(|group| group.all("object")) {
            let (shape, name) = (Shape::of(object)?, object.get("name").map(str::to_owned));
            if !matches!(shape.form, Form::Point | Form::Text) {
                colliders.push(Collider { shape, name, properties: Properties::of(object) });
            }
        }
        Ok(Self { properties: Properties::of(tile), size, colliders })
    }
}

/// The tilesets of a map or a template, by their first tile's number.
#[derive(Debug, Default)]
pub(super) struct Tilesets(pub BTreeMap<u32, Rc<Tileset>>);

/// A tile as a layer or an object uses it, flips and all.
pub(super) struct Placed {
    set: Rc<Tileset>,
    number: u32,
    gid: u32,
    /// In its own pixels.
    pub size: DVec2,
}

pub(super) fn is_empty(gid: u32) -> bool {
    gid & NUMBER == 0
}

impl Tilesets {
    /// A tile that no tileset describes is a plain one of the `usual` size.
    pub fn place(&self, gid: u32, usual: DVec2) -> Placed {
        let found = self.0.range(..=gid & NUMBER).next_back();
        let (first, set) =
            found.map_or_else(|| (0, Rc::new(Tileset::missing())), |(first, set)| (*first, Rc::clone(set)));
        let mut placed = Placed { set, number: (gid & NUMBER) - first, gid, size: usual };
        let sizes = [placed.tile().size, placed.set.size];
        placed.size = sizes.into_iter().find(|size| size.min_element() > 0.0).unwrap_or(usual);
        placed
    }
}

impl Placed {
    pub fn tile(&self) -> &Tile {
        self.set.tiles.get(&self.number).unwrap_or(&self.set.plain)
    }

    /// From its own pixels to those of a cell, which start at the top left. It stands on the bottom left corner.
    pub fn in_cell(&self, cell: DVec2) -> DAffine2 {
        let frame = if self.set.fills_cell { cell } else { self.size };
        DAffine2::from_translation(DVec2::Y * (cell - frame)) * self.in_frame(frame)
    }

    /// From its own pixels to those of an object of this size, which start at the object's origin.
    pub fn in_object(&self, size: DVec2) -> DAffine2 {
        DAffine2::from_translation(-self.set.anchor * size) * self.in_frame(size)
    }

    /// It is scaled to the frame and flipped about the frame's middle. The tileset's offset is only scaled.
    fn in_frame(&self, frame: DVec2) -> DAffine2 {
        let stretch = frame / self.size;
        let scale = if self.set.keeps_aspect { DVec2::splat(stretch.min_element()) } else { stretch };
        let (mut linear, mut middle) = (DMat2::from_diagonal(scale), frame / 2.0 + self.set.offset * scale);
        if self.gid & FLIPPED_DIAGONALLY != 0 {
            linear = DMat2::from_cols(DVec2::Y, DVec2::X) * linear;
            // Turned on its side, it keeps its bottom left corner.
            middle += (frame.y - frame.x) / 2.0;
        }
        let sign = |flag| if self.gid & flag == 0 { 1.0 } else { -1.0 };
        linear = DMat2::from_diagonal(DVec2::new(sign(FLIPPED_ACROSS), sign(FLIPPED_DOWN))) * linear;
        DAffine2::from_mat2_translation(linear, middle - linear * (self.size / 2.0))
    }
}
