//! What can be got to from the start, and what cannot be got back from.

use super::obstacle::{Obstacle, capped_ladders};
use crate::formats::Level;
use crate::nav::{Graph, Node, NodeId};

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Reach {
    pub unreachable: Vec<NodeId>,
    /// Nodes that can be reached, but have no way back.
    pub traps: Vec<NodeId>,
    pub capped_ladders: Vec<Obstacle>,
}

impl Reach {
    pub fn new(level: &Level, graph: &Graph) -> Self {
        let Some(start) = graph.terrain.start(level.start) else { return Self::default() };
        let [out, back] = [false, true].map(|backward| graph.connected(start.node, backward));
        let nodes = || graph.nodes().iter().map(Node::id);
        Self {
            unreachable: nodes().filter(|node| !out[node.index()]).collect(),
            capped_ladders: capped_ladders(&graph.terrain, &level.shapes),
            traps: nodes().filter(|node| out[node.index()] && !back[node.index()]).collect(),
        }
    }
}
