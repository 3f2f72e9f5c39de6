//! The ways in which a map might be meant: each says what is solid.

use std::collections::BTreeSet;

use super::evidence::{FULLEST, Judge, share};
use super::names::{Layer, MOST_LAYERS, Names, by_value};
use super::raster::count;
use crate::formats::{Selector, Term};
use crate::import::traits::{Showing, ThingKind};
use crate::import::vocabulary::{Meaning, mentions, own_meanings};

#[derive(Clone, Debug)]
pub(super) struct Reading {
    pub solid: Vec<Selector>,
    pub ground: Ground,
    /// How likely its names make it, on the scale of the evidence's score.
    pub prior: f64,
}

/// What a reading rests on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ground {
    /// The map says in so many words what collides.
    Stated,
    /// Names for terrain.
    Named,
    /// No name at all.
    Looks,
}

pub(super) fn all(names: &Names, judge: &Judge) -> Vec<Reading> {
    let selectors = |layers: &mut dyn Iterator<Item = &Layer>| Vec::from_iter(layers.map(Layer::selector));
    let (values, marks) = (names.grid_values(), names.marked(Meaning::Collision));
    // Where most of a layer's tiles are marked as colliding, the rest stand for other things.
    let is_sorted = |layer: &Layer| {
        layer.thing_kind() == ThingKind::Tile
            && 2 * layer.count(|traits| traits.matches_any(&marks)) > layer.count(|_| true)
    };
    let stated = selectors(
        &mut names
            .meant(Meaning::Collision)
            .filter(|layer| layer.thing_kind() != ThingKind::Cell && !is_sorted(layer)),
    );
    let terrain = || {
        names
            .meant(Meaning::Terrain)
            .chain(names.meant(Meaning::Platform))
            .filter(|layer| layer.thing_kind() != ThingKind::Cell)
    };
    let classes = names.terrain_classes();
    let drawn =
        [selectors(&mut terrain().filter(|layer| layer.thing_kind() == ThingKind::Object)), classes.clone()]
            .concat();
    let mut readings = Vec::new();
    let mut add = |ground, prior, solid: Vec<Selector>| {
        readings.extend((!solid.is_empty()).then_some(Reading { solid, ground, prior }))
    };

    if !values.is_empty() {
        add(Ground::Stated, 5.0, [values, marks.clone()].concat());
    }
    add(Ground::Stated, 4.0, [stated.clone(), marks.clone()].concat());
    if !(stated.is_empty() && marks.is_empty()) {
        // Shapes are drawn by hand only to be collided with.
        add(Ground::Stated, 3.9, [stated, marks, drawn.clone()].concat());
    }
    add(Ground::Named, 2.5, [selectors(&mut terrain()), classes].concat());
    add(Ground::Named, 2.0, drawn);
    add(Ground::Named, 2.0, names.shaped_tiles());
    add(Ground::Named, 1.0, names.marked(Meaning::Platform));

    let mut layers = Vec::from_iter(
        names
            .layers
            .values()
            .filter(|layer| !matches!(layer.meaning, Some(Meaning::Special(_) | Meaning::Moving))),
    );
    layers.sort_by_cached_key(|layer| (layer.is_backdrop(), std::cmp::Reverse(layer.count(|_| true))));
    layers.truncate(MOST_LAYERS);
    for layer in &layers {
        let prior = prior(layer);
        match layer.thing_kind() {
            ThingKind::Cell => {
                let plain = layer.things.iter().filter(|cell| own_meanings(&cell.traits).next().is_none());
                add(
                    Ground::Looks,
                    prior + 2.0,
                    BTreeSet::from_iter(plain.map(|cell| by_value(&cell.traits))).into_iter().collect(),
                );
            }
            ThingKind::Tile => {
                add(Ground::Looks, prior, vec![layer.selector()]);
                add(Ground::Looks, prior - 0.5, without(layer, &air(layer, judge)));
            }
            _ => add(Ground::Looks, prior, vec![layer.selector()]),
        }
    }
    let plain = layers.iter().copied().filter(|layer| {
        layer.meaning.is_none() && layer.thing_kind() == ThingKind::Tile && !layer.is_backdrop()
    });
    add(Ground::Looks, -0.5, plain.map(Layer::selector).collect());
    readings
}

/// How likely its name makes it that a layer alone is the ground.
fn prior(layer: &Layer) -> f64 {
    let by_name = match layer.meaning {
        _ if layer.things[0].traits.showing == Showing::Parallax => -3.0,
        Some(Meaning::Scenery) => -1.5,
        Some(_) => 1.0,
        None if mentions(layer.name(), "main level world base mid middle midground") => 0.7,
        None if mentions(layer.name(), "foreground fg tile map") => 0.2,
        None => 0.0,
    };
    let unnamed = layer.count(|traits| traits.labels().next().is_none());
    match layer.thing_kind() {
        ThingKind::Sprite => by_name - 1.5,
        ThingKind::Object => by_name - 1.5 * (1.0 - share(unnamed, layer.count(|_| true))),
        _ => by_name,
    }
}

/// In a layer that fills the map: the tile that objects stand in, or else the commonest.
fn air(layer: &Layer, judge: &Judge) -> BTreeSet<u32> {
    let cells_of = |id: Option<u32>| {
        judge.raster.mask(|thing| {
            thing.traits.has(&layer.term) && id.is_none_or(|id| thing.traits.tile() == Some(id))
        })
    };
    if share(count(&cells_of(None)), count(&judge.raster.inside)) <= FULLEST {
        return BTreeSet::new();
    }
    let mut commonest = layer.things.clone();
    commonest.sort_by_key(|thing| std::cmp::Reverse(thing.places.len()));
    let rank = |id: &u32| {
        let cells = cells_of(Some(*id));
        // Walls line the edge of a map, and air seldom lines its bottom.
        let bottom = cells.len() - 2 * judge.raster.columns..cells.len() - judge.raster.columns;
        (
            judge.occupied().filter(|&cell| cells[cell]).count(),
            2 * count(&cells[bottom]) < judge.raster.columns,
            count(&cells),
        )
    };
    commonest.iter().take(4).filter_map(|thing| thing.traits.tile()).max_by_key(rank).into_iter().collect()
}

/// The layer's tiles but for `ids`; nothing if there are none of those.
fn without(layer: &Layer, ids: &BTreeSet<u32>) -> Vec<Selector> {
    let used =
        Vec::from_iter(BTreeSet::from_iter(layer.things.iter().filter_map(|thing| thing.traits.tile())));
    let runs = used.split(|id| ids.contains(id)).filter(|run| !run.is_empty() && !ids.is_empty());
    runs.take(64)
        .map(|run| Selector(vec![layer.term.clone(), Term::Tile(run[0], run[run.len() - 1])]))
        .collect()
}
