//! Finds edges by playing, with the real step function.
//!
//! 1. From each node, a quick search over buttons finds most moves.
//! 2. Where a node near by is still out of reach, a close search tries far more take-offs and timings.
//!    In a level that moves, both are made at several clocks and states of the gates. Ground that hazards sweep is
//!    also searched for a way across with pauses, and a switch in mid-air for a move that touches it.
//! 3. An edge is dropped where a chain of plainer, safer or shorter ones does its job. One that fails the margin and
//!    is still there afterwards is tight.
//! 4. Where the edges over ground that crumbles or blinks leave a body no time to cross, a search looks for one
//!    move all the way across.
//! 5. Where a body touches a switch whose gate an edge needs shut, a last search looks for moves that clear it.

mod baking;
mod branch;
mod complexity;
mod covered;
mod doubts;
mod explore;
mod footing;
mod mending;
mod pauses;
mod proof;
mod prune;
mod risk;
mod scout;
mod search;
mod select;
mod setup;
mod situations;
mod sparing;
mod switches;
mod tactics;
mod take_offs;
mod visits;

#[cfg(feature = "tools")]
mod tools;

use std::sync::Arc;

use super::fleeting::useless_edges;
use crate::formats::Recording;
use crate::nav::{Edge, EdgeId, Graph, Node, NodeId, build_graph};
use prune::Pruner;

pub use baking::Baking;
pub(super) use mending::{Sources, mend, reproven};
pub(super) use scout::Scout;
pub(super) use select::PROOF_TICKS;
pub(super) use setup::Setup;
pub(crate) use take_offs::flight_range;
#[cfg(feature = "tools")]
pub(crate) use tools::*;

/// An edge that has no id yet.
#[derive(Clone, Debug)]
struct FoundEdge {
    recording: Arc<Recording>,
    edge: Edge,
    /// How many ticks it has to save on plainer and safer ones to be worth having.
    price: f64,
    /// Empty once it is proven. Until then, the drafts to try in turn, and of `edge` only the ends and the cost count.
    drafts: Vec<Recording>,
}

/// What `pruner` keeps of `finds`.
fn kept(finds: Vec<FoundEdge>, pruner: &Pruner) -> Vec<FoundEdge> {
    let kept = finds.into_iter().zip(&pruner.is_kept).filter(|(_, is_kept)| **is_kept);
    kept.map(|(find, _)| find).collect()
}

/// The graph of `finds`, which are numbered from 1.
fn graph_of(setup: &Setup, finds: &[FoundEdge]) -> Graph {
    let edges = (1..).zip(finds).map(|(id, find)| Edge { id: EdgeId(id), ..find.edge.clone() });
    build_graph(setup.terrain.clone(), edges.collect())
}

fn has_fleeting_ground(setup: &Setup) -> bool {
    setup.terrain.nodes.iter().any(Node::is_fleeting)
}

/// Each node that needs a search across fleeting ground, with the targets of that search.
fn crossings_to_find(setup: &Setup, finds: &[FoundEdge]) -> Vec<(NodeId, Vec<NodeId>)> {
    if has_fleeting_ground(setup) { graph_of(setup, finds).failed_crossings() } else { Vec::new() }
}

/// `finds` node by node, less any that a body has no time to use.
fn finished(setup: &Setup, mut finds: Vec<FoundEdge>) -> Vec<FoundEdge> {
    finds.sort_by_key(|find| (find.edge.from.node, find.edge.to.node));
    while has_fleeting_ground(setup) {
        let useless = useless_edges(&graph_of(setup, &finds));
        if useless.is_empty() {
            break;
        }
        let numbered = (1..).map(EdgeId).zip(finds);
        finds = numbered.filter(|(id, _)| !useless.contains(id)).map(|(_, find)| find).collect();
    }
    finds
}
