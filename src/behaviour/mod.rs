//! What followers want. A behaviour only chooses targets; the follower does all the moving.

mod hug;

pub use hug::hug_target;
