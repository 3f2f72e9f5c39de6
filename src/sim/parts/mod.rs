//! All that moves or changes in a level: the kinds of part, their clocks, and what they do to a body.
//!
//! A new kind of part is a file here and a key of [`Properties`]. It goes in [`Layer`] if it decides where a shape is or
//! whether that is there, and otherwise in [`ShapeRules`]. What it remembers in play goes in [`LevelState`].

mod carry;
mod crumble;
mod cycle;
mod forcing;
mod gate_clock;
mod gates;
mod influence;
mod motion;
mod period;
mod properties;
mod rules;
mod state;
mod surface;
mod switch;
mod time;
mod tracking;
mod underfoot;

pub use gates::{Gate, GateId};
pub use state::LevelState;
pub use switch::Switch;

pub(crate) use crumble::Crumble;
pub(crate) use cycle::Cycle;
pub(crate) use forcing::Forcing;
pub(crate) use gates::{GateSet, GateUse, MAX_GATES, Needs};
pub(crate) use influence::Influence;
pub(crate) use motion::{Motion, Starts};
pub(crate) use period::{MAX_PERIOD, common_period};
pub(crate) use properties::*;
pub(crate) use rules::{Layer, MotionId, Parts, ShapeRules, with_gates_of};
pub(crate) use surface::Surface;
pub(crate) use switch::{MAX_SWITCHES, Switches, Trigger};
pub(crate) use time::{Drive, LAST_TICK, Lead, PartId, Time};
