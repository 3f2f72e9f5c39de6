//! Getting a body to the right place at the right speed, on buttons alone.
//!
//! Running does not depend on the slope, so all of this is worked out on a line.

use super::script::Script;
use crate::nav::graph::{Edge, Node, Replay, TakeOffWindow, Terrain};
use crate::sim::{Body, Gait, Input, LevelState, Pace, Side, Vec2};

/// A difference of less than this is rounding, in px.
const ROUNDING: f64 = 1e-9;
/// The same for a speed, in px/s.
const SPEED_ROUNDING: f64 = 1e-6;
/// A body that is this many strides further off than it needs has room to spare.
const SPARE_STRIDES: f64 = 2.0;
/// How far from a goal a body may stop, as shares of the radius of arrival: the first that keeps it within
const ARRIVAL_SHARES: [f64; 3] = [0.5, 0.25, 0.05];
/// this share of the radius, on a slope or by a step.
const SURE_SHARE: f64 = 0.95;
/// A window that is aimed for is at least this many strides wide,
const LEAST_STRIDES: f64 = 1.05;
/// and leaves out this share of what it has beyond that.
const TRIMMED_SHARE: f64 = 0.4;
/// The longest press of a shuffle, in ticks.
const LONGEST_SHUFFLE: usize = 8;
/// Shuffles that miss by the same number of these parts of a px are tried in order of their length.
const MISS_PARTS: f64 = 1024.0;
/// Shuffles that end nearer than this to each other are as one, in px.
const SAME_END: f64 = 1e-6;
/// Beyond this many strides from a goal, the shape of the ground there cannot matter yet.
const FAR_STRIDES: f64 = 32.0;

/// The direction to hold in order to come to rest between the columns `zone`, or as near as can
/// be, without running off `node`. At rest, none means that no press gets nearer.
#[inline]
pub(super) fn steer(gait: &Gait, node: &Node, pace: Pace, zone: [f64; 2]) -> Option<Side> {
    if let Some(downstream) = Side::of(gait.belt) {
        return hover(gait, node, pace, (zone[0] + zone[1]) / 2.0, downstream);
    }
    let miss = |held| {
        let rest = gait.braking_point(gait.next(pace, held));
        let on_node = node.confine(rest);
        if node.overrun(rest) > 0.0 {
            f64::INFINITY
        } else {
            (zone[0] - on_node).max(on_node - zone[1]).max(0.0)
        }
    };
    let onward = Side::of(pace.speed).or(Side::of(zone[0] - pace.x));
    let mut best = (miss(gait.brake(pace.speed)), gait.brake(pace.speed));
    for held in [None, onward] {
        if best.0 > 0.0 && held != best.1 && miss(held) < best.0 - ROUNDING {
            best = (miss(held), held);
        }
    }
    best.1
}

/// There is no rest on a belt. This brings a body to a stop just upstream of `column`, lets it drift past, and
/// does so again.
fn hover(gait: &Gait, node: &Node, pace: Pace, column: f64, downstream: Side) -> Option<Side> {
    let (upstream, sign) = (downstream.opposite(), downstream.sign());
    let is_safe = |held| node.can_stop(gait, gait.next(pace, held));
    let coasted = |mut pace: Pace| {
        while pace.speed != 0.0 {
            pace = gait.next(pace, None);
        }
        pace.x
    };
    let is_past = |held| (coasted(gait.next(pace, held)) - column) * sign > 0.0;
    let is_far = (column - pace.x) * sign > SPARE_STRIDES * gait.stride();
    let wanted = if is_far && !is_past(Some(downstream)) {
        Some(downstream)
    } else {
        is_past(None).then_some(upstream)
    };
    let brake = Side::of(-(pace.speed + gait.belt));
    [wanted, None].into_iter().find(|&held| is_safe(held)).unwrap_or(brake)
}

/// The direction to hold in order to come to rest within `radius` px of `end`.
#[inline]
pub(super) fn steer_to(gait: &Gait, node: &Node, pace: Pace, end: Vec2, radius: f64) -> Option<Side> {
    if (pace.x - end.x).abs() > FAR_STRIDES * gait.stride() {
        steer(gait, node, pace, [end.x; 2])
    } else {
        steer(gait, node, pace, arrival_zone(node, end, radius))
    }
}

/// The columns to stop between in order to be within `radius` of `goal`: half of it each way, but not
/// across a step.
fn arrival_zone(node: &Node, goal: Vec2, radius: f64) -> [f64; 2] {
    [-1.0, 1.0].map(|sign| {
        let fits = |reach: &f64| node.point_at(goal.x + sign * reach).distance(goal) < SURE_SHARE * radius;
        goal.x + sign * ARRIVAL_SHARES.map(|share| share * radius).into_iter().find(fits).unwrap_or(0.0)
    })
}

/// What to do next about an edge.
#[derive(PartialEq)]
pub(super) enum Advice {
    Hold(Option<Side>),
    /// Holding the run-up's direction for this many ticks leads into the window.
    Go(usize),
    /// The body is at rest as near as plain taps can bring it, and that is not in the window.
    Settled,
}

/// Aims for the take-offs between the columns `window`.
pub(super) fn advise(
    gait: &Gait,
    node: &Node,
    pace: Pace,
    take_off_window: &TakeOffWindow,
    window: [f64; 2],
) -> Advice {
    let run_up = &take_off_window.run_up;
    let stopping = gait.braking_point(Pace { x: 0.0, speed: gait.top_speed });
    let near = run_up.end.x + stopping + SPARE_STRIDES * gait.stride();
    if window[0] - near <= pace.x
        && pace.x <= window[1] + near
        && let Some(ticks) = ticks_to_window(gait, pace, take_off_window, window)
    {
        return Advice::Go(ticks);
    }
    match steer(gait, node, pace, window.map(|x| run_up.rest_for(x))) {
        None if pace.speed == 0.0 => Advice::Settled,
        held => Advice::Hold(held),
    }
}

/// The middle of the window: the ends are where a landing is barely made.
pub(super) fn comfortable(gait: &Gait, take_off_window: &TakeOffWindow) -> [f64; 2] {
    let spare = (take_off_window.width() - LEAST_STRIDES * gait.stride()).max(0.0)
        / take_off_window.width().max(ROUNDING);
    take_off_window.ends.map(|end| end + (take_off_window.aim - end) * spare * TRIMMED_SHARE)
}

/// For how many ticks holding the run-up's direction leads into `window`, if it does.
pub(super) fn ticks_to_window(
    gait: &Gait,
    pace: Pace,
    take_off_window: &TakeOffWindow,
    window: [f64; 2],
) -> Option<usize> {
    // Mirrored, so that the run-up goes rightward, and up to where it lets go.
    let (run_up, sign) = (&take_off_window.run_up, take_off_window.run_up.side.sign());
    let (stride, gait) = (gait.stride_toward(run_up.side), &gait.facing(run_up.side));
    let mark = |x: f64| x * sign - (run_up.end.x - run_up.held.x);
    let (first, last) = (mark(window[0]).min(mark(window[1])), mark(window[0]).max(mark(window[1])));
    let mut pace = Pace { x: pace.x * sign, speed: pace.speed * sign };
    let mut ticks = 0;
    while pace.speed < run_up.held.speed - SPEED_ROUNDING && (run_up.hold > 0 || ticks == 0) {
        pace = gait.next(pace, Some(Side::Right));
        ticks += 1;
    }
    // Between two speeds of a run from rest, the nearer one is worth a trial.
    let slack = if run_up.hold == 0 { 0.0 } else { gait.first_gain().min(gait.top_speed / 4.0) / 2.0 };
    if (pace.speed - run_up.held.speed).abs() > slack {
        return None;
    }
    let hits = |strides: f64| (first - ROUNDING..=last + ROUNDING).contains(&(pace.x + strides * stride));
    if run_up.held.speed < gait.top_speed {
        return hits(0.0).then_some(ticks);
    }
    let best = ((mark(take_off_window.aim) - pace.x) / stride).round().max(0.0);
    [best, best + 1.0, best - 1.0]
        .into_iter()
        .find(|&strides| strides >= 0.0 && hits(strides))
        .map(|strides| ticks + strides as usize)
}

/// Completes `script` with `hold` ticks of run-up and `edge` itself, if that is proven to work from `body`, and returns
/// the body and the level at the landing. Otherwise it clears the script, and the error is how many ticks it played.
pub(super) fn commit(
    terrain: &Terrain,
    (body, state): (Body, &LevelState),
    edge: &Edge,
    hold: usize,
    script: &mut Script,
) -> Result<(Body, LevelState), usize> {
    let start = state.clock;
    let run_up = &edge.take_off_window.run_up;
    script.push(Input::toward(Some(run_up.side)), hold);
    script.push(Input::NONE, run_up.coast as usize);
    if script.inputs.is_empty() && body.held.has(Input::JUMP | Input::DASH) {
        // The first press has to be a fresh one.
        script.push(Input::toward(Side::of(body.velocity.x)), 1);
    }
    let (replay, (mut body, mut state)) = (Replay::of(edge), script.outcome(terrain, body, state));
    let Some(ticks) = replay.play(terrain, &mut body, &mut state) else {
        script.clear();
        return Err((state.clock - start) as usize);
    };
    script.edge = Some((edge.id, script.inputs.len()));
    script.inputs.extend((0..ticks).map(|tick| replay.input(tick)));
    Ok((body, state))
}

/// Buttons that bring `body` from rest to where the run-up of `edge` starts, by up to three short shuffles; the best come
/// first. Their lengths differ by less than the shortest of them, so this finds windows that plain taps step over.
pub(super) fn shuffles_to(terrain: &Terrain, (body, state): (Body, &LevelState), edge: &Edge) -> Vec<Script> {
    const TRIALS: usize = 12;
    // Many orders of the same shuffles end in one place, so this many are kept to choose those from.
    const BEST: usize = 600;
    let (node, take_off_window) = (terrain.node(edge.from.node), &edge.take_off_window);
    let (gait, start) = (terrain.gait_on(node), terrain.pace_on(node, &body, state.time()).x);
    let shuffles: Vec<(Vec<Input>, f64)> = (0..=LONGEST_SHUFFLE)
        .flat_map(|ticks| Side::BOTH.map(|side| shuffle(gait, side, ticks)))
        .skip(1)
        .collect();
    let wanted = take_off_window.run_up.rest_for(take_off_window.aim);
    // Each is its rank, the shuffles, and where they end.
    let mut options = Vec::new();
    let after = |x: f64, pick: usize| {
        Some(x + shuffles[pick].1).filter(|&x| node.overrun(x) == 0.0).map(|x| node.confine(x))
    };
    let onward = |x: f64| (0..shuffles.len()).filter_map(move |pick| Some((pick, after(x, pick)?)));
    for (first, x) in onward(start) {
        for (second, x) in onward(x) {
            for (third, x) in
                onward(x).filter(|(_, x)| (x - wanted).abs() <= take_off_window.width() + gait.nudge())
            {
                let picks = [first, second, third];
                let ticks: usize = picks.iter().map(|&pick| shuffles[pick].0.len()).sum();
                let order = (third * shuffles.len() + second) * shuffles.len() + first;
                options.push(((((x - wanted).abs() * MISS_PARTS) as u64, ticks, order), picks, x));
            }
        }
    }
    if options.len() > BEST {
        options.select_nth_unstable_by_key(BEST, |option| option.0);
        options.truncate(BEST);
    }
    options.sort_unstable_by_key(|option| option.0);
    options.dedup_by(|a, b| (a.2 - b.2).abs() < SAME_END);
    let script = |picks: &[usize; 3]| Script {
        inputs: picks.iter().flat_map(|&pick| &shuffles[pick].0).copied().collect(),
        ..Script::default()
    };
    options.iter().take(TRIALS).map(|(_, picks, _)| script(picks)).collect()
}

/// The buttons of a move from rest to rest that holds `side` for `ticks`, and how far it goes.
fn shuffle(gait: &Gait, side: Side, ticks: usize) -> (Vec<Input>, f64) {
    let (mut pace, mut inputs) = (Pace::REST, Vec::new());
    while inputs.len() < ticks || pace.speed != 0.0 {
        let held = if inputs.len() < ticks { Some(side) } else { gait.brake(pace.speed) };
        pace = gait.next(pace, held);
        inputs.push(Input::toward(held));
    }
    (inputs, pace.x)
}
