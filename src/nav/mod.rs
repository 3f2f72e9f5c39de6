//! Nodes, the edges between them, routes over both, and followers that take those routes.

mod air;
mod confine;
mod crossing;
mod dodge;
mod edge;
mod extra_costs;
mod extract;
mod follower;
mod gaps;
mod graph;
mod hierarchy;
mod itinerary;
mod journey;
mod line_up;
mod link;
mod memory;
mod node;
mod perch;
mod pilot;
mod planner;
mod prepare;
mod prices;
mod recover;
mod repricing;
mod script;
mod search;
mod split;
mod status;
mod stops;
mod target;
mod terrain;
mod threats;
mod timetable;
mod timing;
mod transfers;

#[cfg(all(test, feature = "tools"))]
mod tests;

pub use edge::{Edge, EdgeId, EdgeKind, Origin};
pub use follower::Follower;
pub use graph::{Graph, UnknownEdge};
pub use node::{Node, NodeId, Place};
pub use pilot::{Pilot, Seen};
pub use planner::{Planner, Route};
pub use status::{FollowerState, Tick};

pub(crate) use air::Airspace;
#[cfg(feature = "tools")]
pub(crate) use air::{Nature, Zone};
pub(crate) use edge::{MAX_EDGE_TICKS, RunUp, TakeOffWindow, Terms};
#[cfg(feature = "tools")]
pub(crate) use extract::surface_under;
pub(crate) use link::PATH_PARTS;
#[cfg(feature = "tools")]
pub(crate) use pilot::Handling;
pub(crate) use script::{Replay, overtime};
pub(crate) use terrain::Terrain;
pub(crate) use timing::Timing;
