//! Whether a follower keeps to what it has committed to, when the graph, the level or its goal changes.

use super::Follower;
use super::on_node::{OnNode, is_on_a_node};
use super::phase::Phase;
use crate::nav::drive::status::FollowerState;
use crate::nav::graph::{Edge, Graph};
use crate::nav::route::{Leg, Planner};
use crate::sim::LevelState;

impl Follower {
    /// Forgets whatever a change of graph has made doubtful.
    pub(super) fn adapt_to(&mut self, graph: &Graph, state: &LevelState) {
        let (is_new_layout, had_plan) = (self.journey.graph.layout != graph.layout, self.journey.has_plan());
        self.journey.move_to(graph, state);
        if is_new_layout {
            self.lookahead.move_to(graph, !self.journey.has_plan());
            (self.steady, self.node) = (0, None);
        }
        if self.state == FollowerState::Stuck {
            self.journey.surcharges.clear();
        }
        let is_shut_out = |(id, _)| {
            let is_open =
                |index| graph.is_open(index, state) && graph.edges()[index].needs().are_met(state.open);
            !graph.index_of(id).is_ok_and(is_open)
        };
        let is_upset = || {
            let is_sound = || self.carried(graph, state).is_some() || self.lands(graph, state);
            !(had_plan && self.journey.has_plan() && (!self.script.is_running() || is_sound()))
        };
        let is_concerned = self.script.edge.is_some_and(is_shut_out) || (is_new_layout && is_upset());
        // A body that is in the air on its way to a node has nothing better to do than to go on.
        let must_go_on = || {
            self.carried(graph, state).is_some()
                || (!is_on_a_node(graph, &self.body, state) && self.lands(graph, state))
        };
        if is_concerned && !must_go_on() {
            self.drop_script();
            self.journey.lose_way();
        }
        if is_concerned || (self.phase == Phase::Walking && !self.journey.has_plan()) {
            self.steady = 0;
            self.node = None;
        }
    }

    /// Drops a script that the level or the route has overtaken.
    #[inline]
    pub(super) fn review(&mut self, graph: &Graph, planner: &mut Planner, state: &LevelState) {
        let is_surprised = self.expected != graph.world().parts.placement_hash(state, state.clock);
        let holds = match self.phase {
            Phase::Forcing { ticks_left, .. } => self.goes_on_forcing(graph, planner, state, ticks_left),
            Phase::Waiting => self.goes_on_waiting(graph, planner, state, is_surprised),
            _ => !is_surprised || !self.script.is_running() || self.still_works(graph, state),
        };
        if !holds {
            self.drop_script();
        }
    }

    /// Whether its route, planned afresh if need be, still has a gate in the way.
    fn goes_on_forcing(
        &mut self,
        graph: &Graph,
        planner: &mut Planner,
        state: &LevelState,
        ticks_left: u32,
    ) -> bool {
        let Some(node) = self.locate(graph, state) else { return false };
        let here = OnNode::new(graph, state, node, &self.body);
        let Leg::Take(edge) = self.next_leg(&here, planner, None) else {
            return false;
        };
        let gate = edge.gate_to_force(graph.world(), self.body.position, state);
        if let Some(gate) = gate {
            self.phase = Phase::Forcing { gate, ticks_left };
        }
        gate.is_some()
    }

    fn goes_on_waiting(
        &mut self,
        graph: &Graph,
        planner: &mut Planner,
        state: &LevelState,
        is_surprised: bool,
    ) -> bool {
        let (terrain, edge) = (&graph.terrain, self.script.edge.and_then(|(id, _)| graph.edge(id)));
        let may_stay = |edge: &&Edge| {
            terrain.node(edge.from.node).is_safe() && terrain.has_landed(&self.body, edge.from.node, state)
        };
        let has_time = self.script.edge.is_some_and(|(_, first)| self.script.next < first);
        let Some(edge) = edge.filter(|edge| has_time && may_stay(edge)) else {
            return !is_surprised || self.still_works(graph, state);
        };
        // The way on from the landing was proven too, and the script does not have it.
        let is_doubtful = is_surprised && !terrain.node(edge.to.node).is_safe();
        // With a goal and no plan, it is on a way round that no search would give.
        let is_on_a_detour = !self.journey.has_plan() && self.journey.has_goal();
        !is_doubtful
            && (is_on_a_detour || self.still_wants(graph, planner, state, edge))
            && (!is_surprised || self.lands(graph, state))
    }

    /// Whether the route still goes by `edge`, which it is waiting for.
    fn still_wants(&mut self, graph: &Graph, planner: &mut Planner, state: &LevelState, edge: &Edge) -> bool {
        let here = OnNode::new(graph, state, graph.terrain.node(edge.from.node), &self.body);
        if self.journey.is_watchful() {
            self.journey.lead_line(here.standing(self.state));
        }
        let index = graph.index_of(edge.id).ok();
        let proven = index.map(|index| (index as u32, self.script.inputs.len() - self.script.next));
        matches!(self.next_leg(&here, planner, proven), Leg::Take(next) if next.id == edge.id)
    }

    /// Whether its script works in a level that is not as it expected.
    fn still_works(&self, graph: &Graph, state: &LevelState) -> bool {
        let edge = self.script.edge.and_then(|(id, _)| graph.edge(id));
        edge.is_some_and(|edge| edge.conditions.is_empty())
            || self.carried(graph, state).is_some()
            || self.lands(graph, state)
    }

    /// Whether the rest of its script leads onto a node.
    fn lands(&self, graph: &Graph, state: &LevelState) -> bool {
        self.script.lands(graph, self.body, state)
    }
}
