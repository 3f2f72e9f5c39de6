//! When a journey needs a new route, and how it comes by one.

use super::{Errand, Journey, Leg, Plan, TimedQuery};
use crate::nav::graph::{Graph, Place};
use crate::nav::route::goal::{Destination, Destinations};
use crate::nav::route::itinerary::Itinerary;
use crate::nav::route::planner::{Answer, Planner};
use crate::nav::route::query::{Pending, RouteQuery};
use crate::nav::route::switching;
use crate::nav::route::timetable::{self, Departure, ProvenTakeOff};
use crate::sim::LevelState;

/// A goal that moves along its node gets a new route every this many strides.
const REPLAN_STRIDES: f64 = 16.0;

/// A body turns to another destination only if its own costs this share more, and this many seconds besides.
const LOYALTY: (f64, f64) = (0.15, 0.3);

/// Whether a body has to route again, and why.
#[derive(Clone, Copy, Debug, PartialEq)]
enum RouteStatus {
    Holds(Plan),
    /// The route is still open, but another may now be quicker.
    PricesChanged(Plan),
    /// The goal has moved far along its node, or the body is not on the node where the route goes on.
    Drifted,
    GoalLeftItsNode,
    /// The body has come to the switch that it was making for.
    AtSwitch(u32),
    Missing,
}

impl Journey {
    /// What a body at `here` does next. It routes again first if it has to.
    #[inline]
    pub fn next_leg<'a>(
        &mut self,
        graph: &'a Graph,
        planner: &mut Planner,
        here: Place,
        state: &LevelState,
        proven: Option<ProvenTakeOff>,
    ) -> Leg<'a> {
        if self.destinations(graph, planner, state).is_empty() {
            return Leg::Rest;
        }
        let planned = match self.route_status(graph, here, state.clock) {
            RouteStatus::Holds(plan) => Ok(plan),
            status => self.mend_route(status, (graph, state), planner, here, proven),
        };
        let next = self.route.first().and_then(|(_, index)| graph.edges().get(index as usize));
        if let Some(edge) = next.filter(|edge| edge.from.node == here.node) {
            return Leg::Take(edge);
        }
        match planned.ok().and_then(|plan| plan.errand) {
            Some(Errand { place, hold: Some((_, edge)), .. }) => return Leg::Queue(place.position.x, edge),
            // The body is on the switch already, and this tick throws it.
            Some(errand) if errand.is_done(here, state.clock) => return Leg::Wait,
            _ => {}
        }
        // While the planner has no answer, a walk that was planned goes on.
        let destinations = self.destinations.as_ref();
        let is_walk = |plan: &Plan| {
            plan.start == here.node
                && plan.substitute.is_none()
                && destinations.is_some_and(|all| all.nearest_on_node(plan.end) == Some(plan.end))
        };
        match planned.ok().or(self.plan.filter(is_walk)).map(|plan| plan.ending(destinations)) {
            Some((end, is_goal)) => Leg::WalkTo(end, is_goal && self.is_met()),
            None => Leg::Wait,
        }
    }

    #[inline]
    fn route_status(&self, graph: &Graph, here: Place, clock: u64) -> RouteStatus {
        let Some(destinations) = &self.destinations else { return RouteStatus::Missing };
        let Some(plan) = self.plan else { return RouteStatus::Missing };
        let Some(end) = destinations.nearest_on_node(plan.end) else { return RouteStatus::GoalLeftItsNode };
        let drift = (plan.end.position.x - end.position.x).abs();
        if plan.start != here.node {
            RouteStatus::Drifted
        } else if let Some(errand) = plan.errand.filter(|it| self.route.is_empty() && it.is_done(here, clock))
        {
            RouteStatus::AtSwitch(errand.switch)
        } else if !graph.terrain.node(here.node).is_safe() {
            // A route is not changed halfway over ground that cannot be waited on.
            RouteStatus::Holds(plan)
        } else if drift > REPLAN_STRIDES * graph.terrain.gait().stride() {
            RouteStatus::Drifted
        } else if self.is_outdated {
            RouteStatus::PricesChanged(plan)
        } else {
            RouteStatus::Holds(plan)
        }
    }

    /// Acts on `status`, and returns the plan that holds afterwards.
    fn mend_route(
        &mut self,
        status: RouteStatus,
        (graph, state): (&Graph, &LevelState),
        planner: &mut Planner,
        here: Place,
        proven: Option<ProvenTakeOff>,
    ) -> Result<Plan, Pending> {
        let destinations = self.destinations(graph, planner, state).clone();
        let query = RouteQuery { graph, state, from: here, to: &destinations, surcharges: &[] };
        match status {
            RouteStatus::Holds(plan) => return Ok(plan),
            RouteStatus::PricesChanged(plan) if self.has_the_same_answer(query, planner)? => return Ok(plan),
            RouteStatus::PricesChanged(_) | RouteStatus::Drifted => {}
            RouteStatus::GoalLeftItsNode => {
                self.surcharges.retain(|surcharge| !surcharge.closes());
                self.visits.clear();
            }
            RouteStatus::AtSwitch(switch) => {
                self.visits.note(graph.world(), switch, state.clock);
                self.drop_plan();
            }
            RouteStatus::Missing => self.route.clear(),
        }
        if destinations.iter().any(|end| end.place.node == here.node) {
            self.visits.clear();
        }
        if let Some(plan) = self.plan_by_switches(query, planner)? {
            return Ok(plan);
        }
        let query = RouteQuery { state: &switching::settled(query), ..query };
        self.plan_again(query, &destinations, planner, Departure { clock: state.clock, proven })
    }

    /// Plans as far as the first switch that it has to throw. It returns none if switches have no say, or do not help.
    fn plan_by_switches(
        &mut self,
        query: RouteQuery,
        planner: &mut Planner,
    ) -> Result<Option<Plan>, Pending> {
        let query = RouteQuery { surcharges: &self.surcharges, ..query };
        let Some(way) = planner.way_by_switches(query, &self.visits)? else { return Ok(None) };
        let (errand, start) = (way.errand, query.from.node);
        (self.route, self.timed_query, self.is_outdated) = (way.first_leg(query), None, false);
        self.plan = Some(Plan { end: way.end, start, substitute: errand.map(|it| it.place), errand });
        Ok(self.plan)
    }

    fn plan_again(
        &mut self,
        query: RouteQuery,
        destinations: &Destinations,
        planner: &mut Planner,
        departure: Departure,
    ) -> Result<Plan, Pending> {
        let former = self.former_choice(query.from, destinations);
        let (wanted, here) = (RouteQuery { surcharges: &self.surcharges, ..query }, query.from);
        let nearest = || wanted.nearest().map_or(here, |(place, _)| place);
        let mut answer = planner.plan(wanted, &mut self.route);
        let substitute = (answer == Ok(Answer::NoRoute)).then(|| planner.substitute(wanted, nearest()));
        let instead = substitute.map(Destination::from);
        let query =
            RouteQuery { to: if instead.is_some() { instead.as_slice() } else { wanted.to }, ..wanted };
        if instead.is_some() {
            answer = planner.plan(query, &mut self.route);
        }
        if answer.is_err() && self.route.is_empty() {
            self.plan.take_if(|plan| plan.end.node != here.node);
        }
        self.is_outdated = answer? == Answer::Provisional;
        planner.spend(timetable::improve(query, departure, &mut self.route));
        self.timed_query = (query.graph.has_timing && substitute.is_none()).then(|| {
            Box::new(TimedQuery {
                from: here,
                to: destinations.clone(),
                departure,
                answer: self.route.clone(),
            })
        });
        let end_of =
            |route: &Itinerary| wanted.end_of(route).filter(|_| substitute.is_none()).unwrap_or_else(nearest);
        let mut end = end_of(&self.route);
        if self.has_taste()
            && substitute.is_none()
            && let Some(manners) = &mut self.manners
        {
            let focus = self.chooser.as_ref().map_or(Some(end), |chooser| chooser.focus(end));
            manners.taste.vary(
                planner,
                query,
                &mut self.route,
                self.habits.seed,
                focus.filter(|_| self.habits.spacing > 0.0),
            );
            end = end_of(&self.route);
        }
        if let Some(former) = former
            .filter(|former| substitute.is_none() && is_worth_keeping(query, former, (end, &self.route)))
        {
            (end, self.route) = former;
            self.timed_query = None;
        }
        Ok(*self.plan.insert(Plan { end, start: here.node, substitute, errand: None }))
    }

    /// The destination that a body at `here` has been making for and its route, if a goal's rule gave it several, and
    /// that one is still among them.
    fn former_choice(&self, here: Place, destinations: &Destinations) -> Option<(Place, Itinerary)> {
        let plan = self
            .plan
            .filter(|plan| self.chooser.is_some() && plan.start == here.node && plan.substitute.is_none())?;
        Some((destinations.nearest_on_node(plan.end)?, self.route.clone())).filter(|_| destinations.len() > 1)
    }

    /// Whether it would have chosen the same route at today's prices.
    fn has_the_same_answer(&mut self, query: RouteQuery, planner: &mut Planner) -> Result<bool, Pending> {
        let Some(timed) = &self.timed_query else { return Ok(false) };
        let query = RouteQuery { from: timed.from, to: &timed.to, surcharges: &self.surcharges, ..query };
        let mut route = Itinerary::default();
        let answer = planner.plan(query, &mut route)?;
        planner.spend(timetable::improve(query, timed.departure, &mut route));
        let is_same = answer != Answer::NoRoute && route == timed.answer;
        self.is_outdated = !is_same || answer == Answer::Provisional;
        Ok(is_same)
    }
}

/// Whether a body keeps to its `former` destination and route, since a new one somewhere else is not clearly quicker.
fn is_worth_keeping(query: RouteQuery, former: &(Place, Itinerary), new: (Place, &Itinerary)) -> bool {
    let [former, new] = [(former.0, &former.1), new]
        .map(|(end, route)| (end, timetable::cost_of(RouteQuery { to: &[end.into()], ..query }, route)));
    let is_elsewhere = former.0.position.distance(new.0.position) > 2.0 * query.graph.profile().width;
    is_elsewhere
        && former.1 <= (1.0 + LOYALTY.0) * new.1 + LOYALTY.1 * f64::from(query.graph.world().tick_rate())
}
