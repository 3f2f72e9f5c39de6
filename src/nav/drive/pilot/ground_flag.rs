//! Stands in for the ground flag of a game that never sets one.

use super::cache::PilotGraph;
use super::seen::Seen;
use crate::sim::{LevelState, Stance};

/// A game has no flag if a body has been on a node for this many calls, and has never been said to stand.
const PATIENCE: u8 = 16;

#[derive(Clone, Copy, Debug)]
pub(super) enum GroundFlag {
    /// With the number of calls for which the feet have been on a node.
    Unknown(u8),
    /// With whether they were on one at the last call.
    Missing(bool),
    Given,
}

impl Default for GroundFlag {
    fn default() -> Self {
        Self::Unknown(0)
    }
}

impl GroundFlag {
    /// `seen` as the game would tell it if it had a flag.
    #[inline]
    pub fn mend(&mut self, graph: &PilotGraph, level: &LevelState, seen: Seen) -> Seen {
        let is_on_node = || {
            seen.stance == Stance::Air
                && graph.terrain.node_near_now(seen.position, graph.cache.handling.hover, level).is_some()
        };
        let before = *self;
        *self = match before {
            Self::Given => return seen,
            _ if seen.stance == Stance::Ground || graph.profile().flies() => Self::Given,
            Self::Unknown(PATIENCE) | Self::Missing(_) => Self::Missing(is_on_node()),
            Self::Unknown(calls) => Self::Unknown(if is_on_node() { calls + 1 } else { 0 }),
        };
        // A body that passes through a platform is on it for one call.
        let stands = matches!((before, *self), (Self::Missing(true), Self::Missing(true)));
        Seen { stance: if stands { Stance::Ground } else { seen.stance }, ..seen }
    }
}
