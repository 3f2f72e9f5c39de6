//! The hierarchies that a planner has lately searched, at the prices that they had.

use super::tables::Hierarchy;
use crate::nav::graph::{Graph, GraphVersion};
use crate::nav::route::lru::{recall, remember};
use crate::nav::route::prices::{Prices, Surcharge};
use crate::nav::route::query::Pending;

/// This many additions in a hierarchy's tables take as long as a step of a planner's budget.
pub(crate) const ADDITIONS: usize = 200;

#[derive(Debug, Default)]
pub(crate) struct HierarchyCache {
    /// The most recently used comes first.
    entries: Vec<Entry>,
    /// Working memory for redoing a table.
    grid: Vec<f64>,
}

#[derive(Debug)]
struct Entry {
    graph: GraphVersion,
    surcharges: Vec<Surcharge>,
    hierarchy: Hierarchy,
}

impl HierarchyCache {
    /// The graph's hierarchy at `prices`, which are those of this `version`; none if it has none, or they are too high for one.
    pub fn hierarchy(
        &mut self,
        graph: &Graph,
        version: GraphVersion,
        prices: &Prices,
        steps: &mut usize,
    ) -> Result<Option<Hierarchy>, Pending> {
        let Some(original) = graph.route_cache.get::<Hierarchy>() else { return Ok(None) };
        let fits = |entry: &Entry| entry.graph == version && entry.surcharges == prices.surcharges;
        if recall(&mut self.entries, fits).is_none() {
            let costs = prices.changed_costs(graph);
            let known = self
                .entries
                .iter()
                .filter(|entry| entry.graph.layout == graph.layout)
                .map(|entry| &entry.hierarchy);
            let nearest = known.chain([original]).min_by_key(|hierarchy| hierarchy.changes(&costs).count());
            let hierarchy = nearest.unwrap_or(original).repriced(costs);
            let surcharges = prices.surcharges.clone();
            remember(&mut self.entries, Entry { graph: version, surcharges, hierarchy });
        }
        let hierarchy = &mut self.entries[0].hierarchy;
        if !hierarchy.is_exact() {
            return Ok(None);
        }
        while hierarchy.is_stale() {
            if *steps == 0 {
                return Err(Pending);
            }
            *steps = steps.saturating_sub(hierarchy.redo_next(&graph.ends, &mut self.grid) / ADDITIONS);
        }
        Ok(Some(hierarchy.clone()))
    }
}
