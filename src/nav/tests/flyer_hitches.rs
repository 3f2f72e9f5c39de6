//! The bound on a flyer's work in one tick, and saves in the middle of that work.

use super::pack::{DRIVERS, Driver, Pack};
use crate::author::LiveGraph;
use crate::bench::Aviary;
use crate::nav::route::Allowance;
use crate::nav::{Follower, FollowerState, Goal, Planner};
use crate::sim::Vec2;
use crate::sim::scenery::cave;
use crate::sim::scenes::solid;

/// The steps of a tick, with the least turns of the later searches and the last piece of work of each.
const MOST_STEPS: usize = 2 * Allowance::STEPS;

/// The first and the last of the places in a cave between which the way is longest.
fn far_apart(Aviary { graph, places }: &Aviary) -> [Vec2; 2] {
    let cost = |ends: &[Vec2]| Planner::new().route(graph, ends[0], ends[1]).map_or(0.0, |route| route.cost);
    let ends = places.chunks_exact(2).max_by(|a, b| cost(a).total_cmp(&cost(b))).unwrap();
    [ends[0], ends[1]]
}

fn goals([from, to]: [Vec2; 2]) -> [Goal; 4] {
    let threat = from + Vec2::new(20.0, 0.0);
    [
        Goal::point(to),
        Goal::reach([to], 30.0..=90.0).in_sight(),
        Goal::flee([threat], 500.0),
        Goal::wander(from, 900.0),
    ]
}

#[test]
fn no_tick_of_a_flyer_in_a_cave_takes_more_than_its_steps_whatever_its_goal() {
    let cave = Aviary::cave(200, 80, 1, 12);
    let ends = far_apart(&cave);
    for (index, goal) in goals(ends).into_iter().enumerate() {
        for driver in DRIVERS {
            let (mut pack, mut full, mut furthest) = (Pack::new(&cave.graph, driver, [ends[0]]), 0, 0.0_f64);
            let state = pack.watch(&goal, |pack| {
                let steps = pack.planner.allowance.taken();
                assert!(steps <= MOST_STEPS, "{goal:?}, {driver:?}: {steps}");
                full += usize::from(steps >= Allowance::STEPS);
                furthest = furthest.max(pack.feet().distance(ends[0]));
            });
            assert!(full > 1 && furthest > 100.0, "{goal:?}, {driver:?}: {full} full ticks, {furthest} px");
            assert!(index > 1 || state == FollowerState::Arrived, "{goal:?}, {driver:?}: {state:?}");
        }
    }
}

#[test]
fn no_tick_of_a_flyer_among_lifts_and_flames_takes_more_than_its_steps() {
    let mut full = 0;
    for seed in 0..12 {
        let Aviary { graph, places } = Aviary::moving(seed);
        let state = Pack::new(&graph, DRIVERS[seed as usize / 2 % 2], [places[0]]).watch(
            &Goal::point(places[2]),
            |pack| {
                let steps = pack.planner.allowance.taken();
                assert!(steps <= MOST_STEPS, "seed {seed}: {steps}");
                full += usize::from(steps >= Allowance::STEPS);
            },
        );
        assert_eq!(state, FollowerState::Arrived, "seed {seed}");
    }
    assert!(full > 0);
}

#[test]
fn a_flyer_that_is_saved_in_the_middle_of_a_search_carries_on_identically() {
    let cave = Aviary::cave(120, 60, 2, 12);
    let ends = far_apart(&cave);
    let moving = [0, 1, 2, 3].map(Aviary::moving);
    let trips = moving.iter().map(|it| (&it.graph, it.places[0], Goal::point(it.places[2])));
    for (graph, from, goal) in trips.chain(goals(ends).map(|goal| (&cave.graph, ends[0], goal))) {
        let (mut follower, mut planner, mut state) =
            (Follower::new(graph, from), Planner::new(), graph.world().start());
        follower.set_goal(goal.clone());
        let (mut copy, mut saves) = (follower.clone(), 0);
        for tick in 0..900 {
            let is_busy = planner.allowance.taken() >= Allowance::STEPS && saves < 6;
            saves += usize::from(is_busy);
            if is_busy && tick % 2 == 0 {
                copy = serde_json::from_str(&serde_json::to_string(&copy).unwrap()).unwrap();
            } else if is_busy || tick % 100 == 0 {
                copy = postcard::from_bytes(&postcard::to_allocvec(&copy).unwrap()).unwrap();
            }
            let copied = copy.step_in(graph, &mut Planner::new(), &mut state.clone());
            assert!(
                follower.step_in(graph, &mut planner, &mut state) == copied && copy == follower,
                "{goal:?}, tick {tick}"
            );
            state.advance();
        }
    }
}

#[test]
fn a_far_flyer_sets_off_though_its_target_never_rests_and_a_budget_holds_it_back() {
    let cave = Aviary::cave(200, 80, 1, 12);
    let [from, to] = far_apart(&cave);
    let mut pack = Pack::new(&cave.graph, Driver::Follower, [from]);
    for _ in 0..20 {
        pack.planner.set_budget(0);
        pack.tick(&Goal::point(to));
        assert_eq!((pack.state(), pack.planner.allowance.taken()), (FollowerState::Planning, 0));
    }
    pack.planner = Planner::new();
    let cost = Planner::new().route(&cave.graph, from, to).unwrap().cost;
    let is_caught = (0..(2.0 * cost) as usize).any(|tick| {
        pack.tick(&Goal::point(to + Vec2::new((tick % 120).abs_diff(60) as f64, 0.0)));
        pack.feet().distance(to) < 100.0
    });
    assert!(is_caught, "{:?}", pack.feet());
}

#[test]
fn a_far_flyer_sets_off_though_the_level_changes_faster_than_it_can_search() {
    let Aviary { graph, places } = Aviary::cave(120, 60, 2, 12);
    let mut live = LiveGraph::new(crate::nav::Graph::clone(&graph).among(cave(120, 60, 2).into()));
    let [from, to] = far_apart(&Aviary { graph, places });
    let (mut bat, mut planner, mut ticks) = (Follower::new(&live, from), Planner::new(), 0);
    bat.set_target(to);
    while bat.body().position.distance(from) < 8.0 {
        if ticks % 2 == 1 {
            live.add_shape(solid(-200, 4 * ticks, 2, 2)).unwrap();
        }
        bat.step(&live, &mut planner);
        ticks += 1;
        assert!(ticks < 100, "{:?}", bat.state());
    }
    let has_arrived = (0..9000).any(|_| bat.step(&live, &mut planner).arrived);
    assert!(has_arrived, "{:?}", bat.state());
}
