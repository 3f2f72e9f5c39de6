//! Has a pilot take the edges in the game, the riskiest first, for as long as there is time.

use super::controls::{Controls, LAST_SECOND};
use super::scouting::Scouting;
use super::verdicts::{Verdicts, can_rehearse, ends_on, fingerprint};
use crate::author::trace::Takes;
use crate::formats::Purpose;
use crate::nav::{Edge, EdgeKind, FollowerState, Graph, Handling, Pilot, Planner, Terrain, build_graph};
use crate::sim::{Input, Side};

/// The share of a drill that is over when rehearsing begins.
const BEGUN: f64 = 0.45;

/// The share of the time that is left which goes to the graph's own edges before any scouting.
const BEFORE_SCOUTING: f64 = 0.6;

/// An edge with less than this many strides to spare is risky.
const RISKY: f64 = 3.0;

/// An edge that has failed is tried this many times in all.
const MOST_TRIES: usize = 3;

/// How long a pilot may take to line up, and to find its feet after an edge, in seconds.
const LINING_UP: f64 = 3.0;
const AFTERMATH: f64 = 0.5;

pub(super) async fn rehearse(controls: &mut Controls, graph: &Graph) -> Verdicts {
    let (terrain, level) = (&*graph.terrain, controls.level());
    let mut edges = Vec::from_iter(graph.edges().iter().filter(|edge| can_rehearse(terrain, edge, &level)));
    edges.sort_by(|a, b| spare(terrain, a).total_cmp(&spare(terrain, b)));
    let (began, count) = (controls.seconds(), edges.len() as f64);
    let mut waiting = edges.into_iter().enumerate();
    for last_second in [began + BEFORE_SCOUTING * (LAST_SECOND - began), LAST_SECOND] {
        while controls.seconds() < last_second
            && let Some((index, edge)) = waiting.next()
        {
            let share =
                (0.8 * index as f64 / count).max((controls.seconds() - began) / (LAST_SECOND - began));
            controls.show_progress(BEGUN + (1.0 - BEGUN) * share);
            let tries =
                if edge.is_tight { MOST_TRIES } else { 1 + usize::from(spare(terrain, edge) < RISKY) };
            rehearse_edge(controls, graph, edge, tries).await;
        }
        let verdicts = verdicts(controls, graph);
        let mut scouting = Scouting::new(graph, &verdicts);
        while let Some(edge) = scouting.next_find(controls).await {
            if rehearse_edge(controls, graph, &edge, MOST_TRIES).await {
                scouting.trust(edge);
            }
        }
        if waiting.len() == 0 {
            break;
        }
    }
    verdicts(controls, graph)
}

fn verdicts(controls: &Controls, graph: &Graph) -> Verdicts {
    Verdicts::new(graph, &controls.line.with_rows(|rows| Takes::new(rows.iter().copied(), &graph.terrain)))
}

/// About how many strides of error `edge` forgives. Games differ most in what is not a plain jump or fall.
fn spare(terrain: &Terrain, edge: &Edge) -> f64 {
    let (node, landing) = (terrain.node(edge.to.node), edge.to.position.x);
    let brinks = Side::BOTH.into_iter().filter(|&side| !node.has_wall(side));
    let depth = brinks.map(|side| (node.limit(side) - landing).abs()).fold(f64::MAX, f64::min);
    let room =
        (depth - terrain.profile().ledge_inset).min(edge.take_off_window.width()) / terrain.gait().stride();
    let presses =
        edge.inputs.windows(2).filter(|pair| pair[1].with(pair[0], false).has(Input::JUMP | Input::DASH));
    let is_plain = matches!(edge.kind, EdgeKind::Jump | EdgeKind::Fall) && presses.count() == 0;
    room.min(2.0 * RISKY)
        - if edge.is_tight {
            4.0 * RISKY
        } else if is_plain {
            0.0
        } else {
            RISKY
        }
}

/// Tries `edge` so many times, and more often if it fails. Returns whether it never did.
async fn rehearse_edge(controls: &mut Controls, graph: &Graph, edge: &Edge, tries: usize) -> bool {
    let (alone, mut has_failed) = (build_graph(graph.terrain.clone(), vec![edge.clone()]), false);
    for attempt in 0..MOST_TRIES {
        if attempt >= tries && !has_failed || (attempt > 0 && controls.seconds() > LAST_SECOND + LINING_UP) {
            break;
        }
        has_failed |= !attempt_edge(controls, &alone, edge, attempt).await;
    }
    !has_failed
}

/// Each attempt comes from another place. `graph` has no other edge.
async fn attempt_edge(controls: &mut Controls, graph: &Graph, edge: &Edge, attempt: usize) -> bool {
    let (terrain, window) = (&*graph.terrain, &edge.take_off_window);
    let (node, width) = (terrain.node(edge.from.node), terrain.profile().width);
    let onward = Side::of(edge.start_speed).or(edge.inputs[0].side()).unwrap_or(Side::BOTH[attempt % 2]);
    let back = width / 2.0 + 1.37 * terrain.gait().stride() * attempt as f64;
    let [left, right] = Handling::safe_span(node, width);
    let start = (window.run_up.rest_for(window.aim) - onward.sign() * back).clamp(left, right);
    controls.begin(node.point_at(start), Purpose::Rehearsing(fingerprint(edge))).await;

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
