//! One tick of a follower.

use super::on_node::OnNode;
use super::phase::Phase;
use super::{Follower, recover};
use crate::nav::drive::status::{FollowerState, Tick};
use crate::nav::graph::{Graph, Node, NodeId, Place};
use crate::nav::route::{Leg, Planner};
use crate::sim::{Body, GateId, Input, LevelState};

/// How many times in a row a follower tries to get back onto a node before it is stuck.
const RECOVERIES: u8 = 6;
/// What it counts against a recovery that it ends on ground that cannot be waited on, in ticks.
const UNSAFE_LANDING: f64 = 1e10;

impl Follower {
    /// Chooses buttons and advances the body by one tick.
    ///
    /// In a level that moves it then has a clock and gates of its own, which are saved with it. A game
    /// shares one [`LevelState`] among all its bodies through [`Self::step_in`].
    #[inline]
    pub fn step(&mut self, graph: &Graph, planner: &mut Planner) -> Tick {
        if graph.world().parts.is_empty() {
            self.step_in(graph, planner, &mut LevelState::default())
        } else {
            self.step_alone(graph, planner)
        }
    }

    fn step_alone(&mut self, graph: &Graph, planner: &mut Planner) -> Tick {
        let mut state = self.own_level.take().unwrap_or_else(|| Box::new(graph.world().start()));
        let tick = self.step_in(graph, planner, &mut state);
        if let Some(gate) = tick.forced {
            state.set_open(gate, true);
        }
        state.advance();
        self.own_level = Some(state);
        tick
    }

    /// Chooses buttons and advances the body from the clock of `state` to the next tick. It notes in `state`
    /// what it sets crumbling, and leaves the clock and the gates to the game.
    pub fn step_in(&mut self, graph: &Graph, planner: &mut Planner, state: &mut LevelState) -> Tick {
        if let Some(airspace) = &graph.terrain.airspace {
            return self.fly(graph, airspace, planner, state);
        }
        let before = self.state;
        if !self.journey.is_on(graph, state) {
            self.adapt_to(graph, state);
        }
        self.journey.watch_goal(graph, state, self.body.position);
        self.watch_climb(graph, planner, state);
        self.review(graph, planner, state);

        let mut tick = self.choose_buttons(graph, planner, state);
        match self.carried(graph, state) {
            Some(body) => {
                tick.events.landed = body.on_ground();
                self.body = body;
            }
            None => tick.events = graph.world().step_in(&mut self.body, tick.input, state),
        }
        self.expected = graph.world().parts.placement_hash(state, state.clock + 1);
        if !self.script.is_running() {
            self.script.clear();
            if matches!(self.phase, Phase::TakingEdge | Phase::TakingHold) {
                self.enter(Phase::Walking);
            }
        }
        if self.body.is_dead() {
            self.state = FollowerState::Dead;
        }
        tick.arrived = self.state == FollowerState::Arrived && before != self.state;
        tick
    }

    #[inline]
    fn choose_buttons(&mut self, graph: &Graph, planner: &mut Planner, state: &LevelState) -> Tick {
        let mut tick = Tick { input: self.body.held, ..Tick::default() };
        let holds_on = self.steady > 0;
        self.steady -= u32::from(holds_on);
        if !holds_on && !self.is_committed() {
            tick.input = self.decide(graph, planner, state);
            self.lookahead.end_step();
        }
        if let Phase::Forcing { gate, ticks_left } = self.phase {
            self.force(gate, ticks_left, &mut tick);
        } else if self.script.is_running() {
            // Where floors are cut, a goal is often on a short node, and a full jump would pass it.
            let aims = graph.world().cuts_floors
                && self.script.edge.is_some_and(|(_, first)| first == self.script.next);
            if aims {
                self.aim_at_goal(graph, state);
            }
            if aims || !holds_on {
                (tick.input, self.steady) = self.script.run();
            }
            self.play_script(graph, &mut tick);
        }
        tick
    }

    #[inline]
    fn is_committed(&self) -> bool {
        self.script.is_running() || matches!(self.phase, Phase::Forcing { .. })
    }

    /// Works on `gate` for a tick, and tells the game if that was the last.
    fn force(&mut self, gate: GateId, ticks_left: u32, tick: &mut Tick) {
        tick.input = Input::FORCE;
        self.state = FollowerState::Forcing(gate);
        if ticks_left > 1 {
            self.enter(Phase::Forcing { gate, ticks_left: ticks_left - 1 });
        } else {
            self.enter(Phase::Walking);
            tick.forced = Some(gate);
        }
    }

    /// Moves the script on by a tick, and says what that tick is for.
    #[inline]
    fn play_script(&mut self, graph: &Graph, tick: &mut Tick) {
        let stands_by = self.phase == Phase::Waiting && tick.input == Input::NONE && self.body.at_rest();
        self.state = match self.script.edge {
            Some((id, first)) if self.script.next >= first => FollowerState::OnEdge(id),
            Some((id, _)) if stands_by => FollowerState::Waiting(id),
            Some((id, _)) => FollowerState::LiningUp(id),
            None if self.phase == Phase::TakingHold => FollowerState::Climbing,
            None => FollowerState::Recovering,
        };
        tick.began_edge = self.script.edge.filter(|edge| edge.1 == self.script.next).map(|edge| edge.0);
        if let Some(edge) =
            tick.began_edge.filter(|_| self.phase == Phase::Waiting).and_then(|id| graph.edge(id))
        {
            self.set_off(graph, edge);
        }
        self.script.next += 1;
    }

    /// The body after the tick that has just been played, if a link carries it.
    #[inline]
    pub(super) fn carried(&self, graph: &Graph, state: &LevelState) -> Option<Body> {
        let (id, first) = self.script.edge.filter(|_| graph.has_links)?;
        graph.edge(id)?.carried(&graph.terrain, self.script.next.checked_sub(first + 1)?, state)
    }

    /// Returns this tick's buttons, unless it commits to something.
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
        let mut leg = self.next_leg(&here, planner, None);
        if self.journey.is_watchful() {
            leg = self.journey.mingle(graph, planner, here.standing(self.state), leg);
        }
        if self.phase != Phase::LiningUpWithCare || self.journey.route.first() != was_next {
            self.enter(Phase::Walking);
        }
        let input = match leg {
            Leg::Rest => self.rest(&here),
            Leg::Wait => {
                self.state = FollowerState::Planning;
                Input::toward(here.brake())
            }
            Leg::Take(edge) => self.approach(&here, edge),
            Leg::Queue(column, edge) => self.queue(&here, column, edge),
            Leg::WalkTo(end, is_goal) if self.journey.target().climbs() => {
                self.walk_to_climb(&here, end, is_goal)
            }
            Leg::WalkTo(end, is_goal) => self.walk_to_end(&here, end, is_goal),
        };
        if node.is_safe() || self.is_committed() { input } else { self.linger(&here, input, leg) }
    }

    /// The node that the body is on and can stop on.
    pub(super) fn locate<'a>(&mut self, graph: &'a Graph, state: &LevelState) -> Option<&'a Node> {
        let terrain = &graph.terrain;
        let holds = |node: &NodeId| {
            node.index() < terrain.nodes.len() && terrain.has_landed(&self.body, *node, state)
        };
        self.node = self.node.filter(holds).or_else(|| terrain.node_under(&self.body, state).filter(holds));
        self.node.map(|node| terrain.node(node))
    }

    fn recover(&mut self, graph: &Graph, planner: &mut Planner, state: &LevelState) {
        self.journey.lose_way();
        let destinations = self.journey.destinations(graph, planner, state).clone();
        let remaining = |from: Place| {
            let risk = if graph.terrain.node(from.node).is_safe() { 0.0 } else { UNSAFE_LANDING };
            risk + planner.rank(graph, from, &destinations, state)
        };
        let attempts = if let Phase::Recovering { attempts } = self.phase { attempts } else { 0 };
        if attempts < RECOVERIES {
            self.enter(Phase::Recovering { attempts: attempts + 1 });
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
