//! The costs between one district's passages.

use std::sync::Arc;

use super::districts::District;
use super::sums::{lesser, relax};

/// Each cost runs from the start of a row's passage to the start of a column's, by way of those within the district
/// that rank below both. A search reads whole rows and whole columns, so each is kept in one piece.
#[derive(Clone, Debug)]
pub(super) struct Table {
    /// For each row, its costs to the district's own passages that rank below it; then for each column, those from them.
    lines: Arc<[f64]>,
    first_column: usize,
    inner: usize,
    /// For each entry, its costs to the exits.
    pub across: Arc<[f64]>,
}

impl Table {
    /// `grid` has the cost of going straight from each row's passage to each column's. It is used up.
    pub fn new(district: &District, grid: &mut [f64]) -> Self {
        let (inner, rows, columns) = (district.inner.len(), district.rows(), district.columns());
        for index in 0..rows {
            let (above, rest) = grid.split_at_mut(index * columns);
            eliminate(&mut rest[..columns], &above[..index.min(inner) * columns]);
        }
        let mut lines = Vec::with_capacity(inner * (rows + columns));
        for row in 0..rows {
            lines.extend_from_slice(&grid[row * columns..][..row.min(inner)]);
        }
        let first_column = lines.len();
        for column in 0..columns {
            lines.extend((0..column.min(inner)).map(|row| grid[row * columns + column]));
        }
        let mut across = Vec::with_capacity((rows - inner) * (columns - inner));
        for row in inner..rows {
            across.extend_from_slice(&grid[row * columns + inner..(row + 1) * columns]);
        }
        Self { lines: lines.into(), first_column, inner, across: across.into() }
    }

    /// The costs from the passage of `row` to the district's own that rank below it.
    #[inline]
    pub fn row(&self, row: usize) -> &[f64] {
        self.line(0, row)
    }

    /// The costs from those to the passage of `column`.
    #[inline]
    pub fn column(&self, column: usize) -> &[f64] {
        self.line(self.first_column, column)
    }

    #[inline]
    fn line(&self, first: usize, index: usize) -> &[f64] {
        // Each line is one longer than the last, up to the number of the district's own passages.
        let length = index.min(self.inner);
        let start = first + index * length - length * (length + 1) / 2;
        &self.lines[start..start + length]
    }
}

/// Lets the costs of `row` go by way of the passages of the rows `above`, each in turn.
fn eliminate(row: &mut [f64], above: &[f64]) {
    /// So many are taken in one pass over the row, which halves the time.
    const BLOCK: usize = 4;
    let columns = row.len();
    let count = above.len() / columns.max(1);
    let onward = |via: usize, first: usize| &above[via * columns + first..(via + 1) * columns];
    let blocked = count - count % BLOCK;
    for first in (0..blocked).step_by(BLOCK) {
        let (block, rest) = row[first..].split_at_mut(BLOCK);
        for via in 0..BLOCK {
            let there = block[via];
            relax(&mut block[via + 1..], there, onward(first + via, first + via + 1));
        }
        if block.iter().all(|&there| there == f64::INFINITY) {
            continue;
        }
        let there: [_; BLOCK] = std::array::from_fn(|via| block[via]);
        let [a, b, c, d] = std::array::from_fn(|via| onward(first + via, first + BLOCK));
        for ((((cost, a), b), c), d) in rest.iter_mut().zip(a).zip(b).zip(c).zip(d) {
            *cost =
                lesser(*cost, lesser(lesser(there[0] + a, there[1] + b), lesser(there[2] + c, there[3] + d)));
        }
    }
    for via in blocked..count {
        let there = row[via];
        relax(&mut row[via + 1..], there, onward(via, via + 1));
    }
}
