//! Has an agent step off a lever and on again.
//!
//! A pilot takes a switch to be thrown for as long as its body touches it, and most games notice only a body that enters.
//! So where a pilot counts on a switch that its body has been at for a while, a second pilot takes the body out and back.

use std::collections::BTreeMap;

use godot::prelude::*;
use hopgraph::{FollowerState, Goal, Input, Pilot, Seen, Stance, Switch, Vec2};

use super::Level;

/// A body has lingered once it has been at a switch for this many seconds more than it takes to cross that.
const LINGERING: f64 = 0.25;
/// A body does without another pull if that leaves it this many seconds to spare at the gate.
const SPARE: f64 = 0.75;
/// The way out and back is given up after this many seconds, not counting any wait for the gate to shut.
const LONGEST_PULL: u64 = 4;

#[derive(Default)]
pub(super) struct Pulls {
    under_way: BTreeMap<InstanceId, Pull>,
    /// For each body, the switch that it has last pulled again or waited at, and the clock at which that ended.
    last: BTreeMap<InstanceId, (usize, u64)>,
}

struct Pull {
    switch: usize,
    pilot: Pilot,
    /// Where the feet are while the body is on the switch.
    home: Vec2,
    is_returning: bool,
    /// The clock at which it is given up.
    until: u64,
}

impl Level {
    /// The buttons for this tick of `delta` seconds, in place of a step of `pilot`, while its `body` pulls a lever again.
    pub fn pull_again(&mut self, body: &Gd<Node2D>, seen: Seen, pilot: &Pilot, delta: f64) -> Option<Input> {
        let (body, clock) = (body.instance_id(), self.state.clock());
        let pull = self.pulls.under_way.remove(&body);
        if pilot.state().has_stopped() || seen.stance == Stance::Dead {
            self.pulls.last.remove(&body);
            return None;
        }
        let mut pull = pull.or_else(|| self.begin_pull(body, seen, pilot))?;
        if !self.go_on_with(&mut pull, body) {
            self.pulls.last.retain(|body, _| body.lookup_validity());
            self.pulls.last.insert(body, (pull.switch, clock));
            if !self.has_shut_on(body, pull.switch) {
                return None;
            }
            pull = self.begin_pull(body, seen, pilot)?;
        }
        pull.pilot.set_time_step(delta);
        let buttons = pull.pilot.step_in(&self.graph, &mut self.planner, seen, &self.state);
        self.pulls.under_way.insert(body, pull);
        Some(buttons)
    }

    fn begin_pull(&mut self, body: InstanceId, seen: Seen, pilot: &Pilot) -> Option<Pull> {
        let is_free = (seen.stance == Stance::Ground || self.flies())
            && !matches!(pilot.state(), FollowerState::OnEdge(_) | FollowerState::AtLink(_));
        let index = (0..self.levers.countdowns.len())
            .find(|&it| is_free && self.is_due_a_pull((body, seen.position), it, pilot))?;
        if self.has_shut_on(body, index) {
            self.levers.countdowns[index].note_another_try(body);
        } else if matches!(pilot.state(), FollowerState::Waiting(_)) && pilot.next_switch() != Some(index) {
            // A body that waits there for a take-off would miss that.
            self.pulls.last.insert(body, (index, self.state.clock()));
            return None;
        }
        let (switch, profile) = (&self.graph.world().switches()[index], self.graph.profile());
        // A switch's box is the middle half of its area.
        let beside = switch.size.x + profile.width;
        let (home, clear) = match self.flies() {
            true => (self.feet_amid(switch), beside + switch.size.y + profile.height),
            false => (Vec2::new(switch.at.x, seen.position.y), beside),
        };
        let mut pilot = Pilot::new();
        pilot.set_goal(Goal::reach([home], clear..=4.0 * clear));
        Some(Pull { switch: index, pilot, home, is_returning: false, until: self.end_of_a_pull() })
    }

    /// Whether `pilot` counts on a throw of the switch at `index` which the game does not get from its `body` at `feet`.
    fn is_due_a_pull(&mut self, (body, feet): (InstanceId, Vec2), index: usize, pilot: &Pilot) -> bool {
        let Some(stay) = self.levers.countdowns[index].stay_of(body) else { return false };
        let last = self.pulls.last.get(&body).filter(|last| last.0 == index && last.1 >= stay.since).copied();
        // A pilot that finds the gate shut with its body on the switch takes the switch to be of no use.
        if self.has_shut_on(body, index) && self.runs_on(index) {
            return last.is_some() || pilot.next_switch() == Some(index) || self.leads_through(pilot, index);
        }
        let since = last.map_or(stay.since, |last| last.1);
        let crossing = self.ticks_to_linger(&self.graph.world().switches()[index]);
        let is_spent = (!stay.counts && last.is_none()) || self.state.clock() > since + crossing;
        if !is_spent || !self.runs_on(index) {
            return false;
        }
        // A route that is planned on a switch leaves out the throw, if the gate is open for now.
        let may_have_left_it_out = last.is_none() && self.levers.is_touching(body, index);
        pilot.next_switch() == Some(index)
            || (may_have_left_it_out && self.is_in_time(feet, index, pilot) == Some(false))
    }

    /// Whether the route of `pilot` needs the gate of the switch at `index`.
    fn leads_through(&self, pilot: &Pilot, index: usize) -> bool {
        let mut edges = pilot.route().filter_map(|id| self.graph.edge(id));
        self.gate_of(index).is_some_and(|gate| edges.any(|edge| edge.needs_open(gate)))
    }

    /// Whether a body at `feet` is through the gate of the switch at `index` with time to spare. It returns none unless the
    /// route of `pilot` needs that gate, and the gate is open for a while.
    fn is_in_time(&mut self, feet: Vec2, index: usize, pilot: &Pilot) -> Option<bool> {
        let gate = self.gate_of(index)?;
        let left = self.state.shuts_in(gate)? as f64;
        let edges = pilot.route().filter_map(|id| self.graph.edge(id));
        let beyond = self.graph.position(edges.filter(|edge| edge.needs_open(gate)).last()?.to, &self.state);
        let route = self.planner.route_in(&self.graph, feet, beyond, &self.state);
        Some(route.is_some_and(|route| route.cost + SPARE * f64::from(self.graph.world().tick_rate()) < left))
    }

    /// Turns the body back once it is off the switch. It returns whether the pull is still under way.
    fn go_on_with(&self, pull: &mut Pull, body: InstanceId) -> bool {
        let countdown = &self.levers.countdowns[pull.switch];
        if pull.is_returning {
            return !self.levers.is_touching(body, pull.switch) && self.state.clock() < pull.until;
        }
        let is_open = self.gate_of(pull.switch).is_some_and(|gate| {
            self.state.shuts_in(gate).is_some()
                || (!self.state.is_open(gate) && self.is_seen_open(gate) == Some(true))
        });
        if countdown.needs_a_shut_gate() && is_open {
            pull.until = self.end_of_a_pull();
        } else if countdown.stay_of(body).is_none() {
            pull.is_returning = true;
            pull.pilot.set_target(pull.home);
        }
        self.state.clock() < pull.until
    }

    fn ticks_to_linger(&self, switch: &Switch) -> u64 {
        let profile = self.graph.profile();
        let speed = if self.flies() { profile.fly_speed } else { profile.run_speed };
        let seconds = LINGERING + (1.5 * switch.size.x + profile.width) / speed.max(1.0);
        (seconds * f64::from(self.graph.world().tick_rate())) as u64
    }

    fn end_of_a_pull(&self) -> u64 {
        self.state.clock() + LONGEST_PULL * u64::from(self.graph.world().tick_rate())
    }
}
