//! Reads the outlines of a tile layer's cells.

use std::collections::BTreeMap;

use godot::prelude::*;
use hopgraph::Vec2;

use super::cells::{CELL_BYTES, Cell, TileId, changes};
use super::outline::{Outline, corners_of, rounded};
use super::sheet::Sheet;
use crate::calls::{Dynamic, ours};

/// The bits of a cell's alternative that turn its tile.
const FLIP_ACROSS: u16 = 1 << 12;
const FLIP_DOWN: u16 = 1 << 13;
const TRANSPOSE: u16 = 1 << 14;
/// `TileSet.TILE_SHAPE_SQUARE`.
const SQUARE: i32 = 0;

/// What has been read of a layer, with one tile set and at one place.
pub struct Tiles {
    layer: Gd<Node2D>,
    tile_set: Option<Gd<Resource>>,
    /// From the layer to the level.
    transform: Transform2D,
    data: PackedByteArray,
    /// The index of each tile's outlines in the sheet's palette.
    known: BTreeMap<TileId, usize>,
}

impl Tiles {
    pub fn new(layer: Gd<Node2D>, transform: Transform2D) -> Self {
        let tile_set = layer.property("tile_set");
        Self { layer, tile_set, transform, data: PackedByteArray::new(), known: BTreeMap::new() }
    }

    pub fn cell_count(&self) -> usize {
        self.data.len() / CELL_BYTES
    }

    pub fn has_other_tile_set(&self) -> bool {
        self.layer.property::<Option<Gd<Resource>>>("tile_set") != self.tile_set
    }

    /// Whether any of its tiles could have a polygon or a name.
    pub fn has_more_than_pictures(&self) -> bool {
        let counts = ["get_physics_layers_count", "get_custom_data_layers_count"];
        self.tile_set.iter().any(|tile_set| counts.iter().any(|count| tile_set.ask::<i32>(count, &[]) > 0))
    }

    /// The layer's data, if that is not as it was last read.
    pub fn news(&self) -> Option<PackedByteArray> {
        let data: PackedByteArray = self.layer.ask("get_tile_map_data_as_array", &[]);
        (data.as_slice() != self.data.as_slice()).then_some(data)
    }

    /// Brings `sheet` up to date with `data`. It returns the stamps that have gone and those that have come.
    pub fn read(&mut self, data: PackedByteArray, sheet: &mut Sheet) -> Vec<(usize, Vec2)> {
        let changed = changes(self.data.as_slice(), data.as_slice());
        self.data = data;
        let Some(tile_set) = self.tile_set.clone() else { return Vec::new() };
        let is_square = tile_set.property::<i32>("tile_shape") == SQUARE;
        let size = tile_set.property::<Vector2i>("tile_size").to_vector2();
        let mut stamps = Vec::new();
        for (cell, tile) in changed {
            let coords = Vector2i::new(cell.1.into(), cell.0.into());
            let new = tile.map(|tile| {
                let centre = match is_square {
                    true => (coords.to_vector2() + Vector2::splat(0.5)) * size,
                    false => self.layer.ask("map_to_local", vslice![coords]),
                };
                (self.palette_index(tile, coords, &tile_set, sheet), rounded(ours(self.transform * centre)))
            });
            let old = stamp(sheet, cell, new);
            if old != new {
                stamps.extend(old.into_iter().chain(new));
            }
        }
        stamps
    }

    /// Tiles that differ only in their pictures share an index, so that swapping them is no change.
    fn palette_index(
        &mut self,
        tile: TileId,
        at: Vector2i,
        tile_set: &Gd<Resource>,
        sheet: &mut Sheet,
    ) -> usize {
        *self.known.entry(tile).or_insert_with(|| {
            let data: Option<Gd<Object>> = self.layer.ask("get_cell_tile_data", vslice![at]);
            let transform = Transform2D { origin: Vector2::ZERO, ..self.transform * turn_of(tile[3]) };
            sheet.palette_index(data.map(|data| outlines(tile_set, &data, transform)).unwrap_or_default())
        })
    }
}

fn stamp(sheet: &mut Sheet, cell: Cell, new: Option<(usize, Vec2)>) -> Option<(usize, Vec2)> {
    match new {
        Some(new) => sheet.stamps.insert(cell, new),
        None => sheet.stamps.remove(&cell),
    }
}

/// How a cell with this alternative turns its tile.
fn turn_of(alternative: u16) -> Transform2D {
    let sign = |flip: u16| if alternative & flip == 0 { 1.0 } else { -1.0 };
    let transform = match alternative & TRANSPOSE {
        0 => Transform2D::IDENTITY,
        _ => Transform2D::from_cols(Vector2::DOWN, Vector2::RIGHT, Vector2::ZERO),
    };
    transform.scaled(Vector2::new(sign(FLIP_ACROSS), sign(FLIP_DOWN)))
}

/// A tile with no polygon gets its whole square on no collision layer, since a script may look it up as a ladder or a hazard.
fn outlines(tile_set: &Gd<Resource>, data: &Gd<Object>, transform: Transform2D) -> Vec<Outline> {
    let names = names_of(tile_set, data);
    let outline = |points: &[Vector2], layer| Outline {
        names: names.clone(),
        ..Outline::new(points.iter().map(|&point| transform * point), false, layer)
    };
    let mut outlines = Vec::new();
    for physics in 0..tile_set.ask::<i32>("get_physics_layers_count", &[]) {
        for index in 0..data.ask::<i32>("get_collision_polygons_count", vslice![physics]) {
            let points: PackedVector2Array =
                data.ask("get_collision_polygon_points", vslice![physics, index]);
            outlines.extend((points.len() > 2).then(|| Outline {
                is_one_way: data.ask("is_collision_polygon_one_way", vslice![physics, index]),
                belt: data.ask::<Vector2>("get_constant_linear_velocity", vslice![physics]).x.into(),
                ..outline(
                    points.as_slice(),
                    tile_set.ask("get_physics_layer_collision_layer", vslice![physics]),
                )
            }));
        }
    }
    if outlines.is_empty() {
        let size = tile_set.property::<Vector2i>("tile_size").to_vector2();
        outlines.push(outline(&corners_of(Rect2::new(size / -2.0, size)), 0));
    }
    outlines
}

/// Those of a tile's custom data that are true, and the values of those that are text.
pub fn names_of(tile_set: &Gd<Resource>, data: &Gd<Object>) -> Vec<String> {
    let name = |index: i32| {
        let value: Variant = data.ask("get_custom_data_by_layer_id", vslice![index]);
        value.booleanize().then(|| match value.get_type() {
            VariantType::STRING => value.to_string(),
            _ => tile_set.ask("get_custom_data_layer_name", vslice![index]),
        })
    };
    (0..tile_set.ask("get_custom_data_layers_count", &[])).filter_map(name).collect()
}
