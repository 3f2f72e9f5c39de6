//! A map of any format, as things that rules can select and art to draw.

use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

use super::frame::Frame;
use super::movement::Movement;
use super::start::Start;
use super::traits::{Showing, ThingKind, Traits};
use super::travel::Travel;
use crate::formats::{Error, Selector, Term};
use crate::sim::{Bounds, Geometry, Vec2};

/// The most cells in all the layers of a map, empty ones too.
const MAX_CELLS: usize = 16_000_000;
/// Tiles' and objects' outlines, each counted wherever it stands, by their corners.
const MAX_CORNERS: usize = 64_000_000;
const MAX_THINGS: usize = 200_000;

/// Where tiles overlap, each is a stamp of its own, up to this many.
pub(super) const MAX_STAMPS: usize = 400_000;

#[derive(Debug, Default)]
pub(crate) struct Map {
    /// The side of a grid cell, in px.
    pub tile_size: f64,
    pub things: Vec<Thing>,
    pub objects: Vec<Object>,
    /// The pictures, from the back to the front.
    pub art: Vec<PlacedPicture>,
    /// The bounds of each of its levels, where the file states them.
    pub rooms: Vec<Bounds>,
    /// The names of the levels that can be taken alone, whether or not one was.
    pub levels: Vec<String>,
    /// What its project names, whether or not it is used here.
    pub defined: Vec<Traits>,
    /// Only a scene has this.
    pub game: Option<Game>,
    pub(super) movement: Movement,
    pub warnings: Vec<String>,
    pub(super) unmodelled: Vec<Unmodelled>,
    /// Why what was read may not be all that the game collides with.
    pub doubts: Vec<String>,
    /// The files that were read, and a hash of their text.
    pub files: Vec<PathBuf>,
    pub hash: String,
    /// The player's start, with its place in the list of objects.
    pub(super) player: Option<(Start, usize)>,
    cells: usize,
    corners: usize,
    terms: usize,
}

/// A part of a map that its reader knows the game may have otherwise.
#[derive(Debug)]
pub(super) struct Unmodelled {
    /// Names it, and the cause.
    pub warning: String,
    pub traits: Traits,
    /// What is read of it, by its places in the map's list of things.
    pub things: Range<usize>,
    pub bounds: Bounds,
}

/// What a game's own files say of its physics.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Game {
    pub tick_rate: Option<u32>,
    /// The size of the player's collision shapes.
    pub body: Option<Vec2>,
    /// The middle of their bottom, if the player is in the scene.
    pub feet: Option<Vec2>,
}

/// An outline, and every place where it stands.
#[derive(Debug)]
pub(crate) struct Thing {
    pub traits: Traits,
    pub geometry: Geometry,
    /// The places of its copies, each of which is added to `geometry`.
    pub places: Vec<Vec2>,
    /// What the outline only approximates, in the plural.
    pub approximates: Option<&'static str>,
    /// From a unit square to the whole of its tile, cell or entity, flipped as its picture is.
    pub unit: Option<Frame>,
    pub picture: Option<Picture>,
    pub travel: Option<Arc<Travel>>,
}

/// An object, an entity or a node of a scene, with or without an outline.
#[derive(Debug)]
pub(crate) struct Object {
    pub traits: Traits,
    /// What tells it from its namesakes wherever it is moved to, if the file gives such.
    pub id: Option<String>,
    pub bounds: Bounds,
    /// For a scene's body, round the areas that belong to it.
    pub sensor: Option<Bounds>,
    /// Its outlines, by their places in the map's list.
    pub things: Range<usize>,
    /// What its properties point at, each with its key.
    pub targets: Vec<(String, Target)>,
    /// The objects whose ids its plain numbers happen to be, each with the key. Such a number may mean something else.
    pub numbered: Vec<(String, usize)>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Target {
    /// An object, by its place in the map's list.
    Object(usize),
    /// The cells that a field of points names, with the cell that the object itself is placed in.
    Cells { own: Bounds, named: Vec<Bounds> },
}

/// An image, or a part of one.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Picture {
    pub image: PathBuf,
    /// In the image's pixels; none for all of it.
    pub part: Option<Bounds>,
    /// The colour that stands for transparent.
    pub key: Option<[u8; 3]>,
}

/// A picture, and every place where it is drawn.
#[derive(Clone, Debug)]
pub(crate) struct PlacedPicture {
    pub picture: Picture,
    /// The transform from the picture's own pixels to the map.
    pub frame: Frame,
    pub opacity: f64,
    pub places: Vec<Vec2>,
}

impl Thing {
    pub(super) fn new(traits: Traits, geometry: Geometry, places: Vec<Vec2>) -> Self {
        Self { traits, geometry, places, approximates: None, unit: None, picture: None, travel: None }
    }

    /// The whole of a tile, a cell or an entity. `unit` takes a unit square to it.
    pub(super) fn boxed(traits: Traits, unit: Frame, places: Vec<Vec2>) -> Self {
        let square = Geometry::Rect { x: 0.0, y: 0.0, w: 1.0, h: 1.0 };
        Self { unit: Some(unit), ..Self::new(traits, unit.place(&square), places) }
    }

    /// Around all of its tile, before it is put in a place.
    pub fn whole(&self) -> Bounds {
        self.unit.map_or(self.geometry.bounds(), |unit| unit.bounds(Vec2::new(1.0, 1.0)))
    }

    /// Around it, wherever it stands.
    pub fn boxes(&self) -> impl Iterator<Item = Bounds> {
        let own = self.geometry.bounds();
        self.places.iter().map(move |&place| own.shifted(place))
    }
}

impl Object {
    pub fn feet(&self) -> Vec2 {
        feet_of(self.bounds)
    }
}

/// The middle of the bottom of `bounds`.
pub(super) fn feet_of(bounds: Bounds) -> Vec2 {
    Vec2::new(bounds.centre().x, bounds.max.y)
}

impl Map {
    /// Notes a grid of cells before it is read, and returns how many they are.
    pub(super) fn count_cells(&mut self, columns: usize, rows: usize) -> Result<usize, String> {
        self.cells = self.cells.saturating_add(columns.saturating_mul(rows));
        if self.cells > MAX_CELLS {
            return Err(format!("{columns} by {rows} cells take the map past the limit of {MAX_CELLS}"));
        }
        Ok(columns * rows)
    }

    pub(super) fn add(&mut self, thing: Thing) -> Result<(), Error> {
        self.corners =
            self.corners.saturating_add(thing.geometry.corner_count().saturating_mul(thing.places.len()));
        self.terms += thing.traits.terms.len() + thing.traits.layers.len();
        self.things.push(thing);
        self.check_size()
    }

    /// Its outlines are the things from `first_thing` on.
    pub(super) fn add_object(
        &mut self,
        traits: Traits,
        id: Option<String>,
        bounds: Bounds,
        first_thing: usize,
    ) -> Result<(), Error> {
        let things = first_thing..self.things.len();
        if things.is_empty() {
            self.terms += traits.terms.len() + traits.layers.len();
        }
        self.objects.push(Object {
            traits,
            id,
            bounds,
            sensor: None,
            things,
            targets: Vec::new(),
            numbered: Vec::new(),
        });
        self.check_size()
    }

    /// The object that the thing at `index` is an outline of.
    pub(super) fn object_of(&self, index: usize) -> Option<&Object> {
        let first_after = self.objects.partition_point(|object| object.things.end <= index);
        self.objects.get(first_after).filter(|object| object.things.contains(&index))
    }

    fn check_size(&self) -> Result<(), Error> {
        let count = self.things.len().max(self.objects.len());
        if self.corners > MAX_CORNERS || count > MAX_THINGS || self.terms > 12 * MAX_THINGS {
            return Err(Error::new(format!(
                "the map passes the limit of {MAX_THINGS} objects with ten properties each, or of {MAX_CORNERS} corners"
            )));
        }
        Ok(())
    }

    /// Notes a layer and terms that the project has.
    pub(super) fn define(&mut self, layers: &[String], terms: impl IntoIterator<Item = Term>) {
        if self.defined.len() < MAX_THINGS {
            self.defined.push(Traits {
                layers: layers.into(),
                terms: terms.into_iter().collect(),
                ..Traits::default()
            });
        }
    }

    pub(super) fn warn(&mut self, warning: String) {
        if self.warnings.len() < 100 && !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }

    pub fn selected<'a>(&'a self, selector: &'a Selector) -> impl Iterator<Item = &'a Thing> {
        self.things.iter().filter(|thing| thing.traits.matches(selector))
    }

    /// The traits of each object that any of `selectors` selects.
    pub fn objects_among<'a>(&'a self, selectors: &'a [Selector]) -> impl Iterator<Item = &'a Traits> {
        let traits = self.things.iter().map(|thing| &thing.traits);
        traits.filter(|traits| traits.thing_kind == ThingKind::Object && traits.matches_any(selectors))
    }

    /// The tiles at `point` that have an id and a fixed place, from the front to the back.
    pub fn tiles_at(&self, point: Vec2) -> impl Iterator<Item = &Thing> {
        let covers = move |thing: &&Thing| {
            let whole = thing.whole();
            thing.places.iter().any(|&place| whole.contains(point - place))
        };
        let is_tile =
            |thing: &&Thing| thing.traits.tile().is_some() && thing.traits.showing != Showing::Parallax;
        self.things.iter().rev().filter(is_tile).filter(covers)
    }
}
