//! Which doors and lifts each switch of a map is tied to, by references, names, ids and colours.

use std::collections::{BTreeMap, BTreeSet};

use super::map::{Map, Object, Target};
use super::traits::{ThingKind, Traits, is_false, items, same};
use super::vocabulary::{Likeness, is_like, mentions, words};
use super::workings::Action;
use crate::sim::MAX_SWITCHES;

/// The property that [`mark`] sets.
pub(super) const WIRED: &str = "wired";
/// Of a key whose value names a door, a switch, or a channel that both are on.
const WIRE_WORDS: &str = "gate door lift elevator platform channel key switch lever button lock id number target \
    targetname trigger opens closes shuts toggles activates deactivates stops controls";
/// Of a key whose value is an amount or an asset, whatever else it is called.
const OTHER_WORDS: &str =
    "time timer duration seconds ticks frames speed delay after count sound sprite anim animation";
/// Of a switch's key, and of a door's, whose number may be the id of the other.
const WORKED_WORDS: &str = "gate door lift elevator platform object target trigger opens closes shuts toggles activates deactivates stops controls";
const WORKER_WORDS: &str = "switch lever button trigger triggered";
const COLOURS: &str = "red orange yellow green blue purple pink cyan gold silver bronze black white";
/// A switch is tied to no more than these by one name.
const MOST_NAMESAKES: usize = 256;

/// For each switch, the objects that it works, each with what the key that ties them says that it does. All go by their
/// places in the map's list.
pub(super) type Ties = BTreeMap<usize, BTreeMap<usize, Option<Action>>>;

/// Ties each object that `is_switch` to those that it works, among those that `may_be_worked`: if either refers to the
/// other, or if they have a label in common. A switch that names nothing works those of its colour.
pub(super) fn ties(
    map: &Map,
    is_switch: impl Fn(&Object) -> bool,
    may_be_worked: impl Fn(&Object) -> bool,
) -> Ties {
    let all = || map.objects.iter().enumerate();
    let switches = all().filter(|(_, object)| is_switch(object)).take(MAX_SWITCHES);
    let mut ties = Ties::from_iter(switches.map(|(index, _)| (index, BTreeMap::new())));
    if ties.is_empty() {
        return ties;
    }
    let worked = all().filter(|(_, object)| may_be_worked(object) && !is_switch(object));
    let worked = BTreeSet::from_iter(worked.map(|(index, _)| index));
    let labels = |object: &Object| Vec::from_iter(labels_of(object).into_iter().map(|(_, label)| label));
    let by_label = Namesakes::new(map, &worked, labels);
    let by_colour = Namesakes::new(map, &worked, |object| colours(&object.traits));

    // A key whose value is ever a label of both ends holds channels, and so its numbers are no ids.
    let mut shared = BTreeSet::new();
    let mut channel_keys = BTreeSet::new();
    for (&index, tied) in &mut ties {
        for (key, label) in labels_of(&map.objects[index]) {
            if by_label.of(&label).next().is_some() {
                by_label.of(&label).for_each(|other| tie(tied, other, key));
                channel_keys.insert(key);
                shared.insert(label);
            }
        }
    }
    let of_worked = worked.iter().flat_map(|&index| labels_of(&map.objects[index]));
    channel_keys.extend(of_worked.filter(|(_, label)| shared.contains(label)).map(|(key, _)| key));

    for &index in &worked {
        for (key, switch) in referents(&map.objects[index], WORKER_WORDS, &channel_keys) {
            ties.entry(switch).and_modify(|tied| tie(tied, index, key));
        }
    }
    for (&index, tied) in &mut ties {
        let switch = &map.objects[index];
        for (key, other) in referents(switch, WORKED_WORDS, &channel_keys) {
            if worked.contains(&other) {
                tie(tied, other, key);
            } else if let Some(name) = map.objects[other].traits.name().filter(|_| is_path(map, other)) {
                // A lift's path often has the lift's name, and so may be found in its place.
                by_label.of(&name.to_lowercase()).for_each(|lift| tie(tied, lift, key));
            }
        }
        let names_another = channels(&switch.traits).any(|(key, _)| mentions(key, WORKED_WORDS));
        if tied.is_empty() && switch.targets.is_empty() && !names_another {
            for colour in colours(&switch.traits) {
                tied.extend(by_colour.of(&colour).map(|other| (other, None)));
            }
        }
    }
    ties
}

/// Adds `other` to what a switch works, by `key`. A switch that both opens and closes one door toggles it.
fn tie(tied: &mut BTreeMap<usize, Option<Action>>, other: usize, key: &str) {
    let action = tied.entry(other).or_default();
    *action = match (*action, Action::named(key)) {
        (Some(first), Some(second)) if first != second => Some(Action::Toggles),
        (first, second) => first.or(second),
    };
}

/// The ties from what looks like a switch to what looks like a door, or `is_lift`.
pub(super) fn plain_ties(map: &Map, is_lift: impl Fn(&Object) -> bool) -> Ties {
    let is_door = |object: &Object| !object.things.is_empty() && is_like(&object.traits, Likeness::Door);
    ties(map, |object| is_like(&object.traits, Likeness::Switch), |object| is_lift(object) || is_door(object))
}

/// Sets [`WIRED`] on both ends of each plain tie, so that a rule can tell a lever's door from an exit that is just like it.
pub(super) fn mark(map: &mut Map) {
    let ties =
        plain_ties(map, |object| map.things[object.things.clone()].iter().any(|it| it.travel.is_some()));
    let ends = ties.iter().flat_map(|(&switch, tied)| tied.keys().flat_map(move |&other| [switch, other]));
    for index in BTreeSet::from_iter(ends) {
        let object = &mut map.objects[index];
        object.traits.set_property(WIRED, true);
        for thing in &mut map.things[object.things.clone()] {
            thing.traits.set_property(WIRED, true);
        }
    }
}

/// Objects by each of their labels.
struct Namesakes(BTreeMap<String, Vec<usize>>);

impl Namesakes {
    fn new(map: &Map, objects: &BTreeSet<usize>, labels: impl Fn(&Object) -> Vec<String>) -> Self {
        let mut all: BTreeMap<String, Vec<usize>> = BTreeMap::new();
        for &index in objects {
            for label in labels(&map.objects[index]) {
                all.entry(label).or_default().push(index);
            }
        }
        Self(all)
    }

    fn of(&self, label: &str) -> impl Iterator<Item = usize> {
        self.0.get(label).into_iter().flatten().take(MOST_NAMESAKES).copied()
    }
}

/// The objects that it refers to, each with the key. A plain number counts under a key that has one of `id_words`.
fn referents<'a>(object: &'a Object, id_words: &str, channel_keys: &BTreeSet<&str>) -> Vec<(&'a str, usize)> {
    let certain = object.targets.iter().filter_map(move |(key, target)| match *target {
        Target::Object(other) if is_reference(object, key) => Some((key.as_str(), other)),
        _ => None,
    });
    let numbered = object.numbered.iter().map(|(key, other)| (key.as_str(), *other));
    let is_id =
        |key: &str| mentions(key, id_words) && !mentions(key, OTHER_WORDS) && !channel_keys.contains(key);
    certain.chain(numbered.filter(|(key, _)| is_id(key))).collect()
}

fn is_path(map: &Map, object: usize) -> bool {
    map.things[map.objects[object].things.clone()].iter().any(|it| it.traits.thing_kind == ThingKind::Path)
}

/// Whether `key` surely refers to an object.
fn is_reference(object: &Object, key: &str) -> bool {
    object.targets.iter().any(|(own, _)| own == key) && object.numbered.iter().all(|(own, _)| own != key)
}

/// Its name and its channels in lower case, each after its key. An id that a reference holds is no channel.
pub(super) fn labels_of(object: &Object) -> Vec<(&str, String)> {
    let values = channels(&object.traits).filter(|(key, _)| !is_reference(object, key));
    // An LDtk entity can have a name only as a field.
    let fields = object.traits.properties().filter(|(key, value)| same(key, "name") && !is_false(value));
    let names = fields.chain(object.traits.name().map(|name| ("name", name)));
    values.chain(names).map(|(key, label)| (key, label.to_lowercase())).collect()
}

/// The properties that may name a gate, each as its key and one of its values.
pub(super) fn channels(traits: &Traits) -> impl Iterator<Item = (&str, &str)> {
    let named =
        traits.properties().filter(|(key, _)| mentions(key, WIRE_WORDS) && !mentions(key, OTHER_WORDS));
    let values = named.flat_map(|(key, value)| items(value).map(move |item| (key, item)));
    let is_numbered = |key: &str, value: &str| value == "0" && mentions(key, "channel");
    values.filter(move |(key, value)| {
        is_numbered(key, value) || !(is_false(value) || ["", "true"].contains(value))
    })
}

/// The values of its properties for a colour, and the colours in its names, in lower case.
fn colours(traits: &Traits) -> Vec<String> {
    let stated = traits
        .properties()
        .filter(|(key, value)| mentions(key, "color colour") && !["", "false"].contains(value));
    let named = traits.labels().flat_map(|(name, _)| words(name)).filter(|word| mentions(word, COLOURS));
    stated.map(|(_, value)| value.trim().to_lowercase()).chain(named).collect()
}
