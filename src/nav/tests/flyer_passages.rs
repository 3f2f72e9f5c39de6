//! Flyers among lifts, flames and closed areas.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Arc;

use super::courses::level;
use super::pack::{DRIVERS, Driver};
use crate::author::ProvenGraph;
use crate::bench::Aviary;
use crate::formats::Recordings;
use crate::nav::{Follower, FollowerState, Graph, Pilot, Planner, Seen};
use crate::sim::scenes::flyers;
use crate::sim::{Body, Input, Profile, Rng, Vec2};

/// No trip may take longer than this, in ticks.
const PATIENCE: usize = 7200;

fn graph_of(keys: &str, shapes: &str, profile: &Profile) -> Arc<Graph> {
    ProvenGraph::new(&level(keys, shapes), profile, &Recordings::default(), None).graph
}

/// A flyer under either driver. A pilot's buttons are as late as its profile says.
struct Flight<'a> {
    graph: &'a Graph,
    follower: Option<Follower>,
    pilot: Pilot,
    presses: VecDeque<Input>,
    planner: Planner,
    level: crate::sim::LevelState,
    body: Body,
}

impl<'a> Flight<'a> {
    fn new(graph: &'a Graph, driver: Driver, from: Vec2, clock: u64) -> Self {
        let level = graph.world().start().at(clock);
        let follower = Follower::new_in(graph, from, &level);
        Self {
            graph,
            body: *follower.body(),
            follower: (driver == Driver::Follower).then_some(follower),
            pilot: Pilot::new(),
            presses: vec![Input::NONE; graph.profile().late_ticks.into()].into(),
            planner: Planner::new(),
            level,
        }
    }

    fn tick(&mut self, target: Vec2) -> FollowerState {
        let Self { graph, pilot, presses, planner, level, body, .. } = self;
        let state = if let Some(follower) = &mut self.follower {
            follower.set_target(target);
            follower.step_in(graph, planner, level);
            *body = *follower.body();
            follower.state()
        } else {
            pilot.set_target(target);
            presses.push_back(pilot.step_in(graph, planner, Seen::of(body), level));
            graph.world().step_in(body, presses.pop_front().unwrap(), level);
            pilot.state()
        };
        level.advance();
        assert!(!graph.world().trespasses(body.position, body.position), "{body:?}");
        state
    }

    /// The state in which it first stops, and after how many ticks.
    fn go(&mut self, target: Vec2) -> (FollowerState, usize) {
        let stop =
            (0..PATIENCE).find_map(|tick| Some((self.tick(target), tick)).filter(|it| it.0.has_stopped()));
        stop.unwrap_or((FollowerState::Flying, PATIENCE))
    }
}

/// On each level, each flyer goes from one end to the other under one driver, and back under the other.
fn every_trip_arrives(seeds: Range<u64>) {
    let mut failures = Vec::new();
    for seed in seeds {
        for mut profile in flyers() {
            if seed % 3 == 2 {
                (profile.margin, profile.late_ticks) = (0.1, (seed % 4) as u8);
            }
            let (Aviary { graph, places }, mut rng) = (Aviary::moving_for(&profile, seed), Rng::new(seed));
            let mut ends = [places[0], places[places.len() - 1]];
            ends.rotate_left(rng.below(2));
            for driver in DRIVERS {
                ends.reverse();
                let mut flight = Flight::new(&graph, driver, ends[0], rng.below(100_000) as u64);
                let (state, ticks) = flight.go(ends[1]);
                // A pilot speaks of its body as that will be when the buttons take effect.
                for _ in 0..profile.late_ticks {
                    flight.tick(ends[1]);
                }
                let (feet, goal) =
                    (flight.body.position, graph.terrain.spot_near(ends[1], &flight.level).unwrap());
                if state != FollowerState::Arrived || feet.distance(goal) > 3.0 {
                    failures.push(format!(
                        "seed {seed}, {}, {driver:?}: {state:?} at {feet:?} after {ticks}",
                        profile.name
                    ));
                }
            }
        }
    }
    assert!(failures.is_empty(), "{failures:#?}");
}

#[test]
fn every_flyer_gets_past_lifts_flames_and_closed_areas() {
    every_trip_arrives(1000..1012);
}

#[test]
#[ignore = "a long sweep"]
fn every_flyer_gets_past_them_on_two_hundred_levels() {
    every_trip_arrives(0..200);
}

#[test]
fn a_flyer_rounds_the_slanted_corners_of_closed_areas_from_anywhere() {
    for seed in 0..40 {
        let mut rng = Rng::new(seed);
        let shapes = [(100.0, "water"), (235.0, "nest"), (370.0, "nest")].map(|(centre, name)| {
            let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].map(|(x, y)| {
                format!("({}, {})", centre + x * rng.between(25.0, 70.0), 200.0 + y * rng.between(25.0, 70.0))
            });
            format!(r#"Polygon(points: [{}], kind: Area, name: "{name}")"#, corners.join(","))
        });
        let mut profile = flyers().remove(seed as usize % 4);
        profile.air_accel *= rng.between(0.3, 1.0);
        profile.closed_areas = ["nest".to_owned()].into();
        profile.area_costs = [("water".to_owned(), 6.0)].into();
        let graph = graph_of("", &shapes.join(","), &profile);
        for driver in DRIVERS.into_iter().cycle().take(16) {
            let [from, to] = [(); 2].map(|()| Vec2::new(rng.between(20.0, 450.0), rng.between(120.0, 290.0)));
            let mut flight = Flight::new(&graph, driver, from, 0);
            let (state, ticks) = flight.go(to);
            assert!(
                state == FollowerState::Arrived && ticks < 1500,
                "seed {seed}, {driver:?}, {from:?} {to:?}: {state:?} at {:?} after {ticks}",
                flight.body.position
            );
        }
    }
}

#[test]
fn a_flyer_that_no_timing_gets_through_says_so_and_goes_on_once_it_can() {
    let corridor = "bounds: [(x: 0, y: 200, w: 700, h: 80)],";
    for obstacle in [
        r#"Rect(x: 250, y: 150, w: 200, h: 200, kind: Hazard, gate: "red", cycle: (on: 60, off: 15))"#,
        r#"Rect(x: 300, y: 150, w: 20, h: 200, gate: "red", motion: (keys: [(0, (0, 0)), (90, (80, 0)), (180, (0, 0))]))"#,
    ] {
        for (profile, driver) in
            flyers().into_iter().flat_map(|it| DRIVERS.map(|driver| (it.clone(), driver)))
        {
            let (graph, target) = (graph_of(corridor, obstacle, &profile), Vec2::new(650.0, 250.0));
            let mut flight = Flight::new(&graph, driver, Vec2::new(50.0, 250.0), 0);
            let (state, ticks) = flight.go(target);
            let place = format!("{}, {driver:?}, {obstacle}", profile.name);
            assert!(state == FollowerState::Stuck && ticks < 600, "{place}: {state:?} after {ticks}");
            assert!((0..300).all(|_| flight.tick(target) == FollowerState::Stuck), "{place}");
            flight.level.set_open(graph.world().gate("red").unwrap(), true);
            assert_eq!(flight.go(target).0, FollowerState::Arrived, "{place}");
        }
    }
}

#[test]
fn a_pilot_whose_body_is_held_back_by_what_the_level_lacks_says_so() {
    let graph = graph_of("", "Rect(x: 0, y: 300, w: 400, h: 20)", &flyers()[0]);
    let (mut pilot, mut planner, held) = (Pilot::new(), Planner::new(), Body::new((50.0, 200.0)));
    pilot.set_target((350.0, 200.0));
    let states = Vec::from_iter((0..900).map(|_| {
        pilot.step(&graph, &mut planner, Seen::of(&held));
        pilot.state()
    }));
    assert_eq!((states[300], states[899]), (FollowerState::Flying, FollowerState::Stuck));
    let mut flight = Flight { pilot, ..Flight::new(&graph, Driver::Pilot, held.position, 0) };
    assert!((0..400).any(|_| flight.tick(Vec2::new(350.0, 200.0)) == FollowerState::Arrived));
}

#[test]
fn a_flyer_whose_target_keeps_moving_beyond_them_gets_there_alive() {
    for seed in 2000..2016 {
        let profile = flyers().remove(seed as usize / 2 % 4);
        let Aviary { graph, places } = Aviary::moving_for(&profile, seed);
        let mut flight = Flight::new(&graph, DRIVERS[seed as usize / 8 % 2], places[0], seed);
        let along = if seed % 2 == 0 { Vec2::new(1.0, 0.0) } else { Vec2::new(0.0, 1.0) };
        let is_caught = (0..PATIENCE).any(|tick| {
            let target = places[2] + along * ((tick % 400).abs_diff(200) as f64 - 100.0);
            assert_ne!(flight.tick(target), FollowerState::Dead, "seed {seed}, tick {tick}");
            flight.body.position.distance(target) < 30.0
        });
        assert!(is_caught, "seed {seed}: {:?}", flight.body);
    }
}

#[test]
fn a_quick_flyer_comes_to_rest_between_two_flames_and_beside_a_saw() {
    let shapes = "Rect(x: 200, y: 150, w: 16, h: 200, kind: Hazard, cycle: (on: 50, off: 60)), \
        Rect(x: 232, y: 150, w: 16, h: 200, kind: Hazard, cycle: (on: 50, off: 60, phase: 55)), \
        Rect(x: 400, y: 200, w: 20, h: 20, kind: Hazard, motion: (keys: [(0, (0, 0)), (40, (60, 60)), (80, (0, 0))]))";
    let graph = graph_of("bounds: [(x: 0, y: 180, w: 600, h: 120)],", shapes, &flyers()[2]);
    for target in [(224.0, 250.0), (393.0, 212.0), (420.0, 255.0)].map(Vec2::from) {
        for driver in DRIVERS {
            let mut flight = Flight::new(&graph, driver, Vec2::new(50.0, 250.0), 0);
            assert_eq!(flight.go(target).0, FollowerState::Arrived, "{target:?}, {driver:?}");
            assert!(
                (0..200).all(|_| flight.tick(target) == FollowerState::Arrived),
                "{target:?}, {driver:?}"
            );
        }
    }
}

#[test]
fn a_flyer_follows_a_wave_along_a_row_of_sixty_flames() {
    let flame = |index: i32| {
        let (x, phase) = (200 + 20 * index, -18 * index);
        format!(
            "Rect(x: {x}, y: 150, w: 20, h: 200, kind: Hazard, cycle: (on: 100, off: 80, phase: {phase}))"
        )
    };
    let shapes = Vec::from_iter((0..60).map(flame)).join(",");
    let graph = graph_of("bounds: [(x: 0, y: 200, w: 1600, h: 60)],", &shapes, &flyers()[0]);
    for driver in DRIVERS {
        let mut flight = Flight::new(&graph, driver, Vec2::new(50.0, 240.0), 0);
        assert_eq!(
            flight.go(Vec2::new(1550.0, 240.0)).0,
            FollowerState::Arrived,
            "{driver:?}: {:?}",
            flight.body
        );
    }
}

#[test]
fn a_flyer_waits_for_a_door_that_is_shut_for_half_a_minute() {
    let door = "Rect(x: 300, y: 200, w: 30, h: 60, \
        motion: (keys: [(0, (0, 0)), (1800, (0, 0)), (1830, (0, -60)), (1980, (0, -60)), (2010, (0, 0))]))";
    for (profile, driver) in flyers().into_iter().zip(DRIVERS.into_iter().cycle()) {
        let graph = graph_of("bounds: [(x: 0, y: 200, w: 600, h: 60)],", door, &profile);
        let (state, ticks) =
            Flight::new(&graph, driver, Vec2::new(50.0, 240.0), 0).go(Vec2::new(550.0, 240.0));
        assert!(state == FollowerState::Arrived && ticks < 2300, "{}: {state:?} after {ticks}", profile.name);
    }
}
