//! One profile's nodes and edges, laid out for searching.

mod air;
mod bake_rules;
mod cache;
mod columns;
mod components;
mod connectivity;
mod counterparts;
mod edge;
mod edge_ends;
mod extra_costs;
mod extract;
mod missed_transfers;
mod node;
mod snares;
mod terrain;
mod throws;
#[cfg(feature = "tools")]
pub(super) mod tools;

pub(crate) use air::{Airspace, Corner, SLACK, View, Zone, ZoneId, ZoneKind};
pub(crate) use bake_rules::{BakeRules, BakeSettings, BakeStyle};
pub(crate) use cache::Cache;
pub(crate) use columns::Columns;
pub(crate) use components::Components;
pub(crate) use connectivity::nodes_across;
pub(crate) use edge::{
    EdgeConditions, MAX_EDGE_TICKS, PATH_PARTS, Replay, RunUp, TakeOffWindow, Timing, overtime, rules_near,
};
pub(crate) use edge_ends::{
    ChangedCosts, Cost, EdgeEnd, NEVER, cost_from_ticks, neighbour, neighbours, ticks_from_cost,
};
pub(crate) use extra_costs::{ExtraCost, ExtraCosts};
pub(crate) use extract::gaps;
pub(crate) use missed_transfers::{MissedTransfers, Transfer};
pub(crate) use snares::{SNARE_CLEARANCE, Snares, Stretch, stretches, window_clear_of};
pub(crate) use terrain::Terrain;
pub(crate) use throws::{Throw, Touch, stands, switch_along, ticks_after_touching};

use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::sim::{LevelState, Profile, Shape, StableHash, Vec2, World};

pub use edge::{Edge, EdgeId, EdgeKind, Origin};
pub use node::{Node, NodeId, Place};

/// The nodes and sound edges of a level, for one profile. Get one from an [`Export`](crate::Export),
/// or from [`Graph::bake`].
#[derive(Clone, Debug)]
pub struct Graph {
    pub(crate) terrain: Arc<Terrain>,
    /// The level's shapes, in a graph that a game has, so that a drill can bake them for another body.
    pub(crate) shapes: Arc<[Shape]>,
    pub(crate) bake_rules: Arc<BakeRules>,
    /// The edges, in order of id.
    edges: Arc<[Edge]>,
    /// Edge ids, parallel to `edges`, so that a search for one reads little memory.
    pub(crate) ids: Arc<[EdgeId]>,
    pub(crate) extra_costs: ExtraCosts,
    pub(crate) has_links: bool,
    /// Whether any edge has to wait for its time.
    pub(crate) has_timing: bool,
    pub(crate) ends: Vec<EdgeEnd>,
    /// Where each node's edge ends begin, and where the last node's end.
    first_ends: Vec<u32>,
    /// The landings of the edges that a gate or something that crumbles may close.
    pub(crate) conditional: Arc<[u32]>,
    pub(crate) missed_transfers: MissedTransfers,
    /// The ways to throw the level's switches.
    throws: Arc<[Throw]>,
    /// The switches that can shut a way.
    pub(crate) snares: Arc<Snares>,
    /// The tables that make a big graph quick to search.
    pub(crate) route_cache: Cache,
    /// What pilots have worked out about its edges.
    pub(crate) drive_cache: Cache,
    /// A hash of the terrain and the edges.
    pub(crate) layout: u64,
    /// A hash of those and the extra costs.
    cost_hash: u64,
}

/// Tells whether a graph, in a state of its level, is the one on which something was worked out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct GraphVersion {
    /// It is equal for graphs with the same terrain and edges.
    pub layout: u64,
    /// It is equal when every edge costs the same too.
    pub costs: u64,
}

/// The graph has no edge with this id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the graph has no edge {0}")]
pub struct UnknownEdge(pub EdgeId);

impl Graph {
    /// Lays `edges` out for searching. The graph has no missed transfers yet: see `build_graph`.
    pub(super) fn laid_out(terrain: Arc<Terrain>, mut edges: Vec<Edge>) -> Self {
        edges.sort_by_key(|edge| edge.id);
        for edge in &mut edges {
            edge.note_parts(&terrain);
            edge.note_supports(&terrain);
            edge.note_switch(&terrain);
        }
        let snares = Snares::find(&terrain, &mut edges).into();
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
        let ends = edge_ends::lay_out(&terrain, &edges);
        let first_ends = (0..=terrain.nodes.len())
            .map(|node| ends.partition_point(|s| s.node.index() < node) as u32)
            .collect();
        let layout = hash.finish();
        Self {
            missed_transfers: MissedTransfers::default(),
            route_cache: Cache::default(),
            drive_cache: Cache::default(),
            extra_costs: ExtraCosts::default(),
            has_timing: edges.iter().any(|edge| edge.timing().is_some()) || terrain.world.parts.ridden > 0,
            throws: throws::find(&terrain, &edges).into(),
            snares,
            has_links: edges.iter().any(|edge| edge.link_path.is_some()),
            terrain,
            shapes: Arc::default(),
            bake_rules: Arc::default(),
            ids: edges.iter().map(|edge| edge.id).collect(),
            edges: edges.into(),
            conditional: (0..)
                .zip(&ends)
                .filter(|(_, end)| end.is_landing && end.is_conditional)
                .map(|(index, _)| index)
                .collect(),
            ends,
            first_ends,
            layout,
            cost_hash: layout,
        }
    }

    pub(crate) fn among(self, shapes: Arc<[Shape]>) -> Self {
        Self { shapes, ..self }
    }

    pub(crate) fn under(self, rules: impl Into<Arc<BakeRules>>) -> Self {
        Self { bake_rules: rules.into(), ..self }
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

    /// Where a body could now rest that is nearest to `point`: a standing position, or for a flyer anywhere that it fits.
    pub fn nearest_spot(&self, point: impl Into<Vec2>, state: &LevelState) -> Option<Vec2> {
        self.terrain.spot_near(point.into(), state)
    }

    /// Where `place` is now, which on a mover is not where it was drawn.
    pub fn position(&self, place: Place, state: &LevelState) -> Vec2 {
        let node = self.nodes().get(place.node.index());
        place.position + node.map_or(Vec2::ZERO, |node| self.terrain.shift(node, state.time()))
    }

    /// The feet at the take-off of one of its edges and after each tick, as the edge was proven.
    pub fn path(&self, edge: &Edge) -> Vec<Vec2> {
        edge.path_from_take_off(&self.terrain)
    }

    /// Switches an edge off or on. Followers replan, but finish an edge that they cannot back out of.
    pub fn set_enabled(&mut self, id: EdgeId, enabled: bool) -> Result<(), UnknownEdge> {
        self.change_extra_cost(id, |extra_cost| extra_cost.closed = !enabled)
    }

    /// The edges that get onto the moving or blinking shape with this index, at their end or on their way. A game that
    /// removes the shape switches those off.
    pub fn edges_onto(&self, shape: usize) -> impl Iterator<Item = &Edge> {
        let part = self.world().parts.of_shape(shape).part;
        self.edges().iter().filter(move |edge| part.is_some_and(|part| edge.boards(part, &self.terrain)))
    }

    /// Makes an edge cost `ticks` more than it was exported with. Less than 0 counts as 0.
    pub fn set_extra_cost(&mut self, id: EdgeId, ticks: f64) -> Result<(), UnknownEdge> {
        self.change_extra_cost(id, |extra_cost| extra_cost.extra = ticks.max(0.0))
    }

    pub(crate) fn change_extra_cost(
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
        self.cost_hash ^= hash(extra_cost);
        change(&mut extra_cost);
        self.cost_hash ^= hash(extra_cost);
        self.extra_costs.set(index, extra_cost);
        Ok(())
    }

    #[inline]
    pub(crate) fn version(&self, state: &LevelState) -> GraphVersion {
        GraphVersion {
            layout: self.layout,
            costs: self.cost_hash ^ state.access_hash() ^ self.world().parts.stops_hash(state),
        }
    }

    pub(crate) fn index_of(&self, id: EdgeId) -> Result<usize, UnknownEdge> {
        self.ids.binary_search(&id).map_err(|_| UnknownEdge(id))
    }

    /// What the game has added to the edge at `index`, in ticks; infinite if it cannot be taken.
    #[inline]
    pub(crate) fn extra(&self, index: usize, state: &LevelState) -> f64 {
        self.extra_costs.ticks(index) + self.edges[index].delay(&self.terrain, state)
    }

    #[inline]
    pub(crate) fn is_open(&self, index: usize, state: &LevelState) -> bool {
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
        let ends = self.ends[self.ends_on(node)].iter().filter(move |end| end.is_landing == is_landing);
        ends.map(|end| (end.edge as usize, &self.edges[end.edge as usize]))
    }

    /// Whether a body on the nodes can throw any switch.
    #[inline]
    pub(crate) fn has_throws(&self) -> bool {
        !self.throws.is_empty()
    }

    /// The ways to throw a switch that end on `node`.
    pub(crate) fn throws_on(&self, node: NodeId) -> &[Throw] {
        throws::ending_on(&self.throws, node)
    }

    /// The edge end at which the edge at `index` lands.
    pub(crate) fn landing(&self, index: usize) -> Option<usize> {
        let is_its = |&end: &usize| self.ends[end].is_landing && self.ends[end].edge as usize == index;
        self.ends_on(self.edges[index].to.node).find(is_its)
    }

    /// The place of the edge end at `index`.
    #[inline]
    pub(crate) fn place_of(&self, index: usize) -> Place {
        let (end, edges) = (&self.ends[index], &self.edges);
        if end.is_landing { edges[end.edge as usize].to } else { edges[end.edge as usize].from }
    }

    #[inline]
    pub(crate) fn ends_on(&self, node: NodeId) -> Range<usize> {
        self.first_ends[node.index()] as usize..self.first_ends[node.index() + 1] as usize
    }

    #[inline]
    pub(crate) fn column(&self, place: Place) -> Cost {
        edge_ends::column(&self.terrain, place)
    }

    /// The cost of walking from one column of `node` to another.
    #[inline]
    pub(crate) fn walk_between(&self, node: NodeId, from: Cost, to: Cost) -> Cost {
        edge_ends::between(&self.terrain, node, from, to)
    }

    /// The nearest edge end on each side of `place`, with the cost of the walk to it, or with `backward` from it.
    pub(crate) fn around(&self, place: Place, backward: bool) -> impl Iterator<Item = (usize, Cost)> + '_ {
        let (on_node, column) = (self.ends_on(place.node), self.column(place));
        let right = on_node.start + self.ends[on_node.clone()].partition_point(|end| end.column < column);
        let beside = [right.wrapping_sub(1), right].into_iter().filter(move |end| on_node.contains(end));
        beside.map(move |end| {
            let other = self.ends[end].column;
            let (from, to) = if backward { (other, column) } else { (column, other) };
            (end, self.walk_between(place.node, from, to))
        })
    }
}
