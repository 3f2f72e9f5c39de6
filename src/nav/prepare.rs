//! Gives a big graph its hierarchy.

use super::Graph;
use super::hierarchy::Hierarchy;
use super::prices::Prices;
use super::stops::{self, Stop};

/// With fewer edges than this, a search is quick enough without a hierarchy.
const MANY_EDGES: usize = 1000;
/// A district of no more stops than this is not halved.
const LEAF_STOPS: usize = 200;

impl Graph {
    /// The same graph, with the same answers, made quick to search if it is big.
    pub(crate) fn prepared(self) -> Self {
        if self.edges().len() < MANY_EDGES { self } else { self.with_hierarchy(LEAF_STOPS) }
    }

    pub(super) fn with_hierarchy(mut self, leaf_stops: usize) -> Self {
        let point = |stop: &Stop| {
            let edge = &self.edges()[stop.edge as usize];
            if stop.is_landing { edge.to.position } else { edge.from.position }
        };
        let points: Vec<_> = self.stops.iter().map(point).collect();
        let costs = Prices::new(&self, &self.world().start(), &[]).changed_costs(&self);
        self.hierarchy = Hierarchy::new(&self.stops, &points, costs, longest(&self), leaf_stops);
        self
    }
}

/// The cost of every edge, and of walking each node twice from end to end and back.
fn longest(graph: &Graph) -> f64 {
    let mut cost = graph.stops.iter().filter(|stop| stop.is_landing).map(|stop| stop.edge_cost as f64).sum();
    for node in graph.nodes() {
        let end = graph.column(node.place(node.length()));
        for (from, to) in [(0, end), (end, 0)] {
            cost += 2.0 * stops::between(&graph.terrain, node.id(), from, to) as f64;
        }
    }
    cost
}
