//! What a body asks of a planner.

use super::goal::{Destination, on_node};
use super::itinerary::Itinerary;
use super::prices::Surcharge;
use crate::nav::graph::{Graph, Place};
use crate::sim::LevelState;

/// A request for the best route from a place to any of some others.
#[derive(Clone, Copy)]
pub(super) struct RouteQuery<'a> {
    pub graph: &'a Graph,
    pub state: &'a LevelState,
    pub from: Place,
    /// The route may end at any of these, which are in order of node.
    pub to: &'a [Destination],
    pub surcharges: &'a [Surcharge],
}

/// The work has used up the steps that it was allowed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Pending;

impl RouteQuery<'_> {
    /// The cheapest destination to walk to from `place`, and what that costs in ticks. It returns none if there is none
    /// on its node.
    pub fn last_walk(&self, place: Place) -> Option<(Place, f64)> {
        let walk = |end: &Destination| {
            self.graph.terrain.walk_cost(place.node, place.position.x, end.place.position.x)
        };
        on_node(self.to, place.node)
            .iter()
            .map(|end| (end.place, walk(end) + end.ticks))
            .min_by(|a, b| a.1.total_cmp(&b.1))
    }

    /// The destination at which `route` ends.
    pub fn end_of(&self, route: &Itinerary) -> Option<Place> {
        if let [only] = self.to {
            return Some(only.place);
        }
        let landing =
            route.iter().last().map_or(self.from, |(_, index)| self.graph.edges()[index as usize].to);
        self.last_walk(landing).map(|(place, _)| place)
    }

    /// The destination that would be cheapest if a body could go straight there, and what that would cost in ticks.
    pub fn nearest(&self) -> Option<(Place, f64)> {
        let straight = |end: &Destination| {
            end.place.position.distance(self.from.position) / self.graph.terrain.gait().stride()
        };
        self.to.iter().map(|end| (end.place, straight(end) + end.ticks)).min_by(|a, b| a.1.total_cmp(&b.1))
    }
}
