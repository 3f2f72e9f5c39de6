//! Choosing among routes that are nearly as quick, so that a pack fans out and comes at its target from both sides.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::nav::graph::{Edge, Graph, Place};
use crate::nav::route::company::{Hold, Lane};
use crate::nav::route::itinerary::Itinerary;
use crate::nav::route::planner::Planner;
use crate::nav::route::query::RouteQuery;
use crate::nav::route::timetable;
use crate::sim::{Rng, Side};

/// A body gives up to this many seconds for an edge that it fancies, and no more than this share of its trip.
const FANCY: (f64, f64) = (0.6, 0.25);
/// The same for the side of its target that fewer come from.
const FLANKING: (f64, f64) = (2.0, 0.6);
/// It weighs no more edges than this.
const MOST_EDGES: usize = 16;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Taste {
    #[serde(skip)]
    flank: Hold<(Lane, Arc<()>)>,
}

impl Taste {
    pub fn leave(&mut self) {
        self.flank.0 = None;
    }

    /// Replaces `route`, which is the quickest, with the one that the body likes best. `focus` is the place that it shares
    /// out the sides of, if it heeds others.
    pub fn vary(
        &mut self,
        planner: &mut Planner,
        query: RouteQuery,
        route: &mut Itinerary,
        seed: Option<u64>,
        focus: Option<Place>,
    ) {
        let (graph, here) = (query.graph, query.from);
        let lane_of = |route: &Itinerary| {
            let entry = route.iter().last().map_or(here, |(_, index)| graph.edges()[index as usize].to);
            focus.and_then(|focus| {
                Some((graph.layout, focus.node, Side::of(entry.position.x - focus.position.x)?))
            })
        };
        let was_on = self.flank.0.take().map(|(lane, _)| lane);
        if !route.is_empty() && query.surcharges.is_empty() && is_plain(graph, route) {
            let (least, second) = (timetable::cost_of(query, route), f64::from(graph.world().tick_rate()));
            let [fancy, flanking] =
                [FANCY, FLANKING].map(|(seconds, share)| (seconds * second).min(share * least));
            let count = |lane: Lane| {
                planner.company.count_on_flank(lane) as f64 - f64::from(u8::from(Some(lane) == was_on))
            };
            let crowding =
                Side::BOTH.map(|side| focus.map_or(0.0, |focus| count((graph.layout, focus.node, side))));
            let penalty = |route: &Itinerary| {
                let excess =
                    lane_of(route).map_or(0.0, |(.., side)| (crowding[1] - crowding[0]) * side.sign());
                let whim = seed
                    .zip(route.first())
                    .map(|(seed, (id, _))| Rng::new(seed ^ Rng::new(id.0.into()).bits()).between(0.0, fancy));
                flanking * excess.clamp(0.0, 1.0) + whim.unwrap_or(0.0)
            };
            let mut best = least + penalty(route);
            for (index, edge, ticks) in first_edges(query, best.min(least + fancy.max(flanking)), seed) {
                // Each edge has to bring it nearer, or it might go round in circles.
                let limit = (best.min(least + fancy.max(flanking)) - ticks).min(least - 1.0);
                let Some((rest, onward)) = planner.route_within(RouteQuery { from: edge.to, ..query }, limit)
                else {
                    continue;
                };
                let other = onward.preceded_by((edge.id, index as u32));
                if ticks + rest + penalty(&other) < best && is_plain(graph, &other) {
                    (best, *route) = (ticks + rest + penalty(&other), other);
                }
            }
        }
        self.flank.0 = lane_of(route).map(|lane| (lane, planner.company.take_flank(lane)));
    }
}

/// Whether a route has nothing that depends on the time or on a gate.
fn is_plain(graph: &Graph, route: &Itinerary) -> bool {
    let is_plain = |edge: &Edge| edge.conditions.is_empty() && graph.terrain.node(edge.to.node).is_safe();
    graph.world().parts.is_empty() || route.iter().all(|(_, index)| is_plain(&graph.edges()[index as usize]))
}

/// Some of the edges from the body's node that it could finish within `limit` ticks, each with its index and those ticks.
fn first_edges<'a>(
    query: RouteQuery<'a>,
    limit: f64,
    seed: Option<u64>,
) -> impl Iterator<Item = (usize, &'a Edge, f64)> {
    let RouteQuery { graph, state, from, .. } = query;
    let with_ticks = |(index, edge): (usize, &'a Edge)| {
        let walk = graph.terrain.walk_cost(from.node, from.position.x, edge.from.position.x);
        (index, edge, walk + edge.cost + graph.extra(index, state))
    };
    let all = Vec::from_iter(graph.leaving(from.node).map(with_ticks).filter(|(.., ticks)| *ticks <= limit));
    let pitch = all.len().div_ceil(MOST_EDGES).max(1);
    all.into_iter().skip(seed.map_or(0, |seed| Rng::new(seed).below(pitch))).step_by(pitch)
}
