//! A graph whose level a game changes in play.
//!
//! A change takes effect at once: the terrain is new, and the edges that pass near are closed. The rest is done in
//! slices. Those edges are proven again, the nodes from which a body can get to the change are searched, and last come
//! the nodes that have lost their way to a neighbour.

mod closed;
mod groups;
mod job;
mod links;
mod losses;
mod rebaking;
mod shapes;
mod sources;

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use super::slices::Meter;
use crate::formats::{Error, check_gates, check_lifts, check_size};
use crate::nav::{Edge, EdgeId, ExtraCost, Graph, Terrain, UnknownEdge, build_graph, prepared};
use crate::sim::{Bounds, Kind, Profile, Shape, Vec2, with_gates_of};
use closed::{ClosedEdge, stake};
use job::Job;
use shapes::{NO_GROUP, Shapes, reach_of};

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
    /// The group of each shape.
    groups: Vec<u32>,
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
            groups: vec![NO_GROUP; graph.shapes.len()],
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
        self.check_new([&shape])?;
        let (mut shapes, region) = (self.draft(), reach_of(&shape));
        let index = shapes.add(shape, NO_GROUP);
        self.change(shapes, &[region]).map(|()| index)
    }

    /// Takes away the shape at `index`, or what [`Self::erase`] has left at that index. A later shape may get the index.
    pub fn remove_shape(&mut self, index: usize) -> Result<(), Error> {
        let mut shapes = self.draft();
        let region =
            shapes.remove(index).ok_or_else(|| Error::new(format!("the level has no shape {index}")))?;
        self.change(shapes, &[region])
    }

    /// Cuts a box out of the shapes that are always there and never move. It leaves areas alone.
    pub fn erase(&mut self, x: f64, y: f64, w: f64, h: f64) -> Result<(), Error> {
        self.erase_sparing([x, y, w, h], |_| false)
    }

    /// As [`Self::erase`], but it leaves alone the groups for which `is_spared` is true. It is for engines' add-ons.
    #[doc(hidden)]
    pub fn erase_sparing(
        &mut self,
        [x, y, w, h]: [f64; 4],
        is_spared: impl Fn(u32) -> bool,
    ) -> Result<(), Error> {
        let (corner, size) = (Vec2::new(x, y), Vec2::new(w, h));
        if !(w > 0.0 && h > 0.0 && corner.is_finite() && (corner + size).is_finite()) {
            return Err(Error::new(format!(
                "the box to erase is {w} by {h} at ({x}, {y}), but needs finite numbers and a size above 0"
            )));
        }
        let mut shapes = self.draft();
        match shapes.erase(Bounds::between(corner, corner + size), is_spared) {
            Some(region) => self.change(shapes, &[region]),
            None => Ok(()),
        }
    }

    /// Makes the time in the areas called `name` count `cost` times, in place of what the profile said of them. An infinite
    /// cost closes them.
    pub fn set_area_cost(&mut self, name: &str, cost: f64) -> Result<(), Error> {
        let mut profile = self.graph.profile().clone();
        profile.area_costs.remove(name);
        profile.closed_areas.remove(name);
        let was_home = profile.only_in.remove(name);
        if cost == f64::INFINITY {
            profile.closed_areas.insert(name.into());
        } else if cost != 1.0 {
            profile.area_costs.insert(name.into(), cost);
        }
        if profile == *self.graph.profile() {
            return Ok(());
        }
        profile.check().map_err(|cause| Error::new(format!("the area: {cause}")))?;
        // A body that was kept within those areas may now go anywhere.
        let is_concerned =
            |shape: &&Shape| was_home || (shape.kind == Kind::Area && shape.properties.name == name);
        let regions = Vec::from_iter(self.shapes().iter().filter(is_concerned).map(reach_of));
        self.change_for(&profile, self.draft(), &regions)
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

    /// A copy of the shapes, to make a change on.
    fn draft(&self) -> Shapes {
        Shapes::new(self.shapes(), &self.groups)
    }

    /// Says why these shapes cannot be added.
    fn check_new<'a>(&self, shapes: impl IntoIterator<Item = &'a Shape>) -> Result<(), Error> {
        let (shapes, world) = (Vec::from_iter(shapes), self.graph.world());
        for shape in &shapes {
            shape.check().map_err(|cause| Error::new(format!("the shape: {cause}")))?;
        }
        let gates = with_gates_of(world.gates(), shapes.iter().copied());
        check_gates(&gates).map_err(Error::new)?;
        check_lifts(&gates, self.shapes().iter().chain(shapes.iter().map(|shape| &**shape)))
            .map_err(Error::new)
    }

    /// Takes up `shapes`, which differ from the level's within `regions`.
    fn change(&mut self, shapes: Shapes, regions: &[Bounds]) -> Result<(), Error> {
        self.change_for(&self.graph.profile().clone(), shapes, regions)
    }

    /// The same with a `profile` that may have other rules for the areas in `regions`.
    fn change_for(&mut self, profile: &Profile, shapes: Shapes, regions: &[Bounds]) -> Result<(), Error> {
        let ((shapes, groups), before) = (shapes.finish(), self.graph.terrain.clone());
        check_size(&shapes, [profile].into_iter()).map_err(Error::new)?;
        let terrain = Arc::new(Terrain::of(before.world.rebuilt(&shapes, profile)));

        let is_touched = |stake: Bounds| regions.iter().any(|region| stake.overlaps(region));
        self.closed.extend(self.broken.extract_if(.., |broken| is_touched(broken.stake)));
        let mut kept = Vec::new();
        for edge in self.graph.edges() {
            let stake = *self.stakes.entry(edge.id).or_insert_with(|| stake(&before, edge));
            let [from, to] = [edge.from, edge.to].map(|end| terrain.counterpart(&before, end));
            match from.zip(to).filter(|_| edge.is_ride() || !is_touched(stake)) {
                Some((from, to)) => kept.push(Edge { from, to, ..edge.clone() }),
                None => self.closed.push(ClosedEdge::new(&before, edge.clone())),
            }
        }
        self.settled.get_or_insert_with(|| self.graph.clone());
        for &region in regions {
            self.note_change(region);
            Arc::make_mut(&mut self.graph.bake_rules)
                .forget_in(region.grown(profile.width, profile.step_height + 1.0));
        }
        self.groups = groups;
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
        let mut graph =
            prepared(build_graph(terrain, edges)).among(shapes).under(self.graph.bake_rules.clone());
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
