//! A body that finds its own way to a target, by pressing buttons.

mod saved;

use serde::{Deserialize, Serialize};

use super::line_up::{self, Advice};
use super::script::Script;
use super::search::Pending;
use super::target::Target;
use super::{Edge, EdgeId, FollowerState, Graph, Node, NodeId, Place, Planner, Tick, recover};
use crate::sim::{Body, Input, Pace, Side, Vec2};

/// A follower at rest this near its goal has arrived, in px.
const ARRIVAL_RADIUS: f64 = 2.0;

/// How far a follower may snap unless told otherwise, in px.
const DEFAULT_SNAP: f64 = 2.0;

/// A target that moves along its node gets a new route every this many strides.
const REPLAN_STRIDES: f64 = 16.0;

/// How many ticks ahead a walk to an edge is worked out, and so how late a new route may be heeded.
const FORESIGHT: usize = 8;
/// How many times in a row a follower tries to get back onto a node before it is stuck.
const RECOVERIES: u8 = 6;

/// A body that goes to a target by pressing the buttons that a player would.
///
/// It is plain data: clone or serialise it, and the copy carries on identically. Every later release
/// loads a saved one with its body and its target, though it may then plan again.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "saved::Saved", into = "saved::Saved")]
// What every tick reads comes first, in as few cache lines as can be.
#[repr(C)]
pub struct Follower {
    body: Body,
    state: FollowerState,
    /// For how many more ticks the buttons that are held are known to be the right ones.
    steady: u32,
    /// The layout and the stamp of the graph that all of this refers to.
    graph: (u64, u64),
    script: Script,
    target: Option<Target>,
    /// The standing position nearest to the target, once it has been looked up.
    goal: Option<Place>,
    plan: Option<Plan>,
    /// The edges still to take, last first, each with its index in the graph.
    route: Vec<(EdgeId, u32)>,
    manner: Manner,
    /// The node under the body, when it is known.
    node: Option<NodeId>,
    /// Edges that could not be lined up for.
    avoided: Vec<EdgeId>,
    /// Whether a trial of the next edge has failed, so that only its proven take-off will do.
    careful: bool,
    recoveries: u8,
    snap_limit: f64,
    snaps: u32,
}

/// What a behaviour asks for besides a target.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Manner {
    /// How far to the right of the goal to stand, in px, as far as the node allows.
    aside: f64,
    /// Whether a goal on the same node is walked to, with no search for a shortcut.
    on_foot: bool,
    /// The way to turn when there is no target.
    look: Option<Side>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Plan {
    /// The goal as it was.
    goal: Place,
    /// The node on which the rest of the route begins.
    start: NodeId,
    /// Where the route ends instead, if the goal cannot be reached.
    substitute: Option<Place>,
}

impl Follower {
    /// A follower at rest on the standing position nearest to `position`, with no target.
    pub fn new(graph: &Graph, position: impl Into<Vec2>) -> Self {
        Self {
            body: graph.terrain.body_near(position.into()),
            state: FollowerState::Idle,
            steady: 0,
            target: None,
            manner: Manner::default(),
            goal: None,
            plan: None,
            route: Vec::new(),
            script: Script::default(),
            node: None,
            graph: (graph.layout, graph.stamp),
            avoided: Vec::new(),
            careful: false,
            recoveries: 0,
            snap_limit: DEFAULT_SNAP,
            snaps: 0,
        }
    }

    /// Heads for the standing position nearest to `target`. It is cheap to call on every tick.
    /// While a target is far away, its small moves change the route only now and then.
    #[inline]
    pub fn set_target(&mut self, target: impl Into<Vec2>) {
        let to = target.into();
        if !(to.x.is_finite() && to.y.is_finite()) {
            return self.clear_target();
        }
        self.manner.on_foot = false;
        self.target = Some(self.target.map_or(Target::new(to), |target| target.moved(to)));
    }

    /// Comes to rest, after finishing any edge that it is on.
    pub fn clear_target(&mut self) {
        (self.target, self.goal, self.plan, self.steady) = (None, None, None, 0);
        self.route.clear();
    }

    /// Replaces the body, for a teleport, a knock or a respawn. The follower finds its way from there.
    pub fn set_body(&mut self, body: Body) {
        if self.body != body {
            (self.body, self.node, self.plan, self.recoveries, self.steady) = (body, None, None, 0, 0);
            self.script.clear();
        }
    }

    /// Sets how far, in px, the body may be moved without buttons when a take-off window is too
    /// narrow to hit. The default is 2; 0 forbids it.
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
        self.script.edge.map(|(id, _)| id).into_iter().chain(self.route.iter().rev().map(|&(id, _)| id))
    }

    /// How many times it has snapped.
    pub fn snaps(&self) -> u32 {
        self.snaps
    }

    /// Where its route ends, and whether that is its goal and not just the nearest that it can get.
    pub(crate) fn destination(&self) -> Option<(Place, bool)> {
        let plan = self.plan?;
        Some((plan.substitute.or(self.goal).unwrap_or(plan.goal), plan.substitute.is_none()))
    }

    /// Stands `px` to the right of each goal, on its node. Followers that differ only in this share a search.
    pub(crate) fn set_aside(&mut self, px: f64) {
        self.manner.aside = px;
    }

    /// Until the target is next set, walks straight to it if it is on the same node.
    pub(crate) fn keep_to_node(&mut self) {
        self.manner.on_foot = true;
    }

    /// Comes to rest, and then turns to `look` with a tap.
    pub(crate) fn halt(&mut self, look: Option<Side>) {
        self.clear_target();
        self.manner.look = look;
    }

    /// Where the edge that it is on ends.
    pub(crate) fn landing(&self, graph: &Graph) -> Option<Vec2> {
        if let FollowerState::OnEdge(id) = self.state {
            graph.edge(id).map(|edge| edge.to.position)
        } else {
            None
        }
    }

    /// What the rest of its route costs.
    pub(crate) fn ticks_to_go(&self, graph: &Graph) -> Option<f64> {
        let (end, mut x, mut ticks) =
            (self.destination()?.0.position.x + self.manner.aside, self.body.position.x, 0.0);
        for edge in self.route().filter_map(|id| graph.edge(id)) {
            (x, ticks) = (edge.to.position.x, ticks + graph.walk_cost(x, edge.from.position.x) + edge.cost);
        }
        Some(ticks + graph.walk_cost(x, end))
    }

    /// Chooses buttons and advances the body by one tick.
    pub fn step(&mut self, graph: &Graph, planner: &mut Planner) -> Tick {
        let before = self.state;
        if self.graph != (graph.layout, graph.stamp) {
            self.adapt_to(graph);
        }
        if self.target.as_mut().is_some_and(|target| target.tick(graph.world(), self.body.position)) {
            self.goal = None;
        }
        let mut tick = Tick::default();
        let is_steady = self.steady > 0;
        if is_steady {
            (tick.input, self.steady) = (self.body.held, self.steady - 1);
        } else if !self.script.is_running() {
            tick.input = self.decide(graph, planner);
        }
        if self.script.is_running() {
            if !is_steady {
                (tick.input, self.steady) = self.script.run();
            }
            self.state = match self.script.edge {
                Some((id, first)) if self.script.next < first => FollowerState::LiningUp(id),
                Some((id, _)) => FollowerState::OnEdge(id),
                None => FollowerState::Recovering,
            };
            tick.began_edge = self.script.edge.filter(|edge| edge.1 == self.script.next).map(|edge| edge.0);
            self.script.next += 1;
        }
        tick.events = graph.world().step(&mut self.body, tick.input);
        if !self.script.is_running() {
            self.script.clear();
        }
        if self.body.is_dead() {
            self.state = FollowerState::Dead;
        }
        tick.arrived = self.state == FollowerState::Arrived && before != self.state;
        tick
    }

    /// Forgets whatever a change of graph has made doubtful.
    fn adapt_to(&mut self, graph: &Graph) {
        let terrain = &graph.terrain;
        let safe = |body: &Body| terrain.node_under(body).is_some_and(|node| terrain.has_landed(body, node));
        if safe(&self.body)
            || (self.graph.0 != graph.layout && !safe(&self.script.outcome(terrain, self.body)))
        {
            self.script.clear();
        }
        (self.goal, self.plan, self.node, self.recoveries, self.steady) = (None, None, None, 0, 0);
        self.route.clear();
        self.avoided.clear();
        self.graph = (graph.layout, graph.stamp);
    }

    /// Returns this tick's buttons, unless it starts a script.
    fn decide(&mut self, graph: &Graph, planner: &mut Planner) -> Input {
        if self.body.is_dead() {
            return Input::NONE;
        }
        if let (Some(target), None) = (self.target, self.goal) {
            self.goal = planner.goal(graph, target.aim);
        }
        let Some(node) = self.locate(graph) else {
            self.recover(graph, planner);
            return Input::NONE;
        };
        self.recoveries = 0;
        let Some(goal) = self.goal else {
            self.state = if self.body.at_rest() { FollowerState::Idle } else { FollowerState::Walking };
            let (gait, pace) = (graph.terrain.gait(), self.body.pace());
            let can_turn = |side: &Side| {
                *side != self.body.facing
                    && pace.speed == 0.0
                    && node.can_stop(gait, gait.next(pace, Some(*side)))
            };
            return Input::toward(self.manner.look.filter(can_turn).or(gait.brake(pace.speed)));
        };
        let here = Place { node: node.id(), position: self.body.position };
        let planned = self.keep_planned(graph, planner, here, goal);
        let next = self
            .route
            .last()
            .and_then(|&(_, index)| graph.edges().get(index as usize))
            .filter(|edge| edge.from.node == node.id());
        match (next, planned.map(|plan| plan.substitute)) {
            (Some(edge), _) => self.approach(graph, node, edge),
            (None, Ok(substitute)) => {
                let end = substitute.unwrap_or(goal);
                let end = if self.manner.aside == 0.0 {
                    end
                } else {
                    node.place(graph.terrain.offset(end) + self.manner.aside)
                };
                self.walk_to(graph, node, end, substitute.is_none())
            }
            (None, Err(Pending)) => {
                self.state = FollowerState::Planning;
                Input::toward(graph.terrain.gait().brake(self.body.velocity.x))
            }
        }
    }

    /// The node that the body is on and can stop on.
    fn locate<'a>(&mut self, graph: &'a Graph) -> Option<&'a Node> {
        let terrain = &graph.terrain;
        let holds =
            |node: &NodeId| node.index() < terrain.nodes.len() && terrain.has_landed(&self.body, *node);
        self.node = self.node.filter(holds).or_else(|| terrain.node_under(&self.body).filter(holds));
        self.node.map(|node| terrain.node(node))
    }

    fn recover(&mut self, graph: &Graph, planner: &mut Planner) {
        self.plan = None;
        self.route.clear();
        let goal = self.goal;
        let remaining = |from: Place| goal.map_or(0.0, |goal| planner.rank(graph, from, goal));
        if self.recoveries < RECOVERIES {
            self.recoveries += 1;
            if !recover::plan(&graph.terrain, self.body, remaining, &mut self.script) && !self.body.at_rest()
            {
                // Nothing helps yet; look again when the fall has gone on a little.
                self.script.push(Input::NONE, graph.world().tick_rate() as usize / 4 + 1);
            }
        }
        self.state = if self.body.at_rest() { FollowerState::Stuck } else { FollowerState::Recovering };
    }

    /// The plan, made afresh if the goal has moved far or the body is not where it should be.
    fn keep_planned(
        &mut self,
        graph: &Graph,
        planner: &mut Planner,
        here: Place,
        goal: Place,
    ) -> Result<Plan, Pending> {
        if self.manner.on_foot && here.node == goal.node {
            self.route.clear();
            return Ok(*self.plan.insert(Plan { goal, start: here.node, substitute: None }));
        }
        let drift = REPLAN_STRIDES * graph.terrain.gait().stride();
        match self.plan {
            Some(plan) if plan.goal.node != goal.node => self.avoided.clear(),
            Some(plan)
                if plan.start == here.node && (plan.goal.position.x - goal.position.x).abs() <= drift =>
            {
                return Ok(plan);
            }
            Some(_) => {}
            None => self.route.clear(),
        }
        let (was_next, mut substitute) = (self.route.last().copied(), None);
        if !planner.plan(graph, here, goal, &self.avoided, &mut self.route)? {
            let end = *substitute.insert(planner.substitute(graph, here, goal.position, &self.avoided));
            planner.plan(graph, here, end, &self.avoided, &mut self.route)?;
        }
        self.careful &= self.route.last().copied() == was_next;
        Ok(*self.plan.insert(Plan { goal, start: here.node, substitute }))
    }

    fn walk_to(&mut self, graph: &Graph, node: &Node, end: Place, is_goal: bool) -> Input {
        let (gait, pace) = (graph.terrain.gait(), self.body.pace());
        let there = self.body.at_rest() && self.body.position.distance(end.position) <= ARRIVAL_RADIUS;
        let held = if there {
            None
        } else {
            line_up::steer(gait, node, pace, arrival_zone(node, end, pace.x, gait.stride()))
        };
        self.state = match held.is_none() && self.body.at_rest() {
            false => FollowerState::Walking,
            true if is_goal && (pace.x - end.position.x).abs() <= ARRIVAL_RADIUS.max(gait.nudge()) => {
                FollowerState::Arrived
            }
            true if !is_goal && self.avoided.is_empty() => FollowerState::NoRoute,
            true => FollowerState::Stuck,
        };
        Input::toward(held)
    }

    fn approach(&mut self, graph: &Graph, node: &Node, edge: &Edge) -> Input {
        let (terrain, launch, pace) = (&graph.terrain, &edge.launch, self.body.pace());
        let gait = terrain.gait();
        let rest = launch.run_up.rest_for(launch.aim);
        let far = (pace.x - rest).abs() > launch.run_up.end.x + launch.width() + 8.0 * gait.stride();
        self.state = if far { FollowerState::Walking } else { FollowerState::LiningUp(edge.id) };

        if !self.careful {
            let advise = |pace| line_up::advise(gait, node, pace, launch, line_up::comfortable(gait, launch));
            match advise(pace) {
                Advice::Hold(side) => {
                    let ahead = std::iter::successors(Some(pace), |&pace| Some(gait.next(pace, side)))
                        .skip(1)
                        .take(FORESIGHT);
                    let is_same =
                        |&pace: &Pace| node.confine(pace.x) == pace.x && advise(pace) == Advice::Hold(side);
                    self.steady = ahead.take_while(is_same).count() as u32;
                    return Input::toward(side);
                }
                Advice::Go(ticks) if line_up::commit(terrain, self.body, edge, ticks, &mut self.script) => {
                    return self.set_off(edge);
                }
                Advice::Go(_) | Advice::Settled => self.careful = true,
            }
        }
        let held = line_up::steer(gait, node, pace, [rest; 2]);
        if held.is_some() || !self.body.at_rest() {
            return Input::toward(held);
        }
        let hold = launch.run_up.hold as usize;
        if line_up::commit(terrain, self.body, edge, hold, &mut self.script)
            || line_up::shuffle_and_commit(terrain, self.body, edge, &mut self.script)
        {
            return self.set_off(edge);
        }
        let exact = terrain.body_at(node.place_at(node.confine(rest)), 0.0);
        if exact.position.distance(self.body.position) <= self.snap_limit
            && line_up::commit(terrain, exact, edge, hold, &mut self.script)
        {
            self.body = exact;
            self.snaps += 1;
            return self.set_off(edge);
        }
        self.avoided.push(edge.id);
        (self.plan, self.careful) = (None, false);
        Input::NONE
    }

    /// Moves the plan past `edge`, which the script now takes.
    fn set_off(&mut self, edge: &Edge) -> Input {
        self.route.pop();
        self.plan = self.plan.map(|plan| Plan { start: edge.to.node, ..plan });
        (self.node, self.careful) = (Some(edge.to.node), false);
        Input::NONE
    }
}

/// The columns to stop between in order to be at `end`: about a pixel each way, but not across a step.
fn arrival_zone(node: &Node, end: Place, x: f64, stride: f64) -> [f64; 2] {
    let goal = end.position;
    // From afar the difference cannot matter yet.
    if (x - goal.x).abs() > 32.0 * stride {
        return [goal.x; 2];
    }
    [-1.0, 1.0].map(|sign| {
        let fits = |reach: &f64| node.point_at(goal.x + sign * reach).distance(goal) < 0.95 * ARRIVAL_RADIUS;
        goal.x + sign * [1.0, 0.5, 0.1].into_iter().find(fits).unwrap_or(0.0)
    })
}
