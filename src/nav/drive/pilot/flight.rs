//! Steering a body through the air onto a node with no edge to follow, and trying that out in our own physics.

use super::cache::PilotGraph;
use super::seen::Observation;
use crate::nav::graph::{NodeId, Place};
use crate::sim::{Body, Input, LevelState, Pace, Side, Stance, Vec2};

/// A flight is tried out for this many seconds.
const LONGEST: f64 = 3.0;

/// For how many ticks Jump is held for a take-off, beyond any by which it acts late.
const LAUNCH_TICKS: u8 = 3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Flight {
    pub node: NodeId,
    /// The column to come down at, if it matters.
    column: Option<f64>,
    /// The air jumps that it may use, and for how many ticks it puts the first off.
    pub air_jumps: u8,
    delay: u32,
    /// For how many more ticks Jump is held, whether or not the body rises.
    launch: u8,
}

/// How a flight ends in our own physics.
#[derive(Clone, Debug)]
pub(super) enum Ending {
    /// The body is on a node after so many ticks, with the level as it is then.
    Lands(Place, u32, Body, LevelState),
    /// It dies or never lands, and comes this near to its node, in px.
    Fails(f64),
}

/// A body when the buttons that are chosen now take effect.
struct Pose {
    pace: Pace,
    y: f64,
    fall_speed: f64,
    holds_jump: bool,
}

impl Flight {
    pub fn onto(node: NodeId, air_jumps: u8, delay: u32) -> Self {
        Self { node, column: None, air_jumps, delay, launch: 0 }
    }

    /// A full jump from the ground, toward the `column` of `node`.
    pub fn hop(graph: &PilotGraph, node: NodeId, column: f64, air_jumps: u8) -> Self {
        let launch = LAUNCH_TICKS + graph.profile().late_ticks + graph.profile().late_jump_ticks;
        Self { node, column: Some(column), air_jumps, delay: 0, launch }
    }

    pub fn is_launching(&self) -> bool {
        self.launch > 0
    }

    pub fn buttons(&mut self, graph: &PilotGraph, observed: &Observation) -> Input {
        let Observation { pace, fall_speed, .. } = observed.from(Vec2::ZERO);
        let y = observed.from(Vec2::ZERO).height_ahead(graph);
        self.steer(
            graph,
            observed.level,
            &Pose { pace, y, fall_speed, holds_jump: observed.pressed[0].has(Input::JUMP) },
        )
    }

    fn steer(&mut self, graph: &PilotGraph, level: &LevelState, pose: &Pose) -> Input {
        let (terrain, handling, node) =
            (&graph.terrain, graph.cache.handling_on(self.node), graph.terrain.node(self.node));
        let shift = terrain.shift(node, level.time());
        let height = (node.height_at(pose.pace.x - shift.x) + shift.y - pose.y) * graph.world().down();
        let fall_speed = if self.is_launching() { -graph.profile().jump_speed } else { pose.fall_speed };
        let seconds = graph.profile().seconds_to_fall(fall_speed, height).unwrap_or(0.0);
        let then = terrain.shift(node, level.time().after(handling.ticks(seconds) as u64));
        let pace = Pace { x: pose.pace.x - then.x, ..pose.pace };
        let [left, right] = handling.landing_span(node);
        let off = self.column.map(|column| column.clamp(left, right) - pace.x - pace.speed * seconds);
        let side = match off {
            Some(off) => Side::of(off).filter(|_| off.abs() > handling.radius).or(Side::of(pace.speed)),
            None => handling
                .steer_onto(&handling.landing_zone(node), pace, seconds)
                .or(Side::of(pace.speed).filter(|_| !(left..=right).contains(&pace.x))),
        };

        let [first, last] = node.safe_span(handling.inset);
        let is_safe = match off {
            Some(_) => pose.pace.speed != 0.0,
            None => height >= 0.0 && (first..=last).contains(&pace.x),
        };
        let jumps = self.air_jumps > 0 && self.delay == 0 && fall_speed > 0.0 && !pose.holds_jump && !is_safe;
        if jumps {
            self.air_jumps -= 1;
            self.launch = LAUNCH_TICKS + graph.profile().late_ticks + graph.profile().late_jump_ticks;
        }
        let holds = self.is_launching() || (pose.holds_jump && fall_speed < 0.0);
        (self.launch, self.delay) = (self.launch.saturating_sub(1), self.delay.saturating_sub(1));
        Input::toward(side).with(Input::JUMP, holds)
    }

    /// Flies `body` in our own physics.
    pub fn try_out(mut self, graph: &PilotGraph, mut body: Body, mut level: LevelState) -> Ending {
        let (terrain, mut nearest) = (&*graph.terrain, f64::MAX);
        body.air_jumps_used = graph.profile().air_jumps.saturating_sub(self.air_jumps);
        for tick in 1..graph.cache.handling.ticks(LONGEST) as u32 {
            let (fall_speed, holds_jump) =
                (body.velocity.y * graph.world().down(), body.held.has(Input::JUMP));
            let input = self.steer(
                graph,
                &level,
                &Pose { pace: body.pace(), y: body.position.y, fall_speed, holds_jump },
            );
            graph.play(&mut body, input, &mut level);
            if let Some(node) = terrain.node_under(&body, &level).filter(|_| !self.is_launching()) {
                let position = body.position - terrain.shift(terrain.node(node), level.time());
                return Ending::Lands(Place { node, position }, tick, body, level);
            }
            if body.stance == Stance::Dead {
                break;
            }
            let node = terrain.node(self.node);
            nearest = nearest.min(node.distance_from(body.position - terrain.shift(node, level.time())));
        }
        Ending::Fails(nearest)
    }
}
