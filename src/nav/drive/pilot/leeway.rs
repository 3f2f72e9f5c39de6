//! How much slower than its own speed an edge may be taken, so that a pilot need not go back for a run-up.

use super::cache::PilotGraph;
use crate::nav::graph::{Edge, EdgeKind};

/// The shares of the edge's speed that are tried, in turn. Each is allowed if the next one still lands well.
const SHARES: [f64; 6] = [1.0, 0.85, 0.7, 0.5, 0.3, 0.1];

/// For how many more ticks than the edge's own a slower body may fly.
const OVERTIME: usize = 10;

/// The least speed with which a take-off at the column `at` lands well, in px/s.
pub(super) fn least_speed(graph: &PilotGraph, edge: &Edge, at: f64) -> f64 {
    let is_plain = matches!(edge.kind, EdgeKind::Jump | EdgeKind::Fall) && edge.conditions.is_empty();
    if !is_plain || edge.is_tight || edge.start_speed == 0.0 {
        return edge.start_speed.abs();
    }
    let slower =
        SHARES[1..].iter().take_while(|&&share| lands_well(graph, edge, at, share * edge.start_speed));
    SHARES[slower.count().saturating_sub(1)] * edge.start_speed.abs()
}

fn lands_well(graph: &PilotGraph, edge: &Edge, at: f64, speed: f64) -> bool {
    let (terrain, handling, level) = (&*graph.terrain, &graph.cache.handling, graph.world().start());
    let Some(mut body) = terrain.world.stand(terrain.node(edge.from.node).point_at(at), speed, &level) else {
        return false;
    };
    let (last, mut has_left) = (edge.inputs[edge.inputs.len() - 1], false);
    for &input in edge.inputs.iter().chain([&last; OVERTIME]) {
        terrain.world.step(&mut body, input);
        has_left |= !body.on_ground();
        if has_left && body.on_ground() {
            break;
        }
    }
    let (node, x, own) = (terrain.node(edge.to.node), body.position.x, edge.to.position.x);
    let room =
        handling.footing + handling.inset + handling.gait.stride() + graph.profile().margin * (x - at).abs();
    let [left, right] = node.safe_span(room);
    let is_inside = (left.min(own)..=right.max(own)).contains(&x);
    is_inside && terrain.node_under(&body, &level) == Some(node.id())
}
