//! Making edges and judging them: record, verify, repair, bake, and what can be reached.
//!
//! A game links the bake and what proves its edges. The rest is for the tools.

mod anchor;
mod bake;
mod conditions;
mod fault;
mod fit;
mod fleeting;
mod slices;
mod take_off_window;
mod trace;
mod traced_link;
mod verify;

#[cfg(all(test, feature = "tools"))]
mod tests;
#[cfg(feature = "tools")]
mod tools;

pub use bake::Baking;
#[cfg(feature = "tools")]
pub(crate) use tools::*;
