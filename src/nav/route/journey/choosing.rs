//! A journey whose goal chooses its own places.

use super::{Journey, Plan};
use crate::nav::graph::{Airspace, Graph};
use crate::nav::route::choice::{Choice, Chooser, Means};
use crate::nav::route::goal::{Goal, Rule, Target};
use crate::nav::route::planner::Planner;
use crate::nav::route::standing::{Hovering, Standing};
use crate::sim::{LevelState, Vec2};

impl Journey {
    /// A goal of the kind that it has carries on from where that has got to.
    #[inline]
    pub fn set_goal(&mut self, goal: Goal) {
        match (goal.rule, &mut self.chooser) {
            (Rule::Plain(target), _) => self.set_target(target),
            (_, Some(chooser)) if chooser.is_for(&goal) => chooser.set_goal(goal),
            _ => {
                (self.target, self.aim, self.chooser) =
                    (Target::Chosen, None, Chooser::new(goal).map(Box::new));
                self.forget_destinations();
                self.drop_plan();
            }
        }
    }

    /// Sets how long it pauses on a patrol or a stroll. What is no number, or less than 0, counts as 0.
    pub fn set_pause(&mut self, seconds: f64) {
        self.habits.pause = if seconds > 0.0 { seconds.min(f64::MAX) } else { 0.0 };
    }

    #[inline]
    pub fn is_for(&self, goal: &Goal) -> bool {
        self.chooser.as_ref().map_or(goal.rule == Rule::Plain(self.target), |chooser| chooser.goal() == goal)
    }

    pub fn goal(&self) -> Goal {
        self.chooser.as_ref().map_or(Goal::plain(self.target), |chooser| chooser.goal().clone())
    }

    /// A journey with the same goal and settings, which has worked nothing out.
    pub fn afresh(&self) -> Self {
        let mut fresh = Self::default();
        fresh.graph.layout = self.graph.layout;
        fresh.set_goal(self.goal());
        fresh.set_pause(self.habits.pause);
        fresh.set_temperament(self.habits.seed);
        fresh.set_spacing(self.spacing());
        fresh
    }

    /// Whether the places that it makes for satisfy its goal.
    #[inline]
    pub fn is_met(&self) -> bool {
        self.chooser.as_ref().is_none_or(|chooser| chooser.is_met)
    }

    /// Whether its goal has yet to work out where a flyer goes next.
    pub fn is_choosing(&self) -> bool {
        self.chooser.as_ref().is_some_and(|chooser| chooser.is_choosing)
    }

    /// Lets its goal choose places for a body on a node. It comes before [`Self::next_leg`].
    #[inline]
    pub fn choose(&mut self, graph: &Graph, planner: &mut Planner, state: &LevelState, standing: Standing) {
        let Some(chooser) = &mut self.chooser else { return };
        let has_route = !self.is_outdated && self.plan.is_some_and(|plan| plan.start == standing.place.node);
        let is_crowded_out = self.manners.as_ref().is_some_and(|manners| manners.spot.is_crowded_out());
        let means = Means {
            graph,
            state,
            planner,
            surcharges: &self.surcharges,
            habits: self.habits,
            is_crowded_out,
        };
        let Some(Choice { destinations, route, has_rivals, .. }) =
            chooser.choose(means, standing, has_route.then_some(&self.route))
        else {
            return;
        };
        self.is_outdated |= has_rivals;
        if let Some((route, end)) = route.zip(destinations.first()) {
            self.plan =
                Some(Plan { end: end.place, start: standing.place.node, substitute: None, errand: None });
            (self.route, self.timed_query, self.is_outdated) = (route, None, false);
        }
        self.destinations = Some(destinations);
    }

    /// Where its goal sends a flyer, if anywhere.
    pub(super) fn choose_in_air(
        &mut self,
        (graph, airspace): (&Graph, &Airspace),
        planner: &mut Planner,
        state: &LevelState,
        body: Hovering,
    ) -> Option<Vec2> {
        let Some(chooser) = &mut self.chooser else { return self.aim() };
        chooser.choose_in_air(
            Means { graph, state, planner, surcharges: &[], habits: self.habits, is_crowded_out: false },
            airspace,
            body,
        )
    }
}
