//! The slowest step of a follower and of a pilot, beside a bare tick of physics.

use std::hint::black_box;
use std::time::{Duration, Instant};

use hopgraph::bench::Sample;
use hopgraph::{Body, Follower, Graph, Input, Pilot, Planner, Seen};

use crate::{best, place};

const TRIPS: usize = 40;
const LONGEST_TRIP: usize = 3000;
/// Each trip is made this often, and each of its steps counts with its least time.
const REPEATS: usize = 3;

pub fn measure() {
    let graphs = Vec::from_iter(Sample::for_trips().into_iter().map(|(name, sample)| (name, sample.graph())));
    let tick = bare_tick(&graphs[graphs.len() - 1].1);
    println!("a bare tick takes {:.0} ns; the slowest step of {TRIPS} trips, in such ticks:", tick * 1e9);
    for (name, graph) in &graphs {
        let [follower, pilot] = [false, true].map(|is_pilot| {
            // A trip's first step finds its route.
            let (mut first, mut later) = (Duration::ZERO, Duration::ZERO);
            for trip in 0..TRIPS {
                let runs = (0..REPEATS).map(|_| steps(graph, trip, is_pilot));
                let least = runs.reduce(|a, b| a.into_iter().zip(b).map(|(a, b)| a.min(b)).collect());
                let mut times = least.into_iter().flatten();
                first = times.next().map_or(first, |time| first.max(time));
                later = times.fold(later, Duration::max);
            }
            format!(
                "{:.0} at the start and {:.0} later",
                first.as_secs_f64() / tick,
                later.as_secs_f64() / tick
            )
        });
        println!("  {name}: a follower's {follower}, a pilot's {pilot}");
    }
}

/// The time of each step of a trip, with a planner that remembers nothing at its start.
fn steps(graph: &Graph, trip: usize, is_pilot: bool) -> Vec<Duration> {
    let (mut level, mut planner, mut times) = (graph.world().start(), Planner::new(), Vec::new());
    level.set_clock(997 * trip as u64);
    let (mut follower, mut pilot) = (Follower::new_in(graph, place(graph, trip), &level), Pilot::new());
    let mut body = *follower.body();
    follower.set_target(place(graph, 7 * trip + 3));
    pilot.set_target(place(graph, 7 * trip + 3));
    for _ in 0..LONGEST_TRIP {
        let start = Instant::now();
        let (input, forced) = if is_pilot {
            let seen = Seen::new(body.position(), body.velocity(), body.stance());
            (Some(pilot.step_in(graph, &mut planner, seen, &level)), pilot.forced())
        } else {
            (None, follower.step_in(graph, &mut planner, &mut level).forced)
        };
        times.push(start.elapsed());
        if let Some(input) = input {
            graph.world().step_in(&mut body, input, &mut level);
        }
        if let Some(gate) = forced {
            level.set_open(gate, true);
        }
        level.advance();
        let state = if is_pilot { pilot.state() } else { follower.state() };
        if state.has_stopped() {
            break;
        }
    }
    times
}

/// The mean time of the ticks in which followers move on a still level, in seconds.
fn bare_tick(graph: &Graph) -> f64 {
    let (mut ticks, mut planner): (Vec<(Body, Input)>, _) = (Vec::new(), Planner::new());
    for trip in 0..TRIPS {
        let mut follower = Follower::new(graph, place(graph, trip));
        follower.set_target(place(graph, 7 * trip + 3));
        for _ in 0..1000 {
            let before = *follower.body();
            let input = follower.step(graph, &mut planner).input;
            ticks.extend((*follower.body() != before).then_some((before, input)));
        }
    }
    let all = best(7, || {
        ticks.iter().for_each(|&(mut body, input)| _ = black_box(graph.world().step(&mut body, input)))
    });
    all.as_secs_f64() / ticks.len() as f64
}
