//! The keys that stand for other games' controllers, each against its closed form.

use super::moves::{assert_near, end, floor, highest, play_as};
use crate::sim::scenes::line;
use crate::sim::{Body, Kind, Profile, Rng, World, scenes};

fn on_floor(profile: &Profile, runs: &str) -> Vec<Body> {
    play_as(profile, &[floor()], (0.0, 320.0), runs)
}

fn height(profile: &Profile, runs: &str) -> f64 {
    320.0 - highest(&on_floor(profile, runs))
}

#[test]
fn an_eased_run_closes_a_share_of_the_gap_each_tick() {
    let eased = Profile {
        ground_accel: 1.0,
        ground_ease: 12.0,
        ground_decel: 1.0,
        stop_ease: 30.0,
        ..Profile::default()
    };
    let trace = on_floor(&eased, "10 R, 3 -");
    let reached = 150.0 * (1.0 - 0.8_f64.powi(10));
    assert_near(trace[9].velocity.x, reached, 0.1);
    assert_near(trace[12].velocity.x, reached / 8.0, 0.1);
}

#[test]
fn the_braking_point_is_where_braking_ends() {
    for profile in scenes::foreign_profiles() {
        let world = World::new(&[floor()], &[], &profile, 60);
        let (gait, mut body) = (world.gait(), *on_floor(&profile, "50 R").last().unwrap());
        let expected = gait.braking_point(body.pace());
        while !body.at_rest() {
            let brake = crate::sim::Input::toward(gait.brake(body.velocity.x));
            world.step(&mut body, brake);
        }
        assert_near(body.position.x, expected, 1e-6);
    }
}

#[test]
fn turning_has_its_own_rate() {
    let trace = on_floor(&Profile { turn_accel: 600.0, ..Profile::default() }, "30 R, 5 L");
    assert_near(trace[34].velocity.x, 100.0, 1e-9);
}

#[test]
fn the_air_has_its_own_speed_and_drag() {
    let profile = Profile { air_speed: 1.2, air_drag: 0.0, ..Profile::default() };
    assert_near(on_floor(&profile, "30 R, 10 RJ, 20 J")[59].velocity.x, 180.0, 1e-9);
}

#[test]
fn speed_past_the_top_fades_at_its_own_rate() {
    let profile = Profile { jump_push: 60.0, air_overspeed: 0.2, ..Profile::default() };
    assert_near(on_floor(&profile, "30 R, 11 RJ")[40].velocity.x, 210.0 - 10.0 * 3.0, 1e-9);
}

#[test]
fn a_held_jump_keeps_its_speed_until_it_is_let_go() {
    let profile = Profile { jump_speed: 120.0, jump_hold: 0.2, jump_cut: 1.0, ..Profile::default() };
    let coast = 120.0 * 120.0 / 2400.0;
    assert_near(height(&profile, "60 J"), 24.0 + coast, 0.01);
    assert_near(height(&profile, "5 J, 55 -"), 10.0 + coast, 0.01);
    assert_near(profile.jump_height(), 24.0 + coast, 1e-9);
}

#[test]
fn letting_go_can_cap_the_speed_or_raise_gravity() {
    let (first, uncut) = (390.0 / 60.0, Profile { jump_cut: 1.0, ..Profile::default() });
    assert_near(
        height(&Profile { jump_cut_speed: 100.0, ..uncut.clone() }, "1 J, 59 -"),
        first + 1e4 / 2400.0,
        0.05,
    );
    assert_near(
        height(&Profile { release_gravity: 2.0, ..uncut }, "1 J, 59 -"),
        first + 380.0 * 380.0 / 4800.0,
        0.1,
    );
}

#[test]
fn the_apex_has_its_own_gravity() {
    let floaty = Profile { apex_speed: 101.0, apex_gravity: 0.5, jump_cut: 1.0, ..Profile::default() };
    let (plain, extra) = (400.0 * 400.0 / 2400.0, 1e4 / 2400.0);
    assert_near(height(&floaty, "1 J, 59 -"), plain + extra, 0.05);
    assert_near(floaty.jump_height(), plain + extra, 0.1);
    let while_held = Profile { apex_needs_jump: true, ..floaty };
    assert_near(height(&while_held, "1 J, 59 -"), plain, 0.05);
    assert_near(height(&while_held, "60 J"), plain + extra, 0.05);
}

#[test]
fn a_running_take_off_is_pushed_and_lifted() {
    let profile = Profile { jump_push: 40.0, run_lift: 0.4, ..Profile::default() };
    assert_near(on_floor(&profile, "30 R, 1 RJ")[30].velocity.x, 190.0, 1e-9);
    assert_near(height(&profile, "30 R, 60 RJ"), 460.0 * 460.0 / 2400.0, 0.05);
    assert_near(height(&profile, "60 J"), 400.0 * 400.0 / 2400.0, 0.05);
}

#[test]
fn an_air_jump_has_its_own_speed() {
    let profile = Profile { air_jumps: 1, air_jump_speed: 200.0, ..Profile::default() };
    assert_near(height(&profile, "19 J, 1 -, 40 J"), (400.0 * 400.0 + 200.0 * 200.0) / 2400.0, 0.2);
}

#[test]
fn a_body_that_cannot_drop_through_jumps_instead() {
    let profile = Profile { drop_through: false, ..Profile::default() };
    let trace =
        play_as(&profile, &[line(&[(-50, 320), (50, 320)], Kind::OneWay)], (0.0, 320.0), "1 DJ, 59 -");
    assert!(highest(&trace) < 310.0);
    assert_near(end(&trace).y, 320.0, 0.01);
}

#[test]
fn a_saved_body_is_the_same_body() {
    let mut rng = Rng::new(5);
    let mut holds = 0;
    for profile in scenes::foreign_profiles() {
        let (world, mut body) =
            (World::new(&scenes::random_level(&mut rng), &[], &profile, 60), Body::new((240.0, 30.0)));
        for input in scenes::random_inputs(&mut rng, 1000) {
            world.step(&mut body, input);
            holds += usize::from(body.timers.jump_hold > 0);
            assert_eq!(postcard::from_bytes(&postcard::to_allocvec(&body).unwrap()), Ok(body));
        }
    }
    assert!(holds > 0);
}

#[test]
fn a_turn_in_the_air_has_its_own_rate() {
    let speed =
        |air_turn| on_floor(&Profile { air_turn, ..Profile::default() }, "30 R, 1 RJ, 2 LJ")[32].velocity.x;
    assert_near(speed(1.0), 150.0 - 2.0 * 15.0, 1e-9);
    assert_near(speed(3.0), 150.0 - 6.0 * 15.0, 1e-9);
}

#[test]
fn grip_lasts_for_some_ticks_after_a_take_off() {
    let speed =
        |grip_ticks| on_floor(&Profile { grip_ticks, ..Profile::default() }, "1 J, 5 RJ")[5].velocity.x;
    assert_near(speed(0), 5.0 * 15.0, 1e-9);
    assert_near(speed(3), 3.0 * 20.0 + 2.0 * 15.0, 1e-9);
}

#[test]
fn feet_slide_onto_a_lip_that_is_just_above_them() {
    // A jump is 66.7 px high.
    let ends_at = |lip_height, step: i32| {
        let shapes = [floor(), scenes::solid(20, 320 - step, 400, step)];
        end(&play_as(&Profile { lip_height, ..Profile::default() }, &shapes, (0.0, 320.0), "60 RJ, 10 -"))
            .y
            .round()
    };
    assert_eq!([ends_at(0.0, 69), ends_at(4.0, 69), ends_at(4.0, 72)], [320.0, 251.0, 320.0]);
}

#[test]
fn an_aimed_dash_goes_in_any_of_eight_directions() {
    let profile = Profile { dash_speed: 400.0, aimed_dash: true, ..Profile::default() };
    assert_near(height(&profile, "1 UX, 30 -"), 9.0 * 400.0 / 60.0, 0.05);
    assert_near(height(&profile, "1 RUX, 30 -"), 9.0 * 400.0 / 60.0 / 2.0_f64.sqrt(), 0.05);
    assert_near(height(&Profile { dash_lift: 120.0, ..profile.clone() }, "1 UX, 30 -"), 60.0 + 6.0, 0.2);
    assert_near(height(&Profile { aimed_dash: false, ..profile }, "1 UX, 30 -"), 0.0, 0.05);
}

#[test]
fn a_dash_that_keeps_gravity_leaves_a_jump_as_high_as_it_was() {
    let profile = Profile { dash_speed: 400.0, falls_in_dash: true, ..Profile::default() };
    assert_near(height(&profile, "5 J, 1 JX, 40 J"), height(&profile, "46 J"), 1e-9);
    assert!(height(&Profile { falls_in_dash: false, ..profile }, "5 J, 1 JX, 40 J") < 30.0);
}
