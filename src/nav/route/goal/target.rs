//! The one point that a body makes for.

use serde::{Deserialize, Serialize};

use crate::sim::{Side, Vec2};

/// Where a follower or a pilot is to go. A flyer takes each point to mean the nearest place where it fits.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Target {
    /// Come to rest, and then turn to `facing` with a tap.
    Rest { facing: Option<Side> },
    /// Go to the standing position nearest to this.
    Point(Vec2),
    /// Go to this very point if it is on a ladder, a wall or a ceiling that the body can climb.
    Climb(Vec2),
    /// Go to whatever places the goal's rule chooses.
    Chosen,
}

impl Target {
    pub const REST: Self = Self::Rest { facing: None };

    #[inline]
    pub fn point(self) -> Option<Vec2> {
        match self {
            Self::Rest { .. } | Self::Chosen => None,
            Self::Point(point) | Self::Climb(point) => Some(point),
        }
    }

    #[inline]
    pub fn climbs(self) -> bool {
        matches!(self, Self::Climb(_))
    }
}

impl Default for Target {
    fn default() -> Self {
        Self::REST
    }
}
