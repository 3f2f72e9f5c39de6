//! Walking in line: a body keeps its distance behind the one ahead, and so queues while that takes off.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::nav::graph::Graph;
use crate::nav::route::company::{Company, Hold, Lane, Mark};
use crate::nav::route::standing::Standing;
use crate::sim::Side;

/// On one node, a body waits for others for no longer than this many seconds.
const PATIENCE: f64 = 4.0;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Line {
    #[serde(skip)]
    place: Hold<(Lane, Arc<Mark>)>,
    /// For how many ticks it has waited on this node.
    waited: u32,
    /// Whether it has come to the head of the queue. From then on it lines up as if it were alone.
    has_its_turn: bool,
    /// Whether it has stopped for another in this tick.
    pub is_waiting: bool,
}

impl Line {
    pub fn leave(&mut self) {
        *self = Self::default();
    }

    /// Whether a body that walks to the column `to` has to stop for the one that is less than `gap` px ahead. Its turn
    /// comes once the way is clear within `near` px of that column.
    pub fn must_wait(
        &mut self,
        company: &mut Company,
        graph: &Graph,
        standing: Standing,
        [to, near]: [f64; 2],
        gap: f64,
    ) -> bool {
        let node = standing.place.node;
        let kept = self.place.0.as_ref().map(|(lane, _)| lane.2).filter(|_| self.has_its_turn);
        let side = kept.or(Side::of(to - standing.place.position.x)).unwrap_or(Side::Right);
        let (lane, along) = ((graph.layout, node, side), standing.stop * side.sign());
        self.place.0.take_if(|(own, _)| *own != lane);
        let (_, mark) = self.place.0.get_or_insert_with(|| (lane, company.join(lane, along)));
        if self.has_its_turn {
            // Those behind keep out of the way while it backs off for a run-up.
            mark.set(along.max(mark.get()));
            return false;
        }
        mark.set(along);
        let is_patient = f64::from(self.waited) < PATIENCE * f64::from(graph.world().tick_rate());
        let waits = is_patient && company.headway(lane, mark) < gap;
        self.waited += u32::from(waits);
        self.is_waiting = waits;
        self.has_its_turn = !waits && to * side.sign() - along <= near;
        waits
    }
}
