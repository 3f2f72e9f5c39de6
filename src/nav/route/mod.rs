//! From goals to places, and the searches that find routes between places. It knows nothing of buttons.

mod detour;
mod flight_path;
mod goal;
mod hierarchy;
mod itinerary;
mod journey;
mod lru;
mod planner;
mod prices;
mod query;
mod search;
mod timetable;

#[cfg(all(test, feature = "tools"))]
mod tests;

pub(crate) use detour::{Barrier, detour};
pub(crate) use flight_path::{Ending, FlightSearch, Waypoint};
pub(crate) use goal::{Target, arrival_radius};
pub(crate) use hierarchy::prepared;
pub(crate) use itinerary::Itinerary;
pub(crate) use journey::{Journey, Leg};
pub(crate) use prices::Surcharge;

pub use planner::{Planner, Route};
