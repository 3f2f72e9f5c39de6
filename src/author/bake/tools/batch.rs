//! A bake on every core, which after an edit searches only what the edit may affect.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use rayon::prelude::*;

use super::node_finds::{NodeFinds, Pass};
use crate::author::ProvenGraph;
use crate::author::bake::doubts::doubts;
use crate::author::bake::prune::{Chains, Pruner};
use crate::author::bake::setup::Setup;
use crate::author::bake::sparing::SparingSearch;
use crate::author::bake::{FoundEdge, crossings_to_find, finished, kept};
use crate::author::tools::proven_graph::changed_regions;
use crate::author::verify::{Verdict, verify, verify_untimed};
use crate::formats::{Level, Recording, Recordings};
use crate::nav::{Edge, Node, NodeId, Terrain};
use crate::sim::Shape;

/// Shared with whoever waits for a bake.
#[derive(Debug, Default)]
pub(crate) struct Progress {
    /// Nodes finished so far.
    pub done: AtomicUsize,
    pub cancelled: AtomicBool,
}

/// The edges that baking found for one profile. They depend on the shapes, the profile and the settings alone.
#[derive(Clone, Debug)]
pub(crate) struct Bake {
    pub(super) setup: Setup,
    pub(super) shapes: Arc<[Shape]>,
    /// For each [`Pass`], what it found from each node that it searched.
    searches: Arc<[BTreeMap<NodeId, NodeFinds>; 3]>,
    /// What is kept of the finds.
    pub(super) edges: Arc<[FoundEdge]>,
    /// How many nodes were searched to make this.
    #[cfg_attr(not(test), expect(dead_code))]
    pub searched: usize,
}

impl Bake {
    pub fn edge_count(&self) -> usize {
        self.edges.len()
    }

    /// Given an `earlier` bake, only the nodes that the changes since may affect are searched. It returns none if it is
    /// cancelled.
    pub fn new(proven_graph: &ProvenGraph, earlier: Option<&Self>, progress: &Progress) -> Option<Self> {
        let setup = Setup::new(
            proven_graph.graph.terrain.clone(),
            proven_graph.shapes(),
            proven_graph.settings().clone(),
        );
        let terrain = &*setup.terrain;
        let earlier = earlier.filter(|old| old.has_rules_of(proven_graph));
        let regions = earlier
            .map(|earlier| changed_regions(terrain, &earlier.shapes, proven_graph.shapes()))
            .unwrap_or_default();
        let searched = AtomicUsize::new(0);
        let search = |pass: Pass, node: &Node, targets: &[NodeId]| {
            if progress.cancelled.load(Ordering::Relaxed) {
                return None;
            }
            let kept = earlier.and_then(|old| {
                let before = &*old.setup.terrain;
                let found = old.searches[pass as usize].get(&before.twin_of(node)?)?;
                found.carried([before, terrain], &regions, node, targets)
            });
            searched.fetch_add(usize::from(kept.is_none() && pass == Pass::Quick), Ordering::Relaxed);
            let found = kept.unwrap_or_else(|| NodeFinds::new(&setup, pass, node, targets));
            progress.done.fetch_add(usize::from(pass == Pass::Quick), Ordering::Relaxed);
            Some((node.id(), found))
        };
        let search_all = |pass: Pass, jobs: Vec<(NodeId, Vec<NodeId>)>| -> Option<BTreeMap<_, _>> {
            jobs.par_iter()
                .with_max_len(1)
                .map(|(node, targets)| search(pass, terrain.node(*node), targets))
                .collect()
        };
        let finds_of = |searches: &BTreeMap<NodeId, NodeFinds>| {
            Vec::from_iter(searches.values().flat_map(|found| found.finds.iter().cloned()))
        };

        let quick =
            search_all(Pass::Quick, terrain.nodes.iter().map(|node| (node.id(), Vec::new())).collect())?;
        let mut finds = finds_of(&quick);
        let mut chains = Chains::new(&setup);
        for find in finds.iter().filter(|find| !find.edge.is_tight) {
            chains.add(&setup, &find.edge);
        }
        let doubted = terrain.nodes.iter().map(|node| (node.id(), doubts(&setup, node, &mut chains)));
        let close = search_all(Pass::Close, doubted.filter(|(_, targets)| !targets.is_empty()).collect())?;
        finds.extend(finds_of(&close));

        let mut pruner = Pruner::new(&setup, &finds);
        while pruner.step(&setup, &mut finds).is_some() {}
        let mut finds = kept(finds, &pruner);
        let across = search_all(Pass::Across, crossings_to_find(&setup, &finds))?;
        finds.extend(finds_of(&across));
        // Which switches are snares depends on edges anywhere in the level, so these few searches are always made afresh.
        let spare = |mut search: SparingSearch| {
            while !progress.cancelled.load(Ordering::Relaxed) {
                if search.work(&setup, usize::MAX).is_none() {
                    return Some(search.finds);
                }
            }
            None
        };
        let spared: Option<Vec<_>> = SparingSearch::all(&setup, &finds).into_par_iter().map(spare).collect();
        finds.extend(spared?.into_iter().flatten());
        let edges = finished(&setup, finds).into();
        Some(Self {
            searches: Arc::new([quick, close, across]),
            edges,
            shapes: proven_graph.shapes().clone(),
            searched: searched.into_inner(),
            setup,
        })
    }

    /// The same as [`ProvenGraph::new`] for `recordings` that it has been merged into. The bake has found the timings of
    /// its own edges, which is most of a proof's work.
    pub fn proven(&self, level: &Level, recordings: &Recordings, earlier: &ProvenGraph) -> ProvenGraph {
        let column = |recording: &Recording| recording.start.x.to_bits();
        let mut own: BTreeMap<u64, Vec<&FoundEdge>> = BTreeMap::new();
        for find in self.edges.iter().filter(|find| !find.edge.conditions.is_empty()) {
            own.entry(column(&find.recording)).or_default().push(find);
        }
        let judge = |terrain: &Terrain, recording: &Recording| {
            let is_same = |find: &&&FoundEdge| {
                let [theirs, ours] = [recording, &find.recording]
                    .map(|it| (it.start, it.speed, &it.inputs, &it.when, it.span));
                theirs == ours && terrain.fingerprint == self.setup.terrain.fingerprint
            };
            let Some(find) = own.get(&column(recording)).into_iter().flatten().find(is_same) else {
                return verify(terrain, recording);
            };
            let verdict = verify_untimed(terrain, recording);
            let timed = |edge| Edge { conditions: find.edge.conditions.clone(), ..edge };
            Verdict { outcome: verdict.outcome.map(timed), ..verdict }
        };
        ProvenGraph::judged_by(judge, level, earlier.graph.profile(), recordings, Some(earlier))
    }

    pub fn profile(&self) -> &str {
        &self.setup.terrain.profile().name
    }

    /// Whether it was made on all that `proven_graph` has now.
    pub fn is_for(&self, proven_graph: &ProvenGraph) -> bool {
        self.has_rules_of(proven_graph)
            && self.setup.terrain.fingerprint == proven_graph.terrain().fingerprint
    }

    fn has_rules_of(&self, proven_graph: &ProvenGraph) -> bool {
        let [before, now] = [&self.setup.terrain.world, proven_graph.graph.world()].map(|it| {
            (it.profile(), it.tick_rate(), &it.rooms.listed, it.gates(), it.switches(), it.cuts_floors)
        });
        before == now && self.setup.settings == *proven_graph.settings()
    }
}

/// The edges of `level` for all its profiles, baked from nothing.
pub(crate) fn bake_all(level: &Level) -> Recordings {
    let mut recordings = Recordings::default();
    for proven_graph in ProvenGraph::all(level, &Recordings::default()) {
        if let Some(bake) = Bake::new(&proven_graph, None, &Progress::default()) {
            bake.merge_into(&mut recordings);
        }
    }
    recordings
}
