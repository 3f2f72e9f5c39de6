//! Followers or pilots that share a planner, so that one test serves both.

use super::pilots::{baked, level};
use crate::nav::{Follower, FollowerState, Goal, Graph, Pilot, Planner, Seen};
use crate::sim::scenes::flyers;
use crate::sim::{Body, Input, LevelState, Profile, Shape, Vec2};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Driver {
    Follower,
    Pilot,
}

pub const DRIVERS: [Driver; 2] = [Driver::Follower, Driver::Pilot];

/// It has both drivers, and steps only one.
pub struct Runner {
    pub follower: Follower,
    pub pilot: Pilot,
    pub body: Body,
    pub state: FollowerState,
    pub input: Input,
}

pub struct Pack<'a> {
    pub graph: &'a Graph,
    pub driver: Driver,
    pub planner: Planner,
    pub level: LevelState,
    pub runners: Vec<Runner>,
}

pub fn on_foot(shapes: Vec<Shape>) -> Graph {
    baked(&level(Profile::default(), shapes))
}

pub fn by_air(shapes: Vec<Shape>) -> Graph {
    baked(&level(flyers().remove(0), shapes))
}

/// A place on the floor that most of the tests' levels have.
pub fn at(x: f64) -> Vec2 {
    Vec2::new(x, 320.0)
}

impl<'a> Pack<'a> {
    pub fn new(graph: &'a Graph, driver: Driver, starts: impl IntoIterator<Item = Vec2>) -> Self {
        let runner = |start| {
            let follower = Follower::new(graph, start);
            Runner {
                body: *follower.body(),
                follower,
                pilot: Pilot::new(),
                state: FollowerState::Idle,
                input: Input::NONE,
            }
        };
        let runners = starts.into_iter().map(runner).collect();
        Self { graph, driver, planner: Planner::new(), level: graph.world().start(), runners }
    }

    pub fn spaced(mut self, px: f64) -> Self {
        for runner in &mut self.runners {
            runner.follower.set_spacing(px);
            runner.pilot.set_spacing(px);
        }
        self
    }

    pub fn with_temperaments(mut self) -> Self {
        for (seed, runner) in (1..).zip(&mut self.runners) {
            runner.follower.set_temperament(Some(seed));
            runner.pilot.set_temperament(Some(seed));
        }
        self
    }

    pub fn tick(&mut self, goal: &Goal) {
        for Runner { follower, pilot, body, state, input } in &mut self.runners {
            if self.driver == Driver::Follower {
                follower.set_goal(goal.clone());
                *input = follower.step_in(self.graph, &mut self.planner, &mut self.level).input;
                (*body, *state) = (*follower.body(), follower.state());
            } else {
                pilot.set_goal(goal.clone());
                let seen = Seen::new(body.position, body.velocity, body.stance);
                *input = pilot.step_in(self.graph, &mut self.planner, seen, &self.level);
                self.graph.world().step_in(body, *input, &mut self.level);
                *state = pilot.state();
            }
        }
        self.level.advance();
    }

    /// Runs until all have stopped for a second, and calls `watch` after each tick. It returns the first one's state.
    pub fn watch(&mut self, goal: &Goal, mut watch: impl FnMut(&Self)) -> FollowerState {
        let mut still = 0;
        for _ in 0..9000 {
            self.tick(goal);
            watch(self);
            still = if self.runners.iter().all(|runner| runner.state.has_stopped()) { still + 1 } else { 0 };
            if still == 60 {
                break;
            }
        }
        self.state()
    }

    pub fn settle(&mut self, goal: &Goal) -> FollowerState {
        self.watch(goal, |_| {})
    }

    /// The first one's feet.
    pub fn feet(&self) -> Vec2 {
        self.runners[0].body.position
    }

    pub fn state(&self) -> FollowerState {
        self.runners[0].state
    }

    /// The least distance between any two.
    pub fn closest(&self) -> f64 {
        let feet = Vec::from_iter(self.runners.iter().map(|runner| runner.body.position));
        let pairs = (0..feet.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
        pairs.map(|(a, b)| feet[a].distance(feet[b])).fold(f64::INFINITY, f64::min)
    }
}
