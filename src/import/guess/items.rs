//! Rules for what is plainly an item, and for the doors of keys.

use std::collections::BTreeSet;

use super::switches::selecting;
use crate::formats::{Effect, ItemRole, Rule, Selector, Term};
use crate::import::choice::Choice;
use crate::import::item_names::{ITEM, role_of};
use crate::import::keys::key_ties;
use crate::import::map::{Map, Object};
use crate::import::traits::{ThingKind, Traits};
use crate::import::vocabulary::{Likeness, is_like, mentions};

/// No more rules than these are made. More would be names of single objects.
const MOST: usize = 200;

/// `rules` are those for all else. What they select is no item, whatever it is called.
pub(super) fn rules(map: &Map, rules: &[Rule]) -> Vec<Rule> {
    let player = map.tile_profile();
    let objects = map.objects.iter().filter(|object| map.game.is_none() || !object.things.is_empty());
    let tiles = map.things.iter().map(|thing| &thing.traits).filter(|it| it.thing_kind.is_on_grid());
    let all = Vec::from_iter(objects.map(|object| &object.traits).chain(tiles));
    let role = |traits: &Traits| {
        let is_free = traits.thing_kind != ThingKind::Path && Choice::new(traits, rules).is_empty();
        role_of(traits, &player).filter(|_| is_free).map(|(role, _, term)| (role, term))
    };
    let (items, others): (Vec<&Traits>, Vec<_>) = all.into_iter().partition(|&traits| role(traits).is_some());
    let is_exact = |selector: &Selector| {
        !others.iter().any(|it| it.matches(selector))
            && map.selected(selector).all(|it| Choice::new(&it.traits, rules).is_empty())
    };
    let (mut found, mut tried) = (Vec::<Rule>::new(), BTreeSet::new());
    for traits in items {
        if tried.len() >= 2 * MOST || found.iter().any(|rule| traits.matches(&rule.selector)) {
            continue;
        }
        let Some((_, term)) = role(traits) else { continue };
        let name = traits.name().map(|name| Term::Name(name.into()));
        let narrowed = [Some(Term::Layer(traits.layer().into())), name]
            .into_iter()
            .flatten()
            .map(|other| Selector(vec![other, term.clone()]));
        let mut candidates = [term.clone().into()].into_iter().chain(narrowed);
        let selector =
            candidates.find(|it: &Selector| traits.matches(it) && tried.insert(it.clone()) && is_exact(it));
        found.extend(selector.map(|selector| Rule { effect: ITEM, selector }));
    }
    let is_key = |object: &Object| {
        role(&object.traits).is_some_and(|it| it.0 == ItemRole::Key(None))
            && !Choice::new(&object.traits, &found).is_empty()
    };
    let is_door = |object: &Object| {
        !object.things.is_empty() && is_like(&object.traits, Likeness::Door) || is_lock(object)
    };
    let doors = key_ties(map, is_key, is_door).into_values().flat_map(|tied| tied.into_keys());
    let doors = doors
        .filter(|&door| Choice::new(&map.objects[door].traits, rules).effect(&Effect::Gate(None)).is_none());
    let gates = selecting(map, &doors.collect(), &Effect::Gate(None));
    [found, gates].concat()
}

/// Whether it is called a lock or a key's door, which the word for a key keeps from looking like a door.
fn is_lock(object: &Object) -> bool {
    let says = |name: &str| mentions(name, "lock locked keydoor keygate keyblock");
    !object.things.is_empty() && object.traits.labels().any(|(name, _)| says(name))
}
