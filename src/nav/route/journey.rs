//! Where a follower or a pilot is going, and by which edges. It knows nothing of buttons.

use serde::{Deserialize, Serialize};

use super::itinerary::Itinerary;
use super::planner::{Answer, Planner};
use super::prices::Surcharge;
use super::query::{Pending, RouteQuery};
use super::target::Target;
use super::timetable::{self, Booking, Departure};
use crate::nav::graph::{Edge, EdgeId, Graph, NodeId, Place};
use crate::sim::{LevelState, Vec2};

/// A target that moves along its node gets a new route every this many strides.
const REPLAN_STRIDES: f64 = 16.0;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
// What every tick reads comes first, in as few cache lines as can be.
#[repr(C)]
pub(crate) struct Journey {
    /// The layout and the stamp of the graph that all of this refers to.
    pub graph: (u64, u64),
    pub target: Option<Target>,
    /// The standing position nearest to the target, once it has been looked up.
    pub goal: Option<Place>,
    pub plan: Option<Plan>,
    pub route: Itinerary,
    /// For edges that have given trouble.
    pub surcharges: Vec<Surcharge>,
    /// Whether a goal on the same node is walked to, with no search for a shortcut.
    pub on_foot: bool,
    /// Whether there may now be a quicker route than its own, which still holds.
    pub is_outdated: bool,
    /// In a level where routes go by the clock, what the route is the answer to.
    pub asked: Option<Box<Asked>>,
}

/// The best route depends on when it is asked for. So after a change of prices the same query is asked again,
/// and a body that the change does not concern keeps to its plan.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Asked {
    from: Place,
    to: Place,
    departure: Departure,
    route: Itinerary,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Plan {
    /// The goal as it was.
    goal: Place,
    /// The node on which the rest of the route begins.
    start: NodeId,
    /// Where the route ends instead, if the goal cannot be reached.
    substitute: Option<Place>,
}

/// What a body on a node has to do next.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Leg<'a> {
    /// It has no target.
    Rest,
    /// The planner has used up its budget.
    Wait,
    Take(&'a Edge),
    /// With whether that is the goal, and not just the nearest that it can get.
    WalkTo(Place, bool),
}

impl Journey {
    /// A target that is no point clears it.
    #[inline]
    pub fn set_target(&mut self, to: Vec2) {
        if !(to.x.is_finite() && to.y.is_finite()) {
            self.clear_target();
            return;
        }
        self.on_foot = false;
        self.target = Some(self.target.map_or(Target::new(to), |target| target.moved(to)));
    }

    pub fn clear_target(&mut self) {
        self.target = None;
        self.goal = None;
        self.surcharges.clear();
        self.lose_way();
    }

    /// Drops the route, since the body is not where it leads from.
    pub fn lose_way(&mut self) {
        self.plan = None;
        self.asked = None;
        self.route.clear();
    }

    #[inline]
    pub fn is_on(&self, graph: &Graph, state: &LevelState) -> bool {
        self.graph == (graph.layout, graph.stamp_in(state))
    }

    /// Whether its plan was made on `graph` as it is, for the target where it is.
    #[inline]
    pub fn is_unchanged(&self, graph: &Graph, state: &LevelState) -> bool {
        self.is_on(graph, state) && self.plan.is_some() && self.target.is_some_and(|target| target.is_still())
    }

    /// Forgets what it had worked out on another graph. If only prices have changed, it keeps a route that is
    /// still open until it has a better one.
    pub fn move_to(&mut self, graph: &Graph, state: &LevelState) {
        let is_same_layout = self.graph.0 == graph.layout;
        self.graph = (graph.layout, graph.stamp_in(state));
        self.is_outdated = true;
        // A target was on a mover when it was looked up, and may be nowhere near it now.
        let rides =
            |goal: &Place| graph.nodes().get(goal.node.index()).is_some_and(|node| node.mover().is_some());
        self.goal = self.goal.filter(|goal| is_same_layout && rides(goal));
        let is_open = |(_, index): (EdgeId, u32)| {
            (index as usize) < graph.edges().len() && graph.is_open(index as usize, state)
        };
        if !(is_same_layout && self.route.iter().all(is_open)) {
            self.lose_way();
        }
    }

    /// Once a tick, for a body at `feet`. In a level that moves, the goal has to be looked up in the same tick.
    #[inline]
    pub fn watch_target(&mut self, graph: &Graph, feet: Vec2) {
        if self.target.as_mut().is_some_and(|target| target.tick(graph.world(), feet)) {
            self.goal = None;
        }
    }

    #[inline]
    pub fn look_up_goal(&mut self, graph: &Graph, planner: &mut Planner, state: &LevelState) {
        if let (Some(target), None) = (self.target, self.goal) {
            self.goal = planner.goal(graph, target.aim, state);
        }
    }

    /// The goal must have been looked up.
    #[inline]
    pub fn next_leg<'a>(
        &mut self,
        graph: &'a Graph,
        planner: &mut Planner,
        here: Place,
        state: &LevelState,
        booking: Option<Booking>,
    ) -> Leg<'a> {
        let Some(goal) = self.goal else { return Leg::Rest };
        let query = RouteQuery { graph, state, from: here, to: goal, surcharges: &[] };
        let planned = self.keep_planned(query, planner, booking);
        let next = self.route.first().and_then(|(_, index)| graph.edges().get(index as usize));
        match (next.filter(|edge| edge.from.node == here.node), planned) {
            (Some(edge), _) => Leg::Take(edge),
            (None, Ok(plan)) => Leg::WalkTo(plan.substitute.unwrap_or(goal), plan.substitute.is_none()),
            (None, Err(Pending)) => match self.plan {
                Some(plan) if plan.start == here.node && plan.goal == goal && plan.substitute.is_none() => {
                    Leg::WalkTo(goal, true)
                }
                _ => Leg::Wait,
            },
        }
    }

    /// The plan, made afresh if the goal has moved far or the body is not where it should be.
    #[inline]
    fn keep_planned(
        &mut self,
        query: RouteQuery,
        planner: &mut Planner,
        booking: Option<Booking>,
    ) -> Result<Plan, Pending> {
        let RouteQuery { graph, from: here, to: goal, .. } = query;
        if self.on_foot && here.node == goal.node {
            self.route.clear();
            return Ok(*self.plan.insert(Plan { goal, start: here.node, substitute: None }));
        }
        let drift = REPLAN_STRIDES * graph.terrain.gait().stride();
        match self.plan {
            Some(plan) if plan.goal.node != goal.node => {
                self.surcharges.retain(|surcharge| !surcharge.closes())
            }
            // A route is not changed halfway over ground that cannot be waited on.
            Some(plan) if plan.start == here.node && !graph.terrain.node(here.node).is_safe() => {
                return Ok(plan);
            }
            Some(plan)
                if plan.start == here.node && (plan.goal.position.x - goal.position.x).abs() <= drift =>
            {
                if !self.is_outdated || self.has_the_same_answer(query, planner)? {
                    return Ok(plan);
                }
            }
            Some(_) => {}
            None => self.route.clear(),
        }
        let (mut query, mut substitute) = (RouteQuery { surcharges: &self.surcharges, ..query }, None);
        let mut answer = planner.plan(query, &mut self.route);
        if answer == Ok(Answer::NoRoute) {
            query.to = *substitute.insert(planner.substitute(query));
            answer = planner.plan(query, &mut self.route);
        }
        if answer.is_err() && self.route.is_empty() {
            self.plan.take_if(|plan| plan.goal.node != here.node);
        }
        self.is_outdated = answer? == Answer::Provisional;
        let departure = Departure { clock: query.state.clock, booking };
        timetable::improve(query, departure, &mut self.route);
        self.asked = (graph.has_timing && substitute.is_none())
            .then(|| Box::new(Asked { from: here, to: goal, departure, route: self.route.clone() }));
        Ok(*self.plan.insert(Plan { goal, start: here.node, substitute }))
    }

    /// Whether it would have chosen the same route at today's prices.
    fn has_the_same_answer(&mut self, query: RouteQuery, planner: &mut Planner) -> Result<bool, Pending> {
        let Some(asked) = &self.asked else { return Ok(false) };
        let query = RouteQuery { from: asked.from, to: asked.to, surcharges: &self.surcharges, ..query };
        let mut route = Itinerary::default();
        let answer = planner.plan(query, &mut route)?;
        timetable::improve(query, asked.departure, &mut route);
        let is_same = answer != Answer::NoRoute && route == asked.route;
        self.is_outdated = !is_same || answer == Answer::Provisional;
        Ok(is_same)
    }

    /// Moves the plan past `edge`, which the body now takes.
    pub fn set_off(&mut self, graph: &Graph, edge: &Edge) {
        // It lands sooner or later than was reckoned, and so may make or miss a connection.
        self.is_outdated |= graph.has_timing;
        self.asked = None;
        self.route = self.route.rest();
        self.plan = self.plan.map(|plan| Plan { start: edge.to.node, ..plan });
    }

    /// Makes `edge` cost `ticks` more from now on, and plans again. An endless cost closes it until the
    /// goal moves to another node.
    pub fn charge(&mut self, edge: EdgeId, ticks: f64) {
        self.surcharges.retain(|surcharge| surcharge.edge != edge);
        self.surcharges.push(Surcharge { edge, ticks });
        self.plan = None;
    }

    pub fn has_closed_an_edge(&self) -> bool {
        self.surcharges.iter().any(Surcharge::closes)
    }

    /// In order.
    pub fn edges_to_take(&self) -> impl Iterator<Item = EdgeId> + '_ {
        self.route.iter().map(|(id, _)| id)
    }

    /// Where its route ends, and whether that is its goal and not just the nearest that it can get.
    pub fn destination(&self) -> Option<(Place, bool)> {
        let plan = self.plan?;
        let goal = self.goal.filter(|goal| goal.node == plan.goal.node);
        Some((plan.substitute.or(goal).unwrap_or(plan.goal), plan.substitute.is_none()))
    }
}
