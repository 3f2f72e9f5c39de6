//! What a game has done to the cost of edges: by switching and charging them, by gates, and by what has crumbled.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::edge::Edge;
use super::terrain::Terrain;
use crate::sim::{GateSet, LevelState};

/// What a game has done to an edge.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct ExtraCost {
    pub closed: bool,
    pub extra: f64,
}

/// By the index of the edge. A search shares the ones that it began with.
#[derive(Clone, Debug, Default)]
pub(crate) struct ExtraCosts(Arc<BTreeMap<u32, ExtraCost>>);

impl ExtraCosts {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    #[inline]
    pub fn get(&self, edge: usize) -> ExtraCost {
        self.0.get(&(edge as u32)).copied().unwrap_or_default()
    }

    /// The indices of the edges that have one.
    pub fn edges(&self) -> impl Iterator<Item = usize> + '_ {
        self.0.keys().map(|&index| index as usize)
    }

    pub fn set(&mut self, edge: usize, extra_cost: ExtraCost) {
        if extra_cost == ExtraCost::default() {
            Arc::make_mut(&mut self.0).remove(&(edge as u32));
        } else {
            Arc::make_mut(&mut self.0).insert(edge as u32, extra_cost);
        }
    }

    /// In ticks; infinite if the edge is switched off.
    #[inline]
    pub fn ticks(&self, edge: usize) -> f64 {
        let extra_cost = self.get(edge);
        if extra_cost.closed { f64::INFINITY } else { extra_cost.extra }
    }
}

/// The ticks that it takes to force the gates in the way of `edge`; infinite if it cannot be taken in `state`.
pub(crate) fn forcing_ticks(terrain: &Terrain, edge: &Edge, state: &LevelState) -> f64 {
    let Some(terms) = &edge.terms else { return 0.0 };
    let from = terrain.node(edge.from.node).ground();
    // A body that is on the node has had its gates opened.
    let unmet = terms.needs.unmet(state.open | (from.needs.open & terrain.world.forcible()));
    let is_lost = state.lost().any(|shape| edge.crumbling_ahead(terrain).any(|needed| needed == shape));
    if is_lost || !unmet.shut.is_empty() || unmet.open & !terms.forces != GateSet::NONE {
        return f64::INFINITY;
    }
    unmet
        .open
        .iter()
        .map(|gate| f64::from(terrain.world.force_ticks(gate)))
        .fold(0.0, |sum, ticks| sum + ticks)
}
