//! Switches that would shut a body's own way.

use super::reacting::{DRIVERS, Driver, End, FLOOR, door, graph, lever, trip};
use crate::formats::built_in_profiles;
use crate::nav::{FollowerState, Graph, build_graph};
use crate::sim::Profile;

const ENDS: [(f64, f64); 2] = [(60.0, 400.0), (850.0, 400.0)];
/// Two shores, and a bridge that is there while `g0` is shut.
const BRIDGE: &str = "Rect(x: 0, y: 400, w: 400, h: 32), Rect(x: 400, y: 400, w: 300, h: 8, gate: \"g0\"), \
    Rect(x: 700, y: 400, w: 200, h: 32),";

/// A door that is there while its gate is open.
fn shutter(x: i32, gate: usize) -> String {
    door(x, gate).replace("\"g", "\"!g")
}

fn arrives_with_the_gate_shut(graph: &Graph, driver: Driver) -> Result<(), String> {
    let End { state, trace, .. } = trip(graph, driver, ENDS);
    let (world, switch) = (graph.world(), graph.world().switches()[0].bounds());
    let touches = |feet| switch.is_entered_by(world.body_bounds(feet));
    let has_tripped = trace.iter().copied().any(touches);
    let is_good = state == FollowerState::Arrived && !has_tripped;
    is_good
        .then_some(())
        .ok_or(format!("{driver:?}: {state:?} at {:?}, tripped: {has_tripped}", trace.last()))
}

#[test]
fn a_switch_that_would_shut_the_way_is_not_touched() {
    let hall = format!("{FLOOR}, {}", shutter(600, 0));
    let gap = format!(
        "Rect(x: 0, y: 400, w: 300, h: 32), Rect(x: 350, y: 400, w: 550, h: 32), {}",
        shutter(600, 0)
    );
    let row = String::from_iter((0..6).map(|gate| shutter(550 + 50 * gate as i32, gate)));
    let cases = [
        ("before a door", lever(300, 0, ""), hall.clone()),
        ("at a door", lever(585, 0, ""), hall.clone()),
        ("for a long while", lever(300, 0, "for_ticks: 900"), hall.clone()),
        ("before a bridge", lever(200, 0, ""), BRIDGE.into()),
        ("at a bridge", lever(390, 0, ""), BRIDGE.into()),
        ("on a bridge", lever(550, 0, "for_ticks: 60"), BRIDGE.into()),
        ("at a take-off", lever(295, 0, ""), gap.clone()),
        ("at a landing", lever(362, 0, "size: (16, 8)"), gap.clone()),
        ("over a gap", "(at: (335, 330), gate: \"g0\")".into(), gap),
        ("beside another", lever(300, 0, "") + &lever(316, 1, ""), hall.clone() + &shutter(700, 1)),
        ("on the way to a lever", lever(300, 0, "") + &lever(400, 1, ""), hall.clone() + &door(700, 1)),
        (
            "with a long way round",
            lever(300, 0, ""),
            "Rect(x: 0, y: 400, w: 900, h: 32), Rect(x: 600, y: 300, w: 16, h: 100, gate: \"!g0\"), \
            Rect(x: 0, y: 350, w: 40, h: 8), Rect(x: 60, y: 300, w: 700, h: 8)"
                .into(),
        ),
        (
            "too wide to jump, under a shelf",
            lever(300, 0, "size: (200, 8)"),
            hall + "Rect(x: 170, y: 360, w: 260, h: 4, kind: OneWay)",
        ),
        (
            "six in a row",
            String::from_iter((0..6).map(|gate| lever(120 + 70 * gate as i32, gate, ""))),
            format!("{FLOOR}, {row}"),
        ),
    ];
    let mut failures = Vec::new();
    for (name, switches, shapes) in cases {
        let graph = graph(&Profile { margin: 0.02, ..Profile::default() }, &switches, &shapes);
        for driver in DRIVERS {
            failures
                .extend(arrives_with_the_gate_shut(&graph, driver).err().map(|why| format!("{name}, {why}")));
        }
    }
    assert!(failures.is_empty(), "{failures:#?}");
}

#[test]
fn every_walker_hops_a_switch() {
    for profile in built_in_profiles().iter().filter(|profile| !profile.flies()) {
        let graph = graph(profile, "(at: (200, 398), size: (8, 4), gate: \"g0\")", BRIDGE);
        for driver in DRIVERS {
            assert_eq!(arrives_with_the_gate_shut(&graph, driver), Ok(()), "{}", profile.name);
        }
    }
}

#[test]
fn a_switch_is_hopped_only_where_it_would_do_harm() {
    let graph = graph(&Profile::default(), &lever(200, 0, ""), BRIDGE);
    for (driver, ends) in DRIVERS.into_iter().zip([[ENDS[1], ENDS[0]], [ENDS[0], (350.0, 400.0)]]) {
        let End { state, trace, .. } = trip(&graph, driver, ends);
        assert!(state == FollowerState::Arrived && trace.iter().all(|feet| feet.y > 399.0), "{driver:?}");
    }
}

#[test]
fn a_switch_that_nothing_clears_leaves_no_route() {
    let graph = graph(&Profile::default(), "(at: (200, 300), size: (8, 200), gate: \"g0\")", BRIDGE);
    assert_eq!(DRIVERS.map(|driver| trip(&graph, driver, ENDS).state), [FollowerState::NoRoute; 2]);
}

#[test]
fn a_lever_that_only_opens_a_door_gets_no_hop() {
    let graph = graph(&Profile::default(), &lever(200, 0, ""), &format!("{FLOOR}, {}", door(600, 0)));
    assert!(graph.edges().iter().all(|edge| edge.from.node != edge.to.node));
}

#[test]
fn a_window_that_is_cut_to_clear_a_switch_stays_as_it_is_in_the_next_graph() {
    let graph = graph(&Profile::default(), &lever(200, 0, ""), BRIDGE);
    assert_eq!(build_graph(graph.terrain.clone(), graph.edges().to_vec()).edges(), graph.edges());
}
