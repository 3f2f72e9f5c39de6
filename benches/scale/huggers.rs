//! Followers all over the level that chase one moving target, against their bare physics steps.

use std::hint::black_box;
use std::time::Duration;

use hopgraph::{Export, Follower, Graph, Input, Pilot, Planner, Seen, hug_target};

use crate::{place, timed};

const HUGGERS: usize = 10_000;
const TICKS: usize = 900;
/// The first ticks, in which everyone sets out, count toward the worst tick but not the mean.
const WARM_UP: usize = 180;
/// The steps of search that the huggers share in a tick. With no budget, all of them plan on the first.
const BUDGET: usize = 15_000;
/// So many pilots are compared with as many followers.
const AGENTS: usize = 1000;

/// Pilots get a new target every [`TICKS`].
const PILOT_TICKS: usize = 4 * TICKS;

pub fn measure(graph: &Graph) {
    for budget in [Some(BUDGET), None] {
        let (mut quarry, mut own_planner, mut planner) =
            (Follower::new(graph, place(graph, 1)), Planner::new(), Planner::new());
        quarry.set_target(place(graph, 2));
        let mut huggers: Vec<Follower> =
            (0..HUGGERS).map(|k| Follower::new(graph, place(graph, k))).collect();
        let (mut inputs, mut target) = (vec![Input::NONE; HUGGERS], quarry.body().position());
        let [mut all, mut bare, mut worst] = [Duration::ZERO; 3];
        for tick in 0..WARM_UP + TICKS {
            quarry.step(graph, &mut own_planner);
            target = hug_target(graph.world(), quarry.body()).unwrap_or(target);
            let mut bodies: Vec<_> = huggers.iter().map(|hugger| *hugger.body()).collect();
            if let Some(steps) = budget {
                planner.set_budget(steps);
            }
            let time = timed(|| {
                for (hugger, input) in huggers.iter_mut().zip(&mut inputs) {
                    hugger.set_target(target);
                    *input = hugger.step(graph, &mut planner).input;
                }
            });
            let steps = timed(|| {
                for (body, &input) in bodies.iter_mut().zip(&inputs) {
                    black_box(graph.world().step(body, input));
                }
            });
            worst = worst.max(time);
            if tick >= WARM_UP {
                all += time;
                bare += steps;
            }
        }
        let mean = all / TICKS as u32;
        let moving = huggers.iter().filter(|hugger| hugger.route().next().is_some()).count();
        println!(
            "  {HUGGERS} huggers, {moving} under way, budget {budget:?}: {mean:.2?} a tick, {:.2}x their steps; \
             the worst is {:.1}x that",
            all.div_duration_f64(bare),
            worst.div_duration_f64(mean),
        );
    }
}

/// The same trips by followers and by pilots. A follower's tick moves its body, and a game moves a pilot's. Only
/// the ticks of those that are under way count, since one at rest costs next to nothing.
pub fn compare_pilots(export: &Export) {
    // A pilot's graph has a margin, as a fit gives it.
    let mut profile = export.graphs()[0].profile().clone();
    profile.margin = 0.02;
    let graph = &Graph::bake(export.shapes(), &profile, 60).unwrap();
    let mut planners = [Planner::new(), Planner::new()];
    let mut followers: Vec<Follower> = (0..AGENTS).map(|k| Follower::new(graph, place(graph, k))).collect();
    let mut bodies: Vec<_> = followers.iter().map(|follower| *follower.body()).collect();
    let (mut pilots, mut inputs) = (vec![Pilot::new(); AGENTS], vec![Input::NONE; AGENTS]);
    let (mut following, mut piloting) = (Cost::default(), Cost::default());
    for tick in 0..PILOT_TICKS {
        let target = place(graph, 1 + tick / TICKS);
        let groups = split(|index| followers[index].state().has_stopped());
        following.add(groups, |index| {
            followers[index].set_target(target);
            black_box(followers[index].step(graph, &mut planners[0]));
        });
        let groups = split(|index| pilots[index].state().has_stopped());
        piloting.add(groups, |index| {
            let seen = Seen::new(bodies[index].position(), bodies[index].velocity(), bodies[index].stance());
            pilots[index].set_target(target);
            inputs[index] = pilots[index].step(graph, &mut planners[1], seen);
        });
        for (body, &input) in bodies.iter_mut().zip(&inputs) {
            graph.world().step(body, input);
        }
    }
    println!(
        "  {AGENTS} pilots, under way for {}% of the time: {:.0} ns a tick each, {:.2}x a follower's",
        100 * piloting.ticks / (AGENTS * PILOT_TICKS),
        piloting.nanoseconds(),
        piloting.nanoseconds() / following.nanoseconds(),
    );
}

/// The agents that have stopped, and the others.
fn split(has_stopped: impl Fn(usize) -> bool) -> (Vec<usize>, Vec<usize>) {
    (0..AGENTS).partition(|&index| has_stopped(index))
}

#[derive(Default)]
struct Cost {
    time: Duration,
    ticks: usize,
}

impl Cost {
    fn add(&mut self, (stopped, under_way): (Vec<usize>, Vec<usize>), mut step: impl FnMut(usize)) {
        self.ticks += under_way.len();
        self.time += timed(|| under_way.iter().copied().for_each(&mut step));
        stopped.into_iter().for_each(step);
    }

    fn nanoseconds(&self) -> f64 {
        self.time.as_nanos() as f64 / self.ticks as f64
    }
}
