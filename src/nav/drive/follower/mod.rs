//! A body that finds its own way to a target, by pressing buttons.

mod approach;
mod climbing;
mod crossing;
mod dodge;
mod flying;
mod line_up;
mod lookahead;
mod on_foot;
mod on_node;
mod phase;
mod recover;
mod review;
mod saved;
mod script;
mod step;
mod transfers;
mod trial;
mod unsafe_ground;

pub(crate) use transfers::find_missed_transfers;

use super::flyer::Flyer;
use super::status::FollowerState;
use crate::nav::graph::{EdgeId, Graph, NodeId, Place, Timing};
use crate::nav::route::{Goal, Journey};
use crate::sim::{Body, LevelState, Vec2};
use lookahead::Lookahead;
use phase::Phase;
use script::Script;

/// How far a follower may snap unless told otherwise, in px; less for a small body.
const DEFAULT_SNAP: f64 = 2.0;

/// A body that goes to a target by pressing the buttons that a player would.
///
/// It is plain data: clone or serialise it, and the copy carries on identically. Every later release
/// loads a saved one with its body and its goal, though it may then plan again. A copy of one with a spacing finds its
/// place among the others anew.
#[derive(Clone, Debug, PartialEq)]
// What every tick reads comes first, in as few cache lines as can be.
#[repr(C)]
pub struct Follower {
    body: Body,
    state: FollowerState,
    phase: Phase,
    /// For how many more ticks the buttons that it holds are known to be the right ones.
    steady: u32,
    /// The hash of where its script expects the level's parts to be on its next step.
    expected: u64,
    /// The buttons that it is committed to. It is emptied and not dropped, so that its memory is used again.
    script: Script,
    journey: Journey,
    /// The node under the body, when it is known.
    node: Option<NodeId>,
    lookahead: Lookahead,
    snap_limit: f64,
    snaps: u32,
    /// The clock and the gates that [`Self::step`] keeps, in a level that has parts.
    own_level: Option<Box<LevelState>>,
    /// What steers a body that flies.
    flyer: Option<Box<Flyer>>,
}

impl Follower {
    /// A follower at rest on the standing position nearest to `position` as the level starts, with no target. Here
    /// and below, a flyer takes the nearest place where it fits instead.
    pub fn new(graph: &Graph, position: impl Into<Vec2>) -> Self {
        Self::new_in(graph, position, &graph.world().start())
    }

    /// The same as the level is now.
    pub fn new_in(graph: &Graph, position: impl Into<Vec2>, state: &LevelState) -> Self {
        Self::with_body(graph, graph.terrain.body_near(position.into(), state), state)
    }

    pub(crate) fn with_body(graph: &Graph, body: Body, state: &LevelState) -> Self {
        let mut follower = Self::at_rest(body, DEFAULT_SNAP * graph.profile().fineness());
        follower.journey.graph = graph.version(state);
        follower
    }

    /// A follower with no goal, which has seen no graph yet.
    fn at_rest(body: Body, snap_limit: f64) -> Self {
        Self {
            body,
            state: FollowerState::Idle,
            phase: Phase::Walking,
            steady: 0,
            script: Script::default(),
            journey: Journey::default(),
            node: None,
            lookahead: Lookahead::default(),
            snap_limit,
            snaps: 0,
            expected: 0,
            own_level: None,
            flyer: None,
        }
    }

    /// Heads for the standing position nearest to `target`. It is cheap to call on every tick.
    /// While a target is far away, its small moves change the route only now and then.
    #[inline]
    pub fn set_target(&mut self, target: impl Into<Vec2>) {
        self.set_goal(Goal::point(target));
    }

    /// The same, but if `target` is on a ladder, a wall or a ceiling that it can climb, it climbs there. It ends
    /// in [`FollowerState::NoRoute`] if it cannot get within reach.
    pub fn set_target_anywhere(&mut self, target: impl Into<Vec2>) {
        self.set_goal(Goal::climb(target.into()));
    }

    /// Takes up `goal` in place of any target. It is cheap to call on every tick: a goal of the kind that it has carries
    /// on from where that has got to.
    #[inline]
    pub fn set_goal(&mut self, goal: Goal) {
        self.journey.set_goal(goal);
        if !self.journey.has_goal() && self.phase.is_free() {
            self.enter(Phase::Walking);
        }
    }

    /// Keeps at least `px` from the others with a spacing that are stepped with the same planner, where there is room. It
    /// comes to rest apart from them, queues behind them, and comes at its target from the side that fewer do. With 0,
    /// which is the default, it pays them no heed.
    #[inline]
    pub fn set_spacing(&mut self, px: f64) {
        self.journey.set_spacing(px);
    }

    /// Whether it stands behind others, which have left it no room within the range of its goal. Its trip ends there all the
    /// same, in [`FollowerState::Arrived`], and it moves up when there is room.
    pub fn stands_back(&self) -> bool {
        self.journey.stands_back()
    }

    /// Makes it one of a crowd, or not: with a spacing, it then rests on its way if there is no room further on.
    #[inline]
    pub(crate) fn set_crowded(&mut self, is_crowded: bool) {
        self.journey.set_crowded(is_crowded);
    }

    /// Gives it a reaction time, and a taste among routes that are nearly as quick, both drawn from `seed`. With none,
    /// which is the default, it sets off at once by the quickest route.
    pub fn set_temperament(&mut self, seed: Option<u64>) {
        self.journey.set_temperament(seed);
    }

    /// Sets how long it stays at each point of a patrol, and on average at each place that it wanders to. The default is
    /// 0.75 seconds.
    pub fn set_pause(&mut self, seconds: f64) {
        self.journey.set_pause(seconds);
    }

    /// The goal that it was last given.
    pub fn goal(&self) -> Goal {
        self.journey.goal()
    }

    /// Comes to rest, after finishing any edge that it is on, and forgets the edges that it has found no way into.
    pub fn clear_target(&mut self) {
        self.set_goal(Goal::rest());
    }

    #[inline]
    fn enter(&mut self, phase: Phase) {
        self.phase = phase;
        self.steady = 0;
    }

    /// Gives up whatever it is committed to.
    #[inline]
    fn drop_script(&mut self) {
        self.script.clear();
        self.enter(Phase::Walking);
    }

    /// Replaces the body, for a teleport, a knock or a respawn. The follower finds its way from there.
    pub fn set_body(&mut self, body: Body) {
        if self.body != body {
            self.body = body;
            self.node = None;
            self.journey.drop_plan();
            self.drop_script();
        }
    }

    /// Sets how far, in px, the body may be moved without buttons when a take-off window is too
    /// narrow to hit. The default is 2, or less for a body under 16 px; 0 forbids it.
    pub fn set_snap_limit(&mut self, px: f64) {
        self.snap_limit = if px > 0.0 { px.min(f64::MAX) } else { 0.0 };
    }

    /// The body that the follower moves.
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

    /// Whether it has stopped for another body in its last tick.
    pub(crate) fn is_queueing(&self) -> bool {
        self.journey.is_queueing()
    }

    /// The edges that it has found no way into, on its way to this goal.
    #[cfg(feature = "tools")]
    pub(crate) fn given_up(&self) -> impl Iterator<Item = EdgeId> + '_ {
        self.journey.surcharges.iter().map(|surcharge| surcharge.edge)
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
            .map(|node| terrain.shift(node, state.time()));
        let (mut x, mut ticks) = (self.body.position.x - shift.unwrap_or_default().x, 0.0);
        let restart = |node| terrain.gait_on(terrain.node(node)).ticks_to_restart();
        for edge in self.route().filter_map(|id| graph.edge(id)) {
            let wait = edge
                .timing()
                .map_or(0, Timing::longest_wait)
                .max(edge.expected_wait(terrain, state.time()) as u32);
            ticks = ticks
                + terrain.walk_ticks(edge.from.node, x, edge.from.position.x)
                + restart(edge.from.node)
                + edge.cost
                + f64::from(wait);
            x = edge.to.position.x;
        }
        Some(ticks + restart(end.node) + terrain.walk_ticks(end.node, x, end.position.x))
    }
}
