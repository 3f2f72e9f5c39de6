//! What is different in a search across ground that crumbles or blinks.
//!
//! Time is short there, so a branch never stops or turns round. That leaves few enough moves to tell them apart by
//! the time that they have left, as well as by where they are.

use super::{Exploration, Purpose};
use crate::author::bake::branch::Branch;
use crate::author::take_off_window::after_run_up;
use crate::nav::{Node, Terrain};
use crate::sim::{Body, Input, LevelState};

/// Bodies whose ground gives way within this many ticks of each other have the same time left.
const SAME_TIME: u64 = 2;
/// With a margin, a move leaves the ground this many seconds before that gives way.
const PILOT_SPARE: f64 = 0.06;

/// Whether `next` holds the direction that `branch` holds.
pub(super) fn keeps_going(branch: &Branch, next: Input) -> bool {
    next.side() == branch.buttons[1].side()
}

impl Exploration {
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
        self.purpose == Purpose::Across
            && terrain.profile().has_margin()
            && terrain.node_under(body, state).is_some_and(|node| is_gone_soon(terrain.node(node)))
    }

    /// What tells `branch` from others in the same coarse state: equal for those that have as long to get across, or that
    /// have both touched the box.
    pub(super) fn schedule(&self, branch: &Branch, state: &LevelState) -> u64 {
        if self.purpose != Purpose::Across {
            return u64::from(branch.touch.ticks > 0);
        }
        // All the branches of one take-off pass a column at about one clock, so they meet what blinks alike.
        let left = match state.crumbling.last().filter(|_| branch.body.on_ground()) {
            Some(trodden) => 1 + trodden.gone.saturating_sub(state.clock) / SAME_TIME,
            None => u64::from(!state.crumbling.is_empty()),
        };
        u64::from(branch.take_off) << 32 | left
    }
}
