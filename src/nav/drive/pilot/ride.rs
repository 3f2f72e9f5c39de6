//! A pilot at a link that has no buttons: it waits to be seen at the far end.

use super::cache::PilotGraph;
use super::seen::Observation;
use crate::nav::graph::{Edge, EdgeId};

/// For how many seconds beyond twice a link's own time a pilot waits to be carried.
const PATIENCE: f64 = 10.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Ride {
    pub link: EdgeId,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Carriage {
    /// Still at the near end, where the route may yet change.
    Waiting,
    UnderWay,
    Over,
}

impl Ride {
    /// For how many ticks the game may carry a body no nearer to the end of `link`.
    pub fn patience(graph: &PilotGraph, link: &Edge) -> f64 {
        2.0 * link.inputs.len() as f64 + graph.cache.handling.ticks(PATIENCE)
    }

    pub fn carriage(self, graph: &PilotGraph, observed: &Observation) -> Carriage {
        let Some(link) = graph.edge(self.link) else { return Carriage::Over };
        let handling = &graph.cache.handling;
        let [from_start, from_end] =
            [link.from, link.to].map(|end| graph.position(end, observed.level).distance(observed.feet));
        let has_left = from_start > handling.size;
        let far_node = graph.terrain.node(link.to.node);
        let is_on_far_node = far_node.distance_from(observed.on(graph, far_node).feet) <= handling.reach;
        let is_there = from_end < from_start || (has_left && link.from.node != link.to.node);
        if observed.stands && is_on_far_node && is_there {
            Carriage::Over
        } else if has_left {
            Carriage::UnderWay
        } else {
            Carriage::Waiting
        }
    }
}
