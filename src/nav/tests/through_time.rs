//! Trips against a brute-force search through time, which shares nothing with them but the step and the nodes.

use std::collections::BTreeMap;

use super::courses::{OBSTACLES, baked, course};
use crate::author::Trip;
use crate::nav::{Graph, Node, Place, Planner};
use crate::sim::{Body, Input, LevelState, Profile, Rng, Surface};

/// Buttons are held for this many ticks at a time.
const HOLD: u32 = 3;

/// A body this near its goal is there, in px.
const NEAR: f64 = 2.0;
/// No ferry or belt of a course goes faster than this, in px a tick.
const FASTEST_GROUND: f64 = 2.0;

/// The fewest seconds in which a body at `speed` comes to rest `distance` px ahead on `surface`, by the laws of
/// even acceleration.
fn seconds_to_rest(profile: &Profile, surface: Surface, distance: f64, speed: f64) -> f64 {
    let [push, brake] =
        [profile.ground_accel, profile.ground_decel.max(profile.ground_accel)].map(|it| it * surface.grip);
    let beyond = distance - speed * speed.abs() / (2.0 * brake);
    if distance < 0.0 {
        return seconds_to_rest(profile, Surface { belt: -surface.belt, ..surface }, -distance, -speed);
    }
    if speed < 0.0 || beyond < 0.0 {
        return speed.abs() / brake + seconds_to_rest(profile, surface, beyond, 0.0);
    }
    let peak = ((2.0 * push * brake * distance + brake * speed * speed) / (push + brake))
        .sqrt()
        .min(profile.run_speed);
    let ramps = (peak - speed) / push + peak / brake;
    let cruise = distance
        - (peak * peak - speed * speed) / (2.0 * push)
        - peak * peak / (2.0 * brake)
        - surface.belt * ramps;
    ramps + cruise / (profile.run_speed + surface.belt)
}

/// The fewest ticks in which any buttons bring a body from `from` to rest at `to`, if that is within `limit`.
fn best(graph: &Graph, (from, to): (Place, Place), start: &LevelState, limit: u32) -> Option<f64> {
    let (terrain, world) = (&graph.terrain, graph.world());
    let sides = [Input::NONE, Input::LEFT, Input::RIGHT];
    let inputs = Vec::from_iter(
        sides.into_iter().flat_map(|side| [side, side | Input::JUMP]).chain([Input::DOWN | Input::JUMP]),
    );
    let mut layer = vec![(terrain.body_at(from, 0.0, start), start.clone())];
    let mut best: Option<f64> = None;
    let depth = |node: &Node| world.parts.swept(node.motion(), node.bounds()).max.y;
    let lowest = graph.nodes().iter().map(depth).fold(f64::MIN, f64::max) + 1.0;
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
                let x = terrain.pace_on(terrain.node(to.node), &body, state.time()).x;
                let way = to.position.x - x;
                let (surface, distance) =
                    (terrain.node(to.node).ground().surface, way - way.clamp(-NEAR, NEAR));
                let seconds = seconds_to_rest(graph.profile(), surface, distance, body.velocity.x);
                let total = f64::from(ticks) + seconds * f64::from(world.tick_rate());
                best = Some(best.map_or(total, |best| best.min(total)));
            }
            // Of bodies that are much alike, the one that is nearest to the goal is kept.
            let (feet, speed) = (body.position, body.velocity);
            let key = (
                [feet.x / 8.0, feet.y / 8.0, speed.x / 75.0, speed.y / 150.0].map(|v| v.round() as i32),
                body.on_ground(),
                input.has(Input::JUMP),
            );
            let miss = |body: &Body| body.position.distance(terrain.position(to, state.time()));
            let across = (feet.x - terrain.position(to, state.time()).x).abs() - NEAR;
            let soonest = f64::from(ticks) + across / (world.gait().stride() + 2.0 * FASTEST_GROUND);
            let is_lost = body.is_dead() || feet.y > lowest || soonest > best.unwrap_or(limit.into());
            if !is_lost && next.get(&key).is_none_or(|known| miss(&body) < miss(&known.0)) {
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
                let best = best(&graph, trip.ends.unwrap(), &trip.state, ticks + 10 * HOLD);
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
