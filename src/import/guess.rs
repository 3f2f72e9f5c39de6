//! Chooses rules for a map from the names in it.

use std::collections::{BTreeMap, BTreeSet};

use super::map::{Map, Sort, Thing, Traits, is_true};
use super::vocabulary::{Meaning, meaning, mentions};
use crate::formats::{Effect, Rule, Selector, Term};
use crate::sim::Kind;

/// Where this share of a layer's tiles have collision shapes, the rest are taken for decoration.
const MOSTLY: f64 = 0.7;

/// The rules, and a warning if no name gave a hint of what is solid.
pub(crate) fn guess(map: &Map) -> (Vec<Rule>, Option<String>) {
    let special = |kind| {
        let marks = marked(map, Meaning::Special(kind));
        // Where some of a layer's tiles are marked, the rest are not meant.
        let is_marked = |thing: &Thing| marks.iter().any(|mark| thing.traits.matches(mark));
        let mut layers = layers(map, Meaning::Special(kind));
        layers.retain(|layer| {
            !map.selected(layer).any(|thing| thing.traits.sort == Sort::Tile && is_marked(thing))
        });
        [layers, marks].concat()
    };
    let [mut one_way, ladder, hazard] = [Kind::OneWay, Kind::Ladder, Kind::Hazard].map(special);
    // From the surest sign to the vaguest.
    let signs: [fn(&Map) -> Vec<Selector>; 4] = [
        grid_values,
        |map| [layers(map, Meaning::Collision), marked(map, Meaning::Collision)].concat(),
        |map| [layers(map, Meaning::Terrain), layers(map, Meaning::Platform), terrain_classes(map)].concat(),
        shaped_tiles,
    ];
    let named = signs.iter().map(|sign| sign(map)).find(|selectors| !selectors.is_empty());
    let mut platforms = marked(map, Meaning::Platform);
    let mut warning = None;
    let solid = named.unwrap_or_else(|| {
        let chosen = Vec::from_iter(likeliest_layer(map));
        warning =
            chosen.first().map(|layer| format!("no usual name says what is solid, so {layer} was taken"));
        chosen
    });
    one_way.append(&mut platforms);
    let mut rules = Rule::all([solid, one_way, ladder, hazard, Vec::new()]);
    drop_needless(map, &mut rules);
    (rules, warning)
}

/// Leaves out each rule that selects nothing beyond what the ones before it do to the same effect.
fn drop_needless(map: &Map, rules: &mut Vec<Rule>) {
    let mut covered: BTreeSet<(Effect, usize)> = BTreeSet::new();
    rules.retain(|rule| {
        let before = covered.len();
        let selected =
            map.things.iter().enumerate().filter(|(_, thing)| thing.traits.matches(&rule.selector));
        covered.extend(selected.map(|(index, _)| (rule.effect, index)));
        covered.len() > before
    });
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

fn is_backdrop(traits: &Traits) -> bool {
    matches!(layer_meaning(traits), Some(Meaning::Scenery | Meaning::Moving))
}

fn by_layer<'a>(things: impl Iterator<Item = &'a Thing>) -> BTreeMap<&'a [String], Vec<&'a Thing>> {
    let mut layers: BTreeMap<&[String], Vec<&Thing>> = BTreeMap::new();
    things
        .filter(|thing| thing.traits.sort != Sort::Paint)
        .for_each(|thing| layers.entry(&thing.traits.layers).or_default().push(thing));
    layers
}

/// A layer's name, or its whole path if another has the same name.
fn layer_term(map: &Map, path: &[String]) -> Term {
    let is_shared = map
        .things
        .iter()
        .any(|thing| thing.traits.layers.last() == path.last() && thing.traits.layers != path);
    Term::Layer(if is_shared { path.join("/") } else { path.last().cloned().unwrap_or_default() })
}

fn count(things: &[&Thing], wanted: impl Fn(&Traits) -> bool) -> usize {
    things.iter().filter(|thing| wanted(&thing.traits)).map(|thing| thing.places.len()).sum()
}

fn has_shapes(traits: &Traits) -> bool {
    traits.terms.contains(&Term::HasShapes)
}

/// The layers whose names mean `wanted`.
fn layers(map: &Map, wanted: Meaning) -> Vec<Selector> {
    let selector = |(path, things): (&[String], Vec<&Thing>)| {
        let (shaped, all) = (count(&things, has_shapes), count(&things, |_| true));
        let only_shaped =
            shaped < all && shaped as f64 >= MOSTLY * all as f64 && wanted != Meaning::Collision;
        Selector([layer_term(map, path)].into_iter().chain(only_shaped.then_some(Term::HasShapes)).collect())
    };
    by_layer(map.things.iter().filter(|thing| layer_meaning(&thing.traits) == Some(wanted)))
        .into_iter()
        .map(selector)
        .collect()
}

/// What a class, a property or the like means, and the term that selects by it.
fn term_meaning(traits: &Traits, term: &Term) -> Option<(Meaning, Term)> {
    match term {
        Term::Class(name) | Term::Tag(name) | Term::Entity(name) | Term::Name(name) => {
            Some((meaning(name)?, term.clone()))
        }
        Term::Prop(key, Some(value)) if is_true(value) => {
            // An enemy that does 1 damage is no hazard.
            let is_flag = value != "1" || traits.sort == Sort::Tile;
            let meaning = meaning(key).filter(|_| is_flag)?;
            Some((
                if meaning == Meaning::Terrain { Meaning::Collision } else { meaning },
                Term::Prop(key.clone(), None),
            ))
        }
        Term::Prop(key, Some(value)) if mentions(key, "type kind body collision material") => {
            Some((if mentions(value, "static") { Meaning::Collision } else { meaning(value)? }, term.clone()))
        }
        _ => None,
    }
}

/// The terms whose meaning is `wanted`. A game seldom heeds a marked tile in a layer of decoration, so
/// where there are such, only the other layers are taken.
fn marked(map: &Map, wanted: Meaning) -> Vec<Selector> {
    let mut found: BTreeMap<Term, Vec<&Thing>> = BTreeMap::new();
    for thing in &map.things {
        let meanings = thing.traits.terms.iter().filter_map(|term| term_meaning(&thing.traits, term));
        let moves = meanings.clone().any(|(meaning, _)| meaning == Meaning::Moving);
        meanings
            .filter(|(meaning, _)| *meaning == wanted && !moves)
            .for_each(|(_, term)| found.entry(term).or_default().push(thing));
    }
    let selectors = |(term, things): (Term, Vec<&Thing>)| {
        if things.iter().all(|thing| thing.traits.sort == Sort::Cell) {
            return things.iter().map(|thing| by_value(&thing.traits)).collect();
        }
        let is_named = |thing: &&Thing| layer_meaning(&thing.traits).is_some() && !is_backdrop(&thing.traits);
        let is_foreground =
            |thing: &Thing| mentions(thing.traits.layer(), "foreground fg") && things.iter().any(is_named);
        let heeded = |thing: &&Thing| {
            thing.traits.sort != Sort::Tile || !(is_backdrop(&thing.traits) || is_foreground(thing))
        };
        if things.iter().all(heeded) || !things.iter().any(heeded) {
            return vec![Selector(vec![term])];
        }
        by_layer(things.iter().copied().filter(heeded))
            .keys()
            .map(|path| Selector(vec![layer_term(map, path), term.clone()]))
            .collect()
    };
    found.into_iter().flat_map(selectors).collect()
}

fn by_value(cell: &Traits) -> Selector {
    let value = cell.terms.iter().filter(|term| matches!(term, Term::Value(_))).cloned();
    Selector([Term::Layer(cell.layer().into())].into_iter().chain(value).collect())
}

/// IntGrid values: in a layer named for collision or terrain, all that are not named as something else.
fn grid_values(map: &Map) -> Vec<Selector> {
    let is_solid = |meaning: Option<Meaning>| matches!(meaning, Some(Meaning::Collision | Meaning::Terrain));
    let own = |traits: &Traits| {
        traits.terms.iter().find_map(|term| term_meaning(traits, term)).map(|found| found.0)
    };
    let cells = || {
        map.things
            .iter()
            .map(|thing| &thing.traits)
            .filter(|traits| traits.sort == Sort::Cell && !is_backdrop(traits))
    };
    let is_named = |traits: &&Traits| match (layer_meaning(traits), own(traits)) {
        (Some(Meaning::Special(_)), _) => false,
        (layer, None) => is_solid(layer) || layer == Some(Meaning::Platform),
        (_, own) => is_solid(own),
    };
    let mut chosen: Vec<&Traits> = cells().filter(is_named).collect();
    if chosen.is_empty() {
        chosen = cells().filter(|traits| own(traits).is_none() && layer_meaning(traits).is_none()).collect();
    }
    let values: BTreeSet<Selector> = chosen.into_iter().map(by_value).collect();
    let others = if values.is_empty() { Vec::new() } else { marked(map, Meaning::Collision) };
    values.into_iter().chain(others).collect()
}

/// Classes named for terrain. Where they stand among shapes that have no class, the whole layer is meant.
fn terrain_classes(map: &Map) -> Vec<Selector> {
    let classes = marked(map, Meaning::Terrain);
    let is_terrain = |thing: &&Thing| classes.iter().any(|class| thing.traits.matches(class));
    let is_bare = |thing: &&Thing| {
        !thing.traits.terms.iter().any(|term| matches!(term, Term::Class(_) | Term::Name(_)))
    };
    let mut whole = by_layer(map.things.iter().filter(|thing| thing.traits.sort == Sort::Object));
    whole.retain(|_, things| {
        things.iter().any(is_terrain) && things.iter().all(|thing| is_terrain(thing) || is_bare(thing))
    });
    whole.keys().map(|path| Selector(vec![layer_term(map, path)])).chain(classes.iter().cloned()).collect()
}

fn shaped_tiles(map: &Map) -> Vec<Selector> {
    let shaped =
        by_layer(map.things.iter().filter(|thing| has_shapes(&thing.traits) && !is_backdrop(&thing.traits)));
    shaped.keys().map(|path| Selector(vec![layer_term(map, path), Term::HasShapes])).collect()
}

/// The layer with the most tiles that have an empty cell above, or else with the most shapes. One that
/// is named as scenery comes last.
fn likeliest_layer(map: &Map) -> Option<Selector> {
    let tops = |things: &[&Thing]| {
        let tiles = things.iter().filter(|thing| thing.traits.sort == Sort::Tile);
        let cell = |at: &crate::sim::Vec2| {
            ((at.x / map.tile_size).floor() as i64, (at.y / map.tile_size).floor() as i64)
        };
        let cells: rustc_hash::FxHashSet<(i64, i64)> =
            tiles.clone().flat_map(|thing| &thing.places).map(cell).collect();
        tiles
            .flat_map(|thing| &thing.places)
            .map(cell)
            .filter(|&(x, y)| !cells.contains(&(x, y.saturating_sub(1))))
            .count()
    };
    let rank = |things: &[&Thing]| {
        let (traits, tops) = (&things[0].traits, tops(things));
        let is_free = layer_meaning(traits).is_none();
        (
            is_free && tops > 0,
            is_free && mentions(traits.layer(), "main level world"),
            tops,
            count(things, |traits| traits.sort == Sort::Object),
        )
    };
    let layers = by_layer(map.things.iter()).into_iter().map(|(path, things)| (rank(&things), path));
    layers.max().map(|(_, path)| Selector(vec![layer_term(map, path)]))
}
