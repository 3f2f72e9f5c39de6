//! One straight flight that ends at rest.

use std::f64::consts::SQRT_2;

use serde::{Deserialize, Serialize};

use crate::nav::drive::flyer::steering::FlightState;
use crate::nav::graph::SLACK;
use crate::sim::{Vec2, Wings};

/// The shares of its top speed and of its acceleration that a flyer counts on: with a roomy leeway, and with a tight one.
const PACE: [f64; 2] = [0.92, 0.99];
const PUSH: [f64; 2] = [0.75, 0.88];
/// How many times as far from its centre a regular octagon's corners are as its sides.
const OCTAGON_RATIO: f64 = 1.0824;
/// How far it keeps from a zone with each leeway, in px. A roomy one adds the body's shortest move.
const GAP: [f64; 2] = [2.0, 0.5];
/// How early or late it may be: in seconds with a roomy leeway, and at the least in ticks.
const SLACK_TIME: (f64, f64) = (0.08, 2.0);

/// What a schedule keeps in hand, for the body to catch up with.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Leeway {
    Roomy,
    /// It is for what cannot be passed otherwise.
    Tight,
}

impl Leeway {
    /// The shares of its top speed and its acceleration that a flyer counts on along `way`, which is 1 long.
    fn shares(self, wings: &Wings, way: Vec2) -> (f64, f64) {
        // Between two of its eight directions a body has to take turns with them, so its velocities fill an octagon.
        let (x, y) = (way.x.abs(), way.y.abs());
        let octagon = (x.max(y) + (SQRT_2 - 1.0) * x.min(y)).max(1.0);
        // One with inertia also gains speed ever more slowly toward a side of that, so trying harder gains it less.
        let inertia = 1.0 - wings.least_speed() / wings.top_speed;
        let effort = match self {
            Self::Roomy => 0.0,
            Self::Tight => 1.0 - inertia * ((octagon - 1.0) / (OCTAGON_RATIO - 1.0)).min(1.0).sqrt(),
        };
        let between = |[roomy, tight]: [f64; 2]| roomy + (tight - roomy) * effort;
        (between(PACE) / octagon, between(PUSH))
    }

    /// How far it keeps from a zone, in px. A hazard has its clearance besides.
    pub fn gap(self, flight: &FlightState) -> f64 {
        match self {
            Self::Roomy => GAP[0] * flight.world.profile().fineness() + flight.wings.nudge(),
            Self::Tight => GAP[1] * flight.world.profile().fineness(),
        }
    }

    /// How early or late it may be, in ticks.
    pub fn slack(self, flight: &FlightState) -> f64 {
        match self {
            Self::Roomy => (SLACK_TIME.0 / flight.wings.dt).ceil().max(SLACK_TIME.1),
            Self::Tight => SLACK_TIME.1,
        }
    }
}

/// The body speeds up, cruises and brakes. Times are in ticks, and speeds in px a tick.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Glide {
    pub from: Vec2,
    pub to: Vec2,
    pub departs: f64,
    initial_speed: f64,
    peak_speed: f64,
    acceleration: f64,
    /// Whether it is what the body does if it presses nothing.
    pub is_braking: bool,
    /// Whether it may come right up to a solid, as it has to if it begins or ends against one.
    pub may_touch: bool,
}

impl Glide {
    /// It returns none if a body that sets out at `initial_speed` could not stop by `to`.
    pub fn new(
        flight: &FlightState,
        leeway: Leeway,
        [from, to]: [Vec2; 2],
        initial_speed: f64,
    ) -> Option<Self> {
        let (wings, trust, length) = (flight.wings, 1.0 - flight.world.profile().margin, from.distance(to));
        let (pace, push) = leeway.shares(&wings, (to - from).unit());
        let cruise = (pace * trust * wings.stride()).max(initial_speed);
        let (acceleration, squared) = (push * trust * wings.nudge(), initial_speed * initial_speed);
        let peak_speed = (acceleration * length + squared / 2.0).sqrt().min(cruise);
        (peak_speed > 0.0 && peak_speed >= initial_speed).then_some(Self {
            from,
            to,
            departs: 0.0,
            initial_speed,
            peak_speed,
            acceleration,
            is_braking: false,
            may_touch: false,
        })
    }

    /// The way of a body that lets go now; none if it stops at once.
    pub fn braking(flight: &FlightState) -> Option<Self> {
        let (way, speed) =
            (flight.wings.coasting(flight.velocity), flight.velocity.length() * flight.wings.dt);
        (way.length() > SLACK).then(|| Self {
            from: flight.feet,
            to: flight.feet + way,
            departs: 0.0,
            initial_speed: speed,
            peak_speed: speed,
            acceleration: speed * speed / (2.0 * way.length()),
            is_braking: true,
            may_touch: true,
        })
    }

    pub fn arrives(&self) -> f64 {
        self.departs + self.duration()
    }

    pub fn duration(&self) -> f64 {
        self.ticks_for(self.from.distance(self.to))
    }

    /// How long and how far it speeds up, and how far it brakes.
    fn ramps(&self) -> (f64, f64, f64) {
        let ticks = (self.peak_speed - self.initial_speed) / self.acceleration;
        let braking = self.peak_speed * self.peak_speed / (2.0 * self.acceleration);
        (ticks, ticks * (self.initial_speed + self.peak_speed) / 2.0, braking)
    }

    /// How long it takes to go the first `distance` px.
    pub fn ticks_for(&self, distance: f64) -> f64 {
        let ((ticks, rising, braking), length) = (self.ramps(), self.from.distance(self.to));
        let Self { initial_speed, peak_speed, acceleration, .. } = *self;
        if distance <= rising {
            return ((initial_speed * initial_speed + 2.0 * acceleration * distance).sqrt() - initial_speed)
                / acceleration;
        }
        let cruised = ticks + (distance.min(length - braking) - rising) / peak_speed;
        let speed = (2.0 * acceleration * (length - distance).max(0.0)).sqrt().min(peak_speed);
        cruised + (peak_speed - speed) / acceleration
    }

    /// Where the body is at `tick`, which may be before or after the glide.
    pub fn place_at(&self, tick: f64) -> Vec2 {
        let ((ticks, rising, _), length) = (self.ramps(), self.from.distance(self.to));
        let (since, left) = ((tick - self.departs).max(0.0), (self.arrives() - tick).max(0.0));
        let distance = if since <= ticks {
            since * (self.initial_speed + self.acceleration * since / 2.0)
        } else if left * self.acceleration < self.peak_speed {
            length - self.acceleration * left * left / 2.0
        } else {
            rising + (since - ticks) * self.peak_speed
        };
        self.from + (self.to - self.from).unit() * distance
    }
}
