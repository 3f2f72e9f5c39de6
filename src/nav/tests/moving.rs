//! Followers in levels that move.

use super::courses::{OBSTACLES, baked, course, level};
use crate::author::{ProvenGraph, Trip};
use crate::behaviour::hug_target_in;
use crate::formats::{Export, ExportFile, Level, Recordings, Syntax};
use crate::nav::{Follower, FollowerState, Graph, Node, Planner, Tick};
use crate::sim::{Forcing, GateId, Input, LevelState, Rng, Vec2};

const RED: GateId = GateId(0);
const RUBBLE: GateId = GateId(1);
const FLOOR: &str = "Rect(x: 0, y: 320, w: 600, h: 24),";
const SHORES: &str = "Rect(x: 0, y: 320, w: 160, h: 24), Rect(x: 460, y: 320, w: 160, h: 24),";
const FERRY: &str = "Rect(x: 160, y: 320, w: 60, h: 8, motion: (keys: [(0, (0, 0)), (120, (240, 0)), (150, (240, 0)), (270, (0, 0)), (300, (0, 0))])),";

struct Run<'a> {
    graph: &'a Graph,
    planner: Planner,
    level: LevelState,
    follower: Follower,
}

impl<'a> Run<'a> {
    fn new(graph: &'a Graph, from: (f64, f64), to: (f64, f64), clock: u64) -> Self {
        let level = graph.world().start().at(clock);
        let mut follower = Follower::new_in(graph, from, &level);
        follower.set_target(to);
        Self { graph, planner: Planner::new(), level, follower }
    }

    fn step(&mut self) -> Tick {
        let tick = self.follower.step_in(self.graph, &mut self.planner, &mut self.level);
        self.level.advance();
        tick
    }

    /// Its state after each tick, until it stops.
    fn finish(&mut self) -> Vec<FollowerState> {
        let mut states = Vec::new();
        while states.last().is_none_or(|state: &FollowerState| !state.has_stopped()) {
            self.step();
            states.push(self.follower.state());
            assert!(states.len() < 5000, "{:?}", self.follower);
        }
        states
    }

    fn x(&self) -> f64 {
        self.follower.body().position().x
    }
}

/// Every trip arrives with no snap, and its buttons alone lead to the same place.
fn assert_trips(graph: &Graph, count: usize, name: &str) {
    let (sources, mut rng, mut planner) = (Trip::sources(graph), Rng::new(1), Planner::new());
    for _ in 0..count {
        let trip = Trip::random(graph, &mut planner, &sources, &mut rng, None).unwrap();
        assert!(trip.arrived() && trip.snaps == 0, "{name}: {:?} {}", trip.end, trip.arguments(graph));
        let (mut state, mut forcing) = (trip.state.clone(), Forcing::default());
        let mut body = trip.start;
        for (&input, &feet) in trip.inputs.iter().zip(&trip.trace) {
            graph.world().play(&mut body, input, &mut state);
            forcing.watch(graph.world(), &body, input, &mut state);
            assert_eq!(body.position, feet, "{name}: {}", trip.arguments(graph));
        }
        assert!(
            !body.is_dead() && body.position.distance(graph.position(trip.ends.unwrap().1, &state)) < 12.0,
            "{name}: {}",
            trip.arguments(graph)
        );
    }
}

fn assert_courses(seeds: std::ops::Range<u64>, obstacles: usize, trips: usize) {
    for seed in seeds {
        let graph = baked(&course(seed, obstacles));
        let islands =
            Vec::from_iter(graph.nodes().iter().filter(|node| node.is_plain() && node.length() > 40.0));
        let reached = graph.connected(islands[0].id(), false);
        let missed = islands.iter().find(|node| !reached[node.id().index()]);
        assert_eq!(
            missed.map(|node| node.bounds()),
            None,
            "seed {seed}: {}",
            course(seed, obstacles).write()
        );
        assert_trips(&graph, trips, &format!("seed {seed}"));
    }
}

#[test]
fn trips_over_every_obstacle_arrive_on_their_buttons() {
    assert_courses(0..OBSTACLES.div_ceil(3) as u64, 3, 60);
}

#[test]
#[ignore = "takes a minute"]
fn a_thousand_trips_arrive_on_each_of_many_random_levels() {
    assert_courses(5..18, 4, 1000);
}

#[test]
#[ignore = "a long sweep"]
fn a_thousand_trips_arrive_on_each_shipped_level_after_an_export() {
    for name in ["demo", "clocktower"] {
        let read =
            |path: String| std::fs::read_to_string(format!("{}/{path}", env!("CARGO_MANIFEST_DIR"))).unwrap();
        let level = Level::read_alone(&read(format!("levels/{name}.ron"))).unwrap();
        let proven_graphs = ProvenGraph::all(
            &level,
            &Recordings::read(&read(format!("recordings/{name}.edges.ron"))).unwrap(),
        );
        let file =
            ExportFile::new(&level, proven_graphs.iter().map(|proven_graph| &*proven_graph.graph), false);
        let export = Export::parse(&file.write(Syntax::Ron).unwrap()).unwrap();
        for (graph, proven_graph) in export.graphs().iter().zip(&proven_graphs) {
            assert_eq!((graph.edges(), proven_graph.broken_count()), (proven_graph.graph.edges(), 0));
            assert_trips(graph, 1000 / proven_graphs.len() + 1, name);
        }
    }
}

#[test]
fn gates_and_surfaces_split_a_floor_and_what_sweeps_it_leaves_a_gap() {
    let on_it = r#"Rect(x: 100, y: 256, w: 16, h: 64, gate: "red"), Rect(x: 200, y: 320, w: 50, h: 8, grip: 0.2),
        Rect(x: 300, y: 300, w: 10, h: 20, kind: Hazard, motion: (keys: [(0, (0, 0)), (50, (100, 0)), (100, (0, 0))])),
        Rect(x: 500, y: 316, w: 16, h: 4, spring: (0, -500))"#;
    let proven_graph =
        ProvenGraph::all(&level("", &format!("{FLOOR} {on_it}")), &Recordings::default()).remove(0);
    let describe = |node: &Node| {
        (
            node.bounds().min.x.round(),
            node.bounds().max.x.round(),
            node.ground().needs.open.has(RED),
            node.ground().surface.grip,
        )
    };
    let floor = Vec::from_iter(
        proven_graph.graph.nodes().iter().filter(|node| node.bounds().min.y > 300.0).map(describe),
    );
    let plain = |left, right| (left, right, false, 1.0);
    let expected = [
        plain(-6.0, 94.0),
        (94.0, 122.0, true, 1.0),
        plain(122.0, 200.0),
        (200.0, 250.0, false, 0.2),
        plain(250.0, 293.0),
        plain(417.0, 494.0),
        plain(522.0, 606.0),
    ];
    assert_eq!(floor, expected);
}

#[test]
fn it_waits_for_a_ferry_whatever_the_clock_and_a_saved_copy_carries_on_the_same() {
    let graph = baked(&level("", &format!("{SHORES} {FERRY}")));
    for clock in (0..300).step_by(7) {
        let mut run = Run::new(&graph, (40.0, 320.0), (560.0, 320.0), clock);
        for _ in 0..clock {
            run.step();
        }
        let saved = postcard::to_allocvec(&(&run.follower, &run.level)).unwrap();
        let (follower, level) = postcard::from_bytes(&saved).unwrap();
        let states = run.finish();
        assert_eq!(states, Run { follower, level, planner: Planner::new(), ..run }.finish());
        assert!(
            states.last() == Some(&FollowerState::Arrived) && states.len() as u64 + clock < 600,
            "clock {clock}"
        );
    }
    let states = Run::new(&graph, (40.0, 320.0), (560.0, 320.0), 60).finish();
    assert!(states.iter().filter(|state| matches!(state, FollowerState::Waiting(_))).count() > 100);

    let mut alone = Follower::new(&graph, (40.0, 320.0));
    alone.set_target((560.0, 320.0));
    assert!((0..600).any(|_| alone.step(&graph, &mut Planner::new()).arrived));
}

#[test]
fn it_takes_the_stairs_unless_the_lift_is_there() {
    let stairs: String = (1..=5)
        .map(|step| format!("Rect(x: 20, y: {}, w: 60, h: 4, kind: OneWay),", 320 - 50 * step))
        .collect();
    let rest =
        "Rect(x: 20, y: 20, w: 380, h: 4, kind: OneWay), Rect(x: 410, y: 300, w: 60, h: 8, kind: OneWay,
        motion: (keys: [(0, (0, 0)), (90, (0, 0)), (180, (0, -280)), (1400, (0, -280)), (1500, (0, 0))]))";
    let graph = baked(&level("", &format!("{FLOOR} {stairs} {rest}")));
    let rides = |clock| {
        let trip = Trip::run(
            &graph,
            &mut Planner::new(),
            [320.0, 20.0].map(|y| graph.nearest((350.0, y)).unwrap()).into(),
            &graph.world().start().at(clock),
            None,
        );
        assert!(trip.arrived());
        trip.edges.iter().any(|&id| graph.terrain.node(graph.edge(id).unwrap().to.node).motion().is_some())
    };
    assert_eq!([0, 300, 700, 1450].map(rides), [true, false, false, true]);
}

#[test]
fn it_hugs_a_player_who_is_riding() {
    let graph = baked(&level("", &format!("{SHORES} {FERRY}")));
    let mut run = Run::new(&graph, (40.0, 320.0), (40.0, 320.0), 100);
    let mut player = graph.terrain.body_near((390.0, 320.0).into(), &run.level);
    for tick in 0..1500 {
        run.follower.set_target(hug_target_in(graph.world(), &player, &run.level).unwrap());
        graph.world().step_in(&mut player, Input::NONE, &mut run.level);
        run.step();
        assert!(
            tick < 400 || run.follower.body().position().distance(player.position()) < 3.0,
            "tick {tick}"
        );
    }
}

#[test]
fn shut_out_it_routes_again_and_goes_on_when_the_door_opens() {
    let door = r#"Rect(x: 300, y: 120, w: 16, h: 200, gate: "red"),"#;
    let graph = baked(&level("", &format!("{FLOOR} {door}")));
    let mut run = Run::new(&graph, (40.0, 320.0), (560.0, 320.0), 0);
    run.level.set_open(RED, true);
    while run.x() < 270.0 {
        run.step();
    }
    run.level.set_open(RED, false);
    assert!(run.finish().last() == Some(&FollowerState::NoRoute) && run.x() > 290.0);
    run.level.set_open(RED, true);
    assert_eq!(run.finish().last(), Some(&FollowerState::Arrived));
}

#[test]
fn it_breaks_a_wall_when_that_is_quicker_and_the_game_hears_of_it() {
    let wall = r#"Rect(x: 300, y: 120, w: 16, h: 200, gate: "rubble"),"#;
    for (ticks, is_forced) in [(20, false), (400, true)] {
        let link = format!("links: [(from: (60, 320), to: (540, 320), ticks: {ticks})],");
        let graph = baked(&level(&link, &format!("{FLOOR} {wall}")));
        let (mut run, mut work) = (Run::new(&graph, (40.0, 320.0), (560.0, 320.0), 0), 0);
        let mut heard = Vec::new();
        while run.follower.state() != FollowerState::Arrived {
            // The game lets it through only at the second time of asking.
            heard.extend(run.step().forced);
            run.level.set_open(RUBBLE, heard.len() == 2);
            work += usize::from(run.follower.state() == FollowerState::Forcing(RUBBLE));
            assert!(run.level.clock() < 1000);
        }
        assert_eq!((heard, work), if is_forced { (vec![RUBBLE; 2], 80) } else { (Vec::new(), 0) });
    }
}

#[test]
fn a_gate_or_a_cost_that_changes_on_every_tick_holds_up_no_follower_that_it_does_not_concern() {
    let elsewhere = r#"Rect(x: 0, y: 900, w: 200, h: 24), Rect(x: 90, y: 700, w: 16, h: 200, gate: "red"),"#;
    let gaps = "Rect(x: 680, y: 320, w: 60, h: 24), Rect(x: 800, y: 300, w: 60, h: 24),";
    let graph = baked(&level("", &format!("{SHORES} {FERRY} {gaps} {elsewhere}")));
    let far = graph.edges().iter().find(|edge| edge.from.position.y > 800.0).unwrap().id;
    let buttons = |is_restless: bool, budget: Option<usize>| {
        let (mut graph, mut planner) = (Graph::clone(&graph), Planner::new());
        let Run { mut follower, mut level, .. } = Run::new(&graph, (40.0, 320.0), (830.0, 300.0), 60);
        let mut buttons = Vec::new();
        while follower.state() != FollowerState::Arrived && buttons.len() < 2000 {
            if is_restless {
                level.set_open(RED, level.clock() % 2 == 0);
                graph.set_extra_cost(far, level.clock() as f64).unwrap();
            }
            if let Some(steps) = budget {
                planner.set_budget(steps);
            }
            buttons.push(follower.step_in(&graph, &mut planner, &mut level).input);
            level.advance();
        }
        buttons
    };
    assert_eq!(buttons(true, None), buttons(false, None));
    // A search takes several ticks on this budget.
    assert!(buttons(true, Some(4)).len() <= buttons(false, None).len() + 10);
}

#[test]
fn it_crosses_crumbling_blocks_without_lingering_and_knows_when_they_are_gone_for_good() {
    let blocks: String = (0..15)
        .map(|k| format!("Rect(x: {}, y: 320, w: 20, h: 20, crumble: (after: 12, back: 0)),", 160 + 20 * k))
        .collect();
    let graph = baked(&level("", &format!("{SHORES} {blocks}")));
    let mut run = Run::new(&graph, (40.0, 320.0), (560.0, 320.0), 0);
    let states = run.finish();
    assert!(states.last() == Some(&FollowerState::Arrived) && states.len() < 240, "{}", states.len());
    run.follower.set_target((40.0, 320.0));
    assert!(run.finish().last() == Some(&FollowerState::NoRoute) && run.x() > 450.0);
}

#[test]
fn sent_to_ground_that_does_not_last_it_gets_there_and_leaves_in_time() {
    for keys in ["cycle: (on: 120, off: 60)", "crumble: (after: 70, back: 40)"] {
        let graph = baked(&level(
            "",
            &format!("Rect(x: 0, y: 320, w: 160, h: 24), Rect(x: 200, y: 320, w: 50, h: 8, {keys})"),
        ));
        let mut run = Run::new(&graph, (40.0, 320.0), (225.0, 320.0), 0);
        let arrivals = (0..2000).filter(|_| run.step().arrived).count();
        assert!(arrivals > 5 && !run.follower.body().is_dead(), "{keys}: {arrivals}");
    }
}

#[test]
fn it_does_not_board_a_ferry_that_would_take_it_into_a_beam() {
    let beam = "Rect(x: 300, y: 0, w: 8, h: 320, kind: Hazard, cycle: (on: 250, off: 200)),";
    let graph = baked(&level("", &format!("{SHORES} {FERRY} {beam}")));
    for clock in (0..900).step_by(25) {
        assert_eq!(
            Run::new(&graph, (40.0, 320.0), (560.0, 320.0), clock).finish().last(),
            Some(&FollowerState::Arrived),
            "clock {clock}"
        );
    }
}

#[test]
fn a_belt_costs_less_one_way_and_a_follower_holds_its_place_on_it() {
    let graph = baked(&level("", "Rect(x: 0, y: 320, w: 600, h: 24, belt: 50)"));
    let ends = [100.0, 500.0].map(|x| Vec2::new(x, 320.0));
    let cost = |from: usize| Planner::new().route(&graph, ends[from], ends[1 - from]).unwrap().cost.round();
    assert_eq!([cost(0), cost(1)], [120.0, 240.0]);

    let mut run = Run::new(&graph, (100.0, 320.0), (500.0, 320.0), 0);
    run.finish();
    assert!((0..600).all(|_| !run.step().arrived && (run.x() - 500.0).abs() < 6.0));
    run.follower.clear_target();
    assert!((0..600).all(|_| !run.step().events.died) && run.follower.body().on_ground());
}

/// A trip from `from` to `to` arrives from clocks all over a period of `period` ticks.
#[track_caller]
fn assert_crosses(shapes: &str, [from, to]: [(f64, f64); 2], period: u64) {
    let graph = baked(&level("", shapes));
    for clock in (0..period).step_by(13) {
        assert_eq!(
            Run::new(&graph, from, to, clock).finish().last(),
            Some(&FollowerState::Arrived),
            "clock {clock}"
        );
    }
}

#[test]
fn it_climbs_stairs_that_crumble_too_soon_for_it_to_walk_back_to_a_take_off() {
    let step = |k: i32| {
        format!(
            "Rect(x: {}, y: {}, w: 32, h: 12, crumble: (after: 20, back: 120)),",
            190 + 60 * k,
            280 - 40 * k
        )
    };
    let stairs: String = (0..4).map(step).collect();
    let shapes = format!("Rect(x: 0, y: 320, w: 160, h: 24), Rect(x: 440, y: 120, w: 120, h: 16), {stairs}");
    assert_crosses(&shapes, [(40.0, 320.0), (500.0, 120.0)], 1);
}

#[test]
fn it_hops_over_a_spike_that_its_ferry_passes_under() {
    let shapes = format!("{SHORES} {FERRY} Rect(x: 304, y: 300, w: 10, h: 14, kind: Hazard)");
    assert_crosses(&shapes, [(40.0, 320.0), (560.0, 320.0)], 300);
    assert_crosses(&shapes, [(560.0, 320.0), (40.0, 320.0)], 300);
}

#[test]
fn it_crosses_an_endless_row_of_platforms_against_their_flow() {
    let platform = |phase| {
        format!(
            "Rect(x: 140, y: 340, w: 56, h: 8, kind: OneWay, motion: (keys: [(0, (0, 0)), (300, (300, 0))], phase: {phase})),"
        )
    };
    let row: String = [0, 100, 200].map(platform).concat();
    assert_crosses(&format!("{SHORES} {row}"), [(560.0, 320.0), (40.0, 320.0)], 300);
}

#[test]
fn a_door_across_a_ferrys_way_closes_that_route() {
    let graph =
        baked(&level("", &format!(r#"{SHORES} {FERRY} Rect(x: 304, y: 100, w: 12, h: 218, gate: "red")"#)));
    let mut run = Run::new(&graph, (40.0, 320.0), (560.0, 320.0), 0);
    assert_eq!(run.finish().last(), Some(&FollowerState::NoRoute));
    run.level.set_open(RED, true);
    assert_eq!(run.finish().last(), Some(&FollowerState::Arrived));
}

#[test]
fn no_edge_starts_on_a_mover_while_that_is_inside_a_wall() {
    let crusher = "Rect(x: 100, y: 100, w: 300, h: 100), Rect(x: 220, y: 200, w: 60, h: 30,
        motion: (keys: [(0, (0, 0)), (60, (0, 0)), (80, (0, 90)), (140, (0, 90)), (200, (0, 0))]))";
    let graph = baked(&level("", &format!("{FLOOR} {crusher}")));
    assert!(graph.edges().iter().any(|edge| graph.terrain.node(edge.from.node).motion().is_some()));
    for edge in graph.edges() {
        let start = graph.position(edge.from, &edge.proven_in());
        assert!(edge.path(&graph.terrain)[0].distance(start) < 12.0, "{edge:?}");
    }
}

#[test]
fn it_keeps_its_speed_from_one_piece_of_a_floor_to_the_next_and_slows_for_a_goal_on_ice() {
    let pieces =
        r#"Rect(x: 100, y: 200, w: 16, h: 120, gate: "!red"), Rect(x: 300, y: 320, w: 300, h: 8, grip: 0.1)"#;
    let graph = baked(&level("", &format!("{FLOOR} {pieces}")));
    let mut run = Run::new(&graph, (20.0, 320.0), (320.0, 320.0), 0);
    while run.follower.state() != FollowerState::Arrived {
        run.step();
        let speed = run.follower.body().velocity().x;
        assert!(
            run.x() < 325.0 && (speed == 150.0 || !(40.0..280.0).contains(&run.x())),
            "{speed} at {}",
            run.x()
        );
    }
}

#[test]
fn with_its_target_cleared_it_stops_waiting_for_a_ferry() {
    let graph = baked(&level("", &format!("{SHORES} {FERRY}")));
    let mut run = Run::new(&graph, (40.0, 320.0), (560.0, 320.0), 60);
    while !matches!(run.follower.state(), FollowerState::Waiting(_)) {
        run.step();
        assert!(run.level.clock() < 300);
    }
    run.follower.clear_target();
    assert!((0..600).all(|_| run.step().began_edge.is_none()));
    assert_eq!(run.follower.state(), FollowerState::Idle);
}

#[test]
fn a_saved_follower_with_any_number_damaged_is_refused_or_carries_on_to_its_target() {
    fn numbers(value: &serde_json::Value, path: String) -> Vec<String> {
        match value {
            serde_json::Value::Object(keys) => {
                keys.iter().flat_map(|(key, it)| numbers(it, format!("{path}/{key}"))).collect()
            }
            serde_json::Value::Array(items) => (0..)
                .zip(items)
                .take(3)
                .flat_map(|(index, it)| numbers(it, format!("{path}/{index}")))
                .collect(),
            _ => Vec::from_iter(value.is_number().then_some(path)),
        }
    }
    let graph = baked(&level("", &format!("{SHORES} {FERRY}")));
    let (mut run, mut loaded) = (Run::new(&graph, (40.0, 320.0), (560.0, 320.0), 100), 0);
    for _ in 0..3 {
        for _ in 0..30 {
            run.step();
        }
        let saved = serde_json::to_value(&run.follower).unwrap();
        let paths = numbers(&saved["snapshot"], "/snapshot".into());
        for path in paths.iter().filter(|path| !path.contains("/goal/")) {
            for number in [serde_json::json!(77), serde_json::json!(u64::MAX), serde_json::json!(1e300)] {
                let mut damaged = saved.clone();
                *damaged.pointer_mut(path).unwrap() = number;
                let Ok(follower) = serde_json::from_value(damaged) else { continue };
                let mut copy =
                    Run { follower, level: run.level.clone(), planner: Planner::new(), graph: &graph };
                // Other buttons in the middle of a jump may kill it.
                let has_arrived = copy.finish().last() == Some(&FollowerState::Arrived);
                assert!(has_arrived || path.contains("/script/"), "{path}");
                loaded += 1;
            }
        }
    }
    assert!(loaded > 100, "{loaded}");
}
