//! Putting a map's switches in place of those of its last import.
//!
//! As with a shape, one that was moved, resized or erased stays so. One that only has another gate or time keeps that,
//! and follows the map in all else.

use super::Merged;
use crate::sim::Switch;

/// Whether two switches may be versions of one.
type Likeness = fn(&Switch, &Switch) -> bool;

const SAME: Likeness = |a, b| a == b;
const SAME_BOX: Likeness = |a, b| (a.at, a.size) == (b.at, b.size);
const SAME_GATE: Likeness = |a, b| a.gate == b.gate;
const SAME_PLACE_AND_GATE: Likeness = |a, b| a.at == b.at && a.gate == b.gate;
const SAME_BOX_AND_GATE: Likeness = |a, b| SAME_BOX(a, b) && SAME_GATE(a, b);
const OVERLAPPING: Likeness = |a, b| a.bounds().overlaps(&b.bounds());
/// A switch that is placed by hand has the usual size, so one with a lever's own size was that lever, however far off.
const MOVED: Likeness =
    |a, b| SAME_GATE(a, b) && (OVERLAPPING(a, b) || (a.size == b.size && a.size != Switch::SIZE));

impl Merged {
    /// `last` are the switches that the last import made. Returns those of them that neither the level nor the map has.
    pub(super) fn follow_switches(
        &mut self,
        fresh: Vec<Switch>,
        last: &[Switch],
        is_same_map: bool,
        resets: bool,
    ) -> Vec<Switch> {
        let own = std::mem::take(&mut self.level.switches);
        let in_level = pair(last, &own, &[SAME, SAME_BOX_AND_GATE, SAME_BOX]);
        let changes = [SAME, SAME_BOX_AND_GATE, SAME_BOX, SAME_GATE, OVERLAPPING];
        let in_map = pair(last, &fresh, if is_same_map { &changes } else { &[SAME] });
        let mut drawn = Vec::from_iter((0..own.len()).filter(|&index| !in_level.contains(&Some(index))));
        let mut switches = Vec::from_iter(own.iter().cloned().map(Some));
        let mut gone = Vec::new();

        // Each is a switch to add, with what it was at the last import.
        let new = (0..).zip(&fresh).filter(|(index, _)| !in_map.contains(&Some(*index)));
        let mut coming = Vec::from_iter(new.map(|(_, now)| (now, None)));
        for ((was, &in_level), &in_map) in last.iter().zip(&in_level).zip(&in_map) {
            match (in_level, in_map.map(|index| &fresh[index])) {
                (Some(index), Some(now)) => {
                    switches[index] =
                        Some(if resets { now.clone() } else { self.joined(was, &own[index], now) });
                    self.made.switches.push(now.clone());
                }
                (Some(index), None) => {
                    switches[index] = None;
                    if own[index] != *was {
                        self.warn_of(was, "that was changed here is no longer in the map");
                    }
                }
                (None, Some(now)) if resets => coming.push((now, Some(was))),
                (None, Some(now)) => {
                    self.hold(was, was != now);
                    self.made.switches.push(was.clone());
                }
                (None, None) => gone.extend((!resets).then(|| was.clone())),
            }
        }
        for (now, was) in coming {
            let is_version = |&index: &usize| {
                SAME_PLACE_AND_GATE(&own[index], now) || was.is_some_and(|was| MOVED(&own[index], was))
            };
            match drawn.iter().position(is_version).map(|place| drawn.remove(place)) {
                Some(index) if resets => switches[index] = Some(now.clone()),
                Some(_) => {}
                None => switches.push(Some(now.clone())),
            }
            self.made.switches.push(now.clone());
        }
        self.level.switches = switches.into_iter().flatten().collect();
        gone
    }

    /// The switch as the map has it `now`, but for the gate and the time in which the level's `own` is not as it `was`.
    fn joined(&mut self, was: &Switch, own: &Switch, now: &Switch) -> Switch {
        let gate = if own.gate == was.gate { &now.gate } else { &own.gate };
        let for_ticks = if own.for_ticks == was.for_ticks { now.for_ticks } else { own.for_ticks };
        let joined = Switch { gate: gate.clone(), for_ticks, ..now.clone() };
        if joined != *now {
            let overrules_gate = ![&was.gate, gate].contains(&&now.gate);
            self.hold(now, overrules_gate || ![was.for_ticks, for_ticks].contains(&now.for_ticks));
        }
        joined
    }

    /// Counts a switch that stays as the designer has it, with a warning if that `overrules` a change in the map.
    fn hold(&mut self, switch: &Switch, overrules: bool) {
        self.held += 1;
        if overrules {
            let what =
                "has changed in the map, but stays as it was changed or erased here; --reset takes the map's";
            self.warn_of(switch, what);
        }
    }

    fn warn_of(&mut self, Switch { at, .. }: &Switch, what: &str) {
        self.warnings.push(format!("the switch at ({}, {}) {what}", at.x, at.y));
    }
}

/// For each of `old`, the place in `new` of its version. Each of `likenesses` in turn pairs what is left, the nearest first.
fn pair(old: &[Switch], new: &[Switch], likenesses: &[Likeness]) -> Vec<Option<usize>> {
    let (mut found, mut is_taken) = (vec![None; old.len()], vec![false; new.len()]);
    for is_like in likenesses {
        let mut pairs = Vec::new();
        for from in (0..old.len()).filter(|&from| found[from].is_none()) {
            let like = (0..new.len()).filter(|&to| !is_taken[to] && is_like(&old[from], &new[to]));
            pairs.extend(like.map(|to| (old[from].at.distance(new[to].at), from, to)));
        }
        pairs.sort_by(|a, b| a.0.total_cmp(&b.0));
        for (_, from, to) in pairs {
            if found[from].is_none() && !is_taken[to] {
                (found[from], is_taken[to]) = (Some(to), true);
            }
        }
    }
    found
}
