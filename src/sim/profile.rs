//! How one kind of body is sized and how it moves.

use serde::{Deserialize, Serialize};

use super::{PARAMETERS, StableHash};

/// A body's size and movement, in pixels, seconds and ticks. The default is `runner`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Profile {
    /// Edges belong to a profile by this name.
    pub name: String,
    /// Of the box, in px.
    pub width: f64,
    /// Of the box, in px.
    pub height: f64,
    /// Top speed on the ground and in the air, in px/s.
    pub run_speed: f64,
    /// While a direction is held on the ground, in px/s².
    pub ground_accel: f64,
    /// While none is, in px/s².
    pub ground_decel: f64,
    /// Steering and slowing in the air, in px/s².
    pub air_accel: f64,
    /// In px/s². Negative turns the profile upside down.
    pub gravity: f64,
    /// Multiplies gravity on the way down.
    pub fall_gravity: f64,
    /// Upward speed at take-off, in px/s.
    pub jump_speed: f64,
    /// Multiplies the upward speed, once, when Jump is let go. 1 gives a fixed height.
    pub jump_cut: f64,
    /// In px/s.
    pub max_fall_speed: f64,
    /// The steepest walkable slope, as rise over run, inclusive.
    pub max_slope: f64,
    /// The tallest step that is walked over, in px.
    pub step_height: f64,
    /// For how many ticks after leaving a ledge a jump still works.
    pub coyote_ticks: u16,
    /// For how many ticks an early press of Jump is remembered.
    pub jump_buffer_ticks: u16,
    /// Further jumps before landing.
    pub air_jumps: u8,
    /// On ladders, in px/s. 0 for a body that cannot climb.
    pub climb_speed: f64,
    /// Upward speed off a wall, in px/s. 0 turns wall jumps off.
    pub wall_jump_speed: f64,
    /// Speed away from the wall, in px/s; no more than `run_speed` is used.
    pub wall_jump_push: f64,
    /// For how many ticks after a wall jump steering is ignored.
    pub wall_jump_ticks: u16,
    /// Top falling speed while pressing against a wall, in px/s. 0 turns wall slides off.
    pub wall_slide_speed: f64,
    /// In px/s. 0 turns the dash off.
    pub dash_speed: f64,
    /// How long a dash lasts.
    pub dash_ticks: u16,
    /// The wait from the end of one dash to the next. Landing ends it.
    pub dash_cooldown_ticks: u16,
    /// Dashes before landing.
    pub air_dashes: u8,
    /// The share by which speed and jump may be off, with every baked edge still landing: from 0 to 0.5.
    #[serde(skip_serializing_if = "is_zero")]
    pub margin: f64,
    /// No edge falls further than this, in px. 0 allows any fall.
    #[serde(skip_serializing_if = "is_zero")]
    pub max_drop: f64,
}

fn is_zero(number: &f64) -> bool {
    *number == 0.0
}

impl Default for Profile {
    fn default() -> Self {
        Self {
            name: "runner".into(),
            width: 12.0,
            height: 24.0,
            run_speed: 150.0,
            ground_accel: 1200.0,
            ground_decel: 1600.0,
            air_accel: 900.0,
            gravity: 1200.0,
            fall_gravity: 1.0,
            jump_speed: 400.0,
            jump_cut: 0.5,
            max_fall_speed: 600.0,
            max_slope: 1.0,
            step_height: 4.0,
            coyote_ticks: 5,
            jump_buffer_ticks: 5,
            air_jumps: 0,
            climb_speed: 80.0,
            wall_jump_speed: 0.0,
            wall_jump_push: 150.0,
            wall_jump_ticks: 10,
            wall_slide_speed: 0.0,
            dash_speed: 0.0,
            dash_ticks: 9,
            dash_cooldown_ticks: 18,
            air_dashes: 1,
            margin: 0.0,
            max_drop: 0.0,
        }
    }
}

impl Profile {
    /// The lowest version of files that has all of its keys.
    pub(crate) fn version(&self) -> u32 {
        PARAMETERS.iter().map(|parameter| parameter.version_for(self)).fold(1, u32::max)
    }

    /// Hashes all but the shapes that decides how it moves at `tick_rate`.
    pub(crate) fn hash_movement(&self, tick_rate: u32, hash: &mut StableHash) {
        hash.word(u64::from(tick_rate));
        for parameter in PARAMETERS {
            parameter.hash(self, hash);
        }
    }

    /// How high a held jump from the ground rises, in px.
    pub(crate) fn jump_height(&self) -> f64 {
        self.rise_at(self.jump_speed)
    }

    fn rise_at(&self, speed: f64) -> f64 {
        speed * speed / (2.0 * self.gravity.abs())
    }

    /// The most that a body can rise with no wall or ladder to help, in px.
    pub(crate) fn greatest_rise(&self) -> f64 {
        self.jump_height().max(self.rise_at(self.wall_jump_speed))
            + self.jump_height() * f64::from(self.air_jumps)
    }

    /// In seconds.
    pub(crate) fn time_to_apex(&self) -> f64 {
        self.jump_speed / self.gravity.abs()
    }

    /// How far a held jump at full speed carries over level ground, in px.
    pub(crate) fn jump_distance(&self) -> f64 {
        let gravity = self.gravity.abs() * self.fall_gravity;
        let speed = (2.0 * gravity * self.jump_height()).sqrt().min(self.max_fall_speed);
        let at_top_speed = self.jump_height() - speed * speed / (2.0 * gravity);
        self.run_speed * (self.time_to_apex() + speed / gravity + at_top_speed / self.max_fall_speed)
    }

    /// Sets `jump_speed` and `gravity` so that a jump rises `height` px in `seconds`.
    pub(crate) fn set_jump(&mut self, height: f64, seconds: f64) {
        self.jump_speed = 2.0 * height / seconds;
        self.gravity = (self.jump_speed / seconds).copysign(self.gravity);
    }

    /// The same body with `share` of its speed and jump.
    pub(crate) fn with_strength(&self, share: f64) -> Self {
        let mut other = self.clone();
        for speed in
            [&mut other.run_speed, &mut other.jump_speed, &mut other.wall_jump_speed, &mut other.dash_speed]
        {
            *speed *= share;
        }
        other
    }

    /// The same movement in a world `factor` times the size.
    pub(crate) fn scaled(mut self, factor: f64) -> Self {
        for parameter in PARAMETERS.iter().filter(|parameter| parameter.unit.starts_with("px")) {
            let value = (parameter.get)(&self) * factor;
            (parameter.set)(&mut self, value);
        }
        self
    }

    /// Says what is wrong with a profile that the physics cannot run, starting with the key.
    pub(crate) fn check(&self) -> Result<(), String> {
        if self.name.trim().is_empty() || self.name.len() > 64 || self.name.chars().any(char::is_control) {
            return Err("`name` must be one line of 1 to 64 characters".into());
        }
        PARAMETERS.iter().try_for_each(|parameter| parameter.check(self))?;
        if self.step_height >= self.height {
            return Err(format!(
                "`step_height` is {}, but must be less than the height, {}",
                self.step_height, self.height
            ));
        }
        // Beyond these, a run-up or a jump outlasts the longest edge.
        for (key, rate, speed) in [
            ("ground_accel", self.ground_accel, self.run_speed),
            ("ground_decel", self.ground_decel, self.run_speed),
            ("gravity", self.gravity.abs(), self.jump_speed),
        ] {
            if speed / rate > 20.0 {
                return Err(format!(
                    "`{key}` is {rate}, which takes over 20 s to make up a speed of {speed} px/s"
                ));
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_jump_set_by_height_and_time_has_them() {
        let mut profile = Profile { gravity: -900.0, ..Profile::default() };
        profile.set_jump(80.0, 0.4);
        assert_eq!((profile.jump_speed, profile.gravity), (400.0, -1000.0));
        assert_eq!((profile.jump_height(), profile.time_to_apex()), (80.0, 0.4));
    }

    #[test]
    fn every_key_but_the_name_is_a_parameter_and_later_ones_are_written_only_when_set() {
        let mut all_set = Profile::default();
        for parameter in PARAMETERS {
            (parameter.set)(&mut all_set, (parameter.get)(&Profile::default()) + 1.0);
        }
        let [keys, default_keys] =
            [&all_set, &Profile::default()].map(|profile| serde_json::to_value(profile).unwrap());
        assert_eq!(keys.as_object().unwrap().len(), PARAMETERS.len() + 1);
        for parameter in PARAMETERS {
            assert_eq!(keys[parameter.key].as_f64(), Some((parameter.get)(&all_set)));
            assert_eq!(default_keys.get(parameter.key).is_some(), parameter.since == 1);
        }
    }
}
