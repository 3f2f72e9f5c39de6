//! The switches that rules make of objects and tiles, and what starts each lift.

use std::collections::{BTreeMap, BTreeSet};

use super::choice::{Choice, gate_name, is_name};
use super::map::{Map, Object, Thing};
use super::notes::Notes;
use super::traits::{ThingKind, Traits, same};
use super::vocabulary::{descriptions, mentions, says_ridden};
use super::wiring::{channels, labels_of, ties};
use crate::formats::{Effect, Rule};
use crate::sim::{Bounds, MAX_PERIOD, MAX_SWITCHES, Properties, Starts, Switch, Vec2};

const SWITCH: Effect = Effect::Switch(None, None);
const STARTS: Effect = Effect::Starts(None);
/// So many characters of a name leave room for a place after it.
const NAME_KEPT: usize = 40;
/// A stated time above this is in milliseconds.
const LONGEST: f64 = 60.0;

/// A map's switches, which come to know their gates as its things are converted.
pub(super) struct Switchboard<'a> {
    map: &'a Map,
    rules: &'a [Rule],
    /// For each object that is a switch, the things that it works, by their places in the map's list.
    tied: BTreeMap<usize, Vec<usize>>,
    /// For each thing that any switch works, those switches.
    worked: BTreeMap<usize, BTreeSet<usize>>,
    /// The names of the gates of each thing that has any.
    gates: BTreeMap<usize, Vec<String>>,
}

impl<'a> Switchboard<'a> {
    pub fn new(map: &'a Map, rules: &'a [Rule]) -> Self {
        let has = |traits: &Traits, like: &Effect| Choice::new(traits, rules).effect(like).is_some();
        let has_gate = |thing: &Thing| has(&thing.traits, &Effect::Gate(None)) || has(&thing.traits, &STARTS);
        let may_be_worked = |object: &Object| map.things[object.things.clone()].iter().any(has_gate);
        let things = |objects: BTreeSet<usize>| {
            Vec::from_iter(objects.into_iter().flat_map(|index| map.objects[index].things.clone()))
        };
        let ties = ties(map, |object| rule_for(map, object, rules).is_some(), may_be_worked);
        let tied = BTreeMap::from_iter(ties.into_iter().map(|(switch, objects)| (switch, things(objects))));
        let mut worked: BTreeMap<usize, BTreeSet<usize>> = BTreeMap::new();
        for (&switch, things) in &tied {
            things.iter().for_each(|&thing| _ = worked.entry(thing).or_default().insert(switch));
        }
        Self { map, rules, tied, worked, gates: BTreeMap::new() }
    }

    /// Gives the thing at `index` the start that its rules ask for, and takes note of its gates.
    pub fn connect(&mut self, index: usize, choice: &Choice, properties: &mut Properties, notes: &mut Notes) {
        let thing = &self.map.things[index];
        match (choice.effect(&STARTS), properties.motion.take()) {
            (Some(Effect::Starts(given)), Some(motion)) => {
                let starts = given.clone().unwrap_or_else(|| self.stated_start(index, notes));
                properties.motion = Some(motion.starting(starts));
            }
            (Some(_), None) => {
                notes.add(thing, "what does not move in the map has no start for --starts to set")
            }
            (_, motion) => properties.motion = motion,
        }
        let is_unstated = |like: &Effect| choice.effect(like) == Some(like);
        if let Some(gate) = properties.gate.as_mut().filter(|_| is_unstated(&Effect::Gate(None))) {
            gate.name = self.distinct(index, &gate.name);
        }
        let names = Vec::from_iter(properties.gate_names().cloned());
        if !names.is_empty() {
            self.gates.insert(index, names);
        }
    }

    /// `name` for the gate of the thing at `index`. If that is its own, and other switches work a namesake, it has its place too.
    fn distinct(&self, index: usize, name: &str) -> String {
        let (things, own) = (&self.map.things, self.worked.get(&index));
        let is_namesake = |other: usize| things[other].traits.name() == Some(name);
        // A lift's path often has the lift's name.
        let is_rival = |other: usize| {
            is_namesake(other)
                && things[other].traits.thing_kind != ThingKind::Path
                && self.worked.get(&other) != own
        };
        if !(own.is_some() && is_namesake(index) && (0..things.len()).any(is_rival)) {
            return name.into();
        }
        let corner = things[index].boxes().next().map_or(Vec2::ZERO, |bounds| bounds.min);
        format!("{} {:.0},{:.0}", String::from_iter(name.chars().take(NAME_KEPT)), corner.x, corner.y)
    }

    fn stated_start(&self, index: usize, notes: &mut Notes) -> Starts {
        let thing = &self.map.things[index];
        let is_ridden = descriptions(&thing.traits).iter().any(|it| says_ridden(it.text));
        if self.worked.contains_key(&index) || (!is_ridden && stated_gate(&thing.traits).is_some()) {
            return Starts::Gate(self.distinct(index, &gate_name(thing, "lift")));
        }
        if !is_ridden {
            notes.add(thing, "the map gives no value for --starts, so ridden is taken; SEL@VALUE sets one");
        }
        Starts::Ridden
    }

    /// One for each gate of each selected object or tile. Call it once every thing is connected.
    pub fn switches(&self, tick_rate: u32, notes: &mut Notes) -> Vec<Switch> {
        let (map, mut all) = (self.map, Vec::new());
        let known = BTreeSet::from_iter(self.gates.values().flatten());
        let mut add = |traits: &Traits,
                       rule: &Effect,
                       tied: &[usize],
                       labels: &[String],
                       boxes: &[Bounds]| {
            let Effect::Switch(gate, ticks) = rule else { return };
            let mut gates = BTreeSet::from_iter(gate.as_deref());
            if gates.is_empty() {
                gates.extend(tied.iter().filter_map(|it| self.gates.get(it)).flatten().map(String::as_str));
                let named = known.iter().filter(|name| labels.iter().any(|label| same(label, name)));
                gates.extend(named.map(|name| name.as_str()));
            }
            if gates.is_empty() {
                gates.extend(stated_gate(traits));
            }
            if gates.is_empty() {
                let what =
                    "switches that are tied to no imported door or lift are skipped; SEL@GATE names a gate";
                return notes.count(traits, what, boxes.len());
            }
            let for_ticks = ticks.or_else(|| stated_ticks(traits, tick_rate, notes));
            for gate in gates {
                if !known.iter().any(|name| *name == gate) {
                    let what = format!("switches open the gate \"{gate}\", which nothing imported has");
                    notes.count(traits, &what, boxes.len());
                }
                for bounds in boxes {
                    let switch = filling(*bounds, gate, for_ticks);
                    if switch.check().is_err() {
                        notes.count(traits, "switches that are too far off are skipped", 1);
                    } else if all.len() == MAX_SWITCHES {
                        notes.count(traits, &format!("switches beyond {MAX_SWITCHES} are skipped"), 1);
                    } else {
                        all.push(switch);
                    }
                }
            }
        };
        for (index, object) in map.objects.iter().enumerate() {
            if let Some(rule) = rule_for(map, object, self.rules) {
                let tied = self.tied.get(&index).map_or(&[][..], Vec::as_slice);
                add(&object.traits, rule, tied, &labels_of(object), &[object.bounds]);
            }
        }
        for thing in map.things.iter().filter(|thing| thing.traits.thing_kind.is_on_grid()) {
            if let Some(rule) = Choice::new(&thing.traits, self.rules).effect(&SWITCH) {
                let labels = Vec::from_iter(channels(&thing.traits).map(|(_, value)| value.to_owned()));
                add(&thing.traits, rule, &[], &labels, &Vec::from_iter(thing.boxes()));
            }
        }
        all
    }
}

/// The rule that makes `object` a switch. It may select an outline by what the object does not have.
fn rule_for<'a>(map: &Map, object: &Object, rules: &'a [Rule]) -> Option<&'a Effect> {
    let of_things = map.things[object.things.clone()].iter().map(|thing| &thing.traits);
    [&object.traits]
        .into_iter()
        .chain(of_things)
        .find_map(|traits| Choice::new(traits, rules).effect(&SWITCH))
}

/// A point or a line gets the usual size where it has none.
fn filling(bounds: Bounds, gate: &str, for_ticks: Option<u32>) -> Switch {
    let (own, side) = (bounds.size().quantised(), |own: f64, usual| if own < 1.0 { usual } else { own });
    let size = Vec2::new(side(own.x, Switch::SIZE.x), side(own.y, Switch::SIZE.y));
    Switch { at: bounds.centre().quantised(), size, gate: gate.into(), for_ticks }
}

/// The gate that a property names in so many words.
fn stated_gate(traits: &Traits) -> Option<&str> {
    channels(traits).find(|(key, value)| mentions(key, "gate channel") && is_name(value)).map(|it| it.1)
}

/// For how long a switch's properties say that it opens its gate. None is for good, as a time of 0 or less is.
fn stated_ticks(traits: &Traits, tick_rate: u32, notes: &mut Notes) -> Option<u32> {
    let is_time = |key: &str| {
        mentions(key, "ticks frames duration time timer timeout seconds")
            && !mentions(key, "cooldown delay anim animation")
    };
    let numbers = traits.properties().filter_map(|(key, value)| Some((key, value.parse::<f64>().ok()?)));
    let (key, time) = numbers.filter(|(_, time)| *time > 0.0).find(|(key, _)| is_time(key))?;
    let ticks = if mentions(key, "ticks frames") {
        time
    } else if time > LONGEST && !mentions(key, "seconds") {
        notes.count(traits, &format!("switches have a `{key}` of {time}, which is taken as milliseconds"), 1);
        time / 1000.0 * f64::from(tick_rate)
    } else {
        time * f64::from(tick_rate)
    };
    if ticks > f64::from(MAX_PERIOD) {
        notes.count(
            traits,
            &format!("switches that last over {MAX_PERIOD} ticks open their gates for good"),
            1,
        );
        return None;
    }
    Some((ticks.round() as u32).max(1))
}
