//! Rules for the switches that plainly work a door or a lift, and for their doors.

use std::collections::BTreeSet;

use crate::formats::{Effect, Rule, Selector, Term};
use crate::import::choice::Choice;
use crate::import::map::{Map, Object};
use crate::import::vocabulary::likeness;
use crate::import::wiring::{WIRED, channels, plain_ties};

/// No more objects than these are looked at for one effect, which bounds the work and the list of rules.
const MOST: usize = 200;

/// `rules` are those that say what is solid. A door with no switch stays out, since it may be an exit.
pub(super) fn rules(map: &Map, rules: &[Rule]) -> Vec<Rule> {
    let is_lift = |object: &Object| {
        let mut things = map.things[object.things.clone()].iter();
        things.any(|thing| thing.travel.is_some() && Choice::new(&thing.traits, rules).kind().is_some())
    };
    let ties = plain_ties(map, is_lift);
    let worked = ties.values().flat_map(|tied| tied.keys().copied());
    let doors: BTreeSet<usize> = worked.filter(|&index| !is_lift(&map.objects[index])).collect();
    let mut found = selecting(map, &doors, &Effect::Gate(None));
    let is_taken = |&index: &usize| {
        !doors.contains(&index) || found.iter().any(|it| map.objects[index].traits.matches(&it.selector))
    };
    let switches =
        ties.iter().filter(|(_, tied)| tied.keys().any(is_taken)).map(|(&index, _)| index).collect();
    found.extend(selecting(map, &switches, &Effect::Switch(None, None)));
    found
}

/// Rules that give `effect` to as many of the `wanted` objects as can be told from the rest, and to nothing else.
pub(super) fn selecting(map: &Map, wanted: &BTreeSet<usize>, effect: &Effect) -> Vec<Rule> {
    let is_exact = |selector: &Selector| {
        let mut objects = map.objects.iter().enumerate();
        objects.all(|(index, object)| wanted.contains(&index) || !object.traits.matches(selector))
            && map.selected(selector).all(|thing| !thing.traits.thing_kind.is_on_grid())
    };
    let mut rules: Vec<Rule> = Vec::new();
    for traits in wanted.iter().take(MOST).map(|&index| &map.objects[index].traits) {
        if rules.iter().any(|rule| traits.matches(&rule.selector)) {
            continue;
        }
        // The broadest comes first, so that the rule also serves what is added to the map later.
        let sort = likeness(traits).map(|it| it.1).or_else(|| traits.labels().next().map(|it| it.1.clone()));
        let keys = [WIRED].into_iter().chain(channels(traits).map(|(key, _)| key));
        let wires = keys.map(|key| Term::Prop(key.into(), None));
        let name = traits.name().map(|name| Term::Name(name.into()));
        let narrowed = wires.chain(name).map(|term| sort.iter().cloned().chain([term]).collect());
        let candidates = sort.iter().map(|term| vec![term.clone()]).chain(narrowed).map(Selector);
        let selector = candidates.filter(|it| traits.matches(it)).find(is_exact);
        rules.extend(selector.map(|selector| Rule { effect: effect.clone(), selector }));
    }
    rules
}
