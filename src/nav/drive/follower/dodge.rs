//! Hopping over something that comes across a mover, and coming down on it again.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::script::Script;
use crate::nav::graph::{Node, Terrain};
use crate::sim::{Body, Input, LevelState, Side};

/// A hop starts at most this many ticks before the body would be hit, and is tried from every so many.
const EARLIEST: usize = 48;
const PITCH: usize = 3;
/// The shares of a jump's time for which a direction is held, to keep up with the mover.
const STEERING: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];

/// A body, the level, and the length of the body's script.
type Start = (Body, LevelState, usize);

/// The latest ticks of a body on a node.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Trail(VecDeque<Start>);

/// A search for a hop that lands after the clock `hit`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Hop {
    starts: Vec<Start>,
    hit: u64,
    /// How many hops have been tried.
    tries: usize,
}

impl Trail {
    pub fn note(&mut self, (body, state): &(Body, LevelState), ticks: usize) {
        if self.0.len() == EARLIEST {
            self.0.pop_front();
        }
        self.0.push_back((*body, state.clone(), ticks));
    }

    /// The search for a hop over what takes the body off `node` at the clock `hit`; none if no hop could help.
    pub fn hop(self, terrain: &Terrain, node: &Node, hit: u64) -> Option<Hop> {
        let is_dropped = terrain.wraps(node, self.0.back()?.1.time_at(hit.saturating_sub(1)), 1);
        (!is_dropped).then(|| Hop {
            starts: self.0.into_iter().rev().step_by(PITCH).collect(),
            hit,
            tries: 0,
        })
    }
}

impl Hop {
    /// Tries one hop, and adds what that plays to `ticks`; none if all have been tried. One that lands on `node` replaces
    /// the end of `script`, and gives the body and the level then.
    pub fn try_next(
        &mut self,
        terrain: &Terrain,
        node: &Node,
        script: &mut Script,
        ticks: &mut usize,
    ) -> Option<Option<(Body, LevelState)>> {
        let (share, tries) = (STEERING[self.tries % STEERING.len()], self.tries / STEERING.len());
        let (side, (mut body, mut state, kept)) =
            (Side::BOTH[tries % 2], self.starts.get(tries / 2)?.clone());
        let (jump_ticks, mut inputs) =
            (terrain.profile().jump_distance() / terrain.gait().stride(), Vec::new());
        self.tries += 1;
        while inputs.is_empty()
            || (!body.on_ground() && !body.is_dead() && (inputs.len() as f64) < 2.0 * jump_ticks)
        {
            let steers = (inputs.len() as f64) < share * jump_ticks;
            let input = Input::toward(steers.then_some(side)) | Input::JUMP;
            terrain.world.play(&mut body, input, &mut state);
            inputs.push(input);
        }
        *ticks += inputs.len() + EARLIEST / 2;
        Some((state.clock > self.hit && can_rest(terrain, node, body, state.clone())).then(|| {
            script.inputs.truncate(kept);
            script.inputs.extend(inputs);
            (body, state)
        }))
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
