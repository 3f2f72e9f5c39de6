//! The slowest call of a flyer, against a bare physics tick of the same bodies in the same levels.

use std::hint::black_box;
use std::time::{Duration, Instant};

use hopgraph::bench::Aviary;
use hopgraph::{Body, Follower, FollowerState, Goal, Graph, Input, Pilot, Planner, Seen, Vec2};

use crate::best;

/// Each trip is made this often. A call's time is its least, which leaves out what else the machine was doing.
const REPETITIONS: usize = 5;
const MOST_TICKS: usize = 4000;
/// The most that a call may cost, in bare ticks.
const BOUND: f64 = 5000.0;

pub fn measure() {
    println!("a flyer's calls, as a follower and as a pilot, with goals of four kinds");
    report("40 moving levels", || (0..40).map(Aviary::moving).collect());
    report("3 caves of 400 by 100 tiles", || (1..4).map(|seed| Aviary::cave(400, 100, seed, 6)).collect());
    report("a cave of 1,000 by 400 tiles", || vec![Aviary::cave(1000, 400, 1, 6)]);
}

fn report(name: &str, levels: impl Fn() -> Vec<Aviary>) {
    // Each repetition has levels of its own, so that none gains by what an earlier one has left in a graph.
    let runs = Vec::from_iter((0..REPETITIONS).map(|_| Run::over(&levels())));
    let least = |call: usize| runs.iter().map(|run| run.calls[call]).min().unwrap();
    let calls = Vec::from_iter((0..runs[0].calls.len()).map(least));
    let tick = runs.iter().map(|run| run.bare.as_secs_f64() / run.moves as f64).fold(f64::INFINITY, f64::min);
    let (slowest, mean) = (calls.iter().max().unwrap(), calls.iter().sum::<Duration>() / calls.len() as u32);
    let ratio = slowest.as_secs_f64() / tick;
    println!(
        "  {name}: {} calls, {mean:.1?} on average; the slowest {slowest:.1?}, {ratio:.0} bare ticks of {:.0} ns{}; \
         the longest wait for a path {} ticks",
        calls.len(),
        tick * 1e9,
        if ratio > BOUND { ", WHICH IS OVER THE BOUND" } else { "" },
        runs[0].longest_wait,
    );
}

#[derive(Default)]
struct Run {
    calls: Vec<Duration>,
    /// How long `World::step` alone takes for the ticks in which a body moved, and how many those are.
    bare: Duration,
    moves: usize,
    /// The most ticks on end for which a flyer was planning.
    longest_wait: usize,
}

impl Run {
    fn over(levels: &[Aviary]) -> Self {
        let mut run = Self::default();
        for Aviary { graph, places } in levels {
            for (index, ends) in places.windows(2).enumerate() {
                let (from, to) = (ends[0], ends[1]);
                let goals = [
                    Goal::point(to),
                    Goal::reach([to], 40.0..=120.0).in_sight(),
                    Goal::flee([from + Vec2::new(24.0, 0.0)], 600.0),
                    Goal::wander(from, 800.0),
                ];
                for goal in goals {
                    run.trip(graph, from, goal, index % 2 == 1);
                }
            }
        }
        run
    }

    fn trip(&mut self, graph: &Graph, from: Vec2, goal: Goal, is_pilot: bool) {
        let (mut follower, mut pilot) = (Follower::new(graph, from), Pilot::new());
        let (mut planner, mut level, mut body) = (Planner::new(), graph.world().start(), *follower.body());
        follower.set_goal(goal.clone());
        pilot.set_goal(goal);
        let (mut moves, mut wait) = (Vec::<(Body, Input)>::new(), 0);
        for _ in 0..MOST_TICKS {
            let (before, start) = (body, Instant::now());
            let input = if is_pilot {
                pilot.step_in(
                    graph,
                    &mut planner,
                    Seen::new(body.position(), body.velocity(), body.stance()),
                    &level,
                )
            } else {
                follower.step_in(graph, &mut planner, &mut level).input
            };
            self.calls.push(start.elapsed());
            graph.world().step_in(&mut body, input, &mut level);
            level.advance();
            moves.extend((body.position() != before.position()).then_some((before, input)));
            let state = if is_pilot { pilot.state() } else { follower.state() };
            wait = if state == FollowerState::Planning { wait + 1 } else { 0 };
            self.longest_wait = self.longest_wait.max(wait);
            if state.has_stopped() {
                break;
            }
        }
        self.moves += moves.len();
        self.bare += best(2, || {
            for &(mut body, input) in &moves {
                black_box(graph.world().step(&mut body, input));
            }
        });
    }
}
