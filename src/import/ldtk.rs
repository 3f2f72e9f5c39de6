//! LDtk projects.

use std::collections::BTreeMap;
use std::path::Path;

use serde::Deserialize;

use super::files::{Files, beside};
use super::frame::Frame;
use super::map::{Map, Sort, Stamp, Traits, text_of};
use crate::formats::{Error, Term, json_error};
use crate::sim::{Bounds, Geometry, Vec2};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Project {
    defs: Definitions,
    #[serde(default)]
    levels: Vec<Level>,
    #[serde(default)]
    worlds: Vec<World>,
    world_layout: Option<String>,
    default_grid_size: Option<f64>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct World {
    #[serde(default)]
    identifier: String,
    levels: Vec<Level>,
    world_layout: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Definitions {
    layers: Vec<LayerDefinition>,
    tilesets: Vec<Tileset>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct LayerDefinition {
    uid: i64,
    int_grid_values: Vec<GridValue>,
}

#[derive(Deserialize)]
struct GridValue {
    value: Option<i64>,
    identifier: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Tileset {
    uid: i64,
    rel_path: Option<String>,
    tile_grid_size: f64,
    enum_tags: Vec<EnumTag>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct EnumTag {
    enum_value_id: String,
    tile_ids: Vec<i64>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Level {
    identifier: String,
    world_x: f64,
    world_y: f64,
    world_depth: i64,
    px_wid: f64,
    px_hei: f64,
    layer_instances: Option<Vec<Layer>>,
    external_rel_path: Option<String>,
    bg_rel_path: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Layer {
    #[serde(rename = "__identifier")]
    name: String,
    #[serde(rename = "__type")]
    sort: String,
    #[serde(rename = "__cWid")]
    columns: usize,
    #[serde(rename = "__cHei")]
    rows: usize,
    #[serde(rename = "__gridSize")]
    grid: f64,
    #[serde(rename = "__pxTotalOffsetX", default)]
    offset_x: f64,
    #[serde(rename = "__pxTotalOffsetY", default)]
    offset_y: f64,
    #[serde(rename = "__opacity")]
    opacity: Option<f64>,
    #[serde(rename = "__tilesetDefUid")]
    tileset: Option<i64>,
    visible: Option<bool>,
    #[serde(default)]
    layer_def_uid: i64,
    #[serde(default)]
    int_grid_csv: Vec<i64>,
    #[serde(default)]
    grid_tiles: Vec<Tile>,
    #[serde(default)]
    auto_layer_tiles: Vec<Tile>,
    #[serde(default)]
    entity_instances: Vec<Entity>,
}

#[derive(Deserialize)]
struct Tile {
    px: Vec2,
    #[serde(default)]
    src: Vec2,
    /// Bit 0 flips left to right, and bit 1 top to bottom.
    #[serde(default)]
    f: u8,
    #[serde(default)]
    t: i64,
    /// Opacity.
    a: Option<f64>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Entity {
    #[serde(rename = "__identifier")]
    name: String,
    #[serde(rename = "__pivot", default)]
    pivot: Vec2,
    #[serde(rename = "__tags", default)]
    tags: Vec<String>,
    px: Vec2,
    width: f64,
    height: f64,
    #[serde(default)]
    field_instances: Vec<Field>,
}

#[derive(Deserialize)]
struct Field {
    #[serde(rename = "__identifier")]
    name: String,
    #[serde(rename = "__value", default)]
    value: serde_json::Value,
}

pub(super) fn is_project(text: &str) -> bool {
    #[derive(Deserialize)]
    struct Signs {
        #[serde(rename = "defs")]
        _definitions: serde::de::IgnoredAny,
    }
    text.contains("\"defs\"") && serde_json::from_str::<Signs>(text).is_ok()
}

pub(super) fn read(path: &Path, text: &str, wanted: Option<&str>, files: &mut Files) -> Result<Map, Error> {
    let Project { defs, levels, mut worlds, world_layout, default_grid_size } =
        serde_json::from_str(text).map_err(|error| json_error(&error))?;
    worlds.insert(0, World { identifier: String::new(), levels, world_layout });
    worlds.retain(|world| !world.levels.is_empty());
    let levels = worlds.iter().flat_map(|world| &world.levels);
    let of_levels = levels.flat_map(|level| [&level.external_rel_path, &level.bg_rel_path]);
    for relative in defs.tilesets.iter().map(|tileset| &tileset.rel_path).chain(of_levels).flatten() {
        files.name(path, relative);
    }
    let mut map = Map::default();
    let mut grids: BTreeMap<(bool, u64), usize> = BTreeMap::new();
    for (mut level, origin) in choose(worlds, wanted, &mut map)? {
        let mut file = path.to_owned();
        if let (None, Some(relative)) = (&level.layer_instances, &level.external_rel_path) {
            file = beside(path, relative);
            level = serde_json::from_str(&files.read(&file)?)
                .map_err(|error| json_error(&error).in_file(&file))?;
        }
        let layers = level.layer_instances.ok_or_else(|| {
            Error::new(format!("level \"{}\" has no layers", level.identifier)).in_file(&file)
        })?;
        // The file lists them from the front to the back.
        for layer in layers.iter().rev() {
            let fail = |error| {
                Error::new(format!("level \"{}\", layer \"{}\": {error}", level.identifier, layer.name))
                    .in_file(&file)
            };
            add_layer(&mut map, path, &defs, layer, origin + Vec2::new(layer.offset_x, layer.offset_y))
                .map_err(fail)?;
            *grids.entry((layer.sort == "IntGrid", layer.grid.to_bits())).or_default() += 1;
        }
    }
    let commonest = grids.into_iter().max_by_key(|&((is_int_grid, _), count)| (is_int_grid, count));
    map.tile_size =
        commonest.map(|((_, size), _)| f64::from_bits(size)).or(default_grid_size).unwrap_or(16.0);
    Ok(map)
}

/// The levels to import, each with where its top left corner goes.
fn choose(mut worlds: Vec<World>, wanted: Option<&str>, map: &mut Map) -> Result<Vec<(Level, Vec2)>, Error> {
    if let Some(wanted) = wanted {
        let mut levels: Vec<Level> = worlds.into_iter().flat_map(|world| world.levels).collect();
        let names: Vec<&str> = levels.iter().map(|level| level.identifier.as_str()).collect();
        let found = names
            .iter()
            .position(|name| *name == wanted)
            .or_else(|| names.iter().position(|name| name.eq_ignore_ascii_case(wanted)));
        let index = found.ok_or_else(|| {
            Error::new(format!("has no level \"{wanted}\"; its levels are {}", names.join(", ")))
        })?;
        return Ok(vec![(levels.swap_remove(index), Vec2::ZERO)]);
    }
    if worlds.is_empty() {
        return Err(Error::new("the project has no levels"));
    }
    let World { levels, world_layout, .. } = worlds.remove(0);
    let list = |levels: &[Level]| {
        levels.iter().map(|level| level.identifier.as_str()).collect::<Vec<_>>().join(", ")
    };
    for other in &worlds {
        map.warn(format!(
            "the world {} is skipped; --level takes one of its levels: {}",
            other.identifier,
            list(&other.levels)
        ));
    }
    let depth = levels[0].world_depth;
    let (levels, others): (Vec<Level>, Vec<Level>) =
        levels.into_iter().partition(|level| level.world_depth == depth);
    if !others.is_empty() {
        map.warn(format!(
            "levels at a depth other than {depth} are skipped; --level takes one: {}",
            list(&others)
        ));
    }
    let mut next = Vec2::ZERO;
    let placed = |level: Level| {
        let origin = next;
        match world_layout.as_deref() {
            Some("LinearHorizontal") => next.x += level.px_wid,
            Some("LinearVertical") => next.y += level.px_hei,
            _ => return (Vec2::new(level.world_x, level.world_y), level),
        }
        (origin, level)
    };
    Ok(levels.into_iter().map(placed).map(|(origin, level)| (level, origin)).collect())
}

fn add_layer(
    map: &mut Map,
    path: &Path,
    defs: &Definitions,
    layer: &Layer,
    origin: Vec2,
) -> Result<(), Error> {
    if layer.grid < 1.0 {
        return Err(Error::new(format!("the grid size is {}", layer.grid)));
    }
    let traits = |sort, terms| Traits { sort, layers: vec![layer.name.clone()], terms };
    let square = |side: f64| Geometry::Rect { x: 0.0, y: 0.0, w: side, h: side };
    if layer.sort == "IntGrid" {
        let (declared, found) =
            (map.count_cells(layer.columns, layer.rows).map_err(Error::new)?, layer.int_grid_csv.len());
        if found != declared {
            return Err(Error::new(format!(
                "`intGridCsv` has {found} cells, but {} by {} make {declared}",
                layer.columns, layer.rows
            )));
        }
        let mut cells: BTreeMap<i64, Vec<Vec2>> = BTreeMap::new();
        for (index, &value) in layer.int_grid_csv.iter().enumerate().filter(|(_, value)| **value != 0) {
            let cell = Vec2::new((index % layer.columns) as f64, (index / layer.columns) as f64);
            cells.entry(value).or_default().push(origin + cell * layer.grid);
        }
        let values = defs
            .layers
            .iter()
            .find(|definition| definition.uid == layer.layer_def_uid)
            .map_or(&[][..], |d| &d.int_grid_values);
        for (value, places) in cells {
            let name = values
                .iter()
                .find(|known| known.value == Some(value))
                .and_then(|known| known.identifier.clone());
            map.add(
                traits(Sort::Cell, [Term::Value(value)].into_iter().chain(name.map(Term::Class)).collect()),
                square(layer.grid),
                &places,
                None,
            )?;
        }
    }
    let tileset = defs.tilesets.iter().find(|tileset| Some(tileset.uid) == layer.tileset);
    let side =
        tileset.map(|tileset| tileset.tile_grid_size).filter(|&side| side >= 1.0).unwrap_or(layer.grid);
    let image = tileset
        .and_then(|tileset| tileset.rel_path.as_ref())
        .filter(|_| layer.visible != Some(false))
        .map(|image| beside(path, image));
    let mut tiles: BTreeMap<i64, Vec<Vec2>> = BTreeMap::new();
    for tile in layer.auto_layer_tiles.iter().chain(&layer.grid_tiles) {
        tiles.entry(tile.t).or_default().push(origin + tile.px);
        let size = Vec2::new(side, side);
        map.art.extend(image.clone().map(|image| Stamp {
            image,
            part: Some(Bounds::between(tile.src, tile.src + size)),
            key: None,
            frame: Frame::flipping(size, false, tile.f & 1 != 0, tile.f & 2 != 0),
            opacity: layer.opacity.unwrap_or(1.0) * tile.a.unwrap_or(1.0),
            places: vec![origin + tile.px],
        }));
    }
    let mut tagged: BTreeMap<Vec<Term>, Vec<Vec2>> = BTreeMap::new();
    for (id, places) in tiles {
        let tags =
            tileset.iter().flat_map(|tileset| &tileset.enum_tags).filter(|tag| tag.tile_ids.contains(&id));
        tagged
            .entry(tags.map(|tag| Term::Tag(tag.enum_value_id.clone())).collect())
            .or_default()
            .extend(places);
    }
    for (tags, places) in tagged {
        map.add(
            traits(if layer.sort == "IntGrid" { Sort::Paint } else { Sort::Tile }, tags),
            square(side),
            &places,
            None,
        )?;
    }
    for entity in &layer.entity_instances {
        let corner =
            origin + entity.px - Vec2::new(entity.pivot.x * entity.width, entity.pivot.y * entity.height);
        let fields =
            entity.field_instances.iter().filter(|field| !field.value.is_null() && !field.value.is_object());
        let props = fields.map(|field| Term::Prop(field.name.clone(), Some(text_of(&field.value))));
        let terms = [Term::Entity(entity.name.clone())]
            .into_iter()
            .chain(entity.tags.iter().cloned().map(Term::Tag))
            .chain(props);
        map.markers.push((entity.name.clone(), corner + Vec2::new(entity.width / 2.0, entity.height)));
        map.add(
            traits(Sort::Sprite, terms.collect()),
            Geometry::Rect { x: 0.0, y: 0.0, w: entity.width, h: entity.height },
            &[corner],
            None,
        )?;
    }
    Ok(())
}
