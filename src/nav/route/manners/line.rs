//! Walking in line: a body keeps its distance behind the one ahead, and so queues while that takes off.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::nav::graph::Graph;
use crate::nav::route::company::{Company, Hold, Lane, Mark};
use crate::nav::route::standing::Standing;
use crate::sim::Side;

/// On one node, a body waits for others for no longer than this many seconds, beyond the wait for its edge.
const PATIENCE: f64 = 4.0;
/// One that has waited for this many seconds steps back, if it is too near to the next.
const JOSTLING: f64 = 0.5;

/// Where a body is walking to.
#[derive(Clone, Copy)]
pub(crate) struct Errand {
    pub to: f64,
    /// Its turn comes once the way is clear within this many px of that column.
    pub near: f64,
    /// For how many ticks the one at the head of the line may have to wait there.
    pub wait: f64,
}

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

    /// The column to wait at, if a body on an `errand` has to stop for the one that is less than `gap` px ahead.
    pub fn wait_at(
        &mut self,
        company: &mut Company,
        graph: &Graph,
        standing: Standing,
        errand: Errand,
        gap: f64,
    ) -> Option<f64> {
        let kept =
            self.place.0.as_ref().map(|(lane, _)| lane.2).filter(|_| self.has_its_turn || self.is_waiting);
        let side = kept.or(Side::of(errand.to - standing.place.position.x)).unwrap_or(Side::Right);
        let (lane, along) = ((graph.layout, standing.place.node, side), standing.stop * side.sign());
        self.place.0.take_if(|(own, _)| *own != lane);
        let (_, mark) = self.place.0.get_or_insert_with(|| (lane, company.join(lane, along)));
        if self.has_its_turn {
            // Those behind keep out of the way while it backs off for a run-up.
            mark.set(along.max(mark.get()));
            return None;
        }
        mark.set(along);
        let (second, headway) = (f64::from(graph.world().tick_rate()), company.headway(lane, mark));
        self.is_waiting = headway < gap && f64::from(self.waited) < PATIENCE * second + errand.wait;
        self.waited += u32::from(self.is_waiting);
        self.has_its_turn = !self.is_waiting && errand.to * side.sign() - along <= errand.near;
        let [left, right] = graph.terrain.node(standing.place.node).safe_span(standing.inset);
        let back = gap - headway - 2.0 * standing.tolerance;
        let steps_back = back > 0.0 && f64::from(self.waited) > JOSTLING * second;
        self.is_waiting.then(|| {
            if steps_back {
                (standing.stop - (gap - headway) * side.sign()).clamp(left, right)
            } else {
                standing.stop
            }
        })
    }
}
