//! What a pilot expects of a body, from its profile. Every tolerance scales with the body.

use crate::nav::graph::{Node, Terrain};
use crate::sim::{Gait, Pace, Side, Surface};

/// A pilot counts on stopping in no less than this many times the distance that the profile gives,
/// and half a tick later.
const CAUTION: f64 = 1.25;

/// Below this share of its top speed, a body is at rest.
pub(super) const AT_REST: f64 = 0.05;

/// A body that goes this many times its top speed is dashing.
pub(super) const DASH: f64 = 1.4;

/// For how many seconds a body may get nowhere, beyond what turning round takes.
const PATIENCE: f64 = 2.5;

/// The most ticks ahead that steering in the air looks.
const LONGEST_LOOK: f64 = 10.0;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Handling {
    pub(super) gait: Gait,
    /// The speed of the ground, in px/s. The gait leaves it out.
    pub(super) belt: f64,
    /// The length of a tick, in seconds.
    pub(super) dt: f64,
    /// The greater of the body's width and height, in px.
    pub size: f64,
    /// How far to one side a place is still beside the body, in px.
    pub(super) beside: f64,
    /// How far from a node's line a game's body may stand, in px.
    pub hover: f64,
    /// The same on a slope or a corner, where a round foot sits lower than a box.
    pub reach: f64,
    /// How far inside a brink the body's centre is over the ground, in px.
    pub(super) inset: f64,
    /// How far inside a brink it still has its footing, in px.
    pub(super) footing: f64,
    /// How near its goal a body has to stop, in px.
    pub radius: f64,
    /// How far the shortest tap takes it, in px, if that is too far to stop at a place by taps.
    pub(super) slide: Option<f64>,
    /// The way to rest from top speed with no button held, in px.
    pub(super) stopping: f64,
    /// Below this speed, a tick of turning might send the body back faster than it came, in px/s.
    turns_above: f64,
    /// About how high and how far a jump goes, in px, or the body's size if that is more.
    pub(super) rise: f64,
    pub(super) range: f64,
    /// For how many ticks an error of speed in the air lasts once it is steered against.
    pub(super) look_ahead: f64,
    /// For how many ticks a body on foot may get no nearer to its goal, which leaves time for a run-up.
    pub(super) patience: f64,
}

/// What steering onto a node needs to know of it.
#[derive(Clone, Copy, Debug)]
pub(super) struct LandingZone {
    /// The columns that are good to land between, and those that will do.
    pub good: [f64; 2],
    firm: [f64; 2],
    /// Whether there is a wall on the left, and on the right.
    walls: [bool; 2],
}

impl Handling {
    pub fn new(terrain: &Terrain) -> Self {
        Self::on(terrain, Surface::PLAIN)
    }

    pub(super) fn on(terrain: &Terrain, Surface { grip, belt }: Surface) -> Self {
        let (gait, profile) = (terrain.gait().on(Surface { grip, ..Surface::PLAIN }), terrain.profile());
        let size = profile.width.max(profile.height);
        let hover = (size / 16.0).max(1.25 * profile.fineness().min(size / 8.0));
        let tap = gait.next(Pace::REST, Some(Side::Right));
        // A speed that eases off never quite gets to rest, so a tap the other way is a turn.
        let turn = if profile.stop_ease > 0.0 { 1.5 * gait.speed_undone_by_a_turn() } else { 0.0 };
        let turning_tap = gait.stopping_distance(turn, false).min(0.7 * profile.width);
        let footing = if profile.ledge_inset > 0.0 { profile.ledge_inset + hover / 2.0 } else { 0.0 };
        let air_gain = gait.next_air_speed(0.0, Some(Side::Right));
        let tap_slide = gait.stopping_distance(tap.speed, false);
        let slide = (tap_slide > profile.width / 2.0 && belt == 0.0).then_some(tap.x + tap_slide);
        let finest = if slide.is_some() {
            1.5 * tap.x
        } else {
            (tap.x + tap_slide.min(profile.width / 2.0)).max(turning_tap)
        };
        Self {
            gait,
            belt,
            dt: 1.0 / f64::from(terrain.world.tick_rate()),
            size,
            beside: profile.width.max(size / 2.0),
            hover,
            reach: hover + 0.6 * profile.width,
            inset: (profile.width / 2.0).max(footing),
            footing,
            radius: (profile.width / 6.0).max(0.6 * finest),
            slide,
            stopping: gait.stopping_distance(gait.top_speed, false),
            turns_above: gait.speed_undone_by_a_turn(),
            rise: profile.jump_height().max(size),
            range: (2.0 * profile.run_speed * profile.time_to_apex()).max(size),
            look_ahead: (gait.top_speed / air_gain / 2.0 - 0.5).clamp(0.0, LONGEST_LOOK),
            patience: PATIENCE * f64::from(terrain.world.tick_rate()) + 4.0 * gait.ticks_to_restart(),
        }
    }

    pub(super) fn ticks(&self, seconds: f64) -> f64 {
        seconds / self.dt
    }

    /// Where a body comes to rest with no button held.
    #[inline]
    pub(super) fn coasting_point(&self, pace: Pace) -> f64 {
        let distance = self.gait.stopping_distance(pace.speed, false);
        pace.x + distance.copysign(pace.speed) + self.drift(pace.speed, distance)
    }

    /// Where it can be sure to have stopped, if it brakes as hard as it can.
    #[inline]
    pub(super) fn braking_point(&self, pace: Pace) -> f64 {
        // One that slides far can also turn at once, and so keep its place.
        let least = if self.slide.is_some() { 0.0 } else { pace.speed.abs().min(self.turns_above) };
        let coasting = self.gait.stopping_distance(least, false);
        let distance =
            self.gait.stopping_distance(pace.speed, self.gait.brakes_by_turning).max(coasting / CAUTION);
        pace.x
            + (CAUTION * distance).copysign(pace.speed)
            + pace.speed * self.dt / 2.0
            + self.drift(pace.speed, distance)
    }

    /// How far a belt takes a body in a tick, and while it stops from `speed` in `distance` px.
    #[inline]
    fn drift(&self, speed: f64, distance: f64) -> f64 {
        if self.belt == 0.0 { 0.0 } else { self.belt * (self.dt + 2.0 * distance / speed.abs().max(1.0)) }
    }

    /// The direction to hold on the ground in order to come to rest within `radius` px of `goal`.
    #[inline]
    pub(super) fn steer(&self, pace: Pace, goal: f64, radius: f64) -> Option<Side> {
        let toward = Side::of(goal - pace.x).unwrap_or(Side::Right);
        let ahead = |x: f64| (goal - x) * toward.sign();
        let pushed = self.gait.next(pace, Some(toward));
        if pace.speed * toward.sign() >= 0.0 && ahead(self.braking_point(pushed)) > radius {
            return Some(toward);
        }
        let miss = goal - self.coasting_point(pace);
        let way = Side::of(miss).filter(|_| miss.abs() > radius / 2.0)?;
        let after = self.gait.next(pace, Some(way));
        let is_slow = pace.speed.abs() <= self.gait.first_gain();
        if pace.speed * way.sign() < 0.0 && !is_slow {
            return self.gait.brake(pace.speed).filter(|_| pace.speed.abs() > self.turns_above);
        }
        let helps =
            (goal - self.coasting_point(after)).abs() < miss.abs() || (is_slow && miss.abs() > radius);
        helps.then_some(way)
    }

    /// The direction to hold in the air in order to come down on `node` in `seconds`, and stop there. It returns none
    /// if the body will as it is.
    #[inline]
    pub(super) fn steer_onto(&self, zone: &LandingZone, pace: Pace, seconds: f64) -> Option<Side> {
        let (LandingZone { good: [left, right], firm: [first, last], walls }, landing) =
            (*zone, pace.x + pace.speed * seconds);
        // Coming down on the node at all matters more than stopping there.
        if let Some(side) = Side::of(landing.clamp(first, last) - landing) {
            return Some(side);
        }
        let is_stopped_by_wall = pace.speed != 0.0 && walls[usize::from(pace.speed > 0.0)];
        let rest = if is_stopped_by_wall { landing } else { self.braking_point(Pace { x: landing, ..pace }) };
        let (too_far_left, too_far_right) = (left - landing.min(rest), landing.max(rest) - right);
        if too_far_left.max(too_far_right) <= 0.0 {
            return None;
        }
        Some(if too_far_left > too_far_right { Side::Right } else { Side::Left })
    }

    pub(super) fn landing_zone(&self, node: &Node) -> LandingZone {
        let ([left, right], [first, last]) =
            (self.landing_span(node), node.safe_span(self.footing + self.gait.stride() / 2.0));
        let walls = [Side::Left, Side::Right].map(|side| node.has_wall(side));
        LandingZone { good: [left, right], firm: [first.min(left), last.max(right)], walls }
    }

    /// The columns of `node` that are good to land between.
    pub(super) fn landing_span(&self, node: &Node) -> [f64; 2] {
        let [left, right] = node.safe_span(1.5 * self.inset + self.gait.stride());
        // A body cannot be steered more finely than by its strides.
        let (middle, least) = ((left + right) / 2.0, self.gait.stride().min(node.length()) / 2.0);
        [left.min(middle - least).max(node.left()), right.max(middle + least).min(node.right())]
    }
}
