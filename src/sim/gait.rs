//! Speed along the ground. It does not depend on the slope, so a run-up can be planned on a line.

use super::{Profile, Side};

/// A profile's running, as changes of speed for one tick.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Gait {
    /// In px/s.
    pub top_speed: f64,
    /// Gained each tick that a direction is held, in px/s.
    pub push: f64,
    /// Lost each tick that none is.
    pub drag: f64,
    /// Lost each tick that the opposite one is.
    pub brake: f64,
    dt: f64,
}

/// Where along a line a body is, and how fast it moves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Pace {
    pub x: f64,
    pub speed: f64,
}

impl Gait {
    pub(super) fn new(profile: &Profile, dt: f64) -> Self {
        let (push, drag) = (profile.ground_accel * dt, profile.ground_decel * dt);
        Self { top_speed: profile.run_speed, push, drag, brake: push.max(drag), dt }
    }

    /// The speed after a tick on the ground with `held` pressed. A turn passes through rest, so
    /// every run starts from the same speeds.
    #[inline]
    pub fn next_speed(&self, speed: f64, held: Option<Side>) -> f64 {
        match held {
            None => approach(speed, 0.0, self.drag),
            Some(side) if speed * side.sign() < 0.0 => approach(speed, 0.0, self.brake),
            Some(side) => approach(speed, side.sign() * self.top_speed, self.push),
        }
    }

    #[inline]
    pub fn next(&self, pace: Pace, held: Option<Side>) -> Pace {
        let speed = self.next_speed(pace.speed, held);
        Pace { x: pace.x + speed * self.dt, speed }
    }

    /// The speed that an edge starts with when `speed` was recorded, which is rounded.
    pub fn start_speed(&self, speed: f64) -> f64 {
        if speed.abs() > self.top_speed - 1.0 / 256.0 {
            self.top_speed.copysign(speed)
        } else {
            (speed * 256.0).round() / 256.0 + 0.0
        }
    }

    /// The distance of one tick at top speed, in px.
    #[inline]
    pub fn stride(&self) -> f64 {
        self.top_speed * self.dt
    }

    /// Where a body comes to rest if it brakes as hard as it can.
    #[inline]
    pub fn braking_point(&self, pace: Pace) -> f64 {
        let loss = self.brake;
        let ticks = f64::from((pace.speed.abs() / loss) as u32);
        pace.x + (self.dt * ticks * (pace.speed.abs() - loss * (ticks + 1.0) / 2.0)).copysign(pace.speed)
    }

    /// The shortest move from rest to rest, in px: a tap of one tick, then the brake.
    pub fn nudge(&self) -> f64 {
        self.braking_point(self.next(Pace { x: 0.0, speed: 0.0 }, Some(Side::Right)))
    }
}

/// `value` moved toward `target` by at most `by`. A rounding error short of it counts as there.
#[inline]
pub(super) fn approach(value: f64, target: f64, by: f64) -> f64 {
    if (target - value).abs() <= by + 1e-9 { target } else { value + by.copysign(target - value) }
}
