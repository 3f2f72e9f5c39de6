//! Routes to one goal, from the tables.

use super::descent::descend;
use super::districts::Passage;
use super::scratch::Scratch;
use super::sums::{least_sum, lesser};
use super::tables::Hierarchy;
use crate::nav::graph::{Cost, EdgeEnd, NEVER, neighbour};
use crate::sim::Side;

/// The first query is answered along its best routes alone. After that, each district that a route passes is worked
/// out whole, so that the more are asked the less each costs.
#[derive(Debug, Default)]
pub(crate) struct FarSearch {
    /// None until it has begun.
    hierarchy: Option<Hierarchy>,
    /// The edge ends on each side of the goal, with the walks from them.
    goal: Vec<(usize, Cost)>,
    questions: usize,
    scratch: Scratch,
}

impl FarSearch {
    pub fn has_begun(&self) -> bool {
        self.hierarchy.is_some()
    }

    pub fn reset(&mut self) {
        self.hierarchy = None;
    }

    /// `goal` has the edge ends on each side of it, with the walks from them.
    pub fn begin(&mut self, ends: &[EdgeEnd], hierarchy: Hierarchy, goal: Vec<(usize, Cost)>) {
        let scratch = &mut self.scratch;
        scratch.reset(&hierarchy.districts);
        self.goal = goal;
        self.questions = 0;
        for &(end, last_walk) in &self.goal {
            hierarchy.districts.visit_near(ends, end, true, |rank, walk| {
                let cost = hierarchy.edge_cost(rank) + (walk + last_walk) as f64;
                scratch.to_goal[rank] = lesser(scratch.to_goal[rank], cost);
            });
        }
        for district in hierarchy.districts.above(&self.goal) {
            scratch.climb_backward(&hierarchy, district);
        }
        self.hierarchy = Some(hierarchy);
    }

    /// Takes up the query of a body that can walk to the edge ends `beside` it, at their costs.
    pub fn ask(&mut self, ends: &[EdgeEnd], beside: &[(usize, Cost)]) {
        self.questions += 1;
        let Some(hierarchy) = self.hierarchy.as_ref().filter(|_| self.questions == 1) else { return };
        let (districts, scratch) = (&*hierarchy.districts, &mut self.scratch);
        for &(end, first_walk) in beside {
            districts.visit_near(ends, end, false, |rank, walk| {
                scratch.from_start[rank] = lesser(scratch.from_start[rank], (first_walk + walk) as f64);
            });
        }
        let mut best = f64::INFINITY;
        for district in districts.above(beside) {
            scratch.climb_forward(hierarchy, district);
            let inner = districts.all[district].inner.clone();
            best = lesser(best, least_sum(&scratch.from_start[inner.clone()], &scratch.to_goal[inner]));
        }
        if best < f64::INFINITY {
            descend(hierarchy, scratch, best);
        }
    }

    /// The cost to the goal from `end` by way of some passage. It may be too high if the edge end is on no best route
    /// of the last query.
    pub fn cost_from(&mut self, ends: &[EdgeEnd], end: usize) -> Cost {
        self.best_from(ends, end).map_or(NEVER, |(_, cost)| cost)
    }

    /// The next edge end at which the route through `end` takes an edge, if it takes another.
    pub fn take_off_after(&mut self, ends: &[EdgeEnd], mut end: usize) -> Option<usize> {
        loop {
            let (passage, cost) = self.best_from(ends, end)?;
            let goes_right =
                (passage.from as usize, passage.edge.is_none() && passage.to > passage.from) > (end, false);
            let is_better = |&(last, last_walk): &(usize, Cost)| {
                let walk = self.walk_in_leaf(ends, end, last).saturating_add(last_walk);
                // Of equal ways, a search without tables takes the one to the left.
                walk < cost || (walk == cost && last < end && goes_right)
            };
            if self.goal.iter().any(is_better) {
                return None;
            }
            if passage.edge.is_some() {
                return Some(passage.from as usize);
            }
            end = passage.to as usize;
        }
    }

    /// How many additions it has made since this was last asked.
    pub fn take_work(&mut self) -> usize {
        std::mem::take(&mut self.scratch.work)
    }

    /// The first of the best passages to walk to from `end`, and the cost to the goal by it.
    fn best_from(&mut self, ends: &[EdgeEnd], end: usize) -> Option<(Passage, Cost)> {
        let hierarchy = self.hierarchy.as_ref()?;
        if self.questions > 1 {
            self.scratch.complete(hierarchy, hierarchy.districts.leaf(end));
        }
        let mut best = (0, f64::INFINITY);
        hierarchy.districts.visit_near(ends, end, false, |rank, walk| {
            let cost = walk as f64 + self.scratch.to_go[rank];
            if cost < best.1 {
                best = (rank, cost);
            }
        });
        (best.1 < f64::INFINITY).then(|| (hierarchy.districts.passages[best.0], best.1 as Cost))
    }

    /// [`NEVER`] unless both edge ends are on one node and in one leaf.
    fn walk_in_leaf(&self, ends: &[EdgeEnd], from: usize, to: usize) -> Cost {
        let is_in_leaf =
            |hierarchy: &Hierarchy| hierarchy.districts.leaf(from) == hierarchy.districts.leaf(to);
        if ends[from].node != ends[to].node || !self.hierarchy.as_ref().is_some_and(is_in_leaf) {
            return NEVER;
        }
        let steps =
            (from.min(to)..from.max(to)).filter_map(|left| neighbour(ends, left, Side::Right, to < from));
        steps.map(|(_, cost)| cost).sum()
    }
}
