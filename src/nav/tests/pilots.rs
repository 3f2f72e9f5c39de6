//! Pilots on bodies that our own physics moves, though not always as their profile says.

use std::sync::Arc;

use crate::author::{ProvenGraph, bake_all, retargeted, verify};
use crate::formats::{Export, ExportFile, Level, PlacedLink, Recording, Syntax, built_in_profile};
use crate::nav::{
    EdgeKind, Follower, FollowerState, Graph, Pilot, Planner, Preview, Seen, Terrain, build_graph,
};
use crate::sim::scenes::{foreign_profiles, profiles, random_level, solid, transformed};
use crate::sim::{Body, Input, Profile, Rng, Shape, Stance, Vec2, World};

pub fn baked(level: &Level) -> Graph {
    Arc::unwrap_or_clone(ProvenGraph::all(level, &bake_all(level)).remove(0).graph)
}

pub fn level(profile: Profile, shapes: Vec<Shape>) -> Level {
    Level { shapes, profiles: vec![Profile { margin: 0.02, ..profile }.into()], ..Level::default() }
}

pub fn gap() -> Vec<Shape> {
    vec![solid(0, 320, 160, 32), solid(220, 320, 160, 32)]
}

pub struct Game<'a> {
    pub graph: &'a Graph,
    pub world: &'a World,
    pub body: Body,
    pub pilot: Pilot,
    pub planner: Planner,
    /// Each state that it has been in, in order.
    pub states: Vec<&'static str>,
}

impl<'a> Game<'a> {
    pub fn new(graph: &'a Graph, from: impl Into<Vec2>, to: impl Into<Vec2>) -> Self {
        let mut pilot = Pilot::new();
        pilot.set_target(to);
        let body = graph.terrain.body_near(from.into(), &Default::default());
        Self { graph, world: graph.world(), body, pilot, planner: Planner::new(), states: Vec::new() }
    }

    pub fn tick(&mut self) -> Input {
        let seen = Seen::new(self.body.position, self.body.velocity, self.body.stance);
        let input = self.pilot.step(self.graph, &mut self.planner, seen);
        self.world.step(&mut self.body, input);
        self.states.push(self.pilot.state().label());
        self.states.dedup();
        input
    }

    /// Runs until `is_done` or the pilot stops.
    pub fn until(&mut self, is_done: impl Fn(&Self) -> bool) -> FollowerState {
        for _ in 0..6000 {
            self.tick();
            if is_done(self) || self.pilot.state().has_stopped() {
                break;
            }
        }
        self.pilot.state()
    }

    pub fn finish(&mut self) -> FollowerState {
        self.until(|_| false)
    }
}

#[test]
fn a_pilot_says_what_it_is_doing() {
    let graph = baked(&level(Profile::default(), gap()));
    let mut game = Game::new(&graph, (20.0, 320.0), (340.0, 320.0));
    game.finish();
    assert_eq!(game.states, ["walking", "lining up", "on an edge", "walking", "arrived"]);
    assert!((game.body.position.x - 340.0).abs() <= 2.0);
    assert!((0..200).all(|_| game.tick() == Input::NONE && game.pilot.state() == FollowerState::Arrived));
    game.pilot.clear_target();
    assert_eq!(game.finish(), FollowerState::Idle);
    game.body.stance = Stance::Dead;
    assert_eq!(game.finish(), FollowerState::Dead);
}

#[test]
fn with_no_route_it_stops_short_of_the_brink() {
    let graph = baked(&level(Profile::default(), vec![solid(0, 320, 160, 32), solid(500, 320, 160, 32)]));
    let mut game = Game::new(&graph, (20.0, 320.0), (600.0, 320.0));
    assert_eq!(game.finish(), FollowerState::NoRoute);
    assert!((game.body.position.x - 160.0).abs() <= 2.0);
}

#[test]
fn tolerances_scale_with_the_body() {
    for scale in [1.0 / 12.0, 8.0] {
        let graph =
            baked(&level(Profile::default().scaled(scale), transformed(&gap(), |point| point * scale)));
        for goal in [47.0, 340.0] {
            let mut game = Game::new(&graph, Vec2::new(24.0, 320.0) * scale, Vec2::new(goal, 320.0) * scale);
            assert_eq!(game.finish(), FollowerState::Arrived);
            assert!((game.body.position.x / scale - goal).abs() <= 2.0);
        }
    }
}

#[test]
#[ignore = "a long sweep"]
fn trips_on_random_levels_arrive_by_every_kind_of_edge() {
    let (mut trips, mut failures, mut kinds) = (0, Vec::new(), std::collections::BTreeSet::new());
    let all = profiles().into_iter().filter(|profile| profile.name != "sluggish").chain(foreign_profiles());
    for (seed, profile) in (0..27).zip(all.cycle()) {
        let mut rng = Rng::new(seed);
        let graph = baked(&level(profile, random_level(&mut rng)));
        let earlier = failures.len();
        for _ in 0..40 {
            let [from, to] = [(); 2].map(|()| {
                graph.nearest((rng.between(0.0, 480.0), rng.between(30.0, 320.0))).unwrap().position
            });
            let Some(route) = Planner::new().route(&graph, from, to) else { continue };
            let mut game = Game::new(&graph, from, to);
            trips += 1;
            match game.finish() {
                FollowerState::Arrived => {
                    kinds.extend(route.edges.iter().map(|&id| graph.edge(id).unwrap().kind))
                }
                state => failures.push(format!("seed {seed}: {from:?} to {to:?}: {state:?}")),
            }
        }
        assert!(
            failures.len() - earlier < 4,
            "one level loses a tenth of its trips: {:#?}",
            &failures[earlier..]
        );
    }
    assert!(
        trips > 700 && 100 * failures.len() <= trips,
        "{} of {trips} failed: {:#?}",
        failures.len(),
        failures
    );
    // No random level needs a dash or a wall jump. The lower of these shafts is crossed by one, and the taller climbed by
    // the other.
    for top in [120, 20] {
        let shaft =
            vec![solid(0, 320, 300, 32), solid(100, top, 40, 280 - top), solid(190, top, 110, 320 - top)];
        let (graph, to) =
            (baked(&level(built_in_profile("acrobat").unwrap(), shaft)), (250.0, f64::from(top)));
        assert_eq!(Game::new(&graph, (20.0, 320.0), to).finish(), FollowerState::Arrived);
        let route = Planner::new().route(&graph, (20.0, 320.0), to).unwrap();
        kinds.extend(route.edges.iter().map(|&id| graph.edge(id).unwrap().kind));
    }
    assert_eq!(kinds, EdgeKind::ALL.into());
}

#[test]
fn it_finds_its_way_after_a_knock() {
    let graph = baked(&level(Profile::default(), gap()));
    for (ticks, velocity) in
        [(10, (-60.0, -300.0)), (45, (90.0, -250.0)), (70, (-150.0, -200.0)), (120, (-200.0, -400.0))]
    {
        let mut game = Game::new(&graph, (20.0, 320.0), (340.0, 320.0));
        for _ in 0..ticks {
            game.tick();
        }
        game.body.knock(velocity);
        assert_eq!(game.finish(), FollowerState::Arrived, "after {ticks} ticks");
    }
}

#[test]
fn it_hugs_a_target_that_moves() {
    let graph = baked(&level(
        Profile::default(),
        Export::load("examples/mill.graph.json").unwrap().shapes().to_vec(),
    ));
    let (mut quarry, mut rng) = (Follower::new(&graph, (72.0, 432.0)), Rng::new(3));
    let (mut game, mut follower) =
        (Game::new(&graph, (300.0, 432.0), (72.0, 432.0)), Follower::new(&graph, (300.0, 432.0)));
    let (mut planner, mut near) = (Planner::new(), [0, 0]);
    for tick in 0..24_000 {
        if tick % 400 == 0 {
            quarry.set_target((rng.between(0.0, 800.0), rng.between(100.0, 450.0)));
        }
        quarry.step(&graph, &mut planner);
        let target = quarry.body().position();
        game.pilot.set_target(target);
        game.tick();
        follower.set_target(target);
        follower.step(&graph, &mut planner);
        for (near, body) in near.iter_mut().zip([&game.body, follower.body()]) {
            *near += usize::from(body.position.distance(target) < 100.0);
        }
        assert!(!game.body.is_dead(), "at tick {tick}");
    }
    assert!(
        near[1] > 12_000 && near[0] * 10 > near[1] * 9,
        "a pilot was near for {} ticks, and a follower for {}",
        near[0],
        near[1]
    );
}

#[test]
fn an_edge_that_keeps_failing_costs_more_and_is_given_up() {
    // The ledge is a full jump up, or two small ones by the block far to the left.
    let ledge = vec![solid(-400, 320, 800, 32), solid(-200, 264, 300, 8)];
    let with_block = [ledge.clone(), vec![solid(-260, 292, 30, 28)]].concat();
    let weak = Profile { jump_speed: 330.0, ..Profile::default() };
    for (shapes, end) in [(with_block, FollowerState::Arrived), (ledge, FollowerState::Stuck)] {
        let (graph, world) =
            (baked(&level(Profile::default(), shapes.clone())), World::new(&shapes, &[], &weak, 60));
        let mut game = Game { world: &world, ..Game::new(&graph, (200.0, 320.0), (50.0, 264.0)) };
        assert_eq!(game.finish(), end, "{:?}", game.states);
        assert!(game.states.iter().filter(|&&state| state == "on an edge").count() >= 3);
    }
}

/// Two floors that only a link joins, through an export.
fn with_portal() -> Graph {
    let portal = PlacedLink {
        gate: None,
        name: "portal".into(),
        from: (40.0, 320.0).into(),
        to: (600.0, 96.0).into(),
        ticks: 30,
        both_ways: true,
    };
    let level = Level {
        links: vec![portal],
        ..level(Profile::default(), vec![solid(0, 320, 160, 32), solid(500, 96, 160, 32)])
    };
    let text = ExportFile::new(&level, [&baked(&level)], false).write(Syntax::Json).unwrap();
    Export::parse(&text).unwrap().graph("runner").unwrap()
}

#[test]
fn a_follower_is_carried_along_a_link_either_way() {
    let (graph, mut planner) = (with_portal(), Planner::new());
    for (from, to) in [((140.0, 320.0), (520.0, 96.0)), ((520.0, 96.0), (140.0, 320.0))] {
        assert_eq!(planner.route(&graph, from, to).unwrap().cost, 30.0 + 180.0 / 2.5);
        let (mut follower, mut carried) = (Follower::new(&graph, from), 0);
        follower.set_target(to);
        for _ in 0..300 {
            follower.step(&graph, &mut planner);
            carried += usize::from(matches!(follower.state(), FollowerState::OnEdge(_)));
            follower = serde_json::from_str(&serde_json::to_string(&follower).unwrap()).unwrap();
        }
        assert_eq!((follower.state(), carried), (FollowerState::Arrived, 30));
        assert!(follower.body().position().distance(to.into()) <= 2.0);
    }
}

#[test]
fn a_pilot_names_its_link_and_waits_to_be_carried() {
    let graph = with_portal();
    for ticks in [1, 90] {
        let mut game = Game::new(&graph, (140.0, 320.0), (520.0, 96.0));
        let FollowerState::AtLink(id) = game.until(|game| game.pilot.edge().is_some()) else {
            panic!("{:?}", game.states)
        };
        let link = graph.edge(id).unwrap();
        assert!(link.name == "portal" && game.body.position.distance(link.from.position) <= 2.0);
        for tick in -60..=ticks {
            assert_eq!((game.tick(), game.pilot.state()), (Input::NONE, FollowerState::AtLink(id)));
            if tick > 0 {
                let share = f64::from(tick) / f64::from(ticks);
                game.body = Body::new(link.from.position + (link.to.position - link.from.position) * share);
            }
        }
        assert_eq!(game.finish(), FollowerState::Arrived);
    }
    let mut forgotten = Game::new(&graph, (140.0, 320.0), (520.0, 96.0));
    assert_eq!(forgotten.finish(), FollowerState::Stuck);
}

#[test]
fn a_ground_flag_that_comes_late_costs_no_further_jump() {
    let graph = baked(&level(Profile::default(), gap()));
    let (mut pilot, mut planner, mut body) =
        (Pilot::new(), Planner::new(), graph.terrain.body_near((20.0, 320.0).into(), &Default::default()));
    let (mut stance, mut jumps) = (body.stance, 0);
    pilot.set_target((340.0, 320.0));
    for _ in 0..200 {
        let seen = Seen::new(body.position, body.velocity, std::mem::replace(&mut stance, body.stance));
        jumps += usize::from(
            graph.world().step(&mut body, pilot.step(&graph, &mut planner, seen)).jumped.is_some(),
        );
    }
    assert_eq!((pilot.state(), jumps), (FollowerState::Arrived, 1));
}

#[test]
fn a_landing_that_slides_off_is_a_miss() {
    let shapes = vec![solid(-200, 320, 600, 32), solid(100, 270, 24, 50)];
    let graph = baked(&level(Profile::default(), shapes));
    let mut game = Game::new(&graph, (20.0, 320.0), (112.0, 270.0));
    for _ in 0..6000 {
        game.tick();
        if game.body.on_ground() && game.body.position.y < 300.0 {
            game.tick();
            game.body.knock((-500.0, -60.0));
        }
    }
    assert_eq!(game.pilot.state(), FollowerState::Stuck);
}

/// Most engines apply gravity in the tick in which a body walks off a ledge, and a round foot leaves it sooner still.
#[test]
fn an_air_jump_after_a_fall_keeps_its_height_in_a_game_that_falls_sooner() {
    let profile = Profile { air_jumps: 1, coyote_ticks: 0, ..Profile::default() };
    let level = level(profile, vec![solid(0, 320, 100, 8), solid(190, 320, 100, 200)]);
    let terrain = Arc::new(Terrain::new(&level.shapes, &level.profiles[0].profile, 60));
    let inputs = "18 R, 60 RJ".parse().unwrap();
    let recording = Recording::draft("runner", Vec2::new(105.0, 320.0), 150.0, inputs);
    let edge = verify(&terrain, &retargeted(&terrain, recording)).outcome.unwrap();
    let lowest = edge.path(&terrain).iter().map(|feet| feet.y).fold(0.0, f64::max);
    let graph = build_graph(terrain, vec![edge]);

    let mut game = Game::new(&graph, (20.0, 320.0), (260.0, 320.0));
    game.until(|game| !game.body.on_ground());
    game.body.velocity.y += 4.0 * graph.profile().gravity * graph.profile().fall_gravity / 60.0;
    game.until(|game| game.body.velocity.y < 0.0);
    assert!(game.body.position.y < lowest + 4.0, "{:?} {lowest}", game.body);
    assert_eq!(game.finish(), FollowerState::Arrived);
}

#[test]
fn a_preview_is_the_trip_that_a_pilot_then_makes() {
    let graph = baked(&level(Profile::default(), gap()));
    let (from, start) = (Vec2::new(20.0, 320.0), graph.world().start());
    for target in [(100.0, 320.0), (340.0, 320.0), (340.0, 200.0), (600.0, 320.0), (300.0, 500.0)] {
        let preview = Pilot::preview(&graph, &mut Planner::new(), [from, target.into()], &start);
        let mut game = Game::new(&graph, from, target);
        assert_eq!(preview.is_some(), game.until(|_| false) == FollowerState::Arrived, "{target:?}");
        let Some(Preview { points, route }) = preview else { continue };
        assert!(
            points[0].distance(from) < 0.1 && points[points.len() - 1].distance(game.body.position) < 3.0
        );
        assert_eq!(points.iter().any(|point| point.y < 300.0), !route.edges.is_empty());
    }
}
