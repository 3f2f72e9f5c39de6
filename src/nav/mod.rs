//! Navigation, in three parts. Each knows only those before it.
//!
//! - `graph` has the nodes, the edges and the airspace, and says when an edge can be taken.
//! - `route` turns goals into places, and searches for routes to them.
//! - `drive` turns a route into buttons.

mod drive;
mod graph;
mod route;

#[cfg(all(test, feature = "tools"))]
mod tests;

pub(crate) use drive::Handling;
#[cfg(feature = "tools")]
pub(crate) use graph::tools::*;
pub(crate) use graph::{
    BakeRules, BakeSettings, BakeStyle, EdgeConditions, ExtraCost, MAX_EDGE_TICKS, PATH_PARTS, Replay, RunUp,
    SNARE_CLEARANCE, Stretch, TakeOffWindow, Terrain, Timing, gaps, overtime, rules_near, stands, stretches,
    switch_along, ticks_after_touching, window_clear_of,
};
pub(crate) use route::{Company, prepared};

use std::sync::Arc;

use drive::find_missed_transfers;

pub use drive::{Follower, FollowerState, Order, Pilot, Preview, Seen, Tick, Trouble};
pub use graph::{Edge, EdgeId, EdgeKind, Graph, Node, NodeId, Origin, Place, UnknownEdge};
pub use route::{Goal, Planner, Reached, Route};

/// Makes a graph of `edges`, which must have been proven on `terrain` and have distinct ids.
pub(crate) fn build_graph(terrain: Arc<Terrain>, edges: Vec<Edge>) -> Graph {
    let mut graph = Graph::laid_out(terrain, edges);
    graph.missed_transfers = find_missed_transfers(&graph);
    graph
}
