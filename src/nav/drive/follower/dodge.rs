//! Hopping over something that comes across a mover, and coming down on it again.

use std::collections::VecDeque;

use super::script::Script;
use crate::nav::graph::{Node, Terrain};
use crate::sim::{Body, Input, LevelState, Side};

/// A hop starts at most this many ticks before the body would be hit, and is tried from every so many.
const EARLIEST: usize = 48;
const PITCH: usize = 3;
/// The shares of a jump's time for which a direction is held, to keep up with the mover.
const STEERING: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];

/// The latest ticks of a body on a node: each with the level, and the length of its script.
#[derive(Default)]
pub(super) struct Trail(VecDeque<(Body, LevelState, usize)>);

impl Trail {
    pub fn note(&mut self, body: Body, state: &LevelState, ticks: usize) {
        if self.0.len() == EARLIEST {
            self.0.pop_front();
        }
        self.0.push_back((body, state.clone(), ticks));
    }

    /// Replaces the end of `script` with a hop that lands on `node` after the clock `hit`, and returns the body
    /// and the level then. What it plays comes off `ticks_left`.
    pub fn hop(
        &mut self,
        terrain: &Terrain,
        node: &Node,
        hit: u64,
        script: &mut Script,
        ticks_left: &mut usize,
    ) -> Option<(Body, LevelState)> {
        let (_, level, _) = self.0.back()?;
        if terrain.wraps(node, level.time_at(hit.saturating_sub(1)), 1) {
            return None;
        }
        let jump_ticks = terrain.profile().jump_distance() / terrain.gait().stride();
        let trail = std::mem::take(&mut self.0);
        for (start, level, ticks) in trail.into_iter().rev().step_by(PITCH) {
            for (side, share) in Side::BOTH.into_iter().flat_map(|side| STEERING.map(|share| (side, share))) {
                let (mut body, mut state, mut inputs) = (start, level.clone(), Vec::new());
                while inputs.is_empty()
                    || (!body.on_ground() && !body.is_dead() && (inputs.len() as f64) < 2.0 * jump_ticks)
                {
                    *ticks_left = ticks_left.checked_sub(1)?;
                    let steers = (inputs.len() as f64) < share * jump_ticks;
                    let input = Input::toward(steers.then_some(side)) | Input::JUMP;
                    terrain.world.play(&mut body, input, &mut state);
                    inputs.push(input);
                }
                if state.clock > hit && can_rest(terrain, node, body, state.clone()) {
                    script.inputs.truncate(ticks);
                    script.inputs.extend(inputs);
                    return Some((body, state));
                }
            }
        }
        None
    }
}

/// Whether `body` has landed on `node`, and not just short of what it meant to clear.
fn can_rest(terrain: &Terrain, node: &Node, mut body: Body, mut state: LevelState) -> bool {
    (0..EARLIEST / 2).all(|_| {
        let is_on = terrain.has_landed(&body, node.id(), &state);
        terrain.world.play(&mut body, Input::NONE, &mut state);
        is_on
    })
}
