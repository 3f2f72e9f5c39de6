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
        if self.has_its_turn && self.place.0.is_some() {
            self.advance(standing);
            return None;
        }
        let (_, mark) = self.place.0.get_or_insert_with(|| (lane, company.join(lane, along)));
        mark.set(along);
        let (second, headway) = (f64::from(graph.world().tick_rate()), company.headway(lane, mark));
        let to_go = errand.to * side.sign() - along;
        // Where the time matters, only the head of the line chooses when to go.
        let takes_turns = errand.wait > 0.0 && headway < to_go + errand.near;
        self.is_waiting =
            (headway < gap || takes_turns) && f64::from(self.waited) < PATIENCE * second + errand.wait;
        self.waited += u32::from(self.is_waiting);
        self.has_its_turn = !self.is_waiting && to_go <= errand.near;
        let is_jostled =
            headway < gap - 2.0 * standing.tolerance && f64::from(self.waited) > JOSTLING * second;
        let [left, right] = graph.terrain.node(standing.place.node).safe_span(standing.inset);
        let behind = (standing.stop + (headway - gap) * side.sign()).clamp(left, right);
        self.is_waiting.then_some(if is_jostled || headway > gap { behind } else { standing.stop })
    }

    /// Moves the mark of a body that lines up. Those behind keep out of its way while it backs off for a run-up.
    pub fn advance(&self, standing: Standing) {
        if let Some(((.., side), mark)) = &self.place.0 {
            mark.set((standing.stop * side.sign()).max(mark.get()));
        }
    }
}
