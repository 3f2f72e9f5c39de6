//! Levers that are hard to get to or to time, and lifts that are hard to board.

use super::courses::baked;
use super::reacting::{DRIVERS, Driver, End, FLOOR, LIFT, door, graph, lever, shaft, trip, trip_with};
use crate::author::{retargeted, verify};
use crate::formats::{Level, Recording, built_in_profile, built_in_profiles};
use crate::nav::{FollowerState, Planner, build_graph};
use crate::sim::{Body, GateId, Profile, Vec2};

#[test]
fn awkward_switches_and_lifts_are_got_past() {
    let hall = format!("{FLOOR}, {}", door(600, 0));
    let shutter = |x| door(x, 0).replace("\"g0", "\"!g0");
    let ferry = |x, way, starts: &str| {
        format!(
            "Rect(x: {x}, y: 400, w: 48, h: 8, motion: (keys: [(0, (0, 0)), (120, ({way}, 0)), (240, (0, 0))], {starts})),"
        )
    };
    let shores = |gap: i32| {
        format!("Rect(x: 0, y: 400, w: 300, h: 32), Rect(x: {}, y: 400, w: 400, h: 32),", 300 + gap)
    };
    let powered = shores(298) + &ferry(300, 250, "starts: Gate(\"g0\")");
    let aloft = |y| format!("(at: (108, {y}), gate: \"g0\", for_ticks: 500)");
    let cases = [
        (
            "a lever that shuts the next door",
            lever(400, 0, "for_ticks: 120"),
            format!("{FLOOR}, {}{}", door(450, 0), shutter(600)),
        ),
        ("a plate that shuts a door", lever(540, 0, "for_ticks: 90"), format!("{FLOOR}, {}", shutter(600))),
        (
            "a timed lever at the start",
            lever(200, 0, "for_ticks: 200") + &lever(20, 1, ""),
            format!("{hall}{}", door(700, 1)),
        ),
        (
            "a lever over a pit",
            "(at: (330, 340), gate: \"g0\", for_ticks: 200)".into(),
            shores(60) + "Rect(x: 760, y: 400, w: 140, h: 32)," + &door(500, 0),
        ),
        ("a plate on the lift", lever(324, 0, "for_ticks: 240"), powered.clone()),
        ("a lever that has to be held", lever(180, 0, "for_ticks: 300"), powered),
        (
            "a lever up a ladder",
            aloft(250),
            format!("{hall}Rect(x: 100, y: 220, w: 16, h: 180, kind: Ladder)"),
        ),
        (
            "a lever over a spring",
            aloft(250),
            format!("{hall}Rect(x: 100, y: 396, w: 16, h: 4, spring: (0, -600))"),
        ),
        (
            "a lever over a crumbling ledge",
            aloft(310),
            format!("{hall}Rect(x: 84, y: 355, w: 48, h: 8, crumble: (after: 40, back: 120))"),
        ),
        (
            "a lever beside a ladder",
            "(at: (140, 260), gate: \"g0\", for_ticks: 500)".into(),
            format!("{hall}Rect(x: 100, y: 220, w: 16, h: 180, kind: Ladder)"),
        ),
        (
            "a lever beside a spring",
            "(at: (150, 250), gate: \"g0\", for_ticks: 500)".into(),
            format!("{hall}Rect(x: 100, y: 396, w: 16, h: 4, spring: (0, -600))"),
        ),
        (
            "a lever up a ladder that another lets down",
            lever(300, 1, "") + &aloft(250),
            format!("{hall}Rect(x: 100, y: 220, w: 16, h: 180, kind: Ladder, gate: \"!g1\")"),
        ),
        (
            "a lever a jump above a crumbling ledge",
            aloft(280),
            format!("{hall}Rect(x: 84, y: 355, w: 48, h: 8, crumble: (after: 40, back: 120))"),
        ),
        (
            "a lever above two crumbling ledges",
            "(at: (444, 225), gate: \"g0\")".into(),
            format!(
                "{hall}Rect(x: 340, y: 350, w: 48, h: 8, crumble: (after: 30, back: 180)), \
                Rect(x: 420, y: 300, w: 48, h: 8, crumble: (after: 30, back: 180))"
            ),
        ),
        (
            "a lever that a lift passes",
            aloft(250),
            format!(
                "{hall}Rect(x: 84, y: 392, w: 48, h: 8, motion: ({}, starts: Ridden))",
                LIFT.replace("200", "120")
            ),
        ),
        (
            "a lever a jump above a running lift",
            aloft(250),
            format!("{hall}Rect(x: 84, y: 392, w: 48, h: 8, motion: ({}))", LIFT.replace("200", "90")),
        ),
        (
            "a lever far above where a lift starts",
            "(at: (108, 20), gate: \"g0\")".into(),
            format!(
                "Rect(x: 0, y: 400, w: 900, h: 32), Rect(x: 600, y: -400, w: 16, h: 800, gate: \"g0\"), \
                Rect(x: 84, y: 392, w: 48, h: 8, kind: OneWay, motion: ({}))",
                LIFT.replace("200", "300")
            ),
        ),
        (
            "a lever over a spring that another brings out",
            lever(300, 1, "") + &aloft(250),
            format!("{hall}Rect(x: 100, y: 396, w: 16, h: 4, spring: (0, -600), gate: \"!g1\")"),
        ),
        (
            "a lever above a ferry over a pit",
            "(at: (450, 345), gate: \"g0\")".into(),
            shores(298) + &ferry(300, 250, "") + &door(700, 0),
        ),
        (
            "a ridden ferry that meets one with power",
            lever(250, 0, ""),
            shores(508) + &ferry(300, 200, "starts: Ridden") + &ferry(760, -200, "starts: Gate(\"g0\")"),
        ),
        (
            "a ridden ferry that meets another",
            String::new(),
            shores(508) + &ferry(300, 200, "starts: Ridden") + &ferry(760, -200, ""),
        ),
    ];
    let mut failures = Vec::new();
    for (name, switches, shapes) in cases {
        for (driver, margin) in DRIVERS.into_iter().zip([0.0, 0.02]) {
            let graph = graph(&Profile { margin, ..Profile::default() }, &switches, &shapes);
            for clock in [0, 50, 110, 170] {
                let ends = [(200.0, 400.0), (850.0, 400.0)].map(Vec2::from);
                let End { state, trace, .. } =
                    trip_with((&graph, driver), ends, graph.world().start().at(clock), |_| {});
                let is_good = state == FollowerState::Arrived && trace.len() < 1500;
                failures.extend((!is_good).then(|| {
                    format!("{name}, {driver:?} at {clock}: {state:?} {:?} {}", trace.last(), trace.len())
                }));
            }
        }
    }
    assert!(failures.is_empty(), "{failures:#?}");
}

#[test]
fn a_flyer_waits_for_a_door_that_it_has_shut_for_a_while() {
    let walls = "Rect(x: -16, y: 200, w: 16, h: 232), Rect(x: 900, y: 200, w: 16, h: 232)";
    let shapes = format!("{FLOOR}, {walls}, {}", door(600, 0).replace("\"g0", "\"!g0"));
    let bat = built_in_profiles().into_iter().find(Profile::flies).unwrap();
    let graph = graph(&bat, "(at: (540, 308), size: (8, 184), gate: \"g0\", for_ticks: 150)", &shapes);
    assert_eq!(
        trip(&graph, Driver::Follower, [(200.0, 380.0), (850.0, 380.0)]).state,
        FollowerState::Arrived
    );
}

#[test]
fn a_ladder_that_a_lever_lets_down_is_climbed() {
    let shapes = "Rect(x: 0, y: 400, w: 900, h: 32), Rect(x: 416, y: 200, w: 100, h: 16), \
        Rect(x: 400, y: 200, w: 16, h: 200, kind: Ladder, gate: \"!g0\")";
    let graph = graph(&Profile { margin: 0.02, ..Profile::default() }, &lever(100, 0, ""), shapes);
    for driver in DRIVERS {
        assert_eq!(trip(&graph, driver, [(200.0, 400.0), (480.0, 200.0)]).state, FollowerState::Arrived);
    }
}

#[test]
fn a_body_that_starts_on_a_lever_has_a_route_through_its_door() {
    let graph =
        graph(&Profile::default(), &lever(200, 0, "for_ticks: 300"), &format!("{FLOOR}, {}", door(600, 0)));
    let ends = [(200.0, 400.0), (800.0, 400.0)];
    assert!(Planner::new().route(&graph, ends[0], ends[1]).is_some());
    assert_eq!(DRIVERS.map(|driver| trip(&graph, driver, ends).state), [FollowerState::Arrived; 2]);
}

#[test]
fn a_jump_for_a_lever_enters_it_once() {
    let graph =
        graph(&Profile::default(), "(at: (100, 368), gate: \"g0\")", &format!("{FLOOR}, {}", door(600, 0)));
    let (world, lever) = (graph.world(), graph.world().switches()[0].bounds());
    for driver in DRIVERS {
        let End { state, trace, .. } = trip(&graph, driver, [(200.0, 400.0), (800.0, 400.0)]);
        let mut touches =
            Vec::from_iter(trace.iter().map(|&feet| lever.is_entered_by(world.body_bounds(feet))));
        touches.dedup();
        assert_eq!((state, &touches[..]), (FollowerState::Arrived, &[false, true, false][..]), "{driver:?}");
    }
}

#[test]
fn a_move_that_rides_a_lift_from_rest_is_closed_while_that_has_stopped_elsewhere() {
    let text = format!(
        "(version: 3, gates: [(name: \"g0\")], switches: [{}], shapes: [{}])",
        lever(230, 0, ""),
        shaft("Gate(\"g0\")")
    );
    let level = Level::read_alone(&text).unwrap();
    let terrain = baked(&level).terrain.clone();
    // It walks on, which throws the lever, rides up, and jumps off.
    let ride =
        Recording::draft("runner", Vec2::new(180.0, 400.0), 0.0, "20 R, 100 -, 45 RJ".parse().unwrap());
    let edge = verify(&terrain, &retargeted(&terrain, ride)).outcome.unwrap();
    assert!(edge.to.position.y < 201.0 && terrain.node(edge.to.node).motion().is_none());
    let graph = build_graph(terrain, vec![edge]);
    let is_open_after = |ticks| {
        let mut state = graph.world().start();
        state.set_open(GateId(0), true);
        state.set_clock(ticks);
        state.set_open(GateId(0), false);
        graph.is_open(0, &state)
    };
    assert_eq!([0, 100, 240].map(is_open_after), [true, false, true]);
}

#[test]
fn a_body_that_runs_over_a_timed_lever_goes_on_if_it_set_out_to() {
    let (profile, shapes) = (built_in_profile("brute").unwrap(), format!("{FLOOR}, {}", door(600, 0)));
    let ends = [(400.0, 400.0), (750.0, 400.0)];
    let mut routes = 0;
    for ticks in (66..90).step_by(3) {
        let graph = graph(&profile, &lever(500, 0, &format!("for_ticks: {ticks}")), &shapes);
        if Planner::new().route(&graph, ends[0], ends[1]).is_some() {
            assert_eq!(trip(&graph, Driver::Follower, ends).state, FollowerState::Arrived, "{ticks} ticks");
            routes += 1;
        }
    }
    assert!(routes > 4);
}

#[test]
fn with_a_margin_no_edge_waits_on_the_corner_of_a_lift() {
    let profile = Profile { margin: 0.02, ledge_inset: 6.0, ..Profile::default() };
    for starts in ["Ridden", "Always", "Gate(\"g0\")"] {
        let graph = graph(&profile, &lever(100, 0, ""), &shaft(starts));
        for edge in graph.edges().iter().filter(|edge| graph.terrain.node(edge.from.node).motion().is_none())
        {
            let is_perched = |body: &Body| {
                let Vec2 { x, y } = body.position;
                body.at_rest() && (201.0..399.0).contains(&y) && !(206.0..=250.0).contains(&x)
            };
            assert!(edge.bodies(&graph.terrain).filter(is_perched).count() <= 1, "{starts}: {}", edge.inputs);
        }
    }
}
