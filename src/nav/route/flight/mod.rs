//! Paths for flyers, and the bound on how much of a search one tick may do.

mod allowance;
mod path;
mod queue;
mod search;

pub(crate) use allowance::Allowance;
pub(crate) use path::{Air, Ending, FlightPath, Shunned, Waypoint};
pub(crate) use queue::Queue;
pub(crate) use search::FlightSearch;
