//! Bakes some of a graph again: it finds the edges to add to those that the graph has.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::doubts::doubts;
use super::explore::Exploration;
use super::proof::prove;
use super::prune::{Chains, Pruner};
use super::search::Search;
use super::setup::Setup;
use super::{FoundEdge, crossings_to_find, finished, has_fleeting_ground, kept};
use crate::author::anchor::recording_of;
use crate::author::slices::Meter;
use crate::author::verify::{verify, verify_untimed};
use crate::formats::Recording;
use crate::nav::{Edge, EdgeId, EdgeKind, Graph, Node, NodeId, Origin};

/// The nodes to search from, each with the columns of the take-offs that matter.
pub(in crate::author) type Sources = BTreeMap<NodeId, RangeInclusive<f64>>;

/// The edges from `sources` that a bake would keep beside those of `graph`. They have no ids.
///
/// Whether a narrow move is found depends on the other take-offs of its search. So a source is searched whole, as a bake
/// searches it, if it has no way to one of `wanted`, or has gained one to any other node.
pub(in crate::author) async fn mend(
    setup: &Setup,
    graph: &Graph,
    (sources, wanted): (&Sources, &[NodeId]),
    meter: &Meter,
) -> Vec<Edge> {
    let terrain = &*setup.terrain;
    // A bake goes by no link, since a game may take that away.
    let edges = || graph.edges().iter().filter(|edge| edge.kind != EdgeKind::Link);
    let [mut safe, mut all] = [(); 2].map(|()| Chains::new(setup));
    for edge in edges() {
        all.add(setup, edge);
        if !edge.is_tight {
            safe.add(setup, edge);
        }
    }
    let (mut finds, mut sources, mut gainers) = (Vec::new(), sources.clone(), Vec::new());
    let mut keep = |found: Vec<FoundEdge>, safe: &mut Chains| {
        for find in found {
            if !find.edge.is_tight {
                safe.add(setup, &find.edge);
            }
            if !finds.iter().any(|known: &FoundEdge| known.recording == find.recording) {
                finds.push(find);
            }
        }
    };
    let is_whole = |node: &Node, columns: &RangeInclusive<f64>| {
        columns.contains(&node.left()) && columns.contains(&node.right())
    };
    for (&id, columns) in &sources {
        let node = terrain.node(id);
        let found =
            further_finds(setup, graph, Exploration::new(setup, node, &[]).within(columns.clone()), meter)
                .await;
        let landings = found.iter().map(|find| find.edge.to.node).filter(|to| !wanted.contains(to));
        if !is_whole(node, columns) && misses_any(&mut all, node, landings) {
            gainers.push(id);
        } else {
            keep(found, &mut safe);
        }
    }
    for (&id, columns) in &mut sources {
        let (node, span) = (terrain.node(id), |id| terrain.world.flip_bounds(terrain.node(id).bounds()));
        let highest = span(id).min.y - terrain.world.greatest_rise();
        let in_range = wanted.iter().copied().filter(|&other| span(other).max.y >= highest);
        if gainers.contains(&id) || (!is_whole(node, columns) && misses_any(&mut safe, node, in_range)) {
            *columns = f64::MIN..=f64::MAX;
            keep(further_finds(setup, graph, Exploration::new(setup, node, &[]), meter).await, &mut safe);
        }
    }
    for (&node, columns) in &sources {
        let targets = doubts(setup, terrain.node(node), &mut safe);
        if !targets.is_empty() {
            let exploration = Exploration::new(setup, terrain.node(node), &targets).within(columns.clone());
            finds.extend(further_finds(setup, graph, exploration, meter).await);
        }
    }
    let mut pruner = Pruner::beside(all, &finds);
    while let Some(work) = pruner.step(setup, &mut finds) {
        meter.spend(work).await;
    }
    let mut finds = kept(finds, &pruner);
    if has_fleeting_ground(setup) {
        finds.extend(edges().map(|edge| as_found(setup, edge)));
        for (node, targets) in crossings_to_find(setup, &finds) {
            if sources.contains_key(&node) {
                let exploration = Exploration::across(setup, terrain.node(node), &targets);
                finds.extend(run(setup, Search::new(exploration), meter).await);
            }
        }
        finds = finished(setup, finds);
    }
    finds.into_iter().map(|find| find.edge).filter(|edge| edge.id == EdgeId(0)).collect()
}

/// Whether `chains` have no way from `node` to one of `others`.
fn misses_any(chains: &mut Chains, node: &Node, others: impl Iterator<Item = NodeId>) -> bool {
    let mut missed = Vec::from_iter(others.filter(|&other| other != node.id()));
    if !missed.is_empty() {
        chains.strike_reached(node.place(0.0), f64::MAX, &mut missed);
    }
    !missed.is_empty()
}

/// The edge that `recording` makes now. A baked one has to be as good as a bake would ask.
pub(in crate::author) fn reproven(setup: &Setup, recording: &Recording) -> Option<Edge> {
    if recording.origin == Origin::Recorded {
        return verify(&setup.terrain, recording).outcome.ok();
    }
    let Edge { from, to, .. } = verify_untimed(&setup.terrain, recording).outcome.ok()?;
    prove(setup, recording.clone(), [from.node, to.node], 0.0).map(|find| find.edge)
}

/// What `exploration` finds that the edges of `graph` do not stand in for.
async fn further_finds(
    setup: &Setup,
    graph: &Graph,
    mut exploration: Exploration,
    meter: &Meter,
) -> Vec<FoundEdge> {
    let own = graph.leaving(exploration.home()).filter(|(_, edge)| edge.kind != EdgeKind::Link);
    exploration.known = own.map(|(_, edge)| as_found(setup, edge)).collect();
    let known = exploration.known.len();
    run(setup, Search::new(exploration), meter).await.split_off(known)
}

async fn run(setup: &Setup, mut search: Search, meter: &Meter) -> Vec<FoundEdge> {
    while let Some(work) = search.work(setup, meter.left()) {
        meter.spend(work).await;
    }
    search.into_finds()
}

fn as_found(setup: &Setup, edge: &Edge) -> FoundEdge {
    FoundEdge {
        recording: recording_of(&setup.terrain, edge).into(),
        edge: edge.clone(),
        price: 0.0,
        drafts: Vec::new(),
    }
}
