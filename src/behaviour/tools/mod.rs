//! What only the tools use. A game does not link it.

mod inspection;
mod lure;
mod markers;

pub(crate) use super::range::Range;
pub(crate) use super::setup::{MAX_MARKERS, MarkerId, Number, Setting};
pub(crate) use lure::Lure;
