//! Nodes with no way back, in levels with gates and with ground that crumbles for good.

use std::sync::Arc;

use super::proven_graph;
use crate::author::{ProvenGraph, Reach, bake_all};
use crate::formats::{Level, Recordings};
use crate::nav::{NodeId, Planner};
use crate::sim::Rng;

const GATES: &str =
    r#"gates: [(name: "red"), (name: "rubble", force_ticks: 40), (name: "hatch", open: true)],"#;
/// A ledge with the start on it, and a pit beside that. A ladder leads out from the far end of a tunnel.
const PIT: &str = "Rect(x: 0, y: 0, w: 16, h: 336), Rect(x: 464, y: 0, w: 16, h: 336), Rect(x: 16, y: 0, w: 448, h: 16),
    Rect(x: 16, y: 320, w: 448, h: 16), Rect(x: 16, y: 160, w: 128, h: 160), Rect(x: 192, y: 160, w: 208, h: 96),
    Rect(x: 400, y: 160, w: 16, h: 160, kind: Ladder),";
const SHORES: &str = "Rect(x: 0, y: 160, w: 160, h: 16), Rect(x: 400, y: 160, w: 160, h: 16),";

fn level(links: &str, shapes: &str) -> Level {
    Level::read_alone(&format!(
        "(version: 2, start: (48, 160), {GATES} links: [{links}], shapes: [{shapes}])"
    ))
    .unwrap()
}

/// Returns none if the node at `point` is no trap. Otherwise, when it has a way back.
fn verdict(level: &Level, recordings: &Recordings, point: (f64, f64)) -> Option<String> {
    let proven_graph = proven_graph(level, recordings);
    let (reach, node) = (Reach::new(level, &proven_graph), proven_graph.graph.nearest(point).unwrap().node);
    assert!(!reach.unreachable.contains(&node));
    let group = reach.gated_traps.iter().find(|group| group.1.contains(&node));
    reach.traps.contains(&node).then(|| group.map_or("never".into(), |group| group.0.clone()))
}

#[test]
fn a_pit_is_a_trap_if_its_door_is_shut_and_cannot_be_forced() {
    for (gate, expected) in [
        ("red", Some("only while `red` is open")),
        ("!hatch", Some("only while `hatch` is shut")),
        ("rubble", None),
        ("hatch", None),
        ("!red", None),
    ] {
        let level = level("", &format!("{PIT} Rect(x: 304, y: 256, w: 16, h: 64, gate: {gate:?})"));
        assert_eq!(verdict(&level, &bake_all(&level), (220.0, 320.0)).as_deref(), expected, "{gate}");
    }
}

#[test]
fn the_way_back_is_judged_with_the_gates_as_the_way_in_leaves_them() {
    for (there, back, expected) in [
        ("red", "red", None),
        ("red", "!red", Some("only while `red` is shut")),
        ("rubble", "!rubble", Some("only while `rubble` is shut")),
        ("!hatch", "hatch", Some("only while `hatch` is open")),
        ("hatch", "red", Some("only while `red` is open")),
        ("hatch", "rubble", None),
    ] {
        let links = format!(
            "(from: (60, 160), to: (460, 160), ticks: 9, gate: {there:?}),
            (from: (500, 160), to: (100, 160), ticks: 9, gate: {back:?})"
        );
        let found = verdict(&level(&links, SHORES), &Recordings::default(), (500.0, 160.0));
        assert_eq!(found.as_deref(), expected, "in by {there}, back by {back}");
    }
}

#[test]
fn a_bridge_that_never_comes_back_makes_a_trap_whether_it_is_walked_or_jumped() {
    for after in [200, 60] {
        for (back, expected) in [(0, Some("never")), (180, None)] {
            let bridge =
                format!("Rect(x: 160, y: 160, w: 240, h: 8, crumble: (after: {after}, back: {back}))");
            let level = level("", &format!("{SHORES} {bridge}"));
            assert_eq!(verdict(&level, &bake_all(&level), (500.0, 160.0)).as_deref(), expected, "{bridge}");
        }
    }
}

#[test]
fn a_disabled_edge_is_no_way_back() {
    let level = level("", "Rect(x: 0, y: 160, w: 160, h: 16), Rect(x: 220, y: 160, w: 160, h: 16)");
    let mut recordings = bake_all(&level);
    assert_eq!(verdict(&level, &recordings, (300.0, 160.0)), None);
    for edge in recordings.edges.iter_mut().filter(|edge| edge.start.x > 200.0) {
        Arc::make_mut(edge).enabled = false;
    }
    assert_eq!(verdict(&level, &recordings, (300.0, 160.0)).as_deref(), Some("never"));
}

/// Islands, some with a door across them, and random links. No gate can be forced, so a trip changes nothing.
fn islands(rng: &mut Rng) -> Level {
    const USES: [&str; 4] = ["red", "!red", "hatch", "!hatch"];
    let (mut shapes, mut links) = (String::new(), String::new());
    for x in (0..4).map(|island| 500 * island) {
        shapes += &format!("Rect(x: {x}, y: 160, w: 200, h: 16),");
        if rng.chance(0.5) {
            shapes += &format!("Rect(x: {}, y: 0, w: 16, h: 160, gate: {:?}),", x + 92, USES[rng.below(4)]);
        }
    }
    for _ in 0..6 + rng.below(6) {
        let [from, to] = [(); 2].map(|()| 500 * rng.below(4) + [30, 170][rng.below(2)]);
        let gate = if rng.chance(0.5) { format!("gate: {:?}", USES[rng.below(4)]) } else { String::new() };
        links += &format!("(from: ({from}, 160), to: ({}, 160), ticks: 9, {gate}),", to + 5);
    }
    level(&links, &shapes)
}

#[test]
fn reach_agrees_with_routes_under_the_starting_gates() {
    let (mut traps, mut free, mut shut_out) = (0, 0, 0);
    for seed in 0..24 {
        let mut rng = Rng::new(seed);
        let level = islands(&mut rng);
        let mut recordings = bake_all(&level);
        for edge in &mut recordings.edges {
            Arc::make_mut(edge).enabled = rng.chance(0.9);
        }
        let proven_graph @ ProvenGraph { graph, .. } = &proven_graph(&level, &recordings);
        let (reach, state) = (Reach::new(&level, proven_graph), graph.world().start());
        let start = graph.terrain.start(level.start).unwrap();
        let is_gated = |id: NodeId| reach.gated.iter().any(|group| group.1.contains(&id));
        for node in graph.nodes().iter().filter(|node| node.is_plain()) {
            let (id, place) = (node.id(), node.place(node.length() / 2.0));
            let has_route = |from, to| Planner::new().route_between(graph, from, to, &state).is_some();
            let is_shut_out = reach.unreachable.contains(&id) || is_gated(id);
            assert_eq!(is_shut_out, !has_route(start, place), "seed {seed}, to node {id}");
            if is_shut_out {
                shut_out += 1;
                continue;
            }
            assert_eq!(reach.traps.contains(&id), !has_route(place, start), "seed {seed}, from node {id}");
            *(if reach.traps.contains(&id) { &mut traps } else { &mut free }) += 1;
        }
    }
    assert!(traps >= 10 && free >= 30 && shut_out >= 10, "{traps} traps, {free} free, {shut_out} shut out");
}

#[test]
fn a_timed_door_makes_a_trap_unless_it_has_a_switch_inside() {
    let reach = |switches: &str| {
        let shapes = "Rect(x: 0, y: 160, w: 600, h: 16), Rect(x: 400, y: 0, w: 16, h: 160, gate: \"red\")";
        let text =
            format!("(version: 3, start: (48, 160), {GATES} switches: [{switches}], shapes: [{shapes}])");
        let level = Level::read_alone(&text).unwrap();
        let proven_graph = proven_graph(&level, &bake_all(&level));
        let (reach, inside) =
            (Reach::new(&level, &proven_graph), proven_graph.graph.nearest((500.0, 160.0)).unwrap());
        (
            reach.gated.iter().any(|(_, nodes)| nodes.contains(&inside.node)),
            reach.traps.contains(&inside.node),
        )
    };
    let switch = |x, ticks| format!("(at: ({x}, 152), gate: \"red\", {ticks}),");
    assert_eq!(reach(&switch(20, "")), (false, false));
    assert_eq!(reach(&switch(20, "for_ticks: 300")), (false, true));
    assert_eq!(reach(&(switch(20, "for_ticks: 300") + &switch(550, "for_ticks: 300"))), (false, false));
    assert!(reach(&switch(20, "for_ticks: 30")).0, "no body is in time");
}

#[test]
fn a_switch_that_no_body_gets_to_is_named() {
    let switches = [152, 100, 20, 168].map(|y| format!("(at: (100, {y}), gate: \"red\"),")).concat();
    let text =
        format!("(version: 3, {GATES} switches: [{switches}], shapes: [Rect(x: 0, y: 160, w: 600, h: 16)])");
    let level = Level::read_alone(&text).unwrap();
    let reach = Reach::new(&level, &proven_graph(&level, &bake_all(&level)));
    assert_eq!(reach.far_switches, [(100.0, 20.0).into(), (100.0, 168.0).into()]);
}
