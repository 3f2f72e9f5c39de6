//! Answers route questions, and remembers enough that asking again is cheap.

use std::sync::Arc;

use super::company::Company;
use super::errand::Way;
use super::flight::{Air, Allowance, FlightSearch};
use super::goal::{Aim, Centre, ClimbTarget, Destination, Leap};
use super::hierarchy::HierarchyCache;
use super::itinerary::Itinerary;
use super::lru::{REMEMBERED, recall, remember};
use super::memos::Memos;
use super::prices::Surcharge;
use super::query::{Pending, RouteQuery};
use super::search::Search;
use super::switching;
use super::timetable::{self, Departure};
use super::visits::Visits;
use crate::nav::graph::{EdgeId, Graph, GraphVersion, NodeId, Place};
use crate::sim::{LevelState, Vec2};

/// What a place with no known route counts for beyond its distance, in ticks: more than any route.
const NO_ROUTE: f64 = 1e9;
/// The steps that it takes to flood past a node.
const FLOOD_STEPS: usize = 4;
/// Fewer nodes than this are quicker to go through again than to remember.
const MANY_NODES: usize = 64;

/// Finds routes. Keep one, and give it to every follower: those with the same target then share
/// one search, and those with a spacing keep apart. It may serve several graphs, and holds nothing that needs saving.
#[derive(Debug, Default)]
pub struct Planner {
    /// In each list, the most recently used comes first.
    searches: Vec<Search>,
    hierarchies: HierarchyCache,
    places: Vec<(AimLookup, Option<Place>)>,
    reachable: Vec<Reachable>,
    entrances: Vec<(Lookup, Arc<[Destination]>)>,
    pub(super) memos: Memos,
    pub(crate) company: Company,
    /// The steps that followers may still take; none for no limit.
    budget: Option<usize>,
    /// What the flyer whose tick it is may still work out.
    pub(crate) allowance: Allowance,
    /// How many times the budget has been set.
    round: u64,
    pub(crate) searches_made: u64,
}

/// A terrain, the state of a level that moves, and a point.
type Lookup = (u64, u64, Vec2);

/// The same with an aim's leap.
type AimLookup = (Lookup, Option<Leap>);

#[inline]
fn lookup(graph: &Graph, point: Vec2, state: &LevelState) -> Lookup {
    let moment = graph.world().parts.placement_hash(state, state.clock) ^ state.access_hash();
    (graph.terrain.fingerprint, moment, point)
}

/// All that can be reached from some nodes.
#[derive(Debug)]
struct Reachable {
    version: GraphVersion,
    /// For each node, whether it is one of those.
    origins: Vec<bool>,
    nodes: Vec<NodeId>,
    /// The last target asked about, and the place in range that is nearest to it.
    answer: (Vec2, Place),
}

/// What came of planning.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Answer {
    NoRoute,
    Quickest,
    /// A route that is open, and was the quickest before the latest changes.
    Provisional,
}

/// The quickest way between two places.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Route {
    /// The edges to take, in order, with a walk before, between and after them.
    pub edges: Vec<EdgeId>,
    /// The route's cost in ticks: the edges' costs, plus the walks at top speed, the waits and the forcing of gates.
    /// The walks to any switches that it has to throw are among those.
    pub cost: f64,
}

impl Planner {
    /// A planner that remembers nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// The quickest route between the standing positions nearest to two points, if there is one, as the level
    /// starts. A flyer's is between the nearest places where it fits, and has no edges.
    pub fn route(&mut self, graph: &Graph, from: impl Into<Vec2>, to: impl Into<Vec2>) -> Option<Route> {
        self.route_in(graph, from, to, &graph.world().start())
    }

    /// The same for a body that sets out now.
    pub fn route_in(
        &mut self,
        graph: &Graph,
        from: impl Into<Vec2>,
        to: impl Into<Vec2>,
        state: &LevelState,
    ) -> Option<Route> {
        if let Some(airspace) = &graph.terrain.airspace {
            let to = Some(to.into()).filter(|to| to.is_finite())?;
            let air = Air { world: graph.world(), airspace, state };
            let path = FlightSearch::path(air, airspace.nearest(from.into(), state)?, to);
            return Some(Route { edges: Vec::new(), cost: path.cost? });
        }
        self.route_between(graph, graph.nearest_in(from, state)?, graph.nearest_in(to, state)?, state)
    }

    /// Lets followers take about `steps` steps of search between them until this is called again. Call
    /// it before each tick to keep a long route from causing a hitch: 10,000 steps take about 1 ms.
    ///
    /// A follower whose search is not done keeps to its old route, or waits in
    /// [`FollowerState::Planning`](crate::FollowerState::Planning). How long it waits depends on what
    /// the planner remembers, so a game that needs exact replays sets no budget.
    pub fn set_budget(&mut self, steps: usize) {
        self.budget = Some(steps);
        self.round += 1;
    }

    /// Whether followers have used up the budget.
    pub(crate) fn is_spent(&self) -> bool {
        self.budget == Some(0)
    }

    pub(crate) fn spend(&mut self, steps: usize) {
        self.budget = self.budget.map(|left| left.saturating_sub(steps));
    }

    pub(crate) fn route_between(
        &mut self,
        graph: &Graph,
        from: Place,
        to: Place,
        state: &LevelState,
    ) -> Option<Route> {
        self.route_to_any(graph, from, &[to.into()], state)
    }

    pub(super) fn route_to_any(
        &mut self,
        graph: &Graph,
        from: Place,
        to: &[Destination],
        state: &LevelState,
    ) -> Option<Route> {
        let query = RouteQuery { graph, state, from, to, surcharges: &[] };
        let budget = self.budget.take();
        let by_switches = self.way_by_switches(query, &Visits::default()).ok().flatten();
        self.budget = budget;
        if let Some(Way { edges, cost, .. }) = by_switches {
            return Some(Route {
                edges: edges.iter().map(|&index| graph.ids[index as usize]).collect(),
                cost,
            });
        }
        let state = &switching::settled(query);
        let query = RouteQuery { state, ..query };
        self.bring_up_search(query, None);
        let search = &mut self.searches[0];
        let way = search.way_from(graph, from, &mut self.hierarchies, &mut { usize::MAX }).ok()??;
        let edges = search.trace(graph, way, &mut { usize::MAX });
        let mut edges = timetable::with_time_to_transfer(query, edges, &mut { usize::MAX })?;
        timetable::improve(query, Departure { clock: state.clock, proven: None }, &mut edges);
        let cost = timetable::cost_of(query, &edges);
        Some(Route { edges: edges.iter().map(|(id, _)| id).collect(), cost })
    }

    /// The quickest way, where a switch or the time left at a gate may have a say in that. It returns none if they have
    /// no say, or there is no way.
    pub(super) fn way_by_switches(
        &mut self,
        query: RouteQuery,
        visits: &Visits,
    ) -> Result<Option<Way>, Pending> {
        let (RouteQuery { graph, state, .. }, gates) = (query, switching::switchable(query));
        if gates.is_empty() {
            return Ok(None);
        }
        // The search that all share shows whether any of their doors would be of use.
        let (all_open, mut route) =
            (LevelState { open: state.open | gates, ..state.clone() }, Itinerary::default());
        let answer = self.plan(RouteQuery { state: &all_open, ..query }, &mut route)?;
        let is_free = |(_, index): (_, u32)| (graph.edges()[index as usize].needs().open & gates).is_empty();
        if answer != Answer::NoRoute && route.iter().all(is_free) && !self.may_be_snared(query)? {
            return Ok(None);
        }
        let mut steps = 0;
        let way = switching::quickest(query, visits, &mut steps);
        self.spend(steps);
        Ok(way)
    }

    /// Whether the route that throws no switch needs a gate to stay shut that a snare opens.
    fn may_be_snared(&mut self, query: RouteQuery) -> Result<bool, Pending> {
        let (graph, mut route) = (query.graph, Itinerary::default());
        let gates = graph.snares.gates & switching::switchable(query);
        if gates.is_empty() {
            return Ok(false);
        }
        self.plan(RouteQuery { state: &switching::settled(query), ..query }, &mut route)?;
        let needs = route.iter().map(|(_, index)| graph.edges()[index as usize].needs());
        let own = graph.terrain.node(query.from.node).ground().needs;
        Ok(needs.chain([own]).any(|needs| !(needs.shut & gates).is_empty()))
    }

    /// Ranks places by how good they are for getting to any of `to`; less is better. On a budget it does not search.
    pub(crate) fn rank(&mut self, graph: &Graph, from: Place, to: &[Destination], state: &LevelState) -> f64 {
        let Some((_, straight)) = (RouteQuery { graph, state, from, to, surcharges: &[] }).nearest() else {
            return 0.0;
        };
        let route = self.budget.is_none().then(|| self.route_to_any(graph, from, to, state)).flatten();
        route.map_or(NO_ROUTE + straight, |route| route.cost)
    }

    /// The quickest route by the search that all share, and its ticks, if it takes no more than `limit`.
    pub(super) fn route_within(&mut self, query: RouteQuery, limit: f64) -> Option<(f64, Itinerary)> {
        let mut steps = Some(self.budget.unwrap_or(usize::MAX)).filter(|&steps| steps > 0)?;
        let search = recall(&mut self.searches, |search| search.is_about(query) && search.is_current(query))?;
        let way = search.way_from(query.graph, query.from, &mut self.hierarchies, &mut steps).ok().flatten();
        let found = way
            .filter(|way| way.ticks() <= limit)
            .map(|way| (way.ticks(), search.trace(query.graph, way, &mut steps)));
        self.budget = self.budget.map(|_| steps);
        found
    }

    /// If there is a route, it replaces `route`.
    pub(super) fn plan(&mut self, query: RouteQuery, route: &mut Itinerary) -> Result<Answer, Pending> {
        // The search that all share gives the same route, unless that takes a surcharged edge.
        let answer = self.plan_with(RouteQuery { surcharges: &[], ..query }, route)?;
        let is_charged = |(id, _)| query.surcharges.iter().any(|each| each.edge == id);
        if answer == Answer::NoRoute || query.surcharges.is_empty() || !route.iter().any(is_charged) {
            return Ok(answer);
        }
        route.clear();
        self.plan_with(query, route)
    }

    fn plan_with(&mut self, query: RouteQuery, route: &mut Itinerary) -> Result<Answer, Pending> {
        let (RouteQuery { graph, state, from, .. }, round) = (query, self.round);
        let mut steps = Some(self.budget.unwrap_or(usize::MAX)).filter(|&steps| steps > 0).ok_or(Pending)?;
        self.bring_up_search(query, self.budget.map(|_| round));
        let search = &mut self.searches[0];
        let is_current = search.is_current(query);
        let found = search.way_from(graph, from, &mut self.hierarchies, &mut steps).map(|way| {
            let edges = search.trace(graph, way?, &mut steps);
            timetable::with_time_to_transfer(query, edges, &mut steps)
        });
        let answer = match found {
            Ok(Some(found)) => {
                *route = found;
                if is_current {
                    Ok(Answer::Quickest)
                } else if route.iter().all(|(_, index)| graph.is_open(index as usize, state)) {
                    Ok(Answer::Provisional)
                } else {
                    route.clear();
                    Err(Pending)
                }
            }
            Ok(None) if is_current => Ok(Answer::NoRoute),
            Ok(None) => Err(Pending),
            Err(Pending) => {
                search.kept_waiting = Some(round);
                Err(Pending)
            }
        };
        self.budget = self.budget.map(|_| steps);
        answer
    }

    /// Makes the first of the searches one that can answer `query`.
    ///
    /// In a `round` of a budget, a search that has kept a body waiting goes on by the prices that it began with.
    /// Otherwise one that takes several ticks would never end in a game that changes something on each.
    fn bring_up_search(&mut self, query: RouteQuery, round: Option<u64>) {
        let is_current = |search: &Search| search.is_about(query) && search.is_current(query);
        let is_awaited = |search: &Search| {
            search.is_about(query)
                && round.zip(search.kept_waiting).is_some_and(|(now, then)| now <= then + 1)
        };
        if recall(&mut self.searches, is_current).is_none()
            && recall(&mut self.searches, is_awaited).is_none()
        {
            let spare = if self.searches.len() == REMEMBERED { self.searches.pop() } else { None };
            remember(&mut self.searches, spare.unwrap_or_default());
            self.searches[0].restart(query);
            self.searches_made += 1;
        }
    }

    /// The standing position that was nearest to `aim` at its clock, or where it was going to come down.
    #[inline]
    pub(super) fn place_near(&mut self, graph: &Graph, aim: &Aim, state: &LevelState) -> Option<Place> {
        // What has crumbled since is still gone.
        let mut then = LevelState { clock: aim.clock, ..state.clone() };
        then.backdate(0, state.clock.saturating_sub(aim.clock));
        let key = (lookup(graph, aim.point, &then), aim.leap);
        if recall(&mut self.places, |entry| entry.0 == key).is_none() {
            let below = aim.leap.and_then(|leap| leap.landing(&graph.terrain, aim.point, &then));
            remember(&mut self.places, (key, below.or_else(|| graph.nearest_in(aim.point, &then))));
        }
        self.places[0].1
    }

    /// The point that distances from `aim` are measured from.
    pub(super) fn centre_of(&mut self, graph: &Graph, aim: &Aim, state: &LevelState) -> Centre {
        let Some(place) = self.place_near(graph, aim, state) else {
            return Centre { at: aim.point, place: None, aboard: None };
        };
        let node = graph.terrain.node(place.node);
        let shift = graph.terrain.shift(node, LevelState { clock: aim.clock, ..state.clone() }.time());
        let at = if aim.leap.is_some() { place.position + shift } else { aim.point };
        let rides = node.motion().is_some() && node.distance_from(at - shift) <= graph.profile().width;
        Centre { at, place: Some(place), aboard: rides.then(|| at - shift) }
    }

    /// The places with a way onto `target`, each with the ticks from there.
    pub(super) fn entrances(
        &mut self,
        graph: &Graph,
        target: &ClimbTarget,
        state: &LevelState,
    ) -> Arc<[Destination]> {
        let key = lookup(graph, target.at, state);
        if recall(&mut self.entrances, |entry| entry.0 == key).is_none() {
            remember(&mut self.entrances, (key, target.entrances(&graph.terrain, state).into()));
        }
        self.entrances[0].1.clone()
    }

    /// The safe place nearest to `to` that can be reached.
    pub(super) fn substitute(
        &mut self,
        RouteQuery { graph, state, from, surcharges, .. }: RouteQuery,
        to: Place,
    ) -> Place {
        let (terrain, version) = (&*graph.terrain, graph.version(state));
        let target = terrain.position(to, state.time());
        let nearest = |nodes: &[NodeId]| {
            let nodes = nodes.iter().map(|&node| terrain.node(node)).filter(|node| node.is_safe());
            // A mover is near only now and then, so it is stayed on but not boarded.
            let nodes = nodes.filter(|node| node.motion().is_none() || node.id() == from.node);
            terrain.nearest_among(nodes, target, state.time()).map_or(from, |(place, _)| place)
        };
        let is_shared = !surcharges.iter().any(Surcharge::closes) && terrain.node(from.node).is_plain();
        let fits =
            |range: &Reachable| is_shared && range.version == version && range.origins[from.node.index()];
        if let Some(range) = recall(&mut self.reachable, fits) {
            if range.answer.0 != target {
                range.answer = (target, nearest(&range.nodes));
            }
            return range.answer.1;
        }
        let is_open = |index: usize| {
            graph.is_open(index, state) && Surcharge::on(surcharges, graph.ids[index]).is_finite()
        };
        let (reached, mut nodes) = graph.flood(from.node, false, is_open);
        nodes.sort_unstable();
        let place = nearest(&nodes);
        self.spend(FLOOD_STEPS * nodes.len());
        if is_shared && nodes.len() >= MANY_NODES {
            let back = graph.flood(from.node, true, is_open).0;
            let origins = reached.into_iter().zip(back).map(|(out, back)| out && back).collect();
            remember(&mut self.reachable, Reachable { version, origins, nodes, answer: (target, place) });
        }
        place
    }
}
