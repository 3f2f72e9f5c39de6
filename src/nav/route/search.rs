//! A search backward from the places of a goal. It stops as soon as it can answer and carries on when asked about
//! somewhere further, so any number of followers with one goal share its work.
//!
//! Costs are whole numbers, and a route is read off them in a fixed order. So an answer depends
//! neither on what was asked before nor on whether the graph has a hierarchy.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::goal::{Destination, on_node};
use super::hierarchy::{ADDITIONS, FarSearch, HierarchyCache};
use super::itinerary::Itinerary;
use super::prices::Prices;
use super::query::{Pending, RouteQuery};
use crate::nav::graph::{
    Cost, Graph, GraphVersion, NEVER, Place, cost_from_ticks, neighbours, ticks_from_cost,
};

/// A graph's hierarchy takes over for a body that is further than this many strides from the goal,
const NEAR_STRIDES: f64 = 100.0;
/// or once this many edge ends have been reached without it.
const NEAR_ENDS: usize = 1000;
/// The steps that it takes to give a body a route, and for each edge of it that no other has had.
const ANSWER: usize = 20;
const NEW_EDGE: usize = 6;
/// How many edge ends are settled between two looks at whether the answer is known.
const BATCH: usize = 16;

#[derive(Debug, Default)]
pub(super) struct Search {
    /// The version of the graph, and its prices, as they were at the start.
    graph: GraphVersion,
    prices: Prices,
    /// The last round of the planner's budget in which it left a query unanswered.
    pub kept_waiting: Option<u64>,
    destinations: Vec<Destination>,
    /// For each edge end, the least cost to the goal found so far.
    labels: Vec<Cost>,
    /// The edge ends whose labels are set, so that starting again does not cost the graph's size.
    touched: Vec<u32>,
    frontier: BinaryHeap<Reverse<(Cost, u32)>>,
    far: FarSearch,
    /// For each edge that a route has been traced along: it, and those after it.
    onward: Vec<Itinerary>,
    traced: Vec<u32>,
}

/// The best way to the goal from one place.
#[derive(Clone, Copy, Debug)]
pub(super) struct Way {
    cost: Cost,
    /// The edge end to walk to first; none if the goal is a walk away.
    first: Option<usize>,
}

impl Search {
    pub fn restart(&mut self, RouteQuery { graph, state, to, surcharges, .. }: RouteQuery) {
        for end in self.touched.drain(..) {
            self.labels[end as usize] = NEVER;
        }
        self.labels.resize(graph.ends.len(), NEVER);
        self.frontier.clear();
        self.far.reset();
        for edge in self.traced.drain(..) {
            self.onward[edge as usize].clear();
        }
        self.onward.resize(graph.edges().len(), Itinerary::default());
        self.graph = graph.version(state);
        self.prices = Prices::new(graph, state, surcharges);
        self.kept_waiting = None;
        to.clone_into(&mut self.destinations);
        for (end, cost) in seeds(graph, to) {
            self.offer(end, cost);
        }
    }

    /// Whether it can answer, if only by prices that have changed since.
    pub fn is_about(&self, query: RouteQuery) -> bool {
        self.graph.layout == query.graph.layout
            && self.destinations == query.to
            && self.prices.surcharges == query.surcharges
    }

    pub fn is_current(&self, query: RouteQuery) -> bool {
        self.graph == query.graph.version(query.state)
    }

    /// The cheapest way from `from`. Each edge end settled takes one of `steps`.
    pub fn way_from(
        &mut self,
        graph: &Graph,
        from: Place,
        hierarchies: &mut HierarchyCache,
        steps: &mut usize,
    ) -> Result<Option<Way>, Pending> {
        let walk_to = |to: &Destination| {
            graph.walk_between(from.node, graph.column(from), graph.column(to.place))
                + cost_from_ticks(to.ticks)
        };
        let on_foot = on_node(&self.destinations, from.node).iter().map(walk_to).min().unwrap_or(NEVER);
        let (mut beside, mut count) = ([(0, 0); 2], 0);
        for end in graph.around(from, false) {
            beside[count] = end;
            count += 1;
        }
        let beside = &beside[..count];
        let near = NEAR_STRIDES * graph.terrain.gait().stride();
        let is_far = self.destinations.iter().all(|to| from.position.distance(to.place.position) > near);
        loop {
            if !self.far.has_begun()
                && (is_far || self.touched.len() > NEAR_ENDS)
                && let Some(hierarchy) = hierarchies.hierarchy(graph, self.graph, &self.prices, steps)?
            {
                self.far.begin(&graph.ends, hierarchy, seeds(graph, &self.destinations).collect());
            }
            if self.far.has_begun() {
                self.far.ask(&graph.ends, beside);
                let best = Way::best(on_foot, beside, |end| self.far.cost_from(&graph.ends, end));
                *steps = steps.saturating_sub(self.far.take_work() / ADDITIONS);
                return Ok(best);
            }
            let best = Way::best(on_foot, beside, |end| self.labels[end]);
            // Ties are settled too, so that every equally good route is there to choose from.
            let may_match = |&Reverse((nearest, _)): &Reverse<(Cost, u32)>| {
                beside
                    .iter()
                    .any(|&(_, walk)| best.is_none_or(|best| nearest.saturating_add(walk) <= best.cost))
            };
            if !self.frontier.peek().is_some_and(may_match) {
                return Ok(best);
            }
            let batch = Some(BATCH.min(*steps)).filter(|&batch| batch > 0).ok_or(Pending)?;
            *steps -= batch;
            for _ in 0..batch {
                self.settle_next(graph);
            }
        }
    }

    /// The edges of `way`.
    pub fn trace(&mut self, graph: &Graph, way: Way, steps: &mut usize) -> Itinerary {
        let (mut next, mut itinerary) = (way.first, Itinerary::default());
        let known = self.traced.len();
        while let Some(take_off) = next.and_then(|end| self.take_off_after(graph, end)) {
            let end = &graph.ends[take_off];
            itinerary = self.onward[end.edge as usize].clone();
            if !itinerary.is_empty() {
                break;
            }
            self.traced.push(end.edge);
            next = Some(end.other as usize);
        }
        let work = ANSWER + NEW_EDGE * (self.traced.len() - known) + self.far.take_work() / ADDITIONS;
        *steps = steps.saturating_sub(work);
        for &edge in self.traced[known..].iter().rev() {
            itinerary = itinerary.preceded_by((graph.ids[edge as usize], edge));
            self.onward[edge as usize] = itinerary.clone();
        }
        itinerary
    }

    /// The next edge end at which the route through the one at `index` takes an edge, if it takes another.
    fn take_off_after(&mut self, graph: &Graph, mut index: usize) -> Option<usize> {
        if self.far.has_begun() {
            return self.far.take_off_after(&graph.ends, index);
        }
        loop {
            let (end, label) = (&graph.ends[index], self.labels[index]);
            let other = end.other as usize;
            if !end.is_landing
                && self.labels[other].saturating_add(self.prices.edge_cost(graph, other)) == label
            {
                return Some(index);
            }
            let leads_on = |&(to, cost): &(usize, Cost)| self.labels[to].saturating_add(cost) == label;
            index = neighbours(&graph.ends, index, false).find(leads_on)?.0;
        }
    }

    fn settle_next(&mut self, graph: &Graph) {
        let Some(Reverse((cost, index))) = self.frontier.pop() else { return };
        let index = index as usize;
        if cost > self.labels[index] {
            return;
        }
        for (beside, walk) in neighbours(&graph.ends, index, true) {
            self.offer(beside, cost.saturating_add(walk));
        }
        let end = &graph.ends[index];
        if end.is_landing {
            self.offer(end.other as usize, cost.saturating_add(self.prices.edge_cost(graph, index)));
        }
    }

    #[inline]
    fn offer(&mut self, end: usize, cost: Cost) {
        if cost < self.labels[end] {
            if std::mem::replace(&mut self.labels[end], cost) == NEVER {
                self.touched.push(end as u32);
            }
            self.frontier.push(Reverse((cost, end as u32)));
        }
    }
}

/// The edge ends that a search starts from, each with the cost from there to the destination beside it.
fn seeds<'a>(graph: &'a Graph, destinations: &'a [Destination]) -> impl Iterator<Item = (usize, Cost)> + 'a {
    destinations.iter().flat_map(|to| {
        graph.around(to.place, true).map(|(end, walk)| (end, walk + cost_from_ticks(to.ticks)))
    })
}

impl Way {
    pub fn ticks(self) -> f64 {
        ticks_from_cost(self.cost)
    }

    /// Chooses the cheapest of the walk to the goal and the ways by the edge ends `beside` a body. The first wins a
    /// tie.
    fn best(
        on_foot: Cost,
        beside: &[(usize, Cost)],
        mut cost_from: impl FnMut(usize) -> Cost,
    ) -> Option<Self> {
        let mut best = Self { cost: on_foot, first: None };
        for &(end, walk) in beside {
            let cost = cost_from(end).saturating_add(walk);
            if cost < best.cost {
                best = Self { cost, first: Some(end) };
            }
        }
        (best.cost < NEVER).then_some(best)
    }
}
