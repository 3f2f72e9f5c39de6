//! What a game's own controller can do in a level, found by playing it with no pilot and no edges.

use std::collections::BTreeSet;

use hopgraph::{Graph, Input, Vec2};
use serde_json::Value;

use super::job::{Game, Row, Run, Take};
use super::player::{Dice, buttons};
use crate::common::Folder;

const MINUTE: usize = 3600;

/// Each of so many players makes a minute of the best of this share of the random takes.
pub const PLAYERS: usize = 5;
const SHARE: f64 = 0.6;
const RANDOM_TAKES: usize = 2500;
const TAKE_TICKS: usize = 160;

/// A body that stands on a node for this many ticks has got there.
const FOOTHOLD: usize = 4;

/// A run at a brink is at most this many times the body's width long. Jump is pressed on each of so many last ticks of it.
const RUN_UP: f64 = 12.0;
const LAST_TICKS: usize = 24;

pub struct Survey {
    /// The level's nodes, for a box of the body's size.
    pub bare: Graph,
    /// Those that are always there, in one place.
    pub fixed: Vec<usize>,
    /// Each pair of those that some chain of moves has led between.
    pub joined: Vec<(usize, usize)>,
    random: Vec<Take>,
}

impl Survey {
    /// `bare` is the graph of the export in `folder`.
    pub fn new(game: &dyn Game, folder: &Folder, bare: Graph, dice: &mut Dice) -> Self {
        let fixed = fixed_nodes(folder);
        let random = |index: usize| {
            let run_button = Input::NONE.with(Input::DASH, game.has_run_button() && dice.chance(0.8));
            let inputs = buttons(dice, TAKE_TICKS).into_iter().map(|input| input | run_button).collect();
            Run::Buttons(place_on(&bare, fixed[index % fixed.len()], dice), inputs)
        };
        let random = game.play(folder, &Vec::from_iter((0..RANDOM_TAKES).map(random)));
        let leaps = leaps(game, folder, &bare, &fixed);
        let mut joined = joined(&bare, random.iter().chain(&leaps));
        joined.retain(|(from, to)| fixed.contains(from) && fixed.contains(to));
        assert!(joined.len() > bare.nodes().len(), "the play got nowhere");
        Self { bare, fixed, joined, random }
    }

    pub fn minute_of(&self, player: usize) -> Vec<Take> {
        let mut dice = Dice(player as u64);
        minute_of_play(
            &self.bare,
            &Vec::from_iter(self.random.iter().filter(|_| dice.chance(SHARE)).cloned()),
        )
    }
}

/// Full jumps on the run from each end of each node, on every tick near the last. Random play seldom makes the tight ones.
fn leaps(game: &dyn Game, folder: &Folder, bare: &Graph, fixed: &[usize]) -> Vec<Take> {
    let (width, run_button) = (bare.profile().width, Input::NONE.with(Input::DASH, game.has_run_button()));
    let mut run_ups = Vec::new();
    for node in fixed.iter().map(|&index| &bare.nodes()[index]) {
        let back = (node.length() - 0.75 * width).clamp(0.0, RUN_UP * width);
        run_ups.push((node.place(back).position, Input::LEFT | run_button));
        run_ups.push((node.place(node.length() - back).position, Input::RIGHT | run_button));
    }
    let run_offs =
        Vec::from_iter(run_ups.iter().map(|&(from, run)| Run::Buttons(from, vec![run; TAKE_TICKS])));
    let mut runs = Vec::new();
    for ((from, run), take) in run_ups.into_iter().zip(game.play(folder, &run_offs)) {
        let last = take.rows.iter().position(|row| row.feet.y > from.y + width / 2.0).unwrap_or(0);
        let leap = |tick| [vec![run; tick], vec![run | Input::JUMP; TAKE_TICKS / 2]].concat();
        runs.extend((last.saturating_sub(LAST_TICKS)..last).map(|tick| Run::Buttons(from, leap(tick))));
    }
    game.play(folder, &runs)
}

fn fixed_nodes(folder: &Folder) -> Vec<usize> {
    let export: Value = folder.read("level.json").parse().unwrap();
    let nodes = export["graphs"][0]["nodes"].as_array().unwrap();
    (0..nodes.len())
        .filter(|&index| ["moves_with", "open", "shut"].iter().all(|key| nodes[index][key].is_null()))
        .collect()
}

/// With the body's centre over the ground.
pub fn place_on(graph: &Graph, node: usize, dice: &mut Dice) -> Vec2 {
    let node = &graph.nodes()[node];
    let inset = (0.75 * graph.profile().width).min(node.length() / 2.0);
    node.place(dice.between(inset, node.length() - inset)).position
}

/// The nodes that the body gets to, in order.
fn visits(graph: &Graph, take: &Take) -> Vec<usize> {
    let node = |row: &Row| {
        let place = graph.nearest(row.feet)?;
        (place.position.distance(row.feet) <= graph.profile().width / 2.0).then_some(place.node.0 as usize)
    };
    let rows = Vec::from_iter(take.rows.iter().map(|row| (node(row), row.on_ground)));
    // A ground flag may flicker.
    let stands = |stay: &&[(Option<usize>, bool)]| {
        let first = stay.iter().position(|row| row.1).unwrap_or(stay.len());
        stay.iter().skip(first + FOOTHOLD - 1).any(|row| row.1)
    };
    let mut visits =
        Vec::from_iter(rows.chunk_by(|a, b| a.0 == b.0).filter(stands).filter_map(|stay| stay[0].0));
    visits.dedup();
    visits
}

/// A player gets round the level. So of the random takes, those come first that cross where no earlier one has,
/// and the rarest crossings first of all.
fn minute_of_play(graph: &Graph, explored: &[Take]) -> Vec<Take> {
    let crossings: Vec<Vec<(usize, usize)>> = explored
        .iter()
        .map(|take| visits(graph, take).windows(2).map(|pair| (pair[0], pair[1])).collect())
        .collect();
    let times =
        |crossing: &(usize, usize)| crossings.iter().flatten().filter(|other| *other == crossing).count();
    let mut order: Vec<usize> = (0..explored.len()).collect();
    order.sort_by_cached_key(|&index| crossings[index].iter().map(times).min().unwrap_or(usize::MAX));
    let mut seen = BTreeSet::new();
    let (new, rest): (Vec<usize>, Vec<usize>) = order.into_iter().partition(|&index| {
        let before = seen.len();
        seen.extend(crossings[index].iter().copied());
        seen.len() > before
    });
    let (mut minute, mut left) = (Vec::new(), MINUTE);
    for take in new.into_iter().chain(rest).map(|index| &explored[index]) {
        let ticks = take.rows.len().min(left);
        minute.push(Take { rows: take.rows[..ticks].to_vec(), state: take.state.clone() });
        left -= ticks;
        if left == 0 {
            break;
        }
    }
    minute
}

/// Each pair of nodes that some chain of crossings leads between.
fn joined<'a>(graph: &Graph, explored: impl Iterator<Item = &'a Take>) -> Vec<(usize, usize)> {
    let count = graph.nodes().len();
    let mut leads = vec![vec![false; count]; count];
    for take in explored {
        for pair in visits(graph, take).windows(2) {
            leads[pair[0]][pair[1]] = true;
        }
    }
    let pairs = || (0..count).flat_map(|from| (0..count).map(move |to| (from, to)));
    for between in 0..count {
        for (from, to) in pairs() {
            leads[from][to] |= leads[from][between] && leads[between][to];
        }
    }
    pairs().filter(|&(from, to)| from != to && leads[from][to]).collect()
}
