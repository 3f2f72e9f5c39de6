//! A game's trace laid on a level, and what it says about the level's edges.

mod error;
mod failures;
mod fitting;
mod frame;
mod frame_rate;
mod laid;
mod record;

pub(crate) use error::{ControlNames, TraceError};
pub(crate) use failures::verdicts;
pub(crate) use fitting::{FittedTrace, fit};
pub(crate) use frame::Hints;
pub(crate) use laid::LaidTrace;
pub(crate) use record::{Traced, record_trace};
