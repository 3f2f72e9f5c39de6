//! What a follower does on a node: it rests, walks to its goal, or lines up for an edge.

use super::{Follower, Phase};
use crate::nav::line_up::{self, Advice};
use crate::nav::{Edge, FollowerState, Graph, Node, Place};
use crate::sim::{Input, Pace, Side};

/// A follower at rest this near its goal has arrived, in px; less for a small body.
const ARRIVAL_RADIUS: f64 = 2.0;

/// How many ticks ahead a walk to an edge is worked out, and so how late a new route may be heeded.
const FORESIGHT: usize = 8;

/// Within this many strides of an edge's run-up, a follower says that it is lining up.
const NEAR_STRIDES: f64 = 8.0;

/// Beyond this many strides from a goal, the shape of the ground there cannot matter yet.
const FAR_STRIDES: f64 = 32.0;

impl Follower {
    pub(super) fn rest(&mut self, graph: &Graph, node: &Node) -> Input {
        self.state = if self.body.at_rest() { FollowerState::Idle } else { FollowerState::Walking };
        let (gait, pace) = (graph.terrain.gait(), self.body.pace());
        let can_turn = |side: &Side| {
            *side != self.body.facing
                && pace.speed == 0.0
                && node.can_stop(gait, gait.next(pace, Some(*side)))
        };
        Input::toward(self.look.filter(can_turn).or(gait.brake(pace.speed)))
    }

    pub(super) fn walk_to(&mut self, graph: &Graph, node: &Node, end: Place, is_goal: bool) -> Input {
        let (gait, pace) = (graph.terrain.gait(), self.body.pace());
        let radius = ARRIVAL_RADIUS * graph.profile().fineness();
        let held = if self.body.at_rest() && self.body.position.distance(end.position) <= radius {
            None
        } else if (pace.x - end.position.x).abs() > FAR_STRIDES * gait.stride() {
            line_up::steer(gait, node, pace, [end.position.x; 2])
        } else {
            line_up::steer(gait, node, pace, arrival_zone(node, end, radius))
        };
        self.state = match held.is_none() && self.body.at_rest() {
            false => FollowerState::Walking,
            true if is_goal && (pace.x - end.position.x).abs() <= radius.max(gait.nudge()) => {
                FollowerState::Arrived
            }
            true if !is_goal && !self.journey.has_closed_an_edge() => FollowerState::NoRoute,
            true => FollowerState::Stuck,
        };
        Input::toward(held)
    }

    pub(super) fn approach(&mut self, graph: &Graph, node: &Node, edge: &Edge) -> Input {
        let (gait, launch, pace) = (graph.terrain.gait(), &edge.launch, self.body.pace());
        let rest = launch.run_up.rest_for(launch.aim);
        let far = (pace.x - rest).abs() > launch.run_up.end.x + launch.width() + NEAR_STRIDES * gait.stride();
        self.state = if far { FollowerState::Walking } else { FollowerState::LiningUp(edge.id) };
        if self.phase != Phase::Careful {
            let advise = |pace| line_up::advise(gait, node, pace, launch, line_up::comfortable(gait, launch));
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
                    if line_up::commit(&graph.terrain, self.body, edge, ticks, &mut self.script) =>
                {
                    return self.set_off(edge);
                }
                Advice::Go(_) | Advice::Settled => self.phase = Phase::Careful,
            }
        }
        self.approach_with_care(graph, node, edge)
    }

    /// Comes to rest where the proven run-up starts. If the edge fails from there, it is avoided.
    fn approach_with_care(&mut self, graph: &Graph, node: &Node, edge: &Edge) -> Input {
        let (terrain, run_up) = (&graph.terrain, &edge.launch.run_up);
        let rest = run_up.rest_for(edge.launch.aim);
        let held = line_up::steer(terrain.gait(), node, self.body.pace(), [rest; 2]);
        if held.is_some() || !self.body.at_rest() {
            return Input::toward(held);
        }
        let hold = run_up.hold as usize;
        if line_up::commit(terrain, self.body, edge, hold, &mut self.script)
            || line_up::shuffle_and_commit(terrain, self.body, edge, &mut self.script)
        {
            return self.set_off(edge);
        }
        let exact = terrain.body_at(node.place_at(node.confine(rest)), 0.0);
        if exact.position.distance(self.body.position) <= self.snap_limit
            && line_up::commit(terrain, exact, edge, hold, &mut self.script)
        {
            self.body = exact;
            self.snaps += 1;
            return self.set_off(edge);
        }
        self.journey.charge(edge.id, f64::INFINITY);
        self.phase = Phase::UNDECIDED;
        Input::NONE
    }

    /// Walks to `link`, which carries it from there.
    pub(super) fn board(&mut self, graph: &Graph, node: &Node, link: &Edge) -> Input {
        let input = self.walk_to(graph, node, link.from, true);
        if self.state == FollowerState::Walking {
            return input;
        }
        self.script.inputs.extend(link.inputs.iter());
        self.script.edge = Some((link.id, 0));
        self.set_off(link)
    }

    /// The script now takes `edge`.
    fn set_off(&mut self, edge: &Edge) -> Input {
        self.journey.set_off(edge);
        self.node = Some(edge.to.node);
        self.phase = Phase::TakingEdge { steady: 0 };
        Input::NONE
    }
}

/// The columns to stop between in order to be within `radius` of `end`: half of it each way, but not
/// across a step.
fn arrival_zone(node: &Node, end: Place, radius: f64) -> [f64; 2] {
    let goal = end.position;
    [-1.0, 1.0].map(|sign| {
        let fits = |reach: &f64| node.point_at(goal.x + sign * reach).distance(goal) < 0.95 * radius;
        goal.x + sign * [0.5, 0.25, 0.05].map(|share| share * radius).into_iter().find(fits).unwrap_or(0.0)
    })
}
