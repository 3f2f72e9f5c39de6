//! A pilot at a link that has no buttons: it waits to be seen at the far end.

use super::cache::PilotGraph;
use super::seen::Observation;
use crate::nav::graph::{Edge, EdgeId};

/// For how many seconds beyond twice a link's own time a pilot waits to be carried.
const PATIENCE: f64 = 10.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Ride {
    pub link: EdgeId,
    ticks: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Carriage {
    /// Still at the near end, where the route may yet change.
    Waiting,
    UnderWay,
    Over,
    /// The game has not carried it there.
    Missed,
}

impl Ride {
    pub fn at(link: &Edge) -> Self {
        Self { link: link.id, ticks: 0 }
    }

    pub fn advance(&mut self, graph: &PilotGraph, observed: &Observation) -> Carriage {
        let Some(link) = graph.edge(self.link) else { return Carriage::Missed };
        let handling = &graph.cache.handling;
        self.ticks += 1;
        let [from_start, from_end] =
            [link.from, link.to].map(|end| graph.position(end, observed.level).distance(observed.feet));
        let has_left = from_start > handling.size;
        let far_node = graph.terrain.node(link.to.node);
        let is_on_far_node = far_node.distance_from(observed.on(graph, far_node).feet) <= handling.reach;
        let is_there = from_end < from_start || (has_left && link.from.node != link.to.node);
        if observed.stands && is_on_far_node && is_there {
            Carriage::Over
        } else if f64::from(self.ticks) > 2.0 * link.inputs.len() as f64 + handling.ticks(PATIENCE) {
            Carriage::Missed
        } else if has_left {
            Carriage::UnderWay
        } else {
            Carriage::Waiting
        }
    }
}
