//! A virtual gamepad: it sees a body that the game moves, and chooses its buttons.
//!
//! It meets no shapes. It reads nodes, edges, their paths and the profile's numbers, which is all
//! that `runtimes/godot` has, and the GDScript port follows it rule for rule.

mod course;
mod drift;
mod flight;
mod handling;
mod seen;
mod walk;

pub use seen::Seen;

pub(super) use course::Charts;
pub(crate) use handling::Handling;

use super::journey::{Journey, Leg};
use super::{Edge, EdgeId, FollowerState, Graph, Node, NodeId, Place, Planner};
use crate::sim::{Input, Side, Stance, Vec2};
use drift::Drift;
use flight::{Flight, Progress};
use seen::{MOST_LATE, Sight};
use walk::{Errand, Walk};

/// What an edge costs a pilot more after one miss, in seconds. Each further miss doubles it.
const MISS_SECONDS: f64 = 1.0;

/// After this many misses in a row a pilot gives an edge up.
const MOST_MISSES: u8 = 5;

/// For how many seconds beyond twice a link's own time a pilot waits to be carried.
const RIDE_PATIENCE: f64 = 10.0;

/// Takes a body that the game's own controller moves to a target, by choosing its buttons.
///
/// ```
/// use hopgraph::{Body, Export, FollowerState, Pilot, Planner, Seen};
///
/// let graph = Export::load("examples/demo.graph.json")?.graph("runner")?;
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
    /// Its latest buttons, newest first.
    pressed: [Input; MOST_LATE],
    /// Where it saw the feet a tick ago.
    before: Option<Vec2>,
    journey: Journey,
    /// The edges that it missed when it last tried them, and how many times in a row.
    misses: Vec<(EdgeId, u8)>,
}

#[derive(Clone, Debug)]
enum Phase {
    /// On a node.
    Walking(Walk),
    /// Playing an edge's buttons.
    Flying(Flight),
    /// At a link that has no buttons, or being carried along it.
    Riding { link: EdgeId, ticks: u32 },
    /// Off the nodes, with no edge to follow.
    Adrift(Drift),
}

impl Default for Pilot {
    fn default() -> Self {
        Self {
            state: FollowerState::Idle,
            phase: Phase::Adrift(Drift::default()),
            pressed: [Input::NONE; MOST_LATE],
            before: None,
            journey: Journey::default(),
            misses: Vec::new(),
        }
    }
}

impl Pilot {
    /// A pilot with no target, that has seen nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Heads for the standing position nearest to `target`, but keeps the body's centre off a brink.
    /// It is cheap to call on every tick.
    #[inline]
    pub fn set_target(&mut self, target: impl Into<Vec2>) {
        self.journey.set_target(target.into());
    }

    /// Comes to rest, after finishing any edge that it is on.
    pub fn clear_target(&mut self) {
        self.journey.clear_target();
    }

    /// What it is doing or why it has stopped, as of the last tick.
    pub fn state(&self) -> FollowerState {
        self.state
    }

    /// The edge that it is lining up for, is on, or waits at.
    pub fn edge(&self) -> Option<EdgeId> {
        match self.state {
            FollowerState::LiningUp(id) | FollowerState::OnEdge(id) | FollowerState::AtLink(id) => Some(id),
            _ => None,
        }
    }

    /// The edges that it has yet to finish, in order.
    pub fn route(&self) -> impl Iterator<Item = EdgeId> + '_ {
        let taking = if let Phase::Flying(flight) = &self.phase { Some(flight.course.id) } else { None };
        taking.into_iter().chain(self.journey.edges_to_take())
    }

    /// The buttons to hold in the game's next tick. Call it once for each of the level's ticks.
    pub fn step(&mut self, graph: &Graph, planner: &mut Planner, seen: Seen) -> Input {
        let input = if seen.is_alive() {
            self.choose(graph, planner, seen)
        } else {
            self.be_displaced(graph);
            self.before = None;
            self.state = FollowerState::Dead;
            Input::NONE
        };
        self.pressed.copy_within(..MOST_LATE - 1, 1);
        self.pressed[0] = input;
        input
    }

    fn choose(&mut self, graph: &Graph, planner: &mut Planner, seen: Seen) -> Input {
        if !self.journey.is_on(graph) {
            self.adapt_to(graph);
        }
        let before = self.before.replace(seen.position).unwrap_or(seen.position);
        let sight = Sight::new(graph, seen, before, &self.pressed);
        if sight.has_teleported(graph) && !matches!(self.phase, Phase::Riding { .. }) {
            self.be_displaced(graph);
        }
        self.journey.watch_target(graph, sight.feet);

        if let Some(input) = self.carry_on_with_edge(graph, &sight) {
            return input;
        }
        match self.locate(graph, &sight) {
            Some(node) => self.walk(graph, planner, &sight, node),
            None => self.drift(graph, &sight),
        }
    }

    fn adapt_to(&mut self, graph: &Graph) {
        if self.journey.graph.0 != graph.layout {
            self.phase = Phase::Adrift(Drift::default());
            self.misses.clear();
            self.journey.surcharges.clear();
        }
        self.journey.move_to(graph);
    }

    /// The game has killed the body or put it elsewhere. On an edge, that is the edge's doing.
    fn be_displaced(&mut self, graph: &Graph) {
        if let Phase::Flying(flight) = &self.phase {
            self.note_miss(graph, flight.course.id);
        }
        self.phase = Phase::Adrift(Drift::default());
        self.journey.lose_way();
    }

    /// The buttons of the edge that it is on; none if it is on none, or that one has just ended.
    fn carry_on_with_edge(&mut self, graph: &Graph, sight: &Sight) -> Option<Input> {
        match &mut self.phase {
            Phase::Flying(flight) => {
                let (id, air_jumps) = (flight.course.id, flight.spare_air_jumps(graph));
                match flight.advance(graph, sight) {
                    Progress::Holding(input) => return Some(input),
                    Progress::Landed(node) => {
                        self.note_success(id);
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
            Phase::Riding { link, ticks } => {
                *ticks += 1;
                let (link, ticks) = (graph.edge(*link)?, *ticks);
                self.ride(graph, sight, link, ticks)
            }
            Phase::Walking(_) | Phase::Adrift(_) => None,
        }
    }

    /// No buttons while the game carries the body. Until it sets off, the route may still change.
    fn ride(&mut self, graph: &Graph, sight: &Sight, link: &Edge, ticks: u32) -> Option<Input> {
        let handling = &graph.charts.handling;
        let patience = 2.0 * link.inputs.len() as f64 + handling.ticks(RIDE_PATIENCE);
        let [from_start, from_end] = [link.from, link.to].map(|end| end.position.distance(sight.feet));
        let has_left = from_start > handling.size;
        let is_on_far_node = handling.is_on(graph.terrain.node(link.to.node), sight.feet);
        let is_over = if link.from.node == link.to.node { from_end < from_start } else { is_on_far_node };
        if is_over && sight.stands && (has_left || from_end < from_start) {
            self.note_success(link.id);
            self.journey.lose_way();
        } else if f64::from(ticks) > patience {
            self.note_miss(graph, link.id);
        } else {
            return has_left.then_some(Input::NONE);
        }
        self.phase = Phase::Adrift(Drift::default());
        None
    }

    fn note_success(&mut self, edge: EdgeId) {
        self.misses.retain(|&(missed, _)| missed != edge);
        self.journey.surcharges.retain(|surcharge| surcharge.edge != edge);
    }

    fn note_miss(&mut self, graph: &Graph, edge: EdgeId) {
        let misses = (self.misses_of(edge) + 1).min(MOST_MISSES);
        self.misses.retain(|&(missed, _)| missed != edge);
        self.misses.push((edge, misses));
        let seconds =
            if misses == MOST_MISSES { f64::INFINITY } else { MISS_SECONDS * f64::from(1 << (misses - 1)) };
        self.journey.charge(edge, graph.charts.handling.ticks(seconds));
    }

    fn misses_of(&self, edge: EdgeId) -> u8 {
        self.misses.iter().find(|&&(missed, _)| missed == edge).map_or(0, |&(_, misses)| misses)
    }

    /// The node that the body is on. One that was on it stays so through a hover or a bounce.
    #[inline]
    fn locate<'a>(&self, graph: &'a Graph, sight: &Sight) -> Option<&'a Node> {
        let (terrain, handling) = (&graph.terrain, &graph.charts.handling);
        let was_on: Option<NodeId> =
            if let Phase::Walking(walk) = &self.phase { Some(walk.node) } else { None };
        if let Some(node) = was_on.map(|id| terrain.node(id))
            && node.distance_from(sight.feet) <= handling.hover
        {
            return Some(node);
        }
        let node = terrain.node_near(sight.feet, handling.reach)?;
        let is_held = sight.stands
            || was_on == Some(node.id())
            || (sight.stance == Stance::Ladder && node.distance_from(sight.feet) <= handling.hover);
        is_held.then_some(node)
    }

    fn walk(&mut self, graph: &Graph, planner: &mut Planner, sight: &Sight, node: &Node) -> Input {
        let mut walk = match self.phase {
            Phase::Walking(walk) if walk.node == node.id() => walk,
            _ => Walk::on(node.id()),
        };
        let leg = match walk.point_of_no_return(graph, sight) {
            Some(edge) => Leg::Take(edge),
            None => {
                self.journey.look_up_goal(graph, planner);
                let here = Place { node: node.id(), position: Vec2::new(sight.pace.x, sight.feet.y) };
                self.journey.next_leg(graph, planner, here)
            }
        };
        let errand = match leg {
            Leg::Rest | Leg::Wait => Errand::Halt,
            Leg::Take(link) if link.is_ride() => Errand::Stand(link.from.position.x),
            Leg::Take(edge) => Errand::TakeOff(edge, self.misses_of(edge.id)),
            Leg::WalkTo(end, _) => Errand::Stand(end.position.x),
        };
        let (input, outcome) = walk.advance(graph, sight, errand);
        let waited = if let Phase::Riding { link, ticks } = self.phase { Some((link, ticks)) } else { None };
        self.phase = Phase::Walking(walk);
        self.state = match (leg, outcome) {
            (Leg::Wait, _) => FollowerState::Planning,
            (
                Leg::Take(link),
                walk::Outcome::There | walk::Outcome::Blocked | walk::Outcome::Going | walk::Outcome::Near,
            ) if link.is_ride()
                && (outcome == walk::Outcome::There || waited.is_some_and(|(id, _)| id == link.id)) =>
            {
                let ticks = waited.filter(|&(id, _)| id == link.id).map_or(0, |(_, ticks)| ticks);
                self.phase = Phase::Riding { link: link.id, ticks };
                self.state = FollowerState::AtLink(link.id);
                return Input::NONE;
            }
            (Leg::Take(edge), walk::Outcome::Go) => return self.take_off(graph, sight, edge),
            (Leg::Take(edge), walk::Outcome::Near) => FollowerState::LiningUp(edge.id),
            (Leg::Take(edge), walk::Outcome::Blocked) => {
                self.note_miss(graph, edge.id);
                self.phase = Phase::Walking(Walk::on(node.id()));
                FollowerState::Walking
            }
            (Leg::Rest, walk::Outcome::There) => FollowerState::Idle,
            (Leg::WalkTo(_, true), walk::Outcome::There) => FollowerState::Arrived,
            (Leg::WalkTo(..), walk::Outcome::There) if !self.journey.has_closed_an_edge() => {
                FollowerState::NoRoute
            }
            (Leg::WalkTo(..), walk::Outcome::There | walk::Outcome::Blocked) => FollowerState::Stuck,
            _ => FollowerState::Walking,
        };
        input
    }

    fn take_off(&mut self, graph: &Graph, sight: &Sight, edge: &Edge) -> Input {
        if self.journey.edges_to_take().next() == Some(edge.id) {
            self.journey.set_off(edge);
        }
        let mut flight = Flight::new(graph, edge, sight);
        let input = flight.buttons(graph, sight);
        self.phase = Phase::Flying(flight);
        self.state = FollowerState::OnEdge(edge.id);
        input
    }

    fn drift(&mut self, graph: &Graph, sight: &Sight) -> Input {
        let mut drift = match self.phase {
            Phase::Adrift(drift) => drift,
            Phase::Walking(_) => Drift::off_a_node(
                graph.profile().air_jumps,
                Side::of(sight.velocity.x).filter(|&side| self.pressed[0].side() == Some(side)),
            ),
            _ => Drift::default(),
        };
        let input = drift.advance(graph, sight, self.pressed[0]);
        self.phase = Phase::Adrift(drift);
        self.state = if input.is_some() { FollowerState::Recovering } else { FollowerState::Stuck };
        input.unwrap_or(Input::NONE)
    }
}
