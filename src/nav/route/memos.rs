//! What a planner has worked out for goals, so that all who have the same goal share the work.

use std::sync::Arc;

use super::flood::Flood;
use super::goal::{Band, Centre, Field, Fit};
use super::lru::{REMEMBERED, recall, remember};
use super::prices::Prices;
use crate::nav::graph::{Components, Graph, GraphVersion, Place};
use crate::sim::LevelState;

/// A threat never gets to what is beyond this many edge ends from it.
const THREAT_ENDS: usize = 4096;

/// In each list, the most recently used comes first.
#[derive(Debug, Default)]
pub(super) struct Memos {
    fields: Vec<(u64, Arc<Field>)>,
    components: Vec<(GraphVersion, Arc<Components>)>,
    threats: Vec<((GraphVersion, Vec<Place>), Flood)>,
    /// It is for one search at a time, and is kept for its memory.
    pub scratch: Flood,
}

impl Memos {
    pub fn field(
        &mut self,
        graph: &Graph,
        state: &LevelState,
        centres: &[Centre],
        band: Band,
        fit: Fit,
    ) -> Arc<Field> {
        let key = Field::key(graph, state, centres, band, fit);
        if recall(&mut self.fields, |entry| entry.0 == key).is_none() {
            remember(&mut self.fields, (key, Arc::new(Field::new(graph, state, centres, band, fit))));
        }
        self.fields[0].1.clone()
    }

    pub fn components(&mut self, graph: &Graph, state: &LevelState) -> Arc<Components> {
        let version = graph.version(state);
        if recall(&mut self.components, |entry| entry.0 == version).is_none() {
            remember(&mut self.components, (version, Arc::new(Components::new(graph, state))));
        }
        self.components[0].1.clone()
    }

    /// The flood from where some threats stand, and the scratch one.
    pub fn floods(&mut self, graph: &Graph, state: &LevelState, threats: Vec<Place>) -> [&mut Flood; 2] {
        let key = (graph.version(state), threats);
        if recall(&mut self.threats, |entry| entry.0 == key).is_none() {
            let spare = if self.threats.len() == REMEMBERED { self.threats.pop() } else { None };
            let mut flood = spare.map(|(_, flood)| flood).unwrap_or_default();
            flood.restart((graph, Prices::new(graph, state, &[])), &key.1, THREAT_ENDS, |_| true);
            remember(&mut self.threats, (key, flood));
        }
        [&mut self.threats[0].1, &mut self.scratch]
    }
}
