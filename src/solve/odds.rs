//! How often a person makes a move, who is a little early or late with each button.

use std::collections::BTreeMap;
use std::sync::Arc;

use rayon::prelude::*;

use super::player::{Game, Player};
use super::script::play_until;
use crate::formats::Level;
use crate::nav::{Edge, EdgeId, EdgeKind, Graph};
use crate::sim::{Input, LevelState, Rng, Vec2};

/// The standard deviation of a person's timing, in seconds.
const TIMING_ERROR: f64 = 0.035;
pub(super) const TRIES: u32 = 50;
/// A hop that works on each of this many tries with half as much error again works on all.
const FIRST_TRIES: u32 = 10;
/// A hop is tried from this many seconds before it leaves the ground.
const LEAD: f64 = 0.15;

pub(super) fn lead_ticks(game: &Game) -> u32 {
    (LEAD * f64::from(game.level.tick_rate)).ceil() as u32
}

/// The share of tries in which `inputs` do what they do for `start`. A person starts afresh after each landing, so it is the
/// product of the shares of the hops.
pub(super) fn odds(game: &Game, start: Player, inputs: &[Input]) -> f64 {
    let mut players = vec![start];
    for &input in inputs {
        let mut next = players[players.len() - 1].clone();
        next.step(game, input, |_| {});
        players.push(next);
    }
    let has_footing = |&tick: &usize| players[tick].node().is_some() || tick == 0 || tick == inputs.len();
    let footings = Vec::from_iter((0..=inputs.len()).filter(has_footing));
    let hop = |ends: &[usize]| {
        let first = ends[0].saturating_sub(lead_ticks(game) as usize);
        hop_odds(game, [&players[first], &players[ends[1]]], &inputs[first..ends[1]])
    };
    footings.windows(2).filter(|ends| ends[1] > ends[0] + 1).map(hop).product()
}

fn hop_odds(game: &Game, [start, end]: [&Player; 2], inputs: &[Input]) -> f64 {
    let stops = |player: &Player| {
        player.node().is_some_and(|node| player.terrain().has_landed(&player.body, node, &player.level))
    };
    let (node, has_to_stop, earliest) =
        (end.node(), stops(end), start.level.clock + (end.level.clock - start.level.clock) / 2);
    let has_landed = |player: &Player| match end.inventory.has_finished {
        true => player.inventory.has_finished,
        false => {
            player.level.clock >= earliest
                && player.node() == node
                && (stops(player) || !has_to_stop)
                && (player.inventory.held.len(), end.level.open & player.level.open)
                    == (end.inventory.held.len(), end.level.open)
        }
    };
    let (mut rng, error) = (Rng::new(0), TIMING_ERROR * f64::from(game.level.tick_rate));
    let mut works = |error: f64| {
        play_until(game, &mut start.clone(), &mistimed(inputs, error, &mut rng), has_landed).is_some()
    };
    if (0..FIRST_TRIES).all(|_| works(1.5 * error)) {
        return 1.0;
    }
    (0..TRIES).filter(|_| works(error)).count() as f64 / f64::from(TRIES)
}

/// `inputs` with each change of buttons early or late, by about `error` ticks. They keep their order.
fn mistimed(inputs: &[Input], error: f64, rng: &mut Rng) -> Vec<Input> {
    let (mut played, mut due) = (Vec::with_capacity(inputs.len() + 8), 0);
    for run in inputs.chunk_by(PartialEq::eq) {
        due += run.len();
        let off = (0..3).map(|_| rng.between(-error, error)).sum::<f64>().round();
        played.resize(due.saturating_add_signed(off as isize).max(played.len() + 1), run[0]);
    }
    played
}

/// The odds of each edge of `graph` but its links.
pub(crate) fn edge_odds(level: &Level, graph: &Graph) -> BTreeMap<EdgeId, f64> {
    let bare = Level { items: Vec::new(), links: Vec::new(), ..level.clone() };
    let Ok(game) = Game::new(Arc::new(bare), graph.profile()) else { return BTreeMap::new() };
    let moves = graph.edges().par_iter().filter(|edge| edge.kind != EdgeKind::Link);
    moves.map(|edge| (edge.id, odds_of_edge(&game, graph, edge))).collect()
}

/// An edge is tried from a little before its take-off, so that its first button can be early too.
fn odds_of_edge(game: &Game, graph: &Graph, edge: &Edge) -> f64 {
    let (terrain, node, proven) = (&graph.terrain, graph.terrain.node(edge.from.node), edge.proven_in());
    let run_up = edge.take_off_window.run_up;
    let held = [
        (Input::NONE, lead_ticks(game)),
        (Input::toward(Some(run_up.side)), run_up.hold),
        (Input::NONE, run_up.coast),
    ];
    let before = Vec::from_iter(
        held.into_iter().flat_map(|(input, ticks)| std::iter::repeat_n(input, ticks as usize)),
    );
    let period = edge.timing().map_or(1, |timing| u64::from(timing.period));
    let laps = (before.len() as u64).div_ceil(period) * period;
    let player = |x: f64, speed: f64, level: LevelState| Player {
        body: terrain.body_at(node.place_at(node.confine(x)), speed, &level),
        level,
        inventory: game.empty_inventory(),
    };
    let from_rest = player(
        run_up.rest_for(edge.take_off_window.aim),
        0.0,
        LevelState::new(proven.clock + laps - before.len() as u64, proven.open),
    );
    let inputs = [&before[..], &edge.inputs].concat();
    let lands = |player: &Player| {
        let feet: Vec2 = player.body.position;
        player.level.clock >= proven.clock + laps + edge.inputs.len() as u64 / 2
            && player.body.on_ground()
            && terrain.gap(terrain.node(edge.to.node), feet, &player.level).is_some()
    };
    match play_until(game, &mut from_rest.clone(), &inputs, lands) {
        Some(inputs) => odds(game, from_rest, &inputs),
        None => odds(game, player(edge.from.position.x, edge.start_speed, proven), &edge.inputs),
    }
}
