//! How long a gate has been open, which is the clock of the lifts that it runs, and when it shuts by itself.

use serde::{Deserialize, Serialize};

use super::gates::GateId;

/// A gate that has changed since the level began. One that has not has been open all along, or never.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct GateClock {
    pub(in crate::sim) gate: GateId,
    /// For how many ticks it had been open when the level's clock was at `since`.
    pub(in crate::sim) ticks: u64,
    pub(in crate::sim) since: u64,
    /// The first clock at which it is shut again, if it is open for a while only.
    pub(in crate::sim) until: Option<u64>,
}

impl GateClock {
    /// For how many ticks it has been open by `clock`, if it `is_open` now and is left alone.
    #[inline]
    pub fn ticks_at(&self, clock: u64, is_open: bool) -> u64 {
        let last = self.until.map_or(clock, |until| until.min(clock));
        self.ticks.wrapping_add(if is_open { last.saturating_sub(self.since) } else { 0 })
    }

    /// The same where the level's clock counts from `ticks` later.
    pub fn recounted(self, ticks: u64, is_open: bool) -> Self {
        Self {
            ticks: self.ticks_at(ticks, is_open),
            since: self.since.saturating_sub(ticks),
            until: self.until.map(|until| until.saturating_sub(ticks)),
            ..self
        }
    }
}

/// The clock of `gate` among `clocks`, which are in order of gate.
#[inline]
pub(super) fn find(clocks: &[GateClock], gate: GateId) -> Option<&GateClock> {
    clocks.binary_search_by_key(&gate, |it| it.gate).ok().map(|index| &clocks[index])
}
