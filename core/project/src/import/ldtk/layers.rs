//! Adds a level's layers: grids of values, tiles and entities.

use std::collections::BTreeMap;

use glam::DVec2;

use super::{
    file::{Definitions, Entity, Field, Layer, Point, Tileset, Whole},
    values::{ValueHints, ValueNames, hint_of},
};
use crate::import::{
    Map, PartKind,
    guess::{self, Hint},
    labels::{Description, Labels, Placement},
    map::{Grid, Mark, rectangle},
    parts::LONGEST_NAME,
};

/// A level that is being read.
pub struct Import<'a> {
    pub defs: &'a Definitions,
    pub hints: &'a ValueHints,
    /// The side of a tile in pixels.
    pub tile: f64,
    pub map: &'a mut Map,
}

impl Import<'_> {
    /// Returns a note if something about the layer is not read.
    pub fn add_layer(&mut self, layer: &Layer) -> Result<Option<String>, String> {
        let Layer { name, kind, .. } = layer;
        match kind.as_str() {
            "IntGrid" => self.add_values(layer).and_then(|()| self.add_tiles(layer))?,
            "Tiles" | "AutoLayer" => self.add_tiles(layer)?,
            "Entities" => self.add_entities(layer)?,
            _ => return Ok(Some(format!("`{name}` is skipped: `{kind}` is an unknown type of layer"))),
        }
        let scrolls =
            self.defs.of(layer).is_some_and(|it| [it.parallax_factor_x, it.parallax_factor_y] != [0.0; 2]);
        Ok(scrolls
            .then(|| format!("the parallax of `{name}` is not read, so it lies where it would without any")))
    }

    fn grid<'l>(&self, layer: &'l Layer) -> Grid<'l, Whole> {
        let origin = DVec2::new(layer.offset_x, layer.offset_y) / self.tile;
        Grid {
            cells: &layer.int_grid_csv,
            columns: layer.columns.0 as usize,
            origin,
            cell: layer.cell / self.tile,
        }
    }

    fn add_values(&mut self, layer: &Layer) -> Result<(), String> {
        let (count, columns, rows) = (layer.int_grid_csv.len(), layer.columns.0, layer.rows.0);
        if u64::from(columns) * u64::from(rows) != count as u64 {
            return Err(format!("there are {count} values for {columns} by {rows} cells"));
        }
        // Each value has its own guess, so the layer's name only has to say if none of them is solid.
        let hint = Some(guess::of_layer(&layer.name, Placement::Cell)).filter(|it| *it == Hint::Passable);
        let layer_label = self.map.parts.label(&layer.name, PartKind::Layer, hint.unwrap_or(Hint::None))?;
        let defined = self.defs.of(layer).map(ValueNames::defined).unwrap_or_default();
        let mut values = std::collections::BTreeSet::from_iter(defined.keys().copied());
        values.extend(layer.int_grid_csv.chunk_by(Whole::eq).map(|run| run[0]));
        let mut groups = BTreeMap::new();
        for value in values.into_iter().filter(|value| value.0 != 0) {
            let undefined = ValueNames::new(&layer.name, value, None, None);
            let (names, mut labels) = (defined.get(&value).unwrap_or(&undefined), vec![layer_label]);
            if let Some(group) = &names.group {
                labels.push(self.map.parts.label(group, PartKind::Value, hint_of(group))?);
            }
            let hint = self.hints.of(&layer.name, value, names);
            labels.push(self.map.parts.label(&names.name, PartKind::Value, hint)?);
            groups.insert(value, self.map.group(&labels)?);
        }
        let grid = self.grid(layer);
        self.map.add_cells(grid, |value| groups.get(value).copied())
    }

    /// The enum tags and the custom data of each tile that has any.
    fn tile_labels(
        &mut self,
        tileset: &Tileset,
        is_guessed: bool,
    ) -> Result<BTreeMap<Whole, Labels>, String> {
        let tags = tileset.enum_tags.iter().map(|tag| (tag.enum_value_id.as_str(), &tag.tile_ids[..]));
        let data = tileset.custom_data.iter().map(|it| (it.data.trim(), std::slice::from_ref(&it.tile_id)));
        let words = data.filter(|(data, _)| (1..LONGEST_NAME).contains(&data.len()) && !data.contains('\n'));
        let mut labels = BTreeMap::<Whole, Labels>::new();
        for (name, tiles) in tags.chain(words) {
            // Custom data can be any text, such as `solid: false`, so only a single word is guessed by.
            let is_word = name.chars().all(|letter| letter.is_alphanumeric() || letter == '_');
            let hint =
                if is_guessed && is_word { guess::of_thing(name, Placement::Cell) } else { Hint::None };
            let label = self.map.parts.label(name, PartKind::Property, hint)?;
            self.map.parts.spend(tiles.len())?;
            tiles.iter().for_each(|&tile| labels.entry(tile).or_default().push(label));
        }
        Ok(labels)
    }

    fn add_tiles(&mut self, layer: &Layer) -> Result<(), String> {
        let (defs, grid) = (self.defs, self.grid(layer));
        // An auto-layer only dresses a grid of values, which says better where the walls are.
        let is_painted = layer.kind == "Tiles";
        let tileset = defs.tileset_of(layer);
        let tagged =
            tileset.map(|it| self.tile_labels(it, is_painted || !self.hints.has_walls)).transpose()?;
        let tagged = tagged.unwrap_or_default();
        let name = match layer.kind.as_str() {
            "IntGrid" if tagged.is_empty() => return Ok(()),
            // The layer's own name stands for its values.
            "IntGrid" => format!("{} tiles", layer.name),
            _ => layer.name.clone(),
        };
        let hint = Some(guess::of_layer(&name, Placement::Cell))
            .filter(|hint| is_painted || *hint == Hint::Passable);
        let layer_label = self.map.parts.label(&name, PartKind::Layer, hint.unwrap_or(Hint::None))?;
        let plain = self.map.group(&[layer_label])?;
        let mut groups = BTreeMap::new();
        for (id, labels) in tagged {
            groups.insert(id, self.map.group(&[&[layer_label], &labels[..]].concat())?);
        }

        let size = tileset.and_then(|it| it.tile_grid_size).map_or(grid.cell, |pixels| pixels / self.tile);
        let pivot = defs.of(layer).map_or(DVec2::ZERO, |it| DVec2::new(it.tile_pivot_x, it.tile_pivot_y));
        for placed in layer.grid_tiles.iter().chain(&layer.auto_layer_tiles) {
            let group = placed.id.and_then(|id| groups.get(&id).copied()).unwrap_or(plain);
            let corner = grid.origin + placed.px / self.tile + pivot * (grid.cell - size);
            self.map.add_area(group, rectangle(corner, corner + size))?;
            self.map.count_cells(group, 1);
        }
        Ok(())
    }

    fn add_entities(&mut self, layer: &Layer) -> Result<(), String> {
        let hint = guess::of_layer(&layer.name, Placement::Object);
        let (layer_label, grid) =
            (self.map.parts.label(&layer.name, PartKind::Layer, hint)?, self.grid(layer));
        self.map.group(&[layer_label])?;
        for entity in &layer.entity_instances {
            let named = entity.fields.iter().find(|field| field.name.eq_ignore_ascii_case("name"));
            let name: Option<String> = named.and_then(Field::read);
            let values =
                Vec::from_iter(entity.fields.iter().map(|field| (field.name.as_str(), field.texts())));
            let fields =
                values.iter().flat_map(|(name, texts)| texts.iter().map(move |text| (*name, text.as_str())));
            let description = Description {
                name: name.as_deref().filter(|name| (1..=LONGEST_NAME).contains(&name.len())),
                class: Some(&entity.class),
                properties: entity.tags.iter().map(|tag| (tag.as_str(), "true")).chain(fields).collect(),
            };
            let labels = self.map.parts.labels_of(&description, Placement::Object)?;
            let group = self.map.group(&[&[layer_label], &labels[..]].concat())?;

            let size = DVec2::new(entity.width, entity.height) / self.tile;
            let corner = grid.origin + entity.px / self.tile - entity.pivot * size;
            let (at, outline) = (corner + size / 2.0, rectangle(corner, corner + size));
            let stops = entity.route().into_iter().map(|cell| grid.origin + (cell + 0.5) * grid.cell);
            let mut route: Vec<_> = stops.collect();
            if route.first().is_some_and(|&first| first != at) {
                route.insert(0, at);
            }
            let name = name.unwrap_or_else(|| entity.class.clone());
            self.map.add_area(group, outline.clone())?;
            self.map.add_mark(group, Mark { name, at, outline, route, ..Mark::default() })?;
        }
        Ok(())
    }
}

impl Field {
    /// Its value as text, or each of its items. Points, tiles and references have none.
    fn texts(&self) -> Vec<String> {
        let plain =
            self.value.as_ref().map(|raw| raw.get()).filter(|text| !text.starts_with(['[', '{', '"']));
        let one = self.read::<String>().or(plain.map(str::to_owned));
        let many = || self.read::<Vec<Option<String>>>().into_iter().flatten().flatten().collect();
        one.map_or_else(many, |text| vec![text])
    }
}

impl Entity {
    /// The cells of its first list of points.
    fn route(&self) -> Vec<DVec2> {
        let lists = self.fields.iter().filter_map(Field::read::<Vec<Option<Point>>>);
        let mut routes =
            lists.map(|list| Vec::from_iter(list.iter().flatten().map(|it| DVec2::new(it.cx, it.cy))));
        routes.find(|route| !route.is_empty()).unwrap_or_default()
    }
}
