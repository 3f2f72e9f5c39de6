//! Why a pilot is stuck.

use std::fmt;

use crate::nav::graph::EdgeId;
use crate::sim::Vec2;

/// Why a [`Pilot`](crate::Pilot) is stuck. It displays as a sentence for a log.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Trouble {
    /// Something that the level lacks stops the body here, and there is no way over or round.
    Blocked(Vec2),
    /// The body keeps falling or dying here, where the level has safe ground, and there is no way round.
    NoGround(Vec2),
    /// It keeps missing this edge, and no other way leads on.
    Missed(EdgeId),
    /// It would be killed on or after this edge whenever it went, and no other way leads on.
    Deadly(EdgeId),
    /// The body is here, where the level has no ground, and cannot get back to any.
    OffTheNodes(Vec2),
}

impl fmt::Display for Trouble {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Blocked(Vec2 { x, y }) => {
                write!(f, "something that the level lacks is in the way at ({x:.0}, {y:.0})")
            }
            Self::NoGround(Vec2 { x, y }) => {
                write!(f, "it keeps falling or dying at ({x:.0}, {y:.0}), where the level has safe ground")
            }
            Self::Missed(edge) => write!(f, "it keeps missing edge {edge}, and no other way leads on"),
            Self::Deadly(edge) => write!(f, "edge {edge} would get it killed, and no other way leads on"),
            Self::OffTheNodes(Vec2 { x, y }) => {
                write!(
                    f,
                    "it is at ({x:.0}, {y:.0}), where the level has no ground, and cannot get back to any"
                )
            }
        }
    }
}
