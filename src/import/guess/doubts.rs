//! Why the best reading of a map may be wrong.

use std::collections::BTreeSet;

use super::Weighed;
use super::evidence::{Judge, share};
use super::names::{Layer, MOST_LAYERS, Names};
use super::omission::Omission;
use super::raster::count;
use super::readings::Ground;
use super::refining::is_thin;
use super::values::is_perched;
use crate::formats::{Selector, Term};
use crate::import::traits::{Showing, ThingKind, Traits};
use crate::import::vocabulary::{Meaning, PLAYER_WORDS, meaning, mentions, own_meanings};
use crate::sim::Kind;

/// A reading that scores within this of the best is about as likely.
const CLOSE: f64 = 0.5;
/// What changes less than this share of a level's solids, or of its floors, is not worth a doubt.
const SLIGHT: f64 = 0.1;
/// What is only suspect by its name, or for want of one, needs this share of the solids to be worth a doubt.
const SMALL: f64 = 0.25;
/// A reading that leaves out more of its ground than this only marks a few things in it.
const MOST_OMITTED: f64 = 0.8;

/// Words that only say where a solid is, or what shape it has.
const PLACES: &str = "left right top bottom up down box rect rectangle polygon polyline static";

fn listed(selectors: &[Selector]) -> String {
    let shown = Vec::from_iter(selectors.iter().take(3).map(Selector::to_string)).join(" and ");
    if selectors.len() > 3 { format!("{shown} and {} more", selectors.len() - 3) } else { shown }
}

/// `ranked` has the best first.
pub(super) fn of_choice(names: &Names, judge: &Judge, ranked: &[Weighed]) -> Vec<String> {
    let Some(best) = ranked.first() else { return vec!["nothing in the map looks solid".into()] };
    let (taken, ground) = (listed(&best.reading.solid), best.reading.ground);
    let complaints = best.evidence.complaints(ground == Ground::Stated).into_iter();
    let mut doubts = Vec::from_iter(complaints.map(|complaint| format!("with {taken} solid, {complaint}")));
    if let Some(Omission { layer, share, .. }) = best.omission.as_ref().filter(|it| it.is_large()) {
        doubts.push(format!(
            "{layer} has ground that is left out: {:.0} % of the level's surface",
            100.0 * share
        ));
        return doubts;
    }
    if let Some(rival) = rival(ranked) {
        doubts.push(format!("another reading fits about as well: {}", listed(&rival.reading.solid)));
        return doubts;
    }
    let whole =
        || names.layers.values().filter(|layer| best.reading.solid.contains(&layer.term.clone().into()));
    doubts.extend(whole().filter_map(coded_tiles));
    doubts.extend(mixed_objects(names, best));
    if ground != Ground::Stated {
        doubts.extend(unnamed_layers(names, judge, best));
        let tiles = whole().filter(|layer| layer.thing_kind() == ThingKind::Tile);
        doubts.extend(tiles.take(4).filter_map(|layer| odd_tiles(judge, layer, best)));
    }
    doubts
}

/// A reading that differs from the best, and either scores nearly as well or is what the map states.
fn rival(ranked: &[Weighed]) -> Option<&Weighed> {
    let (best, others) = ranked.split_first()?;
    let differs = |other: &&Weighed| {
        share(best.cells.iter().zip(&other.cells).filter(|(a, b)| a != b).count(), count(&best.cells))
            > SLIGHT
    };
    let is_overruled = |other: &Weighed| {
        best.reading.ground != Ground::Stated
            && other.reading.ground == Ground::Stated
            && other.omission.as_ref().is_none_or(|it| it.share < MOST_OMITTED)
    };
    others.iter().filter(differs).find(|other| other.score() > best.score() - CLOSE || is_overruled(other))
}

/// A doubt for each layer that is not taken, whose name says nothing, and that could be ground.
fn unnamed_layers(names: &Names, judge: &Judge, best: &Weighed) -> Vec<String> {
    let is_by_looks = best.reading.ground == Ground::Looks;
    // Solids that are not drawn have tiles for their picture.
    let is_suspect = |layer: &&Layer| match layer.thing_kind() {
        ThingKind::Tile => is_by_looks || best.evidence.follows_art.is_none(),
        ThingKind::Cell => is_by_looks,
        _ => false,
    };
    let could_be_ground = |layer: &&Layer| {
        let cells = judge.raster.selected(&[layer.selector()]);
        let own = (0..cells.len())
            .filter(|&cell| cells[cell] && !best.cells[cell] && !judge.carrying[cell])
            .count();
        let evidence = judge.weigh(&[layer.selector()]);
        let looks_solid = evidence.resting < 0.5 && evidence.fill < 0.5;
        let size = share(own, count(&best.cells));
        2 * own > count(&cells) && (looks_solid && size > SLIGHT || is_by_looks && size > SMALL)
    };
    let is_untaken = |layer: &&Layer| layer.count(|traits| traits.matches_any(&best.reading.solid)) == 0;
    let unnamed = names.layers.values().filter(|layer| layer.meaning.is_none() && !layer.is_backdrop());
    let suspects = unnamed.filter(is_suspect).filter(is_untaken).take(MOST_LAYERS).filter(could_be_ground);
    suspects.map(|layer| format!("{} is left out, but could be ground too", layer.term)).collect()
}

/// A doubt if a layer is solid as a whole, and many of the floors are on tiles of it that look like decoration.
fn odd_tiles(judge: &Judge, layer: &Layer, best: &Weighed) -> Option<String> {
    let raster = &judge.raster;
    let is_odd = |id: &u32| {
        let tile = Selector(vec![layer.term.clone(), Term::Tile(*id, *id)]);
        is_perched(raster, &tile, &best.cells)
    };
    let is_plain = |traits: &&Traits| !traits.has_shapes() && own_meanings(traits).next().is_none();
    let ids = BTreeSet::from_iter(
        layer.things.iter().map(|thing| &thing.traits).filter(is_plain).filter_map(Traits::tile),
    );
    let odd = BTreeSet::from_iter(ids.into_iter().take(200).filter(is_odd));
    let cells = raster
        .mask(|thing| layer.holds(&thing.traits) && thing.traits.tile().is_some_and(|id| odd.contains(&id)));
    let stands = raster.stands(&best.cells, &judge.carrying);
    let on_odd = (0..stands.len())
        .filter(|&cell| stands[cell] && raster.below(cell).is_some_and(|below| cells[below]));
    let ranges = Vec::from_iter(Term::tile_ranges(&odd).into_iter().map(Selector::from));
    (share(on_odd.count(), count(&stands)) > SLIGHT).then(|| {
        format!(
            "{} has tiles that look like no ground, so the game may collide by id: {}",
            layer.term,
            listed(&ranges)
        )
    })
}

/// A doubt if many objects that are solid by one name have others that set them apart.
fn mixed_objects(names: &Names, best: &Weighed) -> Option<String> {
    let chosen = Vec::from_iter(names.map.objects_among(&best.reading.solid));
    let is_unexplained = |(name, _): &(&str, &Term)| {
        name.contains(char::is_alphabetic)
            && meaning(name).is_none()
            && !mentions(name, PLACES)
            && !mentions(name, PLAYER_WORDS)
    };
    let terms = chosen.iter().flat_map(|traits| traits.labels()).filter(is_unexplained).map(|(_, term)| term);
    // What all of them are called sets none apart.
    let is_partial = |term: &&Term| !chosen.iter().all(|traits| traits.has(term));
    let odd = Vec::from_iter(
        BTreeSet::from_iter(terms)
            .into_iter()
            .take(100)
            .filter(is_partial)
            .map(|term| Selector::from(term.clone())),
    );
    (share(chosen.iter().filter(|traits| traits.matches_any(&odd)).count(), chosen.len()) > SMALL)
        .then(|| format!("some solid objects have names that may mean something else: {}", listed(&odd)))
}

/// A doubt if a hidden layer has several tiles and nothing to say how they differ.
fn coded_tiles(layer: &Layer) -> Option<String> {
    let is_bare = |traits: &&Traits| {
        traits.showing == Showing::Hidden
            && traits.thing_kind == ThingKind::Tile
            && !traits.has_shapes()
            && own_meanings(traits).next().is_none()
    };
    let ids = BTreeSet::from_iter(
        layer.things.iter().map(|thing| &thing.traits).filter(is_bare).filter_map(Traits::tile),
    );
    (ids.len() > 1).then(|| {
        format!(
            "{} is hidden and has {} different tiles, which may stand for slopes or platforms",
            layer.term,
            ids.len()
        )
    })
}

/// A doubt for each layer of tiles that is called one-way, but is piled high.
pub(super) fn of_thick_platforms(names: &Names, judge: &Judge) -> Vec<String> {
    let layers = names
        .meant(Meaning::Special(Kind::OneWay))
        .filter(|layer| layer.thing_kind() == ThingKind::Tile)
        .take(8);
    let thick = layers.filter(|layer| !is_thin(judge, layer));
    thick.map(|layer| format!("{} is taken as one-way, but is too thick for platforms", layer.term)).collect()
}
