//! Which nodes lead to which.

use std::collections::{BTreeSet, VecDeque};

use super::Graph;
use super::missed_transfers::Transfer;
use super::node::NodeId;

impl Graph {
    /// For each node, whether open edges lead to it from `origin`, whatever gates they need; with `backward`,
    /// from it to `origin`.
    pub(crate) fn connected(&self, origin: NodeId, backward: bool) -> Vec<bool> {
        self.flood(origin, backward, |index| !self.extra_costs.get(index).closed).0
    }

    /// For each node, whether open edges lead both to it from `origin` and back.
    pub(crate) fn mutual(&self, origin: NodeId) -> Vec<bool> {
        let [out, back] = [false, true].map(|backward| self.connected(origin, backward));
        out.into_iter().zip(back).map(|(out, back)| out && back).collect()
    }

    /// What [`Self::connected`] gives by the edges at whose indices `is_open` holds, and the same as a list.
    pub(crate) fn flood(
        &self,
        origin: NodeId,
        backward: bool,
        is_open: impl Fn(usize) -> bool,
    ) -> (Vec<bool>, Vec<NodeId>) {
        let (mut seen, mut found) = (vec![false; self.nodes().len()], vec![origin]);
        let (mut waiting, mut taken) = (VecDeque::from([(origin, None)]), BTreeSet::new());
        seen[origin.index()] = true;
        while let Some((node, by)) = waiting.pop_front() {
            for (index, other) in self.onward(node, by, backward) {
                let by = self.limits_transfers(other).then_some(index);
                let is_new = if by.is_some() { taken.insert(index) } else { !seen[other.index()] };
                if is_new && is_open(index) {
                    waiting.push_back((other, by));
                    if !std::mem::replace(&mut seen[other.index()], true) {
                        found.push(other);
                    }
                }
            }
        }
        (seen, found)
    }

    /// The edges that a search may go on by from `node`, each as its index and the node at its other end. `by` is
    /// the edge that the search came by, where [`Self::limits_transfers`]. A `backward` one goes against the edges.
    pub(crate) fn onward(
        &self,
        node: NodeId,
        by: Option<usize>,
        backward: bool,
    ) -> impl Iterator<Item = (usize, NodeId)> {
        let ends = self.ends[self.ends_on(node)].iter().filter(move |end| end.is_landing == backward);
        let is_in_time = move |&(index, _): &(usize, NodeId)| {
            by.is_none_or(
                |by| if backward { self.can_transfer(index, by) } else { self.can_transfer(by, index) },
            )
        };
        ends.map(|end| (end.edge as usize, self.ends[end.other as usize].node)).filter(is_in_time)
    }

    /// Whether the ways on from `node` may depend on the way onto it.
    pub(crate) fn limits_transfers(&self, node: NodeId) -> bool {
        self.has_missed_transfers() && self.terrain.node(node).is_fleeting()
    }

    /// Whether there are two edges that meet on a node, and that a route cannot take in turn.
    #[inline]
    pub(crate) fn has_missed_transfers(&self) -> bool {
        !self.missed_transfers.closed.is_empty()
    }

    /// Whether a route may take the edge at index `next` after the one at `last`, which lands on its node.
    #[inline]
    pub(crate) fn can_transfer(&self, last: usize, next: usize) -> bool {
        !self.has_missed_transfers() || !(self.has_no_time(last, next) || turns_back(self, (last, next)))
    }

    /// Whether the ground gives way before a body that lands by the edge at `last` can take the one at `next`.
    pub(crate) fn has_no_time(&self, last: usize, next: usize) -> bool {
        self.missed_transfers.closed.contains(&(last, next))
    }

    /// Each lasting node that has any, with the lasting nodes that edges lead to from it over fleeting ground, but
    /// only by a transfer that is missed or tight.
    pub(crate) fn failed_crossings(&self) -> Vec<(NodeId, Vec<NodeId>)> {
        let tight = &self.missed_transfers.tight;
        let failed = |shore: NodeId| {
            let [seeming, real] = [&BTreeSet::new(), tight].map(|closed| nodes_across(self, shore, closed));
            (shore, Vec::from_iter(seeming.difference(&real).copied()))
        };
        let shores = self.nodes().iter().filter(|node| !tight.is_empty() && !node.is_fleeting());
        shores.map(|node| failed(node.id())).filter(|(_, others)| !others.is_empty()).collect()
    }
}

/// Stepping onto fleeting ground and straight back would get round a missed transfer on paper, and gains no time.
fn turns_back(graph: &Graph, (last, next): Transfer) -> bool {
    let [last, next] = [last, next].map(|index| &graph.edges()[index]);
    last.from.node == next.to.node && graph.terrain.node(last.to.node).is_fleeting()
}

/// The first lasting nodes on all the ways from `shore` that have none of the `closed` transfers.
pub(crate) fn nodes_across(graph: &Graph, shore: NodeId, closed: &BTreeSet<Transfer>) -> BTreeSet<NodeId> {
    let mut waiting = Vec::from_iter(graph.leaving(shore).map(|(index, _)| index));
    let (mut taken, mut found) = (BTreeSet::new(), BTreeSet::new());
    while let Some(last) = waiting.pop() {
        let node = graph.edges()[last].to.node;
        if graph.terrain.node(node).is_fleeting() {
            let is_open = |&next: &usize| !closed.contains(&(last, next)) && !turns_back(graph, (last, next));
            let onward = graph.leaving(node).map(|(next, _)| next).filter(is_open);
            waiting.extend(onward.filter(|&next| taken.insert(next)));
        } else if node != shore {
            found.insert(node);
        }
    }
    found
}
