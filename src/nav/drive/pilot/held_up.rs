//! What a pilot does when it cannot take its next edge yet: it waits for the time, or forces the gate.

use super::cache::PilotGraph;
use super::seen::Observation;
use super::walk::{Errand, Outcome, Walk};
use super::watchdog::Task;
use super::{Phase, Pilot, moment};
use crate::nav::drive::status::FollowerState;
use crate::nav::graph::Edge;
use crate::nav::route::{Planner, Surcharge};
use crate::sim::{GateId, Input};

/// An edge counts as missed once it has been waited for this many seconds longer than is likely to be needed.
const WAIT_SECONDS: f64 = 60.0;

/// For this many seconds, an edge that is waited for in vain costs no more for that.
const GRACE: f64 = 4.0;

/// So many false starts at an edge count as a miss.
const FALSE_STARTS: u8 = 6;

impl Pilot {
    /// Goes to where the run-up for `edge` starts, and stands by there.
    pub(super) fn wait(
        &mut self,
        graph: &PilotGraph,
        planner: &mut Planner,
        observed: &Observation,
        mut walk: Walk,
        edge: &Edge,
    ) -> Input {
        self.foresight.withdraw();
        walk.false_starts += u8::from(self.state == FollowerState::LiningUp(edge.id));
        // The moment that the route was planned for may have passed.
        if self.age.is_multiple_of(graph.world().tick_rate()) {
            self.journey.drop_plan();
        }
        if walk.false_starts == FALSE_STARTS {
            walk.false_starts = 0;
            self.setbacks.note_misses(graph, &mut self.journey, edge.id, 1);
        }
        let (handling, in_vain) = (&graph.cache.handling, self.waits.count(edge));
        let patience = (self.patience(graph) + handling.ticks(WAIT_SECONDS)).ceil();
        if in_vain > 0.0 && in_vain % patience == 0.0 {
            self.setbacks.note_misses(graph, &mut self.journey, edge.id, 1);
        } else if in_vain > handling.ticks(GRACE).max(2.0 * Surcharge::on(&self.journey.surcharges, edge.id))
        {
            // It takes another way once that is quicker than what this one has cost so far.
            self.journey.charge(edge.id, in_vain);
        }
        let errand = Errand::Stand(moment::waiting_place(graph, edge));
        let (input, outcome) = self.run_errand(graph, planner, observed, walk, (errand, Task::Take(edge.id)));
        self.state =
            if outcome == Outcome::There { FollowerState::Waiting(edge.id) } else { FollowerState::Walking };
        if let Some(objective) = &mut self.objective {
            objective.patience = f64::INFINITY;
        }
        input
    }

    /// Goes to `gate`, which is in the way of `edge`, and works on it.
    pub(super) fn force(
        &mut self,
        graph: &PilotGraph,
        planner: &mut Planner,
        observed: &Observation,
        walk: Walk,
        (edge, gate): (&Edge, GateId),
    ) -> Input {
        let worked = if let Phase::Forcing(_, ticks) = self.phase { ticks } else { 0 };
        let (input, outcome) = self.run_errand(
            graph,
            planner,
            observed,
            walk,
            (Errand::Stand(edge.from.position.x), Task::TakeOff(edge.id)),
        );
        let Some(walk) = self.phase.walk() else { return input };
        let ticks = worked + u32::from(outcome == Outcome::There);
        self.forced = (ticks >= graph.world().force_ticks(gate)).then_some(gate);
        self.phase = Phase::Forcing(walk, if self.forced.is_some() { 0 } else { ticks });
        self.state =
            if outcome == Outcome::There { FollowerState::Forcing(gate) } else { FollowerState::Walking };
        input
    }
}
