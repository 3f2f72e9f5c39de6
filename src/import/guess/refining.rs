//! Takes from a reading's solids those that look like something else.

use std::collections::BTreeSet;

use super::evidence::{Judge, share};
use super::names::{Layer, Names, by_value};
use super::raster::count;
use super::values::kind_by_looks;
use crate::formats::{Effect, Rule, Selector};
use crate::import::traits::ThingKind;
use crate::import::vocabulary::{Meaning, PLAYER_WORDS, meaning, mentions};
use crate::sim::Kind;

/// A layer of platforms with more of its cells than this under others is the ground itself.
const THICK: f64 = 0.35;
const MOST_CHANGES: usize = 32;

/// Adds a doubt for each change that is no more than likely. False if nothing changes.
pub(super) fn refine(names: &Names, judge: &Judge, rules: &mut Vec<Rule>, doubts: &mut Vec<String>) -> bool {
    let solid = rules.iter().filter(|rule| rule.effect == Effect::Make(Kind::Solid));
    let solid = Vec::from_iter(solid.map(|rule| rule.selector.clone()));
    let changes = [
        platform_layers(names, judge, &solid, doubts),
        unnamed_values(names, judge, &solid, doubts),
        triggers(names, &solid),
    ]
    .concat();
    rules.retain(|rule| changes.iter().all(|change| change.selector != rule.selector));
    rules.extend(changes.iter().cloned());
    !changes.is_empty()
}

pub(super) fn is_thin(judge: &Judge, layer: &Layer) -> bool {
    let cells = judge.raster.selected(&[layer.selector()]);
    let under = (0..cells.len())
        .filter(|&cell| cells[cell] && judge.raster.above(cell).is_some_and(|above| cells[above]));
    share(under.count(), count(&cells)) <= THICK
}

/// Thin platforms in a layer of their own, beside other ground, are one-way more often than not.
fn platform_layers(names: &Names, judge: &Judge, solid: &[Selector], doubts: &mut Vec<String>) -> Vec<Rule> {
    let platforms =
        Vec::from_iter(names.meant(Meaning::Platform).filter(|layer| solid.contains(&layer.selector())));
    let is_ground = |selector: &Selector| {
        platforms.iter().all(|layer| layer.selector() != *selector)
            && !mentions(&selector.to_string(), "wall bound boundary boundarie ceiling")
    };
    if !solid.iter().any(is_ground) {
        return Vec::new();
    }
    let mut changes = Vec::new();
    for layer in platforms.into_iter().take(MOST_CHANGES).filter(|layer| is_thin(judge, layer)) {
        doubts.push(format!("{} is taken as one-way; the game may have it solid", layer.term));
        changes.push(Rule::make(Kind::OneWay, layer.selector()));
    }
    changes
}

/// All of an IntGrid's values with no name, but for the commonest.
fn unnamed_values(names: &Names, judge: &Judge, solid: &[Selector], doubts: &mut Vec<String>) -> Vec<Rule> {
    let cells = names.map.things.iter().filter(|thing| {
        thing.traits.thing_kind == ThingKind::Cell && thing.traits.classes().next().is_none()
    });
    let unnamed =
        BTreeSet::from_iter(cells.map(|cell| by_value(&cell.traits)).filter(|value| solid.contains(value)));
    let size = |value: &&Selector| names.map.selected(value).map(|cell| cell.places.len()).sum::<usize>();
    let main = solid.iter().max_by_key(size);
    let (walls, mut changes) = (judge.raster.selected(main.cloned().as_slice()), Vec::new());
    for value in unnamed.into_iter().filter(|value| Some(value) != main).take(MOST_CHANGES) {
        let kind = kind_by_looks(&judge.raster, &value, &walls);
        doubts.push(format!(
            "{value} has no name, and is taken as {} by its looks",
            Effect::Make(kind.unwrap_or_default()).flag()
        ));
        changes.extend(kind.map(|kind| Rule::make(kind, value)));
    }
    changes
}

/// Objects among the solids that are called what a body passes through.
fn triggers(names: &Names, solid: &[Selector]) -> Vec<Rule> {
    const WORDS: &str =
        "checkpoint coin pickup collectible spawn spawner sensor trigger camera goal finish exit water";
    let labels = names.map.objects_among(solid).flat_map(|traits| traits.labels());
    let passed = labels.filter(|(name, _)| match meaning(name) {
        Some(Meaning::Scenery) => mentions(name, WORDS),
        Some(_) => false,
        None => mentions(name, PLAYER_WORDS),
    });
    let terms = BTreeSet::from_iter(passed.map(|(_, term)| term.clone()));
    terms
        .into_iter()
        .take(MOST_CHANGES)
        .map(|term| Rule { effect: Effect::Ignore, selector: term.into() })
        .collect()
}
