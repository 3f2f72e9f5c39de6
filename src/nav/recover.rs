//! Getting back onto a node from the air, a ladder, a wedge or a peak.

use super::script::Script;
use super::{Place, Terrain};
use crate::sim::{Body, Input, LevelState, Side, Stance};

/// How long one attempt is simulated for, in seconds.
const PATIENCE: usize = 12;

/// Fills `script` with the buttons that best get `body` onto a node. `remaining` gives the cost of
/// going on from a landing. Failing that, the script moves the body to rest somewhere else, where
/// it can try again. False if it cannot even do that.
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
        _ => &[Input::NONE, Input::JUMP, Input::UP],
    };
    let mut best: Option<f64> = None;
    for &extra in extras {
        for (first, then) in sides.into_iter().flat_map(|first| sides.map(|then| (first, then))) {
            let turns: &[usize] = if first == then { &[0] } else { &[second / 15, second / 5, second / 2] };
            for &turn in turns {
                // Jump is let go for a tick if it is held, so that the press is fresh.
                let stale = |tick| tick == 0 && body.held.has(extra) && extra == Input::JUMP;
                let input = |tick| {
                    (if tick < turn { first } else { then }) | if stale(tick) { Input::NONE } else { extra }
                };
                let Some((ticks, end, place)) = attempt(terrain, body, state.clone(), input) else {
                    continue;
                };
                let cost =
                    ticks as f64 + place.map_or(1e12 - end.position.distance(body.position), &mut remaining);
                if best.is_none_or(|best| cost < best) {
                    best = Some(cost);
                    script.clear();
                    script.inputs.extend((0..ticks).map(input));
                }
            }
        }
    }
    best.is_some()
}

/// How long `input` takes to bring `body` somewhere safe, the body there, and its place if it has one.
fn attempt(
    terrain: &Terrain,
    start: Body,
    mut state: LevelState,
    input: impl Fn(usize) -> Input,
) -> Option<(usize, Body, Option<Place>)> {
    let mut body = start;
    for tick in 0..PATIENCE * terrain.world.tick_rate() as usize {
        let before = body;
        terrain.world.play(&mut body, input(tick), &mut state);
        if let Some(node) =
            terrain.node_under(&body, &state).filter(|&node| terrain.has_landed(&body, node, &state))
        {
            let position = body.position - terrain.shift(terrain.node(node), state.clock);
            return Some((tick + 1, body, Some(Place { node, position })));
        }
        if body.is_dead() {
            return None;
        }
        if body == before && input(tick) == input(usize::MAX) {
            return (body.position.distance(start.position) > terrain.profile().fineness()).then_some((
                tick + 1,
                body,
                None,
            ));
        }
    }
    None
}
