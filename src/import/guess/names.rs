//! What the names in a map say of it.

use std::collections::{BTreeMap, BTreeSet};

use crate::formats::{Selector, Term};
use crate::import::map::{Map, Thing};
use crate::import::start::Start;
use crate::import::traits::{Showing, ThingKind, Traits};
use crate::import::vocabulary::{Meaning, meaning, mentions, own_meanings};
use crate::sim::Kind;

/// Where this share of a layer's tiles have collision shapes, the rest are taken for decoration.
const MOSTLY: f64 = 0.7;
/// How many layers are each looked at alone.
pub(super) const MOST_LAYERS: usize = 16;
/// Of one meaning. More are names of single objects, and no way to sort them.
const MOST_MARKS: usize = 200;

/// A map, with what the names of each of its things mean.
pub(super) struct Names<'a> {
    pub map: &'a Map,
    /// All but paths and an IntGrid's paint, by the path of their layer.
    pub layers: BTreeMap<&'a [String], Layer<'a>>,
    /// Each term with a meaning, and the things that have it.
    marks: BTreeMap<Term, (Meaning, Vec<&'a Thing>)>,
}

pub(super) struct Layer<'a> {
    pub meaning: Option<Meaning>,
    /// Its name, or its whole path if another has the same name.
    pub term: Term,
    pub things: Vec<&'a Thing>,
}

impl Layer<'_> {
    /// How many of its tiles and objects are `wanted`.
    pub fn count(&self, wanted: impl Fn(&Traits) -> bool) -> usize {
        self.things.iter().filter(|thing| wanted(&thing.traits)).map(|thing| thing.places.len()).sum()
    }

    /// That of most of its things.
    pub fn thing_kind(&self) -> ThingKind {
        let sorts = [ThingKind::Sprite, ThingKind::Object, ThingKind::Tile, ThingKind::Cell];
        sorts
            .into_iter()
            .max_by_key(|&thing_kind| self.count(|traits| traits.thing_kind == thing_kind))
            .unwrap_or_default()
    }

    pub fn name(&self) -> &str {
        self.things[0].traits.layer()
    }

    pub fn holds(&self, traits: &Traits) -> bool {
        traits.layers == self.things[0].traits.layers && traits.thing_kind != ThingKind::Paint
    }

    pub fn names_ground(&self) -> bool {
        matches!(self.meaning, Some(Meaning::Collision | Meaning::Terrain | Meaning::Platform))
    }

    pub fn is_backdrop(&self) -> bool {
        matches!(self.meaning, Some(Meaning::Scenery | Meaning::Moving))
            || self.things[0].traits.showing == Showing::Parallax
    }

    /// All of it, or its tiles with collision shapes where those are most.
    pub fn selector(&self) -> Selector {
        let (shaped, all) = (self.count(Traits::has_shapes), self.count(|_| true));
        let only_shaped =
            shaped < all && shaped as f64 >= MOSTLY * all as f64 && self.meaning != Some(Meaning::Collision);
        Selector([self.term.clone()].into_iter().chain(only_shaped.then_some(Term::HasShapes)).collect())
    }
}

impl<'a> Names<'a> {
    pub fn new(map: &'a Map) -> Self {
        let mut names = Self { map, layers: BTreeMap::new(), marks: BTreeMap::new() };
        for thing in map.things.iter().filter(|thing| thing.traits.thing_kind != ThingKind::Path) {
            let traits = &thing.traits;
            if traits.thing_kind != ThingKind::Paint {
                let layer = || Layer {
                    meaning: layer_meaning(traits),
                    term: Term::Layer(traits.layer().into()),
                    things: Vec::new(),
                };
                names.layers.entry(&traits.layers).or_insert_with(layer).things.push(thing);
            }
            let own = Vec::from_iter(own_meanings(traits));
            let moves = own.iter().any(|(meaning, _)| *meaning == Meaning::Moving);
            for (meaning, term) in
                own.into_iter().filter(|(meaning, _)| !moves || *meaning == Meaning::Moving)
            {
                names.marks.entry(term).or_insert((meaning, Vec::new())).1.push(thing);
            }
        }
        let mut namesakes: BTreeMap<Term, usize> = BTreeMap::new();
        for layer in names.layers.values() {
            *namesakes.entry(layer.term.clone()).or_default() += 1;
        }
        for (path, layer) in names.layers.iter_mut().filter(|(_, layer)| namesakes[&layer.term] > 1) {
            layer.term = Term::Layer(path.join("/"));
        }
        names
    }

    fn layer_of(&self, thing: &Thing) -> Option<&Layer<'a>> {
        self.layers.get(&thing.traits.layers[..])
    }

    /// The layers whose names mean `wanted`.
    pub fn meant(&self, wanted: Meaning) -> impl Iterator<Item = &Layer<'a>> {
        self.layers.values().filter(move |layer| layer.meaning == Some(wanted))
    }

    /// What is named as a one-way platform, a ladder or a hazard.
    pub fn special(&self, kind: Kind) -> Vec<Selector> {
        let marks = self.marked(Meaning::Special(kind));
        // Where some of a layer's tiles are marked, the rest are not meant.
        let is_marked =
            |thing: &&Thing| thing.traits.thing_kind == ThingKind::Tile && thing.traits.matches_any(&marks);
        let whole = self.meant(Meaning::Special(kind)).filter(|layer| !layer.things.iter().any(is_marked));
        Vec::from_iter(whole.map(Layer::selector)).into_iter().chain(marks).collect()
    }

    /// The terms whose meaning is `wanted`. A game seldom heeds a marked tile in a layer of decoration, so
    /// where there are such, only the other layers are taken.
    pub fn marked(&self, wanted: Meaning) -> Vec<Selector> {
        let selectors = |(term, (_, things)): (&Term, &(Meaning, Vec<&Thing>))| -> BTreeSet<Selector> {
            if things.iter().all(|thing| thing.traits.thing_kind == ThingKind::Cell) {
                return things.iter().map(|thing| by_value(&thing.traits)).collect();
            }
            let layers =
                Vec::from_iter(things.iter().filter_map(|thing| Some((thing, self.layer_of(thing)?))));
            let has_named = layers.iter().any(|(_, layer)| layer.meaning.is_some() && !layer.is_backdrop());
            let is_heeded = |(thing, layer): &&(&&Thing, &Layer)| {
                thing.traits.thing_kind != ThingKind::Tile
                    || !(layer.is_backdrop() || has_named && mentions(layer.name(), "foreground fg"))
            };
            let heeded = Vec::from_iter(layers.iter().filter(is_heeded));
            if heeded.is_empty() || heeded.len() == layers.len() {
                return [term.clone().into()].into();
            }
            heeded.iter().map(|(_, layer)| Selector(vec![layer.term.clone(), term.clone()])).collect()
        };
        // A player or an enemy may be solid, or hurt, but is no part of the level.
        let is_actor = |thing: &&Thing| {
            let is_foe = |(name, _): (&str, _)| mentions(name, "enemy enemie monster mob boss npc");
            matches!(thing.traits.thing_kind, ThingKind::Sprite | ThingKind::Object)
                && (thing.traits.labels().any(is_foe) || Start::of(&thing.traits) >= Some(Start::Hero))
        };
        // What an IntGrid paints is as solid as its cells.
        let is_paint = |thing: &&Thing| thing.traits.thing_kind == ThingKind::Paint;
        let found = self.marks.iter().filter(|(_, (meaning, things))| {
            *meaning == wanted
                && !things.iter().all(is_actor)
                && !(wanted == Meaning::Collision && things.iter().all(is_paint))
        });
        found.take(MOST_MARKS).flat_map(selectors).collect()
    }

    /// IntGrid values: in a layer named for collision, or if there is none for terrain, all that are not named as
    /// something else.
    pub fn grid_values(&self) -> Vec<Selector> {
        let is_solid =
            |meaning: Option<Meaning>| matches!(meaning, Some(Meaning::Collision | Meaning::Terrain));
        let own = |cell: &Thing| own_meanings(&cell.traits).next().map(|found| found.0);
        let is_stated = |layer: &Layer| {
            layer.meaning == Some(Meaning::Collision) && layer.thing_kind() == ThingKind::Cell
        };
        let has_stated = self.layers.values().any(is_stated);
        let layers =
            self.layers.values().filter(|layer| !layer.is_backdrop() && (is_stated(layer) || !has_stated));
        let cells = layers.flat_map(|layer| layer.things.iter().map(|&thing| (layer.meaning, thing)));
        let is_named = |&(layer, cell): &(Option<Meaning>, &Thing)| match (layer, own(cell)) {
            _ if cell.traits.thing_kind != ThingKind::Cell => false,
            (Some(Meaning::Special(_)), _) => false,
            (layer, None) => is_solid(layer) || layer == Some(Meaning::Platform),
            (_, own) => is_solid(own),
        };
        BTreeSet::from_iter(cells.filter(is_named).map(|(_, cell)| by_value(&cell.traits)))
            .into_iter()
            .collect()
    }

    /// Classes named for terrain. Where they stand among shapes that have no class, the whole layer is meant.
    pub fn terrain_classes(&self) -> Vec<Selector> {
        let classes = self.marked(Meaning::Terrain);
        let is_terrain = |thing: &&Thing| thing.traits.matches_any(&classes);
        let is_bare = |thing: &&Thing| thing.traits.labels().next().is_none();
        let whole = self.layers.values().filter(|layer| {
            layer.thing_kind() == ThingKind::Object
                && layer.things.iter().any(is_terrain)
                && layer.things.iter().all(|thing| is_terrain(thing) || is_bare(thing))
        });
        whole.map(|layer| layer.term.clone().into()).chain(classes.iter().cloned()).collect()
    }

    pub fn shaped_tiles(&self) -> Vec<Selector> {
        let shaped =
            self.layers.values().filter(|layer| !layer.is_backdrop() && layer.count(Traits::has_shapes) > 0);
        shaped.map(|layer| Selector(vec![layer.term.clone(), Term::HasShapes])).collect()
    }

    /// The platforms that are tied to a path.
    pub fn movers(&self) -> Vec<Selector> {
        let is_platform = |meaning: &Meaning| matches!(meaning, Meaning::Moving | Meaning::Platform);
        let selector = |thing: &Thing| {
            let layer = self.layer_of(thing)?;
            let own =
                own_meanings(&thing.traits).find(|(meaning, _)| is_platform(meaning)).map(|(_, term)| term);
            Some(own.or(layer.meaning.filter(is_platform).map(|_| layer.term.clone()))?.into())
        };
        let travellers = self.map.things.iter().filter(|thing| thing.travel.is_some());
        BTreeSet::from_iter(travellers.filter_map(selector)).into_iter().take(MOST_MARKS).collect()
    }
}

/// A layer with no meaning of its own takes its group's.
fn layer_meaning(traits: &Traits) -> Option<Meaning> {
    let mut meanings = traits.layers.iter().rev().filter_map(|name| meaning(name));
    let own = meanings.next();
    // Walls in a group of backgrounds are background.
    if own == Some(Meaning::Terrain) && meanings.next() == Some(Meaning::Scenery) {
        Some(Meaning::Scenery)
    } else {
        own
    }
}

pub(super) fn by_value(cell: &Traits) -> Selector {
    let value = cell.terms.iter().filter(|term| matches!(term, Term::Value(_))).cloned();
    Selector([Term::Layer(cell.layer().into())].into_iter().chain(value).collect())
}
