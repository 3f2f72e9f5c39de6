//! What is different in a search across ground that crumbles or blinks.
//!
//! Time is short there, so at first a branch never stops or turns round. That leaves few enough moves to tell them apart by
//! their take-offs and the time that they have left, as well as by where they are. For a target that none of them gets to,
//! a winding search follows. It allows any buttons, and tells moves apart more coarsely.

use super::{Exploration, Purpose};
use crate::author::bake::branch::Branch;
use crate::author::bake::setup::Setup;
use crate::author::take_off_window::after_run_up;
use crate::nav::{Node, Terrain};
use crate::sim::{Body, Input, LevelState};

/// Bodies whose ground gives way within this many ticks of each other have the same time left.
const SAME_TIME: u64 = 2;
/// The same in a winding search.
const SAME_WINDING_TIME: u64 = 8;
/// A winding search ends after this many ticks in all, since a gap that nothing crosses would use up any number.
const MOST_WINDING_TICKS: usize = 400_000;
/// With a margin, a move leaves the ground this many seconds before that gives way.
const PILOT_SPARE: f64 = 0.06;

/// Whether `next` holds the direction that `branch` holds.
pub(super) fn keeps_going(branch: &Branch, next: Input) -> bool {
    next.side() == branch.buttons[1].side()
}

impl Exploration {
    /// Follows a search across with a winding one for the targets that it has missed. It returns false if there are none.
    pub(super) fn start_winding(&mut self, setup: &Setup) -> bool {
        let mut missed = self.targets.clone();
        missed.retain(|&target| self.known.iter().all(|find| find.edge.to.node != target));
        let is_due = self.purpose == Purpose::Across && !missed.is_empty();
        if is_due {
            let winding = Self::begin(setup, setup.terrain.node(self.home), &missed, Purpose::Winding);
            let known = std::mem::take(&mut self.known);
            *self = Self {
                seen: self.seen,
                landed_on: self.landed_on,
                known,
                ..winding.within(self.columns.clone())
            };
        }
        is_due
    }

    #[inline]
    pub(super) fn has_wound_enough(&self) -> bool {
        self.purpose == Purpose::Winding && self.ticks_before + self.ticks >= MOST_WINDING_TICKS
    }

    /// Starts each take-off with what its run-up has set crumbling.
    pub(super) fn tread_run_ups(&mut self, terrain: &Terrain) {
        let node = terrain.node(self.home);
        for (branch, take_off) in self.branches.iter_mut().zip(&self.take_offs) {
            let place = node.place_at(take_off.position.x);
            let state = after_run_up(terrain, place, &take_off.run_up, &self.states[0]);
            branch.state = self.states.len() as u32;
            self.states.push(state);
        }
    }

    /// Whether the ground under `body` goes too soon for a pilot, which is never exact to the tick.
    pub(super) fn is_too_late(&self, terrain: &Terrain, body: &Body, state: &LevelState) -> bool {
        let is_gone_soon = |node: &Node| {
            let then =
                state.at(state.clock + (PILOT_SPARE * f64::from(terrain.world.tick_rate())).ceil() as u64);
            let feet = body.position + terrain.shift(node, then.time()) - terrain.shift(node, state.time());
            node.is_fleeting() && terrain.world.stand(feet, 0.0, &then).is_none()
        };
        self.purpose.crosses()
            && terrain.profile().has_margin()
            && terrain.node_under(body, state).is_some_and(|node| is_gone_soon(terrain.node(node)))
    }

    /// What tells `branch` from others in the same coarse state: equal for those that have as long to get across, or that
    /// have both touched the box.
    pub(super) fn schedule(&self, branch: &Branch, state: &LevelState) -> u64 {
        let (take_off, same_time) = match self.purpose {
            // All the branches of one take-off pass a column at about one clock, so they meet what blinks alike.
            Purpose::Across => (branch.take_off, SAME_TIME),
            Purpose::Winding => (0, SAME_WINDING_TIME),
            _ => return u64::from(branch.touch.ticks > 0),
        };
        let left = match state.crumbling.last().filter(|_| branch.body.on_ground()) {
            Some(trodden) => 1 + trodden.gone.saturating_sub(state.clock) / same_time,
            None => u64::from(!state.crumbling.is_empty()),
        };
        u64::from(take_off) << 32 | left
    }
}
