//! A virtual gamepad: it sees a body that the game moves, and chooses its buttons.
//!
//! It meets no shapes. It reads nodes, edges, their paths and the profile's numbers, so it needs nothing
//! of the game's physics.

mod attempt;
mod cache;
mod cling;
mod course;
mod drift;
mod handling;
mod line_up;
mod moment;
mod on_foot;
mod playhead;
mod reading;
mod ride;
mod seen;
mod steering;
mod walk;

pub(crate) use handling::Handling;

pub use seen::Seen;

use super::flyer::Flyer;
use super::status::FollowerState;
use crate::nav::graph::{Airspace, EdgeId, Graph, Node};
use crate::nav::route::{Goal, Journey, Planner};
use crate::sim::{GateId, Input, LevelState, Stance, Vec2};
use attempt::{EdgeAttempt, Progress};
use cache::PilotGraph;
use drift::Drift;
use ride::{Carriage, Ride};
use seen::{MOST_LATE, Observation};
use walk::Walk;

/// What an edge costs a pilot more after one miss, in seconds. Each further miss doubles it.
const MISS_SECONDS: f64 = 1.0;

/// After this many misses in a row a pilot gives an edge up.
const MOST_MISSES: u8 = 5;

/// An edge has been made once the body has kept its footing for this many seconds.
const FOOTING_SECONDS: f64 = 0.4;

/// Takes a body that the game's own controller moves to a target, by choosing its buttons.
///
/// ```
/// use hopgraph::{Body, Export, FollowerState, Pilot, Planner, Seen};
///
/// let graph = Export::load("examples/mill.graph.json")?.graph("runner")?;
/// let (mut pilot, mut planner) = (Pilot::new(), Planner::new());
/// pilot.set_target((620.0, 200.0));
/// // A game has its own body and physics in place of these.
/// let mut body = Body::new((72.0, 430.0));
/// for _ in 0..1000 {
///     let seen = Seen::new(body.position(), body.velocity(), body.stance());
///     let buttons = pilot.step(&graph, &mut planner, seen);
///     graph.world().step(&mut body, buttons);
/// }
/// assert_eq!(pilot.state(), FollowerState::Arrived);
/// # Ok::<(), hopgraph::Error>(())
/// ```
///
/// It needs no saving: a new one finds its way from wherever it sees the body.
#[derive(Clone, Debug)]
pub struct Pilot {
    state: FollowerState,
    phase: Phase,
    /// The pilot's latest buttons, newest first.
    pressed: [Input; MOST_LATE],
    /// Where it saw the feet a tick ago.
    before: Option<Vec2>,
    /// What it saw then, if it was at rest with nothing to do. The same sight needs no new decision.
    resting: Option<Seen>,
    journey: Journey,
    /// The edges that it missed when it last tried them, and how many times in a row.
    misses: Vec<(EdgeId, u8)>,
    /// The edge that it has landed from and may yet slide off, and how many ticks ago.
    landed: Option<(EdgeId, u32)>,
    forced: Option<GateId>,
    /// What steers a body that flies.
    flyer: Flyer,
}

#[derive(Clone, Debug)]
enum Phase {
    /// The body is on a node.
    Walking(Walk),
    /// Standing by until the time is right for its next edge, with the ticks for which it has.
    Waiting(Walk, u32),
    /// The body is at a gate that is in the way of its next edge, with the ticks for which it has worked on that.
    Forcing(Walk, u32),
    /// Playing an edge's buttons.
    TakingEdge(EdgeAttempt),
    /// At a link that has no buttons, or being carried along it.
    Riding(Ride),
    /// Off the nodes, with no edge to follow.
    Adrift(Drift),
}

impl Phase {
    /// Returns none unless it is on a node.
    #[inline]
    fn walk(&self) -> Option<Walk> {
        match *self {
            Self::Walking(walk) | Self::Waiting(walk, _) | Self::Forcing(walk, _) => Some(walk),
            Self::TakingEdge(_) | Self::Riding(_) | Self::Adrift(_) => None,
        }
    }
}

impl Default for Pilot {
    fn default() -> Self {
        Self {
            state: FollowerState::Idle,
            phase: Phase::Adrift(Drift::default()),
            pressed: [Input::NONE; MOST_LATE],
            before: None,
            resting: None,
            journey: Journey::default(),
            misses: Vec::new(),
            landed: None,
            forced: None,
            flyer: Flyer::default(),
        }
    }
}

impl Pilot {
    /// A pilot with no target, that has seen nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Heads for the standing position nearest to `target`, but keeps the body's centre off a brink.
    /// A flyer heads for the nearest place where it fits. It is cheap to call on every tick.
    #[inline]
    pub fn set_target(&mut self, target: impl Into<Vec2>) {
        self.journey.set_goal(Goal::reach(target.into()));
    }

    /// Comes to rest, after finishing any edge that it is on, and forgets the edges that have given it trouble.
    pub fn clear_target(&mut self) {
        self.journey.set_goal(Goal::REST);
    }

    /// What it is doing or why it has stopped, as of the last tick.
    pub fn state(&self) -> FollowerState {
        self.state
    }

    /// The edge that it is lining up for, is on, or waits at.
    pub fn edge(&self) -> Option<EdgeId> {
        match self.state {
            FollowerState::LiningUp(id)
            | FollowerState::OnEdge(id)
            | FollowerState::AtLink(id)
            | FollowerState::Waiting(id) => Some(id),
            _ => None,
        }
    }

    /// The edges that it has yet to finish, in order.
    pub fn route(&self) -> impl Iterator<Item = EdgeId> + '_ {
        let taking =
            if let Phase::TakingEdge(attempt) = &self.phase { Some(attempt.course.id) } else { None };
        taking.into_iter().chain(self.journey.edges_to_take())
    }

    /// The gate that it has worked on for long enough as of the last tick. It is for the game to open; if that
    /// does not, the pilot starts again.
    pub fn forced(&self) -> Option<GateId> {
        self.forced
    }

    /// The buttons to hold in the game's next tick. Call it once for each of the level's ticks.
    ///
    /// It takes a level that moves to be as it starts: [`Self::step_in`] gives it the clock.
    pub fn step(&mut self, graph: &Graph, planner: &mut Planner, seen: Seen) -> Input {
        self.step_in(graph, planner, seen, &graph.world().start())
    }

    /// The same in a level that moves. The clock of `level` is the tick at which the game has its movers now.
    pub fn step_in(&mut self, graph: &Graph, planner: &mut Planner, seen: Seen, level: &LevelState) -> Input {
        if self.resting == Some(seen) && self.journey.is_unchanged(graph, level) {
            return Input::NONE;
        }
        let graph = &PilotGraph::new(graph);
        self.forced = None;
        let input = if seen.is_alive() {
            let input = match &graph.terrain.airspace {
                Some(airspace) => self.fly(graph, airspace, planner, seen, level),
                None => self.choose(graph, planner, seen, level),
            };
            self.judge_landing(graph);
            input
        } else {
            self.be_displaced(graph);
            self.before = None;
            self.state = FollowerState::Dead;
            Input::NONE
        };
        self.pressed.copy_within(..MOST_LATE - 1, 1);
        self.pressed[0] = input;
        let is_settled = self.state == FollowerState::Arrived
            && !graph.world().parts.has_timed()
            && self.landed.is_none()
            && self.pressed == [Input::NONE; MOST_LATE];
        self.resting = is_settled.then_some(seen);
        input
    }

    fn fly(
        &mut self,
        graph: &PilotGraph,
        airspace: &Airspace,
        planner: &mut Planner,
        seen: Seen,
        level: &LevelState,
    ) -> Input {
        if !self.journey.is_on(graph, level) {
            self.journey.move_to(graph, level);
            self.flyer.plan = None;
        }
        self.journey.watch_goal(graph, level, seen.position);
        let (wings, mut feet, mut velocity) = (graph.world().wings(), seen.position, seen.velocity);
        for &input in self.pressed[..usize::from(graph.profile().late_ticks)].iter().rev() {
            velocity = wings.next(velocity, input);
            feet = feet + velocity * wings.dt;
        }
        let target = self.journey.aim();
        let steered = self.flyer.steer((graph.world(), airspace), planner, level, (feet, velocity), target);
        self.state = steered.state;
        self.forced = steered.forced;
        steered.input
    }

    fn choose(&mut self, graph: &PilotGraph, planner: &mut Planner, seen: Seen, level: &LevelState) -> Input {
        if !self.journey.is_on(graph, level) {
            self.adapt_to(graph, level);
        }
        let before = self.before.replace(seen.position).unwrap_or(seen.position);
        let seen = seen.less_the_ground(graph, level, seen.position - before);
        let observed = Observation::new(graph, level, seen, before, &self.pressed);
        if observed.has_teleported(graph) && !matches!(self.phase, Phase::Riding(_)) {
            self.be_displaced(graph);
        }
        self.journey.watch_goal(graph, level, observed.feet);

        if let Some(input) = self.carry_on_with_edge(graph, &observed) {
            return input;
        }
        match self.locate(graph, &observed) {
            Some(node) => self.walk(graph, planner, &observed, node),
            // A lift has begun to move.
            None if matches!(self.phase, Phase::Riding(_)) => Input::NONE,
            None => self.drift(graph, &observed),
        }
    }

    fn adapt_to(&mut self, graph: &PilotGraph, level: &LevelState) {
        if self.journey.graph.layout != graph.layout {
            self.phase = Phase::Adrift(Drift::default());
            self.landed = None;
            self.misses.clear();
            self.journey.surcharges.clear();
        }
        self.journey.move_to(graph, level);
    }

    /// The game has killed the body or put it elsewhere. On an edge, that is the edge's doing.
    fn be_displaced(&mut self, graph: &PilotGraph) {
        if let Phase::TakingEdge(attempt) = &self.phase {
            self.note_miss(graph, attempt.course.id);
        }
        self.phase = Phase::Adrift(Drift::default());
        self.landed = None;
        self.journey.lose_way();
    }

    #[inline]
    fn judge_landing(&mut self, graph: &PilotGraph) {
        let Some((edge, ticks)) = self.landed.take() else { return };
        match self.phase {
            _ if self.phase.walk().is_some()
                && f64::from(ticks) < graph.cache.handling.ticks(FOOTING_SECONDS) =>
            {
                self.landed = Some((edge, ticks + 1))
            }
            Phase::Adrift(_) => self.note_miss(graph, edge),
            _ => self.note_success(edge),
        }
    }

    /// The buttons of the edge that it is on; none if it is on none, or that one has just ended.
    fn carry_on_with_edge(&mut self, graph: &PilotGraph, observed: &Observation) -> Option<Input> {
        match &mut self.phase {
            Phase::TakingEdge(attempt) => {
                let (id, air_jumps) = (attempt.course.id, attempt.spare_air_jumps(graph));
                match attempt.advance(graph, observed) {
                    Progress::Holding(input) => return Some(input),
                    Progress::Landed(node) => {
                        self.landed = Some((id, 0));
                        self.phase = Phase::Walking(Walk::on(node));
                    }
                    Progress::Missed => {
                        self.note_miss(graph, id);
                        self.phase = Phase::Adrift(Drift::after_a_miss(air_jumps));
                    }
                    Progress::Knocked => self.phase = Phase::Adrift(Drift::default()),
                }
                None
            }
            Phase::Riding(ride) => {
                let link = ride.link;
                match ride.advance(graph, observed) {
                    Carriage::Waiting => return None,
                    Carriage::UnderWay => return Some(Input::NONE),
                    Carriage::Over => self.note_success(link),
                    Carriage::Missed => self.note_miss(graph, link),
                }
                self.phase = Phase::Adrift(Drift::default());
                self.journey.lose_way();
                None
            }
            Phase::Walking(_) | Phase::Waiting(..) | Phase::Forcing(..) | Phase::Adrift(_) => None,
        }
    }

    fn note_success(&mut self, edge: EdgeId) {
        self.misses.retain(|&(missed, _)| missed != edge);
        self.journey.surcharges.retain(|surcharge| surcharge.edge != edge);
    }

    fn note_miss(&mut self, graph: &PilotGraph, edge: EdgeId) {
        let misses = (self.misses_of(edge) + 1).min(MOST_MISSES);
        self.misses.retain(|&(missed, _)| missed != edge);
        self.misses.push((edge, misses));
        let seconds =
            if misses == MOST_MISSES { f64::INFINITY } else { MISS_SECONDS * f64::from(1 << (misses - 1)) };
        self.journey.charge(edge, graph.cache.handling.ticks(seconds));
    }

    fn misses_of(&self, edge: EdgeId) -> u8 {
        self.misses.iter().find(|&&(missed, _)| missed == edge).map_or(0, |&(_, misses)| misses)
    }

    /// The node that the body is on. One that was on it stays so through a hover or a bounce.
    #[inline]
    fn locate<'a>(&self, graph: &'a PilotGraph, observed: &Observation) -> Option<&'a Node> {
        let (terrain, handling) = (&graph.terrain, &graph.cache.handling);
        let was_on = self.phase.walk().map(|walk| walk.node);
        if let Some(node) = was_on.map(|id| terrain.node(id))
            && node.distance_from(observed.on(graph, node).feet) <= handling.hover
            && terrain.is_there(node, observed.level)
        {
            return Some(node);
        }
        let node = terrain.node_near_now(observed.feet, handling.reach, observed.level)?;
        let is_held = observed.stands
            || was_on == Some(node.id())
            || (observed.stance == Stance::Ladder
                && node.distance_from(observed.on(graph, node).feet) <= handling.hover);
        is_held.then_some(node)
    }

    fn drift(&mut self, graph: &PilotGraph, observed: &Observation) -> Input {
        let mut drift = match self.phase {
            Phase::Adrift(drift) => drift,
            Phase::Walking(_) | Phase::Waiting(..) | Phase::Forcing(..) => {
                let heading = self.pressed[0].side().filter(|side| side.sign() * observed.velocity.x > 0.0);
                Drift::off_a_node(graph.profile().air_jumps, heading)
            }
            _ => Drift::default(),
        };
        let input = drift.advance(graph, observed, self.pressed[0]);
        self.phase = Phase::Adrift(drift);
        self.state = if input.is_some() { FollowerState::Recovering } else { FollowerState::Stuck };
        input.unwrap_or(Input::NONE)
    }
}
