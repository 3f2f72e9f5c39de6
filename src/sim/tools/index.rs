//! Finds values by where they are.

use crate::sim::{Bounds, Grid};

/// Values with their boxes, to be found by region.
#[derive(Debug)]
pub(crate) struct Index<T> {
    entries: Vec<(Bounds, T)>,
    grid: Grid,
}

impl<T> Index<T> {
    pub fn new(entries: Vec<(Bounds, T)>) -> Self {
        Self { grid: Grid::new(&Vec::from_iter(entries.iter().map(|entry| entry.0)), 256.0), entries }
    }

    /// The values whose boxes overlap `region`, in the order given; none if there are more than `most`.
    pub fn within(&self, region: Bounds, most: usize) -> Option<impl Iterator<Item = &T>> {
        // A box is listed in every cell that it covers, so far too many listings tell without a closer look.
        let listings: u32 = self
            .grid
            .rows_under(&region)
            .map(|row| self.grid.starts[row.end] - self.grid.starts[row.start])
            .sum();
        let mut found =
            (self.entries.len() <= most || listings as usize / 8 <= most).then(|| self.grid.near(&region))?;
        found.retain(|&index| self.entries[index].0.overlaps(&region));
        (found.len() <= most).then(|| found.into_iter().map(|index| &self.entries[index].1))
    }
}
