//! Gives a big graph its hierarchy.

use super::tables::Hierarchy;
use crate::nav::graph::{Cache, EdgeEnd, Graph};
use crate::nav::route::prices::Prices;

/// With fewer edges than this, a search is quick enough without a hierarchy.
const MANY_EDGES: usize = 1000;
/// A district of no more edge ends than this is not halved.
const LEAF_ENDS: usize = 200;

/// Makes `graph` quick to search if it is big. Its answers stay the same.
pub(crate) fn prepared(graph: Graph) -> Graph {
    if graph.edges().len() < MANY_EDGES { graph } else { with_hierarchy(graph, LEAF_ENDS) }
}

pub(crate) fn with_hierarchy(mut graph: Graph, leaf_ends: usize) -> Graph {
    let point = |end: &EdgeEnd| {
        let edge = &graph.edges()[end.edge as usize];
        if end.is_landing { edge.to.position } else { edge.from.position }
    };
    let points: Vec<_> = graph.ends.iter().map(point).collect();
    let costs = Prices::new(&graph, &graph.world().start(), &[]).changed_costs(&graph);
    if let Some(hierarchy) = Hierarchy::new(&graph.ends, &points, costs, longest(&graph), leaf_ends) {
        graph.route_cache = Cache::holding(hierarchy);
    }
    graph
}

/// The cost of every edge, and of walking each node twice from end to end and back.
fn longest(graph: &Graph) -> f64 {
    let mut cost = graph.ends.iter().filter(|end| end.is_landing).map(|end| end.edge_cost as f64).sum();
    for node in graph.nodes() {
        let length = graph.column(node.place(node.length()));
        for (from, to) in [(0, length), (length, 0)] {
            cost += 2.0 * graph.walk_between(node.id(), from, to) as f64;
        }
    }
    cost
}
