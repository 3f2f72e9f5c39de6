//! What a follower does on a node: it rests, walks to its goal, or lines up for an edge.

use super::line_up::{self, Advice};
use super::on_node::OnNode;
use super::{Follower, Phase};
use crate::nav::drive::status::FollowerState;
use crate::nav::graph::{Edge, Graph, Place};
use crate::nav::route::arrival_radius;
use crate::sim::{Input, Pace, Side};

/// How many ticks ahead a walk to an edge is worked out, and so how late a new route may be heeded.
const FORESIGHT: usize = 8;

/// Within this many strides of an edge's run-up, a follower says that it is lining up.
const NEAR_STRIDES: f64 = 8.0;

/// A body that has arrived on a belt may sway this many times as far from its goal.
const SWAY: f64 = 4.0;

impl Follower {
    pub(super) fn rest(&mut self, here: &OnNode) -> Input {
        let OnNode { gait, node, pace, .. } = *here;
        let is_idle = self.body.at_rest() || (gait.belt != 0.0 && self.state == FollowerState::Idle);
        self.state = if is_idle { FollowerState::Idle } else { FollowerState::Walking };
        let can_turn = |side: &Side| {
            *side != self.body.facing
                && pace.speed == 0.0
                && node.can_stop(gait, gait.next(pace, Some(*side)))
        };
        Input::toward(self.journey.goal().facing().filter(can_turn).or(here.brake()))
    }

    pub(super) fn walk_to(&mut self, here: &OnNode, end: Place, is_goal: bool) -> Input {
        let OnNode { graph, gait, node, pace, .. } = *here;
        let radius = arrival_radius(graph.profile());
        let held = if gait.belt == 0.0
            && self.body.at_rest()
            && here.place.position.distance(end.position) <= radius
        {
            None
        } else {
            line_up::steer_to(gait, node, pace, end.position, radius)
        };
        let (miss, radius) = ((pace.x - end.position.x).abs(), radius.max(gait.nudge()));
        let (has_stopped, is_there) = if gait.belt == 0.0 {
            (held.is_none() && self.body.at_rest(), miss <= radius)
        } else {
            // It needs room downstream to hold its place in.
            let room = node.overrun(
                gait.braking_point(Pace { x: end.position.x, speed: 0.0 }) + gait.drift().copysign(gait.belt),
            );
            let radius = radius.max(gait.drift()) + room;
            let sways = self.state.has_stopped() && miss <= SWAY * radius;
            let holds_its_place = (pace.speed + gait.belt).abs() <= gait.belt.abs();
            (sways || (holds_its_place && miss <= radius), true)
        };
        self.state = match has_stopped {
            false => FollowerState::Walking,
            true if is_goal && is_there => FollowerState::Arrived,
            true if !is_goal && !self.journey.has_closed_an_edge() => FollowerState::NoRoute,
            true => FollowerState::Stuck,
        };
        Input::toward(held)
    }

    pub(super) fn approach(&mut self, here: &OnNode, edge: &Edge) -> Input {
        let (OnNode { graph, state, gait, node, pace, .. }, take_off_window) = (*here, &edge.take_off_window);
        let rest = take_off_window.run_up.rest_for(take_off_window.aim);
        let far = (pace.x - rest).abs()
            > take_off_window.run_up.end.x + take_off_window.width() + NEAR_STRIDES * gait.stride();
        self.state = if far { FollowerState::Walking } else { FollowerState::LiningUp(edge.id) };
        if self.phase != Phase::Careful {
            let advise = |pace| {
                line_up::advise(
                    gait,
                    node,
                    pace,
                    take_off_window,
                    line_up::comfortable(gait, take_off_window),
                )
            };
            match advise(pace) {
                Advice::Hold(side) => {
                    let ahead = std::iter::successors(Some(pace), |&pace| Some(gait.next(pace, side)));
                    let is_same =
                        |&pace: &Pace| node.confine(pace.x) == pace.x && advise(pace) == Advice::Hold(side);
                    let steady = ahead.skip(1).take(FORESIGHT).take_while(is_same).count() as u32;
                    self.phase = Phase::Walking { steady };
                    return Input::toward(side);
                }
                Advice::Go(ticks)
                    if line_up::commit(&graph.terrain, (self.body, state), edge, ticks, &mut self.script)
                        .is_some() =>
                {
                    return self.set_off(graph, edge);
                }
                Advice::Go(_) | Advice::Settled => self.phase = Phase::Careful,
            }
        }
        self.approach_with_care(here, edge)
    }

    /// Comes to rest where the proven run-up starts. If the edge fails from there, it is avoided.
    fn approach_with_care(&mut self, here: &OnNode, edge: &Edge) -> Input {
        let OnNode { graph, state, node, .. } = *here;
        let (terrain, run_up) = (&graph.terrain, &edge.take_off_window.run_up);
        let rest = run_up.rest_for(edge.take_off_window.aim);
        let held = line_up::steer(terrain.gait(), node, self.body.pace(), [rest; 2]);
        if held.is_some() || !self.body.at_rest() {
            return Input::toward(held);
        }
        let hold = run_up.hold as usize;
        if line_up::commit(terrain, (self.body, state), edge, hold, &mut self.script).is_some()
            || line_up::shuffle_and_commit(terrain, (self.body, state), edge, &mut self.script).is_some()
        {
            return self.set_off(graph, edge);
        }
        let exact = terrain.body_at(node.place_at(node.confine(rest)), 0.0, state);
        if exact.position.distance(self.body.position) <= self.snap_limit
            && line_up::commit(terrain, (exact, state), edge, hold, &mut self.script).is_some()
        {
            self.body = exact;
            self.snaps += 1;
            return self.set_off(graph, edge);
        }
        self.journey.charge(edge.id, f64::INFINITY);
        self.phase = Phase::UNDECIDED;
        Input::NONE
    }

    /// Walks to `link`, which carries it from there.
    pub(super) fn board(&mut self, here: &OnNode, link: &Edge) -> Input {
        let input = self.walk_to(here, link.from, true);
        if self.state == FollowerState::Walking {
            return input;
        }
        self.script.inputs.extend(link.inputs.iter());
        self.script.edge = Some((link.id, 0));
        self.set_off(here.graph, link)
    }

    /// The script now takes `edge`.
    fn set_off(&mut self, graph: &Graph, edge: &Edge) -> Input {
        self.journey.set_off(graph, edge);
        self.node = Some(edge.to.node);
        self.phase = Phase::TakingEdge { steady: 0 };
        Input::NONE
    }
}
