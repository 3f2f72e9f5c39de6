//! What agents want. A behaviour only chooses goals, and knows nothing of what drives a body to them.

mod actor;
mod ball;
mod cast;
mod coordinator;
mod crowd;
mod director;
mod guard;
mod hug;
mod island;
mod member;
mod neighbours;
mod play_state;
mod player;
mod problems;
mod range;
mod setup;
mod space;
mod tree;

#[cfg(all(test, feature = "tools"))]
mod tests;
#[cfg(feature = "tools")]
mod tools;

pub use actor::{Activity, AgentId, Role};
pub use hug::{hug_target, hug_target_in};
pub use play_state::Happening;

pub(crate) use actor::{Actor, Progress};
pub(crate) use cast::Cast;
pub(crate) use play_state::PlayState;
pub(crate) use problems::Problem;
pub(crate) use setup::{MarkerKind, PlaytestSetup};
#[cfg(feature = "tools")]
pub(crate) use tools::*;
