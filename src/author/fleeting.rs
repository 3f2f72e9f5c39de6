//! The edges onto and off ground that crumbles or blinks, which a body has no time to use.

use std::collections::{BTreeMap, BTreeSet};

use crate::nav::{Edge, EdgeId, Graph, Node, NodeId};

/// The edges from fleeting ground that seem to be a way across it, but whose take-offs no body gets to in time.
///
/// One is left out if other edges join the same nodes. Routes then use it only where there is time, as for turning
/// back, and it misleads nobody.
pub(super) fn hopeless_edges(graph: &Graph) -> Vec<&Edge> {
    let mut reached_from: BTreeMap<NodeId, Vec<bool>> = BTreeMap::new();
    let is_hopeless = |&(next, exit): &(usize, &Edge)| {
        let entries = || graph.arriving(exit.from.node).filter(|(_, entry)| entry.from.node != exit.to.node);
        let is_cut_off = |source: NodeId| {
            !reached_from.entry(source).or_insert_with(|| graph.connected(source, false))
                [exit.to.node.index()]
        };
        entries().all(|(last, _)| graph.has_no_time(last, next))
            && entries().map(|(_, entry)| entry.from.node).any(is_cut_off)
    };
    limited_nodes(graph)
        .flat_map(|node| graph.leaving(node))
        .filter(is_hopeless)
        .map(|(_, edge)| edge)
        .collect()
}

/// The edges that a bake should drop next; none once no edge is hopeless.
///
/// Ways onto ground that leave no time for any way off go first. The ways off may then stay, for a body that is
/// thrown there.
pub(super) fn useless_edges(graph: &Graph) -> BTreeSet<EdgeId> {
    let hopeless = BTreeSet::from_iter(hopeless_edges(graph).iter().map(|edge| edge.id));
    let is_dead_end = |&(last, entry): &(usize, &Edge)| {
        let mut exits = graph.leaving(entry.to.node).peekable();
        exits.peek().is_some()
            && exits.all(|(next, exit)| hopeless.contains(&exit.id) || graph.has_no_time(last, next))
    };
    let entries = limited_nodes(graph).flat_map(|node| graph.arriving(node));
    let dead_ends = BTreeSet::from_iter(entries.filter(is_dead_end).map(|(_, entry)| entry.id));
    if dead_ends.is_empty() { hopeless } else { dead_ends }
}

fn limited_nodes(graph: &Graph) -> impl Iterator<Item = NodeId> {
    graph.nodes().iter().map(Node::id).filter(|&node| graph.limits_transfers(node))
}
