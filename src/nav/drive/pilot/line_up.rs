//! Getting a body into an edge: to the right place at the right speed, by what is seen of it.

use super::cache::PilotGraph;
use super::course::{Course, Start};
use super::handling::{AT_REST, Handling};
use super::seen::Observation;
use super::slide::Slides;
use super::start::{mirrored, starts_on_foot};
use crate::nav::graph::{Edge, EdgeKind};
use crate::sim::{Pace, Side, Stance};

/// Below this share of its top speed, a body is slow enough for an edge that starts at rest.
const STANDING_START: f64 = 0.15;

/// At the first try, such an edge may start anywhere in this inner share of its window.
const INNER: f64 = 0.7;

/// By this share of the top speed a running take-off may be slower, and faster, than the edge's.
const SLOWER: f64 = 0.03;
const FASTER: f64 = 0.25;

/// A run-up that ends this share of the top speed slower still is made again.
const TOO_SLOW: f64 = 0.15;

/// A tight edge is taken to within this share of a stride, and its run-up is longer by this many to allow that.
const IN_STEP: f64 = 0.2;
const ADJUSTING: f64 = 4.0;

/// Where a pilot means to start an edge.
pub(super) struct TakeOff<'a> {
    graph: &'a PilotGraph<'a>,
    edge: &'a Edge,
    start: &'a Start,
    at: f64,
    is_first_try: bool,
    /// The leftmost and rightmost column that will do.
    span: [f64; 2],
}

/// What to do about an edge in this tick.
pub(super) struct Approach {
    pub held: Option<Side>,
    /// Whether the run-up is under way, and no longer a matter of finding room for it.
    pub is_running_up: bool,
    /// Whether the edge starts now.
    pub goes: bool,
    /// Whether it could as well start in the next tick.
    pub can_wait: bool,
}

impl<'a> TakeOff<'a> {
    /// The try that follows so many `misses`.
    #[inline]
    pub fn new(graph: &'a PilotGraph<'a>, edge: &'a Edge, misses: u8) -> Self {
        let start = &Course::of(graph, edge).take_off;
        let (at, span) = start.place(graph, edge, misses);
        Self { graph, edge, start, at, is_first_try: misses == 0, span }
    }

    /// `slack` is by how many px a standing take-off may miss its place, since the body will not settle.
    pub fn approach(&self, observed: &Observation, is_running_up: bool, slack: f64) -> Approach {
        let approach = match self.start.side {
            Some(side) => {
                RunUp::new(self, side, observed.pace.speed).approach(observed, is_running_up, slack)
            }
            None => self.stand(observed, slack),
        };
        Approach { goes: approach.goes && !observed.is_pressing, ..approach }
    }

    fn stand(&self, observed: &Observation, slack: f64) -> Approach {
        let (handling, pace, [left, right]) =
            (self.graph.cache.handling_on(self.edge.from.node), observed.pace, self.span);
        let reach = match (self.edge.is_tight, self.is_first_try && self.edge.conditions.is_empty()) {
            (true, _) => handling.radius / 2.0,
            (false, true) => (2.0 * handling.radius).max(INNER * (self.at - left).min(right - self.at)),
            (false, false) => 2.0 * handling.radius,
        };
        let fits =
            |x: f64| (left - slack..=right + slack).contains(&x) && (x - self.at).abs() <= reach + slack;
        let is_slow = pace.speed.abs() <= STANDING_START * handling.gait.top_speed + handling.belt.abs();
        if let Some(slides) = Slides::on(handling, self.graph.terrain.node(self.edge.from.node)) {
            // A press sets the speed of such a body whatever that was, and mostly does so in the air too.
            let needs_rest = self.edge.inputs[0].side().is_none() && handling.look_ahead > 0.0;
            let held = if needs_rest {
                slides.steer(pace, self.at, reach / 2.0 + slack)
            } else {
                Side::of(self.at - pace.x)
            };
            let goes = (is_slow || !needs_rest) && fits(pace.x) && observed.stance != Stance::Air;
            return Approach { held, is_running_up: false, can_wait: true, goes };
        }
        let radius =
            (self.at - left).min(right - self.at).clamp(handling.radius / 2.0, handling.radius.min(reach));
        let will_fit = fits(handling.coasting_point(pace));
        // A tap the other way may throw a slow body further than it was off.
        let is_needless = |side: &Side| {
            will_fit && (0.0..=handling.gait.first_gain()).contains(&(-pace.speed * side.sign()))
        };
        Approach {
            held: handling
                .steer(pace, self.at, radius)
                .filter(|side| !observed.dithers() && !is_needless(side)),
            is_running_up: false,
            can_wait: true,
            goes: is_slow && fits(pace.x) && will_fit && observed.stance != Stance::Air,
        }
    }
}

/// A take-off on the run. Its columns and speeds are mirrored, so that the run goes rightward.
struct RunUp<'a> {
    take_off: &'a TakeOff<'a>,
    handling: &'a Handling,
    side: Side,
    /// The column to take off at, and the last that will do.
    at: f64,
    last: f64,
    /// The speed to keep to, and the least that will do, in px/s.
    wanted: f64,
    least: f64,
}

impl<'a> RunUp<'a> {
    /// The body has `speed` now.
    fn new(take_off: &'a TakeOff, side: Side, speed: f64) -> Self {
        let (graph, edge) = (take_off.graph, take_off.edge);
        let own = edge.start_speed.abs() - SLOWER * graph.terrain.gait().top_speed;
        Self {
            take_off,
            handling: graph.cache.handling_on(edge.from.node),
            side,
            at: take_off.at * side.sign(),
            last: mirrored(take_off.span, side)[1],
            wanted: take_off.start.speed,
            least: match () {
                () if takes_any_speed(edge) => 0.0,
                () if take_off.is_first_try && speed * side.sign() < own => {
                    own.min(take_off.start.least_speed(graph, edge))
                }
                () => own,
            },
        }
    }

    fn approach(&self, observed: &Observation, is_running_up: bool, slack: f64) -> Approach {
        let (handling, sign) = (self.handling, self.side.sign());
        let node = self.take_off.graph.terrain.node(self.take_off.edge.from.node);
        let pace = Pace { x: observed.pace.x * sign, speed: observed.pace.speed * sign };
        // Where the body would be when a press now took effect.
        let push = |pace, _| handling.gait.next(pace, Some(Side::Right));
        let then = (0..self.take_off.start.wind_up).fold(pace, push);
        if !is_running_up {
            let back = mirrored(node.safe_span(handling.footing + handling.radius), self.side)[0];
            let start = (self.at
                - self.take_off.edge.take_off_window.run_up.end.x
                - handling.radius
                - self.room_to_adjust())
            .max(back);
            let is_at_start =
                pace.x <= start + handling.radius && pace.speed >= -AT_REST * handling.gait.top_speed;
            if !is_at_start && (then.x > self.last || !self.has_room(pace, back)) {
                let held = match handling.slide {
                    Some(_) => Side::of(start * sign - observed.pace.x),
                    None => handling.steer(observed.pace, start * sign, handling.radius),
                };
                return Approach { held, is_running_up: false, goes: false, can_wait: true };
            }
        }
        let step = self.next(then).x - then.x;
        let is_due = then.x + step / 2.0 >= self.at && then.speed >= self.least;
        let brink = || mirrored(node.safe_span(handling.inset), self.side)[1];
        let is_at_brink =
            || !node.has_wall(self.side) && sign * handling.braking_point(self.unmirrored(then)) > brink();
        // Something has held the run up, and there is time for another.
        let is_too_slow =
            then.speed < self.least - TOO_SLOW * handling.gait.top_speed && !is_at_brink() && slack == 0.0;
        let needs_ground =
            !starts_on_foot(self.take_off.edge) && self.take_off.graph.profile().coyote_ticks == 0;
        let goes = match observed.stance {
            // A press in a bounce may do nothing, but at a brink there is no better chance.
            Stance::Air => {
                let spare = if observed.fall_speed < 0.0 { step } else { 2.0 * handling.inset };
                is_at_brink() && ((is_due && !needs_ground) || then.x + spare >= self.last)
            }
            _ => is_due || (then.x + step > self.last && !is_too_slow),
        };
        Approach {
            held: (self.pushes(pace) && !self.is_out_of_step(pace)).then_some(self.side),
            is_running_up: then.x <= self.last || is_at_brink(),
            goes,
            can_wait: then.x + step <= self.last,
        }
    }

    /// How much longer a run-up is made so that its strides can be brought into step, in px.
    fn room_to_adjust(&self) -> f64 {
        if self.take_off.edge.is_tight { ADJUSTING * self.handling.gait.stride() } else { 0.0 }
    }

    /// Whether letting go for a tick helps a stride to end at the very take-off of a tight edge.
    fn is_out_of_step(&self, pace: Pace) -> bool {
        let (gait, take_off) = (&self.handling.gait, self.take_off);
        let is_near =
            self.at - pace.x < take_off.edge.take_off_window.run_up.end.x + 2.0 * self.room_to_adjust();
        if !(take_off.edge.is_tight && is_near && pace.speed > 0.0) {
            return false;
        }
        let arrival = |mut pace: Pace| {
            while pace.x + (self.next(pace).x - pace.x) / 2.0 < self.at && self.next(pace).x > pace.x {
                pace = self.next(pace);
            }
            pace
        };
        let [pushed, coasted] = [self.next(pace), gait.next(pace, None)].map(arrival);
        let tolerance = ((take_off.span[1] - take_off.span[0]) / 4.0).max(IN_STEP * gait.stride());
        (pushed.x - self.at).abs() > tolerance
            && (coasted.x - pushed.x).abs() > tolerance / 20.0
            && coasted.speed >= pushed.speed.min(self.wanted) * (1.0 - SLOWER / 4.0)
    }

    /// Whether a run from `pace` is up to speed in time, and turns round no further back than the column `back`.
    fn has_room(&self, pace: Pace, back: f64) -> bool {
        let speeds = self.least..=self.wanted + FASTER * self.handling.gait.top_speed;
        let (mut ahead, columns) =
            (pace, back.min(pace.x)..=(self.at + self.last) / 2.0 - self.room_to_adjust());
        while columns.contains(&ahead.x) && !speeds.contains(&ahead.speed) {
            ahead = self.next(ahead);
        }
        columns.contains(&ahead.x)
    }

    /// Whether to hold the direction, and not coast.
    fn pushes(&self, pace: Pace) -> bool {
        let gait = &self.handling.gait;
        let pushed = gait.next(pace, Some(Side::Right));
        let is_too_fast = pushed.speed > self.wanted + gait.first_gain() / 2.0;
        self.wanted >= gait.top_speed
            || pace.speed < self.least.max(self.wanted / 2.0)
            || !is_too_fast
            || self.side.sign() * self.handling.coasting_point(self.unmirrored(pushed)) < self.at
    }

    fn unmirrored(&self, Pace { x, speed }: Pace) -> Pace {
        Pace { x: x * self.side.sign(), speed: speed * self.side.sign() }
    }

    fn next(&self, pace: Pace) -> Pace {
        self.handling.gait.next(pace, self.pushes(pace).then_some(Side::Right))
    }
}

/// Whether `edge` only steps onto the next piece of a floor, at any time.
fn takes_any_speed(edge: &Edge) -> bool {
    edge.kind == EdgeKind::Walk && !edge.conditions.is_empty() && edge.timing().is_none()
}
