//! What a pilot does on a node: it walks, waits, forces a gate, or takes off.

use super::attempt::EdgeAttempt;
use super::cache::PilotGraph;
use super::ride::Ride;
use super::seen::Observation;
use super::walk::{Errand, Outcome, Walk};
use super::{Phase, Pilot, moment};
use crate::nav::drive::status::FollowerState;
use crate::nav::graph::{Edge, Node, Place};
use crate::nav::route::{Leg, Planner};
use crate::sim::{GateId, Input, Vec2};

/// An edge counts as missed once it has been waited for this many seconds longer than its period.
const WAIT_SECONDS: f64 = 60.0;

impl Pilot {
    pub(super) fn walk(
        &mut self,
        graph: &PilotGraph,
        planner: &mut Planner,
        observed: &Observation,
        node: &Node,
    ) -> Input {
        let (observed, level) = (&observed.on(graph, node), observed.level);
        let mut walk = self.phase.walk().filter(|walk| walk.node == node.id()).unwrap_or(Walk::on(node.id()));
        let committed = walk.point_of_no_return(graph, observed);
        let leg = match committed {
            Some(edge) => Leg::Take(edge),
            None => {
                // It cannot tell how long it could stay on ground that does not last.
                self.journey.prefer_safe_ground(graph, planner, level);
                let here = Place { node: node.id(), position: Vec2::new(observed.pace.x, observed.feet.y) };
                self.journey.next_leg(graph, planner, here, level, None)
            }
        };
        if let (Leg::Take(edge), None) = (leg, committed) {
            if let Some(gate) = edge.conditions.shut_gate(level) {
                return self.force(graph, observed, walk, edge, gate);
            }
            let route = self.route().filter_map(|id| graph.edge(id));
            let is_lining_up = self.state == FollowerState::LiningUp(edge.id);
            if !edge.conditions.is_empty() && !moment::is_right(graph, observed, route, is_lining_up) {
                return self.wait(graph, observed, walk, edge);
            }
        }
        let errand = match (leg, &self.phase) {
            (Leg::Take(link), Phase::Riding(ride)) if ride.link == link.id => return Input::NONE,
            (Leg::Take(link), _) if link.is_ride() => Errand::Stand(link.from.position.x),
            (Leg::Take(edge), _) => Errand::TakeOff(edge, self.misses_of(edge.id)),
            (Leg::WalkTo(end, _), _) => Errand::Stand(end.position.x),
            (Leg::Rest | Leg::Wait, _) => Errand::Halt,
        };
        let (input, outcome) = walk.advance(graph, observed, errand);
        self.phase = Phase::Walking(walk);
        self.state = self.state_on_foot(leg, outcome);
        match (leg, outcome) {
            (Leg::Take(edge), Outcome::Go) => return self.take_off(graph, observed, edge),
            (Leg::Take(link), Outcome::There) => self.phase = Phase::Riding(Ride::at(link)),
            (Leg::Take(edge), Outcome::Blocked) => self.give_up_on_foot(graph, walk, edge),
            _ => {}
        }
        input
    }

    /// Goes to where the run-up for `edge` starts, and stands by there.
    fn wait(&mut self, graph: &PilotGraph, observed: &Observation, mut walk: Walk, edge: &Edge) -> Input {
        let (input, outcome) =
            walk.advance(graph, observed, Errand::Stand(moment::waiting_place(graph, edge)));
        let is_there = outcome == Outcome::There;
        let ticks = u32::from(is_there) + if let Phase::Waiting(_, ticks) = self.phase { ticks } else { 0 };
        self.phase = Phase::Waiting(walk, ticks);
        self.state = if is_there { FollowerState::Waiting(edge.id) } else { FollowerState::Walking };
        let period = edge.timing().map_or(0, |timing| timing.period);
        let is_overdue = f64::from(ticks) > f64::from(period) + graph.cache.handling.ticks(WAIT_SECONDS);
        if is_overdue || outcome == Outcome::Blocked {
            self.give_up_on_foot(graph, walk, edge);
        }
        input
    }

    /// Goes to `gate`, which is in the way of `edge`, and works on it.
    fn force(
        &mut self,
        graph: &PilotGraph,
        observed: &Observation,
        mut walk: Walk,
        edge: &Edge,
        gate: GateId,
    ) -> Input {
        let (input, outcome) = walk.advance(graph, observed, Errand::Stand(edge.from.position.x));
        let is_there = outcome == Outcome::There;
        let ticks = u32::from(is_there) + if let Phase::Forcing(_, ticks) = self.phase { ticks } else { 0 };
        self.forced = (ticks >= graph.world().force_ticks(gate)).then_some(gate);
        self.phase = Phase::Forcing(walk, if self.forced.is_some() { 0 } else { ticks });
        self.state = if is_there { FollowerState::Forcing(gate) } else { FollowerState::Walking };
        if outcome == Outcome::Blocked {
            self.give_up_on_foot(graph, walk, edge);
        }
        input
    }

    /// Counts `edge` as missed before the body has left its node.
    fn give_up_on_foot(&mut self, graph: &PilotGraph, walk: Walk, edge: &Edge) {
        self.note_miss(graph, edge.id);
        self.phase = Phase::Walking(Walk::on(walk.node));
    }

    #[inline]
    fn state_on_foot(&self, leg: Leg, outcome: Outcome) -> FollowerState {
        match (leg, outcome) {
            (Leg::Wait, _) => FollowerState::Planning,
            (Leg::Rest, Outcome::There) => FollowerState::Idle,
            (Leg::Take(edge), Outcome::Near) => FollowerState::LiningUp(edge.id),
            (Leg::Take(edge), Outcome::Go) => FollowerState::OnEdge(edge.id),
            (Leg::Take(link), Outcome::There) => FollowerState::AtLink(link.id),
            (Leg::WalkTo(_, true), Outcome::There) => FollowerState::Arrived,
            (Leg::WalkTo(..), Outcome::There) if !self.journey.has_closed_an_edge() => FollowerState::NoRoute,
            (Leg::WalkTo(..), Outcome::There | Outcome::Blocked) => FollowerState::Stuck,
            _ => FollowerState::Walking,
        }
    }

    fn take_off(&mut self, graph: &PilotGraph, observed: &Observation, edge: &Edge) -> Input {
        self.journey.set_off(graph, edge);
        let mut attempt = EdgeAttempt::new(graph, edge, observed);
        let input = attempt.buttons(graph, observed);
        self.phase = Phase::TakingEdge(attempt);
        input
    }
}
