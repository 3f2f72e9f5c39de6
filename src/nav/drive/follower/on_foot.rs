//! What a follower does on a node: it rests, or walks to a place.

use super::on_node::OnNode;
use super::{Follower, line_up};
use crate::nav::drive::status::FollowerState;
use crate::nav::graph::{EdgeId, Place};
use crate::nav::route::{Leg, Planner, ProvenTakeOff, arrival_radius};
use crate::sim::{Input, Pace};

/// A body that has arrived on a belt may sway this many times as far from its goal.
const SWAY: f64 = 4.0;

impl Follower {
    /// What its journey would have it do next if it were alone.
    #[inline]
    pub(super) fn next_leg<'a>(
        &mut self,
        here: &OnNode<'a>,
        planner: &mut Planner,
        proven: Option<ProvenTakeOff>,
    ) -> Leg<'a> {
        if self.journey.is_watchful() {
            self.journey.choose(here.graph, planner, here.state, here.standing(self.state));
        }
        self.journey.next_leg(here.graph, planner, here.place, here.state, proven)
    }

    pub(super) fn rest(&mut self, here: &OnNode) -> Input {
        let is_idle = self.body.at_rest() || (here.gait.belt != 0.0 && self.state == FollowerState::Idle);
        self.state = if is_idle { FollowerState::Idle } else { FollowerState::Walking };
        let turn =
            self.journey.facing_at_rest().filter(|&side| side != self.body.facing && here.can_tap(side));
        Input::toward(turn.or(here.brake()))
    }

    /// Waits at `column` for its turn at `edge`, or at the end of its route.
    pub(super) fn queue(&mut self, here: &OnNode, column: f64, edge: Option<EdgeId>) -> Input {
        let input = self.walk_to(here, here.node.place_at(here.node.confine(column)), true);
        self.state =
            edge.filter(|_| self.state.has_stopped()).map_or(FollowerState::Walking, FollowerState::Waiting);
        input
    }

    /// Walks to the end of its route, and turns there to what it came for.
    pub(super) fn walk_to_end(&mut self, here: &OnNode, end: Place, is_goal: bool) -> Input {
        let input = self.walk_to(here, end, is_goal);
        let faces = Some(self.body.facing);
        let turn = self.state.has_stopped().then(|| self.journey.turn(here.graph, here.state, end, faces));
        turn.flatten().filter(|&side| here.can_tap(side)).map_or(input, |side| Input::toward(Some(side)))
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
            // A tap that turns it is no new trip.
            let is_turning = self.state.has_stopped() && self.journey.has_turned() && miss <= radius;
            (held.is_none() && (self.body.at_rest() || is_turning), miss <= radius)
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
