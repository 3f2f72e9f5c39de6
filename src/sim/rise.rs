//! Up and down through the air, in the profile's frame. The step and the fit share these rules.

use super::{Body, Profile};

/// What an engine does on the first tick of a jump. Engines move a body by one speed for a whole tick, where hopgraph
/// takes the mean of two, so the same numbers jump higher or lower there by half a tick's travel.
#[cfg(feature = "tools")]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FirstTick {
    /// The script sets the speed after it has applied gravity, as Godot's template does.
    NoGravity,
    /// Gravity is applied after the speed is set, as in Box2D and in Phaser's Arcade physics.
    Gravity,
}

impl Profile {
    /// The upward speed of a jump from the ground by a body that runs at `speed`.
    #[inline]
    pub(crate) fn take_off_speed(&self, speed: f64) -> f64 {
        self.jump_speed + self.run_lift * speed.abs()
    }

    /// Sets `jump_speed` so that the jump is the one that an engine makes of `speed` under this profile's gravity.
    #[cfg(feature = "tools")]
    pub(crate) fn set_engine_jump(&mut self, speed: f64, first_tick: FirstTick, tick_rate: u32) {
        let matched = speed + self.engine_lift(first_tick, tick_rate);
        self.jump_speed = (matched.max(0.0) * 1000.0).round() / 1000.0;
    }

    /// What `jump_speed` is above the speed that makes the same jump in an engine, in px/s.
    #[cfg(feature = "tools")]
    pub(crate) fn engine_lift(&self, first_tick: FirstTick, tick_rate: u32) -> f64 {
        let half_a_tick = self.gravity.abs() / f64::from(tick_rate) / 2.0;
        match first_tick {
            FirstTick::NoGravity => half_a_tick,
            FirstTick::Gravity => -half_a_tick,
        }
    }

    /// The upward speed of a jump in mid-air.
    #[inline]
    pub(crate) fn second_jump_speed(&self) -> f64 {
        if self.air_jump_speed > 0.0 { self.air_jump_speed } else { self.jump_speed }
    }

    /// The speed away from a wall that is jumped off.
    #[inline]
    pub(crate) fn push_off_wall(&self) -> f64 {
        self.wall_jump_push.min(self.run_speed + self.jump_push)
    }

    /// In px/s², for a body that falls at `speed`, or rises if that is negative.
    #[inline]
    fn pull(&self, speed: f64, holds_jump: bool) -> f64 {
        let is_at_apex = speed.abs() < self.apex_speed && (holds_jump || !self.apex_needs_jump);
        let factor = match (is_at_apex, speed >= 0.0, holds_jump) {
            (true, ..) => self.apex_gravity,
            (false, true, _) => self.fall_gravity,
            (false, false, true) => 1.0,
            (false, false, false) => self.release_gravity,
        };
        self.gravity.abs() * factor
    }
}

impl Body {
    /// Starts a jump at the upward `speed`. `dt` is in seconds a tick.
    #[inline]
    pub(crate) fn start_rise(&mut self, profile: &Profile, speed: f64, dt: f64) {
        self.velocity.y = -speed;
        self.can_cut = true;
        self.timers.jump_hold = (profile.jump_hold / dt).round() as u16;
    }

    /// Cuts a jump short, once, because Jump is not held.
    #[inline]
    pub(crate) fn cut_rise(&mut self, profile: &Profile) {
        if self.can_cut && self.velocity.y < 0.0 {
            self.velocity.y *= profile.jump_cut;
            if profile.jump_cut_speed > 0.0 {
                self.velocity.y = self.velocity.y.max(-profile.jump_cut_speed);
            }
        }
        self.can_cut = false;
        self.timers.jump_hold = 0;
    }

    /// Applies gravity up to the speed `fastest`, and returns how far down the body moves this tick.
    /// The mean of the two speeds makes the arc a true parabola at any tick rate.
    #[inline]
    pub(crate) fn fall(&mut self, profile: &Profile, holds_jump: bool, fastest: f64, dt: f64) -> f64 {
        let before = self.velocity.y;
        if self.timers.jump_hold > 0 && before < 0.0 {
            self.timers.jump_hold -= 1;
            return before * dt;
        }
        self.velocity.y = (before + profile.pull(before, holds_jump) * dt).min(fastest);
        (before.min(fastest) + self.velocity.y) / 2.0 * dt
    }
}
