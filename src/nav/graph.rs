//! One profile's nodes and edges, laid out for searching.

use std::collections::{BTreeSet, VecDeque};
use std::ops::Range;
use std::sync::Arc;

use super::extra_costs::{ExtraCost, ExtraCosts, forcing_ticks};
use super::hierarchy::Hierarchy;
use super::pilot::Charts;
use super::stops::{self, Cost, Stop};
use super::transfers::MissedTransfers;
use super::{Edge, EdgeId, Node, NodeId, Place, Terrain};
use crate::sim::{LevelState, Profile, StableHash, Vec2, World};

/// The nodes and sound edges of a level, for one profile. Get one from an [`Export`](crate::Export),
/// or from [`Graph::bake`].
#[derive(Clone, Debug)]
pub struct Graph {
    pub(crate) terrain: Arc<Terrain>,
    /// In order of id.
    edges: Arc<[Edge]>,
    /// Theirs, close together for speed.
    pub(super) ids: Arc<[EdgeId]>,
    pub(super) extra_costs: ExtraCosts,
    pub(crate) has_links: bool,
    /// Whether any edge has to wait for its time.
    pub(super) has_timing: bool,
    pub(super) stops: Vec<Stop>,
    /// Where each node's stops begin, and where the last node's end.
    first_stops: Vec<u32>,
    pub(super) hierarchy: Option<Hierarchy>,
    /// The landings of the edges that a gate or something that crumbles may close.
    pub(super) conditional: Arc<[u32]>,
    pub(super) missed_transfers: MissedTransfers,
    pub(super) charts: Arc<Charts>,
    /// Equal for graphs with the same terrain and edges.
    pub(super) layout: u64,
    /// Equal for graphs that have the same extra costs too.
    pub(super) stamp: u64,
}

/// The graph has no edge with this id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the graph has no edge {0}")]
pub struct UnknownEdge(pub EdgeId);

impl Graph {
    /// The edges must have been proven on `terrain`, and have distinct ids.
    pub(crate) fn new(terrain: Arc<Terrain>, mut edges: Vec<Edge>) -> Self {
        edges.sort_by_key(|edge| edge.id);
        for edge in &mut edges {
            edge.note_supports(&terrain);
        }
        let mut hash = StableHash::default();
        hash.word(terrain.fingerprint);
        for edge in &edges {
            hash.word(u64::from(edge.id.0));
            hash.number(edge.cost);
            for input in edge.inputs.iter() {
                hash.bytes(&[input.bits()]);
            }
            for place in [edge.from, edge.to].iter() {
                hash.point(place.position);
            }
            for &point in edge.link_path.iter().flat_map(|path| path.iter()) {
                hash.point(point);
            }
            for gate in edge.needs().gates().iter() {
                hash.bytes(&[gate.0, u8::from(edge.needs().open.has(gate))]);
            }
        }
        let stops = stops::lay_out(&terrain, &edges);
        let first_stops = (0..=terrain.nodes.len())
            .map(|node| stops.partition_point(|s| s.node.index() < node) as u32)
            .collect();
        let layout = hash.finish();
        let graph = Self {
            missed_transfers: MissedTransfers::default(),
            charts: Arc::new(Charts::new(&terrain, edges.len())),
            extra_costs: ExtraCosts::default(),
            has_timing: edges.iter().any(|edge| edge.timing().is_some()),
            has_links: edges.iter().any(|edge| edge.link_path.is_some()),
            terrain,
            ids: edges.iter().map(|edge| edge.id).collect(),
            edges: edges.into(),
            conditional: (0..)
                .zip(&stops)
                .filter(|(_, stop)| stop.is_landing && stop.is_conditional)
                .map(|(index, _)| index)
                .collect(),
            stops,
            first_stops,
            hierarchy: None,
            layout,
            stamp: layout,
        };
        Self { missed_transfers: MissedTransfers::find(&graph), ..graph }
    }

    /// The physics that the edges were proven in. Step any body with it, such as a player's.
    pub fn world(&self) -> &World {
        &self.terrain.world
    }

    /// Whose graph it is.
    pub fn profile(&self) -> &Profile {
        self.terrain.profile()
    }

    /// Every node, each at the index of its id.
    pub fn nodes(&self) -> &[Node] {
        &self.terrain.nodes
    }

    /// Every edge, in order of id, switched on or not.
    pub fn edges(&self) -> &[Edge] {
        &self.edges
    }

    /// The edge with this id.
    pub fn edge(&self, id: EdgeId) -> Option<&Edge> {
        self.index_of(id).ok().map(|index| &self.edges[index])
    }

    /// The standing position nearest to `point` as the level starts; none if the graph has no node.
    pub fn nearest(&self, point: impl Into<Vec2>) -> Option<Place> {
        self.nearest_in(point, &self.world().start())
    }

    /// The same as the level is now.
    pub fn nearest_in(&self, point: impl Into<Vec2>, state: &LevelState) -> Option<Place> {
        self.terrain.nearest_now(point.into(), state)
    }

    /// Where `place` is now, which on a mover is not where it was drawn.
    pub fn position(&self, place: Place, state: &LevelState) -> Vec2 {
        let node = self.nodes().get(place.node.index());
        place.position + node.map_or(Vec2::ZERO, |node| self.terrain.shift(node, state.clock))
    }

    /// Switches an edge off or on. Followers replan, but finish an edge that they cannot back out of.
    pub fn set_enabled(&mut self, id: EdgeId, enabled: bool) -> Result<(), UnknownEdge> {
        self.change_extra_cost(id, |extra_cost| extra_cost.closed = !enabled)
    }

    /// Makes an edge cost `ticks` more than it was exported with. Less than 0 counts as 0.
    pub fn set_extra_cost(&mut self, id: EdgeId, ticks: f64) -> Result<(), UnknownEdge> {
        self.change_extra_cost(id, |extra_cost| extra_cost.extra = ticks.max(0.0))
    }

    fn change_extra_cost(
        &mut self,
        id: EdgeId,
        change: impl FnOnce(&mut ExtraCost),
    ) -> Result<(), UnknownEdge> {
        let index = self.index_of(id)?;
        let hash = |extra_cost: ExtraCost| {
            let mut hash = StableHash::default();
            hash.word(u64::from(id.0) << 1 | u64::from(extra_cost.closed));
            hash.number(extra_cost.extra);
            hash.finish()
        };
        let mut extra_cost = self.extra_costs.get(index);
        self.stamp ^= hash(extra_cost);
        change(&mut extra_cost);
        self.stamp ^= hash(extra_cost);
        self.extra_costs.set(index, extra_cost);
        Ok(())
    }

    /// Equal whenever every edge costs the same.
    #[inline]
    pub(super) fn stamp_in(&self, state: &LevelState) -> u64 {
        if self.world().changes() { self.stamp ^ state.access_hash() } else { self.stamp }
    }

    /// A hash of the terrain and the edges.
    #[cfg(feature = "tools")]
    pub(crate) fn layout(&self) -> u64 {
        self.layout
    }

    pub(super) fn index_of(&self, id: EdgeId) -> Result<usize, UnknownEdge> {
        self.ids.binary_search(&id).map_err(|_| UnknownEdge(id))
    }

    /// What the game has added to the edge at `index`, in ticks; infinite if it cannot be taken.
    #[inline]
    pub(super) fn extra(&self, index: usize, state: &LevelState) -> f64 {
        self.extra_costs.ticks(index) + forcing_ticks(&self.terrain, &self.edges[index], state)
    }

    #[inline]
    pub(super) fn is_open(&self, index: usize, state: &LevelState) -> bool {
        self.extra(index, state) < f64::INFINITY
    }

    /// The edges that start on `node`, each with its index.
    pub(crate) fn leaving(&self, node: NodeId) -> impl Iterator<Item = (usize, &Edge)> {
        self.edges_at(node, false)
    }

    /// The edges that end on `node`, each with its index.
    pub(crate) fn arriving(&self, node: NodeId) -> impl Iterator<Item = (usize, &Edge)> {
        self.edges_at(node, true)
    }

    fn edges_at(&self, node: NodeId, is_landing: bool) -> impl Iterator<Item = (usize, &Edge)> {
        let stops = self.stops[self.stops_on(node)].iter().filter(move |stop| stop.is_landing == is_landing);
        stops.map(|stop| (stop.edge as usize, &self.edges[stop.edge as usize]))
    }

    /// The edges that a search may go on by from `node`, each as its index and the node at its other end. `by` is
    /// the edge that the search came by, where [`Self::limits_transfers`]. A `backward` one goes against the edges.
    pub(crate) fn onward(
        &self,
        node: NodeId,
        by: Option<usize>,
        backward: bool,
    ) -> impl Iterator<Item = (usize, NodeId)> {
        let stops = self.stops[self.stops_on(node)].iter().filter(move |stop| stop.is_landing == backward);
        let is_in_time = move |&(index, _): &(usize, NodeId)| {
            by.is_none_or(
                |by| if backward { self.can_transfer(index, by) } else { self.can_transfer(by, index) },
            )
        };
        stops.map(|stop| (stop.edge as usize, self.stops[stop.other as usize].node)).filter(is_in_time)
    }

    /// Whether the ways on from `node` may depend on the way onto it.
    pub(crate) fn limits_transfers(&self, node: NodeId) -> bool {
        self.has_missed_transfers() && self.terrain.node(node).is_fleeting()
    }

    /// The stop at which the edge at `index` lands.
    pub(super) fn landing(&self, index: usize) -> Option<usize> {
        let is_its = |&stop: &usize| self.stops[stop].is_landing && self.stops[stop].edge as usize == index;
        self.stops_on(self.edges[index].to.node).find(is_its)
    }

    #[inline]
    pub(super) fn stops_on(&self, node: NodeId) -> Range<usize> {
        self.first_stops[node.index()] as usize..self.first_stops[node.index() + 1] as usize
    }

    #[inline]
    pub(super) fn column(&self, place: Place) -> Cost {
        stops::column(&self.terrain, place)
    }

    /// The nearest stop on each side of `place`, with the cost of the walk to it, or with `backward` from it.
    pub(super) fn around(&self, place: Place, backward: bool) -> impl Iterator<Item = (usize, Cost)> + '_ {
        let (on_node, column) = (self.stops_on(place.node), self.column(place));
        let right = on_node.start + self.stops[on_node.clone()].partition_point(|stop| stop.column < column);
        let beside = [right.wrapping_sub(1), right].into_iter().filter(move |stop| on_node.contains(stop));
        beside.map(move |stop| {
            let other = self.stops[stop].column;
            let (from, to) = if backward { (other, column) } else { (column, other) };
            (stop, stops::between(&self.terrain, place.node, from, to))
        })
    }

    /// For each node, whether open edges lead to it from `origin`, whatever gates they need; with `backward`,
    /// from it to `origin`.
    pub(crate) fn connected(&self, origin: NodeId, backward: bool) -> Vec<bool> {
        self.flood(origin, backward, |index| !self.extra_costs.get(index).closed).0
    }

    /// The same with the gates as they are in `state`, but for those that can be forced.
    #[cfg(feature = "tools")]
    pub(crate) fn connected_in(&self, origin: NodeId, backward: bool, state: &LevelState) -> Vec<bool> {
        self.flood(origin, backward, |index| self.is_open(index, state)).0
    }

    /// For each node, whether open edges lead both to it from `origin` and back.
    pub(crate) fn mutual(&self, origin: NodeId) -> Vec<bool> {
        let [out, back] = [false, true].map(|backward| self.connected(origin, backward));
        out.into_iter().zip(back).map(|(out, back)| out && back).collect()
    }

    /// What [`Self::connected`] gives by the edges at whose indices `is_open` holds, and the same as a list.
    pub(crate) fn flood(
        &self,
        origin: NodeId,
        backward: bool,
        is_open: impl Fn(usize) -> bool,
    ) -> (Vec<bool>, Vec<NodeId>) {
        let (mut seen, mut found) = (vec![false; self.nodes().len()], vec![origin]);
        let (mut waiting, mut taken) = (VecDeque::from([(origin, None)]), BTreeSet::new());
        seen[origin.index()] = true;
        while let Some((node, by)) = waiting.pop_front() {
            for (index, other) in self.onward(node, by, backward) {
                let by = self.limits_transfers(other).then_some(index);
                let is_new = if by.is_some() { taken.insert(index) } else { !seen[other.index()] };
                if is_new && is_open(index) {
                    waiting.push_back((other, by));
                    if !std::mem::replace(&mut seen[other.index()], true) {
                        found.push(other);
                    }
                }
            }
        }
        (seen, found)
    }
}
