//! Buttons that a follower has committed to.

use serde::{Deserialize, Serialize};

use super::on_node::is_on_a_node;
use crate::nav::graph::{EdgeId, Graph, Terrain};
use crate::sim::{Body, Input, LevelState};

/// Buttons that a follower has proven from its actual state, and is now committed to.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Script {
    pub inputs: Vec<Input>,
    pub next: usize,
    /// The edge that it takes, and the tick at which the run-up gives way to it.
    pub edge: Option<(EdgeId, usize)>,
}

impl Script {
    /// Returns these buttons, and then those of `next` with its edge.
    pub fn followed_by(mut self, mut next: Self) -> Self {
        self.edge = next.edge.map(|(id, first)| (id, self.inputs.len() + first));
        self.inputs.append(&mut next.inputs);
        self
    }

    /// Empties the script, and keeps its memory.
    pub fn clear(&mut self) {
        self.inputs.clear();
        self.next = 0;
        self.edge = None;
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

    /// Where the rest of the script leaves `body`, and the level.
    pub fn outcome(&self, terrain: &Terrain, mut body: Body, state: &LevelState) -> (Body, LevelState) {
        let mut state = state.clone();
        for &input in &self.inputs[self.next.min(self.inputs.len())..] {
            terrain.world.play(&mut body, input, &mut state);
        }
        (body, state)
    }

    /// Whether the rest of the script leads `body` onto a node.
    pub fn lands(&self, graph: &Graph, body: Body, state: &LevelState) -> bool {
        let (end, then) = self.outcome(&graph.terrain, body, state);
        is_on_a_node(graph, &end, &then)
    }
}
