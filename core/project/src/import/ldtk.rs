//! LDtk projects.

use std::collections::{BTreeMap, BTreeSet};

use glam::DVec2;
use lookout_schema::{Diagnostic, did_you_mean};
use serde::{Deserialize, de::DeserializeOwned};
use serde_json::value::RawValue;

use super::{
    Map, PartKind, Role, guess,
    map::{Grid, Labels, Mark, check_name, rectangle},
    source::{Reader, Text},
};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Project {
    default_grid_size: Option<f64>,
    #[serde(default)]
    defs: Definitions,
    #[serde(default)]
    levels: Vec<Level>,
    #[serde(default)]
    worlds: Vec<World>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Definitions {
    layers: Vec<LayerDefinition>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct LayerDefinition {
    identifier: String,
    int_grid_values: Vec<GridValue>,
}

#[derive(Deserialize)]
struct GridValue {
    value: Whole,
    identifier: Option<String>,
}

#[derive(Deserialize)]
struct World {
    identifier: String,
    levels: Vec<Level>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Level {
    identifier: String,
    px_wid: f64,
    px_hei: f64,
    external_rel_path: Option<String>,
    layer_instances: Option<Vec<Layer>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Layer {
    #[serde(rename = "__identifier")]
    name: String,
    #[serde(rename = "__type")]
    kind: String,
    #[serde(rename = "__cWid")]
    columns: Whole,
    #[serde(rename = "__cHei")]
    rows: Whole,
    #[serde(rename = "__gridSize")]
    cell: f64,
    #[serde(rename = "__pxTotalOffsetX", default)]
    offset_x: f64,
    #[serde(rename = "__pxTotalOffsetY", default)]
    offset_y: f64,
    #[serde(default)]
    int_grid_csv: Vec<Whole>,
    #[serde(default)]
    grid_tiles: Vec<Tile>,
    #[serde(default)]
    auto_layer_tiles: Vec<Tile>,
    #[serde(default)]
    entity_instances: Vec<Entity>,
}

#[derive(Deserialize)]
struct Tile {
    px: DVec2,
}

#[derive(Deserialize)]
struct Entity {
    #[serde(rename = "__identifier")]
    class: String,
    #[serde(rename = "__pivot", default)]
    pivot: DVec2,
    px: DVec2,
    width: f64,
    height: f64,
    #[serde(rename = "fieldInstances", default)]
    fields: Vec<Field>,
}

#[derive(Deserialize)]
struct Field {
    #[serde(rename = "__identifier")]
    name: String,
    /// Left as text, because a tree of any value can take a hundred times the room.
    #[serde(rename = "__value")]
    value: Option<Box<RawValue>>,
}

impl Field {
    fn read<T: DeserializeOwned>(&self) -> Option<T> {
        serde_json::from_str(self.value.as_ref()?.get()).ok()
    }
}

#[derive(Deserialize)]
struct Point {
    cx: f64,
    cy: f64,
}

/// A script that rewrites JSON may turn every `7` into `7.0`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(try_from = "f64")]
struct Whole(u32);

impl TryFrom<f64> for Whole {
    type Error = String;

    fn try_from(number: f64) -> Result<Self, String> {
        let is_whole = f64::from(number as u32) == number;
        is_whole
            .then_some(Self(number as u32))
            .ok_or_else(|| format!("{number:?} is no whole number from 0 to {}", u32::MAX))
    }
}

fn parse<T: DeserializeOwned>(file: &Text) -> Result<T, Diagnostic> {
    serde_json::from_str(&file.text).map_err(|error| file.json_error(&error))
}

/// Where a name is last quoted, which is as near as a parsed file can be traced.
fn place_of(file: &Text, name: &str) -> usize {
    file.text.rfind(&format!("\"{name}\"")).unwrap_or(0)
}

pub(super) fn read(file: &Text, wanted: Option<&str>, reader: &mut Reader) -> Result<Map, Diagnostic> {
    let project: Project = parse(file)?;
    let mut levels: Vec<_> = project.levels.iter().map(|level| (level.identifier.clone(), level)).collect();
    for world in &project.worlds {
        check_name(&world.identifier)
            .map_err(|message| file.error(place_of(file, &world.identifier), message))?;
        // Levels of different worlds can share a name.
        let prefix = if project.worlds.len() > 1 { format!("{}/", world.identifier) } else { String::new() };
        levels.extend(world.levels.iter().map(|level| (format!("{prefix}{}", level.identifier), level)));
    }
    let chosen =
        levels.iter().find(|(name, level)| wanted.is_none_or(|it| it == name || it == level.identifier));
    let Some((_, level)) = chosen else {
        let hint = |name| format!(" `{name}`{}", did_you_mean(name, levels.iter().map(|it| &it.0)));
        let message = format!("this project has no level{}", wanted.map(hint).unwrap_or_default());
        return Err(file.error(place_of(file, "levels"), message));
    };
    let separate = match (&level.layer_instances, &level.external_rel_path) {
        (None, Some(path)) => {
            let own_file = reader.open(&file.beside(path))?;
            Some((parse::<Level>(&own_file)?, own_file))
        }
        _ => None,
    };
    let (level, file) = separate.as_ref().map_or((*level, file), |(level, file)| (level, file));
    let fail = |name: &str, message| file.error(place_of(file, name), format!("in `{name:.80}`: {message}"));
    let layers = level.layer_instances.as_deref().unwrap_or_default();
    let tile = project.default_grid_size.or(layers.first().map(|layer| layer.cell)).unwrap_or(16.0);
    if tile < 1.0 {
        return Err(fail(&level.identifier, "the grid size must be 1 or more".to_owned()));
    }

    let mut map = Map::default();
    map.levels = levels.iter().map(|(name, _)| name.as_str().into()).collect();
    let size = DVec2::new(level.px_wid, level.px_hei) / tile;
    map.reach(DVec2::ZERO, size).map_err(|message| fail(&level.identifier, message))?;
    for layer in layers {
        let definition = project.defs.layers.iter().find(|it| it.identifier == layer.name);
        let values = definition.map_or(&[][..], |it| &it.int_grid_values);
        let added = match layer.kind.as_str() {
            "IntGrid" => layer.add_values(values, tile, &mut map),
            "Tiles" | "AutoLayer" => layer.add_tiles(tile, &mut map),
            "Entities" => layer.add_entities(tile, &mut map),
            other => {
                let message = format!("`{}` is skipped: `{other}` is an unknown type of layer", layer.name);
                map.skip(|| file.warning(place_of(file, &layer.name), message));
                Ok(())
            }
        };
        added.map_err(|message| fail(&layer.name, message))?;
    }
    // Where no name helps, the first value painted is the wall in nearly every project.
    if !map.parts.iter().any(|part| part.guess == Some(Role::Wall) && part.cells > 0) {
        let mut values = map.parts.iter_mut().filter(|part| part.kind == PartKind::Value && part.cells > 0);
        if let Some(part) = values.find(|part| part.guess.is_none() && !guess::is_harmless(&part.name)) {
            part.guess = Some(Role::Wall);
        }
    }
    Ok(map)
}

impl Layer {
    fn grid(&self, tile: f64) -> Grid<'_, Whole> {
        let origin = DVec2::new(self.offset_x, self.offset_y) / tile;
        Grid { cells: &self.int_grid_csv, columns: self.columns.0 as usize, origin, cell: self.cell / tile }
    }

    fn add_values(&self, defined: &[GridValue], tile: f64, map: &mut Map) -> Result<(), String> {
        let (count, columns, rows) = (self.int_grid_csv.len(), self.columns.0, self.rows.0);
        if u64::from(columns) * u64::from(rows) != count as u64 {
            return Err(format!("there are {count} values for {columns} by {rows} cells"));
        }
        let layer = map.part(&self.name, PartKind::Layer, None)?;
        let mut values = BTreeSet::from_iter(defined.iter().map(|it| it.value));
        values.extend(self.int_grid_csv.chunk_by(Whole::eq).map(|run| run[0]));
        let mut labels = BTreeMap::<Whole, Labels>::new();
        for value in values.into_iter().filter(|value| value.0 != 0) {
            let given = defined.iter().find(|it| it.value == value).and_then(|it| it.identifier.clone());
            let name = given.clone().unwrap_or_else(|| format!("{} {}", self.name, value.0));
            // "Stone" is a wall if it is in the collision layer, and "ladder" is not.
            let inherited = guess::of_cells(&self.name).filter(|_| !guess::is_harmless(&name));
            let role = guess::of_cells(&name).or(inherited);
            labels.insert(value, vec![layer, map.part(&name, PartKind::Value, role)?]);
        }
        map.add_cells(self.grid(tile), |value| labels.get(value))
    }

    fn add_tiles(&self, tile: f64, map: &mut Map) -> Result<(), String> {
        // An auto-layer only dresses a grid of values, which says better where the walls are.
        let role = guess::of_cells(&self.name).filter(|_| self.kind == "Tiles");
        let (labels, grid) = (vec![map.part(&self.name, PartKind::Layer, role)?], self.grid(tile));
        for placed in self.grid_tiles.iter().chain(&self.auto_layer_tiles) {
            let corner = grid.origin + placed.px / tile;
            map.add_area(&labels, rectangle(corner, corner + grid.cell))?;
            map.count_cells(&labels, 1);
        }
        Ok(())
    }

    fn add_entities(&self, tile: f64, map: &mut Map) -> Result<(), String> {
        let (layer, grid) =
            (map.part(&self.name, PartKind::Layer, guess::of_objects(&self.name))?, self.grid(tile));
        for entity in &self.entity_instances {
            let labels =
                vec![layer, map.part(&entity.class, PartKind::Class, guess::of_objects(&entity.class))?];
            let size = DVec2::new(entity.width, entity.height) / tile;
            let corner = grid.origin + entity.px / tile - entity.pivot * size;
            let at = corner + size / 2.0;
            let stops = entity.route().into_iter().map(|cell| grid.origin + (cell + 0.5) * grid.cell);
            let mut route: Vec<_> = stops.collect();
            if route.first().is_some_and(|&first| first != at) {
                route.insert(0, at);
            }
            let named = entity.fields.iter().find(|field| field.name.eq_ignore_ascii_case("name"));
            let name = named.and_then(Field::read).unwrap_or_else(|| entity.class.clone());
            map.add_area(&labels, rectangle(corner, corner + size))?;
            map.add_mark(&labels, Mark { name, at, route, ..Mark::default() })?;
        }
        Ok(())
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
