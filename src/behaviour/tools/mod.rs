//! What only the tools use. A game does not link it.

mod chase_target;
mod inspection;
mod markers;

pub(crate) use super::range::Range;
pub(crate) use super::setup::{MAX_MARKERS, MarkerId, Number, Setting};
pub(crate) use chase_target::ChaseTarget;
