use crate::nav::Terrain;
use crate::nav::surface_under;
use crate::sim::scenes::{
    line, points, polygon, profiles, random_inputs, random_level, rect, solid, transformed,
};
use crate::sim::{Body, Input, Kind, Profile, Rng, Shape, Side, Vec2};

fn terrain(shapes: &[Shape]) -> Terrain {
    Terrain::new(shapes, &Profile::default(), 60)
}

/// Each node's left and right ends, to a tenth of a pixel.
fn spans(shapes: &[Shape]) -> Vec<[Vec2; 2]> {
    terrain(shapes)
        .nodes
        .iter()
        .map(|node| [node.left(), node.right()].map(|x| node.point_at(x).rounded(10.0)))
        .collect()
}

fn span(left: (f64, f64), right: (f64, f64)) -> [Vec2; 2] {
    [left.into(), right.into()]
}

#[test]
fn a_node_overhangs_a_ledge_and_stops_at_a_wall() {
    assert_eq!(
        spans(&[solid(0, 320, 160, 32), solid(100, 200, 60, 120)])[0],
        span((-5.9, 320.0), (94.0, 320.0))
    );
}

#[test]
fn feet_float_above_a_slope_and_the_surface_is_beneath() {
    let hill = terrain(&[solid(0, 320, 300, 32), polygon(&[(100, 320), (200, 270), (300, 270), (300, 320)])]);
    let rounded = |line: &[Vec2]| line.iter().map(|p| p.rounded(1.0)).collect::<Vec<_>>();
    assert_eq!(rounded(&hill.nodes[0].points()), points(&[(-6, 320), (94, 320), (194, 270), (306, 270)]));
    let surface = surface_under(&hill.world, &hill.nodes[0]);
    assert_eq!(
        surface.iter().map(|line| rounded(line)).collect::<Vec<_>>(),
        [points(&[(0, 320), (100, 320), (200, 270), (300, 270)])]
    );
}

#[test]
fn buried_surfaces_and_lone_points_are_no_nodes() {
    assert_eq!(
        spans(&[
            solid(0, 0, 400, 400),
            solid(100, 100, 100, 100),
            line(&[(100, 300), (200, 300)], Kind::OneWay)
        ])
        .len(),
        1
    );
    assert!(
        spans(&[polygon(&[(0, 100), (10, 0), (20, 100)]), line(&[(100, 0), (100, 100)], Kind::Solid)])
            .is_empty()
    );
}

#[test]
fn a_crack_cuts_only_when_the_body_fits_in() {
    assert_eq!(
        [11, 13].map(|crack| spans(&[solid(0, 320, 100, 32), solid(100 + crack, 320, 100, 32)]).len()),
        [1, 2]
    );
}

#[test]
fn a_one_way_ramp_takes_the_node_and_leaves_the_floor_beneath_its_own() {
    let expected = [span((-5.9, 320.0), (205.9, 270.0)), span((94.1, 320.0), (405.9, 320.0))];
    for ramp in [&[(100, 320), (200, 270)][..], &[(200, 270), (196, 272), (150, 295), (104, 318), (100, 320)]]
    {
        assert_eq!(spans(&[solid(0, 320, 400, 32), line(ramp, Kind::OneWay)]), expected);
    }
}

#[test]
fn a_one_way_hill_or_a_ramp_off_a_ledge_is_one_node() {
    assert_eq!(
        spans(&[line(&[(0, 100), (40, 100), (70, 80), (100, 100), (130, 70), (200, 70)], Kind::OneWay)])
            .len(),
        1
    );
    assert_eq!(spans(&[solid(0, 320, 100, 32), line(&[(100, 320), (200, 270)], Kind::OneWay)]).len(), 1);
    assert_eq!(
        spans(&[
            solid(0, 320, 100, 32),
            line(&[(100, 318), (200, 318)], Kind::OneWay),
            solid(200, 320, 9, 9)
        ])
        .len(),
        1
    );
}

#[test]
fn only_the_top_of_a_tiled_ladder_is_a_node() {
    let tiles: Vec<Shape> = (0..6).map(|k| rect(0, 16 * k, 16, 16, Kind::Ladder)).collect();
    assert_eq!(spans(&tiles), [span((-5.9, 0.0), (21.9, 0.0))]);
}

#[test]
fn a_body_can_walk_each_node_end_to_end_both_ways() {
    let mut walked = 0;
    for seed in 0..700 {
        let far = Vec2::new(100_000.0, 100_000.0) * (seed % 2) as f64;
        let shapes = transformed(&random_level(&mut Rng::new(seed)), |p| p + far);
        let terrain = Terrain::new(&shapes, &profiles()[seed as usize % 7], 60);
        for (node, side) in terrain.nodes.iter().flat_map(|node| Side::BOTH.map(|side| (node, side))) {
            let mut body = terrain
                .world
                .stand(node.point_at(node.end(side.opposite())), 0.0, &terrain.world.start())
                .expect("a node's end is ground");
            // It brakes in time, so the last bit may be too short to take.
            while (node.end(side)
                - terrain.gait().braking_point(terrain.gait().next(body.pace(), Some(side))))
                * side.sign()
                > 0.0
            {
                let before = body.position;
                terrain.world.step(&mut body, Input::toward(Some(side)));
                assert!(body.on_ground() && body.position != before, "seed {seed}, {node:?}: {body:?}");
                assert_eq!(
                    terrain.node_under(&body, &Default::default()),
                    Some(node.id()),
                    "seed {seed}: {body:?}"
                );
            }
            while (node.end(side) - body.position.x) * side.sign() > terrain.gait().stride() {
                let before = body.position;
                terrain.world.step(&mut body, Input::toward(Some(side)));
                assert!(
                    body.on_ground() && body.position != before && node.gap(body.position).is_some(),
                    "seed {seed}: {body:?}"
                );
            }
            walked += 1;
        }
    }
    assert!(walked > 8000);
}

#[test]
fn wherever_a_body_can_walk_its_own_width_there_is_a_node() {
    for seed in 0..210 {
        let mut rng = Rng::new(seed);
        let terrain = Terrain::new(&random_level(&mut rng), &profiles()[seed as usize % 7], 60);
        let (mut body, mut off_nodes_from) = (Body::new((240.0, 30.0)), None);
        for input in random_inputs(&mut rng, 3000) {
            let events = terrain.world.step(&mut body, input);
            let is_off = body.on_ground()
                && !events.landed
                && terrain.node_under(&body, &Default::default()).is_none();
            off_nodes_from = off_nodes_from.or(Some(body.position.x)).filter(|_| is_off);
            assert!(
                off_nodes_from.is_none_or(|x| (x - body.position.x).abs() < terrain.profile().width + 0.1),
                "seed {seed}: {body:?}"
            );
        }
    }
}

#[test]
fn the_nearest_place_is_what_brute_force_finds() {
    let mut rng = Rng::new(3);
    for _ in 0..300 {
        let terrain = terrain(&random_level(&mut rng));
        let point = Vec2::new(rng.between(-900.0, 1400.0), rng.between(-600.0, 900.0));
        let nearest = terrain
            .nodes
            .iter()
            .map(|node| point.distance_to_path(&node.points()))
            .fold(f64::INFINITY, f64::min);
        assert!((terrain.nearest(point).unwrap().position.distance(point) - nearest).abs() < 0.05);
    }
}
