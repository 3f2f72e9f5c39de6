//! A body on a node.

use crate::nav::drive::status::FollowerState;
use crate::nav::graph::{Graph, Node, Place};
use crate::nav::route::{Standing, arrival_radius};
use crate::sim::{Body, Gait, LevelState, Pace, Side};

/// Where a body is on its node, as the node is drawn, with all that it needs in order to run there.
#[derive(Clone, Copy)]
pub(super) struct OnNode<'a> {
    pub graph: &'a Graph,
    pub state: &'a LevelState,
    pub node: &'a Node,
    pub gait: &'a Gait,
    pub place: Place,
    pub pace: Pace,
}

impl<'a> OnNode<'a> {
    #[inline]
    pub fn new(graph: &'a Graph, state: &'a LevelState, node: &'a Node, body: &Body) -> Self {
        let position = body.position - graph.terrain.shift(node, state.time());
        Self {
            graph,
            state,
            node,
            gait: graph.terrain.gait_on(node),
            place: Place { node: node.id(), position },
            pace: Pace { x: position.x, speed: body.velocity.x },
        }
    }

    /// How it stands, if its follower was last in `state`.
    #[inline]
    pub fn standing(&self, state: FollowerState) -> Standing {
        let profile = self.graph.profile();
        Standing {
            place: self.place,
            stop: self.gait.braking_point(self.pace),
            has_stopped: state.has_stopped(),
            inset: profile.width / 2.0,
            tolerance: arrival_radius(profile).max(self.gait.nudge()),
        }
    }

    /// Whether it is at rest, and would stay on its node after a tap toward `side`.
    pub fn can_tap(&self, side: Side) -> bool {
        self.pace.speed == 0.0 && self.node.can_stop(self.gait, self.gait.next(self.pace, Some(side)))
    }

    /// The direction to hold in order to stop. A belt is ridden until it would take the body off its node.
    pub fn brake(&self) -> Option<Side> {
        let Self { gait, node, pace, .. } = *self;
        let held = gait.brake(pace.speed);
        if gait.belt == 0.0 || node.can_stop(gait, gait.next(pace, held)) {
            held
        } else {
            Side::of(-pace.speed - gait.belt)
        }
    }
}

/// Whether `body` is on a node, and can stop there.
pub(super) fn is_on_a_node(graph: &Graph, body: &Body, state: &LevelState) -> bool {
    graph.terrain.node_under(body, state).is_some_and(|node| graph.terrain.has_landed(body, node, state))
}
