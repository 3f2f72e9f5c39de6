//! What a search is for, and how finely it looks.

use crate::author::bake::branch::BoxTouch;
use crate::nav::Node;
use crate::sim::{Bounds, GateSet};

/// What a search is for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Purpose {
    /// It looks for any move, quickly.
    Quick,
    /// The same, with the jumps that can only come back.
    #[cfg(feature = "tools")]
    Attempts,
    /// It looks for its targets, by many more take-offs and timings.
    Close,
    /// It looks for its targets, by one move that runs on over fleeting ground.
    Across,
    /// The same by a move that may stop, turn round or climb.
    Winding,
    /// It looks for moves that touch this box, and end where a body can wait.
    Touch(Bounds),
    /// It looks for its targets, which may include its own node, by moves that touch no switch of these gates.
    Spare(GateSet),
}

impl Purpose {
    /// Whether it is after one move over fleeting ground.
    pub fn crosses(self) -> bool {
        matches!(self, Self::Across | Self::Winding)
    }

    /// Whether a move that has met the box as `touch` says is of any use if it lands on its own node.
    pub fn may_return(self, touch: BoxTouch) -> bool {
        touch.ticks > 0 || matches!(self, Self::Spare(_))
    }

    /// Whether a move that lands on `node` goes on without a stop.
    pub fn goes_over(self, node: &Node) -> bool {
        match self {
            Self::Across | Self::Winding => node.is_fleeting(),
            Self::Touch(_) => !node.is_safe(),
            _ => false,
        }
    }
}

/// How finely a search looks.
#[derive(Clone, Copy, Debug)]
pub(super) struct Grain {
    /// How many cells a full jump spans, up; it spans half as many again along.
    pub cells: f64,
    /// How many forks a full jump passes.
    pub forks: f64,
    /// A branch with fewer changes of buttons than this is followed to its end, wherever others have been.
    pub spared: u16,
    /// For how many full jumps' time in the air a branch still forks.
    pub forking_jumps: f64,
    /// Whether a branch that has turned round, or has clung, still forks in mid-air.
    pub forks_after_turning: bool,
    /// The most changes of buttons in a move.
    pub changes: u16,
}

pub(super) const QUICK: Grain = Grain {
    cells: 4.0,
    forks: 13.0,
    spared: 1,
    forking_jumps: 4.0,
    forks_after_turning: false,
    changes: u16::MAX,
};
pub(super) const CLOSE: Grain = Grain {
    cells: 8.0,
    forks: 20.0,
    spared: 2,
    forking_jumps: 3.0,
    forks_after_turning: true,
    changes: u16::MAX,
};
/// The grain for each further clock. Choosing the moment leaves little need for an elaborate move.
pub(super) const BRIEF: Grain = Grain { cells: 3.0, forks: 8.0, forking_jumps: 2.0, changes: 2, ..QUICK };
