//! Tiled maps and worlds, in XML or JSON.

mod cells;
mod element;
mod layers;
mod locate;
mod object;
mod outline;
mod project;
mod schema;
mod template;
mod tileset;
mod world;
mod xml;

use std::path::Path;

use super::files::{Files, find_level};
use super::map::Map;
use crate::formats::Error;
use crate::sim::Vec2;
use element::Parsed;

/// `level` picks one map of a world.
pub(super) fn read(path: &Path, text: &str, level: Option<&str>, files: &mut Files) -> Result<Map, Error> {
    let (file, mut map) = (Parsed::new(path, text)?, Map::default());
    if world::is_world(file.root()) {
        let mut members = world::members(file.root())?;
        files.named.extend(members.iter().map(|member| member.path.clone()));
        map.levels = members.iter().map(|member| member.name.clone()).collect();
        if let Some(wanted) = level {
            members = vec![members.swap_remove(find_level(&map.levels, wanted)?)];
            members[0].origin = Vec2::ZERO;
        }
        for member in members {
            let text =
                files.read(&member.path).map_err(|error| Error::new(format!("missing map: {error}")))?;
            files.depend_on(&member.name);
            let part = Parsed::new(&member.path, &text)?;
            let first_object = map.objects.len();
            layers::add_map(&mut map, part.root(), member.origin, files)
                .map_err(|error| error.in_file(&member.path))?;
            // Each map counts its own ids.
            for id in map.objects[first_object..].iter_mut().filter_map(|object| object.id.as_mut()) {
                *id = format!("{}/{id}", member.name);
            }
        }
    } else if level.is_some() {
        return Err(Error::new("--level is for LDtk projects and Tiled worlds; a Tiled map is one level"));
    } else {
        layers::add_map(&mut map, file.root(), Vec2::ZERO, files)?;
    }
    project::apply(&mut map, path, files);
    Ok(map)
}
