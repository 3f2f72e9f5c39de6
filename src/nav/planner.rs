//! Answers route questions, and remembers enough that asking again is cheap.

use super::search::{Pending, Search, Surcharge, Way};
use super::terrain::nearest_to;
use super::{EdgeId, Graph, NodeId, Place};
use crate::sim::Vec2;

/// How many searches, and how many answers of each other kind, are remembered.
const REMEMBERED: usize = 8;
/// Fewer nodes than this are quicker to go through again than to remember.
const MANY_NODES: usize = 64;

/// Finds routes. Keep one, and give it to every follower: those with the same target then share
/// one search. It may serve several graphs, and holds nothing that needs saving.
#[derive(Debug, Default)]
pub struct Planner {
    /// In each list, the most recently used comes first.
    searches: Vec<Search>,
    /// By terrain and target.
    goals: Vec<((u64, Vec2), Option<Place>)>,
    ranges: Vec<Range>,
    /// The steps that followers may still take; none for no limit.
    budget: Option<usize>,
    pub(crate) searches_made: u64,
}

/// All that can be reached from some nodes.
#[derive(Debug)]
struct Range {
    stamp: u64,
    /// For each node, whether it is one of those.
    origins: Vec<bool>,
    nodes: Vec<NodeId>,
    /// The last target asked about, and the place in range that is nearest to it.
    answer: (Vec2, Place),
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

    /// Lets followers take about `steps` steps of search between them until this is called again. Call
    /// it before each tick to keep a long route from causing a hitch: 10,000 steps take about 1 ms.
    ///
    /// A follower whose search is not done keeps to its old route, or waits in
    /// [`FollowerState::Planning`](crate::FollowerState::Planning). How long it waits depends on what
    /// the planner remembers, so a game that needs exact replays sets no budget.
    pub fn set_budget(&mut self, steps: usize) {
        self.budget = Some(steps);
    }

    pub(crate) fn route_between(&mut self, graph: &Graph, from: Place, to: Place) -> Option<Route> {
        let way = self.way(graph, from, to)?;
        let (mut route, mut x) = (Route { edges: Vec::new(), cost: 0.0 }, from.position.x);
        self.searches[0].trace(graph, way, |index| {
            let edge = &graph.edges()[index];
            route.edges.push(edge.id);
            route.cost += graph.walk_cost(x, edge.from.position.x) + graph.cost(index);
            x = edge.to.position.x;
        });
        route.cost += graph.walk_cost(x, to.position.x);
        Some(route)
    }

    /// Ranks places by how good they are for getting to `to`. On a budget it does not search.
    pub(super) fn rank(&mut self, graph: &Graph, from: Place, to: Place) -> f64 {
        let route = self.budget.is_none().then(|| self.route_between(graph, from, to)).flatten();
        route.map_or(1e9 + from.position.distance(to.position) / graph.terrain.gait().stride(), |route| {
            route.cost
        })
    }

    fn way(&mut self, graph: &Graph, from: Place, to: Place) -> Option<Way> {
        self.search(graph, from, to, &[]).way_from(graph, from, &mut { usize::MAX }).ok()?
    }

    /// Whether there is a route. If so, the quickest replaces `route`, last edge first.
    pub(super) fn plan(
        &mut self,
        graph: &Graph,
        from: Place,
        to: Place,
        surcharges: &[Surcharge],
        route: &mut Vec<(EdgeId, u32)>,
    ) -> Result<bool, Pending> {
        // The search that all share gives the same route, unless that takes a surcharged edge.
        let exists = self.plan_with(graph, from, to, &[], route)?;
        if !exists || !route.iter().any(|(id, _)| surcharges.iter().any(|each| each.edge == *id)) {
            return Ok(exists);
        }
        route.clear();
        self.plan_with(graph, from, to, surcharges, route)
    }

    fn plan_with(
        &mut self,
        graph: &Graph,
        from: Place,
        to: Place,
        surcharges: &[Surcharge],
        route: &mut Vec<(EdgeId, u32)>,
    ) -> Result<bool, Pending> {
        let mut steps = Some(self.budget.unwrap_or(usize::MAX)).filter(|&steps| steps > 0).ok_or(Pending)?;
        let search = self.search(graph, from, to, surcharges);
        let way = search.way_from(graph, from, &mut steps);
        if let Ok(Some(way)) = way {
            route.clear();
            // Passing a stop is quicker than settling one.
            steps = steps.saturating_sub(
                search.trace(graph, way, |edge| route.push((graph.ids[edge], edge as u32))) / 2,
            );
            route.reverse();
        }
        self.budget = self.budget.map(|_| steps);
        way.map(|way| way.is_some())
    }

    fn search(&mut self, graph: &Graph, from: Place, to: Place, surcharges: &[Surcharge]) -> &mut Search {
        if recall(&mut self.searches, |search| search.is_for(graph, to, surcharges)).is_none() {
            let spare = if self.searches.len() == REMEMBERED { self.searches.pop() } else { None };
            remember(&mut self.searches, spare.unwrap_or_default());
            self.searches[0].restart(graph, from, to, surcharges);
            self.searches_made += 1;
        }
        &mut self.searches[0]
    }

    /// The standing position nearest to `target`.
    #[inline]
    pub(super) fn goal(&mut self, graph: &Graph, target: Vec2) -> Option<Place> {
        let key = (graph.terrain.fingerprint, target);
        if recall(&mut self.goals, |entry| entry.0 == key).is_none() {
            remember(&mut self.goals, (key, graph.nearest(target)));
        }
        self.goals[0].1
    }

    /// The place nearest to `target` that can be reached from `from`.
    pub(super) fn substitute(
        &mut self,
        graph: &Graph,
        from: Place,
        target: Vec2,
        surcharges: &[Surcharge],
    ) -> Place {
        let avoided: Vec<EdgeId> =
            surcharges.iter().filter(|each| each.closes()).map(|each| each.edge).collect();
        let nearest = |nodes: &[NodeId]| {
            nearest_to(target, nodes.iter().map(|&node| graph.terrain.node(node).nearest(target)))
                .unwrap_or(from)
        };
        let fits = |range: &Range| {
            avoided.is_empty() && range.stamp == graph.stamp && range.origins[from.node.index()]
        };
        if let Some(range) = recall(&mut self.ranges, fits) {
            if range.answer.0 != target {
                range.answer = (target, nearest(&range.nodes));
            }
            return range.answer.1;
        }
        let mut nodes = graph.flood(from.node, false, &avoided).1;
        nodes.sort_unstable();
        let place = nearest(&nodes);
        self.budget = self.budget.map(|steps| steps.saturating_sub(4 * nodes.len()));
        if avoided.is_empty() && nodes.len() >= MANY_NODES {
            let origins = graph.mutual(from.node);
            remember(&mut self.ranges, Range { stamp: graph.stamp, origins, nodes, answer: (target, place) });
        }
        place
    }
}

/// Brings the entry that `fits` to the front.
#[inline]
fn recall<T>(memory: &mut [T], fits: impl Fn(&T) -> bool) -> Option<&mut T> {
    let index = memory.iter().position(fits)?;
    if index > 0 {
        memory[..=index].rotate_right(1);
    }
    memory.first_mut()
}

fn remember<T>(memory: &mut Vec<T>, entry: T) {
    memory.truncate(REMEMBERED - 1);
    memory.insert(0, entry);
}
