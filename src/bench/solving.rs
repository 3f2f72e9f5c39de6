//! What the solver's benchmark measures.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use rayon::prelude::*;

use crate::author::bake_all;
use crate::formats::Error;
use crate::nav::Terrain;
use crate::solve::brute_force::disagreements;
use crate::solve::scenery::castle;
use crate::solve::{Game, solve};

/// How long a castle takes to bake and to solve.
#[derive(Clone, Copy, Debug)]
pub struct CastleTimes {
    /// How many nodes it has.
    pub nodes: usize,
    /// One bake for the player as it starts.
    pub bake: Duration,
    /// All that `hopgraph solve` does but read and print.
    pub solve: Duration,
}

/// Its keys each lie before their door, or all in the first hall if they `are_loose`.
pub fn castle_times(keys: usize, coins: usize, are_loose: bool) -> Result<CastleTimes, Error> {
    let level = Arc::new(castle(keys, coins, are_loose));
    let (player, start) = (&level.profiles[0].profile, Instant::now());
    bake_all(&level);
    let bake = start.elapsed();
    let solution = solve(&Game::new(level.clone(), player)?, &AtomicBool::new(false));
    let solve = start.elapsed() - bake;
    solution.and_then(|it| it.way).ok_or_else(|| Error::new("the castle was not solved"))?;
    Ok(CastleTimes { nodes: Terrain::of(level.world(player)).nodes.len(), bake, solve })
}

/// In seeded rooms: how many verdicts there are, and each on which the solver and a brute-force search differ.
pub fn agreement(seeds: Range<u64>) -> (usize, Vec<String>) {
    let rooms: Vec<_> = Vec::from_iter(seeds).into_par_iter().with_max_len(1).map(disagreements).collect();
    (rooms.iter().map(|it| it.0).sum(), rooms.into_iter().flat_map(|it| it.1).collect())
}
