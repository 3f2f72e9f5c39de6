//! What a follower does about a target that hangs from something: it walks to a way onto that, and climbs along it.

use super::on_node::OnNode;
use super::{Follower, Phase};
use crate::nav::drive::status::FollowerState;
use crate::nav::graph::{Graph, Place};
use crate::nav::route::{Perch, Planner};
use crate::sim::{Input, LevelState};

/// A target that it cannot climb to is within reach at this many times the size of its body.
const REACH: f64 = 1.5;

impl Follower {
    fn perch(&self) -> Option<&Perch> {
        self.perch.as_ref()?.1.as_ref()
    }

    /// Once a tick. Makes its goal a way onto the perch, and keeps to the one that it had `before` while that is one.
    pub(super) fn watch_perch(
        &mut self,
        graph: &Graph,
        planner: &mut Planner,
        state: &LevelState,
        before: Option<Place>,
    ) {
        let (terrain, Some(target)) = (&*graph.terrain, self.journey.target) else { return };
        if self.perch.as_ref().is_none_or(|known| known.0 != target.aim) {
            self.perch = Some(Box::new((target.aim, Perch::at(terrain, target.aim, state))));
        }
        let Some((_, Some(perch))) = self.perch.as_deref() else { return };
        if perch.holds(terrain, &self.body, state) {
            self.script.clear();
            self.journey.lose_way();
        } else if self.journey.goal.is_none() {
            let kept = before.filter(|&place| perch.ticks_from(terrain, place, state).is_some());
            self.journey.goal = kept.or_else(|| {
                let from =
                    self.landing_place(graph).or_else(|| graph.nearest_in(self.body.position, state))?;
                let entrances = planner.entrances(graph, perch, state);
                let costs = entrances
                    .into_iter()
                    .map(|(place, ticks)| (planner.rank(graph, from, place, state) + ticks, place));
                costs.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, place)| place)
            });
        }
    }

    fn landing_place(&self, graph: &Graph) -> Option<Place> {
        Some(graph.edge(self.script.edge?.0)?.to)
    }

    /// None unless the body holds on to what leads to the perch.
    pub(super) fn climb_to_perch(&mut self, graph: &Graph, state: &LevelState) -> Option<Input> {
        let input = self.perch()?.buttons(&graph.terrain, &self.body, state)?;
        self.phase = Phase::UNDECIDED;
        self.node = None;
        self.state = if input == Input::NONE { FollowerState::Arrived } else { FollowerState::Climbing };
        Some(input)
    }

    /// Walks to the end of its route, and takes hold there if it has to.
    pub(super) fn walk_to_perch(&mut self, here: &OnNode, end: Place, is_goal: bool) -> Input {
        let (terrain, was) = (&*here.graph.terrain, self.state);
        let input = self.walk_to(here, end, is_goal);
        if self.state != FollowerState::Arrived {
            return input;
        }
        // It has tried from here, and nothing has changed.
        let has_failed =
            was == FollowerState::NoRoute && self.journey.target.is_some_and(|target| target.is_still());
        let way_on = self
            .perch()
            .filter(|_| !has_failed)
            .and_then(|perch| perch.way_on(terrain, self.body, here.state));
        let reach = REACH * terrain.profile().width.max(terrain.profile().height);
        if let Some((inputs, _)) = way_on {
            self.script.inputs = inputs;
            self.state = FollowerState::Climbing;
            self.phase = Phase::Recovering { attempts: 0, steady: 0 };
        } else if self.journey.target.is_some_and(|target| target.aim.distance(self.body.position) > reach) {
            self.state = FollowerState::NoRoute;
        }
        input
    }
}
