//! One map, layer by layer.

use std::collections::BTreeMap;

use super::cells;
use super::element::Element;
use super::object::{Objects, Setting};
use super::tileset::{Tileset, colour_key, pick};
use crate::formats::{Error, Term};
use crate::import::files::{Files, beside, image_size};
use crate::import::frame::Frame;
use crate::import::map::{MAX_STAMPS, Map, Picture, PlacedPicture};
use crate::import::traits::{Showing, ThingKind, Traits};
use crate::sim::{Bounds, Vec2};

/// How often an image layer is repeated each way, at most.
const MAX_REPEATS: f64 = 256.0;

struct Reader<'a> {
    map: &'a mut Map,
    cell: Vec2,
    /// The map's bounds; none for an infinite map.
    room: Option<Bounds>,
    is_infinite: bool,
    /// Whether tiles are drawn rightward and downward, as 1 or -1.
    order: Vec2,
    tilesets: Vec<Tileset>,
    objects: Objects,
    files: &'a mut Files,
}

/// Adds the map `root` with its top left corner at `origin`.
pub(super) fn add_map(map: &mut Map, root: Element, origin: Vec2, files: &mut Files) -> Result<(), Error> {
    let what = if root.text("root").is_empty() { root.text("type") } else { root.text("root") };
    if what != "map"
        && (!what.is_empty() || root.child("layers").is_none() || root.child("tilewidth").is_none())
    {
        let known = ["tileset", "template", "world"].contains(&what);
        return Err(Error::new(if known {
            format!("is a Tiled {what}, not a map")
        } else {
            "is not a Tiled map or an LDtk project, nor a Godot scene".into()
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
    let mut objects = Objects::default();
    let tilesets = root.list("tilesets").map(|entry| Tileset::read(entry, &mut objects.templates, files));
    let tilesets: Vec<Tileset> = tilesets.collect::<Result<_, _>>()?;
    for tileset in &tilesets {
        tileset.define(map);
    }
    let (is_infinite, cells) = (root.flag("infinite") == Some(true), root.pair("width", "height")?);
    let room = (!is_infinite && cells.x > 0.0 && cells.y > 0.0)
        .then(|| Bounds::between(origin, origin + Vec2::new(cells.x * cell.x, cells.y * cell.y)));
    let sign = |backward| if root.text("renderorder").contains(backward) { -1.0 } else { 1.0 };
    let (order, first_thing) = (Vec2::new(sign("left"), sign("up")), map.things.len());
    map.tile_size = cell.y;
    let mut reader = Reader { map, cell, room, is_infinite, order, tilesets, objects, files };
    reader.layers(root, &Setting { traits: Traits::default(), offset: origin, opacity: 1.0 })?;
    reader.objects.find_targets(reader.map);
    // In a world, an infinite map needs a room beside the others.
    let used = || {
        let boxes = map.things[first_thing..].iter().flat_map(|thing| thing.boxes());
        boxes
            .reduce(Bounds::union)
            .map(|all| all.grown(0.0, 2.0 * cell.y).shifted(Vec2::new(0.0, -2.0 * cell.y)))
    };
    let room = room.or_else(|| if map.levels.len() > 1 { used() } else { None });
    map.rooms.extend(room);
    Ok(())
}

impl Reader<'_> {
    fn layers(&mut self, parent: Element, outer: &Setting) -> Result<(), Error> {
        for layer in parent.list("layers") {
            self.files.name(layer.path(), layer.text("image"));
            let setting = setting(layer, outer)?;
            self.map.define(&setting.traits.layers, setting.traits.terms.iter().cloned());
            match layer.text("type") {
                "group" => self.layers(layer, &setting)?,
                "tilelayer" => self.tiles(layer, &setting)?,
                "objectgroup" => self.objects(layer, &setting)?,
                "imagelayer" if setting.opacity == 0.0 || layer.text("image").is_empty() => {}
                "imagelayer" => self.image(layer, &setting),
                other => self.map.warn(format!(
                    "layer \"{}\" is of the unknown type \"{other}\", and is skipped",
                    layer.text("name")
                )),
            }
        }
        Ok(())
    }

    fn objects(&mut self, layer: Element, setting: &Setting) -> Result<(), Error> {
        let (first, mut stamps) = (self.map.art.len(), Vec::new());
        for instance in layer.list("objects") {
            self.objects.add(self.map, instance, setting, &self.tilesets, self.files)?;
            let y = instance.pair("x", "y")?.y;
            stamps.extend(self.map.art.drain(first..).map(|stamp| (y, stamp)));
        }
        if layer.text("draworder") != "index" {
            stamps.sort_by(|a, b| a.0.total_cmp(&b.0));
        }
        self.map.art.extend(stamps.into_iter().map(|(_, stamp)| stamp));
        Ok(())
    }

    fn image(&mut self, layer: Element, setting: &Setting) {
        let image = beside(layer.path(), layer.text("image"));
        let mut places = vec![setting.offset];
        if let Some((room, size)) = self.room.zip(image_size(&image)) {
            let starts = |key, own: f64, from: f64, to: f64, step: f64| {
                if layer.flag(key) != Some(true) {
                    return vec![own];
                }
                let first = own + ((from - own) / step).floor() * step;
                let count = ((to - first) / step).ceil().min(MAX_REPEATS) as u32;
                Vec::from_iter((0..count).map(|index| first + f64::from(index) * step))
            };
            let columns = starts("repeatx", setting.offset.x, room.min.x, room.max.x, size.x);
            let rows = starts("repeaty", setting.offset.y, room.min.y, room.max.y, size.y);
            places = rows.iter().flat_map(|&y| columns.iter().map(move |&x| Vec2::new(x, y))).collect();
        }
        let picture = Picture { image, part: None, key: colour_key(layer) };
        self.map.art.push(PlacedPicture {
            picture,
            frame: Frame::at(Vec2::ZERO),
            opacity: setting.opacity,
            places,
        });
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
        let (cell, mut stamps, mut overlaps) = (Bounds::between(Vec2::ZERO, self.cell), Vec::new(), false);
        for (gid, places) in places {
            let tile = pick(&self.tilesets, gid).map_err(|cause| layer.error(cause))?;
            let mut traits = Traits { thing_kind: ThingKind::Tile, ..setting.traits.clone() };
            tile.describe(&mut traits);
            // A tile stands on the bottom left corner of its cell.
            let size = if tile.tileset.fills_cell { self.cell } else { tile.size() };
            let frame = tile.standing(size).then(Frame::at(Vec2::new(0.0, self.cell.y)));
            overlaps |= !cell.encloses(&frame.bounds(tile.size()));
            tile.add_to(self.map, traits, frame, &places)?;
            stamps.extend(tile.stamp(frame, setting.opacity, places));
        }
        let count: usize = stamps.iter().map(|stamp| stamp.places.len()).sum();
        if overlaps && self.map.art.len() + count <= MAX_STAMPS {
            stamps = in_order(stamps, self.order);
        }
        self.map.art.extend(stamps);
        Ok(())
    }
}

fn setting(layer: Element, outer: &Setting) -> Result<Setting, Error> {
    let mut setting = outer.clone();
    setting.traits.layers.push(layer.text("name").into());
    setting.traits.set(Term::Class(layer.text("class").into()));
    layer.describe(&mut setting.traits)?;
    setting.offset = outer.offset + layer.pair("offsetx", "offsety")?;
    if [layer.number("parallaxx")?, layer.number("parallaxy")?].iter().flatten().any(|&factor| factor != 1.0)
    {
        setting.traits.showing = Showing::Parallax;
    } else if layer.flag("visible") == Some(false) {
        setting.traits.showing = outer.traits.showing.max(Showing::Hidden);
    }
    let is_drawn = setting.traits.showing == Showing::Plain;
    setting.opacity *= if is_drawn { layer.number("opacity")?.unwrap_or(1.0) } else { 0.0 };
    Ok(setting)
}

/// A stamp for each place, row by row.
fn in_order(stamps: Vec<PlacedPicture>, order: Vec2) -> Vec<PlacedPicture> {
    let mut single = Vec::new();
    for mut stamp in stamps {
        let places = std::mem::take(&mut stamp.places);
        single.extend(places.into_iter().map(|place| PlacedPicture { places: vec![place], ..stamp.clone() }));
    }
    let rank = |stamp: &PlacedPicture| (stamp.places[0].y * order.y, stamp.places[0].x * order.x);
    single.sort_by(|a, b| rank(a).0.total_cmp(&rank(b).0).then(rank(a).1.total_cmp(&rank(b).1)));
    single
}
