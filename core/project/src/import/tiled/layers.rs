//! Walks a map's layers, and adds those of painted tiles.

use std::collections::BTreeMap;

use glam::{DAffine2, DVec2};
use lookout_schema::Diagnostic;

use super::{Import, cells, element::Element, properties::Properties, shape::Shape, tileset};
use crate::import::{
    PartKind,
    guess::{self, Hint},
    labels::{Labels, Placement},
    map::{Grid, GroupId, MOST_CELLS},
};

const MOST_TILES: usize = 1 << 20;

/// Where a layer's things go.
pub(super) struct Layer {
    pub labels: Labels,
    /// In pixels. It adds up through groups.
    pub offset: DVec2,
}

/// What painting a tile puts in the map.
enum Stamp {
    /// Exactly its cell, so that a row of them is one shape.
    Cell(GroupId),
    /// In pixels from the cell's top left corner.
    Shapes(Vec<(GroupId, Shape)>),
}

impl Import<'_, '_> {
    pub(super) fn add_layers(&mut self, parent: &Element, outer: &Layer) -> Result<(), Diagnostic> {
        let file = self.file;
        for element in &parent.children {
            let name = element.get("name").unwrap_or("Unnamed layer");
            let fail =
                |at: &Element, message: String| file.error(at.at, format!("in `{name:.80}`: {message}"));
            let placement = match element.tag.as_str() {
                "layer" => Placement::Cell,
                "objectgroup" | "group" => Placement::Object,
                _ => continue,
            };
            let layer = self.layer(element, name, outer, placement).map_err(|it| fail(element, it))?;
            for object in element.all("object") {
                let template =
                    object.get("template").map(|name| self.template(object.at, name)).transpose()?;
                self.add_object(object, template.as_deref(), &layer).map_err(|it| fail(object, it))?;
            }
            let mut stamps = BTreeMap::new();
            for data in element.all("data") {
                // Only an infinite map has chunks, and an empty layer of one has none.
                for chunk in data.all("chunk") {
                    self.add_tiles(data, chunk, chunk, &layer, &mut stamps).map_err(|it| fail(chunk, it))?;
                }
                if !data.text.trim().is_empty() || data.child("tile").is_some() {
                    self.add_tiles(data, data, element, &layer, &mut stamps).map_err(|it| fail(data, it))?;
                }
            }
            self.add_layers(element, &layer)?;
        }
        Ok(())
    }

    fn layer(
        &mut self,
        element: &Element,
        name: &str,
        outer: &Layer,
        placement: Placement,
    ) -> Result<Layer, String> {
        let own = Properties::of(element);
        let description = self.classes.describe(None, &[&own]);
        let parts = &mut self.map.parts;
        let (mut labels, mut hint) = (parts.inherited(&outer.labels, &description), Hint::None);
        for (property, value) in description.properties {
            // What its properties say goes by the layer's name, and outweighs that.
            let said = guess::of_property(property, value, Placement::Object);
            if !hint.is_solid() && (said.is_solid() || said == Hint::Passable) {
                hint = said;
            }
            labels.extend(parts.property_labels(property, value, Hint::None)?);
        }
        if let Some(class) = description.class {
            labels.push(parts.label(class, PartKind::Class, guess::of_layer(class, placement))?);
        }
        let hint = if hint == Hint::None { guess::of_layer(name, placement) } else { hint };
        labels.push(parts.label(name, PartKind::Layer, hint)?);
        self.map.group(&labels)?;
        Ok(Layer { labels, offset: outer.offset + element.pair("offsetx", "offsety")? })
    }

    /// `block` holds the tiles, and `frame` says where they lie.
    fn add_tiles(
        &mut self,
        data: &Element,
        block: &Element,
        frame: &Element,
        layer: &Layer,
        stamps: &mut BTreeMap<u32, Stamp>,
    ) -> Result<(), String> {
        let columns: usize = frame.whole("width")?.unwrap_or(0);
        let rows: usize = frame.whole("height")?.unwrap_or(0);
        self.cells_read = self.cells_read.saturating_add(columns.saturating_mul(rows));
        if self.cells_read > MOST_CELLS {
            return Err(format!("the map is too large: its layers have over {MOST_CELLS} cells"));
        }
        let cells = cells::decode(data, block, columns * rows)?;
        let origin = frame.pair("x", "y")? + layer.offset / self.tile;
        let grid = Grid { cells: &cells, columns, origin, cell: 1.0 };
        self.map.reach(grid.origin, grid.corner(columns, rows))?;

        let mut first = 0;
        for run in cells.chunk_by(u32::eq) {
            let (gid, indices) = (run[0], first..first + run.len());
            first = indices.end;
            if !tileset::is_empty(gid) && !stamps.contains_key(&gid) {
                if stamps.len() >= MOST_TILES {
                    return Err(format!("it uses over {MOST_TILES} different tiles"));
                }
                stamps.insert(gid, self.stamp(gid, layer)?);
            }
            let Some(Stamp::Shapes(shapes)) = stamps.get(&gid) else { continue };
            for index in indices {
                let corner =
                    DAffine2::from_translation(grid.corner(index % columns, index / columns) * self.tile);
                shapes.iter().try_for_each(|(group, shape)| self.add_shape(*group, &shape.moved(corner)))?;
            }
            let groups = std::collections::BTreeSet::from_iter(shapes.iter().map(|(group, _)| *group));
            groups.into_iter().for_each(|group| self.map.count_cells(group, run.len()));
        }
        self.map.add_cells(grid, |gid| match stamps.get(gid)? {
            Stamp::Cell(group) => Some(*group),
            Stamp::Shapes(_) => None,
        })
    }

    fn stamp(&mut self, gid: u32, layer: &Layer) -> Result<Stamp, String> {
        let placed = self.tilesets.place(gid, self.tile);
        let description = self.classes.describe(None, &[&placed.tile().properties]);
        let labels = [
            self.map.parts.inherited(&layer.labels, &description),
            self.map.parts.labels_of(&description, Placement::Cell)?,
        ]
        .concat();
        let (_, shapes) = self.tile_shapes(&placed, placed.in_cell(self.tile), labels)?;
        let cell = Shape::block(self.tile).points;
        Ok(match &shapes[..] {
            [(group, shape)] if shape.is_rectangle(&cell) => Stamp::Cell(*group),
            _ => Stamp::Shapes(shapes),
        })
    }
}
