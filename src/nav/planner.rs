//! Answers route questions, and remembers enough that asking again is cheap.

use super::search::Search;
use super::terrain::nearest_to;
use super::{EdgeId, Graph, NodeId, Place};
use crate::sim::Vec2;

/// How many searches, and how many answers of each other kind, are remembered.
const REMEMBERED: usize = 8;

/// Finds routes. Keep one, and give it to every follower: those with the same target then share
/// one search. It may serve several graphs, and holds nothing that needs saving.
#[derive(Debug, Default)]
pub struct Planner {
    /// The most recently used first.
    searches: Vec<Search>,
    /// By terrain and target.
    goals: Vec<((u64, Vec2), Option<Place>)>,
    /// By graph, starting node and target.
    substitutes: Vec<((u64, NodeId, Vec2), Place)>,
    searches_made: u64,
}

/// The quickest way between two places.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Route {
    /// The edges to take, in order, with a walk before, between and after them.
    pub edges: Vec<EdgeId>,
    /// In ticks: the edges' costs, plus the walks at top speed.
    pub cost: f64,
}

impl Planner {
    /// A planner that remembers nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// The quickest route between the standing positions nearest to two points, if there is one.
    pub fn route(&mut self, graph: &Graph, from: impl Into<Vec2>, to: impl Into<Vec2>) -> Option<Route> {
        self.route_between(graph, graph.nearest(from)?, graph.nearest(to)?)
    }

    pub(crate) fn route_between(&mut self, graph: &Graph, from: Place, to: Place) -> Option<Route> {
        let mut edges = Vec::new();
        let cost = self.plan(graph, from, to, &[], |index| edges.push(graph.edges()[index].id))?;
        Some(Route { edges, cost })
    }

    /// How many searches have been started.
    pub(crate) fn searches_made(&self) -> u64 {
        self.searches_made
    }

    /// The cost of the quickest route that takes no `avoided` edge. Its edges' indices go to `take`.
    pub(super) fn plan(&mut self, graph: &Graph, from: Place, to: Place, avoided: &[EdgeId], take: impl FnMut(usize)) -> Option<f64> {
        match self.searches.iter().position(|search| search.is_for(graph, to, avoided)) {
            Some(index) => self.searches[..=index].rotate_right(1),
            None => {
                let spare = if self.searches.len() == REMEMBERED { self.searches.pop() } else { None };
                self.searches.insert(0, Search::new(graph, to, avoided, spare));
                self.searches_made += 1;
            }
        }
        let search = &mut self.searches[0];
        let way = search.way_from(graph, from)?;
        search.edges(graph, way).for_each(take);
        Some(way.cost)
    }

    /// The standing position nearest to `target`.
    pub(super) fn goal(&mut self, graph: &Graph, target: Vec2) -> Option<Place> {
        remembered(&mut self.goals, (graph.terrain.fingerprint, target), || graph.nearest(target))
    }

    /// The place nearest to `target` that can be reached from `from`.
    pub(super) fn substitute(&mut self, graph: &Graph, from: Place, target: Vec2, avoided: &[EdgeId]) -> Place {
        let find = || {
            let reached = graph.connected(from.node, false, avoided);
            let places = graph.nodes().iter().filter(|node| reached[node.id().index()]).map(|node| node.nearest(target));
            nearest_to(target, places).unwrap_or(from)
        };
        if avoided.is_empty() { remembered(&mut self.substitutes, (graph.stamp, from.node, target), find) } else { find() }
    }
}

fn remembered<K: PartialEq, V: Copy>(memory: &mut Vec<(K, V)>, key: K, find: impl FnOnce() -> V) -> V {
    if let Some((_, value)) = memory.iter().find(|entry| entry.0 == key) {
        return *value;
    }
    let value = find();
    memory.truncate(REMEMBERED - 1);
    memory.insert(0, (key, value));
    value
}
