//! Starting points for a profile, after common character controllers.

use crate::formats::built_in_profiles;
use crate::sim::{FirstTick, PARAMETERS, Profile};

/// An acceleration that reaches any usual speed in one tick, in px/s².
pub const INSTANT: f64 = 1e7;

/// A top falling speed that no level is tall enough to reach, in px/s.
const NO_LIMIT: f64 = 1e4;

pub struct Preset {
    pub name: String,
    pub about: &'static str,
    movement: Profile,
    numbers: Numbers,
}

#[derive(Clone, Copy)]
enum Numbers {
    /// They are for a body of the preset's own height, and grow with a taller one.
    Scaled,
    /// They are as a script in that engine has them.
    OfEngine(FirstTick),
}

pub fn presets() -> Vec<Preset> {
    let bare = Profile {
        jump_cut: 1.0,
        coyote_ticks: 0,
        jump_buffer_ticks: 0,
        climb_speed: 0.0,
        drop_through: false,
        ..Profile::default()
    };
    let scripted = Profile {
        ground_accel: INSTANT,
        ground_decel: INSTANT,
        air_accel: INSTANT,
        max_fall_speed: NO_LIMIT,
        step_height: 0.0,
        ..bare.clone()
    };
    let godot = Profile { run_speed: 300.0, jump_speed: 400.0, gravity: 980.0, ..scripted.clone() };
    let arcade = Profile { run_speed: 160.0, jump_speed: 330.0, gravity: 300.0, max_slope: 0.0, ..scripted };
    let eased = Profile {
        ground_accel: 1.0,
        ground_decel: 1.0,
        air_accel: 1.0,
        ground_ease: 12.0,
        stop_ease: 12.0,
        air_ease: 6.0,
        ..Profile::default()
    };
    let tight = Profile {
        height: 11.0,
        run_speed: 90.0,
        ground_accel: 1000.0,
        ground_decel: 1000.0,
        air_accel: 650.0,
        jump_speed: 105.0,
        jump_hold: 0.2,
        jump_push: 40.0,
        gravity: 900.0,
        max_fall_speed: 160.0,
        apex_speed: 40.0,
        apex_gravity: 0.5,
        apex_needs_jump: true,
        coyote_ticks: 6,
        jump_buffer_ticks: 5,
        step_height: 1.0,
        ..bare.clone()
    };
    let weighty = Profile {
        height: 16.0,
        run_speed: 150.0,
        ground_accel: 200.0,
        ground_decel: 180.0,
        turn_accel: 370.0,
        air_accel: 200.0,
        jump_speed: 240.0,
        gravity: 450.0,
        fall_gravity: 3.5,
        release_gravity: 3.5,
        max_fall_speed: 270.0,
        step_height: 1.0,
        ..bare
    };
    let preset =
        |name: &str, about, movement, numbers| Preset { name: name.into(), about, movement, numbers };
    let mut presets = vec![
        preset(
            "Godot's template",
            "The script that Godot 4 offers for a CharacterBody2D, with its own numbers",
            godot,
            Numbers::OfEngine(FirstTick::NoGravity),
        ),
        preset(
            "Phaser's tutorial",
            "Arcade physics with setVelocity: no acceleration, and a long, slow jump",
            arcade,
            Numbers::OfEngine(FirstTick::Gravity),
        ),
        preset(
            "Eased",
            "Speed that lerps toward its target, as many Unity and Godot scripts do",
            eased,
            Numbers::Scaled,
        ),
        preset(
            "Tight",
            "Quick to turn, with a jump that is held and hangs at the top, in the manner of Celeste",
            tight,
            Numbers::Scaled,
        ),
        preset(
            "Weighty",
            "Slow to start and stop, and heavy on the way down, in the manner of Mario",
            weighty,
            Numbers::Scaled,
        ),
    ];
    presets.extend(
        built_in_profiles()
            .into_iter()
            .map(|own| preset(&format!("Like {}", own.name), "One of hopgraph's own", own, Numbers::Scaled)),
    );
    presets
}

impl Preset {
    /// `profile` with this way of moving. Its size, its margin and all that a designer chose stay.
    pub fn applied_to(&self, profile: &Profile, tick_rate: u32) -> Profile {
        let mut movement = self.movement.clone();
        match self.numbers {
            Numbers::OfEngine(first_tick) => {
                movement.set_engine_jump(movement.jump_speed, first_tick, tick_rate)
            }
            Numbers::Scaled => {
                movement = movement.scaled(profile.height / self.movement.height);
                for parameter in PARAMETERS {
                    let tidy = ((parameter.get)(&movement) * 100.0).round() / 100.0;
                    (parameter.set)(&mut movement, tidy.clamp(parameter.limits.0, parameter.limits.1));
                }
            }
        }
        if !movement.flies() {
            movement.gravity = movement.gravity.copysign(profile.gravity);
        }
        let Profile { width, height, margin, .. } = *profile;
        profile.with_measured(&Profile { width, height, margin, ..movement })
    }
}

/// The engine's own tick, written out: the speed is set, gravity is applied or not, and the body moves by the result.
#[test]
fn an_engines_preset_rises_on_every_tick_as_the_engine_does() {
    use crate::nav::Terrain;
    use crate::sim::scenes::solid;
    use crate::sim::{Input, LevelState};

    for (name, speed, gravity, first_pull) in
        [("Godot's template", 400.0, 980.0, 0.0), ("Phaser's tutorial", 330.0, 300.0, 1.0)]
    {
        for tick_rate in [30, 60, 120] {
            let preset = presets().into_iter().find(|preset| preset.name == name).unwrap();
            let terrain = Terrain::new(
                &[solid(0, 0, 99, 9)],
                &preset.applied_to(&Profile::default(), tick_rate),
                tick_rate,
            );
            let mut body = terrain.body_near((50.0, 0.0).into(), &LevelState::default());
            let (dt, mut y) = (1.0 / f64::from(tick_rate), body.position().y);
            for tick in 0..tick_rate * 2 / 3 {
                y -= (speed - (f64::from(tick) + first_pull) * gravity * dt) * dt;
                terrain.world.step(&mut body, Input::JUMP);
                assert!((body.position().y - y).abs() < 0.05, "{name} at {tick_rate}, tick {tick}");
            }
        }
    }
}

#[test]
fn every_preset_suits_any_body_and_jumps_at_least_as_high_as_it_is_tall() {
    for preset in presets() {
        for height in [8.0, 24.0, 64.0] {
            let body = Profile {
                name: "ogre".into(),
                width: height / 2.0,
                height,
                gravity: -5.0,
                ..Profile::default()
            };
            let profile = preset.applied_to(&body, 60);
            assert_eq!(profile.check(), Ok(()), "{}", preset.name);
            assert!(profile.jump_height() >= height, "{}: {profile:?}", preset.name);
            assert_eq!(
                profile.gravity < 0.0,
                !profile.flies(),
                "{}: only a flyer cannot stay upside down",
                preset.name
            );
            assert_eq!((&*profile.name, profile.width, profile.height), ("ogre", body.width, height));
        }
    }
}
