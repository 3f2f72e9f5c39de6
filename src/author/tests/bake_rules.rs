//! A drill and a bake in play keep to what the designer has said of a level's edges.

use std::sync::Arc;

use super::{level_of, proven_graph};
use crate::author::{Drill, LiveGraph, bake_all};
use crate::formats::{Export, ExportFile, Level, Recordings, Rejected, Syntax};
use crate::nav::{EdgeKind, Graph, Order, Planner, Seen};
use crate::sim::scenes::{rect, solid};
use crate::sim::{Body, Kind, Profile};

const LEFT: (f64, f64) = (20.0, 320.0);
const RIGHT: (f64, f64) = (360.0, 320.0);

/// Two floors, and over the left one a one-way shelf.
fn level() -> Level {
    let shapes = vec![solid(0, 320, 160, 32), solid(220, 320, 160, 32), rect(-40, 280, 90, 4, Kind::OneWay)];
    level_of(Profile::default(), shapes)
}

fn exported(level: &Level, recordings: &Recordings, syntax: Syntax) -> Graph {
    let text =
        ExportFile::new(level, [&*proven_graph(level, recordings).graph], false).write(syntax).unwrap();
    Export::parse(&text).unwrap().graph("runner").unwrap()
}

/// The level with its way back from the right floor disabled, and the same with it deleted.
fn without_a_way_back() -> [Graph; 2] {
    let (level, mut disabled) = (level(), bake_all(&level()));
    let mut deleted = disabled.clone();
    for edge in disabled.edges.iter_mut().filter(|edge| edge.start.x > 190.0) {
        Arc::make_mut(edge).enabled = false;
    }
    for edge in deleted.edges.extract_if(.., |edge| edge.start.x > 190.0) {
        deleted.rejected.push(Rejected { profile: edge.profile.clone(), start: edge.start, end: edge.end });
    }
    [exported(&level, &disabled, Syntax::Json), exported(&level, &deleted, Syntax::Ron)]
}

fn drilled(graph: &Graph) -> Graph {
    drill(graph, graph.profile()).graph().unwrap()
}

fn drill(graph: &Graph, profile: &Profile) -> Drill {
    let (mut drill, mut body) = (Drill::measured(graph, profile).unwrap(), Body::new(LEFT));
    loop {
        match drill.step(Seen::of(&body)) {
            Order::Press(buttons) => _ = graph.world().step(&mut body, buttons),
            Order::Place(feet) => body = Body::new(feet),
            Order::Done => return drill,
        }
    }
}

/// `graph` once it has caught up with a new box.
fn with_box(graph: &Graph, [x, y, w, h]: [i32; 4]) -> Graph {
    let mut live = LiveGraph::new(graph.clone());
    live.add_shape(solid(x, y, w, h)).unwrap();
    while !live.rebake(10_000) {}
    Graph::clone(&live)
}

fn ways(graph: &Graph) -> [bool; 2] {
    [(LEFT, RIGHT), (RIGHT, LEFT)].map(|(from, to)| Planner::new().route(graph, from, to).is_some())
}

#[test]
fn an_edge_that_was_taken_out_stays_out() {
    let on_the_right_floor = [290, 304, 16, 16];
    for graph in without_a_way_back() {
        let drilled = drilled(&graph);
        for later in [with_box(&graph, on_the_right_floor), with_box(&drilled, on_the_right_floor), drilled] {
            assert_eq!(ways(&later), [true, false]);
        }
    }
}

#[test]
fn other_ground_at_its_take_off_makes_another_move() {
    for graph in without_a_way_back() {
        assert_eq!(ways(&with_box(&graph, [196, 320, 24, 32])), [true, true]);
    }
}

#[test]
fn a_kind_of_move_that_is_ruled_out_stays_out() {
    let has_drops = |graph: &Graph| graph.edges().iter().any(|edge| edge.kind == EdgeKind::Drop);
    for is_allowed in [true, false] {
        let mut level = level();
        level.shapes[2] = rect(-200, 280, 800, 4, Kind::OneWay);
        level.bake.without.extend((!is_allowed).then_some(EdgeKind::Drop));
        let graph = exported(&level, &bake_all(&level), Syntax::Json);
        for later in [drilled(&graph), with_box(&graph, [60, 264, 16, 16])] {
            assert_eq!(has_drops(&later), is_allowed);
        }
    }
}

#[test]
fn a_drill_of_another_size_says_that_it_does_without_what_was_taken_out() {
    let [graph, _] = without_a_way_back();
    for (width, is_own) in [(12.0, true), (12.5, false)] {
        let drill = drill(&graph, &Profile { width, ..graph.profile().clone() });
        assert_eq!(drill.report().unwrap().contains("do not count, since that is 12 by 24 px"), !is_own);
        assert_eq!(ways(&drill.graph().unwrap()), [true, !is_own]);
    }
}
