//! Lower bounds on the cost between stops, from their costs to and from a few far-flung ones.
//!
//! A game can only close an edge or add to its cost, so a bound that held once always holds.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::stops::{Cost, Stop, TICK_BITS, walk};
use super::{NodeId, Terrain};
use crate::sim::Vec2;

/// Each landmark is the stop furthest in one of these directions.
const DIRECTIONS: [(f64, f64); 8] =
    [(1.0, 0.0), (1.0, 1.0), (0.0, 1.0), (-1.0, 1.0), (-1.0, 0.0), (-1.0, -1.0), (0.0, -1.0), (1.0, -1.0)];
/// Costs are kept in 256ths of a tick, rounded down.
const COARSENESS: u32 = TICK_BITS - 8;
/// Stands for any cost from here up.
const FAR: i32 = i32::MAX / 2;

/// A stop's cost from each landmark, and minus its cost to each.
pub(super) type Bearing = [i32; 2 * DIRECTIONS.len()];

/// With none, every bound is 0.
#[derive(Debug, Default)]
pub(super) struct Landmarks(Vec<Bearing>);

impl Landmarks {
    /// Landmarks are taken from the nodes that are `central`. One on an island would tell nothing.
    pub fn new(terrain: &Terrain, stops: &[Stop], central: impl Fn(NodeId) -> bool) -> Self {
        let mut bearings = vec![Bearing::default(); stops.len()];
        let places = (0..stops.len()).filter(|&stop| central(stops[stop].node));
        let places: Vec<_> =
            places.map(|stop| (stop, terrain.node(stops[stop].node).bounds().centre())).collect();
        for (index, direction) in DIRECTIONS.map(Vec2::from).into_iter().enumerate() {
            let furthest = places.iter().max_by(|a, b| a.1.dot(direction).total_cmp(&b.1.dot(direction)));
            let Some(&(landmark, _)) = furthest else { break };
            let [from, to] = [false, true].map(|backward| costs(stops, landmark, backward));
            for (stop, bearing) in bearings.iter_mut().enumerate() {
                (bearing[2 * index], bearing[2 * index + 1]) = (from[stop], -to[stop]);
            }
        }
        Self(bearings)
    }

    pub fn of(&self, stop: usize) -> Bearing {
        self.0.get(stop).copied().unwrap_or_default()
    }

    /// No way to the stop `to` from the stop whose bearing is `from` costs less than this.
    #[inline]
    pub fn bound(&self, from: &Bearing, to: usize) -> Cost {
        let most = |to: &Bearing| to.iter().zip(from).fold(0, |most, (to, from)| most.max(to - from));
        (self.0.get(to).map_or(0, most) as Cost) << COARSENESS
    }
}

/// The cost from `origin` to every stop; with `backward`, from every stop to it.
fn costs(stops: &[Stop], origin: usize, backward: bool) -> Vec<i32> {
    let mut costs = vec![FAR; stops.len()];
    // A cost and a stop in one number sort faster than a pair.
    let mut frontier = BinaryHeap::from([Reverse(origin as u64)]);
    costs[origin] = 0;
    while let Some(Reverse(entry)) = frontier.pop() {
        let (cost, index) = ((entry >> 32) as i32, entry as u32 as usize);
        if cost > costs[index] {
            continue;
        }
        let stop = &stops[index];
        let by_edge = (stop.is_landing == backward).then_some((stop.other as usize, stop.fare));
        for (next, step) in walk(stops, index, backward).chain(by_edge) {
            let cost = cost + (step >> COARSENESS).min(FAR as Cost) as i32;
            if cost < costs[next] {
                costs[next] = cost;
                frontier.push(Reverse((cost as u64) << 32 | next as u64));
            }
        }
    }
    costs
}
