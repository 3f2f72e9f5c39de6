//! Where a follower or a pilot is going, and by which edges. It knows nothing of buttons.

mod choosing;
mod mingling;
mod planning;
mod renumbering;

use serde::{Deserialize, Serialize};

use super::choice::{Chooser, Habits};
use super::errand::Errand;
use super::goal::{Aim, ClimbTarget, Destination, Destinations, Target};
use super::itinerary::Itinerary;
use super::manners::{Manners, Overflow};
use super::planner::Planner;
use super::prices::Surcharge;
use super::timetable::Departure;
use super::visits::Visits;
use crate::nav::graph::{Edge, EdgeId, Graph, GraphVersion, NodeId, Place};
use crate::sim::{LevelState, Side, Vec2};

/// A goal, the places that it has been resolved to, and the route to one of them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
// What every tick reads comes first, in as few cache lines as can be.
#[repr(C)]
pub(crate) struct Journey {
    /// The version of the graph that all of this refers to.
    pub graph: GraphVersion,
    target: Target,
    /// None until the goal's point has been seen in a tick.
    aim: Option<Aim>,
    /// None until they are needed.
    destinations: Option<Destinations>,
    plan: Option<Plan>,
    pub route: Itinerary,
    /// What chooses its places, if its goal is more than a point.
    chooser: Option<Box<Chooser>>,
    /// None unless the body has a spacing or a temperament.
    manners: Option<Box<Manners>>,
    /// These are for the edges that have given the body trouble.
    pub surcharges: Vec<Surcharge>,
    /// Whether there may now be a quicker route than its own, which still holds.
    is_outdated: bool,
    /// What the body can hold on to at the aim, if its goal is to climb there.
    climb_target: Option<Box<ClimbTarget>>,
    /// The query that the route answers, where routes go by the clock.
    timed_query: Option<Box<TimedQuery>>,
    habits: Habits,
    visits: Visits,
    /// The side that the body has turned to at the end of its route, and the column of that end.
    turned: Option<(Side, f64)>,
}

/// The best route depends on when it is asked for. So after a change of prices the same query is made again, and a
/// body that the change does not concern keeps to its plan.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct TimedQuery {
    from: Place,
    to: Destinations,
    departure: Departure,
    answer: Itinerary,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Plan {
    /// The destination that the route is for, as it was then.
    end: Place,
    /// The node on which the rest of the route begins.
    start: NodeId,
    /// Where the route ends instead, if no destination can be reached.
    substitute: Option<Place>,
    /// The switch that the body has to throw first. Its place is the substitute.
    errand: Option<Errand>,
}

/// What a body on a node has to do next.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Leg<'a> {
    /// It has nowhere to go.
    Rest,
    /// The planner has used up its budget, or the body has yet to react.
    Wait,
    Take(&'a Edge),
    /// It waits at this column, for the body ahead of it or on a switch, on its way to this edge or to the end of its route.
    Queue(f64, Option<EdgeId>),
    /// The flag says whether that place satisfies the goal, and is not just the nearest that the body can get.
    WalkTo(Place, bool),
}

impl Journey {
    #[inline]
    pub fn target(&self) -> Target {
        self.target
    }

    /// Whether it has anywhere to go.
    #[inline]
    pub fn has_goal(&self) -> bool {
        !matches!(self.target, Target::Rest { .. })
    }

    /// Whether it has to be told on each tick how the body stands: see [`Self::choose`] and [`Self::mingle`].
    #[inline]
    pub fn is_watchful(&self) -> bool {
        self.chooser.is_some() || self.manners.is_some()
    }

    /// A target whose point is not finite means rest. Resting forgets the edges that have given trouble.
    #[inline]
    pub fn set_target(&mut self, target: Target) {
        if target.point().is_some_and(Vec2::is_finite) {
            let was = std::mem::replace(&mut self.target, target);
            if std::mem::discriminant(&was) != std::mem::discriminant(&target) {
                self.chooser = None;
                self.forget_destinations();
            }
        } else {
            self.target = if let Target::Rest { .. } = target { target } else { Target::REST };
            (self.aim, self.chooser) = (None, None);
            self.forget_destinations();
            self.surcharges.clear();
            self.visits.clear();
            self.lose_way();
        }
    }

    /// The point that its routes lead to.
    #[inline]
    pub fn aim(&self) -> Option<Vec2> {
        self.aim.map(|aim| aim.point)
    }

    /// Whether the goal is where it was a tick ago, and the routes lead there.
    #[inline]
    pub fn is_goal_still(&self) -> bool {
        self.aim.zip(self.target.point()).is_some_and(|(aim, point)| aim.is_settled_on(point))
    }

    /// Follows the goal's points for one tick, for a body at `feet`.
    #[inline]
    pub fn watch_goal(&mut self, graph: &Graph, state: &LevelState, feet: Vec2) {
        let Some(point) = self.target.point() else {
            return self.chooser.iter_mut().for_each(|chooser| chooser.watch(graph, state, feet));
        };
        match &mut self.aim {
            Some(aim) if aim.is_settled_on(point) => return,
            Some(aim) => {
                if !aim.follow(graph.world(), point, feet) {
                    return;
                }
                aim.renew(state.clock);
            }
            None => self.aim = Some(Aim::new(point, state.clock)),
        }
        self.forget_destinations();
    }

    #[inline]
    fn forget_destinations(&mut self) {
        self.destinations = None;
        self.climb_target = None;
    }

    /// What the body can hold on to at its goal, if that is to climb.
    #[inline]
    pub fn climb_target(
        &mut self,
        graph: &Graph,
        planner: &mut Planner,
        state: &LevelState,
    ) -> Option<&ClimbTarget> {
        if !self.target.climbs() {
            return None;
        }
        if self.climb_target.is_none() && self.destinations.is_none() {
            self.climb_target = ClimbTarget::at(&graph.terrain, self.aim?.point, state).map(Box::new);
            if self.climb_target.is_none() {
                self.destinations(graph, planner, state);
            }
        }
        self.known_climb_target()
    }

    /// The same as it was last looked up.
    pub fn known_climb_target(&self) -> Option<&ClimbTarget> {
        self.climb_target.as_deref()
    }

    /// The places that satisfy the goal.
    #[inline]
    pub fn destinations(
        &mut self,
        graph: &Graph,
        planner: &mut Planner,
        state: &LevelState,
    ) -> &Destinations {
        let destinations = self.destinations.take().unwrap_or_else(|| self.resolve(graph, planner, state));
        self.destinations.insert(destinations)
    }

    /// Turns the goal into places.
    fn resolve(&self, graph: &Graph, planner: &mut Planner, state: &LevelState) -> Destinations {
        let Some(aim) = &self.aim else { return Destinations::of(None) };
        if let Some(target) = &self.climb_target {
            // While the target climbs, the way onto it that the body is making for is kept.
            let chosen = self.plan.map(|plan| plan.end);
            if let Some(kept) =
                chosen.filter(|&place| target.ticks_from(&graph.terrain, place, state).is_some())
            {
                return Destinations::of(Some(kept));
            }
            let entrances = planner.entrances(graph, target, state);
            if !entrances.is_empty() {
                return Destinations::Any(entrances);
            }
        }
        Destinations::of(planner.place_near(graph, aim, state))
    }

    /// Replaces a destination on ground that does not last with the nearest place where a body can wait. If it does, it
    /// returns both.
    #[inline]
    pub fn prefer_safe_ground(
        &mut self,
        graph: &Graph,
        planner: &mut Planner,
        state: &LevelState,
    ) -> Option<[Place; 2]> {
        let [Destination { place, .. }] = **self.destinations(graph, planner, state) else { return None };
        if graph.terrain.node(place.node).is_safe() {
            return None;
        }
        let safe = graph.terrain.nearest_safe(graph.position(place, state), state);
        self.destinations = Some(Destinations::of(safe));
        Some([place, safe?])
    }

    /// Drops the route, since the body is not where it leads from.
    pub fn lose_way(&mut self) {
        self.plan = None;
        self.timed_query = None;
        self.route.clear();
        if let Some(manners) = &mut self.manners {
            manners.line.leave();
        }
    }

    /// Whether its route leads to a switch that it has to throw first.
    #[inline]
    pub fn is_on_an_errand(&self) -> bool {
        self.plan.is_some_and(|plan| plan.errand.is_some())
    }

    /// The index of that switch.
    pub fn next_switch(&self) -> Option<u32> {
        Some(self.plan?.errand?.switch)
    }

    #[inline]
    pub fn has_plan(&self) -> bool {
        self.plan.is_some()
    }

    #[inline]
    pub fn is_on(&self, graph: &Graph, state: &LevelState) -> bool {
        self.graph == graph.version(state)
    }

    /// Whether its plan was made on `graph` as it is, for the goal where it is.
    #[inline]
    pub fn is_unchanged(&self, graph: &Graph, state: &LevelState) -> bool {
        self.is_on(graph, state) && self.has_plan() && self.is_goal_still() && self.manners.is_none()
    }

    /// Forgets what it had worked out on another graph. It keeps a route that is still there and open until it
    /// has a better one.
    pub fn move_to(&mut self, graph: &Graph, state: &LevelState) {
        let is_same_layout = self.graph.layout == graph.layout;
        self.graph = graph.version(state);
        self.is_outdated = true;
        self.forget_destinations();
        let is_carried = is_same_layout || self.renumber(graph).is_some();
        if !is_carried {
            self.surcharges.clear();
        }
        if let Some(aim) =
            self.aim.as_mut().filter(|aim| !is_same_layout && (!is_carried || aim.clock > state.clock))
        {
            aim.clock = state.clock;
        }
        if let Some(chooser) = &mut self.chooser {
            chooser.start_afresh();
            if !is_same_layout {
                chooser.move_to_new_layout(graph);
            }
        }
        let is_open = |(_, index): (EdgeId, u32)| {
            (index as usize) < graph.edges().len() && graph.is_open(index as usize, state)
        };
        if !(is_carried && self.route.iter().all(is_open)) {
            self.lose_way();
        }
    }

    /// Moves the plan past `edge`, which the body now takes. An edge that is not the route's next leaves it as it is.
    pub fn set_off(&mut self, graph: &Graph, edge: &Edge) {
        if let Some(manners) = &mut self.manners {
            manners.line.leave();
            manners.spot.leave();
            manners.overflow = manners.overflow.take().map(|_| Overflow::default());
        }
        if self.next_edge() != Some(edge.id) {
            return;
        }
        // The body lands sooner or later than was reckoned, and so may make or miss a connection.
        self.is_outdated |= graph.has_timing || graph.has_throws();
        // It has a taste for each node.
        self.is_outdated |= self.has_taste();
        self.timed_query = None;
        self.route = self.route.rest();
        self.plan = self.plan.map(|plan| Plan { start: edge.to.node, ..plan });
    }

    /// Makes the next leg plan again.
    pub fn drop_plan(&mut self) {
        self.plan = None;
    }

    /// Makes `edge` cost `ticks` more from now on, and plans again. An endless cost closes it until the
    /// goal moves to another node.
    pub fn charge(&mut self, edge: EdgeId, ticks: f64) {
        self.surcharges.retain(|surcharge| surcharge.edge != edge);
        self.surcharges.push(Surcharge { edge, ticks });
        self.drop_plan();
    }

    pub fn has_closed_an_edge(&self) -> bool {
        self.closed_edges().next().is_some()
    }

    /// The edges that are closed to the body, in the order in which that happened.
    pub fn closed_edges(&self) -> impl Iterator<Item = EdgeId> + '_ {
        self.surcharges.iter().filter(|surcharge| surcharge.closes()).map(|surcharge| surcharge.edge)
    }

    /// The edges of its route, in order.
    pub fn edges_to_take(&self) -> impl Iterator<Item = EdgeId> + '_ {
        self.route.iter().map(|(id, _)| id)
    }

    #[inline]
    pub fn next_edge(&self) -> Option<EdgeId> {
        self.route.first().map(|(id, _)| id)
    }

    /// Where its route ends, and whether that satisfies its goal and is not just the nearest that it can get.
    pub fn destination(&self) -> Option<(Place, bool)> {
        let (end, is_goal) = self.plan?.ending(self.destinations.as_ref());
        Some((end, is_goal && self.is_met()))
    }
}

impl Plan {
    /// Where the route ends now that the goal is at `destinations`, and whether that satisfies the goal.
    #[inline]
    fn ending(self, destinations: Option<&Destinations>) -> (Place, bool) {
        let end = self.substitute.or_else(|| destinations?.nearest_on_node(self.end)).unwrap_or(self.end);
        (end, self.substitute.is_none())
    }
}
