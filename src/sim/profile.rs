//! How one kind of body is sized and how it moves.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

/// The size of a body, in px, below which tolerances in px shrink with it.
const USUAL_SIZE: f64 = 16.0;

/// A body's size and movement, in pixels, seconds and ticks. The default is `runner`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Profile {
    /// Edges belong to a profile by this name.
    pub name: String,
    /// The width of the box, in px.
    pub width: f64,
    /// The height of the box, in px.
    pub height: f64,
    /// Top speed on the ground and in the air, in px/s.
    pub run_speed: f64,
    /// The acceleration while a direction is held on the ground, in px/s².
    pub ground_accel: f64,
    /// The braking while no direction is held on the ground, in px/s².
    pub ground_decel: f64,
    /// Steering and slowing in the air, in px/s².
    pub air_accel: f64,
    /// The pull of gravity, in px/s². A negative one turns the profile upside down.
    pub gravity: f64,
    /// Multiplies gravity on the way down.
    pub fall_gravity: f64,
    /// Upward speed at take-off, in px/s.
    pub jump_speed: f64,
    /// Multiplies the upward speed, once, when Jump is let go. 1 gives a fixed height.
    pub jump_cut: f64,
    /// The top speed of a fall, in px/s.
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
    /// The speed on ladders, in px/s. It is 0 for a body that cannot climb.
    pub climb_speed: f64,
    /// Upward speed off a wall, in px/s. 0 turns wall jumps off.
    pub wall_jump_speed: f64,
    /// Speed away from the wall, in px/s; no more than `run_speed` and `jump_push` together is used.
    pub wall_jump_push: f64,
    /// For how many ticks after a wall jump steering is ignored.
    pub wall_jump_ticks: u16,
    /// Top falling speed while pressing against a wall, in px/s. 0 turns wall slides off.
    pub wall_slide_speed: f64,
    /// The speed of a dash, in px/s. 0 turns the dash off.
    pub dash_speed: f64,
    /// How long a dash lasts.
    pub dash_ticks: u16,
    /// The wait from the end of one dash to the next. Landing ends it.
    pub dash_cooldown_ticks: u16,
    /// How many dashes a body may make before it lands.
    pub air_dashes: u8,
    /// The share by which the speed may be off, with every baked edge that is not tight still landing: from 0 to 0.5.
    #[serde(skip_serializing_if = "is_zero")]
    pub margin: f64,
    /// The same for the speed of a jump. 0 takes `margin`.
    #[serde(skip_serializing_if = "is_zero")]
    pub jump_margin: f64,
    /// No edge falls further than this, in px. 0 allows any fall.
    #[serde(skip_serializing_if = "is_zero")]
    pub max_drop: f64,
    /// The share of the way to top speed that is made up besides `ground_accel`, in 1/s: a `lerp` by 0.1
    /// a tick at 60 ticks a second is 6.
    #[serde(skip_serializing_if = "is_zero")]
    pub ground_ease: f64,
    /// The same toward rest, besides `ground_decel`.
    #[serde(skip_serializing_if = "is_zero")]
    pub stop_ease: f64,
    /// The same in the air, besides `air_accel`.
    #[serde(skip_serializing_if = "is_zero")]
    pub air_ease: f64,
    /// The acceleration while the opposite direction is held on the ground, in px/s². 0 takes the greater of
    /// `ground_accel` and `ground_decel`.
    #[serde(skip_serializing_if = "is_zero")]
    pub turn_accel: f64,
    /// Multiplies the top speed in the air.
    #[serde(skip_serializing_if = "is_one")]
    pub air_speed: f64,
    /// Multiplies `air_accel` and `air_ease` while no direction is held. With 0 a body keeps its speed.
    #[serde(skip_serializing_if = "is_one")]
    pub air_drag: f64,
    /// Multiplies them while a body goes faster than its top speed the way that is held.
    #[serde(skip_serializing_if = "is_one")]
    pub air_overspeed: f64,
    /// Multiplies them while the opposite direction is held, until the body has turned round.
    #[serde(skip_serializing_if = "is_one")]
    pub air_turn: f64,
    /// For how many ticks after leaving the ground a body still steers as it does there.
    #[serde(skip_serializing_if = "is_zero")]
    pub grip_ticks: u16,
    /// A body in the air slides onto a lip that is at most this far above its feet, in px.
    #[serde(skip_serializing_if = "is_zero")]
    pub lip_height: f64,
    /// The share of a mover's speed, sideways and upward, that a body keeps when it leaves that for the air.
    #[serde(skip_serializing_if = "is_zero")]
    pub mover_push: f64,
    /// The same for a mover's speed downward.
    #[serde(skip_serializing_if = "is_zero")]
    pub mover_sink: f64,
    /// Whether Up and Down aim a dash too, which gives it eight directions.
    #[serde(skip_serializing_if = "is_false")]
    pub aimed_dash: bool,
    /// The most upward speed that is left when such a dash ends, in px/s.
    #[serde(skip_serializing_if = "is_zero")]
    pub dash_lift: f64,
    /// Whether gravity goes on through a dash, which is otherwise level.
    #[serde(skip_serializing_if = "is_false")]
    pub falls_in_dash: bool,
    /// For how long a jump keeps its upward speed while Jump is held, in seconds.
    #[serde(skip_serializing_if = "is_zero")]
    pub jump_hold: f64,
    /// The most upward speed that is left when Jump is let go, in px/s. 0 sets no limit.
    #[serde(skip_serializing_if = "is_zero")]
    pub jump_cut_speed: f64,
    /// Multiplies gravity on the way up while Jump is not held.
    #[serde(skip_serializing_if = "is_one")]
    pub release_gravity: f64,
    /// A body that rises or falls more slowly than this is at the apex, in px/s.
    #[serde(skip_serializing_if = "is_zero")]
    pub apex_speed: f64,
    /// Multiplies gravity at the apex, in place of `fall_gravity` and `release_gravity`.
    #[serde(skip_serializing_if = "is_one")]
    pub apex_gravity: f64,
    /// Whether `apex_gravity` applies only while Jump is held.
    #[serde(skip_serializing_if = "is_false")]
    pub apex_needs_jump: bool,
    /// Speed that a jump from the ground adds in the held direction, in px/s.
    #[serde(skip_serializing_if = "is_zero")]
    pub jump_push: f64,
    /// The share of the running speed that is added to `jump_speed`.
    #[serde(skip_serializing_if = "is_zero")]
    pub run_lift: f64,
    /// Upward speed of a jump in mid-air, in px/s. 0 takes `jump_speed`.
    #[serde(skip_serializing_if = "is_zero")]
    pub air_jump_speed: f64,
    /// Whether Down + Jump drops through a one-way platform.
    #[serde(skip_serializing_if = "is_true")]
    pub drop_through: bool,
    /// By how many ticks the game acts late on buttons. Pilots press that much sooner; edges hold
    /// the buttons as they act.
    #[serde(skip_serializing_if = "is_zero")]
    pub late_ticks: u8,
    /// By how many more it acts late on Jump, as after a crouch.
    #[serde(skip_serializing_if = "is_zero")]
    pub late_jump_ticks: u8,
    /// How much sooner than a box the game's body leaves a ledge, as a round foot does, in px.
    #[serde(skip_serializing_if = "is_zero")]
    pub ledge_inset: f64,
    /// Whether the game's body has these speeds only while Dash is held, so that a pilot holds it.
    #[serde(skip_serializing_if = "is_false")]
    pub run_button: bool,
    /// Whether the game's body drops through a platform on Down alone, so that a pilot adds no Jump.
    #[serde(skip_serializing_if = "is_false")]
    pub drops_on_down: bool,
    /// Whether it hangs from a ledge that its top reaches, and pulls up.
    #[serde(skip_serializing_if = "is_false")]
    pub ledge_grab: bool,
    /// The speed up and down walls, in px/s. 0 for a body that cannot.
    #[serde(skip_serializing_if = "is_zero")]
    pub wall_climb_speed: f64,
    /// The speed along ceilings, in px/s. 0 for a body that cannot.
    #[serde(skip_serializing_if = "is_zero")]
    pub ceiling_climb_speed: f64,
    /// The flying speed in any direction, in px/s. A body with any flies and never stands, and steers with `air_accel`.
    #[serde(skip_serializing_if = "is_zero")]
    pub fly_speed: f64,
    /// By the name of an area, how many times its time there counts when a route is chosen: 1 or more.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub area_costs: BTreeMap<String, f64>,
    /// The names of the areas that it keeps out of.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub closed_areas: BTreeSet<String>,
    /// The names of the areas that it keeps within. With none it goes anywhere.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub only_in: BTreeSet<String>,
}

fn is_zero<T: Copy + Into<f64>>(number: &T) -> bool {
    (*number).into() == 0.0
}

fn is_one(number: &f64) -> bool {
    *number == 1.0
}

fn is_true(switch: &bool) -> bool {
    *switch
}

fn is_false(switch: &bool) -> bool {
    !switch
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
            jump_margin: 0.0,
            max_drop: 0.0,
            ground_ease: 0.0,
            stop_ease: 0.0,
            air_ease: 0.0,
            turn_accel: 0.0,
            air_speed: 1.0,
            air_drag: 1.0,
            air_overspeed: 1.0,
            air_turn: 1.0,
            grip_ticks: 0,
            lip_height: 0.0,
            mover_push: 0.0,
            mover_sink: 0.0,
            aimed_dash: false,
            dash_lift: 0.0,
            falls_in_dash: false,
            jump_hold: 0.0,
            jump_cut_speed: 0.0,
            release_gravity: 1.0,
            apex_speed: 0.0,
            apex_gravity: 1.0,
            apex_needs_jump: false,
            jump_push: 0.0,
            run_lift: 0.0,
            air_jump_speed: 0.0,
            drop_through: true,
            late_ticks: 0,
            late_jump_ticks: 0,
            ledge_inset: 0.0,
            run_button: false,
            drops_on_down: false,
            ledge_grab: false,
            wall_climb_speed: 0.0,
            ceiling_climb_speed: 0.0,
            fly_speed: 0.0,
            area_costs: BTreeMap::new(),
            closed_areas: BTreeSet::new(),
            only_in: BTreeSet::new(),
        }
    }
}

impl Profile {
    /// Whether `other` is for the same body, though a fit may have made one of them a hair lower.
    pub(crate) fn has_size_of(&self, other: &Self) -> bool {
        self.width == other.width && (self.height - other.height).abs() < 0.1
    }

    /// What a tolerance in px is multiplied by: 1, or less for a small body.
    pub(crate) fn fineness(&self) -> f64 {
        (self.width.max(self.height) / USUAL_SIZE).min(1.0)
    }

    /// Whether letting go of Jump changes a rise.
    pub(crate) fn has_short_jump(&self) -> bool {
        self.jump_cut < 1.0
            || self.jump_cut_speed > 0.0
            || self.release_gravity != 1.0
            || self.jump_hold > 0.0
    }

    /// How high a held jump from the ground rises at most, in px.
    pub(crate) fn jump_height(&self) -> f64 {
        self.rise_at(self.take_off_speed(self.run_speed))
    }

    fn rise_at(&self, speed: f64) -> f64 {
        let slow = self.apex_speed.min(speed);
        (speed * speed + slow * slow * (1.0 / self.apex_gravity - 1.0)) / (2.0 * self.gravity.abs())
            + speed * self.jump_hold
    }

    /// The most that a body can rise with no wall or ladder to help, in px.
    pub(super) fn greatest_rise(&self, tick_rate: u32) -> f64 {
        let dash = self.dash_speed * f64::from(self.dash_ticks) / f64::from(tick_rate)
            + self.rise_at(self.dash_lift);
        self.jump_height().max(self.rise_at(self.wall_jump_speed))
            + self.rise_at(self.second_jump_speed()) * f64::from(self.air_jumps)
            + self.reach_overhead()
            + self.lip_height
            + if self.aimed_dash { dash * f64::from(self.air_dashes.max(1)) } else { 0.0 }
    }

    /// How far above its feet it can catch a ledge, in px.
    pub(crate) fn reach_overhead(&self) -> f64 {
        if self.ledge_grab { self.height } else { 0.0 }
    }

    /// The time from a take-off to the top of a held jump, in seconds.
    pub(crate) fn time_to_apex(&self) -> f64 {
        let speed = self.take_off_speed(self.run_speed);
        (speed + self.apex_speed.min(speed) * (1.0 / self.apex_gravity - 1.0)) / self.gravity.abs()
            + self.jump_hold
    }

    /// About how far a held jump at full speed carries over level ground, in px.
    pub(crate) fn jump_distance(&self) -> f64 {
        let gravity = self.gravity.abs() * self.fall_gravity;
        let speed = (2.0 * gravity * self.jump_height()).sqrt().min(self.max_fall_speed);
        let at_top_speed = self.jump_height() - speed * speed / (2.0 * gravity);
        let hang = self.apex_speed.min(speed) * (self.fall_gravity / self.apex_gravity - 1.0).max(0.0)
            / gravity
            / 2.0;
        let seconds = self.time_to_apex() + speed / gravity + at_top_speed / self.max_fall_speed + hang;
        self.run_speed * self.air_speed * seconds
    }

    /// The shares by which the speed and the jump may be off.
    pub(crate) fn margins(&self) -> [f64; 2] {
        [self.margin, if self.jump_margin > 0.0 { self.jump_margin } else { self.margin }]
    }

    /// Whether its edges are for a game's own controller, which it describes only so well.
    pub(crate) fn has_margin(&self) -> bool {
        self.margin > 0.0 || self.jump_margin > 0.0
    }

    /// The same body with these shares of its speed and its jump.
    pub(crate) fn with_strength(&self, [run, jump]: [f64; 2]) -> Self {
        Self {
            run_speed: self.run_speed * run,
            dash_speed: self.dash_speed * run,
            jump_speed: self.jump_speed * jump,
            air_jump_speed: self.air_jump_speed * jump,
            wall_jump_speed: self.wall_jump_speed * jump,
            ..self.clone()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_jump_set_by_height_and_time_has_them() {
        let mut plain = Profile { gravity: -900.0, ..Profile::default() };
        let mut shaped =
            Profile { jump_hold: 0.2, apex_speed: 40.0, apex_gravity: 0.5, run_lift: 0.2, ..plain.clone() };
        for profile in [&mut plain, &mut shaped] {
            profile.set_jump(80.0, 0.4);
            assert!(
                (profile.jump_height() - 80.0).abs() < 1e-9 && (profile.time_to_apex() - 0.4).abs() < 1e-9
            );
        }
        assert!((plain.jump_speed - 400.0).abs() < 1e-9 && (plain.gravity + 1000.0).abs() < 1e-9);
    }
}
