//! Where a follower is sent, and where its route leads meanwhile.
//!
//! A far target that moves is worth a new route only now and then. It gets one when it crosses a line
//! of a grid that is coarser the further away it is. The grids nest, so all the followers of one
//! target want their routes on the same ticks, to the same place, and one search serves them.

use serde::{Deserialize, Serialize};

use crate::sim::{Profile, Vec2, World};

/// Within this many strides, a route follows the target's every move.
const NEAR: f64 = 256.0;
/// Added to the number of a cell, so that it is positive and a cast rounds it down.
const CELL_OFFSET: f64 = 1e9;
/// The grid's lines are at most this share of the distance apart.
const SPACING: f64 = 0.5;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Target {
    latest: Vec2,
    /// What `latest` was a tick ago.
    before: Vec2,
    /// Where routes lead.
    pub aim: Vec2,
    /// For how many ticks it has been away from `aim` without moving.
    still: u32,
}

impl Target {
    #[inline]
    pub fn new(at: Vec2) -> Self {
        Self { latest: at, before: at, aim: at, still: 0 }
    }

    #[inline]
    pub fn moved(self, to: Vec2) -> Self {
        Self { latest: to, ..self }
    }

    /// Whether a tick would change nothing.
    #[inline]
    pub fn is_still(&self) -> bool {
        self.latest == self.aim && self.before == self.aim
    }

    /// One tick for a follower at `feet`. True if the aim has changed.
    #[inline]
    pub fn tick(&mut self, world: &World, feet: Vec2) -> bool {
        let (now, before) = (self.latest, std::mem::replace(&mut self.before, self.latest));
        if now == self.aim {
            return false;
        }
        self.still = if now == before { self.still.saturating_add(1) } else { 0 };
        let apart = |a: Vec2, b: Vec2| (a.x - b.x).abs().max((a.y - b.y).abs());
        let distance = apart(feet, now).min(apart(feet, self.aim));
        // The power of two at or below it.
        let spacing = f64::from_bits((distance * SPACING).to_bits() & (0x7ff << 52));
        let cell = |point: Vec2| [point.x, point.y].map(|v| (v / spacing + CELL_OFFSET) as u64);
        let is_news = distance <= NEAR * world.gait().stride()
            || self.still >= world.tick_rate()
            || (apart(now, self.aim) >= spacing / 2.0 && cell(now) != cell(before));
        if is_news {
            self.aim = now;
            self.still = 0;
        }
        is_news
    }
}

/// A body at rest this near its goal has arrived, in px.
pub(crate) fn arrival_radius(profile: &Profile) -> f64 {
    2.0 * profile.fineness()
}
