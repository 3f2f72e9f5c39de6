use std::sync::Arc;

use super::goal::Destination;
use super::hierarchy::build::with_hierarchy;
use super::hierarchy::tables::Hierarchy;
use super::prices::Prices;
use crate::nav::graph::EdgeConditions;
use crate::nav::{
    Edge, EdgeId, EdgeKind, Follower, Graph, Origin, Place, Planner, RunUp, TakeOffWindow, Terrain,
    build_graph,
};
use crate::sim::scenery::cave;
use crate::sim::scenes::solid;
use crate::sim::{LevelState, Profile, Rng, Runs, Shape, Side, Surface};

fn random_place(terrain: &Terrain, rng: &mut Rng) -> Place {
    let node = rng.pick(&terrain.nodes).unwrap();
    // Round numbers make many routes tie.
    node.place(if rng.chance(0.5) { rng.between(0.0, node.length()) } else { 100.0 * rng.below(9) as f64 })
}

/// Long floors, with made-up edges between random places on them.
fn random_graph(rng: &mut Rng) -> Graph {
    let floors: Vec<Shape> = (0..2 + rng.below(7) as i32).map(|k| solid(0, 100 * k, 900, 10)).collect();
    let count = rng.below(30) as u32;
    graph_over(&floors, count, rng)
}

fn graph_over(floors: &[Shape], count: u32, rng: &mut Rng) -> Graph {
    let terrain = Terrain::new(floors, &Profile::default(), 60);
    let take_off_window =
        TakeOffWindow { run_up: RunUp::new(terrain.gait(), Side::Right, 0, 0), aim: 0.0, ends: [0.0; 2] };
    let edge = |id| {
        let (from, to, cost) =
            (random_place(&terrain, rng), random_place(&terrain, rng), 10.0 + 20.0 * rng.below(4) as f64);
        let (kind, origin, name) = (EdgeKind::Jump, Origin::Recorded, String::new());
        Edge {
            id: EdgeId(id),
            kind,
            origin,
            name,
            from,
            to,
            start_speed: 0.0,
            is_tight: false,
            inputs: Runs::default(),
            cost,
            link_path: None,
            conditions: EdgeConditions::default(),
            take_off_window,
        }
    };
    let edges = (0..count).map(edge).collect();
    build_graph(Arc::new(terrain), edges)
}

fn walk(from: Place, to: Place) -> f64 {
    if from.node == to.node { (from.position.x - to.position.x).abs() / 2.5 } else { f64::INFINITY }
}

/// Bellman-Ford over every pair of edges.
fn brute_force(graph: &Graph, costs: &[f64], from: Place, to: Place) -> f64 {
    let edges = graph.edges();
    let mut best: Vec<f64> =
        edges.iter().zip(costs).map(|(edge, cost)| walk(from, edge.from) + cost).collect();
    for _ in edges {
        for (a, b) in (0..edges.len()).flat_map(|a| (0..edges.len()).map(move |b| (a, b))) {
            best[b] = best[b].min(best[a] + walk(edges[a].to, edges[b].from) + costs[b]);
        }
    }
    edges.iter().zip(best).map(|(edge, cost)| cost + walk(edge.to, to)).fold(walk(from, to), f64::min)
}

#[test]
fn routes_cost_what_brute_force_finds_as_edges_are_closed_and_charged() {
    let (mut planner, mut found) = (Planner::new(), 0);
    for seed in 0..200 {
        let mut rng = Rng::new(seed);
        let mut plain = random_graph(&mut rng);
        let mut graph = with_hierarchy(plain.clone(), 2 + rng.below(12));
        let mut costs: Vec<f64> = graph.edges().iter().map(|edge| edge.cost).collect();
        let to = random_place(&graph.terrain, &mut rng);
        for _ in 0..10 {
            if let Some(edge) = rng.pick(graph.edges()).cloned().filter(|_| rng.chance(0.4)) {
                let (open, extra) = (rng.chance(0.5), rng.between(0.0, 200.0));
                for graph in [&mut graph, &mut plain] {
                    graph.set_enabled(edge.id, open).unwrap();
                    graph.set_extra_cost(edge.id, extra).unwrap();
                }
                costs[edge.id.0 as usize] = if open { edge.cost + extra } else { f64::INFINITY };
            }
            let from = random_place(&graph.terrain, &mut rng);
            let (route, expected) = (
                planner.route_between(&graph, from, to, &Default::default()),
                brute_force(&graph, &costs, from, to),
            );
            assert_eq!(
                route,
                Planner::new().route_between(&plain, from, to, &Default::default()),
                "seed {seed}: neither memory nor a hierarchy changes an answer"
            );
            assert_eq!(route.is_some(), expected.is_finite(), "seed {seed}");
            let Some(route) = route else { continue };
            let add = |(at, cost), id: &EdgeId| {
                (
                    graph.edge(*id).unwrap().to,
                    cost + walk(at, graph.edge(*id).unwrap().from) + costs[id.0 as usize],
                )
            };
            let (end, cost) = route.edges.iter().fold((from, 0.0), add);
            assert!(
                (route.cost - expected).abs() < 1e-6 && (cost + walk(end, to) - expected).abs() < 1e-6,
                "seed {seed}"
            );
            found += 1;
        }
    }
    assert!(found > 800);
}

#[test]
fn a_hierarchy_gives_the_routes_of_a_plain_search_in_baked_caves_with_belts() {
    let (state, mut long_routes) = (LevelState::default(), 0);
    for seed in 0..3 {
        let mut rng = Rng::new(seed);
        let mut shapes = cave(100, 30, seed);
        for shape in shapes.iter_mut().step_by(7) {
            shape.properties.surface = Surface::new(None, Some(40.0));
        }
        let baked = Graph::bake(&shapes, &Profile::default(), 60).unwrap();
        let mut plain = build_graph(baked.terrain.clone(), baked.edges().to_vec());
        let mut graph = with_hierarchy(plain.clone(), 8 << seed);
        assert!(
            graph.route_cache.get::<Hierarchy>().is_some() && plain.route_cache.get::<Hierarchy>().is_none()
        );
        let mut planners = [Planner::new(), Planner::new()];
        for _ in 0..60 {
            let to = random_place(&graph.terrain, &mut rng);
            let mut taken = Vec::new();
            let (_, upstream) = baked.flood(to.node, true, |_| true);
            for _ in 0..4 {
                let node = graph.terrain.node(*rng.pick(&upstream).unwrap());
                let from = node.place(rng.between(0.0, node.length()));
                let route = planners[0].route_between(&graph, from, to, &state);
                assert_eq!(route, planners[1].route_between(&plain, from, to, &state), "seed {seed}");
                taken.extend(route.iter().flat_map(|route| &route.edges));
                long_routes += usize::from(route.is_some_and(|route| route.edges.len() > 4));
            }
            let Some(&edge) = rng.pick(&taken) else { continue };
            // The last is more than the tables can add up exactly.
            let extra = *rng.pick(&[f64::INFINITY, 7.0, 7.0, 7.0, 7.0, 7.0, 7.0, 1e9 + 0.1]).unwrap();
            for graph in [&mut graph, &mut plain] {
                graph.set_extra_cost(edge, extra).unwrap();
            }
            if rng.chance(0.2) {
                for id in baked.edges().iter().map(|edge| edge.id) {
                    graph.set_extra_cost(id, 0.0).unwrap();
                    plain.set_extra_cost(id, 0.0).unwrap();
                }
            }
        }
    }
    assert!(long_routes > 100, "{long_routes}");
}

#[test]
fn closing_an_edge_redoes_only_tables_above_it() {
    let mut graph = with_hierarchy(Graph::bake(&cave(120, 40, 1), &Profile::default(), 60).unwrap(), 8);
    let original = graph.route_cache.get::<Hierarchy>().unwrap().clone();
    // Each half has at least a third of a district's edge ends.
    let deepest = (graph.ends.len() as f64).log(1.5) as usize;
    let mut counts = Vec::new();
    for id in Vec::from_iter(graph.edges().iter().map(|edge| edge.id)) {
        graph.set_enabled(id, false).unwrap();
        let mut hierarchy =
            original.repriced(Prices::new(&graph, &LevelState::default(), &[]).changed_costs(&graph));
        let mut count = 0;
        while hierarchy.is_stale() {
            hierarchy.redo_next(&graph.ends, &mut Vec::new());
            count += 1;
        }
        counts.push(count);
        graph.set_enabled(id, true).unwrap();
    }
    assert!(graph.ends.len() / 8 > 4 * deepest, "there are far more districts than that");
    assert!(counts.iter().all(|count| (1..=deepest).contains(count)), "{counts:?}");
    assert!(
        counts.iter().any(|&count| count <= 2),
        "a change that no route across its district feels goes no higher"
    );
}

#[test]
fn on_a_budget_a_closed_edge_of_a_big_graph_is_worked_round_over_several_ticks() {
    let rows =
        (0..4).flat_map(|row| (0..30).map(move |k| solid(104 * k + 52 * (row % 2), 320 - 44 * row, 52, 8)));
    let mut graph = with_hierarchy(Graph::bake(&Vec::from_iter(rows), &Profile::default(), 60).unwrap(), 64);
    let (from, to) = ((20.0, 320.0), (3040.0, 320.0));
    let closed = Planner::new().route(&graph, from, to).unwrap().edges[10];
    graph.set_enabled(closed, false).unwrap();
    let (mut follower, mut planner, mut ticks) = (Follower::new(&graph, from), Planner::new(), 0);
    follower.set_target(to);
    while ticks < 50 && follower.route().next().is_none() {
        planner.set_budget(1);
        follower.step(&graph, &mut planner);
        ticks += 1;
    }
    let route = Planner::new().route(&graph, from, to).unwrap().edges;
    assert!(ticks > 1 && !route.contains(&closed), "{ticks}");
    assert_eq!(Vec::from_iter(follower.route()), route);
}

#[test]
fn a_route_to_any_of_several_places_costs_the_least_that_brute_force_finds_to_one() {
    let (mut planner, mut ends_further_on) = (Planner::new(), 0);
    for seed in 0..200 {
        let mut rng = Rng::new(seed);
        let plain = random_graph(&mut rng);
        let graph = with_hierarchy(plain.clone(), 2 + rng.below(12));
        let costs = Vec::from_iter(graph.edges().iter().map(|edge| edge.cost));
        let mut to = Vec::from_iter((0..2 + rng.below(4)).map(|_| Destination {
            place: random_place(&graph.terrain, &mut rng),
            ticks: 40.0 * rng.below(3) as f64,
        }));
        to.sort_by_key(|end| end.place.node);
        for _ in 0..5 {
            let from = random_place(&graph.terrain, &mut rng);
            let each =
                Vec::from_iter(to.iter().map(|end| brute_force(&graph, &costs, from, end.place) + end.ticks));
            let least = each.iter().copied().fold(f64::INFINITY, f64::min);
            let route = planner.route_to_any(&graph, from, &to, &LevelState::default());
            assert_eq!(
                route,
                Planner::new().route_to_any(&plain, from, &to, &LevelState::default()),
                "seed {seed}"
            );
            let cost = route.map_or(f64::INFINITY, |route| route.cost);
            assert!(cost == least || (cost - least).abs() < 1e-6, "seed {seed}: {cost} {least}");
            ends_further_on += usize::from(least < each[0]);
        }
    }
    assert!(ends_further_on > 300, "{ends_further_on}");
}
