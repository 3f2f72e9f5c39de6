//! Where a route leads while the point of its goal moves.
//!
//! A far target that moves is worth a new route only now and then. It gets one when it crosses a line
//! of a grid that is coarser the further away it is. The grids nest, so all the followers of one
//! target want their routes on the same ticks, to the same place, and one search serves them.

use serde::{Deserialize, Serialize};

use super::landing::Leap;
use crate::sim::{Vec2, World};

/// Within this many strides, a route follows the target's every move.
const NEAR: f64 = 256.0;
/// Added to the number of a cell, so that it is positive and a cast rounds it down.
const CELL_OFFSET: f64 = 1e9;
/// The grid's lines are at most this share of the distance apart.
const SPACING: f64 = 0.5;

/// A goal that moves this many times as fast as the body can fall has been put elsewhere.
const FASTEST: f64 = 4.0;
/// A body at the top of a jump keeps its height for this many seconds at most.
const HANG: f64 = 0.15;

/// A goal that has not moved for this many ticks has come to rest.
const SETTLING: u32 = 3;

/// The point that routes lead to, which trails the goal's own.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Aim {
    pub point: Vec2,
    /// The clock at which the goal was there. A point on a mover means that place on the mover, wherever it goes.
    pub clock: u64,
    /// How the goal moved in that tick, if it was a body in the air.
    pub leap: Option<Leap>,
    /// Where the goal was a tick ago, and how far it had just moved.
    before: Vec2,
    step: Vec2,
    /// The lowest `y` that the goal has had since it last stood or moved sideways.
    lowest: f64,
    /// For how many more ticks the goal counts as in the air, unless it rises or falls again.
    aloft: u32,
    /// For how many ticks the goal has been away from `point` without moving.
    still: u32,
}

impl Aim {
    #[inline]
    pub fn new(point: Vec2, clock: u64) -> Self {
        Self {
            point,
            clock,
            leap: None,
            before: point,
            step: Vec2::ZERO,
            lowest: point.y,
            aloft: 0,
            still: 0,
        }
    }

    /// Aims at where the goal was last seen.
    #[inline]
    pub fn renew(&mut self, clock: u64) {
        *self = Self {
            point: self.before,
            clock,
            leap: (self.aloft > 0).then_some(Leap { step: self.step, lowest: self.lowest }),
            still: 0,
            ..*self
        };
    }

    /// Whether following a goal at `now` would change nothing.
    #[inline]
    pub fn is_settled_on(&self, now: Vec2) -> bool {
        now == self.point && self.before == self.point && self.step == Vec2::ZERO && self.leap.is_none()
    }

    /// Whether a goal at `now` has moved since the last tick.
    #[inline]
    pub fn has_stirred(&self, now: Vec2) -> bool {
        now != self.before
    }

    /// Follows a goal that is at `now` for one tick, for a body at `feet`. It returns whether it is time to aim anew.
    #[inline]
    pub fn follow(&mut self, world: &World, now: Vec2, feet: Vec2) -> bool {
        let before = std::mem::replace(&mut self.before, now);
        let last_step = std::mem::replace(&mut self.step, now - before);
        if self.step.x != 0.0
            || (now.y - self.lowest) * world.down() > 0.0
            || (self.aloft == 0 && now == before)
        {
            self.lowest = now.y;
        }
        let fastest = FASTEST * world.profile().max_fall_speed / f64::from(world.tick_rate());
        self.aloft = if self.step.x.abs().max(self.step.y.abs()) > fastest {
            0
        } else if self.step.y != 0.0 && (last_step != Vec2::ZERO || self.aloft > 0) {
            (HANG * f64::from(world.tick_rate())) as u32 + 1
        } else {
            self.aloft.saturating_sub(1)
        };
        if now == self.point {
            return self.leap.is_some() && self.aloft == 0;
        }
        self.still = if now == before { self.still.saturating_add(1) } else { 0 };
        let apart = |a: Vec2, b: Vec2| (a.x - b.x).abs().max((a.y - b.y).abs());
        let distance = apart(feet, now).min(apart(feet, self.point));
        let spacing = power_of_two(distance * SPACING);
        distance <= NEAR * world.gait().stride()
            || self.still >= world.tick_rate()
            || (apart(now, self.point) >= spacing / 2.0 && crosses_a_line([before, now], spacing))
    }

    /// Whether the goal has just crossed a line of a grid of at most `grain` px, or has come to rest.
    #[inline]
    pub fn has_moved_notably(&self, grain: f64) -> bool {
        self.still >= SETTLING
            || self.before == self.point
            || crosses_a_line([self.before - self.step, self.before], power_of_two(grain))
    }
}

/// The power of two at or below `number`.
#[inline]
fn power_of_two(number: f64) -> f64 {
    f64::from_bits(number.to_bits() & (0x7ff << 52))
}

#[inline]
fn crosses_a_line(step: [Vec2; 2], spacing: f64) -> bool {
    let [from, to] = step.map(|point| [point.x, point.y].map(|v| (v / spacing + CELL_OFFSET) as u64));
    from != to
}
