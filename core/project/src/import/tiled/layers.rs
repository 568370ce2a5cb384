//! Adds a map's layers, tile by tile and object by object.

use std::collections::{BTreeMap, BTreeSet};

use glam::{DAffine2, DVec2};
use lookout_schema::Diagnostic;

use super::{
    Import, Template, cells,
    element::Element,
    shape::{Form, Shape, placement},
    tileset,
};
use crate::import::{
    PartKind, Role, guess,
    map::{Grid, Labels, MOST_CELLS, Mark, check_name},
};

/// The class of every cell whose tile has shapes from Tiled's collision editor.
const WITH_SHAPES: &str = "Tiles with collision shapes";
const MOST_TILES: usize = 1 << 20;
const SHAPES: [&str; 5] = ["polygon", "polyline", "ellipse", "point", "text"];

type Guess = fn(&str) -> Option<Role>;

impl Import<'_, '_> {
    /// `offset` is in pixels, and adds up through groups.
    pub(super) fn add_layers(
        &mut self,
        parent: &Element,
        outer: &Labels,
        offset: DVec2,
    ) -> Result<(), Diagnostic> {
        let file = self.file;
        for layer in &parent.children {
            let name = layer.get("name").unwrap_or("Unnamed layer");
            let fail =
                |at: &Element, message: String| file.error(at.at, format!("in `{name:.80}`: {message}"));
            let guess: Guess = match layer.tag.as_str() {
                "layer" => guess::of_cells,
                "objectgroup" | "group" => guess::of_objects,
                "imagelayer" => {
                    self.map.skip(|| {
                        file.warning(layer.at, format!("`{name}` is skipped: it is an image layer"))
                    });
                    continue;
                }
                _ => continue,
            };
            let labels = self.layer_labels(layer, name, outer, guess).map_err(|it| fail(layer, it))?;
            let offset = offset + layer.pair("offsetx", "offsety").map_err(|it| fail(layer, it))?;
            for object in layer.all("object") {
                let template =
                    object.get("template").map(|name| self.template(object.at, name)).transpose()?;
                self.add_object(object, template.as_deref(), &labels, offset)
                    .map_err(|it| fail(object, it))?;
            }
            for data in layer.all("data") {
                // Only an infinite map has chunks, and an empty layer of one has none.
                for chunk in data.all("chunk") {
                    self.add_tiles(data, chunk, chunk, &labels, offset).map_err(|it| fail(chunk, it))?;
                }
                if !data.text.trim().is_empty() || data.child("tile").is_some() {
                    self.add_tiles(data, data, layer, &labels, offset).map_err(|it| fail(data, it))?;
                }
            }
            self.add_layers(layer, &labels, offset)?;
        }
        Ok(())
    }

    fn layer_labels(
        &mut self,
        layer: &Element,
        name: &str,
        outer: &Labels,
        guess: Guess,
    ) -> Result<Labels, String> {
        let role = layer.flags().find_map(guess::of_cells).or_else(|| guess(name));
        let mut labels = outer.clone();
        labels.extend(self.classes(layer.class(), guess)?);
        labels.push(self.map.part(name, PartKind::Layer, role)?);
        Ok(labels)
    }

    fn classes<'n>(
        &mut self,
        names: impl IntoIterator<Item = &'n str>,
        guess: Guess,
    ) -> Result<Labels, String> {
        names.into_iter().map(|name| self.map.part(name, PartKind::Class, guess(name))).collect()
    }

    /// `block` holds the tiles, and `frame` says where they lie.
    fn add_tiles(
        &mut self,
        data: &Element,
        block: &Element,
        frame: &Element,
        layer: &Labels,
        offset: DVec2,
    ) -> Result<(), String> {
        let columns: usize = frame.whole("width")?.unwrap_or(0);
        let rows: usize = frame.whole("height")?.unwrap_or(0);
        self.cells_read = self.cells_read.saturating_add(columns.saturating_mul(rows));
        if self.cells_read > MOST_CELLS {
            return Err(format!("the map is too large: its layers have over {MOST_CELLS} cells"));
        }
        let cells = cells::decode(data, block, columns * rows)?;
        let grid =
            Grid { cells: &cells, columns, origin: frame.pair("x", "y")? + offset / self.tile, cell: 1.0 };
        self.map.reach(grid.origin, grid.corner(columns, rows))?;

        let (mut plain, mut shaped) = (BTreeMap::new(), BTreeMap::new());
        let mut used = BTreeSet::new();
        if cells.chunk_by(u32::eq).any(|run| used.insert(run[0]) && used.len() > MOST_TILES) {
            return Err(format!("it uses over {MOST_TILES} different tiles"));
        }
        for gid in used.into_iter().filter(|&gid| !tileset::is_empty(gid)) {
            let tile = self.tilesets.place(gid, self.tile);
            let mut labels =
                [layer.clone(), self.classes(tile.names.iter().map(String::as_str), guess::of_cells)?]
                    .concat();
            if tile.shapes.is_empty() {
                plain.insert(gid, labels);
            } else {
                labels.insert(0, self.map.part(WITH_SHAPES, PartKind::Class, Some(Role::Wall))?);
                shaped.insert(gid, (labels, tile));
            }
        }
        self.map.add_cells(grid, |gid| plain.get(gid))?;
        for (index, (labels, tile)) in
            cells.iter().enumerate().filter_map(|(at, gid)| Some((at, shaped.get(gid)?)))
        {
            // A tile that is larger than its cell stands on the cell's bottom left corner.
            let foot = grid.corner(index % columns, index / columns + 1) * self.tile;
            let corner = DAffine2::from_translation(foot - DVec2::Y * tile.size + tile.offset);
            tile.shapes.iter().try_for_each(|shape| self.add_shape(labels, shape, corner))?;
            self.map.count_cells(labels, 1);
        }
        Ok(())
    }

    fn add_shape(&mut self, labels: &Labels, shape: &Shape, to_pixels: DAffine2) -> Result<(), String> {
        let points = self.in_tiles(shape, to_pixels);
        match shape.form {
            Form::Box | Form::Polygon => self.map.add_area(labels, points),
            Form::Line => self.map.add_line(labels, points),
            Form::Point | Form::Text => Ok(()),
        }
    }

    fn in_tiles(&self, shape: &Shape, to_pixels: DAffine2) -> Vec<DVec2> {
        shape.moved(to_pixels).points.into_iter().map(|point| point / self.tile).collect()
    }

    fn add_object(
        &mut self,
        own: &Element,
        template: Option<&Template>,
        layer: &Labels,
        offset: DVec2,
    ) -> Result<(), String> {
        let object = template.map_or_else(|| own.clone(), |template| inherit(own, &template.object));
        object.get("name").map_or(Ok(()), check_name)?;
        let mut to_pixels = DAffine2::from_translation(offset);
        let mut names = Vec::new();
        let (outline, solids) = match object.whole::<u32>("gid")? {
            Some(gid) => {
                // A tile that comes from the template is numbered by the template's own tileset.
                let tilesets =
                    template.filter(|_| own.get("gid").is_none()).map_or(&self.tilesets, |it| &it.tilesets);
                let tile = tilesets.place(gid, self.tile);
                let size =
                    DVec2::new(object.number("width", tile.size.x)?, object.number("height", tile.size.y)?);
                to_pixels *= placement(&object)? * DAffine2::from_scale(size / tile.size);
                to_pixels *= DAffine2::from_translation(tile.offset - tile.anchor * tile.size);
                names = tile.names;
                (Shape::block(tile.size), tile.shapes)
            }
            None => (Shape::of(&object)?, Vec::new()),
        };
        if outline.form == Form::Text {
            let file = self.file;
            self.map.skip(|| file.warning(own.at, "a text object is skipped"));
            return Ok(());
        }
        // Every object can have a name of its own, so only the telling ones are offered.
        let telling =
            object.flags().chain(object.get("name")).filter(|name| guess::of_objects(name).is_some());
        let names = names.iter().map(String::as_str).chain(telling).chain(object.class());
        let labels = [layer.clone(), self.classes(names, guess::of_objects)?].concat();
        let solids = if solids.is_empty() { std::slice::from_ref(&outline) } else { &solids };
        solids.iter().try_for_each(|shape| self.add_shape(&labels, shape, to_pixels))?;

        let points = self.in_tiles(&outline, to_pixels);
        let (at, route) = match (outline.form, points.first()) {
            (Form::Line | Form::Polygon, Some(&first)) => (first, points),
            _ => (points.iter().sum::<DVec2>() / points.len().max(1) as f64, Vec::new()),
        };
        let name = object.get("name").or(object.class()).unwrap_or_default().to_owned();
        let (rotation, loops) = (object.number("rotation", 0.0)?, outline.form == Form::Polygon);
        self.map.add_mark(&labels, Mark { name, at, rotation, route, loops })
    }
}

/// An instance holds only what it overrides. The first attribute with a name is the one that counts.
fn inherit(own: &Element, template: &Element) -> Element {
    let is_shape = |child: &Element| SHAPES.contains(&child.tag.as_str());
    let reshaped = own.children.iter().any(is_shape);
    let mut object = own.clone();
    object.attributes.extend(template.attributes.iter().cloned());
    object.children.extend(template.children.iter().filter(|child| !(reshaped && is_shape(child))).cloned());
    object
}
