//! What the bake keeps: plain moves, the easy ones among them, within the designer's limits, and few.

use super::{level_of, proven_graph};
use crate::author::{Baking, Coverage, ProvenGraph, Reach, Trip, bake_all, why_not};
use crate::formats::{Level, Recordings};
use crate::nav::{BakeStyle, Edge, EdgeKind, Graph, Planner, build_graph};
use crate::sim::scenery::{cave, ladder, tower};
use crate::sim::scenes::{line, polygon, profiles, random_level, rect, solid};
use crate::sim::{Input, Kind, Profile, Rng, Shape};

fn baked(level: &Level) -> ProvenGraph {
    proven_graph(level, &bake_all(level))
}

fn turns(edge: &Edge) -> bool {
    [Input::LEFT, Input::RIGHT].iter().all(|&side| edge.inputs.iter().any(|input| input.has(side)))
}

fn arrives(graph: &Graph, from: (f64, f64), to: (f64, f64)) -> bool {
    let [from, to] = [from, to].map(|point| graph.nearest(point).unwrap());
    from.node != to.node
        && Trip::run(graph, &mut Planner::new(), (from, to), &graph.world().start(), Some(0.0)).arrived()
}

#[test]
fn a_plain_bake_just_climbs_a_ladder_and_the_fastest_jumps_onto_it() {
    let shapes =
        vec![solid(336, 464, 656, 80), solid(544, 192, 256, 32), rect(800, 192, 32, 272, Kind::Ladder)];
    let mut level = level_of(Profile::default(), shapes);
    let upward = |level: &Level| -> Vec<String> {
        let graph = baked(level).graph;
        graph
            .edges()
            .iter()
            .filter(|edge| edge.to.position.y < 200.0)
            .map(|edge| edge.inputs.to_string())
            .collect()
    };
    assert_eq!(upward(&level), ["204 U"]);
    level.bake.style = BakeStyle::Fastest;
    assert!(upward(&level).iter().all(|buttons| buttons.contains('J')));
}

#[test]
fn an_edge_turns_round_only_where_no_plainer_ones_connect() {
    let (mut turning, mut all) = (0, 0);
    for seed in 0..20 {
        let graph = baked(&level_of(Profile::default(), random_level(&mut Rng::new(seed)))).graph;
        let plain = build_graph(
            graph.terrain.clone(),
            graph.edges().iter().filter(|edge| !turns(edge)).cloned().collect(),
        );
        for edge in graph.edges().iter().filter(|edge| turns(edge)) {
            assert!(!plain.connected(edge.from.node, false)[edge.to.node.index()], "seed {seed}: {edge:?}");
            turning += 1;
        }
        all += graph.edges().len();
    }
    assert!(turning > 0 && turning * 20 < all, "{turning} of {all}");
}

#[test]
fn it_hops_spikes_under_a_ceiling_steps_up_in_a_tunnel_and_leaps_off_an_icy_slope() {
    let graph = |profile, shapes| baked(&level_of(profile, shapes)).graph;
    for ceiling in 56..=64 {
        let hall = vec![
            solid(0, 128, 216, 16),
            solid(0, ceiling - 16, 216, 16),
            rect(100, 112, 16, 16, Kind::Hazard),
        ];
        assert!(arrives(&graph(Profile::default(), hall), (20.0, 128.0), (190.0, 128.0)), "{ceiling}");
    }
    let tunnel =
        vec![solid(96, 80, 96, 16), solid(160, 64, 32, 16), solid(96, 0, 64, 48), solid(176, 0, 16, 64)];
    assert!(arrives(
        &graph(Profile { height: 14.0, ..Profile::default() }, tunnel),
        (120.0, 80.0),
        (168.0, 64.0)
    ));
    let icy = Profile { ground_accel: 300.0, ground_decel: 200.0, air_accel: 200.0, ..Profile::default() };
    let slope = vec![polygon(&[(0, 320), (48, 296), (48, 340), (0, 340)]), solid(150, 320, 200, 16)];
    assert!(arrives(&graph(icy, slope), (10.0, 315.0), (300.0, 320.0)));
}

fn assert_covers(seeds: std::ops::Range<u64>, profiles: &[Profile]) {
    let mut all = Coverage::default();
    for (profile, seed) in profiles.iter().flat_map(|profile| seeds.clone().map(move |seed| (profile, seed)))
    {
        all.add(profile, seed);
    }
    assert!(all.pairs > 200 && all.baked * 1000 >= all.pairs * 995, "{all:?}");
}

#[test]
#[ignore = "a long sweep"]
fn it_joins_what_random_play_does_in_a_few_tile_rooms() {
    assert_covers(1..3, &Coverage::profiles());
}

#[test]
#[ignore = "takes a minute or two"]
fn it_joins_what_random_play_does_in_many_tile_rooms() {
    assert_covers(3..15, &Coverage::profiles());
}

#[test]
#[ignore = "a long sweep"]
fn edges_grow_in_step_with_the_level_and_it_stays_connected() {
    for make in [tower, ladder, |size| cave(30, 4 * size, 2)] {
        let [small, large] = [20, 80].map(|size| baked(&level_of(Profile::default(), make(size))).graph);
        let each = |graph: &Graph| graph.edges().len() as f64 / graph.nodes().len() as f64;
        assert!(
            each(&large) <= 1.3 * each(&small) && each(&large) < 6.0,
            "{} and {}",
            each(&small),
            each(&large)
        );
    }
    for (shapes, bottom) in [(tower(80), 3840.0), (ladder(80), 6400.0)] {
        let graph = baked(&level_of(Profile::default(), shapes)).graph;
        assert!(arrives(&graph, (40.0, bottom), (40.0, 0.0)) && arrives(&graph, (40.0, 0.0), (40.0, bottom)));
    }
}

#[test]
fn no_edge_makes_a_move_that_is_left_out() {
    let mut level = level_of(Profile::default(), ladder(2));
    level.shapes.push(line(&[(0, 120), (60, 120)], Kind::OneWay));
    for (kind, button) in
        [(EdgeKind::Jump, Input::JUMP), (EdgeKind::Climb, Input::UP), (EdgeKind::Drop, Input::DOWN)]
    {
        let uses = |level: &Level| baked(level).sound().any(|edge| edge.kind == kind);
        level.bake.without.clear();
        assert!(uses(&level), "{kind:?}");
        level.bake.without.insert(kind);
        assert!(!uses(&level) && baked(&level).sound().count() > 2, "{kind:?}");
        let presses =
            |edge: &Edge| edge.inputs.iter().any(|input| input.has(button) && !input.has(Input::DOWN));
        assert!(!baked(&level).sound().any(presses), "{kind:?}");
    }
}

#[test]
fn no_edge_falls_further_than_max_drop_but_a_ladder_is_no_fall() {
    let profile = Profile { max_drop: 70.0, ..Profile::default() };
    for seed in 0..6 {
        let mut shapes = random_level(&mut Rng::new(seed));
        shapes.retain(|shape| shape.kind != Kind::Ladder);
        let longest = |proven_graph: &ProvenGraph| {
            let drop = |path: &[crate::sim::Vec2]| {
                path[path.len() - 1].y - path.iter().map(|p| p.y).fold(f64::MAX, f64::min)
            };
            proven_graph
                .edges
                .values()
                .filter(|(_, verdict)| verdict.outcome.is_ok())
                .map(|(_, verdict)| drop(&verdict.path))
                .fold(0.0, f64::max)
        };
        let (free, limited) =
            (level_of(Profile::default(), shapes.clone()), level_of(profile.clone(), shapes));
        assert!(
            longest(&baked(&free)) > 70.0 && (1.0..=70.0).contains(&longest(&baked(&limited))),
            "seed {seed}"
        );
        let old = proven_graph(&limited, &bake_all(&free));
        assert!(
            longest(&old) <= 70.0 && old.broken().all(|(_, fault)| fault.to_string().contains("max_drop"))
        );
    }
    assert!(arrives(&baked(&level_of(profile, ladder(3))).graph, (40.0, 0.0), (40.0, 240.0)));
}

#[test]
fn with_a_margin_every_edge_that_is_not_tight_lands_for_a_weaker_and_a_stronger_body() {
    let mut broken = [0, 0];
    for (seed, (index, margin)) in
        (0..6).flat_map(|seed| [0.0, 0.08].into_iter().enumerate().map(move |m| (seed, m)))
    {
        let level = level_of(Profile { margin, ..Profile::default() }, random_level(&mut Rng::new(seed)));
        let mut recordings = bake_all(&level);
        recordings.edges.retain(|recording| !recording.is_tight);
        assert!(recordings.edges.len() > 5);
        for share in [0.92, 1.08] {
            let other = Profile { run_speed: 150.0 * share, jump_speed: 400.0 * share, ..Profile::default() };
            broken[index] += ProvenGraph::new(&level, &other, &recordings, None).broken_count();
        }
    }
    assert!(broken[0] > 20 && broken[1] == 0, "{broken:?}");
}

#[test]
fn with_a_margin_it_lands_well_clear_of_the_lip() {
    let shapes = vec![solid(0, 320, 160, 32), solid(250, 320, 160, 32)];
    let graph = baked(&level_of(Profile { margin: 0.05, ..Profile::default() }, shapes)).graph;
    let landings = Vec::from_iter(graph.edges().iter().map(|edge| edge.to.position.x));
    assert!(landings.len() == 2 && landings[0] >= 256.0 && landings[1] <= 154.0, "{landings:?}");
}

#[test]
#[ignore = "a long sweep"]
fn a_game_bakes_what_the_tool_does_however_it_slices_the_work() {
    for (seed, profile) in (0..).zip(profiles()).filter(|(_, profile)| profile.name != "acrobat") {
        let level = level_of(profile.clone(), random_level(&mut Rng::new(seed)));
        let (mut baking, mut slices) = (Baking::new(&level.shapes, &profile, 60).unwrap(), 1);
        while baking.advance(3000).is_none() {
            slices += 1;
        }
        assert!(slices > 20);
        for graph in [baking.advance(0).unwrap(), Graph::bake(&level.shapes, &profile, 60).unwrap()] {
            let facts = |graph: &Graph| {
                Vec::from_iter(graph.edges().iter().map(|e| (e.id, e.from, e.to, e.inputs.clone(), e.cost)))
            };
            let tools = proven_graph(&level, &bake_all(&level).counted_from_one());
            assert_eq!(facts(&graph), facts(&tools.graph), "{}", profile.name);
        }
    }
    let error =
        |shape, profile| Graph::bake(&[solid(0, 0, 9, 9), shape], &profile, 60).unwrap_err().to_string();
    assert!(error(solid(0, 0, 0, 9), Profile::default()).starts_with("shape 1: `w` is 0"));
    assert!(
        error(solid(0, 0, 9, 9), Profile { gravity: f64::NAN, ..Profile::default() })
            .contains("`gravity` is NaN")
    );
}

#[test]
fn why_not_names_the_obstacle() {
    let answer = |level: &Level, from: (f64, f64), to: (f64, f64)| {
        let proven_graph = proven_graph(level, &Recordings::default());
        let [from, to] = [from, to].map(|point| proven_graph.graph.nearest(point).unwrap().node);
        why_not(&proven_graph, from, to).unwrap().to_string()
    };
    let with = |more: &[Shape]| level_of(Profile::default(), [&[solid(0, 320, 400, 32)], more].concat());
    let (left, right) = ((50.0, 320.0), (350.0, 320.0));
    assert_eq!(
        answer(&with(&[solid(180, 0, 32, 304)]), left, right),
        "the opening at (181, 312) is 16 px high, and the body is 24 px tall"
    );
    assert!(answer(&with(&[solid(180, 0, 32, 320)]), left, right).starts_with("a wall at (180, "));
    assert!(
        answer(&with(&[rect(180, 0, 32, 320, Kind::Hazard)]), left, right).starts_with("a hazard at (180, ")
    );

    let capped = with(&[solid(0, 150, 400, 16), rect(100, 166, 16, 154, Kind::Ladder)]);
    let words = "the ladder at (108, 150) is capped by the solid floor of node 0";
    assert_eq!(answer(&capped, left, (50.0, 150.0)), words);
    let listed = |level: &Level| {
        Vec::from_iter(Reach::new(level, &baked(level)).capped_ladders.iter().map(ToString::to_string))
    };
    assert_eq!(listed(&capped), [words]);
    assert!(
        listed(&with(&[rect(0, 150, 400, 16, Kind::OneWay), rect(100, 150, 16, 170, Kind::Ladder)]))
            .is_empty()
    );

    let mut ledge = with(&[solid(0, 100, 100, 16)]);
    ledge.profiles[0].profile.max_drop = 100.0;
    assert_eq!(
        answer(&ledge, (50.0, 100.0), right),
        "it would fall 220 px, further than the profile's `max_drop`"
    );
    let mut step = with(&[solid(300, 290, 100, 30)]);
    step.bake.without.insert(EdgeKind::Jump);
    assert!(answer(&step, left, (350.0, 290.0)).contains("a jump, which the bake's settings rule out"));
}

#[test]
fn a_ladder_is_climbed_past_a_ledge_that_could_only_leap_onto_it() {
    for margin in [0.0, 0.2, 0.5] {
        let mut shapes = vec![solid(0, 320, 200, 16), rect(20, 20, 16, 300, Kind::Ladder)];
        shapes.extend([
            line(&[(0, 20), (100, 20)], Kind::OneWay),
            line(&[(70, 270), (160, 270)], Kind::OneWay),
        ]);
        let graph = baked(&level_of(Profile { margin, ..Profile::default() }, shapes)).graph;
        assert!(
            graph.edges().iter().any(|edge| edge.inputs.to_string() == "225 U"),
            "{margin}: {:?}",
            graph.edges()
        );
    }
}

#[test]
fn it_wall_jumps_out_of_a_deep_shaft_and_makes_the_shortest_hop() {
    let shaft = vec![solid(0, 0, 100, 1200), solid(132, 0, 100, 1200), solid(0, 1200, 232, 16)];
    let graph = baked(&level_of(Profile { wall_jump_speed: 380.0, ..Profile::default() }, shaft)).graph;
    assert!(arrives(&graph, (116.0, 1200.0), (50.0, 0.0)));
    let hall = vec![solid(0, 320, 400, 16), solid(0, 264, 400, 16), rect(200, 314, 7, 6, Kind::Hazard)];
    assert!(arrives(&baked(&level_of(Profile::default(), hall)).graph, (20.0, 320.0), (300.0, 320.0)));
}
