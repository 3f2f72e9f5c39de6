use std::sync::Arc;

use crate::author::{ProvenGraph, Trip, Trips, bake_all};
use crate::behaviour::hug_target;
use crate::formats::Level;
use crate::nav::{
    Edge, EdgeId, Follower, FollowerState, Graph, Planner, RunUp, TakeOffWindow, Terrain, build_graph,
};
use crate::sim::scenes::{
    foreign_profiles, line, polygon, profiles, random_inputs, random_level, solid, transformed,
};
use crate::sim::{Body, Input, Kind, Profile, Rng, Shape, Side, Vec2};

fn baked_as(profile: Profile, shapes: Vec<Shape>) -> Graph {
    let level = Level { shapes, profiles: vec![profile.into()], ..Level::default() };
    Arc::unwrap_or_clone(ProvenGraph::all(&level, &bake_all(&level)).remove(0).graph)
}

fn baked(shapes: Vec<Shape>) -> Graph {
    baked_as(Profile::default(), shapes)
}

fn gap() -> Vec<Shape> {
    vec![solid(0, 320, 160, 32), solid(220, 320, 160, 32)]
}

fn sent(graph: &Graph, from: (f64, f64), to: (f64, f64)) -> Follower {
    let mut follower = Follower::new(graph, from);
    follower.set_target(to);
    follower
}

/// Runs until the follower stops, and returns the states that it went through.
fn finish(follower: &mut Follower, graph: &Graph) -> Vec<&'static str> {
    let (mut planner, mut states) = (Planner::new(), Vec::new());
    for _ in 0..5000 {
        follower.step(graph, &mut planner);
        states.push(follower.state().label());
        if follower.state().has_stopped() {
            break;
        }
    }
    states.dedup();
    states
}

#[test]
fn a_follower_says_what_it_is_doing() {
    let graph = baked(gap());
    let states = finish(&mut sent(&graph, (20.0, 320.0), (360.0, 320.0)), &graph);
    assert_eq!(states, ["walking", "lining up", "on an edge", "walking", "arrived"]);
}

#[test]
fn a_trip_is_nothing_but_its_buttons() {
    for seed in 0..14 {
        let mut rng = Rng::new(seed);
        let graph = baked_as(profiles()[seed as usize % 7].clone(), random_level(&mut rng));
        let [from, to] =
            [(); 2].map(|()| graph.nearest((rng.between(0.0, 480.0), rng.between(60.0, 320.0))).unwrap());
        let trip = Trip::run(&graph, &mut Planner::new(), (from, to), &graph.world().start(), Some(0.0));
        let mut body = graph.terrain.body_at(from, 0.0, &Default::default());
        for (&input, &position) in trip.inputs.iter().zip(&trip.trace) {
            graph.world().step(&mut body, input);
            assert_eq!(body.position, position, "seed {seed}");
        }
        assert_eq!(trip.arrived(), trip.route.is_some(), "seed {seed}");
        let (node, nudge) = (graph.terrain.node(to.node), graph.terrain.gait().nudge());
        // A body that cannot move by less than 2 px has arrived when no move would bring it nearer.
        let miss = (body.position.x - to.position.x).abs();
        let nearer = body.position.x + nudge.copysign(to.position.x - body.position.x);
        let cannot_improve =
            nudge > 2.0 && (miss <= nudge / 2.0 || (miss < nudge && node.overrun(nearer) > 0.0));
        assert!(
            !trip.arrived()
                || (body.at_rest() && (body.position.distance(to.position) <= 2.0 || cannot_improve)),
            "seed {seed}: {body:?} {to:?}"
        );
    }
}

#[test]
fn with_no_route_it_goes_as_near_as_it_can_and_says_so() {
    let graph = baked([gap(), vec![solid(600, 320, 100, 32)]].concat());
    let mut follower = sent(&graph, (20.0, 320.0), (650.0, 320.0));
    assert_eq!(finish(&mut follower, &graph).last(), Some(&"no route"));
    assert!(follower.body().position.distance((385.9, 320.0).into()) <= 2.0);
}

#[test]
fn it_replans_when_the_graph_changes() {
    let mut graph = baked(gap());
    let mut follower = sent(&graph, (20.0, 320.0), (360.0, 320.0));
    for _ in 0..10 {
        follower.step(&graph, &mut Planner::new());
    }
    let ids: Vec<_> = graph.edges().iter().map(|edge| edge.id).collect();
    for &id in ids.iter() {
        graph.set_enabled(id, false).unwrap();
    }
    assert_eq!(finish(&mut follower, &graph).last(), Some(&"no route"));
    for &id in ids.iter() {
        graph.set_enabled(id, true).unwrap();
    }
    assert_eq!(finish(&mut follower, &graph).last(), Some(&"arrived"));
}

#[test]
fn closing_an_edge_or_changing_target_at_any_tick_never_kills() {
    let open = baked(gap());
    let mut closed = open.clone();
    for edge in open.edges().iter() {
        closed.set_enabled(edge.id, false).unwrap();
    }
    for tick in 0..130 {
        let mut follower = sent(&open, (20.0, 320.0), (360.0, 320.0));
        for _ in 0..tick {
            follower.step(&open, &mut Planner::new());
        }
        let mut recalled = follower.clone();
        recalled.set_target((20.0, 320.0));
        assert_eq!(finish(&mut recalled, &open).last(), Some(&"arrived"), "tick {tick}");
        assert!(
            matches!(finish(&mut follower, &closed).last(), Some(&("arrived" | "no route"))),
            "tick {tick}"
        );
    }
}

#[test]
fn it_recovers_from_a_knock_a_wedge_and_a_peak() {
    let graph = baked(vec![
        solid(-300, 320, 800, 32),
        line(&[(80, 270), (100, 319), (120, 270)], Kind::Solid),
        polygon(&[(190, 320), (200, 280), (210, 320)]),
    ]);
    let mut knocked = Body::new((300.0, 319.0));
    knocked.knock((-500.0, -350.0));
    for body in [knocked, Body::new((100.0, 300.0)), Body::new((200.0, 279.0)), Body::new((0.0, 320.0))] {
        let mut follower = sent(&graph, (300.0, 320.0), (400.0, 320.0));
        let mut rested = body;
        for _ in 0..if body.velocity == Vec2::ZERO { 60 } else { 0 } {
            graph.world().step(&mut rested, Input::NONE);
        }
        follower.set_body(rested);
        assert_eq!(finish(&mut follower, &graph).last(), Some(&"arrived"), "{body:?}");
    }
}

#[test]
fn in_a_wedge_too_deep_to_leave_it_is_stuck() {
    let graph = baked(vec![solid(300, 320, 100, 32), line(&[(0, 0), (100, 319), (200, 0)], Kind::Solid)]);
    let mut follower = sent(&graph, (320.0, 320.0), (380.0, 320.0));
    follower.set_body(Body::new((100.0, 280.0)));
    assert_eq!(finish(&mut follower, &graph).last(), Some(&"stuck"));
}

#[test]
fn a_saved_follower_carries_on_identically() {
    let graph = baked(gap());
    let (mut follower, mut planner) = (sent(&graph, (20.0, 320.0), (360.0, 320.0)), Planner::new());
    for _ in 0..160 {
        let mut copy: Follower = serde_json::from_str(&serde_json::to_string(&follower).unwrap()).unwrap();
        assert_eq!(copy.step(&graph, &mut Planner::new()), follower.step(&graph, &mut planner));
        assert_eq!(copy, follower);
    }
}

#[test]
fn huggers_chase_a_player_safely_share_searches_and_keep_still_on_arrival() {
    assert_huggers_chase(0..1);
}

#[test]
#[ignore = "a long sweep"]
fn huggers_chase_on_more_levels() {
    assert_huggers_chase(1..6);
}

fn assert_huggers_chase(seeds: std::ops::Range<u64>) {
    for seed in seeds {
        let mut rng = Rng::new(seed);
        let shapes: Vec<Shape> = random_level(&mut rng);
        let graphs: Vec<Graph> =
            profiles()[..3].iter().map(|profile| baked_as(profile.clone(), shapes.clone())).collect();
        let mut huggers: Vec<_> =
            (0..30).map(|k| (k % 3, Follower::new(&graphs[k % 3], (16.0 * k as f64, 320.0)))).collect();
        let (mut player, mut planner) =
            (graphs[0].terrain.body_near((240.0, 320.0).into(), &Default::default()), Planner::new());
        let inputs = [random_inputs(&mut rng, 900), vec![Input::NONE; 1500]].concat();
        for (tick, &input) in inputs.iter().enumerate() {
            graphs[0].world().step(&mut player, input);
            let (target, searches) = (hug_target(graphs[0].world(), &player), planner.searches_made);
            for (graph, follower) in &mut huggers {
                if let Some(target) = target {
                    follower.set_target(target);
                }
                let input = follower.step(&graphs[*graph], &mut planner).input;
                assert!(
                    !matches!(follower.state(), FollowerState::Dead | FollowerState::Stuck),
                    "seed {seed}: {follower:?}"
                );
                assert!(
                    tick < 2300 || (input == Input::NONE && follower.state().has_stopped()),
                    "seed {seed}: {follower:?}"
                );
            }
            assert!(planner.searches_made - searches <= 9, "seed {seed}");
        }
    }
}

#[test]
fn a_player_in_the_air_is_met_where_they_will_land() {
    let graph = baked(gap());
    let mut player = graph.terrain.world.stand((160.0, 320.0).into(), 150.0, &graph.world().start()).unwrap();
    graph.world().step(&mut player, Input::RIGHT | Input::JUMP);
    assert!(hug_target(graph.world(), &player).unwrap().distance((260.0, 320.0).into()) < 3.0);
}

#[test]
fn on_a_budget_it_waits_for_the_same_route() {
    let graph = baked((0..40).map(|k| solid(160 * k, 320, 100, 32)).collect());
    let (mut follower, mut planner) = (sent(&graph, (20.0, 320.0), (6300.0, 320.0)), Planner::new());
    let waits = (0..1000).take_while(|_| {
        planner.set_budget(10);
        follower.step(&graph, &mut planner);
        follower.state() == FollowerState::Planning
    });
    assert!((7..40).contains(&waits.count()));
    let route = Planner::new().route(&graph, (20.0, 320.0), (6300.0, 320.0)).unwrap();
    assert_eq!((follower.route().collect::<Vec<_>>(), planner.searches_made), (route.edges, 1));
}

/// A row of platforms with over 1,000 edges.
fn big() -> Graph {
    baked((0..520).map(|k| solid(160 * k, 320, 100, 32)).collect())
}

#[test]
fn in_a_big_level_a_far_follower_has_its_route_on_its_first_tick() {
    let (graph, goal) = (big(), (20.0, 320.0));
    assert!(graph.edges().len() > 1000);
    for x in [830.0, 2270.0, 16_030.0, 80_050.0] {
        let (mut follower, mut planner) = (sent(&graph, (x, 320.0), goal), Planner::new());
        assert_eq!(follower.step(&graph, &mut planner).input, Input::LEFT, "{x}");
        assert_eq!(Vec::from_iter(follower.route()), planner.route(&graph, (x, 320.0), goal).unwrap().edges);
    }
}

#[test]
fn far_followers_of_a_moving_target_search_seldom_and_still_arrive() {
    let graph = baked((0..40).map(|k| solid(160 * k, 320, 100, 32)).collect());
    let mut followers: Vec<_> =
        (0..20).map(|k| Follower::new(&graph, (37.0 * f64::from(k), 320.0))).collect();
    let mut planner = Planner::new();
    for tick in 0..400 {
        for follower in &mut followers {
            follower.set_target((6300.0 - 2.5 * f64::from(tick), 320.0));
            follower.step(&graph, &mut planner);
        }
    }
    assert!(planner.searches_made <= 3, "{}", planner.searches_made);
    for follower in &mut followers {
        assert_eq!(finish(follower, &graph).last(), Some(&"arrived"));
        assert!((follower.body().position.x - 5302.5).abs() <= 2.0);
    }
}

#[test]
fn a_small_body_has_small_tolerances() {
    let scale = 1.0 / 12.0;
    let graph = baked_as(Profile::default().scaled(scale), transformed(&gap(), |point| point * scale));
    for goal in [3.9, 2.6, 25.0] {
        let mut follower = sent(&graph, (2.0, 320.0 * scale), (goal, 320.0 * scale));
        assert_eq!(finish(&mut follower, &graph).last(), Some(&"arrived"));
        assert!((follower.body().position().x - goal).abs() <= graph.profile().width / 4.0, "{follower:?}");
    }
}

#[test]
fn followers_with_other_games_movement_arrive_on_buttons_alone() {
    for (seed, profile) in (0..6).zip(foreign_profiles().into_iter().cycle()) {
        let graph = baked_as(profile, random_level(&mut Rng::new(seed)));
        let trips = Trips::run(&graph, 100, seed, None);
        assert!(
            trips.count == 100 && trips.failures.is_empty() && trips.snaps == 0,
            "seed {seed}: {trips:?}"
        );
    }
}

#[test]
fn an_edge_that_fails_its_trial_is_avoided_until_the_target_is_cleared() {
    let sound = baked(gap());
    let good = sound.edges().iter().find(|edge| edge.to.position.x > edge.from.position.x).unwrap();
    let bad = Edge { id: EdgeId(u32::MAX), inputs: "5 R".parse().unwrap(), cost: 1.0, ..good.clone() };
    let graph = build_graph(sound.terrain.clone(), vec![good.clone(), bad.clone()]);
    let mut follower = sent(&graph, (20.0, 320.0), (360.0, 320.0));
    assert_eq!(finish(&mut follower, &graph).last(), Some(&"arrived"));
    assert_eq!(Vec::from_iter(follower.given_up()), [bad.id]);
    follower.clear_target();
    assert_eq!(follower.given_up().count(), 0);

    let graph = build_graph(sound.terrain.clone(), vec![bad]);
    assert_eq!(finish(&mut sent(&graph, (20.0, 320.0), (360.0, 320.0)), &graph).last(), Some(&"stuck"));
}

#[test]
fn a_body_that_no_buttons_can_line_up_snaps_if_it_may() {
    // It moves in whole strides of 2.5 px, and the slot overhead is half a px wider than it is.
    let profile = Profile { ground_accel: 1e5, ground_decel: 1e5, width: 11.5, ..Profile::default() };
    let slot = [solid(0, 280, 95, 8), solid(107, 280, 95, 8), line(&[(60, 275), (140, 275)], Kind::OneWay)];
    let terrain = Arc::new(Terrain::new(&[&slot[..], &[solid(0, 320, 200, 32)]].concat(), &profile, 60));
    let [from, to] = [320.0, 275.0].map(|y| terrain.nearest(Vec2::new(101.0, y)).unwrap());
    let run_up = RunUp::new(terrain.gait(), Side::Right, 0, 0);
    let take_off_window = TakeOffWindow { run_up, aim: 101.0, ends: [100.8, 101.2] };
    let jump = Edge {
        from,
        to,
        take_off_window,
        inputs: "40 J".parse().unwrap(),
        ..baked(gap()).edges()[0].clone()
    };
    let graph = build_graph(terrain, vec![jump]);
    for (limit, end, snaps) in [(2.0, "arrived", 1), (0.5, "stuck", 0), (0.0, "stuck", 0)] {
        let mut follower = sent(&graph, (20.0, 320.0), (101.0, 275.0));
        follower.set_snap_limit(limit);
        assert_eq!((finish(&mut follower, &graph).last(), follower.snaps()), (Some(&end), snaps), "{limit}");
    }
}

#[test]
fn a_follower_that_has_long_been_idle_sets_out_when_it_is_sent() {
    let (graph, mut planner) = (baked(gap()), Planner::new());
    let mut follower = Follower::new(&graph, (20.0, 320.0));
    for target in [360.0, 20.0] {
        for _ in 0..200 {
            follower.step(&graph, &mut planner);
        }
        assert_eq!(follower.state(), FollowerState::Idle);
        follower.set_target((target, 320.0));
        assert_eq!(finish(&mut follower, &graph).last(), Some(&"arrived"));
        follower.clear_target();
    }
}

#[test]
fn a_snapshot_carries_on_identically_in_each_kind_of_format() {
    let (graph, mut planner) = (baked(gap()), Planner::new());
    let mut follower = sent(&graph, (20.0, 320.0), (360.0, 320.0));
    while !follower.state().has_stopped() || follower.state() == FollowerState::Idle {
        let json = serde_json::to_value(&follower).unwrap();
        assert!(json["snapshot"]["V3"].is_object(), "{json}");
        let copies: [Follower; 3] = [
            serde_json::from_value(json).unwrap(),
            ron::from_str(&ron::to_string(&follower).unwrap()).unwrap(),
            postcard::from_bytes(&postcard::to_allocvec(&follower).unwrap()).unwrap(),
        ];
        let ending = |mut follower: Follower| (finish(&mut follower, &graph), *follower.body());
        let expected = ending(follower.clone());
        for copy in copies {
            assert_eq!(ending(copy), expected);
        }
        follower.step(&graph, &mut planner);
    }
}
