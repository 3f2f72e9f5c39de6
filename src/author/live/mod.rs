//! A graph whose level a game changes in play.
//!
//! A change takes effect at once: the terrain is new, and the edges that pass near are closed. The rest is done in
//! slices. Those edges are proven again, the nodes from which a body can get to the change are searched, and last come
//! the nodes that have lost their way to a neighbour.

mod closed;
mod job;
mod losses;
mod rebaking;
mod shapes;
mod sources;

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use super::anchor::link_end;
use super::slices::Meter;
use crate::formats::{Error, check_gates, check_lifts, check_size};
use crate::nav::{
    Edge, EdgeId, ExtraCost, Graph, MAX_EDGE_TICKS, Terrain, UnknownEdge, build_graph, prepared,
};
use crate::sim::{Bounds, Shape, Vec2, with_gates_of};
use closed::{ClosedEdge, stake};
use job::Job;
use shapes::Shapes;

/// A [`Graph`] whose level can be dug through and built on. It derefs to the graph as that is now.
///
/// ```
/// use hopgraph::{Geometry, Graph, Kind, LiveGraph, Planner, Profile, Shape};
///
/// let block = |x, y, w, h| Shape::new(Geometry::Rect { x, y, w, h }, Kind::Solid);
/// let shapes = [block(0.0, 320.0, 480.0, 32.0), block(220.0, 0.0, 32.0, 320.0)];
/// let mut graph = LiveGraph::new(Graph::bake(&shapes, &Profile::default(), 60)?);
/// // A window in the wall.
/// graph.erase(220.0, 224.0, 32.0, 64.0)?;
/// // Once a frame.
/// while !graph.rebake(10_000) {}
/// assert!(Planner::new().route(&graph, (40.0, 320.0), (440.0, 320.0)).is_some());
/// # Ok::<(), hopgraph::Error>(())
/// ```
#[derive(Debug)]
pub struct LiveGraph {
    graph: Graph,
    /// For each edge that a change has been held against, the bounds of all that has a say in it.
    stakes: BTreeMap<EdgeId, Bounds>,
    /// The edges that wait for their proof, and a designer's that have failed it. A later change may mend those.
    closed: Vec<ClosedEdge>,
    broken: Vec<ClosedEdge>,
    /// What the game has done to the costs of edges that are out of the graph.
    held_costs: BTreeMap<EdgeId, ExtraCost>,
    /// Where the level has changed, and has not been searched since.
    changes: VecDeque<Bounds>,
    /// The graph as it was when nothing was last left to do.
    settled: Option<Graph>,
    job: Option<Job>,
    meter: Meter,
    /// The ids that it began with, and the last that it has given out.
    first_ids: Arc<[EdgeId]>,
    last_id: EdgeId,
}

impl std::ops::Deref for LiveGraph {
    type Target = Graph;

    #[inline]
    fn deref(&self) -> &Graph {
        &self.graph
    }
}

impl LiveGraph {
    /// Takes a graph from an export, a bake or a drill.
    pub fn new(graph: Graph) -> Self {
        Self {
            stakes: BTreeMap::new(),
            closed: Vec::new(),
            broken: Vec::new(),
            held_costs: BTreeMap::new(),
            changes: VecDeque::new(),
            settled: None,
            job: None,
            meter: Meter::default(),
            first_ids: graph.ids.clone(),
            last_id: EdgeId(0),
            graph,
        }
    }

    /// The level's shapes as they are now. One that is gone leaves an area called "(gone)" in its place, so that the others
    /// keep their indices.
    pub fn shapes(&self) -> &[Shape] {
        &self.graph.shapes
    }

    /// Adds a shape or an area, and returns its index. A gate that it names and the level lacks is added, shut.
    pub fn add_shape(&mut self, shape: Shape) -> Result<usize, Error> {
        shape.check().map_err(|cause| Error::new(format!("the shape: {cause}")))?;
        let world = self.graph.world();
        let gates = with_gates_of(world.gates(), [&shape]);
        check_gates(&gates).map_err(Error::new)?;
        if shape.properties.starts().is_some() || gates.len() > world.gates().len() {
            check_lifts(&gates, &[self.shapes(), std::slice::from_ref(&shape)].concat())
                .map_err(Error::new)?;
        }
        let (mut shapes, region) = (Shapes::new(self.shapes()), shape.swept().union(shape.bounds()));
        let index = shapes.add(shape);
        self.change(shapes, region).map(|()| index)
    }

    /// Takes away the shape at `index`, or what [`Self::erase`] has left at that index. A later shape may get the index.
    pub fn remove_shape(&mut self, index: usize) -> Result<(), Error> {
        let mut shapes = Shapes::new(self.shapes());
        let region =
            shapes.remove(index).ok_or_else(|| Error::new(format!("the level has no shape {index}")))?;
        self.change(shapes, region)
    }

    /// Cuts a box out of the shapes that are always there and never move. It leaves areas alone.
    pub fn erase(&mut self, x: f64, y: f64, w: f64, h: f64) -> Result<(), Error> {
        let (corner, size) = (Vec2::new(x, y), Vec2::new(w, h));
        if !(w > 0.0 && h > 0.0 && corner.is_finite() && (corner + size).is_finite()) {
            return Err(Error::new(format!(
                "the box to erase is {w} by {h} at ({x}, {y}), but needs finite numbers and a size above 0"
            )));
        }
        let mut shapes = Shapes::new(self.shapes());
        match shapes.erase(Bounds::between(corner, corner + size)) {
            Some(region) => self.change(shapes, region),
            None => Ok(()),
        }
    }

    /// Adds a link that the game carries a body along in `ticks`, and returns its id. Each end needs ground within a
    /// body's size.
    pub fn add_link(
        &mut self,
        from: impl Into<Vec2>,
        to: impl Into<Vec2>,
        ticks: u32,
    ) -> Result<EdgeId, Error> {
        if !(1..=MAX_EDGE_TICKS).contains(&(ticks as usize)) {
            return Err(Error::new(format!(
                "the link takes {ticks} ticks, but may take from 1 to {MAX_EDGE_TICKS}"
            )));
        }
        let terrain = self.graph.terrain.clone();
        let end = |at: Vec2| {
            let place = at.is_finite().then(|| link_end(&terrain, at)).flatten();
            place.ok_or_else(|| Error::new(format!("the link has no ground at ({}, {})", at.x, at.y)))
        };
        let link = Edge::straight_link(&terrain, [end(from.into())?, end(to.into())?], ticks);
        let id = self.new_id();
        self.add_edges(vec![Edge { id, ..link.needing(&terrain, Default::default()) }]);
        Ok(id)
    }

    /// Takes away a link for good.
    pub fn remove_link(&mut self, id: EdgeId) -> Result<(), UnknownEdge> {
        self.every_edge().find(|edge| edge.id == id && edge.link_path.is_some()).ok_or(UnknownEdge(id))?;
        self.closed.retain(|closed| closed.edge.id != id);
        self.broken.retain(|broken| broken.edge.id != id);
        let edges = self.graph.edges().iter().filter(|edge| edge.id != id).cloned().collect();
        self.publish(self.graph.terrain.clone(), self.graph.shapes.clone(), edges);
        Ok(())
    }

    /// As [`Graph::set_enabled`], also for an edge that a change has closed.
    pub fn set_enabled(&mut self, id: EdgeId, enabled: bool) -> Result<(), UnknownEdge> {
        self.change_extra_cost(id, |extra_cost| extra_cost.closed = !enabled)
    }

    /// As [`Graph::set_extra_cost`], also for an edge that a change has closed.
    pub fn set_extra_cost(&mut self, id: EdgeId, ticks: f64) -> Result<(), UnknownEdge> {
        self.change_extra_cost(id, |extra_cost| extra_cost.extra = ticks.max(0.0))
    }

    fn change_extra_cost(
        &mut self,
        id: EdgeId,
        change: impl FnOnce(&mut ExtraCost),
    ) -> Result<(), UnknownEdge> {
        if !self.closed.iter().chain(&self.broken).any(|closed| closed.edge.id == id) {
            return self.graph.change_extra_cost(id, change);
        }
        change(self.held_costs.entry(id).or_default());
        Ok(())
    }

    fn every_edge(&self) -> impl Iterator<Item = &Edge> {
        self.graph.edges().iter().chain(self.closed.iter().chain(&self.broken).map(|closed| &closed.edge))
    }

    /// Takes up `shapes`, which differ from the level's within `region`.
    fn change(&mut self, shapes: Shapes, region: Bounds) -> Result<(), Error> {
        let (shapes, before): (Arc<[Shape]>, _) = (shapes.into(), self.graph.terrain.clone());
        check_size(&shapes, [before.profile()].into_iter()).map_err(Error::new)?;
        let terrain = Arc::new(Terrain::of(before.world.rebuilt(&shapes, before.profile())));

        self.closed.extend(self.broken.extract_if(.., |broken| broken.stake.overlaps(&region)));
        let mut kept = Vec::new();
        for edge in self.graph.edges() {
            let stake = *self.stakes.entry(edge.id).or_insert_with(|| stake(&before, edge));
            let [from, to] = [edge.from, edge.to].map(|end| terrain.counterpart(&before, end));
            match from.zip(to).filter(|_| edge.is_ride() || !stake.overlaps(&region)) {
                Some((from, to)) => kept.push(Edge { from, to, ..edge.clone() }),
                None => self.closed.push(ClosedEdge::new(&before, edge.clone())),
            }
        }
        self.settled.get_or_insert_with(|| self.graph.clone());
        self.note_change(region);
        self.publish(terrain, shapes, kept);
        Ok(())
    }

    /// Changes that are side by side are searched as one.
    fn note_change(&mut self, region: Bounds) {
        let reach = self.graph.profile().jump_distance();
        let is_beside = |other: &&mut Bounds| {
            let size = other.union(region).size() - other.size();
            other.grown(reach, reach).overlaps(&region) && size.x.max(size.y) <= 2.0 * reach
        };
        match self.changes.iter_mut().find(is_beside) {
            Some(other) => *other = other.union(region),
            None => self.changes.push_back(region),
        }
    }

    fn add_edges(&mut self, edges: Vec<Edge>) {
        if !edges.is_empty() {
            let all = [self.graph.edges(), &edges].concat();
            self.publish(self.graph.terrain.clone(), self.graph.shapes.clone(), all);
        }
    }

    /// Replaces the graph. What the game has done to the cost of an edge stays with it.
    fn publish(&mut self, terrain: Arc<Terrain>, shapes: Arc<[Shape]>, edges: Vec<Edge>) {
        let (ids, costs) = (&self.graph.ids, &self.graph.extra_costs);
        self.held_costs.extend(costs.edges().map(|index| (ids[index], costs.get(index))));
        let mut graph = prepared(build_graph(terrain, edges)).among(shapes);
        let is_closed =
            |id: EdgeId| self.closed.iter().chain(&self.broken).any(|closed| closed.edge.id == id);
        self.held_costs
            .retain(|&id, &mut held| graph.change_extra_cost(id, |it| *it = held).is_err() && is_closed(id));
        self.stakes.retain(|&id, _| graph.index_of(id).is_ok());
        self.graph = graph;
    }

    /// An id that no edge of this graph has had.
    fn new_id(&mut self) -> EdgeId {
        self.last_id.0 += 1;
        while self.first_ids.binary_search(&self.last_id).is_ok() {
            self.last_id.0 += 1;
        }
        self.last_id
    }
}
