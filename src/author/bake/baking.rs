//! The bake for a game that makes its levels as it runs: on one thread, a slice at a time.

use std::sync::Arc;

use super::doubts::doubts;
use super::explore::Exploration;
use super::prune::{Chains, Pruner};
use super::search::Search;
use super::setup::Setup;
use super::sparing::SparingSearch;
use super::{FoundEdge, crossings_to_find, finished, graph_of, kept};
use crate::formats::{
    Error, GeneratedLevel, check_gates, check_lifts, check_size, check_switches, check_tick_rate,
};
use crate::nav::{BakeSettings, Graph, NodeId, Terrain, prepared};
use crate::sim::{Profile, Shape, World, with_gates_of};

/// About what looking round one node for doubts takes, in ticks of physics.
const DOUBT_TICKS: usize = 500;

/// A bake that is under way, for spreading over frames. [`Graph::bake`] does the same in one call.
///
/// ```
/// use hopgraph::{Baking, Geometry, Kind, Profile, Shape};
///
/// let floor = |x| Shape::new(Geometry::Rect { x, y: 320.0, w: 160.0, h: 32.0 }, Kind::Solid);
/// let mut baking = Baking::new(&[floor(0.0), floor(220.0)], &Profile::default(), 60)?;
/// let graph = loop {
///     // Once a frame.
///     if let Some(graph) = baking.advance(10_000) {
///         break graph;
///     }
/// };
/// assert_eq!(graph.edges().len(), 2);
/// # Ok::<(), hopgraph::Error>(())
/// ```
#[derive(Debug)]
pub struct Baking {
    setup: Setup,
    shapes: Arc<[Shape]>,
    finds: Vec<FoundEdge>,
    /// The chains of the quick searches' finds, but for the tight ones.
    chains: Chains,
    search: Option<Search>,
    stage: Stage,
}

#[derive(Debug)]
enum Stage {
    /// The quick searches are under way, and this node is next.
    Quick(usize),
    Close(usize),
    Pruning(Pruner),
    /// The searches across fleeting ground are under way, and these are left.
    Crossing(std::vec::IntoIter<(NodeId, Vec<NodeId>)>),
    /// The searches for moves that clear snares are under way, and these are left, the next one last.
    Sparing(Vec<SparingSearch>),
    Done(Graph),
}

impl Graph {
    /// Finds the nodes and edges of a level, as `hopgraph bake` does. `tick_rate` is in ticks a second.
    pub fn bake(shapes: &[Shape], profile: &Profile, tick_rate: u32) -> Result<Self, Error> {
        let mut baking = Baking::new(shapes, profile, tick_rate)?;
        loop {
            if let Some(graph) = baking.advance(usize::MAX) {
                return Ok(graph);
            }
        }
    }
}

impl Baking {
    /// Checks the level as a level file is checked, and finds its nodes. `tick_rate` is in ticks a second.
    pub fn new(shapes: &[Shape], profile: &Profile, tick_rate: u32) -> Result<Self, Error> {
        for (index, shape) in shapes.iter().enumerate() {
            shape.check().map_err(|cause| Error::new(format!("shape {index}: {cause}")))?;
        }
        let gates = with_gates_of(&[], shapes);
        Self::of(
            GeneratedLevel {
                tick_rate,
                rooms: Vec::new(),
                gates,
                switches: Vec::new(),
                shapes: shapes.into(),
            },
            profile,
        )
    }

    /// The same for a level in JSON. It has `tick_rate` and `shapes`, and may have `gates`, `switches` and `bounds`, all
    /// as an export has them.
    pub fn parse(level: &str, profile: &Profile) -> Result<Self, Error> {
        Self::of(GeneratedLevel::read(level)?, profile)
    }

    fn of(level: GeneratedLevel, profile: &Profile) -> Result<Self, Error> {
        let GeneratedLevel { tick_rate, rooms, gates, switches, shapes } = level;
        profile.check().map_err(|cause| Error::new(format!("the profile: {cause}")))?;
        check_tick_rate(tick_rate).map_err(Error::new)?;
        check_gates(&gates).map_err(Error::new)?;
        check_switches(&switches).map_err(Error::new)?;
        check_lifts(&gates, &shapes).map_err(Error::new)?;
        check_size(&shapes, [profile].into_iter()).map_err(Error::new)?;
        let world = World::new(&shapes, &gates, profile, tick_rate).within(&rooms).with_switches(&switches);
        Ok(Self::on(Arc::new(Terrain::of(world)), shapes.into(), BakeSettings::default()))
    }

    /// `terrain` was made from `shapes`.
    pub(in crate::author) fn on(terrain: Arc<Terrain>, shapes: Arc<[Shape]>, settings: BakeSettings) -> Self {
        let setup = Setup::new(terrain, &shapes, settings);
        Self {
            chains: Chains::new(&setup),
            setup,
            shapes,
            finds: Vec::new(),
            search: None,
            stage: Stage::Quick(0),
        }
    }

    /// Does about as much work as `ticks` ticks of physics, of which 10,000 take 1 to 2 ms. Returns the graph
    /// once it is done. The graph is the same however the work was sliced.
    pub fn advance(&mut self, ticks: usize) -> Option<Graph> {
        let mut left = ticks.max(1);
        loop {
            match &self.stage {
                Stage::Done(graph) => return Some(graph.clone()),
                _ if left == 0 => return None,
                _ => left = left.saturating_sub(self.work(left)),
            }
        }
    }

    /// Does one piece of work, and returns its size in ticks.
    fn work(&mut self, ticks: usize) -> usize {
        let (setup, nodes) = (&self.setup, &self.setup.terrain.nodes);
        if let Some(work) = self.search.as_mut().and_then(|search| search.work(setup, ticks)) {
            return work;
        }
        for find in self.search.take().into_iter().flat_map(Search::into_finds) {
            if matches!(self.stage, Stage::Quick(_)) && !find.edge.is_tight {
                self.chains.add(setup, &find.edge);
            }
            self.finds.push(find);
        }
        match &mut self.stage {
            Stage::Quick(next) if *next < nodes.len() => {
                self.search = Some(Search::new(Exploration::new(setup, &nodes[*next], &[])));
                *next += 1;
            }
            Stage::Quick(_) => self.stage = Stage::Close(0),
            Stage::Close(next) if *next < nodes.len() => {
                let targets: Vec<NodeId> = doubts(setup, &nodes[*next], &mut self.chains);
                self.search = (!targets.is_empty())
                    .then(|| Search::new(Exploration::new(setup, &nodes[*next], &targets)));
                *next += 1;
            }
            Stage::Close(_) => self.stage = Stage::Pruning(Pruner::new(setup, &self.finds)),
            Stage::Pruning(pruner) => {
                if let Some(work) = pruner.step(setup, &mut self.finds) {
                    return work;
                }
                self.finds = kept(std::mem::take(&mut self.finds), pruner);
                self.stage = Stage::Crossing(crossings_to_find(setup, &self.finds).into_iter());
            }
            Stage::Crossing(searches) => match searches.next() {
                Some((node, targets)) => {
                    self.search =
                        Some(Search::new(Exploration::across(setup, setup.terrain.node(node), &targets)));
                }
                None => {
                    self.stage =
                        Stage::Sparing(SparingSearch::all(setup, &self.finds).into_iter().rev().collect());
                }
            },
            Stage::Sparing(searches) => match searches.last_mut().map(|search| search.work(setup, ticks)) {
                Some(Some(work)) => return work,
                Some(None) => self.finds.extend(searches.pop().into_iter().flat_map(|search| search.finds)),
                None => {
                    let finds = finished(setup, std::mem::take(&mut self.finds));
                    self.stage = Stage::Done(prepared(graph_of(setup, &finds)).among(self.shapes.clone()));
                }
            },
            Stage::Done(_) => {}
        }
        DOUBT_TICKS
    }
}
