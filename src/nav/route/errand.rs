//! A way that goes by switches, and the first of those.

use serde::{Deserialize, Serialize};

use super::goal::arrival_radius;
use super::itinerary::Itinerary;
use super::query::RouteQuery;
use crate::nav::graph::{EdgeId, Graph, Place, Throw, Touch};

/// The quickest way to a destination, if a body may throw switches.
#[derive(Clone, Debug)]
pub(super) struct Way {
    pub edges: Vec<u32>,
    pub errand: Option<Errand>,
    /// How many of the edges come before the errand is done.
    pub first_leg: usize,
    pub end: Place,
    /// The cost in ticks.
    pub cost: f64,
}

/// The first switch that a body has to throw.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Errand {
    pub switch: u32,
    /// It is done once the body is within `reach` px of `place`.
    pub place: Place,
    pub reach: f64,
    /// If the body has to stay there: until which clock, and for the sake of which edge.
    pub hold: Option<(u64, Option<EdgeId>)>,
}

impl Errand {
    pub fn new(graph: &Graph, &Throw { switch, place, touch }: &Throw) -> Self {
        let reach =
            if let Touch::Standing(px) = touch { px.max(arrival_radius(graph.profile())) } else { f64::MAX };
        Self { switch, place, reach, hold: None }
    }

    /// Whether it is done for a body at `here` that has no edge left to take.
    pub fn is_done(&self, here: Place, clock: u64) -> bool {
        here.node == self.place.node
            && (here.position.x - self.place.position.x).abs() <= self.reach
            && self.hold.is_none_or(|(until, _)| until <= clock)
    }
}

impl Way {
    /// Its edges as far as the first switch.
    pub fn first_leg(&self, query: RouteQuery) -> Itinerary {
        let edges = &self.edges[..self.first_leg];
        Itinerary::from_last(edges.iter().rev().map(|&index| (query.graph.ids[index as usize], index)))
    }
}
