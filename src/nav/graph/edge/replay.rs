//! Plays an edge's buttons from a state that may not be quite the recorded one.

use super::Edge;
use crate::nav::graph::node::NodeId;
use crate::nav::graph::terrain::Terrain;
use crate::sim::{Body, Bounds, Input, LevelState};

/// A shortcut within one node has to get this share of the way.
const LEAST_SHARE: f64 = 0.75;

/// It may fall short of that by this many strides.
const SLACK_STRIDES: f64 = 4.0;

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
    /// The signed distance from the recorded take-off to the recorded landing, in px.
    pub reach: f64,
    /// The box of a switch that has to be touched on the way.
    pub switch: Option<Bounds>,
}

impl<'a> Replay<'a> {
    pub fn of(edge: &'a Edge) -> Self {
        let reach = edge.to.position.x - edge.from.position.x;
        Self {
            switch: edge.conditions.switch(),
            ..Self::new(&edge.inputs, edge.from.node, edge.to.node, reach)
        }
    }

    pub fn new(inputs: &'a [Input], from: NodeId, to: NodeId, reach: f64) -> Self {
        Self { inputs, from, to, reach, switch: None }
    }

    /// The buttons of tick `tick`, which may be past the end.
    pub fn input(&self, tick: usize) -> Input {
        self.inputs.get(tick).or(self.inputs.last()).copied().unwrap_or_default()
    }

    /// How many ticks `body` takes to land where it should, able to stop there; none if it fails.
    pub fn trial(&self, terrain: &Terrain, mut body: Body, state: &LevelState) -> Option<usize> {
        self.play(terrain, &mut body, &mut state.clone())
    }

    /// The same, leaving the body and the level as they are at the end.
    pub fn play(&self, terrain: &Terrain, body: &mut Body, state: &mut LevelState) -> Option<usize> {
        let (from, may_walk_over) = (terrain.node(self.from), terrain.world.cuts_floors);
        let start = terrain.pace_on(from, body, state.time()).x;
        let enough = self.reach.abs() * LEAST_SHARE - SLACK_STRIDES * terrain.gait().stride();
        let (mut has_flown, mut switch) = (false, self.switch);
        for tick in 0..self.inputs.len() + overtime(terrain) {
            let before = body.position;
            let events = terrain.world.play(body, self.input(tick), state);
            has_flown |= events.landed;
            switch = switch.filter(|switch| !switch.is_entered_by(terrain.world.body_bounds(body.position)));
            if body.is_dead() || terrain.world.trespasses(before, body.position) {
                break;
            }
            if !body.on_ground() {
                continue;
            }
            let progress = (terrain.pace_on(from, body, state.time()).x - start) * self.reach.signum();
            let under = if may_walk_over { terrain.node_under(body, state) } else { None };
            let moved_on = match self.from == self.to {
                true => has_flown && progress >= enough,
                false => {
                    events.landed
                        || under == Some(self.to)
                        || terrain.gap(from, body.position, state).is_none()
                }
            };
            if moved_on && switch.is_none() && terrain.has_landed(body, self.to, state) {
                return Some(tick + 1);
            }
            // A walk onto a mover is longer at some clocks than at others.
            let walks_on = may_walk_over && under.is_none_or(|node| node == self.from && !has_flown);
            if tick + 1 >= self.inputs.len() && !walks_on {
                break;
            }
        }
        None
    }
}
