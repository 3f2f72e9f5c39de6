//! From a route to buttons. A follower has a body in our physics, and a pilot steers one that the game moves.

mod flyer;
mod follower;
mod pilot;
mod status;

pub(crate) use follower::find_missed_transfers;
pub(crate) use pilot::Handling;

pub use follower::Follower;
pub use pilot::{Pilot, Preview, Seen, Trouble};
pub use status::{FollowerState, Order, Tick};
