//! How a body behaves among others: where it rests, whom it lets go first, and which route it fancies.
//!
//! Manners only ever change where on its last node a body stops, delay it for a bounded time, or give it a route that
//! still gets nearer with each edge. So they cannot make a trip fail. Only a crowd may end on another node.

mod line;
mod overflow;
mod spot;
mod taste;

pub(super) use line::{Errand, Line};
pub(super) use overflow::Overflow;
pub(super) use spot::{Spot, Wish};
pub(super) use taste::Taste;

use serde::{Deserialize, Serialize};

use crate::sim::Rng;

/// A reaction takes from the first to the second of these, in seconds.
const REACTION: (f64, f64) = (0.05, 0.35);

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Manners {
    pub spot: Spot,
    pub line: Line,
    pub taste: Taste,
    /// None unless it is one of a crowd, which need not all get there.
    pub overflow: Option<Overflow>,
    /// For how many ticks it has had reason to move since it was last at rest.
    pub roused: u32,
}

/// How long a body with this temperament takes to set off, in seconds.
pub(super) fn reaction(seed: Option<u64>) -> f64 {
    seed.map_or(0.0, |seed| Rng::new(seed).between(REACTION.0, REACTION.1))
}
