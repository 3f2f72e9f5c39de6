//! All that is done to find the edges from one node, a slice at a time.

use super::FoundEdge;
use super::explore::Exploration;
use super::pauses::PauseSearch;
use super::select::{PROOF_TICKS, next_node};
use super::setup::Setup;
use super::switches::SwitchSearch;
use crate::nav::NodeId;
use crate::sim::Side;

/// An exploration in each of its situations, and then the searches with pauses and for switches that it shows a need for.
#[derive(Debug)]
pub(super) struct Search {
    pub exploration: Exploration,
    /// The only node on which landings are wanted, if there is one.
    only: Option<NodeId>,
    /// It is none until the exploration is over.
    pauses: Option<Vec<PauseSearch>>,
    switches: SwitchSearch,
}

impl Search {
    pub fn new(exploration: Exploration) -> Self {
        Self { exploration, only: None, pauses: None, switches: SwitchSearch::default() }
    }

    #[cfg(feature = "tools")]
    pub fn only_for(self, node: NodeId) -> Self {
        Self { only: Some(node), ..self }
    }

    /// Does about `ticks` ticks of work, or one proof, and returns how much that was; none once the search is over.
    pub fn work(&mut self, setup: &Setup, ticks: usize) -> Option<usize> {
        let Self { exploration, only, pauses, switches } = self;
        if let Some(played) = switches.work(setup, ticks, exploration) {
            return Some(played);
        }
        if let Some(waiting) = pauses {
            let search = waiting.last_mut()?;
            let (played, outcome) = search.advance(setup, ticks, &exploration.known);
            if let Some(find) = outcome {
                exploration.seen = exploration.seen.union(search.seen);
                waiting.pop();
                exploration.known.extend(find.filter(|find| only.is_none_or(|it| it == find.edge.to.node)));
            }
            return Some(played);
        }
        let played = exploration.advance(setup, ticks, |_, _| {});
        if played > 0 {
            return Some(played);
        }
        exploration.landings.retain(|landing| only.is_none_or(|only| only == landing.to.node));
        if let Some(found) = next_node(setup, exploration) {
            return Some(PROOF_TICKS * (1 + found));
        }
        if !exploration.next_situation(setup) {
            let is_needed =
                |side: &Side| exploration.has_met_swept_ground[*side as usize] && !exploration.is_close();
            let search = |side| PauseSearch::new(setup, exploration.home(), side, &exploration.known);
            *pauses = Some(Side::BOTH.into_iter().filter(is_needed).filter_map(search).collect());
            if !exploration.is_close() && only.is_none() {
                *switches = SwitchSearch::new(setup, exploration);
            }
        }
        Some(0)
    }

    #[cfg(feature = "tools")]
    pub fn run(mut self, setup: &Setup) -> Self {
        while self.work(setup, usize::MAX).is_some() {}
        self
    }

    pub fn into_finds(self) -> Vec<FoundEdge> {
        self.exploration.known
    }
}
