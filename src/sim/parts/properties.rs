//! All that a designer may say of a shape beyond its outline and kind.

use super::{Crumble, Cycle, GateUse, MAX_PERIOD, Motion, Starts, Surface};
use crate::sim::{StableHash, Vec2};

/// The fastest spring or belt, in px/s.
pub(crate) const MAX_SPEED: f64 = 100_000.0;
pub(crate) const GRIPS: std::ops::RangeInclusive<f64> = 0.01..=100.0;
/// A shape's name and rules. Tools carry them whole.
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

    /// When its motion runs, unless that is always.
    pub fn starts(&self) -> Option<&Starts> {
        self.motion.as_ref().map(|motion| &motion.starts).filter(|starts| !starts.is_always())
    }

    /// The names of the gates that it depends on.
    pub fn gate_names(&self) -> impl Iterator<Item = &String> {
        self.gate.iter().map(|gate| &gate.name).chain(self.starts().and_then(Starts::gate))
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
