//! Replays an edge to find out whether it is sound, and if not, why.

use super::anchor::{self, destinations, drawn};
use super::conditions::{Attempt, Vicinity};
use super::fault::{Cause, Fault};
use super::take_off_window;
use super::traced_link::traced_link;
use crate::formats::Recording;
use crate::nav::{
    Edge, EdgeConditions, EdgeKind, MAX_EDGE_TICKS, Node, NodeId, Place, Replay, Terrain, overtime,
    switch_along,
};
use crate::sim::{Body, Bounds, Events, Input, LevelState, Pace, Runs, Stance, Vec2};

/// A move grazes a switch if it touches that from a stretch of fewer strides than this.
const GRAZE: f64 = 1.5;

/// At how many other clocks, or states of the gates, an edge that fails at its own is proven.
const OTHER_PROOFS: usize = 6;
/// For how many seconds a failed edge is followed after its buttons run out, to see where it goes.
const AFTERMATH: usize = 3;

/// What a replay showed.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Verdict {
    pub outcome: Result<Edge, Fault>,
    pub kind: EdgeKind,
    /// The feet at the start and after each tick.
    pub path: Vec<Vec2>,
    /// The bounds of `path`.
    pub bounds: Bounds,
    /// The level at the take-off.
    pub state: LevelState,
}

/// A body's course under an edge's buttons.
struct Playback {
    from: Place,
    speed: f64,
    /// The level at the take-off, and the feet then.
    state: LevelState,
    start: Vec2,
    /// The first tick on which the ground under it vanished.
    gives_way: Option<usize>,
    ticks: Vec<(Body, Events)>,
    landings: Vec<Landing>,
}

/// An arrival on a node.
#[derive(Clone, Copy)]
struct Landing {
    ticks: usize,
    place: Place,
    /// Whether the body can stop there.
    is_firm: bool,
}

/// Whether a proof goes on to find an edge's windows of phases, which among movers is most of its work.
#[derive(Clone, Copy, PartialEq)]
enum Depth {
    Untimed,
    Timed,
}

pub(crate) fn verify(terrain: &Terrain, recording: &Recording) -> Verdict {
    verify_to(Depth::Timed, terrain, recording)
}

/// The same, but the edge gets no timing.
pub(super) fn verify_untimed(terrain: &Terrain, recording: &Recording) -> Verdict {
    verify_to(Depth::Untimed, terrain, recording)
}

fn verify_to(depth: Depth, terrain: &Terrain, recording: &Recording) -> Verdict {
    if recording.is_link() {
        let path: Vec<Vec2> = [recording.start].into_iter().chain(recording.path.iter().copied()).collect();
        let outcome = traced_link(terrain, recording);
        return Verdict {
            outcome,
            kind: EdgeKind::Link,
            bounds: Bounds::around(path.iter().copied()),
            path,
            state: LevelState::default(),
        };
    }
    let Some(from) = anchor::take_off(terrain, recording) else {
        let path = vec![recording.start, recording.end];
        let fault = Fault::new(Cause::NoGround, recording.start);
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
            state: recording.when.state(&terrain.world),
        };
    };
    let destinations = destinations(terrain, recording, from.node);
    let judge = |state| {
        Playback::new(terrain, recording, from, state).judge(terrain, recording, &destinations, depth)
    };
    let verdict = judge(anchor::state_at(terrain, recording, from));
    let Err(fault) = verdict.outcome else { return verdict };

    // The level may have been given a door or another timing since.
    let (node, targets) = (terrain.node(from.node), destinations.iter().map(|&id| terrain.node(id)));
    let vicinity = Vicinity::new(terrain, node, targets, &verdict.path, &verdict.state);
    let lands = |state: &LevelState| {
        destinations.iter().filter(|&&to| to != from.node || destinations.len() == 1).any(|&to| {
            let reach = recording.end.x - recording.start.x;
            let replay = Replay::new(&recording.inputs, from.node, to, reach);
            Attempt { terrain, replay, from, speed: terrain.gait().start_speed(recording.speed) }.lands(state)
        })
    };
    let mut others = vicinity.other_states(node, &verdict.state).filter(lands).take(OTHER_PROOFS).map(judge);
    let is_at_any_time = vicinity.varies() && fault.cause != Cause::NoDestination;
    let other = others.find(|other| other.outcome.is_ok());
    other.unwrap_or(Verdict { outcome: Err(Fault { is_at_any_time, ..fault }), ..verdict.clone() })
}

/// `recording`, bound for wherever its buttons now lead if they lead to a node. A link that is changed is
/// simulated from then on, since its path came from other buttons.
#[cfg(feature = "tools")]
pub(crate) fn retargeted(terrain: &Terrain, recording: Recording) -> Recording {
    let recording = Recording { path: Vec::new(), is_tight: false, ..recording };
    let Some(from) = anchor::take_off(terrain, &recording) else { return recording };
    let flight = Playback::new(terrain, &recording, from, anchor::state_at(terrain, &recording, from));
    match flight.last_landing(terrain, &recording, |_| true).or(flight.landings.last().copied()) {
        Some(Landing { place, .. }) => {
            let when = anchor::when(terrain, [from.node, place.node], flight.state.clock, flight.state.open);
            Recording { when, ..recording }.ending(place.position, terrain.node(place.node).bounds())
        }
        None => recording,
    }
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

impl Playback {
    fn new(terrain: &Terrain, recording: &Recording, from: Place, mut state: LevelState) -> Self {
        let speed = terrain.gait().start_speed(recording.speed);
        let (mut body, mut node) = (terrain.body_at(from, speed, &state), Some(from.node));
        let mut flight = Self {
            from,
            speed,
            state: state.clone(),
            start: terrain.position(from, state.time()),
            gives_way: None,
            ticks: Vec::with_capacity(recording.inputs.len()),
            landings: Vec::new(),
        };
        let limit = recording.inputs.len() + AFTERMATH * terrain.world.tick_rate() as usize;
        for &input in played(recording, limit).iter() {
            let events = terrain.world.play(&mut body, input, &mut state);
            flight.ticks.push((body, events));
            let has_vanished = |id| {
                terrain.has_crumbled(terrain.node(id), &state) || !terrain.is_there(terrain.node(id), &state)
            };
            if !body.on_ground() && events.jumped.is_none() && node.is_some_and(has_vanished) {
                flight.gives_way.get_or_insert(flight.ticks.len());
            }
            // A dash across a fork arrives when it ends.
            let under =
                if body.is_dashing() && body.on_ground() { node } else { terrain.node_under(&body, &state) };
            flight.landings.extend(under.filter(|_| under != node || events.landed).map(|node| Landing {
                ticks: flight.ticks.len(),
                place: drawn(terrain, node, body.position, state.time()),
                is_firm: terrain.has_landed(&body, node, &state),
            }));
            node = under;
            if body.is_dead() || (body.on_ground() && flight.ticks.len() >= recording.inputs.len()) {
                break;
            }
        }
        flight
    }

    fn judge(
        self,
        terrain: &Terrain,
        recording: &Recording,
        destinations: &[NodeId],
        depth: Depth,
    ) -> Verdict {
        let landing = self.last_landing(terrain, recording, |node| destinations.contains(&node));
        let ticks = &self.ticks[..landing.map_or(self.ticks.len(), |landing| landing.ticks)];
        let kind =
            ticks.iter().map(|(body, events)| EdgeKind::of(events, body)).max().unwrap_or(EdgeKind::Walk);
        let path: Vec<Vec2> =
            [self.start].into_iter().chain(ticks.iter().map(|(body, _)| body.position)).collect();
        let outcome = match landing {
            Some(landing) => self.edge(terrain, recording, kind, (&path, landing.place), depth),
            None => Err(self.diagnose(terrain, recording, destinations)),
        };
        Verdict { outcome, kind, bounds: Bounds::around(path.iter().copied()), path, state: self.state }
    }

    /// The edge that follows `path` to `to`, if a follower can get into it.
    fn edge(
        &self,
        terrain: &Terrain,
        recording: &Recording,
        kind: EdgeKind,
        (path, to): (&[Vec2], Place),
        depth: Depth,
    ) -> Result<Edge, Fault> {
        let (from, speed, state, ticks) = (self.from, self.speed, &self.state, path.len() - 1);
        if terrain.is_buried(from, state) {
            return Err(Fault::new(Cause::NoGround, self.start));
        }
        let (drop, max_drop) = (self.longest_drop(terrain, ticks), terrain.profile().max_drop);
        if max_drop > 0.0 && drop > max_drop {
            return Err(Fault::new(Cause::LongDrop(drop), path[ticks]));
        }
        let area_costs = || path.windows(2).map(|step| terrain.world.area_cost(step[0], step[1]));
        if let Some(tick) = area_costs().position(f64::is_infinite) {
            return Err(Fault::new(Cause::Trespasses(tick + 1), path[tick + 1]));
        }
        let in_areas: f64 = area_costs().map(|cost| cost - 1.0).sum();
        let (node, inputs) = (to.node, played(recording, ticks));
        let replay = Replay::new(&inputs, from.node, node, to.position.x - from.position.x);
        let vicinity =
            Vicinity::new(terrain, terrain.node(from.node), [terrain.node(node)].into_iter(), path, state);
        let with_window = |switch| {
            let attempt = Attempt { terrain, replay: Replay { switch, ..replay }, from, speed };
            take_off_window::find(&attempt, state, vicinity.is_empty).map(|window| (attempt, window))
        };
        let plain = with_window(None).map_err(|cause| Fault::new(cause, self.start))?;
        // A move may be there for the sake of a switch, unless it only grazes that.
        let least = plain.1.width().min(GRAZE * terrain.gait().stride());
        let touching =
            switch_along(terrain, path, [from.node, node]).and_then(|it| with_window(Some(it)).ok());
        let (attempt, take_off_window) = touching.filter(|it| it.1.width() >= least).unwrap_or(plain);
        let conditions = if vicinity.is_empty {
            EdgeConditions::default()
        } else {
            attempt.conditions(&vicinity, Some(&take_off_window).filter(|_| depth == Depth::Timed), state)
        };
        let gait = terrain.gait_on(terrain.node(from.node));
        Ok(Edge {
            id: recording.id,
            kind,
            origin: recording.origin,
            name: recording.name.clone(),
            from,
            to,
            start_speed: speed,
            cost: ticks as f64
                + take_off_window.run_up.ticks_lost(gait)
                + recording.surcharge(terrain.world.tick_rate())
                + in_areas,
            is_tight: recording.is_tight,
            inputs,
            take_off_window,
            link_path: None,
            conditions,
        })
    }

    /// The furthest that it gets below its highest point in its first `ticks`, in px. A ladder starts the count again.
    fn longest_drop(&self, terrain: &Terrain, ticks: usize) -> f64 {
        let down = terrain.world.down();
        let (mut peak, mut longest) = (self.start.y * down, 0.0_f64);
        for (body, _) in &self.ticks[..ticks] {
            let y = body.position.y * down;
            longest = longest.max(y - peak);
            peak = if body.stance.is_climbing() { y } else { peak.min(y) };
        }
        longest
    }

    /// The last arrival that is in time, on a `wanted` node, and slow enough to stop there.
    fn last_landing(
        &self,
        terrain: &Terrain,
        recording: &Recording,
        wanted: impl Fn(NodeId) -> bool,
    ) -> Option<Landing> {
        let limit = (recording.inputs.len() + overtime(terrain)).min(MAX_EDGE_TICKS);
        self.landings.iter().copied().rfind(|it| it.ticks <= limit && it.is_firm && wanted(it.place.node))
    }

    fn diagnose(&self, terrain: &Terrain, recording: &Recording, destinations: &[NodeId]) -> Fault {
        let fault = |cause, tick: usize| Fault::new(cause, self.ticks[tick - 1].0.position);
        let (count, last) = (self.ticks.len(), self.ticks[self.ticks.len() - 1].0);
        if let Some(&Landing { ticks, place, .. }) =
            self.landings.iter().find(|it| destinations.contains(&it.place.node))
        {
            let node = terrain.node(place.node);
            let pace = Pace { x: place.position.x, speed: self.ticks[ticks - 1].0.velocity.x };
            let overrun = node.overrun(terrain.gait_on(node).braking_point(pace));
            return fault(if overrun > 0.0 { Cause::CannotStop(overrun) } else { Cause::NeverLands }, ticks);
        }
        if self.landings.is_empty() && self.ticks.iter().all(|(body, _)| body.on_ground()) {
            return fault(Cause::NeverLeaves, count);
        }
        if let Some(tick) = self.gives_way {
            return fault(Cause::GivesWay(tick), tick);
        }
        if self.ticks[count - 1].1.crushed {
            return fault(Cause::Crushed(count), count);
        }
        let before_last = count.checked_sub(2).map_or(self.start, |tick| self.ticks[tick].0.position);
        let ending = match last.stance {
            Stance::Dead if terrain.world.leaves_bounds(before_last, last.position) => {
                Cause::LeavesBounds(count)
            }
            Stance::Dead if terrain.world.is_lost(last.position) => Cause::FallsOut,
            Stance::Dead => Cause::Hazard(count),
            Stance::Ground => {
                Cause::Elsewhere(terrain.node_under(&last, &self.state.at(self.state.clock + count as u64)))
            }
            _ => Cause::NeverLands,
        };
        let near_end = |node: &&Node| node.nearest(recording.end).position.distance(recording.end);
        let Some(target) = destinations
            .iter()
            .map(|&id| terrain.node(id))
            .min_by(|a, b| near_end(a).total_cmp(&near_end(b)))
        else {
            return Fault::new(Cause::NoDestination, recording.end);
        };
        let landing = target.nearest(recording.end).position;

        // How far the feet are below the target after each tick, and the tick on which they sink past it.
        let feet = |tick: usize| {
            self.ticks[tick - 1].0.position - terrain.shift(target, self.state.time().after(tick as u64))
        };
        let below = |tick: usize| (feet(tick).y - landing.y) * terrain.world.down();
        let sinks = (2..=count).rfind(|&tick| below(tick - 1) <= 0.01 && below(tick) > 0.01);
        // Brushing the target's own side on the way up is no fault.
        let bump = (1..=sinks.unwrap_or(count)).find_map(|tick| {
            let (x, events) = (feet(tick).x, self.ticks[tick - 1].1);
            let at_target = (target.confine(x) - x).abs() < 0.1 && below(tick) > 0.0;
            let cause = if events.hit_ceiling { Cause::Ceiling(tick) } else { Cause::Wall(tick) };
            (events.hit_ceiling || (events.hit_wall && !at_target)).then(|| fault(cause, tick))
        });
        let peak = (1..=count).min_by(|&a, &b| below(a).total_cmp(&below(b))).unwrap_or(count);
        let miss = sinks.map(|tick| {
            let x = feet(tick).x;
            let by = target.confine(x) - x;
            fault(
                if by
                    * (landing.x + terrain.shift(target, self.state.time().after(tick as u64)).x
                        - self.start.x)
                    >= 0.0
                {
                    Cause::Short(by.abs())
                } else {
                    Cause::Long(by.abs())
                },
                tick,
            )
        });
        let too_low = (below(peak) > 0.0
            && !matches!(ending, Cause::Hazard(_) | Cause::LeavesBounds(_) | Cause::NeverLands))
        .then(|| fault(Cause::Low(below(peak)), peak));
        bump.or(miss).or(too_low).unwrap_or(fault(ending, count))
    }
}
