//! Finds nodes as the level is drawn.

use crate::nav::graph::Graph;
use crate::nav::graph::node::{NodeId, Place};
use crate::nav::graph::terrain::{Terrain, nearest_to};
use crate::sim::{LevelState, Vec2};

impl Terrain {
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
