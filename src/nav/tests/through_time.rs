//! Trips against a brute-force search through time, which shares nothing with them but the step and the nodes.

use std::collections::BTreeMap;

use super::courses::{OBSTACLES, baked, course};
use crate::author::Trip;
use crate::nav::{Graph, Place, Planner};
use crate::sim::{Body, Input, LevelState, Rng};

/// Buttons are held for this many ticks at a time.
const HOLD: u32 = 3;

/// The fewest ticks in which any buttons get from `from` to `to`, if that is within `limit`. The last walk
/// counts as at top speed, with no braking.
fn best(graph: &Graph, (from, to): (Place, Place), start: &LevelState, limit: u32) -> Option<f64> {
    let (terrain, world) = (&graph.terrain, graph.world());
    let sides = [Input::NONE, Input::LEFT, Input::RIGHT];
    let inputs = Vec::from_iter(
        sides.into_iter().flat_map(|side| [side, side | Input::JUMP]).chain([Input::DOWN | Input::JUMP]),
    );
    let mut layer = vec![(terrain.body_at(from, 0.0, start), start.clone())];
    let mut best: Option<f64> = None;
    for ticks in (HOLD..limit).step_by(HOLD as usize) {
        if best.is_some_and(|best| best <= f64::from(ticks)) {
            break;
        }
        let mut next: BTreeMap<_, (Body, LevelState)> = BTreeMap::new();
        for ((body, state), &input) in layer.iter().flat_map(|at| inputs.iter().map(move |input| (at, input)))
        {
            let (mut body, mut state) = (*body, state.clone());
            for _ in 0..HOLD {
                world.play(&mut body, input, &mut state);
            }
            if terrain.node_under(&body, &state) == Some(to.node) {
                let x = terrain.pace_on(terrain.node(to.node), &body, state.clock).x;
                let total = f64::from(ticks) + terrain.walk_ticks(to.node, x, to.position.x);
                best = Some(best.map_or(total, |best| best.min(total)));
            }
            // Of bodies that are much alike, the one that is nearest to the goal is kept.
            let (feet, speed) = (body.position, body.velocity);
            let key = (
                [feet.x / 8.0, feet.y / 8.0, speed.x / 75.0, speed.y / 150.0].map(|v| v.round() as i32),
                body.on_ground(),
                input.has(Input::JUMP),
            );
            let miss = |body: &Body| body.position.distance(terrain.position(to, state.clock));
            if !body.is_dead() && next.get(&key).is_none_or(|known| miss(&body) < miss(&known.0)) {
                next.insert(key, (body, state));
            }
        }
        layer = next.into_values().collect();
    }
    best
}

/// The mean of the trips' ticks over the best.
fn pace(seeds: std::ops::Range<u64>, obstacles: usize, trips: usize) -> f64 {
    let mut ratios = Vec::new();
    for seed in seeds {
        let (graph, mut rng) = (baked(&course(seed, obstacles)), Rng::new(seed));
        for _ in 0..trips {
            let Some(trip) =
                Trip::random(&graph, &mut Planner::new(), &Trip::sources(&graph), &mut rng, Some(0.0))
            else {
                continue;
            };
            assert!(trip.arrived(), "seed {seed}: {}", trip.arguments(&graph));
            // The search cannot force a gate.
            if trip.forced.is_empty() {
                let ticks = trip.inputs.len() as u32;
                let best = best(&graph, (trip.from, trip.to), &trip.state, ticks + 10 * HOLD);
                ratios.push(
                    f64::from(ticks)
                        / best.unwrap_or_else(|| panic!("seed {seed}: the search is too coarse")),
                );
            }
        }
    }
    let mean = ratios.iter().sum::<f64>() / ratios.len() as f64;
    println!("{} trips took {mean:.3} times the best", ratios.len());
    mean
}

#[test]
#[ignore = "takes a minute"]
fn trips_average_at_most_1_3_times_the_best_through_time() {
    let pace = pace(0..OBSTACLES as u64, 2, 4);
    assert!((1.0..=1.3).contains(&pace), "{pace}");
}
