//! Shapes that blink.

use serde::{Deserialize, Serialize};

use super::period::within_period;

/// A shape is there for `on` ticks, then gone for `off`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Cycle {
    pub on: u32,
    pub off: u32,
    /// Added to the clock.
    #[serde(default)]
    pub phase: i32,
}

impl Cycle {
    /// The period, in ticks.
    pub fn period(self) -> u32 {
        self.on + self.off
    }

    #[inline]
    pub fn is_on(self, clock: u64) -> bool {
        within_period(clock, self.phase, self.period()) < self.on
    }

    /// How many ticks after `clock` it next comes or goes. That is at least 1.
    #[inline]
    pub fn ticks_to_switch(self, clock: u64) -> u32 {
        let tick = within_period(clock, self.phase, self.period());
        (if tick < self.on { self.on } else { self.period() }) - tick
    }
}
