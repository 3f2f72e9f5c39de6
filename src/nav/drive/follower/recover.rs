//! Getting back onto a node from the air, a climb, a wedge or a peak.

use super::script::Script;
use crate::nav::graph::{Place, Terrain};
use crate::sim::{Body, Input, LevelState, Side, Stance};

/// How long one attempt is simulated for, in seconds.
const PATIENCE: usize = 12;

/// The same for a climb round a solid.
const LONGEST_CLIMB: usize = 120;

/// Once it has played this many ticks and knows a way onto a node, it tries no more that turn in mid-air.
const ENOUGH_TICKS: usize = 2000;
/// What it counts against an attempt that it ends on no node, in ticks.
const NO_NODE: f64 = 1e12;

/// Fills `script` with the buttons that best get `body` onto a node. `remaining` gives the cost of going on from a
/// landing. Failing that, the script moves the body to rest somewhere else, where it can try again. It returns false if
/// it cannot even do that.
pub(super) fn plan(
    terrain: &Terrain,
    (body, state): (Body, &LevelState),
    mut remaining: impl FnMut(Place) -> f64,
    script: &mut Script,
) -> bool {
    let second = terrain.world.tick_rate() as usize;
    let sides = [None, Some(Side::Left), Some(Side::Right)].map(Input::toward);
    let extras: &[Input] = match body.stance {
        Stance::Ladder => &[Input::UP, Input::DOWN, Input::NONE, Input::JUMP],
        stance if stance.clings() => &[Input::JUMP, Input::DOWN | Input::JUMP],
        _ => &[Input::NONE, Input::JUMP, Input::UP],
    };
    let (mut best, mut played): (Option<f64>, _) = (None, 0);
    let mut consider = |seconds: usize, turns: bool, choose: &dyn Fn(usize, &Body, &LevelState) -> Input| {
        if turns && played > ENOUGH_TICKS && best.is_some_and(|cost| cost < NO_NODE / 2.0) {
            return;
        }
        let mut then = state.clone();
        let outcome = attempt(terrain, body, &mut then, seconds * second, choose);
        played += (then.clock - state.clock) as usize;
        let Some((inputs, end, place)) = outcome else { return };
        let cost = inputs.len() as f64
            + place.map_or(NO_NODE - end.position.distance(body.position), &mut remaining);
        if best.is_none_or(|best| cost < best) {
            best = Some(cost);
            script.clear();
            script.inputs = inputs;
        }
    };
    for &extra in extras {
        for (first, then) in sides.into_iter().flat_map(|first| sides.map(|then| (first, then))) {
            let turns: &[usize] = if first == then { &[0] } else { &[second / 15, second / 5, second / 2] };
            for &turn in turns {
                // Jump is let go for a tick if it is held, so that the press is fresh.
                let is_stale = body.held.has(Input::JUMP) && extra.has(Input::JUMP);
                consider(PATIENCE, turn > 0, &|tick, _, _| {
                    (if tick < turn { first } else { then })
                        | if tick == 0 && is_stale { Input::NONE } else { extra }
                });
            }
        }
    }
    if body.stance.clings() {
        for is_clockwise in [true, false] {
            consider(LONGEST_CLIMB, false, &|_, body, state| {
                let round =
                    body.stance.clings().then(|| terrain.world.buttons_round(body, is_clockwise, state));
                round.flatten().unwrap_or_default()
            });
        }
    }
    best.is_some()
}

/// The buttons that `choose` gives for each tick until they have brought `start` somewhere safe, the body there,
/// and its place if it has one.
fn attempt(
    terrain: &Terrain,
    start: Body,
    state: &mut LevelState,
    ticks: usize,
    choose: &dyn Fn(usize, &Body, &LevelState) -> Input,
) -> Option<(Vec<Input>, Body, Option<Place>)> {
    let (mut body, mut inputs) = (start, Vec::new());
    for tick in 0..ticks {
        let (before, input) = (body, choose(tick, &body, state));
        terrain.world.play(&mut body, input, state);
        inputs.push(input);
        if let Some(node) =
            terrain.node_under(&body, state).filter(|&node| terrain.has_landed(&body, node, state))
        {
            let position = body.position - terrain.shift(terrain.node(node), state.time());
            return Some((inputs, body, Some(Place { node, position })));
        }
        if body.is_dead() {
            return None;
        }
        if body == before && input == choose(usize::MAX, &body, state) {
            let has_moved = body.position.distance(start.position) > terrain.profile().fineness();
            return has_moved.then_some((inputs, body, None));
        }
    }
    None
}
