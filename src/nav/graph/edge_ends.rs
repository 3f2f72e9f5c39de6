//! The places where edges start and end. A search runs over these, because what a node costs depends
//! on where it is entered and left.

use std::collections::BTreeMap;

use super::edge::Edge;
use super::node::{NodeId, Place};
use super::terrain::Terrain;
use crate::sim::Side;

/// Time, in parts of a tick.
pub(crate) type Cost = u64;

/// The edges whose costs have changed, each by the edge end where it lands.
pub(crate) type ChangedCosts = BTreeMap<u32, Cost>;

/// A tick is two to this power parts.
const TICK_BITS: u32 = 24;
/// The cost of what cannot be done.
pub(crate) const NEVER: Cost = Cost::MAX;

const BELT_PARTS: i64 = 1 << 14;

/// One end of an edge.
#[derive(Clone, Copy, Debug)]
pub(crate) struct EdgeEnd {
    /// The cost of walking here from the left end of the node.
    pub column: Cost,
    /// For a landing, what its edge costs before any extra cost or gate.
    pub edge_cost: Cost,
    pub node: NodeId,
    /// The edge's index.
    pub edge: u32,
    /// The edge end at the edge's other end.
    pub other: u32,
    pub is_landing: bool,
    /// Whether a gate or something that crumbles may close its edge.
    pub is_conditional: bool,
    /// The speed of a belt under it, in [`BELT_PARTS`] of the top speed.
    belt: i16,
}

#[inline]
pub(crate) fn cost_from_ticks(ticks: f64) -> Cost {
    (ticks * f64::from(1 << TICK_BITS)) as Cost
}

#[inline]
pub(crate) fn ticks_from_cost(cost: Cost) -> f64 {
    if cost == NEVER { f64::INFINITY } else { cost as f64 / f64::from(1 << TICK_BITS) }
}

/// The cost of walking to `place` from the left end of its node.
#[inline]
pub(crate) fn column(terrain: &Terrain, place: Place) -> Cost {
    let node = terrain.node(place.node);
    cost_from_ticks((place.position.x - node.bounds().min.x) / terrain.gait().stride() * node.ground().cost)
}

/// The edge ends of `edges`, by node and then from left to right.
pub(crate) fn lay_out(terrain: &Terrain, edges: &[Edge]) -> Vec<EdgeEnd> {
    let both = |(index, edge): (usize, &Edge)| {
        [(edge.from, false), (edge.to, true)].map(|(place, is_landing)| EdgeEnd {
            column: column(terrain, place),
            edge_cost: cost_from_ticks(edge.cost_with_wait()),
            node: place.node,
            edge: index as u32,
            other: 0,
            is_landing,
            is_conditional: !edge.conditions.is_empty(),
            belt: belt(terrain, place.node),
        })
    };
    let mut ends: Vec<EdgeEnd> = edges.iter().enumerate().flat_map(both).collect();
    ends.sort_by_key(|end| (end.node, end.column));
    let mut indices = vec![[0; 2]; edges.len()];
    for (index, end) in ends.iter().enumerate() {
        indices[end.edge as usize][usize::from(end.is_landing)] = index as u32;
    }
    for end in &mut ends {
        end.other = indices[end.edge as usize][usize::from(!end.is_landing)];
    }
    ends
}

fn belt(terrain: &Terrain, node: NodeId) -> i16 {
    let gait = terrain.gait_on(terrain.node(node));
    (gait.belt / gait.top_speed * BELT_PARTS as f64) as i16
}

/// The cost of walking from one column of `node` to another.
#[inline]
pub(crate) fn between(terrain: &Terrain, node: NodeId, from: Cost, to: Cost) -> Cost {
    on_belt(belt(terrain, node), from, to)
}

#[inline]
fn on_belt(belt: i16, from: Cost, to: Cost) -> Cost {
    if belt == 0 {
        return from.abs_diff(to);
    }
    let speed = BELT_PARTS + if from < to { i64::from(belt) } else { -i64::from(belt) };
    (u128::from(from.abs_diff(to)) * BELT_PARTS as u128).div_ceil(speed as u128) as Cost
}

/// The next edge end on one `side` of the one at `index`, with the cost of the walk to it, or with `backward` from it.
/// No walk is quite free, so that a route never goes round in a circle.
#[inline]
pub(crate) fn neighbour(ends: &[EdgeEnd], index: usize, side: Side, backward: bool) -> Option<(usize, Cost)> {
    let beside = if side == Side::Left { index.wrapping_sub(1) } else { index + 1 };
    let end = &ends[index];
    let other = ends.get(beside).filter(|other| other.node == end.node)?;
    let (from, to) = if backward { (other, end) } else { (end, other) };
    Some((beside, on_belt(end.belt, from.column, to.column) + 1))
}

/// The same on each side, the left first.
#[inline]
pub(crate) fn neighbours(
    ends: &[EdgeEnd],
    index: usize,
    backward: bool,
) -> impl Iterator<Item = (usize, Cost)> + '_ {
    Side::BOTH.into_iter().filter_map(move |side| neighbour(ends, index, side, backward))
}
