//! What a rebake says of the ways from the start.

use crate::author::{Bake, Progress, ProvenGraph, ReachChange, Trip, bake_all};
use crate::formats::Level;
use crate::nav::{NodeId, Planner};
use crate::sim::scenes::solid;
use crate::sim::{LevelState, Shape, Vec2};

const START: Vec2 = Vec2::new(20.0, 320.0);

fn level(shapes: Vec<Shape>) -> Level {
    Level { shapes, start: Some(START), ..Level::default() }
}

/// The change, and the graph after it.
fn rebake(old: &Level, new: &Level) -> (ReachChange, ProvenGraph) {
    let before = bake_all(old);
    let (bake, mut after) =
        (Bake::new(&ProvenGraph::all(new, &before)[0], None, &Progress::default()), before.clone());
    bake.unwrap().merge_into(&mut after);
    let after = ProvenGraph::all(new, &after).remove(0);
    (ReachChange::new(new, &before, &after), after)
}

/// The left ends of `nodes`, to the nearest 20 px.
fn places(graph: &ProvenGraph, nodes: &[NodeId]) -> Vec<i32> {
    nodes.iter().map(|&node| (graph.terrain().node(node).left() / 20.0).round() as i32 * 20).collect()
}

#[test]
fn a_lower_jump_makes_a_detour_that_takes_about_as_long_as_a_follower_does() {
    let ledge = Shape { kind: crate::sim::Kind::OneWay, ..solid(0, 260, 60, 8) };
    let old = level(vec![solid(0, 320, 700, 16), ledge, solid(80, 260, 520, 8), solid(640, 290, 60, 30)]);
    let mut new = old.clone();
    new.profiles[0].profile.jump_speed = 320.0;
    let (change, after) = rebake(&old, &new);
    let worst = change.further[0];
    assert_eq!((places(&after, &[worst.node]), &change.lost, &change.gained), (vec![0], &vec![], &vec![]));
    for (graph, seconds) in
        [(ProvenGraph::all(&old, &bake_all(&old)).remove(0), worst.before), (after, worst.after)]
    {
        let ends = [START, Vec2::new(30.0, 260.0)];
        let trip =
            Trip::between(&graph.graph, &mut Planner::new(), ends, &LevelState::default(), None).unwrap();
        assert!(trip.arrived() && (trip.inputs.len() as f64 / 60.0 - seconds).abs() < 1.0, "{seconds}");
    }
}

#[test]
fn nodes_are_lost_and_gained_however_the_level_is_changed() {
    let row = |lefts: &[i32]| Vec::from_iter(lefts.iter().map(|&x| solid(x, 320, 100, 16)));
    let (long, wall) = (solid(160, 320, 400, 16), solid(300, 100, 20, 220));
    for (what, old, new, lost, gained) in [
        ("nothing", row(&[0, 160, 320]), row(&[0, 160, 320]), vec![], vec![]),
        ("a nudge", row(&[0, 160, 320]), row(&[0, 164, 320]), vec![], vec![]),
        ("a stone taken", row(&[0, 160, 320, 480]), row(&[0, 320, 480]), vec![320, 480], vec![]),
        ("a stone added", row(&[0, 320]), row(&[0, 160, 320]), vec![], vec![160, 320]),
        (
            "one raised",
            row(&[0, 160]),
            vec![solid(0, 320, 100, 16), solid(160, 240, 100, 16)],
            vec![160],
            vec![],
        ),
        (
            "one thrown far",
            row(&[0, 160]),
            vec![solid(0, 320, 100, 16), solid(900, 0, 100, 16)],
            vec![900],
            vec![],
        ),
        (
            "one lowered by a pixel",
            row(&[0, 160]),
            vec![solid(0, 320, 100, 16), solid(160, 321, 100, 16)],
            vec![],
            vec![],
        ),
        ("one put on the other side", row(&[0, 160]), row(&[-160, 0]), vec![], vec![]),
        (
            "one raised a little",
            row(&[0, 160]),
            vec![solid(0, 320, 100, 16), solid(160, 300, 100, 16)],
            vec![],
            vec![],
        ),
        (
            "a wall",
            [row(&[0]), vec![long.clone()]].concat(),
            [row(&[0]), vec![long, wall]].concat(),
            vec![320],
            vec![],
        ),
    ] {
        let (change, after) = rebake(&level(old), &level(new));
        let found = (places(&after, &change.lost), places(&after, &change.gained), change.further);
        assert_eq!(found, (lost, gained, vec![]), "{what}");
    }
}
