//! The small levels with known answers in `tests/cases`, as given and written other ways.

use std::path::Path;

use super::{level_of, proven_graph};
use crate::author::{Trip, bake_all};
use crate::formats::{Level, read_profile, read_text};
use crate::nav::Planner;
use crate::sim::scenes::transformed;
use crate::sim::{Geometry, Profile, Shape, Vec2};

#[test]
fn every_case_has_its_nodes_and_its_route_however_it_is_placed() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases");
    let placings: [fn(Vec2) -> Vec2; 5] = [
        |p| p,
        |p| Vec2::new(-p.x, p.y),
        |p| Vec2::new(p.x, -p.y),
        |p| p + Vec2::new(100_000.0, -100_000.0),
        |p| Vec2::new(-77_777.7 - p.x, p.y + 0.1),
    ];
    let table = read_text(&folder.join("expected.tsv")).unwrap();
    assert_eq!(table.lines().count(), 20);
    for (row, (index, place)) in
        table.lines().skip(1).flat_map(|row| placings.iter().enumerate().map(move |p| (row, p)))
    {
        let [level, profile, nodes, from, to, route] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        let level = Level::read(&read_text(&folder.join(level)).unwrap(), |_| unreachable!()).unwrap();
        let profile =
            read_profile(&read_text(&folder.join(format!("profiles/{profile}.ron"))).unwrap()).unwrap();
        let gravity = profile.gravity * (place(Vec2::new(0.0, 1.0)).y - place(Vec2::ZERO).y).signum();
        let mut shapes = transformed(&level.shapes, place);
        if index % 2 == 1 {
            let as_polygon = |shape: &Shape| {
                if shape.geometry.is_closed() {
                    Geometry::Polygon(shape.geometry.vertices())
                } else {
                    shape.geometry.clone()
                }
            };
            shapes = shapes.iter().rev().map(|shape| Shape::new(as_polygon(shape), shape.kind)).collect();
        }
        let level = level_of(Profile { gravity, ..profile }, shapes);
        let graph = proven_graph(&level, &bake_all(&level)).graph;
        assert!(
            nodes == "-" || nodes == graph.nodes().len().to_string(),
            "{row}, placing {index}: {} nodes",
            graph.nodes().len()
        );
        if route != "-" {
            let [from, to] = [from, to].map(|text| {
                let (x, y) = text.split_once(',').unwrap();
                graph.nearest(place(Vec2::new(x.parse().unwrap(), y.parse().unwrap()))).unwrap()
            });
            let trip = Trip::run(&graph, &mut Planner::new(), (from, to), &graph.world().start(), Some(0.0));
            assert_eq!(
                (trip.route.is_some(), trip.arrived()),
                (route == "yes", route == "yes"),
                "{row}, placing {index}"
            );
        }
    }
}

#[test]
fn a_trips_arguments_are_safe_to_paste_into_a_shell() {
    let text = r#"(version: 2, gates: [(name: "$HOME door"), (name: "-x", open: true)], shapes: [Rect(x: 0, y: 0, w: 99, h: 9)])"#;
    let level = crate::formats::Level::read_alone(text).unwrap();
    let graph = crate::author::ProvenGraph::all(&level, &Default::default()).remove(0).graph;
    let mut state = graph.world().start();
    for (name, is_open) in [("$HOME door", true), ("-x", false)] {
        state.set_open(graph.world().gate(name).unwrap(), is_open);
    }
    let ends = [(9.0, 0.0).into(), (50.0, 0.0).into()];
    let trip =
        crate::author::Trip::between(&graph, &mut crate::nav::Planner::new(), ends, &state, None).unwrap();
    assert!(trip.arguments(&graph).ends_with(" --open '$HOME door' --shut=-x"));
}
