//! The costs that one search has worked out, and its passes up and down the districts.

use std::ops::Range;

use super::districts::Districts;
use super::sums::{least_sum, lesser, relax};
use super::tables::Hierarchy;

#[derive(Debug, Default)]
pub(super) struct Scratch {
    /// For each passage, by way of those that rank below it: the cost to it from the start, and from it to the goal.
    pub from_start: Vec<f64>,
    pub to_goal: Vec<f64>,
    /// For each passage, the least cost from it to the goal, where that is known.
    pub to_go: Vec<f64>,
    /// How far the search has got in each district.
    progress: Vec<Progress>,
    /// The districts that the search has touched, each with its passages, so that starting again does not cost the
    /// graph's size.
    touched: Vec<(usize, Range<usize>)>,
    /// Passages outside those that have a cost to go.
    pub known: Vec<usize>,
    /// The costs to go of one district.
    after: Vec<f64>,
    /// How many additions it has made.
    pub work: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Progress {
    Untouched,
    /// It is above the goal, or above the start of the first query.
    Touched,
    /// All of its own passages have their costs to go.
    Complete,
}

impl Scratch {
    pub fn reset(&mut self, districts: &Districts) {
        for (district, inner) in self.touched.drain(..) {
            self.progress[district] = Progress::Untouched;
            for costs in [&mut self.from_start, &mut self.to_goal, &mut self.to_go] {
                costs[inner.clone()].fill(f64::INFINITY);
            }
        }
        for rank in self.known.drain(..) {
            self.to_go[rank] = f64::INFINITY;
        }
        self.progress.resize(districts.all.len(), Progress::Untouched);
        for costs in [&mut self.from_start, &mut self.to_goal, &mut self.to_go] {
            costs.resize(districts.passages.len(), f64::INFINITY);
        }
    }

    fn touch(&mut self, districts: &Districts, district: usize) {
        if !self.is_touched(district) {
            self.progress[district] = Progress::Touched;
            self.touched.push((district, districts.all[district].inner.clone()));
        }
    }

    pub fn is_touched(&self, district: usize) -> bool {
        self.progress[district] != Progress::Untouched
    }

    /// Carries the costs from the start through the district's own passages, and on to its exits.
    pub fn climb_forward(&mut self, hierarchy: &Hierarchy, index: usize) {
        let (district, table) = hierarchy.table(index);
        self.touch(&hierarchy.districts, index);
        for (column, rank) in district.column_passages().enumerate() {
            let by_lower = least_sum(table.column(column), &self.from_start[district.inner.clone()]);
            self.from_start[rank] = lesser(self.from_start[rank], by_lower);
        }
        self.work += district.inner.len() * district.columns();
    }

    /// Carries the costs to the goal back through the district's own passages, and on to its entries.
    pub fn climb_backward(&mut self, hierarchy: &Hierarchy, index: usize) {
        let (district, table) = hierarchy.table(index);
        self.touch(&hierarchy.districts, index);
        for (row, rank) in district.row_passages().enumerate() {
            let by_lower = least_sum(table.row(row), &self.to_goal[district.inner.clone()]);
            self.to_goal[rank] = lesser(self.to_goal[rank], by_lower);
        }
        self.work += district.inner.len() * district.rows();
    }

    /// Gives a cost to go to every passage that starts in the district, but for those within its halves.
    #[inline]
    pub fn complete(&mut self, hierarchy: &Hierarchy, index: usize) {
        if self.progress[index] != Progress::Complete {
            self.sweep(hierarchy, index);
        }
    }

    fn sweep(&mut self, hierarchy: &Hierarchy, index: usize) {
        let (district, table) = hierarchy.table(index);
        if let Some(parent) = district.parent {
            self.complete(hierarchy, parent as usize);
        }
        let inner = district.inner.clone();
        self.after.clear();
        self.after.extend_from_slice(&self.to_goal[inner.clone()]);
        for (column, &exit) in (inner.len()..).zip(&district.exits) {
            relax(&mut self.after, self.to_go[exit as usize], table.column(column));
        }
        for own in (0..inner.len()).rev() {
            let to_go = self.after[own];
            relax(&mut self.after, to_go, table.column(own));
        }
        self.to_go[inner].copy_from_slice(&self.after);
        self.touch(&hierarchy.districts, index);
        self.progress[index] = Progress::Complete;
        self.work += district.inner.len() * district.columns();
    }
}
