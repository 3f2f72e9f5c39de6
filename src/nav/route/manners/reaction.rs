//! The moment that a body at rest takes to set off.

use serde::{Deserialize, Serialize};

use crate::nav::graph::Graph;
use crate::sim::Rng;

/// A reaction takes from the first to the second of these, in seconds.
const SECONDS: (f64, f64) = (0.05, 0.35);
/// A body that has rested for less than this many seconds is still alert, and takes no time.
const ALERT: f64 = 0.75;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Reaction {
    /// For how many ticks it has had reason to move since it was last at ease, and for how many it has now been at rest.
    roused: u32,
    rested: u32,
}

impl Reaction {
    /// A tick in which the body has no reason to move.
    pub fn rest(&mut self, graph: &Graph, has_stopped: bool) {
        self.rested = self.rested.saturating_add(u32::from(has_stopped));
        if f64::from(self.rested) >= ALERT * f64::from(graph.world().tick_rate()) {
            self.roused = 0;
        }
    }

    /// A tick in which it has. It returns whether a body with the temperament of `seed` is still reacting.
    pub fn is_under_way(&mut self, graph: &Graph, seed: Option<u64>) -> bool {
        (self.roused, self.rested) = (self.roused.saturating_add(1), 0);
        let seconds = seed.map_or(0.0, |seed| Rng::new(seed).between(SECONDS.0, SECONDS.1));
        f64::from(self.roused) <= seconds * f64::from(graph.world().tick_rate())
    }
}
