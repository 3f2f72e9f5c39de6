//! Keeping switches joined to their doors and lifts when the map and the level come to call a gate differently.

use std::collections::BTreeSet;

use super::Merged;
use crate::document::gates;
use crate::formats::Level;
use crate::sim::{Properties, Shape, Starts, Switch};

/// The gate of one imported shape, as the level had it and as the map has it now.
pub(super) struct GateChange {
    in_level: String,
    in_map: String,
    /// Whether the shape keeps the level's, along with the designer's other properties.
    is_kept: bool,
}

impl GateChange {
    /// One for a door's gate, and one for a lift's.
    pub fn between(old: &Properties, new: &Properties, is_kept: bool) -> Vec<Self> {
        let names = |properties: &Properties| {
            let door = properties.gate.as_ref().map(|used| used.name.clone());
            [door, properties.starts().and_then(Starts::gate).cloned()]
        };
        let pairs = names(old).into_iter().zip(names(new)).filter_map(|(old, new)| old.zip(new));
        pairs.map(|(in_level, in_map)| Self { in_level, in_map, is_kept }).collect()
    }
}

pub(super) fn of_shapes(shapes: &[Shape]) -> BTreeSet<String> {
    shapes.iter().flat_map(|shape| shape.properties.gate_names()).cloned().collect()
}

impl Merged {
    /// Gives one name to each gate that the level and the map call differently: the level's if a shape keeps that, and
    /// otherwise the map's. `of_map` are the gates of the map's shapes, and `switches` are those outside the level.
    pub(super) fn follow_gates(
        &mut self,
        changes: &[GateChange],
        of_map: &BTreeSet<String>,
        mut switches: [&mut Vec<Switch>; 2],
    ) {
        let pairs = BTreeSet::from_iter(changes.iter().map(|it| (&it.in_level, &it.in_map)));
        for &(in_level, in_map) in &pairs {
            // Anything else is a door that has gone over to another gate, or a gate that was split or joined.
            let is_renamed = !of_map.contains(in_level)
                && self.level.gates.iter().all(|gate| gate.name != *in_map)
                && pairs.iter().all(|other| (other.0 == in_level) == (other.1 == in_map));
            if !is_renamed {
                continue;
            }
            let is_kept = changes.iter().any(|it| it.is_kept && it.in_level == *in_level);
            let (old, new) = if is_kept { (in_map, in_level) } else { (in_level, in_map) };
            gates::redirect(&mut self.level, old, Some(new));
            let listed = self.level.gates.iter_mut().map(|gate| &mut gate.name);
            let opened = switches.iter_mut().flat_map(|list| list.iter_mut()).map(|switch| &mut switch.gate);
            listed.chain(opened).filter(|name| *name == old).for_each(|name| name.clone_from(new));
            if !is_kept {
                self.renamed.push((old.clone(), new.clone()));
            }
        }
    }

    /// Warns of each switch whose gate works nothing, if it did in the `old` level or does in the map.
    pub(super) fn warn_of_cut_off_switches(&mut self, old: &Level, of_map: &BTreeSet<String>) {
        let [worked, was_worked] = [&self.level, old].map(|level| BTreeSet::from_iter(level.worked_gates()));
        for Switch { at, gate, .. } in self.level.switches.iter().filter(|it| !worked.contains(&it.gate)) {
            let is_new = old.switches.iter().all(|other| other.gate != *gate);
            if was_worked.contains(gate) || (is_new && of_map.contains(gate)) {
                self.warnings.push(format!(
                    "the switch at ({}, {}) opens the gate \"{gate}\", which no door, lift or link has any longer",
                    at.x, at.y
                ));
            }
        }
    }
}
