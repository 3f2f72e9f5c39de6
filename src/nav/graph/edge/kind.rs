//! The kinds of edge. A new one is a variant here, with a rule in [`EdgeKind::of`] that tells it from a tick.

use serde::{Deserialize, Serialize};

use crate::sim::{Body, Events, Jump};

/// What an edge does. One that does several things takes the last kind in this list that applies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub enum EdgeKind {
    /// The body stays on foot: across a fork, through a door, onto a ferry or past a hazard.
    Walk,
    /// The body runs off a ledge.
    Fall,
    /// The body drops through a one-way platform.
    Drop,
    /// The body jumps, once or more, or is thrown by a spring.
    Jump,
    /// The body jumps off a wall.
    WallJump,
    /// The body dashes.
    Dash,
    /// The body holds on to a ladder, a wall, a ceiling or a ledge.
    Climb,
    /// The move is not simulated: a teleporter, a lift, or a move that was traced in the game.
    Link,
}

impl EdgeKind {
    /// What the window and the docs call it, such as "wall jump".
    pub fn label(self) -> &'static str {
        match self {
            Self::Walk => "walk",
            Self::Fall => "fall",
            Self::Drop => "drop",
            Self::Jump => "jump",
            Self::WallJump => "wall jump",
            Self::Dash => "dash",
            Self::Climb => "climb",
            Self::Link => "link",
        }
    }

    /// The kind that one tick shows.
    pub(crate) fn of(events: &Events, body: &Body) -> Self {
        match events.jumped {
            _ if events.took_hold() => Self::Climb,
            _ if events.dashed => Self::Dash,
            Some(Jump::Wall) => Self::WallJump,
            Some(_) => Self::Jump,
            None if events.sprang => Self::Jump,
            None if events.dropped => Self::Drop,
            None if events.landed || !body.on_ground() => Self::Fall,
            None => Self::Walk,
        }
    }
}
