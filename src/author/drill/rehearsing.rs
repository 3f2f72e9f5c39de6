//! Has a pilot take the edges in the game, the riskiest first, for as long as there is time.

use std::collections::BTreeSet;
use std::ops::Range;

use super::controls::{Controls, LAST_SECOND};
use super::piloting::attempt_edge;
use super::scouting::{Scouting, Tries};
use super::verdicts::{Verdicts, can_rehearse, fingerprint};
use crate::author::trace::Takes;
use crate::formats::Purpose;
use crate::nav::{Edge, EdgeKind, Graph, Node, NodeId, Terrain};
use crate::sim::{Input, Side};

/// The share of a drill that is over when rehearsing begins.
const BEGUN: f64 = 0.45;

/// Scouting takes long, so it waits for the graph's own edges, but only for a share of the time that is left. That for a
/// stand-in waits for the vital edges, and that across gaps for all.
const BEFORE_STAND_INS: f64 = 0.45;
const BEFORE_SCOUTING: f64 = 0.6;

/// A way round an edge is looked for from this many nodes.
const NEARBY: usize = 30;

/// An edge with less than this many strides to spare is risky.
const RISKY: f64 = 3.0;

/// An edge that has failed is tried this many times in all.
const MOST_TRIES: usize = 3;

/// The tries at one edge may go on for this many seconds after the last.
const OVERTIME: f64 = 3.0;

pub(super) async fn rehearse(controls: &mut Controls, graph: &Graph) -> Verdicts {
    let (terrain, level) = (&*graph.terrain, controls.level());
    let home =
        terrain.nearest_safe(controls.home, &level).map(|place| graph.flood(place.node, false, |_| true).0);
    let is_remote = |node: NodeId| home.as_ref().is_some_and(|reached| !reached[node.index()]);
    let mut edges = Vec::from_iter(graph.edges().iter().filter(|edge| can_rehearse(terrain, edge, &level)));
    let is_vital = |edge: &Edge| !is_remote(edge.from.node) && (edge.is_tight || !has_way_round(graph, edge));
    edges.sort_by(|a, b| spare(terrain, a).total_cmp(&spare(terrain, b)));
    edges.sort_by_cached_key(|edge| {
        (is_remote(edge.from.node), !edge.is_tight, !is_vital(edge), edge.kind == EdgeKind::Fall)
    });
    let mut nodes = Vec::from_iter(graph.nodes().iter().filter(|node| node.is_safe()).map(Node::id));
    nodes.sort_by_key(|&node| is_remote(node));

    let first_round = edges.iter().map(|&edge| (edge, 0..if edge.is_tight { MOST_TRIES } else { 1 }));
    let risky = edges.iter().filter(|edge| !edge.is_tight && spare(terrain, edge) < RISKY);
    let rounds = Vec::from_iter(first_round.chain(risky.map(|&edge| (edge, 1..2))));
    let (began, count, mut failed) = (controls.seconds(), rounds.len() as f64, BTreeSet::new());
    let (mut unscouted, mut unreplaced, tries_made) = (Some(nodes), Vec::new(), &mut Tries::new());
    for (index, (edge, tries)) in rounds.into_iter().enumerate() {
        let spent = (controls.seconds() - began) / (LAST_SECOND - began);
        controls.show_progress(BEGUN + (1.0 - BEGUN) * spent.max(0.8 * index as f64 / count));
        if spent > BEFORE_STAND_INS || index >= edges.len() || !is_vital(edge) {
            replace(controls, graph, std::mem::take(&mut unreplaced), tries_made).await;
        }
        if let Some(nodes) = unscouted.take_if(|_| spent > BEFORE_SCOUTING || index == edges.len()) {
            scout(controls, graph, &nodes, None, tries_made).await;
        }
        if controls.seconds() < LAST_SECOND
            && !failed.contains(&edge.id)
            && !rehearse_edge(controls, graph, edge, tries).await
        {
            failed.insert(edge.id);
            unreplaced.push(edge);
        }
    }
    replace(controls, graph, unreplaced, tries_made).await;
    scout(controls, graph, &unscouted.unwrap_or_default(), None, tries_made).await;
    verdicts(controls, graph)
}

/// Whether a few other edges join the nodes of `edge`.
fn has_way_round(graph: &Graph, edge: &Edge) -> bool {
    let mut nodes = vec![edge.from.node];
    for next in 0..NEARBY {
        let Some(&from) = nodes.get(next).filter(|_| !nodes.contains(&edge.to.node)) else { break };
        for (index, node) in graph.onward(from, None, false) {
            if graph.edges()[index].id != edge.id && !nodes.contains(&node) {
                nodes.push(node);
            }
        }
    }
    nodes.contains(&edge.to.node)
}

/// Looks for a stand-in for each of the edges that have `failed`, first for those that lead to the most.
async fn replace(controls: &mut Controls, graph: &Graph, mut failed: Vec<&Edge>, tries: &mut Tries) {
    failed.sort_by_cached_key(|edge| {
        graph.flood(edge.from.node, false, |index| graph.edges()[index].id != edge.id).1.len()
    });
    for edge in failed {
        scout(controls, graph, &[edge.from.node], Some(edge), tries).await;
    }
}

/// Looks for moves from `nodes` that close gaps, or only for one that stands in for an edge that has `failed`.
async fn scout(
    controls: &mut Controls,
    graph: &Graph,
    nodes: &[NodeId],
    failed: Option<&Edge>,
    tries: &mut Tries,
) {
    let mut scouting = Scouting::new(graph, &verdicts(controls, graph), nodes, failed);
    while let Some(edge) = scouting.next_find(controls, tries).await {
        if rehearse_edge(controls, graph, &edge, 0..MOST_TRIES).await {
            scouting.trust(edge);
        }
    }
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

/// Makes these `tries` at `edge`, and all the later ones if it fails. Returns whether it never did.
async fn rehearse_edge(controls: &mut Controls, graph: &Graph, edge: &Edge, tries: Range<usize>) -> bool {
    let (purpose, mut has_failed) = (Purpose::Rehearsing(fingerprint(edge)), false);
    for attempt in tries.start..MOST_TRIES {
        let is_late = attempt > tries.start && controls.seconds() > LAST_SECOND + OVERTIME;
        if is_late || !(has_failed || tries.contains(&attempt)) {
            break;
        }
        has_failed |= !attempt_edge(controls, &graph.terrain, edge, attempt, purpose).await;
    }
    !has_failed
}
