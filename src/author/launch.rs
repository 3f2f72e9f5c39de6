//! Finds the run-up that leads into an edge, and how much room for error it has.

use super::fault::Cause;
use crate::nav::{Launch, Node, Place, Replay, RunUp, Terrain};
use crate::sim::{Body, Gait, Input, Pace, Side};

/// How far each way a take-off window is sampled, in strides.
pub(super) const WINDOW_STRIDES: f64 = 12.0;

/// The take-offs tried for a run-up that does not give quite the recorded speed, in strides.
const SHIFTS: [f64; 7] = [0.0, 0.5, -0.5, 1.0, -1.0, 2.0, -2.0];

/// Proves that a body at rest on the node can get into `replay`, which works from `from` at `speed`.
pub(super) fn find(terrain: &Terrain, replay: Replay, from: Place, speed: f64) -> Result<Launch, Cause> {
    let (gait, node) = (terrain.gait(), terrain.node(from.node));
    let side = Side::of(speed).unwrap_or(Side::Right);
    let room = (from.position.x - node.limit(side.opposite())).abs();
    let mut options = run_ups(gait, side, speed.abs());
    let needs = options[0].end.x;
    options.retain(|run_up| run_up.end.x <= room + 2.0 * gait.stride());
    if needs > room {
        options.push(longest_run_up(gait, side, room));
    }
    for (run_up, shift) in
        SHIFTS.into_iter().flat_map(|shift| options.iter().map(move |run_up| (*run_up, shift)))
    {
        let aim = node.take_off(from.position.x + shift * gait.stride()).position.x;
        let rest = run_up.rest_for(aim);
        // The recorded start is rounded, and so may be a hair too near the wall that its run-up began at.
        if (node.confine(rest) - rest).abs() <= 1.0 / 128.0 {
            let body = terrain.body_at(node.place_at(node.confine(rest)), 0.0);
            if replay.trial(terrain, run(terrain, body, &run_up, run_up.hold)).is_some() {
                return Ok(Launch {
                    run_up,
                    aim,
                    window: Side::BOTH.map(|way| window_end(terrain, node, replay, &run_up, aim, way)),
                });
            }
        }
    }
    Err(if needs > room { Cause::RunUp { needs, has: room } } else { Cause::Speed(speed) })
}

/// A few run-ups that end near `speed`, best first. One that only holds is easier to hit than one
/// that also coasts, so it wins unless it is well off.
fn run_ups(gait: &Gait, side: Side, speed: f64) -> Vec<RunUp> {
    let (enough, full) = (gait.ticks_to_reach(speed), gait.ticks_to_reach(gait.top_speed).max(1));
    let mut options = vec![RunUp::new(gait, side, enough, 0)];
    if (options[0].end.speed - speed).abs() < 0.01 {
        return options;
    }
    options.push(RunUp::new(gait, side, enough.saturating_sub(1), 0));
    for hold in enough.max(1)..=full.min(enough + 4) {
        let coast = gait.ticks_to_coast(hold, speed);
        options.extend((coast >= 0.5).then(|| RunUp::new(gait, side, hold, coast.round() as u32)));
    }
    let error = |run_up: &RunUp| {
        (run_up.end.speed - speed).abs() + if run_up.coast > 0 { gait.top_speed / 10.0 } else { 0.0 }
    };
    options.sort_by(|a, b| error(a).total_cmp(&error(b)));
    options.truncate(5);
    options
}

/// The fastest run-up that fits in `room` px.
pub(super) fn longest_run_up(gait: &Gait, side: Side, room: f64) -> RunUp {
    let (mut pace, mut hold) = (Pace::REST, 0);
    while pace.speed < gait.top_speed && gait.next(pace, Some(Side::Right)).x <= room {
        (pace, hold) = (gait.next(pace, Some(Side::Right)), hold + 1);
    }
    RunUp { side, hold, coast: 0, held: pace, end: pace }
}

/// `body` after holding the run-up's direction for `hold` ticks, and then coasting as it does.
fn run(terrain: &Terrain, mut body: Body, run_up: &RunUp, hold: u32) -> Body {
    for tick in 0..hold + run_up.coast {
        terrain.world.step(&mut body, Input::toward(Some(run_up.side).filter(|_| tick < hold)));
    }
    body
}

/// The furthest take-off toward `way` from `aim` up to which every sample lands.
fn window_end(terrain: &Terrain, node: &Node, replay: Replay, run_up: &RunUp, aim: f64, way: Side) -> f64 {
    let (stride, sign) = (terrain.gait().stride(), way.sign());
    let lands = |distance: f64| {
        let place = node.place_at(aim + sign * distance);
        replay.trial(terrain, Body::grounded(place.position, run_up.side.sign() * run_up.end.speed)).is_some()
    };
    let behind = if way == run_up.side { 0.0 } else { run_up.end.x };
    let room = ((node.limit(way) - aim) * sign - behind).clamp(0.0, WINDOW_STRIDES * stride);
    let mut good = 0.0;
    // Uneven steps, since a fault may come and go with each stride. A body whose shortest move is a
    // good part of a stride cannot pick its spot, so the nearest stride is sampled closely for it.
    let close: &[f64] = if terrain.gait().nudge() > stride / 4.0 { &[0.2, 0.4, 0.6, 0.8] } else { &[] };
    for &strides in close.iter().chain(&[1.1, 3.4, 7.7, WINDOW_STRIDES]) {
        let mut bad = (strides * stride).min(room);
        if bad > good && !lands(bad) {
            for _ in 0..if good == 0.0 { 5 } else { 3 } {
                let middle = (good + bad) / 2.0;
                if lands(middle) { good = middle } else { bad = middle }
            }
            break;
        }
        good = bad;
    }
    node.take_off(aim + sign * (good * 256.0).floor() / 256.0).position.x
}
