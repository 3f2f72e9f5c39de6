//! What a game has done to the cost of edges, by switching them off and charging them.

use std::collections::BTreeMap;
use std::sync::Arc;

/// What a game has done to an edge.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct ExtraCost {
    pub closed: bool,
    pub extra: f64,
}

/// The costs that a game has added, by the index of the edge. A search shares the ones that it began with.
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

    /// The edge's extra cost, in ticks; infinite if it is switched off.
    #[inline]
    pub fn ticks(&self, edge: usize) -> f64 {
        let extra_cost = self.get(edge);
        if extra_cost.closed { f64::INFINITY } else { extra_cost.extra }
    }
}
