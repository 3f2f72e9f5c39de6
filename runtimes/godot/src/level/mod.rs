//! One kind of agent's graph, kept in step with the scene.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::rc::Rc;

use godot::classes::FileAccess;
use godot::prelude::*;
use hopgraph::{EdgeId, EdgeKind, Export, Graph, LevelState, Planner, UnknownEdge, Vec2};

use crate::calls::{godots, ours};
use crate::manifest::{Anchor, Kind, export_path};
use crate::spot::{Spot, find};

/// How many steps of search the agents of one kind may take in a tick, all told.
pub const SEARCH_STEPS: usize = 4000;
/// A mover is out of use once it has been off for this many ticks when it should be on.
const LONGEST_MISSING: u64 = 10;
/// So is one whose clock has been set back this often while it stood still, which takes about four seconds.
const MOST_SETBACKS: u64 = 120;

pub struct Level {
    pub kind: Kind,
    pub graph: Graph,
    pub planner: Planner,
    /// The planner of the agents that have a spacing. All kinds share it, since it is how they know of each other.
    pub company: Rc<RefCell<Planner>>,
    pub state: LevelState,
    /// Where in the world the level's (0, 0) is.
    pub origin: Vec2,
    /// Whether its region is in the tree.
    pub is_in_play: bool,
    /// Parallel to the kind's movers, and to its doors.
    movers: Vec<(Tracked, Lapse)>,
    doors: Vec<Tracked>,
    /// The edges of the scene's links.
    links: Vec<(EdgeId, Anchor, Tracked)>,
    closed: BTreeSet<(EdgeId, Closer)>,
}

/// Who has switched an edge off.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Closer {
    Game,
    Scene,
}

/// How far a mover has strayed from its bake.
#[derive(Default)]
struct Lapse {
    missing: u64,
    setbacks: u64,
    is_out_of_use: bool,
}

#[derive(Default)]
struct Tracked {
    spot: Option<Spot>,
    /// Where it was last seen, as [`Tracked::offset`] gives it.
    last: Option<Option<Vec2>>,
}

impl Level {
    pub fn load(folder: &str, kind: Kind, company: Rc<RefCell<Planner>>) -> Result<Self, String> {
        let path = export_path(folder, &kind.name);
        if !FileAccess::file_exists(&path) {
            return Err(format!("{path} is missing. Bake again."));
        }
        let export = Export::parse(&FileAccess::get_file_as_string(&path).to_string());
        let graph =
            export.and_then(|export| export.graphs().first().cloned().map_or_else(|| export.graph(""), Ok));
        let graph = graph.map_err(|cause| format!("{path}: {cause}. Bake again."))?;
        let links = graph.edges().iter().filter(|edge| edge.kind == EdgeKind::Link).filter_map(|edge| {
            let anchor = Anchor { address: edge.name.strip_prefix("./")?.into(), ..Anchor::default() };
            Some((edge.id, anchor, Tracked::default()))
        });
        Ok(Self {
            state: graph.world().start(),
            planner: Planner::new(),
            company,
            origin: Vec2::ZERO,
            is_in_play: true,
            movers: kind.movers.iter().map(|_| Default::default()).collect(),
            doors: kind.doors.iter().map(|_| Tracked::default()).collect(),
            links: links.collect(),
            closed: BTreeSet::new(),
            graph,
            kind,
        })
    }

    pub fn inward(&self, global: Vector2) -> Vec2 {
        ours(global) - self.origin
    }

    pub fn outward(&self, point: Vec2) -> Vector2 {
        godots(point + self.origin)
    }

    /// An edge is on while nobody has it closed.
    pub fn set_closed(&mut self, id: EdgeId, by: Closer, is_closed: bool) -> Result<(), UnknownEdge> {
        if is_closed {
            self.closed.insert((id, by));
        } else {
            self.closed.remove(&(id, by));
        }
        self.graph
            .set_enabled(id, self.closed.range((id, Closer::Game)..=(id, Closer::Scene)).next().is_none())
    }

    /// Takes the level under `root` on to `clock`, and then sets each mover, link and gate by what the scene has.
    pub fn tick(&mut self, root: &Gd<Node>, clock: u64) {
        self.planner.set_budget(SEARCH_STEPS);
        self.state.set_clock(clock);
        let mut changes = self.track_movers(root);
        for (id, anchor, tracked) in &mut self.links {
            let there = tracked.offset(root, anchor, self.origin).map(|_| Vec2::ZERO);
            changes.extend((tracked.last.replace(there) != Some(there)).then_some((*id, there.is_none())));
        }
        for (id, is_closed) in changes {
            self.set_closed(id, Closer::Scene, is_closed).expect("the edge is from this graph");
        }
        self.track_doors(root);
    }

    /// It returns the edges onto each mover that has gone out of use, with `true`, or has come back.
    fn track_movers(&mut self, root: &Gd<Node>) -> Vec<(EdgeId, bool)> {
        let (world, state, mut changes) = (self.graph.world(), &mut self.state, Vec::new());
        for (mover, (tracked, lapse)) in self.kind.movers.iter().zip(&mut self.movers) {
            let [first, others @ ..] = &mover.shapes[..] else { continue };
            let is_out = tracked.offset(root, &mover.anchor, self.origin).is_none_or(|now| {
                let (before, due) =
                    (tracked.last.replace(now).unwrap_or(now), world.shape_clock(*first, state));
                world.track_shape(*first, [before, now], state);
                let clock = world.shape_clock(*first, state);
                others.iter().for_each(|&other| world.set_shape_clock(other, clock, state));
                let is_missing = now.is_none() && world.shape_offset(*first, state).is_some();
                lapse.missing = if is_missing { lapse.missing + 1 } else { 0 };
                lapse.setbacks = if before == now { lapse.setbacks + u64::from(clock != due) } else { 0 };
                lapse.missing > LONGEST_MISSING || lapse.setbacks > MOST_SETBACKS
            });
            if std::mem::replace(&mut lapse.is_out_of_use, is_out) != is_out {
                let edges = mover.shapes.iter().flat_map(|&shape| self.graph.edges_onto(shape));
                changes.extend(edges.map(|edge| (edge.id, is_out)));
            }
        }
        changes
    }

    fn track_doors(&mut self, root: &Gd<Node>) {
        let (world, state) = (self.graph.world(), &mut self.state);
        for (door, tracked) in self.kind.doors.iter().zip(&mut self.doors) {
            let offset = tracked.offset(root, &door.anchor, self.origin).flatten();
            let shut = offset.filter(|offset| offset.distance(Vec2::ZERO) <= door.travel).map(|_| Vec2::ZERO);
            // Only a change counts, so that a game may overrule it.
            if let Some(gate) = world.gate(&door.gate).filter(|_| tracked.last.replace(shut) != Some(shut)) {
                state.set_open(gate, shut.is_none());
            }
        }
    }
}

impl Tracked {
    /// It is none while there is no such node. Otherwise it has how far that is from where it is drawn, unless it is off.
    fn offset(&mut self, root: &Gd<Node>, anchor: &Anchor, origin: Vec2) -> Option<Option<Vec2>> {
        let (transform, is_on) = self.spot.as_ref().and_then(Spot::sight).or_else(|| {
            let node = find(root, &anchor.address)?.try_cast().ok()?;
            self.spot.insert(Spot::new(node, godots(anchor.point))).sight()
        })?;
        Some(is_on.then(|| ours(transform.origin) - origin - anchor.drawn))
    }
}
