//! Tilesets, and what each tile is.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::element::{Element, Parsed};
use super::object::{Outline, outline};
use crate::formats::{Error, Term};
use crate::import::files::{Files, beside};
use crate::import::frame::Frame;
use crate::import::map::{Map, Stamp, Traits};
use crate::sim::{Bounds, Geometry, Vec2};

/// The top four bits of a gid. The lowest of them is for hexagonal maps.
const FLAGS: u32 = 0xf000_0000;

pub(super) struct Tileset {
    first_gid: u32,
    name: String,
    tile_size: Vec2,
    /// Added to where its tiles are drawn.
    pub offset: Vec2,
    /// Where a tile object's position is in its box, from (0, 0) at the top left to (1, 1).
    pub anchor: Vec2,
    /// Whether tiles in layers are scaled to the map's grid.
    pub fills_cell: bool,
    sheet: Option<Sheet>,
    key: Option<[u8; 3]>,
    traits: Traits,
    /// Those that have anything of their own.
    tiles: BTreeMap<u32, Tile>,
}

/// One image that all the tiles are cut from.
struct Sheet {
    image: PathBuf,
    columns: u32,
    count: Option<u32>,
    margin: f64,
    spacing: f64,
}

#[derive(Default)]
struct Tile {
    traits: Traits,
    /// Each with the traits of its own.
    shapes: Vec<(Outline, Traits)>,
    /// In a collection of images.
    picture: Option<(PathBuf, Bounds)>,
}

/// A tile, as a gid names it.
pub(super) struct Pick<'a> {
    pub tileset: &'a Tileset,
    id: u32,
    flags: u32,
}

/// The tileset with the largest first gid that is not above `gid`.
pub(super) fn pick(tilesets: &[Tileset], gid: u32) -> Result<Pick<'_>, String> {
    let plain = gid & !FLAGS;
    let tileset =
        tilesets.iter().filter(|tileset| tileset.first_gid <= plain).max_by_key(|tileset| tileset.first_gid);
    tileset
        .map(|tileset| Pick { tileset, id: plain - tileset.first_gid, flags: gid >> 28 })
        .ok_or(format!("tile {plain} is in no tileset"))
}

impl Tileset {
    /// `entry` holds the tileset, or names the file that does.
    pub fn read(entry: Element, files: &mut Files) -> Result<Self, Error> {
        let first_gid = entry.required("firstgid")?;
        if entry.text("source").is_empty() {
            return Self::new(entry, first_gid, files);
        }
        let path = beside(entry.path(), entry.text("source"));
        let text = files.read(&path).map_err(|error| entry.error(format!("missing tileset: {error}")))?;
        Self::new(Parsed::new(&path, &text)?.root(), first_gid, files)
    }

    fn new(element: Element, first_gid: u32, files: &mut Files) -> Result<Self, Error> {
        let tiles = element.list("tiles").chain(element.entries("tiles").map(|(_, tile)| tile));
        for owner in tiles.chain([element]) {
            files.name(owner.path(), owner.text("image"));
        }
        let tile_size =
            Vec2::new(element.required("tilewidth")?.into(), element.required("tileheight")?.into());
        let Vec2 { x: margin, y: spacing } = element.pair("margin", "spacing")?;
        let across =
            (element.number("imagewidth")?.unwrap_or(0.0) - margin + spacing) / (tile_size.x + spacing);
        let columns =
            element.count("columns")?.filter(|&columns| columns > 0).unwrap_or(across as u32).max(1);
        let count = element.count("tilecount")?;
        let sheet = Some(element.text("image")).filter(|image| !image.is_empty());
        let alignment = Some(element.text("objectalignment"))
            .filter(|&text| !["", "unspecified"].contains(&text))
            .unwrap_or("bottomleft");
        let share = |low, high| {
            if alignment.contains(low) {
                0.0
            } else if alignment.contains(high) {
                1.0
            } else {
                0.5
            }
        };
        let key = u32::from_str_radix(element.text("transparentcolor").trim_start_matches('#'), 16)
            .ok()
            .map(u32::to_be_bytes);
        let mut tileset = Self {
            first_gid,
            name: element.text("name").into(),
            tile_size,
            offset: element.child("tileoffset").map_or(Ok(Vec2::ZERO), |offset| offset.pair("x", "y"))?,
            anchor: Vec2::new(share("left", "right"), share("top", "bottom")),
            fills_cell: element.text("tilerendersize") == "grid",
            sheet: sheet.map(|image| Sheet {
                image: beside(element.path(), image),
                columns,
                count,
                margin,
                spacing,
            }),
            key: key.map(|[_, r, g, b]| [r, g, b]),
            traits: Traits::default(),
            tiles: BTreeMap::new(),
        };
        element.describe(&mut tileset.traits)?;
        for tile in element.list("tiles") {
            tileset.tiles.insert(tile.required("id")?, Tile::new(tile, tile_size)?);
        }
        for (id, tile) in element.entries("tiles").filter_map(|(id, tile)| Some((id.parse().ok()?, tile))) {
            tileset.tiles.insert(id, Tile::new(tile, tile_size)?);
        }
        for (id, entry) in
            element.entries("tileproperties").filter_map(|(id, entry)| Some((id.parse().ok()?, entry)))
        {
            let traits = &mut tileset.tiles.entry(id).or_default().traits;
            entry
                .value
                .as_object()
                .into_iter()
                .flatten()
                .try_for_each(|(key, value)| entry.set_property(traits, key, value))?;
        }
        Ok(tileset)
    }
}

impl Tile {
    fn new(element: Element, usual_size: Vec2) -> Result<Self, Error> {
        let mut tile = Self::default();
        tile.traits.set(Term::Class(element.class().into()));
        element.describe(&mut tile.traits)?;
        for object in element.child("objectgroup").iter().flat_map(|group| group.list("objects")) {
            let mut traits = Traits::default();
            traits.set(Term::Class(object.class().into()));
            object.describe(&mut traits)?;
            tile.shapes.extend(outline(&[object])?.map(|outline| (outline, traits)));
        }
        if !element.text("image").is_empty() {
            // A tile may be a part of its image.
            let sizes = [element.pair("width", "height")?, element.pair("imagewidth", "imageheight")?];
            let (corner, size) =
                (element.pair("x", "y")?, sizes.into_iter().find(|size| size.x > 0.0 && size.y > 0.0));
            tile.picture = Some((
                beside(element.path(), element.text("image")),
                Bounds::between(corner, corner + size.unwrap_or(usual_size)),
            ));
        }
        Ok(tile)
    }
}

impl Pick<'_> {
    fn tile(&self) -> Option<&Tile> {
        self.tileset.tiles.get(&self.id)
    }

    fn own_size(&self) -> Vec2 {
        self.tile()
            .and_then(|tile| tile.picture.as_ref())
            .map_or(self.tileset.tile_size, |picture| picture.1.size())
    }

    /// From the tile's own pixels to its flipped box at the origin.
    pub fn flip(&self) -> Frame {
        Frame::flipping(self.own_size(), self.flags & 2 != 0, self.flags & 8 != 0, self.flags & 4 != 0)
    }

    /// Once it is flipped.
    pub fn size(&self) -> Vec2 {
        self.flip().bounds(self.own_size()).size().map(|side| side.max(1.0))
    }

    /// Adds the tile's class and properties to `traits`.
    pub fn describe(&self, traits: &mut Traits) {
        let own = self.tile().into_iter().flat_map(|tile| &tile.traits.terms);
        self.tileset.traits.terms.iter().chain(own).for_each(|term| traits.set(term.clone()));
    }

    /// Adds the tile's collision shapes, or else its box, and its picture unless `opacity` is 0.
    pub fn add_to(
        &self,
        map: &mut Map,
        traits: Traits,
        frame: Frame,
        places: &[Vec2],
        opacity: f64,
    ) -> Result<(), Error> {
        let Tileset { sheet, tile_size, .. } = self.tileset;
        if sheet
            .as_ref()
            .map_or(self.tile().is_none(), |sheet| sheet.count.is_some_and(|count| self.id >= count))
        {
            map.warn(format!(
                "the tileset \"{}\" has no tile {}, so it is taken as a plain box",
                self.tileset.name, self.id
            ));
        }
        let cut = |sheet: &Sheet| {
            let (column, row) = (f64::from(self.id % sheet.columns), f64::from(self.id / sheet.columns));
            let corner =
                Vec2::new(column * (tile_size.x + sheet.spacing), row * (tile_size.y + sheet.spacing))
                    .map(|v| v + sheet.margin);
            (sheet.image.clone(), Bounds::between(corner, corner + *tile_size))
        };
        let picture = self
            .tile()
            .and_then(|tile| tile.picture.clone())
            .or(sheet.as_ref().map(cut))
            .filter(|_| opacity > 0.0);
        map.art.extend(picture.map(|(image, part)| Stamp {
            image,
            part: Some(part),
            key: self.tileset.key,
            frame,
            opacity,
            places: places.to_vec(),
        }));
        let shapes = self.tile().map_or(&[][..], |tile| &tile.shapes);
        for (outline, own) in shapes {
            let mut traits = traits.clone();
            own.terms.iter().cloned().chain([Term::HasShapes]).for_each(|term| traits.set(term));
            map.add(traits, frame.place(&outline.geometry), places, outline.approximates)?;
        }
        if shapes.is_empty() {
            map.add(
                traits,
                frame.place(&Geometry::rect(Bounds::between(Vec2::ZERO, self.own_size()))),
                places,
                None,
            )?;
        }
        Ok(())
    }
}
