//! An edge as a pilot reads it: a short list of typed segments, with the buttons and the path of each tick.

use std::sync::OnceLock;

use super::handling::LandingZone;
use crate::nav::graph::{EdgeId, NodeId, PATH_PARTS};
use crate::sim::{Input, LevelState, Side, Stance, Vec2};

/// Less than this is no move at all, in px: a path is rounded.
pub(super) const STILL: f64 = 1.5 / PATH_PARTS;

#[derive(Debug)]
pub(super) struct Course {
    pub id: EdgeId,
    pub from: NodeId,
    pub to: NodeId,
    pub start: Vec2,
    pub take_off: Start,
    /// The landing, on its node as that is drawn.
    pub end: Vec2,
    /// The level at the take-off that the path is of.
    pub level: LevelState,
    /// The speed at the take-off, in px a tick.
    pub start_step: f64,
    /// One for each tick; there is at least one.
    pub steps: Vec<Step>,
    /// The segments in order, which together have every step.
    pub segments: Vec<Segment>,
    pub first_kind: SegmentKind,
    /// Whether a pilot may be slow to correct it, as it may not on a tight edge or among movers.
    pub is_forgiving: bool,
    /// How many ticks pass before the body has left its node; none if it leaves by a press and not on foot.
    pub walk_off: Option<isize>,
    /// Where it is good to come down on the far node.
    pub landing: LandingZone,
    /// The column at which the path ends.
    pub last_column: f64,
    /// The speed at which the body leaves its node, in px/s. It is 0 unless the edge has conditions, since only then
    /// may it start well short of the brink.
    pub leaving_speed: f64,
    /// The last tick that presses Jump or Dash, or holds Up or Down, or in which a spring throws the body.
    pub last_press: isize,
    /// The last tick that does that or takes up a direction.
    pub last_change: isize,
    /// The first tick at a wall, a ladder or the ground. Until then, a path beside this one is as good.
    pub first_contact: isize,
}

/// Where and how fast a pilot means to start an edge.
#[derive(Debug)]
pub(super) struct Start {
    /// The column of the first try. It is well inside the window, since the profile is never exact.
    pub column: f64,
    /// The ends of the window, where the body has its footing, and how far inside those it keeps, in px.
    pub ends: [f64; 2],
    pub inset: f64,
    /// The way that the body runs into the edge; none if it starts from rest.
    pub side: Option<Side>,
    /// How fast it does, in px/s.
    pub speed: f64,
    /// How many ticks before the edge starts its first buttons are pressed.
    pub wind_up: u8,
    /// The least speed that will do at the first try, in px/s, once that has been asked for.
    pub least_speed: OnceLock<f64>,
}

/// A stretch of an edge in which the body moves in one way.
#[derive(Clone, Copy, Debug)]
pub(super) struct Segment {
    pub kind: SegmentKind,
    /// Its first tick, and the first that is not its own.
    pub first: isize,
    pub end: isize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum SegmentKind {
    /// The body is on foot, up to and including the tick in which it leaves the ground.
    Run,
    Jump(Foothold),
    /// A spring has thrown the body.
    Spring,
    /// The body sinks through a platform, or lets go of what it holds.
    Drop,
    Fall,
    Dash,
    Ladder,
    /// The body holds a wall, a ceiling or a ledge.
    Cling,
}

/// What a jump pushes off from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Foothold {
    Ground,
    /// The body has just run off a ledge.
    Coyote,
    Wall(Side),
    /// A ladder, or a solid that the body clings to.
    Hold,
    Air,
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
    /// Whether the feet are on the ground after it, if only to be thrown by a spring.
    pub stands: bool,
    /// The wall, ceiling or ledge that it holds after it.
    pub hold: Option<Stance>,
    /// The index of its segment. An edge has fewer ticks than this can count.
    pub segment: u16,
}

impl SegmentKind {
    /// Whether nothing but gravity and steering moves the body.
    #[inline]
    pub fn is_airborne(self) -> bool {
        matches!(self, Self::Jump(_) | Self::Spring | Self::Drop | Self::Fall)
    }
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
        self.steps.get(tick.max(0) as usize).unwrap_or_else(|| &self.steps[self.steps.len() - 1])
    }

    /// The segment of that step.
    #[inline]
    pub fn segment(&self, tick: isize) -> Segment {
        self.segments[usize::from(self.at(tick).segment)]
    }

    /// How many air jumps have been made before `tick`.
    pub fn air_jumps_before(&self, tick: isize) -> usize {
        let is_made =
            |segment: &&Segment| segment.kind == SegmentKind::Jump(Foothold::Air) && segment.first < tick;
        self.segments.iter().filter(is_made).count()
    }
}
