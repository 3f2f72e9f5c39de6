//! The `meant` key of a level: what `solve` finds that is no fault.

use std::fmt;

use serde::Deserialize;

use super::writing::{list, pair};
use crate::formats::text::quoted;
use crate::sim::Vec2;

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub(crate) enum Meant {
    Unfinishable,
    /// The items of this name.
    OutOfReach(String),
    /// The soft locks in which the player can stand at this place.
    SoftLock(Vec2),
}

/// As a level has it.
impl fmt::Display for Meant {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Unfinishable => write!(f, "Unfinishable"),
            Self::OutOfReach(name) => write!(f, "OutOfReach({})", quoted(name)),
            Self::SoftLock(at) => write!(f, "SoftLock({})", pair(*at)),
        }
    }
}

pub(super) fn check(meant: &[Meant]) -> Result<(), String> {
    meant.iter().try_for_each(|it| if let Meant::SoftLock(at) = it { at.check() } else { Ok(()) })
}

pub(super) fn write(meant: &[Meant]) -> String {
    list("meant", meant.iter().map(Meant::to_string))
}
