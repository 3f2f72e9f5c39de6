//! Followers, pilots and flyers among switches and lifts that wait.

use std::sync::Arc;

use super::courses::baked;
use crate::author::{REACTING_OBSTACLES, reacting_course};
use crate::formats::{Level, built_in_profiles};
use crate::nav::{Follower, FollowerState, Graph, Pilot, Planner, Seen};
use crate::sim::{Body, GateId, LevelState, Profile, Vec2};

pub(super) const FLOOR: &str = "Rect(x: 0, y: 400, w: 900, h: 32), Rect(x: 0, y: 200, w: 900, h: 16)";
pub(super) const LIFT: &str = "keys: [(0, (0, 0)), (120, (0, -200)), (240, (0, 0))]";

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Driver {
    Follower,
    Pilot,
}

pub(super) const DRIVERS: [Driver; 2] = [Driver::Follower, Driver::Pilot];

pub(super) struct End {
    pub state: FollowerState,
    /// The feet after each tick.
    pub trace: Vec<Vec2>,
    pub level: LevelState,
}

/// Sends a body from one point to the other. `game` has its say before each tick.
pub(super) fn trip_with(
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

pub(super) fn trip(graph: &Graph, driver: Driver, ends: [(f64, f64); 2]) -> End {
    trip_with((graph, driver), ends.map(Vec2::from), graph.world().start(), |_| {})
}

/// The level has twelve gates, from `g0` on.
pub(super) fn graph(profile: &Profile, switches: &str, shapes: &str) -> Arc<Graph> {
    let gates = String::from_iter((0..12).map(|index| format!("(name: \"g{index}\"),")));
    let text = format!("(version: 3, gates: [{gates}], switches: [{switches}], shapes: [{shapes}])");
    baked(&Level { profiles: vec![profile.clone().into()], ..Level::read_alone(&text).unwrap() })
}

pub(super) fn door(x: i32, gate: usize) -> String {
    format!("Rect(x: {x}, y: 216, w: 16, h: 184, gate: \"g{gate}\"),")
}

pub(super) fn lever(x: i32, gate: usize, keys: &str) -> String {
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

pub(super) fn shaft(starts: &str) -> String {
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
