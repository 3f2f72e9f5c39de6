//! Edges that are not simulated: a teleporter, a lift, or a move that was traced in the game.

use std::sync::Arc;

use super::conditions::EdgeConditions;
use super::kind::EdgeKind;
use super::take_off::{RunUp, TakeOffWindow};
use super::{Edge, EdgeId, Origin};
use crate::nav::graph::node::Place;
use crate::nav::graph::terrain::Terrain;
use crate::sim::{Body, Input, LevelState, Needs, Runs, Side, Vec2};

/// A link's path is kept in this many parts of a pixel, as files have it.
pub(crate) const PATH_PARTS: f64 = 100.0;

impl Edge {
    /// A link between `ends`, with no id or name yet. `path` has the feet after each of `inputs`.
    pub(crate) fn link(terrain: &Terrain, ends: [Place; 2], speed: f64, inputs: Runs, path: &[Vec2]) -> Self {
        let gait = terrain.gait_on(terrain.node(ends[0].node));
        let [from, to] = ends.map(|end| terrain.node(end.node).take_off(end.position.x));
        let start_speed = gait.start_speed(speed);
        let side = Side::of(start_speed).unwrap_or(Side::Right);
        let run_up = RunUp::new(gait, side, gait.ticks_to_reach(start_speed.abs()), 0);
        let node = terrain.node(from.node);
        let window =
            Side::BOTH.map(|way| node.take_off(from.position.x + way.sign() * gait.stride()).position.x);
        Self {
            id: EdgeId(0),
            kind: EdgeKind::Link,
            origin: Origin::Recorded,
            name: String::new(),
            from,
            to,
            start_speed,
            cost: inputs.len() as f64 + run_up.ticks_lost(gait),
            inputs,
            is_tight: false,
            take_off_window: TakeOffWindow { run_up, aim: from.position.x, ends: window },
            link_path: Some(path.iter().map(|point| point.rounded(PATH_PARTS)).collect::<Arc<[Vec2]>>()),
            conditions: EdgeConditions::default(),
        }
    }

    /// A link that has no buttons, and goes straight in `ticks`.
    pub(crate) fn straight_link(terrain: &Terrain, ends: [Place; 2], ticks: u32) -> Self {
        let [from, to] = ends.map(|end| end.position);
        let along = |tick| from + (to - from) * (f64::from(tick) / f64::from(ticks));
        let path: Vec<Vec2> = (1..=ticks).map(along).collect();
        Self::link(terrain, ends, 0.0, vec![Input::NONE; ticks as usize].into(), &path)
    }

    /// This link, for while `needs` are met and both of its nodes are there.
    pub(crate) fn needing(self, terrain: &Terrain, needs: Needs) -> Self {
        let forces = needs.open & terrain.world.forcible();
        let of_nodes = [self.from, self.to].map(|end| terrain.node(end.node).ground().needs);
        let needs = needs.and(of_nodes[0]).and(of_nodes[1]);
        if needs == Needs::NONE {
            return self;
        }
        Self { conditions: EdgeConditions::new(&LevelState::new(0, needs.open), needs, forces, None), ..self }
    }

    /// Whether it is a link that the game has to move a body along.
    pub(crate) fn is_ride(&self) -> bool {
        self.kind == EdgeKind::Link && self.inputs.iter().all(|&input| input == Input::NONE)
    }

    /// A body that this link has carried for `tick` ticks, and for one more from the clock of `state`; none if
    /// this is no link.
    pub(crate) fn carried(&self, terrain: &Terrain, tick: usize, state: &LevelState) -> Option<Body> {
        let path = self.link_path.as_ref()?;
        if tick + 1 >= path.len() {
            return Some(terrain.body_at(self.to, 0.0, &state.at(state.clock + 1)));
        }
        let mut body = Body::new(path[tick]);
        body.facing = Side::of(self.to.position.x - self.from.position.x).unwrap_or(body.facing);
        body.held = self.inputs[tick];
        Some(body)
    }
}
