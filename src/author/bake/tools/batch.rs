//! A bake on every core, which after an edit searches only what the edit may affect.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use rayon::prelude::*;

use super::pair::all_finds;
use crate::author::ProvenGraph;
use crate::author::bake::doubts::doubts;
use crate::author::bake::explore::Exploration;
use crate::author::bake::prune::{Chains, Pruner};
use crate::author::bake::setup::Setup;
use crate::author::bake::{FoundEdge, crossings_to_find, finished, kept, take_offs};
use crate::author::tools::proven_graph::changed_regions;
use crate::formats::{Level, Recordings};
use crate::nav::{Node, NodeId};
use crate::sim::{Body, Bounds, Shape};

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
    /// For each node, the quick search and any close one.
    searches: [Vec<Option<Arc<NodeSearch>>>; 2],
    /// What is kept of the finds.
    pub(super) edges: Arc<[FoundEdge]>,
    /// How many nodes were searched to make this.
    #[cfg_attr(not(test), expect(dead_code))]
    pub searched: usize,
}

/// What was found from one node.
#[derive(Debug)]
struct NodeSearch {
    /// The node numbers are those of the terrain that they were found on.
    finds: Vec<FoundEdge>,
    /// Where the nodes are that a close search was for.
    targets: Vec<Bounds>,
    /// The bounds of all that the search went near.
    seen: Bounds,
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
            proven_graph.settings.clone(),
        );
        let terrain = &*setup.terrain;
        // A mover takes a body far from its node, so in a level that moves any edit may matter anywhere.
        let is_still =
            |earlier: &Self| !(terrain.world.cuts_floors || earlier.setup.terrain.world.cuts_floors);
        let earlier = earlier
            .filter(|old| old.has_rules_of(proven_graph) && (is_still(old) || old.is_for(proven_graph)));
        let regions = earlier
            .map(|earlier| changed_regions(terrain, &earlier.shapes, proven_graph.shapes()))
            .unwrap_or_default();
        let searched = AtomicUsize::new(0);
        // With no targets it is the quick search.
        let search = |node: &Node, targets: &[NodeId]| {
            if progress.cancelled.load(Ordering::Relaxed) {
                return None;
            }
            let pass = usize::from(!targets.is_empty());
            let places: Vec<Bounds> = targets.iter().map(|&target| terrain.node(target).bounds()).collect();
            let kept =
                earlier.and_then(|old| old.searches[pass][old.setup.terrain.twin_of(node)?.index()].clone());
            let kept = kept.filter(|old| {
                old.targets == places && !regions.iter().any(|region| region.overlaps(&old.seen))
            });
            searched.fetch_add(usize::from(kept.is_none() && pass == 0), Ordering::Relaxed);
            Some(kept.unwrap_or_else(|| Arc::new(NodeSearch::new(&setup, node, targets, places))))
        };

        let quick = |node: &Node| {
            let found = search(node, &[])?;
            progress.done.fetch_add(1, Ordering::Relaxed);
            Some(Some(found))
        };
        let quick: Vec<_> = terrain.nodes.par_iter().with_max_len(1).map(quick).collect::<Option<_>>()?;
        let mut finds = renumbered(&setup, &quick);
        let mut chains = Chains::new(&setup);
        for find in finds.iter().filter(|find| !find.edge.is_tight) {
            chains.add(&setup, &find.edge);
        }
        let targets: Vec<Vec<NodeId>> =
            terrain.nodes.iter().map(|node| doubts(&setup, node, &mut chains)).collect();
        let close = |(node, targets): (&Node, &Vec<NodeId>)| match targets[..] {
            [] => Some(None),
            _ => search(node, targets).map(Some),
        };
        let close: Vec<_> =
            terrain.nodes.par_iter().zip(&targets).with_max_len(1).map(close).collect::<Option<_>>()?;
        finds.extend(renumbered(&setup, &close));

        let mut pruner = Pruner::new(&setup, &finds);
        while pruner.step(&setup, &mut finds).is_some() {}
        let mut finds = kept(finds, &pruner);
        let across = |(node, targets): &(NodeId, Vec<NodeId>)| {
            let mut exploration = Exploration::across(&setup, terrain.node(*node), targets);
            (!progress.cancelled.load(Ordering::Relaxed))
                .then(|| all_finds(&setup, &mut exploration, |_| true))
        };
        let crossings: Vec<_> =
            crossings_to_find(&setup, &finds).par_iter().map(across).collect::<Option<_>>()?;
        finds.extend(crossings.into_iter().flatten());
        let edges = finished(&setup, finds).into();
        Some(Self {
            searches: [quick, close],
            edges,
            shapes: proven_graph.shapes().clone(),
            searched: searched.into_inner(),
            setup,
        })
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
        let world = &self.setup.terrain.world;
        (world.profile(), world.tick_rate(), &self.setup.settings)
            == (proven_graph.graph.profile(), proven_graph.graph.world().tick_rate(), &proven_graph.settings)
            && world.rooms.listed == proven_graph.graph.world().rooms.listed
    }
}

impl NodeSearch {
    fn new(setup: &Setup, node: &Node, targets: &[NodeId], places: Vec<Bounds>) -> Self {
        let terrain = &*setup.terrain;
        let mut exploration = Exploration::new(setup, node, targets);
        exploration.advance(setup, usize::MAX, |_, _| {});
        let landed_on = exploration.landings.iter().map(|landing| terrain.node(landing.to.node).bounds());
        let seen =
            landed_on.fold(exploration.seen.union(take_offs::surroundings(terrain, node)), Bounds::union);
        Self { finds: all_finds(setup, &mut exploration, |_| true), targets: places, seen }
    }
}

/// The finds of `searches`, one for each node, with the node numbers that `setup` has.
fn renumbered(setup: &Setup, searches: &[Option<Arc<NodeSearch>>]) -> Vec<FoundEdge> {
    let mut all = Vec::new();
    for (node, search) in setup.terrain.nodes.iter().zip(searches) {
        for mut find in search.iter().flat_map(|search| search.finds.iter().cloned()) {
            let (body, world) = (Body::grounded(find.edge.to.position, 0.0), &setup.terrain.world);
            let landing =
                setup.terrain.node_under(&body, &world.start()).filter(|_| find.edge.conditions.is_empty());
            find.edge.from.node = node.id();
            find.edge.to.node = landing.unwrap_or(find.edge.to.node);
            all.push(find);
        }
    }
    all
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
