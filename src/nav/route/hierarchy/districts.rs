//! Which passages each district has, within it and across its border. Prices do not change this.

use std::ops::Range;

use super::split::Split;
use crate::nav::graph::{Cost, EdgeEnd, neighbour};
use crate::sim::Side;

#[derive(Debug)]
pub(super) struct Districts {
    /// The districts, each after its halves.
    pub all: Vec<District>,
    /// The passages, in order of rank.
    pub passages: Vec<Passage>,
    /// The address of each edge end.
    addresses: Vec<Address>,
}

#[derive(Debug, Default)]
pub(super) struct District {
    pub parent: Option<u32>,
    pub halves: Option<[u32; 2]>,
    /// All the districts from this one up to itself are within it.
    pub first: u32,
    /// The ranks of the district's own passages.
    pub inner: Range<usize>,
    /// The passages that lead into the district and out of it, by rank.
    pub entries: Vec<u32>,
    pub exits: Vec<u32>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Passage {
    /// The edge ends that it joins.
    pub from: u32,
    pub to: u32,
    /// The leaves that its two edge ends are in.
    pub leaves: [u32; 2],
    district: u32,
    /// The index of its edge, unless it is a walk.
    pub edge: Option<u32>,
    /// The cost before any extra cost or gate.
    pub cost: Cost,
}

#[derive(Clone, Copy, Debug, Default)]
struct Address {
    leaf: u32,
    /// The passage of the edge end's edge.
    edge: u32,
    /// If the next edge end to its right is in another leaf: the passage there. The one back ranks next.
    rightward: u32,
}

impl District {
    /// The passage of each row of its table.
    pub fn row_passages(&self) -> impl Iterator<Item = usize> + '_ {
        self.inner.clone().chain(self.entries.iter().map(|&entry| entry as usize))
    }

    /// The passage of each column.
    pub fn column_passages(&self) -> impl Iterator<Item = usize> + '_ {
        self.inner.clone().chain(self.exits.iter().map(|&exit| exit as usize))
    }

    pub fn rows(&self) -> usize {
        self.inner.len() + self.entries.len()
    }

    pub fn columns(&self) -> usize {
        self.inner.len() + self.exits.len()
    }

    /// About how many additions its table takes.
    pub fn work(&self) -> usize {
        self.inner.len() * self.rows() * self.columns()
    }

    /// The row of `passage` if `border` is the entries, and its column if that is the exits.
    pub fn line(&self, border: &[u32], passage: usize) -> usize {
        if self.inner.contains(&passage) {
            passage - self.inner.start
        } else {
            self.inner.len() + border.partition_point(|&other| (other as usize) < passage)
        }
    }
}

impl Districts {
    pub fn new(ends: &[EdgeEnd], Split { halves, leaves }: Split) -> Self {
        let mut all: Vec<_> =
            halves.iter().map(|&halves| District { halves, ..District::default() }).collect();
        for (parent, halves) in (0..).zip(halves) {
            all[parent as usize].first = halves.map_or(parent, |[half, _]| all[half as usize].first);
            for half in halves.into_iter().flatten() {
                all[half as usize].parent = Some(parent);
            }
        }
        let addresses = leaves.into_iter().map(|leaf| Address { leaf, ..Address::default() }).collect();
        let mut districts = Self { all, passages: Vec::new(), addresses };
        districts.find_passages(ends);
        districts.assign_passages();
        districts
    }

    fn find_passages(&mut self, ends: &[EdgeEnd]) {
        for (index, end) in ends.iter().enumerate() {
            if !end.is_landing {
                self.add_passage(index, end.other as usize, Some(end.edge), end.edge_cost);
            }
            if let Some((right, there)) = neighbour(ends, index, Side::Right, false)
                && let Some((_, back)) = neighbour(ends, index, Side::Right, true)
                && self.leaf(index) != self.leaf(right)
            {
                self.add_passage(index, right, None, there);
                self.add_passage(right, index, None, back);
            }
        }
        self.passages.sort_by_key(|passage| passage.district);
    }

    fn add_passage(&mut self, from: usize, to: usize, edge: Option<u32>, cost: Cost) {
        let (first, last) = (self.leaf(from).min(self.leaf(to)), self.leaf(from).max(self.leaf(to)));
        let district = self.upward(first).find(|&district| district >= last).unwrap_or(last) as u32;
        self.passages.push(Passage {
            from: from as u32,
            to: to as u32,
            leaves: [from, to].map(|end| self.addresses[end].leaf),
            district,
            edge,
            cost,
        });
    }

    /// Tells each district and each edge end of its passages.
    fn assign_passages(&mut self) {
        for (index, district) in (0..).zip(&mut self.all) {
            let [first, last] =
                [index, index + 1].map(|index| self.passages.partition_point(|each| each.district < index));
            district.inner = first..last;
        }
        for (rank, passage) in (0..).zip(&self.passages) {
            let (from, to) = (passage.from as usize, passage.to as usize);
            if passage.edge.is_some() {
                self.addresses[from].edge = rank;
                self.addresses[to].edge = rank;
            } else if from < to {
                self.addresses[from].rightward = rank;
            }
            for (end, is_entry) in [(from, false), (to, true)] {
                let mut next = Some(self.addresses[end].leaf);
                while let Some(index) = next.filter(|&index| index != passage.district) {
                    let district = &mut self.all[index as usize];
                    let border = if is_entry { &mut district.entries } else { &mut district.exits };
                    border.push(rank);
                    next = district.parent;
                }
            }
        }
    }

    #[inline]
    pub fn leaf(&self, end: usize) -> usize {
        self.addresses[end].leaf as usize
    }

    /// `district`, and all that it is in.
    pub fn upward(&self, district: usize) -> impl Iterator<Item = usize> + '_ {
        std::iter::successors(Some(district), |&district| {
            self.all[district].parent.map(|parent| parent as usize)
        })
    }

    /// The districts that any of `ends` is in, from the leaves up.
    pub fn above(&self, ends: &[(usize, Cost)]) -> Vec<usize> {
        let mut districts: Vec<_> = ends.iter().flat_map(|&(end, _)| self.upward(self.leaf(end))).collect();
        districts.sort_unstable();
        districts.dedup();
        districts
    }

    /// Visits each passage that a walk from `start` within its leaf leads to, with the cost of that walk: the edge end's
    /// own edge, then leftward, then rightward. With `backward`, each from whose end a walk leads to `start`.
    #[inline]
    pub fn visit_near(
        &self,
        ends: &[EdgeEnd],
        start: usize,
        backward: bool,
        mut visit: impl FnMut(usize, Cost),
    ) {
        if ends[start].is_landing == backward {
            visit(self.addresses[start].edge as usize, 0);
        }
        for side in Side::BOTH {
            let (mut end, mut walk) = (start, 0);
            while let Some((next, cost)) = neighbour(ends, end, side, backward) {
                if self.leaf(next) != self.leaf(end) {
                    let is_leftward = (side == Side::Left) != backward;
                    visit(self.addresses[end.min(next)].rightward as usize + usize::from(is_leftward), walk);
                    break;
                }
                end = next;
                walk = walk.saturating_add(cost);
                if ends[end].is_landing == backward {
                    visit(self.addresses[end].edge as usize, walk);
                }
            }
        }
    }
}
