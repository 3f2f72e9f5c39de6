//! What a follower does in a level that moves: it waits for its time, forces gates, and does not linger.

use super::crossing::Crossing;
use super::on_node::OnNode;
use super::script::Script;
use super::{Follower, Phase, is_on_a_node, line_up};
use crate::nav::drive::status::{FollowerState, Tick};
use crate::nav::graph::{Edge, EdgeKind, Graph};
use crate::nav::route::{Leg, Planner};
use crate::sim::{Body, GateId, Input, LevelState, Pace};

/// Within this many strides of where it would have to brake for an edge, a follower works out when to go.
const NEAR_STRIDES: f64 = 12.0;
/// For how many ticks at a time it makes sure that it can stand on ground that cannot be waited on.
const STAY: u32 = 8;
/// Letting go of a direction in the air is tried every this many ticks.
const LET_GO_PITCH: usize = 4;

impl Follower {
    pub(super) fn step_alone(&mut self, graph: &Graph, planner: &mut Planner) -> Tick {
        let mut state = self.own_level.take().unwrap_or_else(|| Box::new(graph.world().start()));
        let tick = self.step_in(graph, planner, &mut state);
        if let Some(gate) = tick.forced {
            state.set_open(gate, true);
        }
        state.advance();
        self.own_level = Some(state);
        tick
    }

    /// Drops a script that the level or the route has overtaken.
    pub(super) fn reconsider(&mut self, graph: &Graph, planner: &mut Planner, state: &LevelState) {
        let is_surprised = self
            .expected
            .is_some_and(|expected| expected != (state.clock, graph.world().parts.placement_hash(state, 0)));
        let edge = self.script.edge.and_then(|(id, _)| graph.edge(id));
        if !self.script.is_running() || edge.is_some_and(|edge| edge.conditions.is_empty()) {
            return;
        }
        let holds = match (edge, self.script.edge) {
            (Some(edge), Some((_, first)))
                if self.script.next < first && is_safe_on(graph, edge, self, state) =>
            {
                let is_doubtful = is_surprised && !graph.terrain.node(edge.to.node).is_safe();
                // With a target and no plan, it is on a way round that no search would give.
                let is_on_a_detour = !self.journey.has_plan() && self.journey.aim().is_some();
                !is_doubtful
                    && (is_on_a_detour || self.still_wants(graph, planner, state, edge))
                    && (!is_surprised || self.lands(graph, state))
            }
            (None, _) if self.is_forcing() => self.gate_in_the_way(graph, planner, state).is_some(),
            _ => !is_surprised || self.carried(graph, state).is_some() || self.lands(graph, state),
        };
        if !holds {
            self.script.clear();
            self.phase = Phase::UNDECIDED;
        }
    }

    /// Whether the rest of its script leads onto a node.
    fn lands(&self, graph: &Graph, state: &LevelState) -> bool {
        let (end, then) = self.script.outcome(&graph.terrain, self.body, state);
        is_on_a_node(graph, &end, &then)
    }

    /// Whether the route still goes by `edge`, which it is waiting for.
    fn still_wants(&mut self, graph: &Graph, planner: &mut Planner, state: &LevelState, edge: &Edge) -> bool {
        let here = OnNode::new(graph, state, graph.terrain.node(edge.from.node), &self.body);
        let index = graph.index_of(edge.id).ok();
        let booking = index.map(|index| (index as u32, self.script.inputs.len() - self.script.next));
        matches!(self.journey.next_leg(graph, planner, here.place, state, booking), Leg::Take(next) if next.id == edge.id)
    }

    fn is_forcing(&self) -> bool {
        self.script.edge.is_none() && self.script.inputs.first() == Some(&Input::FORCE)
    }

    /// The gate that it has to force for the next edge of its route, planned afresh if need be.
    fn gate_in_the_way(
        &mut self,
        graph: &Graph,
        planner: &mut Planner,
        state: &LevelState,
    ) -> Option<GateId> {
        let here = OnNode::new(graph, state, self.locate(graph, state)?, &self.body);
        self.journey.next_leg(graph, planner, here.place, state, None);
        self.gate_to_force(graph, state)
    }

    fn gate_to_force(&self, graph: &Graph, state: &LevelState) -> Option<GateId> {
        graph.edge(self.journey.edges_to_take().next()?)?.gate_to_force(
            graph.world(),
            self.body.position,
            state,
        )
    }

    /// Says what the tick of its script that it has just played is for, where that is more than in a still level.
    pub(super) fn tell_of_script(&mut self, graph: &Graph, state: &LevelState, tick: &mut Tick) {
        if let Some(edge) = tick.began_edge.and_then(|id| graph.edge(id)) {
            if self.journey.edges_to_take().next() == Some(edge.id) {
                self.journey.set_off(graph, edge);
            }
            self.node = Some(edge.to.node);
        } else if let FollowerState::LiningUp(edge) = self.state
            && tick.input == Input::NONE
            && self.body.at_rest()
        {
            self.state = FollowerState::Waiting(edge);
        } else if let Some(gate) = self.gate_to_force(graph, state).filter(|_| self.is_forcing()) {
            self.state = FollowerState::Forcing(gate);
            tick.forced = (!self.script.is_running()).then_some(gate);
        }
    }

    /// Walks up to the gate that is in the way of `edge`, and works on it.
    pub(super) fn force(&mut self, here: &OnNode, edge: &Edge) -> Input {
        let input = self.walk_to(here, edge.from, true);
        if self.state == FollowerState::Walking {
            return input;
        }
        self.state = FollowerState::Walking;
        match self.gate_to_force(here.graph, here.state) {
            Some(gate) => self.script.push(Input::FORCE, here.graph.world().force_ticks(gate) as usize),
            None => self.journey.charge(edge.id, f64::INFINITY),
        }
        Input::NONE
    }

    /// Walks toward `edge`, and once it is near, commits to a time for it. If there is none, it is avoided.
    pub(super) fn cross(&mut self, here: &OnNode, edge: &Edge) -> Input {
        let (OnNode { graph, state, gait, node, pace, .. }, take_off_window) = (*here, &edge.take_off_window);
        let start = take_off_window.run_up.rest_for(take_off_window.aim);
        let stopping = gait.braking_point(Pace { x: 0.0, speed: gait.top_speed });
        let near = take_off_window.run_up.end.x.abs()
            + take_off_window.width()
            + 2.0 * stopping
            + NEAR_STRIDES * gait.stride();
        self.state = FollowerState::Walking;
        if node.is_safe() && (pace.x - start).abs() > near {
            return Input::toward(line_up::steer(gait, node, pace, [start; 2]));
        }
        let end = self.journey.destination().map_or(edge.to, |(end, _)| end);
        let mut crossing = Crossing::new(graph, &self.journey.surcharges);
        match crossing.follow(self.body, state, &self.journey.route, end) {
            Ok(script) => {
                let taken = script.edge.and_then(|(id, _)| Some((id, graph.index_of(id).ok()? as u32)));
                if let Some(taken) =
                    taken.filter(|&(_, index)| graph.edges()[index as usize].to.node == edge.to.node)
                {
                    self.journey.route = self.journey.route.rest().preceded_by(taken);
                } else {
                    self.journey.lose_way();
                }
                self.adopt(script);
            }
            Err(failed) if node.is_safe() => self.journey.charge(failed.unwrap_or(edge.id), f64::INFINITY),
            // It may be only from this landing that the route cannot be kept to.
            Err(_) => self.escape(here),
        }
        Input::toward(here.brake())
    }

    /// Lets go early in the edge that its script ends with, if that lands it nearer to a goal that it would pass.
    pub(super) fn aim_at_goal(&mut self, graph: &Graph, state: &LevelState) {
        let (Some((id, first)), Some((end, _))) = (self.script.edge, self.journey.destination()) else {
            return;
        };
        let (terrain, node) = (&*graph.terrain, graph.terrain.node(end.node));
        let is_last = self.journey.edges_to_take().all(|next| next == id);
        let is_flight =
            |edge: &Edge| edge.to.node == end.node && matches!(edge.kind, EdgeKind::Jump | EdgeKind::Fall);
        if !(is_last && node.is_safe() && graph.edge(id).is_some_and(is_flight)) {
            return;
        }
        let (mut body, mut state, inputs) = (self.body, state.clone(), self.script.inputs.clone());
        let miss = |mut body: Body, mut state: LevelState, rest: &[Input]| {
            for &input in rest {
                terrain.world.play(&mut body, input, &mut state);
            }
            let stop = terrain.gait_on(node).braking_point(terrain.pace_on(node, &body, state.clock));
            terrain
                .has_landed(&body, end.node, &state)
                .then(|| (stop - end.position.x - self.journey.goal().offset()).abs())
        };
        let mut least = miss(body, state.clone(), &inputs).unwrap_or(0.0);
        for (tick, &input) in inputs.iter().enumerate() {
            if tick > first && (tick - first) % LET_GO_PITCH == 0 && !body.on_ground() {
                let rest = Vec::from_iter(inputs[tick..].iter().map(|input| input.turned(None)));
                if let Some(miss) =
                    miss(body, state.clone(), &rest).filter(|&miss| miss + terrain.gait().stride() < least)
                {
                    least = miss;
                    self.script.inputs = [&inputs[..tick], &rest].concat();
                }
            }
            terrain.world.play(&mut body, input, &mut state);
        }
    }

    /// `input`, for a body on ground that cannot be waited on, unless it has to leave now.
    pub(super) fn linger(&mut self, here: &OnNode, input: Input, leg: Leg) -> Input {
        let (OnNode { graph, node, .. }, mut body, mut state) = (*here, self.body, here.state.clone());
        let ticks = if input == Input::NONE && body.at_rest() && here.gait.belt == 0.0 { STAY } else { 1 };
        for _ in 0..ticks {
            graph.world().play(&mut body, input, &mut state);
        }
        let may_stay = !matches!(leg, Leg::Rest)
            && graph.terrain.has_landed(&body, node.id(), &state)
            && Crossing::new(graph, &[]).escape(body, &state, node.id()).is_some();
        if !may_stay {
            self.escape(here);
        }
        if !self.script.is_running() {
            self.phase = Phase::Walking { steady: ticks - 1 };
        }
        input
    }

    fn escape(&mut self, here: &OnNode) {
        if let Some(script) = Crossing::new(here.graph, &[]).escape(self.body, here.state, here.node.id()) {
            self.journey.lose_way();
            self.adopt(script);
        }
    }

    fn adopt(&mut self, script: Script) {
        self.script = script;
        self.phase = Phase::TakingEdge { steady: 0 };
    }
}

/// Whether `follower` is still on the node that `edge` starts from, and free to stay there.
fn is_safe_on(graph: &Graph, edge: &Edge, follower: &Follower, state: &LevelState) -> bool {
    graph.terrain.node(edge.from.node).is_safe()
        && graph.terrain.has_landed(&follower.body, edge.from.node, state)
}
