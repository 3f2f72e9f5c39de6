//! Followers and pilots that hold on to walls, ceilings and ledges, and targets that are off the floor.

use std::sync::Arc;

use super::courses::baked;
use crate::author::{Trip, Trips};
use crate::formats::Level;
use crate::nav::{EdgeKind, Follower, FollowerState, Graph, Pilot, Planner, Seen};
use crate::sim::scenes::{climbers, random_level, rect, solid};
use crate::sim::{Input, Kind, LevelState, Profile, Rng, Shape, Stance, Vec2, World};

fn baked_as(profile: &Profile, shapes: Vec<Shape>) -> Arc<Graph> {
    baked(&Level { shapes, profiles: vec![profile.clone().into()], ..Level::default() })
}

fn spider() -> Profile {
    climbers().remove(0)
}

#[test]
fn a_thousand_trips_of_the_spider_on_random_levels_arrive_on_buttons_alone_and_so_do_other_climbers() {
    let profiles = std::iter::repeat_n(spider(), 10).chain(climbers().into_iter().skip(1).cycle().take(12));
    for (seed, profile) in (0..).zip(profiles) {
        let graph = baked_as(&profile, random_level(&mut Rng::new(seed)));
        let trips = Trips::run(&graph, 100, seed, Some(0.0));
        assert!(trips.count == 100 && trips.failures.is_empty(), "seed {seed}, {}: {trips:?}", profile.name);
    }
}

#[test]
fn the_bake_finds_what_only_each_way_of_climbing_reaches() {
    let named = |name: &str| climbers().into_iter().find(|profile| profile.name == name).unwrap();
    let cliff = |height| vec![solid(0, 320, 200, 32), solid(200, 320 - height, 200, height + 32)];
    let chasm = vec![solid(0, 320, 100, 32), solid(500, 320, 100, 32), solid(0, 230, 600, 16)];
    let island =
        vec![solid(-20, 320, 120, 32), solid(-20, 0, 20, 320), solid(0, 0, 600, 20), solid(300, 200, 40, 16)];
    for (name, shapes, goal) in [
        ("grabber", cliff(85), (300.0, 235.0)),
        ("scaler", cliff(400), (300.0, -80.0)),
        ("swinger", chasm, (550.0, 320.0)),
        ("spider", island, (320.0, 200.0)),
    ] {
        let go = |profile: &Profile| {
            let ends = [Vec2::new(50.0, 320.0), goal.into()];
            Trip::between(
                &baked_as(profile, shapes.clone()),
                &mut Planner::new(),
                ends,
                &LevelState::default(),
                Some(0.0),
            )
            .unwrap()
            .end
        };
        assert_eq!(
            [go(&named(name)), go(&Profile::default())],
            [FollowerState::Arrived, FollowerState::NoRoute],
            "{name}"
        );
    }
}

#[test]
fn pilots_climb_in_a_game_that_is_late_weaker_or_stronger() {
    let (mut trips, mut failures) = (0, Vec::new());
    for (seed, profile) in (0..15).zip(climbers().into_iter().cycle()) {
        let (mut rng, (share, late)) = (Rng::new(seed), [(1.0, 0), (0.9, 1), (1.1, 0)][seed as usize % 3]);
        let shapes = random_level(&mut rng);
        let graph = baked_as(&Profile { margin: 0.02, late_ticks: late, ..profile.clone() }, shapes.clone());
        let (wall_climb_speed, ceiling_climb_speed) =
            (profile.wall_climb_speed * share, profile.ceiling_climb_speed * share);
        let game =
            World::new(&shapes, &[], &Profile { wall_climb_speed, ceiling_climb_speed, ..profile }, 60);
        let (sources, earlier) = (Trip::sources(&graph), failures.len());
        for trip in
            (0..40).filter_map(|_| Trip::random(&graph, &mut Planner::new(), &sources, &mut rng, None))
        {
            if !trip.edges.iter().any(|&id| graph.edge(id).unwrap().kind == EdgeKind::Climb) {
                continue;
            }
            let (mut pilot, mut planner, mut body) = (Pilot::new(), Planner::new(), trip.start);
            let mut queue = std::collections::VecDeque::from(vec![Input::NONE; late.into()]);
            pilot.set_target(trip.goal);
            let mut ticks = 0;
            while ticks == 0 || (ticks < 4 * trip.inputs.len() + 1200 && !pilot.state().has_stopped()) {
                queue.push_back(pilot.step(
                    &graph,
                    &mut planner,
                    Seen::new(body.position, body.velocity, body.stance),
                ));
                game.step(&mut body, queue.pop_front().unwrap());
                ticks += 1;
            }
            trips += 1;
            if pilot.state() != FollowerState::Arrived {
                failures.push(format!(
                    "seed {seed}: {}: {:?} {body:?}",
                    trip.arguments(&graph),
                    pilot.state()
                ));
            }
        }
        assert!(failures.len() - earlier <= 1, "{:#?}", &failures[earlier..]);
    }
    assert!(
        trips > 200 && 50 * failures.len() <= trips,
        "{} of {trips} failed: {failures:#?}",
        failures.len()
    );
}

/// A room with a ladder that leads nowhere, a vine that has to be jumped at, and a block in mid-air.
fn gym() -> Vec<Shape> {
    vec![
        solid(-16, 320, 632, 32),
        solid(-16, -16, 16, 336),
        solid(600, -16, 16, 336),
        solid(0, -16, 600, 16),
        rect(100, 60, 16, 260, Kind::Ladder),
        rect(200, 100, 16, 170, Kind::Ladder),
        solid(350, 200, 80, 80),
    ]
}

fn settle(follower: &mut Follower, graph: &Graph) -> FollowerState {
    let mut planner = Planner::new();
    for _ in 0..2000 {
        let copy = serde_json::to_string(&*follower).unwrap();
        let tick = follower.step(graph, &mut planner);
        let mut copy: Follower = serde_json::from_str(&copy).unwrap();
        assert_eq!((copy.step(graph, &mut Planner::new()), copy.body()), (tick, follower.body()));
        if follower.state().has_stopped() {
            break;
        }
    }
    follower.state()
}

#[test]
fn it_climbs_to_a_target_on_a_ladder_a_wall_or_a_ceiling_and_comes_down_again() {
    let graph = baked_as(&spider(), gym());
    let mut follower = Follower::new(&graph, (300.0, 320.0));
    for (target, stance) in [
        ((108.0, 130.0), Stance::Ladder),
        ((108.0, 250.0), Stance::Ladder),
        ((208.0, 150.0), Stance::Ladder),
        ((7.0, 130.0), Stance::Wall),
        ((300.0, 12.0), Stance::Ceiling),
        ((343.0, 250.0), Stance::Wall),
        ((390.0, 292.0), Stance::Ceiling),
        ((500.0, 320.0), Stance::Ground),
    ] {
        follower.set_target_anywhere(target);
        assert_eq!(
            (settle(&mut follower, &graph), follower.body().stance),
            (FollowerState::Arrived, stance),
            "{target:?}"
        );
        assert!(follower.body().position.distance(target.into()) <= 2.1, "{target:?}: {:?}", follower.body());
    }
}

#[test]
fn set_target_keeps_to_the_floor_and_what_cannot_be_climbed_is_no_route() {
    let graph = baked_as(&Profile::default(), gym());
    let mut follower = Follower::new(&graph, (300.0, 320.0));
    follower.set_target((108.0, 230.0));
    assert_eq!(
        (settle(&mut follower, &graph), follower.body().stance),
        (FollowerState::Arrived, Stance::Ground)
    );
    follower.set_target_anywhere((108.0, 230.0));
    assert_eq!(
        (settle(&mut follower, &graph), follower.body().stance),
        (FollowerState::Arrived, Stance::Ladder)
    );
    follower.set_target_anywhere((594.0, 130.0));
    assert_eq!(settle(&mut follower, &graph), FollowerState::NoRoute);
}

#[test]
fn wherever_a_climber_hangs_in_a_random_level_another_gets_to_it() {
    let (mut hangs, mut failures) = (0, Vec::new());
    for seed in 0..12 {
        let mut rng = Rng::new(seed);
        let graph = baked_as(&spider(), random_level(&mut rng));
        let (sources, earlier) = (Trip::sources(&graph), failures.len());
        for _ in 0..30 {
            let trip = Trip::random(&graph, &mut Planner::new(), &sources, &mut rng, None).unwrap();
            let mut body = trip.start;
            let bodies = trip.inputs.iter().map(|&input| {
                graph.world().step(&mut body, input);
                body
            });
            let held = Vec::from_iter(bodies.filter(|body| body.stance.is_climbing()));
            let Some(quarry) = rng.pick(&held) else { continue };
            let chase = trip.to_anywhere(&graph, quarry.position, None);
            let end = chase.trace.last().unwrap_or(&trip.start.position);
            hangs += 1;
            if !chase.arrived() || end.distance(quarry.position) > 21.0 {
                failures.push(format!(
                    "seed {seed}: {}: {:?} at {end:?}",
                    chase.arguments(&graph),
                    chase.end
                ));
            }
        }
        assert!(failures.len() - earlier <= 1, "{:#?}", &failures[earlier..]);
    }
    println!("{} of {hangs} failed: {failures:#?}", failures.len());
    assert!(
        hangs > 150 && 50 * failures.len() <= hangs,
        "{} of {hangs} failed: {failures:#?}",
        failures.len()
    );
}
