//! How a follower comes by its buttons.

use serde::{Deserialize, Serialize};

use crate::sim::GateId;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Phase {
    /// It is on a node, and chooses them as it goes.
    Walking,
    /// A trial of the next edge has failed, so it goes to the one take-off that is proven.
    LiningUpWithCare,
    /// Its script walks to an edge and waits for the time to take it. Until the take-off, the route may still change.
    Waiting,
    /// It works on a gate that is in the way of its next edge.
    Forcing { gate: GateId, ticks_left: u32 },
    /// Its script has the run-up and the edge, and the route goes on from the landing.
    TakingEdge,
    /// Its script takes hold of what leads to a target that is off the floor.
    TakingHold,
    /// It is off the nodes. Its script has the latest of `attempts` to get back.
    Recovering { attempts: u8 },
}

impl Phase {
    /// Whether its buttons are chosen afresh, with nothing that it is committed to.
    #[inline]
    pub fn is_free(self) -> bool {
        matches!(self, Self::Walking | Self::LiningUpWithCare)
    }
}
