//! Routes round places on nodes that one body has found it cannot walk past.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use super::itinerary::Itinerary;
use super::prices::Surcharge;
use crate::nav::graph::{Graph, NodeId, Place};
use crate::sim::{LevelState, Side};

/// A detour is looked for among this many landings at most.
const MOST_LANDINGS: usize = 4000;

/// A cost, the edge that it lands by or none for the end, and the edge before that. The bits of a positive number are in its
/// order.
type Entry = Reverse<(u64, Option<usize>, Option<usize>)>;

/// A stretch of a node that a body cannot walk through toward `side`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Barrier {
    pub node: NodeId,
    pub side: Side,
    /// The column where it begins, and the one where it ends.
    pub columns: [f64; 2],
}

impl Barrier {
    /// Whether it is in the way of a walk from `from` to the column `to`.
    pub fn stops(&self, from: Place, to: f64) -> bool {
        let [first, last, start, end] =
            [self.columns[0], self.columns[1], from.position.x, to].map(|x| x * self.side.sign());
        from.node == self.node && start <= last && end > first.max(start)
    }
}

/// The quickest route between two places on which no walk is `barred`, if there is one near by.
pub(crate) fn detour(
    (graph, state): (&Graph, &LevelState),
    [from, to]: [Place; 2],
    surcharges: &[Surcharge],
    barred: impl Fn(Place, f64) -> bool,
) -> Option<Itinerary> {
    let walk = |from: Place, x: f64| {
        (!barred(from, x)).then(|| graph.terrain.walk_cost(from.node, from.position.x, x))
    };
    let mut open: BinaryHeap<Entry> = BinaryHeap::new();
    let mut came_by: BTreeMap<usize, Option<usize>> = BTreeMap::new();
    let (mut at, mut ticks, mut last) = (from, 0.0, None);
    while came_by.len() < MOST_LANDINGS {
        let ending = walk(at, to.position.x).filter(|_| at.node == to.node);
        open.extend(ending.map(|walk| Reverse(((ticks + walk).to_bits(), None, last))));
        for (index, edge) in
            graph.leaving(at.node).filter(|&(next, _)| last.is_none_or(|last| graph.can_transfer(last, next)))
        {
            let own = edge.cost_with_wait() + graph.extra(index, state) + Surcharge::on(surcharges, edge.id);
            let total = walk(at, edge.from.position.x)
                .map(|walk| ticks + walk + own)
                .filter(|total| total.is_finite());
            open.extend(total.map(|total| Reverse((total.to_bits(), Some(index), last))));
        }
        let is_new = |entry: &Entry| entry.0.1.is_none_or(|edge| !came_by.contains_key(&edge));
        let Reverse((bits, edge, before)) = std::iter::from_fn(|| open.pop()).find(is_new)?;
        let Some(edge) = edge else {
            let backward = std::iter::successors(before, |edge| came_by[edge]);
            return Some(Itinerary::from_last(backward.map(|index| (graph.ids[index], index as u32))));
        };
        came_by.insert(edge, before);
        (at, ticks, last) = (graph.edges()[edge].to, f64::from_bits(bits), Some(edge));
    }
    None
}
