//! Finds edges by playing: from each node, a search over buttons with the real step function.

mod explore;
mod merge;
mod prune;
mod select;
mod take_offs;
mod why_not;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use rayon::prelude::*;

use prune::Flourish;
pub(crate) use why_not::{WhyNot, why_not};

use super::Survey;
use super::survey::changed_regions;
use crate::formats::{Level, Recording, Recordings};
use crate::nav::{Edge, Node, Terrain};
use crate::sim::{Bounds, Shape};

/// Shared with whoever waits for a bake.
#[derive(Debug, Default)]
pub(crate) struct Progress {
    /// Nodes finished so far.
    pub done: AtomicUsize,
    pub cancelled: AtomicBool,
}

/// The edges that baking found for one profile. They depend on the shapes and the profile alone.
#[derive(Clone, Debug)]
pub(crate) struct Bake {
    terrain: Arc<Terrain>,
    shapes: Arc<[Shape]>,
    /// For each node.
    finds: Vec<Arc<Finds>>,
    /// What is kept of the finds, with the node numbers of `terrain`.
    edges: Arc<[(Arc<Recording>, Edge)]>,
    /// How many nodes were searched to make this.
    pub searched: usize,
}

/// What was found from one node.
#[derive(Debug)]
struct Finds {
    /// The node numbers are those of the terrain that they were found on.
    edges: Vec<(Arc<Recording>, Edge, Flourish)>,
    /// Around all that the search went near.
    seen: Bounds,
}

impl Bake {
    /// Given an `earlier` bake, only the nodes that the changes since may affect are searched.
    /// None if it is cancelled.
    pub fn new(survey: &Survey, earlier: Option<&Self>, progress: &Progress) -> Option<Self> {
        let terrain = survey.graph.terrain.clone();
        let earlier = earlier.filter(|e| {
            e.terrain.profile() == terrain.profile()
                && e.terrain.world.tick_rate() == terrain.world.tick_rate()
        });
        let regions = earlier
            .map(|earlier| changed_regions(&terrain, &earlier.shapes, survey.shapes()))
            .unwrap_or_default();
        let find = |node: &Node| {
            if progress.cancelled.load(Ordering::Relaxed) {
                return None;
            }
            let kept = earlier
                .and_then(|earlier| Some(earlier.finds[earlier.terrain.twin_of(node)?.index()].clone()));
            let kept = kept.filter(|finds| !regions.iter().any(|region| region.overlaps(&finds.seen)));
            let result = (kept.is_none(), kept.unwrap_or_else(|| Arc::new(Finds::new(&terrain, node))));
            progress.done.fetch_add(1, Ordering::Relaxed);
            Some(result)
        };
        let found: Vec<(bool, Arc<Finds>)> =
            terrain.nodes.par_iter().with_max_len(1).map(find).collect::<Option<_>>()?;
        let searched = found.iter().filter(|(searched, _)| *searched).count();
        let finds: Vec<Arc<Finds>> = found.into_iter().map(|(_, finds)| finds).collect();
        let all = || {
            terrain
                .nodes
                .iter()
                .zip(&finds)
                .flat_map(|(node, finds)| finds.edges.iter().map(move |find| (node, find)))
        };
        let renumbered = |(node, (_, edge, flourish)): (&Node, &(_, Edge, Flourish))| {
            let mut edge = edge.clone();
            edge.from.node = node.id();
            edge.to.node = terrain.place_by(edge.to.position).map_or(edge.to.node, |place| place.node);
            (edge, *flourish)
        };
        let edges: Vec<(Edge, Flourish)> = all().map(renumbered).collect();
        let kept = prune::keep(&terrain, &edges).into_iter().zip(all().zip(edges)).filter(|(keep, _)| *keep);
        let edges = kept.map(|(_, ((_, find), (edge, _)))| (find.0.clone(), edge)).collect();
        Some(Self { finds, edges, terrain, shapes: survey.shapes().clone(), searched })
    }

    pub fn profile(&self) -> &str {
        &self.terrain.profile().name
    }

    /// Whether it was made on the terrain that `survey` has.
    pub fn is_for(&self, survey: &Survey) -> bool {
        self.terrain.profile() == survey.graph.profile()
            && self.terrain.fingerprint == survey.terrain().fingerprint
    }
}

impl Finds {
    fn new(terrain: &Terrain, node: &Node) -> Self {
        let exploration =
            explore::explore(terrain, node, take_offs::take_offs(terrain, node, false), |_, _| {});
        let landed_on = exploration.landings.iter().map(|landing| terrain.node(landing.to.node).bounds());
        let seen =
            landed_on.fold(exploration.seen.union(take_offs::surroundings(terrain, node)), Bounds::union);
        let judged = |(recording, edge)| {
            let flourish = Flourish::of(terrain, &edge);
            (Arc::new(recording), edge, flourish)
        };
        Self { edges: select::select(terrain, &exploration).into_iter().map(judged).collect(), seen }
    }
}

/// The edges of `level` for all its profiles, baked from nothing.
pub(crate) fn bake_all(level: &Level) -> Recordings {
    let mut recordings = Recordings::default();
    for survey in Survey::all(level, &Recordings::default()) {
        Bake::new(&survey, None, &Progress::default())
            .into_iter()
            .for_each(|bake| bake.merge_into(&mut recordings));
    }
    recordings
}
