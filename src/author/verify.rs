//! Replays an edge to find out whether it is sound, and if not, why.

use super::fault::{Cause, Fault};
use super::{launch, links};
use crate::formats::Recording;
use crate::nav::{Edge, EdgeKind, MAX_EDGE_TICKS, Node, NodeId, Place, Replay, Terrain, overtime};
use crate::sim::{Body, Bounds, Events, Input, Runs, Stance, Vec2};

/// For how many seconds a failed edge is followed after its buttons run out, to see where it goes.
const AFTERMATH: usize = 3;

/// What a replay showed.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Verdict {
    pub outcome: Result<Edge, Fault>,
    pub kind: EdgeKind,
    /// The feet at the start and after each tick.
    pub path: Vec<Vec2>,
    /// Of `path`.
    pub bounds: Bounds,
}

/// A body's course under an edge's buttons.
struct Flight {
    from: Place,
    speed: f64,
    ticks: Vec<(Body, Events)>,
    /// Each arrival on a node: after how many ticks, and on which.
    landings: Vec<(usize, NodeId)>,
}

pub(crate) fn verify(terrain: &Terrain, recording: &Recording) -> Verdict {
    if recording.is_link() {
        let path: Vec<Vec2> = [recording.start].into_iter().chain(recording.path.iter().copied()).collect();
        let outcome = links::traced_link(terrain, recording);
        return Verdict { outcome, kind: EdgeKind::Link, bounds: Bounds::around(path.iter().copied()), path };
    }
    let Some(flight) = Flight::new(terrain, recording) else {
        let path = vec![recording.start, recording.end];
        let fault = Fault { cause: Cause::NoGround, at: recording.start };
        // With nowhere to replay it from, its buttons tell what it was.
        let has = |buttons| recording.inputs.iter().any(|input| input.has(buttons));
        let kinds = [
            (has(Input::DOWN) && has(Input::JUMP), EdgeKind::Drop),
            (has(Input::UP | Input::DOWN), EdgeKind::Climb),
            (has(Input::JUMP), EdgeKind::Jump),
        ];
        return Verdict {
            outcome: Err(fault),
            kind: kinds.into_iter().find(|kind| kind.0).map_or(EdgeKind::Fall, |kind| kind.1),
            bounds: Bounds::around(path.clone()),
            path,
        };
    };
    let destinations = destinations(terrain, recording, flight.from.node);
    let landing = flight.last_landing(terrain, recording, |node| destinations.contains(&node));
    let ticks = &flight.ticks[..landing.map_or(flight.ticks.len(), |(ticks, _)| ticks)];
    let kind = ticks.iter().map(|(body, events)| EdgeKind::of(events, body)).max().unwrap_or(EdgeKind::Walk);
    let path: Vec<Vec2> =
        [flight.from.position].into_iter().chain(ticks.iter().map(|(body, _)| body.position)).collect();

    let outcome = landing.ok_or_else(|| flight.diagnose(terrain, recording, &destinations)).and_then(
        |(ticks, node)| {
            let to = Place { node, position: path[ticks] };
            let (drop, max_drop) = (flight.longest_drop(terrain, ticks), terrain.profile().max_drop);
            if max_drop > 0.0 && drop > max_drop {
                return Err(Fault { cause: Cause::LongDrop(drop), at: to.position });
            }
            let inputs = played(recording, ticks);
            let replay = Replay {
                inputs: &inputs,
                from: flight.from.node,
                to: node,
                reach: to.position.x - flight.from.position.x,
            };
            let launch = launch::find(terrain, replay, flight.from, flight.speed)
                .map_err(|cause| Fault { cause, at: flight.from.position })?;
            Ok(Edge {
                id: recording.id,
                kind,
                origin: recording.origin,
                name: recording.name.clone(),
                from: flight.from,
                to,
                start_speed: flight.speed,
                cost: ticks as f64 + launch.run_up.ticks_lost(terrain.gait()) + recording.extra_cost,
                inputs,
                launch,
                link_path: None,
            })
        },
    );
    Verdict { outcome, kind, bounds: Bounds::around(path.iter().copied()), path }
}

/// `recording`, bound for wherever its buttons now lead if they lead to a node. A link that is changed is
/// simulated from then on, since its path came from other buttons.
pub(crate) fn retargeted(terrain: &Terrain, recording: Recording) -> Recording {
    let recording = Recording { path: Vec::new(), ..recording };
    let Some(flight) = Flight::new(terrain, &recording) else { return recording };
    match flight.last_landing(terrain, &recording, |_| true).or(flight.landings.last().copied()) {
        Some((ticks, node)) => {
            recording.ending(flight.ticks[ticks - 1].0.position, terrain.node(node).bounds())
        }
        None => recording,
    }
}

/// `recording` with exactly the start, buttons and end of the sound `edge` that it gave.
pub(super) fn as_proven(terrain: &Terrain, recording: Recording, edge: &Edge) -> Recording {
    Recording { start: edge.from.position.quantised(), inputs: edge.inputs.clone(), ..recording }
        .ending(edge.to.position, terrain.node(edge.to.node).bounds())
}

/// The first `ticks` of the buttons, with the last held on if there are too few.
fn played(recording: &Recording, ticks: usize) -> Runs {
    recording
        .inputs
        .iter()
        .copied()
        .chain(recording.inputs.last().copied().into_iter().cycle())
        .take(ticks)
        .collect()
}

/// The nodes that count as `recording`'s end: those that overlap its span. If none does, its
/// surface may have been raised or lowered, and the nearest above or below stands in.
pub(super) fn destinations(terrain: &Terrain, recording: &Recording, from: NodeId) -> Vec<NodeId> {
    let span = recording.span;
    let overlapping: Vec<NodeId> = terrain.nodes_in(span.grown(0.1, 0.5)).map(Node::id).collect();
    let came_back = span.grown(0.1, 0.5).contains(recording.start);
    if overlapping.iter().any(|&node| node != from)
        || (!overlapping.is_empty() && (came_back || passes(terrain.node(from), recording.end)))
    {
        return overlapping;
    }
    let slack = terrain.profile().height.max(terrain.profile().jump_height() / 2.0);
    let distance = |node: &&Node| (node.bounds().min.y - span.max.y).max(span.min.y - node.bounds().max.y);
    let others = terrain.nodes_in(span.grown(0.0, slack)).filter(|node| came_back || node.id() != from);
    others.min_by(|a, b| distance(a).total_cmp(&distance(b))).map(Node::id).into_iter().collect()
}

fn passes(node: &Node, point: Vec2) -> bool {
    node.bounds().grown(0.1, 0.5).contains(point)
}

impl Flight {
    fn new(terrain: &Terrain, recording: &Recording) -> Option<Self> {
        let from = terrain.node(terrain.place_by(recording.start)?.node).take_off(recording.start.x);
        let speed = terrain.gait().start_speed(recording.speed);
        let mut flight =
            Self { from, speed, ticks: Vec::with_capacity(recording.inputs.len()), landings: Vec::new() };
        let (mut body, mut node) = (terrain.body_at(from, speed), Some(from.node));
        let limit = recording.inputs.len() + AFTERMATH * terrain.world.tick_rate() as usize;
        for &input in played(recording, limit).iter() {
            let events = terrain.world.step(&mut body, input);
            flight.ticks.push((body, events));
            // A dash across a fork arrives when it ends.
            let under = if body.is_dashing() && body.on_ground() { node } else { terrain.node_under(&body) };
            flight.landings.extend(
                under.filter(|_| under != node || events.landed).map(|node| (flight.ticks.len(), node)),
            );
            node = under;
            if body.is_dead() || (body.on_ground() && flight.ticks.len() >= recording.inputs.len()) {
                break;
            }
        }
        Some(flight)
    }

    /// The furthest that it gets below its highest point in its first `ticks`, in px. A ladder starts the count again.
    fn longest_drop(&self, terrain: &Terrain, ticks: usize) -> f64 {
        let down = terrain.world.down();
        let (mut peak, mut longest) = (self.from.position.y * down, 0.0_f64);
        for (body, _) in &self.ticks[..ticks] {
            let y = body.position.y * down;
            longest = longest.max(y - peak);
            peak = if body.stance == Stance::Ladder { y } else { peak.min(y) };
        }
        longest
    }

    /// The last arrival that is in time, on a `wanted` node, and slow enough to stop there.
    fn last_landing(
        &self,
        terrain: &Terrain,
        recording: &Recording,
        wanted: impl Fn(NodeId) -> bool,
    ) -> Option<(usize, NodeId)> {
        let limit = (recording.inputs.len() + overtime(terrain)).min(MAX_EDGE_TICKS);
        let good = |&(ticks, node): &(usize, NodeId)| {
            ticks <= limit && wanted(node) && terrain.has_landed(&self.ticks[ticks - 1].0, node)
        };
        self.landings.iter().copied().rfind(good)
    }

    fn diagnose(&self, terrain: &Terrain, recording: &Recording, destinations: &[NodeId]) -> Fault {
        let fault = |cause, tick: usize| Fault { cause, at: self.ticks[tick - 1].0.position };
        let (count, last) = (self.ticks.len(), self.ticks[self.ticks.len() - 1].0);
        if let Some(&(ticks, node)) = self.landings.iter().find(|(_, node)| destinations.contains(node)) {
            let overrun =
                terrain.node(node).overrun(terrain.gait().braking_point(self.ticks[ticks - 1].0.pace()));
            return fault(if overrun > 0.0 { Cause::CannotStop(overrun) } else { Cause::NeverLands }, ticks);
        }
        if self.landings.is_empty() && self.ticks.iter().all(|(body, _)| body.on_ground()) {
            return fault(Cause::NeverLeaves, count);
        }
        let ending = match last.stance {
            Stance::Dead if terrain.world.is_lost(last.position) => Cause::FallsOut,
            Stance::Dead => Cause::Hazard(count),
            Stance::Ground => Cause::Elsewhere(terrain.node_under(&last)),
            _ => Cause::NeverLands,
        };
        let near_end = |node: &&Node| node.nearest(recording.end).position.distance(recording.end);
        let Some(target) = destinations
            .iter()
            .map(|&id| terrain.node(id))
            .min_by(|a, b| near_end(a).total_cmp(&near_end(b)))
        else {
            return Fault { cause: Cause::NoDestination, at: recording.end };
        };
        let landing = target.nearest(recording.end).position;

        // How far the feet are below the target after each tick, and the tick on which they sink past it.
        let below = |tick: usize| (self.ticks[tick - 1].0.position.y - landing.y) * terrain.world.down();
        let sinks = (2..=count).rfind(|&tick| below(tick - 1) <= 0.01 && below(tick) > 0.01);
        // Brushing the target's own side on the way up is no fault.
        let bump = (1..=sinks.unwrap_or(count)).find_map(|tick| {
            let (body, events) = &self.ticks[tick - 1];
            let at_target =
                (target.confine(body.position.x) - body.position.x).abs() < 0.1 && below(tick) > 0.0;
            let cause = if events.hit_ceiling { Cause::Ceiling(tick) } else { Cause::Wall(tick) };
            (events.hit_ceiling || (events.hit_wall && !at_target)).then(|| fault(cause, tick))
        });
        let peak = (1..=count).min_by(|&a, &b| below(a).total_cmp(&below(b))).unwrap_or(count);
        let miss = sinks.map(|tick| {
            let x = self.ticks[tick - 1].0.position.x;
            let by = target.confine(x) - x;
            fault(
                if by * (landing.x - self.from.position.x) >= 0.0 {
                    Cause::Short(by.abs())
                } else {
                    Cause::Long(by.abs())
                },
                tick,
            )
        });
        let too_low = (below(peak) > 0.0 && !matches!(ending, Cause::Hazard(_) | Cause::NeverLands))
            .then(|| fault(Cause::Low(below(peak)), peak));
        bump.or(miss).or(too_low).unwrap_or(fault(ending, count))
    }
}
