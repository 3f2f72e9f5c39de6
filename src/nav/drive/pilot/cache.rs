//! What a graph keeps for its pilots.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use super::course::Course;
use super::handling::Handling;
use crate::nav::graph::{Graph, Node, NodeId, Terrain};
use crate::sim::{Body, Input, LevelState, Surface, Time, Vec2};

/// A graph, with what pilots have worked out about it.
pub(super) struct PilotGraph<'a> {
    graph: &'a Graph,
    pub cache: &'a PilotCache,
    /// How many ticks have been tried out in this step.
    pub played: Cell<u32>,
}

impl<'a> PilotGraph<'a> {
    #[inline]
    pub fn new(graph: &'a Graph) -> Self {
        let cache = graph.drive_cache.get_or_init(|| PilotCache::new(&graph.terrain, graph.edges().len()));
        Self { graph, cache, played: Cell::new(0) }
    }

    /// Tries a tick out in our own physics.
    pub fn play(&self, body: &mut Body, input: Input, level: &mut LevelState) {
        self.played.set(self.played.get() + 1);
        self.world().play(body, input, level);
    }

    /// As the terrain's, but with no look at `node` where nothing moves. That would often be a miss in the processor's cache.
    #[inline]
    pub fn shift(&self, node: &Node, time: Time) -> Vec2 {
        if self.cache.has_moving_ground { self.graph.terrain.shift(node, time) } else { Vec2::ZERO }
    }
}

impl std::ops::Deref for PilotGraph<'_> {
    type Target = Graph;

    #[inline]
    fn deref(&self) -> &Graph {
        self.graph
    }
}

/// All that pilots work out about a graph. An edge is read when the first of them wants it.
#[derive(Debug)]
pub(super) struct PilotCache {
    /// The handling on plain ground, and in the air.
    pub(super) handling: Handling,
    /// The handling on each node that has a grip or a belt.
    surfaces: BTreeMap<NodeId, Handling>,
    /// Whether any node is on a mover or a belt.
    pub(super) has_moving_ground: bool,
    pub(super) courses: Box<[OnceLock<Arc<Course>>]>,
}

impl PilotCache {
    fn new(terrain: &Terrain, edges: usize) -> Self {
        let on_node = |node: &Node| {
            let surface = node.ground().surface;
            (surface != Surface::PLAIN).then(|| (node.id(), Handling::on(terrain, surface)))
        };
        Self {
            handling: Handling::new(terrain),
            surfaces: terrain.nodes.iter().filter_map(on_node).collect(),
            has_moving_ground: terrain
                .nodes
                .iter()
                .any(|node| node.motion().is_some() || node.ground().surface.belt != 0.0),
            courses: (0..edges).map(|_| OnceLock::new()).collect(),
        }
    }

    #[inline]
    pub(super) fn handling_on(&self, node: NodeId) -> &Handling {
        self.surfaces.get(&node).unwrap_or(&self.handling)
    }
}
