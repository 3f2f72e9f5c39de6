//! How a game's own engine runs and jumps, where that differs from a body here.

use crate::sim::{Input, Profile};

/// What an engine does on the first tick of a jump. Engines move a body by one speed for a whole tick, where hopgraph
/// takes the mean of two, so the same numbers jump higher or lower there by half a tick's travel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FirstTick {
    /// The script sets the speed after it has applied gravity, as Godot's template does.
    NoGravity,
    /// Gravity is applied after the speed is set, as in Box2D and in Phaser's Arcade physics.
    Gravity,
}

impl Profile {
    /// Sets `jump_speed` so that the jump is the one that an engine makes of `speed` under this profile's gravity.
    pub(crate) fn set_engine_jump(&mut self, speed: f64, first_tick: FirstTick, tick_rate: u32) {
        let matched = speed + self.engine_lift(first_tick, tick_rate);
        self.jump_speed = (matched.max(0.0) * 1000.0).round() / 1000.0;
    }

    /// What `jump_speed` is above the speed that makes the same jump in an engine, in px/s.
    pub(crate) fn engine_lift(&self, first_tick: FirstTick, tick_rate: u32) -> f64 {
        let half_a_tick = self.gravity.abs() / f64::from(tick_rate) / 2.0;
        match first_tick {
            FirstTick::NoGravity => half_a_tick,
            FirstTick::Gravity => -half_a_tick,
        }
    }
}

impl Input {
    /// This input with two buttons trading places.
    pub(crate) fn swapped(self, a: Self, b: Self) -> Self {
        self.with(a, self.has(b)).with(b, self.has(a))
    }
}
