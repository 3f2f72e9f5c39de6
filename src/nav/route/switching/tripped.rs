//! The gates that a way opens without meaning to, by touching snares.

use crate::nav::graph::{Graph, Place};
use crate::sim::{GateId, GateSet, Trigger};

/// Each such gate, with the tick of the way at which it shuts again. That is infinite if it never does.
///
/// A body may also just miss a snare, so these gates only ever count against a way, and open no door for it.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Tripped(Vec<(GateId, f64)>);

impl Tripped {
    /// Adds a walk that leaves `from` at the tick `ticks`, and goes to each of `columns`.
    pub fn walk(&mut self, graph: &Graph, (from, ticks): (Place, f64), columns: [f64; 2]) {
        let x = from.position.x;
        for stretch in graph.snares.on_node(from.node).filter(|it| it.is_met(&[x, columns[0], columns[1]])) {
            let last_touch = columns[1].clamp(stretch.columns[0], stretch.columns[1]);
            self.add(&stretch.trigger, ticks + graph.terrain.walk_ticks(from.node, x, last_touch));
        }
    }

    /// Adds the edge at `index`, which lands at the tick `ticks`.
    pub fn take(&mut self, graph: &Graph, index: usize, ticks: f64) {
        graph.snares.on_edge(index).for_each(|trigger| self.add(trigger, ticks));
    }

    fn add(&mut self, trigger: &Trigger, ticks: f64) {
        let until = trigger.for_ticks.map_or(f64::INFINITY, |open_for| ticks + f64::from(open_for));
        match self.0.iter_mut().find(|(gate, _)| *gate == trigger.gate) {
            Some((_, known)) => *known = known.max(until),
            None => self.0.push((trigger.gate, until)),
        }
    }

    /// The tick by which all of `gates` have shut again.
    pub fn shut_by(&self, gates: GateSet) -> f64 {
        self.0.iter().filter(|(gate, _)| gates.has(*gate)).map(|(_, until)| *until).fold(0.0, f64::max)
    }

    pub fn open_at(&self, ticks: f64) -> GateSet {
        self.0.iter().filter(|(_, until)| *until > ticks).map(|(gate, _)| *gate).collect()
    }

    /// Whether from the tick `ticks` on it has none of `gates` open while `other` has that shut.
    pub fn is_as_good(&self, other: &Self, gates: GateSet, ticks: f64) -> bool {
        self.0.iter().all(|&(gate, until)| {
            !gates.has(gate) || until <= other.shut_by(GateSet::NONE.with(gate, true)).max(ticks)
        })
    }
}
