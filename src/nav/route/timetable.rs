//! Routes by the clock. The search that all share charges each edge its mean wait; this looks, for one body
//! and near by, at when each edge can really be taken. It goes from edge to edge, so it can also keep to the
//! transfers that a body has time for.

use serde::{Deserialize, Serialize};

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use super::itinerary::Itinerary;
use super::prices::Surcharge;
use super::query::RouteQuery;
use crate::nav::graph::Place;

/// It gives up after this many landings, and does not try to better a route of more edges than this.
const MOST_LANDINGS: usize = 200;
const MOST_EDGES: usize = 24;
/// The steps of a planner's budget that one landing takes.
pub(super) const LANDING_STEPS: usize = 8;
/// What speeding up and lining up may lose before an edge that has to be on time, in seconds.
const LEEWAY: f64 = 0.15;
/// What each edge counts for beyond its cost, in ticks, so that a body waits and does not hop about meanwhile.
pub(super) const EDGE_PENALTY: f64 = 1.0;
/// What it counts for to be on a mover as that goes back to its start, in ticks.
const DROPPED: f64 = 100_000.0;

/// An edge that a body has proven that it can take, by its index, and in how many ticks it lands.
pub(crate) type ProvenTakeOff = (u32, usize);

/// When a body sets out.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Departure {
    pub clock: u64,
    pub proven: Option<ProvenTakeOff>,
}

/// A body on its way.
#[derive(Clone, Copy)]
pub(super) struct Progress {
    pub at: Place,
    /// The clock when it set out, and the ticks since.
    pub clock: u64,
    pub ticks: f64,
    /// The cost so far: those ticks, and all that costs without taking time.
    pub cost: f64,
}

impl Progress {
    fn after(self, query: RouteQuery, index: usize) -> Self {
        self.after_paying(query, index, query.graph.extra(index, query.state))
    }

    /// The same where the game and the gates add `extra` ticks to the cost of the edge.
    pub fn after_paying(
        self,
        RouteQuery { graph, state, surcharges, .. }: RouteQuery,
        index: usize,
        extra: f64,
    ) -> Self {
        let (terrain, edge) = (&graph.terrain, &graph.edges()[index]);
        let walk = terrain.walk_ticks(self.at.node, self.at.position.x, edge.from.position.x);
        let in_areas = walk * (terrain.node(self.at.node).ground().cost - 1.0);
        let charged = extra + Surcharge::on(surcharges, edge.id) + in_areas;
        if !(graph.has_timing || graph.has_throws()) {
            return Self { at: edge.to, cost: self.cost + (walk + (edge.cost + charged)), ..self };
        }
        // Its cost has the time that the run-up loses, but may have a designer's extra too.
        let run_up = (edge.cost - edge.inputs.len() as f64)
            .min(f64::from(edge.take_off_window.run_up.hold + edge.take_off_window.run_up.coast));
        let start = state.time_at(self.clock);
        let leeway = edge.timing().map_or(0.0, |_| LEEWAY * f64::from(terrain.world.tick_rate()));
        let wait =
            leeway + edge.expected_wait(terrain, start.after((self.ticks + walk + run_up + leeway) as u64));
        let [comes, leaves] = [self.ticks, self.ticks + walk + run_up + wait].map(|ticks| ticks as u64);
        let is_dropped =
            terrain.wraps(terrain.node(edge.from.node), start.after(comes), leaves.saturating_sub(comes));
        let risk = if is_dropped { DROPPED } else { 0.0 };
        Self {
            at: edge.to,
            ticks: self.ticks + walk + run_up + wait + edge.inputs.len() as f64,
            cost: self.cost + walk + wait + edge.cost + charged + risk,
            ..self
        }
    }

    /// The cost of the whole trip if it ends on this node; infinite if no destination is there.
    pub fn total(self, query: RouteQuery) -> f64 {
        self.cost + query.last_walk(self.at).map_or(f64::INFINITY, |(_, ticks)| ticks)
    }
}

/// What `route` costs, in ticks.
pub(super) fn cost_of(query: RouteQuery, route: &Itinerary) -> f64 {
    let start = Progress { at: query.from, clock: query.state.clock, ticks: 0.0, cost: 0.0 };
    route.iter().fold(start, |progress, (_, index)| progress.after(query, index as usize)).total(query)
}

/// Replaces `route` with the one that arrives soonest, if that is found quickly. Returns the steps that this took.
pub(super) fn improve(query: RouteQuery, departure: Departure, route: &mut Itinerary) -> usize {
    let mut landings_left = MOST_LANDINGS;
    if query.graph.has_timing
        && (1..=MOST_EDGES).contains(&route.len())
        && let Some(best) = quickest(query, departure, &mut landings_left)
    {
        *route = best;
    }
    LANDING_STEPS * (MOST_LANDINGS - landings_left)
}

/// The route that arrives soonest, with time for each transfer. It looks at `landings_left` landings at most, and
/// counts them off. It returns none if there is no route, or it needs more.
pub(super) fn quickest(
    query: RouteQuery,
    departure: Departure,
    landings_left: &mut usize,
) -> Option<Itinerary> {
    let graph = query.graph;
    // For each edge, the best landing from it so far, and the edge before.
    let mut landings: BTreeMap<u32, (Progress, Option<u32>)> = BTreeMap::new();
    // The bits of a positive number are in its order.
    let mut frontier: BinaryHeap<Reverse<(u64, Option<u32>)>> = BinaryHeap::from([Reverse((0, None))]);
    let start = Progress { at: query.from, clock: departure.clock, ticks: 0.0, cost: 0.0 };
    let mut best: Option<(f64, Option<u32>)> = None;
    while let Some(Reverse((bits, last))) = frontier.pop() {
        let progress = last.map_or(start, |index| landings[&index].0);
        if progress.cost.to_bits() != bits {
            continue;
        }
        if best.is_some_and(|(cost, _)| cost <= progress.cost) {
            break;
        }
        *landings_left = landings_left.checked_sub(1)?;
        if progress.total(query) < best.map_or(f64::INFINITY, |(cost, _)| cost) {
            best = Some((progress.total(query), last));
        }
        for (index, _) in graph.onward(progress.at.node, last.map(|index| index as usize), false) {
            let mut next = progress.after(query, index);
            if let Some((_, ticks)) =
                departure.proven.filter(|proven| last.is_none() && proven.0 as usize == index)
            {
                next = Progress { ticks: ticks as f64, cost: next.cost - next.ticks + ticks as f64, ..next };
            }
            next.cost += EDGE_PENALTY;
            if next.cost < landings.get(&(index as u32)).map_or(f64::INFINITY, |known| known.0.cost) {
                landings.insert(index as u32, (next, last));
                frontier.push(Reverse((next.cost.to_bits(), Some(index as u32))));
            }
        }
    }
    let indices = std::iter::successors(best?.1, |index| landings[index].1);
    Some(Itinerary::from_last(indices.map(|index| (graph.ids[index as usize], index))))
}

/// The shared search takes every transfer on trust. This returns its `route` if a body has time for those, and
/// otherwise the quickest for which it has, if there is one. The work comes off `steps`.
pub(super) fn with_time_to_transfer(
    query: RouteQuery,
    route: Itinerary,
    steps: &mut usize,
) -> Option<Itinerary> {
    let (graph, indices) = (query.graph, || route.iter().map(|(_, index)| index as usize));
    if !graph.has_missed_transfers()
        || indices().zip(indices().skip(1)).all(|(last, next)| graph.can_transfer(last, next))
    {
        return Some(route);
    }
    let mut landings_left = usize::MAX;
    let found = quickest(query, Departure { clock: query.state.clock, proven: None }, &mut landings_left);
    *steps = steps.saturating_sub(LANDING_STEPS * (usize::MAX - landings_left));
    found
}
