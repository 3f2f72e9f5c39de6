//! Finds a node or a place of one terrain on the next, whose nodes have other numbers.

use super::node::{Node, NodeId, Place};
use super::terrain::Terrain;
use crate::sim::{Bounds, Vec2};

impl Node {
    /// Whether `other` is the same in all but number.
    fn is_twin(&self, other: &Self) -> bool {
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

    /// `place` of the terrain `before`, if the same kind of ground is still there. Its node may have other ends now.
    pub fn counterpart(&self, before: &Self, place: Place) -> Option<Place> {
        let kind = |node: &Node| {
            let (ground, layer) = (node.ground(), node.ground().layer);
            (ground.part, ground.needs, ground.surface, ground.cost, ground.is_swept, layer.crumbles)
        };
        let old = before.node(place.node);
        let alike = || self.nodes_at(place.position).find(|node| kind(node) == kind(old)).map(Node::id);
        Some(Place { node: self.twin_of(old).or_else(alike)?, ..place })
    }

    /// `place` of a terrain that is no longer at hand, on the nearest node within a step of it.
    pub fn place_again(&self, place: Place) -> Option<Place> {
        let reach = self.profile().step_height.max(1.0);
        let rank = |node: &Node| (node.distance_from(place.position), node.id() != place.node, node.id());
        let near = self.nodes_ever_in(Bounds::at(place.position).grown(reach, reach)).map(rank);
        let (.., node) = near.filter(|rank| rank.0 <= reach).reduce(|a, b| if b < a { b } else { a })?;
        Some(Place { node, ..place })
    }

    /// The nodes that run through `point` as the level is drawn.
    fn nodes_at(&self, point: Vec2) -> impl Iterator<Item = &Node> {
        self.nodes_ever_in(Bounds::at(point).grown(0.01, 0.01)).filter(move |node| node.gap(point).is_some())
    }
}
