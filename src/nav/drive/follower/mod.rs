//! A body that finds its own way to a target, by pressing buttons.

mod climbing;
mod crossing;
mod dodge;
mod flying;
mod line_up;
mod moving;
mod on_foot;
mod on_node;
mod recover;
mod saved;
mod script;
mod transfers;

pub(crate) use transfers::find_missed_transfers;

use serde::{Deserialize, Serialize};

use super::flyer::Flyer;
use super::status::{FollowerState, Tick};
use crate::nav::graph::{EdgeId, EdgeKind, Graph, Node, NodeId, Place, Timing};
use crate::nav::route::{Goal, Journey, Leg, Planner};
use crate::sim::{Body, Input, LevelState, Vec2};
use on_node::OnNode;
use script::Script;

/// How far a follower may snap unless told otherwise, in px; less for a small body.
const DEFAULT_SNAP: f64 = 2.0;

/// How many times in a row a follower tries to get back onto a node before it is stuck.
const RECOVERIES: u8 = 6;
/// What it counts against a recovery that it ends on ground that cannot be waited on, in ticks.
const UNSAFE_LANDING: f64 = 1e10;

/// A body that goes to a target by pressing the buttons that a player would.
///
/// It is plain data: clone or serialise it, and the copy carries on identically. Every later release
/// loads a saved one with its body and its target, though it may then plan again.
#[derive(Clone, Debug, PartialEq)]
// What every tick reads comes first, in as few cache lines as can be.
#[repr(C)]
pub struct Follower {
    body: Body,
    state: FollowerState,
    phase: Phase,
    /// The buttons of an edge or a recovery. It is kept between them for its memory.
    script: Script,
    journey: Journey,
    /// The node under the body, when it is known.
    node: Option<NodeId>,
    snap_limit: f64,
    snaps: u32,
    /// In a level that moves: the clock that its next step should have, and a hash of what has been trodden on.
    expected: Option<(u64, u64)>,
    /// For [`Self::step`] in a level that moves.
    own_level: Option<Box<LevelState>>,
    /// For a body that flies.
    flyer: Option<Box<Flyer>>,
}

/// How a follower comes by its buttons. `steady` is for how many more ticks those that it holds are
/// known to be the right ones.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Phase {
    /// On a node, choosing them afresh whenever `steady` runs out.
    Walking { steady: u32 },
    /// A trial of the next edge has failed, so it goes to the one take-off that is proven.
    Careful,
    /// The script has the run-up and the edge.
    TakingEdge { steady: u32 },
    /// Off the nodes. The script has the latest of `attempts` to get back.
    Recovering { attempts: u8, steady: u32 },
}

impl Phase {
    const UNDECIDED: Self = Self::Walking { steady: 0 };

    #[inline]
    fn steady(&mut self) -> Option<&mut u32> {
        match self {
            Self::Walking { steady } | Self::TakingEdge { steady } | Self::Recovering { steady, .. } => {
                Some(steady)
            }
            Self::Careful => None,
        }
    }

    /// Uses up a tick of `steady`, if there is one.
    #[inline]
    fn holds_on(&mut self) -> bool {
        let Some(steady) = self.steady().filter(|steady| **steady > 0) else { return false };
        *steady -= 1;
        true
    }
}

impl Follower {
    /// A follower at rest on the standing position nearest to `position` as the level starts, with no target. OnNode
    /// and below, a flyer takes the nearest place where it fits instead.
    pub fn new(graph: &Graph, position: impl Into<Vec2>) -> Self {
        Self::new_in(graph, position, &graph.world().start())
    }

    /// The same as the level is now.
    pub fn new_in(graph: &Graph, position: impl Into<Vec2>, state: &LevelState) -> Self {
        let body = graph.terrain.body_near(position.into(), state);
        let mut follower = Self::at_rest(body, DEFAULT_SNAP * graph.profile().fineness());
        follower.journey.graph = graph.version(state);
        follower
    }

    /// A follower with no goal, which has seen no graph yet.
    fn at_rest(body: Body, snap_limit: f64) -> Self {
        Self {
            body,
            state: FollowerState::Idle,
            phase: Phase::UNDECIDED,
            script: Script::default(),
            journey: Journey::default(),
            node: None,
            snap_limit,
            snaps: 0,
            expected: None,
            own_level: None,
            flyer: None,
        }
    }

    /// Heads for the standing position nearest to `target`. It is cheap to call on every tick.
    /// While a target is far away, its small moves change the route only now and then.
    #[inline]
    pub fn set_target(&mut self, target: impl Into<Vec2>) {
        self.set_goal(Goal::reach(target.into()));
    }

    /// The same, but if `target` is on a ladder, a wall or a ceiling that it can climb, it climbs there. It ends
    /// in [`FollowerState::NoRoute`] if it cannot get within reach.
    pub fn set_target_anywhere(&mut self, target: impl Into<Vec2>) {
        self.set_goal(Goal::Climb { point: target.into() });
    }

    #[inline]
    pub(crate) fn set_goal(&mut self, goal: Goal) {
        self.journey.set_goal(goal);
        if self.journey.goal().point().is_none()
            && matches!(self.phase, Phase::Walking { .. } | Phase::Careful)
        {
            self.phase = Phase::UNDECIDED;
        }
    }

    /// Comes to rest, after finishing any edge that it is on, and forgets the edges that it has found no way into.
    pub fn clear_target(&mut self) {
        self.set_goal(Goal::REST);
    }

    /// Replaces the body, for a teleport, a knock or a respawn. The follower finds its way from there.
    pub fn set_body(&mut self, body: Body) {
        if self.body != body {
            self.body = body;
            self.phase = Phase::UNDECIDED;
            self.node = None;
            self.journey.drop_plan();
            self.script.clear();
        }
    }

    /// Sets how far, in px, the body may be moved without buttons when a take-off window is too
    /// narrow to hit. The default is 2, or less for a body under 16 px; 0 forbids it.
    pub fn set_snap_limit(&mut self, px: f64) {
        self.snap_limit = if px > 0.0 { px.min(f64::MAX) } else { 0.0 };
    }

    /// Its body.
    pub fn body(&self) -> &Body {
        &self.body
    }

    /// What it is doing, as of the last tick.
    pub fn state(&self) -> FollowerState {
        self.state
    }

    /// The edges that it has yet to finish, in order.
    pub fn route(&self) -> impl Iterator<Item = EdgeId> + '_ {
        // While it waits for an edge, that is still part of its plan.
        let taking =
            self.script.edge.map(|(id, _)| id).filter(|&id| self.journey.edges_to_take().next() != Some(id));
        taking.into_iter().chain(self.journey.edges_to_take())
    }

    /// How many times it has snapped.
    pub fn snaps(&self) -> u32 {
        self.snaps
    }

    /// Where its route ends, and whether that is its goal and not just the nearest that it can get.
    pub(crate) fn destination(&self) -> Option<(Place, bool)> {
        self.journey.destination()
    }

    /// The edges that it has found no way into, on its way to this goal.
    #[cfg(feature = "tools")]
    pub(crate) fn given_up(&self) -> impl Iterator<Item = EdgeId> + '_ {
        self.journey.surcharges.iter().map(|surcharge| surcharge.edge)
    }

    /// Where the edge that it is on ends.
    pub(crate) fn landing(&self, graph: &Graph, state: &LevelState) -> Option<Vec2> {
        if let FollowerState::OnEdge(id) = self.state {
            graph.edge(id).map(|edge| graph.position(edge.to, state))
        } else {
            None
        }
    }

    /// What the rest of its route costs, if it has to stop before each edge, and wait as long as can be.
    pub(crate) fn ticks_to_go(&self, graph: &Graph, state: &LevelState) -> Option<f64> {
        if let Some(plan) = self.flight_plan() {
            return Some(plan.length_from(self.body.position) / graph.world().wings().stride());
        }
        let (terrain, (end, _)) = (&graph.terrain, self.destination()?);
        let shift = self
            .node
            .and_then(|id| graph.nodes().get(id.index()))
            .map(|node| terrain.shift(node, state.clock));
        let (mut x, mut ticks) = (self.body.position.x - shift.unwrap_or_default().x, 0.0);
        let restart = |node| terrain.gait_on(terrain.node(node)).ticks_to_restart();
        for edge in self.route().filter_map(|id| graph.edge(id)) {
            let wait = edge.timing().map_or(0, Timing::longest_wait);
            ticks = ticks
                + terrain.walk_ticks(edge.from.node, x, edge.from.position.x)
                + restart(edge.from.node)
                + edge.cost
                + f64::from(wait);
            x = edge.to.position.x;
        }
        Some(
            ticks
                + restart(end.node)
                + terrain.walk_ticks(end.node, x, end.position.x + self.journey.goal().offset()),
        )
    }

    /// Chooses buttons and advances the body by one tick.
    ///
    /// In a level that moves it then has a clock and gates of its own, which are saved with it. A game
    /// shares one [`LevelState`] among all its bodies through [`Self::step_in`].
    #[inline]
    pub fn step(&mut self, graph: &Graph, planner: &mut Planner) -> Tick {
        if !graph.world().parts.is_empty() {
            self.step_alone(graph, planner)
        } else {
            self.step_in(graph, planner, &mut LevelState::default())
        }
    }

    /// Chooses buttons and advances the body from the clock of `state` to the next tick. It notes in `state`
    /// what it sets crumbling, and leaves the clock and the gates to the game.
    pub fn step_in(&mut self, graph: &Graph, planner: &mut Planner, state: &mut LevelState) -> Tick {
        if let Some(airspace) = &graph.terrain.airspace {
            return self.fly(graph, airspace, planner, state);
        }
        let (before, changes) = (self.state, !graph.world().parts.is_empty());
        if !self.journey.is_on(graph, state) {
            self.adapt_to(graph, state);
        }
        self.journey.watch_goal(graph, state, self.body.position);
        self.watch_climb(graph, planner, state);
        if changes {
            self.reconsider(graph, planner, state);
        }

        let mut tick = Tick { input: self.body.held, ..Tick::default() };
        let holds_on = self.phase.holds_on();
        if !holds_on && !self.script.is_running() {
            tick.input = self.decide(graph, planner, state);
        }
        if self.script.is_running() {
            self.play_script(holds_on, &mut tick);
            if changes {
                self.tell_of_script(graph, state, &mut tick);
            }
        }
        match self.carried(graph, state) {
            Some(body) => {
                tick.events.landed = body.on_ground();
                self.body = body;
            }
            None => tick.events = graph.world().step_in(&mut self.body, tick.input, state),
        }
        if changes {
            self.expected = Some((state.clock + 1, graph.world().parts.placement_hash(state, 0)));
        }
        if !self.script.is_running() {
            self.end_script();
        }
        if self.body.is_dead() {
            self.state = FollowerState::Dead;
        }
        tick.arrived = self.state == FollowerState::Arrived && before != self.state;
        tick
    }

    #[inline]
    fn play_script(&mut self, holds_on: bool, tick: &mut Tick) {
        if !holds_on && let Some(steady) = self.phase.steady() {
            (tick.input, *steady) = self.script.run();
        }
        self.state = match self.script.edge {
            Some((id, first)) if self.script.next < first => FollowerState::LiningUp(id),
            Some((id, _)) => FollowerState::OnEdge(id),
            None if self.state == FollowerState::Climbing => self.state,
            None => FollowerState::Recovering,
        };
        tick.began_edge = self.script.edge.filter(|edge| edge.1 == self.script.next).map(|edge| edge.0);
        self.script.next += 1;
    }

    /// The body after the tick that has just been played, if a link carries it.
    #[inline]
    fn carried(&self, graph: &Graph, state: &LevelState) -> Option<Body> {
        let (id, first) = self.script.edge.filter(|_| graph.has_links)?;
        graph.edge(id)?.carried(&graph.terrain, self.script.next.checked_sub(first + 1)?, state)
    }

    #[inline]
    fn end_script(&mut self) {
        self.script.clear();
        if matches!(self.phase, Phase::TakingEdge { .. }) {
            self.phase = Phase::UNDECIDED;
        }
    }

    /// Forgets whatever a change of graph has made doubtful.
    fn adapt_to(&mut self, graph: &Graph, state: &LevelState) {
        let is_new_layout = self.journey.graph.layout != graph.layout;
        self.journey.move_to(graph, state);
        if is_new_layout || self.state == FollowerState::Stuck {
            self.journey.surcharges.clear();
        }
        let is_shut_out = |(id, _)| {
            let is_open =
                |index| graph.is_open(index, state) && graph.edges()[index].needs().are_met(state.open);
            !graph.index_of(id).is_ok_and(is_open)
        };
        let is_concerned = is_new_layout || self.script.edge.is_some_and(is_shut_out);
        if is_concerned && self.carried(graph, state).is_none() {
            let (end, then) = self.script.outcome(&graph.terrain, self.body, state);
            if is_on_a_node(graph, &self.body, state) || !is_on_a_node(graph, &end, &then) {
                self.script.clear();
                self.journey.lose_way();
            }
        }
        if is_concerned || (!self.journey.has_plan() && matches!(self.phase, Phase::Walking { .. })) {
            self.phase = match (self.script.is_running(), self.script.edge) {
                (false, _) => Phase::UNDECIDED,
                (true, Some(_)) => Phase::TakingEdge { steady: 0 },
                (true, None) => Phase::Recovering { attempts: 0, steady: 0 },
            };
            self.node = None;
        }
    }

    /// Returns this tick's buttons, unless it starts a script.
    fn decide(&mut self, graph: &Graph, planner: &mut Planner, state: &LevelState) -> Input {
        if self.body.is_dead() {
            return Input::NONE;
        }
        if let Some(input) = self.climb(graph, state) {
            return input;
        }
        let Some(node) = self.locate(graph, state) else {
            self.recover(graph, planner, state);
            return Input::NONE;
        };
        let here = OnNode::new(graph, state, node, &self.body);
        let was_next = self.journey.route.first();
        let leg = self.journey.next_leg(graph, planner, here.place, state, None);
        if self.phase != Phase::Careful || self.journey.route.first() != was_next {
            self.phase = Phase::UNDECIDED;
        }
        let goal = self.journey.goal();
        let input = match leg {
            Leg::Rest => self.rest(&here),
            Leg::Wait => {
                self.state = FollowerState::Planning;
                Input::toward(here.brake())
            }
            Leg::Take(edge) if !edge.needs().are_met(state.open) => self.force(&here, edge),
            Leg::Take(edge) if !node.is_safe() => self.cross(&here, edge),
            Leg::Take(link) if link.kind == EdgeKind::Link => self.board(&here, link),
            Leg::Take(edge) if !edge.conditions.is_empty() => self.cross(&here, edge),
            Leg::Take(edge) => self.approach(&here, edge),
            Leg::WalkTo(end, is_goal) if goal.climbs() => self.walk_to_climb(&here, end, is_goal),
            Leg::WalkTo(end, is_goal) if goal.offset() == 0.0 => self.walk_to(&here, end, is_goal),
            Leg::WalkTo(end, is_goal) => {
                self.walk_to(&here, node.place(graph.terrain.offset(end) + goal.offset()), is_goal)
            }
        };
        if !graph.world().parts.is_empty() {
            self.aim_at_goal(graph, state);
        }
        if node.is_safe() || self.script.is_running() { input } else { self.linger(&here, input, leg) }
    }

    /// The node that the body is on and can stop on.
    fn locate<'a>(&mut self, graph: &'a Graph, state: &LevelState) -> Option<&'a Node> {
        let terrain = &graph.terrain;
        let holds = |node: &NodeId| {
            node.index() < terrain.nodes.len() && terrain.has_landed(&self.body, *node, state)
        };
        self.node = self.node.filter(holds).or_else(|| terrain.node_under(&self.body, state).filter(holds));
        self.node.map(|node| terrain.node(node))
    }

    fn recover(&mut self, graph: &Graph, planner: &mut Planner, state: &LevelState) {
        self.journey.lose_way();
        let destinations = self.journey.destinations(graph, planner, state);
        let remaining = |from: Place| {
            let risk = if graph.terrain.node(from.node).is_safe() { 0.0 } else { UNSAFE_LANDING };
            risk + planner.rank(graph, from, destinations, state)
        };
        let attempts = if let Phase::Recovering { attempts, .. } = self.phase { attempts } else { 0 };
        if attempts < RECOVERIES {
            self.phase = Phase::Recovering { attempts: attempts + 1, steady: 0 };
            if !recover::plan(&graph.terrain, (self.body, state), remaining, &mut self.script)
                && !self.body.at_rest()
            {
                // Nothing helps yet; look again when the fall has gone on a little.
                self.script.push(Input::NONE, graph.world().tick_rate() as usize / 4 + 1);
            }
        }
        self.state = if self.body.at_rest() { FollowerState::Stuck } else { FollowerState::Recovering };
    }
}

/// Whether `body` is on a node, and can stop there.
fn is_on_a_node(graph: &Graph, body: &Body, state: &LevelState) -> bool {
    graph.terrain.node_under(body, state).is_some_and(|node| graph.terrain.has_landed(body, node, state))
}
