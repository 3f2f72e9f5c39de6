//! The trip that a pilot would make, for a game to judge or to draw.

use super::Pilot;
use super::cache::PilotGraph;
use crate::nav::graph::{Graph, Place};
use crate::nav::route::{Air, FlightSearch, Planner, Route};
use crate::sim::{LevelState, Vec2};

/// A trip that has not been made yet.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Preview {
    /// The edges, and the time that the trip takes.
    pub route: Route,
    /// The line that the feet follow, from the start to the place where they stop.
    pub points: Vec<Vec2>,
}

impl Pilot {
    /// The trip of a pilot that sets out now from the standing position nearest to `from`. It returns none if that
    /// would end with no route.
    pub fn preview(
        graph: &Graph,
        planner: &mut Planner,
        [from, target]: [Vec2; 2],
        level: &LevelState,
    ) -> Option<Preview> {
        let route = planner.route_in(graph, from, target, level)?;
        if let Some(airspace) = &graph.terrain.airspace {
            let from = airspace.nearest(from, level)?;
            let path = FlightSearch::path(Air { world: graph.world(), airspace, state: level }, from, target);
            let corners = path.waypoints.iter().rev().map(|waypoint| waypoint.at);
            return Some(Preview { route, points: [from].into_iter().chain(corners).collect() });
        }
        let (mut here, end) = (graph.nearest_in(from, level)?, graph.nearest_in(target, level)?);
        if PilotGraph::new(graph).is_apart(graph.position(end, level), target) {
            return None;
        }
        let mut points = Vec::new();
        for edge in route.edges.iter().filter_map(|&id| graph.edge(id)) {
            points.extend(walk(graph, [here, edge.from], level));
            points.extend(graph.path(edge));
            here = edge.to;
        }
        points.extend(walk(graph, [here, end], level));
        points.dedup();
        Some(Preview { route, points })
    }
}

impl PilotGraph<'_> {
    /// Whether a body that stands at `feet` is neither beside `target` nor beneath it.
    pub(super) fn is_apart(&self, feet: Vec2, target: Vec2) -> bool {
        let (by, handling, world) = (target - feet, &self.cache.handling, self.world());
        let is_overhead =
            || world.is_clear(feet, feet + Vec2::new(0.0, by.y + self.profile().height * world.down()));
        by.x.abs() > handling.beside
            || (by.y.abs() > handling.size && (by.y * world.down() > 0.0 || !is_overhead()))
    }
}

/// The line along a node from one place on it to another.
fn walk(graph: &Graph, [from, to]: [Place; 2], level: &LevelState) -> Vec<Vec2> {
    let (node, [start, end]) = (graph.terrain.node(from.node), [from, to].map(|place| place.position.x));
    let mut points = node.points_between(start.min(end), start.max(end));
    if start > end {
        points.reverse();
    }
    let shift = graph.terrain.shift(node, level.time());
    points.into_iter().map(|point| point + shift).collect()
}
