//! Which doors and lifts each switch of a map is tied to, by references and by names.

use std::collections::{BTreeMap, BTreeSet};

use super::map::{Map, Object, Target};
use super::traits::{Traits, is_false, items};
use super::vocabulary::mentions;
use crate::sim::MAX_SWITCHES;

/// Of a key whose value names a door, a switch, or a channel that both are on.
const WIRE_WORDS: &str = "gate door channel key switch lever lock id opens target trigger activates controls";
/// Of a key whose value is an amount or an asset, whatever else it is called.
const OTHER_WORDS: &str = "time timer duration seconds ticks frames speed delay sound sprite anim animation";
/// A switch is tied to no more than these by one name.
const MOST_NAMESAKES: usize = 256;

/// For each object that `is_switch`, those that it works, among those that `may_be_worked`. All go by their places in
/// the map's list. Two are tied if either refers to the other, or if they have a label in common.
pub(super) fn ties(
    map: &Map,
    is_switch: impl Fn(&Object) -> bool,
    may_be_worked: impl Fn(&Object) -> bool,
) -> BTreeMap<usize, BTreeSet<usize>> {
    let all = || map.objects.iter().enumerate();
    let switches = all().filter(|(_, object)| is_switch(object)).take(MAX_SWITCHES);
    let mut ties = BTreeMap::from_iter(switches.map(|(index, _)| (index, BTreeSet::new())));
    if ties.is_empty() {
        return ties;
    }
    let worked = all().filter(|(_, object)| !is_switch(object) && may_be_worked(object));
    let worked = BTreeSet::from_iter(worked.map(|(index, _)| index));
    let mut by_label: BTreeMap<String, Vec<usize>> = BTreeMap::new();
    for &index in &worked {
        for label in labels_of(&map.objects[index]) {
            by_label.entry(label).or_default().push(index);
        }
        for switch in referents(&map.objects[index]) {
            ties.entry(switch).and_modify(|tied| _ = tied.insert(index));
        }
    }
    for (&index, tied) in &mut ties {
        let switch = &map.objects[index];
        tied.extend(referents(switch).filter(|other| worked.contains(other)));
        for namesakes in labels_of(switch).iter().filter_map(|label| by_label.get(label)) {
            tied.extend(namesakes.iter().take(MOST_NAMESAKES));
        }
    }
    ties
}

fn referents(object: &Object) -> impl Iterator<Item = usize> {
    object
        .targets
        .iter()
        .filter_map(|(_, it)| if let Target::Object(other) = it { Some(*other) } else { None })
}

/// Its name and its channels, in lower case. An id that a reference holds is no channel.
pub(super) fn labels_of(object: &Object) -> Vec<String> {
    let is_reference = |key: &str| object.targets.iter().any(|(own, _)| own == key);
    let values = channels(&object.traits).filter(|(key, _)| !is_reference(key)).map(|(_, value)| value);
    values.chain(object.traits.name()).map(str::to_lowercase).collect()
}

/// The properties that may name a gate, each as its key and one of its values.
pub(super) fn channels(traits: &Traits) -> impl Iterator<Item = (&str, &str)> {
    let named =
        traits.properties().filter(|(key, _)| mentions(key, WIRE_WORDS) && !mentions(key, OTHER_WORDS));
    let values = named.flat_map(|(key, value)| items(value).map(move |item| (key, item.trim())));
    let is_numbered = |key: &str, value: &str| value == "0" && mentions(key, "channel");
    values.filter(move |(key, value)| {
        is_numbered(key, value) || !(is_false(value) || ["", "true"].contains(value))
    })
}
