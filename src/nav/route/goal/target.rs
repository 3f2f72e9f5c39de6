//! The one point that a body makes for.

use serde::{Deserialize, Serialize};

use crate::sim::{Side, Vec2};

/// Where a follower or a pilot is to go. A flyer takes each point to mean the nearest place where it fits.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Target {
    /// Come to rest, and then turn to `facing` with a tap.
    Rest { facing: Option<Side> },
    /// Stand `offset` px to the right of the standing position nearest to `point`, as far as its node allows. Bodies
    /// whose goals differ only in the offset share a search.
    Reach { point: Vec2, offset: f64 },
    /// Go to the standing position nearest to `point`. Once on its node, walk straight there and take no shortcut.
    Pursue { point: Vec2 },
    /// Go to `point` itself if it is on a ladder, a wall or a ceiling that the body can climb.
    Climb { point: Vec2 },
}

impl Target {
    pub const REST: Self = Self::Rest { facing: None };

    #[inline]
    pub fn reach(point: Vec2) -> Self {
        Self::Reach { point, offset: 0.0 }
    }

    #[inline]
    pub fn point(self) -> Option<Vec2> {
        match self {
            Self::Rest { .. } => None,
            Self::Reach { point, .. } | Self::Pursue { point } | Self::Climb { point } => Some(point),
        }
    }

    /// How far to the right of the end of its route a body stops, in px.
    #[inline]
    pub fn offset(self) -> f64 {
        if let Self::Reach { offset, .. } = self { offset } else { 0.0 }
    }

    /// The way to turn once at rest.
    pub fn facing(self) -> Option<Side> {
        if let Self::Rest { facing } = self { facing } else { None }
    }

    #[inline]
    pub fn climbs(self) -> bool {
        matches!(self, Self::Climb { .. })
    }
}

impl Default for Target {
    fn default() -> Self {
        Self::REST
    }
}
