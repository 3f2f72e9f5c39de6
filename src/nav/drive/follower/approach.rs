//! How a follower gets from where it is on a node into the next edge of its route.

use super::Follower;
use super::line_up::{self, Advice};
use super::lookahead::Answer;
use super::on_node::OnNode;
use super::phase::Phase;
use super::script::Script;
use crate::nav::drive::status::FollowerState;
use crate::nav::graph::{Edge, EdgeKind, Graph};
use crate::sim::{Body, Input, LevelState, Pace};

/// How many ticks ahead a walk to an edge is worked out, and so how late a new route may be heeded.
const FORESIGHT: usize = 8;
/// Within this many strides of an edge's run-up, a follower says that it is lining up.
const LINING_UP_STRIDES: f64 = 8.0;
/// Within this many strides of where it would have to brake for an edge with conditions, it works out when to go.
const PLANNING_STRIDES: f64 = 12.0;
/// Letting go of a direction in the air is tried every this many ticks, or more seldom if that would play over so many.
const LET_GO_PITCH: usize = 4;
const LET_GO_TICKS: usize = 500;

impl Follower {
    /// Walks toward `edge`, and once it is near, commits to buttons that are proven to take it.
    pub(super) fn approach(&mut self, here: &OnNode, edge: &Edge) -> Input {
        let OnNode { graph, state, gait, node, pace, .. } = *here;
        if !edge.conditions.is_empty() && !edge.needs().are_met(state.open) {
            return self.walk_to_gate(here, edge);
        }
        if edge.kind == EdgeKind::Link && node.is_safe() {
            return self.board(here, edge);
        }
        let is_near = distance_to_run_up(edge, pace) <= LINING_UP_STRIDES * gait.stride();
        self.state = if is_near { FollowerState::LiningUp(edge.id) } else { FollowerState::Walking };
        if self.phase == Phase::LiningUpWithCare {
            return self.line_up_with_care(here, edge);
        }
        match advice(here, edge, pace) {
            Some(Advice::Hold(side)) => {
                let ahead = std::iter::successors(Some(pace), |&pace| Some(gait.next(pace, side)));
                let is_same = |&pace: &Pace| {
                    node.confine(pace.x) == pace.x && advice(here, edge, pace) == Some(Advice::Hold(side))
                };
                let foresight = if self.journey.spacing() > 0.0 { 0 } else { FORESIGHT };
                self.steady = ahead.skip(1).take(foresight).take_while(is_same).count() as u32;
                Input::toward(side)
            }
            Some(Advice::Go(ticks))
                if line_up::commit(&graph.terrain, (self.body, state), edge, ticks, &mut self.script)
                    .is_ok() =>
            {
                self.take_edge(graph, edge)
            }
            Some(Advice::Go(_) | Advice::Settled) => {
                self.enter(Phase::LiningUpWithCare);
                self.line_up_with_care(here, edge)
            }
            None => self.choose_a_time(here, edge),
        }
    }

    /// Comes to rest where the proven run-up starts. If the edge fails from there, it is avoided.
    fn line_up_with_care(&mut self, here: &OnNode, edge: &Edge) -> Input {
        let OnNode { graph, state, node, .. } = *here;
        let (terrain, run_up) = (&graph.terrain, &edge.take_off_window.run_up);
        let rest = run_up.rest_for(edge.take_off_window.aim);
        let held = line_up::steer(terrain.gait(), node, self.body.pace(), [rest; 2]);
        if held.is_some() || !self.body.at_rest() {
            return Input::toward(held);
        }
        let hold = run_up.hold as usize;
        let start = (self.body, state);
        let completed =
            |mut script| line_up::commit(terrain, start, edge, hold, &mut script).is_ok().then_some(script);
        let shuffled = || line_up::shuffles_to(terrain, start, edge).into_iter().find_map(completed);
        if let Some(script) = completed(Script::default()).or_else(shuffled) {
            self.script = script;
            return self.take_edge(graph, edge);
        }
        let exact = terrain.body_at(node.place_at(node.confine(rest)), 0.0, state);
        if exact.position.distance(self.body.position) <= self.snap_limit
            && line_up::commit(terrain, (exact, state), edge, hold, &mut self.script).is_ok()
        {
            self.body = exact;
            self.snaps = self.snaps.saturating_add(1);
            return self.take_edge(graph, edge);
        }
        self.journey.charge(edge.id, f64::INFINITY);
        self.enter(Phase::Walking);
        Input::NONE
    }

    /// Commits to a time for `edge` from which there is a way on to safe ground. If there is none, the edge is avoided.
    fn choose_a_time(&mut self, here: &OnNode, edge: &Edge) -> Input {
        let OnNode { graph, node, .. } = *here;
        let end = self.journey.destination().map_or(edge.to, |(end, _)| end);
        self.state = FollowerState::Walking;
        match self.lookahead.ask(here, self.body, &self.journey.surcharges, Some((&self.journey.route, end)))
        {
            Answer::Go(script) => {
                // It may be another edge to the same node, or the first of a way round.
                let taken = script.edge.and_then(|(id, _)| Some((id, graph.index_of(id).ok()? as u32)));
                match taken.filter(|&(_, index)| graph.edges()[index as usize].stands_in_for(edge)) {
                    Some(taken) => self.journey.route = self.journey.route.rest().preceded_by(taken),
                    None => self.journey.lose_way(),
                }
                self.script = script;
                self.enter(Phase::Waiting);
            }
            Answer::StandBy => self.state = FollowerState::Planning,
            Answer::NoWay(failed) if node.is_safe() => {
                // The other edges between the same nodes have been tried with it.
                let failed = failed.and_then(|id| graph.edge(id)).unwrap_or(edge);
                let is_tried = |other: &&Edge| {
                    let is_usable = other.kind != EdgeKind::Link && other.needs().are_met(here.state.open);
                    other.id == failed.id
                        || (is_usable && other.stands_in_for(failed) && failed.kind != EdgeKind::Link)
                };
                for other in graph.leaving(failed.from.node).map(|(_, other)| other).filter(is_tried) {
                    self.journey.charge(other.id, f64::INFINITY);
                }
            }
            // It may be only from this landing that the route cannot be kept to.
            Answer::NoWay(_) => self.escape(here),
        }
        Input::toward(here.brake())
    }

    /// Lets go early in the edge that its script now begins, if that lands it nearer to a goal that it would pass.
    pub(super) fn aim_at_goal(&mut self, graph: &Graph, state: &LevelState) {
        let (Some((id, first)), Some((end, _))) = (self.script.edge, self.journey.destination()) else {
            return;
        };
        let (terrain, node) = (&*graph.terrain, graph.terrain.node(end.node));
        let is_last = self.journey.edges_to_take().all(|next| next == id) && !self.journey.is_on_an_errand();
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
            let stop = terrain.gait_on(node).braking_point(terrain.pace_on(node, &body, state.time()));
            terrain.has_landed(&body, end.node, &state).then(|| (stop - end.position.x).abs())
        };
        let mut least = miss(body, state.clone(), &inputs[first..]).unwrap_or(0.0);
        let pitch = LET_GO_PITCH.max((inputs.len() - first).pow(2) / (2 * LET_GO_TICKS));
        for (tick, &input) in inputs.iter().enumerate().skip(first) {
            if tick > first && (tick - first) % pitch == 0 && !body.on_ground() {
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

    /// Walks up to the gate that is in the way of `edge`, and starts work on it or waits for it.
    fn walk_to_gate(&mut self, here: &OnNode, edge: &Edge) -> Input {
        let (input, world) = (self.walk_to(here, edge.from, true), here.graph.world());
        if std::mem::replace(&mut self.state, FollowerState::Walking) == FollowerState::Walking {
            return input;
        }
        match edge.gate_to_force(world, self.body.position, here.state) {
            Some(gate) => self.enter(Phase::Forcing { gate, ticks_left: world.force_ticks(gate) }),
            None if edge.awaits_shutting(world, here.state) => self.state = FollowerState::Waiting(edge.id),
            None => self.journey.charge(edge.id, f64::INFINITY),
        }
        Input::NONE
    }

    /// Walks to `link`, which carries it from there.
    fn board(&mut self, here: &OnNode, link: &Edge) -> Input {
        let input = self.walk_to(here, link.from, true);
        if self.state == FollowerState::Walking {
            return input;
        }
        self.script.inputs.extend(link.inputs.iter());
        self.script.edge = Some((link.id, 0));
        self.take_edge(here.graph, link)
    }

    /// Commits to its script, which takes `edge` with no wait.
    fn take_edge(&mut self, graph: &Graph, edge: &Edge) -> Input {
        self.set_off(graph, edge);
        Input::NONE
    }

    /// Moves the route on to the landing of `edge`.
    pub(super) fn set_off(&mut self, graph: &Graph, edge: &Edge) {
        self.journey.set_off(graph, edge);
        self.node = Some(edge.to.node);
        self.phase = Phase::TakingEdge;
    }
}

/// What a body at `pace` should do about `edge`. It returns none if the time matters from here on, because the edge has
/// conditions and is near, or because the ground does not last.
#[inline]
fn advice(here: &OnNode, edge: &Edge, pace: Pace) -> Option<Advice> {
    let (OnNode { gait, node, .. }, window) = (*here, &edge.take_off_window);
    let advice = || line_up::advise(gait, node, pace, window, line_up::comfortable(gait, window));
    if edge.conditions.is_empty() && node.is_safe() {
        return Some(advice());
    }
    let stopping = gait.braking_point(Pace { x: 0.0, speed: gait.top_speed });
    let is_far = distance_to_run_up(edge, pace) > 2.0 * stopping + PLANNING_STRIDES * gait.stride();
    (is_far && node.is_safe()).then(advice).filter(|advice| matches!(advice, Advice::Hold(_)))
}

/// How far `pace` is from the stretch in which a body may run up for `edge`, in px. It is negative within that.
#[inline]
fn distance_to_run_up(edge: &Edge, pace: Pace) -> f64 {
    let window = &edge.take_off_window;
    (pace.x - window.run_up.rest_for(window.aim)).abs() - (window.run_up.end.x.abs() + window.width())
}
