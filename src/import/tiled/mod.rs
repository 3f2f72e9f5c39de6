//! Tiled maps, in XML or JSON.

mod cells;
mod element;
mod object;
mod tileset;

use std::collections::BTreeMap;
use std::path::Path;

use super::files::{Files, beside};
use super::frame::Frame;
use super::map::{Map, Sort, Stamp, Traits};
use crate::formats::{Error, Term};
use crate::sim::Vec2;
use element::{Element, Parsed};
use object::Templates;
use tileset::{Tileset, pick};

/// What a layer has from itself and from the groups that it is in.
#[derive(Clone)]
struct Setting {
    traits: Traits,
    offset: Vec2,
    /// Of its art. It is 0 for a layer that is hidden, or that has no fixed place because of parallax.
    opacity: f64,
}

struct Reader<'a> {
    map: Map,
    cell: Vec2,
    is_infinite: bool,
    tilesets: Vec<Tileset>,
    templates: Templates,
    files: &'a mut Files,
}

pub(super) fn read(path: &Path, text: &str, files: &mut Files) -> Result<Map, Error> {
    let file = Parsed::new(path, text)?;
    let root = file.root();
    let what = if root.text("root").is_empty() { root.text("type") } else { root.text("root") };
    if what != "map"
        && (!what.is_empty() || root.child("layers").is_none() || root.child("tilewidth").is_none())
    {
        let known = ["tileset", "template", "world"].contains(&what);
        return Err(Error::new(if known {
            format!("is a Tiled {what}, not a map")
        } else {
            "is not a Tiled map or an LDtk project".into()
        }));
    }
    if !["orthogonal", ""].contains(&root.text("orientation")) {
        return Err(root.error(format!(
            "the map is {}, and only orthogonal maps are side views",
            root.text("orientation")
        )));
    }
    let cell = Vec2::new(root.required("tilewidth")?.into(), root.required("tileheight")?.into());
    if cell.x * cell.y == 0.0 {
        return Err(root.error("the tiles have no size"));
    }
    let tilesets =
        root.list("tilesets").map(|entry| Tileset::read(entry, files)).collect::<Result<_, _>>()?;
    let is_infinite = root.flag("infinite") == Some(true);
    let mut reader =
        Reader { map: Map::default(), cell, is_infinite, tilesets, templates: Templates::default(), files };
    reader.map.tile_size = cell.y;
    reader.layers(root, &Setting { traits: Traits::default(), offset: Vec2::ZERO, opacity: 1.0 })?;
    Ok(reader.map)
}

impl Reader<'_> {
    fn layers(&mut self, parent: Element, outer: &Setting) -> Result<(), Error> {
        for layer in parent.list("layers") {
            self.files.name(layer.path(), layer.text("image"));
            let mut setting = outer.clone();
            setting.traits.layers.push(layer.text("name").into());
            setting.traits.set(Term::Class(layer.text("class").into()));
            layer.describe(&mut setting.traits)?;
            setting.offset = outer.offset + layer.pair("offsetx", "offsety")?;
            let is_fixed = [layer.number("parallaxx")?, layer.number("parallaxy")?]
                .iter()
                .flatten()
                .all(|&factor| factor == 1.0);
            setting.opacity *= if is_fixed && layer.flag("visible") != Some(false) {
                layer.number("opacity")?.unwrap_or(1.0)
            } else {
                0.0
            };
            match layer.text("type") {
                "group" => self.layers(layer, &setting)?,
                "tilelayer" => self.tiles(layer, &setting)?,
                "objectgroup" => layer.list("objects").try_for_each(|instance| {
                    object::add(
                        &mut self.map,
                        instance,
                        &setting,
                        &self.tilesets,
                        &mut self.templates,
                        self.files,
                    )
                })?,
                "imagelayer" if setting.opacity == 0.0 || layer.text("image").is_empty() => {}
                "imagelayer" => self.map.art.push(Stamp {
                    image: beside(layer.path(), layer.text("image")),
                    part: None,
                    key: None,
                    frame: Frame::at(Vec2::ZERO),
                    opacity: setting.opacity,
                    places: vec![setting.offset],
                }),
                other => self.map.warn(format!(
                    "layer \"{}\" is of the unknown type \"{other}\", and is skipped",
                    layer.text("name")
                )),
            }
        }
        Ok(())
    }

    fn tiles(&mut self, layer: Element, setting: &Setting) -> Result<(), Error> {
        let mut places: BTreeMap<u32, Vec<Vec2>> = BTreeMap::new();
        let is_chunked = layer.child("chunks").is_some()
            || (self.is_infinite
                && layer.value["data"].as_str().is_none_or(|data| data.trim().is_empty())
                && layer.list("data").next().is_none());
        for chunk in layer.list("chunks").chain((!is_chunked).then_some(layer)) {
            let (columns, rows, corner) = (
                chunk.required("width")? as usize,
                chunk.required("height")? as usize,
                chunk.pair("x", "y")?,
            );
            let decode = |count| {
                cells::decode(&chunk.value["data"], layer.text("encoding"), layer.text("compression"), count)
            };
            let gids =
                self.map.count_cells(columns, rows).and_then(decode).map_err(|cause| layer.error(cause))?;
            for (index, gid) in gids.into_iter().enumerate().filter(|&(_, gid)| gid << 4 != 0) {
                let cell = corner + Vec2::new((index % columns) as f64, (index / columns) as f64);
                places
                    .entry(gid)
                    .or_default()
                    .push(setting.offset + Vec2::new(cell.x * self.cell.x, cell.y * self.cell.y));
            }
        }
        for (gid, places) in places {
            let tile = pick(&self.tilesets, gid).map_err(|cause| layer.error(cause))?;
            let (size, mut traits) = (tile.size(), Traits { sort: Sort::Tile, ..setting.traits.clone() });
            tile.describe(&mut traits);
            // A tile stands on the bottom left corner of its cell.
            let scale = if tile.tileset.fills_cell {
                Frame::scaling(self.cell.x / size.x, self.cell.y / size.y)
            } else {
                Frame::at(Vec2::ZERO)
            };
            let standing = Frame::at(tile.tileset.offset - Vec2::new(0.0, size.y))
                .then(scale)
                .then(Frame::at(Vec2::new(0.0, self.cell.y)));
            tile.add_to(&mut self.map, traits, tile.flip().then(standing), &places, setting.opacity)?;
        }
        Ok(())
    }
}
