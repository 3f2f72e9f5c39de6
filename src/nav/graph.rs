//! One profile's nodes and edges, laid out for searching.

use std::ops::Range;
use std::sync::Arc;

use super::{Edge, EdgeId, Node, NodeId, Place, Terrain};
use crate::sim::{Profile, StableHash, Vec2, World};

/// The nodes and sound edges of a level, for one profile. Get one from an [`Export`](crate::Export).
#[derive(Clone, Debug)]
pub struct Graph {
    pub(crate) terrain: Arc<Terrain>,
    /// In order of id.
    edges: Vec<Edge>,
    tolls: Vec<Toll>,
    /// Where edges start and end, by node and then from left to right. A search runs over these,
    /// because what a node costs depends on where it is entered and left.
    pub(super) stops: Vec<Stop>,
    /// Where each node's stops begin, and where the last node's end.
    first_stops: Vec<u32>,
    /// Equal for graphs with the same terrain and edges.
    pub(super) layout: u64,
    /// Equal for graphs that have the same tolls too.
    pub(super) stamp: u64,
}

/// What a game has done to an edge.
#[derive(Clone, Copy, Debug, Default)]
struct Toll {
    closed: bool,
    extra: f64,
}

/// One end of an edge.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stop {
    pub x: f64,
    pub node: NodeId,
    /// The edge's index.
    pub edge: u32,
    /// The stop at the edge's other end.
    pub other: u32,
    pub is_landing: bool,
}

/// The graph has no edge with this id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the graph has no edge {0}")]
pub struct UnknownEdge(pub EdgeId);

impl Graph {
    /// The edges must have been proven on `terrain`, and have distinct ids.
    pub(crate) fn new(terrain: Arc<Terrain>, mut edges: Vec<Edge>) -> Self {
        edges.sort_by_key(|edge| edge.id);
        let mut hash = StableHash::default();
        hash.word(terrain.fingerprint);
        let mut stops = Vec::with_capacity(2 * edges.len());
        for (index, edge) in edges.iter().enumerate() {
            hash.word(u64::from(edge.id.0));
            hash.number(edge.cost);
            edge.inputs.iter().for_each(|input| hash.bytes(&[input.bits()]));
            for (place, is_landing) in [(edge.from, false), (edge.to, true)] {
                hash.point(place.position);
                stops.push(Stop { x: place.position.x, node: place.node, edge: index as u32, other: 0, is_landing });
            }
        }
        stops.sort_by(|a, b| a.node.cmp(&b.node).then(a.x.total_cmp(&b.x)));
        let mut ends = vec![[0; 2]; edges.len()];
        for (index, stop) in stops.iter().enumerate() {
            ends[stop.edge as usize][usize::from(stop.is_landing)] = index as u32;
        }
        for stop in &mut stops {
            stop.other = ends[stop.edge as usize][usize::from(!stop.is_landing)];
        }
        let first_stops = (0..=terrain.nodes.len()).map(|node| stops.partition_point(|s| s.node.index() < node) as u32).collect();
        let layout = hash.finish();
        Self { tolls: vec![Toll::default(); edges.len()], terrain, edges, stops, first_stops, layout, stamp: layout }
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

    /// The standing position nearest to `point`; none if the graph has no node.
    pub fn nearest(&self, point: impl Into<Vec2>) -> Option<Place> {
        self.terrain.nearest(point.into())
    }

    /// Switches an edge off or on. Followers replan, but finish an edge that they cannot back out of.
    pub fn set_enabled(&mut self, id: EdgeId, enabled: bool) -> Result<(), UnknownEdge> {
        self.change_toll(id, |toll| toll.closed = !enabled)
    }

    /// Makes an edge cost `ticks` more than it was exported with. Less than 0 counts as 0.
    pub fn set_extra_cost(&mut self, id: EdgeId, ticks: f64) -> Result<(), UnknownEdge> {
        self.change_toll(id, |toll| toll.extra = ticks.max(0.0))
    }

    fn change_toll(&mut self, id: EdgeId, change: impl FnOnce(&mut Toll)) -> Result<(), UnknownEdge> {
        let index = self.index_of(id)?;
        let hash = |toll: Toll| {
            let mut hash = StableHash::default();
            hash.word(u64::from(id.0) << 1 | u64::from(toll.closed));
            hash.number(toll.extra);
            hash.finish()
        };
        self.stamp ^= hash(self.tolls[index]);
        change(&mut self.tolls[index]);
        self.stamp ^= hash(self.tolls[index]);
        Ok(())
    }

    /// A hash of the terrain and the edges.
    pub(crate) fn layout(&self) -> u64 {
        self.layout
    }

    pub(super) fn index_of(&self, id: EdgeId) -> Result<usize, UnknownEdge> {
        self.edges.binary_search_by_key(&id, |edge| edge.id).map_err(|_| UnknownEdge(id))
    }

    /// What the edge at `index` costs now; infinite if it is switched off.
    #[inline]
    pub(super) fn cost(&self, index: usize) -> f64 {
        let toll = self.tolls[index];
        if toll.closed { f64::INFINITY } else { self.edges[index].cost + toll.extra }
    }

    #[inline]
    pub(super) fn stops_on(&self, node: NodeId) -> Range<usize> {
        self.first_stops[node.index()] as usize..self.first_stops[node.index() + 1] as usize
    }

    /// The nearest stop on each side of `place`.
    pub(super) fn stops_around(&self, place: Place) -> impl Iterator<Item = usize> + use<> {
        let on_node = self.stops_on(place.node);
        let right = on_node.start + self.stops[on_node.clone()].partition_point(|stop| stop.x < place.position.x);
        [right.wrapping_sub(1), right].into_iter().filter(move |stop| on_node.contains(stop))
    }

    /// The ticks that it takes to cover the ground between two columns at top speed.
    #[inline]
    pub(crate) fn walk_cost(&self, from: f64, to: f64) -> f64 {
        (to - from).abs() / self.terrain.gait().stride()
    }

    /// For each node, whether open edges lead to it from `origin`; with `backward`, from it to `origin`.
    pub(crate) fn connected(&self, origin: NodeId, backward: bool, avoided: &[EdgeId]) -> Vec<bool> {
        let mut seen = vec![false; self.nodes().len()];
        seen[origin.index()] = true;
        let mut pending = vec![origin];
        while let Some(node) = pending.pop() {
            for stop in self.stops[self.stops_on(node)].iter().filter(|stop| stop.is_landing == backward) {
                let (next, edge) = (self.stops[stop.other as usize].node, stop.edge as usize);
                if !seen[next.index()] && self.cost(edge).is_finite() && !avoided.contains(&self.edges[edge].id) {
                    seen[next.index()] = true;
                    pending.push(next);
                }
            }
        }
        seen
    }
}
