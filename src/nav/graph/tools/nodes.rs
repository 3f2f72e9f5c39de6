//! Finds nodes as the level is drawn, and from one terrain to the next.

use crate::nav::graph::Graph;
use crate::nav::graph::node::{Node, NodeId, Place};
use crate::nav::graph::terrain::{Terrain, nearest_to};
use crate::sim::{LevelState, Vec2};

impl Node {
    /// Whether `other` is the same in all but number.
    pub(crate) fn is_twin(&self, other: &Self) -> bool {
        self.walls == other.walls && self.line == other.line && self.ground == other.ground
    }
}

impl Terrain {
    /// The node here that is the same as `node` of another terrain.
    pub fn twin_of(&self, node: &Node) -> Option<NodeId> {
        let first = self.nodes.partition_point(|other| other.left() < node.left());
        self.nodes[first..]
            .iter()
            .take_while(|other| other.left() == node.left())
            .find(|other| other.is_twin(node))
            .map(Node::id)
    }

    /// The standing position nearest to `point` as the level is drawn; none if the level has no node.
    pub fn nearest(&self, point: Vec2) -> Option<Place> {
        self.widening(point, |region| {
            let found = nearest_to(point, self.nodes_in(region).map(|node| node.nearest(point)))?;
            Some((found, found.position.distance(point)))
        })
    }
}

impl Graph {
    /// The same with the gates as they are in `state`, but for those that can be forced.
    pub(crate) fn connected_in(&self, origin: NodeId, backward: bool, state: &LevelState) -> Vec<bool> {
        self.flood(origin, backward, |index| self.is_open(index, state)).0
    }
}
