//! Shapes that move.

use serde::{Deserialize, Serialize, Serializer};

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
    #[serde(default, skip_serializing_if = "Starts::is_always")]
    pub starts: Starts,
}

/// When the clock of a motion runs.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) enum Starts {
    /// It runs with the level's.
    #[default]
    #[serde(alias = "Always")]
    Always,
    /// The shape rests at its first key until a body stands on it, runs one period, and rests again.
    #[serde(alias = "Ridden")]
    Ridden,
    /// It runs only while the gate with this name is open.
    #[serde(alias = "Gate")]
    Gate(String),
}

impl Starts {
    pub fn is_always(&self) -> bool {
        *self == Self::Always
    }

    pub fn gate(&self) -> Option<&String> {
        if let Self::Gate(name) = self { Some(name) } else { None }
    }
}

/// An export is read through values that have no variants, so in RON too this is a string or a map.
impl Serialize for Starts {
    fn serialize<S: Serializer>(&self, writer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Always => writer.serialize_str("always"),
            Self::Ridden => writer.serialize_str("ridden"),
            Self::Gate(name) => writer.collect_map([("gate", name)]),
        }
    }
}

impl Motion {
    /// The period, in ticks.
    #[inline]
    pub fn period(&self) -> u32 {
        self.keys[self.keys.len() - 1].0
    }

    /// How far into its period it is at `clock`.
    #[inline]
    fn tick(&self, clock: u64) -> u32 {
        let phase = if self.starts == Starts::Ridden { self.keys[0].0 as i32 } else { self.phase };
        within_period(clock, phase, self.period())
    }

    /// The offset at `clock`, in px.
    #[inline]
    pub fn offset(&self, clock: u64) -> Vec2 {
        let tick = self.tick(clock);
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
        let tick = self.tick(clock);
        self.keys[self.keys.partition_point(|key| key.0 <= tick)].0 - tick
    }

    /// Whether the tick that ends at `clock` puts it back at a first key that is not where the last one is.
    #[inline]
    pub fn jumps_at(&self, clock: u64) -> bool {
        self.wraps() && self.tick(clock) == 0
    }

    /// Whether it ever does that.
    #[inline]
    pub fn wraps(&self) -> bool {
        self.keys[0].0 == 0 && self.keys[0].1 != self.keys[self.keys.len() - 1].1
    }

    /// Whether it does that after the clock `from`, and by `to`.
    pub fn jumps_between(&self, from: u64, to: u64) -> bool {
        self.wraps() && u64::from(self.tick(from)) + (to - from) >= self.period().into()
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
        match &self.starts {
            Starts::Always => {}
            Starts::Ridden => hash.bytes(b"ridden"),
            Starts::Gate(name) => hash.bytes(format!("gate {name}\n").as_bytes()),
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
        if self.starts == Starts::Ridden && self.phase != 0 {
            return Err(format!(
                "`phase` is {}, but a shape with `starts: Ridden` rests at its first key; leave `phase` out",
                self.phase
            ));
        }
        self.keys.iter().try_for_each(|key| key.1.check()).map_err(|cause| format!("`keys`: {cause}"))
    }
}
