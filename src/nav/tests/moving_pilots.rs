//! Pilots in levels that move.

use super::courses::{OBSTACLES, baked, course, level};
use crate::author::Trip;
use crate::formats::Level;
use crate::nav::{FollowerState, Graph, Pilot, Planner, Seen};
use crate::sim::{Body, Rng, Vec2};

/// The body is moved by our physics, which the pilot sees a tick at a time.
pub(super) fn piloted(graph: &Graph, trip: &Trip) -> FollowerState {
    let (mut pilot, mut planner, mut level) = (Pilot::new(), Planner::new(), trip.state.clone());
    let mut body = trip.start;
    pilot.set_target(trip.goal);
    for _ in 0..3 * trip.inputs.len() + 2000 {
        let input =
            pilot.step_in(graph, &mut planner, Seen::new(body.position, body.velocity, body.stance), &level);
        if let Some(gate) = pilot.forced() {
            level.set_open(gate, true);
        }
        if pilot.state().has_stopped() {
            break;
        }
        graph.world().play(&mut body, input, &mut level);
    }
    pilot.state()
}

fn assert_pilots_arrive(seeds: std::ops::Range<u64>) {
    let mut poor = Vec::new();
    for seed in seeds {
        let (mut level, mut failures) = (course(seed, 3), Vec::new());
        level.profiles[0].profile.margin = 0.02;
        let (graph, mut rng) = (baked(&level), Rng::new(seed));
        for _ in 0..50 {
            let trip =
                Trip::random(&graph, &mut Planner::new(), &Trip::sources(&graph), &mut rng, None).unwrap();
            let state = piloted(&graph, &trip);
            assert_ne!(state, FollowerState::Dead, "seed {seed}: {}", trip.arguments(&graph));
            failures.extend(
                (state != FollowerState::Arrived)
                    .then(|| format!("seed {seed}: {state:?} {}", trip.arguments(&graph))),
            );
        }
        println!("seed {seed}: {} of 50 piloted trips failed", failures.len());
        poor.extend(failures);
    }
    assert!(poor.is_empty(), "{poor:#?}");
}

#[test]
#[ignore = "a long sweep"]
fn pilots_get_over_every_obstacle() {
    assert_pilots_arrive(0..OBSTACLES.div_ceil(3) as u64);
}

#[test]
#[ignore = "takes a minute"]
fn pilots_arrive_on_many_random_levels() {
    assert_pilots_arrive(5..18);
}

/// How the trip along a level of these `shapes` ends, from each of many clocks.
fn ends_of_crossings(shapes: &str, [from, to]: [f64; 2]) -> Vec<FollowerState> {
    let graph = baked(&level("profiles: [Own((name: \"m\", margin: 0.04))],", shapes));
    let cross = |clock| {
        let mut state = graph.world().start();
        state.set_clock(clock);
        let ends = [from, to].map(|x| graph.nearest(Vec2::new(x, 320.0)).unwrap());
        piloted(&graph, &Trip::run(&graph, &mut Planner::new(), ends.into(), &state, None))
    };
    (0..900).step_by(23).map(cross).collect()
}

#[test]
fn a_pilot_hops_what_comes_across_its_ferry() {
    let shapes = "Rect(x: 0, y: 320, w: 150, h: 16), Rect(x: 560, y: 320, w: 150, h: 16), \
        Rect(x: 350, y: 309, w: 10, h: 9, kind: Hazard), Rect(x: 150, y: 320, w: 60, h: 8, kind: OneWay, \
        motion: (keys: [(0, (0, 0)), (20, (0, 0)), (200, (350, 0)), (220, (350, 0)), (400, (0, 0))]))";
    assert_eq!(ends_of_crossings(shapes, [40.0, 650.0]), [FollowerState::Arrived; 40]);
}

#[test]
fn an_edge_that_runs_from_a_mover_over_still_ground_keeps_to_that_ground() {
    let ferry = |x, ticks: u32| {
        let keys = format!(
            "(0, (0, 0)), ({ticks}, (112, 0)), ({}, (112, 0)), ({}, (0, 0)), ({}, (0, 0))",
            ticks + 30,
            2 * ticks + 30,
            2 * ticks + 60
        );
        format!("Rect(x: {x}, y: 320, w: 48, h: 8, motion: (keys: [{keys}]))")
    };
    let ground = "Rect(x: 0, y: 320, w: 288, h: 16), Rect(x: 448, y: 320, w: 64, h: 16), Rect(x: 672, y: 320, w: 288, h: 16)";
    let shapes = format!("{ground}, {}, {}", ferry(288, 120), ferry(512, 60));
    assert_eq!(ends_of_crossings(&shapes, [808.0, 136.0]), [FollowerState::Arrived; 40]);
}

#[test]
fn a_pilot_does_not_jump_from_a_lift_when_it_would_come_down_on_the_lift_again() {
    let shapes = "Rect(x: 0, y: 320, w: 288, h: 16), Rect(x: 200, y: 208, w: 88, h: 32), \
        Rect(x: 288, y: 310, w: 32, h: 9, motion: (keys: [(0, (0, 0)), (84, (0, -105)), (168, (0, 0))]))";
    let profile = "name: \"m\", width: 10, height: 14, run_speed: 75, ground_accel: 450, ground_decel: 450, \
        air_accel: 450, gravity: 800, jump_speed: 193, mover_push: 1, mover_sink: 1, margin: 0.05";
    let text = format!("(version: 3, profiles: [Own(({profile}))], shapes: [{shapes}])");
    let graph = baked(&Level::read_alone(&text).unwrap());
    for clock in 0..168 {
        let mut level = graph.world().start().at(clock);
        let (mut pilot, mut planner, mut body) =
            (Pilot::new(), Planner::new(), Body::grounded(Vec2::new(250.0, 320.0), 0.0));
        pilot.set_target((240.0, 208.0));
        for _ in 0..900 {
            let input = pilot.step_in(&graph, &mut planner, Seen::of(&body), &level);
            graph.world().play(&mut body, input, &mut level);
            assert_ne!(pilot.state(), FollowerState::Recovering, "from the clock {clock}: {body:?}");
        }
        assert_eq!(pilot.state(), FollowerState::Arrived, "from the clock {clock}");
    }
}

#[test]
fn a_pilot_finds_its_moment_between_ferries_that_hardly_ever_repeat_together() {
    let ferry = |x, ticks: u32| {
        format!(
            "Rect(x: {x}, y: 320, w: 70, h: 8, motion: (keys: [(0, (0, 0)), (150, (160, 0)), ({ticks}, (0, 0))]))"
        )
    };
    let ground = "Rect(x: 0, y: 320, w: 150, h: 16), Rect(x: 680, y: 320, w: 150, h: 16), Rect(x: 0, y: 500, w: 830, h: 16)";
    let shapes = format!("{ground}, {}, {}", ferry(170, 277), ferry(430, 353));
    assert_eq!(ends_of_crossings(&shapes, [40.0, 780.0]), [FollowerState::Arrived; 40]);
}

#[test]
fn a_pilot_rides_a_ferry_through_beams_of_unlike_periods() {
    let shapes = "Rect(x: 0, y: 320, w: 150, h: 16), Rect(x: 560, y: 320, w: 150, h: 16), \
        Rect(x: 300, y: 0, w: 8, h: 320, kind: Hazard, cycle: (on: 60, off: 113)), \
        Rect(x: 420, y: 0, w: 8, h: 320, kind: Hazard, cycle: (on: 70, off: 157)), \
        Rect(x: 150, y: 320, w: 60, h: 8, kind: OneWay, \
        motion: (keys: [(0, (0, 0)), (20, (0, 0)), (200, (350, 0)), (220, (350, 0)), (400, (0, 0))]))";
    assert_eq!(ends_of_crossings(shapes, [40.0, 650.0]), [FollowerState::Arrived; 40]);
}

#[test]
fn a_pilot_does_not_go_to_and_fro_for_ever_between_two_edges_that_it_is_late_for() {
    let shapes = "Rect(x: 672, y: 352, w: 288, h: 16), Rect(x: 816, y: 192, w: 144, h: 16), \
        Rect(x: 792, y: 224, w: 48, h: 32, motion: (keys: [(0, (0, 0)), (60, (0, 96)), (120, (0, 0))], phase: 12)), \
        Rect(x: 744, y: 192, w: 64, h: 8, motion: (keys: [(0, (0, 0)), (120, (0, 112)), (240, (0, 0))], phase: 48))";
    let graph = baked(&level("", shapes));
    let ends = [(695.5, 352.0), (882.0, 192.0)].map(|point| graph.nearest(point).unwrap());
    for clock in (0..240).step_by(11) {
        let trip =
            Trip::run(&graph, &mut Planner::new(), ends.into(), &graph.world().start().at(clock), None);
        assert_eq!(piloted(&graph, &trip), FollowerState::Arrived, "from the clock {clock}");
    }
}
