//! LDtk projects.

mod file;
mod layer;

use std::collections::BTreeMap;
use std::path::Path;

use serde::Deserialize;

use super::files::{Files, beside, find_level};
use super::map::Map;
use crate::formats::{Error, Term};
use crate::sim::{Bounds, Vec2};
use file::{Definitions, Level, Project, World, parse};
use layer::Reader;

pub(super) fn is_project(text: &str) -> bool {
    #[derive(Deserialize)]
    struct Signs {
        #[serde(rename = "defs")]
        _definitions: serde::de::IgnoredAny,
    }
    text.contains("\"defs\"") && serde_json::from_str::<Signs>(text).is_ok()
}

pub(super) fn read(path: &Path, text: &str, wanted: Option<&str>, files: &mut Files) -> Result<Map, Error> {
    let Project { defs, levels, mut worlds, world_layout, default_grid_size } = parse(text)?;
    worlds.insert(0, World { identifier: String::new(), levels, world_layout });
    worlds.retain(|world| !world.levels.is_empty());
    let levels = worlds.iter().flat_map(|world| &world.levels);
    let of_levels = levels.flat_map(|level| [&level.external_rel_path, &level.bg_rel_path]);
    for relative in defs.tilesets.iter().map(|tileset| &tileset.rel_path).chain(of_levels).flatten() {
        files.name(path, relative);
    }
    let mut map = Map::default();
    let mut grids: BTreeMap<(bool, u64), usize> = BTreeMap::new();
    define(&mut map, &defs);
    map.levels =
        worlds.iter().flat_map(|world| &world.levels).map(|level| level.identifier.clone()).collect();
    let chosen = choose(worlds, wanted, &mut map)?;
    let mut reader = Reader::new(&mut map, path, &defs);
    for (mut level, origin) in chosen {
        if level.px_wid > 0.0 && level.px_hei > 0.0 {
            reader.map.rooms.push(Bounds::between(origin, origin + Vec2::new(level.px_wid, level.px_hei)));
        }
        let mut file = path.to_owned();
        if let (None, Some(relative)) = (&level.layer_instances, &level.external_rel_path) {
            file = beside(path, relative);
            level = parse(&files.read(&file)?).map_err(|error| error.in_file(&file))?;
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
            reader.add(layer, origin + Vec2::new(layer.offset_x, layer.offset_y)).map_err(fail)?;
            *grids.entry((layer.thing_kind == "IntGrid", layer.grid.to_bits())).or_default() += 1;
        }
    }
    reader.find_targets();
    reader.shorten_ids();
    let commonest = grids.into_iter().max_by_key(|&((is_int_grid, _), count)| (is_int_grid, count));
    map.tile_size =
        commonest.map(|((_, size), _)| f64::from_bits(size)).or(default_grid_size).unwrap_or(16.0);
    Ok(map)
}

/// The levels to import, each with where its top left corner goes.
fn choose(mut worlds: Vec<World>, wanted: Option<&str>, map: &mut Map) -> Result<Vec<(Level, Vec2)>, Error> {
    if let Some(wanted) = wanted {
        let mut levels: Vec<Level> = worlds.into_iter().flat_map(|world| world.levels).collect();
        let index = find_level(&map.levels, wanted)?;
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

/// Notes all that the project names, whether or not these levels use it.
fn define(map: &mut Map, defs: &Definitions) {
    for layer in &defs.layers {
        let values = layer.int_grid_values.iter().zip(1..).map(|(known, place)| known.value.unwrap_or(place));
        let terms = values.flat_map(|value| layer::value_terms(layer, value));
        map.define(std::slice::from_ref(&layer.identifier), terms);
    }
    for tileset in &defs.tilesets {
        let count = (tileset.px_wid / tileset.tile_grid_size).ceil()
            * (tileset.px_hei / tileset.tile_grid_size).ceil();
        let tags = tileset.enum_tags.iter().map(|tag| Term::Tag(tag.enum_value_id.clone()));
        map.define(&[], tags.chain((count as u32).checked_sub(1).map(|last| Term::Tile(0, last))));
    }
    for entity in &defs.entities {
        let tags = entity.tags.iter().cloned().map(Term::Tag);
        map.define(&[], tags.chain([Term::Entity(entity.identifier.clone())]));
        for field in &entity.field_defs {
            let own_type = field.thing_kind.trim_end_matches('>').rsplit('.').next();
            let own_enum = defs.enums.iter().find(|known| Some(&*known.identifier) == own_type);
            let values = own_enum.into_iter().flat_map(|known| &known.values).map(|value| &*value.id);
            map.define(
                &[],
                values.chain(["true"]).map(|value| Term::Prop(field.identifier.clone(), Some(value.into()))),
            );
        }
    }
}
