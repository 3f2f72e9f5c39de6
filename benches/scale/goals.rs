//! Agents whose goal moves on every tick, against the same agents with a moving point.

use std::hint::black_box;
use std::time::Duration;

use hopgraph::{Follower, Goal, Graph, Input, Pilot, Planner, Seen, Vec2};

use crate::{place, timed};

const AGENTS: usize = 1000;
const TICKS: usize = 1200;

type Maker = fn(Vec2) -> Goal;

const GOALS: [(&str, Maker); 5] = [
    ("a point", Goal::point),
    ("reach 0 to 30", |at| Goal::reach([at], 0.0..=30.0)),
    ("reach 100 to 200 in sight", |at| Goal::reach([at], 100.0..=200.0).in_sight()),
    ("flee 300", |at| Goal::flee([at], 300.0)),
    ("flee 3,000", |at| Goal::flee([at], 3000.0)),
];

/// The agents start all over the level, and then on the places that are nearest to the quarry.
pub fn measure(graph: &Graph) {
    let (mut quarry, mut planner) = (Follower::new(graph, place(graph, 1)), Planner::new());
    let path = Vec::from_iter((0..TICKS).map(|_| {
        quarry.set_goal(Goal::wander(place(graph, 1), 600.0));
        quarry.set_pause(0.0);
        quarry.step(graph, &mut planner);
        quarry.body().position()
    }));
    let near = planner.places_within(graph, path[0], 3.0, &graph.world().start());
    let scattered = Vec::from_iter((0..AGENTS).map(|k| place(graph, k)));
    let gathered = Vec::from_iter(near.iter().cycle().take(AGENTS).map(|reached| reached.position));
    for (start, starts) in [("scattered", &scattered), ("within 3 s", &gathered)] {
        for (driver, run) in [("followers", follow as Run), ("pilots", pilot)] {
            let times = GOALS.map(|(_, goal)| run(graph, starts, &path, goal, 0.0));
            let ratio = |time: Duration| time.div_duration_f64(times[0]);
            let ratios =
                Vec::from_iter((1..GOALS.len()).map(|k| format!("{} {:.2}x", GOALS[k].0, ratio(times[k]))));
            println!(
                "  {AGENTS} {driver}, {start}: {:.2?} a tick with a point; {}",
                times[0] / TICKS as u32,
                ratios.join(", ")
            );
        }
    }
    let [few, all] =
        [AGENTS / 10, AGENTS].map(|count| follow(graph, &gathered[..count], &path, Goal::point, 14.0));
    println!(
        "  with a spacing and temperaments, {AGENTS} followers cost {:.2}x as much as without, and {:.1}x as much as a tenth of them",
        all.div_duration_f64(follow(graph, &gathered, &path, Goal::point, 0.0)),
        all.div_duration_f64(few),
    );
}

type Run = fn(&Graph, &[Vec2], &[Vec2], Maker, f64) -> Duration;

fn follow(graph: &Graph, starts: &[Vec2], path: &[Vec2], goal: Maker, spacing: f64) -> Duration {
    let (mut followers, mut planner) =
        (Vec::from_iter(starts.iter().map(|&start| Follower::new(graph, start))), Planner::new());
    for (seed, follower) in (0..).zip(&mut followers) {
        follower.set_spacing(spacing);
        follower.set_temperament((spacing > 0.0).then_some(seed));
    }
    timed(|| {
        for &at in path {
            for follower in &mut followers {
                follower.set_goal(goal(at));
                black_box(follower.step(graph, &mut planner));
            }
        }
    })
}

/// The time leaves out the game's own physics.
fn pilot(graph: &Graph, starts: &[Vec2], path: &[Vec2], goal: Maker, spacing: f64) -> Duration {
    let mut bodies =
        Vec::from_iter(starts.iter().map(|&start| (*Follower::new(graph, start).body(), Input::NONE)));
    let (mut pilots, mut planner) = (vec![Pilot::new(); starts.len()], Planner::new());
    pilots.iter_mut().for_each(|pilot| pilot.set_spacing(spacing));
    let tick = |&at: &Vec2| {
        let time = timed(|| {
            for (pilot, (body, input)) in pilots.iter_mut().zip(&mut bodies) {
                pilot.set_goal(goal(at));
                *input = pilot.step(
                    graph,
                    &mut planner,
                    Seen::new(body.position(), body.velocity(), body.stance()),
                );
            }
        });
        for (body, input) in &mut bodies {
            graph.world().step(body, *input);
        }
        time
    };
    path.iter().map(tick).sum()
}
