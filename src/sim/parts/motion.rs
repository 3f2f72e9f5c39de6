//! Shapes that move.

use serde::{Deserialize, Serialize};

use super::period::{MAX_PERIOD, within_period};
use crate::sim::{Bounds, StableHash, Vec2};

const MAX_KEYS: usize = 4096;

/// Offsets are multiples of this part of a pixel, so that carrying a body adds no rounding.
const OFFSET_PARTS: f64 = 65_536.0;

/// Offsets at ticks, joined by straight lines. It repeats with the last key's tick as its period.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Motion {
    /// Each key is a tick and an offset. Before the first, the shape comes from the last.
    pub keys: Vec<(u32, Vec2)>,
    /// Added to the clock.
    #[serde(default)]
    pub phase: i32,
}

impl Motion {
    /// The period, in ticks.
    #[inline]
    pub fn period(&self) -> u32 {
        self.keys[self.keys.len() - 1].0
    }

    /// The offset at `clock`, in px.
    #[inline]
    pub fn offset(&self, clock: u64) -> Vec2 {
        let tick = within_period(clock, self.phase, self.period());
        let next = self.keys.partition_point(|key| key.0 <= tick);
        let (end, to) = self.keys[next];
        let (start, from) =
            if next == 0 { (0, self.keys[self.keys.len() - 1].1) } else { self.keys[next - 1] };
        let offset = from + (to - from) * (f64::from(tick - start) / f64::from(end - start));
        offset.map(|v| (v * OFFSET_PARTS) as i64 as f64 / OFFSET_PARTS)
    }

    /// How many ticks after `clock` it is at its next key. That is at least 1.
    #[inline]
    pub fn ticks_to_key(&self, clock: u64) -> u32 {
        let tick = within_period(clock, self.phase, self.period());
        self.keys[self.keys.partition_point(|key| key.0 <= tick)].0 - tick
    }

    /// Whether the tick that ends at `clock` puts it back at a first key that is not where the last one is.
    #[inline]
    pub fn jumps_at(&self, clock: u64) -> bool {
        self.wraps() && within_period(clock, self.phase, self.period()) == 0
    }

    /// Whether it ever does that.
    #[inline]
    pub fn wraps(&self) -> bool {
        self.keys[0].0 == 0 && self.keys[0].1 != self.keys[self.keys.len() - 1].1
    }

    /// Whether it does that after the clock `from`, and by `to`.
    pub fn jumps_between(&self, from: u64, to: u64) -> bool {
        self.wraps()
            && u64::from(within_period(from, self.phase, self.period())) + (to - from) >= self.period().into()
    }

    /// The bounds of all its offsets.
    pub fn range(&self) -> Bounds {
        Bounds::around(self.keys.iter().map(|key| key.1))
    }

    pub fn fingerprint(&self) -> u64 {
        let mut hash = StableHash::default();
        hash.word(i64::from(self.phase) as u64);
        for &(tick, offset) in &self.keys {
            hash.word(tick.into());
            hash.point(offset);
        }
        hash.finish()
    }

    pub(super) fn check(&self) -> Result<(), String> {
        if !(1..=MAX_KEYS).contains(&self.keys.len()) {
            return Err(format!(
                "`keys` has {} keys, but a motion needs from 1 to {MAX_KEYS}, and the last after tick 0",
                self.keys.len()
            ));
        }
        if let Some(index) = self.keys.windows(2).position(|pair| pair[0].0 >= pair[1].0) {
            return Err(format!(
                "`keys` are out of order: key {} is at tick {}, which is not after tick {}",
                index + 2,
                self.keys[index + 1].0,
                self.keys[index].0
            ));
        }
        if !(1..=MAX_PERIOD).contains(&self.period()) {
            return Err(format!(
                "`keys` give a period of {}, but the last key's tick must be from 1 to {MAX_PERIOD}",
                self.period()
            ));
        }
        self.keys.iter().try_for_each(|key| key.1.check()).map_err(|cause| format!("`keys`: {cause}"))
    }
}
