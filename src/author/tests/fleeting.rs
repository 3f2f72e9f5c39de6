//! Bridges that crumble or blink: routes over them are real, and the bake finds the moves that play does.

use std::sync::Arc;

use super::proven_graph;
use crate::author::{ProvenGraph, Reach, Trip, Trips, bake_all, repair_all};
use crate::formats::{Export, ExportFile, Level, Recordings, Syntax, built_in_profile};
use crate::nav::{EdgeKind, FollowerState, Graph, Pilot, Planner, Seen};
use crate::sim::{Body, Input, Profile, Rng, Vec2};

/// Two shores, with `tiles` pieces of ground in a row between them.
#[derive(Clone, Debug)]
struct Bridge {
    tiles: i32,
    tile_width: i32,
    rule: String,
    profile: Profile,
}

impl Bridge {
    fn new(tiles: i32, tile_width: i32, rule: &str) -> Self {
        Self { tiles, tile_width, rule: rule.into(), profile: Profile::default() }
    }

    fn crumbling(length: i32, after: i32) -> Self {
        Self::new(1, length, &format!("crumble: (after: {after}, back: 180)"))
    }

    fn with_margin(self) -> Self {
        Self { profile: Profile { margin: 0.05, ..self.profile }, ..self }
    }

    fn name(&self) -> String {
        let Self { tiles, tile_width, rule, profile } = self;
        format!("{tiles} of {tile_width} px, {rule}, for {} with margin {}", profile.name, profile.margin)
    }

    fn far_shore(&self) -> i32 {
        160 + self.tiles * self.tile_width
    }

    fn ends(&self) -> [Vec2; 2] {
        [40, self.far_shore() + 120].map(|x| Vec2::new(x.into(), 320.0))
    }

    fn level(&self) -> Level {
        let Self { tile_width, rule, .. } = self;
        let tile = |k| format!("Rect(x: {}, y: 320, w: {tile_width}, h: 8, {rule}),", 160 + k * tile_width);
        let text = format!(
            "(version: 2, start: (40, 320), shapes: [Rect(x: 0, y: 320, w: 160, h: 16), {}
            Rect(x: {}, y: 320, w: 160, h: 16)])",
            String::from_iter((0..self.tiles).map(tile)),
            self.far_shore()
        );
        Level { profiles: vec![self.profile.clone().into()], ..Level::read_alone(&text).unwrap() }
    }

    fn baked(&self) -> ProvenGraph {
        let level = self.level();
        let proven_graph = proven_graph(&level, &bake_all(&level));
        assert_eq!(proven_graph.broken().next(), None, "{}", self.name());
        proven_graph
    }

    fn trips(&self, graph: &Graph, clock: u64) -> [Trip; 2] {
        let ([near, far], state) = (self.ends(), graph.world().start().at(clock));
        [[near, far], [far, near]]
            .map(|ends| Trip::between(graph, &mut Planner::new(), ends, &state, None).unwrap())
    }

    /// Whether any of many runs with jumps at random gets across, by the step function alone. It has to do so
    /// from a few px and ticks to each side too, since the bake keeps no move that is finer than that.
    fn is_crossed_by_play(&self, graph: &Graph, rng: &mut Rng) -> bool {
        let (world, shore) = (graph.world(), f64::from(self.far_shore()));
        let crosses = |inputs: &[Input], x: f64, clock: u64| {
            let (mut body, mut state) =
                (Body::grounded((x, 320.0 - 1.0 / 128.0).into(), 0.0), world.start().at(clock));
            inputs.iter().any(|&input| {
                world.play(&mut body, input, &mut state);
                body.on_ground() && body.position.x > shore
            })
        };
        (0..600).any(|_| {
            let mut inputs = Vec::new();
            while (inputs.len() as f64) < 2.0 * shore / world.gait().stride() {
                let longest = [12, 90][rng.below(2)];
                inputs.extend(vec![Input::RIGHT; 1 + rng.below(longest)]);
                inputs.extend([Input::RIGHT | Input::JUMP; 40]);
            }
            let clock = rng.below(600) as u64;
            [(40.0, 4), (34.0, 4), (46.0, 4), (40.0, 0), (40.0, 8)]
                .into_iter()
                .all(|(x, ticks)| crosses(&inputs, x, clock + ticks))
        })
    }

    #[track_caller]
    fn assert_crossed(&self) {
        let proven_graph = self.baked();
        assert_eq!(Reach::new(&self.level(), &proven_graph), Reach::default(), "{}", self.name());
        let graph = proven_graph.graph;
        for trip in [0, 37, 111].into_iter().flat_map(|clock| self.trips(&graph, clock)) {
            assert!(trip.arrived(), "{}: {:?} {}", self.name(), trip.end, trip.arguments(&graph));
        }
    }
}

/// How a pilot's trip ends, with its body moved by our physics.
fn piloted(graph: &Graph, trip: &Trip) -> FollowerState {
    let (mut pilot, mut planner) = (Pilot::new(), Planner::new());
    let (mut body, mut state) = (trip.start, trip.state.clone());
    pilot.set_target(trip.goal);
    for _ in 0..3000 {
        let seen = Seen::new(body.position, body.velocity, body.stance);
        let input = pilot.step_in(graph, &mut planner, seen, &state);
        if pilot.state().has_stopped() {
            break;
        }
        graph.world().play(&mut body, input, &mut state);
    }
    pilot.state()
}

#[test]
fn a_bridge_that_is_too_long_to_walk_is_jumped_on_every_trip_and_after_an_export() {
    let bridge = Bridge::crumbling(240, 60);
    let (level, proven_graph) = (bridge.level(), bridge.baked());
    assert_eq!(Reach::new(&level, &proven_graph), Reach::default());
    let text = ExportFile::new(&level, [&*proven_graph.graph], false).write(Syntax::Ron).unwrap();
    let graph = Export::parse(&text).unwrap().graph("runner").unwrap();
    assert_eq!(graph.edges(), proven_graph.graph.edges());
    let trips = Trips::run(&graph, 100, 0, None);
    assert_eq!((trips.count, trips.failures), (100, Vec::new()));
}

#[test]
fn a_bridge_that_can_be_walked_is_walked() {
    for bridge in [
        Bridge::crumbling(240, 110),
        Bridge::new(10, 24, "crumble: (after: 20, back: 180)"),
        Bridge::new(1, 240, "cycle: (on: 150, off: 60)"),
    ] {
        let graph = bridge.baked().graph;
        for trip in bridge.trips(&graph, 0) {
            let kinds = Vec::from_iter(trip.edges.iter().map(|&id| graph.edge(id).unwrap().kind));
            assert_eq!(
                (trip.end, kinds),
                (FollowerState::Arrived, vec![EdgeKind::Walk; 2]),
                "{}",
                bridge.name()
            );
        }
    }
}

#[test]
fn a_bridge_that_no_move_crosses_gives_no_route() {
    for bridge in [Bridge::crumbling(480, 60), Bridge::new(1, 480, "cycle: (on: 60, off: 120)")] {
        let proven_graph = bridge.baked();
        for trip in bridge.trips(&proven_graph.graph, 0) {
            assert_eq!((trip.route, trip.end), (None, FollowerState::NoRoute), "{}", bridge.name());
        }
        let far = proven_graph.graph.nearest(bridge.ends()[1]).unwrap().node;
        let reach = Reach::new(&bridge.level(), &proven_graph);
        assert!(reach.unreachable.contains(&far) && reach.traps.is_empty(), "{}: {reach:?}", bridge.name());
    }
}

#[test]
fn walk_edges_that_there_is_no_time_for_are_broken_until_a_move_crosses() {
    let (slow, quick) = (Bridge::crumbling(240, 200), Bridge::crumbling(240, 60));
    let (mut walks, level) = (bake_all(&slow.level()), quick.level());
    walks.edges.retain(|edge| edge.inputs.len() < 5);
    assert_eq!(walks.edges.len(), 4);

    let broken = proven_graph(&level, &walks);
    let reasons =
        Vec::from_iter(broken.broken().map(|(edge, fault)| (edge.start.x.round(), fault.to_string())));
    let words = "the ground gives way before a body can get across it to the take-off; bake again";
    assert_eq!(reasons, [166.0, 394.0].map(|x| (x, words.to_owned())));
    assert!(quick.trips(&broken.graph, 0).iter().all(|trip| trip.route.is_none()));
    assert!(repair_all(&broken, |_| true).is_empty());

    let mut more: Recordings = walks.clone();
    for jump in bake_all(&level).edges.into_iter().filter(|edge| edge.inputs.len() > 60) {
        more.add([Arc::unwrap_or_clone(jump)]);
    }
    let mended = ProvenGraph::new(&level, &quick.profile, &more, Some(&broken));
    assert_eq!(mended.broken_count(), 0);
    assert!(quick.trips(&mended.graph, 0).iter().all(Trip::arrived));
}

#[test]
fn rows_of_tiles_blinking_floors_and_other_profiles_get_across() {
    Bridge::crumbling(330, 60).assert_crossed();
    Bridge::new(3, 200, "crumble: (after: 50, back: 120)").assert_crossed();
    Bridge::new(12, 32, "crumble: (after: 8, back: 120)").assert_crossed();
    Bridge::new(1, 300, "cycle: (on: 70, off: 90)").assert_crossed();
    Bridge::new(1, 600, "cycle: (on: 70, off: 20)").assert_crossed();
    for (name, length) in [("brute", 160), ("acrobat", 480)] {
        Bridge { profile: built_in_profile(name).unwrap(), ..Bridge::crumbling(length, 60) }.assert_crossed();
    }
}

#[test]
fn platforms_that_blink_together_are_no_route_if_they_go_before_the_last_is_reached() {
    for (on, is_crossed) in [(400, true), (90, false)] {
        let platform =
            |k| format!("Rect(x: {}, y: 320, w: 60, h: 8, cycle: (on: {on}, off: 100)),", 210 + 110 * k);
        let text = format!(
            "(version: 2, shapes: [Rect(x: 0, y: 320, w: 160, h: 16), {} Rect(x: 760, y: 320, w: 160, h: 16)])",
            String::from_iter((0..5).map(platform))
        );
        let level = Level::read_alone(&text).unwrap();
        let ProvenGraph { graph, .. } = proven_graph(&level, &bake_all(&level));
        let ends = [40.0, 860.0].map(|x| Vec2::new(x, 320.0));
        let trip = Trip::between(&graph, &mut Planner::new(), ends, &graph.world().start(), None).unwrap();
        assert_eq!((trip.route.is_some(), trip.arrived()), (is_crossed, is_crossed), "on for {on}");
    }
}

#[test]
fn a_crossing_may_turn_round_or_climb() {
    let ledge =
        |x, y, w, after| format!("Rect(x: {x}, y: {y}, w: {w}, h: 8, crumble: (after: {after}, back: 180)),");
    let shelf = |x, y| format!("Rect(x: {x}, y: {y}, w: 170, h: 8),");
    let zigzag = |after| {
        ledge(220, 275, 50, after)
            + &ledge(110, 230, 50, after)
            + &ledge(220, 185, 50, after)
            + &shelf(0, 140)
    };
    let ladder = |after| {
        ledge(160, 320, 190, after) + "Rect(x: 320, y: 180, w: 16, h: 140, kind: Ladder)," + &shelf(336, 180)
    };
    let cases = [
        (ledge(220, 275, 60, 4) + &shelf(0, 230), (40.0, 230.0), 0.0),
        (zigzag(4), (40.0, 140.0), 0.0),
        (zigzag(8), (40.0, 140.0), 0.0),
        (ladder(8), (400.0, 180.0), 0.0),
        // A body that stopped at the brink to line up would break this one for good.
        (
            "Rect(x: 160, y: 320, w: 200, h: 8, crumble: (after: 25, back: 0)), Rect(x: 330, y: 120, w: 16, h: 200, kind: Ladder),"
                .to_owned()
                + &shelf(346, 120),
            (480.0, 120.0),
            0.0,
        ),
        (ladder(50), (400.0, 180.0), 0.0),
        (ladder(35), (400.0, 180.0), 0.05),
        (zigzag(14), (40.0, 140.0), 0.02),
    ];
    let mut failures = Vec::new();
    for (shapes, to, margin) in cases {
        let text = format!("(version: 2, shapes: [Rect(x: 0, y: 320, w: 160, h: 16), {shapes}])");
        let profiles = vec![Profile { margin, ..Profile::default() }.into()];
        let level = Level { profiles, ..Level::read_alone(&text).unwrap() };
        let ProvenGraph { graph, .. } = proven_graph(&level, &bake_all(&level));
        let ends = [(40.0, 320.0), to].map(Vec2::from);
        let trip = Trip::between(&graph, &mut Planner::new(), ends, &graph.world().start(), None).unwrap();
        let end = if margin > 0.0 { piloted(&graph, &trip) } else { trip.end };
        failures.extend(
            (end != FollowerState::Arrived).then(|| format!("{end:?} with margin {margin}: {shapes}")),
        );
    }
    assert!(failures.is_empty(), "{failures:#?}");
}

#[test]
fn pilots_get_across_with_a_margin() {
    for bridge in [
        Bridge::crumbling(140, 60),
        Bridge::crumbling(180, 60),
        Bridge::crumbling(240, 60),
        Bridge::crumbling(300, 60),
        Bridge::new(2, 200, "crumble: (after: 60, back: 120)"),
        Bridge::new(1, 240, "cycle: (on: 100, off: 60)"),
        Bridge::new(1, 240, "cycle: (on: 92, off: 40)"),
        Bridge::new(1, 240, "cycle: (on: 80, off: 80)"),
    ] {
        let bridge = bridge.with_margin();
        let graph = bridge.baked().graph;
        for trip in (0..160).step_by(20).flat_map(|clock| bridge.trips(&graph, clock)) {
            assert_eq!(
                piloted(&graph, &trip),
                FollowerState::Arrived,
                "{}: {}",
                bridge.name(),
                trip.arguments(&graph)
            );
        }
    }
}

#[test]
fn a_pilot_waits_for_a_bridge_that_another_body_has_set_crumbling() {
    let bridge = Bridge::crumbling(240, 60).with_margin();
    let graph = bridge.baked().graph;
    let [mut trip, _] = bridge.trips(&graph, 0);
    graph.world().tread((280.0, 320.0), &mut trip.state);
    assert_eq!(piloted(&graph, &trip), FollowerState::Arrived);
}

#[test]
fn a_pilot_that_starts_with_a_foot_on_the_bridge_backs_off_until_it_is_whole() {
    let bridge = Bridge::crumbling(240, 60).with_margin();
    let graph = bridge.baked().graph;
    for x in [155.0, 160.0, 165.0] {
        let ends = [Vec2::new(x, 320.0), bridge.ends()[1]];
        let trip = Trip::between(&graph, &mut Planner::new(), ends, &graph.world().start(), None).unwrap();
        assert_eq!([trip.end, piloted(&graph, &trip)], [FollowerState::Arrived; 2], "from {x}");
    }
}

#[test]
fn a_jump_that_needs_a_bridge_closes_when_that_is_gone_for_good() {
    let bridge = Bridge::new(1, 240, "crumble: (after: 60, back: 0)");
    let (graph, [near, far]) = (bridge.baked().graph, bridge.ends());
    assert_eq!(Trips::run(&graph, 100, 0, None).arrived(), 100);
    let mut state = graph.world().start();
    graph.world().tread((280.0, 320.0), &mut state);
    assert_eq!(Planner::new().route_in(&graph, near, far, &state.at(60)), None);
}

/// Every route is one that a follower arrives by, and there is a route wherever random play gets across.
fn assert_agrees_with_play(seeds: std::ops::Range<u64>) {
    let (mut crossed, mut uncrossed) = (0, 0);
    for seed in seeds {
        let mut rng = Rng::new(seed);
        let (length, lasts) = (130 + rng.below(330) as i32, 20 + rng.below(70));
        let crumble = format!("crumble: (after: {lasts}, back: 150)");
        let bridge = match seed % 3 {
            0 => Bridge::new(1, length, &crumble),
            1 => Bridge::new(2 + rng.below(2) as i32, length * 2 / 3, &crumble),
            _ => Bridge::new(1, length, &format!("cycle: (on: {lasts}, off: {})", 15 + rng.below(80))),
        };
        let graph = bridge.baked().graph;
        let is_possible = bridge.is_crossed_by_play(&graph, &mut rng);
        for trip in bridge.trips(&graph, rng.below(300) as u64) {
            let case = format!("seed {seed}, {}: {:?} {}", bridge.name(), trip.end, trip.arguments(&graph));
            assert_eq!(trip.route.is_some(), trip.arrived(), "a false route, for {case}");
            assert!(trip.arrived() || !is_possible, "play gets across, for {case}");
        }
        *(if is_possible { &mut crossed } else { &mut uncrossed }) += 1;
    }
    assert!(crossed >= 5 && uncrossed >= 3, "play crosses {crossed}, and not {uncrossed}");
}

#[test]
fn routes_over_random_bridges_agree_with_random_play() {
    assert_agrees_with_play(0..18);
}

#[test]
#[ignore = "a long sweep"]
fn routes_over_many_random_bridges_agree_with_random_play() {
    assert_agrees_with_play(18..200);
}
