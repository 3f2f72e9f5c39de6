//! One profile's view of a level: its nodes, and a verdict on each of its edges.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use rayon::prelude::*;

use super::links::{LooseLink, place_links};
use super::notes::place_notes;
use crate::author::conditions::at_any_clock;
use crate::author::fault::Cause;
use crate::author::fleeting::hopeless_edges;
use crate::author::take_off_window::WINDOW_STRIDES;
use crate::author::{Fault, Verdict, verify};
use crate::formats::{Level, PlacedLink, Recording, Recordings};
use crate::nav::{BakeRules, BakeSettings, Edge, EdgeId, Graph, NodeId, Origin, Terrain, build_graph};
use crate::sim::{Bounds, Index, Kind, Profile, Shape};

/// Beyond this many changed shapes, one box around them all stands for them.
const MAX_REGIONS: usize = 32;

pub(crate) type Judged = (Arc<Recording>, Arc<Verdict>);

/// One profile's terrain, with a verdict on each of its edges. Cloning it is cheap.
#[derive(Clone, Debug)]
pub(crate) struct ProvenGraph {
    /// The graph of the sound, enabled edges, and the level's links.
    pub graph: Arc<Graph>,
    pub edges: Arc<BTreeMap<EdgeId, Judged>>,
    pub loose_links: Arc<[LooseLink]>,
    /// For each node that has one, the index of its note in the level.
    pub notes: Arc<BTreeMap<NodeId, usize>>,
    broken: Arc<[EdgeId]>,
    /// An index of the edges' paths.
    index: Arc<Index<EdgeId>>,
    /// How many edges were replayed to make this.
    #[cfg_attr(not(test), expect(dead_code))]
    pub replayed: usize,
    shapes: Arc<[Shape]>,
}

impl ProvenGraph {
    /// Given an `earlier` proven graph, only the edges that the changes since may affect are replayed.
    pub fn new(level: &Level, profile: &Profile, recordings: &Recordings, earlier: Option<&Self>) -> Self {
        Self::judged_by(verify, level, profile, recordings, earlier)
    }

    /// The same with a quicker way to what [`verify`] gives.
    pub(in crate::author) fn judged_by(
        verify: impl Fn(&Terrain, &Recording) -> Verdict + Sync,
        level: &Level,
        profile: &Profile,
        recordings: &Recordings,
        earlier: Option<&Self>,
    ) -> Self {
        let earlier = earlier
            .filter(|e| e.graph.profile() == profile && e.graph.world().tick_rate() == level.tick_rate)
            .filter(|earlier| earlier.graph.world().gates() == level.gates)
            .filter(|earlier| earlier.graph.world().switches() == level.switches)
            .filter(|earlier| earlier.graph.world().rooms.listed == level.rooms);
        let (terrain, shapes) = match earlier.filter(|earlier| *earlier.shapes == *level.shapes) {
            Some(earlier) => (earlier.graph.terrain.clone(), earlier.shapes.clone()),
            None => (Arc::new(Terrain::of(level.world(profile))), level.shapes.as_slice().into()),
        };
        let change = earlier.map(|earlier| Change::new(earlier, &terrain, &shapes));
        let judge = |recording: &&Arc<Recording>| {
            let kept = earlier.zip(change.as_ref()).and_then(|(earlier, change)| {
                let (before, verdict) = earlier.edges.get(&recording.id)?;
                change
                    .carry(&terrain, verdict, recording)
                    .filter(|_| Arc::ptr_eq(before, recording) || before == *recording)
            });
            let replayed = kept.is_none();
            (
                replayed,
                (
                    recording.id,
                    (Arc::clone(recording), kept.unwrap_or_else(|| Arc::new(verify(&terrain, recording)))),
                ),
            )
        };
        let judged: Vec<_> = recordings.of(&profile.name).collect::<Vec<_>>().par_iter().map(judge).collect();
        let replayed = judged.iter().filter(|(replayed, _)| *replayed).count();
        let mut edges: BTreeMap<_, _> = judged.into_iter().map(|(_, entry)| entry).collect();
        let (links, loose_links) = place_links(&terrain, &level.links);
        let mut graph = graph_of(&terrain, &edges, &links);
        let hopeless = hopeless_edges(&graph);
        for edge in &hopeless {
            if let Some((_, verdict)) = edges.get_mut(&edge.id) {
                Arc::make_mut(verdict).outcome = Err(Fault::new(Cause::OutOfTime, edge.from.position));
            }
        }
        if !hopeless.is_empty() {
            graph = graph_of(&terrain, &edges, &links);
        }
        let ruled_out = recordings.ruled_out(&profile.name);
        Self {
            notes: Arc::new(place_notes(&terrain, &level.nodes)),
            graph: Arc::new(graph.under(BakeRules { settings: level.bake.clone(), ruled_out })),
            loose_links: loose_links.into(),
            broken: edges
                .iter()
                .filter(|(_, (_, verdict))| verdict.outcome.is_err())
                .map(|(&id, _)| id)
                .collect(),
            index: Arc::new(Index::new(
                edges.iter().map(|(&id, (_, verdict))| (verdict.bounds, id)).collect(),
            )),
            edges: Arc::new(edges),
            replayed,
            shapes,
        }
    }

    /// One for each of the level's profiles.
    pub fn all(level: &Level, recordings: &Recordings) -> Vec<Self> {
        level.profiles().map(|profile| Self::new(level, profile, recordings, None)).collect()
    }

    pub fn graphs(proven_graphs: &[Self]) -> Vec<Arc<Graph>> {
        proven_graphs.iter().map(|proven_graph| proven_graph.graph.clone()).collect()
    }

    /// The links of `level` that no profile on foot can use.
    pub fn unusable_links<'a>(level: &'a Level, proven_graphs: &[Self]) -> Vec<&'a PlacedLink> {
        let walkers = Vec::from_iter(proven_graphs.iter().filter(|it| !it.graph.profile().flies()));
        let is_loose = |index: &usize| {
            !walkers.is_empty()
                && walkers.iter().all(|it| it.loose_links.iter().any(|link| link.index == *index))
        };
        (0..level.links.len()).filter(is_loose).map(|index| &level.links[index]).collect()
    }

    /// Whether each node can be reached from the start of `level`.
    pub fn reached(&self, level: &Level) -> Vec<bool> {
        match self.terrain().start(level.start) {
            Some(start) => self.graph.connected(start.node, false),
            None => vec![false; self.graph.nodes().len()],
        }
    }

    pub fn terrain(&self) -> &Terrain {
        &self.graph.terrain
    }

    /// The level's, for a bake.
    pub fn settings(&self) -> &BakeSettings {
        &self.graph.bake_rules.settings
    }

    pub fn name(&self) -> &str {
        &self.graph.profile().name
    }

    pub fn shapes(&self) -> &Arc<[Shape]> {
        &self.shapes
    }

    /// Whether `recordings` has a bake of this profile on the level as it is now.
    pub fn is_marked_in(&self, recordings: &Recordings) -> bool {
        let mark = recordings.bakes.get(self.name());
        mark.is_some_and(|mark| mark.is_for(&self.shapes, self.graph.world(), self.settings()))
    }

    /// The same, if none of the edges that a new bake would replace is broken.
    pub fn is_baked_in(&self, recordings: &Recordings) -> bool {
        self.is_marked_in(recordings)
            && self.broken().all(|(edge, _)| edge.origin != Origin::Baked || edge.has_notes())
    }

    /// The edges that work, whether they are enabled or not.
    pub fn sound(&self) -> impl Iterator<Item = &Edge> {
        self.edges.values().filter_map(|(_, verdict)| verdict.outcome.as_ref().ok())
    }

    /// The enabled edges that work with less than the margin to spare.
    pub fn tight(&self) -> impl Iterator<Item = &Edge> {
        self.graph.edges().iter().filter(|edge| edge.is_tight)
    }

    pub fn broken(&self) -> impl Iterator<Item = (&Recording, Fault)> {
        let judged = self.broken.iter().map(|id| &self.edges[id]);
        judged.filter_map(|(recording, verdict)| Some((&**recording, *verdict.outcome.as_ref().err()?)))
    }

    /// The edges of the level's own links, which have no recordings.
    pub fn placed_links(&self) -> &[Edge] {
        let edges = self.graph.edges();
        &edges[edges.partition_point(|edge| self.edges.contains_key(&edge.id))..]
    }

    /// For each area that the profile has a rule for and the level lacks, what comes of that.
    pub fn area_remarks(&self) -> impl Iterator<Item = String> {
        let shapes = if self.graph.profile().area_names().next().is_some() { &self.shapes[..] } else { &[] };
        let areas = shapes.iter().filter(|shape| shape.kind == Kind::Area);
        let known = BTreeSet::from_iter(areas.map(|shape| shape.properties.name.as_str()));
        let profile = self.graph.profile();
        let has_home = profile.only_in.iter().any(|name| known.contains(name.as_str()));
        let unknown = Vec::from_iter(profile.area_names().filter(|name| !known.contains(name)));
        unknown.into_iter().map(move |name| {
            let result =
                if profile.only_in.contains(name) && !has_home { ", so it can be nowhere" } else { "" };
            let is_like =
                |other: &&str| strsim::jaro_winkler(&name.to_lowercase(), &other.to_lowercase()) > 0.8;
            let hint = if self.shapes.iter().any(|shape| shape.properties.name == name) {
                "; the shape of that name needs `kind: Area`".into()
            } else {
                known
                    .iter()
                    .copied()
                    .find(is_like)
                    .map_or(String::new(), |other| format!("; did you mean {other:?}?"))
            };
            format!("the level has no area called {name:?}{result}{hint}")
        })
    }

    pub fn broken_count(&self) -> usize {
        self.broken.len()
    }

    /// The edges whose paths may pass through `region`, in order; none if there are more than `most`.
    pub fn edges_in(&self, region: Bounds, most: usize) -> Option<impl Iterator<Item = &Judged>> {
        Some(self.index.within(region, most)?.map(|id| &self.edges[id]))
    }
}

/// The graph of the sound, enabled `edges`, and of `links`.
fn graph_of(terrain: &Arc<Terrain>, edges: &BTreeMap<EdgeId, Judged>, links: &[Edge]) -> Graph {
    let enabled = edges.values().filter(|(recording, _)| recording.enabled);
    let sound = enabled.filter_map(|(_, verdict)| verdict.outcome.as_ref().ok());
    build_graph(terrain.clone(), sound.chain(links).cloned().collect())
}

/// Where two lists of shapes differ, as the feet of a body on `terrain` could notice.
pub(in crate::author) fn changed_regions(
    terrain: &Terrain,
    before: &[Shape],
    after: &[Shape],
) -> Vec<Bounds> {
    let head = before.iter().zip(after).take_while(|(a, b)| a == b).count();
    let (before, after) = (&before[head..], &after[head..]);
    let tail = before.iter().rev().zip(after.iter().rev()).take_while(|(a, b)| a == b).count();
    let (before, after) = (&before[..before.len() - tail], &after[..after.len() - tail]);
    let differs = |(index, shape): &(usize, &Shape), other: &[Shape]| other.get(*index) != Some(*shape);
    let changed = before
        .iter()
        .enumerate()
        .filter(|s| differs(s, after))
        .chain(after.iter().enumerate().filter(|s| differs(s, before)));
    let profile = terrain.profile();
    // A sampled take-off lies to the side of the proven one, and flies on for longer.
    let aside = profile.width + (WINDOW_STRIDES + 4.0) * terrain.gait().stride() + profile.jump_distance();
    let regions: Vec<Bounds> = changed
        .map(|(_, shape)| {
            shape.swept().union(shape.bounds()).grown(aside, profile.height + profile.jump_height())
        })
        .collect();
    if regions.len() > MAX_REGIONS {
        vec![regions.into_iter().fold(Bounds::EMPTY, Bounds::union)]
    } else {
        regions
    }
}

/// What happened to the shapes between two proven graphs.
struct Change {
    regions: Vec<Bounds>,
    /// For each old node, the new one that is the same in all but number.
    nodes: Vec<Option<NodeId>>,
}

impl Change {
    fn new(earlier: &ProvenGraph, terrain: &Terrain, shapes: &[Shape]) -> Self {
        Self {
            regions: changed_regions(terrain, &earlier.shapes, shapes),
            nodes: earlier.graph.nodes().iter().map(|node| terrain.twin_of(node)).collect(),
        }
    }

    /// `verdict` with its nodes renumbered, if it still holds.
    fn carry(
        &self,
        terrain: &Terrain,
        verdict: &Arc<Verdict>,
        recording: &Recording,
    ) -> Option<Arc<Verdict>> {
        // That fault depends on the other edges too.
        if verdict.outcome.as_ref().is_err_and(|fault| fault.cause == Cause::OutOfTime) {
            return None;
        }
        if self.regions.is_empty() {
            return Some(verdict.clone());
        }
        let edge = verdict.outcome.as_ref().ok()?;
        let (from, to) = (self.nodes[edge.from.node.index()]?, self.nodes[edge.to.node.index()]?);
        let path = verdict.bounds.including(recording.end);
        let at_stake = if edge.conditions.is_empty() { path } else { at_any_clock(terrain, path) };
        if self.regions.iter().any(|region| region.overlaps(&at_stake) || region.overlaps(&recording.span)) {
            return None;
        }
        if (from, to) == (edge.from.node, edge.to.node) {
            return Some(verdict.clone());
        }
        let mut edge = edge.clone();
        edge.from.node = from;
        edge.to.node = to;
        Some(Arc::new(Verdict { outcome: Ok(edge), ..Verdict::clone(verdict) }))
    }
}
