//! The followers: how many there are, and what they are asked to do.

use super::{Play, start};
use crate::behaviour::ChaseTarget;
use crate::draw::Ink;
use crate::editor::state::analysis::Findings;
use crate::editor::state::goal_choice::{GoalChoice, GoalKind};
use crate::nav::{Follower, FollowerState, Goal};
use crate::sim::Vec2;

const FEW_FOLLOWERS: usize = 8;
/// A patrol has the latest this many places.
const LONGEST_ROUND: usize = 8;
/// The places that would satisfy the goals are worked out again after this many ticks.
const REFRESH: u64 = 3;

impl Play {
    pub(super) fn tick_followers(&mut self, shown: &Findings) {
        self.followers.retain(|(profile, _)| *profile < shown.proven_graphs.len());
        let chase_target =
            self.hug.then(|| ChaseTarget::of(&shown.terrain().world, &self.body, &self.clock.state));
        for index in 0..self.followers.len() {
            let (choice, profile) = (self.choice(shown, self.colour_of(index)), self.followers[index].0);
            let graph = &shown.proven_graphs[profile].graph;
            let goal = match chase_target {
                Some(chase_target) if choice.kind == GoalKind::GoTo => chase_target.goal(graph.profile()),
                _ => Some(self.goal(shown, choice)),
            };
            let (follower, level) = (&mut self.followers[index].1, &mut self.clock.state);
            // One that is sent to a place shows the quickest route to that very place.
            let has_company = self.hug || choice.kind != GoalKind::GoTo;
            follower.set_spacing(if has_company { graph.profile().width } else { 0.0 });
            follower.set_temperament(has_company.then_some(index as u64));
            follower.set_crowded(choice.kind == GoalKind::GoTo);
            if follower.state() == FollowerState::Dead {
                follower.set_body(graph.terrain.body_near(start(shown, profile), level));
            }
            if let Some(goal) = goal {
                follower.set_goal(goal);
            }
            if let Some(gate) = follower.step_in(graph, &mut self.planner, level).forced {
                level.set_open(gate, true);
            }
        }
        if self.clock.state.clock().is_multiple_of(REFRESH) {
            self.find_goal_places(shown);
        }
    }

    /// What `choice` comes to. A patrol that has been sent to fewer than two places goes to the level's start and back.
    fn goal(&self, shown: &Findings, choice: GoalChoice) -> Goal {
        if choice.kind == GoalKind::GoTo {
            return self.errand.map_or(Goal::rest(), Goal::point);
        }
        let point = self.errand.unwrap_or(self.body.position());
        if choice.kind == GoalKind::Patrol && (self.errand.is_none() || self.round.len() < 2) {
            return choice.goal(point, &[point, start(shown, shown.profile)]);
        }
        choice.goal(point, &self.round)
    }

    fn find_goal_places(&mut self, shown: &Findings) {
        self.goal_places.clear();
        for (&colour, &choice) in self.goals.iter().filter(|(_, choice)| choice.kind != GoalKind::GoTo) {
            let first = (0..self.followers.len()).find(|&index| self.colour_of(index) == colour);
            let Some(index) = first else { continue };
            let (profile, follower) = &self.followers[index];
            let (graph, goal) = (&shown.proven_graphs[*profile].graph, self.goal(shown, choice));
            self.goal_places.push((
                index,
                self.planner.places_for(graph, &goal, follower.body().position(), &self.clock.state),
            ));
        }
    }

    /// Whether there are so few that each has a colour of its own, and its route is shown.
    pub fn has_few_followers(&self) -> bool {
        self.followers.len() <= FEW_FOLLOWERS
    }

    /// The ink of the follower at `index`. Where there are many, it is that of its profile.
    pub fn ink_of(&self, index: usize) -> Ink {
        Ink::Follower(self.colour_of(index))
    }

    /// What the follower at `index` is called: its profile, and its number if that has several.
    pub fn name_of(&self, shown: &Findings, index: usize) -> String {
        let profile = self.followers[index].0;
        let name = shown.proven_graphs.get(profile).map_or("", |proven_graph| proven_graph.name());
        let number = self.followers[..=index].iter().filter(|(other, _)| *other == profile).count();
        if self.count(profile) == 1 { name.into() } else { format!("{name} {number}") }
    }

    fn colour_of(&self, index: usize) -> usize {
        if self.has_few_followers() { index } else { self.followers[index].0 }
    }

    /// The goal that is picked for the followers of a `colour`.
    pub fn choice(&self, shown: &Findings, colour: usize) -> GoalChoice {
        self.goals
            .get(&colour)
            .copied()
            .unwrap_or_else(|| GoalChoice::for_height(shown.terrain().profile().height))
    }

    /// If the followers have not been sent anywhere, the goal is about the designer's body.
    pub fn set_goal(&mut self, shown: &Findings, colour: usize, choice: GoalChoice) {
        if choice.kind == GoalKind::Patrol && self.choice(shown, colour).kind != choice.kind {
            self.round = Vec::from_iter(self.errand);
        }
        self.goals.insert(colour, choice);
        self.followers.retain(|(profile, _)| *profile < shown.proven_graphs.len());
        self.find_goal_places(shown);
    }

    pub fn count(&self, profile: usize) -> usize {
        self.followers.iter().filter(|follower| follower.0 == profile).count()
    }

    /// New followers stand in a row around the start.
    pub fn set_count(&mut self, shown: &Findings, profile: usize, count: usize) {
        let mut seen = 0..;
        self.followers
            .retain(|follower| follower.0 != profile || seen.next().is_some_and(|index| index < count));
        let graph = &shown.proven_graphs[profile].graph;
        for _ in self.count(profile)..count {
            let place = self.followers.len() % 16;
            let aside = place.div_ceil(2) as f64
                * graph.profile().width
                * if place.is_multiple_of(2) { -1.0 } else { 1.0 };
            self.followers.push((
                profile,
                Follower::new_in(graph, start(shown, profile) + Vec2::new(aside, 0.0), &self.clock.state),
            ));
        }
    }

    pub fn set_hug(&mut self, on: bool, shown: &Findings) {
        self.hug = on;
        self.errand = None;
        self.playtest_run = None;
        if on && self.followers.is_empty() {
            for profile in 0..shown.proven_graphs.len() {
                self.set_count(shown, profile, 1);
            }
        }
    }

    pub fn send_followers(&mut self, shown: &Findings, to: Vec2) {
        self.hug = false;
        self.errand = Some(to);
        self.round.push(to);
        self.round.drain(..self.round.len().saturating_sub(LONGEST_ROUND));
        self.playtest_run = None;
        if self.followers.is_empty() {
            self.set_count(shown, shown.profile, 1);
        }
        self.errand_start = self.followers[0].1.body().position();
    }
}
