//! How long a pilot has waited for each edge from its node. It keeps count though its route goes to and fro between them.

use crate::nav::graph::{Edge, EdgeId, Timing};

#[derive(Clone, Debug, Default)]
pub(super) struct Waits(Vec<Wait>);

#[derive(Clone, Copy, Debug)]
struct Wait {
    edge: EdgeId,
    ticks: u32,
    /// How many of the ticks were to be expected, before a chance came and went.
    fair: u32,
}

impl Waits {
    /// Counts a tick of waiting for `edge`, and returns for how many that has been in vain.
    pub fn count(&mut self, edge: &Edge) -> f64 {
        let wait = self.of(edge);
        wait.ticks = wait.ticks.saturating_add(1);
        wait.ticks.saturating_sub(wait.fair).into()
    }

    /// Notes that `edge` would fail though its windows allow it, and returns for how many ticks it has been in vain.
    pub fn note_failure(&mut self, edge: &Edge) -> f64 {
        let wait = self.of(edge);
        wait.fair = wait.fair.min(wait.ticks);
        (wait.ticks - wait.fair).into()
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    fn of(&mut self, edge: &Edge) -> &mut Wait {
        let index = self.0.iter().position(|wait| wait.edge == edge.id).unwrap_or_else(|| {
            self.0.push(Wait {
                edge: edge.id,
                ticks: 0,
                fair: edge.timing().map_or(0, Timing::longest_wait),
            });
            self.0.len() - 1
        });
        &mut self.0[index]
    }
}
