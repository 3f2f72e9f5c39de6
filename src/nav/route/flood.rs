//! A search forward from some places, which finds how soon a body could be anywhere.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::itinerary::Itinerary;
use super::prices::Prices;
use crate::nav::graph::{Cost, Graph, NEVER, Place, neighbours, ticks_from_cost};

#[derive(Debug, Default)]
pub(super) struct Flood {
    prices: Prices,
    origins: Vec<Place>,
    /// There is one for each edge end.
    labels: Vec<Label>,
    /// The edge ends whose labels are set, so that starting again does not cost the graph's size.
    touched: Vec<u32>,
    frontier: BinaryHeap<Reverse<(Cost, u32)>>,
    /// How many more edge ends it may settle.
    allowance: usize,
}

#[derive(Clone, Copy, Debug)]
struct Label {
    cost: Cost,
    /// The edge end at which the way there last landed.
    landing: Option<u32>,
    /// The first edge end of that way.
    first: u32,
    is_settled: bool,
}

const UNREACHED: Label = Label { cost: NEVER, landing: None, first: 0, is_settled: false };

/// A walk to the next edge end, or an edge.
#[derive(Clone, Copy)]
pub(super) struct Move {
    pub from: Place,
    /// The edge end that it leads to, and how many ticks after the start it gets there.
    pub end: usize,
    pub ticks: f64,
    pub is_edge: bool,
}

impl Flood {
    /// Starts again from `origins`, and will settle `allowance` edge ends at most. It makes only the moves that it `may`.
    pub fn restart(
        &mut self,
        (graph, prices): (&Graph, Prices),
        origins: &[Place],
        allowance: usize,
        mut may: impl FnMut(Move) -> bool,
    ) {
        for end in self.touched.drain(..) {
            self.labels[end as usize] = UNREACHED;
        }
        self.labels.resize(graph.ends.len(), UNREACHED);
        self.frontier.clear();
        (self.prices, self.allowance) = (prices, allowance);
        origins.clone_into(&mut self.origins);
        for &from in origins {
            for (end, cost) in graph.around(from, false) {
                let step = Move { from, end, ticks: ticks_from_cost(cost), is_edge: false };
                self.offer(step, Label { cost, first: end as u32, ..UNREACHED }, &mut may);
            }
        }
    }

    /// Settles the nearest edge end that is not yet, and returns it with its ticks.
    pub fn settle_next(&mut self, graph: &Graph, mut may: impl FnMut(Move) -> bool) -> Option<(usize, f64)> {
        self.allowance = self.allowance.checked_sub(1)?;
        let mut nearest = std::iter::from_fn(|| self.frontier.pop()).map(|Reverse((_, end))| end as usize);
        let index = nearest.find(|&end| !self.labels[end].is_settled)?;
        let (label, from, end) = (self.labels[index], graph.place_of(index), &graph.ends[index]);
        self.labels[index].is_settled = true;
        let mut go = |to: usize, cost: Cost, is_edge: bool, flood: &mut Self| {
            let cost = label.cost.saturating_add(cost);
            let landing = if is_edge { Some(to as u32) } else { label.landing };
            let step = Move { from, end: to, ticks: ticks_from_cost(cost), is_edge };
            flood.offer(step, Label { cost, landing, ..label }, &mut may);
        };
        for (beside, walk) in neighbours(&graph.ends, index, false) {
            go(beside, walk, false, self);
        }
        let has_time =
            |last: u32| graph.can_transfer(graph.ends[last as usize].edge as usize, end.edge as usize);
        if !end.is_landing && label.landing.is_none_or(has_time) {
            go(end.other as usize, self.prices.edge_cost(graph, end.other as usize), true, self);
        }
        Some((index, ticks_from_cost(label.cost)))
    }

    #[inline]
    fn offer(&mut self, step: Move, label: Label, may: &mut impl FnMut(Move) -> bool) {
        if label.cost < self.labels[step.end].cost && may(step) {
            if std::mem::replace(&mut self.labels[step.end], label).cost == NEVER {
                self.touched.push(step.end as u32);
            }
            self.frontier.push(Reverse((label.cost, step.end as u32)));
        }
    }

    /// Whether it has stopped for want of allowance.
    pub fn is_cut_short(&self) -> bool {
        self.allowance == 0
    }

    /// How soon a body could be at the edge end `index`, by any moves. It is infinite beyond its allowance.
    pub fn ticks_to_end(&mut self, graph: &Graph, index: usize) -> f64 {
        while !self.labels[index].is_settled {
            if self.settle_next(graph, |_| true).is_none() {
                return f64::INFINITY;
            }
        }
        ticks_from_cost(self.labels[index].cost)
    }

    /// The same for any place.
    pub fn ticks_to(&mut self, graph: &Graph, place: Place) -> f64 {
        let walk = |from: &Place| graph.terrain.walk_cost(place.node, from.position.x, place.position.x);
        let on_node = self.origins.iter().filter(|origin| origin.node == place.node);
        let direct = on_node.map(walk).fold(f64::INFINITY, f64::min);
        let by_ends = graph
            .around(place, true)
            .map(|(end, walk)| self.ticks_to_end(graph, end) + ticks_from_cost(walk));
        by_ends.fold(direct, f64::min)
    }

    /// The first edge end of the way to the one at `index`.
    pub fn first_toward(&self, index: usize) -> usize {
        self.labels[index].first as usize
    }

    /// The edges of the way to the edge end at `index`.
    pub fn route_to(&self, graph: &Graph, index: usize) -> Itinerary {
        let before = |&landing: &u32| self.labels[graph.ends[landing as usize].other as usize].landing;
        let edges = std::iter::successors(self.labels[index].landing, before)
            .map(|end| graph.ends[end as usize].edge);
        Itinerary::from_last(edges.map(|edge| (graph.ids[edge as usize], edge)))
    }
}
