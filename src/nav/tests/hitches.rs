//! No step of a follower or a pilot plays many ticks, however long its search is.

use super::courses::baked;
use crate::author::{Trip, crushed_lift};
use crate::formats::Level;
use crate::nav::{Follower, FollowerState, Graph, Pilot, Planner, Seen};
use crate::sim::scenery::lifts;
use crate::sim::{LevelState, Rng, TICKS_AMONG_PARTS};

/// The most ticks that one step of a follower may play, and one of a pilot. Among parts, each costs several bare ones.
const MOST_TICKS: [usize; 2] = [800, 1600];

/// The most ticks of a trip for which a follower may stand and search: five seconds.
const LONGEST_PLANNING: usize = 300;

fn counted<T>(most: &mut usize, step: impl FnOnce() -> T) -> T {
    let before = TICKS_AMONG_PARTS.get();
    let result = step();
    *most = (*most).max(TICKS_AMONG_PARTS.get() - before);
    result
}

/// Makes `trip` again with a follower that is saved and loaded whenever it plans. Returns for how many ticks it did.
fn assert_follower_is_brief(graph: &Graph, trip: &Trip) -> usize {
    let (mut level, mut most, mut planning): (LevelState, _, _) = (trip.state.clone(), 0, 0);
    let mut follower = Follower::with_body(graph, trip.start, &level);
    follower.set_target(trip.goal);
    for &input in &trip.inputs {
        let tick = counted(&mut most, || follower.step_in(graph, &mut Planner::new(), &mut level));
        assert_eq!(tick.input, input, "{}", trip.arguments(graph));
        level.advance();
        if follower.state() == FollowerState::Planning {
            follower = postcard::from_bytes(&postcard::to_allocvec(&follower).unwrap()).unwrap();
            planning += 1;
        }
    }
    assert!(most <= MOST_TICKS[0], "{most} ticks: {}", trip.arguments(graph));
    assert!(planning <= LONGEST_PLANNING, "{planning} ticks of planning: {}", trip.arguments(graph));
    planning
}

fn assert_pilot_is_brief(graph: &Graph, trip: &Trip) {
    let (mut pilot, mut planner, mut level, mut body) =
        (Pilot::new(), Planner::new(), trip.state.clone(), trip.start);
    let mut most = 0;
    pilot.set_target(trip.goal);
    for _ in 0..trip.inputs.len() {
        let input = counted(&mut most, || pilot.step_in(graph, &mut planner, Seen::of(&body), &level));
        graph.world().play(&mut body, input, &mut level);
    }
    assert!(most <= MOST_TICKS[1], "{most} ticks: {}", trip.arguments(graph));
}

#[test]
fn a_long_search_for_a_crossing_is_spread_over_steps_and_is_saved_with_its_follower() {
    let mut planning = 0;
    let unlike_lifts = Level { shapes: lifts(3, 14), ..Level::default() };
    for (index, level) in (0..4).map(crushed_lift).chain([unlike_lifts]).enumerate() {
        let (graph, mut rng) = (baked(&level), Rng::new(1));
        for _ in 0..20 {
            let trip =
                Trip::random(&graph, &mut Planner::new(), &Trip::sources(&graph), &mut rng, None).unwrap();
            assert!(trip.arrived(), "level {index}: {:?} {}", trip.end, trip.arguments(&graph));
            planning += assert_follower_is_brief(&graph, &trip);
            assert_pilot_is_brief(&graph, &trip);
        }
    }
    assert!(planning > 20, "{planning}");
}
