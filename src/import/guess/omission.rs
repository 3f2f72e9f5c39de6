//! What a reading leaves out of the layers that are named as ground, or that it takes its own ground from.

use super::evidence::{Evidence, FULLEST, Judge, share};
use super::names::{Layer, MOST_LAYERS, Names};
use super::raster::count;
use crate::formats::{Selector, Term};
use crate::import::map::Thing;
use crate::import::start::Start;
use crate::import::traits::{ThingKind, Traits, is_false};
use crate::import::vocabulary::{Meaning, meaning, own_meanings};

/// A layer with no telling name is the ground's own if it has this share of the reading's solids.
const OWN: f64 = 0.25;
/// Hidden solids that share less of their surface with drawn tiles do not stand for them.
const FOLLOWS: f64 = 0.3;
/// Leaving out more of the surface than this changes where a body can go.
const LARGE: f64 = 0.2;

#[derive(Clone, Debug)]
pub(super) struct Omission {
    /// The layer that loses the most.
    pub layer: Term,
    /// Whether its name says that it is ground.
    pub is_named: bool,
    /// Whether the reading takes a part of it. A layer that is left out whole may just be named loosely.
    pub is_split: bool,
    /// The omitted share of the surface that the level would have with nothing left out.
    pub share: f64,
}

impl Omission {
    pub fn is_large(&self) -> bool {
        self.share > LARGE
    }
}

/// Only surface in the open counts. Filling under a floor changes no route, and what stands on a floor is decoration.
pub(super) fn of(names: &Names, judge: &Judge, solid: &[Selector], evidence: &Evidence) -> Option<Omission> {
    let raster = &judge.raster;
    let taken = |layer: &Layer| layer.count(|traits| traits.matches_any(solid));
    let all_taken: usize = names.layers.values().map(taken).sum();
    // Beside a layer that is there to be collided with, tiles that are called ground are its picture, if it follows them.
    let follows_art = evidence.follows_art.is_none_or(|share| share >= FOLLOWS);
    let tiles_are_art = follows_art
        && names.layers.values().any(|layer| {
            let is_drawn_ground =
                layer.thing_kind() == ThingKind::Tile && layer.meaning != Some(Meaning::Collision);
            layer.names_ground() && !is_drawn_ground && taken(layer) > 0
        });
    // A layer that fills the map is its whole picture, with sky and clouds.
    let has_sky = |layer: &Layer| share(layer.count(|_| true), count(&raster.inside)) > FULLEST;
    let is_ground = |layer: &Layer| match layer.meaning {
        Some(Meaning::Collision) => true,
        _ if layer.names_ground() => {
            taken(layer) > 0 || !(tiles_are_art && layer.thing_kind() == ThingKind::Tile)
        }
        _ => share(taken(layer), all_taken) >= OWN && !has_sky(layer),
    };
    let layers = names.layers.values().filter(|layer| is_ground(layer)).take(MOST_LAYERS);
    let left_out = |layer: &Layer| {
        raster.mask(|Thing { traits, .. }| {
            layer.holds(traits) && !traits.matches_any(solid) && !is_something_else(layer, traits)
        })
    };

    let mut held = raster.selected(solid);
    for (cell, carries) in held.iter_mut().zip(&judge.carrying) {
        *cell |= carries;
    }
    let surface = |own: &[bool], is_counted: &dyn Fn(usize) -> bool| {
        let is_air = |cell: usize| raster.inside[cell] && !held[cell] && !own[cell];
        let is_open = |cell| raster.beside(cell).chain(raster.above(cell)).any(is_air);
        (0..own.len()).filter(|&cell| own[cell] && is_counted(cell) && is_open(cell)).count()
    };
    let is_loose = |cell: usize| !held[cell] && raster.below(cell).is_none_or(|below| !held[below]);
    let losses = Vec::from_iter(layers.map(|layer| (surface(&left_out(layer), &is_loose), layer)));
    let lost: usize = losses.iter().map(|loss| loss.0).sum();
    let (_, layer) = losses.into_iter().max_by_key(|loss| loss.0).filter(|_| lost > 0)?;
    Some(Omission {
        layer: layer.term.clone(),
        is_named: layer.names_ground(),
        is_split: taken(layer) > 0,
        share: share(lost, lost + surface(&held, &|_| true)),
    })
}

/// Whether the map says of a thing in `layer` that it is no plain solid.
fn is_something_else(layer: &Layer, traits: &Traits) -> bool {
    let is_denied = |(key, value): (&str, &str)| is_false(value) && meaning(key) == Some(Meaning::Collision);
    let is_other = |(meaning, _)| !matches!(meaning, Meaning::Collision | Meaning::Terrain);
    // Where no name says otherwise, objects are whatever a game spawns.
    let is_spawned = match traits.thing_kind {
        ThingKind::Sprite => layer.meaning != Some(Meaning::Collision),
        ThingKind::Object => !layer.names_ground() && traits.labels().next().is_some(),
        _ => false,
    };
    is_spawned
        || traits.properties().any(is_denied)
        || own_meanings(traits).any(is_other)
        || Start::of(traits).is_some()
}
