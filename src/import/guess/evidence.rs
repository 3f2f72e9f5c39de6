//! How well a reading of a map fits all else that the map has.

use std::collections::BTreeSet;

use super::names::Names;
use super::raster::{Mask, Raster, count};
use crate::formats::Selector;
use crate::import::map::{Map, Object, Thing};
use crate::import::start::Start;
use crate::import::traits::{Showing, ThingKind};
use crate::import::vocabulary::{Meaning, own_meanings};
use crate::sim::Vec2;

/// A level that is solid beyond this share has air among its solids.
pub(super) const FULLEST: f64 = 0.8;
/// Fewer objects than this tell little.
const ENOUGH_OBJECTS: f64 = 4.0;
/// Art is compared in this many layers at most.
const MOST_ART_LAYERS: usize = 24;

pub(super) struct Judge<'a> {
    map: &'a Map,
    pub raster: Raster<'a>,
    /// What carries a body without being solid.
    pub carrying: Mask,
    /// The cell of the player's middle, and of its feet.
    player: Option<[usize; 2]>,
    /// The same for each object that is no part of the ground, with its first thing.
    objects: Vec<([usize; 2], Option<&'a Thing>)>,
    /// Where one would stand on each layer of drawn tiles.
    art_tops: Vec<(&'a [String], Mask)>,
}

/// What speaks for and against a reading. Each number is a share, from 0 to 1.
#[derive(Clone, Debug, Default)]
pub(super) struct Evidence {
    /// The share of the rooms that is solid.
    pub fill: f64,
    /// The share of the columns that have somewhere to stand.
    pub spread: f64,
    /// The share of the places to stand that can be got to.
    pub reach: f64,
    pub footing: Option<Footing>,
    /// The shares of the objects that are inside a solid, and that stand on one. They count for less where they are few.
    pub buried: f64,
    pub grounded: f64,
    /// For solids that are not drawn, the share of their surface that is the surface of drawn tiles too.
    pub follows_art: Option<f64>,
    /// The share of the solids' undersides that rest on another layer, as grass and signs do.
    pub resting: f64,
}

/// How the player starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Footing {
    Buried,
    OverNothing,
    InTheAir,
    Standing,
}

pub(super) fn share(part: usize, whole: usize) -> f64 {
    part as f64 / whole.max(1) as f64
}

impl Evidence {
    /// The score is around 3 for a level that can be played, and below 0 for one that cannot.
    pub fn score(&self) -> f64 {
        let footing = match self.footing {
            Some(Footing::Buried | Footing::OverNothing) => -1.5,
            Some(Footing::Standing) => 0.5,
            Some(Footing::InTheAir) | None => 0.0,
        };
        let overfull = ((self.fill - FULLEST) / (1.0 - FULLEST)).max(0.0);
        let nowhere = if self.spread == 0.0 { 6.0 } else { 0.0 };
        2.5 * self.spread + 0.5 * self.reach + footing + 1.5 * self.grounded - 3.0 * self.buried
            + self.follows_art.map_or(0.0, |share| 2.5 * share - 1.0)
            - 1.5 * self.resting
            - 3.0 * overfull
            - nowhere
    }

    /// What is wrong with the level that the reading gives. If the map states it, wide gaps are taken as meant.
    pub fn complaints(&self, is_stated: bool) -> Vec<String> {
        let percent = |share: f64| (100.0 * share).round();
        let all = [
            (self.spread == 0.0, "there is nowhere to stand".into()),
            (self.fill > 0.9, format!("{} % of the map is solid", percent(self.fill))),
            (self.footing == Some(Footing::Buried), "the player starts inside a solid".into()),
            (self.footing == Some(Footing::OverNothing), "the player starts over nothing".into()),
            (self.buried > 0.35, "many of the map's objects are inside solids".into()),
            (
                !is_stated && self.spread > 0.0 && self.spread < 0.2,
                format!("only {} % of the map's width has a floor", percent(self.spread)),
            ),
            (
                !is_stated && self.spread > 0.0 && self.reach < 0.05,
                "most floors cannot be reached from the start".into(),
            ),
        ];
        all.into_iter().filter_map(|(holds, complaint)| holds.then_some(complaint)).collect()
    }
}

fn is_art(thing: &Thing) -> bool {
    matches!(thing.traits.thing_kind, ThingKind::Tile | ThingKind::Paint)
        && thing.traits.showing == Showing::Plain
}

impl<'a> Judge<'a> {
    /// `carrying` selects the one-way platforms, ladders and movers.
    pub fn new(names: &Names<'a>, carrying: &[Selector]) -> Self {
        let (map, raster) = (names.map, Raster::new(names.map));
        let cells = |object: &Object| {
            let feet = object.feet() - Vec2::new(0.0, map.tile_size / 4.0);
            let middle = if object.bounds.size().y > 0.0 { object.bounds.centre() } else { feet };
            Some([raster.cell(middle)?, raster.cell(feet)?])
        };
        let is_small = |size: Vec2| size.x.max(size.y) <= 3.0 * map.tile_size;
        let is_ground = |meaning| !matches!(meaning, Meaning::Scenery);
        let placed = map.objects.iter().filter(|object| {
            let layer = names.layers.get(&object.traits.layers[..]).and_then(|layer| layer.meaning);
            is_small(object.bounds.size())
                && !layer.into_iter().chain(own_meanings(&object.traits).map(|own| own.0)).any(is_ground)
        });
        let objects = placed
            .filter_map(|object| Some((cells(object)?, map.things[object.things.clone()].first())))
            .collect();
        let player =
            map.player().filter(|(rank, _)| *rank > Start::Door).and_then(|(_, object)| cells(object));

        let paths = BTreeSet::from_iter(
            map.things.iter().filter(|thing| is_art(thing)).map(|thing| &thing.traits.layers[..]),
        );
        let nothing = vec![false; raster.inside.len()];
        let tops = |path| {
            (
                path,
                raster.stands(&raster.mask(|thing| is_art(thing) && thing.traits.layers == path), &nothing),
            )
        };
        let art_tops = paths.into_iter().take(MOST_ART_LAYERS).map(tops).collect();
        Self { map, carrying: raster.selected(carrying), player, objects, art_tops, raster }
    }

    /// The cells of the middles of the player and the other objects.
    pub fn occupied(&self) -> impl Iterator<Item = usize> {
        self.objects.iter().map(|(cells, _)| cells).chain(&self.player).map(|cells| cells[0])
    }

    pub fn weigh(&self, selectors: &[Selector]) -> Evidence {
        let raster = &self.raster;
        let is_chosen = |thing: &Thing| thing.traits.matches_any(selectors);
        let mut solid = raster.mask(is_chosen);
        for (solid, carries) in solid.iter_mut().zip(&self.carrying) {
            *solid &= !carries;
        }
        let stands = raster.stands(&solid, &self.carrying);
        let cells = || 0..solid.len();
        let columns = |mask: &[bool]| {
            (0..raster.columns)
                .filter(|&column| mask[column..].iter().step_by(raster.columns).any(|&it| it))
                .count()
        };
        let column_from = |cell| std::iter::successors(Some(cell), |&cell| raster.below(cell));
        let drop = |feet| column_from(feet).position(|cell| stands[cell] || solid[cell]);
        // An object may be sunk a little in its floor.
        let is_buried =
            |middle: usize| solid[middle] && raster.above(middle).is_none_or(|above| solid[above]);
        let footing = self.player.map(|[middle, feet]| match drop(feet) {
            _ if is_buried(middle) => Footing::Buried,
            None => Footing::OverNothing,
            Some(0..=1) => Footing::Standing,
            Some(_) => Footing::InTheAir,
        });
        let objects = Vec::from_iter(
            self.objects.iter().filter(|(_, thing)| !thing.is_some_and(is_chosen)).map(|(cells, _)| *cells),
        );
        let of_objects = |count: usize| count as f64 / (objects.len() as f64).max(ENOUGH_OBJECTS);

        let own_stands = Vec::from_iter(cells().filter(|&cell| stands[cell]));
        let from_player = self.player.and_then(|[_, feet]| column_from(feet).find(|&cell| stands[cell]));
        let starts = from_player.into_iter().chain(
            [1, 2, 3]
                .into_iter()
                .filter_map(|quarter| own_stands.get(own_stands.len() * quarter / 4).copied()),
        );
        let reach = starts.take(if from_player.is_some() { 1 } else { 3 }).map(|start| {
            let reached = raster.reached(start, &solid, &stands);
            share(own_stands.iter().filter(|&&cell| reached[cell]).count(), own_stands.len())
        });

        let chosen = Vec::from_iter(self.map.things.iter().filter(|thing| is_chosen(thing)));
        let own_layers = BTreeSet::from_iter(chosen.iter().map(|thing| &thing.traits.layers[..]));
        let others = Vec::from_iter(
            self.art_tops.iter().filter(|(path, tops)| !own_layers.contains(path) && tops.contains(&true)),
        );
        let is_art_top = |cell: &usize| others.iter().any(|(_, tops)| tops[*cell]);
        let is_unseen = chosen.iter().all(|thing| {
            thing.traits.thing_kind == ThingKind::Object
                || (thing.traits.thing_kind == ThingKind::Tile && !is_art(thing))
        });
        let undersides = Vec::from_iter(
            cells().filter(|&cell| solid[cell] && raster.below(cell).is_some_and(|below| !solid[below])),
        );
        Evidence {
            fill: share(
                cells().filter(|&cell| solid[cell] && raster.inside[cell]).count(),
                count(&raster.inside),
            ),
            spread: share(columns(&stands), columns(&raster.inside)),
            reach: reach.fold(0.0, f64::max),
            footing,
            buried: of_objects(objects.iter().filter(|[middle, _]| is_buried(*middle)).count()),
            grounded: of_objects(
                objects.iter().filter(|[middle, feet]| !is_buried(*middle) && drop(*feet) == Some(0)).count(),
            ),
            follows_art: (is_unseen && !others.is_empty())
                .then(|| share(own_stands.iter().copied().filter(is_art_top).count(), own_stands.len())),
            resting: share(undersides.iter().copied().filter(is_art_top).count(), undersides.len()),
        }
    }
}
