//! Up and down through the air, in the profile's frame. The step and the fit share these rules.

use super::{Body, Profile};

impl Profile {
    /// The upward speed of a jump from the ground by a body that runs at `speed`.
    #[inline]
    pub(crate) fn take_off_speed(&self, speed: f64) -> f64 {
        self.jump_speed + self.run_lift * speed.abs()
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

    /// About how long a body that falls at `speed` takes to come down to `height` px below where it is. It returns none if
    /// that is above it, and it will not rise so far.
    #[inline]
    pub(crate) fn seconds_to_fall(&self, speed: f64, height: f64) -> Option<f64> {
        let rising = (-speed).max(0.0);
        let (up, down) = (self.gravity.abs(), self.gravity.abs() * self.fall_gravity);
        let (speed, height) = (speed.max(0.0), height + rising * rising / (2.0 * up));
        let falling = ((speed * speed + 2.0 * down * height).sqrt() - speed) / down;
        (height >= 0.0).then(|| rising / up + falling.max(height / self.max_fall_speed.max(speed)))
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
