//! Drops an edge where a chain of others, none more elaborate, gets to the same place about as fast.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::setup::Setup;
use super::{FoundEdge, select};
use crate::nav::{Edge, NodeId, Place, Timing};
use crate::sim::Needs;

/// A chain matches an edge if it takes no more than this many times as long, and this many seconds besides.
const STRETCH: f64 = 1.1;
const SLACK: f64 = 0.2;

/// Goes through the finds of a whole level, the plainest and shortest first.
#[derive(Debug)]
pub(super) struct Pruner {
    /// The edges that are still to be judged, the next one last.
    waiting: Vec<usize>,
    pub is_kept: Vec<bool>,
    chains: Chains,
}

impl Pruner {
    pub fn new(setup: &Setup, finds: &[FoundEdge]) -> Self {
        Self::beside(Chains::new(setup), finds)
    }

    /// The same where `chains` are there already.
    pub fn beside(chains: Chains, finds: &[FoundEdge]) -> Self {
        let price = |index: usize| finds[index].price;
        let mut waiting: Vec<usize> = (0..finds.len()).collect();
        waiting.sort_by(|&a, &b| {
            price(a).total_cmp(&price(b)).then(finds[a].edge.cost.total_cmp(&finds[b].edge.cost))
        });
        waiting.reverse();
        Self { waiting, is_kept: vec![false; finds.len()], chains }
    }

    /// Judges one edge, and returns the work that it took; none if all are judged.
    pub fn step(&mut self, setup: &Setup, finds: &mut [FoundEdge]) -> Option<usize> {
        let index = self.waiting.pop()?;
        let FoundEdge { edge, price, .. } = &finds[index];
        let limit = edge.cost * STRETCH + setup.seconds(SLACK) + price;
        let before = self.chains.work;
        let mut proof = 0;
        if !self.chains.lead(edge, limit) {
            proof = if finds[index].drafts.is_empty() { 0 } else { select::PROOF_TICKS };
            if let Some(find) = select::proven(setup, finds[index].clone()) {
                self.chains.add(setup, &find.edge);
                finds[index] = find;
                self.is_kept[index] = true;
            }
        }
        Some(1 + proof + self.chains.work - before)
    }
}

/// A graph that grows an edge at a time, and is searched only near by.
#[derive(Debug)]
pub(super) struct Chains {
    /// The edges that leave each node.
    leaving: Vec<Vec<usize>>,
    links: Vec<Link>,
    /// For each node, how many px of walking on it cost a tick.
    strides: Vec<f64>,
    searches: u32,
    /// How many links all searches have looked at.
    pub work: usize,
}

#[derive(Debug)]
struct Link {
    from_x: f64,
    to: Place,
    /// The cost, with the longest wait.
    cost: f64,
    needs: Needs,
    /// Whether a chain can go on from its end at any time.
    is_safe: bool,
    /// The last search that got to its end, and the least that it took.
    reached: (u32, f64),
}

impl Chains {
    pub fn new(setup: &Setup) -> Self {
        let leaving = vec![Vec::new(); setup.terrain.nodes.len()];
        let strides = setup
            .terrain
            .nodes
            .iter()
            .map(|node| setup.terrain.gait().stride() / node.ground().cost)
            .collect();
        Self { leaving, links: Vec::new(), strides, searches: 0, work: 0 }
    }

    pub fn add(&mut self, setup: &Setup, edge: &Edge) {
        self.leaving[edge.from.node.index()].push(self.links.len());
        self.links.push(Link {
            from_x: edge.from.position.x,
            to: edge.to,
            cost: edge.cost + f64::from(edge.timing().map_or(0, Timing::longest_wait)),
            needs: edge.needs(),
            is_safe: setup.terrain.node(edge.to.node).is_safe(),
            reached: (0, 0.0),
        });
    }

    /// Whether some chain that needs no more of the gates does what `edge` does, in at most `limit` ticks.
    pub fn lead(&mut self, edge: &Edge, limit: f64) -> bool {
        let (stride, to) = (self.strides[edge.to.node.index()], edge.to);
        self.search(edge.from, Some(edge.needs()), limit, |at, ticks| {
            at.node == to.node && ticks + (at.position.x - to.position.x).abs() / stride <= limit
        })
    }

    /// Takes out of `nodes` each that some chain gets to from `from` in at most `limit` ticks.
    pub fn strike_reached(&mut self, from: Place, limit: f64, nodes: &mut Vec<NodeId>) {
        self.search(from, None, limit, |at, _| {
            nodes.retain(|&node| node != at.node);
            nodes.is_empty()
        });
    }

    /// Shows `is_done` each landing within `limit` ticks, until it says so. With `needs`, it keeps to chains that
    /// can be counted on whenever those are met.
    fn search(
        &mut self,
        from: Place,
        needs: Option<Needs>,
        limit: f64,
        mut is_done: impl FnMut(Place, f64) -> bool,
    ) -> bool {
        self.searches += 1;
        // The bits of a positive number are in its order.
        let mut open: BinaryHeap<Reverse<(u64, usize)>> = BinaryHeap::new();
        let (mut at, mut ticks) = (from, 0.0);
        loop {
            for &index in &self.leaving[at.node.index()] {
                let link = &mut self.links[index];
                let total =
                    ticks + (link.from_x - at.position.x).abs() / self.strides[at.node.index()] + link.cost;
                self.work += 1;
                if total <= limit
                    && needs.is_none_or(|needs| needs.includes(link.needs))
                    && (link.reached.0 != self.searches || total < link.reached.1)
                {
                    if is_done(link.to, total) {
                        return true;
                    }
                    link.reached = (self.searches, total);
                    if link.is_safe || needs.is_none() {
                        open.push(Reverse((total.to_bits(), index)));
                    }
                }
            }
            let Some(Reverse((bits, index))) = open.pop() else { return false };
            at = self.links[index].to;
            ticks = f64::from_bits(bits);
        }
    }
}
