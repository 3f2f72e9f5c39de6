//! The clock of each part that moves or blinks. It is the level's, until a game says where the part really is.

use serde::{Deserialize, Serialize};

use super::LevelState;
use crate::sim::{PartId, World};

/// The most clocks that are tried for one at which several parts are all where they are.
const MOST_TRIES: u64 = 1024;

/// How far a part's clock is ahead of the level's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Lead {
    pub(super) part: PartId,
    /// It is more than 0, and less than the part's period.
    pub(super) ticks: u32,
}

/// A moment: the level's clock, with the clock of each part.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Time<'a> {
    /// The level's clock.
    pub clock: u64,
    leads: &'a [Lead],
}

impl Time<'_> {
    /// The moment at which every part's clock is `clock`. Edges are proven at such moments.
    pub const fn in_step(clock: u64) -> Self {
        Self { clock, leads: &[] }
    }

    #[inline]
    pub fn after(self, ticks: u64) -> Self {
        Self { clock: self.clock + ticks, ..self }
    }

    /// The clock of `part`, or with none the level's.
    #[inline]
    pub fn clock_of(self, part: Option<PartId>) -> u64 {
        let lead = self.leads.iter().find(|lead| Some(lead.part) == part);
        self.clock + lead.map_or(0, |lead| u64::from(lead.ticks))
    }

    /// A level's clock at which `parts`, all in step, would be where they are now. Each comes with its period. It
    /// returns none if they are never so placed.
    pub fn shared_clock(self, parts: impl Iterator<Item = (PartId, u64)> + Clone) -> Option<u64> {
        let Some((first, period)) = parts.clone().next().filter(|_| !self.leads.is_empty()) else {
            return Some(self.clock);
        };
        let suits_all = |&clock: &u64| {
            parts.clone().all(|(part, period)| clock % period == self.clock_of(Some(part)) % period)
        };
        let laps =
            (0..MOST_TRIES).map_while(|lap| period.checked_mul(lap)?.checked_add(self.clock_of(Some(first))));
        laps.take_while(|&clock| clock <= 2 * super::LAST_TICK).find(suits_all)
    }
}

impl LevelState {
    #[inline]
    pub(crate) fn time(&self) -> Time<'_> {
        self.time_at(self.clock)
    }

    /// The moment at which the level's clock is `clock`, if each part keeps its lead.
    #[inline]
    pub(crate) fn time_at(&self, clock: u64) -> Time<'_> {
        Time { clock, leads: &self.leads }
    }
}

impl World {
    /// The clock that the level's shape at `index` moves or blinks by. It is the level's, until it is set.
    pub fn shape_clock(&self, index: usize, state: &LevelState) -> u64 {
        state.time().clock_of(self.parts.of_shape(index).part)
    }

    /// Puts the level's shape at `index` where it would be at `clock`, and it runs on from there. Shapes that touch it
    /// and have the same motion, or the same cycle, go with it. It does nothing to a shape that has neither.
    ///
    /// An edge that depends on several such parts is closed while they are placed as they never are in step.
    pub fn set_shape_clock(&self, index: usize, clock: u64, state: &mut LevelState) {
        let Some(part) = self.parts.of_shape(index).part else { return };
        let period = self.parts.part(part).period.min(u32::MAX.into());
        let ticks = ((clock % period + period - state.clock % period) % period) as u32;
        state.leads.retain(|lead| lead.part != part);
        if ticks > 0 {
            let place = state.leads.partition_point(|lead| lead.part < part);
            state.leads.insert(place, Lead { part, ticks });
        }
    }
}
