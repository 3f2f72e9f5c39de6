//! A pilot on a node: it walks, lines up and stops.

use super::cache::PilotGraph;
use super::handling::{AT_REST, Handling};
use super::hop::{Lookout, RunAt};
use super::line_up::TakeOff;
use super::seen::Observation;
use super::slide::Slides;
use crate::nav::graph::{Edge, EdgeId, Node, NodeId, Place};
use crate::sim::{Input, Side, Stance};

/// A body that cannot settle is allowed its radius again after each this many seconds, up to [`WIDEST`] radii.
const SETTLING: f64 = 0.6;
const WIDEST: f64 = 3.0;

/// A body that has not moved for this many ticks is at rest, whatever its velocity.
const STILL_TICKS: u8 = 12;

#[derive(Clone, Copy, Debug)]
pub(super) struct Walk {
    /// Where the body was last seen on its node.
    pub place: Place,
    /// The edge whose run-up is under way.
    running_up: Option<EdgeId>,
    is_there: bool,
    /// Whether this is its first tick on the node.
    is_new: bool,
    /// For how many ticks it has stood at one column.
    ticks_still: u8,
    /// If something solid is at the goal, the column where the body stopped beside it, and that of the goal.
    pub beside: Option<[f64; 2]>,
    pub run_at: Option<RunAt>,
    pub lookout: Lookout,
    /// How often it has lined up for an edge that goes by the clock, and then had to wait after all.
    pub false_starts: u8,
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
}

impl Walk {
    /// The same walk, where `place` has another number.
    pub fn at(self, place: Place) -> Self {
        Self { place, ..self }
    }

    pub fn from(place: Place) -> Self {
        Self {
            place,
            running_up: None,
            is_there: false,
            is_new: true,
            ticks_still: 0,
            beside: None,
            run_at: None,
            lookout: Lookout::default(),
            false_starts: 0,
        }
    }

    #[inline]
    pub fn node(&self) -> NodeId {
        self.place.node
    }

    /// The edge that it is running up for, if it could no longer stop short of the brink.
    #[inline]
    pub fn point_of_no_return<'a>(&self, graph: &'a PilotGraph, observed: &Observation) -> Option<&'a Edge> {
        let (id, handling) = (self.running_up?, graph.cache.handling_on(self.node()));
        let (node, rest) = (graph.terrain.node(self.node()), handling.braking_point(observed.pace));
        let side = Side::of(observed.pace.speed).filter(|&side| !node.has_wall(side))?;
        let [left, right] = node.safe_span(handling.inset);
        let overruns = if side == Side::Left { rest < left } else { rest > right };
        if overruns { graph.edge(id) } else { None }
    }

    /// The direction to hold. The body has got no nearer for `idle` seconds.
    #[inline]
    pub fn advance(
        &mut self,
        graph: &PilotGraph,
        observed: &Observation,
        errand: Errand,
        idle: f64,
    ) -> (Option<Side>, Outcome) {
        let (node, handling) = (graph.terrain.node(self.node()), graph.cache.handling_on(self.node()));
        let (running_up, is_new) = (self.running_up.take(), std::mem::take(&mut self.is_new));
        match errand {
            // A step back from a brink would be a whole slide.
            Errand::Halt if handling.slide.is_some() && observed.pace.speed == 0.0 => (None, Outcome::There),
            Errand::Halt => {
                let rest = handling.coasting_point(observed.pace);
                let has_room = Slides::on(handling, node).is_none_or(|it| it.nearest_end(rest).is_some());
                self.stand(handling, observed, node, if has_room { rest } else { observed.pace.x }, idle)
            }
            Errand::Stand(column) => {
                let is_same = |a: f64, b: f64| (a - b).abs() <= handling.radius;
                self.beside =
                    self.beside.filter(|&[x, goal]| is_same(x, observed.feet.x) && is_same(goal, column));
                if self.beside.is_some() {
                    return (None, Outcome::There);
                }
                self.stand(handling, observed, node, column, idle)
            }
            Errand::TakeOff(edge, misses) => {
                self.is_there = false;
                let (window, lead) = (&edge.take_off_window, f64::from(2 + graph.profile().late_jump_ticks));
                let near = window.run_up.end.x
                    + window.width()
                    + 2.0 * handling.stopping
                    + handling.size
                    + lead * handling.gait.stride();
                if (window.aim - observed.pace.x).abs() > near {
                    return (Side::of(window.aim - observed.pace.x), Outcome::Going);
                }
                let slack = handling.radius * (idle / SETTLING - 1.0).max(0.0);
                let approach =
                    TakeOff::new(graph, edge, misses).approach(observed, running_up == Some(edge.id), slack);
                self.running_up = approach.is_running_up.then_some(edge.id);
                // Some games heed Jump only after a tick on the ground without it.
                let waits = is_new && approach.can_wait && edge.inputs[0].has(Input::JUMP);
                (approach.held, if approach.goes && !waits { Outcome::Go } else { Outcome::Near })
            }
        }
    }

    fn stand(
        &mut self,
        handling: &Handling,
        observed: &Observation,
        node: &Node,
        column: f64,
        idle: f64,
    ) -> (Option<Side>, Outcome) {
        let [left, right] = node.safe_span(handling.inset);
        let (column, pace, slides) = (column.clamp(left, right), observed.pace, Slides::on(handling, node));
        let end = slides.as_ref().map_or(Some(column), |slides| slides.nearest_end(column));
        let goal = end.unwrap_or(column);
        let widest = (WIDEST * handling.radius).min(handling.inset).max(handling.radius);
        let radius = (handling.radius * (1.0 + (idle / SETTLING).floor())).min(widest);
        // Once there, it takes a clear push to set it walking again.
        let allowed = if self.is_there { 1.5 * radius } else { radius };
        let is_near = |x: f64| (x - goal).abs() <= allowed;
        if end.is_none() && pace.speed != 0.0 {
            // Any slide would take it off the node, so all that it can do is to turn to and fro.
            self.is_there = (pace.x - goal).abs() <= allowed + handling.gait.stride();
            let outcome = if self.is_there { Outcome::There } else { Outcome::Going };
            return (Side::of(goal - pace.x).or(Side::of(-pace.speed)), outcome);
        }
        let is_settling = is_near(pace.x) && is_near(handling.coasting_point(pace));
        // Some games never give a speed of nothing.
        self.ticks_still = if observed.moved.x == 0.0 { self.ticks_still.saturating_add(1) } else { 0 };
        let is_slow = pace.speed.abs().max(observed.velocity.x.abs()) <= AT_REST * handling.gait.top_speed
            || self.ticks_still > STILL_TICKS;
        self.is_there = is_settling && (self.is_there || (observed.stance != Stance::Air && is_slow));
        let side = match slides {
            _ if is_settling => None,
            Some(slides) => slides.steer(pace, goal, radius),
            None => handling.steer(pace, goal, radius).filter(|_| !observed.dithers()),
        };
        (side, if self.is_there { Outcome::There } else { Outcome::Going })
    }
}
