//! Signs a level off for its player: whether it can be finished, where one gets stuck, and how hard it is.
//!
//! 1. The nodes are cut into floors, on which the player can wait. A floor with what the player holds is a state.
//! 2. A search over buttons finds the moves from a state. It serves every holding that differs only far from it.
//! 3. A flood of the states answers a question. Where its "no" is in doubt, the floors at its edge are searched harder.
//! 4. Every chain of moves that is reported is turned into buttons, and played from the start.

mod barrier;
mod easiest;
mod flood;
mod holding;
mod layout;
mod locks;
mod misses;
mod odds;
mod player;
mod run;
mod safe;
mod script;
mod search;
mod solution;
mod solver;
mod solving;
mod start;
mod states;
mod survey;
mod target;

pub(crate) mod brute_force;
pub(crate) mod scenery;

#[cfg(test)]
mod tests;

pub(crate) use odds::edge_odds;
pub(crate) use player::{Game, Inventory, Taken};
pub(crate) use run::Run;
pub(crate) use safe::{SafeSpot, safe_spots};
pub(crate) use solution::{Barrier, Miss, Missed, OutOfReach, RatedMove, SoftLock, Solution, Way};
pub(crate) use solving::solve;
