//! A pilot on a node: it walks, stops, and lines up for an edge by what it sees.

use super::handling::Handling;
use super::seen::Sight;
use crate::nav::{Edge, EdgeId, Graph, Node, NodeId};
use crate::sim::{Input, Pace, Side, Stance};

/// Below this share of its top speed, a body is at rest.
const AT_REST: f64 = 0.05;

/// Below this share, it is slow enough for an edge that starts at rest.
const STANDING_START: f64 = 0.15;

/// By this share of the top speed a running take-off may be slower, and faster, than the edge's.
const SLOWER: f64 = 0.03;
const FASTER: f64 = 0.25;

/// A body that cannot settle is allowed its radius again after each this many seconds, up to [`WIDEST`] radii.
const SETTLING: f64 = 1.0;
const WIDEST: f64 = 3.0;

/// A body that has pushed for this many seconds and not moved hops, since a seam or a step may hold it.
const STALL: f64 = 0.5;
const HOP: f64 = 0.15;
const MOST_HOPS: u32 = 3;

/// Lining up is given up after this many seconds near the take-off.
const LINE_UP_PATIENCE: f64 = 8.0;

/// Where each further try at an edge takes off, from the first place toward an end of the window.
const RETRY_SHIFTS: [f64; 5] = [0.0, 0.6, -0.6, 0.3, -0.3];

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
    /// At this column.
    Stand(f64),
    /// With how many times it has missed the edge.
    TakeOff(&'a Edge, u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Outcome {
    Going,
    /// Lining up.
    Near,
    /// The edge starts with this tick.
    Go,
    /// At rest where it should be.
    There,
    Blocked,
}

/// Where a pilot means to start an edge.
struct TakeOff {
    at: f64,
    /// The leftmost and rightmost that will do.
    span: [f64; 2],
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
    pub fn point_of_no_return<'a>(&self, graph: &'a Graph, sight: &Sight) -> Option<&'a Edge> {
        let (id, handling) = (self.running_up?, &graph.charts.handling);
        let (node, rest) = (graph.terrain.node(self.node), handling.braking_point(sight.pace));
        let side = Side::of(sight.pace.speed).filter(|&side| !node.has_wall(side))?;
        let [left, right] = Handling::safe_span(node, handling.inset);
        graph.edge(id).filter(|_| if side == Side::Left { rest < left } else { rest > right })
    }

    #[inline]
    pub fn advance(&mut self, graph: &Graph, sight: &Sight, errand: Errand) -> (Input, Outcome) {
        let (node, handling) = (graph.terrain.node(self.node), &graph.charts.handling);
        let running_up = self.running_up.take();
        let (side, outcome) = match errand {
            Errand::Halt => self.stand(handling, sight, node, handling.coasting_point(sight.pace)),
            Errand::Stand(column) => self.stand(handling, sight, node, column),
            Errand::TakeOff(edge, misses) => {
                self.line_up(graph, sight, edge, misses, running_up == Some(edge.id))
            }
        };
        if (sight.feet.x - self.mark).abs() > handling.radius
            || matches!(outcome, Outcome::There | Outcome::Go)
        {
            self.mark = sight.feet.x;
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
    fn linger(&mut self, handling: &Handling, sight: &Sight, goal: f64, near: f64) -> f64 {
        if (goal - self.goal).abs() > handling.radius || (goal - sight.feet.x).abs() > near {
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
        sight: &Sight,
        node: &Node,
        column: f64,
    ) -> (Option<Side>, Outcome) {
        let [left, right] = Handling::safe_span(node, handling.inset);
        let (goal, pace) = (column.clamp(left, right), sight.pace);
        let seconds = self.linger(handling, sight, goal, 2.0 * WIDEST * handling.radius);
        let radius = handling.radius * (1.0 + (seconds / SETTLING).floor()).min(WIDEST);
        // Once there, it takes a clear push to set it walking again.
        let allowed = if self.is_there { 1.5 * radius } else { radius };
        let is_near = |x: f64| (x - goal).abs() <= allowed;
        let is_settling = is_near(pace.x) && is_near(handling.coasting_point(pace));
        let is_slow = pace.speed.abs().max(sight.velocity.x.abs()) <= AT_REST * handling.gait.top_speed;
        self.is_there = is_settling
            && (self.is_there || (sight.stance != Stance::Air && (is_slow || seconds > WIDEST * SETTLING)));
        let side = if is_settling { None } else { handling.steer(pace, goal, radius) };
        (side, if self.is_there { Outcome::There } else { Outcome::Going })
    }

    #[inline]
    fn line_up(
        &mut self,
        graph: &Graph,
        sight: &Sight,
        edge: &Edge,
        misses: u8,
        is_running_up: bool,
    ) -> (Option<Side>, Outcome) {
        let (handling, launch) = (&graph.charts.handling, &edge.launch);
        self.is_there = false;
        let lead = handling.gait.stride() * f64::from(2 + graph.profile().late_jump_ticks);
        let near = launch.run_up.end.x + launch.width() + 2.0 * handling.stopping + handling.size + lead;
        let seconds = self.linger(handling, sight, launch.aim, near);
        if (launch.aim - sight.pace.x).abs() > near {
            return (Side::of(launch.aim - sight.pace.x), Outcome::Going);
        }
        if seconds > LINE_UP_PATIENCE && !is_running_up {
            return (handling.gait.brake(sight.pace.speed), Outcome::Blocked);
        }
        let take_off = TakeOff::new(graph, edge, misses);
        match Side::of(edge.start_speed) {
            Some(side) => self.run_up(graph, sight, edge, &take_off, side, is_running_up),
            None => stand_up(graph, sight, edge, &take_off, seconds),
        }
    }

    /// For an edge that starts on the run toward `side`.
    fn run_up(
        &mut self,
        graph: &Graph,
        sight: &Sight,
        edge: &Edge,
        take_off: &TakeOff,
        side: Side,
        is_running_up: bool,
    ) -> (Option<Side>, Outcome) {
        let (handling, gait) = (&graph.charts.handling, graph.terrain.gait());
        // Mirrored, so that the run-up goes rightward.
        let (sign, wanted) = (side.sign(), edge.start_speed.abs());
        let mirrored =
            |[left, right]: [f64; 2]| if side == Side::Right { [left, right] } else { [-right, -left] };
        let (pace, last) =
            (Pace { x: sight.pace.x * sign, speed: sight.pace.speed * sign }, mirrored(take_off.span)[1]);
        let least = wanted - SLOWER * gait.top_speed;
        let hold = |pace: Pace| {
            let is_too_fast = gait.next_speed(pace.speed, Some(Side::Right))
                > wanted + gait.first_gain() / 2.0
                && pace.speed >= least;
            (wanted >= gait.top_speed || !is_too_fast).then_some(Side::Right)
        };
        if !is_running_up {
            let back = mirrored(Handling::safe_span(graph.terrain.node(self.node), handling.inset / 2.0))[0];
            let start = (take_off.at * sign - edge.launch.run_up.end.x - handling.radius).max(back);
            let (mut ahead, mut furthest_back) = (pace, pace.x);
            while ahead.x <= last && !(least..=wanted + FASTER * gait.top_speed).contains(&ahead.speed) {
                ahead = gait.next(ahead, hold(ahead));
                furthest_back = furthest_back.min(ahead.x);
            }
            let has_room = ahead.x <= last && furthest_back >= back.min(pace.x);
            let is_at_start = pace.x <= start + handling.radius && pace.speed >= -AT_REST * gait.top_speed;
            if !has_room && !is_at_start {
                return (handling.steer(sight.pace, start * sign, handling.radius), Outcome::Near);
            }
        }
        self.running_up = Some(edge.id);
        let wind_up = if edge.inputs[0].has(Input::JUMP) { graph.profile().late_jump_ticks } else { 0 };
        let then = (0..wind_up).fold(pace, |pace, _| gait.next(pace, hold(pace)));
        let step = gait.next(then, hold(then)).x - then.x;
        let is_due = then.x + step / 2.0 >= take_off.at * sign && then.speed >= least;
        // A round foot leaves a corner sooner than a box.
        let has_slipped =
            sight.stance == Stance::Air && sight.fall_speed > 0.0 && then.x + 2.0 * handling.inset >= last;
        let goes = (is_due || then.x + step > last || has_slipped) && !sight.is_pressing;
        (hold(pace).map(|_| side), if goes { Outcome::Go } else { Outcome::Near })
    }
}

/// For an edge that starts at rest. The body has been near it for `seconds`.
fn stand_up(
    graph: &Graph,
    sight: &Sight,
    edge: &Edge,
    take_off: &TakeOff,
    seconds: f64,
) -> (Option<Side>, Outcome) {
    let (handling, pace, [left, right]) = (&graph.charts.handling, sight.pace, take_off.span);
    let slack = handling.radius * (seconds / SETTLING - 1.0).max(0.0);
    let fits = |x: f64| {
        (left - slack..=right + slack).contains(&x)
            && (x - take_off.at).abs() <= 2.0 * handling.radius + slack
    };
    let is_slow = pace.speed.abs() <= STANDING_START * handling.gait.top_speed;
    let is_ready =
        is_slow && fits(pace.x) && fits(handling.coasting_point(pace)) && sight.stance != Stance::Air;
    let slips_its_way = sight.stance == Stance::Air
        && sight.fall_speed > 0.0
        && (pace.x - edge.launch.aim).abs() <= handling.reach;
    let radius =
        handling.radius.min((take_off.at - left).min(right - take_off.at).max(handling.radius / 2.0));
    let goes = (is_ready || slips_its_way) && !sight.is_pressing;
    (handling.steer(pace, take_off.at, radius), if goes { Outcome::Go } else { Outcome::Near })
}

impl TakeOff {
    /// Well inside the window, since the profile is never exact.
    fn new(graph: &Graph, edge: &Edge, misses: u8) -> Self {
        let (handling, launch) = (&graph.charts.handling, &edge.launch);
        let [left, right] = launch.window;
        let spare = (handling.inset + handling.gait.stride() / 2.0).min(launch.width() / 2.0);
        let first = launch.aim.max(left + spare).min(right - spare);
        let shift = RETRY_SHIFTS[usize::from(misses) % RETRY_SHIFTS.len()];
        let end =
            if shift > 0.0 { right.min(first + handling.size) } else { left.max(first - handling.size) };
        let at = first + (end - first) * shift.abs();
        Self { at, span: [(left + spare / 3.0).min(at), (right - spare / 3.0).max(at)] }
    }
}
