//! What a follower or a pilot reports.

use serde::{Deserialize, Serialize};

use crate::nav::graph::EdgeId;
use crate::sim::{Events, GateId, Input, Vec2};

/// What a [`Follower`](crate::Follower) or a [`Pilot`](crate::Pilot) is doing, or why it has stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum FollowerState {
    /// It has no target.
    Idle,
    /// About to set off. The planner has used up its budget, or its temperament takes a moment to react.
    Planning,
    /// Going along a node.
    Walking,
    /// Braking, backing off or running up for this edge.
    LiningUp(EdgeId),
    /// It is replaying this edge.
    OnEdge(EdgeId),
    /// Getting back onto a node, after a knock or a teleport.
    Recovering,
    /// It is at rest at its goal.
    Arrived,
    /// At rest as near as it can get: no route leads to its goal.
    NoRoute,
    /// It cannot get onto a node, or cannot line up for the edges that it needs. A pilot's
    /// [`trouble`](crate::Pilot::trouble) says why.
    Stuck,
    /// Its body was killed. [`Follower::set_body`](crate::Follower::set_body) revives it.
    Dead,
    /// A pilot stands at this link, which has no buttons, and waits for the game to carry it to the far end.
    AtLink(EdgeId),
    /// Standing by until the time is right for this edge, or until it is its turn.
    Waiting(EdgeId),
    /// It is at work on this gate, which is in its way.
    Forcing(GateId),
    /// It is on its way up or along a ladder, a wall or a ceiling, to a target that is off the floor.
    Climbing,
    /// A flyer on its way.
    Flying,
}

impl FollowerState {
    /// Whether the follower will stay where it is until something changes.
    pub fn has_stopped(self) -> bool {
        matches!(self, Self::Idle | Self::Arrived | Self::NoRoute | Self::Stuck | Self::Dead)
    }

    /// What the window and the docs call it, such as "no route".
    pub fn label(self) -> &'static str {
        match self {
            Self::Idle => "idle",
            Self::Planning => "planning",
            Self::Walking => "walking",
            Self::LiningUp(_) => "lining up",
            Self::OnEdge(_) => "on an edge",
            Self::Recovering => "recovering",
            Self::Arrived => "arrived",
            Self::NoRoute => "no route",
            Self::Stuck => "stuck",
            Self::Dead => "dead",
            Self::AtLink(_) => "at a link",
            Self::Waiting(_) => "waiting",
            Self::Forcing(_) => "forcing a gate",
            Self::Climbing => "climbing",
            Self::Flying => "flying",
        }
    }
}

/// What a [`Follower`](crate::Follower) did in one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tick {
    /// The buttons that it held.
    pub input: Input,
    /// What its body did.
    pub events: Events,
    /// The edge that it began, if this was that edge's first tick.
    pub began_edge: Option<EdgeId>,
    /// Whether it has just arrived.
    pub arrived: bool,
    /// The gate that it has now worked on for long enough. It is for the game to open; if that does not, the
    /// follower starts again.
    pub forced: Option<GateId>,
}

/// What a [`Drill`](crate::Drill) or an [`Encounter`](crate::Encounter) wants of the game's body in its next tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Order {
    /// Hold these buttons for one tick.
    Press(Input),
    /// Put the centre of the feet here, alive and at rest, in place of this tick.
    Place(Vec2),
    /// The drill is over, or the agent is out of play.
    Done,
}
