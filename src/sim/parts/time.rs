//! The clock of each part that moves or blinks. It is the level's, or that of a gate, until a game says where the part
//! really is.

use serde::{Deserialize, Serialize};

use super::gate_clock::{self, GateClock};
use super::gates::{GateId, GateSet};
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
    pub period: u32,
    pub drive: Drive,
}

/// What runs the clock of a part.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Drive {
    Always,
    /// It runs while this gate of the level is open.
    Gate(GateId),
    /// It runs while this gate is open, which is its own and has no name. A rider opens that for one period.
    Rider(GateId),
}

impl Drive {
    #[inline]
    pub fn gate(self) -> Option<GateId> {
        match self {
            Self::Always => None,
            Self::Gate(gate) | Self::Rider(gate) => Some(gate),
        }
    }

    /// Whether the clock runs while the gates of `open` are open.
    #[inline]
    pub fn runs(self, open: &GateSet) -> bool {
        self.gate().is_none_or(|gate| open.has(gate))
    }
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
    pub(in crate::sim) open: &'a GateSet,
    pub(in crate::sim) gate_clocks: &'a [GateClock],
}

impl Time<'_> {
    /// The moment at which every part's clock is `clock`, with no lift at rest.
    pub const fn in_step(clock: u64) -> Self {
        Self { clock, epoch: 0, leads: &[], open: &GateSet::ALL, gate_clocks: &[] }
    }

    #[inline]
    pub fn after(self, ticks: u64) -> Self {
        Self { clock: self.clock + ticks, ..self }
    }

    /// The clock of `part` up to whole periods, or with none the level's.
    #[inline]
    pub fn clock_of(self, part: Option<PartId>) -> u64 {
        let Some(part) = part else { return self.clock };
        let period = u64::from(part.period);
        let clock = match part.drive.gate() {
            Some(gate) => self.ticks_open(gate) % period,
            None if self.epoch == 0 => self.clock,
            None => self.clock + self.epoch % period,
        };
        clock + self.lead_of(part)
    }

    /// For how many ticks `gate` has been open since the level began.
    pub(in crate::sim) fn ticks_open(self, gate: GateId) -> u64 {
        let is_open = self.open.has(gate);
        match gate_clock::find(self.gate_clocks, gate) {
            Some(clock) => clock.ticks_at(self.clock, is_open),
            None if is_open => self.epoch.wrapping_add(self.clock),
            None => 0,
        }
    }

    /// For how many more ticks `gate` is open if it is left alone; `u64::MAX` if for good.
    pub fn time_left(self, gate: GateId) -> u64 {
        match gate_clock::find(self.gate_clocks, gate).and_then(|clock| clock.until) {
            _ if !self.open.has(gate) => 0,
            Some(until) => until.saturating_sub(self.clock),
            None => u64::MAX,
        }
    }

    /// For how many more ticks the clock of `part` runs if it is left alone; `u64::MAX` if for good.
    #[inline]
    pub fn runs_for(self, part: Option<PartId>) -> u64 {
        part.and_then(|part| part.drive.gate()).map_or(u64::MAX, |gate| self.time_left(gate))
    }

    #[inline]
    pub(in crate::sim) fn lead_of(self, part: PartId) -> u64 {
        self.leads.iter().find(|lead| lead.part == part.index).map_or(0, |lead| lead.ticks.into())
    }

    /// A level's clock at which `parts`, all in step, would be about where they are now. It returns none if they are
    /// never so placed. They all have the same drive.
    pub fn shared_clock(self, parts: impl Iterator<Item = PartId> + Clone) -> Option<u64> {
        let is_off_the_clock = |part: &PartId| !self.leads.is_empty() || part.drive != Drive::Always;
        let Some(first) = parts.clone().next().filter(is_off_the_clock) else {
            if self.epoch == 0 {
                return Some(self.clock);
            }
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
