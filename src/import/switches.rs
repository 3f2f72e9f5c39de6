//! The switches that rules make of objects and tiles.

use std::collections::{BTreeMap, BTreeSet};

use super::choice::{Choice, rule_for};
use super::gates::{SWITCH, Switchboard, stated_gate};
use super::notes::Notes;
use super::times::{Negative, Span, StatedTime};
use super::traits::{Traits, same};
use super::vocabulary::mentions;
use super::wiring::{channels, labels_of};
use super::workings::{Action, is_momentary};
use crate::formats::{Effect, Leniency};
use crate::sim::{Bounds, GateUse, MAX_PERIOD, MAX_SWITCHES, Switch, Vec2};

/// An object, or all the copies of a tile, that a rule makes a switch.
struct Lever<'a> {
    traits: &'a Traits,
    rule: &'a Effect,
    boxes: Vec<Bounds>,
    /// Whether it is tied to a lift that has no gate.
    has_free_lift: bool,
    /// The gate of each door and lift that it works, with what it says that it does to that.
    works: Vec<(&'a GateUse, Option<Action>)>,
}

/// One for each gate of each selected object or tile. Call it once every thing is connected to the `board`.
pub(super) fn all(board: &Switchboard, tick_rate: u32, notes: &mut Notes) -> Vec<Switch> {
    let known = BTreeSet::from_iter(board.gates.values().flatten().map(|gate| gate.name.as_str()));
    let mut all = Vec::new();
    for lever in levers(board) {
        let Lever { traits, rule: Effect::Switch(given, ticks), boxes, .. } = &lever else { continue };
        let gates = match given {
            Some(gate) => BTreeSet::from([gate.as_str()]),
            None => lever.gates(notes),
        };
        if gates.is_empty() {
            continue;
        }
        let own_ticks = ticks.or_else(|| stated_ticks(traits, tick_rate, notes));
        for gate in gates {
            let for_ticks = own_ticks
                .or_else(|| ticks_of_doors(board.doors_of(gate), tick_rate, notes))
                .or(is_momentary(traits).then_some(1));
            if !known.contains(gate) {
                let what = format!("switches open the gate \"{gate}\", which nothing imported has");
                notes.count(traits, &what, boxes.len());
            }
            for (at, size) in boxes.iter().copied().map(usual_box) {
                let switch = Switch { at, size, gate: gate.into(), for_ticks };
                if switch.check().is_err() {
                    notes.count(traits, "switches that are too far off are skipped", 1);
                } else if all.len() == MAX_SWITCHES {
                    notes.count(traits, &format!("switches beyond {MAX_SWITCHES} are skipped"), 1);
                } else {
                    all.push(switch);
                }
            }
        }
    }
    all
}

fn levers<'a>(board: &'a Switchboard) -> Vec<Lever<'a>> {
    let Switchboard { map, rules, workers, gates } = board;
    let mut tied: BTreeMap<usize, Vec<_>> = BTreeMap::new();
    let mut of_free_lifts = BTreeSet::new();
    for (thing, switches) in workers {
        for (&switch, &action) in switches {
            if map.things[*thing].travel.is_some() && !gates.contains_key(thing) {
                of_free_lifts.insert(switch);
            }
            let gates = gates.get(thing).into_iter().flatten();
            tied.entry(switch).or_default().extend(gates.map(|gate| (gate, action)));
        }
    }
    let by_name = BTreeMap::from_iter(gates.values().flatten().map(|it| ((&it.name, it.is_negated), it)));
    // A switch also works each gate that it names, such as that of a layer of tiles.
    let lever =
        |traits: &'a Traits, rule, boxes, mut works: Vec<(&'a GateUse, _)>, labels: Vec<(&str, String)>| {
            let reached = BTreeSet::from_iter(works.iter().map(|(gate, _)| gate.name.clone()));
            for (key, label) in labels {
                let named =
                    by_name.values().filter(|it| same(&label, &it.name) && !reached.contains(&it.name));
                works.extend(named.map(|&gate| (gate, Action::of(traits).or(Action::named(key)))));
            }
            Lever { traits, rule, boxes, has_free_lift: false, works }
        };
    let mut all = Vec::new();
    for (index, object) in map.objects.iter().enumerate() {
        if let Some(rule) = rule_for(map, object, rules, &SWITCH) {
            let works = tied.remove(&index).unwrap_or_default();
            let lever = lever(&object.traits, rule, vec![object.bounds], works, labels_of(object));
            all.push(Lever { has_free_lift: of_free_lifts.contains(&index), ..lever });
        }
    }
    for thing in map.things.iter().filter(|thing| thing.traits.thing_kind.is_on_grid()) {
        if let Some(rule) = Choice::new(&thing.traits, rules).effect(&SWITCH) {
            let labels = channels(&thing.traits).map(|(key, value)| (key, value.to_owned())).collect();
            all.push(lever(&thing.traits, rule, thing.boxes().collect(), Vec::new(), labels));
        }
    }
    all
}

impl<'a> Lever<'a> {
    /// The gates that it opens, by what the map says. A gate is only ever opened, so what would shut one is noted.
    fn gates(&self, notes: &mut Notes) -> BTreeSet<&'a str> {
        let note = |notes: &mut Notes, what: &str| {
            notes.count(self.traits, what, self.boxes.len());
            notes.leniencies.insert(Leniency::OneWaySwitch);
        };
        if self.has_free_lift {
            note(notes, "a switch cannot stop a lift that runs without it, so that part of these is skipped");
        } else if self.works.is_empty() {
            let stated = BTreeSet::from_iter(stated_gate(self.traits));
            if stated.is_empty() {
                let what =
                    "switches that are tied to no imported door or lift are skipped; SEL@GATE names a gate";
                notes.count(self.traits, what, self.boxes.len());
            }
            return stated;
        }
        let undoes = |(gate, action): &&(&GateUse, Option<Action>)| {
            *action == Some(if gate.is_negated { Action::Opens } else { Action::Closes })
        };
        let gates = BTreeSet::from_iter(
            self.works.iter().filter(|it| !undoes(it)).map(|&(gate, _)| gate.name.as_str()),
        );
        if self.works.iter().filter(undoes).any(|(gate, _)| !gates.contains(gate.name.as_str())) {
            note(
                notes,
                "a switch cannot put a door or a lift back as it began, so that part of these is skipped",
            );
        }
        if self.works.iter().any(|(_, action)| *action == Some(Action::Toggles)) {
            note(
                notes,
                "switches that toggle are taken as working once, since a second touch does not shut a gate",
            );
        }
        gates
    }
}

/// The centre and the size of `bounds`. A point or a line gets the usual size where it has none.
pub(super) fn usual_box(bounds: Bounds) -> (Vec2, Vec2) {
    let (own, side) = (bounds.size().quantised(), |own: f64, usual| if own < 1.0 { usual } else { own });
    let size = Vec2::new(side(own.x, Switch::SIZE.x), side(own.y, Switch::SIZE.y));
    (bounds.centre().quantised(), size)
}

/// The shortest time that any of the `doors` of one gate is open for.
fn ticks_of_doors<'a>(
    doors: impl Iterator<Item = &'a Traits>,
    tick_rate: u32,
    notes: &mut Notes,
) -> Option<u32> {
    let times = Vec::from_iter(doors.map(|door| (door, stated_ticks(door, tick_rate, notes))));
    let shortest = times.iter().filter_map(|(_, ticks)| *ticks).min();
    for (door, _) in times.iter().filter(|(_, ticks)| *ticks != shortest) {
        notes.count(door, "doors of one gate have one time, so these shut as soon as another does", 1);
    }
    shortest
}

/// For how long the properties of a switch or a door say that it is open. None is for good, as a time of 0 or less is.
fn stated_ticks(traits: &Traits, tick_rate: u32, notes: &mut Notes) -> Option<u32> {
    let is_time = |key: &str| {
        mentions(
            key,
            "ticks frames duration time timer timeout seconds wait closeafter closesafter autoclose reset",
        ) && (!mentions(key, "cooldown delay anim animation slide move travel")
            || mentions(key, "close reset"))
    };
    let (times, mut unread) = (traits.properties().filter(|(key, _)| is_time(key)), Vec::new());
    let times = StatedTime::all(times, Span::Lasting, Negative::Never, &mut unread);
    notes.lacks_times(&unread);
    for remark in unread {
        notes.count(traits, &format!("switches or their doors have {remark}"), 1);
    }
    let stated = times.into_iter().find(StatedTime::is_positive)?;
    if let Some(assumption) = &stated.assumption {
        notes.count(traits, &format!("switches have {assumption}"), 1);
    }
    let ticks = stated.time.ticks(tick_rate);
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
