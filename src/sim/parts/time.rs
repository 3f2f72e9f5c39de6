//! The clock of each part that moves or blinks. It is the level's, until a game says where the part really is.

use serde::{Deserialize, Serialize};

use super::period::common_period;

/// A clock stops this long after its epoch, which is over four million years at 60 ticks a second.
pub(crate) const LAST_TICK: u64 = 1 << 53;

/// Parts whose clocks are this many ticks apart still count as in step. A pilot's margin covers that, and a follower tries
/// each edge against the parts where they really are.
const IN_STEP: u64 = 4;
/// The most clocks that are tried for one at which several parts are all where they are.
const MOST_TRIES: u64 = 1024;

/// One thing that moves or blinks: shapes whose boxes touch, with the same motion, or with no motion the same cycle. Each
/// has a clock of its own, so two identical lifts need not keep in step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct PartId {
    /// The part's number in its level.
    pub(in crate::sim) index: u32,
    /// After this many ticks, all of its shapes are as they were.
    pub(in crate::sim) period: u32,
}

/// How far a part's clock is ahead of the level's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Lead {
    /// The index of the part.
    pub(in crate::sim) part: u32,
    /// It is more than 0, and less than the part's period.
    pub(in crate::sim) ticks: u32,
}

/// A moment: the level's clock, with the clock of each part.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Time<'a> {
    /// The level's clock, counted from `epoch`.
    pub clock: u64,
    pub(in crate::sim) epoch: u64,
    pub(in crate::sim) leads: &'a [Lead],
}

impl Time<'_> {
    /// The moment at which every part's clock is `clock`. Edges are proven at such moments.
    pub const fn in_step(clock: u64) -> Self {
        Self { clock, epoch: 0, leads: &[] }
    }

    #[inline]
    pub fn after(self, ticks: u64) -> Self {
        Self { clock: self.clock + ticks, ..self }
    }

    /// The clock of `part` up to whole periods, or with none the level's.
    #[inline]
    pub fn clock_of(self, part: Option<PartId>) -> u64 {
        let Some(part) = part else { return self.clock };
        self.clock
            + self.lead_of(part)
            + if self.epoch == 0 { 0 } else { self.epoch % u64::from(part.period) }
    }

    #[inline]
    pub(in crate::sim) fn lead_of(self, part: PartId) -> u64 {
        self.leads.iter().find(|lead| lead.part == part.index).map_or(0, |lead| lead.ticks.into())
    }

    /// A level's clock at which `parts`, all in step, would be about where they are now. It returns none if they are
    /// never so placed.
    pub fn shared_clock(self, parts: impl Iterator<Item = PartId> + Clone) -> Option<u64> {
        if self.leads.is_empty() && self.epoch == 0 {
            return Some(self.clock);
        }
        let Some(first) = parts.clone().next().filter(|_| !self.leads.is_empty()) else {
            let period = parts.map(|part| part.period.into()).fold(1, common_period);
            return Some(self.clock + self.epoch % period.min(LAST_TICK));
        };
        let period = u64::from(first.period);
        let suits_all = |&clock: &u64| {
            parts.clone().all(|part| {
                let period = u64::from(part.period);
                let apart = clock.abs_diff(self.clock_of(Some(part))) % period;
                apart.min(period - apart) <= IN_STEP
            })
        };
        let laps =
            (0..MOST_TRIES).map_while(|lap| period.checked_mul(lap)?.checked_add(self.clock_of(Some(first))));
        laps.take_while(|&clock| clock <= 2 * LAST_TICK).find(suits_all)
    }
}
