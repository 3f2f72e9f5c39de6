//! The districts of a graph with their tables, and how a change of cost spreads through those.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::districts::{District, Districts};
use super::split;
use super::table::Table;
use crate::nav::graph::{ChangedCosts, EdgeEnd, NEVER};
use crate::sim::Vec2;

/// A graph whose tables would take more additions than this for each of its edge ends gets none.
const MOST_WORK: usize = 30_000;
/// Sums below this are exact in an `f64`, with room to add two.
const EXACT: f64 = (1u64 << 52) as f64;

/// A graph's districts, with their tables at one set of costs. A clone shares them.
#[derive(Clone, Debug)]
pub(crate) struct Hierarchy {
    pub(super) districts: Arc<Districts>,
    /// The table of each district.
    tables: Arc<Vec<Table>>,
    costs: Arc<ChangedCosts>,
    /// The districts whose tables are known to be out of date.
    stale: BTreeSet<usize>,
    /// A cost that no route exceeds while no edge is changed.
    longest: f64,
}

impl Hierarchy {
    /// `points` has where each edge end is. It returns none for a graph that is too tangled to gain by one.
    pub fn new(
        ends: &[EdgeEnd],
        points: &[Vec2],
        costs: ChangedCosts,
        longest: f64,
        leaf_ends: usize,
    ) -> Option<Self> {
        let districts = Arc::new(Districts::new(ends, split::split(ends, points, leaf_ends)?));
        let work = districts.all.iter().map(District::work).fold(0, usize::saturating_add);
        if work / MOST_WORK > ends.len() {
            return None;
        }
        let mut hierarchy = Self {
            districts: districts.clone(),
            tables: Arc::default(),
            costs: Arc::new(costs),
            stale: BTreeSet::new(),
            longest,
        };
        let mut grid = Vec::new();
        for district in &districts.all {
            let table = hierarchy.work_out(ends, district, &mut grid);
            Arc::make_mut(&mut hierarchy.tables).push(table);
        }
        Some(hierarchy)
    }

    /// The same at other costs. It cannot be searched until [`Self::redo_next`] has nothing left to do.
    pub fn repriced(&self, costs: ChangedCosts) -> Self {
        let mut stale = self.stale.clone();
        stale.extend(self.changes(&costs).map(|end| self.districts.leaf(end as usize)));
        Self { costs: Arc::new(costs), stale, ..self.clone() }
    }

    pub fn is_stale(&self) -> bool {
        !self.stale.is_empty()
    }

    /// Redoes one table, and returns how many additions that took. A change of cost concerns the leaf in which its
    /// edge lands, and the districts above that for as long as the costs across them change.
    pub fn redo_next(&mut self, ends: &[EdgeEnd], grid: &mut Vec<f64>) -> usize {
        let Some(index) = self.stale.pop_first() else { return 0 };
        let district = &self.districts.all[index];
        let table = self.work_out(ends, district, grid);
        if table.across != self.tables[index].across {
            self.stale.extend(district.parent.map(|parent| parent as usize));
        }
        Arc::make_mut(&mut self.tables)[index] = table;
        district.work()
    }

    /// Makes the table of `district`, whose halves already have theirs. `grid` is scratch space.
    fn work_out(&self, ends: &[EdgeEnd], district: &District, grid: &mut Vec<f64>) -> Table {
        grid.clear();
        grid.resize(district.rows() * district.columns(), f64::INFINITY);
        match district.halves {
            None => enter_walks(ends, self, district, grid),
            Some(halves) => enter_halves(self, district, halves, grid),
        }
        Table::new(district, grid)
    }

    /// The landings of the edges that cost something else in `costs`.
    pub fn changes<'a>(&'a self, costs: &'a ChangedCosts) -> impl Iterator<Item = u32> + 'a {
        let changed = costs.keys().filter(|&end| self.costs.get(end) != costs.get(end));
        changed.chain(self.costs.keys().filter(|end| !costs.contains_key(end))).copied()
    }

    /// Whether every route is cheap enough to be summed exactly, as it is unless an extra cost stands for weeks.
    pub fn is_exact(&self) -> bool {
        let costs =
            self.costs.values().filter(|&&edge_cost| edge_cost != NEVER).map(|&edge_cost| edge_cost as f64);
        self.longest + costs.sum::<f64>() < EXACT
    }

    #[inline]
    pub(super) fn table(&self, district: usize) -> (&District, &Table) {
        (&self.districts.all[district], &self.tables[district])
    }

    /// What the passage of this rank costs.
    pub(super) fn edge_cost(&self, rank: usize) -> f64 {
        let passage = &self.districts.passages[rank];
        match *passage.edge.and_then(|_| self.costs.get(&passage.to)).unwrap_or(&passage.cost) {
            NEVER => f64::INFINITY,
            edge_cost => edge_cost as f64,
        }
    }
}

/// The costs in a leaf from each passage to those that a walk from its end leads to.
fn enter_walks(ends: &[EdgeEnd], hierarchy: &Hierarchy, leaf: &District, grid: &mut [f64]) {
    let districts = &hierarchy.districts;
    for (row, rank) in leaf.row_passages().enumerate() {
        let edge_cost = hierarchy.edge_cost(rank);
        districts.visit_near(ends, districts.passages[rank].to as usize, false, |next, walk| {
            grid[row * leaf.columns() + leaf.line(&leaf.exits, next)] = edge_cost + walk as f64;
        });
    }
}

/// The costs across each half.
fn enter_halves(hierarchy: &Hierarchy, district: &District, halves: [u32; 2], grid: &mut [f64]) {
    for (half, half_table) in halves.map(|half| hierarchy.table(half as usize)) {
        let columns: Vec<_> =
            half.exits.iter().map(|&exit| district.line(&district.exits, exit as usize)).collect();
        for (&entry, costs) in half.entries.iter().zip(half_table.across.chunks(columns.len().max(1))) {
            let row = &mut grid[district.line(&district.entries, entry as usize) * district.columns()..];
            for (&column, &cost) in columns.iter().zip(costs) {
                row[column] = cost;
            }
        }
    }
}
