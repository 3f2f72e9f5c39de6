//! An edge as a pilot reads it: its buttons, its path, and what those show.

use crate::nav::graph::{EdgeId, NodeId, PATH_PARTS};
use crate::sim::{Input, Side, Stance, Vec2};

/// Less than this is no move at all, in px: a path is rounded.
pub(super) const STILL: f64 = 1.5 / PATH_PARTS;

#[derive(Debug)]
pub(super) struct Course {
    pub id: EdgeId,
    pub from: NodeId,
    pub to: NodeId,
    pub start: Vec2,
    /// The landing, on its node as that is drawn.
    pub end: Vec2,
    /// The clock at the take-off that the path is of.
    pub clock: u64,
    /// The speed at the take-off, in px a tick.
    pub start_step: f64,
    /// One for each tick; there is at least one.
    pub steps: Vec<Step>,
    /// How many ticks pass before the body has left its node. It is none if it leaves by a press and not on foot.
    pub walk_off: Option<usize>,
    /// The speed at which the body leaves its node, in px/s. It is 0 unless the edge has conditions, since only then
    /// may it start well short of the brink.
    pub leaving_speed: f64,
    /// The last tick that presses Jump or Dash, or holds Up or Down, or in which a spring throws the body.
    pub last_press: isize,
    /// The last tick that does that or takes up a direction.
    pub last_change: isize,
    /// The first tick at a wall, a ladder or the ground. Until then, a path beside this one is as good.
    pub first_contact: isize,
    /// The ticks that press Jump in the air, in order.
    pub air_jumps: Vec<usize>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Step {
    pub input: Input,
    /// Where the feet are after the tick.
    pub feet: Vec2,
    /// How far the feet move during the tick, in px.
    pub moved: Vec2,
    /// Whether it presses Jump or Dash afresh.
    pub presses: bool,
    /// Whether the feet are on a node after it.
    pub stands: bool,
    /// Whether the body climbs a ladder.
    pub climbs: bool,
    /// The wall, ceiling or ledge that it holds after it.
    pub hold: Option<Stance>,
    pub springs: bool,
    pub needs: Option<Foothold>,
}

/// What a later jump pushes off from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Foothold {
    Ground,
    Wall(Side),
}

impl Course {
    /// The number of ticks.
    #[inline]
    pub fn len(&self) -> isize {
        self.steps.len() as isize
    }

    /// The step of `tick`, or the nearest that there is.
    #[inline]
    pub fn at(&self, tick: isize) -> &Step {
        &self.steps[tick.clamp(0, self.len() - 1) as usize]
    }
}
