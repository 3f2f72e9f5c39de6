//! Followers, pilots and flyers among switches and lifts that wait.

use std::sync::Arc;

use super::courses::baked;
use crate::author::{REACTING_OBSTACLES, reacting_course, retargeted, verify};
use crate::formats::{Level, Recording, built_in_profile, built_in_profiles};
use crate::nav::{Follower, FollowerState, Graph, Pilot, Planner, Seen, build_graph};
use crate::sim::{Body, GateId, LevelState, Profile, Vec2};

const FLOOR: &str = "Rect(x: 0, y: 400, w: 900, h: 32), Rect(x: 0, y: 200, w: 900, h: 16)";
const LIFT: &str = "keys: [(0, (0, 0)), (120, (0, -200)), (240, (0, 0))]";

#[derive(Clone, Copy, Debug, PartialEq)]
enum Driver {
    Follower,
    Pilot,
}

const DRIVERS: [Driver; 2] = [Driver::Follower, Driver::Pilot];

struct End {
    state: FollowerState,
    /// The feet after each tick.
    trace: Vec<Vec2>,
    level: LevelState,
}

/// Sends a body from one point to the other. `game` has its say before each tick.
fn trip_with(
    (graph, driver): (&Graph, Driver),
    [from, to]: [Vec2; 2],
    mut level: LevelState,
    mut game: impl FnMut(&mut LevelState),
) -> End {
    let (mut follower, mut pilot, mut planner) =
        (Follower::new_in(graph, from, &level), Pilot::new(), Planner::new());
    let (mut body, mut trace, mut state): (Body, _, _) =
        (*follower.body(), Vec::new(), FollowerState::Planning);
    follower.set_target(to);
    pilot.set_target(to);
    while !state.has_stopped() && trace.len() < 12_000 {
        game(&mut level);
        if driver == Driver::Follower {
            follower.step_in(graph, &mut planner, &mut level);
            (body, state) = (*follower.body(), follower.state());
        } else {
            let input = pilot.step_in(graph, &mut planner, Seen::of(&body), &level);
            graph.world().step_in(&mut body, input, &mut level);
            state = pilot.state();
        }
        level.advance();
        trace.push(body.position);
    }
    End { state, trace, level }
}

fn trip(graph: &Graph, driver: Driver, ends: [(f64, f64); 2]) -> End {
    trip_with((graph, driver), ends.map(Vec2::from), graph.world().start(), |_| {})
}

/// The level has twelve gates, from `g0` on.
fn graph(profile: &Profile, switches: &str, shapes: &str) -> Arc<Graph> {
    let gates = String::from_iter((0..12).map(|index| format!("(name: \"g{index}\"),")));
    let text = format!("(version: 3, gates: [{gates}], switches: [{switches}], shapes: [{shapes}])");
    baked(&Level { profiles: vec![profile.clone().into()], ..Level::read_alone(&text).unwrap() })
}

fn door(x: i32, gate: usize) -> String {
    format!("Rect(x: {x}, y: 216, w: 16, h: 184, gate: \"g{gate}\"),")
}

fn lever(x: i32, gate: usize, keys: &str) -> String {
    format!("(at: ({x}, 392), gate: \"g{gate}\", {keys}),")
}

fn failures_on_courses(seeds: std::ops::Range<u64>, obstacles: usize) -> Vec<String> {
    let mut failures = Vec::new();
    for seed in seeds {
        let (mut level, ends) = reacting_course(seed, obstacles);
        for driver in DRIVERS {
            level.profiles[0].profile.margin = if driver == Driver::Pilot { 0.02 } else { 0.0 };
            let graph = baked(&level);
            let End { state, trace, .. } =
                trip_with((&graph, driver), ends, graph.world().start().at(seed * 37), |_| {});
            let place =
                || format!("seed {seed}, {driver:?}: {state:?} at {:?} after {}", trace.last(), trace.len());
            failures.extend((state != FollowerState::Arrived).then(place));
        }
    }
    failures
}

#[test]
fn every_kind_of_switch_and_lift_is_got_past() {
    assert_eq!(failures_on_courses(0..REACTING_OBSTACLES as u64, 1), [""; 0]);
}

#[test]
#[ignore = "a long sweep"]
fn many_random_courses_are_crossed() {
    assert_eq!(failures_on_courses(11..31, 3), [""; 0]);
}

#[test]
fn every_profile_goes_back_to_a_lever_and_leaves_alone_one_that_it_does_not_need() {
    let switches = lever(100, 0, "") + &lever(20, 1, "");
    for (profile, driver) in built_in_profiles().iter().flat_map(|profile| DRIVERS.map(|it| (profile, it))) {
        let walls = "Rect(x: -16, y: 200, w: 16, h: 232), Rect(x: 900, y: 200, w: 16, h: 232)";
        let graph = graph(profile, &switches, &format!("{FLOOR}, {walls}, {}{}", door(400, 0), door(800, 1)));
        let End { state, level, .. } = trip(&graph, driver, [(300.0, 400.0), (600.0, 400.0)]);
        let open = [0, 1].map(|gate| level.is_open(GateId(gate)));
        assert_eq!((state, open), (FollowerState::Arrived, [true, false]), "{} {driver:?}", profile.name);
    }
}

#[test]
fn a_lever_behind_another_door_is_got_to_first_and_one_behind_its_own_is_not() {
    let shapes = format!(
        "{FLOOR}, Rect(x: -16, y: 200, w: 16, h: 232), Rect(x: 900, y: 200, w: 16, h: 232), {}{}",
        door(150, 1),
        door(600, 0)
    );
    for (profile, driver) in built_in_profiles().iter().flat_map(|profile| DRIVERS.map(|it| (profile, it))) {
        for (x, end) in [(500, FollowerState::Arrived), (90, FollowerState::NoRoute)] {
            let graph = graph(profile, &(lever(40, 0, "") + &lever(x, 1, "")), &shapes);
            assert_eq!(
                trip(&graph, driver, [(300.0, 400.0), (800.0, 400.0)]).state,
                end,
                "{} {driver:?}",
                profile.name
            );
        }
    }
}

#[test]
fn a_lever_is_thrown_before_a_drop_that_cannot_be_undone() {
    let shapes = format!("{FLOOR}, Rect(x: 0, y: 280, w: 300, h: 8), {}", door(600, 0));
    let graph = graph(&Profile::default(), "(at: (20, 272), gate: \"g0\")", &shapes);
    for driver in DRIVERS {
        assert_eq!(trip(&graph, driver, [(280.0, 280.0), (800.0, 400.0)]).state, FollowerState::Arrived);
    }
}

#[test]
fn twelve_levers_in_any_order_open_twelve_doors() {
    let switches = String::from_iter(
        (0..12).map(|gate| format!("(at: ({}, 345), gate: \"g{gate}\"),", 20 + gate * 7 % 12 * 30)),
    );
    let doors = String::from_iter((0..12).map(|gate| door(400 + 40 * gate as i32, gate)));
    let graph = graph(&Profile::default(), &switches, &format!("{FLOOR}, {doors}"));
    assert_eq!(
        trip(&graph, Driver::Follower, [(200.0, 400.0), (880.0, 400.0)]).state,
        FollowerState::Arrived
    );
}

/// The reference is a door that stays open: the ticks from the last touch until the body is through.
#[test]
fn a_timed_door_is_made_if_it_can_be_and_given_up_if_not() {
    let (profile, ends, shapes) =
        (Profile::default(), [(200.0, 400.0), (800.0, 400.0)], format!("{FLOOR}, {}", door(600, 0)));
    for driver in DRIVERS {
        let End { trace, .. } = trip(&graph(&profile, &lever(40, 0, ""), &shapes), driver, ends);
        let touched = trace.iter().rposition(|feet| feet.x < 44.0 + profile.width / 2.0).unwrap();
        let needed = trace.iter().position(|feet| feet.x > 616.0 + profile.width / 2.0).unwrap() - touched;
        for ticks in (needed - 60..needed + 20).step_by(4) {
            let graph = graph(&profile, &lever(40, 0, &format!("for_ticks: {ticks}")), &shapes);
            let End { state, level, .. } = trip(&graph, driver, ends);
            let is_right = match state {
                FollowerState::Arrived => ticks + 12 >= needed,
                FollowerState::NoRoute => {
                    ticks <= needed && (ticks + 30 >= needed || level.gate_clocks.is_empty())
                }
                _ => false,
            };
            assert!(is_right, "{driver:?} needs {needed} ticks and has {ticks}: {state:?}");
        }
    }
}

#[test]
fn no_body_falls_with_a_timed_bridge() {
    let shapes = "Rect(x: 0, y: 400, w: 300, h: 32), Rect(x: 300, y: 400, w: 300, h: 8, gate: \"!g0\"), Rect(x: 600, y: 400, w: 300, h: 32)";
    for driver in DRIVERS {
        let end = |ticks| {
            let graph = graph(&Profile::default(), &lever(40, 0, &format!("for_ticks: {ticks}")), shapes);
            trip(&graph, driver, [(20.0, 400.0), (800.0, 400.0)]).state
        };
        let mut ends = Vec::from_iter((60..330).step_by(9).map(end));
        ends.dedup();
        assert_eq!(ends, [FollowerState::NoRoute, FollowerState::Arrived], "{driver:?}");
    }
}

#[test]
fn a_pilot_gives_up_a_lever_that_its_game_does_not_heed() {
    let graph = graph(&Profile::default(), &lever(40, 0, ""), &format!("{FLOOR}, {}", door(600, 0)));
    let ends = [(200.0, 400.0), (800.0, 400.0)].map(Vec2::from);
    let end = trip_with((&graph, Driver::Pilot), ends, graph.world().start(), |level| {
        level.set_open(GateId(0), false)
    });
    assert_eq!(end.state, FollowerState::NoRoute);
}

fn shaft(starts: &str) -> String {
    format!(
        "Rect(x: 0, y: 400, w: 200, h: 32), Rect(x: 200, y: 400, w: 56, h: 8, motion: ({LIFT}, starts: {starts})), \
        Rect(x: 256, y: 200, w: 200, h: 16)"
    )
}

#[test]
fn a_lift_that_is_away_is_waited_for() {
    let (ends, profile) =
        ([(150.0, 400.0), (400.0, 200.0)].map(Vec2::from), Profile { margin: 0.02, ..Profile::default() });
    let graph = graph(&profile, "", &shaft("Ridden"));
    for (driver, ticks) in (0..240).step_by(7).flat_map(|ticks| DRIVERS.map(|it| (it, ticks))) {
        let mut level = graph.world().start();
        graph.world().tread((228.0, 400.0), &mut level);
        let End { state, trace, .. } = trip_with((&graph, driver), ends, level.at(ticks), |_| {});
        assert_eq!(state, FollowerState::Arrived, "{driver:?}, {ticks} ticks after the lift left");
        assert!(trace.len() < 600, "{driver:?}, {ticks} ticks after the lift left: {} ticks", trace.len());
    }
}

#[test]
fn a_lift_that_another_body_keeps_going_is_boarded_as_it_passes() {
    let (ends, profile) =
        ([(150.0, 400.0), (400.0, 200.0)].map(Vec2::from), Profile { margin: 0.02, ..Profile::default() });
    let graph = graph(&profile, "", &shaft("Ridden"));
    for (driver, ticks) in (0..240).step_by(7).flat_map(|ticks| DRIVERS.map(|it| (it, ticks))) {
        let ride = |level: &mut LevelState| {
            graph
                .world()
                .tread(Vec2::new(240.0, 400.0) + graph.world().shape_offset(1, level).unwrap(), level)
        };
        let mut level = graph.world().start();
        ride(&mut level);
        let End { state, .. } = trip_with((&graph, driver), ends, level.at(ticks), ride);
        assert_eq!(state, FollowerState::Arrived, "{driver:?}, {ticks} ticks after the lift left");
    }
}

#[test]
fn a_lift_is_no_way_up_while_its_gate_is_shut_and_is_one_again_wherever_it_stopped() {
    let (ends, profile) =
        ([(150.0, 400.0), (400.0, 200.0)].map(Vec2::from), Profile { margin: 0.02, ..Profile::default() });
    let graph = graph(&profile, "", &shaft("Gate(\"g0\")"));
    for (driver, run) in (0..240).step_by(13).flat_map(|ticks| DRIVERS.map(|it| (it, ticks))) {
        let mut level = graph.world().start().at(1000);
        level.set_open(GateId(0), true);
        level.set_clock(1000 + run);
        level.set_open(GateId(0), false);
        let End { state, mut level, .. } = trip_with((&graph, driver), ends, level, |_| {});
        assert_eq!(state, FollowerState::NoRoute, "{driver:?}, stopped after {run} ticks");
        level.set_open(GateId(0), true);
        let End { state, .. } = trip_with((&graph, driver), ends, level, |_| {});
        assert_eq!(state, FollowerState::Arrived, "{driver:?}, stopped after {run} ticks");
    }
}

#[test]
fn a_follower_that_is_saved_on_any_tick_carries_on_identically() {
    let (level, [from, to]) = reacting_course(2, 3);
    let (graph, mut planner) = (baked(&level), Planner::new());
    let (mut follower, mut copy) = (Follower::new(&graph, from), Follower::new(&graph, from));
    [&mut follower, &mut copy].into_iter().for_each(|it| it.set_target(to));
    while follower.state() != FollowerState::Arrived {
        copy = ron::from_str(&ron::to_string(&copy).unwrap()).unwrap();
        assert_eq!(copy.step(&graph, &mut Planner::new()), follower.step(&graph, &mut planner));
        assert!(!follower.state().has_stopped() || follower.state() == FollowerState::Arrived);
    }
}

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
