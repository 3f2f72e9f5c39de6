//! What a follower does on a node: it rests, or walks to a place.

use super::on_node::OnNode;
use super::{Follower, line_up};
use crate::nav::drive::status::FollowerState;
use crate::nav::graph::Place;
use crate::nav::route::arrival_radius;
use crate::sim::{Input, Pace, Side};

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
        Input::toward(self.journey.target().facing().filter(can_turn).or(here.brake()))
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
}
