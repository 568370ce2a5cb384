//! Guesses which values of a project's IntGrid layers are walls.

use std::collections::BTreeMap;

use super::file::{Definitions, Layer, LayerDefinition, Level, Whole};
use crate::import::{
    guess::{self, Hint},
    labels::Placement,
};

/// Less than this share of a layer's cells counts as none.
const NEXT_TO_NONE: f64 = 0.05;

/// What a value is called, and what that says.
pub struct ValueNames {
    /// Its own name, or else its layer's with its number.
    pub name: String,
    pub group: Option<String>,
    /// By its own name or its group's.
    hint: Hint,
}

/// What a name says of the cells that have it. "Stone" says nothing, and "ladder" says that they are open.
pub fn hint_of(name: &str) -> Hint {
    match guess::of_thing(name, Placement::Cell) {
        Hint::None if guess::is_harmless(name) => Hint::Passable,
        hint => hint,
    }
}

impl ValueNames {
    /// Of the values that a layer defines.
    pub fn defined(layer: &LayerDefinition) -> BTreeMap<Whole, Self> {
        let groups =
            BTreeMap::from_iter(layer.int_grid_values_groups.iter().map(|it| (it.uid, &it.identifier)));
        let named = layer.int_grid_values.iter().map(|it| {
            let group = it.group_uid.and_then(|uid| groups.get(&uid)?.as_deref());
            (it.value, Self::new(&layer.identifier, it.value, it.identifier.as_deref(), group))
        });
        named.collect()
    }

    pub fn new(layer: &str, value: Whole, own: Option<&str>, group: Option<&str>) -> Self {
        let hint = own.into_iter().chain(group).map(hint_of).find(|hint| *hint != Hint::None);
        Self {
            name: own.map_or_else(|| format!("{layer} {}", value.0), str::to_owned),
            group: group.map(str::to_owned),
            hint: hint.unwrap_or(Hint::None),
        }
    }
}

/// How much one value is painted.
#[derive(Clone, Copy, Default)]
struct Tally {
    cells: usize,
    /// Those at the level's edge or beside an empty cell.
    outermost: usize,
}

/// One IntGrid layer, over all levels.
struct LayerSurvey {
    name: String,
    values: BTreeMap<Whole, ValueNames>,
    painted: BTreeMap<Whole, Tally>,
    /// In the levels where anything is painted.
    cells: usize,
}

/// What is painted in a whole project.
pub struct Survey {
    layers: lookout_schema::Map<LayerSurvey>,
    /// The tiles that are tagged as walls, by their tileset.
    wall_tiles: BTreeMap<Whole, std::collections::BTreeSet<Whole>>,
    has_walls_of_tiles: bool,
}

/// The guess for a project's values.
#[derive(Default)]
pub struct ValueHints {
    /// Where it is not what a value's names and its layer's say.
    overrides: BTreeMap<(String, Whole), Hint>,
    /// Whether some value is a wall.
    pub has_walls: bool,
    pub notes: Vec<String>,
}

impl ValueHints {
    pub fn of(&self, layer: &str, value: Whole, names: &ValueNames) -> Hint {
        self.overrides.get(&(layer.to_owned(), value)).copied().unwrap_or_else(|| by_names(layer, names))
    }
}

/// A value whose own names say nothing is like its layer.
fn by_names(layer: &str, names: &ValueNames) -> Hint {
    if names.hint == Hint::None { guess::of_layer(layer, Placement::Cell) } else { names.hint }
}

impl LayerSurvey {
    fn new(name: &str, values: BTreeMap<Whole, ValueNames>) -> Self {
        Self { name: name.to_owned(), values, painted: BTreeMap::new(), cells: 0 }
    }

    fn add(&mut self, layer: &Layer) {
        let (cells, columns) = (&layer.int_grid_csv, (layer.columns.0 as usize).max(1));
        let is_empty = |at: Option<usize>| at.and_then(|at| cells.get(at)).is_none_or(|it| it.0 == 0);
        for (at, &value) in cells.iter().enumerate().filter(|(_, value)| value.0 != 0) {
            // A layer with more values is refused when it is linked.
            if self.painted.len() > usize::from(u16::MAX) {
                return;
            }
            let column = at % columns;
            let beside = [(column > 0).then(|| at - 1), (column + 1 < columns).then_some(at + 1)];
            let mut around = beside.into_iter().chain([at.checked_sub(columns), at.checked_add(columns)]);
            let tally = self.painted.entry(value).or_default();
            tally.cells += 1;
            tally.outermost += usize::from(around.any(is_empty));
        }
        for &value in self.painted.keys() {
            self.values.entry(value).or_insert_with(|| ValueNames::new(&self.name, value, None, None));
        }
        self.cells += if cells.iter().any(|value| value.0 != 0) { cells.len() } else { 0 };
    }

    /// The painted values, from the lowest.
    fn used(&self) -> impl Iterator<Item = (Whole, &ValueNames, Tally)> {
        self.painted.iter().filter_map(|(&value, &tally)| Some((value, self.values.get(&value)?, tally)))
    }

    /// The value that must be the floor: nothing else is, or the others enclose it and it is most of the layer.
    fn floor(&self) -> Option<Whole> {
        let is_solid = |names: &ValueNames| names.hint == Hint::None || names.hint.is_solid();
        let solid = Vec::from_iter(self.used().filter(|(_, names, _)| is_solid(names)));
        let (lowest, ..) = *solid.first().filter(|_| solid.len() > 1)?;
        let outermost = solid.iter().max_by_key(|(.., tally)| tally.outermost)?.0;
        // By custom the lowest value is the wall, and thick walls can be most of a level.
        let is_rock = |value: Whole| value == lowest && value == outermost;
        let candidates =
            solid.iter().filter(|(value, names, _)| names.hint == Hint::None && !is_rock(*value));
        let (value, _, tally) = *candidates.max_by_key(|(.., tally)| tally.cells)?;

        let walled: usize = solid.iter().map(|(.., tally)| tally.cells).sum();
        let is_next_to_none = |part: usize, whole: usize| (part as f64) < whole as f64 * NEXT_TO_NONE;
        let is_enclosed = is_next_to_none(tally.outermost, tally.cells) && tally.cells * 3 > walled;
        (is_next_to_none(self.cells.saturating_sub(walled), self.cells) || is_enclosed).then_some(value)
    }
}

impl Survey {
    pub fn new(defs: &Definitions) -> Self {
        let grids = defs.layers.iter().filter(|it| !it.int_grid_values.is_empty());
        let survey = |it: &LayerDefinition| LayerSurvey::new(&it.identifier, ValueNames::defined(it));
        let wall_tiles = defs.tilesets.iter().filter_map(|tileset| {
            let tags = tileset.enum_tags.iter().filter(|tag| hint_of(&tag.enum_value_id) == Hint::Wall);
            Some((tileset.uid?, tags.flat_map(|tag| &tag.tile_ids).copied().collect()))
        });
        Self {
            layers: grids.map(|it| (it.identifier.as_str().into(), survey(it))).collect(),
            wall_tiles: wall_tiles.collect(),
            has_walls_of_tiles: false,
        }
    }

    /// Whether the guess for some value depends on where it is painted.
    pub fn has_untelling_names(&self) -> bool {
        self.layers.values().flat_map(|layer| layer.values.values()).any(|names| names.hint == Hint::None)
    }

    pub fn add(&mut self, level: &Level) {
        for layer in level.layers() {
            if layer.kind == "IntGrid" {
                let new = || LayerSurvey::new(&layer.name, BTreeMap::new());
                self.layers.entry(layer.name.as_str().into()).or_insert_with(new).add(layer);
            }
            let tagged =
                layer.override_tileset_uid.or(layer.tileset_uid).and_then(|uid| self.wall_tiles.get(&uid));
            let is_wall_layer = guess::of_layer(&layer.name, Placement::Cell) == Hint::Wall;
            let is_tagged = |id: Whole| tagged.is_some_and(|tagged| tagged.contains(&id));
            self.has_walls_of_tiles |=
                layer.grid_tiles.iter().any(|it| is_wall_layer || it.id.is_some_and(is_tagged));
        }
    }

    pub fn hints(&self) -> ValueHints {
        let mut hints = ValueHints::default();
        for layer in self.layers.values().filter(|it| guess::of_layer(&it.name, Placement::Cell).is_solid()) {
            if let Some(floor) = layer.floor() {
                hints.overrides.insert((layer.name.clone(), floor), Hint::Passable);
                let name = &layer.values[&floor].name;
                hints.notes.push(format!(
                    "the guess takes `{name}` for the floor, since there would be none otherwise; \
                     name the values in LDtk, or the walls with `walls_from`"
                ));
            }
        }
        hints.has_walls = self.layers.values().any(|layer| {
            layer.used().any(|(value, names, _)| hints.of(&layer.name, value, names) == Hint::Wall)
        });
        if !hints.has_walls && !self.has_walls_of_tiles {
            hints.overrides.extend(self.first_value().map(|value| (value, Hint::Wall)));
        }
        hints
    }

    /// Where no name helps, the first value painted is the wall in nearly every project.
    fn first_value(&self) -> Option<(String, Whole)> {
        self.layers.values().find_map(|layer| {
            let floor = layer.floor();
            let is_free = |names: &ValueNames| {
                by_names(&layer.name, names) == Hint::None && !guess::is_harmless(&names.name)
            };
            let (value, ..) =
                layer.used().find(|(value, names, _)| is_free(names) && Some(*value) != floor)?;
            Some((layer.name.clone(), value))
        })
    }
}
