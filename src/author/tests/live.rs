//! Levels that a game changes in play. A bake from nothing is the judge.

use crate::author::{Baking, LiveGraph, Trip, crushed_lift};
use crate::formats::built_in_profile;
use crate::nav::{Edge, EdgeId, Follower, FollowerState, Graph, Origin, Pilot, Planner, Seen, build_graph};
use crate::sim::scenery::storeys;
use crate::sim::scenes::{rect, solid, typed};
use crate::sim::{Body, Geometry, Input, Kind, LevelState, Profile, Rng, Shape, Vec2};

fn live(shapes: &[Shape], profile: &Profile) -> LiveGraph {
    LiveGraph::new(Graph::bake(shapes, profile, 60).unwrap())
}

fn settle(graph: &mut LiveGraph) {
    assert!((0..100_000).any(|_| graph.rebake(5000)));
}

fn has_route(graph: &Graph, from: (f64, f64), to: (f64, f64)) -> bool {
    Planner::new().route(graph, from, to).is_some()
}

/// The ends and the buttons of the edges of `one` between whose nodes `other` has no way. They have the same nodes.
fn joined_only_by(one: &Graph, other: &Graph) -> Vec<String> {
    let is_own = |edge: &&Edge| !other.connected(edge.from.node, false)[edge.to.node.index()];
    let describe =
        |edge: &Edge| format!("{:?} to {:?}: {}", edge.from.position, edge.to.position, edge.inputs);
    one.edges().iter().filter(is_own).map(describe).collect()
}

/// A walled yard of 30 by 24 tiles, with rock in its lower half and ledges above.
fn quarry(rng: &mut Rng) -> Vec<Shape> {
    let mut shapes = vec![
        solid(-16, 0, 16, 400),
        solid(480, 0, 16, 400),
        solid(-16, 384, 512, 16),
        solid(0, 256, 480, 128),
    ];
    for _ in 0..5 {
        let (x, y, w) =
            (16 * rng.below(26) as i32, 16 * (2 + rng.below(13) as i32), 16 * (2 + rng.below(5) as i32));
        shapes.push(rect(x, y, w, 16, if rng.chance(0.3) { Kind::OneWay } else { Kind::Solid }));
    }
    shapes
}

/// Digs or builds beside a random node, or anywhere.
fn change(graph: &mut LiveGraph, rng: &mut Rng) {
    let node = &graph.nodes()[rng.below(graph.nodes().len())];
    let near = node.place(rng.between(0.0, node.length())).position
        + Vec2::new(rng.between(-40.0, 24.0), rng.between(-64.0, 16.0));
    let (extent, is_anywhere) = (graph.terrain.extent(), rng.chance(0.25));
    let anywhere =
        Vec2::new(rng.between(extent.min.x, extent.max.x), rng.between(extent.min.y, extent.max.y));
    let Vec2 { x, y } = if is_anywhere { anywhere } else { near }.rounded(1.0 / 16.0);
    let [w, h] = [3, 4].map(|most| 16.0 * (1 + rng.below(most)) as f64);
    let kind = rng.below(10);
    println!("change {kind}: {w} by {h} at ({x}, {y})");
    match kind {
        0..=4 => graph.erase(x, y, w, h).unwrap(),
        5 => drop(graph.add_shape(Shape::rect(x, y, 16.0, 2.0 * h, Kind::Ladder)).unwrap()),
        6 => drop(
            graph.add_shape(Shape::rect(x, y, w, 16.0, [Kind::OneWay, Kind::Hazard][rng.below(2)])).unwrap(),
        ),
        _ => drop(graph.add_shape(Shape::rect(x, y, w, h, Kind::Solid)).unwrap()),
    }
}

/// After each of `rounds` runs of changes, some of which come while a rebake is under way, the graph joins what a fresh bake
/// joins, and its edges work.
fn assert_keeps_up(shapes: &[Shape], profile: &Profile, seed: u64, rounds: usize) {
    let (mut graph, mut rng) = (live(shapes, profile), Rng::new(seed));
    for round in 0..rounds {
        for _ in 0..1 + rng.below(4) {
            change(&mut graph, &mut rng);
            graph.rebake([1, 8000, 60_000][rng.below(3)]);
        }
        settle(&mut graph);
        let fresh = Graph::bake(graph.shapes(), profile, 60).unwrap();
        assert_eq!(graph.nodes(), fresh.nodes(), "seed {seed}, round {round}");
        assert_eq!(joined_only_by(&fresh, &graph), [""; 0], "seed {seed}, round {round}");
        assert_eq!(joined_only_by(&graph, &fresh), [""; 0], "seed {seed}, round {round}");
        assert!(graph.edges().len() <= 2 * fresh.edges().len(), "seed {seed}, round {round}");
        for _ in 0..10 {
            let trip =
                Trip::random(&graph, &mut Planner::new(), &Trip::sources(&graph), &mut rng, None).unwrap();
            assert!(trip.arrived(), "seed {seed}, round {round}: {:?} {}", trip.end, trip.arguments(&graph));
        }
    }
}

#[test]
fn after_any_changes_the_graph_joins_what_a_fresh_bake_joins() {
    for seed in 0..3 {
        assert_keeps_up(&quarry(&mut Rng::new(seed)), &Profile::default(), seed, 4);
    }
}

#[test]
#[ignore = "a long sweep"]
fn after_many_changes_the_graph_joins_what_a_fresh_bake_joins() {
    for seed in 3..11 {
        let profile = built_in_profile(["runner", "brute"][seed as usize % 2]).unwrap();
        assert_keeps_up(&quarry(&mut Rng::new(seed)), &profile, seed, 6);
    }
}

#[test]
#[ignore = "a long sweep"]
fn after_changes_among_movers_the_graph_joins_what_a_fresh_bake_joins() {
    for seed in 0..3 {
        assert_keeps_up(&storeys(65, 20, [1, 1, 1], seed).concat(), &Profile::default(), seed, 3);
    }
}

#[test]
fn a_ledge_that_is_built_far_down_a_shaft_is_fallen_to() {
    let mut graph = live(&[solid(0, 0, 100, 16), solid(400, 1500, 100, 16)], &Profile::default());
    graph.add_shape(solid(110, 900, 60, 16)).unwrap();
    settle(&mut graph);
    assert!(has_route(&graph, (40.0, 0.0), (140.0, 900.0)));
}

#[test]
fn a_move_that_a_chain_stood_in_for_comes_back_when_the_chain_is_broken_far_away() {
    // The way onto the shelf is a leap that turns round its end, or the steps at the far end of the floor.
    let shapes =
        [solid(0, 320, 900, 16), solid(60, 262, 740, 8), solid(-16, 0, 16, 336), solid(820, 290, 60, 30)];
    let fresh = |graph: &LiveGraph| Graph::bake(graph.shapes(), &Profile::default(), 60).unwrap();
    let mut graph = live(&shapes, &Profile::default());
    graph.add_shape(solid(780, 0, 40, 320)).unwrap();
    settle(&mut graph);
    assert!(has_route(&graph, (400.0, 320.0), (400.0, 262.0)));
    assert!(joined_only_by(&fresh(&graph), &graph).is_empty());
}

/// Stones over a pit to a ferry, and far below them a floor to dig in.
fn two_places() -> Vec<Shape> {
    typed(
        "Rect(x: 100, y: 320, w: 100, h: 16), Rect(x: 250, y: 300, w: 60, h: 16), Rect(x: 360, y: 320, w: 120, h: 16), \
        Rect(x: 480, y: 320, w: 60, h: 8, motion: (keys: [(0, (0, 0)), (120, (240, 0)), (240, (0, 0))])), \
        Rect(x: 780, y: 320, w: 200, h: 16), Rect(x: -900, y: 900, w: 600, h: 160)",
    )
}

#[test]
fn edges_near_a_change_close_at_once_and_all_that_still_work_keep_their_ids_and_costs() {
    let mut graph = live(&two_places(), &Profile::default());
    let before = graph.edges().to_vec();
    let onto_stone = |edge: &&Edge| {
        edge.to.position.y == before.iter().map(|it| it.to.position.y).fold(f64::MAX, f64::min)
    };
    let near = before.iter().find(onto_stone).unwrap().id;
    graph.set_extra_cost(near, 50.0).unwrap();
    // A knob under the stone is in the way of nothing.
    graph.add_shape(solid(272, 316, 16, 4)).unwrap();
    assert!(graph.edge(near).is_none());
    assert!(
        before.iter().filter(|edge| edge.from.position.x > 700.0).all(|edge| graph.edge(edge.id).is_some())
    );
    graph.set_enabled(near, false).unwrap();
    settle(&mut graph);
    let facts = |edge: &Edge| (edge.inputs.clone(), edge.cost, edge.timing().cloned());
    assert!(before.iter().all(|edge| graph.edge(edge.id).map(facts) == Some(facts(edge))));
    let extra = graph.extra_costs.get(graph.index_of(near).unwrap());
    assert_eq!((extra.closed, extra.extra), (true, 50.0));
}

#[test]
fn bodies_that_a_change_does_not_concern_press_the_same_buttons() {
    let start = Graph::bake(&two_places(), &Profile::default(), 60).unwrap();
    let buttons = |clock: u64, is_pilot: bool, digs: bool| {
        let (mut graph, mut planner, mut level) =
            (LiveGraph::new(start.clone()), Planner::new(), LevelState::default().at(clock));
        let (mut follower, mut pilot) = (Follower::new_in(&graph, (120.0, 320.0), &level), Pilot::new());
        let (mut body, mut buttons): (Body, Vec<Input>) = (*follower.body(), Vec::new());
        follower.set_target((900.0, 320.0));
        pilot.set_target((900.0, 320.0));
        while ![follower.state(), pilot.state()].contains(&FollowerState::Arrived) {
            if digs && buttons.len() % 23 == 0 {
                graph
                    .erase(
                        -900.0 + (buttons.len() * 48 / 23 % 576) as f64,
                        900.0,
                        32.0,
                        16.0 + (buttons.len() / 8) as f64,
                    )
                    .unwrap();
            }
            graph.rebake(3000);
            buttons.push(match is_pilot {
                true => pilot.step_in(&graph, &mut planner, Seen::of(&body), &level),
                false => follower.step_in(&graph, &mut planner, &mut level).input,
            });
            graph.world().play(&mut body, buttons[buttons.len() - 1], &mut level);
            assert!(buttons.len() < 1500);
        }
        assert_eq!(graph.nodes().len() > start.nodes().len(), digs);
        buttons
    };
    for (clock, is_pilot) in [0, 70, 150].into_iter().flat_map(|clock| [(clock, false), (clock, true)]) {
        assert!(buttons(clock, is_pilot, true) == buttons(clock, is_pilot, false), "{clock}, {is_pilot}");
    }
}

#[test]
fn a_long_search_for_a_crossing_goes_on_through_a_change_on_every_tick() {
    let mut planning = 0;
    for seed in 0..4 {
        let start = Graph::bake(
            &[crushed_lift(seed).shapes, vec![solid(-3000, 320, 300, 16)]].concat(),
            &Profile::default(),
            60,
        )
        .unwrap();
        let shelf = start
            .nodes()
            .iter()
            .map(|node| node.place(node.length()).position)
            .min_by(|a, b| (a.y - a.x).total_cmp(&(b.y - b.x)));
        let states = |builds: bool| {
            let (mut graph, mut follower) =
                (LiveGraph::new(start.clone()), Follower::new(&start, (20.0, 320.0)));
            follower.set_target(shelf.unwrap());
            let step = |tick| {
                match tick % 2 {
                    0 if builds => drop(graph.add_shape(solid(-2900, 304, 16, 16)).unwrap()),
                    _ => graph.erase(-2900.0, 304.0, 16.0, 16.0).unwrap(),
                }
                (follower.step(&graph, &mut Planner::new()).input, follower.state())
            };
            Vec::from_iter((0..400).map(step))
        };
        let quiet = states(false);
        assert!(states(true) == quiet, "seed {seed}");
        planning += quiet.iter().filter(|(_, state)| *state == FollowerState::Planning).count();
    }
    assert!(planning > 4, "{planning}");
}

#[test]
fn a_follower_that_is_walled_in_sets_off_when_the_wall_is_dug_through_and_falls_when_its_floor_is() {
    let mut graph = live(&[solid(0, 320, 600, 100), solid(300, 0, 32, 320)], &Profile::default());
    let (mut follower, mut planner) = (Follower::new(&graph, (40.0, 320.0)), Planner::new());
    follower.set_target((560.0, 320.0));
    let mut run = |graph: &mut LiveGraph| {
        for _ in 0..600 {
            graph.rebake(5000);
            follower.step(graph, &mut planner);
        }
        (follower.state(), follower.body().position().rounded(0.1))
    };
    assert_eq!(run(&mut graph), (FollowerState::NoRoute, Vec2::new(290.0, 320.0)));
    graph.erase(260.0, 320.0, 120.0, 48.0).unwrap();
    assert_eq!(run(&mut graph), (FollowerState::Arrived, Vec2::new(560.0, 320.0)));
    graph.erase(500.0, 320.0, 100.0, 20.0).unwrap();
    assert_eq!(run(&mut graph), (FollowerState::Arrived, Vec2::new(560.0, 340.0)));
}

#[test]
fn a_flyer_goes_through_a_hole_as_it_is_dug_while_other_digging_goes_on() {
    let walls = [
        solid(-16, 0, 16, 400),
        solid(600, 0, 16, 400),
        solid(0, -16, 600, 16),
        solid(0, 400, 600, 400),
        solid(300, 0, 32, 400),
    ];
    let mut graph = live(&walls, &built_in_profile("bat").unwrap());
    let (mut bat, mut planner) = (Follower::new(&graph, (40.0, 320.0)), Planner::new());
    bat.set_target((560.0, 320.0));
    for tick in 0..900 {
        if tick == 300 {
            assert_eq!(bat.state(), FollowerState::NoRoute);
            graph.erase(300.0, 100.0, 32.0, 48.0).unwrap();
        } else if tick > 300 && tick % 7 == 0 {
            graph.erase(f64::from(tick % 560) + 8.0, 600.0, 8.0, 8.0).unwrap();
        }
        graph.rebake(5000);
        bat.step(&graph, &mut planner);
    }
    assert_eq!(bat.state(), FollowerState::Arrived);
}

#[test]
fn a_recorded_edge_and_a_link_come_back_when_what_broke_them_goes() {
    let shapes = [solid(0, 320, 100, 16), solid(160, 320, 100, 16), solid(900, 320, 100, 16)];
    let baked = Graph::bake(&shapes, &Profile::default(), 60).unwrap();
    let own = Edge {
        id: EdgeId(77),
        origin: Origin::Recorded,
        cost: baked.edges()[0].cost + 30.0,
        ..baked.edges()[0].clone()
    };
    let mut graph =
        LiveGraph::new(build_graph(baked.terrain.clone(), vec![own.clone()]).among(shapes.to_vec().into()));
    let link = graph.add_link((200.0, 320.0), (950.0, 315.0), 40).unwrap();
    assert!(has_route(&graph, (40.0, 320.0), (950.0, 320.0)));
    let wall = graph.add_shape(solid(120, 0, 16, 400)).unwrap();
    graph.remove_shape(2).unwrap();
    settle(&mut graph);
    assert_eq!((graph.edge(own.id), graph.edge(link)), (None, None));
    graph.remove_shape(wall).unwrap();
    graph.add_shape(shapes[2].clone()).unwrap();
    settle(&mut graph);
    assert_eq!(graph.edge(own.id).map(|edge| edge.cost), Some(own.cost));
    assert!(has_route(&graph, (40.0, 320.0), (950.0, 320.0)));
    graph.remove_link(link).unwrap();
    assert!(!has_route(&graph, (40.0, 320.0), (950.0, 320.0)) && graph.remove_link(own.id).is_err());
}

#[test]
fn an_area_that_is_added_costs_until_it_is_removed() {
    let profile = Profile { area_costs: [("mud".to_owned(), 3.0)].into(), ..Profile::default() };
    let mut graph = live(&[solid(0, 320, 900, 16), solid(0, 270, 900, 16)], &profile);
    let cost = |graph: &mut LiveGraph| {
        settle(graph);
        Planner::new().route(graph, (40.0, 320.0), (860.0, 320.0)).unwrap().cost
    };
    let plain = cost(&mut graph);
    let mud =
        graph.add_shape(Shape::area(Geometry::Rect { x: 400.0, y: 0.0, w: 100.0, h: 330.0 }, "mud")).unwrap();
    assert!(cost(&mut graph) > plain + 100.0 / graph.terrain.gait().stride());
    graph.remove_shape(mud).unwrap();
    assert_eq!(cost(&mut graph), plain);
}

#[test]
fn a_generated_level_has_gates_and_movers_and_takes_more_in_play() {
    let level = r#"{"tick_rate": 60, "gates": [{"name": "red", "open": true}], "shapes": [
        {"kind": "solid", "rect": [0, 320, 200, 16]}, {"kind": "solid", "rect": [100, 0, 16, 320], "gate": "red"},
        {"kind": "solid", "rect": [500, 320, 200, 16]}]}"#;
    let baked = Baking::parse(level, &Profile::default()).unwrap().advance(usize::MAX).unwrap();
    let mut graph = LiveGraph::new(baked);
    assert!(
        has_route(&graph, (40.0, 320.0), (180.0, 320.0)) && !has_route(&graph, (40.0, 320.0), (650.0, 320.0))
    );
    let ferry = r#"{"kind": "one_way", "rect": [200, 320, 60, 8], "motion": {"keys": [[0, [0, 0]], [120, [240, 0]], [240, [0, 0]]]}}"#;
    let index = graph.add_shape(ferry.parse().unwrap()).unwrap();
    settle(&mut graph);
    let ends = [(40.0, 320.0), (650.0, 320.0)].map(Vec2::from);
    assert!(
        Trip::between(&graph, &mut Planner::new(), ends, &graph.world().start(), None).unwrap().arrived()
    );
    graph.remove_shape(index).unwrap();
    settle(&mut graph);
    assert!(!has_route(&graph, (40.0, 320.0), (650.0, 320.0)));

    for (from, to, words) in [
        ("\"gate\":", "\"gait\":", "shape 1: there is no key `gait`"),
        ("\"gate\": \"red", "\"gate\": \"rde", "rde"),
        ("gates", "gate", "`gate`"),
        ("\"gate\": \"red\"", "\"cycle\": {\"on\": 5, \"off\": 5, \"phaes\": 2}", "`phaes`"),
    ] {
        let error = Baking::parse(&level.replace(from, to), &Profile::default()).unwrap_err();
        assert!(error.to_string().contains(words), "{error}");
    }
}

#[test]
fn a_bad_change_is_refused_by_name_and_changes_nothing() {
    let mut graph = live(&[solid(0, 320, 100, 16)], &Profile::default());
    let layout = graph.layout;
    let errors = [
        (graph.erase(0.0, 0.0, -1.0, 5.0), "a size above 0"),
        (graph.erase(f64::NAN, 0.0, 1.0, 5.0), "finite numbers"),
        (graph.add_shape(Shape::rect(0.0, f64::INFINITY, 1.0, 1.0, Kind::Solid)).map(drop), "the shape: "),
        (graph.remove_shape(1), "no shape 1"),
        (graph.add_link((0.0, 320.0), (500.0, 0.0), 10).map(drop), "no ground at (500, 0)"),
        (graph.add_link((0.0, 320.0), (50.0, 320.0), 0).map(drop), "from 1 to"),
    ];
    for (result, words) in errors {
        assert!(result.as_ref().is_err_and(|error| error.to_string().contains(words)), "{result:?}");
    }
    assert!(graph.layout == layout && graph.rebake(1));
    graph.erase(-1e300, -1e300, 1e308, 1e308).unwrap();
    settle(&mut graph);
    assert!(graph.nodes().is_empty());
}

#[test]
fn a_flyer_that_a_change_does_not_concern_presses_the_same_buttons() {
    let mut shapes = two_places();
    shapes.extend((0..6).map(|index| solid(200 + 110 * index, -200 + 300 * (index % 2), 16, 400)));
    let start = Graph::bake(&shapes, &built_in_profile("bat").unwrap(), 60).unwrap();
    let buttons = |digs: bool| {
        let (mut graph, mut planner, mut buttons) =
            (LiveGraph::new(start.clone()), Planner::new(), Vec::new());
        let mut bat = Follower::new(&graph, (120.0, 100.0));
        bat.set_target((900.0, 100.0));
        while bat.state() != FollowerState::Arrived {
            if digs && buttons.len() % 23 == 22 {
                graph.erase(-900.0 + buttons.len() as f64 / 2.0, 900.0, 8.0, 8.0).unwrap();
            }
            buttons.push(bat.step(&graph, &mut planner).input);
            assert!(buttons.len() < 1500);
        }
        assert_eq!(graph.shapes().len() > shapes.len(), digs);
        buttons
    };
    assert_eq!(buttons(true), buttons(false));
}

#[test]
fn a_follower_that_is_built_over_stays_above_a_thin_floor() {
    let slope = Shape::new(Geometry::Line(vec![(0.0, 340.0).into(), (400.0, 300.0).into()]), Kind::OneWay);
    for floor in [rect(0, 320, 400, 4, Kind::Solid), rect(0, 320, 400, 4, Kind::OneWay), slope] {
        for block in [solid(140, 240, 120, 80), solid(150, 220, 70, 100), solid(184, 304, 16, 16)] {
            let mut graph = live(&[floor.clone(), solid(0, 600, 400, 16)], &Profile::default());
            let (mut follower, mut planner) = (Follower::new(&graph, (200.0, 320.0)), Planner::new());
            graph.add_shape(block).unwrap();
            follower.set_target((20.0, 320.0));
            for _ in 0..200 {
                graph.rebake(5000);
                follower.step(&graph, &mut planner);
                assert!(follower.body().position().y <= 340.0, "{floor:?}: {:?}", follower.body());
            }
            assert!(!graph.world().is_buried(follower.body().position()), "{floor:?}");
        }
    }
}
