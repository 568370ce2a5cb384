//! The fields of an LDtk file that are read.

use glam::DVec2;
use serde::{
    Deserialize,
    de::{DeserializeOwned, IgnoredAny},
};
use serde_json::value::RawValue;

/// The members that tell an LDtk project from a Tiled map.
#[derive(Deserialize)]
pub struct Signature {
    pub defs: Option<IgnoredAny>,
    pub levels: Option<IgnoredAny>,
    pub worlds: Option<IgnoredAny>,
    pub layers: Option<IgnoredAny>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Project {
    pub default_grid_size: Option<f64>,
    #[serde(default)]
    pub defs: Definitions,
    #[serde(default)]
    pub levels: Vec<Level>,
    #[serde(default)]
    pub worlds: Vec<World>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Definitions {
    pub layers: Vec<LayerDefinition>,
    pub tilesets: Vec<Tileset>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct LayerDefinition {
    pub identifier: String,
    pub int_grid_values: Vec<GridValue>,
    pub int_grid_values_groups: Vec<ValueGroup>,
    pub tileset_def_uid: Option<Whole>,
    /// The point of a cell that a larger or smaller tile shares with it, as shares of their sizes.
    pub tile_pivot_x: f64,
    pub tile_pivot_y: f64,
    pub parallax_factor_x: f64,
    pub parallax_factor_y: f64,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct GridValue {
    pub value: Whole,
    pub identifier: Option<String>,
    pub group_uid: Option<Whole>,
}

#[derive(Deserialize)]
pub struct ValueGroup {
    pub uid: Whole,
    pub identifier: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Tileset {
    pub uid: Option<Whole>,
    pub tile_grid_size: Option<f64>,
    pub enum_tags: Vec<EnumTag>,
    pub custom_data: Vec<CustomData>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct EnumTag {
    pub enum_value_id: String,
    pub tile_ids: Vec<Whole>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct CustomData {
    pub tile_id: Whole,
    pub data: String,
}

#[derive(Deserialize)]
pub struct World {
    pub identifier: String,
    pub levels: Vec<Level>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Level {
    pub identifier: String,
    pub px_wid: f64,
    pub px_hei: f64,
    pub bg_rel_path: Option<String>,
    pub external_rel_path: Option<String>,
    pub layer_instances: Option<Vec<Layer>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Layer {
    #[serde(rename = "__identifier")]
    pub name: String,
    #[serde(rename = "__type")]
    pub kind: String,
    #[serde(rename = "__cWid")]
    pub columns: Whole,
    #[serde(rename = "__cHei")]
    pub rows: Whole,
    #[serde(rename = "__gridSize")]
    pub cell: f64,
    #[serde(rename = "__pxTotalOffsetX", default)]
    pub offset_x: f64,
    #[serde(rename = "__pxTotalOffsetY", default)]
    pub offset_y: f64,
    #[serde(rename = "__tilesetDefUid")]
    pub tileset_uid: Option<Whole>,
    pub override_tileset_uid: Option<Whole>,
    #[serde(default)]
    pub int_grid_csv: Vec<Whole>,
    #[serde(default)]
    pub grid_tiles: Vec<Tile>,
    #[serde(default)]
    pub auto_layer_tiles: Vec<Tile>,
    #[serde(default)]
    pub entity_instances: Vec<Entity>,
}

#[derive(Deserialize)]
pub struct Tile {
    pub px: DVec2,
    #[serde(rename = "t")]
    pub id: Option<Whole>,
}

#[derive(Deserialize)]
pub struct Entity {
    #[serde(rename = "__identifier")]
    pub class: String,
    #[serde(rename = "__tags", default)]
    pub tags: Vec<String>,
    #[serde(rename = "__pivot", default)]
    pub pivot: DVec2,
    pub px: DVec2,
    pub width: f64,
    pub height: f64,
    #[serde(rename = "fieldInstances", default)]
    pub fields: Vec<Field>,
}

#[derive(Deserialize)]
pub struct Field {
    #[serde(rename = "__identifier")]
    pub name: String,
    /// Left as text, because a tree of any value can take a hundred times the room.
    #[serde(rename = "__value")]
    pub value: Option<Box<RawValue>>,
}

#[derive(Deserialize)]
pub struct Point {
    pub cx: f64,
    pub cy: f64,
}

impl Definitions {
    pub fn of(&self, layer: &Layer) -> Option<&LayerDefinition> {
        self.layers.iter().find(|it| it.identifier == layer.name)
    }

    pub fn tileset_of(&self, layer: &Layer) -> Option<&Tileset> {
        let uid =
            layer.override_tileset_uid.or(layer.tileset_uid).or_else(|| self.of(layer)?.tileset_def_uid)?;
        self.tilesets.iter().find(|it| it.uid == Some(uid))
    }
}

impl Level {
    pub fn layers(&self) -> &[Layer] {
        self.layer_instances.as_deref().unwrap_or_default()
    }

    /// The file that has its layers, if that is not the project's.
    pub fn own_file(&self) -> Option<&str> {
        self.external_rel_path.as_deref().filter(|_| self.layer_instances.is_none())
    }
}

impl Field {
    pub fn read<T: DeserializeOwned>(&self) -> Option<T> {
        serde_json::from_str(self.value.as_ref()?.get()).ok()
    }
}

/// A script that rewrites JSON may turn every `7` into `7.0`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(try_from = "f64")]
pub struct Whole(pub u32);

impl TryFrom<f64> for Whole {
    type Error = String;

    fn try_from(number: f64) -> Result<Self, String> {
        let is_whole = f64::from(number as u32) == number;
        is_whole
            .then_some(Self(number as u32))
            .ok_or_else(|| format!("{number:?} is no whole number from 0 to {}", u32::MAX))
    }
}
