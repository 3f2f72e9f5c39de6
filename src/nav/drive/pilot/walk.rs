//! A pilot on a node: it walks, stops, and notices when it gets nowhere.

use super::cache::PilotGraph;
use super::handling::{AT_REST, Handling};
use super::line_up::TakeOff;
use super::seen::Observation;
use crate::nav::graph::{Edge, EdgeId, Node, NodeId};
use crate::sim::{Input, Side, Stance};

/// A body that cannot settle is allowed its radius again after each this many seconds, up to [`WIDEST`] radii.
const SETTLING: f64 = 0.6;
const WIDEST: f64 = 3.0;

/// A body that has pushed for this many seconds and not moved hops, since a seam or a step may hold it.
const STALL: f64 = 0.5;
const HOP: f64 = 0.15;
const MOST_HOPS: u32 = 3;

/// Lining up is given up after this many seconds near the take-off, or a few more in a run-up.
const LINE_UP_PATIENCE: f64 = 8.0;
const RUN_UP_PATIENCE: f64 = 4.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Walk {
    pub node: NodeId,
    /// The edge whose run-up is under way.
    running_up: Option<EdgeId>,
    /// The column that it is making for, and for how many ticks it has been near it.
    goal: f64,
    ticks_near: u32,
    is_there: bool,
    /// Where it last got anywhere, and for how many ticks it has pushed since.
    mark: f64,
    ticks_pushing: u32,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Errand<'a> {
    Halt,
    /// The body means to stand at this column.
    Stand(f64),
    /// With how many times it has missed the edge.
    TakeOff(&'a Edge, u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Outcome {
    Going,
    /// The body is lining up.
    Near,
    /// The edge starts with this tick.
    Go,
    /// At rest where it should be.
    There,
    Blocked,
}

impl Walk {
    pub fn on(node: NodeId) -> Self {
        Self {
            node,
            running_up: None,
            goal: f64::MAX,
            ticks_near: 0,
            is_there: false,
            mark: f64::MAX,
            ticks_pushing: 0,
        }
    }

    /// The edge that it is running up for, if it could no longer stop short of the brink.
    #[inline]
    pub fn point_of_no_return<'a>(&self, graph: &'a PilotGraph, observed: &Observation) -> Option<&'a Edge> {
        let (id, handling) = (self.running_up?, graph.cache.handling_on(self.node));
        let (node, rest) = (graph.terrain.node(self.node), handling.braking_point(observed.pace));
        let side = Side::of(observed.pace.speed).filter(|&side| !node.has_wall(side))?;
        let [left, right] = Handling::safe_span(node, handling.inset);
        let overruns = if side == Side::Left { rest < left } else { rest > right };
        if overruns { graph.edge(id) } else { None }
    }

    #[inline]
    pub fn advance(
        &mut self,
        graph: &PilotGraph,
        observed: &Observation,
        errand: Errand,
    ) -> (Input, Outcome) {
        let (node, handling) = (graph.terrain.node(self.node), graph.cache.handling_on(self.node));
        let running_up = self.running_up.take();
        let (side, outcome) = match errand {
            Errand::Halt => self.stand(handling, observed, node, handling.coasting_point(observed.pace)),
            Errand::Stand(column) => self.stand(handling, observed, node, column),
            Errand::TakeOff(edge, misses) => {
                self.line_up(graph, observed, edge, misses, running_up == Some(edge.id))
            }
        };
        if (observed.feet.x - self.mark).abs() > handling.radius
            || matches!(outcome, Outcome::There | Outcome::Go)
        {
            self.mark = observed.feet.x;
            self.ticks_pushing = 0;
        } else if side.is_some() {
            self.ticks_pushing += 1;
            let stalls = f64::from(self.ticks_pushing) / handling.ticks(STALL);
            if stalls >= f64::from(MOST_HOPS + 1) {
                return (Input::toward(side), Outcome::Blocked);
            }
            let hops = stalls >= 1.0 && stalls.fract() < HOP / STALL;
            return (Input::toward(side).with(Input::JUMP, hops), outcome);
        }
        (Input::toward(side), outcome)
    }

    /// Counts the ticks for which the body has been within `near` px of `goal`, and returns them as seconds.
    #[inline]
    fn linger(&mut self, handling: &Handling, observed: &Observation, goal: f64, near: f64) -> f64 {
        if (goal - self.goal).abs() > handling.radius || (goal - observed.feet.x).abs() > near {
            self.goal = goal;
            self.ticks_near = 0;
        } else if !self.is_there {
            self.ticks_near += 1;
        }
        f64::from(self.ticks_near) * handling.dt
    }

    fn stand(
        &mut self,
        handling: &Handling,
        observed: &Observation,
        node: &Node,
        column: f64,
    ) -> (Option<Side>, Outcome) {
        let [left, right] = Handling::safe_span(node, handling.inset);
        let (goal, pace) = (column.clamp(left, right), observed.pace);
        let seconds = self.linger(handling, observed, goal, 2.0 * WIDEST * handling.radius);
        let radius = handling.radius * (1.0 + (seconds / SETTLING).floor()).min(WIDEST);
        // Once there, it takes a clear push to set it walking again.
        let allowed = if self.is_there { 1.5 * radius } else { radius };
        let is_near = |x: f64| (x - goal).abs() <= allowed;
        let is_settling = is_near(pace.x) && is_near(handling.coasting_point(pace));
        let is_slow = pace.speed.abs().max(observed.velocity.x.abs()) <= AT_REST * handling.gait.top_speed;
        self.is_there = is_settling
            && (self.is_there
                || (observed.stance != Stance::Air && (is_slow || seconds > WIDEST * SETTLING)));
        let side = if is_settling { None } else { handling.steer(pace, goal, radius) };
        (side, if self.is_there { Outcome::There } else { Outcome::Going })
    }

    #[inline]
    fn line_up(
        &mut self,
        graph: &PilotGraph,
        observed: &Observation,
        edge: &Edge,
        misses: u8,
        is_running_up: bool,
    ) -> (Option<Side>, Outcome) {
        let (handling, take_off_window) = (graph.cache.handling_on(self.node), &edge.take_off_window);
        self.is_there = false;
        let lead = handling.gait.stride() * f64::from(2 + graph.profile().late_jump_ticks);
        let near = take_off_window.run_up.end.x
            + take_off_window.width()
            + 2.0 * handling.stopping
            + handling.size
            + lead;
        let seconds = self.linger(handling, observed, take_off_window.aim, near);
        if (take_off_window.aim - observed.pace.x).abs() > near {
            return (Side::of(take_off_window.aim - observed.pace.x), Outcome::Going);
        }
        if seconds > LINE_UP_PATIENCE + if is_running_up { RUN_UP_PATIENCE } else { 0.0 } {
            return (handling.gait.brake(observed.pace.speed), Outcome::Blocked);
        }
        let slack = handling.radius * (seconds / SETTLING - 1.0).max(0.0);
        let approach = TakeOff::new(graph, edge, misses).approach(observed, is_running_up, slack);
        self.running_up = approach.is_running_up.then_some(edge.id);
        (approach.held, if approach.goes { Outcome::Go } else { Outcome::Near })
    }
}
