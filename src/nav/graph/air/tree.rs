//! Finds the cell that is nearest to a point, however far off that is and however small the region that is wanted.

use crate::sim::{Bounds, Vec2};

/// A bounding volume hierarchy over the cells of a mesh, in which each region has a branch of its own.
#[derive(Debug, Default)]
pub(super) struct CellTree {
    /// Each branch comes before its two halves.
    branches: Vec<Branch>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Leaf {
    pub cell: u32,
    pub region: u32,
    pub bounds: Bounds,
}

#[derive(Debug)]
struct Branch {
    bounds: Bounds,
    /// The least and the greatest of its cells' regions.
    regions: [u32; 2],
    content: Content,
}

#[derive(Clone, Copy, Debug)]
enum Content {
    Cell(u32),
    /// The index of the second half. The first follows the branch itself.
    Halves(u32),
}

impl CellTree {
    pub fn new(mut leaves: Vec<Leaf>) -> Self {
        let mut tree = Self::default();
        leaves.sort_by_key(|leaf| leaf.region);
        if !leaves.is_empty() {
            tree.grow(&mut leaves);
        }
        tree
    }

    fn grow(&mut self, leaves: &mut [Leaf]) {
        let bounds = leaves.iter().fold(Bounds::EMPTY, |all, leaf| all.union(leaf.bounds));
        let (regions, index) = ([leaves[0].region, leaves[leaves.len() - 1].region], self.branches.len());
        self.branches.push(Branch { bounds, regions, content: Content::Cell(leaves[0].cell) });
        if leaves.len() == 1 {
            return;
        }
        let mut middle = leaves.len() / 2;
        if regions[0] == regions[1] {
            // The cells round a level are vast, so it is the spread of the centres that says which way to cut.
            let spread = Bounds::around(leaves.iter().map(|leaf| leaf.bounds.min + leaf.bounds.max)).size();
            let key = |Leaf { bounds: Bounds { min, max }, .. }: &Leaf| {
                if spread.x > spread.y { min.x + max.x } else { min.y + max.y }
            };
            leaves.select_nth_unstable_by(middle, |a, b| key(a).total_cmp(&key(b)).then(a.cell.cmp(&b.cell)));
        } else {
            let first_of_second = leaves[middle].region.max(regions[0] + 1);
            middle = leaves.partition_point(|leaf| leaf.region < first_of_second);
        }
        let (first, second) = leaves.split_at_mut(middle);
        self.grow(first);
        self.branches[index].content = Content::Halves(self.branches.len() as u32);
        self.grow(second);
    }

    /// The cell, of `region` if that is given, that is the least `distance` from `point`. Of equals it is the first.
    pub fn nearest(
        &self,
        point: Vec2,
        region: Option<u32>,
        distance: impl Fn(usize) -> f64,
    ) -> Option<usize> {
        let gap = |index: usize| {
            let Bounds { min, max } = self.branches[index].bounds;
            point.distance(Vec2::new(point.x.max(min.x).min(max.x), point.y.max(min.y).min(max.y)))
        };
        let mut best: Option<(f64, usize)> = None;
        let mut waiting = Vec::with_capacity(32);
        waiting.extend(self.branches.first().map(|_| (0.0, 0)));
        while let Some((least, index)) = waiting.pop() {
            let Branch { regions: [first, last], content, .. } = self.branches[index];
            if best.is_some_and(|best| best.0 < least) || region.is_some_and(|it| it < first || it > last) {
                continue;
            }
            match content {
                Content::Cell(cell) => {
                    let found = (distance(cell as usize), cell as usize);
                    best = best.filter(|&best| best < found).or(Some(found));
                }
                Content::Halves(second) => {
                    let [a, b] = [index + 1, second as usize].map(|half| (gap(half), half));
                    waiting.extend(if a.0 < b.0 { [b, a] } else { [a, b] });
                }
            }
        }
        best.map(|(_, cell)| cell)
    }
}
