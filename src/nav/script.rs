//! Plays an edge's buttons from a state that may not be quite the recorded one.

use super::{EdgeId, NodeId, Terrain};
use crate::sim::{Body, Input};

use serde::{Deserialize, Serialize};

/// For how many ticks an edge's last buttons are kept held when a body is still in the air as
/// they run out, because it started elsewhere or the level changed.
pub(crate) fn overtime(terrain: &Terrain) -> usize {
    terrain.world.tick_rate() as usize / 2
}

/// An edge's buttons and where they have to lead.
#[derive(Clone, Copy)]
pub(crate) struct Replay<'a> {
    pub inputs: &'a [Input],
    pub from: NodeId,
    pub to: NodeId,
    /// From the recorded take-off to the recorded landing, in px.
    pub reach: f64,
}

impl Replay<'_> {
    /// The buttons of tick `tick`, which may be past the end.
    pub fn input(&self, tick: usize) -> Input {
        self.inputs.get(tick).or(self.inputs.last()).copied().unwrap_or_default()
    }

    /// How many ticks `body` takes to land where it should, able to stop there; none if it fails.
    pub fn trial(&self, terrain: &Terrain, mut body: Body) -> Option<usize> {
        let start = body.position.x;
        // A shortcut has to get most of the way, or it is none.
        let enough = self.reach.abs() * 0.75 - 4.0 * terrain.gait().stride();
        let mut has_flown = false;
        for tick in 0..self.inputs.len() + overtime(terrain) {
            let events = terrain.world.step(&mut body, self.input(tick));
            has_flown |= events.landed;
            if body.on_ground() {
                let progress = (body.position.x - start) * self.reach.signum();
                let moved_on = match self.from == self.to {
                    true => has_flown && progress >= enough,
                    false => events.landed || terrain.node(self.from).gap(body.position).is_none(),
                };
                if moved_on && terrain.has_landed(&body, self.to) {
                    return Some(tick + 1);
                }
            }
            if body.is_dead() || (body.on_ground() && tick + 1 >= self.inputs.len()) {
                break;
            }
        }
        None
    }
}

/// Buttons that a follower has proven from its actual state, and is now committed to.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Script {
    pub inputs: Vec<Input>,
    pub next: usize,
    /// The edge that it takes, and the tick at which the run-up gives way to it.
    pub edge: Option<(EdgeId, usize)>,
}

impl Script {
    /// Keeps the memory.
    pub fn clear(&mut self) {
        self.inputs.clear();
        (self.next, self.edge) = (0, None);
    }

    pub fn push(&mut self, input: Input, ticks: usize) {
        self.inputs.resize(self.inputs.len() + ticks, input);
    }

    /// The next buttons, and for how many ticks after that they stay the same. It must be running.
    pub fn run(&self) -> (Input, u32) {
        let rest = &self.inputs[self.next..];
        (rest[0], rest[1..].iter().take_while(|&&input| input == rest[0]).count() as u32)
    }

    pub fn is_running(&self) -> bool {
        self.next < self.inputs.len()
    }

    /// Where the rest of the script leaves `body`.
    pub fn outcome(&self, terrain: &Terrain, mut body: Body) -> Body {
        for &input in &self.inputs[self.next.min(self.inputs.len())..] {
            terrain.world.step(&mut body, input);
        }
        body
    }
}
