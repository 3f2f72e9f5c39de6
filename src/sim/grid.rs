//! Finds which of many boxes may overlap a region.

use super::{Bounds, Vec2};

/// A uniform grid over numbered boxes. A query allocates nothing.
#[derive(Clone, Debug)]
pub(crate) struct Grid {
    /// The bounds of all the boxes.
    extent: Bounds,
    cells_per_px: f64,
    columns: usize,
    /// The column and the row of the last cell.
    last_cell: Vec2,
    /// Where each cell's items begin in `items`, row by row, and where the last one's end.
    pub(super) starts: Vec<u32>,
    items: Vec<u32>,
}

impl Grid {
    /// Cells are `cell` px across, or larger where that would take too much memory.
    pub fn new(boxes: &[Bounds], mut cell: f64) -> Self {
        let all = boxes.iter().fold(Bounds::EMPTY, |all, b| all.union(*b));
        let all = if all.is_empty() { Bounds::at(Vec2::ZERO) } else { all };
        let budget = (1 << 16) as f64 + 48.0 * boxes.len() as f64;
        let cells_under = |b: &Bounds, cell: f64| (b.size().x / cell + 1.0) * (b.size().y / cell + 1.0);
        while cells_under(&all, cell) + boxes.iter().map(|b| cells_under(b, cell)).sum::<f64>() > budget {
            cell *= 1.5;
        }
        let (columns, rows) = ((all.size().x / cell) as usize + 1, (all.size().y / cell) as usize + 1);
        let mut grid = Self {
            extent: all,
            cells_per_px: 1.0 / cell,
            columns,
            last_cell: Vec2::new((columns - 1) as f64, (rows - 1) as f64),
            starts: Vec::new(),
            items: Vec::new(),
        };

        let mut starts = vec![0_u32; columns * rows + 1];
        for cells in boxes.iter().flat_map(|b| grid.rows_under(b)) {
            for cell in cells {
                starts[cell] += 1;
            }
        }
        for cell in 1..starts.len() {
            starts[cell] += starts[cell - 1];
        }
        // Each count now marks its cell's end, and is wound back to the start as the cell fills.
        let mut items = vec![0; starts[columns * rows] as usize];
        for (index, b) in boxes.iter().enumerate().rev() {
            for cell in grid.rows_under(b).flatten() {
                starts[cell] -= 1;
                items[starts[cell] as usize] = index as u32;
            }
        }
        grid.starts = starts;
        grid.items = items;
        grid
    }

    /// The cells that `region` touches, as a range of cell numbers for each row.
    #[inline]
    pub(super) fn rows_under(&self, region: &Bounds) -> impl Iterator<Item = std::ops::Range<usize>> + use<> {
        // These comparisons are one instruction each, which `clamp` is not.
        let cell = |offset: f64, last: f64| {
            let cell = offset * self.cells_per_px;
            let cell = if cell > 0.0 { cell } else { 0.0 };
            (if cell < last { cell } else { last }) as u32 as usize
        };
        let (min, max, columns) = (region.min - self.extent.min, region.max - self.extent.min, self.columns);
        let (first, last) = (cell(min.x, self.last_cell.x), cell(max.x, self.last_cell.x));
        (cell(min.y, self.last_cell.y)..cell(max.y, self.last_cell.y) + 1)
            .map(move |row| row * columns + first..row * columns + last.max(first) + 1)
    }

    #[inline]
    pub fn may_touch(&self, region: &Bounds) -> bool {
        self.extent.overlaps(region)
    }

    /// Calls `visit` with every box that overlaps `region`, some more than once, and some others.
    #[inline]
    pub fn visit(&self, region: &Bounds, mut visit: impl FnMut(usize)) {
        for cells in self.rows_under(region) {
            for &item in &self.items[self.starts[cells.start] as usize..self.starts[cells.end] as usize] {
                visit(item as usize);
            }
        }
    }

    /// Every box that contains `point`, and some others.
    #[inline]
    pub fn at(&self, point: Vec2) -> &[u32] {
        if !self.extent.contains(point) {
            return &[];
        }
        let cell = (point - self.extent.min) * self.cells_per_px;
        let cell = cell.y.min(self.last_cell.y) as u32 as usize * self.columns
            + cell.x.min(self.last_cell.x) as u32 as usize;
        &self.items[self.starts[cell] as usize..self.starts[cell + 1] as usize]
    }

    /// How many pairs of boxes share a cell, and the corner of the fullest cell.
    pub fn crowding(&self) -> (usize, Vec2) {
        let counts = || self.starts.windows(2).map(|cell| (cell[1] - cell[0]) as usize);
        let (fullest, _) = counts().enumerate().max_by_key(|&(_, count)| count).unwrap_or_default();
        let cell = Vec2::new((fullest % self.columns) as f64, (fullest / self.columns) as f64);
        (
            counts().fold(0, |pairs, count| count.saturating_mul(count).saturating_add(pairs)),
            self.extent.min + cell * (1.0 / self.cells_per_px),
        )
    }

    /// The boxes that [`Self::visit`] would give, once each and in order.
    pub fn near(&self, region: &Bounds) -> Vec<usize> {
        let mut found = Vec::new();
        self.visit(region, |item| found.push(item));
        found.sort_unstable();
        found.dedup();
        found
    }
}
