//! Long routes, against the `pathfinding` crate's A* over the same edge ends.

use std::time::Duration;

use hopgraph::{Graph, Place, Planner};

use crate::{place, timed};

const ROUTES: usize = 100;
/// A* needs whole numbers: this many to a tick.
const PARTS: f64 = 1e6;

pub fn measure(graph: &Graph) {
    let stride = graph.profile().run_speed / f64::from(graph.world().tick_rate());
    let walk = |a: Place, b: Place| ((a.position.x - b.position.x).abs() / stride * PARTS) as u64;
    let mut leaving = vec![Vec::new(); graph.nodes().len()];
    graph.edges().iter().enumerate().for_each(|(index, edge)| leaving[edge.from.node.0 as usize].push(index));
    // The heuristic is the most that is sure: no edge is faster across, up or down than the fastest one.
    let fastest = |gain: fn(&hopgraph::Edge) -> f64| {
        graph.edges().iter().map(|edge| gain(edge) / edge.cost).fold(0.0, f64::max)
    };
    let across = fastest(|edge| (edge.to.position.x - edge.from.position.x).abs()).max(stride);
    let up = fastest(|edge| edge.from.position.y - edge.to.position.y);
    let down = fastest(|edge| edge.to.position.y - edge.from.position.y);
    let (start, end) = (usize::MAX, usize::MAX - 1);
    let a_star = |from: Place, to: Place| {
        let at = |state: usize| {
            graph.edges().get(state).map_or(if state == start { from } else { to }, |edge| edge.to)
        };
        let successors = |&state: &usize| {
            let here = at(state);
            let edges = leaving[here.node.0 as usize].iter().map(move |&index| {
                (index, walk(here, graph.edges()[index].from) + (graph.edges()[index].cost * PARTS) as u64)
            });
            edges.chain((here.node == to.node).then(|| (end, walk(here, to))))
        };
        let heuristic = |&state: &usize| {
            let left = to.position - at(state).position;
            ((left.x.abs() / across).max(-left.y / up).max(left.y / down) * PARTS * 0.9999) as u64
        };
        pathfinding::prelude::astar(&start, successors, heuristic, |&state| state == end)
            .map(|(_, cost)| cost as f64 / PARTS)
    };

    let width = graph.nodes().last().unwrap().place(0.0).position.x;
    let pairs =
        (0..).map(|k| [place(graph, k), place(graph, k * k + 77)].map(|point| graph.nearest(point).unwrap()));
    let (mut planner, mut ours, mut theirs, mut edges) = (Planner::new(), Duration::ZERO, Duration::ZERO, 0);
    for (index, [from, to]) in pairs
        .filter(|[from, to]| from.position.distance(to.position) > width / 2.0)
        .take(ROUTES + 10)
        .enumerate()
    {
        let (mut route, mut cost) = (None, None);
        let times = [
            timed(|| route = planner.route(graph, from.position, to.position)),
            timed(|| cost = a_star(from, to)),
        ];
        assert!(
            (route.as_ref().map_or(-1.0, |route| route.cost) - cost.unwrap_or(-1.0)).abs() < 0.01,
            "{route:?} and {cost:?}"
        );
        // The first few give the planner its memory.
        if index >= 10 {
            (ours, theirs, edges) =
                (ours + times[0], theirs + times[1], edges + route.map_or(0, |route| route.edges.len()));
        }
    }
    let each = |time| time / ROUTES as u32;
    println!(
        "  a route of {} edges: {:.0?}; A*: {:.0?}, {:.1}x",
        edges / ROUTES,
        each(ours),
        each(theirs),
        theirs.div_duration_f64(ours)
    );
}
