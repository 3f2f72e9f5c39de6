//! How a body behaves among others: where it rests, whom it lets go first, and which route it fancies.
//!
//! Manners only ever change where on its last node a body stops, delay it for a bounded time, or give it a route that
//! still gets nearer with each edge. So they cannot make a trip fail. Only a crowd may end on another node.

mod line;
mod overflow;
mod reaction;
mod spot;
mod taste;

pub(super) use line::{Errand, Line};
pub(super) use overflow::Overflow;
pub(super) use spot::{Spot, Wish};
pub(super) use taste::Taste;

use serde::{Deserialize, Serialize};

use reaction::Reaction;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Manners {
    pub spot: Spot,
    pub line: Line,
    pub taste: Taste,
    /// None unless it is one of a crowd, which need not all get there.
    pub overflow: Option<Overflow>,
    pub reaction: Reaction,
}
