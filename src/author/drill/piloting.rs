//! Has a pilot take one edge in the game.

use std::sync::Arc;

use super::controls::Controls;
use super::verdicts::ends_on;
use crate::formats::Purpose;
use crate::nav::{Edge, FollowerState, Pilot, Planner, Terrain, build_graph};
use crate::sim::Side;

/// How long a pilot may take to line up, and to find its feet after an edge, in seconds.
const LINING_UP: f64 = 3.0;
const AFTERMATH: f64 = 0.5;

/// Returns whether the body got across. Each of the first three attempts comes from another place.
pub(super) async fn attempt_edge(
    controls: &mut Controls,
    terrain: &Arc<Terrain>,
    edge: &Edge,
    attempt: usize,
    purpose: Purpose,
) -> bool {
    let (graph, window) = (&build_graph(terrain.clone(), vec![edge.clone()]), &edge.take_off_window);
    let (node, width) = (terrain.node(edge.from.node), terrain.profile().width);
    let onward = Side::of(edge.start_speed).or(edge.inputs[0].side()).unwrap_or(Side::BOTH[attempt % 2]);
    let [left, right] = node.safe_span(width);
    let nearest = (window.run_up.rest_for(window.aim) - onward.sign() * width / 2.0).clamp(left, right);
    let further = [0.0, 1.37, 4.7][attempt % 3] * terrain.gait().stride();
    let start = (nearest - onward.sign() * further).clamp(left, right);
    controls.begin(node.point_at(start), purpose).await;

    let (mut pilot, mut planner) = (Pilot::new(), Planner::new());
    pilot.set_target(edge.to.position);
    let (mut ticks_left, mut has_begun, mut is_over) = (controls.ticks(LINING_UP), false, false);
    while ticks_left > 0 && !controls.is_over() {
        let input = pilot.step_in(graph, &mut planner, controls.seen(), &controls.level());
        match (pilot.state() == FollowerState::OnEdge(edge.id), has_begun, is_over) {
            (true, _, true) => break,
            (true, false, _) => (has_begun, ticks_left) = (true, 2 * edge.inputs.len() + controls.ticks(1.0)),
            (false, true, false) => (is_over, ticks_left) = (true, controls.ticks(AFTERMATH)),
            _ => {}
        }
        controls.press(input).await;
        if ends_on(terrain, controls.take(), edge.to.node) {
            return true;
        }
        ticks_left -= 1;
    }
    false
}
