//! What can be got to from the start, and what cannot be got back from.

use super::obstacle::{Obstacle, capped_ladders};
use super::survey::Survey;
use crate::formats::Level;
use crate::nav::{Node, NodeId};

/// Nodes that the level marks as of no interest are left out.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Reach {
    pub unreachable: Vec<NodeId>,
    /// Nodes that can be reached, but have no way back.
    pub traps: Vec<NodeId>,
    pub capped_ladders: Vec<Obstacle>,
}

impl Reach {
    pub fn new(level: &Level, survey: &Survey) -> Self {
        let Survey { graph, notes, .. } = survey;
        let Some(start) = graph.terrain.start(level.start) else { return Self::default() };
        let [out, back] = [false, true].map(|backward| graph.connected(start.node, backward));
        let matters = |node: &NodeId| !notes.get(node).is_some_and(|&index| level.nodes[index].ignored);
        let nodes = || graph.nodes().iter().map(Node::id).filter(matters);
        Self {
            unreachable: nodes().filter(|node| !out[node.index()]).collect(),
            capped_ladders: capped_ladders(&graph.terrain, &level.shapes),
            traps: nodes().filter(|node| out[node.index()] && !back[node.index()]).collect(),
        }
    }
}
