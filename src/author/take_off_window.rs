//! Finds the run-up that leads into an edge, and how much room for error it has.

use super::conditions::Attempt;
use super::fault::Cause;
use crate::nav::{Place, RunUp, TakeOffWindow, Terrain};
use crate::sim::{Body, Gait, Input, LevelState, Pace, QUANTA, Side};

/// How far each way a take-off window is sampled, in strides.
pub(super) const WINDOW_STRIDES: f64 = 12.0;

/// Where it is sampled, in strides. The steps are uneven, since a fault may come and go with each stride.
const SAMPLES: [f64; 4] = [1.1, 3.4, 7.7, WINDOW_STRIDES];
/// And for a body that cannot pick its spot, since its shortest move is more than
const CLOSE_SAMPLES: [f64; 4] = [0.2, 0.4, 0.6, 0.8];
/// this share of a stride.
const COARSE_NUDGE: f64 = 0.25;
/// How many times the gap before the first sample that fails is halved, and before a later one.
const HALVINGS: [usize; 2] = [5, 3];
/// A run-up that is longer than its room by no more than this many strides is still tried.
const SPARE_STRIDES: f64 = 2.0;
/// A run-up that ends this near a speed has it, in px/s.
const SAME_SPEED: f64 = 0.01;
/// One that coasts holds for up to this many ticks more than it needs,
const EXTRA_HOLD: u32 = 4;
/// and counts as off by the top speed over this.
const COASTING_DIVISOR: f64 = 10.0;
/// How many run-ups are tried.
const RUN_UPS: usize = 5;
/// The take-offs tried for a run-up that does not give quite the recorded speed, in strides.
const SHIFTS: [f64; 7] = [0.0, 0.5, -0.5, 1.0, -1.0, 2.0, -2.0];

/// Proves that a body at rest on the node can get into `attempt`, which works in `state`. Unless nothing near it
/// `is_still`, the run-up is reckoned and not played, since it has to end at that very clock.
pub(super) fn find(attempt: &Attempt, state: &LevelState, is_still: bool) -> Result<TakeOffWindow, Cause> {
    let Attempt { terrain, replay, from, speed } = *attempt;
    let node = terrain.node(from.node);
    let gait = terrain.gait_on(node);
    let side = Side::of(speed).unwrap_or(Side::Right);
    let room = (from.position.x - node.limit(side.opposite())).abs();
    let mut options = run_ups(gait, side, speed.abs());
    let needs = options[0].end.x;
    options.retain(|run_up| run_up.end.x <= room + SPARE_STRIDES * gait.stride());
    if needs > room {
        options.push(longest_run_up(gait, side, room));
    }
    let mut is_undermined = false;
    for (run_up, shift) in
        SHIFTS.into_iter().flat_map(|shift| options.iter().map(move |run_up| (*run_up, shift)))
    {
        let aim = node.take_off(from.position.x + shift * gait.stride()).position.x;
        let rest = run_up.rest_for(aim);
        // The recorded start is rounded, and so may be a hair too near the wall that its run-up began at.
        if (node.confine(rest) - rest).abs() <= 2.0 / QUANTA {
            let body = if is_still {
                run(
                    terrain,
                    terrain.body_at(node.place_at(node.confine(rest)), 0.0, state),
                    &run_up,
                    state.clone(),
                )
            } else {
                terrain.body_at(node.place_at(aim), side.sign() * run_up.end.speed, state)
            };
            let trodden = after_run_up(terrain, node.place_at(aim), &run_up, state);
            if replay.trial(terrain, body, &trodden).is_some() {
                return Ok(TakeOffWindow {
                    run_up,
                    aim,
                    ends: Side::BOTH.map(|way| window_end(attempt, state, &run_up, aim, way)),
                });
            }
            is_undermined |= trodden != *state && replay.trial(terrain, body, state).is_some();
        }
    }
    if is_undermined {
        return Err(Cause::CrumblesInRunUp);
    }
    Err(if needs > room { Cause::RunUp { needs, has: room } } else { Cause::Speed(speed) })
}

/// `state` with all that a body sets crumbling on its `run_up` to `take_off`. From fleeting ground that depends
/// on the way there, and is left to the graph's transfers.
pub(super) fn after_run_up(
    terrain: &Terrain,
    take_off: Place,
    run_up: &RunUp,
    state: &LevelState,
) -> LevelState {
    let (node, mut state) = (terrain.node(take_off.node), state.clone());
    if node.is_fleeting() || !terrain.world.parts.has_crumbling {
        return state;
    }
    let (gait, ticks) = (terrain.gait_on(node), run_up.hold + run_up.coast);
    let mut pace = Pace { x: run_up.rest_for(take_off.position.x), speed: 0.0 };
    for tick in 0..=ticks {
        let known = state.crumbling.len();
        terrain.world.tread(terrain.position(node.place_at(pace.x), state.time()), &mut state);
        state.backdate(known, u64::from(ticks - tick) + 1);
        pace = gait.next(pace, Some(run_up.side).filter(|_| tick < run_up.hold));
    }
    state
}

/// A few run-ups that end near `speed`, best first. One that only holds is easier to hit than one
/// that also coasts, so it wins unless it is well off.
fn run_ups(gait: &Gait, side: Side, speed: f64) -> Vec<RunUp> {
    let (enough, full) = (gait.ticks_to_reach(speed), gait.ticks_to_reach(gait.top_speed).max(1));
    let mut options = vec![RunUp::new(gait, side, enough, 0)];
    if (options[0].end.speed - speed).abs() < SAME_SPEED {
        return options;
    }
    options.push(RunUp::new(gait, side, enough.saturating_sub(1), 0));
    for hold in enough.max(1)..=full.min(enough + EXTRA_HOLD) {
        let coast = gait.ticks_to_coast(hold, speed);
        options.extend((coast >= 0.5).then(|| RunUp::new(gait, side, hold, coast.round() as u32)));
    }
    let error = |run_up: &RunUp| {
        (run_up.end.speed - speed).abs()
            + if run_up.coast > 0 { gait.top_speed / COASTING_DIVISOR } else { 0.0 }
    };
    options.sort_by(|a, b| error(a).total_cmp(&error(b)));
    options.truncate(RUN_UPS);
    options
}

/// The fastest run-up that fits in `room` px.
pub(crate) fn longest_run_up(gait: &Gait, side: Side, room: f64) -> RunUp {
    let (gait, mut pace, mut hold) = (gait.facing(side), Pace::REST, 0);
    while pace.speed < gait.top_speed && gait.next(pace, Some(Side::Right)).x <= room {
        pace = gait.next(pace, Some(Side::Right));
        hold += 1;
    }
    RunUp { side, hold, coast: 0, held: pace, end: pace }
}

/// Returns `body` after `run_up`.
fn run(terrain: &Terrain, mut body: Body, run_up: &RunUp, mut state: LevelState) -> Body {
    for tick in 0..run_up.hold + run_up.coast {
        terrain.world.play(
            &mut body,
            Input::toward(Some(run_up.side).filter(|_| tick < run_up.hold)),
            &mut state,
        );
    }
    body
}

/// The furthest take-off toward `way` from `aim` up to which every sample lands.
fn window_end(attempt: &Attempt, state: &LevelState, run_up: &RunUp, aim: f64, way: Side) -> f64 {
    let (Attempt { terrain, replay, .. }, sign) = (*attempt, way.sign());
    let (node, stride) = (terrain.node(replay.from), terrain.gait().stride());
    let play_from = |distance: f64| {
        let place = node.place_at(aim + sign * distance);
        let mut body =
            Body::grounded(terrain.position(place, state.time()), run_up.side.sign() * run_up.end.speed);
        let mut state = after_run_up(terrain, place, run_up, state);
        replay.play(terrain, &mut body, &mut state).map(|_| (body, state))
    };
    let depth_from = |distance: f64| {
        let (body, state) = play_from(distance)?;
        let to = terrain.node(replay.to);
        let x = terrain.pace_on(to, &body, state.time()).x;
        let brinks = Side::BOTH.into_iter().filter(|&side| !to.has_wall(side));
        Some(brinks.map(|side| (to.limit(side) - x).abs()).fold(f64::MAX, f64::min))
    };
    // A round foot slips off where a box would land.
    let inset = terrain.profile().ledge_inset;
    let least = if inset > 0.0 { depth_from(0.0).map_or(0.0, |own| own.min(inset + stride)) } else { 0.0 };
    let lands = |distance: f64| depth_from(distance).is_some_and(|depth| depth >= least);
    let behind = if way == run_up.side { 0.0 } else { run_up.end.x };
    let room = ((node.limit(way) - aim) * sign - behind).clamp(0.0, WINDOW_STRIDES * stride);
    let mut good = 0.0;
    let close: &[f64] =
        if terrain.gait_on(node).nudge() > COARSE_NUDGE * stride { &CLOSE_SAMPLES } else { &[] };
    for &strides in close.iter().chain(&SAMPLES) {
        let mut bad = (strides * stride).min(room);
        if bad > good && !lands(bad) {
            for _ in 0..HALVINGS[usize::from(good > 0.0)] {
                let middle = (good + bad) / 2.0;
                if lands(middle) { good = middle } else { bad = middle }
            }
            break;
        }
        good = bad;
    }
    node.take_off(aim + sign * (good * QUANTA).floor() / QUANTA).position.x
}
