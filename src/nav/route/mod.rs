//! From goals to places, and the searches that find routes between places. It knows nothing of buttons.

mod choice;
mod company;
mod detour;
mod errand;
mod flight;
mod flood;
mod goal;
mod hierarchy;
mod itinerary;
mod journey;
mod lru;
mod manners;
mod memos;
mod planner;
mod prices;
mod query;
mod questions;
mod satisfying;
mod search;
mod standing;
mod switching;
mod timetable;
mod visits;

#[cfg(all(test, feature = "tools"))]
mod tests;

pub(crate) use company::{Company, Hold};
pub(crate) use detour::{Barrier, detour};
pub(crate) use flight::{Air, Allowance, Ending, FlightPath, FlightSearch, Queue, Shunned, Waypoint};
pub(crate) use goal::arrival_radius;
pub(crate) use hierarchy::prepared;
pub(crate) use itinerary::Itinerary;
pub(crate) use journey::{Journey, Leg};
pub(crate) use prices::Surcharge;
pub(crate) use standing::{Hovering, Standing};
pub(crate) use timetable::ProvenTakeOff;
pub(crate) use visits::Visits;

pub use goal::Goal;
pub use planner::{Planner, Route};
pub use questions::Reached;
