//! All that a designer may say of a shape beyond its outline and kind.

use serde::{Deserialize, Serialize};

use super::{Bounds, StableHash, Vec2};

/// The longest period or wait: ten minutes at 60 ticks a second.
pub(crate) const MAX_PERIOD: u32 = 36_000;
const MAX_KEYS: usize = 4096;
/// The fastest spring or belt, in px/s.
pub(crate) const MAX_SPEED: f64 = 100_000.0;
pub(crate) const GRIPS: std::ops::RangeInclusive<f64> = 0.01..=100.0;
/// Offsets are multiples of this part of a pixel, so that carrying a body adds no rounding.
const OFFSET_PARTS: f64 = 65_536.0;

/// Tools carry it whole.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Properties {
    /// The shape's name, which is often empty, and not always unique.
    pub name: String,
    pub motion: Option<Motion>,
    pub gate: Option<GateUse>,
    pub cycle: Option<Cycle>,
    pub crumble: Option<Crumble>,
    /// The velocity that it gives, in px/s.
    pub spring: Option<Vec2>,
    pub surface: Surface,
}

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

/// There for `on` ticks, then gone for `off`.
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

/// Gone `after` ticks from being stood on, and `back` that many later (0: never).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Crumble {
    pub after: u32,
    #[serde(default)]
    pub back: u32,
}

/// The gate that a shape or a link depends on. A shape is there while it is shut, and a link works while it is open,
/// unless a `!` before the name negates that.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(from = "String")]
pub(crate) struct GateUse {
    pub name: String,
    pub is_negated: bool,
}

/// What ground does to a body that runs on it.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(crate) struct Surface {
    /// Multiplies acceleration and braking.
    pub grip: f64,
    /// Adds to the speed over the ground, in px/s.
    pub belt: f64,
}

impl Surface {
    pub const PLAIN: Self = Self { grip: 1.0, belt: 0.0 };

    /// As plain ground, but for what is given.
    pub fn new(grip: Option<f64>, belt: Option<f64>) -> Self {
        Self { grip: grip.unwrap_or(Self::PLAIN.grip), belt: belt.unwrap_or(Self::PLAIN.belt) + 0.0 }
    }
}

impl Default for Surface {
    fn default() -> Self {
        Self::PLAIN
    }
}

impl Properties {
    /// The first key that is set, of those that a body can notice.
    pub fn first_rule(&self) -> Option<&'static str> {
        let keys = [
            ("motion", self.motion.is_some()),
            ("gate", self.gate.is_some()),
            ("cycle", self.cycle.is_some()),
            ("crumble", self.crumble.is_some()),
            ("spring", self.spring.is_some()),
            ("grip", self.surface.grip != Surface::PLAIN.grip),
            ("belt", self.surface.belt != Surface::PLAIN.belt),
        ];
        keys.into_iter().find(|&(_, is_set)| is_set).map(|(key, _)| key)
    }

    /// Whether the shape is not always there, or not always in one place.
    pub fn is_dynamic(&self) -> bool {
        self.moving().is_some() || self.gate.is_some() || self.cycle.is_some() || self.crumble.is_some()
    }

    /// Its motion, unless that goes nowhere.
    pub fn moving(&self) -> Option<&Motion> {
        self.motion.as_ref().filter(|motion| motion.keys.iter().any(|key| key.1 != Vec2::ZERO))
    }

    /// Adds nothing for a shape with no rule.
    pub fn hash(&self, hash: &mut StableHash) {
        if let Some(motion) = &self.motion {
            hash.word(motion.fingerprint());
        }
        if let Some(gate) = &self.gate {
            hash.bytes(format!("gate {gate}\n").as_bytes());
        }
        if let Some(Cycle { on, off, phase }) = self.cycle {
            hash.bytes(format!("cycle {on} {off} {phase}\n").as_bytes());
        }
        if let Some(Crumble { after, back }) = self.crumble {
            hash.bytes(format!("crumble {after} {back}\n").as_bytes());
        }
        if let Some(velocity) = self.spring {
            hash.bytes(b"spring");
            hash.point(velocity);
        }
        if self.surface != Surface::PLAIN {
            hash.number(self.surface.grip);
            hash.number(self.surface.belt);
        }
    }

    /// Says what is wrong, starting with the key. Whether the gate exists is for the level to say.
    pub fn check(&self) -> Result<(), String> {
        if let Some(motion) = &self.motion {
            motion.check()?;
        }
        if let Some(Cycle { on, off, .. }) = self.cycle
            && !(1..=u64::from(MAX_PERIOD)).contains(&(u64::from(on) + u64::from(off)))
        {
            return Err(format!(
                "`cycle` has a period of {}, but `on` and `off` must add up to from 1 to {MAX_PERIOD} ticks",
                u64::from(on) + u64::from(off)
            ));
        }
        if self.crumble.is_some_and(|crumble| crumble.after.max(crumble.back) > MAX_PERIOD) {
            return Err(format!("`crumble` may have {MAX_PERIOD} ticks at most for `after` and for `back`"));
        }
        if let Some(Vec2 { x, y }) = self.spring {
            if !(x.abs() <= MAX_SPEED && y.abs() <= MAX_SPEED) {
                return Err(format!(
                    "`spring` is ({x}, {y}), but each part must be within ±{MAX_SPEED} px/s"
                ));
            }
            if (x, y) == (0.0, 0.0) {
                return Err("`spring` is (0, 0), which would hold a body for good; give it a speed".into());
            }
        }
        let Surface { grip, belt } = self.surface;
        if !GRIPS.contains(&grip) {
            return Err(format!("`grip` is {grip}, but must be from {} to {}", GRIPS.start(), GRIPS.end()));
        }
        if !(-MAX_SPEED..=MAX_SPEED).contains(&belt) {
            return Err(format!("`belt` is {belt}, but must be within ±{MAX_SPEED} px/s"));
        }
        Ok(())
    }
}

/// How far into a period of `period` ticks `clock + phase` is.
#[inline]
fn within_period(clock: u64, phase: i32, period: u32) -> u32 {
    (clock as i64 + i64::from(phase)).rem_euclid(i64::from(period)) as u32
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

    fn check(&self) -> Result<(), String> {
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

impl Cycle {
    /// The period, in ticks.
    pub fn period(self) -> u32 {
        self.on + self.off
    }

    #[inline]
    pub fn is_on(self, clock: u64) -> bool {
        within_period(clock, self.phase, self.period()) < self.on
    }
}

impl From<String> for GateUse {
    fn from(text: String) -> Self {
        Self { name: text.strip_prefix('!').unwrap_or(&text).into(), is_negated: text.starts_with('!') }
    }
}

impl std::fmt::Display for GateUse {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{}{}", if self.is_negated { "!" } else { "" }, self.name)
    }
}

/// The ticks after which two things that repeat are both as they were, or `u64::MAX` if that is more.
pub(crate) fn common_period(a: u64, b: u64) -> u64 {
    let (mut divisor, mut rest) = (a, b);
    while rest > 0 {
        (divisor, rest) = (rest, divisor % rest);
    }
    (a / divisor).saturating_mul(b)
}
