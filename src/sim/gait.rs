//! Sideways speed. On the ground it does not depend on the slope, so a run-up can be planned on a line.

use super::{Profile, QUANTA, Side, Surface};

/// A profile's running and steering, as changes of speed for one tick.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Gait {
    /// The top speed, in px/s.
    pub top_speed: f64,
    /// While a direction is held.
    push: Rate,
    /// The rate while no direction is held.
    drag: Rate,
    /// While the opposite one is.
    turn: Rate,
    /// Whether pressing the opposite way stops a body sooner than letting go.
    pub brakes_by_turning: bool,
    /// The top speed in the air, in px/s.
    air_speed: f64,
    air_push: Rate,
    air_drag: Rate,
    air_overspeed: Rate,
    /// It is none if a turn in the air is as any other push.
    air_turn: Option<Rate>,
    /// What the ground adds to a body's own speed, in px/s.
    pub belt: f64,
    dt: f64,
}

/// How much of the way to a wanted speed is made up in a tick.
#[derive(Clone, Copy, Debug)]
pub(super) struct Rate {
    /// The fixed gain in a tick, in px/s.
    fixed: f64,
    /// The share of the difference in speed that is gained besides.
    share: f64,
}

impl Rate {
    #[inline]
    fn at(self, difference: f64) -> f64 {
        self.fixed + self.share * difference.abs()
    }

    #[inline]
    pub(super) fn toward(self, wanted: f64, speed: f64) -> f64 {
        approach(speed, wanted, self.at(wanted - speed))
    }

    /// The same in a turn, which past rest gains no more than `push` would from there.
    #[inline]
    fn through_rest(self, push: Self, wanted: f64, speed: f64) -> f64 {
        let (turned, pushed) = (self.toward(wanted, speed), push.toward(wanted, 0.0));
        if turned * wanted > pushed * wanted { pushed } else { turned }
    }
}

/// Where along a line a body is, and how fast it moves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Pace {
    pub x: f64,
    pub speed: f64,
}

impl Pace {
    pub const REST: Self = Self { x: 0.0, speed: 0.0 };
}

impl Gait {
    /// `dt` is in seconds a tick.
    pub fn new(profile: &Profile, dt: f64) -> Self {
        let rate = |accel: f64, ease: f64| Rate { fixed: accel * dt, share: ease * dt };
        let turn_accel = if profile.turn_accel > 0.0 {
            profile.turn_accel
        } else {
            profile.ground_accel.max(profile.ground_decel)
        };
        let (drag, turn) =
            (rate(profile.ground_decel, profile.stop_ease), rate(turn_accel, profile.ground_ease));
        let in_air = |factor: f64| rate(profile.air_accel * factor, profile.air_ease * factor);
        let half_speed = profile.run_speed / 2.0;
        Self {
            top_speed: profile.run_speed,
            push: rate(profile.ground_accel, profile.ground_ease),
            drag,
            turn,
            brakes_by_turning: turn.at(profile.run_speed + half_speed) > drag.at(half_speed),
            air_speed: profile.run_speed * profile.air_speed,
            air_push: in_air(1.0),
            air_drag: in_air(profile.air_drag),
            air_overspeed: in_air(profile.air_overspeed),
            air_turn: (profile.air_turn != 1.0).then(|| in_air(profile.air_turn)),
            belt: 0.0,
            dt,
        }
    }

    /// This gait, which is for plain ground, on `surface`.
    pub fn on(&self, Surface { grip, belt }: Surface) -> Self {
        let gripped = |rate: Rate| Rate { fixed: rate.fixed * grip, share: rate.share * grip };
        Self { push: gripped(self.push), drag: gripped(self.drag), turn: gripped(self.turn), belt, ..*self }
    }

    /// Mirrored if need be, so that `side` is to the right.
    #[inline]
    pub fn facing(&self, side: Side) -> Self {
        Self { belt: self.belt * side.sign() + 0.0, ..*self }
    }

    /// The speed after a tick on the ground with `held` pressed. A turn passes through rest, so
    /// every run starts from the same speeds.
    #[inline]
    pub fn next_speed(&self, speed: f64, held: Option<Side>) -> f64 {
        match held {
            None => self.drag.toward(0.0, speed),
            Some(side) if speed * side.sign() < 0.0 => {
                approach(speed, 0.0, self.turn.at(self.top_speed + speed.abs()))
            }
            Some(side) => self.push.toward(side.sign() * self.top_speed, speed),
        }
    }

    /// The same in a game whose turns do not pause at rest, as most do not.
    #[inline]
    pub fn next_speed_in_game(&self, speed: f64, held: Option<Side>) -> f64 {
        match held {
            Some(side) if speed * side.sign() < 0.0 => {
                self.turn.through_rest(self.push, side.sign() * self.top_speed, speed)
            }
            _ => self.next_speed(speed, held),
        }
    }

    /// The speed after a tick in the air.
    #[inline]
    pub fn next_air_speed(&self, speed: f64, held: Option<Side>) -> f64 {
        match held {
            None => self.air_drag.toward(0.0, speed),
            Some(side) if speed * side.sign() > self.air_speed => {
                self.air_overspeed.toward(side.sign() * self.air_speed, speed)
            }
            Some(side) => match self.air_turn.filter(|_| speed * side.sign() < 0.0) {
                Some(turn) => turn.through_rest(self.air_push, side.sign() * self.air_speed, speed),
                None => self.air_push.toward(side.sign() * self.air_speed, speed),
            },
        }
    }

    #[inline]
    pub fn next(&self, pace: Pace, held: Option<Side>) -> Pace {
        let speed = self.next_speed(pace.speed, held);
        Pace { x: pace.x + (speed + self.belt) * self.dt, speed }
    }

    #[inline]
    pub fn next_in_air(&self, pace: Pace, held: Option<Side>) -> Pace {
        let speed = self.next_air_speed(pace.speed, held);
        Pace { x: pace.x + speed * self.dt, speed }
    }

    /// The speed gained in the first tick of a run, in px/s. It may be more than the top speed.
    pub fn first_gain(&self) -> f64 {
        self.push.at(self.top_speed)
    }

    /// The speed from which a whole tick of turning leaves half as much the other way, in px/s. A turn that is far
    /// sharper than both a start and a stop is a skid to a halt, which does not carry on past rest.
    pub fn speed_undone_by_a_turn(&self) -> f64 {
        let undone = (0..3).fold(0.0, |speed, _| self.turn.at(self.top_speed + speed) / 1.5);
        undone.min(3.0 * (self.first_gain() + self.drag.at(self.top_speed))).min(self.top_speed)
    }

    /// For how many ticks a body at rest has to hold a direction to reach `speed`.
    pub fn ticks_to_reach(&self, speed: f64) -> u32 {
        if self.push.share == 0.0 {
            return (speed / self.push.fixed - 1e-3).ceil().max(0.0) as u32;
        }
        let run = std::iter::successors(Some(0.0), |&now| Some(self.next_speed(now, Some(Side::Right))));
        run.take_while(|&now| now < speed.min(self.top_speed) - 1.0 / QUANTA).count() as u32
    }

    /// About how many ticks of letting go bring a run that was held for `hold` ticks down to `speed`.
    pub fn ticks_to_coast(&self, hold: u32, speed: f64) -> f64 {
        let reached = if self.push.share == 0.0 {
            (f64::from(hold) * self.push.fixed).min(self.top_speed)
        } else {
            (0..hold).fold(0.0, |now, _| self.next_speed(now, Some(Side::Right)))
        };
        (reached - speed) / self.drag.at((reached + speed) / 2.0)
    }

    /// The speed that an edge starts with when `speed` was recorded, which is rounded.
    pub fn start_speed(&self, speed: f64) -> f64 {
        if speed.abs() > self.top_speed - 1.0 / QUANTA {
            self.top_speed.copysign(speed)
        } else {
            (speed * QUANTA).round() / QUANTA + 0.0
        }
    }

    /// The distance of one tick at top speed, in px.
    #[inline]
    pub fn stride(&self) -> f64 {
        self.top_speed * self.dt
    }

    /// The same with what a belt adds.
    #[inline]
    pub fn stride_toward(&self, side: Side) -> f64 {
        (self.top_speed + self.belt * side.sign()) * self.dt
    }

    /// How far a belt takes a body in a tick, in px.
    pub fn drift(&self) -> f64 {
        self.belt.abs() * self.dt
    }

    /// The direction to hold in order to stop soonest.
    #[inline]
    pub fn brake(&self, speed: f64) -> Option<Side> {
        Side::of(-speed).filter(|_| self.brakes_by_turning)
    }

    /// Where a body comes to rest if it brakes as hard as it can. A belt has to be slower than the body.
    #[inline]
    pub fn braking_point(&self, mut pace: Pace) -> f64 {
        if self.belt != 0.0 {
            return self.turning_point(pace);
        }
        let rate = if self.brakes_by_turning { self.turn } else { self.drag };
        if rate.share > 0.0 {
            while pace.speed.abs() > 0.0 {
                pace = self.next(pace, self.brake(pace.speed));
            }
            return pace.x;
        }
        let loss = rate.fixed;
        let ticks = f64::from((pace.speed.abs() / loss) as u32);
        pace.x + (self.dt * ticks * (pace.speed.abs() - loss * (ticks + 1.0) / 2.0)).copysign(pace.speed)
    }

    /// The furthest that a body on a belt gets, if it runs against the way that it is going.
    #[cold]
    fn turning_point(&self, mut pace: Pace) -> f64 {
        let Some(way) = Side::of(pace.speed + self.belt) else { return pace.x };
        loop {
            let next = self.next(pace, Some(way.opposite()));
            if (next.x - pace.x) * way.sign() <= 0.0 || next.speed == pace.speed {
                return pace.x;
            }
            pace = next;
        }
    }

    /// About how far a body at `speed` goes before it rests, in px: with the opposite direction held if it is
    /// `turning`, and otherwise with none.
    #[inline]
    pub fn stopping_distance(&self, speed: f64, turning: bool) -> f64 {
        let speed = speed.abs();
        let rate =
            if turning { Rate { fixed: self.turn.at(self.top_speed), ..self.turn } } else { self.drag };
        self.dt * speed * (speed - rate.at(speed)).max(0.0) / (rate.fixed + rate.at(speed))
    }

    /// About how many ticks it takes to brake from top speed, and to get back to it.
    pub fn ticks_to_restart(&self) -> f64 {
        let plain = Self { belt: 0.0, ..*self };
        let braking = 2.0 * plain.braking_point(Pace { x: 0.0, speed: self.top_speed }) / self.stride();
        braking + f64::from(plain.ticks_to_reach(self.top_speed))
    }

    /// The shortest move from rest to rest, in px: a tap of one tick, then the brake.
    pub fn nudge(&self) -> f64 {
        let gait = Self { belt: 0.0, ..*self };
        gait.braking_point(gait.next(Pace::REST, Some(Side::Right)))
    }
}

/// `value` moved toward `target` by at most `by`. A rounding error short of it counts as there.
#[inline]
pub(super) fn approach(value: f64, target: f64, by: f64) -> f64 {
    if (target - value).abs() <= by + 1e-9 { target } else { value + by.copysign(target - value) }
}
