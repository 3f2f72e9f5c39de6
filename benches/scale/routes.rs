//! Long routes, beside the `pathfinding` crate's A* and the `fast_paths` crate's contraction hierarchy.

use std::time::Duration;

use fast_paths::{FastGraph, InputGraph, PathCalculator};
use hopgraph::{Edge, Graph, Place, Planner};

use crate::{place, timed};

const ROUTES: usize = 200;
/// Each searcher is timed on all the routes this many times, by turns, and its best counts.
const ROUNDS: usize = 3;
/// The other crates need whole numbers: this many to a tick.
const PARTS: f64 = 1e6;
/// How far their costs may be from ours for that, in ticks.
const ROUNDING: f64 = 0.01;

pub fn measure(graph: &Graph) {
    let pairs = far_pairs(graph);
    let a_star = AStar::new(graph);
    let mut contracted = None;
    let preparing = timed(|| contracted = Some(Contracted::new(graph)));
    let mut contracted = contracted.unwrap();
    let mut planner = Planner::new();
    let mut searchers: [&mut dyn FnMut(Place, Place) -> f64; 3] = [
        &mut |from, to| planner.route(graph, from.position, to.position).unwrap().cost,
        &mut |from, to| a_star.cost(from, to),
        &mut |from, to| contracted.cost(from, to),
    ];
    let mut times = [Duration::MAX; 3];
    let mut costs = [Vec::new(), Vec::new(), Vec::new()];
    for _ in 0..ROUNDS {
        for (index, search) in searchers.iter_mut().enumerate() {
            let time = timed(|| costs[index] = pairs.iter().map(|&[from, to]| search(from, to)).collect());
            times[index] = times[index].min(time / ROUTES as u32);
        }
    }
    for (ours, theirs) in costs[1..].iter().flat_map(|theirs| costs[0].iter().zip(theirs)) {
        assert!((ours - theirs).abs() < ROUNDING, "{ours} and {theirs}");
    }
    let [ours, by_a_star, by_fast_paths] = times;
    println!(
        "  a route of {:.0} ticks: {ours:.0?}; A*: {by_a_star:.0?}, {:.0}x that; fast_paths: {by_fast_paths:.0?} after \
         {preparing:.1?} to prepare, and ours is {:.2}x that",
        costs[0].iter().sum::<f64>() / ROUTES as f64,
        by_a_star.div_duration_f64(ours),
        ours.div_duration_f64(by_fast_paths),
    );
    measure_closing(graph, &pairs);
}

/// Closes an edge in the middle of each route, and asks for the route again.
fn measure_closing(graph: &Graph, pairs: &[[Place; 2]]) {
    let mut graph = graph.clone();
    let mut planner = Planner::new();
    let mut times = Vec::new();
    for [from, to] in pairs.iter().map(|pair| pair.map(|place| place.position)) {
        let edges = planner.route(&graph, from, to).unwrap().edges;
        let middle = edges[edges.len() / 2];
        times.push(timed(|| {
            graph.set_enabled(middle, false).unwrap();
            planner.route(&graph, from, to);
        }));
        graph.set_enabled(middle, true).unwrap();
    }
    times.sort();
    println!(
        "  closing an edge of it, and the next route: {:.0?}, and {:.0?} at worst",
        times[ROUTES / 2],
        times[ROUTES - 1]
    );
}

/// Places that have a route between them, and are at least half as far apart as any such are found to be.
fn far_pairs(graph: &Graph) -> Vec<[Place; 2]> {
    const SAMPLES: usize = 5 * ROUTES;
    let mut planner = Planner::new();
    let pairs = (0..).map(|k| [k, k * k + 77].map(|k| graph.nearest(place(graph, k)).unwrap()));
    let mut joined = pairs.filter(|[from, to]| planner.route(graph, from.position, to.position).is_some());
    let span = |[from, to]: &[Place; 2]| from.position.distance(to.position);
    let widest = joined.by_ref().take(SAMPLES).map(|pair| span(&pair)).fold(0.0, f64::max);
    joined.filter(|pair| span(pair) > widest / 2.0).take(ROUTES).collect()
}

fn stride(graph: &Graph) -> f64 {
    graph.profile().run_speed / f64::from(graph.world().tick_rate())
}

fn walk(graph: &Graph, from: Place, to: Place) -> usize {
    ((from.position.x - to.position.x).abs() / stride(graph) * PARTS) as usize
}

/// A search over the landings of edges.
struct AStar<'a> {
    graph: &'a Graph,
    /// For each node, the indices of the edges that start there.
    leaving: Vec<Vec<usize>>,
    /// The most that is sure for a heuristic: nothing is faster across, up or down than this, in px a tick.
    speeds: [f64; 3],
}

impl<'a> AStar<'a> {
    const START: usize = usize::MAX;
    const END: usize = usize::MAX - 1;

    fn new(graph: &'a Graph) -> Self {
        let mut leaving = vec![Vec::new(); graph.nodes().len()];
        for (index, edge) in graph.edges().iter().enumerate() {
            leaving[edge.from.node.0 as usize].push(index);
        }
        let fastest = |gain: fn(&Edge) -> f64| {
            graph.edges().iter().map(|edge| gain(edge) / edge.cost).fold(0.0, f64::max)
        };
        let speeds = [
            fastest(|edge| (edge.to.position.x - edge.from.position.x).abs()).max(stride(graph)),
            // A walk may be up or down a slope.
            fastest(|edge| edge.from.position.y - edge.to.position.y).max(stride(graph)),
            fastest(|edge| edge.to.position.y - edge.from.position.y).max(stride(graph)),
        ];
        Self { graph, leaving, speeds }
    }

    fn cost(&self, from: Place, to: Place) -> f64 {
        let Self { graph, ref leaving, speeds: [across, up, down] } = *self;
        let at = |state: usize| match state {
            Self::START => from,
            Self::END => to,
            edge => graph.edges()[edge].to,
        };
        let successors = |&state: &usize| {
            let here = at(state);
            let edges = leaving[here.node.0 as usize].iter().map(move |&index| {
                let edge = &graph.edges()[index];
                (index, walk(graph, here, edge.from) + (edge.cost * PARTS) as usize)
            });
            edges.chain((here.node == to.node).then(|| (Self::END, walk(graph, here, to))))
        };
        let heuristic = |&state: &usize| {
            let left = to.position - at(state).position;
            ((left.x.abs() / across).max(-left.y / up).max(left.y / down) * PARTS * 0.9999) as usize
        };
        let found =
            pathfinding::prelude::astar(&Self::START, successors, heuristic, |&state| state == Self::END);
        found.unwrap().1 as f64 / PARTS
    }
}

/// A hierarchy over both ends of each edge.
struct Contracted<'a> {
    graph: &'a Graph,
    /// For each node, the ends on it from left to right, each with its vertex.
    ends: Vec<Vec<(Place, usize)>>,
    prepared: FastGraph,
    calculator: PathCalculator,
}

impl<'a> Contracted<'a> {
    fn new(graph: &'a Graph) -> Self {
        let mut input = InputGraph::new();
        let mut ends = vec![Vec::new(); graph.nodes().len()];
        for (index, edge) in graph.edges().iter().enumerate() {
            ends[edge.from.node.0 as usize].push((edge.from, 2 * index));
            ends[edge.to.node.0 as usize].push((edge.to, 2 * index + 1));
            input.add_edge(2 * index, 2 * index + 1, (edge.cost * PARTS) as usize);
        }
        for on_node in &mut ends {
            on_node.sort_by(|a, b| a.0.position.x.total_cmp(&b.0.position.x));
            for pair in on_node.windows(2) {
                // The crate drops what costs nothing.
                input.add_edge_bidir(pair[0].1, pair[1].1, walk(graph, pair[0].0, pair[1].0) + 1);
            }
        }
        input.freeze();
        let prepared = fast_paths::prepare(&input);
        Self { graph, ends, calculator: fast_paths::create_calculator(&prepared), prepared }
    }

    fn cost(&mut self, from: Place, to: Place) -> f64 {
        let [sources, targets] = [from, to].map(|place| {
            let on_node = &self.ends[place.node.0 as usize];
            let right = on_node.partition_point(|end| end.0.position.x < place.position.x);
            let beside = on_node.iter().take(right + 1).skip(right.saturating_sub(1));
            beside.map(|&(end, vertex)| (vertex, walk(self.graph, place, end))).collect()
        });
        let path = self.calculator.calc_path_multiple_sources_and_targets(&self.prepared, sources, targets);
        path.unwrap().get_weight() as f64 / PARTS
    }
}
