//! What a body asks of a planner.

use super::prices::Surcharge;
use crate::nav::graph::{Graph, Place};
use crate::sim::LevelState;

/// A request for the best route between two places.
#[derive(Clone, Copy)]
pub(super) struct RouteQuery<'a> {
    pub graph: &'a Graph,
    pub state: &'a LevelState,
    pub from: Place,
    pub to: Place,
    pub surcharges: &'a [Surcharge],
}

/// The work has used up the steps that it was allowed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Pending;
