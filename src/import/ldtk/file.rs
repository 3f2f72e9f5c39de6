//! The parts of an LDtk project that are read. A null is taken only where LDtk's schema allows one.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer};
use serde_json::Value;

use crate::formats::{Error, json_error};
use crate::sim::Vec2;

/// Reads a project or a level. An error names the last key before the fault, since a whole file may be one line.
pub(super) fn parse<T: DeserializeOwned>(text: &str) -> Result<T, Error> {
    serde_json::from_str(text).map_err(|error| {
        let lines: usize =
            text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
        let before = text.get(..lines + error.column()).and_then(|before| before.rsplit_once("\":"));
        let (key, message) = (before.and_then(|(before, _)| before.rsplit('"').next()), error.to_string());
        match key.zip(message.rsplit_once(" at line ")) {
            Some((key, (cause, _))) if error.is_data() && cause.starts_with("invalid") => {
                let cause = cause.replace("f64", "a number").replace("i64", "a whole number");
                Error::new(format!("`{key}` has an {cause}")).at(error.line(), error.column())
            }
            _ => json_error(&error),
        }
    })
}

/// For a key that older files leave out, but that is never null.
fn not_null<'de, D: Deserializer<'de>, T: Deserialize<'de>>(from: D) -> Result<Option<T>, D::Error> {
    T::deserialize(from).map(Some)
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Project {
    pub defs: Definitions,
    #[serde(default)]
    pub levels: Vec<Level>,
    #[serde(default)]
    pub worlds: Vec<World>,
    pub world_layout: Option<String>,
    #[serde(default, deserialize_with = "not_null")]
    pub default_grid_size: Option<f64>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct World {
    #[serde(default)]
    pub identifier: String,
    pub levels: Vec<Level>,
    pub world_layout: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Definitions {
    pub layers: Vec<LayerDefinition>,
    pub tilesets: Vec<Tileset>,
    pub entities: Vec<EntityDefinition>,
    pub enums: Vec<Enum>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct EntityDefinition {
    pub identifier: String,
    pub tags: Vec<String>,
    pub width: f64,
    pub height: f64,
    pub field_defs: Vec<FieldDefinition>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct FieldDefinition {
    pub identifier: String,
    /// As in "LocalEnum.Item".
    #[serde(rename = "__type")]
    pub thing_kind: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Enum {
    pub identifier: String,
    pub values: Vec<EnumValue>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct EnumValue {
    pub id: String,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct LayerDefinition {
    pub uid: i64,
    pub identifier: String,
    pub int_grid_values: Vec<GridValue>,
    pub int_grid_values_groups: Vec<ValueGroup>,
    pub parallax_factor_x: f64,
    pub parallax_factor_y: f64,
    /// The point of a tile that goes on the same point of its cell, from 0 to 1.
    pub tile_pivot_x: f64,
    pub tile_pivot_y: f64,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct GridValue {
    /// Before LDtk 0.8, it is its place in the list, from 1.
    #[serde(default, deserialize_with = "not_null")]
    pub value: Option<i64>,
    pub identifier: Option<String>,
    #[serde(default, deserialize_with = "not_null")]
    pub group_uid: Option<i64>,
}

#[derive(Deserialize)]
pub(super) struct ValueGroup {
    pub uid: i64,
    pub identifier: Option<String>,
}

/// A cell of an IntGrid before LDtk 0.8.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct OldCell {
    pub coord_id: usize,
    /// One less than its value.
    pub v: i64,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Tileset {
    pub uid: i64,
    pub rel_path: Option<String>,
    pub tile_grid_size: f64,
    pub px_wid: f64,
    pub px_hei: f64,
    pub enum_tags: Vec<EnumTag>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct EnumTag {
    pub enum_value_id: String,
    pub tile_ids: Vec<i64>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Level {
    pub identifier: String,
    pub world_x: f64,
    pub world_y: f64,
    pub world_depth: i64,
    pub px_wid: f64,
    pub px_hei: f64,
    pub layer_instances: Option<Vec<Layer>>,
    pub external_rel_path: Option<String>,
    pub bg_rel_path: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Layer {
    #[serde(rename = "__identifier")]
    pub name: String,
    #[serde(rename = "__type")]
    pub thing_kind: String,
    #[serde(rename = "__cWid")]
    pub columns: usize,
    #[serde(rename = "__cHei")]
    pub rows: usize,
    #[serde(rename = "__gridSize")]
    pub grid: f64,
    #[serde(rename = "__pxTotalOffsetX", default)]
    pub offset_x: f64,
    #[serde(rename = "__pxTotalOffsetY", default)]
    pub offset_y: f64,
    #[serde(rename = "__opacity", default, deserialize_with = "not_null")]
    pub opacity: Option<f64>,
    #[serde(rename = "__tilesetDefUid")]
    pub tileset: Option<i64>,
    #[serde(default, deserialize_with = "not_null")]
    pub visible: Option<bool>,
    #[serde(default)]
    pub layer_def_uid: i64,
    #[serde(default)]
    pub int_grid_csv: Vec<i64>,
    pub int_grid: Option<Vec<OldCell>>,
    #[serde(default)]
    pub grid_tiles: Vec<Tile>,
    #[serde(default)]
    pub auto_layer_tiles: Vec<Tile>,
    #[serde(default)]
    pub entity_instances: Vec<Entity>,
}

#[derive(Deserialize)]
pub(super) struct Tile {
    pub px: Vec2,
    #[serde(default)]
    pub src: Vec2,
    /// Bit 0 flips left to right, and bit 1 top to bottom.
    #[serde(default)]
    pub f: u8,
    #[serde(default)]
    pub t: i64,
    /// Opacity.
    #[serde(default, deserialize_with = "not_null")]
    pub a: Option<f64>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Entity {
    #[serde(rename = "__identifier")]
    pub name: String,
    #[serde(rename = "__pivot", default)]
    pub pivot: Vec2,
    #[serde(rename = "__tags", default)]
    pub tags: Vec<String>,
    #[serde(default)]
    pub iid: String,
    #[serde(rename = "__tile")]
    pub tile: Option<TileRect>,
    pub px: Vec2,
    /// Before LDtk 0.8 it has no size of its own.
    #[serde(default, deserialize_with = "not_null")]
    pub width: Option<f64>,
    #[serde(default, deserialize_with = "not_null")]
    pub height: Option<f64>,
    #[serde(default)]
    pub field_instances: Vec<Field>,
}

impl Entity {
    /// The column and row that it is placed in. A pivot at its right or its bottom lies on the far edge of that cell.
    pub fn cell(&self, grid: f64) -> Vec2 {
        let inside = self.px - self.pivot.map(|pivot| if pivot == 1.0 { 1.0 } else { 0.0 });
        inside.map(|at| (at / grid).floor())
    }
}

/// An entity's picture. Before LDtk 1.0 it has other keys, and is not drawn.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct TileRect {
    #[serde(deserialize_with = "not_null")]
    pub tileset_uid: Option<i64>,
    pub x: f64,
    pub y: f64,
    pub w: f64,
    pub h: f64,
}

#[derive(Deserialize)]
pub(super) struct Field {
    #[serde(rename = "__identifier")]
    pub name: String,
    /// As in "Float" or "Array<Point>".
    #[serde(rename = "__type", default)]
    type_name: String,
    #[serde(rename = "__value", default)]
    pub value: Value,
}

impl Field {
    /// The items of an array, or else the one value.
    pub fn items(&self) -> &[Value] {
        self.value.as_array().map_or(std::slice::from_ref(&self.value), Vec::as_slice)
    }

    /// Fails if an item is not of the field's type. Any item may be null, which means that it is not set.
    pub fn check(&self) -> Result<(), String> {
        let (wanted, fits): (_, fn(&Value) -> bool) =
            match self.type_name.trim_start_matches("Array<").trim_end_matches('>') {
                "Int" | "Float" => ("a number", Value::is_number),
                "Bool" => ("true or false", Value::is_boolean),
                "Point" => ("a point with numbers for `cx` and `cy`", |item| point(item).is_some()),
                "EntityRef" => ("a reference with an `entityIid`", |item| item["entityIid"].is_string()),
                _ => return Ok(()),
            };
        match self.items().iter().find(|item| !item.is_null() && !fits(item)) {
            Some(item) => Err(format!("`{}` has {:.60}, but needs {wanted}", self.name, item.to_string())),
            None => Ok(()),
        }
    }
}

/// The column and row that an item of a field names, if it is a point.
pub(super) fn point(item: &Value) -> Option<Vec2> {
    Some(Vec2::new(item["cx"].as_f64()?, item["cy"].as_f64()?))
}
