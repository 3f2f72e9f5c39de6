//! What a follower does about a target that hangs from something: it walks to a way onto that, and climbs along it.

use super::Follower;
use super::on_node::OnNode;
use super::phase::Phase;
use crate::nav::drive::status::FollowerState;
use crate::nav::graph::{Graph, Place};
use crate::nav::route::Planner;
use crate::sim::{Input, LevelState};

/// A target that it cannot climb to is within reach at this many times the size of its body.
const REACH: f64 = 1.5;

impl Follower {
    /// Drops the script and the route once the body holds on to what leads to its target.
    #[inline]
    pub(super) fn watch_climb(&mut self, graph: &Graph, planner: &mut Planner, state: &LevelState) {
        let target = self.journey.climb_target(graph, planner, state);
        if target.is_some_and(|target| target.holds(&graph.terrain, &self.body, state)) {
            self.drop_script();
            self.journey.lose_way();
        }
    }

    /// The buttons that climb to its target; none unless the body holds on to what leads there.
    pub(super) fn climb(&mut self, graph: &Graph, state: &LevelState) -> Option<Input> {
        let input = self.journey.known_climb_target()?.buttons(&graph.terrain, &self.body, state)?;
        self.enter(Phase::Walking);
        self.node = None;
        self.state = if input == Input::NONE { FollowerState::Arrived } else { FollowerState::Climbing };
        Some(input)
    }

    /// Walks to the end of its route, and takes hold there if it has to.
    pub(super) fn walk_to_climb(&mut self, here: &OnNode, end: Place, is_goal: bool) -> Input {
        let (terrain, was) = (&*here.graph.terrain, self.state);
        let input = self.walk_to(here, end, is_goal);
        if self.state != FollowerState::Arrived {
            return input;
        }
        // It has tried from here, and nothing has changed.
        let has_failed = was == FollowerState::NoRoute && self.journey.is_goal_still();
        let way_on = self
            .journey
            .known_climb_target()
            .filter(|_| !has_failed)
            .and_then(|target| target.way_on(terrain, self.body, here.state));
        let reach = REACH * terrain.profile().width.max(terrain.profile().height);
        if let Some((inputs, _)) = way_on {
            self.script.inputs = inputs;
            self.enter(Phase::TakingHold);
        } else if self.journey.aim().is_some_and(|aim| aim.distance(self.body.position) > reach) {
            self.state = FollowerState::NoRoute;
        }
        input
    }
}
