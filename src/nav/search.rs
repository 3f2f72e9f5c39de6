//! Dijkstra's search outward from a goal. It stops as soon as it can answer and carries on when
//! asked about somewhere further, so any number of followers with one goal share its work.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{EdgeId, Graph, Place};

/// The next stop of one from which the goal is a walk away.
const GOAL: u32 = u32::MAX;

#[derive(Debug)]
pub(super) struct Search {
    stamp: u64,
    goal: Place,
    avoided: Vec<EdgeId>,
    /// For each stop.
    labels: Vec<Label>,
    /// The stops whose labels are set, so that starting again does not cost the graph's size.
    touched: Vec<u32>,
    /// Costs are never negative, so their bits sort as they do.
    frontier: BinaryHeap<Reverse<(u64, u32)>>,
}

#[derive(Clone, Copy, Debug)]
struct Label {
    cost: f64,
    next: u32,
    /// Whether `next` is reached by the stop's edge, and not on foot.
    by_edge: bool,
}

const UNSEEN: Label = Label { cost: f64::INFINITY, next: GOAL, by_edge: false };

/// The best way to the goal from one place.
#[derive(Clone, Copy, Debug)]
pub(super) struct Way {
    pub cost: f64,
    first: u32,
}

impl Search {
    /// `spare` gives its memory.
    pub fn new(graph: &Graph, goal: Place, avoided: &[EdgeId], spare: Option<Self>) -> Self {
        let (mut labels, mut touched, mut frontier) = spare.map(|s| (s.labels, s.touched, s.frontier)).unwrap_or_default();
        touched.drain(..).for_each(|stop| labels[stop as usize] = UNSEEN);
        labels.resize(graph.stops.len(), UNSEEN);
        frontier.clear();
        let mut search = Self { stamp: graph.stamp, goal, avoided: avoided.to_vec(), labels, touched, frontier };
        for stop in graph.stops_around(goal) {
            search.offer(stop, Label { cost: graph.walk_cost(graph.stops[stop].x, goal.position.x), ..UNSEEN });
        }
        search
    }

    pub fn is_for(&self, graph: &Graph, goal: Place, avoided: &[EdgeId]) -> bool {
        self.stamp == graph.stamp && self.goal == goal && self.avoided == avoided
    }

    /// The cheapest way from `from`. The answer does not depend on what was asked before.
    pub fn way_from(&mut self, graph: &Graph, from: Place) -> Option<Way> {
        let walk_to = |x: f64| graph.walk_cost(from.position.x, x);
        let on_foot = if from.node == self.goal.node { walk_to(self.goal.position.x) } else { f64::INFINITY };
        loop {
            let mut best = Way { cost: on_foot, first: GOAL };
            for stop in graph.stops_around(from) {
                let cost = self.labels[stop].cost + walk_to(graph.stops[stop].x);
                if cost < best.cost - 1e-9 {
                    best = Way { cost, first: stop as u32 };
                }
            }
            match self.frontier.peek() {
                Some(&Reverse((cost, _))) if f64::from_bits(cost) <= best.cost => (0..16).for_each(|_| self.settle_next(graph)),
                _ => return best.cost.is_finite().then_some(best),
            }
        }
    }

    /// The indices of the edges that `way` takes, in order.
    pub fn edges<'a>(&'a self, graph: &'a Graph, way: Way) -> impl Iterator<Item = usize> + 'a {
        let real = |stop: u32| (stop != GOAL).then_some(stop as usize);
        std::iter::successors(real(way.first), move |&stop| real(self.labels[stop].next))
            .filter(|&stop| self.labels[stop].by_edge)
            .map(|stop| graph.stops[stop].edge as usize)
    }

    fn settle_next(&mut self, graph: &Graph) {
        let Some(Reverse((cost, next))) = self.frontier.pop() else { return };
        let (cost, index) = (f64::from_bits(cost), next as usize);
        if cost > self.labels[index].cost {
            return;
        }
        let stop = graph.stops[index];
        for beside in [index.wrapping_sub(1), index + 1] {
            if let Some(other) = graph.stops.get(beside).filter(|other| other.node == stop.node) {
                self.offer(beside, Label { cost: cost + graph.walk_cost(other.x, stop.x), next, by_edge: false });
            }
        }
        let edge = stop.edge as usize;
        if stop.is_landing && (self.avoided.is_empty() || !self.avoided.contains(&graph.edges()[edge].id)) {
            self.offer(stop.other as usize, Label { cost: cost + graph.cost(edge), next, by_edge: true });
        }
    }

    fn offer(&mut self, stop: usize, label: Label) {
        let known = &mut self.labels[stop];
        if label.cost < known.cost {
            if known.cost.is_infinite() {
                self.touched.push(stop as u32);
            }
            *known = label;
            self.frontier.push(Reverse((label.cost.to_bits(), stop as u32)));
        }
    }
}
