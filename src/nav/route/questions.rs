//! What a game may ask about the places that a body could get to.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use super::planner::Planner;
use super::prices::Prices;
use crate::nav::graph::{Airspace, Graph, NodeId, Place};
use crate::sim::{LevelState, Rng, Vec2};

/// A flyer's places are on a grid with no more lines than this to each side of it.
const MOST_LINES: f64 = 32.0;
/// The moves on that grid. With the knight's moves, no straight way is more than 3% longer than it really is.
const MOVES: [(i32, i32); 4] = [(1, 0), (2, 1), (1, 1), (1, 2)];

/// A place that a body can get to.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Reached {
    /// Where the feet would be, as the level is now.
    pub position: Vec2,
    /// What the route there costs, in seconds.
    pub seconds: f64,
}

impl Planner {
    /// The places where a body could wait, and that it can get to from `from` within `seconds`. The soonest comes first.
    ///
    /// They are about the body's width apart, and its centre is over the ground. A flyer's are on a grid round `from`.
    pub fn places_within(
        &mut self,
        graph: &Graph,
        from: impl Into<Vec2>,
        seconds: f64,
        state: &LevelState,
    ) -> Vec<Reached> {
        let (from, second) = (from.into(), f64::from(graph.world().tick_rate()));
        let mut places = match &graph.terrain.airspace {
            _ if seconds.is_nan() || seconds < 0.0 => Vec::new(),
            Some(airspace) => by_air(graph, airspace, from, seconds * second, state),
            None => self.on_foot(graph, from, seconds * second, state),
        };
        places.sort_by(|a, b| a.1.total_cmp(&b.1));
        places.into_iter().map(|(position, ticks)| Reached { position, seconds: ticks / second }).collect()
    }

    /// One of [`Self::places_within`], drawn by `seed`. With infinite `seconds` it is anywhere that can be reached.
    pub fn random_place(
        &mut self,
        graph: &Graph,
        from: impl Into<Vec2>,
        seconds: f64,
        seed: u64,
        state: &LevelState,
    ) -> Option<Reached> {
        Rng::new(seed).pick(&self.places_within(graph, from, seconds, state)).copied()
    }

    fn on_foot(&mut self, graph: &Graph, from: Vec2, limit: f64, state: &LevelState) -> Vec<(Vec2, f64)> {
        let Some(from) = graph.nearest_in(from, state) else { return Vec::new() };
        let (flood, terrain, width) = (&mut self.memos.scratch, &graph.terrain, graph.profile().width);
        flood.restart((graph, Prices::new(graph, state, &[])), &[from], usize::MAX, |_| true);
        let mut nodes: Vec<NodeId> = vec![from.node];
        while let Some((end, _)) = flood.settle_next(graph, |step| step.ticks <= limit) {
            nodes.push(graph.ends[end].node);
        }
        nodes.sort_unstable();
        nodes.dedup();
        let places =
            nodes.into_iter().map(|id| terrain.node(id)).filter(|node| node.is_safe()).flat_map(|node| {
                let [left, right] = node.safe_span(width / 2.0);
                let count = ((right - left) / width).ceil();
                (0..=count as usize)
                    .map(move |index| node.place_at(left + (right - left) * (index as f64 / count.max(1.0))))
            });
        let timed = places.map(|place: Place| (graph.position(place, state), flood.ticks_to(graph, place)));
        timed.filter(|&(_, ticks)| ticks <= limit && ticks.is_finite()).collect()
    }
}

fn by_air(
    graph: &Graph,
    airspace: &Airspace,
    from: Vec2,
    limit: f64,
    state: &LevelState,
) -> Vec<(Vec2, f64)> {
    let Some(from) = airspace.nearest(from, state) else { return Vec::new() };
    let (stride, extent) = (graph.world().wings().stride(), airspace.mesh.extent.including(from));
    let reach = (limit * stride).min(extent.size().x.max(extent.size().y));
    let pitch = graph.profile().width.max(reach / MOST_LINES);
    let at = |(x, y): (i32, i32)| from + Vec2::new(f64::from(x), f64::from(y)) * pitch;
    // The bits of a positive number are in its order.
    let (mut frontier, mut found) = (BinaryHeap::from([Reverse((0, (0, 0)))]), BTreeMap::new());
    while let Some(Reverse((bits, cell))) = frontier.pop() {
        if found.contains_key(&cell) {
            continue;
        }
        found.insert(cell, f64::from_bits(bits));
        for (x, y) in MOVES.into_iter().flat_map(|(x, y)| [(x, y), (-y, x), (-x, -y), (y, -x)]) {
            let next = (cell.0 + x, cell.1 + y);
            let ticks = f64::from_bits(bits) + at(cell).distance(at(next)) / stride;
            let is_open = || extent.contains(at(next)) && airspace.is_free(at(cell), at(next), state);
            if ticks <= limit && !found.contains_key(&next) && is_open() {
                frontier.push(Reverse((ticks.to_bits(), next)));
            }
        }
    }
    let places = found.into_iter().map(|(cell, ticks)| (at(cell), ticks));
    places.filter(|&(spot, _)| airspace.is_safe(spot, 0.0, state)).collect()
}
