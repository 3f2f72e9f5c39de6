//! What can be got to from the start, and what cannot be got back from.

use crate::formats::Level;
use crate::nav::{Graph, Node, NodeId, Place, Terrain};

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Reach {
    pub unreachable: Vec<NodeId>,
    /// Nodes that can be reached, but have no way back.
    pub traps: Vec<NodeId>,
}

impl Reach {
    pub fn new(level: &Level, graph: &Graph) -> Self {
        let Some(start) = start_of(level, &graph.terrain) else { return Self::default() };
        let [out, back] = [false, true].map(|backward| graph.connected(start.node, backward));
        let nodes = || graph.nodes().iter().map(Node::id);
        Self {
            unreachable: nodes().filter(|node| !out[node.index()]).collect(),
            traps: nodes().filter(|node| out[node.index()] && !back[node.index()]).collect(),
        }
    }
}

/// The standing position nearest to the level's start, or the middle of the longest node.
pub(crate) fn start_of(level: &Level, terrain: &Terrain) -> Option<Place> {
    match level.start {
        Some(start) => terrain.nearest(start),
        None => terrain
            .nodes
            .iter()
            .max_by(|a, b| a.length().total_cmp(&b.length()))
            .map(|node| node.place(node.length() / 2.0)),
    }
}
