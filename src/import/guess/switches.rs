//! Rules for the switches that plainly work a door or a lift, and for the lifts that say that a rider starts them.

use std::collections::BTreeSet;

use crate::formats::{Effect, Rule, Selector, Term};
use crate::import::choice::Choice;
use crate::import::map::{Map, Object};
use crate::import::vocabulary::{Likeness, descriptions, likeness, says_ridden};
use crate::import::wiring::{channels, ties};
use crate::sim::Starts;

/// No more objects than these are looked at for one effect, which bounds the work and the list of rules.
const MOST: usize = 200;

/// `rules` are those that say what is solid. A door with no switch stays out, since it may be an exit.
pub(super) fn rules(map: &Map, rules: &[Rule]) -> Vec<Rule> {
    let looks_like = |object: &Object, wanted| likeness(&object.traits).is_some_and(|it| it.0 == wanted);
    let is_lift = |object: &Object| {
        let mut things = map.things[object.things.clone()].iter();
        things.any(|thing| thing.travel.is_some() && Choice::new(&thing.traits, rules).kind().is_some())
    };
    let is_door = |object: &Object| !object.things.is_empty() && looks_like(object, Likeness::Door);
    let ties = ties(map, |it| looks_like(it, Likeness::Switch), |it| is_lift(it) || is_door(it));
    let (doors, lifts): (BTreeSet<usize>, BTreeSet<usize>) =
        ties.values().flatten().partition(|&&index| !is_lift(&map.objects[index]));
    let says_so = |object: &Object| descriptions(&object.traits).iter().any(|it| says_ridden(it.text));
    let ridden = (0..map.objects.len()).filter(|index| {
        is_lift(&map.objects[*index]) && says_so(&map.objects[*index]) && !lifts.contains(index)
    });

    let mut found = selecting(map, &doors, &Effect::Gate(None));
    found.extend(selecting(map, &lifts, &Effect::Starts(None)));
    let is_taken = |&index: &usize| found.iter().any(|it| map.objects[index].traits.matches(&it.selector));
    let switches =
        ties.iter().filter(|(_, tied)| tied.iter().any(is_taken)).map(|(&index, _)| index).collect();
    found.extend(selecting(map, &switches, &Effect::Switch(None, None)));
    found.extend(selecting(map, &ridden.collect(), &Effect::Starts(Some(Starts::Ridden))));
    found
}

/// Rules that give `effect` to as many of the `wanted` objects as can be told from the rest, and to nothing else.
fn selecting(map: &Map, wanted: &BTreeSet<usize>, effect: &Effect) -> Vec<Rule> {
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
        let flags = descriptions(traits).into_iter().filter(|it| says_ridden(it.text)).map(|it| it.term);
        let wires = channels(traits).map(|(key, _)| Term::Prop(key.into(), None));
        let name = traits.name().map(|name| Term::Name(name.into()));
        let narrowed =
            flags.chain(wires).chain(name).map(|term| sort.iter().cloned().chain([term]).collect());
        let candidates = sort.iter().map(|term| vec![term.clone()]).chain(narrowed).map(Selector);
        let selector = candidates.filter(|it| traits.matches(it)).find(is_exact);
        rules.extend(selector.map(|selector| Rule { effect: effect.clone(), selector }));
    }
    rules
}
