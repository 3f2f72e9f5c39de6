//! Why each node that cannot be reached is out of reach.

use rayon::prelude::*;

use crate::author::{ProvenGraph, Reach, why_not_quickly};
use crate::formats::Level;
use crate::nav::{Node, NodeId};

/// Reasons are looked for at this many nodes, the nearest first. Each takes a search.
const MOST_REASONS: usize = 24;

/// The nodes that no route leads to from the start. A reason is about the nearest node that one does lead to.
pub(super) fn unreachable(level: &Level, proven: &ProvenGraph) -> Vec<(NodeId, Option<String>)> {
    let (terrain, nodes) = (proven.terrain(), Reach::new(level, proven).unreachable);
    let Some(start) = terrain.start(level.start).filter(|_| !nodes.is_empty()) else { return Vec::new() };
    let is_reached = proven.graph.connected(start.node, false);
    let nearest = |&id: &NodeId| {
        let reached = terrain.nodes.iter().filter(|node| is_reached[node.id().index()]);
        let gaps = reached.map(|from| (gap(from, terrain.node(id)), from.id(), id));
        gaps.min_by(|a, b| a.0.total_cmp(&b.0))
    };
    let mut pairs = Vec::from_iter(nodes.iter().filter_map(nearest));
    pairs.sort_by(|a, b| a.0.total_cmp(&b.0));
    let explain = |(rank, &(_, from, to)): (usize, &(f64, NodeId, NodeId))| {
        let reason = (rank < MOST_REASONS).then(|| why_not_quickly(proven, from, to)).flatten();
        (to, reason.map(|reason| reason.to_string()))
    };
    pairs.par_iter().enumerate().map(explain).collect()
}

/// About how far apart two nodes are, in px.
fn gap(a: &Node, b: &Node) -> f64 {
    let on_b = b.nearest(a.nearest(b.bounds().centre()).position).position;
    a.nearest(on_b).position.distance(on_b)
}
