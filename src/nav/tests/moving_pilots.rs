//! Pilots in levels that move.

use super::courses::{OBSTACLES, baked, course};
use crate::author::Trip;
use crate::nav::{FollowerState, Graph, Pilot, Planner, Seen};
use crate::sim::Rng;

/// A pilot knows no shapes. Here its body is moved by our physics, which it sees a tick at a time.
fn piloted(graph: &Graph, trip: &Trip) -> FollowerState {
    let (mut pilot, mut planner, mut level) = (Pilot::new(), Planner::new(), trip.state.clone());
    let mut body = trip.start;
    pilot.set_target(trip.goal);
    for _ in 0..3 * trip.inputs.len() + 2000 {
        let input =
            pilot.step_in(graph, &mut planner, Seen::new(body.position, body.velocity, body.stance), &level);
        if let Some(gate) = pilot.forced() {
            level.set_open(gate, true);
        }
        if pilot.state().has_stopped() {
            break;
        }
        graph.world().play(&mut body, input, &mut level);
    }
    pilot.state()
}

fn assert_pilots_arrive(seeds: std::ops::Range<u64>) {
    let mut poor = Vec::new();
    for seed in seeds {
        let (mut level, mut failures) = (course(seed, 3), Vec::new());
        level.profiles[0].profile.margin = 0.02;
        let (graph, mut rng) = (baked(&level), Rng::new(seed));
        for _ in 0..50 {
            let trip =
                Trip::random(&graph, &mut Planner::new(), &Trip::sources(&graph), &mut rng, None).unwrap();
            let state = piloted(&graph, &trip);
            failures.extend(
                (state != FollowerState::Arrived)
                    .then(|| format!("seed {seed}: {state:?} {}", trip.arguments(&graph))),
            );
        }
        println!("seed {seed}: {} of 50 piloted trips failed", failures.len());
        poor.extend((failures.len() > 1).then_some(failures));
    }
    assert!(poor.is_empty(), "{poor:#?}");
}

#[test]
#[ignore = "a long sweep"]
fn pilots_get_over_every_obstacle() {
    assert_pilots_arrive(0..OBSTACLES.div_ceil(3) as u64);
}

#[test]
#[ignore = "takes a minute"]
fn pilots_arrive_on_many_random_levels() {
    assert_pilots_arrive(5..18);
}
