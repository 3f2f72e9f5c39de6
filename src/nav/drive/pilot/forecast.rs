//! A stretch that is being played through in our own physics. It may take several steps.

use std::collections::VecDeque;

use crate::nav::graph::EdgeId;
use crate::sim::{Body, Input, LevelState};

/// `P` is the pilot, which holds one of these.
#[derive(Clone, Debug)]
pub(super) struct Forecast<P> {
    pub edge: EdgeId,
    /// The real pilot's age when the body is to set out, and when it last asked.
    pub start: u32,
    pub asked: u32,
    /// The copy of the pilot, and the body and the level that it has got to.
    pub pilot: P,
    pub body: Body,
    pub level: LevelState,
    /// The buttons that it has chosen for the next tick, and those before, newest first.
    pub input: Input,
    pub pressed: VecDeque<Input>,
    /// How many ticks have been played, and for how many of the first the body stands by.
    pub ticks: u32,
    pub lead: u32,
    pub has_left: bool,
    /// How often the edge had been missed before.
    pub misses: u8,
    pub outcome: Option<Fate>,
}

/// How a stretch ends.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Fate {
    Success,
    Miss,
    Death,
}
