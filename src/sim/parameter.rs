//! A profile's numbers as a table, so that checking, scaling and sliders share units and limits.

use super::{Profile, StableHash};

/// One number of a [`Profile`].
#[cfg_attr(not(feature = "tools"), expect(dead_code, reason = "the tools edit profiles by it"))]
pub(crate) struct Parameter {
    pub id: ParameterId,
    /// The version of files that it came with.
    pub since: u32,
    pub source: Source,
    pub key: &'static str,
    pub label: &'static str,
    pub unit: &'static str,
    pub group: Group,
    /// What the physics accepts. For gravity, this bounds the size of either sign.
    pub limits: (f64, f64),
    /// The top of the slider for a body the size of `runner`.
    pub usual_max: f64,
    pub get: fn(&Profile) -> f64,
    pub set: fn(&mut Profile, f64),
}

/// Where a key's value comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Source {
    /// It describes the game's controller, and a fit or a preset sets it.
    Measured,
    /// Only a designer sets it.
    Chosen,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Group {
    Body,
    Run,
    Jump,
    Walls,
    Climb,
    Fly,
    Dash,
    /// What other games' controllers do to a run.
    Easing,
    /// What they do to a jump.
    JumpShape,
    Bake,
    Pilot,
}

/// The type of a key. A switch is 0 or 1.
trait FromNumber {
    fn from_number(number: f64) -> Self;
}

impl FromNumber for f64 {
    fn from_number(number: f64) -> Self {
        number
    }
}

impl FromNumber for u16 {
    fn from_number(number: f64) -> Self {
        number as Self
    }
}

impl FromNumber for u8 {
    fn from_number(number: f64) -> Self {
        number as Self
    }
}

impl FromNumber for bool {
    fn from_number(number: f64) -> Self {
        number != 0.0
    }
}

macro_rules! parameters {
    ($($since:literal $source:ident $group:ident $id:ident $key:ident $label:literal $unit:literal $limits:tt $usual:literal;)*) => {
        /// Names a [`Parameter`].
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum ParameterId { $($id),* }

        /// Every parameter, each at the index of its id.
        pub(crate) const PARAMETERS: &[Parameter] = &[$(Parameter {
            id: ParameterId::$id,
            since: $since,
            source: Source::$source,
            key: stringify!($key),
            label: $label,
            unit: $unit,
            group: Group::$group,
            limits: $limits,
            usual_max: $usual,
            get: |profile| f64::from(profile.$key),
            set: |profile, value| profile.$key = FromNumber::from_number(value),
        }),*];
    };
}

parameters! {
    1 Measured Body Width width "Width" "px" (0.5, 1e4) 64.0;
    1 Measured Body Height height "Height" "px" (0.5, 1e4) 96.0;
    1 Measured Run RunSpeed run_speed "Speed" "px/s" (1.0, 1e5) 500.0;
    1 Measured Run GroundAccel ground_accel "Acceleration" "px/s²" (1.0, 1e9) 5000.0;
    1 Measured Run GroundDecel ground_decel "Braking" "px/s²" (1.0, 1e9) 5000.0;
    1 Measured Run MaxSlope max_slope "Steepest slope" "" (0.0, 100.0) 3.0;
    1 Measured Run StepHeight step_height "Step height" "px" (0.0, 1e4) 16.0;
    1 Measured Run ClimbSpeed climb_speed "Ladder speed" "px/s" (0.0, 1e5) 300.0;
    1 Measured Jump JumpSpeed jump_speed "Jump speed" "px/s" (0.0, 1e5) 900.0;
    1 Measured Jump Gravity gravity "Gravity" "px/s²" (1.0, 1e7) 4000.0;
    1 Measured Jump FallGravity fall_gravity "Fall gravity" "×" (0.01, 100.0) 4.0;
    1 Measured Jump JumpCut jump_cut "Cut on release" "×" (0.0, 1.0) 1.0;
    1 Measured Jump MaxFallSpeed max_fall_speed "Top fall speed" "px/s" (1.0, 1e6) 1500.0;
    1 Measured Jump AirAccel air_accel "Air control" "px/s²" (0.0, 1e9) 5000.0;
    1 Measured Jump CoyoteTicks coyote_ticks "Coyote time" "ticks" (0.0, 240.0) 15.0;
    1 Measured Jump JumpBufferTicks jump_buffer_ticks "Jump buffer" "ticks" (0.0, 240.0) 15.0;
    1 Measured Jump AirJumps air_jumps "Air jumps" "jumps" (0.0, 100.0) 3.0;
    1 Measured Walls WallJumpSpeed wall_jump_speed "Wall jump speed" "px/s" (0.0, 1e5) 900.0;
    1 Measured Walls WallJumpPush wall_jump_push "Push off" "px/s" (0.0, 1e5) 500.0;
    1 Measured Walls WallJumpTicks wall_jump_ticks "Steering lock" "ticks" (0.0, 240.0) 30.0;
    1 Measured Walls WallSlideSpeed wall_slide_speed "Slide speed" "px/s" (0.0, 1e5) 400.0;
    1 Measured Dash DashSpeed dash_speed "Dash speed" "px/s" (0.0, 1e5) 1000.0;
    1 Measured Dash DashTicks dash_ticks "Dash length" "ticks" (1.0, 240.0) 30.0;
    1 Measured Dash DashCooldownTicks dash_cooldown_ticks "Cooldown" "ticks" (0.0, 3600.0) 90.0;
    1 Measured Dash AirDashes air_dashes "Air dashes" "dashes" (0.0, 100.0) 3.0;
    2 Measured Run DropThrough drop_through "Drops through platforms" "switch" (0.0, 1.0) 1.0;
    2 Measured Climb WallClimbSpeed wall_climb_speed "On walls" "px/s" (0.0, 1e5) 300.0;
    2 Measured Climb CeilingClimbSpeed ceiling_climb_speed "On ceilings" "px/s" (0.0, 1e5) 300.0;
    2 Measured Climb LedgeGrab ledge_grab "Grabs ledges" "switch" (0.0, 1.0) 1.0;
    2 Measured Fly FlySpeed fly_speed "Flying speed" "px/s" (0.0, 1e5) 400.0;
    2 Measured Easing GroundEase ground_ease "Speeding up" "/s" (0.0, 480.0) 30.0;
    2 Measured Easing StopEase stop_ease "Stopping" "/s" (0.0, 480.0) 30.0;
    2 Measured Easing AirEase air_ease "In the air" "/s" (0.0, 480.0) 30.0;
    2 Measured Easing TurnAccel turn_accel "Turning" "px/s²" (0.0, 1e9) 5000.0;
    2 Measured Easing AirSpeed air_speed "Air speed" "×" (0.1, 4.0) 2.0;
    2 Measured Easing AirDrag air_drag "Air drag" "×" (0.0, 100.0) 2.0;
    2 Measured Easing AirOverspeed air_overspeed "Drag past top speed" "×" (0.0, 100.0) 2.0;
    2 Measured JumpShape JumpHold jump_hold "Holds its speed" "s" (0.0, 2.0) 0.4;
    2 Measured JumpShape JumpCutSpeed jump_cut_speed "Speed on release" "px/s" (0.0, 1e5) 500.0;
    2 Measured JumpShape ReleaseGravity release_gravity "Release gravity" "×" (0.1, 100.0) 5.0;
    2 Measured JumpShape ApexSpeed apex_speed "Apex below" "px/s" (0.0, 1e5) 200.0;
    2 Measured JumpShape ApexGravity apex_gravity "Apex gravity" "×" (0.1, 100.0) 2.0;
    2 Measured JumpShape ApexNeedsJump apex_needs_jump "Apex needs Jump held" "switch" (0.0, 1.0) 1.0;
    2 Measured JumpShape JumpPush jump_push "Push at take-off" "px/s" (0.0, 1e5) 200.0;
    2 Measured JumpShape RunLift run_lift "Lift from a run" "×" (0.0, 4.0) 1.0;
    2 Measured JumpShape AirJumpSpeed air_jump_speed "Air jump speed" "px/s" (0.0, 1e5) 900.0;
    2 Measured Pilot LateTicks late_ticks "Buttons act late" "ticks" (0.0, 8.0) 4.0;
    2 Measured Pilot LateJumpTicks late_jump_ticks "Jump later still" "ticks" (0.0, 30.0) 8.0;
    2 Measured Pilot LedgeInset ledge_inset "Leaves ledges sooner" "px" (0.0, 1e4) 16.0;
    2 Measured Bake Margin margin "Margin" "" (0.0, 0.5) 0.2;
    2 Chosen Bake MaxDrop max_drop "Longest drop" "px" (0.0, 1e7) 600.0;
    3 Measured Run LipHeight lip_height "Slides onto lips" "px" (0.0, 1e4) 16.0;
    3 Chosen Jump MoverPush mover_push "Mover push" "×" (0.0, 1.0) 1.0;
    3 Chosen Jump MoverSink mover_sink "Mover sink" "×" (0.0, 1.0) 1.0;
    3 Measured Dash AimedDash aimed_dash "Eight directions" "switch" (0.0, 1.0) 1.0;
    3 Measured Dash DashLift dash_lift "Lift after a dash" "px/s" (0.0, 1e5) 500.0;
    3 Measured Dash FallsInDash falls_in_dash "Falls while dashing" "switch" (0.0, 1.0) 1.0;
    3 Measured Easing AirTurn air_turn "Turning in the air" "×" (0.0, 100.0) 5.0;
    3 Measured Easing GripTicks grip_ticks "Grip after take-off" "ticks" (0.0, 240.0) 15.0;
    3 Measured Pilot RunButton run_button "Dash is a run button" "switch" (0.0, 1.0) 1.0;
    3 Measured Pilot DropsOnDown drops_on_down "Drops on Down alone" "switch" (0.0, 1.0) 1.0;
    3 Measured Bake JumpMargin jump_margin "Margin for jumps" "" (0.0, 0.5) 0.2;
}

impl ParameterId {
    pub fn parameter(self) -> &'static Parameter {
        &PARAMETERS[self as usize]
    }
}

impl Parameter {
    /// The lowest version that has `profile`'s value.
    pub fn version_for(&self, profile: &Profile) -> u32 {
        if self.is_set(profile) { self.since } else { 1 }
    }

    pub fn is_switch(&self) -> bool {
        self.unit == "switch"
    }

    /// `profile`'s value as a file has it.
    pub fn text(&self, profile: &Profile) -> String {
        let value = (self.get)(profile);
        if self.is_switch() { (value != 0.0).to_string() } else { value.to_string() }
    }

    /// Whether `profile` has another value than the default.
    pub fn is_set(&self, profile: &Profile) -> bool {
        (self.get)(profile) != (self.get)(&Profile::default())
    }

    /// A later key counts only where it is set, so that adding one changes no hash in a released file.
    pub fn hash(&self, profile: &Profile, hash: &mut StableHash) {
        if self.since == 1 {
            hash.number((self.get)(profile));
        } else if self.is_set(profile) {
            hash.bytes(self.key.as_bytes());
            hash.number((self.get)(profile));
        }
    }

    /// Whether only the size counts toward the limits, the sign having a meaning of its own.
    pub fn is_signed(&self) -> bool {
        self.id == ParameterId::Gravity
    }

    pub fn check(&self, profile: &Profile) -> Result<(), String> {
        self.check_value((self.get)(profile))
    }

    pub fn check_value(&self, value: f64) -> Result<(), String> {
        let (min, max) = self.limits;
        if (min..=max).contains(&if self.is_signed() { value.abs() } else { value }) {
            return Ok(());
        }
        let unit = if self.unit.starts_with("px") { format!(" {}", self.unit) } else { String::new() };
        let sign = if self.is_signed() { ", of either sign" } else { "" };
        Err(format!("`{}` is {value}, but must be from {min} to {max}{unit}{sign}", self.key))
    }
}

impl Profile {
    /// The lowest version of files that has all of its keys.
    pub(crate) fn version(&self) -> u32 {
        let for_areas = if self.area_names().next().is_some() { 2 } else { 1 };
        PARAMETERS.iter().map(|parameter| parameter.version_for(self)).fold(for_areas, u32::max)
    }

    /// This profile with the measured keys of `body`. All else is the designer's, and stays.
    pub(crate) fn with_measured(&self, body: &Self) -> Self {
        let mut profile = self.clone();
        for parameter in PARAMETERS.iter().filter(|parameter| parameter.source == Source::Measured) {
            (parameter.set)(&mut profile, (parameter.get)(body));
        }
        profile
    }

    /// Hashes all but the shapes that decides how it moves at `tick_rate`.
    pub(crate) fn hash_movement(&self, tick_rate: u32, hash: &mut StableHash) {
        hash.word(u64::from(tick_rate));
        for parameter in PARAMETERS {
            parameter.hash(self, hash);
        }
        for name in self.area_names() {
            hash.bytes(format!("{name}\n{:?}\n", self.area_rule(name)).as_bytes());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_later_key_changes_no_hash_and_no_version_until_it_is_set() {
        let later = Parameter { since: 2, ..*ParameterId::AirJumps.parameter() };
        let effect = |profile: Profile| {
            let mut hash = StableHash::default();
            later.hash(&profile, &mut hash);
            (hash.finish() != StableHash::default().finish(), later.version_for(&profile))
        };
        assert_eq!(effect(Profile { width: 30.0, ..Profile::default() }), (false, 1));
        assert_eq!(effect(Profile { air_jumps: 1, ..Profile::default() }), (true, 2));
    }

    #[test]
    fn every_key_but_the_name_is_a_parameter_and_later_ones_are_written_only_when_set() {
        let mut all_set = Profile::default();
        for parameter in PARAMETERS {
            let default = (parameter.get)(&Profile::default());
            (parameter.set)(&mut all_set, if parameter.is_switch() { 1.0 - default } else { default + 1.0 });
        }
        let [keys, default_keys] =
            [&all_set, &Profile::default()].map(|profile| serde_json::to_value(profile).unwrap());
        assert_eq!(keys.as_object().unwrap().len(), PARAMETERS.len() + 1);
        for parameter in PARAMETERS {
            let written = &keys[parameter.key];
            assert_eq!(
                written.as_f64().or(written.as_bool().map(f64::from)),
                Some((parameter.get)(&all_set))
            );
            assert_eq!(default_keys.get(parameter.key).is_some(), parameter.since == 1);
        }
    }
}
