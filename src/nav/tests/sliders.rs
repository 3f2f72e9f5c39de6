//! Pilots of bodies that start at once and brake slowly.

use super::pilots::{baked, level};
use crate::author::Drill;
use crate::nav::{FollowerState, Graph, Order, Pilot, Planner, Seen};
use crate::sim::scenes::solid;
use crate::sim::{Body, Profile, Vec2};

/// A trip in a game that sets the speed at once, even in a turn, and brakes slowly. It returns how it ended, and where.
fn slid_trip(graph: &Graph, from: Vec2, to: Vec2) -> (FollowerState, Vec2) {
    let (mut pilot, mut planner, mut body) = (Pilot::new(), Planner::new(), Body::grounded(from, 0.0));
    pilot.set_target(to);
    for _ in 0..1200 {
        let input = pilot.step(graph, &mut planner, Seen::new(body.position, body.velocity, body.stance));
        assert_ne!(pilot.state(), FollowerState::Recovering, "from {from:?} to {to:?}");
        body.velocity.x =
            input.side().map_or(body.velocity.x, |side| side.sign() * graph.profile().run_speed);
        graph.world().step(&mut body, input);
    }
    (pilot.state(), body.position)
}

#[test]
fn a_body_that_starts_at_once_and_brakes_slowly_slides_to_its_place() {
    for (run_speed, ground_decel) in [(300.0, 780.0), (150.0, 300.0), (200.0, 1200.0)] {
        let sharp =
            Profile { ground_accel: 40_000.0, air_accel: 40_000.0, margin: 0.02, ..Profile::default() };
        let shapes = vec![
            solid(0, 320, 300, 32),
            solid(-16, 200, 16, 152),
            solid(340, 300, 180, 52),
            solid(100, 270, 60, 50),
        ];
        let graph = baked(&level(Profile { run_speed, ground_decel, ..sharp }, shapes));
        let places = [8, 30, 85, 175, 185, 290, 342, 430, 518]
            .map(|x| Vec2::new(x.into(), if x < 300 { 320.0 } else { 300.0 }));
        for (from, to) in places.into_iter().flat_map(|from| places.map(|to| (from, to))) {
            let (state, feet) = slid_trip(&graph, from, to);
            let is_there =
                state == FollowerState::Arrived && feet.distance(to) <= 1.5 * graph.terrain.gait().stride();
            assert!(is_there, "{run_speed}: from {from:?} to {to:?}, {state:?} at {feet:?}");
        }
    }
}

#[test]
fn with_no_room_to_slide_a_body_keeps_its_place_by_turning_and_has_arrived() {
    let sharp =
        Profile { ground_accel: 40_000.0, air_accel: 40_000.0, ground_decel: 150.0, ..Profile::default() };
    let graph = baked(&level(sharp, vec![solid(0, 320, 300, 32), solid(340, 300, 30, 52)]));
    let (state, feet) = slid_trip(&graph, Vec2::new(40.0, 320.0), Vec2::new(355.0, 300.0));
    assert!(
        state == FollowerState::Arrived && feet.distance(Vec2::new(355.0, 300.0)) < 6.0,
        "{state:?} {feet:?}"
    );
}

#[test]
fn a_drill_finds_that_such_a_body_slides_in_the_air_too() {
    let sharp =
        Profile { ground_accel: 40_000.0, air_accel: 40_000.0, ground_decel: 400.0, ..Profile::default() };
    let graph = Graph::bake(&[solid(0, 320, 900, 32)], &Profile { air_drag: 0.01, ..sharp }, 60).unwrap();
    let (mut drill, mut body) = (Drill::new(&graph, 12.0, 24.0).unwrap(), Body::new((40.0, 320.0)));
    loop {
        match drill.step(Seen::new(body.position, body.velocity, body.stance)) {
            Order::Press(input) => {
                body.velocity.x = input.side().map_or(body.velocity.x, |side| side.sign() * 150.0);
                graph.world().step(&mut body, input);
            }
            Order::Place(feet) => body = Body::new(feet),
            Order::Done => break,
        }
    }
    let fitted = drill.graph().unwrap().profile().clone();
    assert!(
        fitted.grip_ticks == 0 && (fitted.air_accel * fitted.air_drag - 400.0).abs() < 20.0,
        "{fitted:?}"
    );
}

#[test]
fn with_no_room_to_slide_and_no_target_a_body_stays_where_it_is() {
    let sharp =
        Profile { ground_accel: 40_000.0, air_accel: 40_000.0, ground_decel: 150.0, ..Profile::default() };
    let graph = baked(&level(sharp, vec![solid(300, 300, 50, 52)]));
    let (mut pilot, mut planner) = (Pilot::new(), Planner::new());
    let mut body = Body::grounded(Vec2::new(325.0, 300.0), 150.0);
    for _ in 0..600 {
        let input = pilot.step(&graph, &mut planner, Seen::of(&body));
        body.velocity.x = input.side().map_or(body.velocity.x, |side| side.sign() * 150.0);
        graph.world().step(&mut body, input);
        assert!(pilot.state() == FollowerState::Idle && (body.position.x - 325.0).abs() < 6.0, "{body:?}");
    }
}
