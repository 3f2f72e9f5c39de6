//! Follows a goal's points, and says when they have moved enough to matter.

use serde::{Deserialize, Serialize};

use crate::nav::graph::Graph;
use crate::nav::route::goal::{Aim, Centre, Goal, Rule};
use crate::nav::route::planner::Planner;
use crate::sim::{LevelState, Vec2};

/// A body within this many times its goal's distance of a point follows all its moves, however far that is.
const CLOSE: f64 = 1.5;
/// A threat's moves matter once they come to this share of its distance.
const THREAT_GRAIN: f64 = 0.25;
/// The points are restless until they have been still for this many seconds.
pub(super) const RESTLESS: f64 = 0.5;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Tracker {
    /// There is one for each point, with its centre once that has been needed.
    aims: Vec<(Aim, Option<Centre>)>,
    /// How many ticks it has watched for.
    pub age: u32,
    /// For how many ticks no point has moved enough to matter.
    pub quiet: u32,
    /// How many ticks ago a point last moved at all; none if none has.
    stirred: Option<u32>,
}

impl Tracker {
    /// Follows the points for one tick, for a body at `feet`, and returns whether any has moved enough to matter.
    #[inline]
    pub fn watch(&mut self, graph: &Graph, state: &LevelState, goal: &Goal, feet: Vec2) -> bool {
        let mut has_moved = self.aims.len() != goal.points().len();
        if has_moved {
            self.aims = goal.points().iter().map(|&point| (Aim::new(point, state.clock), None)).collect();
        }
        self.stirred = self.stirred.map(|ticks| ticks.saturating_add(1));
        for ((aim, centre), &point) in self.aims.iter_mut().zip(goal.points()) {
            if aim.is_settled_on(point) {
                continue;
            }
            if aim.has_stirred(point) {
                self.stirred = Some(0);
            }
            let (distance, fine) = (point.distance(feet), graph.profile().width / 2.0);
            let (is_close, grain) = match goal.rule {
                Rule::Reach(band) => (distance <= CLOSE * band.max, fine),
                Rule::Flee { .. } => (true, fine.max(THREAT_GRAIN * distance)),
                _ => (false, fine),
            };
            if aim.follow(graph.world(), point, if is_close { point } else { feet })
                && aim.has_moved_notably(grain)
            {
                aim.renew(state.clock);
                (*centre, has_moved) = (None, true);
            }
        }
        self.age = self.age.wrapping_add(1);
        self.quiet = if has_moved { 0 } else { self.quiet.saturating_add(1) };
        has_moved
    }

    /// Whether the points have moved lately. Where they are first seen is no move.
    #[inline]
    pub fn is_restless(&self, graph: &Graph) -> bool {
        self.quiet.saturating_add(1) != self.age
            && f64::from(self.quiet) < RESTLESS * f64::from(graph.world().tick_rate())
    }

    /// Whether they have moved lately by however little, for their distance.
    #[inline]
    pub fn is_stirring(&self, graph: &Graph) -> bool {
        self.stirred.is_some_and(|ticks| f64::from(ticks) < RESTLESS * f64::from(graph.world().tick_rate()))
    }

    pub fn forget(&mut self) {
        self.aims.clear();
    }

    pub fn centres(&mut self, graph: &Graph, planner: &mut Planner, state: &LevelState) -> Vec<Centre> {
        let centre = |(aim, centre): &mut (Aim, Option<Centre>)| {
            *centre.get_or_insert_with(|| planner.centre_of(graph, aim, state))
        };
        self.aims.iter_mut().map(centre).collect()
    }

    /// The centres that have been needed since their points last moved.
    pub fn known_centres(&self) -> impl Iterator<Item = Centre> + Clone + '_ {
        self.aims.iter().filter_map(|(_, centre)| *centre)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::Profile;
    use crate::sim::scenes::solid;

    #[test]
    fn a_far_threat_stirs_while_it_moves_however_little_and_for_half_a_second_more() {
        let graph = Graph::bake(&[solid(0, 320, 2000, 32)], &Profile::default(), 60).unwrap();
        let (state, mut tracker) = (graph.world().start(), Tracker::default());
        for tick in 0..200 {
            let threat = Vec2::new(f64::from(tick.clamp(50, 100)), 320.0);
            tracker.watch(&graph, &state, &Goal::flee([threat], 3000.0), Vec2::new(1900.0, 320.0));
            assert_eq!(tracker.is_stirring(&graph), (51..130).contains(&tick), "{tick}");
            assert!(tick > 100 || !tracker.is_restless(&graph), "its moves are too small to matter");
        }
    }
}
