//! One kind of agent's graph, kept in step with the scene.

mod blinking;
mod changes;
mod countdown;
mod doors;
mod gates;
mod levers;
mod pulls;
mod speed;
mod waiting;

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::rc::Rc;

use godot::classes::FileAccess;
use godot::prelude::*;
use hopgraph::{EdgeId, Export, Graph, LevelState, LiveGraph, Planner, UnknownEdge, Vec2};

use crate::calls::{godots, ours};
use crate::manifest::{Anchor, Kind, export_path};
use crate::spot::{Spot, find};
use blinking::Stopwatch;
use changes::{Looks, Staged};
use doors::Leaf;
use gates::Gates;
use levers::Levers;
use pulls::Pulls;
use speed::Speedometer;
use waiting::Lift;

/// How many steps of search the agents of one kind may take in a tick, all told.
pub const SEARCH_STEPS: usize = 4000;
/// A mover is out of use once it has been off for this many ticks when it should be on.
const LONGEST_MISSING: u64 = 10;
/// So is one whose clock has been set back this often while it stood still, which takes about four seconds.
const MOST_SETBACKS: u64 = 120;

/// Why an agent goes nowhere in a level that [`Level::is_distorted`].
pub const DISTORTED: &str = "the level has been scaled or turned since it was baked. Put it back, or zoom and turn the camera instead";

/// One for each kind of agent in a region.
pub type Levels = [Rc<RefCell<Level>>];

pub struct Level {
    pub kind: Kind,
    pub graph: LiveGraph,
    pub planner: Planner,
    /// The planner of the agents that have a spacing. All kinds share it, since it is how they know of each other.
    pub company: Rc<RefCell<Planner>>,
    pub state: LevelState,
    /// Where in the world the level's (0, 0) is.
    pub origin: Vec2,
    /// Whether its region is in the tree.
    pub is_in_play: bool,
    /// Whether the scene has been turned or scaled since the bake, so that the graph is of no use for now.
    pub is_distorted: bool,
    /// How often its shapes have been changed, and whether its edges have yet to catch up with those.
    pub changes: u64,
    pub is_behind: bool,
    pub looks: Looks,
    /// What its agents are going to get wrong, until the region has told the game.
    pub notices: Vec<String>,
    staged: Staged,
    /// Parallel to the kind's movers, and to its doors.
    movers: Vec<(Tracked, Lapse)>,
    leaves: Vec<Leaf>,
    gates: Gates,
    levers: Levers,
    pulls: Pulls,
    /// The baked edges of the links that have left the scene.
    lost_links: BTreeSet<EdgeId>,
    closed: BTreeSet<(EdgeId, Closer)>,
    /// Whether the edges that the scene closes may be others than on the last tick.
    is_closing_stale: bool,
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
    has_moved: bool,
    missing: u64,
    setbacks: u64,
    lift: Lift,
    speedometer: Speedometer,
    stopwatch: Stopwatch,
    is_out_of_use: bool,
}

#[derive(Default)]
struct Tracked {
    spot: Option<Spot>,
    /// Where it was last seen, as [`Tracked::offset`] gives it.
    last: Option<Option<Vec2>>,
}

/// Reads the graph that was baked for a kind.
pub fn load_graph(folder: &str, kind: &Kind) -> Result<Graph, String> {
    let path = export_path(folder, &kind.name);
    if !FileAccess::file_exists(&path) {
        return Err(format!("{path} is missing. Bake again."));
    }
    let export = Export::parse(&FileAccess::get_file_as_string(&path).to_string());
    let graph =
        export.and_then(|export| export.graphs().first().cloned().map_or_else(|| export.graph(""), Ok));
    graph.map_err(|cause| format!("{path}: {cause}. Bake again."))
}

impl Level {
    pub fn new(kind: Kind, graph: Graph, company: Rc<RefCell<Planner>>) -> Rc<RefCell<Self>> {
        let mut graph = LiveGraph::new(graph);
        for (index, door) in kind.doors.iter().enumerate() {
            if let Err(cause) = graph.set_group(doors::group_of(index), door.aside.shapes.clone()) {
                godot_error!(
                    "hopgraph: the bake of {} does not fit its graph: {cause}. Bake again.",
                    door.gate
                );
            }
        }
        Rc::new(RefCell::new(Self {
            state: graph.world().start(),
            planner: Planner::new(),
            company,
            origin: Vec2::ZERO,
            is_in_play: true,
            is_distorted: false,
            changes: 0,
            is_behind: false,
            looks: Looks::default(),
            notices: Vec::new(),
            staged: Staged::default(),
            movers: kind.movers.iter().map(|_| Default::default()).collect(),
            leaves: kind.doors.iter().map(|_| Leaf::default()).collect(),
            gates: Gates::default(),
            levers: Levers::default(),
            pulls: Pulls::default(),
            lost_links: BTreeSet::new(),
            closed: BTreeSet::new(),
            is_closing_stale: false,
            graph,
            kind,
        }))
    }

    pub fn flies(&self) -> bool {
        self.graph.profile().fly_speed > 0.0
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

    /// Closes the baked edge of a link that has left the scene, or opens it again.
    pub fn set_link_lost(&mut self, id: EdgeId, is_lost: bool) {
        self.is_closing_stale |=
            if is_lost { self.lost_links.insert(id) } else { self.lost_links.remove(&id) };
    }

    /// Takes the level under `root` on to `clock`, and then sets each mover and gate by what the scene has.
    pub fn tick(&mut self, root: &Gd<Node>, clock: u64) {
        self.planner.set_budget(SEARCH_STEPS);
        self.state.set_clock(clock);
        self.track_movers(root);
        if std::mem::take(&mut self.is_closing_stale) {
            self.close_by_scene();
        }
        self.track_levers(root);
        self.track_doors(root);
        self.track_gates();
    }

    /// Closes the edges of lost links and those onto movers that are out of use, and opens the rest.
    fn close_by_scene(&mut self) {
        let movers = self.kind.movers.iter().zip(&self.movers).filter(|(_, (_, lapse))| lapse.is_out_of_use);
        let onto =
            movers.flat_map(|(mover, _)| &mover.shapes).flat_map(|&shape| self.graph.edges_onto(shape));
        let missed = self.movers.iter().flat_map(|(_, lapse)| &lapse.lift.missed).copied();
        let now = BTreeSet::from_iter(
            onto.map(|edge| edge.id).chain(missed).chain(self.lost_links.iter().copied()),
        );
        let before =
            BTreeSet::from_iter(self.closed.iter().filter(|it| it.1 == Closer::Scene).map(|it| it.0));
        for &id in now.symmetric_difference(&before) {
            // A change of the level may have taken the edge away for good, and then there is nothing to close.
            _ = self.set_closed(id, Closer::Scene, now.contains(&id));
        }
    }

    fn track_movers(&mut self, root: &Gd<Node>) {
        let (world, state) = (self.graph.world(), &mut self.state);
        for (mover, (tracked, lapse)) in self.kind.movers.iter().zip(&mut self.movers) {
            let [first, others @ ..] = &mover.shapes[..] else { continue };
            let is_out = tracked.offset(root, &mover.anchor, self.origin).is_none_or(|now| {
                let (before, due) =
                    (tracked.last.replace(now).unwrap_or(now), world.shape_clock(*first, state));
                let due_at = world.shape_offset(*first, state);
                world.track_shape(*first, [before, now], state);
                if lapse.speedometer.watch([before, now], [due_at, world.shape_offset(*first, state)]) {
                    self.notices.push(format!(
                        "{} moves at another speed than it was baked at, so agents may miss it. Keep its speed, or bake \
                         again.",
                        mover.anchor.address
                    ));
                }
                if let Some(cycle) = world.shape_cycle(*first)
                    && lapse.stopwatch.watch(cycle, now.is_some(), state.clock())
                {
                    self.notices.push(format!(
                        "{} no longer goes on and off at the pace that it was baked at, so agents may mistime it. Keep its \
                         timing, or bake again.",
                        mover.anchor.address
                    ));
                }
                let setbacks = match mover.is_ridden {
                    true => lapse.lift.watch(world, *first, ([before, now], due), state),
                    false => u64::from(world.shape_clock(*first, state) != due),
                };
                let clock = world.shape_clock(*first, state);
                others.iter().for_each(|&other| world.set_shape_clock(other, clock, state));
                let is_missing = now.is_none() && world.shape_offset(*first, state).is_some();
                lapse.missing = if is_missing { lapse.missing + 1 } else { 0 };
                lapse.has_moved = before != now;
                lapse.setbacks = if before == now && !lapse.lift.is_due_another_try() {
                    lapse.setbacks + setbacks
                } else {
                    0
                };
                lapse.missing > LONGEST_MISSING || lapse.setbacks > MOST_SETBACKS
            });
            lapse.lift.missed.retain(|_| is_out);
            self.is_closing_stale |= std::mem::replace(&mut lapse.is_out_of_use, is_out) != is_out;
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
