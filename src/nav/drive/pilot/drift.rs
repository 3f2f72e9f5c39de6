//! A pilot off the nodes, after a miss, a knock or a spawn. It makes for the first ground that it can reach.

use super::cache::PilotGraph;
use super::seen::Observation;
use crate::nav::graph::{Node, NodeId};
use crate::sim::{Bounds, Input, Profile, Side, Stance, Vec2};

/// A landing is chosen again every this many ticks.
const LOOK_AGAIN: u32 = 4;

/// How many jumps' height below the body a landing is looked for.
const DEPTH: f64 = 6.0;

/// The share of its reach in the air that a body is trusted with.
const TRUST: f64 = 0.85;

/// A body that is held up off the nodes hops every this many seconds, and is stuck after [`PATIENCE`].
const HOP: f64 = 0.7;
const PATIENCE: f64 = 5.0;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Drift {
    landing: Option<NodeId>,
    /// The way that it keeps going while that is safe.
    heading: Option<Side>,
    air_jumps: u8,
    /// Whether the next air jump is wanted even if lower ground is in reach.
    must_jump: bool,
    ticks: u32,
    /// For how many ticks it has been held up by something that is no node.
    ticks_held: u32,
}

impl Drift {
    /// The drift after a missed edge, which may use the air jumps that the edge did not.
    pub fn after_a_miss(air_jumps: u8) -> Self {
        Self { air_jumps, must_jump: true, ..Self::default() }
    }

    pub fn off_a_node(air_jumps: u8, heading: Option<Side>) -> Self {
        Self { air_jumps, heading, ..Self::default() }
    }

    /// Returns this tick's buttons, or none if the body is stuck. `held` are the last tick's buttons.
    pub fn advance(&mut self, graph: &PilotGraph, observed: &Observation, held: Input) -> Option<Input> {
        let handling = &graph.cache.handling;
        self.ticks += 1;
        let is_held_up = observed.stance != Stance::Air || (observed.moved == Vec2::ZERO && self.ticks > 1);
        if is_held_up {
            self.ticks_held += 1;
            return (f64::from(self.ticks_held) < handling.ticks(PATIENCE))
                .then(|| self.clamber(graph, observed));
        }
        if observed.fall_speed * handling.dt > handling.size / 4.0 && self.ticks_held > 0 {
            self.ticks_held -= 1;
        }
        let mut jumps = held.has(Input::JUMP) && observed.fall_speed < 0.0;
        if self.ticks % LOOK_AGAIN == 1 {
            let best = best_landing(graph, observed);
            self.landing = best.map(|(node, _)| node);
            let is_doomed = best.is_none_or(|(_, is_in_reach)| !is_in_reach);
            if (is_doomed || self.must_jump)
                && self.air_jumps > 0
                && observed.fall_speed > 0.0
                && !observed.is_pressing
            {
                self.air_jumps -= 1;
                self.must_jump = false;
                jumps = true;
            }
        }
        let steer = |node: &Node| {
            let observed = &observed.on(graph, node);
            let seconds = seconds_to_fall(
                graph.profile(),
                observed.fall_speed,
                height_above(graph, observed, node).max(0.0),
            );
            handling.steer_onto(node, observed.pace, seconds.unwrap_or(0.0))
        };
        let side = self.landing.and_then(|id| steer(graph.terrain.node(id)));
        Some(Input::toward(side.or(self.heading)).with(Input::JUMP, jumps))
    }

    /// Off a ladder, or off whatever the body stands on, toward the nearest node.
    fn clamber(&self, graph: &PilotGraph, observed: &Observation) -> Input {
        let handling = &graph.cache.handling;
        let Some(place) = graph.terrain.nearest_safe(observed.feet, observed.level) else {
            return Input::NONE;
        };
        let observed = &observed.on(graph, graph.terrain.node(place.node));
        let [left, right] = handling.landing_span(graph.terrain.node(place.node));
        let across = observed.feet.x.clamp(left, right) - observed.feet.x;
        let below = (place.position.y - observed.feet.y) * graph.world().down();
        let rounds = f64::from(self.ticks_held) / handling.ticks(HOP);
        if observed.stance == Stance::Ladder
            && below.abs() > handling.hover
            && (observed.moved.y != 0.0 || rounds.fract() < 0.5)
        {
            return if below > 0.0 { Input::DOWN } else { Input::UP };
        }
        // With the node straight below, either way leads off the obstacle.
        let either = if rounds % 4.0 < 2.0 { Side::Right } else { Side::Left };
        let side = Side::of(across).unwrap_or(either);
        Input::toward(Some(side)).with(Input::JUMP, rounds >= 1.0 && rounds.fract() < 0.25)
    }
}

/// How far the feet are above the nearest part of `node`, in px.
fn height_above(graph: &PilotGraph, observed: &Observation, node: &Node) -> f64 {
    (node.height_at(observed.feet.x) - observed.feet.y) * graph.world().down()
}

/// The node that the body can be on soonest, or else the one that it misses by least, and whether it is in reach.
fn best_landing(graph: &PilotGraph, observed: &Observation) -> Option<(NodeId, bool)> {
    let (handling, profile, down) = (&graph.cache.handling, graph.profile(), graph.world().down());
    let column = Bounds::between(
        observed.feet - Vec2::new(0.0, handling.rise * down),
        observed.feet + Vec2::new(0.0, DEPTH * handling.rise * down),
    );
    let mut best: Option<((bool, f64), NodeId)> = None;
    let near = graph.terrain.nodes_now(column.grown(2.0 * handling.range, 0.0), observed.level);
    for (node, shift) in near.filter(|(node, _)| !graph.terrain.has_crumbled(node, observed.level)) {
        let observed = &observed.from(shift);
        let height = height_above(graph, observed, node);
        let height = if height > -handling.hover { height.max(0.0) } else { height };
        let Some(seconds) = seconds_to_fall(profile, observed.fall_speed, height) else { continue };
        let gap = observed.pace.x.clamp(node.left(), node.right()) - observed.pace.x;
        let side = Side::of(gap).or(Side::of(-observed.pace.speed)).unwrap_or(Side::Right);
        let speed = observed.pace.speed * side.sign();
        let gain = (handling.gait.next_air_speed(speed, Some(Side::Right)) - speed).max(0.0) / handling.dt;
        let reach = TRUST * seconds * (speed + gain * seconds / 2.0).min(handling.gait.top_speed.max(speed));
        // Over the node and drifting away, it has the rest of the node to turn in.
        let room = if gap != 0.0 {
            0.0
        } else if side == Side::Left {
            node.right() - observed.pace.x
        } else {
            observed.pace.x - node.left()
        };
        let shortfall = gap.abs() - reach - room;
        let rank = if shortfall <= 0.0 {
            (false, seconds + gap.abs() / handling.gait.top_speed)
        } else {
            (true, shortfall)
        };
        if best.is_none_or(|(least, _)| rank < least) {
            best = Some((rank, node.id()));
        }
    }
    best.map(|((is_short, _), node)| (node, !is_short))
}

/// About how long a body that falls at `speed` takes to come down to `height` px below where it is. It returns none if
/// that is above it, and it will not rise so far.
pub(super) fn seconds_to_fall(profile: &Profile, speed: f64, height: f64) -> Option<f64> {
    let rising = (-speed).max(0.0);
    let (up, down) = (profile.gravity.abs(), profile.gravity.abs() * profile.fall_gravity);
    let (speed, height) = (speed.max(0.0), height + rising * rising / (2.0 * up));
    let falling = ((speed * speed + 2.0 * down * height).sqrt() - speed) / down;
    (height >= 0.0).then(|| rising / up + falling.max(height / profile.max_fall_speed.max(speed)))
}
