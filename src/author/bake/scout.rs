//! Looks for moves across the gaps in a graph, as a body that may be stronger than the graph's would make them.

use std::sync::Arc;

use super::doubts::slower_than;
use super::explore::Exploration;
use super::prune::Chains;
use super::select::tight_edges;
use super::setup::Setup;
use crate::author::slices::{SLICE_TICKS, pause};
use crate::nav::{Edge, Graph, NodeId};
use crate::sim::{Kind, Profile, Shape};

/// A way round that takes longer than this leaves a gap, in seconds.
const ROUNDABOUT: f64 = 25.0;

pub(in crate::author) struct Scout {
    setup: Setup,
    chains: Chains,
    search: Option<Exploration>,
}

impl Scout {
    /// `body` differs from the profile of `graph` only in how it moves.
    pub fn new(graph: &Graph, body: &Profile) -> Self {
        // A drill cannot time a move, and proving each against every phase would take most of its time. As an area, a shape
        // is in nobody's way, and still has the motion that nodes refer to.
        let untimed = |shape: &Shape| {
            let is_timed = shape.properties.moving().is_some() || shape.properties.cycle.is_some();
            Shape { kind: if is_timed { Kind::Area } else { shape.kind }, ..shape.clone() }
        };
        let shapes = Vec::from_iter(graph.shapes.iter().map(untimed));
        let setup = Setup::new(
            Arc::new(graph.terrain.for_profile(&shapes, body)),
            &shapes,
            graph.bake_rules.settings.clone(),
        );
        Self { chains: Chains::new(&setup), setup, search: None }
    }

    /// Counts on `edge` from now on.
    pub fn trust(&mut self, edge: &Edge) {
        self.chains.add(&self.setup, edge);
    }

    /// The nodes near `from` that no trusted edges lead to soon.
    pub fn gaps(&mut self, from: NodeId) -> Vec<NodeId> {
        slower_than(ROUNDABOUT, &self.setup, self.setup.terrain.node(from), &mut self.chains)
    }

    /// Those of `nodes` that no trusted edges lead to soon from `from`, however far they are.
    pub fn gaps_among(&mut self, from: NodeId, mut nodes: Vec<NodeId>) -> Vec<NodeId> {
        let node = self.setup.terrain.node(from);
        let limit = self.setup.seconds(ROUNDABOUT) + node.length() / self.setup.terrain.gait().stride() / 2.0;
        self.chains.strike_reached(node.place(node.length() / 2.0), limit, &mut nodes);
        nodes
    }

    /// Searches closely for ways from `from` to `targets`.
    pub async fn search(&mut self, from: NodeId, targets: &[NodeId]) {
        let search =
            self.search.insert(Exploration::new(&self.setup, self.setup.terrain.node(from), targets));
        while search.advance(&self.setup, SLICE_TICKS, |_, _| {}) > 0 {
            pause().await;
        }
    }

    /// The moves to `target` that the last search found, the most forgiving first.
    pub fn moves_to(&self, target: NodeId) -> Vec<Edge> {
        let finds = self.search.iter().flat_map(|search| tight_edges(&self.setup, search, target));
        finds.map(|find| find.edge).collect()
    }
}
