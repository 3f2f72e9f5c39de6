//! Flyers, as followers and as pilots.

use std::sync::Arc;

use super::courses::{baked, course, level};
use crate::author::{ProvenGraph, Trip};
use crate::formats::{Level, Recordings};
use crate::nav::{Follower, FollowerState, Graph, Pilot, Planner, Seen};
use crate::sim::scenery::cave;
use crate::sim::scenes::{flyers, random_level, solid, transformed};
use crate::sim::{BlockKind, Body, Forcing, Input, Kind, LevelState, Profile, Rng, SKIN, Shape, Vec2, World};

fn bat() -> Profile {
    flyers().remove(0)
}

fn graph_of(level: &Level, profile: &Profile) -> Arc<Graph> {
    ProvenGraph::new(level, profile, &Recordings::default(), None).graph
}

fn among(shapes: Vec<Shape>, profile: &Profile) -> Arc<Graph> {
    graph_of(&Level { shapes, ..Level::default() }, profile)
}

fn fly(graph: &Graph, from: (f64, f64), to: (f64, f64), state: &LevelState) -> Trip {
    Trip::between(graph, &mut Planner::new(), [from.into(), to.into()], state, None).unwrap()
}

fn length(trip: &Trip) -> f64 {
    let points = [&[trip.start.position], &trip.trace[..]].concat();
    points.windows(2).map(|step| step[0].distance(step[1])).sum()
}

/// Random trips, each of which has to arrive, and to be nothing but its buttons.
fn trips(name: &str, graph: &Graph, count: usize) -> Vec<Trip> {
    let (mut rng, mut planner) = (Rng::new(1), Planner::new());
    let trip = |_| {
        let trip = Trip::random(graph, &mut planner, &[], &mut rng, None).unwrap();
        let (mut body, mut state, mut forcing) = (trip.start, trip.state.clone(), Forcing::default());
        for &input in &trip.inputs {
            graph.world().play(&mut body, input, &mut state);
            forcing.watch(graph.world(), &body, input, &mut state);
        }
        let place = format!("{name}, {}: {}", graph.profile().name, trip.arguments(graph));
        assert!(trip.arrived(), "{place}: {:?} at {:?}", trip.end, trip.trace.last());
        assert!(body.position.distance(trip.goal) <= 2.0 && body.velocity == Vec2::ZERO, "{place}: {body:?}");
        trip
    };
    (0..count).map(trip).collect()
}

/// Every place where a corner of the box touches a vertex, joined by every line that the physics finds clear. It
/// shares nothing with the mesh.
struct VisibilityGraph<'a> {
    world: &'a World,
    points: Vec<Vec2>,
    lengths: Vec<Vec<f64>>,
}

impl<'a> VisibilityGraph<'a> {
    fn new(world: &'a World, shapes: &[Shape]) -> Self {
        let (gap, profile) = (2.001 * SKIN, world.profile());
        let half = profile.width / 2.0 + gap;
        let offsets =
            [(-half, -gap), (half, -gap), (-half, profile.height + gap), (half, profile.height + gap)];
        let vertices = shapes
            .iter()
            .filter(|shape| matches!(shape.kind, Kind::Solid | Kind::Hazard))
            .flat_map(|shape| shape.geometry.vertices());
        let mut points =
            Vec::from_iter(vertices.flat_map(|vertex| offsets.map(|offset| vertex + offset.into())));
        points.retain(|&point| {
            [BlockKind::Solid, BlockKind::Hazard].iter().all(|&kind| !world.still().is_in(kind, point))
        });
        let mut graph = Self { world, points, lengths: Vec::new() };
        graph.lengths = graph.points.iter().map(|&from| graph.lengths_from(from)).collect();
        graph
    }

    fn length(&self, from: Vec2, to: Vec2) -> f64 {
        if self.world.is_clear(from, to) { from.distance(to) } else { f64::INFINITY }
    }

    fn lengths_from(&self, from: Vec2) -> Vec<f64> {
        self.points.iter().map(|&to| self.length(from, to)).collect()
    }

    fn shortest(&self, from: Vec2, to: Vec2) -> f64 {
        let (mut costs, mut waiting) = (self.lengths_from(from), Vec::from_iter(0..self.points.len()));
        while let Some(next) =
            (0..waiting.len()).min_by(|&a, &b| costs[waiting[a]].total_cmp(&costs[waiting[b]]))
        {
            let next = waiting.swap_remove(next);
            for &other in &waiting {
                costs[other] = costs[other].min(costs[next] + self.lengths[next][other]);
            }
        }
        costs
            .iter()
            .zip(self.lengths_from(to))
            .map(|(there, rest)| there + rest)
            .fold(self.length(from, to), f64::min)
    }
}

#[test]
fn paths_are_the_shortest_and_are_found_whenever_there_is_one() {
    let (mut found, mut sealed) = (0, 0);
    for seed in 0..60 {
        let mut rng = Rng::new(seed);
        let mut shapes = if seed % 6 == 5 { cave(24, 16, seed) } else { random_level(&mut rng) };
        shapes.retain(|shape| shape.kind != Kind::Hazard);
        let graph = among(shapes.clone(), &flyers()[seed as usize % 4]);
        let brute_force = VisibilityGraph::new(graph.world(), &shapes);
        for _ in 0..20 {
            let [from, to] = [(); 2].map(|()| {
                let point = Vec2::new(rng.between(-40.0, 480.0), rng.between(0.0, 320.0));
                graph.terrain.spot_near(point, &LevelState::default()).unwrap()
            });
            let (shortest, route) = (brute_force.shortest(from, to), Planner::new().route(&graph, from, to));
            let length = route.map_or(f64::INFINITY, |route| route.cost * graph.world().wings().stride());
            assert!(
                length == shortest || (length - shortest).abs() < 0.2,
                "seed {seed}: {from:?} {to:?}: {length} {shortest}"
            );
            *(if length.is_finite() { &mut found } else { &mut sealed }) += 1;
        }
    }
    assert!(found > 800 && sealed > 50, "{found} {sealed}");
}

#[test]
fn a_thousand_flights_on_random_levels_are_within_a_tenth_of_the_shortest() {
    let mut ratios = Vec::new();
    for seed in 0..50 {
        let shapes = if seed % 10 == 9 { cave(24, 16, seed) } else { random_level(&mut Rng::new(seed)) };
        let graph = among(shapes.clone(), &bat());
        let brute_force = VisibilityGraph::new(graph.world(), &shapes);
        for trip in trips(&format!("seed {seed}"), &graph, 20) {
            ratios.push((
                length(&trip) / brute_force.shortest(trip.start.position, trip.goal),
                seed,
                trip.arguments(&graph),
            ));
        }
    }
    ratios.sort_by(|a, b| b.0.total_cmp(&a.0));
    println!("mean {}, worst {:?}", ratios.iter().map(|it| it.0).sum::<f64>() / 1000.0, &ratios[..5]);
    assert!(ratios[0].0 <= 1.1, "{:?}", &ratios[..5]);
}

#[test]
fn slow_quick_and_instant_flyers_arrive_too() {
    for (seed, profile) in (100..130).zip(flyers()[1..].iter().cycle()) {
        trips(&format!("seed {seed}"), &among(random_level(&mut Rng::new(seed)), profile), 20);
    }
}

#[test]
fn flights_arrive_through_levels_that_move() {
    for seed in 0..13 {
        // A low roof and a high floor leave no way round.
        let mut level = course(seed, 3);
        let extent = level.extent();
        level.rooms = vec![extent.overlap(extent.shifted(Vec2::new(0.0, 20.0)).grown(0.0, 10.0)).into()];
        trips(&format!("seed {seed}"), &graph_of(&level, &bat()), 12);
    }
}

#[test]
fn it_threads_a_gap_that_it_barely_fits() {
    for (gap, is_slanted) in [(0.03, false), (0.3, false), (0.3, true), (1.5, true)] {
        let shapes = [solid(-400, 100, 500, 60), Shape::rect(114.0 + gap, 100.0, 400.0, 60.0, Kind::Solid)];
        let slant = |point: Vec2| {
            Vec2::new(point.x + (point.y - 100.0) / 2.0 + f64::from(point.x > 100.0) * 5.0, point.y)
        };
        let outlines = shapes
            .clone()
            .map(|shape| shape.reshaped(crate::sim::Geometry::Polygon(shape.geometry.vertices())));
        let graph = among(if is_slanted { transformed(&outlines, slant) } else { shapes.into() }, &bat());
        for (from, to) in [((20.0, 60.0), (20.0, 220.0)), ((200.0, 170.0), (60.0, 99.0))] {
            let trip = fly(&graph, from, to, &LevelState::default());
            assert!(
                trip.arrived() && length(&trip) < 400.0,
                "{gap} {is_slanted}: {:?} {:?}",
                trip.end,
                trip.trace.last()
            );
        }
    }
}

/// A corridor with a door in it, and a longer way over that which has a hatch.
fn doors(door: &str) -> Arc<Graph> {
    let shapes = format!(
        r#"Rect(x: 100, y: 40, w: 200, h: 200), Rect(x: 190, y: 240, w: 20, h: 60, gate: "{door}"),
        Rect(x: 190, y: 0, w: 20, h: 40, gate: "hatch")"#
    );
    graph_of(&level("bounds: [(x: 0, y: 0, w: 400, h: 300)],", &shapes), &bat())
}

#[test]
fn it_goes_round_a_shut_gate_or_waits_at_it_or_forces_it() {
    let go = |door: &str, switched: &[&str]| {
        let graph = doors(door);
        let mut state = graph.world().start();
        for gate in switched.iter().map(|name| graph.world().gate(name).unwrap()) {
            state.set_open(gate, !state.is_open(gate));
        }
        let trip = fly(&graph, (50.0, 280.0), (350.0, 280.0), &state);
        (trip.end, (length(&trip) / 100.0).round(), trip.forced.len())
    };
    assert_eq!(go("red", &["red"]), (FollowerState::Arrived, 3.0, 0));
    assert_eq!(go("red", &[]), (FollowerState::Arrived, 7.0, 0));
    assert_eq!(go("red", &["hatch"]), (FollowerState::NoRoute, 1.0, 0));
    assert_eq!(go("rubble", &[]), (FollowerState::Arrived, 3.0, 1));
}

#[test]
fn a_gate_that_shuts_at_any_tick_sends_it_round() {
    let graph = doors("red");
    let red = graph.world().gate("red").unwrap();
    for shuts in (0..120).step_by(3) {
        let (mut follower, mut state, mut planner) =
            (Follower::new(&graph, (50.0, 280.0)), graph.world().start(), Planner::new());
        follower.set_target((350.0, 280.0));
        for tick in 0..800 {
            state.set_open(red, tick < shuts);
            follower.step_in(&graph, &mut planner, &mut state);
            state.advance();
        }
        assert_eq!(follower.state(), FollowerState::Arrived, "shut at {shuts}");
    }
}

#[test]
fn it_times_a_laser_dodges_a_crusher_and_settles_on_a_ferry() {
    let corridor = "bounds: [(x: 0, y: 200, w: 600, h: 100)],";
    for shapes in [
        "Rect(x: 200, y: 150, w: 12, h: 200, kind: Hazard, cycle: (on: 70, off: 50))",
        "Rect(x: 0, y: 280, w: 600, h: 40), Rect(x: 200, y: 80, w: 60, h: 120, motion: (keys: [(0, (0, 0)), (50, (0, 0)), (70, (0, 80)), (120, (0, 0))]))",
        "Rect(x: 200, y: 250, w: 30, h: 30, kind: Hazard, motion: (keys: [(0, (0, 0)), (60, (150, 0)), (120, (0, 0))]))",
    ] {
        let graph = graph_of(&level(corridor, shapes), &bat());
        for clock in (0..120).step_by(7) {
            let trip = fly(&graph, (50.0, 270.0), (500.0, 270.0), &graph.world().start().at(clock));
            assert!(
                trip.arrived() && trip.inputs.len() < 500,
                "{shapes} at {clock}: {:?} in {}",
                trip.end,
                trip.inputs.len()
            );
        }
    }
    let ferry =
        "Rect(x: 100, y: 100, w: 80, h: 10, motion: (keys: [(0, (0, 0)), (600, (300, 0)), (1200, (0, 0))]))";
    let graph = graph_of(&level("", ferry), &bat());
    let (mut follower, mut planner) = (Follower::new(&graph, (140.0, 200.0)), Planner::new());
    for tick in 0..400 {
        follower.set_target((140.0 + f64::from(tick) / 2.0, 99.0));
        follower.step(&graph, &mut planner);
    }
    assert!(follower.body().position.distance((340.0, 99.0).into()) < 8.0, "{follower:?}");
}

#[test]
fn one_that_rests_in_a_laser_gets_out_with_no_time_to_spare() {
    let laser = "Rect(x: 200, y: 100, w: 16, h: 200, kind: Hazard, cycle: (on: 60, off: 90))";
    let wasp = Profile { fly_speed: 400.0, air_accel: 300.0, ..bat() };
    let graph = graph_of(&level("bounds: [(x: 0, y: 100, w: 400, h: 200)],", laser), &wasp);
    // Its side is 7 px in, and 13 ticks at 300 px/s² take it 7.6 px. The laser fires at 150.
    for clock in 125..=136 {
        let mut state = graph.world().start().at(clock);
        let (mut follower, mut planner) = (Follower::new_in(&graph, (216.0, 200.0), &state), Planner::new());
        assert_eq!(follower.body().position.x, 216.0);
        for _ in 0..60 {
            follower.step_in(&graph, &mut planner, &mut state);
            state.advance();
        }
        assert_ne!(follower.state(), FollowerState::Dead, "from {clock}");
    }
}

#[test]
#[ignore = "a long sweep"]
fn no_flyer_dies_at_a_piston_or_a_laser_wherever_it_is_sent_and_a_nimble_one_gets_past() {
    let shapes = "Rect(x: 0, y: 300, w: 800, h: 40), \
        Rect(x: 450, y: 100, w: 40, h: 120, motion: (keys: [(0, (0, 0)), (60, (0, 80)), (120, (0, 0))])), \
        Rect(x: 560, y: 100, w: 16, h: 200, kind: Hazard, cycle: (on: 60, off: 90)), Rect(x: 660, y: 100, w: 16, h: 120)";
    let level = level("bounds: [(x: 300, y: 100, w: 500, h: 240)],", shapes);
    let wasp = Profile { fly_speed: 400.0, air_accel: 300.0, ..bat() };
    let barge = Profile { fly_speed: 50.0, air_accel: 100.0, width: 40.0, height: 30.0, ..bat() };
    let (mut rng, mut failures) = (Rng::new(1), Vec::new());
    for (profile, is_nimble, count) in [(bat(), true, 240), (wasp, false, 40), (barge, false, 20)] {
        let graph = graph_of(&level, &profile);
        for number in 0..count {
            let must_arrive = is_nimble && number % 2 == 0;
            let from = ([380.0, 526.0, 740.0][rng.below(3)], rng.between(140.0, 295.0));
            let x = if must_arrive { [350.0, 730.0][rng.below(2)] } else { rng.between(400.0, 800.0) };
            let (to, clock) = ((x, rng.between(140.0, 299.0)), rng.below(600) as u64);
            let trip = fly(&graph, from, to, &graph.world().start().at(clock));
            if trip.end == FollowerState::Dead || (must_arrive && !trip.arrived()) {
                failures.push(format!(
                    "{} px/s, {}: {:?} {:?}",
                    profile.fly_speed,
                    trip.arguments(&graph),
                    trip.end,
                    trip.trace.last()
                ));
            }
        }
    }
    assert!(failures.is_empty(), "{failures:#?}");
}

#[test]
fn a_target_that_darts_about_never_draws_it_into_danger_and_a_saved_one_carries_on_identically() {
    for seed in 0..24 {
        let mut rng = Rng::new(seed);
        let mut shapes = random_level(&mut rng);
        for shape in shapes.iter_mut().skip(4).step_by(2) {
            shape.kind = Kind::Hazard;
        }
        let graph = among(shapes, &flyers()[seed as usize % 4]);
        let (mut follower, mut planner) = (Follower::new(&graph, (240.0, 100.0)), Planner::new());
        for tick in 0..1500 {
            if rng.chance(0.03) {
                follower.set_target((rng.between(0.0, 480.0), rng.between(0.0, 320.0)));
            }
            let copy = (tick % 50 == 0).then(|| postcard::to_allocvec(&follower).unwrap());
            let done = follower.step(&graph, &mut planner);
            assert_ne!(follower.state(), FollowerState::Dead, "seed {seed}, tick {tick}");
            if let Some(mut copy) = copy.map(|bytes| postcard::from_bytes::<Follower>(&bytes).unwrap()) {
                assert_eq!((copy.step(&graph, &mut Planner::new()), &copy), (done, &follower));
            }
        }
    }
}

#[test]
fn a_fish_keeps_to_its_water_and_a_cost_is_paid_only_where_it_is_worth_it() {
    let pool = r#"Polygon(points: [(0, 100), (100, 100), (100, 200), (200, 200), (200, 100), (300, 100), (300, 240), (0, 240)], kind: Area, name: "water")"#;
    let with = |keys: &str| {
        baked(&level(&format!("profiles: [Own((width: 14, height: 10, fly_speed: 120, {keys}))],"), pool))
    };
    let lowest = |trip: &Trip| trip.trace.iter().fold(f64::MIN, |most, feet| feet.y.max(most));
    let (fish, state) = (with(r#"only_in: ["water"]"#), LevelState::default());
    let trip = fly(&fish, (50.0, 120.0), (250.0, 0.0), &state);
    assert!(trip.arrived() && lowest(&trip) > 210.0 && (110.0..113.0).contains(&trip.goal.y));
    assert!(trip.trace.iter().all(|&feet| !fish.world().trespasses(feet, feet)));
    let mut stranded = Follower::new(&fish, (50.0, 120.0));
    stranded.set_body(Body::new((150.0, 20.0)));
    for _ in 0..200 {
        stranded.step(&fish, &mut Planner::new());
    }
    assert!(!fish.world().trespasses(stranded.body().position, stranded.body().position));

    for (keys, goes_round) in [
        (r#"area_costs: {"water": 1.1}"#, false),
        (r#"area_costs: {"water": 3}"#, true),
        (r#"closed_areas: ["water"]"#, true),
    ] {
        let trip = fly(&with(keys), (-50.0, 160.0), (350.0, 160.0), &state);
        assert_eq!(
            (trip.arrived(), trip.trace.iter().any(|feet| feet.y < 101.0)),
            (true, goes_round),
            "{keys}"
        );
    }
}

#[test]
fn a_pilot_flies_a_body_that_is_late_weaker_or_stronger() {
    for seed in 0..18 {
        let shapes = random_level(&mut Rng::new(seed));
        let (share, late) = [(1.0, 0), (0.92, 1), (1.08, 2)][seed as usize % 3];
        let graph = among(shapes.clone(), &Profile { margin: 0.1, late_ticks: late, ..bat() });
        let game = World::new(
            &shapes,
            &[],
            &Profile { fly_speed: 120.0 * share, air_accel: 900.0 / share, ..bat() },
            60,
        );
        for trip in trips(&format!("seed {seed}"), &graph, 12) {
            let (mut pilot, mut planner, mut body) = (Pilot::new(), Planner::new(), trip.start);
            let mut queue = std::collections::VecDeque::from(vec![Input::NONE; late.into()]);
            pilot.set_target(trip.goal);
            for _ in 0..2 * trip.inputs.len() + 120 {
                queue.push_back(pilot.step(
                    &graph,
                    &mut planner,
                    Seen::new(body.position, body.velocity, body.stance),
                ));
                game.step(&mut body, queue.pop_front().unwrap());
            }
            assert_eq!(
                pilot.state(),
                FollowerState::Arrived,
                "seed {seed}: {} {body:?}",
                trip.arguments(&graph)
            );
            assert!(body.position.distance(trip.goal) <= 2.5, "seed {seed}: {}", trip.arguments(&graph));
        }
    }
}
