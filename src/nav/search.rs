//! A search outward from a goal. It stops as soon as it can answer and carries on when asked about
//! somewhere further, so any number of followers with one goal share its work.
//!
//! Costs are whole numbers, and a route is read off them in a fixed order. So an answer depends
//! neither on what was asked before nor on whether the graph has landmarks.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::landmarks::Bearing;
use super::prices::{Tolls, forcing_ticks};
use super::stops::{self, Cost, NEVER, cost_of, walk};
use super::{EdgeId, Graph, Place};
use crate::sim::LevelState;

#[derive(Debug, Default)]
pub(super) struct Search {
    /// The layout and the stamp of the graph, and its prices, as they were at the start.
    graph: (u64, u64),
    tolls: Tolls,
    state: LevelState,
    /// The last round of the planner's budget in which it left a question unanswered.
    pub kept_waiting: Option<u64>,
    goal: Option<Place>,
    surcharges: Vec<Surcharge>,
    /// Of the first place that was asked about, which the search leans toward.
    focus: Bearing,
    /// For each stop, the least cost to the goal found so far.
    labels: Vec<Cost>,
    /// The stops whose labels are set, so that starting again does not cost the graph's size.
    touched: Vec<u32>,
    frontier: BinaryHeap<Reverse<(Cost, u32)>>,
}

/// What a body asks of a planner.
#[derive(Clone, Copy)]
pub(super) struct Question<'a> {
    pub graph: &'a Graph,
    pub state: &'a LevelState,
    pub from: Place,
    pub to: Place,
    pub surcharges: &'a [Surcharge],
}

/// What an edge costs one body beyond what it costs all.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Surcharge {
    pub edge: EdgeId,
    pub ticks: f64,
}

impl Surcharge {
    /// In ticks.
    #[inline]
    pub fn on(surcharges: &[Self], edge: EdgeId) -> f64 {
        surcharges.iter().find(|surcharge| surcharge.edge == edge).map_or(0.0, |surcharge| surcharge.ticks)
    }

    pub fn closes(&self) -> bool {
        self.ticks == f64::INFINITY
    }
}

/// The search has used up the steps that it was allowed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Pending;

/// The best way to the goal from one place.
#[derive(Clone, Copy, Debug)]
pub(super) struct Way {
    cost: Cost,
    /// None if the goal is a walk away.
    first: Option<usize>,
}

impl Search {
    pub fn restart(&mut self, Question { graph, state, from, to: goal, surcharges }: Question) {
        self.touched.drain(..).for_each(|stop| self.labels[stop as usize] = NEVER);
        self.labels.resize(graph.stops.len(), NEVER);
        self.frontier.clear();
        self.graph = (graph.layout, graph.stamp_in(state));
        self.tolls = graph.tolls.clone();
        self.state.clone_from(state);
        self.kept_waiting = None;
        self.goal = Some(goal);
        surcharges.clone_into(&mut self.surcharges);
        self.focus =
            graph.around(from, false).next().map(|(stop, _)| graph.landmarks.of(stop)).unwrap_or_default();
        graph.around(goal, true).for_each(|(stop, cost)| self.offer(graph, stop, cost));
    }

    /// Whether it can answer, if only by prices that have changed since.
    pub fn is_about(&self, question: Question) -> bool {
        self.graph.0 == question.graph.layout
            && self.goal == Some(question.to)
            && self.surcharges == question.surcharges
    }

    pub fn is_current(&self, question: Question) -> bool {
        self.graph.1 == question.graph.stamp_in(question.state)
    }

    /// The cheapest way from `from`. Each stop settled takes one of `steps`.
    pub fn way_from(
        &mut self,
        graph: &Graph,
        from: Place,
        steps: &mut usize,
    ) -> Result<Option<Way>, Pending> {
        let on_foot = self.goal.filter(|goal| goal.node == from.node);
        let on_foot = on_foot.map_or(NEVER, |goal| {
            stops::between(&graph.terrain, from.node, graph.column(from), graph.column(goal))
        });
        let mut beside = graph.around(from, false);
        let beside = [beside.next(), beside.next()];
        loop {
            let mut best = Way { cost: on_foot, first: None };
            for &(stop, cost) in beside.iter().flatten() {
                if self.labels[stop].saturating_add(cost) < best.cost {
                    best = Way { cost: self.labels[stop] + cost, first: Some(stop) };
                }
            }
            // Ties are settled too, so that every equally good route is there to choose from.
            let may_match = |key: Cost, &(stop, cost): &(usize, Cost)| {
                key.saturating_add(cost) <= best.cost.saturating_add(graph.landmarks.bound(&self.focus, stop))
            };
            match self.frontier.peek() {
                Some(&Reverse((key, _))) if beside.iter().flatten().any(|side| may_match(key, side)) => {
                    let batch = Some(16.min(*steps)).filter(|&batch| batch > 0).ok_or(Pending)?;
                    *steps -= batch;
                    (0..batch).for_each(|_| self.settle_next(graph));
                }
                _ => return Ok((best.cost < NEVER).then_some(best)),
            }
        }
    }

    /// Calls `take` with the index of each edge of `way`, in order. Returns how many stops it passes.
    pub fn trace(&self, graph: &Graph, way: Way, mut take: impl FnMut(usize)) -> usize {
        let next = |&index: &usize| {
            let (stop, label) = (&graph.stops[index], self.labels[index]);
            let other = stop.other as usize;
            if !stop.is_landing && self.labels[other].saturating_add(self.fare(graph, other)) == label {
                take(stop.edge as usize);
                return Some(other);
            }
            walk(&graph.stops, index, false)
                .find(|&(to, cost)| self.labels[to].saturating_add(cost) == label)
                .map(|to| to.0)
        };
        std::iter::successors(way.first, next).count()
    }

    /// What the edge that ends at the stop `landing` costs this search.
    #[inline]
    fn fare(&self, graph: &Graph, landing: usize) -> Cost {
        let stop = &graph.stops[landing];
        if !stop.is_conditional && self.tolls.is_empty() && self.surcharges.is_empty() {
            return stop.fare;
        }
        let index = stop.edge as usize;
        let mut extra = self.tolls.ticks(index) + Surcharge::on(&self.surcharges, graph.ids[index]);
        if stop.is_conditional {
            extra += forcing_ticks(&graph.terrain, &graph.edges()[index], &self.state);
        }
        stop.fare.saturating_add(cost_of(extra))
    }

    fn settle_next(&mut self, graph: &Graph) {
        let Some(Reverse((key, index))) = self.frontier.pop() else { return };
        let (index, cost) = (index as usize, self.labels[index as usize]);
        if key > cost.saturating_add(graph.landmarks.bound(&self.focus, index)) {
            return;
        }
        walk(&graph.stops, index, true)
            .for_each(|(beside, walk)| self.offer(graph, beside, cost.saturating_add(walk)));
        let stop = &graph.stops[index];
        if stop.is_landing {
            self.offer(graph, stop.other as usize, cost.saturating_add(self.fare(graph, index)));
        }
    }

    #[inline]
    fn offer(&mut self, graph: &Graph, stop: usize, cost: Cost) {
        if cost < self.labels[stop] {
            if std::mem::replace(&mut self.labels[stop], cost) == NEVER {
                self.touched.push(stop as u32);
            }
            let key = cost.saturating_add(graph.landmarks.bound(&self.focus, stop));
            self.frontier.push(Reverse((key, stop as u32)));
        }
    }
}
